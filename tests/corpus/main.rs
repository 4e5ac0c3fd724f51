//! Runs the corpus, the programs in the manner of the manuals, and the benchmarks at small sizes, on each device.
//!
//! `NDLAB_TEST_DEVICES` lists the devices' filter strings, with spaces between. The default is `sim vulkan`.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};
use ndlab::session::{RunOptions, Session};
use ndlab_tests::{Transcript, cases, programs, run_case};

/// The least size at which each benchmark's own check means something.
const BENCH_SIZES: [(&str, u32); 9] = [
    ("add", 1000),
    ("histogram", 1024),
    ("launches", 32),
    ("mandelbrot", 32),
    ("matmul", 32),
    ("nbody", 256),
    ("reduce", 1024),
    ("stencil", 32),
    ("waves", 256),
];

thread_local! {
    /// Opening a GPU takes longer than most cases, so each thread keeps its session. It is never dropped, since NVIDIA's
    /// driver crashes if a thread closes a device while the process exits.
    static SESSION: RefCell<ManuallyDrop<Session>> = RefCell::default();
}

/// Runs a program that checks its own results, and returns what it printed.
fn run_self_checking(path: &Path, device: &str, arguments: Vec<String>) -> Result<String, Failed> {
    let mut options = RunOptions::default();
    options.device = Some(device.to_owned());
    options.arguments = arguments;
    let (name, program) = (path.to_string_lossy(), std::fs::read_to_string(path)?);
    let run =
        SESSION.with_borrow_mut(|session| pollster::block_on(Transcript::of_run(session, &name, &program, options)));
    run.completed()?;
    run.without_alarms()?;
    if run.launches.is_empty() {
        return Err("launched no kernel".into());
    }
    Ok(run.stdout)
}

fn trials(device: &str) -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in cases().into_iter().filter(|case| case.applies_to(device)) {
        let device = device.to_owned();
        trials.push(Trial::test(format!("{device}::{}", case.name), move || {
            Ok(SESSION.with_borrow_mut(|session| pollster::block_on(run_case(session, &case, &device)))?)
        }));
    }
    for (name, path) in programs("manual") {
        let device = device.to_owned();
        trials.push(Trial::test(format!("{device}::manual/{name}"), move || {
            run_self_checking(&path, &device, Vec::new()).map(drop)
        }));
    }
    for (name, path) in programs("bench") {
        let Some(&(_, size)) = BENCH_SIZES.iter().find(|(listed, _)| *listed == name) else { continue };
        let device = device.to_owned();
        trials.push(Trial::test(format!("{device}::bench/{name}"), move || {
            let printed = run_self_checking(&path, &device, vec![size.to_string(), "1".to_owned()])?;
            if printed.starts_with(&format!("{name} first_ms=")) { Ok(()) } else { Err(printed.into()) }
        }));
    }
    trials
}

fn main() {
    let devices = std::env::var("NDLAB_TEST_DEVICES").unwrap_or_else(|_| "sim vulkan".to_owned());
    let trials = devices.split_whitespace().flat_map(trials).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
