//! What could be typed next, from the table that dispatch uses. Half-typed text does not parse, so imports are found
//! a line at a time.

use std::collections::BTreeMap;

use super::finding::utf16_length;
use super::{Completion, CompletionKind};
use crate::host::modules::MODULE_ALIASES;
use crate::host::{BUILTINS, Member, MemberKind, Module, NativeClass, find_module, member_names, top_level_modules};
use crate::syntax::{self, StmtKind};

/// The classes whose members are offered after a dot on something that is no module.
const USUAL_CLASSES: &[&str] = &[
    "numpy.ndarray",
    "numba.cuda.devicearray.DeviceNDArray",
    "numba_dpex.NdItem",
    "numba_dpex.Item",
    "numba_dpex.Group",
];

/// Gives the UTF-16 offset of the start of the name at `offset`, and the names that could stand there.
pub(super) fn complete(text: &str, offset: u32) -> (u32, Vec<Completion>) {
    let mut units = 0;
    let is_past = |(_, letter): &(usize, char)| {
        units += letter.len_utf16() as u32;
        units > offset
    };
    let before = &text[..text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at)];
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let head = before.trim_end_matches(is_in_name);
    let owner = &head[head.trim_end_matches(|letter| is_in_name(letter) || letter == '.').len()..];
    let line = head.rsplit('\n').next().unwrap_or(head);
    let words: Vec<&str> = line.split_whitespace().collect();
    let imports = imports(text);

    let mut found = match (&words[..], owner.strip_suffix('.')) {
        _ if line.contains('#') || owner.starts_with(|letter: char| letter.is_ascii_digit()) => Vec::new(),
        (&["from", module, "import", ..], _) | (&["from" | "import", ..], Some(module)) => members(module),
        (["from" | "import", ..], None) => modules(),
        (_, Some(owner)) => {
            let (first, rest) = owner.split_at(owner.find('.').unwrap_or(owner.len()));
            match imports.get(first) {
                Some(path) => members(&format!("{path}{rest}")),
                None => USUAL_CLASSES.iter().flat_map(|path| members(path)).collect(),
            }
        }
        (_, None) => {
            imports.iter().filter_map(|(name, path)| imported(name, path)).chain(of_module(&BUILTINS)).collect()
        }
    };
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found.dedup_by(|a, b| a.name == b.name);
    (utf16_length(head), found)
}

/// Each imported name, with the dotted path that it stands for.
fn imports(text: &str) -> BTreeMap<String, String> {
    let mut names = BTreeMap::new();
    let lines = text.lines().map(str::trim).filter(|line| line.starts_with("import ") || line.starts_with("from "));
    for statement in lines.filter_map(|line| syntax::parse_embedded(line).ok()).flat_map(|module| module.body) {
        let (prefix, aliases) = match statement.kind {
            StmtKind::Import(aliases) => (String::new(), aliases),
            StmtKind::ImportFrom { module, names } => (format!("{}.", module.name), names),
            _ => continue,
        };
        for alias in aliases {
            let root = alias.name.name.split('.').next().unwrap_or_default();
            let (name, path) = alias.alias.as_ref().map_or((root, root), |rename| (&rename.name, &alias.name.name));
            names.insert(name.to_owned(), format!("{prefix}{path}"));
        }
    }
    names
}

fn modules() -> Vec<Completion> {
    let paths = top_level_modules().map(|module| module.path).chain(MODULE_ALIASES.iter().map(|(alias, _)| *alias));
    paths.filter(|path| !path.contains('.') && !path.starts_with('_')).filter_map(|path| imported(path, path)).collect()
}

fn imported(name: &str, path: &str) -> Option<Completion> {
    let completion = match (find_module(path), path.rsplit_once('.')) {
        (Some(module), _) => entry(CompletionKind::Module, "", module.doc),
        (None, Some((owner, member))) => member_of(find_module(owner)?, member)?,
        (None, None) => return None,
    };
    Some(Completion { name: name.to_owned(), ..completion })
}

fn members(path: &str) -> Vec<Completion> {
    if let Some(module) = find_module(path) {
        return of_module(module).collect();
    }
    let row = path.rsplit_once('.').and_then(|(owner, name)| find_module(owner)?.rows().find(|row| row.name == name));
    if let Some(MemberKind::Class(class)) = row.map(|row| row.kind) { of_class(class) } else { Vec::new() }
}

fn of_module(module: &'static Module) -> impl Iterator<Item = Completion> {
    member_names(module).into_iter().filter_map(move |name| member_of(module, name))
}

fn of_class(class: &'static NativeClass) -> Vec<Completion> {
    let own = class.rows().filter(|row| !row.name.starts_with('_')).filter_map(of_row);
    own.chain(class.bases.iter().flat_map(|base| of_class(base))).collect()
}

fn member_of(module: &'static Module, name: &str) -> Option<Completion> {
    match module.rows().find(|row| row.name == name) {
        Some(row) => of_row(row),
        None => Some(Completion { name: name.to_owned(), ..of_python(module, name) }),
    }
}

fn of_row(row: &Member) -> Option<Completion> {
    let parameters = |row: &Member| &row.signature[row.name.len()..];
    let completion = match row.kind {
        MemberKind::Function(_) | MemberKind::Method(_) if row.signature.contains('(') => {
            entry(CompletionKind::Function, parameters(row), row.doc)
        }
        MemberKind::Class(class) => {
            entry(CompletionKind::Function, class.constructor.as_ref().map_or("", parameters), class.doc)
        }
        MemberKind::Module(module) => entry(CompletionKind::Module, "", module.doc),
        MemberKind::Alias(path) => imported(row.name, path)?,
        MemberKind::Unsupported => return None,
        _ => entry(CompletionKind::Value, "", row.doc),
    };
    Some(Completion { name: row.name.to_owned(), ..completion })
}

/// A member that is written in Python: its parameters and the first line of its docstring.
fn of_python(module: &Module, name: &str) -> Completion {
    let after = |opening: String| module.sources.iter().find_map(|source| Some(source.split_once(&opening)?.1));
    let (is_function, definition) = match (after(format!("\ndef {name}(")), after(format!("\nclass {name}("))) {
        (Some(rest), _) => (true, Some(rest)),
        (None, rest) => (false, rest.or_else(|| after(format!("\nclass {name}:")))),
    };
    let Some(definition) = definition else { return entry(CompletionKind::Value, "", "") };
    let (header, body) =
        if definition.starts_with('\n') { ("", definition) } else { definition.split_once(":\n").unwrap_or_default() };
    let doc = body.trim_start().strip_prefix("\"\"\"").and_then(|doc| doc.lines().next()).unwrap_or_default();
    let parameters = header.split(" -> ").next().unwrap_or(header).split_whitespace().collect::<Vec<_>>().join(" ");
    let signature = if is_function { format!("({parameters}") } else { String::new() };
    entry(CompletionKind::Function, &signature, doc.trim_end_matches('"'))
}

fn entry(kind: CompletionKind, signature: &str, doc: &str) -> Completion {
    Completion { name: String::new(), kind, signature: signature.to_owned(), doc: doc.to_owned() }
}
