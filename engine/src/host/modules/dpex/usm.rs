//! `numba_dppy.utils`: moving NumPy arrays into USM and back.

use crate::array::MemoryKind;
use crate::host::modules::dpctl;
use crate::host::modules::numba::kernel::array_of;
use crate::host::{Module, Value, function};
use crate::runtime::Queue;

pub static UTILS: Module = Module::new(
    "numba_dpex.utils",
    "Moves NumPy arrays into unified shared memory and back.",
    &[&[function("has_usm_memory(obj)", "The USM that an object lives in, or None.", |vm, args| {
        if vm.find_attribute(&args[0], "get_usm_type")?.is_some() {
            return Ok(args[0].clone());
        }
        let storage = array_of(&args[0]).map(|array| array.storage().clone());
        let usm = storage.filter(|storage| storage.kind() != MemoryKind::Plain);
        Ok(usm
            .and_then(|storage| Queue::owning(&storage).map(|queue| dpctl::memory_value(storage, queue)))
            .unwrap_or(Value::None))
    })]],
)
.with_python(&[include_str!("usm.py")]);
