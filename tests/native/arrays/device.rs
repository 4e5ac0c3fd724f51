use ndlab::session::{ActivityKind, Event};

use super::{assert_refused, events};

#[track_caller]
fn printed(program: &str) -> String {
    super::printed(b"", &format!("import dpctl, dpnp\nimport dpctl.tensor as dpt\n{program}"))
}

#[test]
fn results_stay_on_the_device() {
    let program = "\
x = dpnp.arange(6, dtype=dpnp.float32).reshape(2, 3)
for result in (x * 2, x.sum(), dpnp.sort(-x)[0], x[x > 3], x @ x.T, dpnp.linalg.norm(x[0, :2]), x.astype('i2')[1, 1]):
    assert isinstance(result, dpnp.ndarray) and result.usm_type == 'device'
    print(dpnp.asnumpy(result).tolist(), result.dtype)";
    let expected = "\
[[0.0, 2.0, 4.0], [6.0, 8.0, 10.0]] float32
15.0 float32
[-2.0, -1.0, -0.0] float32
[4.0, 5.0] float32
[[5.0, 14.0], [14.0, 50.0]] float32
1.0 float32
4 int16";
    assert_eq!(printed(program), expected);
}

#[test]
fn views_share_memory_and_copies_do_not() {
    let program = "\
x = dpnp.zeros(4, int)
dpnp.flip(x)[0] = 4
dpt.asarray(x)[0] = 1
dpnp.reshape(x, (2, 2))[0, 1] += 2
dpnp.add(x, 10, out=x)
dpnp.array(x)[0] = dpnp.copy(x)[1] = dpnp.asnumpy(x)[2] = -1
host = np.ones(2)
dpnp.asarray(host)[0] = 0
print(x, host, dpnp.asarray(x) is x, repr(dpt.asarray(x, dtype='i4')[::-2]), x[::-2].strides)";
    assert_eq!(printed(program), "[11 12 10 14] [1. 1.] True usm_ndarray([14, 12], dtype=int32) (-2,)");
}

#[test]
fn compute_follows_data() {
    let program = "\
queue = dpctl.SyclQueue()
shared, host = [dpt.ones(2, usm_type=kind, sycl_queue=queue) for kind in ('shared', 'host')]
print((host + shared).usm_type, (-host).usm_type, dpt.zeros_like(shared).sycl_queue == queue)
moved = shared.to_device(dpt.ones(1).device)
print(moved.sycl_queue == queue, moved.usm_type, dpt.empty(1, device=shared.device).device == host.device)
try:
    moved + shared
except dpctl.utils.ExecutionPlacementError:
    print('refused')";
    assert_eq!(printed(program), "shared host True\nFalse shared True\nrefused");
    assert_refused(b"", "import dpnp\nnp.ones(2) + dpnp.ones(2)", "type", "dpnp.asarray");
}

#[test]
fn the_host_can_lie_over_shared_memory_but_not_device_memory() {
    let program = "\
memory = dpctl.memory.MemoryUSMShared(16)
on_host, tail = np.ndarray(4, 'i4', buffer=memory), dpt.usm_ndarray(2, 'i4', buffer=memory, offset=3, strides=(-2,))
on_host[:] = [1, 2, 3, 4]
tail[0] = 9
print(tail, on_host, memoryview(memory)[12], tail.usm_data.nbytes)";
    assert_eq!(printed(program), "[9 2] [1 2 3 9] 9 16");
    for view in ["np.ndarray(1, 'u1', buffer=x.usm_data)", "memoryview(x.usm_data)", "np.frombuffer(x)"] {
        assert_refused(
            b"",
            &format!("import dpctl.tensor as dpt\nx = dpt.zeros(2)\n{view}"),
            "value",
            "the host cannot",
        );
    }
}

#[test]
fn copies_to_and_from_the_device_are_on_the_timeline() {
    let program = "import dpnp\ndpnp.asnumpy(dpnp.asarray(np.ones(100, np.float32))[:10])";
    let timelines = events(b"", program).into_iter().filter_map(|event| match event {
        Event::Timeline(activities) => Some(activities),
        _ => None,
    });
    let moved: Vec<_> = timelines.flatten().map(|activity| (activity.kind, activity.bytes)).collect();
    assert_eq!(moved, [(ActivityKind::ToDevice, 400), (ActivityKind::ToHost, 40)]);
}

#[test]
fn every_mirrored_name_is_one_of_numpys() {
    let program = "\
own = {'asnumpy', 'from_numpy', 'to_numpy', 'usm_ndarray', 'Device', 'tensor', 'get_usm_ndarray', 'synchronize_array_data', 'erf'}
pairs = (dpnp, np), (dpt, np), (dpnp.random, np.random), (dpnp.linalg, np.linalg), (dpnp.fft, np.fft)
print([name for ours, theirs in pairs for name in dir(ours) if name not in own and not hasattr(theirs, name)])";
    assert_eq!(printed(program), "[]");
}
