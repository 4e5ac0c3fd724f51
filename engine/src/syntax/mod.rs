//! Python text to our own small syntax tree. The only importer of the parser crate.
//!
//! Knows nothing of values, types or kernels.

mod ast;
mod convert;
mod explain;
mod expression;
mod foreign;
mod scope;
mod strings;
#[cfg(test)]
mod tests;
mod tidy;
mod tree_depth;
mod walk;

use ruff_python_parser::{Mode, ParseOptions, parse_unchecked};

pub use ast::*;
pub use walk::walk_expressions;

use crate::source::{Code, Diagnostic, Result, Span, limits};
use convert::Converter;
use tidy::Tidied;

/// Parses the user's document, as people save and paste it. Spans point into `text`.
pub fn parse(text: &str) -> Result<Module> {
    foreign::check(text)?;
    check_size(text)?;
    parse_tidied(&Tidied::new(text))
}

/// Parses text that is not the user's document: a module of ours, or a string given to `eval`. No node has a span.
pub fn parse_embedded(text: &str) -> Result<Module> {
    check_size(text)?;
    parse_tidied(&Tidied::new(text).without_places())
}

/// Parses one expression, as [`parse_embedded`] would.
pub fn parse_expression(text: &str) -> Result<Expr> {
    match <[Stmt; 1]>::try_from(parse_embedded(text)?.body) {
        Ok([Stmt { kind: StmtKind::Expr(expression), .. }]) => Ok(expression),
        _ => Err(Diagnostic::error(Code::Syntax, Span::NONE, format!("`{text}` is not an expression"))),
    }
}

fn check_size(text: &str) -> Result<()> {
    if text.len() <= limits::SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("the program is longer than {} bytes", limits::SOURCE_BYTES);
    Err(Diagnostic::error(Code::Limit, Span::NONE, message).help("keep data in a file, and read it with `np.load`"))
}

fn parse_tidied(tidied: &Tidied) -> Result<Module> {
    tree_depth::check(tidied)?;
    let options = ParseOptions::from(Mode::Module).with_max_recursion_depth(limits::PARSER_NESTING);
    let parsed = parse_unchecked(&tidied.text, options);
    if let Some(diagnostic) = explain::first_error(tidied, parsed.errors(), parsed.tokens()) {
        return Err(diagnostic);
    }
    let module = parsed.syntax().as_module().ok_or_else(|| Diagnostic::internal("the parser gave no module"))?;
    Converter::new(tidied).module(&module.body)
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Limit, span, "this code is nested too deeply")
        .help("split it up: give its parts names, or move them into functions")
}
