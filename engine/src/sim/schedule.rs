//! Which group runs next. Groups run one after another, unless one waits: then more are started beside it.

use std::collections::VecDeque;
use std::rc::Rc;

use super::findings::Side;
use super::group::{Group, Pause};
use super::machine::{Flow, Machine};
use super::program::Program;
use super::shuffle::GroupOrder;
use super::wording::{self, Elsewhere};
use crate::source::limits;

/// Rounds in which every group only waits, after which nothing can change any more.
const DEADLOCK_ROUNDS: u32 = 64;

/// Groups are shared until they change, so a copy of this is a cheap checkpoint.
#[derive(Clone)]
pub(super) struct Schedule {
    order: GroupOrder,
    count: u64,
    started: u64,
    finished: u64,
    /// How many groups may be unfinished at once.
    capacity: usize,
    /// Groups that have yet to run in this round. The first is running.
    round: VecDeque<Rc<Group>>,
    next_round: Vec<Rc<Group>>,
    at_grid_barrier: Vec<Rc<Group>>,
    spare: Vec<Rc<Group>>,
    slots: usize,
    /// The finished groups and the machine's advances when this round began.
    round_began: (u64, u64),
    idle_rounds: u32,
    /// A work-item of a finished group that ran off the end, and one that returned.
    gone: [Option<Side>; 2],
}

impl Schedule {
    pub fn new(program: &Program, order: GroupOrder) -> Schedule {
        Schedule {
            order,
            count: program.geometry.group_count(),
            started: 0,
            finished: 0,
            capacity: Schedule::capacity(program),
            round: VecDeque::new(),
            next_round: vec![],
            at_grid_barrier: vec![],
            spare: vec![],
            slots: 0,
            round_began: (0, 0),
            idle_rounds: 0,
            gone: [None; 2],
        }
    }

    pub fn capacity(program: &Program) -> usize {
        (limits::SIM_RESIDENT_BYTES / Group::bytes(program)).max(1)
    }

    pub fn finished(&self) -> u64 {
        self.finished
    }

    pub fn run(&mut self, machine: &mut Machine) -> Flow {
        self.run_while(machine, &|_| true)
    }

    /// Runs until it is the turn of the group with this number.
    pub fn run_until(&mut self, machine: &mut Machine, number: u64) -> Flow {
        self.run_while(machine, &|next| next != number)
    }

    /// Runs group after group, for as long as the next one's number passes `test`.
    pub fn run_while(&mut self, machine: &mut Machine, test: &dyn Fn(u64) -> bool) -> Flow {
        while let Some(group) = self.current(machine)?.filter(|group| test(group.shared.id.number)) {
            let pause = group.run(machine)?;
            self.settle(machine, pause);
        }
        Ok(())
    }

    /// Before any group has started: leaves out those with lower numbers, and takes the rest in order.
    pub fn skip_to(&mut self, number: u64) {
        (self.order, self.started, self.finished) = (GroupOrder::numbered(self.count), number, number);
    }

    /// The group whose turn it is; `None` when all have finished.
    pub fn current(&mut self, machine: &mut Machine) -> Flow<Option<&mut Group>> {
        if self.round.is_empty() && self.finished < self.count {
            machine.check_allowance(None)?;
            self.begin_round(machine)?;
        }
        Ok(self.round.front_mut().map(Rc::make_mut))
    }

    /// The group with this number, if it is unfinished.
    pub fn find(&self, number: u64) -> Option<&Group> {
        let mut groups = self.round.iter().chain(&self.next_round).chain(&self.at_grid_barrier);
        groups.find(|group| group.shared.id.number == number).map(Rc::as_ref)
    }

    /// Ends the turn of the current group.
    pub fn settle(&mut self, machine: &mut Machine, pause: Pause) {
        let Some(group) = self.round.pop_front() else { return };
        match pause {
            Pause::Waiting => self.next_round.push(group),
            Pause::AtGridBarrier => self.at_grid_barrier.push(group),
            Pause::Finished => {
                self.finished += 1;
                self.gone[0] = self.gone[0].or_else(|| group.first_ended(machine.program));
                self.gone[1] = self.gone[1].or_else(|| group.first_returned());
                machine.observers.iter_mut().for_each(|observer| observer.group_finished(&group.shared.id));
                self.spare.push(group);
            }
        }
    }

    fn begin_round(&mut self, machine: &mut Machine) -> Flow {
        let now = (self.finished, machine.progress.advances);
        let (finished, advances) = std::mem::replace(&mut self.round_began, now);
        let resident = self.next_round.len() + self.at_grid_barrier.len();
        self.round.extend(self.next_round.drain(..));
        // Doubling keeps the rounds few when all must wait for the last group.
        let wanted = if resident > 0 && finished < self.finished { 0 } else { resident.max(1) };
        let admitted = (wanted.min(self.capacity - resident) as u64).min(self.count - self.started);
        for _ in 0..admitted {
            self.start_group(machine);
        }
        if self.round.is_empty() {
            return if self.started == self.count {
                self.pass_grid_barrier(machine)
            } else {
                self.begin_round(machine)
            };
        }
        self.idle_rounds = if admitted == 0 && (finished, advances) == now { self.idle_rounds + 1 } else { 0 };
        if self.idle_rounds > DEADLOCK_ROUNDS {
            let group = &self.round[0];
            let wave = group.waves.iter().find(|wave| wave.active.mask != 0).unwrap_or(&group.waves[0]);
            let side = group.shared.side(wave, super::lanes::first(wave.active.mask));
            return Err(machine.fail(wording::deadlock(machine.program, side, self.count - self.started)));
        }
        Ok(())
    }

    fn start_group(&mut self, machine: &mut Machine) {
        let mut group = self.spare.pop().unwrap_or_else(|| {
            self.slots += 1;
            Rc::new(Group::new(machine.program, self.slots - 1))
        });
        Rc::make_mut(&mut group).start(machine, self.order.group(self.started));
        self.started += 1;
        self.round.push_back(group);
    }

    fn pass_grid_barrier(&mut self, machine: &mut Machine) -> Flow {
        let program = machine.program;
        let mut arrivals = self.at_grid_barrier.iter().filter_map(|group| group.arrival(program));
        let Some(first) = arrivals.next() else { return Ok(()) };
        let stray = arrivals.find_map(|other| match other.side.pc == first.side.pc {
            true => (other.turns != first.turns).then_some((other.side, Elsewhere::OtherTurn)),
            false => Some((other.side, Elsewhere::OtherBarrier)),
        });
        if let Some((other, place)) = self.gone[0].map(|side| (side, Elsewhere::Ended)).or(stray) {
            return Err(machine.fail(wording::divergent_barrier(program, first.side, None, other, place)));
        }
        if let Some(returned) = self.gone[1].filter(|_| machine.fault.is_none()) {
            machine.findings.returned_before_barrier(program, first.side, returned);
        }
        machine.progress.advances += 1;
        machine.observers.iter_mut().for_each(|observer| observer.grid_synced());
        for mut group in self.at_grid_barrier.drain(..) {
            Rc::make_mut(&mut group).pass_barrier(machine);
            self.round.push_back(group);
        }
        Ok(())
    }
}
