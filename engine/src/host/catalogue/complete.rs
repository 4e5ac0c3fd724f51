//! The names that could be typed next. The text is seldom a valid program, so its imports are read line by line.

use super::{Entry, class_entries, find, module_entries};
use crate::host::builtins::BUILTINS;
use crate::host::machine::top_level_modules;
use crate::sorting::Arrange;
use crate::source::limits;

/// Where the word that ends at `offset` starts, and what could stand there.
pub fn complete(text: &str, offset: usize) -> (usize, Vec<Entry>) {
    let before = &text[..text.floor_char_boundary(offset)];
    let is_in_path = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '.';
    let lead = before.trim_end_matches(is_in_path);
    let (owner, word) = before[lead.len()..]
        .rsplit_once('.')
        .map_or((None, &before[lead.len()..]), |(owner, word)| (Some(owner), word));
    let line = lead.rsplit('\n').next().unwrap_or_default();
    let mut entries = match (&line.split_whitespace().collect::<Vec<_>>()[..], owner) {
        _ if line.contains('#') || before.len() - lead.len() > limits::SYNTAX_NESTING => Vec::new(),
        (["from", module, "import", ..], _) => members(module),
        (["import" | "from"], None) => {
            top_level_modules().map(|module| Entry::of_module(module.path, module)).collect()
        }
        (["import" | "from"], Some(parent)) => {
            members(parent).into_iter().filter(|entry| entry.module.is_some()).collect()
        }
        (_, Some(owner)) if owner.starts_with(|letter: char| letter.is_ascii_digit()) => Vec::new(),
        (_, Some(owner)) => match resolve(text, owner) {
            path if path.starts_with("builtins.") && find(&path).is_none() => usual_members(),
            path => members(&path),
        },
        (_, None) => imported_entries(text).chain(module_entries(&BUILTINS)).collect(),
    };
    entries.retain(|entry| entry.name.starts_with(word));
    (before.len() - word.len(), entries)
}

fn members(path: &str) -> Vec<Entry> {
    match find(path) {
        Some(Entry { module: Some(module), .. }) => module_entries(module),
        Some(Entry { class: Some(class), .. }) => class_entries(class),
        _ => Vec::new(),
    }
}

/// What may follow a dot on a variable, whose type is not known: the members of arrays and items.
fn usual_members() -> Vec<Entry> {
    let classes = ["numpy.ndarray", "numba.cuda.devicearray.DeviceNDArray", "numba_dpex.NdItem", "numba_dpex.Item"];
    let mut entries: Vec<Entry> = classes.into_iter().chain(["numba_dpex.Group"]).flat_map(members).collect();
    entries.arrange_by_key(|entry| entry.name);
    entries.dedup_by_key(|entry| entry.name);
    entries
}

/// The names that `from module import name` has brought in.
fn imported_entries(text: &str) -> impl Iterator<Item = Entry> {
    let imports = text.lines().filter_map(|line| line.trim().strip_prefix("from ")?.split_once(" import "));
    imports.flat_map(|(module, names)| {
        names.split([',', '(', ')']).filter_map(move |name| find(&format!("{module}.{}", name.trim())))
    })
}

/// The path that a dotted expression has, by the imports of the text.
fn resolve(text: &str, expression: &str) -> String {
    let root = expression.split('.').next().unwrap_or_default();
    let imported = text.lines().rev().find_map(|line| {
        let (head, names) = line.split('#').next()?.split_once("import ")?;
        let prefix = match head.split_whitespace().collect::<Vec<_>>()[..] {
            [] => String::new(),
            ["from", module] => format!("{module}."),
            _ => return None,
        };
        names.split([',', '(', ')']).find_map(|name| match name.split_whitespace().collect::<Vec<_>>()[..] {
            [path, "as", alias] if alias == root => Some(format!("{prefix}{path}")),
            [path] if path.split('.').next() == Some(root) => Some(format!("{prefix}{root}")),
            _ => None,
        })
    });
    imported.unwrap_or_else(|| format!("builtins.{root}")) + &expression[root.len()..]
}
