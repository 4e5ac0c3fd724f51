//! The table of modules as people read it: for completion, and for the reference page. Runs nothing.

mod complete;
#[cfg(test)]
mod tests;

pub use complete::complete;

use super::machine::{defined_name, find_module};
use super::table::MemberKind;
use super::{Member, Module, NativeClass};

/// A public name of a module or a class.
#[derive(Clone)]
pub struct Entry {
    pub name: &'static str,
    /// In brackets; empty for what is not called.
    pub parameters: String,
    pub doc: &'static str,
    pub module: Option<&'static Module>,
    pub class: Option<&'static NativeClass>,
}

impl Entry {
    fn of_row(row: &'static Member) -> Option<Self> {
        let parameters = |row: &Member| row.signature[row.name.len()..].to_owned();
        let plain = Self { name: row.name, parameters: parameters(row), doc: row.doc, module: None, class: None };
        Some(match row.kind {
            MemberKind::Function(_) | MemberKind::Method(_) | MemberKind::Property(_) | MemberKind::Constant(_) => {
                plain
            }
            MemberKind::Class(class) => {
                let parameters = class.constructor.as_ref().map(parameters).unwrap_or_default();
                Self { parameters, doc: class.doc, class: Some(class), ..plain }
            }
            MemberKind::Module(module) => Self::of_module(row.name, module),
            MemberKind::Alias(path) => find(path).map_or(plain, |target| Self { name: row.name, ..target }),
            MemberKind::Unsupported => return None,
        })
    }

    fn of_module(name: &'static str, module: &'static Module) -> Self {
        Self { name, parameters: String::new(), doc: module.doc, module: Some(module), class: None }
    }

    /// The definition that an embedded source has on the first line of `text`.
    fn of_definition(text: &'static str) -> Option<Self> {
        let name = defined_name(text.lines().next()?)?;
        let mut entry = Self { name, parameters: String::new(), doc: "", module: None, class: None };
        if text.starts_with("def ") || text.starts_with("class ") {
            let (header, body) = text.split_once(":\n")?;
            if text.starts_with("def ") {
                let parameters = header[header.find('(')?..].split_whitespace().collect::<Vec<_>>().join(" ");
                entry.parameters = parameters.replace("( ", "(").replace(", )", ")").replace(" )", ")");
            }
            let docstring = body.trim_start().strip_prefix("\"\"\"").and_then(|rest| rest.lines().next());
            entry.doc = docstring.unwrap_or_default().trim_end_matches('"');
        }
        Some(entry)
    }
}

fn definitions(source: &'static str) -> impl Iterator<Item = Entry> {
    let starts = std::iter::once(0).chain(source.match_indices('\n').map(|(end, _)| end + 1));
    starts.filter_map(|start| Entry::of_definition(&source[start..]))
}

fn public(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let by_name = entries.filter(|entry| !entry.name.starts_with('_')).map(|entry| (entry.name, entry));
    let mut sorted = std::collections::BTreeMap::new();
    by_name.for_each(|(name, entry)| _ = sorted.entry(name).or_insert(entry));
    sorted.into_values().collect()
}

fn module_entries(module: &'static Module) -> Vec<Entry> {
    public(module.rows().filter_map(Entry::of_row).chain(module.sources.iter().copied().flat_map(definitions)))
}

fn class_entries(class: &'static NativeClass) -> Vec<Entry> {
    public(class.rows().filter_map(Entry::of_row))
}

/// What a dotted path names, as far as the table tells.
fn find(path: &str) -> Option<Entry> {
    if let Some(module) = find_module(path) {
        return Some(Entry::of_module(module.path, module));
    }
    let (parent, name) = path.rsplit_once('.')?;
    let module = find_module(parent)?;
    match module.rows().find(|row| row.name == name) {
        Some(row) => Entry::of_row(row),
        None => module.sources.iter().copied().flat_map(definitions).find(|entry| entry.name == name),
    }
}
