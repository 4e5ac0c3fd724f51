//! `SyclPlatform` and `lsplatform`.

use std::rc::Rc;

use super::context::context_value;
use super::enums::backend_value;
use super::selection::matching;
use super::{device_value, equality, identity, runtime};
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Value, Vm, classes, function, method, property};
use crate::runtime::Platform;
use crate::syntax::CompareOperator;

#[derive(PartialEq)]
pub(super) struct SyclPlatformObject(pub Platform);

pub(super) static PLATFORM: NativeClass =
    NativeClass::new("dpctl.SyclPlatform", "The devices that one backend reaches.", &[MEMBERS])
        .constructor("SyclPlatform(arg=None)", construct);

const MEMBERS: &[Member] = &[
    property("name", "Its name.", |_, args| Ok(this(args)?.name().into())),
    property("vendor", "Who implements it.", |_, args| Ok(this(args)?.vendor().into())),
    property("version", "Its version.", |_, args| Ok(this(args)?.version().into())),
    property("backend", "Its `backend_type`.", |_, args| Ok(backend_value(this(args)?.backend()))),
    property("default_context", "The context of all its devices.", |_, args| {
        Ok(context_value(this(args)?.default_context()))
    }),
    method("get_devices(device_type=None)", "Its root devices of that type.", |_, args| {
        Ok(Value::list(matching(this(args)?.devices(), &Value::None, &args[0])?.into_iter().map(device_value)))
    }),
    method("get_composite_devices()", "Its devices that are made of several root devices.", |_, args| {
        Ok(Value::list(this(args)?.composite_devices().into_iter().map(device_value)))
    }),
    method("print_platform_info(verbosity=0)", "Prints it, in more detail at verbosity 1 and 2.", |vm, args| {
        let verbosity = verbosity(vm, &args[0])?;
        vm.print(&describe(&this(args)?, verbosity)).map(Value::from)
    }),
];

pub(super) const FUNCTIONS: &[Member] = &[
    function("get_platforms()", "Every platform.", |vm, _| {
        Ok(Value::list(runtime(vm)?.platforms().into_iter().map(platform_value)))
    }),
    function("has_sycl_platforms()", "Whether there is a platform.", |vm, _| {
        Ok((!runtime(vm)?.platforms().is_empty()).into())
    }),
    function("lsplatform(verbosity=0)", "Prints every platform, in more detail at verbosity 1 and 2.", |vm, args| {
        let verbosity = verbosity(vm, &args[0])?;
        let mut text = String::new();
        for (number, platform) in runtime(vm)?.platforms().iter().enumerate() {
            if verbosity > 0 {
                text += &format!("Platform  {number} ::\n");
            }
            text += &describe(platform, verbosity);
        }
        vm.print(&text).map(Value::from)
    }),
];

pub(super) fn platform_value(platform: Platform) -> Value {
    Value::object(SyclPlatformObject(platform))
}

fn this(args: &Args) -> Result<Platform> {
    Ok(args.this::<SyclPlatformObject>()?.0.clone())
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let device = match args.given(0) {
        None => runtime(vm)?.default_device(),
        Some(copy) if copy.downcast::<SyclPlatformObject>().is_some() => return Ok(copy.clone()),
        Some(filter) => {
            runtime(vm)?.select(filter.as_str().ok_or_else(|| Error::expected("a filter string", filter))?)?
        }
    };
    Ok(platform_value(device.platform()))
}

fn verbosity(vm: &mut Vm, value: &Value) -> Result<i64> {
    if let Value::Int(verbosity @ 0..=2) = value {
        return Ok(*verbosity);
    }
    vm.once(|vm| vm.warn(&classes::USER_WARNING, "the verbosity must be 0, 1 or 2; using 0").map(Value::from))?;
    Ok(0)
}

fn describe(platform: &Platform, verbosity: i64) -> String {
    if verbosity == 0 {
        return format!("{} {}\n", platform.name(), platform.version());
    }
    let devices = platform.devices();
    let (backend, count) = (platform.backend().to_string(), devices.len().to_string());
    let rows = [
        ("Name", platform.name()),
        ("Version", platform.version()),
        ("Vendor", platform.vendor()),
        ("Backend", &backend),
        ("Num Devices", &count),
    ];
    let mut text: String = rows.iter().map(|(label, value)| format!("    {label:<12}{value}\n")).collect();
    for (number, device) in devices.iter().enumerate().filter(|_| verbosity == 2) {
        text += &format!("      # {number}\n");
        let filter = device.filter_string();
        for (label, value) in
            [("Name", device.name()), ("Version", device.driver_version()), ("Filter string", &filter)]
        {
            text += &format!("        {label:<20}{value}\n");
        }
    }
    text
}

impl Object for SyclPlatformObject {
    fn class(&self) -> &'static NativeClass {
        &PLATFORM
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        equality(&*self, op, other)
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(identity(&self.0)))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(format!("<dpctl.SyclPlatform [{}, {}, {}]>", self.0.name(), self.0.vendor(), self.0.version()))
    }
}
