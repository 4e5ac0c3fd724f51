//! The profile, the debugger, the traces and seeded schedules, asked about as the page asks.

mod advice;
mod debugger;
mod profile;
mod traces;

use ndlab::session::{Event, Goal, Moment, Probe, RecordedLaunch, Request, RunOptions, Session, Snapshot};
use ndlab_tests::Transcript;
use pollster::block_on;

/// Lines 9 to 19 are the kernel's body. Group `g` sums `64g` to `64g + 63`.
const REDUCTION: &str = "\
import numpy as np
from numba import cuda

a = np.arange(256, dtype=np.int32)
sums = np.zeros(4, dtype=np.int32)

@cuda.jit
def reduce(a, sums):
    tile = cuda.shared.array(64, np.int32)
    t = cuda.threadIdx.x
    tile[t] = a[cuda.grid(1)]
    half = 32
    while half > 0:
        cuda.syncthreads()
        if t < half:
            tile[t] += tile[t + half]
        half //= 2
    if t == 0:
        sums[cuda.blockIdx.x] = tile[0]

reduce[4, 64](a, sums)
print(sums)
";

/// A program whose kernel has this body from line 6 on, and then runs `host`.
fn program(parameters: &str, body: &[&str], host: &str) -> String {
    let body: String = body.iter().map(|line| format!("    {line}\n")).collect();
    format!("import numpy as np\nfrom numba import cuda\n\n@cuda.jit\ndef kernel({parameters}):\n{body}\n{host}\n")
}

/// A finished run on the simulator, with its launches recorded.
struct Study {
    session: Session,
    run: Transcript,
}

/// Asks a probe, and gives what the named event holds.
macro_rules! ask {
    ($study:expr, $probe:expr, $event:ident) => {
        match $study.ask($probe) {
            ndlab::session::Event::$event(answer) => answer,
            other => panic!("{other:?}\n{}", $study.run.rendered()),
        }
    };
}
use ask;

impl Study {
    fn of(program: &str) -> Study {
        Study::with(program, |_| {})
    }

    fn with(program: &str, adjust: impl FnOnce(&mut RunOptions)) -> Study {
        let (mut session, mut options) = (Session::new(), RunOptions::default());
        (options.device, options.record) = (Some("sim".to_owned()), true);
        adjust(&mut options);
        let run = block_on(Transcript::of_run(&mut session, "study.py", program, options));
        Study { session, run }
    }

    fn ask(&mut self, probe: Probe) -> Event {
        block_on(self.session.ask(Request::Probe(probe))).pop().unwrap()
    }

    fn launches(&mut self) -> Vec<RecordedLaunch> {
        ask!(self, Probe::Recorded, Recorded)
    }

    fn snapshot(&mut self, moment: Moment) -> Snapshot {
        ask!(self, Probe::Snapshot { moment, item: 0 }, Snapshot)
    }

    fn seek(&mut self, from: Moment, goal: Goal) -> Moment {
        ask!(self, Probe::Seek { from, goal }, Moment)
    }
}

#[test]
fn a_seed_changes_a_racy_answer_but_not_a_right_one() {
    let answers = |program: &str| {
        let answer = |seed| Study::with(program, |options| options.schedule = seed).run;
        [None, Some(1), Some(2), Some(3), Some(1)].map(answer)
    };
    let right = answers(REDUCTION);
    assert!(right.iter().all(|run| run.stdout == "[ 2016  6112 10208 14304]\n" && run.findings.is_empty()));

    let racy = answers(&REDUCTION.replace("cuda.syncthreads()", "pass"));
    assert!(racy.iter().all(|run| run.findings.iter().any(|finding| finding.code == "data-race")));
    assert_eq!(racy[1].stdout, racy[4].stdout, "one seed gives one answer");
    assert!(racy[0].stdout != racy[1].stdout && racy[1].stdout != racy[2].stdout);
}

#[test]
fn a_late_launch_is_recorded_if_it_finds_something_new() {
    let host = "a = cuda.to_device(np.zeros(32, np.int32))\nfor n in range(40):\n    kernel[1, 32](a, n)";
    let launches = Study::of(&program("a, n", &["a[0 if n >= 30 else cuda.grid(1)] += 1"], host)).launches();
    let ordinals: Vec<u64> = launches.iter().map(|launch| launch.ordinal).collect();
    assert_eq!(ordinals, (1..=16).chain([31]).collect::<Vec<_>>());
    assert_eq!(launches[16].incidents[0].code, "data-race");
}

#[test]
fn questions_about_what_does_not_exist_are_refused() {
    let mut study = Study::of(REDUCTION);
    let (moment, element) = (Moment::default(), ndlab::session::Element { memory: 0, number: 256 });
    let probes = [
        Probe::Snapshot { moment: Moment { launch: 1, ..moment }, item: 0 },
        Probe::Snapshot { moment: Moment { group: u64::MAX, ..moment }, item: 0 },
        Probe::Cell { moment, item: u32::MAX, element },
        Probe::Charts { moment, incident: Some(0) },
        Probe::Profile { launch: u32::MAX, in_full: true },
    ];
    for probe in probes {
        assert!(matches!(study.ask(probe.clone()), Event::Refused(_)), "{probe:?}");
    }
}
