//! The examples in the menu. Each is a file in `www/examples`, whose first line describes it.

use std::sync::OnceLock;

use crate::browser::site;

/// Each file's name and text. Only the first example is part of the page.
static FETCHED: OnceLock<Vec<(String, String)>> = OnceLock::new();

pub struct Example {
    /// The file's name, and in links the example's, less its extension.
    pub file: &'static str,
    pub title: &'static str,
    pub library: &'static str,
}

impl Example {
    pub fn named(name: &str) -> Option<&'static Self> {
        SHELVES.iter().flat_map(|(_, examples)| *examples).find(|example| example.name() == name)
    }

    pub fn name(&self) -> &'static str {
        self.file.split('.').next().unwrap_or(self.file)
    }

    /// `None` until [`fetch`] has brought it.
    pub fn text(&self) -> Option<&'static str> {
        if self.file == FIRST.file {
            return Some(include_str!("../../www/examples/vector-add.py"));
        }
        FETCHED.get()?.iter().find(|(file, _)| file == self.file).map(|(_, text)| text.as_str())
    }

    pub fn summary(&self) -> &'static str {
        self.text().and_then(|text| text.lines().next()).unwrap_or_default().trim_matches(['"', '/', ' '])
    }
}

pub async fn fetch() -> Result<(), String> {
    if FETCHED.get().is_none() {
        FETCHED.set(site::read_json("examples.json").await?).ok();
    }
    Ok(())
}

const fn example(file: &'static str, title: &'static str, library: &'static str) -> Example {
    Example { file, title, library }
}

/// What the first visit shows.
pub const FIRST: Example = example("vector-add.py", "Vector addition", "CUDA");

/// Headings, and the examples under each.
pub const SHELVES: &[(&str, &[Example])] = &[
    (
        "First steps",
        &[
            FIRST,
            example("work-items.py", "Who am I?", "dppy"),
            example("mandelbrot.py", "Mandelbrot set", "CUDA"),
            example("life.py", "Launch from the form", "CUDA"),
        ],
    ),
    (
        "Working together",
        &[
            example("reduction.py", "Tree reduction", "dpex"),
            example("tiled-matmul.py", "Tiled matrix product", "CUDA"),
            example("histogram.py", "Histogram", "CUDA"),
            example("heat.py", "Heat on a plate", "CUDA"),
        ],
    ),
    (
        "Kernels in C",
        &[
            example("blur.cl", "Blur in OpenCL C", "OpenCL"),
            example("transformations.py", "Fused transformations", "Reikna"),
        ],
    ),
    (
        "Live",
        &[
            example("live-mandelbrot.py", "Mandelbrot explorer", "CUDA"),
            example("live-life.py", "Game of Life", "CUDA"),
            example("live-heat.py", "Paint with heat", "CUDA"),
            example("live-nbody.py", "N-body galaxy", "CUDA"),
        ],
    ),
    (
        "Find the fault",
        &[
            example("missing-guard.py", "A missing guard", "CUDA"),
            example("missing-barrier.py", "A missing barrier", "CUDA"),
            example("precision.py", "float32 against float64", "CUDA"),
        ],
    ),
];
