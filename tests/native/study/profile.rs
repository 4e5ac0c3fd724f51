//! The counts that textbooks give.

use ndlab::session::{Counts, Probe, Profile};

use super::{REDUCTION, Study, ask, program};

fn profile(program: &str) -> Profile {
    let mut study = Study::with(program, |options| options.profile = true);
    study.run.completed().unwrap();
    let during_the_run = ask!(study, Probe::Profiles, Profiles);
    assert_eq!(during_the_run, ask!(study, Probe::Profile { launch: 0, in_full: true }, Profiles), "a replay differs");
    during_the_run[0].clone()
}

fn on_line(profile: &Profile, line: u32) -> Counts {
    profile.lines.iter().find(|known| known.line == line).unwrap().counts
}

/// 64 by 64 float32 in blocks of 32 by 32: 4,096 work-items in 128 warps.
fn transpose(body: &[&str]) -> Profile {
    let host = "a = np.arange(4096, dtype=np.float32).reshape(64, 64)\nout = np.zeros_like(a)\n\
                kernel[(2, 2), (32, 32)](a, out)\nassert (out == a.T).all()";
    profile(&program("a, out", body, host))
}

fn tiled_transpose(columns: u32) -> Profile {
    transpose(&[
        &format!("tile = cuda.shared.array((32, {columns}), np.float32)"),
        "tx, ty, bx, by = cuda.threadIdx.x, cuda.threadIdx.y, cuda.blockIdx.x * 32, cuda.blockIdx.y * 32",
        "tile[ty, tx] = a[by + ty, bx + tx]",
        "cuda.syncthreads()",
        "out[bx + ty, by + tx] = tile[tx, ty]",
    ])
}

#[test]
fn a_naive_transpose_reads_4_segments_a_warp_and_writes_32() {
    let naive = transpose(&["x, y = cuda.grid(2)", "value = a[y, x]", "out[x, y] = value"]);
    let (read, write) = (on_line(&naive, 7), on_line(&naive, 8));
    assert_eq!((read.global_reads, read.requests, read.segments), (4096, 128, 4 * 128));
    assert_eq!((write.global_writes, write.requests, write.segments), (4096, 128, 32 * 128));
    assert!(write.is_uncoalesced() && !read.is_uncoalesced());
    let access = &naive.lines[2].accesses[0];
    assert_eq!((&*access.text, access.cost, access.least_cost), ("out[x, y]", 32, 4));
    assert_eq!(access.offsets[..3], [Some(0), Some(256), Some(512)]);
}

#[test]
fn a_tile_coalesces_both_sides_and_padding_ends_its_32_way_bank_conflict() {
    let (square, padded) = (tiled_transpose(32), tiled_transpose(33));
    for tiled in [&square, &padded] {
        assert_eq!((on_line(tiled, 8).segments, on_line(tiled, 10).segments), (4 * 128, 4 * 128));
        assert_eq!((tiled.total.local_reads, tiled.total.local_writes, tiled.total.barriers), (4096, 4096, 128));
    }
    assert_eq!((on_line(&square, 8).bank_conflicts, on_line(&square, 10).bank_conflicts), (0, 31 * 128));
    assert_eq!(padded.total.bank_conflicts, 0);
}

#[test]
fn one_kernel_with_two_paddings_has_two_profiles() {
    let body = ["tile = cuda.shared.array((32, COLUMNS), np.float32)", "tile[cuda.threadIdx.x, 0] = 1"];
    let text = program("", &body, "for COLUMNS in 32, 33, 33:\n    kernel[1, 32]()");
    let mut study = Study::with(&text, |options| options.profile = true);
    let profiles = ask!(study, Probe::Profiles, Profiles);
    let counts: Vec<_> = profiles.iter().map(|profile| (profile.launches, profile.total.bank_conflicts)).collect();
    assert_eq!(counts, [(1, 31), (2, 0)]);
}

#[test]
fn banks_and_segments_follow_the_stride_and_the_element_size() {
    let counts = |dtype: &str, index: &str| {
        let (tile, read) =
            (format!("tile = cuda.shared.array(128, np.{dtype})"), format!("out[t] = tile[{index}] + a[{index}]"));
        let body = [
            &tile,
            "t = cuda.threadIdx.x",
            "for k in range(t, 128, 32):",
            "    tile[k] = 1",
            "cuda.syncthreads()",
            &read,
        ];
        let host = format!("a = np.ones(128, np.{dtype})\nkernel[1, 32](a, np.zeros(32, np.{dtype}))");
        let accesses = profile(&program("a, out", &body, &host)).lines.pop().unwrap().accesses;
        (accesses[0].cost - accesses[0].least_cost, accesses[1].cost)
    };
    assert_eq!(counts("float32", "0"), (0, 1), "a broadcast");
    assert_eq!(counts("float32", "t + 1"), (0, 5), "off by one");
    assert_eq!(counts("float32", "2 * t"), (1, 8));
    assert_eq!(counts("float32", "3 * t"), (0, 12));
    assert_eq!(counts("float64", "t"), (0, 8));
    assert_eq!(counts("float64", "2 * t"), (2, 16));
    assert_eq!(counts("uint8", "t"), (0, 1));
}

#[test]
fn a_reduction_diverges_in_its_last_five_rounds() {
    let reduction = profile(REDUCTION);
    assert_eq!(on_line(&reduction, 15).divergent_branches, 5 * 4);
    let sum = on_line(&reduction, 16);
    assert_eq!((sum.local_reads, sum.local_writes), (2 * 63 * 4, 63 * 4));
    let busiest = reduction.busiest;
    assert_eq!((busiest.global_reads, busiest.global_writes, busiest.local_reads, busiest.local_writes), (1, 1, 13, 7));
}

#[test]
fn atomics_collide_and_arithmetic_is_set_against_bytes() {
    let body = ["i = cuda.grid(1)", "cuda.atomic.add(bins, i % 4, a[i] * a[i] + 1)"];
    let total =
        profile(&program("a, bins", &body, "kernel[2, 32](np.ones(64, np.float32), np.zeros(4, np.float32))")).total;
    assert_eq!((total.atomics, total.collisions), (64, 2 * 28));
    assert_eq!((total.float_operations, total.global_bytes), (2 * 64, 3 * 4 * 64));
}
