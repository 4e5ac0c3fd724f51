//! The page's address.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

/// The query that asks for the compact view.
pub const EMBED_QUERY: &str = "?embed";

/// The address without its query and fragment.
pub fn site() -> String {
    let address = location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

pub fn is_embedded() -> bool {
    let query = location().search().unwrap_or_default();
    query.split(['?', '&']).any(|pair| pair.split('=').next() == EMBED_QUERY.strip_prefix('?'))
}

/// What follows the `#`.
pub fn fragment() -> String {
    location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// Neither follows it, nor adds to the history.
pub fn set_fragment(wanted: &str) {
    if let (true, Ok(history)) = (fragment() != wanted, window().history()) {
        let mark = if wanted.is_empty() { "" } else { "#" };
        let address = site() + &location().search().unwrap_or_default() + mark + wanted;
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
    }
}
