use ndlab::session::{ActivityKind, Event, RunOptions, Session};
use ndlab_tests::Transcript;
use pollster::block_on;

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
fn the_default_device_has_one_queue_whether_it_is_named_or_not() {
    let program = "\
import dpctl, dpnp
plain = dpnp.ones(2)
named = dpnp.ones(2, device=plain.sycl_device.filter_string)
print(plain + named, named.device == plain.device, len({named.sycl_queue, plain.sycl_queue}))
copied = plain.sycl_queue.memcpy_async(named.usm_data, dpnp.zeros(2).usm_data, 16)
named.sycl_queue.wait()
print(named, plain.to_device(named.device) is plain)";
    let mut options = RunOptions::default();
    options.checking = ndlab::runtime::Checking::Always;
    let run = block_on(Transcript::of_run(&mut Session::new(), "arrays.py", program, options));
    assert_eq!((&*run.stdout, &*run.rendered()), ("[2. 2.] True 1\n[0. 0.] True\n", ""));
}

#[test]
fn functions_that_mean_something_else_than_numpys() {
    let program = "\
x, far = dpnp.asarray([3, 1, 2]), dpnp.asarray([4, -1, -7])
print(dpnp.take(x, far, mode='wrap'), x.take(far, mode='clip'), dpnp.choose(far, [x, 2 * x, 3 * x], mode='wrap'))
x.put(far[:1], 9, mode='wrap')
ties = dpt.asarray([1, 2, 1, 2, np.nan])
print(x, dpt.sort(ties, descending=True), dpt.argsort(ties, descending=True), dpt.expand_dims(ties).shape)
print(dpnp.reciprocal(dpnp.asarray([2, -4])), dpt.reciprocal(dpt.asarray([2], dtype='i2')).dtype)
zero, near = dpt.zeros(1), dpt.full(1, 0.05)
print(dpt.allclose(zero, near, 0.1, 0), dpt.allclose(near, zero, atol=0, rtol=1), dpnp.allclose(zero, near, 0.1, 0))
print(dpnp.random.randint(0, 5, 2).dtype, dpnp.random.poisson(1, 2).dtype, dpnp.random.randint(2**40, 2**41, 2).dtype)";
    let expected = "\
[2 2 3] [2 3 3] [9 3 2]
[3 1 9] [nan  2.  2.  1.  1.] [4 1 3 0 2] (1, 5)
[ 0.5  -0.25] float32
True True False
int32 int32 int64";
    assert_eq!(printed(program), expected);
}

#[test]
fn the_memory_of_a_view_is_what_it_spans() {
    let program = "\
x = dpt.asarray([1, 2, 3, 4], dtype='u1')
part = dpctl.memory.as_usm_memory(x[1:3])
print(part.nbytes, part.copy_to_host(), dpt.usm_ndarray(1, 'u1', buffer=part, offset=1), x[1:3].usm_data.nbytes)
part.memset(9)
print(x, dpctl.memory.MemoryUSMHost(x[2:], copy=True).tobytes())
part.copy_from_device(x[3:])
print(x, dpctl.memory.MemoryUSMDevice(x[3:])._pointer - x.usm_data._pointer)";
    assert_eq!(printed(program), "2 [2 3] [3] 4\n[1 9 9 4] b'\\t\\x04'\n[1 4 9 4] 3");
}

#[test]
fn usm_ndarray_takes_strides_before_its_buffer() {
    let program = "\
x = dpt.arange(6, dtype='i4')
print(dpt.usm_ndarray(2, 'i4', (2,), x, 1), dpt.usm_ndarray(2, 'i4', None, 'shared').usm_type)
print(dpt.usm_ndarray(2, 'i4', x, 1, (2,)), dpt.usm_ndarray(2, 'i4', x.usm_data, offset=4), dpt.usm_ndarray(2, 'i4', 'host').usm_type)";
    assert_eq!(printed(program), "[1 3] shared\n[1 3] [4 5] host");
}

#[test]
fn numpy_copies_a_device_array_with_a_warning() {
    let program = "\
import dpnp
x = dpnp.ones(2)
print(np.sum(x), np.shape(x), np.asarray(dpnp.asnumpy(x)), dpnp.allclose(x, x))
print(np.asarray(x))
np.testing.assert_allclose(x, 1)";
    let run = Transcript::of(events(b"", program));
    let lines: Vec<_> = run.findings.iter().map(|finding| finding.place.as_ref().unwrap().line).collect();
    assert_eq!((&*run.stdout, &*lines), ("2.0 (2,) [1. 1.] True\n[1. 1.]\n", &[5, 6][..]));
    assert!(run.completed().is_ok() && run.rendered().contains("dpnp.asnumpy"), "{}", run.rendered());
}

#[test]
fn other_spellings_of_devices_queues_and_ranges() {
    let program = "\
import numba_dpex as dpex
print({dpctl.SyclDevice(text).filter_string for text in ('cpu:sim', '0:cpu', 'sim::cpu', 'cpu:')})
for text in ('', ':', 'cpu:gpu', '0:1', 'cpu,'):
    try:
        print(dpctl.SyclDevice(text))
    except dpctl.SyclDeviceCreationError:
        pass
for queue in dpctl.SyclQueue(property=1), dpctl.SyclQueue(dpctl.SyclQueue(), property='in_order'):
    print(queue.has_enable_profiling, queue.is_in_order)
part = dpctl.SyclDevice('sim:cpu').create_sub_devices(partition=2)[1]
try:
    part.filter_string
except ValueError:
    print(part.get_device_id() == part.parent_device.get_device_id())
print(dpex.NdRange(dpex.Range(dim0=4, dim1=6), dpex.Range(2, 3, None)))";
    assert_eq!(printed(program), "{'sim:cpu:0'}\nTrue False\nFalse True\nTrue\n((4, 6), (2, 3))");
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
