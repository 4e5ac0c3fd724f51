//! Starting, advancing and stopping the session's own run.

use super::files::Writes;
use super::finding::finding;
use super::{Answer, Checking, Document, Event, LaunchForm, Outcome, Progress, Refusal, Run, RunOptions, RunSummary};
use super::{BackgroundCheck, Session, form};
use crate::host::modules::numba::kernel::Purpose;
use crate::source::Source;

impl Session {
    pub(super) async fn start(&mut self, document: &Document, options: RunOptions, emit: &mut dyn FnMut(Event)) {
        (self.run, self.background, self.grading) = (None, None, None);
        self.logbook.begin(options.record);
        let purpose = if options.track_changes { Purpose::Inspect } else { Purpose::Run };
        match Run::new(self.executors().await, self.files.access(Writes::Kept), document, options, purpose) {
            Ok(mut run) => {
                emit(Event::Started { device: run.runtime.default_device().filter_string() });
                run.show_on(self.watch.clone());
                run.load_document();
                self.run = Some(run);
            }
            Err(error) => {
                emit(Event::Found(finding(&Source::new(&*document.name, ""), &error)));
                emit(Event::Finished(RunSummary {
                    outcome: Outcome::Failed,
                    device: String::new(),
                    seconds: 0.0,
                    launches: 0,
                }));
            }
        }
    }

    pub(super) fn launch(&mut self, form: &LaunchForm, emit: &mut dyn FnMut(Event)) -> Answer<()> {
        if self.last_run()?.is_going() {
            return Err(Refusal("the program is still running".to_owned()));
        }
        self.stop(emit);
        let run = self.last_run()?;
        form::load(run, form)?;
        run.log().copied_bytes = 0;
        // The arrays are no longer what the document alone would make, so this launch is checked as it goes.
        if run.options.checking == Checking::Always {
            run.runtime.set_checking(Checking::Always);
        }
        Ok(())
    }

    pub(super) async fn advance_run(&mut self, emit: &mut dyn FnMut(Event)) {
        let Some(run) = &mut self.run else { return };
        let Some(outcome) = run.advance(emit).await else {
            return emit(Event::Progress(Progress {
                seconds: run.elapsed().as_secs_f64(),
                launches: run.runtime.launches(),
            }));
        };
        if run.live.is_calling {
            return run.end_frame(outcome, emit).await;
        }
        if outcome == Outcome::Completed {
            run.announce_live(emit);
        }
        run.summarise(outcome, emit);
        let is_simulated = run.runtime.default_device().info().is_simulated() && !run.has_used_a_gpu();
        if run.options.checking != Checking::Always || is_simulated {
            return;
        }
        if run.was_cut_off() {
            // A second run would only wait for the same end.
            emit(Event::CheckFinished { complete: false });
        } else if run.runtime.settings().checking != Checking::Always && run.has_used_a_gpu() {
            self.background = BackgroundCheck::of(run, self.executors.clone().unwrap_or_default(), &self.files);
        } else {
            emit(Event::CheckFinished { complete: run.is_fully_checked() });
        }
    }

    pub(super) fn stop(&mut self, emit: &mut dyn FnMut(Event)) {
        self.grading = None;
        if let Some(run) = self.run.as_mut().filter(|run| run.is_going()) {
            run.abandon(emit);
            run.summarise(Outcome::Stopped, emit);
        }
        if let Some(check) = self.background.take() {
            check.abandon(emit);
        }
    }
}
