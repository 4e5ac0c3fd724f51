//! Makes kernels out of `kernels.py` and generated text, and launches those that work element by element.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::expression::{Fused, Leaf, Node};
use super::home::Home;
use crate::array::Array;
use crate::device::Argument;
use crate::front::python::{self, ArgumentType, Capture, FrozenFunction, Options};
use crate::host::modules::numba::kernel::{Described, Geometry};
use crate::host::{Error, Result, Value, Vm};
use crate::source::{Diagnostic, Span, limits};
use crate::syntax::{FunctionDef, Identifier};

/// From this many elements on, a work-item takes four. Fewer would leave a large GPU short of work-items.
pub const WIDE_ELEMENTS: usize = 1 << 20;

pub const TEMPLATES: &str = include_str!("kernels.py");

/// The code of the user's that a kernel is generated for.
#[derive(Clone)]
pub struct Origin {
    /// What the kernel is called; by default, after its operations.
    pub name: Option<Rc<str>>,
    pub span: Span,
    pub fastmath: bool,
}

impl Origin {
    pub fn name_for(&self, fused: &Fused) -> Rc<str> {
        let last = &fused.operations[fused.operations.len().saturating_sub(3)..];
        let derived = || if last.is_empty() { "fused_copy".into() } else { format!("fused_{}", last.join("_")).into() };
        self.name.clone().unwrap_or_else(derived)
    }
}

/// The kernel cache knows a function by the address of its syntax, so equal text must give the same syntax.
#[derive(Default)]
struct Parsed(FxHashMap<(String, Rc<str>, Span), Functions>);

type Functions = Rc<[Rc<FunctionDef>]>;

/// The functions of generated text. The one called `entry` gets the kernel's name, and comes first.
pub fn parse(
    vm: &mut Vm,
    text: String,
    entry: &str,
    name: Identifier,
    complete: impl Fn(&mut FunctionDef),
) -> Result<Rc<[Rc<FunctionDef>]>> {
    let parsed = &mut vm.state::<Parsed>().0;
    let key = (format!("{text}\n# {entry}"), name.name.clone(), name.span);
    if let Some(functions) = parsed.get(&key) {
        return Ok(functions.clone());
    }
    let mut functions = python::definitions(&text)?;
    functions.iter_mut().for_each(|function| complete(Rc::make_mut(function)));
    let position = functions.iter().position(|function| *function.name.name == *entry);
    functions.swap(0, position.ok_or_else(|| Diagnostic::internal(format!("no kernel `{entry}` was generated")))?);
    Rc::make_mut(&mut functions[0]).name = name;
    if parsed.len() >= limits::CACHED_KERNELS {
        parsed.clear();
    }
    Ok(parsed.entry(key).or_insert(functions.into()).clone())
}

/// Function number `position`, which sees the others, `captures`, `np` and `dpex`.
pub fn link(
    functions: &[Rc<FunctionDef>],
    position: usize,
    captures: &[(Rc<str>, Capture)],
    fastmath: bool,
) -> FrozenFunction {
    let definition = &functions[position];
    let found = definition.scope.free.iter().filter_map(|name| {
        let given = captures.iter().find(|(known, _)| known == name).map(|(_, capture)| capture.clone());
        let callee = functions.iter().skip(1).position(|function| function.name.name == *name);
        let capture = given.or_else(|| match &**name {
            "np" => Some(Capture::Path("numpy".into())),
            "dpex" | "_dpex" => Some(Capture::Path("numba_dpex".into())),
            _ => Some(Capture::Function(link(functions, callee? + 1, captures, fastmath))),
        });
        Some((name.clone(), capture?))
    });
    FrozenFunction::new(definition.clone(), found.collect(), Vec::new(), Options { fastmath, signatures: Vec::new() })
}

pub fn describe_leaves<'a>(leaves: impl IntoIterator<Item = &'a Leaf>) -> Described {
    let described = leaves.into_iter().map(|leaf| match leaf {
        Leaf::Array(array) => {
            (ArgumentType::Array { dtype: array.dtype(), rank: array.ndim() }, Argument::Array(array.clone()))
        }
        &Leaf::Scalar { value, weak } => (ArgumentType::Scalar { dtype: value.dtype(), weak }, Argument::Scalar(value)),
    });
    let (types, values) = described.unzip();
    Described { types, values }
}

pub fn geometry(global: &[usize], local: Option<&[u64]>) -> Result<Geometry> {
    Ok(Geometry::new(&global.iter().map(|&size| size as u64).collect::<Vec<_>>(), local, false)?)
}

/// Replaces each array by a view of another shape, if they all have one.
pub fn reshape_all(fused: &mut Fused, shape: &[usize]) -> bool {
    let views: Option<Vec<Array>> = fused.arrays().map(|array| array.reshape_view(shape)).collect();
    let is_possible = views.is_some();
    fused.arrays().zip(views.unwrap_or_default()).for_each(|(array, view)| *array = view);
    is_possible
}

pub fn broadcast_all(fused: &mut Fused, shape: &[usize]) -> Result<()> {
    fused.arrays().try_for_each(|array| {
        *array = array.broadcast_to(shape).ok_or_else(|| not_broadcastable(array.shape(), shape))?;
        Ok(())
    })
}

pub fn not_broadcastable(first: &[usize], second: &[usize]) -> Error {
    let [first, second] = [first, second].map(crate::array::shape::show_tuple);
    Error::value_error(format!("operands could not be broadcast together with shapes {first} {second}"))
}

/// Computes an expression into `out` with one launch. `out` may be among its operands, but must not overlap another.
pub fn map(vm: &mut Vm, home: &Home, origin: &Origin, root: &Rc<Node>, out: &Array) -> Result<()> {
    let (mut fused, mut out, size) = (Fused::of(root), out.clone(), out.size());
    broadcast_all(&mut fused, out.shape())?;
    if let Some(flat) = out.reshape_view(&[size]).filter(|_| reshape_all(&mut fused, &[size])) {
        out = flat;
    }
    let (entry, global) = match out.ndim() {
        1 if size >= WIDE_ELEMENTS && fused.is_light() => ("map_wide", vec![size.div_ceil(4).next_multiple_of(256)]),
        2 | 3 => ("map_grid", out.shape().iter().rev().copied().collect()),
        _ => ("map_flat", vec![size]),
    };
    let text = TEMPLATES.replace("*operands", &fused.parameters()) + &fused.text(entry != "map_grid");
    let functions = parse(vm, text, entry, Identifier { name: origin.name_for(&fused), span: origin.span }, |_| {})?;
    let kernel = link(&functions, 0, &fused.functions, origin.fastmath);
    let arguments = describe_leaves([&Leaf::Array(out)].into_iter().chain(&fused.leaves));
    home.launch(vm, &kernel, arguments, geometry(&global, None)?)
}

/// As [`map`], for a target that the operands may overlap in any way. It is not repeated if the caller is paused.
pub fn map_over(vm: &mut Vm, home: &Home, origin: &Origin, root: &Rc<Node>, out: &Array) -> Result<()> {
    let is_in_the_way =
        |array: &mut Array| array.may_overlap(out) && !(array.same_elements(out) && array.shape() == out.shape());
    let mut root = root.clone();
    if Fused::of(&root).arrays().any(is_in_the_way) {
        root = Node::array(array_once(vm, |vm| {
            let copy = home.scratch(root.dtype, out.shape())?;
            map(vm, home, origin, &root, &copy).map(|()| copy)
        })?);
    }
    vm.once(|vm| map(vm, home, origin, &root, out).map(|()| Value::None)).map(drop)
}

/// Makes an array, and gives the same one again if the native that called this is paused and run anew.
pub fn array_once(vm: &mut Vm, make: impl FnOnce(&mut Vm) -> Result<Array>) -> Result<Array> {
    let made = vm.once(|vm| make(vm).map(Value::from))?;
    crate::host::modules::numpy::array_of(&made).ok_or_else(|| Diagnostic::internal("an array was not kept").into())
}
