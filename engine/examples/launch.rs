//! Sums each group's elements with a kernel written in Python, and shows whatever the checker finds.

use std::io::Write;

use ndlab::runtime::{Checking, NdRange, Queue, Runtime, Usm, UsmKind};
use ndlab::{Argument, Kernel, Source};

const KERNELS: &str = "
from numba_dpex import kernel, kernel_api as kapi

@kernel
def group_sums(item, values, sums, scratch):
    me = item.get_local_id(0)
    scratch[me] = values[item.get_global_id(0)]
    stride = item.get_local_range(0) // 2
    while stride > 0:
        kapi.group_barrier(item.get_group())
        if me < stride:
            scratch[me] += scratch[me + stride]
        stride //= 2
    if me == 0:
        sums[item.get_group().get_group_id(0)] = scratch[0]
";

async fn run() -> Result<(), Box<dyn std::error::Error>> {
    let runtime = Runtime::discover().await;
    runtime.set_checking(Checking::Always);
    let queue = Queue::new(&runtime.default_device());
    let source = Source::new("kernels.py", KERNELS);
    let kernel = Kernel::new(&source, "group_sums").await?;

    let values = Usm::from_slice(&queue, UsmKind::Device, &Vec::from_iter(0..256_i32)).await?;
    let sums = Usm::<i32>::new(&queue, UsmKind::Shared, &[4])?;
    let arguments = [(&values).into(), (&sums).into(), Argument::local::<i32>(&[64])];
    kernel.launch(&queue, &NdRange::new(&[256]).with_local(&[64]), &arguments, &[]).await?;

    let sums = sums.to_vec().await?;
    assert_eq!(sums, [2016, 6112, 10208, 14304]);
    let mut out = std::io::stdout();
    writeln!(out, "{sums:?} on {}", queue.device())?;
    for finding in runtime.take_diagnostics() {
        writeln!(out, "{}", source.render(&finding, false))?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    pollster::block_on(run())
}
