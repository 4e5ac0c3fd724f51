//! CUDA's current device, streams and events, as queues and events of the runtime.

use std::cell::RefCell;
use std::rc::Rc;

use crate::host::modules::dpctl;
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Value, Vm, constant, function, method};
use crate::runtime::{Device, Event, Queue, QueueProperties};

/// The devices that CUDA code sees, each by its default stream.
#[derive(Default)]
struct Devices {
    default_streams: Vec<Rc<Stream>>,
    current: usize,
}

impl Devices {
    /// The default device is number 0, and others like it follow.
    fn of(vm: &mut Vm) -> Result<&mut Self> {
        if vm.state::<Self>().default_streams.is_empty() {
            let runtime = dpctl::runtime(vm)?;
            let first = runtime.default_device();
            let alike = |other: &Device| {
                *other != first && other.backend() == first.backend() && other.device_type() == first.device_type()
            };
            let others: Vec<_> = runtime.devices().into_iter().filter(alike).collect();
            let streams = [first].into_iter().chain(others).map(|device| Rc::new(Stream::new(&device, true)));
            vm.state::<Self>().default_streams = streams.collect();
        }
        Ok(vm.state())
    }
}

pub struct Stream {
    pub queue: Queue,
}

impl Stream {
    fn new(device: &Device, joins_device: bool) -> Self {
        Self {
            queue: Queue::with_properties(device, QueueProperties { in_order: true, profiling: false, joins_device }),
        }
    }

    /// The default stream of the current device.
    pub fn current(vm: &mut Vm) -> Result<Rc<Self>> {
        let devices = Devices::of(vm)?;
        Ok(devices.default_streams[devices.current].clone())
    }

    /// A `stream` argument, where 0 stands for the default stream.
    pub fn given(vm: &mut Vm, value: &Value) -> Result<Rc<Self>> {
        match value {
            Value::None | Value::Int(0) => Self::current(vm),
            _ => value.downcast_rc().ok_or_else(|| Error::expected("a stream from `cuda.stream()`, or 0", value)),
        }
    }

    /// To the program, work on the default stream is never unfinished.
    pub fn is_asynchronous(&self) -> bool {
        !self.queue.properties().joins_device
    }
}

static STREAM: NativeClass = NativeClass::new(
    "numba.cuda.Stream",
    "A queue of launches and copies that run in order.",
    &[&[
        method("synchronize()", "Waits for all its work.", wait_for_stream),
        method("auto_synchronize()", "A `with` block at whose end the stream is waited for.", |_, args| {
            Ok(args.receiver.clone())
        }),
        method(
            "add_callback(callback, arg=None)",
            "Waits for its work, then calls `callback(stream, 0, arg)`.",
            |vm, args| {
                args.this::<Stream>()?.queue.try_wait()?;
                vm.call(&args[0], [args.receiver.clone(), 0.into(), args[1].clone()]).map(|_| Value::None)
            },
        ),
        method("__enter__()", "", |_, args| Ok(args.receiver.clone())),
        method("__exit__(*exception)", "", wait_for_stream),
    ]],
);

fn wait_for_stream(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(args.this::<Stream>()?.queue.try_wait()?.into())
}

impl Object for Stream {
    fn class(&self) -> &'static NativeClass {
        &STREAM
    }

    fn repr(self: Rc<Self>, _vm: &mut Vm) -> Result<String> {
        let name = if self.is_asynchronous() {
            format!("CUDA stream {}", self.queue.id())
        } else {
            "Default CUDA stream".into()
        };
        Ok(format!("<{name} on {}>", self.queue.device().filter_string()))
    }
}

/// A point in a stream, once it has been recorded.
struct CudaEvent {
    timing: bool,
    recorded: RefCell<Option<Event>>,
}

impl CudaEvent {
    fn wait(&self) -> Result<()> {
        self.recorded.borrow().as_ref().map(Event::try_wait).transpose()?;
        Ok(())
    }

    fn milliseconds_until(&self, end: &Self) -> Result<Value> {
        let moment = |event: &Self| match event.recorded.borrow().as_ref() {
            Some(recorded) if event.timing => Ok(recorded.try_wait()?.ended.as_secs_f64()),
            Some(_) => Err(Error::runtime_error("an event made with `timing=False` has no time")),
            None => Err(Error::runtime_error("an event has no time until it is recorded").help("call its `record()`")),
        };
        Ok(((moment(end)? - moment(self)?) * 1000.0).into())
    }
}

static EVENT: NativeClass = NativeClass::new(
    "numba.cuda.Event",
    "A point in a stream, to wait for or to time.",
    &[&[
        method("record(stream=0)", "Places the event after the stream's work so far.", |vm, args| {
            let marker = Stream::given(vm, &args[0])?.queue.barrier(&[]);
            args.this::<CudaEvent>()?.recorded.replace(Some(marker));
            Ok(Value::None)
        }),
        method("wait(stream=0)", "Makes the stream's later work wait for the event.", |vm, args| {
            Stream::given(vm, &args[0])?.queue.barrier(args.this::<CudaEvent>()?.recorded.borrow().as_slice());
            Ok(Value::None)
        }),
        method("synchronize()", "Waits for the event.", |_, args| Ok(args.this::<CudaEvent>()?.wait()?.into())),
        method("query()", "Waits for the event, and so is always true.", |_, args| {
            args.this::<CudaEvent>()?.wait().map(|()| true.into())
        }),
        method("elapsed_time(evtend)", "Milliseconds from this event to another.", |vm, args| {
            args.this::<CudaEvent>()?.milliseconds_until(&*args.get::<Rc<CudaEvent>>(vm, 0)?)
        }),
    ]],
);

impl Object for CudaEvent {
    fn class(&self) -> &'static NativeClass {
        &EVENT
    }
}

fn default_stream(vm: &mut Vm, _: &Args) -> Result<Value> {
    Ok(Stream::current(vm)?.into())
}

pub static ROWS: &[Member] = &[
    function("stream()", "A new stream on the current device.", |vm, _| {
        Ok(Value::object(Stream::new(&Stream::current(vm)?.queue.device(), false)))
    }),
    function("default_stream()", "The stream whose work is ordered with that of every other.", default_stream),
    function("legacy_default_stream()", "The default stream.", default_stream),
    function("per_thread_default_stream()", "The default stream.", default_stream),
    function("synchronize()", "Waits for all work on the current device.", |vm, _| {
        Ok(Stream::current(vm)?.queue.try_wait()?.into())
    }),
    function("event(timing=True)", "A new event.", |vm, args| {
        Ok(Value::object(CudaEvent { timing: args.get(vm, 0)?, recorded: RefCell::default() }))
    }),
    function("event_elapsed_time(evtstart, evtend)", "Milliseconds between two events.", |vm, args| {
        let (start, end): (Rc<CudaEvent>, Rc<CudaEvent>) = args.unpack(vm)?;
        start.milliseconds_until(&end)
    }),
    // What `devices.py` builds on.
    constant("_filter_strings", "", |vm| {
        Ok(Value::list(Devices::of(vm)?.default_streams.iter().map(|stream| stream.queue.device().filter_string())))
    }),
    function("_current_id(new=None)", "", |vm, args| {
        let new: Option<usize> = args.get(vm, 0)?;
        let devices = Devices::of(vm)?;
        let old = devices.current;
        devices.current = new.filter(|&new| new < devices.default_streams.len()).unwrap_or(old);
        Ok(old.into())
    }),
];
