//! Keeps a view supplied with the engine's answer to a question that changes.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{Event, Request};

use super::{Phase, playground};

/// `None` until the first answer comes. An old answer stays until the next replaces it.
pub type Answer<T> = RwSignal<Option<Result<T, String>>>;

/// Asks again whenever the request or the run's data changes. One question is out at a time, and only the latest
/// waits behind it, so that fast scrolling builds no queue.
pub fn watch<T: Send + Sync + 'static>(
    request: impl Fn() -> Option<Request> + 'static,
    pick: fn(Event) -> Option<T>,
) -> Answer<T> {
    let playground = playground();
    let answer = RwSignal::new(None);
    let wanted = StoredValue::new(None);
    let is_asking = StoredValue::new(false);
    let drain = move || async move {
        while let Some(request) = wanted.try_update_value(Option::take).flatten() {
            let reply = playground.engine.ask(request).await;
            answer.try_set(reply.map(pick).transpose());
        }
        is_asking.try_set_value(false);
    };
    Effect::new(move || {
        playground.run.data_changed.track();
        wanted.set_value(request());
        // A run in progress has no results yet, and its end notifies `data_changed`.
        if playground.run.phase.get_untracked() != Phase::Running && !is_asking.get_value() {
            is_asking.set_value(true);
            spawn_local(drain());
        }
    });
    answer
}
