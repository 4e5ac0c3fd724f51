//! Functions that are written in the kernel language itself, in `prelude/python`, and inlined like a user's.

use std::cell::OnceCell;
use std::rc::Rc;

use super::dialect::{self, Intrinsic, Member, Namespace};
use crate::source::{Diagnostic, Result};
use crate::syntax::{self, FunctionDef, StmtKind};

const FILES: [&str; 4] = [
    include_str!("../../../prelude/python/numbers.py"),
    include_str!("../../../prelude/python/arrays.py"),
    include_str!("../../../prelude/python/complex.py"),
    include_str!("../../../prelude/python/random.py"),
];

thread_local! {
    /// Each file is parsed when one of its functions is first called.
    static PARSED: [OnceCell<Result<Vec<Rc<FunctionDef>>>>; FILES.len()] = Default::default();
}

/// The file that defines a function, and the name as that file spells it.
fn find(name: &str) -> Option<(usize, &'static str)> {
    let heading = format!("\ndef {name}(");
    FILES.iter().enumerate().find_map(|(file, text)| {
        let end = text.find(&heading)? + heading.len() - 1;
        Some((file, &text[end - name.len()..end]))
    })
}

pub(super) fn has(name: &str) -> bool {
    find(name).is_some()
}

pub(super) fn function(name: &str) -> Result<Rc<FunctionDef>> {
    let missing = || Diagnostic::internal(format!("the library has no `{name}`"));
    let (file, _) = find(name).ok_or_else(missing)?;
    PARSED.with(|parsed| {
        let functions = parsed[file].get_or_init(|| definitions(FILES[file])).as_ref().map_err(Diagnostic::internal)?;
        functions.iter().find(|function| *function.name.name == *name).cloned().ok_or_else(missing)
    })
}

/// The functions at the top level of `text`, which have no place in the user's document.
pub fn definitions(text: &str) -> Result<Vec<Rc<FunctionDef>>> {
    let functions = syntax::parse_embedded(text)?.body.into_iter().filter_map(|statement| match statement.kind {
        StmtKind::FunctionDef(function) => Some(function),
        _ => None,
    });
    Ok(functions.collect())
}

/// What a global name of the library stands for.
pub(super) fn member(name: &str) -> Option<Member> {
    match name {
        "math" => dialect::resolve("math"),
        "np" => dialect::resolve("numpy"),
        "float32" | "float64" | "uint64" => Namespace::Numba.member(name),
        _ => Namespace::Builtins.member(name).or_else(|| Some(Member::Function(Intrinsic::Library(find(name)?.1)))),
    }
}
