//! `@guvectorize`: one work-item for each set of rows that the layout cuts out of the arrays.

use rustc_hash::FxHashMap;

use super::expression::{Leaf, Node};
use super::home::Home;
use super::jit;
use super::kernels::{self, array_once, describe_leaves, geometry, not_broadcastable};
use super::vectorize::{Settings, Ufunc, element_of, require_storable};
use crate::array::Array;
use crate::array::shape::{broadcast_shapes, show_tuple};
use crate::front::python::{Capture, DeclaredType};
use crate::host::modules::cuda::as_array;
use crate::host::modules::numba::kernel::number_of;
use crate::host::{Args, Error, Result, Value, Vm};
use crate::syntax::Identifier;

/// The names of each operand's last axes, as in `(m,n),(n)->(m)`.
pub struct Layout {
    inputs: Vec<Vec<String>>,
    outputs: Vec<Vec<String>>,
}

impl Layout {
    fn parse(text: &str) -> Option<Self> {
        let compact: String = text.split_whitespace().collect();
        let side = |side: &str| -> Option<Vec<Vec<String>>> {
            if side.is_empty() {
                return Some(Vec::new());
            }
            let operands = side.strip_prefix('(')?.strip_suffix(')')?.split("),(");
            let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            let names =
                |axes: &str| axes.split_terminator(',').map(|name| is_name(name).then(|| name.into())).collect();
            operands.map(names).collect()
        };
        let (inputs, outputs) = compact.split_once("->").unwrap_or((&compact, ""));
        Some(Self { inputs: side(inputs)?, outputs: side(outputs)? })
    }

    pub fn len(&self) -> usize {
        self.inputs.len() + self.outputs.len()
    }
}

pub fn decorate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (signatures, text) = if args[1].is_none() { (&Value::None, &args[0]) } else { (&args[0], &args[1]) };
    let layout = text.as_str().and_then(Layout::parse).ok_or_else(|| {
        Error::value_error("`guvectorize` needs a layout of its arguments' axes")
            .help("write one such as '(m,n),(n)->(m)'")
    })?;
    Ok(Settings::new(vm, signatures, Some(layout), args, 2)?.into_decorator())
}

/// The lengths that the layout's names have, and the shape of the axes before them.
#[derive(Default)]
struct Extents<'a> {
    named: FxHashMap<&'a str, usize>,
    outer: Vec<usize>,
}

impl<'a> Extents<'a> {
    fn learn(&mut self, position: usize, array: &Array, names: &'a [String]) -> Result<()> {
        let misfit = |why: String| {
            let (shape, names) = (show_tuple(array.shape()), names.join(","));
            Error::value_error(format!(
                "argument {} has shape {shape}, which does not fit ({names}){why}",
                position + 1
            ))
        };
        let (outer, core) =
            array.shape().split_at(array.ndim().checked_sub(names.len()).ok_or_else(|| misfit("".into()))?);
        for (name, &extent) in names.iter().zip(core) {
            let known = *self.named.entry(name).or_insert(extent);
            if known != extent {
                return Err(misfit(format!(" with {name} = {known}")));
            }
        }
        self.outer = broadcast_shapes([&self.outer[..], outer]).ok_or_else(|| not_broadcastable(&self.outer, outer))?;
        Ok(())
    }

    fn shape(&self, names: &[String]) -> Result<Vec<usize>> {
        let extent = |name: &String| {
            self.named.get(name.as_str()).copied().ok_or_else(|| {
                Error::value_error(format!("no input says how long the axis `{name}` is"))
                    .help("pass the output array too")
            })
        };
        self.outer.iter().copied().map(Ok).chain(names.iter().map(extent)).collect()
    }
}

pub fn call(vm: &mut Vm, ufunc: &Ufunc, layout: &Layout, args: &Args) -> Result<Value> {
    let (name, inputs) = (ufunc.dispatcher.name(), layout.inputs.len());
    let mut values = args.rest(0).to_vec();
    values.extend(args.given(1).map(|out| out.as_sequence().unwrap_or_else(|| vec![out.clone()])).unwrap_or_default());
    if values.len() != inputs && values.len() != layout.len() {
        let (all, given) = (layout.len(), values.len());
        return Err(Error::type_error(format!(
            "`{name}` takes {inputs} arguments, or {all} with its outputs, not {given}"
        )));
    }
    let home = ufunc.home(vm, &args[2], &values)?;
    let mut arrays = values.iter().map(|value| as_array(vm, value)).collect::<Result<Vec<_>>>()?;
    let is_weak = |value: &Value| number_of(value).is_some_and(|(_, weak)| weak);
    let types: Vec<_> = arrays.iter().zip(&values).map(|(array, value)| (array.dtype(), is_weak(value))).collect();
    let signature = ufunc.signature_for(&types[..inputs])?;
    ufunc.require_fitting(vm, &values[..inputs], signature)?;
    let declared = signature.map_or(&[][..], |signature| &signature.parameters);
    let cores = || layout.inputs.iter().chain(&layout.outputs);
    let mut extents = Extents::default();
    for (position, (array, names)) in arrays.iter().zip(cores()).enumerate() {
        extents.learn(position, array, names)?;
    }
    let (given, mut stand_ins) = (arrays.clone(), Vec::new());
    for (position, names) in cores().enumerate() {
        let wanted = declared.get(position).and_then(element_of);
        match (arrays.get(position), wanted) {
            (Some(array), Some(dtype)) if position < inputs && array.dtype() != dtype => {
                arrays[position] = converted(vm, ufunc, &home, array, dtype)?;
            }
            // As in NumPy, the function works in the declared type, and never sees its results among its inputs.
            (Some(array), _) if position >= inputs => {
                let dtype = wanted.unwrap_or(array.dtype());
                require_storable(dtype, array.dtype())?;
                if dtype != array.dtype() || given[..inputs].iter().any(|input| input.may_overlap(array)) {
                    arrays[position] = converted(vm, ufunc, &home, array, dtype)?;
                    stand_ins.push(position);
                }
            }
            (Some(_), _) => {}
            (None, Some(dtype)) => arrays.push(array_once(vm, |_| home.allocate(dtype, &extents.shape(names)?))?),
            (None, None) => {
                return Err(Error::type_error(format!("`{name}` has no signature, so it must be given its outputs")));
            }
        }
    }
    let (mut leaves, mut passed) = (Vec::new(), Vec::new());
    for (position, (array, names)) in arrays.iter().zip(cores()).enumerate() {
        let shape = extents.shape(names)?;
        let whole = array.broadcast_to(&shape).filter(|_| position < inputs || array.shape() == shape);
        let mut whole = whole.ok_or_else(|| not_broadcastable(array.shape(), &shape))?.insert_axis(0);
        // A result of no axes, and any operand that is declared as an array, is passed as an array of one element.
        if names.is_empty()
            && (position >= inputs || matches!(declared.get(position), Some(DeclaredType::Array { .. })))
        {
            whole = whole.insert_axis(whole.ndim());
        }
        leaves.push(Leaf::Array(whole));
        passed.push(format!("array{position}"));
    }
    let count: usize = extents.outer.iter().product();
    let origin = ufunc.origin(vm);
    let functions = kernels::parse(
        vm,
        text(&passed, extents.outer.len()),
        "entry",
        Identifier { name: name.clone(), span: origin.span },
        |_| {},
    )?;
    let kernel = kernels::link(
        &functions,
        0,
        &[("function".into(), Capture::Function(ufunc.dispatcher.freeze(vm)?))],
        origin.fastmath,
    );
    if count > 0 {
        vm.once(|vm| {
            home.launch(vm, &kernel, describe_leaves(&leaves), geometry(&[count], None)?).map(|_| Value::None)
        })?;
    }
    for position in stand_ins.into_iter().filter(|&position| given[position].size() > 0) {
        let origin = kernels::Origin { name: None, ..ufunc.origin(vm) };
        kernels::map_over(vm, &home, &origin, &Node::array(arrays[position].clone()), &given[position])?;
    }
    jit::count_offloaded(vm, origin.span);
    let result = |position: usize| {
        values.get(position).map_or_else(|| home.value(arrays[position].clone()), |given| Ok(given.clone()))
    };
    let mut results = (inputs..layout.len()).map(result).collect::<Result<Vec<_>>>()?;
    Ok(if results.len() > 1 { Value::tuple(results) } else { results.pop().unwrap_or_default() })
}

fn converted(vm: &mut Vm, ufunc: &Ufunc, home: &Home, array: &Array, dtype: crate::scalar::DType) -> Result<Array> {
    let origin = kernels::Origin { name: None, ..ufunc.origin(vm) };
    array_once(vm, |vm| {
        let copy = home.scratch(dtype, array.shape())?;
        kernels::map(vm, home, &origin, &Node::array(array.clone()).cast(dtype), &copy).map(|()| copy)
    })
}

/// A kernel that calls `function`. Each array has an axis of length 1, then `outer` axes to spread over the work-items.
fn text(arrays: &[String], outer: usize) -> String {
    let mut text = format!("def entry({}):\n rest = dpex.get_global_id(0)\n index = ()\n", arrays.join(", "));
    for axis in (2..=outer).rev() {
        text += &format!(" rest, last = divmod(rest, array0.shape[{axis}])\n index = (last, *index)\n");
    }
    let rows = arrays.iter().map(|array| format!("{array}[(0, {}*index)]", if outer > 0 { "rest, " } else { "" }));
    text + &format!(" function({})\n", rows.collect::<Vec<_>>().join(", "))
}
