//! `numba_dpex` and its older name `numba_dppy` as host code sees them: one module with the names of every release.
//!
//! Knows no executor. What a name means in a kernel is the front end's.

mod intrinsics;
mod launch;
mod usm;

pub use launch::{KERNEL, LocalAccessor, configure};

use super::numba::kernel::{Library, Role, decorate};
use super::numba::types;
use crate::host::{Args, Member, Module, Result, Value, Vm, alias, class, constant, function, submodule};

pub static MODULE: Module = Module::new(
    "numba_dpex",
    "Kernels in SYCL's terms: work-items, groups, local memory and queues. Also imported as `numba_dppy`.",
    &[ROWS, super::offload::DPEX_ROWS, launch::ROWS, intrinsics::ROWS, types::NAMES],
)
.with_python(&[include_str!("ranges.py")]);

static ROWS: &[Member] = &[
    function("kernel(func_or_sig=None, fastmath=False, **options)", "Makes a kernel.", |vm, args| {
        decorator(vm, args, Role::Kernel)
    }),
    function("func(func_or_sig=None, fastmath=False, **options)", "Makes a function that kernels call.", |vm, args| {
        decorator(vm, args, Role::DeviceFunction)
    }),
    alias("device_func", "numba_dpex.func"),
    alias("kernel_api", "numba_dpex"),
    alias("experimental", "numba_dpex"),
    alias("ocl", "numba_dpex"),
    alias("core", "numba_dpex"),
    alias("types", "numba_dpex"),
    alias("index_space_ids", "numba_dpex"),
    alias("config", "numba.config"),
    alias("offload_to_sycl_device", "dpctl.device_context"),
    alias("asarray", "dpctl.tensor.asarray"),
    constant("__version__", "The latest release whose names ndlab has.", |_| Ok("0.23.0".into())),
    constant("DEFAULT_LOCAL_SIZE", "As a local size, leaves the choice to ndlab.", |_| Ok(Value::list::<Value>([]))),
    function("atomic_support_present()", "Always true.", |_, _| Ok(true.into())),
    class("usm_ndarray", &types::USM_ARRAY),
    class("USMNdArray", &types::USM_ARRAY),
    class("DpnpNdArray", &types::USM_ARRAY),
    class("ItemType", &types::ITEM_TYPE),
    class("NdItemType", &types::ITEM_TYPE),
    submodule("utils", &usm::UTILS),
    submodule("driver", &DRIVER),
];

static DRIVER: Module =
    Module::new("numba_dpex.driver", "The type of USM arrays.", &[&[class("USMNdArrayType", &types::USM_ARRAY)]]);

fn decorator(vm: &mut Vm, args: &Args, role: Role) -> Result<Value> {
    let fastmath = args.get(vm, 1)?;
    let keyword = if let Value::Dict(options) = &args[2] { options.get_str("signature") } else { None };
    decorate(vm, args.given(0).or(keyword.as_ref()).unwrap_or(&Value::None), Library::Dpex, role, fastmath)
}
