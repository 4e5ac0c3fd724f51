//! The launch form, as half-typed text, and its reading as a launch.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{
    ArraySummary, Binding, Dialect, Event, Fill, KernelSummary, LaunchForm, LaunchSummary, NewArray, Parameter,
    ParameterKind, Request,
};

use super::{EditorCommand, Playground};
use crate::wording::joined;

/// Where an argument comes from.
#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    Array(String),
    NewArray,
    Number,
    LocalMemory,
}

/// It holds the fields of every source, so that trying another source loses nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Argument {
    pub parameter: String,
    pub source: Source,
    pub dtype: String,
    pub shape: String,
    pub fill: Fill,
    pub number: String,
    /// The array that a launch last made from these fields.
    made: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Draft {
    pub kernel: String,
    pub dialect: Dialect,
    pub arguments: Vec<Argument>,
    pub global: Vec<String>,
    /// As long as `global`. All blank leaves the choice to the engine.
    pub local: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Form {
    pub draft: RwSignal<Option<Draft>>,
    /// Why the last launch was refused.
    pub problem: RwSignal<Option<String>>,
    /// Whether a person has filled it in, so that a run should not overwrite it.
    is_touched: StoredValue<bool>,
}

impl Argument {
    fn new(parameter: &Parameter, binding: Option<&Binding>, global: &[u64], arrays: &[ArraySummary]) -> Self {
        let mut argument = Self {
            parameter: parameter.name.clone(),
            source: if parameter.kind == ParameterKind::Scalar { Source::Number } else { Source::NewArray },
            dtype: parameter.dtype.clone().unwrap_or_else(|| "float32".to_owned()),
            shape: joined(global, ", "),
            fill: Fill::Zeros,
            number: "1".to_owned(),
            made: None,
        };
        match binding {
            Some(Binding::Array(name)) => {
                argument.source = Source::Array(name.clone());
                if let Some(array) = arrays.iter().find(|array| array.name == *name) {
                    argument.describe(&array.dtype, &array.shape);
                }
            }
            Some(Binding::New(array)) => {
                argument.source = Source::NewArray;
                argument.describe(&array.dtype, &array.shape);
                argument.fill = array.fill.clone();
            }
            Some(Binding::Scalar(number)) => (argument.source, argument.number) = (Source::Number, number.clone()),
            Some(Binding::Local { dtype, shape }) => {
                argument.source = Source::LocalMemory;
                argument.describe(dtype, shape);
            }
            _ => {}
        }
        argument
    }

    fn describe(&mut self, dtype: &str, shape: &[u64]) {
        (self.dtype, self.shape) = (dtype.to_owned(), joined(shape, ", "));
    }

    pub fn read_shape(&self) -> Result<Vec<u64>, String> {
        let sizes = self.shape.split([',', 'x', '×', '(', ')', ' ']).filter(|size| !size.is_empty());
        let shape: Option<Vec<u64>> = sizes.map(read_size).collect();
        let hint = || format!("the shape of `{}` should be sizes with commas, such as 16, 32", self.parameter);
        shape.filter(|shape| !shape.is_empty()).ok_or_else(hint)
    }

    /// The parameter's name, unless an array of the program has that.
    fn new_name(&self, arrays: &[ArraySummary]) -> String {
        let mut name = self.parameter.clone();
        while self.made.as_ref() != Some(&name) && arrays.iter().any(|array| array.name == name) {
            name.push_str("_new");
        }
        name
    }

    fn read(&self, arrays: &[ArraySummary]) -> Result<Binding, String> {
        let dtype = self.dtype.clone();
        Ok(match &self.source {
            Source::Array(name) => Binding::Array(name.clone()),
            Source::NewArray => {
                let (name, shape) = (self.new_name(arrays), self.read_shape()?);
                Binding::New(NewArray { name, dtype, shape, fill: self.fill.clone() })
            }
            Source::Number if self.number.trim().is_empty() => {
                return Err(format!("`{}` needs a value", self.parameter));
            }
            Source::Number => Binding::Scalar(self.number.clone()),
            Source::LocalMemory => Binding::Local { dtype, shape: self.read_shape()? },
        })
    }
}

/// A whole number above 0, which may be written as in Python: `1_000_000`.
pub fn read_size(text: &str) -> Option<u64> {
    text.trim().replace('_', "").parse().ok().filter(|size| *size > 0)
}

impl Draft {
    fn new(kernel: &KernelSummary, arrays: &[ArraySummary]) -> Self {
        let form = &kernel.form;
        let argument = |(index, parameter)| Argument::new(parameter, form.arguments.get(index), &form.global, arrays);
        let texts = |sizes: &Vec<u64>| sizes.iter().map(u64::to_string).collect();
        Self {
            kernel: kernel.name.clone(),
            dialect: kernel.dialect,
            arguments: kernel.parameters.iter().enumerate().map(argument).collect(),
            global: texts(&form.global),
            local: form.local.as_ref().map_or_else(|| vec![String::new(); form.global.len()], texts),
        }
    }

    pub fn set_dimensions(&mut self, count: usize) {
        let is_automatic = self.local.iter().all(|size| size.trim().is_empty());
        self.global.resize(count, "1".to_owned());
        self.local.resize(count, if is_automatic { String::new() } else { "1".to_owned() });
    }

    /// The global sizes, and the local ones if they are given.
    pub fn read_sizes(&self) -> Result<(Vec<u64>, Option<Vec<u64>>), String> {
        let read = |sizes: &[String]| sizes.iter().map(|size| read_size(size)).collect::<Option<Vec<u64>>>();
        let global = read(&self.global).ok_or("each global size should be a whole number above 0")?;
        if self.local.iter().all(|size| size.trim().is_empty()) {
            return Ok((global, None));
        }
        let local = read(&self.local).ok_or("give each local size as a whole number above 0, or leave all blank")?;
        Ok((global, Some(local)))
    }

    fn read(&self, arrays: &[ArraySummary]) -> Result<LaunchForm, String> {
        let (global, local) = self.read_sizes()?;
        let arguments = self.arguments.iter().map(|argument| argument.read(arrays)).collect::<Result<_, _>>()?;
        Ok(LaunchForm::new(&self.kernel, arguments, global, local))
    }

    fn fits(&self, kernel: &KernelSummary) -> bool {
        let names = self.arguments.iter().map(|argument| &argument.parameter);
        self.kernel == kernel.name && names.eq(kernel.parameters.iter().map(|parameter| &parameter.name))
    }
}

impl Form {
    pub fn new() -> Self {
        Self { draft: RwSignal::default(), problem: RwSignal::default(), is_touched: StoredValue::new(false) }
    }

    pub fn change(self, change: impl FnOnce(&mut Draft)) {
        self.keep();
        self.problem.set(None);
        if let Some(draft) = self.draft.write().as_mut() {
            change(draft);
        }
    }

    pub fn choose(self, kernel: &KernelSummary, arrays: &[ArraySummary]) {
        self.is_touched.set_value(false);
        self.problem.set(None);
        self.draft.set(Some(Draft::new(kernel, arrays)));
    }

    pub(super) fn keep(self) {
        self.is_touched.set_value(true);
    }

    pub(super) fn forget(self) {
        self.is_touched.set_value(false);
        self.problem.set(None);
        self.draft.set(None);
    }

    /// After a run: shows the program's own launch, unless a person has filled in one that still fits. A run that
    /// defined no kernel, as after a syntax error, leaves the form for the next.
    pub(super) fn follow(self, kernels: &[KernelSummary], arrays: &[ArraySummary], last: Option<&LaunchSummary>) {
        let draft = self.draft.get_untracked();
        let same_name = kernels.iter().find(|kernel| draft.as_ref().is_some_and(|draft| draft.kernel == kernel.name));
        let launched = kernels.iter().find(|kernel| last.is_some_and(|launch| launch.kernel == kernel.name));
        let Some(kernel) = same_name.or(launched).or(kernels.last()) else { return };
        if !(self.is_touched.get_value() && draft.is_some_and(|draft| draft.fits(kernel))) {
            return self.choose(kernel, arrays);
        }
        self.change(|draft| {
            for argument in &mut draft.arguments {
                argument.made = None;
                if matches!(&argument.source, Source::Array(name) if arrays.iter().all(|array| array.name != *name)) {
                    argument.source = Source::NewArray;
                }
            }
        });
    }

    /// The launch to make, or `None` with the problem shown.
    pub(super) fn submit(self, arrays: &[ArraySummary]) -> Option<LaunchForm> {
        let form = self.draft.read_untracked().as_ref()?.read(arrays);
        self.change(|draft| {
            for argument in draft.arguments.iter_mut().filter(|argument| argument.source == Source::NewArray) {
                argument.made = Some(argument.new_name(arrays));
            }
        });
        form.map_err(|problem| self.problem.set(Some(problem))).ok()
    }

    /// After a launch: the next one goes on from the arrays that this one made.
    pub(super) fn bind_made_arrays(self, arrays: &[ArraySummary]) {
        let mut draft = self.draft.write();
        for argument in draft.iter_mut().flat_map(|draft| &mut draft.arguments) {
            let made = arrays.iter().find(|array| Some(&array.name) == argument.made.as_ref());
            if let (Source::NewArray, Some(array)) = (&argument.source, made) {
                argument.source = Source::Array(array.name.clone());
            }
        }
    }
}

impl Playground {
    /// Adds the form's launch to the end of the document.
    pub fn copy_launch_as_code(self) {
        let Some(mut draft) = self.form.draft.get_untracked() else { return };
        // The code must make the arrays that only the form has made so far.
        for argument in &mut draft.arguments {
            if argument.made.clone().is_some_and(|made| argument.source == Source::Array(made)) {
                argument.source = Source::NewArray;
            }
        }
        let form = draft.read(&self.run.arrays.read_untracked());
        spawn_local(async move {
            match async { self.engine.ask(Request::LaunchCode(form?)).await }.await {
                Ok(Event::LaunchCode(code)) => self.editor_command.set(Some(EditorCommand::Append(code))),
                Ok(_) => {}
                Err(problem) => self.form.problem.set(Some(problem)),
            }
        });
    }
}
