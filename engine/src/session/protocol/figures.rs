//! What the program drew with `matplotlib.pyplot`.

use serde::{Deserialize, Serialize};

/// One figure, ready to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// Says what it shows, for those who cannot see it.
    pub description: String,
    pub png: Vec<u8>,
}
