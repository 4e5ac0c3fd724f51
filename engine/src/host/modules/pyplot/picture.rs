//! Arrays to and from PNG files.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use crate::array::Array;
use crate::host::{Error, Result};
use crate::scalar::DType;
use crate::source::limits;

pub fn check_size(width: usize, height: usize) -> Result<()> {
    match width.saturating_mul(height) {
        0 => Err(Error::value_error(format!("a picture cannot be {width} by {height} pixels"))),
        pixels if pixels <= limits::PICTURE_PIXELS => Ok(()),
        _ => Err(Error::limit(format!("a picture may have at most {} pixels", limits::PICTURE_PIXELS))),
    }
}

/// Rows of RGBA bytes.
pub fn encode(pixels: &Array) -> Result<Vec<u8>> {
    let &[height, width, 4] = pixels.shape() else { return Err(Error::value_error("expected rows of RGBA pixels")) };
    check_size(width, height)?;
    let (pixels, mut file) = (pixels.packed(DType::UInt8)?, Vec::new());
    let bytes = pixels.packed_bytes()?;
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&bytes).and_then(|()| writer.finish()));
    written.map_err(|error| Error::value_error(format!("cannot write the PNG file: {error}")))?;
    Ok(file)
}

/// As Matplotlib gives it: grey has two axes, and a palette or grey with alpha becomes RGBA.
pub fn decode(file: &[u8]) -> Result<Array> {
    if !file.starts_with(b"\x89PNG") {
        return Err(Error::unsupported("only PNG images can be read")
            .help("save it as PNG, or drop it on the page, which converts it"));
    }
    let damaged = |error: png::DecodingError| Error::value_error(format!("the PNG file is damaged: {error}"));
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    check_size(width, height)?;
    let has_palette = reader.info().color_type == ColorType::Indexed;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    // For each channel of the result, the file's channel; one past the last stands for opaque.
    let channels: &[usize] = match frame.color_type {
        ColorType::Grayscale => &[0],
        ColorType::GrayscaleAlpha => &[0, 0, 0, 1],
        ColorType::Rgb if !has_palette => &[0, 1, 2],
        ColorType::Rgb | ColorType::Rgba | ColorType::Indexed => &[0, 1, 2, 3],
    };
    let depth = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let shape = [height, width, channels.len()];
    Ok(Array::build(&shape[..if channels.len() == 1 { 2 } else { 3 }], |values: &mut [f32]| {
        for (slots, pixel) in values.chunks_mut(channels.len()).zip(bytes.chunks(depth * frame.color_type.samples())) {
            for (slot, channel) in slots.iter_mut().zip(channels) {
                *slot = match pixel.chunks(depth).nth(*channel) {
                    Some(&[level]) => f32::from(level) / 255.0,
                    Some(&[high, low]) => f32::from(u16::from_be_bytes([high, low])) / 65535.0,
                    _ => 1.0,
                };
            }
        }
    })?)
}
