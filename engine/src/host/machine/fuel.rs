//! When to give control back to the driver, and when to count the memory in use.

use web_time::{Duration, Instant};

use super::Vm;
use crate::host::value::Heap;
use crate::host::{Error, Result};
use crate::source::limits;

const SLICE: Duration = Duration::from_millis(50);
/// One op can be a whole launch, so the clock is read too: after each op, or more rarely while ops are this quick.
const QUICK: Duration = Duration::from_micros(200);
const MOST_OPS_BETWEEN_READINGS: u32 = 32;
/// A pause inside a native costs a replay, so it is put off by this many slices, and more if the journal is long.
const GRACE_SLICES: i64 = 4;
const GRACE_PER_ENTRY: i64 = 16;
/// What an ordinary op is taken to allocate.
const BYTES_PER_OP: i64 = 16;
/// A call may make an object, which is many times that.
const BYTES_PER_SLOW_OP: usize = 96;
const VISITS_PER_CONTAINER: usize = 8;

pub struct Fuel {
    /// Goes below zero while a pause is being put off.
    pub left: i64,
    given: i64,
    started: Instant,
    last_reading: Instant,
    ops_between_readings: u32,
    ops_until_reading: u32,
    bytes_since_census: usize,
    /// Items that the running op has walked over.
    visits: usize,
}

impl Fuel {
    pub fn new(amount: u64) -> Self {
        let (now, given) = (Instant::now(), amount.clamp(1, 1 << 22) as i64);
        Self {
            left: given,
            given,
            started: now,
            last_reading: now,
            ops_between_readings: 1,
            ops_until_reading: 1,
            bytes_since_census: 0,
            visits: 0,
        }
    }

    pub fn refill(&mut self, amount: u64) {
        let spent = (self.given - self.left.max(0)) * BYTES_PER_OP;
        *self =
            Self { bytes_since_census: self.bytes_since_census.saturating_add(spent as usize), ..Self::new(amount) };
    }

    pub fn is_spent(&self) -> bool {
        self.left <= 0
    }

    /// Pays for an op that may have taken any time.
    pub fn spend_on_slow_op(&mut self) {
        self.left -= 1;
        self.bytes_since_census = self.bytes_since_census.saturating_add(BYTES_PER_SLOW_OP);
        self.visits = 0;
        self.ops_until_reading -= 1;
        if self.ops_until_reading > 0 {
            return;
        }
        let now = Instant::now();
        let quick = now - self.last_reading < QUICK;
        self.ops_between_readings =
            if quick { (self.ops_between_readings * 2).min(MOST_OPS_BETWEEN_READINGS) } else { 1 };
        (self.last_reading, self.ops_until_reading) = (now, self.ops_between_readings);
        if now - self.started > SLICE {
            self.left -= self.given;
            self.started = now;
        }
    }
}

impl Vm {
    /// The fuel at which the running loop must pause.
    pub(super) fn fuel_floor(&self) -> i64 {
        if self.nested_loops == 0 { 0 } else { self.floor_inside_native() }
    }

    fn floor_inside_native(&self) -> i64 {
        -(self.fuel.given * GRACE_SLICES + self.journal.len() as i64 * GRACE_PER_ENTRY)
    }

    pub(super) fn check_fuel(&mut self) -> Result<()> {
        self.charge(0)?;
        if self.fuel.left <= self.fuel_floor() { Err(Error::Suspended) } else { Ok(()) }
    }

    pub(super) fn spend_on_iteration(&mut self) -> Result<()> {
        self.fuel.spend_on_slow_op();
        if self.fuel.left <= self.floor_inside_native() { Err(Error::Suspended) } else { Ok(()) }
    }

    /// Notes that Python values of this size are about to be made, and now and then counts those that are alive.
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.fuel.bytes_since_census = self.fuel.bytes_since_census.saturating_add(bytes);
        if self.fuel.bytes_since_census < limits::VALUE_BYTES / 4 {
            return Ok(());
        }
        self.fuel.bytes_since_census = 0;
        if Heap::current_bytes().saturating_add(bytes) <= limits::VALUE_BYTES {
            return Ok(());
        }
        Err(Error::limit(format!("the program's lists, dicts and strings take over {} MiB", limits::VALUE_BYTES >> 20))
            .help("if a loop fills them, check that the loop ends; keep many numbers in a NumPy array"))
    }

    /// Pays for walking over the items of a container. One that holds another many times can be endless to walk.
    pub(in crate::host) fn visit(&mut self, items: usize) -> Result<()> {
        self.fuel.visits += items + VISITS_PER_CONTAINER;
        if self.fuel.visits <= limits::VALUE_VISITS {
            return Ok(());
        }
        Err(Error::limit(format!("printing, comparing or hashing a value may visit {} items", limits::VALUE_VISITS)))
    }

    /// Lets a native that compares many values count each comparison by itself.
    pub(in crate::host) fn restart_visits(&mut self) {
        self.fuel.visits = 0;
    }

    /// Checks and charges a list, tuple, dict or set that is about to have `count` items.
    pub fn reserve_items(&mut self, count: usize) -> Result<()> {
        Error::check_items(count)?;
        self.charge(count * size_of::<crate::host::Value>())
    }

    /// Checks and charges a string that is about to have this many bytes.
    pub fn reserve_text(&mut self, bytes: usize) -> Result<()> {
        Error::check_text(bytes)?;
        self.charge(bytes)
    }
}
