//! What the editor shows while a person types.

use serde::{Deserialize, Serialize};

use super::{Finding, Place};

/// What is known of a document without running its kernels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Analysis {
    pub findings: Vec<Finding>,
    pub types: Vec<HoverType>,
    /// The kernel lines that compute in float64, counted from 1.
    pub float64_lines: Vec<u32>,
    /// For those of them that are Python: the line, and why it does, with how to avoid that.
    pub float64_advice: Vec<(u32, String)>,
}

/// The type of a variable in a kernel, at one of its mentions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HoverType {
    pub place: Place,
    pub text: String,
}

/// A name that could be typed next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Completion {
    pub name: String,
    pub kind: CompletionKind,
    /// A function's parameters, such as `(ary, stream=0)`; otherwise empty.
    pub signature: String,
    pub doc: String,
}

/// What a completed name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CompletionKind {
    Module,
    Function,
    Value,
}
