//! The browser's JSON, which costs the site no bytes.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(JSON::parse(text)?)?)
}

pub fn to_json(value: &impl Serialize) -> Result<String, JsValue> {
    Ok(JSON::stringify(&value.serialize(&Serializer::json_compatible())?)?.into())
}
