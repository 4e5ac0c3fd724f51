//! `SyclEvent`.

use std::rc::Rc;
use std::time::Duration;

use super::enums::{EVENT_STATUS_TYPE, backend_value, variant};
use super::{equality, runtime};
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Value, Vm, function, method, property};
use crate::runtime::{Event, Profile};
use crate::syntax::CompareOperator;

#[derive(PartialEq)]
struct SyclEventObject(Event);

pub(super) static EVENT: NativeClass = NativeClass::new("dpctl.SyclEvent", "One command of a queue.", &[MEMBERS])
    .constructor("SyclEvent(arg=None)", |vm, args| match args.get::<Option<Rc<SyclEventObject>>>(vm, 0)? {
        Some(event) => Ok(event.into()),
        None => Ok(event_value(Event::finished(&runtime(vm)?))),
    });

const MEMBERS: &[Member] = &[
    method("wait()", "Waits until the command has finished.", |_, args| wait(args).map(|_| Value::None)),
    function("wait_for(event)", "Waits for an event or a list of events.", |_, args| {
        for event in events_argument(&args[0])? {
            event.try_wait()?;
        }
        Ok(Value::None)
    }),
    property("execution_status", "Asking waits for the command, so this is always `complete`.", |_, args| {
        wait(args).map(|_| variant(&EVENT_STATUS_TYPE, "complete"))
    }),
    property("backend", "The backend of its device.", |_, args| {
        Ok(backend_value(args.this::<SyclEventObject>()?.0.backend()))
    }),
    property("profiling_info_submit", "When it was submitted, in ns.", |_, args| nanoseconds(wait(args)?.submitted)),
    property("profiling_info_start", "When it started, in ns.", |_, args| nanoseconds(wait(args)?.started)),
    property("profiling_info_end", "When it ended, in ns.", |_, args| nanoseconds(wait(args)?.ended)),
];

pub fn event_value(event: Event) -> Value {
    Value::object(SyclEventObject(event))
}

/// The events that `None`, one `SyclEvent`, or a list or tuple of them stands for.
pub fn events_argument(value: &Value) -> Result<Vec<Event>> {
    let listed = if value.is_none() { Vec::new() } else { value.as_sequence().unwrap_or_else(|| vec![value.clone()]) };
    let event = |item: &Value| match item.downcast::<SyclEventObject>() {
        Some(event) => Ok(event.0.clone()),
        None => Err(Error::expected("a dpctl.SyclEvent", item)),
    };
    listed.iter().map(event).collect()
}

fn wait(args: &Args) -> Result<Profile> {
    Ok(args.this::<SyclEventObject>()?.0.try_wait()?)
}

fn nanoseconds(time: Duration) -> Result<Value> {
    Ok((time.as_nanos() as u64).into())
}

impl Object for SyclEventObject {
    fn class(&self) -> &'static NativeClass {
        &EVENT
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        equality(&*self, op, other)
    }
}
