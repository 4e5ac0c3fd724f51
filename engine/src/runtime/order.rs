//! Which commands the program has put before which, and which of them the host has waited for.
//!
//! Executors run commands one after another, so a missing dependency never shows in a result. Vector clocks find
//! it anyway. A *lane* is a chain of commands in which each depends on the one before.

use std::cell::Cell;
use std::rc::Rc;

#[derive(Default)]
struct Lane {
    issued: Cell<u64>,
    /// The host has waited for every command up to this one.
    finished: Cell<u64>,
}

/// The place of one command.
#[derive(Clone)]
pub(super) struct Ticket {
    lane: Rc<Lane>,
    position: u64,
}

impl Ticket {
    pub fn is_finished(&self) -> bool {
        self.lane.finished.get() >= self.position
    }

    fn shares_lane(&self, other: &Ticket) -> bool {
        Rc::ptr_eq(&self.lane, &other.lane)
    }
}

/// A set of commands that includes whatever each of them depends on.
#[derive(Clone, Default)]
pub(super) struct Clock(Vec<Ticket>);

impl Clock {
    pub fn includes(&self, command: &Ticket) -> bool {
        command.is_finished() || self.0.iter().any(|own| own.shares_lane(command) && own.position >= command.position)
    }

    pub fn merge(&mut self, other: &Clock) {
        self.0.retain(|ticket| !ticket.is_finished());
        for ticket in other.0.iter().filter(|ticket| !ticket.is_finished()) {
            match self.0.iter_mut().find(|own| own.shares_lane(ticket)) {
                Some(own) => own.position = own.position.max(ticket.position),
                None => self.0.push(ticket.clone()),
            }
        }
    }

    /// Adds a new command that depends on all the others.
    pub fn advance(&mut self) -> Ticket {
        let extendable = self.0.iter().position(|ticket| ticket.lane.issued.get() == ticket.position);
        let lane = extendable.map_or_else(Rc::default, |index| self.0.swap_remove(index).lane);
        lane.issued.set(lane.issued.get() + 1);
        let ticket = Ticket { position: lane.issued.get(), lane };
        self.0.push(ticket.clone());
        ticket
    }

    /// The host has waited for all of them.
    pub fn finish(&self) {
        for Ticket { lane, position } in &self.0 {
            lane.finished.set(lane.finished.get().max(*position));
        }
    }

    /// Treats the oldest lanes as finished, so that a program that never waits costs bounded time.
    pub fn keep_at_most(&mut self, lanes: usize) {
        Clock(self.0.drain(..self.0.len().saturating_sub(lanes)).collect()).finish();
    }
}
