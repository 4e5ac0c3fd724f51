//! Exactly which bytes of global memory a launch reads and writes.

use super::check::insert_cells;
use super::observer::{Accessed, Observer};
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
        };
        Footprints(storages.iter().map(untouched).collect())
    }
}

impl Observer for Footprints {
    fn accessed(&mut self, access: &Accessed) {
        if let Some(Footprint { read, written, .. }) = self.0.get_mut(access.site.region) {
            insert_cells(if access.site.touch.writes() { written } else { read }, access);
        }
    }
}
