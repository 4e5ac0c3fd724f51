//! What can go wrong with a GPU: it is lost, it is too small, or its driver cannot be trusted.

use ndlab::interop::wgpu;
use ndlab::runtime::{NdRange, Queue, Runtime, Usm, UsmKind};
use ndlab::session::{Document, Event, Outcome, Request, RunOptions, Session, Target};
use ndlab::{Argument, Code, Diagnostic, Kernel, Source, interop};
use ndlab_tests::Transcript;
use pollster::block_on;

fn run(program: &str) -> Transcript {
    let mut options = RunOptions::default();
    options.device = Some("vulkan".to_owned());
    block_on(Transcript::of_run(&mut Session::new(), "gpu.py", program, options))
}

async fn doubled(queue: &Queue, meanwhile: impl FnOnce()) -> Result<Vec<i32>, Diagnostic> {
    let text = "from numba import cuda\n@cuda.jit\ndef double(a):\n    a[cuda.grid(1)] *= 2\n";
    let kernel = Kernel::new(&Source::new("double.py", text), "double").await?;
    let numbers = Usm::from_slice(queue, UsmKind::Device, &[1, 2, 3]).await?;
    kernel.launch(queue, &NdRange::new(&[3]).with_local(&[3]), &[(&numbers).into()], &[]).await?;
    meanwhile();
    numbers.to_vec().await
}

#[test]
fn a_lost_device_is_reported_and_then_opened_again() {
    block_on(async {
        let queue = Queue::new(&Runtime::discover().await.select("vulkan").unwrap());
        let device = interop::device(&queue.device()).await.unwrap();
        let lose = || {
            device.destroy();
            _ = device.poll(wgpu::PollType::wait_indefinitely());
        };
        let error = doubled(&queue, lose).await.unwrap_err();
        assert_eq!(error.code, Code::Device);
        assert!(error.message.contains("the GPU was lost"), "{error}");
        assert_eq!(doubled(&queue, || ()).await.unwrap(), [2, 4, 6]);
    });
}

#[test]
fn an_array_larger_than_a_binding_is_refused_by_name() {
    let run = run("
import numpy as np
from numba import cuda

@cuda.jit
def mark(huge):
    huge[0] = 1

mark[1, 1](np.empty(2**29 + 1, np.float32))
");
    let [finding] = &run.findings[..] else { panic!("{}", run.rendered()) };
    assert_eq!(finding.code, "limit");
    assert!(finding.message.contains("`huge` takes 2147483652 bytes"), "{}", finding.message);
}

/// `scripts/test` repeats this on the system's lavapipe, which on Debian 12 ends loops after 65,535 turns.
#[test]
fn a_long_loop_is_right_or_reported() {
    let run = run("
import numpy as np
from numba import cuda

@cuda.jit
def mix(out, turns):
    state = 1
    for k in range(turns):
        state = (state * 75 + k) % 65537
    out[0] = state

out = np.zeros(1, np.int32)
mix[1, 1](out, 100_000)
print(out[0])
");
    let expected = (0..100_000).fold(1, |state, k| (state * 75 + k) % 65537);
    if run.outcome == Some(Outcome::Completed) {
        assert_eq!(run.stdout, format!("{expected}\n"));
    } else {
        assert!(run.rendered().contains("cut the loops of `mix` short"), "{}", run.rendered());
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn printing_past_the_log_is_said() {
    let run = run("
from numba import cuda

@cuda.jit
def chatter():
    print(cuda.grid(1))

chatter[1024, 128]()
cuda.synchronize()
");
    run.completed().unwrap();
    assert_eq!(run.stdout.lines().count(), 65_536, "the log has 2^18 words, and each line takes four");
    assert!(run.rendered().contains("the rest is missing"), "{}", run.rendered());
}

/// A device of the application's, with these limits and no features.
async fn adopted(required_limits: wgpu::Limits) -> Result<Queue, Diagnostic> {
    let adapter = wgpu::Instance::default().request_adapter(&Default::default()).await.unwrap();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = adapter.request_device(&descriptor).await.unwrap();
    Ok(Queue::new(&interop::adopt(device, queue)?.default_device()))
}

/// Adds up `terms` in a kernel that checks an index, and so binds the status buffer too.
async fn sum(queue: &Queue, mut terms: Vec<Argument>, suffix: &str) -> Result<Vec<i32>, Diagnostic> {
    let names: Vec<String> = (0..terms.len()).map(|index| format!("x{index}")).collect();
    let (parameters, total) = (names.join(", "), names.join(&format!("{suffix} + ")) + suffix);
    let text = format!("from numba import cuda\n@cuda.jit\ndef add({parameters}, out):\n    out[out[0]] = {total}\n");
    let kernel = Kernel::new(&Source::new("add.py", &text), "add").await?;
    let out = Usm::from_slice(queue, UsmKind::Device, &[0]).await?;
    terms.push((&out).into());
    kernel.launch(queue, &NdRange::new(&[1]).with_local(&[1]), &terms, &[]).await?;
    out.to_vec().await
}

#[test]
fn the_uniforms_count_among_the_buffers_as_on_metal() {
    block_on(async {
        let limits = wgpu::Limits { max_buffers_and_acceleration_structures_per_shader_stage: 8, ..Default::default() };
        let queue = adopted(limits).await.unwrap();
        let mut arrays = Vec::new();
        for term in 1..=6 {
            arrays.push(Usm::from_slice(&queue, UsmKind::Device, &[term]).await.unwrap());
        }
        assert_eq!(sum(&queue, arrays.iter().map(Argument::from).collect(), "[0]").await.unwrap(), [21]);
    });
}

#[test]
fn scalars_past_the_uniform_binding_are_a_limit() {
    block_on(async {
        let queue = adopted(wgpu::Limits { max_uniform_buffer_binding_size: 64, ..Default::default() }).await.unwrap();
        let terms = |count: i32| (1..=count).map(Argument::from).collect();
        let error = sum(&queue, terms(20), "").await.unwrap_err();
        assert_eq!(error.code, Code::Limit);
        assert!(error.message.contains("bytes of scalar arguments, but this device has 64"), "{error}");
        assert_eq!(sum(&queue, terms(4), "").await.unwrap(), [10]);
    });
}

#[test]
fn a_device_with_smaller_groups_than_webgpu_promises_is_refused() {
    let limits = wgpu::Limits { max_compute_invocations_per_workgroup: 128, ..Default::default() };
    let Err(error) = block_on(adopted(limits)) else { panic!("it was adopted") };
    assert!(error.message.contains("groups of 256 work-items"), "{error}");
}

fn wgsl(program: &str) -> String {
    let mut options = RunOptions::default();
    options.device = Some("sim".to_owned());
    let document = Document::new("gpu.py", program);
    let request = Request::EmitFirst { document, options, kernel: None, target: Target::Wgsl };
    match block_on(Session::new().ask(request)).pop() {
        Some(Event::Emitted(emitted)) => String::from_utf8(emitted.code).unwrap(),
        other => panic!("{other:?}"),
    }
}

// Of the browsers, only Safari enforces the next three, so the corpus alone would not notice.

#[test]
fn long_literals_have_exponents() {
    let wgsl = wgsl(include_str!("../cases/language/huge-and-tiny-constants.py"));
    assert!(["* 1e30f)", "* -2.5e19f)", "* 1.25e-30f)"].iter().all(|product| wgsl.contains(product)), "{wgsl}");
}

#[test]
fn the_largest_private_array_has_an_address_space_to_itself() {
    let wgsl = wgsl(include_str!("../cases/language/largest-private-array.py"));
    let private: Vec<&str> = wgsl.lines().filter(|line| line.starts_with("var<private>")).collect();
    assert_eq!(private, ["var<private> marks: array<i32, 2048>;"]);
}

#[test]
fn no_struct_has_more_than_1023_members() {
    let wgsl = wgsl(include_str!("../cases/language/long-tuple-argument.py"));
    let structs = wgsl.split("struct ").skip(1).filter_map(|rest| rest.split('}').next());
    let members: Vec<usize> = structs.map(|text| text.matches(':').count()).collect();
    assert!(members.iter().sum::<usize>() > 1030 && members.iter().all(|&count| count <= 1023), "{members:?}");
}

/// A driver takes time for each call that it inlines.
#[test]
fn independent_calls_of_soft_float_share_a_call_site() {
    let wgsl = wgsl(include_str!("../cases/numbers/black-scholes.py"));
    let kernel = wgsl.split("@compute").nth(1).unwrap();
    assert_eq!(kernel.matches("erf_f64_(").count(), 1, "the source has four:\n{kernel}");
}
