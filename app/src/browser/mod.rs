//! Small services of the browser: files in and out, the clipboard, the address and media queries.
//!
//! It must not know the playground's state.

pub mod address;
pub mod files;
pub mod json;
pub mod site;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub fn describe_error(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| "no reason was given".to_owned())
}

/// A finite decimal number, as the browser reads it. Rust's own reader has a large table.
pub fn number_in(text: &str) -> Option<f64> {
    let is_decimal = !text.trim().is_empty() && !text.contains(['x', 'X', 'o', 'O', 'b', 'B']);
    Some(JsValue::from(text).unchecked_into_f64()).filter(|number| is_decimal && number.is_finite())
}

/// Whether the text reached the clipboard. Pages served without HTTPS have none.
pub async fn copy_text(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// Follows a media query for the life of the page.
pub fn media_matches(query: &str) -> ReadSignal<bool> {
    let (matches, set_matches) = signal(false);
    if let Ok(Some(list)) = window().match_media(query) {
        set_matches.set(list.matches());
        let watched = list.clone();
        let on_change = Closure::<dyn Fn()>::new(move || set_matches.set(watched.matches()));
        list.set_onchange(Some(on_change.into_js_value().unchecked_ref()));
    }
    matches
}

/// Tells the scripts in `www/src` of something.
pub fn announce(name: &str) {
    if let Ok(event) = web_sys::Event::new(name) {
        window().dispatch_event(&event).ok();
    }
}
