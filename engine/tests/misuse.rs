//! Wrong calls of the Rust API give errors, and leave the runtime working.
#![cfg(test)]

use ndlab::runtime::{Context, NdRange, Partition, Queue, Runtime, Usm, UsmKind};
use ndlab::session::{ArrayData, Document, Event, Request, RunOptions, Session};
use ndlab::{Argument, Code, Diagnostic, Kernel, Source};
use pollster::block_on;

const FILL: &str = "from numba import cuda\n@cuda.jit\ndef fill(a, value):\n    a[cuda.grid(1)] = value\n";

#[track_caller]
fn assert_refused<T>(result: Result<T, Diagnostic>) {
    assert_ne!(result.err().expect("it was accepted").code, Code::Internal);
}

#[test]
fn wrong_sizes_and_devices() {
    let runtime = Runtime::simulator();
    let queue = Queue::new(&runtime.default_device());
    for shape in [&[usize::MAX][..], &[usize::MAX, usize::MAX], &[1; 65]] {
        assert_refused(Usm::<f64>::new(&queue, UsmKind::Device, shape));
    }
    let array = Usm::<f32>::new(&queue, UsmKind::Shared, &[4]).unwrap();
    assert_refused(array.reshape(&[usize::MAX, 4]));
    assert_refused(block_on(array.write(&[])));
    assert_refused(Context::new(&[]));
    for partition in [Partition::Equally(0), Partition::Equally(u32::MAX), Partition::Counts(vec![u32::MAX; 2])] {
        assert_refused(queue.device().partition(&partition));
    }
    for filter in ["gpu:-1", "sim:gpu:99999999999999999999", "é"] {
        assert_refused(runtime.select(filter));
    }
}

#[test]
fn wrong_launches() {
    assert_refused(block_on(Kernel::new(&Source::new("fill.py", FILL), "absent")));
    assert_refused(block_on(Kernel::new(&Source::new("fill.py", "def fill("), "fill")));
    let fill = block_on(Kernel::new(&Source::new("fill.py", FILL), "fill")).unwrap();
    for runtime in [Runtime::simulator(), block_on(Runtime::discover())] {
        let queue = Queue::new(&runtime.select("vulkan,sim").unwrap());
        let array = Usm::<i32>::new(&queue, UsmKind::Shared, &[4]).unwrap();
        let launch = |range: &NdRange, arguments: &[Argument]| {
            block_on(async { fill.launch(&queue, range, arguments, &[]).await?.wait().await })
        };
        let (four, right) = (NdRange::new(&[4]), [(&array).into(), 7_i32.into()]);
        for global in [&[][..], &[1; 4], &[u64::MAX], &[1 << 30; 3], &[5]] {
            assert_refused(launch(&NdRange::new(global), &right));
        }
        for local in [&[][..], &[0], &[3], &[2, 2], &[u64::MAX]] {
            assert_refused(launch(&four.clone().with_local(local), &right));
        }
        assert_refused(launch(&four, &[]));
        assert_refused(launch(&four, &[7_i32.into(), (&array).into()]));
        assert_refused(launch(&four, &[Argument::local::<i32>(&[usize::MAX, 2]), 7_i32.into()]));
        launch(&four, &right).unwrap();
        assert_eq!(block_on(array.to_vec()).unwrap(), [7; 4]);
    }
}

#[test]
fn wrong_requests() {
    let mut session = Session::new();
    let mut ask = |request| block_on(session.ask(request));
    assert!(matches!(ask(Request::Arrays)[..], [Event::Refused(_)]));
    ask(Request::Run { document: Document::new("empty.py", ""), options: RunOptions::default() });
    for (dtype, shape) in [("int33", vec![1]), ("int32", vec![2]), ("int32", vec![u64::MAX; 2])] {
        let array = ArrayData { dtype: dtype.to_owned(), shape, bytes: vec![0; 4] };
        assert!(matches!(ask(Request::PutArray { name: "a".to_owned(), array })[..], [Event::Refused(_)]));
    }
    assert!(matches!(ask(Request::GetArray { name: "a".to_owned() })[..], [Event::Refused(_)]));
}
