//! Element-wise operations on arrays in USM. Every operator and ufunc of both libraries comes through [`apply`].

use super::mirror::Loan;
use crate::array::ufunc::Ufunc;
use crate::host::modules::numpy::{ArrayObject, Flavour, ufunc};
use crate::host::{Error, Result, Value, Vm};

pub fn apply(
    vm: &mut Vm,
    flavour: &'static Flavour,
    ufunc: Ufunc,
    operands: &[Value],
    out: Option<&Value>,
) -> Result<Value> {
    let mut loan = Loan::default();
    let lent: Vec<Value> = operands.iter().map(|operand| loan.lend(operand)).collect();
    let target = out.map(|out| loan.lend(out));
    let on_host = |value: &Value| value.downcast::<ArrayObject>().is_some_and(|object| object.flavour.on_host);
    if !loan.is_empty() && operands.iter().chain(out).any(on_host) {
        return Err(Error::type_error(format!("`{ufunc}` was given one array on a device and one on the host"))
            .help("copy one of them, with `dpnp.asarray(a)` or `dpnp.asnumpy(x)`"));
    }
    let placement = loan.placement(vm)?;
    let result = vm.once(|vm| ufunc::apply(vm, ufunc, &lent, target.as_ref()))?;
    out.map_or_else(|| loan.settle(vm, &result, flavour, &placement), |out| Ok(out.clone()))
}
