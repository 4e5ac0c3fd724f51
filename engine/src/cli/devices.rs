//! `ndlab devices`.

use std::io::Write;
use std::process::ExitCode;

use ndlab::session::{DeviceSummary, Event, Request, Session};
use serde_json::{Map, Value, json};

use crate::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also show each device's driver, features, aspects and limits
    #[arg(short, long)]
    verbose: bool,
}

pub fn list(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let events = pollster::block_on(Session::new().ask(Request::Devices));
    let Some(Event::Devices(devices)) = events.first() else {
        return Err(Failure::Other("the devices could not be listed".to_owned()));
    };
    let mut out = std::io::stdout().lock();
    if arguments.json {
        writeln!(out, "{}", json!({ "devices": devices.iter().map(as_json).collect::<Vec<_>>() }))?;
        return Ok(ExitCode::SUCCESS);
    }
    let width = devices.iter().map(|device| device.filter.len()).max().unwrap_or(0);
    for device in devices {
        writeln!(out, "{:width$}  {}{}", device.filter, device.name, if device.default { " (default)" } else { "" })?;
        if arguments.verbose {
            let described = [
                ("vendor", device.vendor.clone()),
                ("driver", device.driver.clone()),
                ("native features", device.features.join(", ")),
                ("aspects", device.aspects.join(", ")),
            ];
            let limits = device.limits.iter().map(|limit| (limit.name.as_str(), limit.value.to_string()));
            for (name, value) in described.into_iter().chain(limits) {
                writeln!(out, "    {name:28} {value}")?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Spelt out, because these keys are a promise that the protocol's field names are not.
fn as_json(device: &DeviceSummary) -> Value {
    let limits: Map<_, _> = device.limits.iter().map(|limit| (limit.name.clone(), limit.value.into())).collect();
    json!({
        "filter": device.filter,
        "name": device.name,
        "vendor": device.vendor,
        "driver": device.driver,
        "backend": device.backend,
        "kind": device.kind,
        "default": device.default,
        "aspects": device.aspects,
        "features": device.features,
        "limits": limits,
    })
}
