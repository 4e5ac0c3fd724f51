//! A program and its right result.

use std::collections::BTreeMap;

use serde::Deserialize;

/// A program of the corpus.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its group and file name, such as `core/vector-add`.
    pub name: String,
    pub program: String,
    pub(crate) expected: Expected,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Expected {
    pub arrays: Option<BTreeMap<String, ExpectedArray>>,
    pub rtol: f64,
    pub atol: f64,
    pub stdout: Vec<String>,
    pub unordered: bool,
    pub diagnostic: Option<ExpectedDiagnostic>,
    /// The backends that can find the fault, or run a right program, if not all can.
    pub devices: Option<Vec<String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExpectedArray {
    pub dtype: String,
    pub shape: Vec<u64>,
    pub values: Vec<serde_json::Value>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExpectedDiagnostic {
    pub code: String,
    pub lines: Vec<u32>,
}

impl Case {
    fn new(name: &str, program: &str, json: &str) -> Self {
        let expected = serde_json::from_str(json).unwrap_or_else(|error| panic!("{name}.json: {error}"));
        Self { name: name.to_owned(), program: program.to_owned(), expected }
    }

    /// False if the case is only about a fault that this device cannot find, or needs what it does not have.
    pub fn applies_to(&self, device: &str) -> bool {
        self.lists(device) || self.expected.diagnostic.is_some() && self.expected.arrays.is_some()
    }

    pub(crate) fn diagnostic_on(&self, device: &str) -> Option<&ExpectedDiagnostic> {
        self.expected.diagnostic.as_ref().filter(|_| self.lists(device))
    }

    fn lists(&self, device: &str) -> bool {
        self.expected.devices.as_ref().is_none_or(|backends| backends.iter().any(|listed| listed == backend(device)))
    }
}

pub(crate) fn backend(device: &str) -> &str {
    device.split(':').next().unwrap_or_default()
}

/// Every case under `tests/cases/`, in order of name.
#[cfg(not(target_arch = "wasm32"))]
pub fn cases() -> Vec<Case> {
    let read = |path: &std::path::Path| {
        std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    };
    let programs = crate::programs("cases");
    programs.iter().map(|(name, path)| Case::new(name, &read(path), &read(&path.with_extension("json")))).collect()
}

/// Every case under `tests/cases/`, in order of name.
#[cfg(target_arch = "wasm32")]
pub fn cases() -> Vec<Case> {
    let table = include!(concat!(env!("OUT_DIR"), "/cases.rs"));
    table.iter().map(|(name, program, json)| Case::new(name, program, json)).collect()
}
