//! Checking a document while it is typed.
//!
//! A kernel has types only once it has arguments, so the host code is rehearsed for a moment: each launch compiles its
//! kernel and runs nothing. Kernels that the rehearsal does not reach are tried with guessed arguments.

use std::collections::BTreeMap;

use super::files::Writes;
use super::finding::{finding, place};
use super::{Analysis, Answer, Dialect, Document, Event, HoverType, Run, RunOptions, Session, Severity, form};
use crate::host::modules::numba::kernel::{Purpose, Variants};
use crate::host::modules::reikna::Library;
use crate::sim;
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Source, Span, limits};

/// Faults that are there whatever the values and types are.
fn is_certain(error: &Diagnostic) -> bool {
    matches!(error.code, Code::Syntax | Code::Name | Code::Unsupported)
}

impl Session {
    pub(super) async fn analyse(&mut self, document: &Document) -> Answer<Analysis> {
        let options = RunOptions { time_limit: Some(limits::REHEARSAL_SECONDS), ..RunOptions::default() };
        let mut run =
            Run::new(sim::devices(), self.files.access(Writes::Discarded), document, options, Purpose::Rehearse)?;
        run.load_document();
        let mut failure = run.failure.clone();
        let mut findings = Vec::new();
        let mut keep_advice = |event| match event {
            Event::Found(found) if found.severity != Severity::Error && !findings.contains(&found) => {
                findings.push(found)
            }
            _ => {}
        };
        run.complete(&mut keep_advice).await;
        failure = failure.or_else(|| run.failure.clone().filter(|error| run.would_also_fail_with(error)));

        let mut errors = Vec::from_iter(failure);
        for kernel in form::kernels(&mut run) {
            if kernel.dialect == Dialect::C
                || run.has_compiled(&kernel.name)
                || form::load(&mut run, &kernel.form).is_err()
            {
                continue;
            }
            run.complete(&mut |_| {}).await;
            let is_news =
                |error: &Diagnostic| !error.span.is_none() && errors.iter().all(|known| known.span != error.span);
            errors.extend(run.failure.take().filter(is_certain).filter(is_news));
        }
        findings.splice(..0, errors.iter().map(|error| finding(&run.source, error)));
        let (mut types, mut float64_uses, mut advice) = (Vec::new(), Vec::new(), Vec::new());
        for lowered in run.vm.state::<Variants>().all() {
            types.extend(lowered.hovers.iter().map(|hover| (hover.span, hover.text.clone())));
            float64_uses.extend(lowered.float64_uses.iter().map(|used| used.span));
            advice.extend(lowered.float64_uses.iter().map(|used| (used.span, used.advice.clone())));
        }
        for program in run.vm.state::<Library>().programs() {
            types.extend(program.remarks.hovers.clone());
            float64_uses.extend(&program.remarks.float64_uses);
        }
        Ok(Analysis {
            findings,
            types: hovers(&run.source, &types),
            float64_lines: lines_of(&run.source, &float64_uses),
            float64_advice: float64_advice(&run.source, advice),
        })
    }
}

impl Run {
    /// After a launch that did not run, values are wrong; and a rehearsal has less time and fewer devices than a run.
    fn would_also_fail_with(&mut self, error: &Diagnostic) -> bool {
        let log = self.log();
        log.refusal == Some(error.span)
            || is_certain(error)
            || error.code == Code::Launch
            || !log.has_launched && matches!(error.code, Code::Type | Code::OutOfBounds)
    }

    fn has_compiled(&mut self, kernel: &str) -> bool {
        self.vm.state::<Variants>().all().any(|lowered| *lowered.kernel.name == *kernel)
    }
}

fn float64_advice(source: &Source, advice: Vec<(Span, String)>) -> Vec<(u32, String)> {
    let placed = advice.into_iter().filter(|(span, _)| !span.is_none());
    let mut by_line = BTreeMap::new();
    by_line.extend(placed.map(|(span, text)| (source.position(span).line, text)));
    by_line.into_iter().collect()
}

/// A name in a kernel that was compiled for several lists of types has a line for each.
fn hovers(source: &Source, types: &[(Span, String)]) -> Vec<HoverType> {
    let mut texts: BTreeMap<Span, Vec<&str>> = BTreeMap::new();
    for (span, text) in types {
        let known = texts.entry(*span).or_default();
        if !known.contains(&&**text) {
            known.push(text);
        }
    }
    texts
        .into_iter()
        .filter_map(|(span, texts)| Some(HoverType { place: place(source, span)?, text: texts.join("\n") }))
        .collect()
}

fn lines_of(source: &Source, spans: &[Span]) -> Vec<u32> {
    let mut lines: Vec<u32> =
        spans.iter().filter(|span| !span.is_none()).map(|&span| source.position(span).line).collect();
    lines.arrange();
    lines.dedup();
    lines
}
