//! Runs one of NumPy's functions for a library of device arrays.

use std::rc::Rc;

use super::compute;
use super::placement::Placement;
use super::usm_array::{DPNP_FLAVOUR, TENSOR_FLAVOUR, usm_object};
use crate::array::{Array, MemoryKind};
use crate::host::modules::dpctl::queue_argument;
use crate::host::modules::numpy::{ArrayObject, Flavour, NUMPY_FLAVOUR, scalar_of, ufunc};
use crate::host::{Args, CallArgs, FromValue, Result, Value, Vm};

pub fn for_tensor(vm: &mut Vm, args: &Args) -> Result<Value> {
    call_named(vm, args, "numpy", &TENSOR_FLAVOUR)
}

pub fn for_dpnp(vm: &mut Vm, args: &Args) -> Result<Value> {
    in_submodule(vm, args, "numpy")
}

pub fn in_submodule(vm: &mut Vm, args: &Args, module: &str) -> Result<Value> {
    call_named(vm, args, module, &DPNP_FLAVOUR)
}

pub fn as_method(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut given = CallArgs::forwarded(&args[0], &args[1]);
    given.positional.insert(0, args.receiver.clone());
    let flavour = args.this::<ArrayObject>()?.flavour;
    let method = match adapter("numpy", args.name(), flavour) {
        Some(path) => vm.import(&path)?,
        None => vm.import("numpy.ndarray").and_then(|class| vm.attribute(&class, args.name()))?,
    };
    call(vm, &method, given, flavour)
}

/// The function of `adapters.py` that stands in for one of NumPy's, where the libraries mean something else by it.
fn adapter(module: &str, name: &str, flavour: &Flavour) -> Option<String> {
    let differs = match module {
        "numpy" if name == "allclose" => std::ptr::eq(flavour, &TENSOR_FLAVOUR),
        "numpy" => matches!(
            name,
            "take" | "put" | "choose" | "sort" | "argsort" | "expand_dims" | "reciprocal" | "real" | "imag"
        ),
        _ => matches!(name, "randint" | "poisson" | "binomial" | "geometric"),
    };
    differs.then(|| format!("dpctl.tensor._{name}"))
}

fn call_named(vm: &mut Vm, args: &Args, module: &str, flavour: &'static Flavour) -> Result<Value> {
    let path = adapter(module, args.name(), flavour).unwrap_or_else(|| format!("{module}.{}", args.name()));
    let function = vm.import(&path)?;
    let given = CallArgs::forwarded(&args[0], &args[1]);
    match (ufunc::ufunc_of(&function).filter(|ufunc| ufunc.arity() == given.positional.len()), &*given.keywords) {
        (Some(ufunc), []) => compute::apply(vm, flavour, ufunc, &given.positional, None),
        (Some(ufunc), [(name, out)]) if &**name == "out" && usm_object(out).is_some() => {
            compute::apply(vm, flavour, ufunc, &given.positional, Some(out))
        }
        _ => call(vm, &function, given, flavour),
    }
}

fn call(vm: &mut Vm, function: &Value, given: CallArgs, flavour: &'static Flavour) -> Result<Value> {
    let mut loan = Loan::default();
    let mut lent = CallArgs::from(given.positional.iter().map(|value| loan.lend(value)).collect::<Vec<_>>());
    let (mut queue, mut kind) = (None, None);
    for (name, value) in given.keywords {
        match &*name {
            "device" | "sycl_queue" if value.is_none() => {}
            "device" | "sycl_queue" => queue = Some(queue_argument(vm, &value)?),
            "usm_type" => kind = Option::<MemoryKind>::from_value(vm, &value)?,
            _ => lent.keywords.push((name, loan.lend(&value))),
        }
    }
    let natural = loan.placement(vm)?;
    let placement = Placement { queue: queue.unwrap_or(natural.queue), kind: kind.unwrap_or(natural.kind) };
    let result = vm.call(function, lent)?;
    loan.settle(vm, &result, flavour, &placement)
}

/// Each level copies its lists, and a list may hold itself, so only a matrix of arrays is searched.
const LENT_NESTING: usize = 2;

/// The device arrays that one call shows to NumPy as arrays of its own, over the same memory.
#[derive(Default)]
pub struct Loan(Vec<Rc<ArrayObject>>);

impl Loan {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Also reaches into lists and tuples, as `concatenate` and `array` take them.
    pub fn lend(&mut self, value: &Value) -> Value {
        self.lend_within(value, LENT_NESTING)
    }

    fn lend_within(&mut self, value: &Value, depth: usize) -> Value {
        if let Some(object) = usm_object(value) {
            self.0.push(object.clone());
            return Value::object(object.view(object.array(), &NUMPY_FLAVOUR));
        }
        let lend_item = |item: &Value| self.lend_within(item, depth - 1);
        match value {
            Value::Tuple(items) if depth > 0 => Value::tuple(items.iter().map(lend_item)),
            Value::List(list) if depth > 0 => Value::list(list.to_vec().iter().map(lend_item)),
            _ => value.clone(),
        }
    }

    pub fn placement(&self, vm: &mut Vm) -> Result<Placement> {
        Placement::following(vm, &self.0.iter().map(|object| object.array()).collect::<Vec<_>>())
    }

    /// NumPy's result as the library gives it. A view of a lent array stays one, if that is where it belongs.
    pub fn settle(
        &self,
        vm: &mut Vm,
        result: &Value,
        flavour: &'static Flavour,
        placement: &Placement,
    ) -> Result<Value> {
        if let Some(items) = result.as_sequence() {
            let settled = items.iter().map(|item| vm.once(|vm| self.settle(vm, item, flavour, placement)));
            let settled = settled.collect::<Result<Vec<_>>>()?;
            return match result {
                Value::List(_) => Ok(Value::list(settled)),
                Value::Instance(named) => vm.call(&Value::Class(named.class.clone()), settled),
                _ => Ok(Value::tuple(settled)),
            };
        }
        let (object, scalar) = (result.downcast_rc::<ArrayObject>(), scalar_of(result));
        let array = match (&object, scalar) {
            (Some(object), _) => object.array(),
            // Under `dpjit` a number stays one, and so belongs to no queue.
            (None, Some(scalar)) if vm.compiled_function().is_none() => Array::from_scalar(scalar)?,
            (None, _) => return Ok(result.clone()),
        };
        let lender = self.0.iter().find(|lent| lent.borrow().storage().same_allocation(array.storage()));
        if let (Some(object), Some(lender)) = (object, lender)
            && placement.claim(vm, &array)?
        {
            let whole = lender.array();
            let unchanged =
                whole.same_elements(&array) && (whole.shape(), whole.dtype()) == (array.shape(), array.dtype());
            let is_lender = unchanged && lender.is(flavour) && lender.is_writeable() == object.is_writeable();
            return Ok(if is_lender { lender.clone().into() } else { Value::object(object.view(array, flavour)) });
        }
        Ok(ArrayObject::value(placement.copy_in(vm, &array)?, flavour))
    }
}
