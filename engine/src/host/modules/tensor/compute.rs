//! Operators and ufuncs on arrays in USM, for both libraries.

use super::mirror::Loan;
use crate::array::ufunc::Ufunc;
use crate::host::modules::numpy::{ArrayObject, Flavour, NUMPY_FLAVOUR, ufunc};
use crate::host::{Error, Result, Value, Vm};

pub fn apply(
    vm: &mut Vm,
    flavour: &'static Flavour,
    ufunc: Ufunc,
    operands: &[Value],
    out: Option<&Value>,
) -> Result<Value> {
    on_loan(vm, flavour, ufunc.name(), operands, out, &|vm, lent, target| ufunc::apply(vm, ufunc, lent, target))
}

pub fn product(vm: &mut Vm, flavour: &'static Flavour, operands: &[Value], out: Option<&Value>) -> Result<Value> {
    on_loan(vm, flavour, "matmul", operands, out, &NUMPY_FLAVOUR.product)
}

type Work<'a> = &'a dyn Fn(&mut Vm, &[Value], Option<&Value>) -> Result<Value>;

/// Lets NumPy do the work, once the operands are known to be on one queue.
fn on_loan(
    vm: &mut Vm,
    flavour: &'static Flavour,
    name: &str,
    operands: &[Value],
    out: Option<&Value>,
    work: Work,
) -> Result<Value> {
    let mut loan = Loan::default();
    let lent: Vec<Value> = operands.iter().map(|operand| loan.lend(operand)).collect();
    let target = out.map(|out| loan.lend(out));
    let on_host = |value: &Value| value.downcast::<ArrayObject>().is_some_and(|object| object.flavour.on_host);
    if !loan.is_empty() && operands.iter().chain(out).any(on_host) {
        return Err(Error::type_error(format!("`{name}` was given one array on a device and one on the host"))
            .help("copy one of them, with `dpnp.asarray(a)` or `dpnp.asnumpy(x)`"));
    }
    let placement = loan.placement(vm)?;
    let result = vm.once(|vm| work(vm, &lent, target.as_ref()))?;
    out.map_or_else(|| loan.settle(vm, &result, flavour, &placement), |out| Ok(out.clone()))
}
