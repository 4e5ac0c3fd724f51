//! Judges recorded launches by the definitions themselves, comparing every access to a byte with every other.
//! It shares nothing with the checker, and knows no order but that of barriers.

use std::collections::{BTreeMap, BTreeSet};

use super::Debugger;
use super::recording::Contact;
use crate::device::LaunchSettings;
use crate::sim::launch;
use crate::sim::memory::Home;
use crate::sim::observer::{Accessed, GroupId, Observer, Ordering};
use crate::sim::program::{Program, Touch};
use crate::source::Code;

/// A region, the group that owns it if any does, and an offset.
type Byte = (usize, Option<u64>, usize);

struct Judge<'a> {
    program: &'a Program,
    barriers: BTreeMap<u64, u32>,
    /// Each access, with the barriers that its group had passed.
    history: BTreeMap<Byte, Vec<(Contact, u32)>>,
    has_faulted: bool,
    faults: BTreeSet<Code>,
}

impl Observer for Judge<'_> {
    fn accessed(&mut self, access: &Accessed) {
        let (program, site, group) = (self.program, access.site, access.group.number);
        let is_own = matches!(program.regions[site.region].home, Home::Local | Home::Private);
        let phase = self.barriers.get(&group).copied().unwrap_or(0);
        if self.has_faulted || !program.regions[site.region].is_written && !is_own {
            return;
        }
        Contact::each(access, |new| {
            for offset in new.offset..new.offset + site.dtype.size() {
                let earlier = self.history.entry((site.region, is_own.then_some(group), offset)).or_default();
                let touch = |contact: &Contact| contact.site(program).touch;
                let races = |&(old, then): &(Contact, u32)| {
                    let is_harmless = touch(&old) == site.touch && site.touch != Touch::Write;
                    old.item != new.item && (old.item.group != group || then == phase) && !is_harmless
                };
                if earlier.iter().any(races) {
                    self.faults.insert(Code::DataRace);
                }
                if is_own && site.touch != Touch::Write && earlier.iter().all(|(old, _)| touch(old) == Touch::Read) {
                    self.faults.insert(Code::UninitializedRead);
                }
                earlier.push((new, phase));
            }
        });
    }

    fn ordered(&mut self, group: &GroupId, ordering: Ordering) {
        *self.barriers.entry(group.number).or_default() += u32::from(matches!(ordering, Ordering::Barrier));
    }

    fn faulted(&mut self) {
        self.has_faulted = true;
    }
}

impl Debugger {
    /// With the code of whatever stops a launch, such as a bad index.
    pub fn faults_by_definition(&self) -> BTreeSet<Code> {
        let mut faults = BTreeSet::new();
        for recording in &self.recordings {
            let (program, mut scratch) = (&*recording.program, recording.scratch());
            let (barriers, history) = Default::default();
            let mut judge = Judge { program, barriers, history, has_faulted: false, faults };
            let outcome = launch::run(recording.machine(&mut scratch, vec![&mut judge]), &LaunchSettings::default());
            faults = judge.faults;
            faults.extend(outcome.fault.map(|fault| fault.diagnostic.code));
        }
        faults
    }
}
