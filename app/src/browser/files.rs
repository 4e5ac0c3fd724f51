//! Reading the files that a person chose, and handing files back.

use std::time::Duration;

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, FileList, HtmlCanvasElement, Url};

use super::describe_error;

/// A saved picture is enlarged until its longer side has this many pixels.
const LEAST_PICTURE_SIDE: u32 = 512;

#[wasm_bindgen(raw_module = "./images.js")]
extern "C" {
    #[wasm_bindgen(js_name = convertToPng)]
    fn convert_to_png(file: &Blob) -> Promise;
    #[wasm_bindgen(js_name = canvasToPng)]
    fn canvas_to_png(canvas: &HtmlCanvasElement, least_side: u32) -> Promise;
}

pub fn listed(list: Option<FileList>) -> Vec<File> {
    list.map(|list| (0..list.length()).filter_map(|index| list.get(index)).collect()).unwrap_or_default()
}

async fn bytes_of(promise: Promise) -> Result<Vec<u8>, String> {
    let buffer = JsFuture::from(promise).await.map_err(|error| describe_error(&error))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

pub async fn read(file: &File) -> Result<Vec<u8>, String> {
    bytes_of(file.array_buffer()).await
}

/// Decodes UTF-8, less any byte-order mark.
pub async fn read_text(file: &File) -> Result<String, String> {
    let text = JsFuture::from(file.text()).await.map_err(|error| describe_error(&error))?;
    Ok(text.as_string().unwrap_or_default())
}

pub async fn read_as_png(file: &File) -> Result<Vec<u8>, String> {
    bytes_of(convert_to_png(file)).await
}

pub async fn picture_of(canvas: &HtmlCanvasElement) -> Result<Vec<u8>, String> {
    bytes_of(canvas_to_png(canvas, LEAST_PICTURE_SIDE)).await
}

pub fn download(name: &str, bytes: &[u8]) -> Result<(), String> {
    // With no type, a browser would guess one and add its extension to the name.
    let options = web_sys::BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let address = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)
        .and_then(|blob| Url::create_object_url_with_blob(&blob))
        .map_err(|error| describe_error(&error))?;
    let link = document().create_element("a").map_err(|error| describe_error(&error))?;
    let link: web_sys::HtmlAnchorElement = link.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    // The browser reads the bytes some time after the click.
    set_timeout(move || drop(Url::revoke_object_url(&address)), Duration::from_secs(60));
    Ok(())
}
