//! Launching: on the queue's device, on the simulator in its place, or on both.

use std::rc::Rc;

use super::allocation::Allocation;
use super::context::LoadedKernel;
use super::hazard::{Manner, Region, Touch};
use super::journal::{Journal, Work};
use super::queue::Issued;
use super::{Checking, Event, Interrupt, Queue, Submission};
use crate::array::seal::Seal;
use crate::array::{Array, Storage};
use crate::device::{Argument, Footprint, Grid, Launch, LaunchSettings, Refusal, Report};
use crate::ir::Kernel;
use crate::source::{Code, Diagnostic, limits};

impl Queue {
    /// Identifies what this queue's context has compiled from `kernel` for its device: equal for queues that share it.
    pub(crate) fn specialization(&self, kernel: &Rc<Kernel>) -> u64 {
        self.load(kernel, self.root()).id
    }

    /// Launches `kernel`, with one argument for each of its parameters. What it prints and what the checker finds go
    /// to the runtime. A fault is the error of this call on the simulator, and of a later wait on a GPU.
    pub(crate) fn submit_launch(
        &self,
        kernel: &Rc<Kernel>,
        grid: Grid,
        arguments: &[Argument],
        submission: Submission<'_>,
    ) -> Result<Event, Interrupt> {
        let issue = self.issue(submission);
        let settings = self.launch_settings(arguments, submission);
        let source = self.system.source.borrow().clone();
        let launch = Launch { id: issue.id, grid, arguments, span: submission.span, source: source.as_ref(), settings };
        let loaded = self.load(kernel, self.root());
        let placed = |refusal| Interrupt::of_refusal(refusal, submission.span);
        let mut footprints = None;
        if self.system.settings.get().checking == Checking::Always {
            footprints = self.repeat_on_simulator(kernel, &loaded, &launch).map_err(placed)?;
        }
        let (root, mut report) = match self.run(&loaded, self.root(), launch) {
            Err(Refusal::Exceeds(reason)) => self.fall_back(kernel, launch, reason),
            result => result.map(|report| (self.root(), report)),
        }
        .map_err(placed)?;

        let fault = report.as_mut().and_then(|report| report.fault.take());
        let mut touches = Vec::new();
        if self.is_checked() {
            for (argument, parameter) in arguments.iter().zip(&kernel.parameters) {
                argument
                    .as_array()
                    .inspect(|array| self.check_reach(&loaded.name, &parameter.name, array.storage(), launch.span));
            }
            let exact = report.as_mut().and_then(|report| report.footprints.take()).or(footprints);
            touches = touches_of(arguments, &loaded, exact);
        }
        self.system.journal.borrow_mut().launches += 1;
        let work = Some(Work::Launch(Rc::clone(&loaded.name)));
        let event = self.record(issue, Issued { root, work, bytes: 0, prints: loaded.prints, report, touches });
        fault.map_or(Ok(event), |fault| Err(fault.at(submission.span).into()))
    }

    fn load(&self, kernel: &Rc<Kernel>, root: usize) -> Rc<LoadedKernel> {
        self.state.context.load(&self.system, kernel, root)
    }

    fn launch_settings(&self, arguments: &[Argument], submission: Submission<'_>) -> LaunchSettings {
        let settings = self.system.settings.get();
        let in_use = |array: &Array| Allocation::of(array.storage()).is_some_and(Allocation::is_in_use);
        LaunchSettings {
            check: settings.checking != Checking::Never,
            schedule: settings.schedule,
            profile: settings.profile,
            footprints: self.is_checked()
                && (!submission.blocking || arguments.iter().filter_map(Argument::as_array).any(in_use)),
            sample_budget: None,
            timed: self.state.properties.profiling,
            deadline: settings.deadline,
        }
    }

    fn run(&self, loaded: &LoadedKernel, root: usize, launch: Launch<'_>) -> Result<Option<Report>, Refusal> {
        if launch.grid.work_items() == 0 {
            return Ok(Some(Report::default()));
        }
        if !self.system.info(root).is_simulated() {
            return loaded.program.launch(&launch).inspect_err(|_| self.system.collect());
        }
        self.system.finish_where(Journal::has_printing)?;
        let arrays = || arrays_of(launch.arguments, loaded);
        arrays().try_for_each(|(array, _)| array.storage().fetch())?;
        Seal::follow_launch(arrays)?;
        for (array, writes) in arrays() {
            Allocation::of_or_new(&self.system, array.storage())
                .inspect(|one| one.simulate_use(root, self.id(), writes));
        }
        loaded.program.launch(&launch)
    }

    /// Moves a launch that exceeds the default device to the simulator. A named device is never swapped.
    fn fall_back(
        &self,
        kernel: &Rc<Kernel>,
        launch: Launch<'_>,
        reason: Diagnostic,
    ) -> Result<(usize, Option<Report>), Refusal> {
        let device = self.device();
        let Some(simulator) = self.system.simulator().filter(|_| !device.info().is_simulated()) else {
            return Err(reason.into());
        };
        if self.is_named() {
            let note = format!("{device} was chosen by name, so the launch does not move to the simulator");
            return Err(reason.note(note).into());
        }
        let loaded = self.load(kernel, simulator);
        let report = self.run(&loaded, simulator, launch)?;
        let message = format!("`{}` runs on the simulator, not on {device}: {}", loaded.name, reason.message);
        let mut note = Diagnostic::remark(Code::Fallback, launch.span.or(reason.span), message);
        if !reason.span.is_none() && reason.span != note.span {
            note = note.label(reason.span, "because of this");
        }
        note.help.clone_from(&reason.help);
        self.system.journal.borrow_mut().report(note);
        Ok((simulator, report))
    }

    /// Runs a launch that is bound for a GPU on copies of its arrays, for the checker's findings alone.
    fn repeat_on_simulator(
        &self,
        kernel: &Rc<Kernel>,
        loaded: &LoadedKernel,
        launch: &Launch<'_>,
    ) -> Result<Option<Vec<Footprint>>, Refusal> {
        let wanted = !self.device().info().is_simulated() && launch.grid.work_items() > 0;
        let Some(simulator) = self.system.simulator().filter(|_| wanted) else { return Ok(None) };
        let most = limits::CHECKED_GPU_LAUNCHES;
        if loaded.checked_launches.get() >= most {
            let message = format!("only the first {most} launches of `{}` were checked", loaded.name);
            let note =
                Diagnostic::remark(Code::Limit, launch.span, message).help("run on the simulator to check them all");
            self.system.journal.borrow_mut().report(note);
            return Ok(None);
        }
        arrays_of(launch.arguments, loaded).try_for_each(|(array, _)| array.storage().fetch())?;
        // What the kernel only reads can be shared.
        let mut copies: Vec<(u64, Storage)> = Vec::new();
        for (array, _) in arrays_of(launch.arguments, loaded).filter(|&(_, writes)| writes) {
            if copies.iter().all(|(id, _)| *id != array.storage().id()) {
                copies.push((array.storage().id(), array.storage().duplicate()?));
            }
        }
        let substitute = |argument: &Argument| {
            let array = argument.as_array()?;
            let (_, copy) = copies.iter().find(|(id, _)| *id == array.storage().id())?;
            Some(Argument::Array(array.with_storage(copy.clone())))
        };
        let arguments: Vec<_> =
            launch.arguments.iter().map(|one| substitute(one).unwrap_or_else(|| one.clone())).collect();
        let settings = LaunchSettings { sample_budget: Some(limits::CHECKED_GPU_WORK), ..launch.settings };
        let program = &self.load(kernel, simulator).program;
        let report = match program.launch(&Launch { arguments: &arguments, settings, ..*launch }) {
            Err(Refusal::Exceeds(_)) => return Ok(None),
            result => result?.unwrap_or_default(),
        };
        loaded.checked_launches.set(loaded.checked_launches.get() + 1);
        report.diagnostics.into_iter().for_each(|finding| self.system.journal.borrow_mut().report(finding));
        if let Some(fault) = report.fault {
            return Err(fault.into());
        }
        let mut footprints = report.footprints;
        for footprint in footprints.iter_mut().flatten() {
            if let Some((original, _)) = copies.iter().find(|(_, copy)| copy.id() == footprint.storage) {
                footprint.storage = *original;
            }
        }
        Ok(footprints)
    }
}

/// Each array argument, and whether the kernel can write it.
fn arrays_of<'a>(arguments: &'a [Argument], loaded: &LoadedKernel) -> impl Iterator<Item = (&'a Array, bool)> {
    arguments.iter().zip(&loaded.writes).filter_map(|(argument, &writes)| Some((argument.as_array()?, writes)))
}

fn touches_of<'a>(arguments: &'a [Argument], loaded: &LoadedKernel, exact: Option<Vec<Footprint>>) -> Vec<Touch<'a>> {
    let Some(footprints) = exact else {
        let touch = |(array, writes): (&'a Array, bool)| Touch {
            storage: array.storage(),
            region: Region::Within(array.byte_range()),
            manner: Manner::plain(writes),
        };
        return arrays_of(arguments, loaded).map(touch).collect();
    };
    let mut touches = Vec::new();
    for Footprint { storage: id, read, written, updated } in footprints {
        let mut storages = arguments.iter().filter_map(Argument::as_array).map(Array::storage);
        let Some(storage) = storages.find(|storage| storage.id() == id) else { continue };
        for (bytes, manner) in [(written, Manner::Write), (updated, Manner::Atomic), (read, Manner::Read)]
            .into_iter()
            .filter(|(bytes, _)| !bytes.is_none())
        {
            touches.push(Touch { storage, region: Region::Set(Rc::new(bytes)), manner });
        }
    }
    touches
}
