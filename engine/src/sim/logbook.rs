//! What the simulator keeps of a run: profiles, and the inputs of launches, so that they can be replayed.

use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::debug::{Debugger, Recording};
use super::findings::Finding;
use super::insight::Profile;
use super::memory::{Bytes, Home};
use super::profile;
use super::program::Program;
use crate::array::Storage;
use crate::device::Executor;
use crate::source::{Span, limits};

/// A late launch is copied, in case it finds something new, if that costs little beside running it.
const CHEAP_BYTES: u64 = 1 << 20;
const CHEAP_BYTES_PER_ITEM: u64 = 64;

/// An allocation's id and version.
pub(super) type Edition = (u64, u64);

/// Clones share their contents.
#[derive(Clone, Default)]
pub(crate) struct Logbook(Rc<RefCell<Pages>>);

#[derive(Default)]
struct Pages {
    is_recording: bool,
    debugger: Debugger,
    recorded_bytes: u64,
    /// So that an array that stays as it is, is kept once.
    copies: FxHashMap<Edition, Weak<[u8]>>,
    /// By the kernel's place in the text.
    launch_counts: FxHashMap<Span, u64>,
    profiles: Vec<(Shape, Profile)>,
}

/// A kernel, its groups, their size and their local memory, which tells a padded tile from a plain one.
type Shape = (Span, [u32; 3], [u32; 3], usize);

/// The global memory that a launch found.
pub(super) struct Inputs {
    ordinal: u64,
    globals: Vec<Rc<[u8]>>,
    copied_bytes: u64,
}

impl Logbook {
    /// The simulated devices, which write in this logbook.
    pub fn devices(&self) -> Vec<Rc<dyn Executor>> {
        super::executor::devices_with(self)
    }

    /// Forgets the last run. With `is_recording`, the next one's launches can be replayed.
    pub fn begin(&self, is_recording: bool) {
        self.0.replace(Pages { is_recording, ..Pages::default() });
    }

    /// Those of the launches whose settings asked for one.
    pub fn profiles(&self) -> Vec<Profile> {
        self.0.borrow().profiles.iter().map(|(_, profile)| profile.clone()).collect()
    }

    pub fn debugger(&self) -> RefMut<'_, Debugger> {
        RefMut::map(self.0.borrow_mut(), |pages| &mut pages.debugger)
    }

    pub(super) fn add_profile(&self, program: &Program, new: Profile) {
        let local = program.regions.iter().filter(|region| region.home == Home::Local).map(|region| region.bytes);
        let shape = (program.kernel.span, program.geometry.groups, program.geometry.local, local.sum());
        let profiles = &mut self.0.borrow_mut().profiles;
        let same_kernel = |(known, profile): &(Shape, Profile)| known.0 == shape.0 && profile.kernel == new.kernel;
        let is_full = profiles.len() >= limits::PROFILES;
        match profiles.iter().rposition(|known| same_kernel(known) && (is_full || known.0 == shape)) {
            Some(at) => profile::merge(&mut profiles[at].1, new),
            None => profiles.push((shape, new)),
        }
    }

    /// Copies what a launch is about to run on, if it may be worth keeping.
    pub(super) fn copy_inputs(&self, program: &Program, editions: &[Edition], globals: &[Bytes]) -> Option<Inputs> {
        let pages = &mut *self.0.borrow_mut();
        if !pages.is_recording || !program.is_in_document() || pages.debugger.count() >= limits::RECORDED_LAUNCHES {
            return None;
        }
        let count = pages.launch_counts.entry(program.kernel.span).or_default();
        *count += 1;
        pages.copies.retain(|_, copy| copy.strong_count() > 0);
        let missing = editions.iter().zip(globals).filter(|(edition, _)| !pages.copies.contains_key(edition));
        let copied_bytes: u64 = missing.map(|(_, bytes)| bytes.get().len() as u64).sum();
        let items = program.geometry.group_count().saturating_mul(program.geometry.group_size().into());
        let is_cheap = copied_bytes.saturating_sub(CHEAP_BYTES) / CHEAP_BYTES_PER_ITEM <= items;
        let fits = pages.recorded_bytes + copied_bytes <= limits::RECORDED_BYTES;
        if !fits || *count > limits::RECORDED_LAUNCHES_OF_KERNEL && !is_cheap {
            return None;
        }
        let copy = |(edition, bytes): (&Edition, &Bytes)| {
            let copy = pages.copies.get(edition).and_then(Weak::upgrade).unwrap_or_else(|| bytes.get().into());
            pages.copies.insert(*edition, Rc::downgrade(&copy));
            copy
        };
        Some(Inputs { ordinal: *count, globals: editions.iter().zip(globals).map(copy).collect(), copied_bytes })
    }

    /// Keeps a kernel's first launches, and any later one with a new finding.
    pub(super) fn record(&self, program: Rc<Program>, inputs: Inputs, seed: Option<u64>, mut findings: Vec<Finding>) {
        let pages = &mut *self.0.borrow_mut();
        findings.retain(|finding| !finding.sides.is_empty() && !pages.debugger.knows(finding));
        if inputs.ordinal <= limits::RECORDED_LAUNCHES_OF_KERNEL || !findings.is_empty() {
            pages.recorded_bytes += inputs.copied_bytes;
            pages.debugger.add(Recording { program, ordinal: inputs.ordinal, globals: inputs.globals, seed, findings });
        }
    }
}

pub(super) fn edition(storage: &Storage) -> Edition {
    (storage.id(), storage.version())
}
