//! `SyclContext`.

use std::rc::Rc;

use super::platform::platform_value;
use super::{
    CONTEXT_CREATION_ERROR, DEVICE_CREATION_ERROR, device_argument, device_value, equality, identity, runtime,
};
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Value, Vm, method, property};
use crate::runtime::Context;
use crate::syntax::CompareOperator;

#[derive(PartialEq)]
pub(super) struct SyclContextObject(pub Context);

pub(super) static CONTEXT: NativeClass =
    NativeClass::new("dpctl.SyclContext", "Devices whose queues share their compiled kernels.", &[MEMBERS])
        .constructor("SyclContext(arg=None)", construct);

const MEMBERS: &[Member] = &[
    method("get_devices()", "Its devices.", |_, args| {
        Ok(Value::list(this(args)?.devices().into_iter().map(device_value)))
    }),
    property("device_count", "How many devices it has.", |_, args| Ok(this(args)?.devices().len().into())),
    property("sycl_platform", "The platform of its devices.", |_, args| Ok(platform_value(this(args)?.platform()))),
    method("addressof_ref()", "A number that identifies it.", |_, args| Ok(identity(&this(args)?))),
];

pub(super) fn context_value(context: Context) -> Value {
    Value::object(SyclContextObject(context))
}

fn this(args: &Args) -> Result<Context> {
    Ok(args.this::<SyclContextObject>()?.0.clone())
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let devices = match args.given(0) {
        None => vec![runtime(vm)?.default_device()],
        Some(copy) if copy.downcast::<SyclContextObject>().is_some() => return Ok(copy.clone()),
        Some(given) => {
            let listed = given.as_sequence().unwrap_or_else(|| vec![given.clone()]);
            match listed.iter().map(|device| device_argument(vm, device)).collect() {
                Err::<_, Error>(error) if error.is(&DEVICE_CREATION_ERROR) => {
                    let message = format!("no device matches {}", vm.repr(given)?);
                    return Err(Error::new(&CONTEXT_CREATION_ERROR, message).help("`dpctl.lsplatform(2)` lists them"));
                }
                devices => devices?,
            }
        }
    };
    Context::new(&devices).map(context_value).map_err(|error| Error::reported(&CONTEXT_CREATION_ERROR, error))
}

impl Object for SyclContextObject {
    fn class(&self) -> &'static NativeClass {
        &CONTEXT
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        equality(&*self, op, other)
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(identity(&self.0)))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        let devices: Vec<_> = self.0.devices().iter().map(|device| device.filter_string()).collect();
        Ok(format!("<dpctl.SyclContext [{}]>", devices.join(", ")))
    }
}
