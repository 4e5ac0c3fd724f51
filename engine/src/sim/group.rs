//! A work-group: its waves and memory, and the barriers at which they meet.

use super::findings::Side;
use super::lanes::{self, WIDTH, select};
use super::machine::{Flow, Machine};
use super::memory::Home;
use super::observer::{GroupId, Ordering};
use super::program::{Pc, Program};
use super::warp;
use super::wave::{Strand, Wave};
use super::wording::{self, Elsewhere};

/// What the waves of a group have in common.
#[derive(Clone)]
pub(super) struct Shared {
    pub id: GroupId,
    /// By region. Private memory holds each work-item's in turn; the regions of other homes are empty.
    pub memory: Vec<Vec<u8>>,
}

impl Shared {
    /// A lane at the wave's active instruction.
    pub fn side(&self, wave: &Wave, lane: usize) -> Side {
        Side { item: self.id.item(wave, lane), pc: wave.active.pc, offset: None }
    }
}

#[derive(Clone)]
pub(super) struct Group {
    pub shared: Shared,
    pub waves: Vec<Wave>,
    /// The machine's advances when the waves last set off.
    advances: u64,
}

/// Why a group has stopped running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Finished,
    /// It seems to wait for another group.
    Waiting,
    AtGridBarrier,
}

/// A work-item at a barrier, with the turns of the loops around it.
#[derive(Clone, Debug)]
pub(super) struct Arrival {
    pub side: Side,
    pub turns: Vec<u64>,
}

impl Group {
    pub fn new(program: &Program, slot: usize) -> Group {
        let memory = program.regions.iter().map(|region| match region.home {
            Home::Local => vec![0; region.bytes],
            Home::Private => vec![0; region.bytes * program.geometry.group_size() as usize],
            Home::Global | Home::Constant(_) => vec![],
        });
        Group {
            shared: Shared { id: GroupId { slot, ..GroupId::default() }, memory: memory.collect() },
            waves: (0..program.geometry.waves()).map(|index| Wave::new(program, index)).collect(),
            advances: 0,
        }
    }

    /// About how much memory a group takes.
    pub fn bytes(program: &Program) -> usize {
        let per_item = |home: Home| if home == Home::Private { program.geometry.group_size() as usize } else { 1 };
        let own = program.regions.iter().filter(|region| matches!(region.home, Home::Local | Home::Private));
        let wave = size_of::<Wave>() + program.register_count * (WIDTH + 1) * size_of::<u64>();
        own.map(|region| region.bytes * per_item(region.home.clone())).sum::<usize>() + program.geometry.waves() * wave
    }

    /// Starts a group that is new or finished.
    pub fn start(&mut self, machine: &mut Machine, number: u64) {
        let program = machine.program;
        self.shared.id = GroupId { number, axes: program.geometry.group_id(number), ..self.shared.id };
        self.shared.memory.iter_mut().for_each(|bytes| bytes.fill(0));
        self.waves.iter_mut().for_each(|wave| wave.start(program));
        self.advances = machine.progress.advances;
        machine.observers.iter_mut().for_each(|observer| observer.group_started(&self.shared.id));
    }

    /// Runs each wave as far as it goes, again and again.
    pub fn run(&mut self, machine: &mut Machine) -> Flow<Pause> {
        loop {
            let order = if machine.progress.dice.is_some() { self.wave_order(machine) } else { vec![] };
            for index in 0..self.waves.len() {
                machine.run(&mut self.shared, &mut self.waves[order.get(index).copied().unwrap_or(index)])?;
            }
            if let Some(pause) = self.regroup(machine)? {
                return Ok(pause);
            }
        }
    }

    /// The order in which the waves next run.
    pub fn wave_order(&self, machine: &mut Machine) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.waves.len()).collect();
        if let Some(dice) = &mut machine.progress.dice {
            dice.shuffle(&mut order);
        }
        order
    }

    /// When no lane is ready: makes some ready, and says whether to pause all the same.
    pub fn regroup(&mut self, machine: &mut Machine) -> Flow<Option<Pause>> {
        let progress = &mut machine.progress;
        let advanced = std::mem::replace(&mut self.advances, progress.advances) != progress.advances;
        let waits = std::mem::take(&mut progress.stalled) && !advanced;
        let overdue = std::mem::take(&mut progress.overdue);
        if self.waves.iter().any(|wave| !wave.yielded.is_empty()) {
            for wave in &mut self.waves {
                while let Some(strand) = wave.yielded.pop() {
                    wave.wake(strand);
                }
            }
            return Ok((waits || overdue).then_some(Pause::Waiting));
        }
        self.check_warps(machine)?;
        let Some(first) = self.first_at_barrier() else { return Ok(Some(Pause::Finished)) };
        self.check_barrier(machine, first)?;
        if machine.program.barrier(first.pc).is_some_and(|barrier| barrier.whole_grid) {
            return Ok(Some(Pause::AtGridBarrier));
        }
        self.pass_barrier(machine);
        Ok(None)
    }

    fn side(&self, wave: &Wave, strand: Strand) -> Side {
        Side { item: self.shared.id.item(wave, lanes::first(strand.mask)), pc: strand.pc, offset: None }
    }

    /// A lane of the earliest barrier at which any waits.
    fn first_at_barrier(&self) -> Option<Side> {
        let mut first: Option<(&Wave, Strand)> = None;
        for wave in &self.waves {
            for &strand in &wave.at_barrier {
                if first.is_none_or(|(_, earliest)| strand.pc < earliest.pc) {
                    first = Some((wave, strand));
                }
            }
        }
        first.map(|(wave, strand)| self.side(wave, strand))
    }

    pub fn arrival(&self, program: &Program) -> Option<Arrival> {
        self.first_at_barrier().map(|side| Arrival { side, turns: self.turns(program, side).collect() })
    }

    fn turns(&self, program: &Program, side: Side) -> impl Iterator<Item = u64> {
        let (wave, lane) = (&self.waves[side.item.local as usize / WIDTH], side.item.local as usize % WIDTH);
        let counters = program.barrier(side.pc).into_iter().flat_map(|barrier| &barrier.turns);
        counters.map(move |&counter| wave.registers.get(counter)[lane])
    }

    /// A work-item that ran off the kernel's end.
    pub fn first_ended(&self, program: &Program) -> Option<Side> {
        let wave = self.waves.iter().find(|wave| wave.ended != 0)?;
        Some(self.side(wave, Strand { pc: program.code.len() as Pc - 1, mask: wave.ended }))
    }

    pub fn first_returned(&self) -> Option<Side> {
        self.waves.iter().find_map(|wave| wave.returned.first().map(|&strand| self.side(wave, strand)))
    }

    fn check_warps(&self, machine: &mut Machine) -> Flow {
        for wave in &self.waves {
            let Some(&strand) = wave.at_warp_operation.first() else { continue };
            let awaited = warp::awaited(machine.program, wave, strand.pc, lanes::first(strand.mask));
            let mut others = wave.at_barrier.iter().chain(&wave.at_warp_operation[1..]);
            let absent = others.find(|other| other.mask & awaited != 0);
            let absent = absent.map(|other| self.side(wave, Strand { mask: other.mask & awaited, ..*other }));
            return Err(machine.fail(wording::warp_divergence(machine.program, self.side(wave, strand), absent)));
        }
        Ok(())
    }

    /// All that have not returned must be where `first` is, in the same turn of each loop.
    fn check_barrier(&self, machine: &mut Machine, first: Side) -> Flow {
        let program = machine.program;
        let counters = program.barrier(first.pc).map_or(&[][..], |barrier| &barrier.turns);
        let (mut arrived, mut stray) = (0, self.first_ended(program).map(|side| (side, Elsewhere::Ended)));
        for wave in &self.waves {
            for &strand in &wave.at_barrier {
                let mut together = if strand.pc == first.pc { strand.mask } else { 0 };
                for (&counter, turn) in counters.iter().zip(self.turns(program, first)) {
                    if wave.registers.uniform(counter, together) != Some(turn) {
                        let turns = wave.registers.get(counter);
                        together = select(together, |lane| turns[lane] == turn);
                    }
                }
                arrived += together.count_ones();
                if together != strand.mask {
                    let place = if strand.pc == first.pc { Elsewhere::OtherTurn } else { Elsewhere::OtherBarrier };
                    stray.get_or_insert((self.side(wave, Strand { mask: strand.mask & !together, ..strand }), place));
                }
            }
        }
        if let Some((other, place)) = stray {
            return Err(machine.fail(wording::divergent_barrier(program, first, Some(arrived), other, place)));
        }
        if let Some(returned) = self.first_returned().filter(|_| machine.fault.is_none()) {
            machine.findings.returned_before_barrier(program, first, returned);
        }
        Ok(())
    }

    pub fn pass_barrier(&mut self, machine: &mut Machine) {
        let count = |strand: &Strand| machine.program.barrier(strand.pc).and_then(|barrier| barrier.count);
        let votes = self.waves.iter().flat_map(|wave| {
            let votes = move |strand: &Strand| Some(wave.registers.truth(count(strand)?.0, strand.mask).count_ones());
            wave.at_barrier.iter().filter_map(votes)
        });
        let votes: u32 = votes.sum();
        for wave in &mut self.waves {
            while let Some(strand) = wave.at_barrier.pop() {
                if let Some((_, target)) = count(&strand) {
                    wave.registers.fill(target, strand.mask, votes.into());
                }
                wave.wake(Strand { pc: strand.pc + 1, ..strand });
            }
        }
        machine.order(&self.shared, Ordering::Barrier);
    }
}
