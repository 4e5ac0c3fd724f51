//! Arrays as files: `.npy`, `.npz` and comma-separated text.

use std::fmt::Write;

use super::{Answer, Event, Refusal, Run};
use crate::array::{Array, Pending, npy};
use crate::source::limits;

impl Run {
    pub(super) async fn export(&mut self, name: Option<&str>) -> Answer {
        if let Some(name) = name {
            let array = fetched(self.array(name)?).await?;
            return Ok(Event::File { name: format!("{name}.npy"), bytes: npy::write_npy(&array)? });
        }
        let mut arrays = Vec::new();
        for (name, array) in self.arrays() {
            arrays.push((name.to_string(), fetched(array).await?));
        }
        Ok(Event::File { name: "arrays.npz".to_owned(), bytes: npy::write_npz(&arrays, false)? })
    }

    pub(super) async fn export_csv(&mut self, name: &str) -> Answer {
        let array = fetched(self.array(name)?).await?;
        if array.ndim() > 2 || array.size() > limits::CONTAINER_ITEMS {
            return Err(Refusal(format!("`{name}` has too many axes or elements for CSV; export it as .npy")));
        }
        let columns = array.shape().get(1).copied().unwrap_or(1);
        let mut text = String::new();
        for number in 0..array.size() {
            let value = array.get_at(array.flat_position(number)).map_err(crate::array::Error::from)?;
            // Writing to a string cannot fail.
            let _ = write!(text, "{value}{}", if (number + 1) % columns == 0 { '\n' } else { ',' });
        }
        Ok(Event::File { name: format!("{name}.csv"), bytes: text.into_bytes() })
    }
}

async fn fetched(array: Array) -> Answer<Array> {
    Pending::retry(|| array.storage().fetch()).await?;
    Ok(array)
}
