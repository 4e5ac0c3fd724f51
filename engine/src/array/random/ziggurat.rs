//! Marsaglia and Tsang's ziggurat with 256 layers, which `default_rng` uses for normal and exponential draws.

use super::Generator;
use super::ziggurat_edges::{EXPONENTIAL_EDGES, NORMAL_EDGES};

/// How far along `layer` a point lies under the curve at every height.
fn inner_edge(edges: &[f64; 256], layer: u8) -> f64 {
    if layer == 1 { 0.0 } else { edges[usize::from(layer.wrapping_sub(1))] }
}

/// Whether a point at `x`, a fraction `height` of the way up `layer`, is under the curve.
fn under_curve(edges: &[f64; 256], layer: u8, x: f64, height: f64, curve: fn(f64) -> f64) -> bool {
    let (top, bottom) = (curve(inner_edge(edges, layer)), curve(edges[usize::from(layer)]));
    (top - bottom) * height + bottom < curve(x)
}

fn bell(x: f64) -> f64 {
    (-0.5 * x * x).exp()
}

pub fn normal(generator: &mut Generator) -> f64 {
    const TAIL: f64 = NORMAL_EDGES[255];
    loop {
        let bits = generator.next_u64();
        let (layer, magnitude) = (bits as u8, (bits >> 9) & ((1 << 52) - 1));
        let x = magnitude as i64 as f64 * (NORMAL_EDGES[usize::from(layer)] / (1u64 << 52) as f64);
        let signed = f64::from_bits(x.to_bits() | (bits >> 8) << 63);
        if x < inner_edge(&NORMAL_EDGES, layer) {
            return signed;
        }
        if layer == 0 {
            loop {
                let beyond = -(1.0 / TAIL) * (-generator.uniform()).ln_1p();
                if -2.0 * (-generator.uniform()).ln_1p() > beyond * beyond {
                    return if magnitude & 0x100 == 0 { TAIL + beyond } else { -(TAIL + beyond) };
                }
            }
        }
        if under_curve(&NORMAL_EDGES, layer, x, generator.uniform(), bell) {
            return signed;
        }
    }
}

pub fn normal_f32(generator: &mut Generator) -> f32 {
    const TAIL: f32 = NORMAL_EDGES[255] as f32;
    const SCALE: f64 = (1 << 23) as f64;
    loop {
        let bits = generator.next_u32();
        let (layer, magnitude) = (bits as u8, bits >> 9);
        let edge = NORMAL_EDGES[usize::from(layer)];
        let x = magnitude as f32 * (edge / SCALE) as f32;
        let signed = f32::from_bits(x.to_bits() | (bits >> 8) << 31);
        if f64::from(magnitude) + 0.5 < inner_edge(&NORMAL_EDGES, layer) / edge * SCALE {
            return signed;
        }
        if layer == 0 {
            loop {
                let beyond = -((1.0 / NORMAL_EDGES[255]) as f32) * (-generator.uniform_f32()).ln_1p();
                if -2.0 * (-generator.uniform_f32()).ln_1p() > beyond * beyond {
                    return if magnitude & 0x100 == 0 { TAIL + beyond } else { -(TAIL + beyond) };
                }
            }
        }
        if under_curve(&NORMAL_EDGES, layer, x.into(), generator.uniform_f32().into(), bell) {
            return signed;
        }
    }
}

pub fn exponential(generator: &mut Generator) -> f64 {
    loop {
        let bits = generator.next_u64() >> 3;
        let layer = bits as u8;
        let x = (bits >> 8) as i64 as f64 * (EXPONENTIAL_EDGES[usize::from(layer)] / (1u64 << 53) as f64);
        if x < inner_edge(&EXPONENTIAL_EDGES, layer) {
            return x;
        }
        if layer == 0 {
            return EXPONENTIAL_EDGES[255] - (-generator.uniform()).ln_1p();
        }
        if under_curve(&EXPONENTIAL_EDGES, layer, x, generator.uniform(), |x| (-x).exp()) {
            return x;
        }
    }
}
