//! Picks out the operations of host code that can run on a device. Any that it declines is left to NumPy.

use std::rc::Rc;

use super::deferred::{Deferred, promise, settle};
use super::expression::{Callee, Node};
use super::home::Home;
use super::jit;
use super::kernels::map_over;
use super::reduction::reduce_expression;
use crate::array::shape::broadcast_shapes;
use crate::array::ufunc::{Ufunc, casts_within_kind};
use crate::host::modules::numba::kernel::{Log, Purpose};
use crate::host::modules::numba::types::element_type;
use crate::host::modules::numpy::{self, ArrayObject, NUMPY_FLAVOUR, Operand, array_of, common_type};
use crate::host::modules::tensor::usm_object;
use crate::host::{Operation, Result, Value, Vm};
use crate::scalar::{DType, Kind};
use crate::source::{Code, Diagnostic, Span, limits};
use crate::syntax::Name;

/// What can be read of a promised array without computing it.
const SETTLED_ATTRIBUTES: [&str; 14] =
    ["shape", "size", "ndim", "dtype", "sum", "prod", "min", "max", "mean", "any", "all", "dot", "clip", "astype"];

/// The array API's names for ufuncs.
const OTHER_NAMES: [(&str, Ufunc); 14] = [
    ("abs", Ufunc::Absolute),
    ("acos", Ufunc::Arccos),
    ("acosh", Ufunc::Arccosh),
    ("asin", Ufunc::Arcsin),
    ("asinh", Ufunc::Arcsinh),
    ("atan", Ufunc::Arctan),
    ("atan2", Ufunc::Arctan2),
    ("atanh", Ufunc::Arctanh),
    ("conj", Ufunc::Conjugate),
    ("deg2rad", Ufunc::Radians),
    ("rad2deg", Ufunc::Degrees),
    ("mod", Ufunc::Remainder),
    ("pow", Ufunc::Power),
    ("true_divide", Ufunc::Divide),
];

/// An operation that works element by element.
#[derive(Clone, Copy)]
enum Step {
    Ufunc(Ufunc),
    Where,
    Clip,
    Cast(DType),
    /// Assignment, whose value converts to the target's type.
    Copy(DType),
}

/// Gives the result if it has performed the operation. `last_owner` says which operands nothing else holds.
pub fn intercept(vm: &mut Vm, operation: Operation, operands: &[Value], last_owner: &[bool]) -> Result<Option<Value>> {
    let mut result = None;
    if operands.iter().any(|value| array_of(receiver_of(value)).is_some()) {
        result = offload(vm, operation, operands, last_owner)?;
    }
    if result.is_none() && vm.shows_every_operation() && !is_harmless(vm, operation, operands) {
        settle(vm, None)?;
    }
    Ok(result)
}

fn receiver_of(value: &Value) -> &Value {
    if let Value::Method(method) = value { &method.receiver } else { value }
}

/// Whether it can neither read a promised array nor change one that a promise depends on.
fn is_harmless(vm: &mut Vm, operation: Operation, operands: &[Value]) -> bool {
    let is_number = |value: &Value| Operand::number(value).is_some();
    match (operation, operands) {
        (Operation::Inert, _) | (Operation::Attribute(_), [Value::Module(_) | Value::Instance(_)]) => true,
        (Operation::Attribute(name), [array]) if array_of(array).is_some() => {
            SETTLED_ATTRIBUTES.contains(&name) || !vm.state::<Deferred>().holds(array)
        }
        (Operation::Item, [Value::Dict(_), Value::Str(_)]) => true,
        (Operation::Item, [array, index]) => {
            array_of(array).is_some() && is_basic(index) && !vm.state::<Deferred>().holds(array)
        }
        (Operation::Unary(_) | Operation::Binary(_) | Operation::Compare(_), _) => operands.iter().all(is_number),
        (Operation::Call(_), [Value::Function(_), ..]) => true,
        (Operation::Call(_), [Value::Builtin(builtin), _]) if builtin.path() == "builtins.len" => true,
        (Operation::Call(_), [callee, arguments @ ..]) => {
            let is_pure = |path: String| path.starts_with("math.") || numpy::ufunc::ufunc_of(callee).is_some();
            arguments.iter().all(is_number) && (callee.path().is_some_and(is_pure) || element_type(callee).is_some())
        }
        _ => false,
    }
}

/// Whether an index gives a view.
fn is_basic(index: &Value) -> bool {
    let is_plain = |item: &Value| matches!(item, Value::Slice(_) | Value::Int(_) | Value::Ellipsis | Value::None);
    if let Value::Tuple(items) = index { items.iter().all(is_plain) } else { is_plain(index) }
}

fn offload(vm: &mut Vm, operation: Operation, operands: &[Value], last_owner: &[bool]) -> Result<Option<Value>> {
    match (operation, operands) {
        (Operation::Unary(op), _) if let Some(ufunc) = numpy::unary_ufunc(op) => {
            defer(vm, Step::Ufunc(ufunc), operands)
        }
        (Operation::Binary(op), _) if let Some(ufunc) = numpy::binary_ufunc(op) => {
            defer(vm, Step::Ufunc(ufunc), operands)
        }
        (Operation::Compare(op), _) if let Some(ufunc) = numpy::comparing_ufunc(op) => {
            defer(vm, Step::Ufunc(ufunc), operands)
        }
        (Operation::InPlace(op), [target, value]) if let Some(ufunc) = numpy::binary_ufunc(op) => {
            if array_of(target).is_none() {
                return defer(vm, Step::Ufunc(ufunc), operands);
            }
            overwrite(vm, Step::Ufunc(ufunc), operands, target, last_owner[1].then_some(value))
        }
        (Operation::SetItem, [value, array, index]) if is_basic(index) && !matches!(index, Value::Int(_)) => {
            let Some(dtype) = array_of(array).map(|array| array.dtype()) else { return Ok(None) };
            let is_view = |items: Vec<Value>| items.iter().any(|item| !matches!(item, Value::Int(_)));
            if !index.as_sequence().is_none_or(is_view) || home_of(vm, &operands[..2])?.is_none() {
                return Ok(None);
            }
            let temporary = last_owner[0].then_some(value);
            settle(vm, temporary)?;
            let view = vm.item(array, index)?;
            overwrite(vm, Step::Copy(dtype), &operands[..1], &view, temporary)
        }
        (Operation::Call(keywords), [callee, arguments @ ..]) => call(vm, callee, arguments, keywords),
        _ => Ok(None),
    }
}

fn call(vm: &mut Vm, callee: &Value, arguments: &[Value], keywords: &[Name]) -> Result<Option<Value>> {
    let (positional, named) = arguments.split_at(arguments.len() - keywords.len());
    let mut values = positional.to_vec();
    let path = match callee {
        Value::Method(method) if let Value::Builtin(row) = &*method.function => {
            values.insert(0, (*method.receiver).clone());
            format!("dpnp.{}", row.member.name)
        }
        Value::Function(function) if function.is_embedded() => format!("numpy.{}", function.definition.name.name),
        _ => callee.path().unwrap_or_default(),
    };
    let name = match path.rsplit_once('.') {
        Some(("dpnp" | "dpctl.tensor", name)) | Some(("builtins", name @ "abs")) => name,
        // Outside a compiled function, NumPy's functions give NumPy's arrays.
        Some(("numpy", name)) if jit::running(vm).is_some() => name,
        Some(("numpy", name)) => {
            warn_of_implicit_copy(vm, name, arguments);
            return Ok(None);
        }
        _ => return Ok(None),
    };
    let keyword =
        |wanted: &str| keywords.iter().zip(named).find(|(keyword, _)| ***keyword == *wanted).map(|(_, value)| value);
    let ufunc = name.parse().ok().or(OTHER_NAMES.iter().find(|(other, _)| *other == name).map(|&(_, ufunc)| ufunc));
    match (name, &values[..], keywords.len()) {
        // dpnp's reciprocal of an integer is a float, and NumPy's is not.
        ("reciprocal", [x, ..], _) if usm_object(x).is_some_and(|x| x.borrow().dtype().kind() < Kind::Float) => {
            Ok(None)
        }
        _ if let Some(ufunc) = ufunc => {
            match (values.split_at_checked(ufunc.arity()), keyword("out"), keywords.len()) {
                (Some((operands, [])), None, 0) => defer(vm, Step::Ufunc(ufunc), operands),
                (Some((operands, [])), Some(out), 1) | (Some((operands, [out])), None, 0) => {
                    overwrite(vm, Step::Ufunc(ufunc), operands, out, None)
                }
                _ => Ok(None),
            }
        }
        ("where", [_, _, _], 0) => defer(vm, Step::Where, &values),
        ("clip", [_, _, _], 0) => defer(vm, Step::Clip, &values),
        ("astype", [_, dtype], 0) if let Some(dtype) = element_type(dtype) => {
            defer(vm, Step::Cast(dtype), &values[..1])
        }
        ("dot", [a, b], 0)
            if [a, b].map(|one| array_of(one).map(|array| array.shape().to_vec())).windows(2).all(is_one_length) =>
        {
            reduce(vm, "dot", Step::Ufunc(Ufunc::Multiply), &values, &Value::None)
        }
        ("sum" | "prod" | "min" | "max" | "amin" | "amax" | "mean" | "any" | "all", [array, rest @ ..], count) => {
            let axis = match (rest, keyword("axis"), count) {
                ([], None, 0) => &Value::None,
                ([axis], None, 0) | ([], Some(axis), 1) => axis,
                _ => return Ok(None),
            };
            let Some(dtype) = array_of(array).map(|array| array.dtype()) else { return Ok(None) };
            reduce(vm, name, Step::Cast(dtype), &values[..1], axis)
        }
        _ => Ok(None),
    }
}

/// Not for every function: `np.sum` and its kin call the array's own method, which dpnp allows.
fn warn_of_implicit_copy(vm: &mut Vm, name: &str, arguments: &[Value]) {
    let converts = name.starts_with("assert_")
        || matches!(
            name,
            "array" | "asarray" | "asanyarray" | "ascontiguousarray" | "allclose" | "isclose" | "array_equal"
        );
    if converts && vm.is_in_users_code() && arguments.iter().any(|value| usm_object(value).is_some()) {
        let message = format!("`{name}` copies an array from a device here, which dpnp and dpctl do not allow");
        vm.report(Diagnostic::warning(Code::Type, Span::NONE, message).help("copy it first, with `dpnp.asnumpy(x)`"));
    }
}

fn is_one_length(shapes: &[Option<Vec<usize>>]) -> bool {
    matches!(shapes, [Some(a), Some(b)] if a.len() == 1 && a == b)
}

/// Where an operation on these values runs, if it is offloaded: dpnp's always, NumPy's under `njit` in a device context.
fn home_of(vm: &mut Vm, values: &[Value]) -> Result<Option<Home>> {
    let objects = || values.iter().filter(|value| array_of(value).is_some());
    let is_numpy = |value: &Value| value.downcast::<ArrayObject>().is_some_and(|object| object.is(&NUMPY_FLAVOUR));
    let is_offloaded = objects().all(|value| usm_object(value).is_some())
        || objects().all(is_numpy) && jit::running(vm).is_some() && jit::is_in_device_context(vm)?;
    if !is_offloaded || objects().next().is_none() {
        return Ok(None);
    }
    // A run that skips its launches needs true values, and one that stops at the first launch means the user's own.
    let log = vm.state::<Log>();
    if log.purpose == Purpose::Rehearse || log.purpose == Purpose::StopAt(None) && !log.kernels.is_empty() {
        return Ok(None);
    }
    Home::following(vm, values).map(Some)
}

/// The step applied to the values, with NumPy's types, and the shape of its result.
fn expression(vm: &mut Vm, step: Step, values: &[Value]) -> Result<Option<(Rc<Node>, Vec<usize>)>> {
    let operand = |value: &Value| Operand::number(value).or_else(|| array_of(value).map(Operand::Array));
    let Some(mut operands) = values.iter().map(operand).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let shapes = operands
        .iter()
        .filter_map(|operand| if let Operand::Array(array) = operand { Some(array.shape()) } else { None });
    let Some(shape) = broadcast_shapes(shapes) else { return Ok(None) };
    let typed = usize::from(matches!(step, Step::Where));
    let common = if let Step::Copy(dtype) = step { dtype } else { common_type(&operands[typed..]) };
    let settled = match step {
        Step::Ufunc(ufunc) => numpy::ufunc::settle(vm, ufunc, &mut operands),
        _ => operands[typed..].iter_mut().try_for_each(|operand| operand.settle(vm, common)),
    };
    if settled.is_err() {
        return Ok(None);
    }
    let deferred = vm.state::<Deferred>();
    let node = |(operand, value): (Operand, &Value)| match operand {
        Operand::Array(array) => deferred.node(value).unwrap_or_else(|| Node::array(array)),
        Operand::Scalar(scalar) | Operand::Weak(scalar, _) => Node::scalar(scalar, false),
    };
    let mut nodes: Vec<_> = operands.into_iter().zip(values).map(node).collect();
    let node = match step {
        Step::Ufunc(ufunc) => Node::ufunc(ufunc, nodes),
        Step::Clip if common.is_complex() => None,
        Step::Where | Step::Clip => {
            nodes[typed..].iter_mut().for_each(|node| *node = node.clone().cast(common));
            Some(Node::apply(Callee::NumPy(if typed == 1 { "where" } else { "clip" }), nodes, common))
        }
        // NumPy warns where a complex number loses a part, and wraps a float where a kernel saturates it.
        Step::Cast(dtype) | Step::Copy(dtype) => nodes
            .pop()
            .filter(|node| casts_within_kind(node.dtype, dtype) || !node.dtype.is_complex() && dtype.is_signed())
            .map(|node| Node::apply(Callee::Cast, vec![node], dtype)),
    };
    let size = shape.iter().fold(1u64, |size, &extent| size.saturating_mul(extent as u64));
    Ok(node.filter(|_| (1..=limits::KERNEL_EXTENT).contains(&size)).map(|node| (node, shape)))
}

fn defer(vm: &mut Vm, step: Step, values: &[Value]) -> Result<Option<Value>> {
    let Some(home) = home_of(vm, values)? else { return Ok(None) };
    let origin = jit::origin_here(vm);
    let deferred = vm.state::<Deferred>();
    let weight: usize = values.iter().filter_map(|value| deferred.node(value)).map(|node| node.weight).sum();
    let (count, is_repeated) = deferred.census(origin.span);
    if is_repeated || count >= limits::FUSED_OPERATIONS || weight > limits::FUSED_WEIGHT {
        settle(vm, None)?;
    }
    let Some((node, shape)) = expression(vm, step, values)?.filter(|(_, shape)| !shape.is_empty()) else {
        return Ok(None);
    };
    vm.state::<Deferred>().absorb(values);
    promise(vm, node, &shape, home, origin).map(Some)
}

/// Computes the step into `target`, and gives that. `temporary` is an operand that nothing else holds.
fn overwrite(
    vm: &mut Vm,
    step: Step,
    values: &[Value],
    target: &Value,
    temporary: Option<&Value>,
) -> Result<Option<Value>> {
    let out = target.downcast::<ArrayObject>().filter(|object| object.is_writeable()).map(ArrayObject::array);
    let Some(out) = out.filter(|out| out.size() > 1) else { return Ok(None) };
    let Some(home) = home_of(vm, &[values, std::slice::from_ref(target)].concat())? else { return Ok(None) };
    settle(vm, temporary)?;
    let fits = |(node, shape): &(Rc<Node>, Vec<usize>)| {
        casts_within_kind(node.dtype, out.dtype())
            && broadcast_shapes([&shape[..], out.shape()]).as_deref() == Some(out.shape())
    };
    let Some((node, _)) = expression(vm, step, values)?.filter(fits) else { return Ok(None) };
    let origin = jit::origin_here(vm);
    map_over(vm, &home, &origin, &node, &out)?;
    vm.state::<Deferred>().absorb(values);
    jit::count_offloaded(vm, origin.span);
    Ok(Some(target.clone()))
}

fn reduce(vm: &mut Vm, name: &str, step: Step, values: &[Value], axis: &Value) -> Result<Option<Value>> {
    let Some(home) = home_of(vm, values)? else { return Ok(None) };
    let Some((node, shape)) = expression(vm, step, values)? else { return Ok(None) };
    let axis = match *axis {
        Value::None => None,
        Value::Int(axis) if let Ok(axis) = crate::array::shape::resolve_axis(axis, shape.len()) => Some(axis),
        _ => return Ok(None),
    };
    let origin = jit::origin_here(vm);
    let Some(result) = reduce_expression(vm, &home, &origin, name, node, &shape, axis)? else { return Ok(None) };
    vm.state::<Deferred>().absorb(values);
    jit::count_offloaded(vm, origin.span);
    let is_number = result.ndim() == 0 && vm.compiled_function().is_some();
    if is_number { home.on_host() } else { home }.value(result).map(Some)
}
