//! Asks the reader, a module of its own, what a lesson or a notebook holds.

#[path = "../reader/wire.rs"]
mod wire;

use js_sys::Uint8Array;
use ndlab::session::lesson::{Edition, Spelling};
use wasm_bindgen::prelude::*;

use crate::browser::describe_error;
pub use wire::Lesson;

#[wasm_bindgen(raw_module = "./reading.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readLesson)]
    async fn read_lesson(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = readNotebook)]
    async fn read_notebook(json: &str) -> Result<JsValue, JsValue>;
}

pub async fn lesson(text: &str) -> Result<Lesson, String> {
    let bytes = read_lesson(text).await.map_err(|error| describe_error(&error))?;
    postcard::from_bytes(&Uint8Array::new(&bytes).to_vec()).map_err(|error| error.to_string())
}

/// The notebook as one program.
pub async fn notebook(json: &str) -> Result<String, String> {
    Ok(read_notebook(json).await.map_err(|error| describe_error(&error))?.as_string().unwrap_or_default())
}

impl Lesson {
    pub fn edition(&self, spelling: Spelling) -> &Edition {
        match spelling {
            Spelling::Cuda => &self.cuda,
            Spelling::Sycl => &self.sycl,
        }
    }

    pub fn has_both_spellings(&self) -> bool {
        self.cuda.spelling != self.sycl.spelling
    }
}
