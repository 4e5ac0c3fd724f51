//! Stepping, both ways.

use ndlab::session::{Goal, ItemState, Moment, Snapshot, WarpOrder};

use super::{REDUCTION, Study, program};

fn at(step: u32) -> Moment {
    Moment { step, ..Moment::default() }
}

fn variable<'a>(snapshot: &'a Snapshot, item: usize, name: &str) -> &'a str {
    &snapshot.rows[item].values[snapshot.variables.iter().position(|known| known == name).unwrap()]
}

fn count(snapshot: &Snapshot, state: ItemState) -> usize {
    snapshot.rows.iter().filter(|row| row.state == state).count()
}

fn breakpoint(line: u32) -> Goal {
    Goal::Breakpoint { lines: vec![line], backwards: false }
}

/// The snapshot at one side of the first launch's first finding.
fn at_incident(study: &mut Study, side: u32) -> Snapshot {
    let moment = study.seek(Moment { order: WarpOrder::AsRun, ..at(0) }, Goal::Incident { incident: 0, side });
    study.snapshot(moment)
}

#[test]
fn a_reduction_is_stepped_line_by_line() {
    let mut study = Study::of(REDUCTION);
    let lines: Vec<_> = (0..11).map(|step| study.snapshot(at(step)).line.unwrap()).collect();
    assert_eq!(lines, [10, 11, 12, 13, 14, 15, 16, 17, 13, 14, 15]);

    let start = study.snapshot(at(0));
    assert_eq!((variable(&start, 5, "t"), &*start.memories[0].values[5]), ("", ""), "nothing has a value yet");
    let mut moment = Moment { group: 2, ..at(0) };
    for half in [32, 16, 8, 4, 2, 1] {
        moment = study.seek(moment, breakpoint(16));
        let round = study.snapshot(moment);
        assert_eq!((count(&round, ItemState::Running), count(&round, ItemState::Idle)), (half, 64 - half));
        assert_eq!(variable(&round, 63, "half"), half.to_string());
        assert_eq!(round.rows[0].accesses, format!("tile[0] ← tile[0], tile[{half}]"));
        assert_eq!(round.memories[0].values[0], (128..192).step_by(2 * half).sum::<usize>().to_string());
    }
    assert_eq!(study.seek(moment, breakpoint(16)).group, 3, "the next hit is in the next group");
    let end = study.snapshot(Moment { step: u32::MAX, ..moment });
    assert_eq!((end.line, end.barriers_passed, count(&end, ItemState::Finished)), (None, 6, 64));
}

#[test]
fn barriers_are_found_in_both_directions() {
    let mut study = Study::of(REDUCTION);
    let first = study.seek(at(0), Goal::Barrier { backwards: false });
    let second = study.seek(first, Goal::Barrier { backwards: false });
    assert_eq!([first, second].map(|moment| study.snapshot(moment).line), [Some(14); 2]);
    assert_eq!(study.seek(second, Goal::Barrier { backwards: true }), first);
    assert_eq!(study.seek(first, Goal::Barrier { backwards: true }), at(0));
}

#[test]
fn any_step_looks_the_same_however_it_is_reached() {
    let body = ["i = cuda.grid(1)", "for k in range(150):", "    a[(i + k) % 64] += k", "    cuda.syncthreads()"];
    let text = program("a", &body, "kernel[2, 64](np.zeros(64, np.int32))");
    for (order, seed) in [(WarpOrder::Together, None), (WarpOrder::AsRun, Some(7))] {
        let mut study = Study::with(&text, |options| options.schedule = seed);
        let moment = |step| Moment { group: 1, order, ..at(step) };
        let steps = study.snapshot(moment(0)).steps;
        let forwards: Vec<_> = (0..=steps).step_by(37).map(|step| study.snapshot(moment(step))).collect();
        assert_ne!(forwards[1].memories, forwards[9].memories);
        for earlier in forwards.iter().rev().chain(forwards.iter().step_by(5)) {
            assert_eq!(study.snapshot(earlier.moment), *earlier);
        }
    }
}

#[test]
fn a_racy_run_is_replayed_as_it_came_out() {
    let racy = REDUCTION.replace("cuda.syncthreads()", "pass");
    for seed in [None, Some(1), Some(2)] {
        let mut study = Study::with(&racy, |options| options.schedule = seed);
        let printed: Vec<String> =
            study.run.stdout.split(['[', ']', ' ', '\n']).filter(|word| !word.is_empty()).map(str::to_owned).collect();
        for group in 0..4 {
            let end = study.snapshot(Moment { group, order: WarpOrder::AsRun, ..at(u32::MAX) });
            assert_eq!(end.memories.last().unwrap().values[group as usize], printed[group as usize], "seed {seed:?}");
        }
    }
}

#[test]
fn a_stray_index_leads_to_its_turn_of_the_loop() {
    let body = ["i = cuda.grid(1)", "for k in range(9):", "    a[i + 10 * k] = 1", "    cuda.syncthreads()"];
    let mut study = Study::of(&program("a", &body, "kernel[1, 8](np.zeros(45, np.int32))"));
    let fault = at_incident(&mut study, 0);
    assert_eq!((fault.line, variable(&fault, 5, "k")), (Some(8), "4"));
    assert!(fault.ending.unwrap().contains("`a[45]`"));
    assert_eq!(count(&study.snapshot(Moment { step: u32::MAX, ..fault.moment }), ItemState::Failed), 3);
}

#[test]
fn a_divergent_barrier_leads_to_those_who_wait() {
    let body = ["if cuda.grid(1) < 40:", "    cuda.syncthreads()", "a[cuda.grid(1)] = 1"];
    let mut study = Study::of(&program("a", &body, "kernel[2, 32](np.zeros(64, np.int32))"));
    let stuck = at_incident(&mut study, 0);
    assert_eq!((stuck.moment.group, count(&stuck, ItemState::Waiting), count(&stuck, ItemState::Finished)), (1, 8, 24));
}

#[test]
fn a_race_in_a_loop_leads_to_two_accesses_with_no_barrier_between() {
    let body = [
        "tile = cuda.shared.array(64, np.int32)",
        "t = cuda.threadIdx.x",
        "for k in range(3):",
        "    tile[t] = k",
        "    cuda.syncthreads()",
        "    a[t] += tile[63 - t]",
    ];
    let mut study = Study::of(&program("a", &body, "kernel[1, 64](np.zeros(64, np.int32))"));
    let [read, write] = [0, 1].map(|side| at_incident(&mut study, side));
    assert_eq!((read.line, write.line, read.barriers_passed, write.barriers_passed), (Some(11), Some(9), 1, 1));
}

#[test]
fn a_breakpoint_is_found_in_a_far_group_and_in_a_function() {
    let text = program("a", &["i = cuda.grid(1)", "if i == 5000:", "    a[i] = twice(i)"], "")
        + "@cuda.jit(device=True)\ndef twice(x):\n    y = 2 * x\n    return y\nkernel[100, 64](np.zeros(6400, np.int32))";
    let mut study = Study::of(&text);
    let moment = study.seek(at(0), Goal::FirstBreakpoint { lines: vec![14] });
    let inside = study.snapshot(moment);
    assert_eq!((moment.group, inside.line), (78, Some(13)), "`return y` runs nothing of its own");
    assert_eq!(variable(&inside, 8, "x"), "5000");
    assert_eq!(study.snapshot(Moment { step: 0, ..moment }).variables, ["i"]);
}

#[test]
fn a_group_sees_what_others_wrote_before_a_grid_wide_barrier() {
    let body = ["i = cuda.grid(1)", "a[i] = i", "cuda.cg.this_grid().sync()", "seen = a[127 - i]", "out[i] = seen"];
    let mut study =
        Study::of(&program("a, out", &body, "kernel[4, 32](np.zeros(128, np.int32), np.zeros(128, np.int32))"));
    let moment = study.seek(Moment { group: 1, ..at(0) }, breakpoint(10));
    assert_eq!(variable(&study.snapshot(moment), 0, "seen"), "95");
}
