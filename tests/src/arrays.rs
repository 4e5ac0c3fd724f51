//! Compares a `.npy` file with a case's expected array. A separate reader, so that it checks the engine's writer.

use half::f16;
use npyz::{Deserialize, NpyFile, Order};
use num_complex::{Complex32, Complex64};
use serde_json::Value;

use crate::case::{Expected, ExpectedArray};

/// An element, held without loss.
#[derive(Clone, Copy, Debug)]
enum Number {
    Integer(i128),
    Inexact(Complex64),
}

pub(crate) fn compare(npy: &[u8], wanted: &ExpectedArray, tolerances: &Expected) -> Result<(), String> {
    let file = NpyFile::new(npy).map_err(|error| error.to_string())?;
    if file.shape() != wanted.shape || file.order() != Order::C {
        return Err(format!("has shape {:?} in {:?} order, expected {:?}", file.shape(), file.order(), wanted.shape));
    }
    let stored = file.dtype().descr();
    let got =
        elements(file, &wanted.dtype).map_err(|error| format!("is {stored}, expected {}: {error}", wanted.dtype))?;
    if got.len() != wanted.values.len() {
        return Err(format!("has {} elements, but the case lists {}", got.len(), wanted.values.len()));
    }
    let wrong: Vec<usize> = (0..got.len()).filter(|&at| !agrees(got[at], wanted, at, tolerances)).collect();
    match wrong.first() {
        None => Ok(()),
        Some(&at) => Err(format!(
            "has {:?} at flat index {at}, expected {} ({} of {} differ)",
            got[at],
            wanted.values[at],
            wrong.len(),
            got.len()
        )),
    }
}

fn elements(file: NpyFile<&[u8]>, dtype: &str) -> std::io::Result<Vec<Number>> {
    fn integers<T: Deserialize + Into<i128>>(file: NpyFile<&[u8]>) -> std::io::Result<Vec<Number>> {
        Ok(file.into_vec::<T>()?.into_iter().map(|value| Number::Integer(value.into())).collect())
    }
    fn inexact<T: Deserialize>(file: NpyFile<&[u8]>, widen: fn(T) -> Complex64) -> std::io::Result<Vec<Number>> {
        Ok(file.into_vec::<T>()?.into_iter().map(|value| Number::Inexact(widen(value))).collect())
    }
    match dtype {
        "bool" => integers::<bool>(file),
        "int8" => integers::<i8>(file),
        "int16" => integers::<i16>(file),
        "int32" => integers::<i32>(file),
        "int64" => integers::<i64>(file),
        "uint8" => integers::<u8>(file),
        "uint16" => integers::<u16>(file),
        "uint32" => integers::<u32>(file),
        "uint64" => integers::<u64>(file),
        "float16" => inexact(file, |value: f16| value.to_f64().into()),
        "float32" => inexact(file, |value: f32| f64::from(value).into()),
        "float64" => inexact(file, |value: f64| value.into()),
        "complex64" => inexact(file, |value: Complex32| Complex64::new(value.re.into(), value.im.into())),
        "complex128" => inexact(file, |value: Complex64| value),
        _ => Err(std::io::Error::other("no such dtype")),
    }
}

fn agrees(got: Number, array: &ExpectedArray, at: usize, tolerances: &Expected) -> bool {
    match (got, &array.values[at]) {
        (Number::Integer(got), Value::Bool(wanted)) => got == i128::from(*wanted),
        (Number::Integer(got), wanted) => wanted.as_number().and_then(|number| number.as_i128()) == Some(got),
        (Number::Inexact(got), wanted) => {
            let part = |value| rounded(value, &array.dtype);
            let wanted = match wanted {
                Value::Array(parts) => Complex64::new(part(&parts[0]), part(&parts[1])),
                real => part(real).into(),
            };
            let near = wanted.is_finite() && (got - wanted).norm() <= tolerances.atol + tolerances.rtol * wanted.norm();
            got == wanted || near || (got.is_nan() && wanted.is_nan())
        }
    }
}

/// The float that a case's text stands for in an array of this dtype.
fn rounded(value: &Value, dtype: &str) -> f64 {
    let exact = match value {
        Value::String(text) => text.parse().ok(),
        number => number.as_f64(),
    };
    let exact = exact.unwrap_or_else(|| panic!("{value} is not a number"));
    match dtype {
        "float16" => f16::from_f64(exact).to_f64(),
        "float32" | "complex64" => f64::from(exact as f32),
        _ => exact,
    }
}
