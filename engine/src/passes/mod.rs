//! From full IR to what one device has, for one launch. Knows no source language, no naga and no wgpu.
//!
//! [`Prepared`] runs the passes that need no launch and chooses a launch's [`Variant`]; [`lower`] runs the rest, in the
//! order that `pipeline.rs` lists.

mod barriers;
mod bindings;
mod bounds;
mod chains;
mod coarsen;
mod exits;
mod flow;
mod fuel;
mod gather;
mod grid;
mod loops;
mod memory;
mod narrow;
mod numeric;
mod pipeline;
mod quirks;
mod ranges;
mod request;
mod simplify;
mod small;
mod specialise;
mod status;
mod structure;
mod uniforms;
mod unroll;
mod variant;

pub(crate) use bindings::{Piece, Slot, buffer_bytes};
pub(crate) use grid::Shape;
pub(crate) use pipeline::{Extra, Lowered, Specialised, lower};
pub(crate) use request::{Actual, Profile, Refusal, Request, View};
pub(crate) use status::{Site, word};
pub(crate) use uniforms::UniformInputs;
pub(crate) use variant::{Choice, Prepared, Variant};
