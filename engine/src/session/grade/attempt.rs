//! The learner's side: a fresh run of the program, and one call of its `solve` on sealed inputs.

use super::comparison::{Comparison, excerpt};
use super::reference::{Case, Input};
use super::{budget, example, global, isolated_run};
use crate::array::seal::{self, Seal};
use crate::array::{Array, Pending};
use crate::host::Value;
use crate::host::modules::numpy::ArrayObject;
use crate::session::finding::finding;
use crate::session::run::Run;
use crate::session::{Answer, Event, Finding, Rejection, RunOptions, Severity, Submission};
use crate::sim::Logbook;
use crate::source::{Code, Diagnostic, Span, limits};

/// A program may run on past these, but it does not pass with one.
const FATAL_WARNINGS: [Code; 6] = [
    Code::OutOfBounds,
    Code::DataRace,
    Code::BarrierDivergence,
    Code::UninitializedRead,
    Code::DivisionByZero,
    Code::MissingWait,
];

pub(super) struct Attempt {
    pub run: Run,
    pub logbook: Logbook,
    output: String,
}

impl Attempt {
    pub fn new(submission: &Submission, schedule: u64) -> Answer<Self> {
        let (time_limit, schedule) = (Some(submission.time_limit), Some(schedule));
        let options = RunOptions { time_limit, schedule, profile: true, ..RunOptions::default() };
        let logbook = Logbook::default();
        Ok(Self { run: isolated_run(&submission.document, options, &logbook)?, logbook, output: String::new() })
    }

    /// Judges everything but the budgets.
    pub async fn solve(&mut self, case: &Case) -> Answer<Option<Rejection>> {
        if let Some(rejection) = self.import().await {
            return Ok(Some(rejection));
        }
        let seal = Seal::default();
        let arguments = case.inputs.iter().map(|(_, input)| sealed(input, &seal)).collect::<Answer<Vec<_>>>()?;
        self.run.vm.set_global("__arguments", Value::tuple(arguments));
        self.run.ends_with_wait = false;
        self.run.load_code("__result = solve(*__arguments)");
        let fault = self.complete().await;
        seal.lift();
        let returned = global(&self.run, "__result").unwrap_or_default();
        match (returned.downcast::<ArrayObject>().filter(|object| object.flavour.on_host), fault) {
            (Some(result), fault) => self.judge(case, &result.array(), fault).await,
            (None, Some(fault)) => self.blame(case, fault).map(Some),
            (None, None) => {
                let message = format!("`solve` must return a NumPy array, but it returned {}", returned.type_name());
                self.reject(case, "interface", message).map(Some)
            }
        }
    }

    /// Runs the file as a module, so that its example does not run.
    async fn import(&mut self) -> Option<Rejection> {
        self.run.vm.set_global("__name__", "submission".into());
        self.run.load_document();
        if let Some(fault) = self.complete().await {
            let (reason, message) = (fault.code.clone(), fault.message.clone());
            return Some(Rejection { reason, message, finding: Some(fault), ..Rejection::default() });
        }
        budget::reset(&mut self.run, &self.logbook);
        let message = "the program must define a function `solve`, as the starter does".to_owned();
        let is_missing = global(&self.run, "solve").is_none();
        is_missing.then(|| Rejection { reason: "interface".to_owned(), message, ..Rejection::default() })
    }

    async fn judge(&mut self, case: &Case, result: &Array, fault: Option<Finding>) -> Answer<Option<Rejection>> {
        // This is the read that the caller of `solve` would make, and the runtime notices if it comes too soon.
        Pending::retry(|| result.read().map(drop)).await?;
        let early = self.run.runtime.take_diagnostics().into_iter().next().map(at_its_label);
        let late = early.or_else(|| seal::check_order(result).err());
        let fault = fault.or_else(|| late.map(|late| finding(&self.run.source, &late)));
        let comparison = Comparison::new(&case.expected, result, case.tolerance)?;
        let mut rejection = match (fault, comparison.complaint()) {
            (Some(fault), None) => return self.blame(case, fault).map(Some),
            (Some(fault), Some(_)) if !is_race_of_equal_writes(&fault) => self.blame(case, fault)?,
            (_, Some(message)) => self.reject(case, "wrong-answer", message)?,
            (None, None) if self.run.log().recent.is_empty() => {
                let idle =
                    Diagnostic::error(Code::HostWork, Span::NONE, "the answer is right, but no kernel was launched");
                return self.blame(case, finding(&self.run.source, &idle)).map(Some);
            }
            (None, None) => return Ok(None),
        };
        for (shown, (name, input)) in rejection.inputs.iter_mut().zip(&case.inputs) {
            *shown = comparison.beside(name, &input.as_array()?)?;
        }
        let (expected, actual) = comparison.excerpts()?;
        Ok(Some(Rejection { expected: Some(expected), actual: Some(actual), ..rejection }))
    }

    pub fn reject(&self, case: &Case, reason: &str, message: String) -> Answer<Rejection> {
        let inputs =
            case.inputs.iter().map(|(name, input)| excerpt(name, &input.as_array()?)).collect::<Answer<_>>()?;
        let (reason, example, output) = (reason.to_owned(), example::code(case)?, self.output.clone());
        Ok(Rejection { reason, message, inputs, example, output, ..Rejection::default() })
    }

    fn blame(&self, case: &Case, fault: Finding) -> Answer<Rejection> {
        let rejection = self.reject(case, &fault.code, fault.message.clone())?;
        Ok(Rejection { finding: Some(fault), expected: Some(excerpt("expected", &case.expected)?), ..rejection })
    }

    /// Runs what was loaded, and gives its first fault, even if the program caught it.
    async fn complete(&mut self) -> Option<Finding> {
        let (mut fault, output) = (None, &mut self.output);
        let mut note = |event| match event {
            Event::Found(finding) if fault.is_none() && is_fatal(&finding) => fault = Some(finding),
            Event::Output(text) => {
                let room = limits::GRADED_OUTPUT_BYTES.saturating_sub(output.len());
                output.push_str(&text[..text.floor_char_boundary(room)]);
            }
            _ => {}
        };
        self.run.complete(&mut note).await;
        fault.or(self.run.log().fault.take().map(|caught| finding(&self.run.source, &caught)))
    }
}

fn is_fatal(finding: &Finding) -> bool {
    match finding.severity {
        Severity::Error => true,
        Severity::Warning => finding.code.parse().is_ok_and(|code| FATAL_WARNINGS.contains(&code)),
        Severity::Note => false,
    }
}

/// Such a race cannot be the cause of a wrong answer, so it would only distract from one.
fn is_race_of_equal_writes(finding: &Finding) -> bool {
    finding.severity == Severity::Warning && finding.code.parse() == Ok(Code::DataRace)
}

/// The grader's read has no line, so the command that was not waited for takes the blame.
fn at_its_label(fault: Diagnostic) -> Diagnostic {
    let span = fault.labels.first().map_or(Span::NONE, |label| label.span);
    fault.at(span).note("`solve` returned before this had finished, and its caller then read the result")
}

fn sealed(input: &Input, seal: &Seal) -> Answer<Value> {
    match input {
        Input::Number(number) => Ok(number.clone()),
        Input::Array(array) => {
            let copy = array.copy()?;
            copy.storage().set_seal(seal.clone());
            Ok(copy.into())
        }
    }
}
