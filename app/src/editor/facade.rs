//! The calls of `www/src/editor/index.ts`, which documents them.

use js_sys::{Object, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    type Editor;
    #[wasm_bindgen(constructor)]
    fn new(parent: &HtmlElement, label: &str, hooks: Option<Object>) -> Editor;
    #[wasm_bindgen(method)]
    fn open(editor: &Editor, text: &str, language: &str);
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(editor: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = setLanguage)]
    fn set_language(editor: &Editor, language: &str);
    #[wasm_bindgen(method)]
    fn append(editor: &Editor, lines: &str);
    #[wasm_bindgen(method)]
    fn select(editor: &Editor, from: u32, to: u32);
    #[wasm_bindgen(method)]
    fn reveal(editor: &Editor, line: u32);
    #[wasm_bindgen(method, js_name = setUnderlines)]
    fn set_underlines(editor: &Editor, underlines: JsValue);
    #[wasm_bindgen(method, js_name = setHovers)]
    fn set_hovers(editor: &Editor, hovers: JsValue);
    #[wasm_bindgen(method, js_name = setGutter)]
    fn set_gutter(editor: &Editor, name: &str, marks: JsValue);
    #[wasm_bindgen(method)]
    fn destroy(editor: &Editor);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    C,
    Wgsl,
    Plain,
}

impl Language {
    fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::C => "c",
            Self::Wgsl => "wgsl",
            Self::Plain => "plain",
        }
    }
}

#[derive(Serialize)]
pub struct Underline {
    pub from: u32,
    pub to: u32,
    pub severity: &'static str,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Serialize)]
pub struct Hover {
    pub from: u32,
    pub to: u32,
    pub text: String,
}

#[derive(Serialize)]
pub struct LineMark {
    pub line: u32,
    pub text: String,
    pub title: String,
    pub style: &'static str,
}

#[derive(Serialize)]
pub struct Names {
    pub from: u32,
    pub names: Vec<Name>,
}

#[derive(Serialize)]
pub struct Name {
    pub name: String,
    pub kind: &'static str,
    pub signature: String,
    pub doc: String,
}

/// What a writable editor calls.
pub struct Hooks {
    pub edited: Closure<dyn Fn(String)>,
    pub gutter_clicked: Closure<dyn Fn(String, u32)>,
    /// Gives a promise of [`Names`].
    pub complete: Closure<dyn Fn(u32) -> js_sys::Promise>,
}

/// A CodeMirror view, which lasts as long as this does.
pub struct CodeMirror {
    editor: Editor,
    _hooks: Option<Hooks>,
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

impl CodeMirror {
    pub fn new(parent: &HtmlElement, label: &str, hooks: Option<Hooks>) -> Self {
        let object = hooks.as_ref().map(|hooks| {
            let object = Object::new();
            let set = |name: &str, hook: &JsValue| Reflect::set(&object, &name.into(), hook).unwrap_throw();
            set("edited", hooks.edited.as_ref());
            set("gutterClicked", hooks.gutter_clicked.as_ref());
            set("complete", hooks.complete.as_ref());
            object
        });
        Self { editor: Editor::new(parent, label, object), _hooks: hooks }
    }

    pub fn open(&self, text: &str, language: Language) {
        self.editor.open(text, language.name());
    }

    pub fn set_language(&self, language: Language) {
        self.editor.set_language(language.name());
    }

    pub fn set_text(&self, text: &str) {
        self.editor.set_text(text);
    }

    pub fn append(&self, lines: &str) {
        self.editor.append(lines);
    }

    pub fn select(&self, from: u32, to: u32) {
        self.editor.select(from, to);
    }

    pub fn reveal(&self, line: u32) {
        self.editor.reveal(line);
    }

    pub fn set_underlines(&self, underlines: &[Underline]) {
        self.editor.set_underlines(to_js(&underlines));
    }

    pub fn set_hovers(&self, hovers: &[Hover]) {
        self.editor.set_hovers(to_js(&hovers));
    }

    pub fn set_gutter(&self, name: &str, marks: &[LineMark]) {
        self.editor.set_gutter(name, to_js(&marks));
    }
}

impl Drop for CodeMirror {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}
