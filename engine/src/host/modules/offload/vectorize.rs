//! `@vectorize`, and what it shares with `@guvectorize`: choosing a signature, and where a call runs.

use std::rc::Rc;

use super::expression::{Callee, Node};
use super::generalized::{self, Layout};
use super::home::Home;
use super::jit;
use super::kernels::{Origin, array_once, map_over, not_broadcastable};
use super::reduction::{Input, reduce};
use crate::array::shape::{broadcast_shapes, resolve_axis, show_tuple};
use crate::array::ufunc::casts_within_kind;
use crate::front::python::{self, ArgumentType, Capture, DeclaredType, Signature, refused_by_cuda};
use crate::host::modules::cuda::{DeviceArray, as_array};
use crate::host::modules::numba::decorator::{check_options, decorator};
use crate::host::modules::numba::kernel::{self, Dispatcher, Library, Role, array_of, number_of};
use crate::host::modules::numba::types::signatures_of;
use crate::host::modules::numpy::scalar_as;
use crate::host::{Args, CallArgs, Error, NativeClass, Object, Result, Value, Vm, alias, method, property};
use crate::scalar::{DType, Kind};
use crate::source::Code;

/// What the decorator was given.
#[derive(Clone)]
pub struct Settings {
    pub signatures: Vec<Signature>,
    /// Only for `@guvectorize`.
    pub layout: Option<Rc<Layout>>,
    pub is_cuda: bool,
    pub fastmath: bool,
}

pub struct Ufunc {
    pub dispatcher: Rc<Dispatcher>,
    pub settings: Settings,
}

pub fn device_function(vm: &mut Vm, function: &Value, fastmath: bool) -> Result<Rc<Dispatcher>> {
    let decorated = kernel::decorate(vm, function, Library::Cuda, Role::DeviceFunction, fastmath);
    decorated
        .ok()
        .and_then(|value| value.downcast_rc())
        .ok_or_else(|| Error::expected("a function written in Python", function))
}

/// The function of numbers in a `@vectorize` ufunc, which a kernel may call.
pub fn device_function_of(value: &Value) -> Option<&Dispatcher> {
    value.downcast::<Ufunc>().filter(|ufunc| ufunc.settings.layout.is_none()).map(|ufunc| &*ufunc.dispatcher)
}

impl Settings {
    /// `args` has `target`, `fastmath` and `**options` from parameter `first` on.
    pub fn new(vm: &mut Vm, signatures: &Value, layout: Option<Layout>, args: &Args, first: usize) -> Result<Self> {
        let is_cuda = match args[first].as_str() {
            Some("cuda" | "gpu") => true,
            Some("cpu" | "parallel" | "dppy" | "dpex") => false,
            _ => return Err(Error::value_error("the target must be 'cuda', 'cpu', 'parallel' or 'dpex'")),
        };
        let (signatures, fastmath) = (signatures_of(vm, signatures)?, args.get(vm, first + 1)?);
        if is_cuda {
            check_options(vm, "a ufunc for CUDA", &args[first + 2], "identity nopython cache");
            if fastmath {
                vm.report(refused_by_cuda(Code::Type, "`fastmath` on a ufunc").help("leave it out"));
            }
        } else {
            check_options(
                vm,
                "a ufunc",
                &args[first + 2],
                "identity nopython cache forceobj boundscheck writable_args",
            );
        }
        Ok(Self { signatures, layout: layout.map(Rc::new), is_cuda, fastmath })
    }

    pub fn into_decorator(self) -> Value {
        decorator(move |vm, function| self.apply(vm, function))
    }

    fn apply(&self, vm: &mut Vm, function: &Value) -> Result<Value> {
        let ufunc = Ufunc { dispatcher: device_function(vm, function, self.fastmath)?, settings: self.clone() };
        let (name, count) = (ufunc.dispatcher.name(), ufunc.parameter_count());
        let counts = self.signatures.iter().map(|signature| signature.parameters.len());
        if let Some(other) = counts.chain(self.layout.as_ref().map(|layout| layout.len())).find(|&other| other != count)
        {
            return Err(Error::type_error(format!(
                "`{name}` has {count} parameters, but the decorator describes {other}"
            )));
        }
        Ok(Value::object(ufunc))
    }
}

pub fn decorate(vm: &mut Vm, args: &Args) -> Result<Value> {
    if matches!(args[0], Value::Function(_)) {
        return Settings::new(vm, &Value::None, None, args, 1)?.apply(vm, &args[0]);
    }
    Ok(Settings::new(vm, &args[0], None, args, 1)?.into_decorator())
}

pub fn element_of(declared: &DeclaredType) -> Option<DType> {
    match *declared {
        DeclaredType::Scalar(dtype) | DeclaredType::Array { dtype, .. } => Some(dtype),
        DeclaredType::Void | DeclaredType::Tuple(_) => None,
    }
}

pub fn require_storable(result: DType, out: DType) -> Result<()> {
    if casts_within_kind(result, out) {
        return Ok(());
    }
    Err(Error::type_error(format!("a result of {result} cannot be stored in `out`, which is {out}")))
}

impl Ufunc {
    fn parameter_count(&self) -> usize {
        self.dispatcher.function.definition.parameters.len()
    }

    pub fn origin(&self, vm: &Vm) -> Origin {
        Origin { name: Some(self.dispatcher.name().clone()), span: vm.span(), fastmath: self.settings.fastmath }
    }

    pub fn home(&self, vm: &mut Vm, stream: &Value, values: &[Value]) -> Result<Home> {
        let is_cuda = self.settings.is_cuda || values.iter().any(|value| value.downcast::<DeviceArray>().is_some());
        if is_cuda { Home::on_stream(vm, stream, values) } else { Home::following(vm, values) }
    }

    /// The first signature that takes these types, each with its weakness, as they are; or else without loss.
    pub fn signature_for(&self, given: &[(DType, bool)]) -> Result<Option<&Signature>> {
        let kind = |dtype: DType| dtype.kind().max(Kind::Signed);
        // A Python number of a kind up to `yielding` fits any type of that kind or a higher one.
        let takes = |signature: &Signature, yielding: Option<Kind>, widens: bool| {
            signature.parameters.iter().map(element_of).zip(given).all(|(wanted, &(dtype, weak))| {
                wanted.is_some_and(|wanted| match weak && Some(kind(dtype)) <= yielding {
                    true => kind(dtype) <= kind(wanted),
                    false => wanted == dtype || widens && wanted.promote(dtype) == wanted,
                })
            })
        };
        // For NumPy it yields only to an array of its kind or a higher one; for CUDA, only if nothing fits as it is.
        let of_arrays = given.iter().filter(|(_, weak)| !weak).map(|&(dtype, _)| kind(dtype)).max();
        let any = Some(Kind::Complex);
        let rounds = match self.settings.is_cuda {
            true => [(None, false), (any, false), (any, true)],
            false => [(of_arrays, false), (of_arrays, true), (any, true)],
        };
        let signatures = &self.settings.signatures;
        let found = rounds
            .into_iter()
            .find_map(|(yielding, widens)| signatures.iter().find(|one| takes(one, yielding, widens)));
        if found.is_some() || signatures.is_empty() {
            return Ok(found);
        }
        let types = given.iter().map(|(dtype, _)| dtype.name()).collect::<Vec<_>>().join(", ");
        let declared = signatures.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        Err(Error::type_error(format!(
            "no signature of `{}` takes ({types}); it has {declared}",
            self.dispatcher.name()
        ))
        .help("convert the arrays, as with `a.astype(np.float32)`, or add a signature"))
    }

    /// As in NumPy, a Python integer must fit the type that its signature gives it.
    pub fn require_fitting(&self, vm: &mut Vm, values: &[Value], signature: Option<&Signature>) -> Result<()> {
        let signature = signature.filter(|_| !self.settings.is_cuda);
        for (value, wanted) in values.iter().zip(signature.iter().flat_map(|one| &one.parameters)) {
            if let (Value::Int(_), Some(dtype)) = (value, element_of(wanted)) {
                scalar_as(vm, value, dtype)?;
            }
        }
        Ok(())
    }

    /// The call of the function on these operands, each with its weakness.
    fn applied(&self, vm: &mut Vm, operands: Vec<(Rc<Node>, bool)>) -> Result<Rc<Node>> {
        let function = self.dispatcher.freeze(vm)?;
        let mut types: Vec<_> = operands.iter().map(|(node, weak)| (node.dtype, *weak)).collect();
        let mut nodes: Vec<_> = operands.into_iter().map(|(node, _)| node).collect();
        let signature = self.signature_for(&types)?;
        for (position, dtype) in
            signature.iter().flat_map(|one| one.parameters.iter().filter_map(element_of)).enumerate()
        {
            (nodes[position], types[position]) = (nodes[position].clone().cast(dtype), (dtype, false));
        }
        let dtype = match signature.and_then(|signature| signature.result.as_ref()).and_then(element_of) {
            Some(dtype) => dtype,
            None => {
                let types: Vec<_> = types.iter().map(|&(dtype, weak)| ArgumentType::Scalar { dtype, weak }).collect();
                match python::result_types(&function, &types, vm.span())?[..] {
                    [dtype] => dtype,
                    _ => return Err(Error::type_error(format!("`{}` must return one number", self.dispatcher.name()))),
                }
            }
        };
        Ok(Node::apply(Callee::Function(function), nodes, dtype))
    }

    fn call_on_elements(&self, vm: &mut Vm, args: &Args) -> Result<Value> {
        let count = self.parameter_count();
        let (values, out) = match (args.rest(0).split_at_checked(count), args.given(1)) {
            (Some((values, [])), out) => (values, out),
            (Some((values, [out])), None) => (values, Some(out)),
            _ => {
                let (name, given) = (self.dispatcher.name(), args.rest(0).len());
                return Err(Error::type_error(format!(
                    "`{name}` takes {count} arguments and an optional `out`, not {given}"
                )));
            }
        };
        let (mut operands, mut shape) = (Vec::new(), Vec::new());
        for value in values {
            operands.push(match number_of(value) {
                Some((number, weak)) => (Node::scalar(number, weak), weak),
                None => {
                    let array = as_array(vm, value)?;
                    shape = broadcast_shapes([&shape[..], array.shape()])
                        .ok_or_else(|| not_broadcastable(&shape, array.shape()))?;
                    (Node::array(array), false)
                }
            });
        }
        let types: Vec<_> = operands.iter().map(|(node, weak)| (node.dtype, *weak)).collect();
        self.require_fitting(vm, values, self.signature_for(&types)?)?;
        let node = self.applied(vm, operands)?;
        let is_exact = |signature: &Signature| {
            let mut pairs = signature.parameters.iter().map(element_of).zip(values);
            pairs.all(|(wanted, value)| array_of(value).is_none_or(|array| Some(array.dtype()) == wanted))
        };
        if self.settings.is_cuda && !self.settings.signatures.iter().any(is_exact) {
            let warning = refused_by_cuda(Code::Type, "arrays whose dtypes are not exactly those of a signature");
            vm.report(warning.help("add a signature for them, such as 'float32(float32, float32)'"));
        }
        let home = self.home(vm, &args[2], &[args.rest(0), &[args[1].clone()]].concat())?;
        let target = match out {
            Some(out) => array_of(out).ok_or_else(|| Error::expected("an array for `out`", out))?,
            None => array_once(vm, |_| home.allocate(node.dtype, &shape))?,
        };
        require_storable(node.dtype, target.dtype())?;
        let origin = self.origin(vm);
        if target.size() > 0 {
            map_over(vm, &home, &origin, &node, &target)?;
        }
        jit::count_offloaded(vm, origin.span);
        out.map_or_else(|| home.value(target), |out| Ok(out.clone()))
    }
}

fn reduce_with(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (ufunc, array) = (args.this::<Ufunc>()?, as_array(vm, &args[0])?);
    if ufunc.settings.layout.is_some() || ufunc.parameter_count() != 2 {
        return Err(Error::value_error("reduce only supported for binary functions"));
    }
    if array.size() == 0 {
        return Err(Error::value_error(format!("cannot reduce an empty array of shape {}", show_tuple(array.shape()))));
    }
    let axis = args.get::<Option<i64>>(vm, 1)?.map(|axis| resolve_axis(axis, array.ndim())).transpose()?;
    let kept = (0..array.ndim()).filter(|&one| axis.is_some_and(|axis| axis != one)).map(|one| array.shape()[one]);
    let kept: Vec<usize> = kept.collect();
    let node = Node::array(array.clone());
    let dtype = ufunc.applied(vm, vec![(node.clone(), false); 2])?.dtype;
    let mut home = ufunc.home(vm, &args[2], &[args[0].clone()])?;
    if kept.is_empty() {
        home = home.on_host();
    }
    let (combine, origin) = (Capture::Function(ufunc.dispatcher.freeze(vm)?), ufunc.origin(vm));
    let result = array_once(vm, |vm| {
        let out = array_once(vm, |_| home.allocate(dtype, &kept))?;
        reduce(vm, &home, &origin, &combine, Input { node: node.cast(dtype), shape: array.shape(), axis }, &out)
            .map(|()| out)
    })?;
    home.value(result)
}

static UFUNC: NativeClass = NativeClass::new(
    "numba.DUFunc",
    "A function that is applied to whole arrays, on the device.",
    &[&[
        property("__name__", "", |_, args| Ok(args.this::<Ufunc>()?.dispatcher.name().clone().into())),
        property("py_func", "The function as it was before it was decorated.", |_, args| {
            Ok(Value::Function(args.this::<Ufunc>()?.dispatcher.function.clone()))
        }),
        method("reduce(array, axis=0, stream=0)", "Folds along an axis, in any order.", reduce_with),
        alias("accumulate", "numba._accumulate"),
        alias("outer", "numba._outer"),
    ]],
);

impl Object for Ufunc {
    fn class(&self) -> &'static NativeClass {
        &UFUNC
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        let args = args.bind(vm, "ufunc(*args, out=None, stream=0)")?;
        match &self.settings.layout {
            Some(layout) => generalized::call(vm, &self, layout, &args),
            None => self.call_on_elements(vm, &args),
        }
    }

    /// ndlab chooses the size of groups itself.
    fn set_attribute(self: Rc<Self>, _: &mut Vm, name: &str, _: &Value) -> Result<bool> {
        Ok(name == "max_blocksize")
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(format!("<numba._DUFunc '{}'>", self.dispatcher.name()))
    }
}
