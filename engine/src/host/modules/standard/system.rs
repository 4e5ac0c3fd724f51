//! `sys`, `time` and `warnings`: what a program knows of the machine that runs it.

use std::rc::Rc;

use web_time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::host::machine::Observation;
use crate::host::value::Instance;
use crate::host::{
    Args, Class, Error, Module, NativeClass, Object, Result, Value, Vm, classes, constant, function, method, property,
    unsupported,
};
use crate::source::{Diagnostic, Span, limits};

pub static SYS: Module = Module::new(
    "sys",
    "The program's arguments and streams.",
    &[&[
        constant("argv", "The file's name, then its arguments.", |vm| Ok(Value::list(vm.argv.clone()))),
        constant("stdout", "Standard output.", |_| Ok(Value::object(Stream { is_error: false }))),
        constant("stderr", "Standard error.", |_| Ok(Value::object(Stream { is_error: true }))),
        constant("maxsize", "The largest index.", |_| Ok(i64::MAX.into())),
        constant("byteorder", "`little`.", |_| Ok("little".into())),
        constant("platform", "`ndlab`.", |_| Ok("ndlab".into())),
        constant("version", "The Python whose behaviour is followed.", |_| Ok("3.11.0 (ndlab)".into())),
        constant("path", "A list that nothing reads.", |_| Ok(Value::list::<Value>([]))),
        function("exit(status=None, /)", "Ends the program.", |_, args| {
            Err(Error::Raised(Instance::exception(
                Class::Native(&classes::SYSTEM_EXIT),
                args.given(0).into_iter().cloned().collect(),
            )))
        }),
        function("exc_info()", "The class and the exception being handled, and `None`.", |vm, _| {
            Ok(Value::tuple(vm.exception_details()))
        }),
        function("getrecursionlimit()", "How deep calls may nest.", |vm, _| Ok(vm.call_depth_limit.into())),
        function("setrecursionlimit(limit, /)", "Sets how deep calls may nest.", |vm, args| {
            vm.call_depth_limit = args.get::<usize>(vm, 0)?.min(limits::CALL_DEPTH);
            Ok(Value::None)
        }),
        unsupported("stdin", "a program has no input stream: read a file with `open`, or use `sys.argv`"),
        unsupported("getsizeof", "an array's size is its `nbytes`"),
    ]],
)
.with_python(&[include_str!("sys.py")]);

struct Stream {
    is_error: bool,
}

static STREAM: NativeClass = NativeClass::new(
    "sys.TextIOWrapper",
    "Standard output or standard error.",
    &[&[
        method("write(text, /)", "Writes text.", |vm, args| {
            let text: Rc<str> = args.get(vm, 0)?;
            vm.write_stream(&text, args.this::<Stream>()?.is_error)?;
            Ok(text.chars().count().into())
        }),
        method("flush()", "Does nothing: output is never held back.", |_, _| Ok(Value::None)),
        method("isatty()", "False.", |_, _| Ok(false.into())),
        property("encoding", "`utf-8`.", |_, _| Ok("utf-8".into())),
    ]],
);

impl Object for Stream {
    fn class(&self) -> &'static NativeClass {
        &STREAM
    }
}

impl Vm {
    /// Writes to `sys.stdout`, which a program may have replaced. It may pause, but only before it writes.
    pub fn print(&mut self, text: &str) -> Result<()> {
        let stream = self.member(&SYS, "stdout")?.unwrap_or_default();
        match stream.downcast::<Stream>() {
            Some(stream) => self.write_stream(text, stream.is_error),
            None => self.call_method(&stream, "write", [text.into()]).map(drop),
        }
    }

    /// `warnings.warn`: obeys filters and `pytest.warns`.
    pub fn warn(&mut self, category: &'static NativeClass, message: &str) -> Result<()> {
        self.call_path("warnings.warn", [message.into(), category.into()]).map(drop)
    }
}

pub static WARNINGS: Module = Module::new(
    "warnings",
    "Warnings, which become diagnostics.",
    &[&[function("_show(category, message)", "", |vm, args| {
        let (Value::Class(category), message) = args.unpack::<(Value, String)>(vm)? else { return Ok(Value::None) };
        vm.report(Diagnostic::warning(category.code(), Span::NONE, format!("{}: {message}", category.name())));
        Ok(Value::None)
    })]],
)
.with_python(&[include_str!("warnings.py")]);

pub static TIME: Module = Module::new(
    "time",
    "Clocks. Reading one waits for the launches made so far.",
    &[&[
        function("perf_counter()", "Seconds since the program first asked.", seconds),
        function("monotonic()", "`perf_counter`.", seconds),
        function("process_time()", "`perf_counter`.", seconds),
        function("clock()", "`perf_counter`, under its old name.", seconds),
        function("perf_counter_ns()", "`perf_counter` in nanoseconds.", nanoseconds),
        function("monotonic_ns()", "`perf_counter` in nanoseconds.", nanoseconds),
        function("process_time_ns()", "`perf_counter` in nanoseconds.", nanoseconds),
        function("time()", "Seconds since 1970.", |vm, _| Ok(since_epoch(vm)?.as_secs_f64().into())),
        function("time_ns()", "Nanoseconds since 1970.", |vm, _| Ok((since_epoch(vm)?.as_nanos() as u64).into())),
        function("sleep(seconds, /)", "Moves the clocks on at once, without waiting.", |vm, args| {
            let pause = Duration::try_from_secs_f64(vm.float(&args[0])?.min(1e9));
            let pause = pause.map_err(|_| Error::value_error("sleep length must be non-negative"))?;
            let clock = vm.state::<Clock>();
            clock.slept = clock.slept.saturating_add(pause);
            Ok(Value::None)
        }),
        unsupported("localtime", "use `datetime.datetime.now()`, or `time.strftime` with a format alone"),
    ]],
)
.with_python(&[include_str!("time.py")]);

struct Clock {
    started: Instant,
    started_since_epoch: Duration,
    slept: Duration,
    last: Duration,
}

impl Default for Clock {
    fn default() -> Self {
        let started_since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self { started: Instant::now(), started_since_epoch, slept: Duration::ZERO, last: Duration::ZERO }
    }
}

/// Later at each reading: a browser's clock is coarse, and programs divide by the difference of two readings.
fn elapsed(vm: &mut Vm) -> Result<Duration> {
    vm.observe(Observation::Clock)?;
    let clock = vm.state::<Clock>();
    clock.last =
        clock.started.elapsed().saturating_add(clock.slept).max(clock.last.saturating_add(Duration::from_nanos(250)));
    Ok(clock.last)
}

fn since_epoch(vm: &mut Vm) -> Result<Duration> {
    Ok(elapsed(vm)?.saturating_add(vm.state::<Clock>().started_since_epoch))
}

fn seconds(vm: &mut Vm, _: &Args) -> Result<Value> {
    Ok(elapsed(vm)?.as_secs_f64().into())
}

fn nanoseconds(vm: &mut Vm, _: &Args) -> Result<Value> {
    Ok((elapsed(vm)?.as_nanos() as u64).into())
}
