//! The arguments of a launch, as the passes see them.

use crate::compile::{Actual, View};
use crate::device::Argument;

impl<'a> From<&'a Argument> for Actual<'a> {
    fn from(argument: &'a Argument) -> Self {
        match argument {
            Argument::Scalar(scalar) => Actual::Scalar(*scalar),
            Argument::Array(array) => Actual::Array(View {
                allocation: array.storage().id(),
                allocation_bytes: array.storage().len(),
                offset: array.offset(),
                shape: array.shape(),
                strides: array.strides(),
                element_bytes: array.itemsize(),
            }),
        }
    }
}
