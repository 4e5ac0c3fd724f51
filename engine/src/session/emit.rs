//! The code that a launch compiles to. It is what any WebGPU device would get, whichever device ran the launch.

use super::files::Writes;
use super::{
    Answer, Dialect, Document, Emitted, Event, KernelSummary, Outcome, Refusal, Run, RunOptions, Session, Target, form,
};
use crate::compile::{self, Actual, Compiler, Profile, Request};
use crate::host::modules::numba::kernel::{Launched, Purpose};

/// WebGPU's core features, with no limit on sizes, which do not show in the code.
const PROFILE: Profile = Profile { binding_bytes: u32::MAX as u64, local_bytes: u32::MAX as u64, ..Profile::PORTABLE };

impl Run {
    pub(super) fn emit(&mut self, kernel: Option<&str>, target: Target) -> Answer {
        let log = self.log();
        let launched = match kernel {
            Some(name) => log.latest.get(name),
            None => log.latest.values().last(),
        };
        let Some(launched) = launched else {
            let defined: Vec<_> = log.kernels.keys().map(|name| format!("`{name}`")).collect();
            let kernel = kernel.map_or("any kernel".to_owned(), |name| format!("`{name}`"));
            let defined = if defined.is_empty() { "none".to_owned() } else { defined.join(", ") };
            return Err(Refusal(format!(
                "the program does not launch {kernel}, so the types of its arguments are unknown; it defines {defined}"
            )));
        };
        Ok(Event::Emitted(Emitted { kernel: launched.kernel.name.to_string(), target, code: code(launched, target)? }))
    }
}

fn code(launched: &Launched, target: Target) -> Answer<Vec<u8>> {
    if target == Target::Ir {
        return Ok(launched.kernel.to_string().into_bytes());
    }
    let grid = launched.geometry.grid;
    let local = grid.local_or_divisor();
    let arguments: Vec<Actual> = launched.arguments.iter().map(Actual::from).collect();
    let request = Request {
        // An empty launch has the code of a launch of one group.
        global: std::array::from_fn(|axis| grid.global()[axis].max(local[axis])),
        local,
        local_is_free: grid.local().is_none(),
        dispatch_items: u64::MAX,
        merge_down_to: None,
        arguments: &arguments,
    };
    let plan = Compiler::new(launched.kernel.clone(), PROFILE).plan(&request).map_err(|refusal| match refusal {
        compile::Refusal::Exceeds(reason) => {
            Refusal(format!("this kernel runs only on the simulator: {}", reason.message))
        }
        compile::Refusal::Failed(error) => error.into(),
    })?;
    let shader = &plan.dispatches[0].shader;
    Ok(match target {
        Target::Spirv => shader.module.spirv()?.into_iter().flat_map(u32::to_le_bytes).collect(),
        _ => shader.wgsl()?.into(),
    })
}

impl Session {
    pub(super) async fn emit_first(
        &mut self,
        document: &Document,
        options: RunOptions,
        kernel: Option<String>,
        target: Target,
        emit: &mut dyn FnMut(Event),
    ) -> Answer<()> {
        self.stop(emit);
        let (executors, files) = (self.executors().await, self.files.access(Writes::Discarded));
        let mut run = Run::new(executors, files, document, options, Purpose::StopAt(kernel.clone()))?;
        run.load_document();
        let mut findings = |event| matches!(event, Event::Found(_)).then(|| emit(event)).unwrap_or_default();
        let outcome = run.complete(&mut findings).await;
        // A kernel in C has its types without a launch, so one that is never launched gets a likely form.
        let is_wanted = |summary: &KernelSummary| {
            summary.dialect == Dialect::C && kernel.as_ref().is_none_or(|name| *name == summary.name)
        };
        if outcome == Outcome::Completed
            && run.log().latest.is_empty()
            && let Some(summary) = form::kernels(&mut run).into_iter().find(is_wanted)
        {
            form::load(&mut run, &summary.form)?;
            run.complete(&mut findings).await;
        }
        if outcome == Outcome::Completed || !run.log().latest.is_empty() {
            emit(run.emit(kernel.as_deref(), target)?);
        }
        Ok(())
    }
}
