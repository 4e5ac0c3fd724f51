//! A group just before a step: a row for each work-item, and its memories.

use std::cmp::Ordering;

use super::patch::{self, Fit};
use super::replay::Replay;
use super::stepper::{Ending, Step};
use crate::ir::VariableInfo;
use crate::scalar::Scalar;
use crate::sim::geometry::Item;
use crate::sim::insight::{ItemRow, ItemState, Moment, Snapshot};
use crate::sim::lanes::{WIDTH, lanes};
use crate::sim::memory::Home;
use crate::sim::program::{Pc, Program};
use crate::sim::wave::{Strand, Wave};
use crate::sim::wording;
use crate::source::Span;

/// One bit of [`ItemRow::assigned`] for each.
const MOST_VARIABLES: usize = u64::BITS as usize;

/// Reads, and writes, that a row spells out.
const MOST_ACCESSES: usize = 4;

pub(super) fn snapshot(replay: &mut Replay, moment: Moment, item: u32) -> Snapshot {
    let program = &*replay.recording.program.clone();
    let (step, item) = (moment.step.min(replay.step_count()), item.min(program.geometry.group_size() - 1));
    replay.go_to(step);
    let line = replay.steps.get(step as usize).map(|outline| outline.line);
    let variables = variables(replay, line);
    let mut memories = patch::patches(replay, Fit::Crop);
    memories.iter_mut().for_each(|patch| patch::fill(patch, replay, item));
    let mut snapshot = Snapshot {
        moment: Moment { step, ..moment },
        group_id: wording::group_id(program, moment.group),
        steps: replay.step_count(),
        line,
        barriers_passed: replay.position.knowledge.barriers,
        ending: match &replay.end.ending {
            Some(Ending::Fault(message)) => Some(message.clone()),
            Some(Ending::TooLong) => Some("the group runs too long to follow further".to_owned()),
            Some(Ending::Finished) | None => None,
        },
        runs_alone: replay.runs_alone,
        variables: variables.iter().map(|(_, info)| info.name.to_string()).collect(),
        rows: rows(replay, &variables),
        memories,
    };
    replay.walk(step..step + 1, |_, coming| {
        foretell(&mut snapshot, program, coming, item);
        true
    });
    snapshot
}

/// The variables of the kernel that the group ever assigns, and those of the function that `line` is in.
fn variables(replay: &Replay, line: Option<u32>) -> Vec<(usize, VariableInfo)> {
    let program = &*replay.recording.program;
    let waves = replay.position.group().into_iter().flat_map(|group| &group.waves);
    let here = waves.filter(|wave| wave.active.mask != 0).map(|wave| wave.active.pc);
    let here = here.filter(|&pc| Some(program.line(pc)) == line).min();
    let holds = |owner: Span, span: Span| owner.start < span.end && span.start < owner.end;
    let is_in_view = |owner| holds(owner, program.kernel.span) || here.is_some_and(|pc| holds(owner, program.span(pc)));

    let mut shown: Vec<(usize, VariableInfo)> = Vec::new();
    let mut is_seen = vec![false; program.variables.len()];
    for (pc, instruction) in program.code.iter().enumerate() {
        let Some(target) = instruction.target().filter(|target| program.variables.contains(target)) else { continue };
        let index = (target - program.variables.start) as usize;
        let Some((_, info)) = program.kernel.entry.variables.iter().nth(index) else { continue };
        let is_assigned = replay.end.knowledge.assigned.iter().any(|wave| wave[index][0] != 0);
        if std::mem::replace(&mut is_seen[index], true) || !is_assigned || !is_in_view(info.owner) {
            continue;
        }
        // Each call of a function has variables of its own. Those of the latest call so far are shown.
        match shown.iter_mut().find(|(_, known)| (&known.name, known.owner) == (&info.name, info.owner)) {
            Some(known) if here.is_none_or(|here| (pc as Pc) < here) => *known = (index, info.clone()),
            Some(_) => {}
            None => shown.push((index, info.clone())),
        }
    }
    shown.truncate(MOST_VARIABLES);
    shown
}

fn rows(replay: &Replay, variables: &[(usize, VariableInfo)]) -> Vec<ItemRow> {
    let program = &*replay.recording.program;
    let row = |wave: &Wave, lane: usize| {
        let (state, pc) = whereabouts(wave, lane);
        let known = &replay.position.knowledge.assigned[wave.index];
        let value = |(index, info): &(usize, VariableInfo)| {
            let bits = wave.registers.get(program.variables.start + *index as u32)[lane];
            if known[*index][0] >> lane & 1 == 1 {
                Scalar::from_bits(info.dtype, bits).to_string()
            } else {
                String::new()
            }
        };
        let is_fresh = variables.iter().map(|(index, _)| u64::from(known[*index][1] >> lane & 1));
        ItemRow {
            id: wording::item_id(program, Item { group: replay.start.group, local: wave.first_item() + lane as u32 }),
            state,
            line: pc.map(|pc| program.line(pc)).filter(|&line| line > 0),
            values: variables.iter().map(value).collect(),
            assigned: is_fresh.rev().fold(0, |bits, bit| bits << 1 | bit),
            accesses: String::new(),
        }
    };
    let waves = replay.position.group().into_iter().flat_map(|group| &group.waves);
    waves.flat_map(|wave| lanes(wave.present).map(move |lane| row(wave, lane))).collect()
}

fn whereabouts(wave: &Wave, lane: usize) -> (ItemState, Option<Pc>) {
    let has_lane = |strand: &Strand| strand.mask >> lane & 1 == 1;
    let idle = wave.ready().chain(wave.yielded.iter().copied()).map(|strand| (ItemState::Idle, strand));
    let waiting = wave.at_barrier.iter().chain(&wave.at_warp_operation).map(|&strand| (ItemState::Waiting, strand));
    let returned = wave.returned.iter().map(|&strand| (ItemState::Returned, strand));
    match idle.chain(waiting).chain(returned).find(|(_, strand)| has_lane(strand)) {
        Some((state, strand)) => (state, Some(strand.pc)),
        None if wave.ended >> lane & 1 == 1 => (ItemState::Finished, None),
        None => (ItemState::Failed, None),
    }
}

/// Marks who takes part in the coming step, and what they touch.
fn foretell(snapshot: &mut Snapshot, program: &Program, coming: &Step, item: u32) {
    for (wave, &mask) in coming.lanes.iter().enumerate() {
        for row in lanes(mask).map(|lane| wave * WIDTH + lane) {
            (snapshot.rows[row].state, snapshot.rows[row].line) = (ItemState::Running, snapshot.line);
        }
    }
    let mut touched = vec![[Vec::new(), Vec::new()]; snapshot.rows.len()];
    for contact in &coming.contacts {
        let site = contact.site(program);
        let is_shown = program.regions[site.region].home != Home::Private || contact.item.local == item;
        if let Some(element) = contact.element(program).filter(|_| is_shown) {
            patch::mark(&mut snapshot.memories, element, contact.kind(program));
        }
        let cells = &mut touched[contact.item.local as usize][usize::from(site.touch.writes())];
        match cells.len().cmp(&MOST_ACCESSES) {
            Ordering::Less => cells.push(wording::element(program, site.memory, contact.offset)),
            Ordering::Equal => cells.push("…".to_owned()),
            Ordering::Greater => {}
        }
    }
    for (row, cells) in snapshot.rows.iter_mut().zip(touched) {
        row.accesses = match cells.map(|cells| cells.join(", ")) {
            [read, written] if read.is_empty() && written.is_empty() => read,
            [read, written] if written.is_empty() => format!("reads {read}"),
            [read, written] if read.is_empty() => format!("writes {written}"),
            [read, written] => format!("{written} ← {read}"),
        };
    }
}
