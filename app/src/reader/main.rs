//! Reads lessons and notebooks for the page, which loads this module only when it has one to read.

mod notebook;
mod wire;

use ndlab::session::lesson;
use wasm_bindgen::prelude::*;

use wire::Lesson;

fn main() {
    console_error_panic_hook::set_once();
}

/// A [`Lesson`], encoded by postcard.
#[wasm_bindgen]
pub fn lesson(text: &str) -> Result<Vec<u8>, String> {
    let lesson = lesson::Lesson::parse(text).map_err(|error| error.to_string())?;
    let mut digest = flate2::Crc::new();
    digest.update(text.as_bytes());
    let plain = Lesson {
        title: lesson.title().to_owned(),
        check: lesson.check().to_owned(),
        digest: digest.sum(),
        cuda: lesson.edition(lesson::Spelling::Cuda).clone(),
        sycl: lesson.edition(lesson::Spelling::Sycl).clone(),
    };
    postcard::to_stdvec(&plain).map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub fn notebook(json: &str) -> Result<String, String> {
    notebook::to_program(json)
}
