//! Files of the site that the page loads when it needs them.

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::describe_error;
use super::json::from_json;

#[wasm_bindgen]
extern "C" {
    type Response;
    #[wasm_bindgen(catch)]
    async fn fetch(address: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn ok(response: &Response) -> bool;
    #[wasm_bindgen(method, catch)]
    async fn text(response: &Response) -> Result<JsValue, JsValue>;
}

pub async fn read_text(path: &str) -> Result<String, String> {
    let response: Response = fetch(path).await.map_err(|_| "the site cannot be reached")?.unchecked_into();
    if !response.ok() {
        return Err("this site does not have it".to_owned());
    }
    Ok(response.text().await.map_err(|error| describe_error(&error))?.as_string().unwrap_or_default())
}

pub async fn read_json<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    from_json(&read_text(path).await?).map_err(|error| describe_error(&error))
}
