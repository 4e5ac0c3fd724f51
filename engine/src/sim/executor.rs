//! The simulator as devices.

use std::rc::Rc;

use super::lanes::WIDTH;
use super::logbook::Logbook;
use crate::device::{
    Backend, DeviceInfo, DeviceType, Executor, Launch, Limits, NativeFeatures, Program, Refusal, Report,
};
use crate::ir::Kernel;
use crate::source::limits;

pub(super) const LIMITS: Limits = Limits {
    max_work_group_size: 1024,
    max_work_item_sizes: [1024; 3],
    local_memory_bytes: limits::SIM_LOCAL_BYTES,
    max_allocation_bytes: limits::ARRAY_BYTES,
    sub_group_size: WIDTH as u32,
    compute_units: 8,
};

struct Simulator(DeviceInfo, Logbook);

/// Bytecode has a launch's arguments folded in and takes microseconds to make, so only the kernel is kept.
struct Loaded(Rc<Kernel>, Logbook);

/// Two GPUs, so that programs for several can be tried, and a CPU. They differ only in name.
pub(crate) fn devices() -> Vec<Rc<dyn Executor>> {
    devices_with(&Logbook::default())
}

pub(super) fn devices_with(logbook: &Logbook) -> Vec<Rc<dyn Executor>> {
    let device = |(name, device_type): (&str, DeviceType)| {
        let info = DeviceInfo {
            name: name.to_owned(),
            vendor: "ndlab".to_owned(),
            vendor_id: 0,
            driver: env!("CARGO_PKG_VERSION").to_owned(),
            backend: Backend::Sim,
            device_type,
            discrete: false,
            limits: LIMITS,
            native: NativeFeatures {
                float64: true,
                int64: true,
                float32_atomics: true,
                int64_atomics: true,
                timestamps: true,
            },
        };
        Rc::new(Simulator(info, logbook.clone())) as Rc<dyn Executor>
    };
    let gpu = DeviceType::Gpu;
    [("Simulated GPU 0", gpu), ("Simulated GPU 1", gpu), ("Simulated CPU", DeviceType::Cpu)].map(device).into()
}

impl Executor for Simulator {
    fn info(&self) -> &DeviceInfo {
        &self.0
    }

    fn load(self: Rc<Self>, kernel: &Rc<Kernel>) -> Rc<dyn Program> {
        Rc::new(Loaded(kernel.clone(), self.1.clone()))
    }
}

impl Program for Loaded {
    fn launch(&self, launch: &Launch<'_>) -> Result<Option<Report>, Refusal> {
        super::launch::launch(&self.0, launch, &self.1).map(Some)
    }
}

/// Runs a kernel with every check, for tests of whatever builds or rewrites IR. The arrays are updated in place.
#[cfg(test)]
pub(crate) fn run(
    kernel: &Rc<Kernel>,
    grid: crate::device::Grid,
    arguments: &[crate::device::Argument],
) -> crate::source::Result<Report> {
    let settings = crate::device::LaunchSettings { check: true, ..Default::default() };
    let (id, span) = (crate::device::CommandId(0), crate::source::Span::NONE);
    match super::launch::launch(
        kernel,
        &Launch { id, grid, arguments, span, source: None, settings },
        &Logbook::default(),
    ) {
        Ok(mut report) => report.fault.take().map_or(Ok(report), Err),
        Err(Refusal::Failed(error) | Refusal::Exceeds(error)) => Err(error),
        Err(Refusal::Pending(_)) => panic!("an array is on a GPU"),
    }
}
