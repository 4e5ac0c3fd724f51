//! Draws a `picture` block, which is rows of cells with arrows and barriers between them, as SVG.
//!
//! The drawing has classes and no colours, so that the page's theme paints it.

use super::LessonError;
use super::html::escape;
use crate::source::limits;

const COLUMN: usize = 38;
const CELL_HEIGHT: usize = 26;
/// Between neighbouring cells.
const GAP: usize = 3;
/// Above a row that has a label, where a row without one continues a matrix.
const ROW_GAP: usize = 5;
const ARROW_HEIGHT: usize = 28;
const BARRIER_HEIGHT: usize = 26;
/// Enough for a letter of a label.
const LETTER: usize = 7;

struct Cell<'a> {
    column: usize,
    span: usize,
    tone: &'static str,
    text: &'a str,
}

struct Row<'a> {
    label: &'a str,
    cells: Vec<Cell<'a>>,
    /// The columns before which a group ends.
    dividers: Vec<usize>,
    columns: usize,
}

/// Between two columns.
struct Arrow {
    from: usize,
    to: usize,
    points_up: bool,
}

enum Band<'a> {
    Row(Row<'a>),
    /// If none is listed, they go straight down wherever both rows have a cell.
    Arrows(Vec<Arrow>),
    Barrier(&'a str),
}

/// An error's line counts from the start of `text`.
pub(super) fn draw(text: &str) -> Result<String, LessonError> {
    let (mut bands, mut caption) = (Vec::new(), String::new());
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        match line.strip_prefix('=') {
            Some(words) => caption.push_str(words),
            None => bands.push(read_band(line).map_err(|message| LessonError::new(number, message))?),
        }
        if bands.len() > limits::PICTURE_SIDE {
            return Err(LessonError::new(number, format!("a picture may have {} lines", limits::PICTURE_SIDE)));
        }
    }
    if caption.is_empty() {
        return Err(LessonError::new(0, "a picture needs a caption: a line that starts with `=`"));
    }
    let caption = escape(caption.trim());
    let margin = rows(&bands).map(|row| row.label.chars().count() * LETTER + 16).max().unwrap_or(0);
    let width = margin + rows(&bands).map(|row| row.columns).max().unwrap_or(0) * COLUMN + GAP;
    let mut canvas = Canvas { svg: String::new(), margin, width, top: GAP };
    for (index, band) in bands.iter().enumerate() {
        match band {
            Band::Row(row) => canvas.row(row, index > 0 && matches!(bands[index - 1], Band::Row(_))),
            Band::Arrows(listed) if listed.is_empty() => canvas.arrows(&straight(&bands[..index], &bands[index..])),
            Band::Arrows(listed) => canvas.arrows(listed),
            Band::Barrier(label) => canvas.barrier(label),
        }
    }
    let Canvas { svg, top: height, .. } = canvas;
    Ok(format!(
        "<figure class=\"picture\"><svg role=\"img\" aria-label=\"{caption}\" width=\"{width}\" \
         viewBox=\"0 0 {width} {height}\">{svg}</svg><figcaption>{caption}</figcaption></figure>"
    ))
}

fn read_band(line: &str) -> Result<Band<'_>, String> {
    if let Some(label) = line.strip_prefix("---") {
        return Ok(Band::Barrier(label.trim()));
    }
    if let Some(arrows) = line.strip_prefix('>') {
        let column = |text: &str| text.parse().ok().filter(|&column| column < limits::PICTURE_SIDE);
        let arrow = |word: &str| {
            let ends = word.split_once(['-', '^']).and_then(|(from, to)| column(from).zip(column(to)));
            let arrow = ends.map(|(from, to)| Arrow { from, to, points_up: word.contains('^') });
            arrow.ok_or_else(|| format!("an arrow joins two columns, as `0-2` does, but this is `{word}`"))
        };
        return arrows.split_whitespace().map(arrow).collect::<Result<_, _>>().map(Band::Arrows);
    }
    let (label, words) = line.split_once(':').ok_or("a row of a picture is `label: cells`; the label may be empty")?;
    let mut row = Row { label: label.trim(), cells: Vec::new(), dividers: Vec::new(), columns: 0 };
    for word in words.split_whitespace() {
        let tone = match word.split_at_checked(1) {
            Some(("*", text)) => ("first", text),
            Some(("+", text)) => ("second", text),
            Some(("!", text)) => ("fault", text),
            Some(("~", text)) => ("idle", text),
            Some(("'", text)) => ("bare", text),
            _ => ("plain", word),
        };
        match (word, row.cells.last_mut()) {
            ("|", _) => {
                row.dividers.push(row.columns);
                continue;
            }
            (".", _) => {}
            ("-", Some(cell)) => cell.span += 1,
            _ => row.cells.push(Cell { column: row.columns, span: 1, tone: tone.0, text: tone.1 }),
        }
        row.columns += 1;
    }
    if row.columns > limits::PICTURE_SIDE {
        return Err(format!("a picture may have {} columns", limits::PICTURE_SIDE));
    }
    Ok(Band::Row(row))
}

fn rows<'a>(bands: &'a [Band<'a>]) -> impl DoubleEndedIterator<Item = &'a Row<'a>> {
    bands.iter().filter_map(|band| if let Band::Row(row) = band { Some(row) } else { None })
}

fn straight(above: &[Band], below: &[Band]) -> Vec<Arrow> {
    let Some((above, below)) = rows(above).next_back().zip(rows(below).next()) else { return Vec::new() };
    let shared = above.cells.iter().filter(|cell| below.cells.iter().any(|other| other.column == cell.column));
    shared.map(|cell| Arrow { from: cell.column, to: cell.column, points_up: false }).collect()
}

/// Bands are added from the top down.
struct Canvas {
    svg: String,
    margin: usize,
    width: usize,
    top: usize,
}

impl Canvas {
    fn left_of(&self, column: usize) -> usize {
        self.margin + column * COLUMN + GAP
    }

    fn text(&mut self, class: &str, x: usize, y: usize, text: &str) {
        self.svg += &format!(r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, escape(text));
    }

    fn row(&mut self, row: &Row, follows_row: bool) {
        if follows_row && !row.label.is_empty() {
            self.top += ROW_GAP;
        }
        let (top, middle) = (self.top, self.top + CELL_HEIGHT / 2);
        self.text("label", self.margin - 6, middle, row.label);
        for Cell { column, span, tone, text } in &row.cells {
            let (left, width) = (self.left_of(*column), span * COLUMN - GAP);
            let inside = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
            let radius = if inside.is_some() { CELL_HEIGHT / 2 } else { 3 };
            self.svg += &format!(
                r#"<rect class="{tone}" x="{left}" y="{top}" width="{width}" height="{CELL_HEIGHT}" rx="{radius}"/>"#
            );
            self.text(tone, left + width / 2, middle, &inside.unwrap_or(text).replace('_', " "));
        }
        for &column in &row.dividers {
            let x = self.left_of(column) as f64 - GAP as f64 / 2.0;
            self.svg += &format!(r#"<path class="divider" d="M{x} {}v{}"/>"#, top - 2, CELL_HEIGHT + 4);
        }
        self.top += CELL_HEIGHT + GAP;
    }

    fn arrows(&mut self, arrows: &[Arrow]) {
        let (top, bottom) = (self.top, self.top + ARROW_HEIGHT - GAP);
        for &Arrow { from, to, points_up } in arrows {
            let [from, to] = [from, to].map(|column| self.left_of(column) + (COLUMN - GAP) / 2);
            let (start, bend, neck, end, head) = match points_up {
                true => (bottom, bottom - 10, top + 5, top, "m-3 4 3-4 3 4"),
                false => (top, top + 10, bottom - 5, bottom, "m-3-4 3 4 3-4"),
            };
            let path = format!("M{from} {start}C{from} {bend} {to} {bend} {to} {neck}V{end}{head}");
            self.svg += &format!(r#"<path class="arrow" d="{path}"/>"#);
        }
        self.top += ARROW_HEIGHT;
    }

    fn barrier(&mut self, label: &str) {
        let line = self.top + BARRIER_HEIGHT - 6;
        self.text("label", self.width - GAP, line - 8, label);
        self.svg += &format!(r#"<path class="barrier" d="M{} {line}H{}"/>"#, self.margin, self.width);
        self.top += BARRIER_HEIGHT;
    }
}
