//! The runtime as a Rust program uses it.

use ndlab::runtime::{Checking, Context, NdRange, Queue, Runtime, Usm, UsmKind};
use ndlab::{Code, Diagnostic, Kernel, Source};
use pollster::block_on;

const KERNELS: &str = "\
import numba_dppy as dppy

@dppy.kernel
def shift(values, by):
    values[dppy.get_global_id(0)] += by

@dppy.kernel('void(int32[:], int32)')
def count(total, step):
    total[0] += step
    print('step', step)
";

fn source() -> Source {
    Source::new("kernels.py", KERNELS)
}

fn shifted(queue: &Queue, items: u64) -> Result<Vec<i32>, Diagnostic> {
    block_on(async {
        let (kernel, values) = (Kernel::new(&source(), "shift").await?, [1, 2, 3]);
        let values = Usm::from_slice(queue, UsmKind::Device, &values).await?;
        kernel.launch(queue, &NdRange::new(&[items]), &[(&values).into(), 10.into()], &[]).await?;
        values.to_vec().await
    })
}

#[test]
fn a_fault_points_into_the_source_and_the_next_launch_works() {
    let runtime = block_on(Runtime::discover());
    for filter in ["sim", "vulkan"] {
        let queue = Queue::new(&runtime.select(filter).unwrap());
        let fault = shifted(&queue, 4).unwrap_err();
        assert_eq!((fault.code, source().position(fault.span).line), (Code::OutOfBounds, 5));
        assert_eq!(shifted(&queue, 3).unwrap(), [11, 12, 13]);
    }
}

#[test]
fn a_lost_device_says_so_and_then_works_again() {
    let queue = Queue::new(&block_on(Runtime::discover()).select("vulkan").unwrap());
    let held = block_on(Usm::from_slice(&queue, UsmKind::Device, &[1, 2, 3])).unwrap();
    block_on(ndlab::interop::device(&queue.device())).unwrap().destroy();
    let loss = block_on(held.to_vec()).unwrap_err();
    assert_eq!(loss.code, Code::Device);
    assert!(loss.message.contains("lost"), "{loss}");
    assert_eq!(shifted(&queue, 3).unwrap(), [11, 12, 13]);
}

#[test]
fn queues_of_one_context_share_compiled_kernels() {
    let device = Runtime::simulator().default_device();
    let (shared, other) = [(); 2].map(|()| Context::new(std::slice::from_ref(&device)).unwrap()).into();
    let kernel = block_on(Kernel::new(&source(), "shift")).unwrap();
    for context in [&shared, &shared, &other] {
        let queue = Queue::in_context(context, &device).unwrap();
        let values = block_on(Usm::from_slice(&queue, UsmKind::Shared, &[0_u8])).unwrap();
        block_on(kernel.launch(&queue, &NdRange::new(&[1]), &[(&values).into(), true.into()], &[])).unwrap();
    }
    assert_eq!((shared.cached_kernels(), other.cached_kernels()), (1, 1));
}

#[test]
fn output_and_findings_reach_the_runtime_from_a_gpu_too() {
    let runtime = block_on(Runtime::discover());
    runtime.set_checking(Checking::Always);
    let queue = Queue::new(&runtime.select("vulkan").unwrap());
    let total = block_on(Usm::from_slice(&queue, UsmKind::Device, &[0])).unwrap();
    let kernel = block_on(Kernel::new(&source(), "count")).unwrap();
    let launched = block_on(kernel.launch(&queue, &NdRange::new(&[2]), &[(&total).into(), 7_u8.into()], &[]));
    block_on(launched.unwrap().wait()).unwrap();
    assert_eq!(runtime.take_output(), "step 7\nstep 7\n");
    assert_eq!(runtime.take_diagnostics()[0].code, Code::DataRace);
}

#[test]
fn wrong_names_sizes_and_types_are_refused() {
    let queue = Queue::new(&Runtime::simulator().default_device());
    assert_eq!(block_on(Kernel::new(&source(), "absent")).unwrap_err().code, Code::Name);
    assert_eq!(block_on(Kernel::new(&Source::new("bad.py", "def ("), "f")).unwrap_err().code, Code::Syntax);
    let floats = Usm::<f32>::new(&queue, UsmKind::Host, &[6]).unwrap();
    assert_eq!(floats.reshape(&[2, 3]).unwrap().shape(), [2, 3]);
    assert_eq!(floats.reshape(&[4]).unwrap_err().code, Code::Value);
    assert_eq!(block_on(floats.write(&[1.0])).unwrap_err().code, Code::Value);
    assert_eq!(Usm::<f32>::new(&queue, UsmKind::Host, &[usize::MAX, 2]).unwrap_err().code, Code::Limit);

    let (kernel, arguments) = (block_on(Kernel::new(&source(), "count")).unwrap(), [(&floats).into(), 1.into()]);
    assert_eq!(block_on(kernel.launch(&queue, &NdRange::new(&[1]), &arguments, &[])).unwrap_err().code, Code::Type);
    let kernel = block_on(Kernel::new(&source(), "shift")).unwrap();
    let ragged = NdRange::new(&[6]).with_local(&[4]);
    assert_eq!(block_on(kernel.launch(&queue, &ragged, &arguments, &[])).unwrap_err().code, Code::Launch);
}
