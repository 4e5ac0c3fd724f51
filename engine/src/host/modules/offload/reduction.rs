//! Reductions of a fused expression, and `cuda.reduce`.

use std::rc::Rc;

use super::expression::{Callee, Fused, Leaf, Node};
use super::home::Home;
use super::kernels::{self, Origin, TEMPLATES, WIDE_ELEMENTS, array_once, describe_leaves, geometry, map};
use super::vectorize::{device_function, require_storable};
use crate::array::ufunc::Ufunc;
use crate::array::{Array, Steps};
use crate::front::python::Capture;
use crate::host::modules::cuda::as_array;
use crate::host::modules::numba::kernel::{Dispatcher, number_of};
use crate::host::{Args, CallArgs, Error, NativeClass, Object, Result, Value, Vm};
use crate::scalar::{DType, Kind, Scalar};
use crate::syntax::Identifier;

/// A group has two to this power work-items.
const LEVELS: u32 = 8;
const GROUP: usize = 1 << LEVELS;

/// Groups that fill a large GPU.
const GROUPS: usize = 1024;

/// What is reduced: an expression whose operands broadcast to `shape`, along one axis or all.
pub struct Input<'a> {
    pub node: Rc<Node>,
    pub shape: &'a [usize],
    pub axis: Option<usize>,
}

/// NumPy's reduction of this name. `None` if its types are left to NumPy.
pub fn reduce_expression(
    vm: &mut Vm,
    home: &Home,
    origin: &Origin,
    name: &str,
    node: Rc<Node>,
    shape: &[usize],
    axis: Option<usize>,
) -> Result<Option<Array>> {
    let ufunc = match name {
        "prod" => Ufunc::Multiply,
        "min" | "amin" => Ufunc::Minimum,
        "max" | "amax" => Ufunc::Maximum,
        "any" => Ufunc::LogicalOr,
        "all" => Ufunc::LogicalAnd,
        _ => Ufunc::Add,
    };
    let dtype = match name {
        "mean" if node.dtype.kind() < Kind::Float => DType::Float64,
        "dot" => node.dtype,
        _ => ufunc.reduced_type(node.dtype, None)?,
    };
    if shape.is_empty()
        || dtype == DType::Float16
        || dtype.is_complex() && matches!(ufunc, Ufunc::Minimum | Ufunc::Maximum)
    {
        return Ok(None);
    }
    let kept: Vec<usize> =
        (0..shape.len()).filter(|&one| axis.is_some_and(|axis| axis != one)).map(|one| shape[one]).collect();
    let origin =
        Origin { name: origin.name.clone().or_else(|| Some(format!("fused_{name}").into())), ..origin.clone() };
    let combine = Capture::Path(format!("numpy.{ufunc}").into());
    let totals = array_once(vm, |vm| {
        let out = home.allocate(dtype, &kept)?;
        out.storage().promise_overwrite();
        reduce(vm, home, &origin, &combine, Input { node: node.cast(dtype), shape, axis }, &out).map(|()| out)
    })?;
    if name == "mean" {
        let count = Scalar::from((shape.iter().product::<usize>() / totals.size()) as i64).cast(dtype);
        let mean =
            Node::apply(Callee::NumPy("divide"), vec![Node::array(totals.clone()), Node::scalar(count, false)], dtype);
        kernels::map_over(vm, home, &Origin { name: None, ..origin }, &mean, &totals)?;
    }
    Ok(Some(totals))
}

/// Folds by `combine` into `out`, a C-ordered array. The input must not be empty.
pub fn reduce(vm: &mut Vm, home: &Home, origin: &Origin, combine: &Capture, input: Input, out: &Array) -> Result<()> {
    let mut fused = Fused::of(&input.node);
    kernels::broadcast_all(&mut fused, input.shape)?;
    if let Some(axis) = input.axis {
        fused.arrays().for_each(|array| *array = array.move_axis(axis, input.shape.len() - 1));
    }
    let rows = out.size();
    let columns = input.shape.iter().product::<usize>() / rows;
    let is_flat = !kernels::reshape_all(&mut fused, &[rows, columns]);
    // One work-item for each row is best where neighbouring rows lie side by side, and there are enough of them.
    let is_along_memory = input.axis.is_none_or(|axis| axis + 1 == input.shape.len());
    let is_serial = columns < GROUP / 4 || !is_along_memory && rows >= GROUP * GROUPS / 16;
    let groups = if is_serial { 1 } else { (columns / (GROUP * 16)).clamp(1, GROUPS.div_ceil(rows)) };
    let partial = array_once(vm, |vm| {
        let target = match out.reshape_view(&[rows, 1]).filter(|_| groups == 1) {
            Some(whole) => whole,
            None => home.scratch(out.dtype(), &[rows, groups]).inspect(|it| it.storage().promise_overwrite())?,
        };
        let (entry, geometry) = if is_serial {
            ("reduce_serially", geometry(&[rows], None)?)
        } else {
            ("reduce_in_groups", geometry(&[groups * GROUP, rows], Some(&[GROUP as u64, 1]))?)
        };
        let constant = |value: Scalar| Capture::Scalar { value, weak: true };
        let settings = [
            ("combine", combine.clone()),
            ("LEVELS", constant(i64::from(LEVELS).into())),
            ("IS_FLAT", constant(is_flat.into())),
            ("IS_WIDE", constant((rows * columns >= WIDE_ELEMENTS && fused.is_light()).into())),
        ];
        let captures = [&settings.map(|(name, capture)| (name.into(), capture))[..], &fused.functions].concat();
        let text = TEMPLATES.replace("*operands", &fused.parameters()) + &fused.text(is_flat);
        let functions =
            kernels::parse(vm, text, entry, Identifier { name: origin.name_for(&fused), span: origin.span }, |_| {})?;
        let leading = [Leaf::Array(target.clone()), Leaf::Scalar { value: (columns as i64).into(), weak: true }];
        let arguments = describe_leaves(leading.iter().chain(&fused.leaves));
        home.launch(vm, &kernels::link(&functions, 0, &captures, origin.fastmath), arguments, geometry)?;
        Ok(target)
    })?;
    if groups == 1 {
        return Ok(());
    }
    let origin = Origin { name: Some(format!("{}_of_groups", origin.name_for(&fused)).into()), ..origin.clone() };
    reduce(vm, home, &origin, combine, Input { node: Node::array(partial), shape: &[rows, groups], axis: Some(1) }, out)
}

/// What `cuda.reduce` makes.
struct Reduce(Rc<Dispatcher>);

static REDUCE: NativeClass =
    NativeClass::new("numba.cuda.Reduction", "Reduces a 1-dimensional array to a number.", &[]);

pub fn decorate(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(Value::object(Reduce(device_function(vm, &args[0], false)?)))
}

impl Object for Reduce {
    fn class(&self) -> &'static NativeClass {
        &REDUCE
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        let args = args.bind(vm, "reduce(arr, size=None, res=None, init=0, stream=0)")?;
        let (array, size) = (as_array(vm, &args[0])?, args.get::<Option<usize>>(vm, 1)?);
        if array.ndim() != 1 {
            return Err(Error::type_error("only support 1D array").help("pass `a.ravel()`"));
        }
        let array = array.slice_axis(0, Steps::range(0, size.unwrap_or(usize::MAX).min(array.size())));
        let dtype = array.dtype();
        let initial =
            number_of(&args[3]).ok_or_else(|| Error::expected("a number for `init`", &args[3]))?.0.cast(dtype);
        if array.size() == 0 {
            return Ok(initial.into());
        }
        let (home, function) = (Home::on_stream(vm, &args[4], &[])?, self.0.freeze(vm)?);
        let origin = Origin { name: Some(self.0.name().clone()), span: vm.span(), fastmath: false };
        let given = args.given(2).map(|out| as_array(vm, out)).transpose()?;
        if given.as_ref().is_some_and(|out| out.ndim() != 1 || out.size() == 0) {
            return Err(Error::value_error("`res` must be a 1-dimensional array with room for the result"));
        }
        given.iter().try_for_each(|out| require_storable(dtype, out.dtype()))?;
        let result = array_once(vm, |vm| {
            let total = array_once(vm, |vm| {
                let (total, combine) = (home.scratch(dtype, &[])?, Capture::Function(function.clone()));
                let input = Input { node: Node::array(array.clone()), shape: array.shape(), axis: None };
                reduce(vm, &home, &origin, &combine, input, &total).map(|()| total)
            })?;
            let last =
                Node::apply(Callee::Function(function), vec![Node::array(total), Node::scalar(initial, false)], dtype);
            let out =
                given.map_or_else(|| home.allocate(dtype, &[]), |out| Ok(out.slice_axis(0, Steps::range(0, 1))))?;
            let origin = Origin { name: Some(format!("{}_with_init", self.0.name()).into()), ..origin };
            map(vm, &home, &origin, &last, &out).map(|()| out)
        })?;
        if args.given(2).is_some() { Ok(Value::None) } else { home.value(result) }
    }
}
