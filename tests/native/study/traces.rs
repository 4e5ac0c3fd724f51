//! Who touched what.

use ndlab::session::{Element, Moment, Probe, Use, WarpOrder};

use super::{REDUCTION, Study, ask, program};

fn element(study: &mut Study, name: &str, number: u64) -> Element {
    Element {
        memory: study.launches()[0].memories.iter().position(|memory| memory.name == name).unwrap() as u32,
        number,
    }
}

#[test]
fn a_work_item_of_a_product_reads_a_row_and_a_column() {
    let body = ["x, y = cuda.grid(2)", "s = 0", "for k in range(8):", "    s += a[y, k] * b[k, x]", "c[y, x] = s"];
    let host = "a = np.ones((8, 8), np.int32)\nkernel[(2, 2), (4, 4)](a, a.copy().T, a.copy())";
    let mut study = Study::of(&program("a, b, c", &body, host));
    let trace = ask!(study, Probe::Item { moment: Moment { group: 1, ..Moment::default() }, item: 9 }, ItemTrace);
    assert_eq!((&*trace.who, trace.access_count), ("work-item (1, 2) of group (1, 0)", 17));
    let cells =
        |memory: usize, kind| (0..64).filter(|&cell| trace.memories[memory].uses[cell] == kind).collect::<Vec<_>>();
    assert_eq!(cells(0, Use::Read), (16..24).collect::<Vec<_>>());
    assert_eq!(cells(1, Use::Read), (5..64).step_by(8).collect::<Vec<_>>());
    assert_eq!((cells(2, Use::Write), cells(2, Use::Other).len()), (vec![21], 15));
}

#[test]
fn a_sum_comes_from_a_tree_whose_leaves_are_its_inputs() {
    let mut study = Study::of(REDUCTION);
    let element = element(&mut study, "sums", 2);
    let trace = ask!(study, Probe::Cell { moment: Moment::default(), item: 0, element }, CellTrace);
    let [write] = &trace.accesses[..] else { panic!("{:?}", trace.accesses) };
    assert_eq!((&*write.who, write.line, &*write.value), ("work-item 0 of group 2", 19, "10208"));

    let value = |at: u32| trace.origins[at as usize].access.value.parse::<u64>().unwrap();
    let mut leaves = Vec::new();
    for (at, origin) in (0..).zip(&trace.origins) {
        match origin.inputs.is_empty() {
            true => leaves.push(origin.access.element.number),
            false => assert_eq!(origin.inputs.iter().map(|&input| value(input)).sum::<u64>(), value(at)),
        }
    }
    leaves.sort_unstable();
    assert_eq!(leaves, (128..192).collect::<Vec<_>>());
}

#[test]
fn origins_follow_shuffles_but_not_indices() {
    let body = ["t = cuda.threadIdx.x", "out[t] = cuda.shfl_xor_sync(0xFFFFFFFF, a[places[t]], 1)"];
    let host = "a = np.arange(32, dtype=np.int32)\nkernel[1, 32](a, 31 - a, a.copy())";
    let mut study = Study::of(&program("a, places, out", &body, host));
    let element = element(&mut study, "out", 4);
    let trace = ask!(study, Probe::Cell { moment: Moment::default(), item: 0, element }, CellTrace);
    assert_eq!(trace.origins.iter().map(|origin| &*origin.access.cell).collect::<Vec<_>>(), ["out[4]", "a[26]"]);
}

#[test]
fn a_chart_is_cut_at_barriers() {
    let mut study = Study::of(REDUCTION);
    let chart = ask!(study, Probe::Charts { moment: Moment::default(), incident: None }, Charts).remove(0);
    assert_eq!(chart.barriers, [5, 10, 15, 20, 25, 30]);
    let updates = |item: usize| {
        chart.uses.chunks(chart.lines.len()).nth(item).unwrap().iter().filter(|&&kind| kind == Use::ReadWrite).count()
    };
    assert_eq!([1, 2, 16, 32].map(updates), [6, 5, 2, 1], "loading the tile, and then each round of its own");
}

#[test]
fn a_race_between_groups_has_a_chart_for_each() {
    let body = ["if cuda.grid(1) == 3:", "    a[0] = 1", "if cuda.grid(1) == 70:", "    a[1] = a[0]"];
    let mut study = Study::of(&program("a", &body, "kernel[4, 32](np.zeros(2, np.int32))"));
    let moment = Moment { order: WarpOrder::AsRun, ..Moment::default() };
    let charts = ask!(study, Probe::Charts { moment, incident: Some(0) }, Charts);
    let labels: Vec<_> = charts.iter().map(|chart| &*chart.marks[0].label).collect();
    assert_eq!(
        labels,
        ["work-item 3 of group 0 writes `a[0]` on line 7", "work-item 6 of group 2 reads `a[0]` on line 9"]
    );
    assert!(charts.iter().all(|chart| [7, 9].contains(&chart.lines[chart.marks[0].step as usize])));
}
