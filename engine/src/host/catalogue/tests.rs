//! Writes the reference page from the table, and holds the table itself to its rules.

use std::fmt::Write;

use super::*;
use crate::host::machine::{NativeSignature, member_names, top_level_modules};
use crate::host::modules::MODULE_ALIASES;
use crate::host::{Files, Step, Vm};

const INTRODUCTION: &str = "\
# Reference

Everything that host code can import, from the table that also dispatches calls and feeds completion. [host.md](host.md)
describes the language. To rewrite this page, run `NDLAB_BLESS=1 cargo test -p ndlab --lib reference_page`.
";

fn all_modules() -> Vec<&'static Module> {
    let (mut modules, mut next) = (top_level_modules().collect::<Vec<_>>(), 0);
    while let Some(module) = modules.get(next) {
        for child in module_entries(module).into_iter().filter_map(|entry| entry.module) {
            if !modules.iter().any(|known| known.path == child.path) {
                modules.push(child);
            }
        }
        next += 1;
    }
    modules.sort_by_key(|module| module.path);
    modules
}

fn table(page: &mut String, entries: &[Entry]) {
    let (described, bare): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| !entry.doc.is_empty() || !entry.parameters.is_empty());
    if !described.is_empty() {
        page.push_str("\n| Name | Meaning |\n|---|---|\n");
    }
    for Entry { name, parameters, doc, .. } in described {
        writeln!(page, "| `{name}{}` | {} |", parameters.replace('|', "\\|"), doc.replace('|', "\\|")).unwrap();
    }
    if !bare.is_empty() {
        let names: Vec<_> = bare.iter().map(|entry| format!("`{}`", entry.name)).collect();
        writeln!(page, "\nNames: {}.", names.join(", ")).unwrap();
    }
}

fn reference_page() -> String {
    let (mut page, modules, mut shown) = (INTRODUCTION.to_owned(), all_modules(), Vec::new());
    let links: Vec<_> = modules
        .iter()
        .map(|module| format!("[`{}`](#{})", module.path, module.path.replace('.', "").to_lowercase()))
        .collect();
    writeln!(page, "\n{}\n", links.join(" · ")).unwrap();
    let aliases: Vec<_> = MODULE_ALIASES.iter().map(|(alias, path)| format!("`{alias}` is `{path}`")).collect();
    writeln!(page, "Other names: {}.", aliases.join("; ")).unwrap();
    for module in modules {
        let entries = module_entries(module);
        writeln!(page, "\n## `{}`\n\n{}", module.path, module.doc).unwrap();
        table(&mut page, &entries);
        let absent = module.rows().filter(|row| matches!(row.kind, MemberKind::Unsupported));
        let absent: String = absent.map(|row| format!("- `{}`: {}\n", row.name, row.doc)).collect();
        if !absent.is_empty() {
            write!(page, "\nAbsent:\n\n{absent}").unwrap();
        }
        for class in entries.iter().filter_map(|entry| entry.class) {
            if !shown.contains(&class.path) && !class_entries(class).is_empty() {
                shown.push(class.path);
                writeln!(page, "\n### `{}`", class.path).unwrap();
                table(&mut page, &class_entries(class));
            }
        }
    }
    page
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference.md");
    if std::env::var_os("NDLAB_BLESS").is_some() {
        std::fs::write(path, reference_page()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == reference_page();
    assert!(is_current, "run `NDLAB_BLESS=1 cargo test -p ndlab --lib reference_page`");
}

#[test]
fn every_signature_parses() {
    for module in all_modules() {
        let classes = module_entries(module).into_iter().filter_map(|entry| entry.class);
        for row in module.rows().chain(classes.flat_map(|class| class.rows().chain(&class.constructor))) {
            if matches!(row.kind, MemberKind::Function(_) | MemberKind::Method(_)) {
                assert!(NativeSignature::parse(row.signature).is_ok(), "{}: {}", module.path, row.signature);
            }
        }
    }
}

struct NoFiles;

impl Files for NoFiles {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        Err(path.into())
    }

    fn write(&mut self, path: &str, _: &[u8]) -> Result<(), String> {
        Err(path.into())
    }
}

#[test]
fn every_listed_name_can_be_imported() {
    for module in all_modules() {
        let is_computed = |name: &str| {
            module
                .rows()
                .any(|row| row.name == name && matches!(row.kind, MemberKind::Property(_) | MemberKind::Constant(_)))
        };
        let names = member_names(module).into_iter().filter(|name| !is_computed(name));
        let program: String = names.map(|name| format!("__import__('{}.{name}')\n", module.path)).collect();
        let mut vm = Vm::new(Vec::new(), Box::new(NoFiles));
        vm.set_state(crate::runtime::Runtime::new(crate::sim::devices(), None, Default::default()).unwrap());
        vm.load(&crate::syntax::parse(&program).unwrap()).unwrap();
        loop {
            match vm.run(1 << 20) {
                Step::Done => break,
                Step::Failed(error) => panic!("{}: {error}", &program[error.span.range()]),
                Step::Yield | Step::Pending(_) => {}
            }
        }
    }
}

#[test]
fn completion_follows_imports() {
    let names = |text: &str| complete(text, text.len()).1.iter().map(|entry| entry.name).collect::<Vec<_>>();
    assert_eq!(names("import math as np\nx = np.sq"), ["sqrt"]);
    assert_eq!(names("from os import (sep, path)\npath.spl"), ["split", "splitext"]);
    assert_eq!(names("import os.path\nif (os.path.jo"), ["join"]);
    assert_eq!(names("from itertools import chain, cou"), ["count"]);
    assert_eq!(names("import itert"), ["itertools"]);
    assert_eq!(names("str.zf"), ["zfill"]);
    assert_eq!(names("x = 1  # pri"), [""; 0]);
    let (start, entries) = complete("import math\né = math.gc(", 24);
    assert_eq!((start, &*entries[0].parameters, entries[0].doc), (22, "(*integers)", "The greatest common divisor."));
}
