//! Numbers and names, as the page writes them.

use ndlab::session::{Residence, UsmKind};

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 launch`, `2 launches`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

pub fn joined<T: ToString>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

/// `16 × 32`.
pub fn shape(sizes: &[u64]) -> String {
    if sizes.is_empty() { "scalar".to_owned() } else { joined(sizes, " × ") }
}

pub fn duration(milliseconds: f64) -> String {
    match milliseconds {
        time if time < 1.0 => format!("{time:.2} ms"),
        time if time < 10.0 => format!("{time:.1} ms"),
        time if time < 999.5 => format!("{time:.0} ms"),
        time => format!("{:.1} s", time / 1000.0),
    }
}

pub fn bytes(count: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|(shift, _)| count >> shift > 0) {
        Some((shift, unit)) => {
            format!("{} {unit}", without_zeros(&format!("{:.1}", count as f64 / (1u64 << shift) as f64)))
        }
        None => format!("{count} B"),
    }
}

/// A number rounded to at most nine characters.
pub fn rounded(value: f64) -> String {
    let size = value.abs();
    if !value.is_finite() || value == 0.0 {
        value.to_string().to_lowercase()
    } else if (1e-3..1e7).contains(&size) {
        let decimals = (4.0 - size.log10().floor()).clamp(0.0, 6.0) as usize;
        without_zeros(&format!("{value:.decimals$}")).to_owned()
    } else {
        let text = format!("{value:.2e}");
        text.split_once('e').map_or(text.clone(), |(digits, power)| format!("{}e{power}", without_zeros(digits)))
    }
}

fn without_zeros(decimal: &str) -> &str {
    if decimal.contains('.') { decimal.trim_end_matches('0').trim_end_matches('.') } else { decimal }
}

pub fn allocation(usm: Option<UsmKind>) -> &'static str {
    match usm {
        None => "NumPy",
        Some(UsmKind::Host) => "USM host",
        Some(UsmKind::Shared) => "USM shared",
        Some(UsmKind::Device) => "USM device",
    }
}

pub fn residence(residence: Residence) -> &'static str {
    match residence {
        Residence::Host => "on the host",
        Residence::Device => "on the device",
        Residence::Both => "on host and device",
    }
}

/// Makes a sentence of one of the engine's messages, which start in lower case and have no full stop.
pub fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    let stop = if message.ends_with(['.', '?', '!']) { None } else { Some('.') };
    first.into_iter().chain(characters).chain(stop).collect()
}

/// Reads indices as Python would, so that -1 is the last.
pub fn read_index(text: &str, shape: &[u64]) -> Option<Vec<u64>> {
    let indices: Vec<&str> = text.split([',', ' ']).filter(|index| !index.is_empty()).collect();
    let read = |(index, &size): (&&str, &u64)| {
        let index: i64 = index.replace('_', "").parse().ok()?;
        let index = if index < 0 { size.checked_add_signed(index)? } else { index.unsigned_abs() };
        (index < size).then_some(index)
    };
    if indices.len() == shape.len() { indices.iter().zip(shape).map(read).collect() } else { None }
}
