//! Answers questions about the launches in the simulator's logbook.

use super::{Event, Probe};
use crate::sim::Logbook;

pub(super) fn answer(logbook: &Logbook, probe: Probe) -> Event {
    let answer = match probe {
        Probe::Profiles => Ok(Event::Profiles(logbook.profiles())),
        Probe::Recorded => Ok(Event::Recorded(logbook.debugger().launches())),
        Probe::Profile { launch, in_full } => {
            logbook.debugger().profile(launch, in_full).map(|profile| Event::Profiles(vec![profile]))
        }
        Probe::Snapshot { moment, item } => logbook.debugger().snapshot(moment, item).map(Event::Snapshot),
        Probe::Seek { from, goal } => logbook.debugger().seek(from, &goal).map(Event::Moment),
        Probe::Charts { moment, incident } => logbook.debugger().charts(moment, incident).map(Event::Charts),
        Probe::Item { moment, item } => logbook.debugger().trace_item(moment, item).map(Event::ItemTrace),
        Probe::Cell { moment, item, element } => {
            logbook.debugger().trace_cell(moment, item, element).map(Event::CellTrace)
        }
    };
    answer.unwrap_or_else(Event::Refused)
}
