//! The arrays of a run: finding them by name, describing them, and changing one element.

use super::{Answer, ArraySummary, Event, Refusal, Residence, Run, UsmKind};
use crate::array::{self, Array, MemoryKind, Pending};
use crate::host::modules::numba::kernel::array_of;
use crate::runtime::residence;
use crate::scalar::{DType, Scalar};
use crate::syntax::Name;

impl Run {
    /// The top-level arrays, in order of first assignment.
    pub(super) fn arrays(&self) -> Vec<(Name, Array)> {
        self.vm.globals().into_iter().filter_map(|(name, value)| Some((name, array_of(&value)?))).collect()
    }

    /// The top-level arrays, then as `kernel.parameter` those of each kernel's last launch that have no such name.
    fn visible_arrays(&mut self) -> Vec<(Name, Array)> {
        let mut arrays = self.arrays();
        // Kernels that ndlab generates have no place in the document, and their parameters no useful names.
        for launch in self.log().latest.values().filter(|launch| !launch.kernel.span.is_none()) {
            for (argument, parameter) in launch.arguments.iter().zip(&launch.kernel.parameters) {
                let is_new =
                    |array: &&Array| arrays.iter().all(|(_, known)| !known.storage().same_allocation(array.storage()));
                if let Some(array) = argument.as_array().filter(is_new) {
                    arrays.push((format!("{}.{}", launch.kernel.name, parameter.name).into(), array.clone()));
                }
            }
        }
        arrays
    }

    pub(super) fn array(&mut self, name: &str) -> Answer<Array> {
        let found = self.visible_arrays().into_iter().find(|(known, _)| **known == *name);
        found.map(|(_, array)| array).ok_or_else(|| Refusal(format!("the program has no array `{name}`")))
    }

    /// The array as it was before the last launch, if that is known and nothing has changed it since.
    pub(super) fn before_launch(&mut self, array: &Array) -> Option<Array> {
        let written = self.log().written.iter().find(|written| written.storage.same_allocation(array.storage()))?;
        let before = written.before.clone().filter(|_| written.version == array.storage().version())?;
        Some(array.with_storage(before))
    }

    pub(super) fn array_summaries(&mut self) -> Event {
        let arrays = self.visible_arrays();
        let written = &self.log().written;
        let summary = |(name, array): (Name, Array)| ArraySummary {
            name: name.to_string(),
            dtype: array.dtype().to_string(),
            shape: array.shape().iter().map(|&extent| extent as u64).collect(),
            usm: match array.storage().kind() {
                MemoryKind::Plain => None,
                MemoryKind::Host => Some(UsmKind::Host),
                MemoryKind::Shared => Some(UsmKind::Shared),
                MemoryKind::Device => Some(UsmKind::Device),
            },
            residence: match residence(array.storage()) {
                array::Residence::Host | array::Residence::Nowhere => Residence::Host,
                array::Residence::Device => Residence::Device,
                array::Residence::Both => Residence::Both,
            },
            written: written.iter().any(|written| written.storage.same_allocation(array.storage())),
        };
        Event::Arrays(arrays.into_iter().map(summary).collect())
    }

    pub(super) async fn set_element(&mut self, name: &str, index: &[u64], text: &str) -> Answer {
        let array = self.array(name)?;
        let index: Vec<i64> = index.iter().map(|&at| at.try_into().unwrap_or(i64::MAX)).collect();
        let (position, value) = (array.position(&index)?, number(text, array.dtype())?);
        let place = position..position + array.itemsize();
        Pending::retry(|| {
            array.storage().overwrite(place.clone()).map(|mut bytes| value.write(&mut bytes[position..]))
        })
        .await?;
        Ok(self.array_summaries())
    }
}

/// A number written as in Python, which must be a value of `dtype`.
fn number(text: &str, dtype: DType) -> Answer<Scalar> {
    let compact: String = text.chars().filter(|letter| !letter.is_whitespace() && !"_()".contains(*letter)).collect();
    let plain = match &*compact {
        "True" => "1",
        "False" => "0",
        other => other,
    };
    let value = if dtype.is_complex() {
        plain.parse::<num_complex::Complex64>().ok().map(|value| Scalar::from(value).cast(dtype))
    } else if dtype.is_float() {
        plain.parse::<f64>().ok().map(|value| Scalar::from(value).cast(dtype))
    } else {
        let fitting =
            |whole: i128| Some(Scalar::from(whole as u64).cast(dtype)).filter(|kept| kept.to_integer() == Some(whole));
        plain.parse().ok().and_then(fitting)
    };
    value.ok_or_else(|| Refusal(format!("`{}` is not a value of {dtype}", text.trim())))
}
