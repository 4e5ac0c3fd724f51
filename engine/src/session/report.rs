//! What is told of a run at its end: kernels, arrays, launches, the timeline, figures and files.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Activity, ActivityKind, Event, Figure, LaunchSummary, Outcome, Run, RunSummary, form};
use crate::host::modules::pyplot::Gallery;
use crate::runtime::{self, Work};
use crate::source::limits;

/// The latest activities of the document and of the launches from the form since.
pub(super) type Timeline = VecDeque<runtime::Activity>;

impl Run {
    pub(super) fn summarise(&mut self, outcome: Outcome, emit: &mut dyn FnMut(Event)) {
        let seconds = self.elapsed().as_secs_f64();
        self.timeline.extend(self.runtime.take_timeline());
        self.timeline.drain(..self.timeline.len().saturating_sub(limits::TIMELINE_ENTRIES));
        let devices: Vec<String> = self.runtime.devices().iter().map(runtime::Device::filter_string).collect();
        emit(Event::Kernels(form::kernels(self)));
        emit(self.array_summaries());
        emit(Event::Launches(self.launch_summaries(&devices)));
        emit(Event::Timeline(self.timeline.iter().map(|activity| bar(activity, &devices)).collect()));
        let shown = self.vm.state::<Gallery>().shown.iter().cloned();
        emit(Event::Figures(shown.map(|(description, png)| Figure { description, png }).collect()));
        self.files.take_written().into_iter().for_each(|(name, bytes)| emit(Event::File { name, bytes }));
        let device = self.runtime.default_device().filter_string();
        emit(Event::Finished(RunSummary { outcome, device, seconds, launches: self.runtime.launches() }));
    }

    pub(super) fn has_used_a_gpu(&self) -> bool {
        let devices = self.runtime.devices();
        self.runtime.launches() > 0
            && self.timeline.iter().any(|activity| !devices[activity.device].info().is_simulated())
    }

    fn launch_summaries(&mut self, devices: &[String]) -> Vec<LaunchSummary> {
        let recent = self.log().recent.clone();
        let timed: rustc_hash::FxHashMap<u64, &runtime::Activity> =
            (self.timeline.iter()).filter_map(|activity| activity.launch.map(|number| (number, activity))).collect();
        let summary = |launch: &crate::host::modules::numba::kernel::Listed| {
            let (activity, (global, local)) = (timed.get(&launch.number), launch.geometry.sizes());
            LaunchSummary {
                number: launch.number,
                kernel: launch.kernel.to_string(),
                device: activity
                    .map_or_else(|| launch.queue.device().filter_string(), |ran| devices[ran.device].clone()),
                global,
                local,
                compile_ms: milliseconds(launch.lowering + activity.map_or(Duration::ZERO, |ran| ran.compile_time)),
                run_ms: activity.map(|ran| milliseconds(ran.duration)),
            }
        };
        recent.iter().map(summary).collect()
    }
}

fn bar(activity: &runtime::Activity, devices: &[String]) -> Activity {
    let (kind, name) = match &activity.work {
        Work::Launch(kernel) => (ActivityKind::Launch, &**kernel),
        Work::ToDevice => (ActivityKind::ToDevice, ""),
        Work::ToHost => (ActivityKind::ToHost, ""),
        Work::Copy => (ActivityKind::Copy, ""),
        Work::Fill => (ActivityKind::Fill, ""),
    };
    Activity {
        kind,
        name: name.to_owned(),
        queue: activity.queue,
        device: devices[activity.device].clone(),
        start_ms: milliseconds(activity.start),
        duration_ms: milliseconds(activity.duration),
        bytes: activity.bytes,
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
