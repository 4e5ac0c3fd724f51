//! An array expression as a typed graph, and the Python that computes one element of it.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::array::Array;
use crate::array::ufunc::Ufunc;
use crate::front::python::{Capture, FrozenFunction};
use crate::scalar::{DType, Scalar};

pub struct Node {
    pub dtype: DType,
    form: Form,
    /// The operations and operands under it, counting shared ones each time.
    pub weight: usize,
    /// Set once it has been computed, after which it is only read.
    pub stored: OnceCell<Array>,
}

enum Form {
    Leaf(Leaf),
    Apply(Callee, Vec<Rc<Node>>),
}

/// What a generated kernel takes as an argument.
#[derive(Clone)]
pub enum Leaf {
    Array(Array),
    Scalar { value: Scalar, weak: bool },
}

pub enum Callee {
    NumPy(&'static str),
    Cast,
    /// With the exponent written out, the front end can multiply.
    Power(f64),
    Function(FrozenFunction),
}

impl Node {
    pub fn array(array: Array) -> Rc<Self> {
        Rc::new(Self { dtype: array.dtype(), form: Form::Leaf(Leaf::Array(array)), weight: 1, stored: OnceCell::new() })
    }

    pub fn scalar(value: Scalar, weak: bool) -> Rc<Self> {
        let form = Form::Leaf(Leaf::Scalar { value, weak });
        Rc::new(Self { dtype: value.dtype(), form, weight: 1, stored: OnceCell::new() })
    }

    /// The result is converted to `dtype`, which makes a kernel's 64-bit integers wrap as NumPy's do.
    pub fn apply(callee: Callee, operands: Vec<Rc<Self>>, dtype: DType) -> Rc<Self> {
        let weight =
            operands.iter().map(|node| if node.stored.get().is_some() { 1 } else { node.weight }).sum::<usize>() + 1;
        Rc::new(Self { dtype, form: Form::Apply(callee, operands), weight, stored: OnceCell::new() })
    }

    pub fn cast(self: Rc<Self>, dtype: DType) -> Rc<Self> {
        match self.form {
            Form::Leaf(Leaf::Scalar { value, .. }) => Self::scalar(value.cast(dtype), false),
            _ if self.dtype == dtype => self,
            _ => Self::apply(Callee::Cast, vec![self], dtype),
        }
    }

    /// `None` if NumPy would refuse these types, or a kernel would not give NumPy's answer.
    pub fn ufunc(ufunc: Ufunc, mut operands: Vec<Rc<Self>>) -> Option<Rc<Self>> {
        use Ufunc::*;
        let types: Vec<DType> = operands.iter().map(|operand| operand.dtype).collect();
        let (working, result) = (ufunc.working_type(&types), ufunc.result_type(&types).ok()?);
        let is_ordering = matches!(ufunc, Less | LessEqual | Greater | GreaterEqual | Maximum | Minimum | Fmax | Fmin);
        if ufunc == BitwiseCount
            || ufunc == Nextafter && working == DType::Float16
            || is_ordering && working.is_complex()
        {
            return None;
        }
        let exponent = match (ufunc, operands.last().map(|last| &last.form)) {
            (Power, Some(Form::Leaf(Leaf::Scalar { value, .. }))) if !value.dtype().is_complex() => {
                Some(value.to_f64())
            }
            _ => None,
        };
        // NumPy raises an error for a negative power of an integer, which a kernel cannot know beforehand.
        if ufunc == Power && !ufunc.needs_floats() && working.is_integer() && exponent.is_none_or(|value| value < 0.0) {
            return None;
        }
        if let Some(exponent) = exponent.filter(|value| [-1.0, 0.5, 2.0, 3.0, 4.0].contains(value)) {
            return Some(Self::apply(Callee::Power(exponent), vec![operands.swap_remove(0).cast(working)], result));
        }
        let is_exact = |position: usize| {
            ufunc == Ldexp && position == 1 || ufunc.is_comparison() && types.iter().all(|dtype| dtype.is_integer())
        };
        let cast =
            |(position, operand): (usize, Rc<Self>)| if is_exact(position) { operand } else { operand.cast(working) };
        Some(Self::apply(Callee::NumPy(ufunc.name()), operands.into_iter().enumerate().map(cast).collect(), result))
    }
}

/// An expression, written out.
#[derive(Default)]
pub struct Fused {
    pub leaves: Vec<Leaf>,
    /// The user's functions that it calls.
    pub functions: Vec<(Rc<str>, Capture)>,
    /// The names of NumPy's functions that it calls, in order.
    pub operations: Vec<&'static str>,
    lines: Vec<String>,
    result: String,
    written: FxHashMap<*const Node, String>,
}

impl Fused {
    pub fn of(root: &Rc<Node>) -> Self {
        let mut fused = Self::default();
        fused.result = fused.write(root);
        fused
    }

    /// The names of the leaves, between commas.
    pub fn parameters(&self) -> String {
        (0..self.leaves.len()).map(|position| self.leaf_name(position)).collect::<Vec<_>>().join(", ")
    }

    /// Whether five copies of it make a small shader.
    pub fn is_light(&self) -> bool {
        self.lines.len() <= 12 && self.functions.is_empty()
    }

    /// The definitions of `load` and `compute`.
    pub fn text(&self, is_flat: bool) -> String {
        let index = if is_flat { ".flat[index]" } else { "[index]" };
        let load = |(position, leaf): (usize, &Leaf)| {
            format!("{}{}, ", self.leaf_name(position), if matches!(leaf, Leaf::Array(_)) { index } else { "" })
        };
        let (parameters, loads) = (self.parameters(), self.leaves.iter().enumerate().map(load).collect::<String>());
        let (lines, result) = (self.lines.concat(), &self.result);
        format!(
            "def load(index, {parameters}):\n return ({loads})\ndef compute({parameters}):\n{lines} return {result}\n"
        )
    }

    pub fn arrays(&mut self) -> impl Iterator<Item = &mut Array> {
        self.leaves.iter_mut().filter_map(|leaf| if let Leaf::Array(array) = leaf { Some(array) } else { None })
    }

    fn leaf_name(&self, position: usize) -> String {
        format!("{}{position}", if matches!(self.leaves[position], Leaf::Array(_)) { "array" } else { "scalar" })
    }

    fn leaf(&mut self, leaf: Leaf) -> String {
        let is_same = |known: &Leaf| match (known, &leaf) {
            (Leaf::Array(a), Leaf::Array(b)) => a.same_elements(b) && (a.shape(), a.dtype()) == (b.shape(), b.dtype()),
            _ => false,
        };
        let position = self.leaves.iter().position(is_same).unwrap_or(self.leaves.len());
        if position == self.leaves.len() {
            self.leaves.push(leaf);
        }
        self.leaf_name(position)
    }

    fn write(&mut self, node: &Rc<Node>) -> String {
        if let Some(name) = self.written.get(&Rc::as_ptr(node)) {
            return name.clone();
        }
        let name = match (node.stored.get(), &node.form) {
            (Some(array), _) => self.leaf(Leaf::Array(array.clone())),
            (None, Form::Leaf(leaf)) => self.leaf(leaf.clone()),
            (None, Form::Apply(callee, operands)) => {
                let operands = operands.iter().map(|operand| self.write(operand)).collect::<Vec<_>>().join(", ");
                let call = match callee {
                    Callee::NumPy(function) => {
                        self.operations.push(function);
                        format!("np.{function}({operands})")
                    }
                    Callee::Cast => operands,
                    Callee::Power(exponent) => format!("{operands} ** {exponent}"),
                    Callee::Function(function) => {
                        let name = format!("function{}", self.functions.len());
                        self.functions.push((name.as_str().into(), Capture::Function(function.clone())));
                        format!("{name}({operands})")
                    }
                };
                let name = format!("step{}", self.lines.len());
                self.lines.push(format!(" {name} = np.{}({call})\n", node.dtype));
                name
            }
        };
        self.written.insert(Rc::as_ptr(node), name.clone());
        name
    }
}
