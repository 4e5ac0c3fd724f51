//! The engine's Web Worker: one [`Session`], served to the page. It knows nothing of what the page shows.

use futures_channel::mpsc::{self, UnboundedReceiver};
use futures_util::{FutureExt, StreamExt};
use ndlab::session::{Event, Request, Session};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::tasks::Tasks;
use crate::wire::{self, Call, Report};

/// The playground's own way in. It is no part of the package's interface.
#[wasm_bindgen(js_name = "__servePlayground", skip_typescript)]
pub fn serve_playground() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        report(&Report::Panicked(panic.to_string()));
    }));
    let (sender, calls) = mpsc::unbounded();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |message| {
        let call = wire::receive(&message).expect_throw("the page and the engine are of different versions");
        sender.unbounded_send(call).unwrap_throw();
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    wasm_bindgen_futures::spawn_local(serve(calls));
    report(&Report::Ready);
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// A report that cannot be sent throws, which the page treats as a crash.
fn report(report: &Report) {
    wire::send(report, |bytes, transfer| scope().post_message_with_transfer(bytes, transfer)).unwrap_throw();
}

async fn serve(mut calls: UnboundedReceiver<Call>) {
    let mut server = Server { session: Session::new(), job: 0, working: false };
    let mut tasks = Tasks::new();
    while let Some(call) = calls.next().await {
        server.take(call).await;
        while server.session.is_busy() {
            server.session.advance(&mut reporter(server.job)).await;
            tasks.let_messages_in().await;
            while let Some(call) = calls.next().now_or_never().flatten() {
                server.take(call).await;
            }
        }
        if std::mem::take(&mut server.working) {
            report(&Report::Idle { job: server.job });
        }
    }
}

fn reporter(job: u32) -> impl FnMut(Event) {
    move |event| report(&Report::Event { job, event })
}

struct Server {
    session: Session,
    job: u32,
    /// Whether the page has yet to hear that the job is over.
    working: bool,
}

impl Server {
    async fn take(&mut self, call: Call) {
        match call {
            Call::Begin { job, request } => {
                self.job = job;
                self.working = true;
                self.session.handle(request, &mut reporter(job)).await;
            }
            Call::Tell(request) => {
                // The page waits to hear that a Stop has worked, even if there was nothing left to stop.
                self.working |= matches!(request, Request::Stop);
                self.session.handle(request, &mut reporter(self.job)).await;
            }
            Call::Ask { ticket, request } => {
                let mut answer = None;
                self.session.handle(request, &mut |event| answer = Some(event)).await;
                report(&Report::Answer { ticket, event: answer });
            }
        }
    }
}
