//! Turns a Jupyter notebook into one program.

use serde::Deserialize;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

/// The format allows both.
#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

/// Cell magics that run the cell as Python, and add nothing that a program needs.
const TRANSPARENT_MAGICS: [&str; 3] = ["capture", "prun", "memit"];

const STATEMENT_KEYWORDS: [&str; 8] = ["assert", "del", "from", "global", "import", "pass", "raise", "return"];

/// A cell that ends with one of these has shown all that it means to.
const SHOWING_CALLS: [&str; 4] = ["print(", "plt.", "ax.", "fig."];

const SHOW: &str = r#"def show_result(value):
    """Shows the last value of a cell, as a notebook does."""
    if value is not None:
        print(repr(value))
"#;

/// Code cells in order, with the other cells between them as comments.
pub fn to_program(json: &str) -> Result<String, String> {
    let notebook: Notebook = serde_json::from_str(json).map_err(|error| format!("it is not a notebook ({error})"))?;
    let mut paragraphs: Vec<String> =
        notebook.cells.into_iter().map(paragraph).filter(|text| !text.is_empty()).collect();
    if let Some(first_use) = paragraphs.iter().position(|text| text.contains("show_result(")) {
        paragraphs.insert(first_use, SHOW.to_owned());
    }
    Ok(paragraphs.join("\n\n") + "\n")
}

fn paragraph(cell: Cell) -> String {
    let text = match cell.source {
        Source::Whole(text) => text,
        Source::Lines(lines) => lines.concat(),
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\n').trim_end();
    if cell.cell_type != "code" {
        return prefixed("# ", text);
    }
    let Some(magic) = text.strip_prefix("%%") else { return python(text) };
    let (command, body) = magic.split_once('\n').unwrap_or((magic, ""));
    // A program has no cells, so a magic that was left as it is would hold all that follows.
    match command.split_once(' ').unwrap_or((command, "")) {
        ("time", _) => format!(
            "from time import perf_counter\ncell_began = perf_counter()\n{}\n{}",
            python(body),
            r#"print(f"Wall time: {1000 * (perf_counter() - cell_began):.1f} ms")"#
        ),
        ("timeit", rest) if !body.is_empty() => {
            let (options, setup) = if rest.starts_with('-') { (format!("{rest} "), "") } else { (String::new(), rest) };
            let timed =
                format!("{setup}\ndef timed_cell():\n{}\n%timeit {options}timed_cell()", prefixed("    ", body));
            timed.trim_start().to_owned()
        }
        (name, _) if TRANSPARENT_MAGICS.contains(&name) => body.to_owned(),
        _ => prefixed("# ", text),
    }
}

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn python(cell: &str) -> String {
    let mut lines: Vec<String> =
        cell.lines().map(|line| if asks_for_help(line) { format!("# {line}") } else { line.to_owned() }).collect();
    let is_continued = lines.iter().rev().nth(1).is_some_and(|line| line.ends_with('\\'));
    if let Some(last) = lines.last_mut().filter(|_| !is_continued) {
        *last = shown(last).unwrap_or_else(|| last.clone());
    }
    lines.join("\n")
}

/// As `np.sum?` and `??np.sum` do.
fn asks_for_help(line: &str) -> bool {
    let name = line.trim_end().trim_matches('?');
    name.len() < line.trim_end().len() && name.chars().all(|sign| sign.is_alphanumeric() || matches!(sign, '.' | '_'))
}

/// The line made to show its value, if it is a whole expression. The page has no parser, so any doubt means `None`.
fn shown(line: &str) -> Option<String> {
    let first_word = line.split(|sign: char| !sign.is_alphanumeric() && sign != '_').next()?;
    if first_word.is_empty() && !line.starts_with(['(', '['])
        || STATEMENT_KEYWORDS.contains(&first_word)
        || SHOWING_CALLS.iter().any(|call| line.starts_with(call))
        || line.contains('\\')
    {
        return None;
    }
    let (mut depth, mut quote, mut end, mut outermost) = (0u32, None, line.len(), String::new());
    for (at, sign) in line.char_indices() {
        match (quote, sign) {
            (Some(open), _) => quote = Some(open).filter(|_| sign != open),
            (None, '"' | '\'') => quote = Some(sign),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.checked_sub(1)?,
            (None, '#') => {
                end = at;
                break;
            }
            (None, _) if depth == 0 => outermost.push(sign),
            (None, _) => {}
        }
    }
    let without_shifts = outermost.replace("<<", "").replace(">>", "");
    let signs =
        ["==", "!=", "<=", ">="].into_iter().fold(without_shifts, |rest, comparison| rest.replace(comparison, ""));
    if depth > 0 || quote.is_some() || signs.contains(['=', ';', ':']) {
        return None;
    }
    let (expression, comment) = line.split_at(line[..end].trim_end().len());
    let is_tuple = signs.contains(',');
    Some(if is_tuple {
        format!("show_result(({expression})){comment}")
    } else {
        format!("show_result({expression}){comment}")
    })
}
