//! Runs a request to its end, and tells JavaScript what came of it.

use js_sys::{Array, Object, Reflect, Uint8Array};
use ndlab::session::{
    ArrayData, ArraySummary, Checking, Document, Event, Finding, KernelSummary, Request, RunOptions, Session, Severity,
};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::tasks::Tasks;

pub fn set(object: &Object, key: &str, value: &JsValue) {
    Reflect::set(object, &key.into(), value).unwrap_throw();
}

pub fn error(message: &str) -> JsValue {
    js_sys::Error::new(message).into()
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// Whether the run keeps each launch, and which arrays it wrote.
    #[serde(skip)]
    pub is_for_launches: bool,
    device: Option<String>,
    check: Option<bool>,
    args: Option<Vec<String>>,
    time_limit: Option<f64>,
    file_name: Option<String>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    files: JsValue,
}

const OPTION_NAMES: [&str; 6] = ["device", "check", "args", "timeLimit", "files", "fileName"];

impl Options {
    pub fn read(object: Option<Object>) -> Result<Self, JsValue> {
        let Some(object) = object else { return Ok(Self::default()) };
        let mut names = Object::keys(&object).into_iter().filter_map(|key| key.as_string());
        if let Some(name) = names.find(|name| !OPTION_NAMES.contains(&name.as_str())) {
            return Err(error(&format!("there is no option `{name}`; the options are {}", OPTION_NAMES.join(", "))));
        }
        serde_wasm_bindgen::from_value(object.into())
            .map_err(|problem| error(&format!("an option has the wrong type ({problem})")))
    }

    fn files(&self) -> Result<Vec<(String, Vec<u8>)>, JsValue> {
        let entries = self.files.dyn_ref().map(Object::entries).unwrap_or_default();
        let file = |entry: JsValue| {
            let entry: Array = entry.unchecked_into();
            let name = entry.get(0).as_string().unwrap_or_default();
            let content = entry.get(1);
            let bytes =
                content.as_string().map(String::into_bytes).or_else(|| content.dyn_ref().map(Uint8Array::to_vec));
            let bytes = bytes.ok_or_else(|| error(&format!("the file {name} should be a string or a Uint8Array")))?;
            Ok((name, bytes))
        };
        entries.iter().map(file).collect()
    }
}

#[derive(Default)]
pub struct Report {
    device: String,
    stdout: String,
    stderr: String,
    findings: Vec<Finding>,
    refusal: Option<String>,
    pub kernels: Vec<KernelSummary>,
    pub arrays: Vec<ArraySummary>,
}

impl Report {
    pub async fn of_program(session: &mut Session, source: String, options: Options) -> Result<Self, JsValue> {
        let mut names = Vec::new();
        for (name, bytes) in options.files()? {
            names.push(name.clone());
            session.ask(Request::PutFile { name, bytes }).await;
        }
        let mut settings = RunOptions::default();
        (settings.device, settings.time_limit) = (options.device, options.time_limit);
        settings.arguments = options.args.unwrap_or_default();
        settings.track_changes = options.is_for_launches;
        settings.checking = match options.check {
            Some(true) => Checking::Always,
            Some(false) => Checking::Never,
            None => Checking::OnSimulator,
        };
        let document = Document::new(options.file_name.as_deref().unwrap_or("program.py"), source);
        let report = Self::of(session, Request::Run { document, options: settings }).await;
        for name in names {
            session.ask(Request::RemoveFile { name }).await;
        }
        report
    }

    /// The caller's event loop keeps turning meanwhile.
    pub async fn of(session: &mut Session, request: Request) -> Result<Self, JsValue> {
        let (mut report, mut tasks) = (Self::default(), Tasks::new());
        session.handle(request, &mut |event| report.record(event)).await;
        while session.is_busy() {
            session.advance(&mut |event| report.record(event)).await;
            tasks.let_messages_in().await;
        }
        report.refusal.take().map_or(Ok(report), |reason| Err(error(&reason)))
    }

    fn record(&mut self, event: Event) {
        match event {
            Event::Output(text) => self.stdout.push_str(&text),
            Event::ErrorOutput(text) => self.stderr.push_str(&text),
            Event::Found(finding) => self.findings.push(finding),
            Event::Kernels(kernels) => self.kernels = kernels,
            Event::Arrays(arrays) => self.arrays = arrays,
            Event::Finished(summary) => self.device = summary.device,
            Event::Refused(reason) => self.refusal = Some(reason),
            _ => {}
        }
    }

    fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.severity == Severity::Error)
    }

    /// Makes an error in the program a `ProgramError`.
    pub fn succeeded(self) -> Result<Self, JsValue> {
        let Some(finding) = self.first_error() else { return Ok(self) };
        let failure = js_sys::Error::new(&finding.rendered);
        set(&failure, "diagnostics", &self.diagnostics());
        Err(failure.into())
    }

    pub fn to_js(&self) -> Object {
        let object = Object::new();
        set(&object, "ok", &self.first_error().is_none().into());
        set(&object, "device", &self.device.as_str().into());
        set(&object, "stdout", &self.stdout.as_str().into());
        set(&object, "stderr", &self.stderr.as_str().into());
        set(&object, "diagnostics", &self.diagnostics());
        object
    }

    fn diagnostics(&self) -> Array {
        let diagnostic = |finding: &Finding| {
            let object = Object::new();
            set(&object, "severity", &serde_wasm_bindgen::to_value(&finding.severity).unwrap_throw());
            for (key, text) in [("code", &finding.code), ("message", &finding.message), ("rendered", &finding.rendered)]
            {
                set(&object, key, &text.into());
            }
            if let Some(place) = finding.place {
                set(&object, "line", &place.line.into());
                set(&object, "column", &place.column.into());
            }
            object
        };
        self.findings.iter().map(diagnostic).collect()
    }
}

/// The one event that answers a request.
pub async fn answer(session: &mut Session, request: Request) -> Result<Option<Event>, JsValue> {
    match session.ask(request).await.pop() {
        Some(Event::Refused(reason)) => Err(error(&reason)),
        event => Ok(event),
    }
}

pub async fn fetch(session: &mut Session, name: &str) -> Result<ArrayData, JsValue> {
    match answer(session, Request::GetArray { name: name.to_owned() }).await? {
        Some(Event::Array(array)) => Ok(array),
        _ => Err(error(&format!("`{name}` could not be read"))),
    }
}
