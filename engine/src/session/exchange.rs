//! Whole arrays, in and out, as plain bytes.

use super::{Answer, ArrayData, Event, Refusal, Run};
use crate::array::{Array, Pending};
use crate::scalar::DType;

impl Run {
    pub(super) fn put_array(&mut self, name: &str, data: &ArrayData) -> Answer {
        let dtype: DType = data.dtype.parse().map_err(|_| Refusal(format!("`{}` is not a dtype", data.dtype)))?;
        let shape: Vec<usize> = data.shape.iter().map(|&extent| extent.try_into().unwrap_or(usize::MAX)).collect();
        let needed = shape.iter().try_fold(dtype.size(), |bytes, &extent| bytes.checked_mul(extent));
        if needed != Some(data.bytes.len()) {
            return Err(Refusal(format!("{} bytes are not {dtype} of shape {:?}", data.bytes.len(), data.shape)));
        }
        let array = Array::zeros(dtype, &shape)?;
        array.write().map_err(crate::array::Error::from)?[..data.bytes.len()].copy_from_slice(&data.bytes);
        self.vm.set_global(name, array.into());
        Ok(self.array_summaries())
    }

    pub(super) async fn get_array(&mut self, name: &str) -> Answer {
        let array = self.array(name)?;
        Pending::retry(|| array.storage().fetch()).await?;
        let shape = array.shape().iter().map(|&extent| extent as u64).collect();
        Ok(Event::Array(ArrayData { dtype: array.dtype().to_string(), shape, bytes: array.to_bytes()? }))
    }
}
