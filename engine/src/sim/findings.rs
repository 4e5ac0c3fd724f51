//! What a launch has found: one entry for each kind of fault and pair of lines, with how often it came up.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::geometry::Item;
use super::program::{Pc, Program};
use super::wording::{self, Remark};
use crate::source::{Code, Diagnostic, limits};

/// One work-item's part in a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub item: Item,
    pub pc: Pc,
    /// The bytes that it touches, where a finding is about one cell.
    pub offset: Option<usize>,
}

/// What the count of a finding counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tally {
    Times,
    Strays,
    /// Only those that the witnesses show, so there may be more.
    RacingPairs,
    Groups,
}

/// What a race can spoil, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Harm {
    /// The read is only the first guess of a compare-and-swap loop.
    StaleGuess,
    EqualWrites,
    Result,
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub diagnostic: Diagnostic,
    /// The one at the diagnostic's own span first.
    pub sides: Vec<Side>,
    pub tally: Tally,
    pub count: u64,
}

impl Finding {
    pub fn new(diagnostic: Diagnostic, sides: impl Into<Vec<Side>>) -> Finding {
        Finding { diagnostic, sides: sides.into(), tally: Tally::Times, count: 0 }
    }

    pub fn counting(self, tally: Tally) -> Finding {
        Finding { tally, ..self }
    }

    pub fn is_on_line(&self, program: &Program, line: u32) -> bool {
        self.sides.first().is_some_and(|side| program.line(side.pc) == line)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    code: Code,
    lines: [u32; 2],
}

struct Entry {
    finding: Finding,
    /// What has been counted, where one thing can come up many times.
    counted: FxHashSet<[Item; 2]>,
    /// For a race, the worst so far: its harm, and whether it is between groups.
    worst: Option<(Harm, bool)>,
}

#[derive(Default)]
pub(super) struct Findings(IndexMap<Key, Entry, FxBuildHasher>);

impl Findings {
    fn entry(&mut self, code: Code, [a, b]: [u32; 2], make: impl FnOnce() -> Finding) -> &mut Entry {
        let lines = [a.min(b), a.max(b)];
        self.0.entry(Key { code, lines }).or_insert_with(|| Entry {
            finding: make(),
            counted: FxHashSet::default(),
            worst: None,
        })
    }

    /// Something that `count` work-items do at once, of whom `side` is one.
    #[cold]
    pub fn remark(&mut self, program: &Program, side: Side, count: u32, remark: Remark) {
        let make = || Finding::new((remark.word)(program, side), [side]);
        self.entry(remark.code, [0, program.line(side.pc)], make).finding.count += u64::from(count);
    }

    pub fn returned_before_barrier(&mut self, program: &Program, waiting: Side, returned: Side) {
        let make = || wording::returned_before_barrier(program, waiting, returned);
        // One `return` is one finding, however many barriers follow.
        let entry = self.entry(Code::BarrierDivergence, [program.line(returned.pc); 2], make);
        entry.count_once([Item { group: returned.item.group, local: 0 }; 2]);
    }

    pub fn race(&mut self, program: &Program, sides: [Side; 2], harm: Harm) {
        let make = || wording::race(program, sides, harm);
        let entry = self.entry(Code::DataRace, sides.map(|side| program.line(side.pc)), make);
        let [a, b] = sides.map(|side| side.item);
        let gravity = (harm, a.group != b.group);
        match entry.worst {
            Some((known, _)) if known < harm => entry.finding = Finding { count: entry.finding.count, ..make() },
            // A barrier would mend the pair that is shown, but not this one.
            Some(worst) if worst < gravity => {
                entry.finding.diagnostic.help = Some(wording::remedy(program, sides, harm))
            }
            _ => {}
        }
        entry.worst = entry.worst.max(Some(gravity));
        entry.count_once([a.min(b), a.max(b)]);
    }

    pub fn into_list(self) -> Vec<Finding> {
        self.0.into_values().map(|entry| entry.finding).collect()
    }
}

impl Entry {
    fn count_once(&mut self, what: [Item; 2]) {
        if self.counted.len() < limits::COUNTED_RACES && self.counted.insert(what) {
            self.finding.count += 1;
        }
    }
}
