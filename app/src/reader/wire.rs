//! A lesson as the reader hands it to the page. Both binaries compile this file.

use ndlab::session::lesson::Edition;
use serde::{Deserialize, Serialize};

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    pub check: String,
    /// The CRC-32 of the file.
    pub digest: u32,
    /// A lesson with one spelling has that edition in both places.
    pub cuda: Edition,
    pub sycl: Edition,
}
