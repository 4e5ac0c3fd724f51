//! The fields that bind one parameter.

use leptos::prelude::*;
use ndlab::session::{Dialect, Fill};

use super::field;
use crate::state::form::{Argument, Source};
use crate::state::playground;
use crate::widgets::{Select, TextField};

const DTYPES: &str =
    "float32 float64 float16 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool complex64 complex128";

/// The sources other than arrays. A space keeps their names apart from any variable's.
const SOURCES: [(Source, &str); 3] =
    [(Source::NewArray, "New array"), (Source::Number, "A number"), (Source::LocalMemory, "Local memory")];

const FILLS: [(Fill, &str); 5] = [
    (Fill::Zeros, "zeros"),
    (Fill::Ones, "ones"),
    (Fill::Range, "0, 1, 2…"),
    (Fill::Random, "random"),
    (Fill::Value(String::new()), "a value"),
];

fn part<T: Default + PartialEq + Send + Sync + 'static>(index: usize, read: fn(&Argument) -> T) -> Memo<T> {
    field(move |draft| draft.arguments.get(index).map(read).unwrap_or_default())
}

fn setter(index: usize, write: fn(&mut Argument, String)) -> Callback<(String,)> {
    let form = playground().form;
    Callback::new(move |(text,)| {
        form.change(|draft| {
            if let Some(argument) = draft.arguments.get_mut(index) {
                write(argument, text);
            }
        });
    })
}

fn as_options<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(String, String)> {
    names.map(|name| (name.to_owned(), name.to_owned())).collect()
}

#[component]
pub fn ArgumentRow(index: usize) -> impl IntoView {
    let name = part(index, |argument| argument.parameter.clone());
    // Every array is one case here, so that choosing another does not rebuild the fields.
    let source =
        part(index, |argument| Some(argument.source.clone()).filter(|source| !matches!(source, Source::Array(_))));
    let details = move || match (source.get(), name.get()) {
        (Some(Source::NewArray), name) => {
            view! { <Layout index name=name.clone() /> <Filling index name /> }.into_any()
        }
        (Some(Source::LocalMemory), name) => view! { <Layout index name /> }.into_any(),
        (Some(Source::Number), name) => {
            let value = part(index, |argument| argument.number.clone());
            let typed = setter(index, |argument, text| argument.number = text);
            view! { <TextField label=format!("Value of {name}") class="wide" value typed /> }.into_any()
        }
        (Some(Source::Array(_)) | None, _) => ().into_any(),
    };
    view! {
        <span class="mono">{name}</span>
        <div class="fields">{move || view! { <SourcePicker index name=name.get() /> }} {details}</div>
    }
}

#[component]
fn SourcePicker(index: usize, name: String) -> impl IntoView {
    let arrays = playground().run.arrays;
    let value = part(index, |argument| match &argument.source {
        Source::Array(name) => name.clone(),
        other => SOURCES.iter().filter(|(source, _)| source == other).map(|(_, name)| *name).collect(),
    });
    let takes_local_memory = field(|draft| matches!(draft.dialect, Dialect::Dpex | Dialect::C));
    let options = Signal::derive(move || {
        let others = SOURCES.iter().filter(|(source, _)| *source != Source::LocalMemory || takes_local_memory.get());
        as_options(arrays.read().iter().map(|array| array.name.as_str()).chain(others.map(|(_, name)| *name)))
    });
    let chosen = setter(index, |argument, chosen| {
        let named = SOURCES.into_iter().find(|(_, name)| *name == chosen);
        argument.source = named.map_or(Source::Array(chosen), |(source, _)| source);
    });
    view! { <Select label=format!("Argument {name}") options value chosen /> }
}

#[component]
fn Layout(index: usize, name: String) -> impl IntoView {
    let dtype = part(index, |argument| argument.dtype.clone());
    let chosen = setter(index, |argument, dtype| argument.dtype = dtype);
    let shape = part(index, |argument| argument.shape.clone());
    let typed = setter(index, |argument, shape| argument.shape = shape);
    let invalid = part(index, |argument| argument.read_shape().is_err());
    let (dtype_label, shape_label) = (format!("Type of {name}"), format!("Shape of {name}"));
    view! {
        <Select label=dtype_label options=as_options(DTYPES.split(' ')) value=dtype chosen />
        <TextField label=shape_label placeholder="shape" value=shape typed invalid />
    }
}

#[component]
fn Filling(index: usize, name: String) -> impl IntoView {
    let value = part(index, |argument| {
        let kind = std::mem::discriminant(&argument.fill);
        FILLS.iter().filter(|(fill, _)| std::mem::discriminant(fill) == kind).map(|(_, name)| *name).collect::<String>()
    });
    let chosen = setter(index, |argument, chosen| {
        argument.fill = FILLS.into_iter().find(|(_, name)| *name == chosen).map_or(Fill::Zeros, |(fill, _)| fill);
    });
    let has_number = part(index, |argument| matches!(argument.fill, Fill::Value(_)));
    let number =
        part(index, |argument| if let Fill::Value(text) = &argument.fill { text.clone() } else { String::new() });
    let typed = setter(index, |argument, text| argument.fill = Fill::Value(text));
    let (fill_label, number_label) = (format!("Fill of {name}"), format!("Fill value of {name}"));
    let number_field =
        move || view! { <TextField label=number_label.clone() placeholder="value" value=number typed /> };
    view! {
        <Select label=fill_label options=as_options(FILLS.iter().map(|(_, name)| *name)) value chosen />
        {move || has_number.get().then(&number_field)}
    }
}
