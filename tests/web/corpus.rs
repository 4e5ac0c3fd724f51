//! The corpus in a browser's worker, so that the browser's own compiler judges every shader.
//!
//! `NDLAB_TEST_CASES`, read at build time, keeps only the cases whose names contain it.

#![cfg(test)]
#![cfg(target_arch = "wasm32")]

use ndlab::session::{Event, Request, Session};
use ndlab_tests::{cases, run_case};
use wasm_bindgen_test::{console_log, wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

/// The judge fails any case that ran on another backend.
async fn run_corpus(backend: &str) {
    let mut session = Session::new();
    let events = session.ask(Request::Devices).await;
    let [Event::Devices(devices)] = &events[..] else { panic!("no list of devices in {events:?}") };
    assert!(devices.iter().any(|device| device.backend == backend), "this browser has no `{backend}` device");

    let wanted = option_env!("NDLAB_TEST_CASES").unwrap_or_default();
    let cases: Vec<_> =
        cases().into_iter().filter(|case| case.applies_to(backend) && case.name.contains(wanted)).collect();
    assert!(!cases.is_empty(), "no case applies");
    let mut failures = Vec::new();
    for case in &cases {
        // Shown only on failure, where it names a case that panicked.
        console_log!("{}", case.name);
        if let Err(problem) = run_case(&mut session, case, backend).await {
            failures.push(format!("{}: {problem}", case.name));
        }
    }
    assert!(failures.is_empty(), "{} of {} cases failed\n\n{}", failures.len(), cases.len(), failures.join("\n\n"));
}

#[wasm_bindgen_test]
async fn corpus_passes_on_webgpu() {
    run_corpus("webgpu").await;
}

#[wasm_bindgen_test]
async fn corpus_passes_on_the_simulator() {
    run_corpus("sim").await;
}
