//! Exactly which bytes of global memory a launch reads and writes.

use super::check::insert_cells;
use super::observer::{Accessed, Observer};
use super::program::Touch;
use crate::array::{ByteSet, Storage};
use crate::device::Footprint;

/// One for each global region.
pub(super) struct Footprints(pub Vec<Footprint>);

impl Footprints {
    pub fn new(storages: &[Storage]) -> Footprints {
        let untouched = |storage: &Storage| Footprint {
            storage: storage.id(),
            read: ByteSet::none(storage.len()),
            written: ByteSet::none(storage.len()),
            updated: ByteSet::none(storage.len()),
        };
        Footprints(storages.iter().map(untouched).collect())
    }
}

impl Observer for Footprints {
    fn accessed(&mut self, access: &Accessed) {
        if let Some(Footprint { read, written, updated, .. }) = self.0.get_mut(access.site.region) {
            let bytes = match access.site.touch {
                Touch::Read => read,
                Touch::Write => written,
                Touch::Atomic => updated,
            };
            insert_cells(bytes, access);
        }
    }
}
