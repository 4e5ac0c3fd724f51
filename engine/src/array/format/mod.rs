//! NumPy's print format: which elements are shown, and how they are laid out in lines and brackets.

mod words;

pub use words::{FloatMode, element_words, positional_text, scalar_text};

use super::shape::show_tuple;
use super::{Array, Error, Result};
use crate::scalar::{DType, Scalar};
use crate::source::limits;

/// `np.set_printoptions`.
#[derive(Clone)]
pub struct Options {
    pub precision: usize,
    /// Arrays with more elements are summarised.
    pub threshold: usize,
    pub edge_items: usize,
    pub line_width: usize,
    /// Whether small numbers stay out of scientific notation.
    pub suppress: bool,
    pub nan: String,
    pub infinity: String,
    /// What stands before a positive number: `+`, a space, or for `-` nothing.
    pub sign: char,
    pub float_mode: FloatMode,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            precision: 8,
            threshold: 1000,
            edge_items: 3,
            line_width: 75,
            suppress: false,
            nan: "nan".into(),
            infinity: "inf".into(),
            sign: '-',
            float_mode: FloatMode::Maxprec,
        }
    }
}

/// The indices shown along one axis; `None` stands for those left out.
fn shown_indices(extent: usize, size: usize, options: &Options) -> Vec<Option<usize>> {
    let edge = options.edge_items;
    if size > options.threshold && edge.saturating_mul(2) < extent {
        (0..edge).map(Some).chain([None]).chain((extent - edge.max(1)..extent).map(Some)).collect()
    } else {
        (0..extent).map(Some).collect()
    }
}

/// The elements that are printed, in C order.
pub fn shown_elements(array: &Array, options: &Options) -> Result<Vec<Scalar>> {
    if array.size() == 0 {
        return Ok(Vec::new());
    }
    let most = if array.size() > options.threshold { options.edge_items.max(1).saturating_mul(2) } else { usize::MAX };
    if array.shape().iter().map(|&extent| extent.min(most)).product::<usize>() > limits::PRINTED_ELEMENTS {
        return Err(Error::limit(format!("at most {} elements of an array can be printed", limits::PRINTED_ELEMENTS)));
    }
    let mut positions = vec![array.offset()];
    for (&extent, &stride) in array.shape().iter().zip(array.strides()) {
        let indices = shown_indices(extent, array.size(), options);
        let along =
            |start: usize| indices.iter().flatten().map(move |&at| start.wrapping_add_signed(at as isize * stride));
        positions = positions.into_iter().flat_map(along).collect();
    }
    let bytes = array.read()?;
    Ok(positions.into_iter().map(|position| Scalar::read(array.dtype(), &bytes[position..])).collect())
}

/// What surrounds and separates the elements.
pub struct Frame<'a> {
    pub separator: &'a str,
    /// Columns that the caller will write before the first bracket and after the last.
    pub prefix: usize,
    pub suffix: usize,
}

/// Lays out one word for each of [`shown_elements`].
pub fn arrange(shape: &[usize], words: Vec<String>, frame: &Frame, options: &Options) -> String {
    let size = shape.iter().product();
    if size == 0 {
        return "[]".into();
    }
    let axes: Vec<_> = shape.iter().map(|&extent| shown_indices(extent, size, options)).collect();
    let mut layout = Layout { text: String::new(), words: words.into_iter(), separator: frame.separator };
    layout.block(&axes, frame.prefix + 1, options.line_width.saturating_sub(frame.suffix));
    layout.text
}

/// `repr(array)`, under the class name `name`.
pub fn repr(name: &str, array: &Array, words: Vec<String>, options: &Options) -> String {
    let frame = Frame { separator: ", ", prefix: name.len() + 1, suffix: 1 };
    let text = format!("{name}({}", arrange(array.shape(), words, &frame, options));
    let mut extras = Vec::new();
    if (array.size() == 0 && array.ndim() != 1) || array.size() > options.threshold {
        extras.push(format!("shape={}", show_tuple(array.shape())));
    }
    let implied = [DType::Float64, DType::Int64, DType::Bool, DType::Complex128];
    if array.size() == 0 || !implied.contains(&array.dtype()) {
        extras.push(format!("dtype={}", array.dtype()));
    }
    if extras.is_empty() {
        return text + ")";
    }
    let extras = extras.join(", ");
    let last_line = text.rsplit('\n').next().map_or(0, str::len);
    let gap = if last_line + extras.len() + 3 > options.line_width {
        format!("\n{:1$}", "", frame.prefix)
    } else {
        " ".into()
    };
    format!("{text},{gap}{extras})")
}

struct Layout<'a> {
    text: String,
    words: std::vec::IntoIter<String>,
    separator: &'a str,
}

impl Layout<'_> {
    /// Writes the part that has `axes`, whose contents start at column `indent`.
    fn block(&mut self, axes: &[Vec<Option<usize>>], indent: usize, width: usize) {
        let Some((indices, inner)) = axes.split_first() else { return self.text.extend(self.words.next()) };
        self.text.push('[');
        if inner.is_empty() {
            self.row(indices, indent, width);
        } else {
            for (number, index) in indices.iter().enumerate() {
                if number > 0 {
                    self.text.push_str(self.separator.trim_end());
                    self.break_line(inner.len(), indent);
                }
                match index {
                    Some(_) => self.block(inner, indent + 1, width.saturating_sub(1)),
                    None => self.text.push_str("..."),
                }
            }
        }
        self.text.push(']');
    }

    fn row(&mut self, indices: &[Option<usize>], indent: usize, width: usize) {
        let width = width.saturating_sub(self.separator.trim_end().len().max(1));
        let mut column = indent;
        for (number, index) in indices.iter().enumerate() {
            let word = index.and_then(|_| self.words.next()).unwrap_or_else(|| "...".into());
            let length = word.chars().count();
            if number > 0 {
                self.text.push_str(self.separator);
                column += self.separator.len();
                if column + length > width {
                    self.text.truncate(self.text.trim_end_matches(' ').len());
                    self.break_line(1, indent);
                    column = indent;
                }
            }
            self.text.push_str(&word);
            column += length;
        }
    }

    fn break_line(&mut self, breaks: usize, indent: usize) {
        self.text.extend(std::iter::repeat_n('\n', breaks).chain(std::iter::repeat_n(' ', indent)));
    }
}
