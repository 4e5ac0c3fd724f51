//! The classic kernels, whose groups must merge as far as expected and still give the same results.

use super::{lower, target};
use crate::array::Array;
use crate::compile::{Actual, Compiler, Profile, Request};
use crate::device::{Argument, Grid};
use crate::scalar::DType;
use crate::sim;
use crate::source::Result;

/// A seed for which `target::run` merges.
const MERGING: u64 = 2;

/// Gives the groups that were dispatched.
fn check(text: &str, shapes: &[&[usize]], groups: &[u64], group: &[u64], profile: Profile) -> Result<[u32; 3]> {
    let array = |shape: &&[usize]| {
        let cells: Vec<i32> = (0..shape.iter().product::<usize>() as i32).map(|it| it * 7919 % 101 - 50).collect();
        Argument::Array(Array::from_slice(&cells).unwrap().reshape(shape).unwrap())
    };
    let [expected, actual]: [Vec<_>; 2] = [(); 2].map(|()| shapes.iter().map(array).collect());
    let (kernel, grid) = (lower(text, &expected)?, Grid::of_groups(groups, group)?);
    let dispatched = target::run(&kernel, profile, grid, &actual, MERGING)?;
    sim::run(&kernel, grid, &expected)?;
    let cells = |it: &Argument| it.as_array().unwrap().to_vec::<i32>().unwrap();
    assert!(expected.iter().map(cells).eq(actual.iter().map(cells)), "{text}");
    Ok(dispatched)
}

const TILED_PRODUCT: &str = "
def kernel(a, b, c):
    tile_a = cuda.shared.array((4, 4), int32)
    tile_b = cuda.shared.array((4, 4), int32)
    col, row = cuda.grid(2)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    total = 0
    for k in range(0, a.shape[1], 4):
        tile_a[ty, tx] = a[row, k + tx] if row < 29 else 0
        tile_b[ty, tx] = b[k + ty, col]
        cuda.syncthreads()
        for j in range(4):
            total += tile_a[ty, j] * tile_b[j, tx]
        cuda.syncthreads()
    c[row, col] = total
";

#[test]
fn a_tiled_product_merges_along_both_axes() {
    let dispatched = check(TILED_PRODUCT, &[&[32, 8], &[8, 48], &[32, 48]], &[12, 8], &[4, 4], Profile::PORTABLE);
    assert_eq!(dispatched.unwrap(), [3, 2, 1]);
}

#[test]
fn merged_groups_are_folded_too() {
    let profile = Profile { groups_per_axis: 2, ..Profile::PORTABLE };
    assert_eq!(check(TILED_PRODUCT, &[&[32, 8], &[8, 48], &[32, 48]], &[12, 8], &[4, 4], profile).unwrap(), [6, 1, 1]);
}

#[test]
fn a_guard_may_cut_through_merged_groups() {
    let text = "
def kernel(old, new):
    x, y = cuda.grid(2)
    if x < 1 or y < 1 or y >= old.shape[0] - 1:
        return
    if x < old.shape[1] - 1:
        new[y, x] = old[y - 1, x] + old[y + 1, x] + old[y, x - 1] + old[y, x + 1]
";
    let dispatched = check(text, &[&[21, 43], &[21, 43]], &[12, 6], &[4, 4], Profile::PORTABLE).unwrap();
    assert_eq!(dispatched[0] * dispatched[1], 12 * 6 / 4);
}

#[test]
fn only_a_merged_shader_drops_a_guard_that_always_passes() {
    let text = "
def kernel(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] += 1
";
    let is_guarded = |size, merge_down_to| {
        let arguments = [Argument::Array(Array::zeros(DType::Int32, &[size]).unwrap())];
        let (global, local, actuals) = ([32, 1, 1], [4, 1, 1], [Actual::from(&arguments[0])]);
        let request = Request {
            global,
            local,
            local_is_free: false,
            dispatch_items: u64::MAX,
            merge_down_to,
            arguments: &actuals,
        };
        let plan = Compiler::new(lower(text, &arguments).unwrap(), Profile::PORTABLE).plan(&request).ok().unwrap();
        plan.dispatches[0].shader.wgsl().unwrap().contains("if ")
    };
    assert_eq!([is_guarded(32, Some(1)), is_guarded(31, Some(1)), is_guarded(32, None)], [false, true, true]);
    for size in [31, 32, 33] {
        assert_eq!(check(text, &[&[size]], &[8], &[4], Profile::PORTABLE).unwrap(), [2, 1, 1]);
    }
}

#[test]
fn each_merged_group_keeps_its_own_local_memory_and_atomics() {
    let text = "
def kernel(a, sums):
    tile = cuda.shared.array(8, int32)
    t = cuda.threadIdx.x
    tile[t] = a[cuda.grid(1)]
    half = 4
    while half > 0:
        cuda.syncthreads()
        if t < half:
            tile[t] += tile[t + half]
        half //= 2
    if t == 0:
        sums[1 + cuda.blockIdx.x] = tile[0]
        cuda.atomic.add(sums, 0, 1)
";
    assert_eq!(check(text, &[&[80], &[11]], &[10], &[8], Profile::PORTABLE).unwrap(), [2, 1, 1]);
}

#[test]
fn loops_of_different_lengths_do_not_merge() {
    let text = "
def kernel(a):
    i = cuda.grid(1)
    for k in range(i % 11):
        a[i] += k
";
    assert_eq!(check(text, &[&[64]], &[8], &[8], Profile::PORTABLE).unwrap(), [8, 1, 1]);
}

#[test]
fn an_unrolled_loop_makes_every_turn_once() {
    let text = "
def kernel(a, sums):
    for i in range(cuda.grid(1) - 3, a.size, cuda.gridsize(1)):
        if a[i] > -40:
            sums[cuda.grid(1)] += a[i] * i
";
    for size in [3, 13, 62, 64, 150] {
        assert_eq!(check(text, &[&[size], &[16]], &[2], &[8], Profile::PORTABLE).unwrap(), [2, 1, 1]);
    }
}

#[test]
fn a_fault_names_the_work_item_of_the_launch() {
    let text = "def kernel(a):\n    a[cuda.grid(1)] += 1\n";
    let fault = check(text, &[&[63]], &[8], &[8], Profile::PORTABLE).unwrap_err();
    assert_eq!(fault.message, "index 63 is out of bounds for `a`, whose size is 63");
    assert_eq!(fault.labels[0].message, "in work-item 63");
}

#[test]
fn short_loops_that_are_written_out_keep_their_order() {
    let text = "
def kernel(a, out):
    i = cuda.grid(1)
    for j in range(5, -4, -3):
        for k in range(2):
            if a[i + k] > j:
                out[i] = out[i] * 3 + j - k
    for j in range(3, 3):
        out[i] = 0
    out[i] += j
";
    assert_eq!(check(text, &[&[9], &[8]], &[1], &[8], Profile::PORTABLE).unwrap(), [1, 1, 1]);
}
