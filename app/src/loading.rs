//! Writes the Python that reads a file into a variable.

use crate::browser::{json::to_json, number_in};

/// Keywords, and names that programs need for something else.
const TAKEN_NAMES: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield \
    cuda dpctl dpex dpnp len math max min np open plt print range sum time";

/// A file's kind is judged from this much of its start.
const SAMPLE_BYTES: usize = 64 << 10;

/// The stem, and the extension in lower case.
pub fn split_name(name: &str) -> (&str, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

pub fn code(name: &str, bytes: &[u8]) -> String {
    let (stem, extension) = split_name(name);
    let mut variable: String = stem.chars().map(|sign| if sign.is_alphanumeric() { sign } else { '_' }).collect();
    if !variable.starts_with(char::is_alphabetic) || TAKEN_NAMES.split(' ').any(|taken| taken == variable) {
        variable.insert_str(0, "file_");
    }
    let name = to_json(&name).unwrap_or_default();
    match (extension.as_str(), sample_lines(bytes)) {
        ("npy" | "npz", _) => format!("import numpy as np\n{variable} = np.load({name})"),
        ("png", _) => format!("import matplotlib.pyplot as plt\n{variable} = plt.imread({name})"),
        (_, None) => format!("{variable} = open({name}, \"rb\").read()"),
        (_, Some(text)) => match table_options(text, matches!(extension.as_str(), "csv" | "tsv")) {
            Some(options) => format!("import numpy as np\n{variable} = np.loadtxt({name}{options})"),
            None => format!("{variable} = open({name}).read()"),
        },
    }
}

/// The first whole lines, if they are text.
fn sample_lines(bytes: &[u8]) -> Option<&str> {
    let end = (SAMPLE_BYTES..bytes.len()).find(|&at| bytes[at] == b'\n').unwrap_or(bytes.len());
    Some(str::from_utf8(&bytes[..end]).ok().filter(|text| !text.contains('\0'))?.trim_start_matches('\u{feff}'))
}

/// The arguments that make `np.loadtxt` read the numbers of a table, past its heading. Only a file that is named as a
/// table may have columns of words too.
fn table_options(text: &str, may_have_words: bool) -> Option<String> {
    let is_row = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let last = text.lines().rfind(is_row)?;
    let delimiter = ['\t', ';', ','].into_iter().find(|sign| last.contains(*sign));
    let numeric = |line: &str| -> Vec<bool> {
        match delimiter {
            Some(sign) => line.split(sign).map(is_number).collect(),
            None => line.split_whitespace().map(is_number).collect(),
        }
    };
    let columns = numeric(last);
    let has_words = columns.contains(&false);
    if !columns.contains(&true) || has_words && !may_have_words {
        return None;
    }
    let heading = text.lines().take_while(|line| !is_row(line) || numeric(line) != columns).count();
    let mut options = String::new();
    if let Some(sign) = delimiter {
        options += &format!(", delimiter=\"{}\"", sign.escape_default());
    }
    if heading > 0 {
        options += &format!(", skiprows={heading}");
    }
    if has_words {
        let used: Vec<usize> = (0..columns.len()).filter(|&column| columns[column]).collect();
        options += &format!(", usecols={used:?}");
    }
    Some(options)
}

fn is_number(field: &str) -> bool {
    let word = field.trim().trim_start_matches(['+', '-']);
    number_in(field).is_some() || ["nan", "inf", "infinity"].iter().any(|special| word.eq_ignore_ascii_case(special))
}
