//! Tables of numbers in text files, as people save them: with a title, a header, empty rows, semicolons, quotes or
//! decimal commas. Whatever is guessed is reported, and whatever cannot be read is refused with its line.

use std::borrow::Cow;

use super::shape::resolve_index;
use super::{Array, Error, Result};
use crate::scalar::{DType, Scalar};

/// What a cell with no number in it gives.
#[derive(Clone, Copy, Default)]
pub enum Missing {
    #[default]
    Refuse,
    /// This value, as in `genfromtxt`. A header is then a row of them.
    Fill(f64),
}

/// What the caller says about a file. The default guesses everything.
#[derive(Default)]
pub struct Dialect {
    pub delimiter: Option<String>,
    /// What starts a comment.
    pub comments: Vec<String>,
    /// Lines to pass over at the top.
    pub skip: usize,
    pub columns: Option<Vec<i64>>,
    pub most_rows: Option<usize>,
    pub missing: Missing,
}

pub struct Table {
    /// Rows by columns.
    pub values: Array,
    /// What was guessed or passed over.
    pub remarks: Vec<String>,
}

/// UTF-8 or, as spreadsheets write "Unicode text", UTF-16.
fn decode(file: &[u8]) -> Cow<'_, str> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into()
    };
    match file {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

/// The numbered lines that hold anything.
fn content_lines<'a>(text: &'a str, dialect: &'a Dialect) -> impl Iterator<Item = (usize, &'a str)> + Clone {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let uncommented = |line: &'a str| {
        let marks = dialect.comments.iter().filter(|mark| !mark.is_empty());
        &line[..marks.filter_map(|mark| line.find(mark.as_str())).min().unwrap_or(line.len())]
    };
    let is_empty = |line: &str| line.chars().all(|letter| letter.is_whitespace() || ",;".contains(letter));
    (1..).zip(text.split(line_end).map(uncommented)).skip(dialect.skip).filter(move |(_, line)| !is_empty(line))
}

/// Cuts lines into cells.
enum Splitter {
    Whitespace,
    Csv(u8),
    Text(String),
}

impl Splitter {
    /// The stated delimiter if the last line, which is surely data, bears it out; else the one that it has.
    fn choose(stated: Option<&str>, last_line: &str, remarks: &mut Vec<String>) -> Self {
        let stated = match stated.map(|text| (text, text.as_bytes())) {
            None | Some((_, b"")) => Self::Whitespace,
            Some((_, &[byte])) => Self::Csv(byte),
            Some((text, _)) => Self::Text(text.into()),
        };
        let found = [(b';', "semicolons"), (b'\t', "tabs"), (b',', "commas")]
            .into_iter()
            .find(|row| last_line.as_bytes().contains(&row.0));
        match (found, &stated) {
            (Some((b'\t', _)), Self::Whitespace) | (_, Self::Text(_)) | (None, _) => stated,
            (Some((byte, _)), Self::Csv(given))
                if byte == *given || byte != b';' && last_line.as_bytes().contains(given) =>
            {
                stated
            }
            (Some((byte, name)), _) => {
                remarks.push(format!("the file's columns are separated by {name}"));
                Self::Csv(byte)
            }
        }
    }

    fn cells<'a>(&self, line: &'a str) -> Vec<Cow<'a, str>> {
        match self {
            Self::Whitespace => line.split_whitespace().map(Cow::from).collect(),
            Self::Text(delimiter) => line.split(delimiter.as_str()).map(|cell| cell.trim().into()).collect(),
            Self::Csv(byte) if !line.contains('"') => {
                line.split(char::from(*byte)).map(|cell| cell.trim().into()).collect()
            }
            Self::Csv(byte) => {
                let mut reader =
                    csv::ReaderBuilder::new().has_headers(false).delimiter(*byte).from_reader(line.as_bytes());
                reader
                    .records()
                    .flatten()
                    .flat_map(|record| record.iter().map(|cell| cell.trim().to_owned().into()).collect::<Vec<_>>())
                    .collect()
            }
        }
    }

    /// Between semicolons or tabs a comma is a decimal point; elsewhere it could as well group thousands.
    fn number(&self, cell: &str) -> Option<Scalar> {
        let has_decimal_comma = matches!(self, Self::Csv(b';' | b'\t')) && cell.contains(',');
        let cell = if has_decimal_comma { Cow::from(cell.replace(',', ".")) } else { cell.into() };
        let integer = cell.parse::<i64>().map(Scalar::from).or_else(|_| cell.parse::<u64>().map(Scalar::from));
        integer.ok().or_else(|| cell.parse::<f64>().ok().map(Scalar::from))
    }
}

fn chosen<'a>(cells: Vec<Cow<'a, str>>, columns: Option<&[i64]>) -> Option<Vec<Cow<'a, str>>> {
    let Some(columns) = columns else { return Some(cells) };
    columns.iter().map(|&column| Some(cells[resolve_index(column, 0, cells.len()).ok()?].clone())).collect()
}

fn fits(value: Scalar, dtype: DType) -> bool {
    let (least, greatest) = dtype.integer_range();
    let whole = value.to_integer().or((value.to_f64().fract() == 0.0).then(|| value.to_f64() as i128));
    !dtype.is_integer() || whole.is_some_and(|whole| (least..=greatest).contains(&whole))
}

/// With no `dtype`, it is int64 if every cell is an integer, and else float64.
pub fn read_table(file: &[u8], dtype: Option<DType>, dialect: &Dialect) -> Result<Table> {
    let text = decode(file);
    let mut lines = content_lines(&text, dialect).peekable();
    let mut remarks = Vec::new();
    let splitter =
        Splitter::choose(dialect.delimiter.as_deref(), lines.clone().last().map_or("", |line| line.1), &mut remarks);
    let ends_empty = |line| splitter.cells(line).last().is_some_and(|cell| cell.is_empty());
    // Some programs end every cell with the delimiter, the last one too.
    let has_closing_delimiter =
        matches!(dialect.missing, Missing::Refuse) && lines.clone().last().is_some_and(|line| ends_empty(line.1));
    let cells = |line| {
        let mut cells = splitter.cells(line);
        cells.pop_if(|last| has_closing_delimiter && last.is_empty());
        chosen(cells, dialect.columns.as_deref())
    };
    let usual_width = lines.clone().last().and_then(|line| cells(line.1)).map(|cells| cells.len());
    let is_heading = |line| {
        let Some(cells) = cells(line) else { return true };
        let is_kept = matches!(dialect.missing, Missing::Fill(_)) && Some(cells.len()) == usual_width;
        // A title may hold a year, but does not start with one.
        let telling = if Some(cells.len()) == usual_width { cells.len() } else { 1 };
        !is_kept && cells.iter().take(telling).all(|cell| splitter.number(cell).is_none())
    };
    let mut headings = 0;
    while let Some((number, line)) = lines.next_if(|line| is_heading(line.1)) {
        if lines.peek().is_none() {
            return Err(Error::value(format!(
                "the file has no row of numbers; its last line, {number}, is '{}'",
                excerpt(line)
            )));
        }
        headings += 1;
    }
    if let Some((first, _)) = lines.peek().filter(|_| headings > 0) {
        remarks.push(format!("the file's numbers start on line {first}; the text above was passed over"));
    }
    let (mut values, mut width, mut rows) = (Vec::new(), None, 0);
    for (number, line) in lines.take(dialect.most_rows.unwrap_or(usize::MAX)) {
        let cells =
            cells(line).ok_or_else(|| Error::value(format!("line {number} lacks a column that `usecols` names")))?;
        let expected = *width.get_or_insert(cells.len());
        if cells.len() != expected {
            return Err(Error::value(format!(
                "the number of columns changed from {expected} to {} at line {number}",
                cells.len()
            )));
        }
        for (column, cell) in (1..).zip(cells) {
            let wanted = dtype.unwrap_or(DType::Float64);
            values.push(match (splitter.number(&cell).filter(|&value| fits(value, wanted)), dialect.missing) {
                (Some(value), _) => value,
                (None, _) if let (DType::Bool, Ok(flag)) = (wanted, cell.to_ascii_lowercase().parse::<bool>()) => {
                    flag.into()
                }
                (None, Missing::Fill(filler)) => filler.into(),
                (None, Missing::Refuse) => {
                    let cell = excerpt(&cell);
                    return Err(Error::value(format!(
                        "could not convert string '{cell}' to {wanted} at line {number}, column {column}"
                    )));
                }
            });
        }
        rows += 1;
    }
    let all_whole = rows > 0 && values.iter().all(|value| value.dtype() == DType::Int64);
    let dtype = dtype.unwrap_or(if all_whole { DType::Int64 } else { DType::Float64 });
    let array = Array::zeros(dtype, &[rows, width.unwrap_or(1)])?;
    for (slot, value) in array.write()?.chunks_mut(dtype.size()).zip(values) {
        value.cast(dtype).write(slot);
    }
    Ok(Table { values: array, remarks })
}

fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}
