//! The engine as WebAssembly: the JavaScript package, which the playground's worker loads too.
//!
//! It must not know Leptos, or anything that the page shows. `types.d.ts` describes the objects that go in and out.

mod arrays;
mod job;
mod kernel;
mod tasks;
#[path = "../bridge/wire.rs"]
mod wire;
mod worker;

use std::rc::Rc;

use futures_util::lock::Mutex;
use js_sys::{Array, Object};
use ndlab::session::{Event, Request, Session};
use wasm_bindgen::prelude::*;

use job::{Options, Report, set};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// Quicker and smaller than the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    /// Serves every `run`, so that the GPU is opened once. Runs take turns.
    static SESSION: Rc<Mutex<Session>> = Rc::default();
}

/// Every device that can run kernels here: the browser's GPU, if it has one, and the simulator's.
#[wasm_bindgen(unchecked_return_type = "Device[]")]
pub async fn devices() -> Result<JsValue, JsValue> {
    let events = SESSION.with(Rc::clone).lock().await.ask(Request::Devices).await;
    let Some(Event::Devices(devices)) = events.last() else { return Ok(Array::new().into()) };
    Ok(serde_wasm_bindgen::to_value(devices)?)
}

/// Runs a Python program. A fault in the program does not reject the promise: see `ok` and `diagnostics`.
#[wasm_bindgen(unchecked_return_type = "RunReport")]
pub async fn run(
    source: String,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let options = Options::read(options)?;
    let session = SESSION.with(Rc::clone);
    let mut session = session.lock().await;
    let report = Report::of_program(&mut session, source, options).await?;
    let arrays = Object::new();
    for array in &report.arrays {
        set(&arrays, &array.name, &arrays::to_js(&job::fetch(&mut session, &array.name).await?));
    }
    let result = report.to_js();
    set(&result, "arrays", &arrays);
    Ok(result.into())
}
