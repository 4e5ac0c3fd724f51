//! A group's work-items against time.

use super::goal::incident_moments;
use super::replay::Replay;
use super::{Answer, Debugger};
use crate::sim::findings::Side;
use crate::sim::insight::{Chart, ChartMark, Moment, Use};
use crate::sim::lanes::{WIDTH, lanes};
use crate::sim::program::Program;
use crate::sim::wording;
use crate::sorting::Arrange;

/// A longer life is shown a page at a time, unless an incident needs more: then steps share columns.
const COLUMNS: u32 = 160;

/// Steps shown before and after an incident.
const MARGIN: u32 = 16;

pub(super) fn charts(debugger: &mut Debugger, moment: Moment, incident: Option<u32>) -> Answer<Vec<Chart>> {
    let Some(incident) = incident else { return Ok(vec![chart(debugger.replay(moment)?, moment.step, vec![])]) };
    let (moments, recording) = (incident_moments(debugger, moment, incident)?, debugger.recording(moment.launch)?);
    let sides = recording.findings.get(incident as usize).map_or(&[][..], |finding| &finding.sides);
    let mut groups: Vec<u64> = moments.iter().map(|moment| moment.group).collect();
    groups.arrange();
    groups.dedup();
    let chart_of = |group: u64| {
        let own = (0..).zip(sides.iter().zip(&moments)).filter(|(_, (side, _))| side.item.group == group);
        let marks = own.map(|(number, (side, moment))| ChartMark {
            side: number,
            item: side.item.local,
            step: moment.step,
            label: label(&recording.program, side),
        });
        Ok(chart(debugger.replay(Moment { group, ..moment })?, moment.step, marks.collect()))
    };
    groups.into_iter().map(chart_of).collect()
}

fn label(program: &Program, side: &Side) -> String {
    let (who, line) = (wording::item(program, side.item), program.line(side.pc));
    match (program.site_at(side.pc), side.offset) {
        (Some(site), Some(offset)) => {
            let (verb, cell) = (wording::short_verb(site.touch), wording::element(program, site.memory, offset));
            format!("{who} {verb} `{cell}` on line {line}")
        }
        _ if line == 0 => format!("{who} reaches the kernel's end"),
        _ => format!("{who} is on line {line}"),
    }
}

fn chart(replay: &mut Replay, step: u32, marks: Vec<ChartMark>) -> Chart {
    let (program, count) = (&*replay.recording.program.clone(), replay.step_count());
    let marked = || marks.iter().map(|mark| mark.step);
    let steps = match (marked().min(), marked().max()) {
        (Some(first), Some(last)) if count > COLUMNS => first.saturating_sub(MARGIN)..count.min(last + MARGIN),
        _ => {
            let first = step.min(count.saturating_sub(1)) / COLUMNS * COLUMNS;
            first..count.min(first + COLUMNS)
        }
    };
    let steps_per_column = (steps.len() as u32).div_ceil(COLUMNS).max(1);
    let starts = steps.clone().step_by(steps_per_column as usize);
    let lines: Vec<u32> = starts.map(|step| replay.steps[step as usize].line).collect();
    let mut uses = vec![Use::None; program.geometry.group_size() as usize * lines.len()];
    replay.walk(steps.clone(), |number, step| {
        let mut mark = |item: usize, kind: Use| {
            let known = &mut uses[item * lines.len() + ((number - steps.start) / steps_per_column) as usize];
            *known = known.and(kind);
        };
        for (wave, &mask) in step.lanes.iter().enumerate() {
            lanes(mask).for_each(|lane| mark(wave * WIDTH + lane, Use::Other));
        }
        step.contacts.iter().for_each(|contact| mark(contact.item.local as usize, contact.kind(program)));
        true
    });
    Chart {
        start: Moment { step: steps.start, ..replay.start },
        group_id: wording::group_id(program, replay.start.group),
        steps_per_column,
        lines,
        uses,
        barriers: steps.filter(|&step| replay.ends_at_barrier(step)).map(|step| step + 1).collect(),
        marks,
    }
}
