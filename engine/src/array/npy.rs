//! NumPy's `.npy` and `.npz` files.
//!
//! The header is read by its three keys, not by a parser of Python literals, whose recursion a file could drive.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::shape::{checked_size, show_tuple};
use super::{Array, Error, MemoryKind, Result, Storage, describe_bytes};
use crate::scalar::{DType, Kind};
use crate::source::{Code, Diagnostic, Span, limits};

const MAGIC: &[u8] = b"\x93NUMPY";

/// Such as `<f4`.
pub fn type_code(dtype: DType) -> String {
    let letter = match dtype.kind() {
        Kind::Bool => 'b',
        Kind::Unsigned => 'u',
        Kind::Signed => 'i',
        Kind::Float => 'f',
        Kind::Complex => 'c',
    };
    format!("{}{letter}{}", if dtype.size() == 1 { '|' } else { '<' }, dtype.size())
}

/// The dtype of a code with no byte order, such as `f4`.
pub fn parse_type_code(code: &str) -> Option<DType> {
    DType::ALL.into_iter().find(|&dtype| type_code(dtype)[1..] == *code)
}

pub fn is_npz(file: &[u8]) -> bool {
    file.starts_with(b"PK")
}

fn header(array: &Array) -> Vec<u8> {
    let (code, shape) = (type_code(array.dtype()), show_tuple(array.shape()));
    let fields = format!("{{'descr': '{code}', 'fortran_order': False, 'shape': {shape}, }}");
    let preamble = MAGIC.len() + 4;
    let width = (preamble + fields.len() + 1).next_multiple_of(64) - preamble - 1;
    [MAGIC, &[1, 0], &(width as u16 + 1).to_le_bytes(), format!("{fields:width$}\n").as_bytes()].concat()
}

pub fn write_npy(array: &Array) -> Result<Vec<u8>> {
    Ok([&header(array)[..], &array.packed(array.dtype())?.packed_bytes()?].concat())
}

pub fn write_npz(arrays: &[(String, Array)], compress: bool) -> Result<Vec<u8>> {
    arrays.iter().try_for_each(|(_, array)| array.storage().fetch())?;
    let failed = |error: &dyn std::fmt::Display| Error::value(format!("cannot write the .npz file: {error}"));
    let method = if compress { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, array) in arrays {
        let options = SimpleFileOptions::default().compression_method(method).large_file(array.nbytes() >= 1 << 31);
        archive.start_file(format!("{name}.npy"), options).map_err(|error| failed(&error))?;
        archive.write_all(&header(array)).map_err(|error| failed(&error))?;
        archive.write_all(&array.packed(array.dtype())?.packed_bytes()?).map_err(|error| failed(&error))?;
    }
    Ok(archive.finish().map_err(|error| failed(&error))?.into_inner())
}

/// The header's text and the bytes after it.
fn split_header(file: &[u8]) -> Option<(&str, &[u8])> {
    let ([major, _], rest) = file.strip_prefix(MAGIC)?.split_first_chunk()?;
    let (length, rest) = match major {
        1 => rest.split_first_chunk().map(|(length, rest)| (u16::from_le_bytes(*length).into(), rest))?,
        2 | 3 => rest.split_first_chunk().map(|(length, rest)| (u32::from_le_bytes(*length), rest))?,
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((std::str::from_utf8(header).ok()?, data))
}

/// The text from the value of `key` onwards.
fn field<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(key)?.1.split_once(':')?.1.trim_start())
}

fn parse_shape(header: &str) -> Option<Vec<usize>> {
    let extents = field(header, "shape")?.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
    extents.filter(|extent| !extent.is_empty()).map(|extent| extent.trim_end_matches('L').parse().ok()).collect()
}

pub fn read_npy(file: &[u8]) -> Result<Array> {
    if file.first() == Some(&0x80) {
        return Err(Error::value("this file is a pickle, which could run code; ndlab loads only arrays of numbers"));
    }
    let damaged = || Error::value("this is not a .npy file, or its header is damaged");
    let (header, data) = split_header(file).ok_or_else(damaged)?;
    let description = field(header, "descr").ok_or_else(damaged)?;
    let code = description.strip_prefix(['\'', '"']).and_then(|rest| rest.split(['\'', '"']).next());
    let dtype = match code.map(|code| code.trim_start_matches(['<', '>', '|', '='])) {
        Some("O") => {
            return Err(Error::value("Object arrays cannot be loaded: they are pickles, which could run code"));
        }
        bare => bare.and_then(parse_type_code).ok_or_else(|| {
            let message = format!("the file's dtype ({}) is not a plain number type", code.unwrap_or("structured"));
            Diagnostic::error(Code::Unsupported, Span::NONE, message).help("save each numeric field as its own array")
        })?,
    };
    let mut shape = parse_shape(header).ok_or_else(damaged)?;
    let wanted = checked_size(&shape, dtype.size())? * dtype.size();
    let data = data.get(..wanted).ok_or_else(|| {
        Error::value(format!("the .npy file is cut short: it has {} of its {wanted} bytes of data", data.len()))
    })?;
    let storage = Storage::from_bytes(data, MemoryKind::Plain)?;
    if code.is_some_and(|code| code.starts_with('>')) {
        storage.write()?.chunks_mut(dtype.real().size()).for_each(<[u8]>::reverse);
    }
    if field(header, "fortran_order").ok_or_else(damaged)?.starts_with("True") {
        shape.reverse();
        return Ok(Array::over(storage, dtype, &shape)?.transpose());
    }
    Array::over(storage, dtype, &shape)
}

/// The arrays of an archive, by name.
pub fn read_npz(file: &[u8]) -> Result<Vec<(String, Array)>> {
    let damaged = |error: &dyn std::fmt::Display| Error::value(format!("the .npz file is damaged: {error}"));
    let too_large =
        || Error::limit(format!("a .npz file may unpack to at most {}", describe_bytes(limits::UNPACKED_NPZ_BYTES)));
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(|error| damaged(&error))?;
    let mut room = limits::UNPACKED_NPZ_BYTES;
    for number in 0..archive.len() {
        let stated = archive.by_index_raw(number).map_err(|error| damaged(&error))?.size();
        room = room.checked_sub(stated).ok_or_else(too_large)?;
    }
    let mut arrays = Vec::new();
    for number in 0..archive.len() {
        let entry = archive.by_index(number).map_err(|error| damaged(&error))?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        // The stated size is all that is read, since an archive may lie about it.
        let stated = entry.size();
        let mut bytes = Vec::new();
        entry.take(stated + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        arrays.push((name.strip_suffix(".npy").unwrap_or(&name).to_owned(), read_npy(&bytes)?));
    }
    Ok(arrays)
}
