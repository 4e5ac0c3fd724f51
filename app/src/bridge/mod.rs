//! The page's line to the engine's worker: starting it, replacing it, and pairing questions with answers.
//!
//! It must not know what any request or event means.

pub mod reading;
mod wire;

use std::collections::HashMap;
use std::rc::Rc;

use futures_channel::oneshot;
use leptos::prelude::*;
use ndlab::session::{Event, Request};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::browser::describe_error;
use wire::{Call, Report};

/// What the page hears without having asked.
pub enum News {
    /// A new worker, which knows nothing yet, is about to get the requests that waited for it.
    Ready,
    Event(Event),
    /// The latest run or launch is over, and so is its check.
    Idle,
    /// The worker is gone. The next request starts another.
    Crashed(String),
    /// No worker could be started. The next request tries again.
    Unavailable(String),
}

#[derive(Clone, Copy)]
pub struct Engine(StoredValue<Line, LocalStorage>);

#[derive(Default)]
struct Line {
    connection: Option<Connection>,
    listener: Option<Rc<dyn Fn(News)>>,
    job: u32,
    ticket: u32,
}

/// One worker, which ends when this is dropped.
struct Connection {
    worker: Worker,
    /// The calls made while the worker loads; `None` once it is ready.
    backlog: Option<Vec<Call>>,
    questions: HashMap<u32, oneshot::Sender<Option<Event>>>,
    _on_message: Closure<dyn Fn(MessageEvent)>,
    _on_error: Closure<dyn Fn(web_sys::Event)>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

impl Engine {
    pub fn new() -> Self {
        Self(StoredValue::new_local(Line::default()))
    }

    pub fn listen(self, listener: impl Fn(News) + 'static) {
        self.0.write_value().listener = Some(Rc::new(listener));
    }

    /// Starts a run or a launch. Nothing more is heard of the one before.
    pub fn begin(self, request: Request) {
        let job = self.abandon();
        self.post(Call::Begin { job, request });
    }

    /// Stops listening to the current run.
    pub fn abandon(self) -> u32 {
        let mut line = self.0.write_value();
        line.job = line.job.wrapping_add(1);
        line.job
    }

    pub fn tell(self, request: Request) {
        self.post(Call::Tell(request));
    }

    /// The event that answers a request, or why there is none.
    pub async fn ask(self, request: Request) -> Result<Event, String> {
        let (sender, answer) = oneshot::channel();
        let ticket = {
            let mut line = self.0.write_value();
            line.ticket = line.ticket.wrapping_add(1);
            line.ticket
        };
        self.post(Call::Ask { ticket, request });
        self.with_connection(|connection| connection.questions.insert(ticket, sender));
        match answer.await {
            Ok(Some(Event::Refused(reason))) => Err(reason),
            Ok(Some(event)) => Ok(event),
            Ok(None) => Err("the engine gave no answer".to_owned()),
            Err(oneshot::Canceled) => Err("the engine was restarted".to_owned()),
        }
    }

    /// Ends the worker, whatever it is doing, and starts another.
    pub fn restart(self) {
        self.0.write_value().connection = None;
        self.connect();
    }

    fn with_connection<T>(self, action: impl FnOnce(&mut Connection) -> T) -> Option<T> {
        self.0.write_value().connection.as_mut().map(action)
    }

    fn post(self, call: Call) {
        self.connect();
        let sent = self.with_connection(|connection| match &mut connection.backlog {
            Some(backlog) => {
                backlog.push(call);
                Ok(())
            }
            None => wire::send(&call, |bytes, transfer| connection.worker.post_message_with_transfer(bytes, transfer)),
        });
        if let Some(Err(error)) = sent {
            self.lose(describe_error(&error));
        }
    }

    fn connect(self) {
        if self.0.read_value().connection.is_some() {
            return;
        }
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = match Worker::new_with_options("worker.js", &options) {
            Ok(worker) => worker,
            Err(error) => return self.announce(News::Unavailable(describe_error(&error))),
        };
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |message| match wire::receive(&message) {
            Some(report) => self.hear(report),
            None => self.lose("the page and the engine are of different versions; reload the page".to_owned()),
        });
        let on_error = Closure::<dyn Fn(web_sys::Event)>::new(move |error: web_sys::Event| {
            error.prevent_default();
            let message = error.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
            self.lose(message.unwrap_or_else(|| "its files could not be fetched".to_owned()));
        });
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        self.0.write_value().connection = Some(Connection {
            worker,
            backlog: Some(Vec::new()),
            questions: HashMap::new(),
            _on_message: on_message,
            _on_error: on_error,
        });
    }

    fn hear(self, report: Report) {
        let current = self.0.read_value().job;
        match report {
            Report::Ready => {
                let backlog = self.with_connection(|connection| connection.backlog.take()).flatten();
                self.announce(News::Ready);
                backlog.into_iter().flatten().for_each(|call| self.post(call));
            }
            Report::Event { job, event } if job == current => self.announce(News::Event(event)),
            Report::Idle { job } if job == current => self.announce(News::Idle),
            Report::Event { .. } | Report::Idle { .. } => {}
            Report::Answer { ticket, event } => {
                if let Some(asker) = self.with_connection(|connection| connection.questions.remove(&ticket)).flatten() {
                    // The asker may have gone with its panel.
                    asker.send(event).ok();
                }
            }
            Report::Panicked(message) => self.lose(message),
        }
    }

    fn lose(self, reason: String) {
        let connection = self.0.write_value().connection.take();
        let had_started = connection.is_some_and(|connection| connection.backlog.is_none());
        self.announce(if had_started { News::Crashed(reason) } else { News::Unavailable(reason) });
    }

    fn announce(self, news: News) {
        let listener = self.0.read_value().listener.clone();
        if let Some(listener) = listener {
            listener(news);
        }
    }
}
