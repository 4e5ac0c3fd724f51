//! Returning to the event loop, which alone delivers messages and input.

use js_sys::{Date, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// The longest that a message waits for work that comes in short slices.
const PATIENCE_MS: f64 = 10.0;

#[wasm_bindgen]
extern "C" {
    type MessageChannel;
    #[wasm_bindgen(constructor)]
    fn new() -> MessageChannel;
    #[wasm_bindgen(method, getter)]
    fn port1(channel: &MessageChannel) -> Port;
    #[wasm_bindgen(method, getter)]
    fn port2(channel: &MessageChannel) -> Port;

    type Port;
    #[wasm_bindgen(method, setter)]
    fn set_onmessage(port: &Port, handler: &Function);
    #[wasm_bindgen(method, js_name = postMessage)]
    fn post_message(port: &Port, message: u32);
    #[wasm_bindgen(method)]
    fn close(port: &Port);
}

/// Yields through a message to itself, since browsers delay a timer by 4 ms or more.
pub struct Tasks {
    /// Made when first needed, since most jobs are over by then.
    channel: Option<MessageChannel>,
    yielded_at: f64,
}

impl Tasks {
    pub fn new() -> Self {
        Self { channel: None, yielded_at: Date::now() }
    }

    pub async fn let_messages_in(&mut self) {
        if (Date::now() - self.yielded_at).abs() < PATIENCE_MS {
            return;
        }
        let channel = self.channel.get_or_insert_with(MessageChannel::new);
        let delivered = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(&resolve));
        channel.port2().post_message(0);
        JsFuture::from(delivered).await.unwrap_throw();
        self.yielded_at = Date::now();
    }
}

/// An open port would keep Node.js from exiting.
impl Drop for Tasks {
    fn drop(&mut self) {
        if let Some(channel) = &self.channel {
            channel.port1().close();
        }
    }
}
