//! Feeds damaged copies of the project's own programs, lessons and links to everything that reads users' text.
//!
//! A fault is a panic, an `internal` diagnostic, a crash of the process, or an input that outlasts its time limit.
//! `README.md` has the commands.

#[path = "../../app/src/persist/course.rs"]
#[expect(dead_code, reason = "the page's module, for `link`")]
mod course;
#[path = "../../app/src/persist/link.rs"]
#[expect(dead_code, reason = "the page's module, of which only the reader is fuzzed")]
mod link;
mod mutate;
mod targets;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use libtest_mimic::{Arguments, Failed, Trial};
use mutate::Random;
use ndlab::session::Session;
use targets::{TARGETS, Target};

/// Inputs for each target when no duration is asked for.
const FEW: u64 = 25;
const HANG: Duration = Duration::from_secs(60);
const STACK_BYTES: usize = 8 << 20;

fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

fn fuzz(target: &'static Target) -> Result<(), Failed> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz");
    fs::create_dir_all(&folder)?;
    let (seeds, mut random) = ((target.seeds)(), Random::new(setting("NDLAB_FUZZ_SEED").unwrap_or(1)));
    if seeds.is_empty() {
        return Err("there are no seeds".into());
    }
    let ((to_worker, inputs), (to_main, verdicts)) = (mpsc::channel::<String>(), mpsc::channel());
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let mut session = Session::new();
        for input in inputs {
            let verdict = panic::catch_unwind(panic::AssertUnwindSafe(|| (target.feed)(&mut session, &input)));
            let verdict = verdict.unwrap_or_else(|payload| {
                session = Session::new();
                let text = payload.downcast_ref::<&str>().map(ToString::to_string);
                Err(format!("panic: {}", text.or(payload.downcast_ref().cloned()).unwrap_or_default()))
            });
            _ = to_main.send(verdict);
        }
    })?;
    let deadline = setting("NDLAB_FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let (mut tried, mut accepted, mut faults) = (0, 0, BTreeMap::new());
    while deadline.map_or(tried < FEW, |deadline| Instant::now() < deadline) {
        let input = (target.damage)(&mut random, &seeds);
        // If the process dies, this file is the evidence.
        let current = folder.join(format!("{}-current.txt", target.name));
        fs::write(&current, &input)?;
        to_worker.send(input)?;
        tried += 1;
        match verdicts.recv_timeout(HANG) {
            Ok(Ok(is_accepted)) => accepted += u64::from(is_accepted),
            Ok(Err(fault)) => {
                let kind = fault.replace(|letter: char| letter.is_ascii_digit(), "");
                let kept = folder.join(format!("{}-{}.txt", target.name, faults.len()));
                faults.entry(kind).or_insert_with(|| {
                    format!("{}: {fault}\n", fs::rename(&current, &kept).map_or(&current, |()| &kept).display())
                });
            }
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                faults.insert(String::new(), format!("{}: no answer in {HANG:?}\n", current.display()));
                break;
            }
        }
    }
    println!("{}: {tried} inputs, {accepted} accepted, {} kinds of fault", target.name, faults.len());
    if faults.is_empty() { Ok(()) } else { Err(faults.into_values().collect::<String>().into()) }
}

fn main() {
    let trials = TARGETS.iter().map(|target| Trial::test(target.name, move || fuzz(target))).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
