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

/// Code cells in order, with the other cells between them as comments.
pub fn to_program(json: &str) -> Result<String, String> {
    let notebook: Notebook = serde_json::from_str(json).map_err(|error| format!("it is not a notebook ({error})"))?;
    let paragraphs: Vec<String> = notebook.cells.into_iter().map(paragraph).filter(|text| !text.is_empty()).collect();
    Ok(paragraphs.join("\n\n") + "\n")
}

fn paragraph(cell: Cell) -> String {
    let text = match cell.source {
        Source::Whole(text) => text,
        Source::Lines(lines) => lines.concat(),
    };
    if cell.cell_type == "code" {
        return text.trim_end().to_owned();
    }
    let lines = text.trim_end().lines().flat_map(|line| line.split('\r'));
    lines.map(|line| format!("# {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
