//! Kernels, and launching them from a form.
//!
//! Sizes are in the order in which the kernel's dialect writes them, and a global size counts work-items in every
//! dialect, CUDA included.

use serde::{Deserialize, Serialize};

/// The library that a kernel is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Dialect {
    /// Numba CUDA. The first axis is the fastest.
    Cuda,
    /// numba-dppy, and numba-dpex up to 0.21.
    Dppy,
    /// numba-dpex 0.23, whose kernels take an item.
    Dpex,
    /// OpenCL C, CUDA C and Reikna's CLUDA. The first axis is the fastest.
    C,
}

/// What a kernel does with a parameter, as far as is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParameterKind {
    Array {
        rank: u32,
    },
    Scalar,
    /// A dpex `LocalAccessor`, or a `__local` pointer in C.
    Local {
        rank: u32,
    },
}

/// A parameter that a launch must bind. A dpex item is not one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameter {
    pub name: String,
    /// From the last launch or the signature; otherwise a guess from how the kernel uses the name.
    pub kind: ParameterKind,
    pub dtype: Option<String>,
}

/// A kernel that the program defined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KernelSummary {
    pub name: String,
    pub line: u32,
    pub dialect: Dialect,
    pub parameters: Vec<Parameter>,
    /// A form to start from: the last launch, or a likely one if there was none.
    pub form: LaunchForm,
}

/// What a new array holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fill {
    Zeros,
    Ones,
    /// 0, 1, 2 and so on, in reading order.
    Range,
    /// Seeded: floats from 0 to 1, integers from 0 to 99.
    Random,
    /// A number, written as in Python.
    Value(String),
}

/// An array that a launch makes, which then joins the program's arrays. It replaces any array of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewArray {
    pub name: String,
    pub dtype: String,
    pub shape: Vec<u64>,
    pub fill: Fill,
}

/// One argument of a launch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Binding {
    /// One of the program's arrays, by name.
    Array(String),
    New(NewArray),
    /// A Python expression, such as `2.5`, `True` or `np.float32(1)`.
    Scalar(String),
    /// A dpex `LocalAccessor`, or the memory behind a `__local` pointer.
    Local {
        dtype: String,
        shape: Vec<u64>,
    },
}

/// A launch, as a person fills it in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaunchForm {
    pub kernel: String,
    pub arguments: Vec<Binding>,
    /// One to three sizes. CUDA rounds them up to whole blocks.
    pub global: Vec<u64>,
    /// As many sizes as `global`; `None` leaves them to ndlab.
    pub local: Option<Vec<u64>>,
}

impl LaunchForm {
    pub fn new(kernel: impl Into<String>, arguments: Vec<Binding>, global: Vec<u64>, local: Option<Vec<u64>>) -> Self {
        Self { kernel: kernel.into(), arguments, global, local }
    }
}

/// A launch that has happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaunchSummary {
    /// Counts the run's launches from 0.
    pub number: u64,
    pub kernel: String,
    /// The filter string of the device that ran it.
    pub device: String,
    pub global: Vec<u64>,
    pub local: Option<Vec<u64>>,
    /// Spent compiling; 0 if the kernel was compiled already.
    pub compile_ms: f64,
    /// Spent running, if the device can tell.
    pub run_ms: Option<f64>,
}

/// A form of a kernel's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    Wgsl,
    Spirv,
    Ir,
}

/// A kernel's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Emitted {
    pub kernel: String,
    pub target: Target,
    /// UTF-8, but for SPIR-V.
    pub code: Vec<u8>,
}
