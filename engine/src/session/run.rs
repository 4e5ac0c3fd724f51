//! One program on one runtime, driven a slice at a time.

use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::files::Access;
use super::finding::finding;
use super::live::Live;
use super::report::Timeline;
use super::watch::{Phase, Watch, past_time_limit};
use super::{Checking, Document, Event, Outcome, RunOptions};
use crate::array::Pending;
use crate::device::Executor;
use crate::host::Observation;
use crate::host::modules::numba::kernel::{Log, Purpose};
use crate::host::modules::pyplot::{Gallery, SHOW_OPEN_FIGURES};
use crate::host::modules::{dpctl, reikna};
use crate::host::{self, Output, Step, Vm};
use crate::runtime::{Runtime, Settings};
use crate::source::{Code, Diagnostic, Result, Source, Span, limits};
use crate::syntax;

/// Host instructions between two looks at the clock.
const FUEL: u64 = 1 << 20;

/// A slice goes on through waits for a device until it has lasted this long.
const SLICE: Duration = Duration::from_millis(30);

pub(super) struct Run {
    pub source: Rc<Source>,
    pub vm: Vm,
    pub runtime: Runtime,
    pub options: RunOptions,
    pub files: Access,
    pub timeline: Timeline,
    pub live: Live,
    /// The exception or limit that ended the latest code, as against findings that it ran past.
    pub failure: Option<Diagnostic>,
    /// The code and place of each finding so far.
    pub reported: Vec<(Code, Span)>,
    /// Findings that the user has had from another run, and is spared.
    pub known: Vec<(Code, Span)>,
    /// Whether the end of the code waits for every queue, as the end of a program does.
    pub ends_with_wait: bool,
    watch: Watch,
    stint: Stint,
}

/// The running of one piece of code: the document, or a launch from the form.
struct Stint {
    started: Instant,
    going: bool,
    erred: bool,
    was_cut_off: bool,
    printed_bytes: usize,
}

impl Stint {
    fn new(going: bool) -> Self {
        Self { started: Instant::now(), going, erred: false, was_cut_off: false, printed_bytes: 0 }
    }
}

impl Run {
    /// Fails if the options name a device that is not there. Launches on a GPU are not checked.
    pub fn new(
        executors: Vec<Rc<dyn Executor>>,
        files: Access,
        document: &Document,
        options: RunOptions,
        purpose: Purpose,
    ) -> Result<Self> {
        let never = options.checking == Checking::Never;
        let checking = if never { Checking::Never } else { Checking::OnSimulator };
        let settings =
            Settings { checking, schedule: options.schedule, profile: options.profile, ..Settings::default() };
        let runtime = Runtime::new(executors, options.device.as_deref(), settings)?;
        let source = Rc::new(Source::new(&*document.name, &*document.text));
        runtime.set_source(source.clone());
        let argv = [&document.name].into_iter().chain(&options.arguments).cloned().collect();
        let mut vm = Vm::new(argv, Box::new(files.clone()));
        vm.set_interceptor(crate::host::modules::offload::intercept);
        vm.set_state(runtime.clone());
        vm.set_observer(catch_up);
        vm.state::<Log>().purpose = purpose;
        let (timeline, stint) = (Timeline::default(), Stint::new(false));
        Ok(Self {
            source,
            vm,
            runtime,
            options,
            files,
            timeline,
            live: Live::default(),
            failure: None,
            reported: Vec::new(),
            known: Vec::new(),
            ends_with_wait: true,
            watch: Watch::default(),
            stint,
        })
    }

    pub fn show_on(&mut self, watch: Watch) {
        self.vm.beacon = watch.beacon.clone();
        self.watch = watch;
    }

    pub fn log(&mut self) -> &mut Log {
        self.vm.state()
    }

    pub fn is_going(&self) -> bool {
        self.stint.going
    }

    /// Whether a limit or a lost device ended the latest code, or a launch that it had left running.
    pub fn was_cut_off(&self) -> bool {
        self.stint.was_cut_off
    }

    pub fn elapsed(&self) -> Duration {
        self.stint.started.elapsed()
    }

    pub fn load_document(&mut self) {
        if !self.source.name().ends_with(".cl") {
            return self.load(syntax::parse(self.source.text()));
        }
        // C has no host code: a run of it compiles its kernels for the form.
        let compiled = reikna::load_document(&mut self.vm, self.source.text(), &self.runtime.default_device());
        self.load(compiled.and_then(|()| syntax::parse_embedded("")));
    }

    /// Readies code that is not in the document, to run among the document's variables.
    pub fn load_code(&mut self, code: &str) {
        self.load(syntax::parse_embedded(code));
    }

    pub fn load(&mut self, module: Result<syntax::Module>) {
        self.live.is_calling = false;
        self.stint = Stint::new(true);
        self.watch.enter(Phase::Computing);
        self.reported.clear();
        let limit = self.options.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let deadline = limit.and_then(|limit| self.stint.started.checked_add(limit));
        self.runtime.set_settings(Settings { deadline, ..self.runtime.settings() });
        self.failure = module.and_then(|module| self.vm.load(&module)).err();
    }

    /// Runs what was loaded to its end.
    pub async fn complete(&mut self, emit: &mut dyn FnMut(Event)) -> Outcome {
        loop {
            if let Some(outcome) = self.advance(emit).await {
                return outcome;
            }
        }
    }

    /// Runs one slice, and gives the outcome if it was the last.
    pub async fn advance(&mut self, emit: &mut dyn FnMut(Event)) -> Option<Outcome> {
        let is_over = self.failure.is_some() || self.execute().await;
        self.relay(emit);
        if !is_over {
            self.failure = Some(self.overrun()?.at(self.vm.span()));
        }
        // A fault on a GPU comes to light only now, and may well be the cause of the host's failure.
        self.watch.enter(Phase::WaitingForDevice);
        let fault = if self.ends_with_wait { Pending::retry(|| self.runtime.finish()).await.err() } else { None };
        self.watch.enter(Phase::Ended);
        self.relay(emit);
        self.failure.clone().iter().chain(&fault).rev().for_each(|error| self.report(error, emit));
        self.stint.going = false;
        Some(if self.stint.erred { Outcome::Failed } else { Outcome::Completed })
    }

    /// Ends the run where it is, without waiting for a device.
    pub fn abandon(&mut self, emit: &mut dyn FnMut(Event)) {
        self.relay(emit);
        self.runtime.devices().iter().for_each(|device| device.executor().forget());
        self.stint.going = false;
    }

    /// Says whether the code has ended.
    async fn execute(&mut self) -> bool {
        let began = Instant::now();
        while began.elapsed() < SLICE {
            match self.vm.run(FUEL) {
                Step::Done if std::mem::take(&mut self.vm.state::<Gallery>().has_open_figures) => {
                    self.failure = syntax::parse_embedded(SHOW_OPEN_FIGURES).and_then(|code| self.vm.load(&code)).err();
                }
                Step::Done => return true,
                Step::Failed(error) => {
                    self.failure = Some(error);
                    return true;
                }
                Step::Yield => break,
                Step::Pending(pending) => {
                    // The runtime interrupts a host access that lacks a wait, so that the finding gets this line.
                    let span = self.vm.span();
                    self.runtime.take_diagnostics().into_iter().for_each(|finding| self.vm.report(finding.at(span)));
                    self.watch.enter(Phase::WaitingForDevice);
                    if let Err(error) = pending.wait().await {
                        self.vm.throw(error.into());
                    }
                    self.watch.enter(Phase::Computing);
                }
            }
        }
        false
    }

    fn overrun(&self) -> Option<Diagnostic> {
        let error = match self.options.time_limit {
            Some(seconds) if self.elapsed().as_secs_f64() > seconds => past_time_limit(seconds),
            _ if self.stint.printed_bytes > limits::OUTPUT_BYTES => {
                let message = format!("the program has printed {} MiB", limits::OUTPUT_BYTES >> 20);
                Diagnostic::error(Code::Limit, Span::NONE, message)
            }
            _ => return None,
        };
        Some(error.help("if this line is in a loop, check that the loop ends"))
    }

    /// The host's output comes first: what kernels printed before it has been passed through the host already.
    fn relay(&mut self, emit: &mut dyn FnMut(Event)) {
        let from_kernels = Some(self.runtime.take_output()).filter(|text| !text.is_empty()).map(Output::Stdout);
        let findings = self.runtime.take_diagnostics().into_iter().map(Output::Diagnostic);
        for output in self.vm.take_output().into_iter().chain(from_kernels).chain(findings) {
            match output {
                Output::Stdout(text) => {
                    self.stint.printed_bytes += text.len();
                    emit(Event::Output(text));
                }
                Output::Stderr(text) => emit(Event::ErrorOutput(text)),
                Output::Diagnostic(diagnostic) => self.report(&diagnostic, emit),
            }
        }
    }

    fn report(&mut self, diagnostic: &Diagnostic, emit: &mut dyn FnMut(Event)) {
        if self.known.contains(&(diagnostic.code, diagnostic.span)) {
            return;
        }
        self.stint.erred |= diagnostic.is_error();
        self.stint.was_cut_off |= diagnostic.is_error() && matches!(diagnostic.code, Code::Limit | Code::Device);
        self.reported.push((diagnostic.code, diagnostic.span));
        emit(Event::Found(finding(&self.source, diagnostic)));
    }
}

/// Launches wait in a batch, which the program must not be able to tell from its clock or the order of its output.
fn catch_up(vm: &mut Vm, observation: Observation) -> host::Result<()> {
    match observation {
        Observation::Clock => Ok(dpctl::runtime(vm)?.finish_blocking()?),
        Observation::Print => dpctl::relay(vm),
    }
}
