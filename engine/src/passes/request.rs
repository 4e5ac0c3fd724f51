//! What the passes are told of a device and of a launch.

use crate::ir::{Capabilities, GridValue, Input};
use crate::scalar::Scalar;
use crate::source::Diagnostic;

/// The device that shaders are made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Profile {
    pub capabilities: Capabilities,
    /// Storage buffers that a shader may bind.
    pub storage_buffers: usize,
    pub binding_bytes: u64,
    pub local_bytes: u64,
    pub groups_per_axis: u32,
    /// Whether 64-bit integers become 32-bit ones where that gives the same result. Only tests turn it off.
    pub narrow: bool,
}

impl Profile {
    /// What every WebGPU device offers.
    pub(crate) const PORTABLE: Profile = Profile {
        capabilities: Capabilities {
            int64: false,
            float64: false,
            atomic_int64: false,
            atomic_float32: false,
            fence: false,
            exact_floats: false,
            fine_exp2: false,
        },
        storage_buffers: 8,
        binding_bytes: 128 << 20,
        local_bytes: 16 << 10,
        groups_per_axis: 65_535,
        narrow: true,
    };
}

/// One launch, of at least one work-item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    pub global: [u32; 3],
    /// The group size, which divides the global size.
    pub local: [u32; 3],
    /// Whether the program left the group size open, so that a padded one may replace `local`.
    pub local_is_free: bool,
    /// A launch with more work-items is cut into several dispatches.
    pub dispatch_items: u64,
    /// Lets neighbouring groups be merged, so long as this many work-items remain in a dispatch.
    pub merge_down_to: Option<u64>,
    pub arguments: &'a [Actual<'a>],
}

/// The value of a kernel's parameter.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Actual<'a> {
    Scalar(Scalar),
    Array(View<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    /// Equal for views of one allocation.
    pub allocation: u64,
    pub allocation_bytes: usize,
    /// In bytes, as are the strides.
    pub offset: usize,
    pub shape: &'a [usize],
    pub strides: &'a [isize],
    pub element_bytes: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    /// The launch is beyond this device, though the simulator may manage.
    Exceeds(Diagnostic),
    Failed(Diagnostic),
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Refusal {
        Refusal::Failed(error)
    }
}

impl Actual<'_> {
    pub(crate) fn view(&self) -> Option<&View<'_>> {
        match self {
            Actual::Scalar(_) => None,
            Actual::Array(view) => Some(view),
        }
    }
}

/// The bits of `input`, if it is the same for every work-item.
pub(super) fn launch_constant(input: Input, global: [u32; 3], group: [u32; 3], arguments: &[Actual]) -> Option<u64> {
    let view = |parameter: usize| arguments.get(parameter)?.view();
    Some(match input {
        Input::Argument { parameter, part } => match arguments.get(parameter)? {
            Actual::Scalar(scalar) => scalar.parts()[part],
            Actual::Array(_) => return None,
        },
        Input::Extent { parameter, axis } => *view(parameter)?.shape.get(axis)? as u64,
        Input::Stride { parameter, axis } => {
            let view = view(parameter)?;
            ((view.strides.get(axis)? / view.element_bytes as isize) as u32).into()
        }
        Input::Grid(GridValue::GlobalSize, axis) => global[axis].into(),
        Input::Grid(GridValue::LocalSize, axis) => group[axis].into(),
        Input::Grid(GridValue::GroupCount, axis) => global[axis].div_ceil(group[axis]).into(),
        Input::Grid(GridValue::GlobalId | GridValue::LocalId | GridValue::GroupId, _) => return None,
    })
}
