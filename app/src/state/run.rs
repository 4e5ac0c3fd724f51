//! Starting and stopping runs, and what the last one left.

use std::time::Duration;

use leptos::prelude::*;
use ndlab::session::{
    Activity, ArraySummary, Checking, Document, Event, Figure, Finding, KernelSummary, LaunchSummary, Outcome, Request,
    RunOptions, RunSummary, Severity, Submission,
};

use super::{Documents, Panel, Playground};

/// How long the engine has to stop by itself, which keeps the arrays, before its worker is replaced.
const STOP_GRACE: Duration = Duration::from_millis(1000);

/// The code of the finding that reports a lost GPU. Only a new worker gets a new adapter.
const DEVICE_FAULT: &str = "device";

/// A live function may print without end, so past this much the older half of the output is dropped.
const KEPT_OUTPUT_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Idle,
    Running,
    /// The results are in, and the simulator is looking for faults.
    Checking,
    /// A live function is being called, frame after frame.
    Live,
    /// A lesson's check is trying the program.
    Grading,
    Stopping,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    Program,
    /// The text has changed, so the program runs before the form's launch.
    ProgramThenLaunch,
    /// An edit to a live program.
    Revision,
    Launch,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub phase: RwSignal<Phase>,
    /// Whether the results are of the text in the editor.
    pub is_current: Memo<bool>,
    pub output: RwSignal<String>,
    pub findings: RwSignal<Vec<Finding>>,
    pub launches_so_far: RwSignal<u64>,
    pub kernels: RwSignal<Vec<KernelSummary>>,
    pub arrays: RwSignal<Vec<ArraySummary>>,
    pub launches: RwSignal<Vec<LaunchSummary>>,
    pub timeline: RwSignal<Vec<Activity>>,
    pub figures: RwSignal<Vec<Figure>>,
    pub summary: RwSignal<Option<RunSummary>>,
    /// Whether the simulator checked all of a run on a GPU, once it has finished.
    pub checked_fully: RwSignal<Option<bool>>,
    /// Notified whenever arrays may hold new values.
    pub data_changed: Trigger,
    /// Counts runs and launches begun.
    pub serial: RwSignal<u32>,
    text: RwSignal<Option<String>>,
    job: StoredValue<Job>,
    before_launch: StoredValue<Standing>,
}

/// What a launch from the form replaces, and brings back if the engine refuses it.
#[derive(Default)]
struct Standing {
    summary: Option<RunSummary>,
    findings: Vec<Finding>,
    checked_fully: Option<bool>,
}

impl Run {
    pub fn new(documents: Documents) -> Self {
        let text = RwSignal::new(None::<String>);
        Self {
            phase: RwSignal::new(Phase::Idle),
            is_current: Memo::new(move |_| text.read().as_ref() == Some(&*documents.text.read())),
            output: RwSignal::default(),
            findings: RwSignal::default(),
            launches_so_far: RwSignal::default(),
            kernels: RwSignal::default(),
            arrays: RwSignal::default(),
            launches: RwSignal::default(),
            timeline: RwSignal::default(),
            figures: RwSignal::default(),
            summary: RwSignal::default(),
            checked_fully: RwSignal::default(),
            data_changed: Trigger::new(),
            serial: RwSignal::default(),
            text,
            job: StoredValue::new(Job::Program),
            before_launch: StoredValue::default(),
        }
    }

    pub fn is_busy(self) -> bool {
        self.phase.get() != Phase::Idle
    }

    /// Arrays and kernels stay on show until the new ones replace them, so that nothing flickers.
    fn begin(self, job: Job) {
        self.job.set_value(job);
        *self.serial.write() += 1;
        self.phase.set(Phase::Running);
        self.findings.write().clear();
        self.launches_so_far.set(0);
        self.summary.set(None);
        self.checked_fully.set(None);
    }

    fn begin_launch(self) {
        self.before_launch.set_value(Standing {
            summary: self.summary.get_untracked(),
            findings: self.findings.get_untracked(),
            checked_fully: self.checked_fully.get_untracked(),
        });
        self.begin(Job::Launch);
    }

    fn undo_launch(self) {
        let Standing { summary, findings, checked_fully } = std::mem::take(&mut *self.before_launch.write_value());
        self.summary.set(summary);
        self.findings.set(findings);
        self.checked_fully.set(checked_fully);
    }

    fn settle(self) {
        self.phase.set(Phase::Idle);
    }

    fn print(self, text: &str) {
        let mut output = self.output.write();
        output.push_str(text);
        if output.len() > KEPT_OUTPUT_BYTES {
            let half = output.ceil_char_boundary(output.len() / 2);
            output.drain(..half);
        }
    }

    /// Forgets what only a worker that is gone could explain.
    fn lose_worker(self) {
        self.settle();
        self.text.set(None);
        self.arrays.write().clear();
        self.launches.write().clear();
    }

    pub(super) fn clear(self) {
        self.lose_worker();
        self.output.write().clear();
        self.findings.write().clear();
        self.kernels.write().clear();
        self.timeline.write().clear();
        self.figures.write().clear();
        self.summary.set(None);
        self.checked_fully.set(None);
    }
}

impl Playground {
    pub fn run_program(self) {
        self.notices.dismiss();
        self.layout.withdraw(Panel::Lesson);
        self.layout.withdraw(Panel::Verdict);
        self.begin_run();
    }

    /// What a finished run left stays on show.
    pub(super) fn begin_grading(self, submission: Submission) {
        if self.run.phase.get_untracked() != Phase::Idle {
            self.abandon_run();
        }
        self.run.job.set_value(Job::Program);
        *self.run.serial.write() += 1;
        self.run.phase.set(Phase::Grading);
        self.engine.begin(Request::Grade(submission));
    }

    pub(super) fn begin_run(self) {
        let (document, options) = self.prepare_run(Job::Program);
        self.engine.begin(Request::Run { document, options });
    }

    pub(super) fn revise_run(self) {
        let (document, options) = self.prepare_run(Job::Revision);
        self.engine.begin(Request::Revise { document, options });
    }

    fn prepare_run(self, job: Job) -> (Document, RunOptions) {
        let was_lost = self.run.findings.read_untracked().iter().any(|finding| finding.code == DEVICE_FAULT);
        if was_lost || self.run.phase.get_untracked() == Phase::Stopping {
            self.engine.restart();
        }
        let document = self.documents.current();
        let mut options = RunOptions::default();
        options.device = self.devices.chosen.get_untracked();
        options.checking = Checking::Always;
        options.track_changes = true;
        options.record = true;
        options.schedule = self.study.schedule.get_untracked();
        if options.schedule.is_some() {
            options.device = Some("sim".to_owned());
        }
        self.study.begin_run();
        self.live.suspend();
        self.run.begin(job);
        self.run.output.write().clear();
        self.run.text.set(Some(document.text.clone()));
        (document, options)
    }

    /// The engine has nothing left to do.
    pub(super) fn come_to_rest(self) {
        if self.live.wants_frame() {
            return self.schedule_frame();
        }
        self.run.settle();
        self.survey_launches();
        if self.live.function.read_untracked().is_some() {
            self.rest_from_frames();
        }
    }

    /// Launches what the form describes. Edited text, or another device, needs a run first.
    pub fn launch(self) {
        let ran_on = self.run.summary.read_untracked().as_ref().map(|summary| summary.device.clone());
        let runs_on = untrack(|| self.devices.effective()).map(|device| device.filter);
        if self.run.is_current.get_untracked() && ran_on == runs_on {
            self.begin_launch();
        } else {
            self.form.keep();
            self.run_program();
            self.run.job.set_value(Job::ProgramThenLaunch);
        }
    }

    fn begin_launch(self) {
        if let Some(form) = self.form.submit(&self.run.arrays.read_untracked()) {
            self.run.begin_launch();
            self.engine.begin(Request::Launch(form));
        }
    }

    pub fn stop(self) {
        if matches!(self.run.phase.get_untracked(), Phase::Idle | Phase::Stopping) {
            return;
        }
        self.run.phase.set(Phase::Stopping);
        self.live.halt();
        self.engine.tell(Request::Stop);
        let serial = self.run.serial.get_untracked();
        let insist = move || {
            if self.run.serial.get_untracked() == serial && self.run.phase.get_untracked() == Phase::Stopping {
                self.engine.restart();
                self.run.lose_worker();
                self.live.suspend();
                self.notices.note("Stopped. The engine had to be restarted, so the run's arrays are gone.");
            }
        };
        set_timeout(insist, STOP_GRACE);
    }

    pub(super) fn abandon_run(self) {
        if self.run.phase.get_untracked() != Phase::Idle {
            self.engine.restart();
        }
        self.engine.abandon();
        self.run.clear();
        self.live.forget();
    }

    pub(super) fn record(self, event: Event) {
        let run = self.run;
        match event {
            Event::Output(text) | Event::ErrorOutput(text) => run.print(&text),
            Event::Found(finding) if run.findings.read_untracked().contains(&finding) => {}
            Event::Found(finding) => {
                if finding.severity > Severity::Note {
                    self.layout.offer(Panel::Findings);
                }
                run.findings.write().push(finding);
            }
            Event::Progress(progress) => run.launches_so_far.set(progress.launches),
            Event::Kernels(kernels) => run.kernels.set(kernels),
            Event::Arrays(arrays) => run.arrays.set(arrays),
            Event::Launches(launches) => run.launches.set(launches),
            Event::Timeline(timeline) => run.timeline.set(timeline),
            Event::Figures(figures) => run.figures.set(figures),
            Event::File { name, bytes } => self.files.keep_written(name, bytes),
            Event::Live(function) => self.take_live_function(function, run.job.get_value() == Job::Revision),
            Event::Frame(frame) => self.live.show(frame),
            Event::Finished(summary) => self.finish(summary),
            Event::CheckFinished { complete } => run.checked_fully.set(Some(complete)),
            Event::GradingProgress { done, inputs } => self.course.inputs_done.set((done, inputs)),
            Event::Graded(verdict) => self.course.take_verdict(*verdict),
            Event::Refused(reason) if run.job.get_value() == Job::Launch => {
                run.undo_launch();
                self.form.problem.set(Some(reason));
            }
            Event::Refused(reason) => {
                self.live.suspend();
                self.notices.error(crate::wording::sentence(&reason));
            }
            // The rest answer questions, and go to whoever asked.
            _ => {}
        }
    }

    fn finish(self, summary: RunSummary) {
        let run = self.run;
        let job = run.job.get_value();
        let completed = summary.outcome == Outcome::Completed;
        if run.phase.get_untracked() == Phase::Running {
            run.phase.set(Phase::Checking);
        }
        if summary.outcome == Outcome::Failed {
            self.live.suspend();
        }
        run.summary.set(Some(summary));
        run.data_changed.notify();
        self.selection.follow(&run.arrays.read_untracked());

        let is_clean = run.findings.read_untracked().iter().all(|finding| finding.severity == Severity::Note);
        if is_clean {
            self.layout.withdraw(Panel::Findings);
        }
        if job == Job::Launch {
            return self.form.bind_made_arrays(&run.arrays.read_untracked());
        }
        if completed && run.kernels.read_untracked().is_empty() {
            self.form.forget();
        }
        self.form.follow(
            &run.kernels.read_untracked(),
            &run.arrays.read_untracked(),
            run.launches.read_untracked().last(),
        );
        if run.figures.read_untracked().is_empty() {
            self.layout.withdraw(Panel::Figures);
        } else if is_clean && self.live.function.read_untracked().is_none() {
            self.layout.offer(Panel::Figures);
        }
        if job == Job::ProgramThenLaunch && completed {
            self.begin_launch();
        }
    }
}
