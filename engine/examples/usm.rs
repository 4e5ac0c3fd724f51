//! Fills and copies unified shared memory on two queues, ordered by an event.

use std::io::Write;

use ndlab::runtime::{Queue, Runtime, Usm, UsmKind};

async fn run() -> Result<(), Box<dyn std::error::Error>> {
    let device = Runtime::discover().await.default_device();
    let (filler, copier) = (Queue::new(&device), Queue::new(&device));
    let on_device = Usm::<u32>::new(&filler, UsmKind::Device, &[4])?;
    let on_host = Usm::<u32>::new(&copier, UsmKind::Host, &[4])?;

    let filled = filler.memset(&on_device, 0xAB, &[]).await?;
    let copied = copier.copy(&on_host, &on_device, &[filled]).await?;
    let times = copied.wait().await?;

    let words = on_host.to_vec().await?;
    assert_eq!(words, [0xABAB_ABAB; 4]);
    writeln!(std::io::stdout(), "{words:X?} came from {device} in {:?}", times.ended - times.started)?;
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    pollster::block_on(run())
}
