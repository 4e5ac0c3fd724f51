//! Stands in for parts of the interpreter until they land.

use crate::host::{Result, Value, Vm};

pub enum Observation {
    Clock,
    Print,
}

pub trait Awaited {
    fn set_observer(&mut self, _: fn(&mut Vm, Observation) -> Result<()>) {}
    fn set_global(&mut self, _: &str, _: Value) {}
}

impl Awaited for Vm {}

pub fn complete(_: &str, offset: u32) -> (u32, Vec<super::Completion>) {
    (offset, Vec::new())
}
