//! A function that is called once a frame, and whose result is shown as an image.

use serde::{Deserialize, Serialize};

use super::{HeatMap, Picture, ValueRange};

/// The function under a `# live` comment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LiveFunction {
    pub name: String,
    pub sliders: Vec<Slider>,
    /// Whether it has a parameter called `pointer`.
    pub takes_pointer: bool,
    /// The values at the ends of the colour scale; `None` fits the scale to each frame.
    pub range: Option<ValueRange>,
}

/// A parameter that a person sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slider {
    pub name: String,
    pub range: ValueRange,
    /// The parameter's default.
    pub start: f64,
    /// Whether it takes Python ints.
    pub whole: bool,
}

/// Where the pointer is over the last frame, in its columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    pub x: f64,
    pub y: f64,
    pub pressed: bool,
}

/// What one call of the live function returned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    pub rows: u64,
    pub columns: u64,
    pub image: FrameImage,
}

/// A frame, reduced to pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FrameImage {
    /// Of an array with two axes.
    Values(HeatMap),
    /// Of an array of shape (rows, columns, 3 or 4).
    Colours(Picture),
}
