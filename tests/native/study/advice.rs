//! A finding's fix must be one that mends the fault.

use super::{REDUCTION, Study, program};

#[track_caller]
fn assert_advises(program: &str, advice: &str) {
    let rendered = Study::of(program).run.rendered();
    assert!(rendered.contains(advice), "no `{advice}` in\n{rendered}");
}

fn launched(groups: u32, body: &[&str]) -> String {
    let host = format!("kernel[{groups}, 8](np.arange(16), np.zeros(16, np.int64))");
    program("a, out", &[&["i = cuda.grid(1)"], body].concat(), &host)
}

#[test]
fn a_barrier_is_advised_only_if_no_other_group_races() {
    let body = ["left = a[max(i - 1, 0)]", "a[i] = left + 1"];
    assert_advises(&launched(1, &body), "put `cuda.syncthreads()` between the two lines\n");
    assert_advises(&launched(2, &body), "no barrier orders different groups");
}

#[test]
fn a_barrier_is_advised_where_all_reach_it() {
    let without = REDUCTION.replace("        cuda.syncthreads()\n", "");
    assert_advises(&without, "end each turn of the loop with `cuda.syncthreads()`, outside any `if`");
}

#[test]
fn a_lost_update_needs_an_atomic_however_many_lines_it_takes() {
    assert_advises(&launched(1, &["old = out[0]", "out[0] = old + a[i]"]), "between the read and the write");
    assert_advises(&launched(1, &["cuda.atomic.add(out, 0, 1)", "a[out[0]] = i"]), "use what the atomic returns");
}

#[test]
fn a_tile_is_not_made_larger_to_fit_a_global_index() {
    let body = ["tile = cuda.shared.array(8, np.int64)", "tile[i] = a[i]"];
    assert_advises(&launched(2, &body), "index it by the id within the group");
}

#[test]
fn a_grid_with_swapped_axes_is_noticed_in_an_array_of_zeros() {
    let body = ["x, y = cuda.grid(2)", "if y < 3 and x < 7:", "    out[y, x] = 1"];
    let launch = |groups: &str| program("out", &body, &format!("kernel[{groups}, (4, 4)](np.zeros((3, 7)))"));
    assert_advises(&launch("(1, 2)"), "leaves 9 of the 21 elements");
    assert_advises(&launch("(1, 2)"), "never writes `out[0, 4]`");
    assert!(Study::of(&launch("(2, 1)")).run.findings.is_empty());
}

#[test]
fn c_gets_the_barrier_of_its_language_and_its_memory() {
    let run = |kernel: &str| {
        format!(
            "import numpy as np\nfrom reikna import cluda\nthr = cluda.ocl_api().Thread.create()\n\
             program = thr.compile('''{kernel}\na[t] = t;\na[8 + t] = a[7 - t]; }}''')\n\
             program.k(thr.to_device(np.zeros(16, np.int32)), global_size=8, local_size=8)"
        )
    };
    assert_advises(&run("kernel void k(global int *a) { int t = get_local_id(0);"), "barrier(CLK_GLOBAL_MEM_FENCE)");
    assert_advises(&run("__global__ void k(int *a) { int t = threadIdx.x;"), "`__syncthreads()`");
}

#[test]
fn an_unset_member_is_named_as_it_is_written() {
    let program = include_str!("../../cases/cluda/c-fault-unset-member.py");
    assert_advises(program, "reads `tally.total`, which nothing has written");
    assert_advises(program, "give it a value where it is declared");
}
