//! What can go wrong with a GPU: it is lost, it is too small, or its driver cannot be trusted.

use ndlab::runtime::{NdRange, Queue, Runtime, Usm, UsmKind};
use ndlab::session::{Outcome, RunOptions, Session};
use ndlab::{Code, Diagnostic, Kernel, Source, interop};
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
            _ = device.poll(interop::wgpu::PollType::wait_indefinitely());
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
