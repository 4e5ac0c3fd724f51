//! `ndlab run`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use ndlab::session::{Checking, Document, Event, Probe, Request, Session, Watch};

use crate::Failure;
use crate::console::Console;
use crate::folder::write_atomically;
use crate::program::Program;

/// How long past its time limit the engine has to stop by itself, with the line that it was on.
const GRACE: Duration = Duration::from_millis(800);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// Add the simulator's findings to a run on a GPU
    #[arg(long, overrides_with = "no_check")]
    check: bool,
    /// Do not look for races on the simulator, which is faster
    #[arg(long)]
    no_check: bool,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
    /// Write every top-level array by name, as numpy.load reads it
    #[arg(long, value_name = "OUT.npz")]
    save: Option<PathBuf>,
    /// End the run with an error after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Count the memory traffic of each kernel line, on the simulator
    #[arg(long)]
    profile: bool,
    /// Have the simulator run work-items in an order shuffled by this seed
    #[arg(long, value_name = "SEED")]
    schedule: Option<u64>,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or_else(|| "expected a positive number of seconds".to_owned())
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    if arguments.save.as_deref().is_some_and(|path| arguments.program.is_at(path)) {
        return Err(Failure::Usage(
            "`--save` would replace the program; name another file, such as out.npz".to_owned(),
        ));
    }
    let (mut session, document, mut options) = arguments.program.open()?;
    options.checking = match (arguments.check, arguments.no_check) {
        (true, _) => Checking::Always,
        (_, true) => Checking::Never,
        _ => Checking::OnSimulator,
    };
    options.time_limit = arguments.time_limit.map(|limit| limit.as_secs_f64());
    options.profile = arguments.profile;
    options.schedule = arguments.schedule;
    if options.profile || options.schedule.is_some() {
        options.device.get_or_insert("sim".to_owned());
    }

    let console = Arc::new(Mutex::new(Console::new(arguments.json)));
    let watchdog = arguments
        .time_limit
        .map(|limit| start_watchdog(limit, session.watch(), document.clone(), Arc::clone(&console)));
    pollster::block_on(drive(&mut session, Request::Run { document, options }, &console))?;
    drop(watchdog);
    if arguments.profile {
        pollster::block_on(drive(&mut session, Request::Probe(Probe::Profiles), &console))?;
    }

    let mut console = lock(&console);
    if let Some(path) = &arguments.save
        && let Err(reason) = save(&mut session, path)
    {
        console.fail("file", &format!("cannot save {}: {reason}", path.display()))?;
    }
    Ok(console.finish()?.into())
}

/// Stops early if nobody reads the output any more.
async fn drive(session: &mut Session, request: Request, console: &Mutex<Console>) -> std::io::Result<()> {
    let mut events = Vec::new();
    session.handle(request, &mut |event| events.push(event)).await;
    loop {
        events.drain(..).try_for_each(|event| lock(console).show(event))?;
        if !session.is_busy() {
            return Ok(());
        }
        session.advance(&mut |event| events.push(event)).await;
    }
}

fn save(session: &mut Session, path: &Path) -> Result<(), String> {
    match pollster::block_on(session.ask(Request::Export { array: None })).pop() {
        Some(Event::File { bytes, .. }) => write_atomically(path, &bytes).map_err(|error| error.to_string()),
        Some(Event::Refused(reason)) => Err(reason),
        _ => Err("the run left no arrays".to_owned()),
    }
}

/// Ends the process if the engine is stuck where it cannot look at the clock, in one NumPy call or a wait for a GPU.
/// Dropping the result calls it off.
fn start_watchdog(limit: Duration, watch: Watch, document: Document, console: Arc<Mutex<Console>>) -> mpsc::Sender<()> {
    let (leash, released) = mpsc::channel();
    std::thread::spawn(move || {
        if released.recv_timeout(limit.saturating_add(GRACE)) == Err(mpsc::RecvTimeoutError::Timeout) {
            let mut console = lock(&console);
            let shown = console.show(Event::Found(watch.overrun(&document, limit.as_secs_f64())));
            std::process::exit(shown.and_then(|()| console.finish()).unwrap_or(1).into());
        }
    });
    leash
}

fn lock(console: &Mutex<Console>) -> MutexGuard<'_, Console> {
    console.lock().unwrap_or_else(PoisonError::into_inner)
}
