//! dpctl's enumerations.

use std::rc::Rc;

use super::{equality, identity};
use crate::host::{Error, Member, NativeClass, Object, Result, Value, Vm, constant, property};
use crate::runtime::{Backend, DeviceType};
use crate::syntax::CompareOperator;

struct Variant {
    class: &'static NativeClass,
    name: String,
}

const VARIANT: &[Member] = &[property("name", "Its name.", |_, args| Ok(args.this::<Variant>()?.name.as_str().into()))];

macro_rules! enumeration {
    ($class:ident, $path:literal, $doc:literal, [$($name:literal),+]) => {
        pub(super) static $class: NativeClass =
            NativeClass::new($path, $doc, &[VARIANT, &[$(constant($name, "", |_| Ok(variant(&$class, $name)))),+]]);
    };
}

enumeration!(
    BACKEND_TYPE,
    "dpctl.backend_type",
    "Backends. As filters, `opencl` and `level_zero` match any device, `cuda` NVIDIA's and `hip` AMD's.",
    ["all", "webgpu", "vulkan", "metal", "dx12", "sim", "opencl", "level_zero", "cuda", "hip"]
);
enumeration!(DEVICE_TYPE, "dpctl.device_type", "Kinds of device.", ["all", "cpu", "gpu", "accelerator", "custom"]);
enumeration!(
    EVENT_STATUS_TYPE,
    "dpctl.event_status_type",
    "How far a command has come.",
    ["unknown_status", "submitted", "running", "complete"]
);

pub(super) fn variant(class: &'static NativeClass, name: impl ToString) -> Value {
    Value::object(Variant { class, name: name.to_string() })
}

pub(super) fn backend_value(backend: Backend) -> Value {
    variant(&BACKEND_TYPE, backend)
}

pub(super) fn device_type_value(device_type: DeviceType) -> Value {
    variant(&DEVICE_TYPE, device_type)
}

/// The name of a variant of `class` that is given as itself or as a string. `None` stands for `all`.
pub(super) fn variant_name(class: &'static NativeClass, value: &Value) -> Result<Option<String>> {
    let name = match (value.downcast::<Variant>(), value.as_str()) {
        (Some(variant), _) if variant.class.is(class) => &variant.name,
        (_, Some(name)) => name,
        _ if value.is_none() => "all",
        _ => return Err(Error::expected(&format!("a str or a {}", class.path), value)),
    };
    let names = || class.rows().map(|row| row.name).filter(|&name| name != "name");
    if !names().any(|known| known == name) {
        let known = names().collect::<Vec<_>>().join(", ");
        return Err(
            Error::value_error(format!("'{name}' is not a {}", class.name())).help(format!("use one of {known}"))
        );
    }
    Ok((name != "all").then(|| name.to_owned()))
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.class.is(other.class) && self.name == other.name
    }
}

impl Object for Variant {
    fn class(&self) -> &'static NativeClass {
        self.class
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        equality(&*self, op, other)
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(identity(&self.name)))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(format!("{}.{}", self.class.name(), self.name))
    }
}
