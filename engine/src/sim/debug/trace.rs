//! The cells that a work-item touches, and the work-items that touch a cell.

use super::origin::origins;
use super::patch::{self, Fit};
use super::recording::{Cell, Contact};
use super::replay::Replay;
use super::{Answer, Debugger};
use crate::device::LaunchSettings;
use crate::sim::geometry::Item;
use crate::sim::insight::{CellTrace, Element, ItemTrace, Moment, Use};
use crate::sim::launch::prepare;
use crate::sim::memory::Home;
use crate::sim::observer::{Accessed, Observer};
use crate::sim::program::Program;
use crate::sim::wording;
use crate::source::limits;

/// Accesses that a trace lists.
const MOST_LISTED: usize = 200;

pub(super) fn item(replay: &mut Replay, item: u32) -> ItemTrace {
    let program = &*replay.recording.program.clone();
    let item = Item { group: replay.start.group, local: item.min(program.geometry.group_size() - 1) };
    let (mut memories, mut accesses, mut access_count) = (patch::patches(replay, Fit::Shrink), Vec::new(), 0);
    replay.walk(0..u32::MAX, |_, step| {
        for contact in &step.contacts {
            let is_own = contact.item == item;
            if let Some(element) = contact.element(program) {
                patch::mark(&mut memories, element, if is_own { contact.kind(program) } else { Use::Other });
            }
            access_count += u64::from(is_own);
            if is_own && accesses.len() < MOST_LISTED {
                accesses.push(contact.describe(program));
            }
        }
        true
    });
    memories.iter_mut().for_each(|patch| patch::fill(patch, replay, item.local));
    ItemTrace { who: wording::item(program, item), memories, accesses, access_count, is_complete: replay.is_complete() }
}

/// Takes down the accesses to one cell.
struct Watchpoint<'a> {
    program: &'a Program,
    cell: &'a Cell,
    /// The only group to listen to.
    group: Option<u64>,
    contacts: Vec<Contact>,
    count: u64,
    last_writer: Option<u64>,
}

impl Observer for Watchpoint<'_> {
    fn accessed(&mut self, access: &Accessed) {
        if access.site.region != self.cell.region || self.group.is_some_and(|group| group != access.group.number) {
            return;
        }
        Contact::each(access, |contact| {
            if contact.touches(self.program, self.cell) {
                self.count += 1;
                if self.contacts.len() < MOST_LISTED {
                    self.contacts.push(contact);
                }
                if access.site.touch.writes() {
                    self.last_writer = Some(contact.item.group);
                }
            }
        });
    }
}

pub(super) fn cell(debugger: &mut Debugger, moment: Moment, item: u32, element: Element) -> Answer<CellTrace> {
    let recording = debugger.recording(moment.launch)?;
    let program = &*recording.program;
    let item = item.min(program.geometry.group_size() - 1);
    let cell = Cell::of(program, element, item).ok_or("the launch has no such element")?;
    let mut watchpoint =
        Watchpoint { program, cell: &cell, group: None, contacts: vec![], count: 0, last_writer: None };
    let is_own = matches!(program.regions[cell.region].home, Home::Local | Home::Private);
    let mut is_complete = false;
    if !is_own {
        let mut scratch = recording.scratch();
        let mut machine = recording.machine(&mut scratch, vec![&mut watchpoint]);
        let mut schedule = prepare(&mut machine, &LaunchSettings { schedule: recording.seed, ..Default::default() });
        machine.budget = limits::TRACE_WORK;
        is_complete = schedule.run(&mut machine).is_ok() || machine.fault.is_some();
    }
    // The cell was probably picked from what this group touches, so that much is shown however long the launch is.
    if !is_complete && watchpoint.contacts.iter().all(|contact| contact.item.group != moment.group) {
        let replay = debugger.replay(moment)?;
        watchpoint.group = Some(moment.group);
        replay.show_to(&mut watchpoint);
        is_complete = is_own && replay.is_complete();
    }
    Ok(CellTrace {
        cell: wording::element(program, cell.memory, cell.offset),
        accesses: watchpoint.contacts.iter().map(|contact| contact.describe(program)).collect(),
        access_count: watchpoint.count,
        is_complete,
        origins: match watchpoint.last_writer {
            Some(group) => origins(debugger.replay(Moment { group, ..moment })?, &cell),
            None => vec![],
        },
    })
}
