//! The lesson's side: its check makes each case's inputs, answer and bounds, which leave it as plain copies.

use super::budget::{Bound, Measure};
use super::{global, isolated_run};
use crate::array::Array;
use crate::host::Value;
use crate::host::modules::numpy::array_of;
use crate::session::run::Run;
use crate::session::{Answer, Document, Event, Refusal, RunOptions, Severity, Submission};
use crate::sim::Logbook;
use crate::source::limits;

pub(super) struct Reference {
    run: Run,
    pub cases: u32,
}

pub(super) enum Input {
    Array(Array),
    /// A `bool`, an `int` or a `float`.
    Number(Value),
}

impl Input {
    pub fn as_array(&self) -> Answer<Array> {
        Ok(Array::from_scalar(match self {
            Self::Array(array) => return Ok(array.clone()),
            Self::Number(Value::Int(number)) => (*number).into(),
            Self::Number(Value::Float(number)) => (*number).into(),
            Self::Number(truth) => matches!(truth, Value::Bool(true)).into(),
        })?)
    }
}

pub(super) struct Case {
    pub inputs: Vec<(String, Input)>,
    pub expected: Array,
    pub tolerance: f64,
    pub bounds: Vec<Bound>,
}

fn broken(fault: impl std::fmt::Display) -> Refusal {
    Refusal(format!("the lesson's check is broken: {fault}"))
}

impl Reference {
    pub async fn load(submission: &Submission) -> Answer<Self> {
        let options = RunOptions { time_limit: Some(submission.time_limit), ..RunOptions::default() };
        let mut reference = Self {
            run: isolated_run(&Document::new("lesson", &*submission.check), options, &Logbook::default())?,
            cases: 0,
        };
        reference.run.load_document();
        reference.complete().await?;
        if let Some(name) = ["SIZES", "inputs", "expected"].iter().find(|name| global(&reference.run, name).is_none()) {
            return Err(broken(format!("it does not define `{name}`")));
        }
        reference.run.load_code(include_str!("reference.py"));
        reference.complete().await?;
        reference.cases = match global(&reference.run, "__cases") {
            Some(Value::Int(cases @ 1..=limits::GRADED_INPUTS)) => cases as u32,
            _ => return Err(broken(format!("`SIZES` must list from 1 to {} sizes", limits::GRADED_INPUTS))),
        };
        Ok(reference)
    }

    pub async fn case(&mut self, index: u32, seed: u32) -> Answer<Case> {
        self.run.load_code(&format!("__case = __describe({index}, {seed})"));
        self.complete().await?;
        let described = global(&self.run, "__case").unwrap_or_default();
        let [inputs, expected, Value::Float(tolerance), bounds] = &items(&described)[..] else {
            return Err(broken("it ended early"));
        };
        Ok(Case {
            inputs: items(inputs).iter().map(input).collect::<Answer<_>>()?,
            expected: array_of(expected).ok_or_else(|| broken("`expected` must return an array"))?.copy()?,
            tolerance: *tolerance,
            bounds: items(bounds).iter().map(bound).collect::<Answer<_>>()?,
        })
    }

    async fn complete(&mut self) -> Answer<()> {
        let mut error = None;
        let mut note = |event| match event {
            Event::Found(finding) if finding.severity == Severity::Error => error = Some(finding),
            _ => {}
        };
        self.run.complete(&mut note).await;
        error.map_or(Ok(()), |error| match error.place {
            Some(place) => Err(broken(format!("line {}: {}", place.line, error.message))),
            None => Err(broken(error.message)),
        })
    }
}

fn items(value: &Value) -> Vec<Value> {
    value.as_sequence().unwrap_or_default()
}

fn input(pair: &Value) -> Answer<(String, Input)> {
    let [Value::Str(name), value] = &items(pair)[..] else { return Err(broken("each input needs a name")) };
    let input = match (array_of(value), value) {
        (Some(array), _) => Input::Array(array.copy()?),
        (None, Value::Bool(_) | Value::Int(_) | Value::Float(_)) => Input::Number(value.clone()),
        (None, _) => return Err(broken(format!("the input `{name}` is neither an array nor a number"))),
    };
    Ok((name.to_string(), input))
}

fn bound(triple: &Value) -> Answer<Bound> {
    let [Value::Str(name), Value::Int(count @ 0..), Value::Bool(is_minimum)] = &items(triple)[..] else {
        return Err(broken("a budget is a name with a count that is not negative"));
    };
    let known = || <Measure as strum::VariantNames>::VARIANTS.join(", ");
    let measure = name.parse().map_err(|_| broken(format!("there is no budget `{name}`; there are {}", known())))?;
    Ok(Bound { measure, count: count.unsigned_abs(), is_minimum: *is_minimum })
}
