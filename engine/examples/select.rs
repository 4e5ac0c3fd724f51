//! Lists the devices, and picks some by filter string and by aspect.

use std::io::Write;

use ndlab::runtime::{Aspect, Runtime};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runtime = pollster::block_on(Runtime::discover());
    let mut out = std::io::stdout();
    for platform in runtime.platforms() {
        writeln!(out, "{}", platform.name())?;
        for device in platform.devices() {
            let (filter, group) = (device.filter_string(), device.limits().max_work_group_size);
            writeln!(out, "    {filter}: {}, with groups of up to {group}", device.name())?;
        }
    }
    writeln!(out, "the default is {}", runtime.default_device())?;
    writeln!(out, "`sim:gpu:1` is {}", runtime.select("sim:gpu:1")?)?;
    let stepped = runtime.select_with_aspects(&[Aspect::HostDebuggable], &[Aspect::Gpu])?;
    writeln!(out, "a device that can be stepped through and is no GPU: {stepped}")?;
    Ok(())
}
