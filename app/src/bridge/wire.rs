//! The messages between the page and its worker. Both binaries compile this file.

use js_sys::{Array, Uint8Array};
use ndlab::session::{Event, Request};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageEvent;

/// From the page.
#[derive(Serialize, Deserialize)]
pub enum Call {
    /// Starts a run or a launch. Its events carry its number, so that those of an abandoned one can be ignored.
    Begin {
        job: u32,
        request: Request,
    },
    /// Needs no answer.
    Tell(Request),
    Ask {
        ticket: u32,
        request: Request,
    },
}

/// From the worker.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Ready,
    Event {
        job: u32,
        event: Event,
    },
    /// The job is over, and so is any check that followed it.
    Idle {
        job: u32,
    },
    Answer {
        ticket: u32,
        event: Option<Event>,
    },
    Panicked(String),
}

/// Encodes a message, and hands `post` its bytes with the list that transfers them.
pub fn send(
    message: &impl Serialize,
    post: impl FnOnce(&JsValue, &JsValue) -> Result<(), JsValue>,
) -> Result<(), JsValue> {
    let bytes = postcard::to_stdvec(message).map_err(|error| error.to_string())?;
    let buffer = Uint8Array::from(bytes.as_slice()).buffer();
    post(&buffer, &Array::of1(&buffer))
}

pub fn receive<T: DeserializeOwned>(message: &MessageEvent) -> Option<T> {
    let buffer = message.data().dyn_into::<js_sys::ArrayBuffer>().ok()?;
    postcard::from_bytes(&Uint8Array::new(&buffer).to_vec()).ok()
}
