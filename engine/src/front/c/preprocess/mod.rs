//! C's preprocessor: directives here, macros in `expand`. Knows no types.

mod condition;
mod expand;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Text;
use super::token::{Kind, Token, tokenize};
use crate::source::{Code, Diagnostic, Result, Span};

const PRELUDE: &str = include_str!("../../../../prelude/cluda.h");

/// Headers whose contents are built in, as far as a kernel can use them.
const BUILT_IN_HEADERS: &str = "assert.h cassert cfloat climits cmath cstdint cstdio cuda.h cuda_fp16.h cuda_runtime.h \
    device_launch_parameters.h float.h limits.h math.h stdbool.h stddef.h stdint.h stdio.h stdlib.h";

struct Macro {
    /// Of its name, where it is defined.
    span: Span,
    /// `None` if it takes no brackets. A variadic macro's last is `__VA_ARGS__`.
    parameters: Option<Vec<Rc<str>>>,
    body: Vec<Token>,
}

/// A use of a macro that the user defined.
#[derive(Clone, Debug)]
pub(super) struct Expansion {
    pub name: Rc<str>,
    pub used: Span,
    pub defined: Span,
}

#[derive(Default)]
pub(super) struct Preprocessed {
    pub tokens: Vec<Token>,
    pub expansions: Vec<Expansion>,
    pub warnings: Vec<Diagnostic>,
}

/// An `#if` whose `#endif` is still to come.
struct Conditional {
    span: Span,
    is_active: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
    has_else: bool,
}

#[derive(Default)]
struct Preprocessor {
    macros: FxHashMap<Rc<str>, Rc<Macro>>,
    conditionals: Vec<Conditional>,
    /// The macros that are being expanded, outermost first.
    active: Vec<Rc<str>>,
    argument_depth: usize,
    produced: usize,
    output: Preprocessed,
}

pub(super) fn preprocess(text: &Text) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor::default();
    preprocessor.run(&Text::generated(PRELUDE, Span::NONE))?;
    preprocessor.run(text)?;
    Ok(preprocessor.output)
}

fn syntax(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Syntax, span, message)
}

fn spelling(tokens: &[Token]) -> String {
    let spaced = tokens.iter().flat_map(|token| [if token.follows_space { " " } else { "" }, &token.text]);
    spaced.collect::<String>().trim_start().to_owned()
}

impl Preprocessor {
    fn run(&mut self, text: &Text) -> Result<()> {
        let mut waiting = vec![];
        for line in tokenize(text)?.chunk_by(|_, next| !next.starts_line) {
            if line[0].is("#") {
                self.flush(&mut waiting)?;
                self.directive(line)?;
            } else if self.is_active() {
                waiting.extend_from_slice(line);
            }
        }
        self.flush(&mut waiting)?;
        self.conditionals.last().map_or(Ok(()), |open| Err(syntax(open.span, "this `#if` has no `#endif`")))
    }

    fn flush(&mut self, waiting: &mut Vec<Token>) -> Result<()> {
        let expanded = self.expand(std::mem::take(waiting))?;
        self.output.tokens.extend(expanded);
        Ok(())
    }

    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|open| open.is_active)
    }

    fn directive(&mut self, line: &[Token]) -> Result<()> {
        let [hash, word, rest @ ..] = line else { return Ok(()) };
        let span = hash.span.to(word.span);
        match &*word.text {
            "if" | "ifdef" | "ifndef" => {
                let is_active = self.is_active() && self.holds(word, rest)?;
                let is_settled = is_active || !self.is_active();
                self.conditionals.push(Conditional { span, is_active, is_settled, has_else: false });
            }
            "elif" | "else" | "endif" => {
                let open = self
                    .conditionals
                    .pop()
                    .ok_or_else(|| syntax(span, format!("this `#{}` has no `#if`", word.text)))?;
                if word.is("endif") {
                    return Ok(());
                }
                if open.has_else {
                    return Err(syntax(span, format!("this `#{}` comes after the `#else`", word.text)));
                }
                let has_else = word.is("else");
                let is_active = !open.is_settled && (has_else || self.holds(word, rest)?);
                self.conditionals.push(Conditional {
                    is_active,
                    is_settled: open.is_settled || is_active,
                    has_else,
                    ..open
                });
            }
            _ if !self.is_active() => {}
            "define" => self.define(macro_name(word, rest)?, &rest[1..])?,
            "undef" => drop(self.macros.remove(&macro_name(word, rest)?.text)),
            // `unroll` and the extension switches change no result.
            "pragma" | "line" => {}
            "error" => return Err(Diagnostic::error(Code::Assertion, span, format!("#error {}", spelling(rest)))),
            "warning" => {
                self.output.warnings.push(Diagnostic::warning(
                    Code::Assertion,
                    span,
                    format!("#warning {}", spelling(rest)),
                ));
            }
            "include" => {
                let header = spelling(rest);
                if !BUILT_IN_HEADERS.split(' ').any(|known| known == header.trim_matches(['<', '>', '"', ' '])) {
                    return Err(Diagnostic::error(Code::Unsupported, span, format!("{header} cannot be included"))
                        .help("a document is one file: paste the header's text here"));
                }
            }
            other => return Err(syntax(span, format!("`#{other}` is not a directive of C's preprocessor"))),
        }
        Ok(())
    }

    fn define(&mut self, name: &Token, rest: &[Token]) -> Result<()> {
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.is("(") && !open.follows_space => {
                let close = rest.iter().position(|token| token.is(")"));
                let close = close.ok_or_else(|| syntax(open.span, "the macro's parameters have no `)`"))?;
                let names = rest[..close].split(|token| token.is(",")).filter(|_| close > 0).map(|words| match words {
                    [word] if word.kind == Kind::Name => Ok(word.text.clone()),
                    [word] if word.is("...") => Ok(expand::VARIADIC.into()),
                    _ => Err(syntax(
                        open.span.to(rest[close].span),
                        "a macro's parameters are plain names, with no types",
                    )),
                });
                (Some(names.collect::<Result<_>>()?), &rest[close + 1..])
            }
            _ => (None, rest),
        };
        if let Some(edge) = [body.first(), body.last()].into_iter().flatten().find(|token| token.is("##")) {
            return Err(syntax(edge.span, "`##` needs a token on each side"));
        }
        self.macros.insert(name.text.clone(), Rc::new(Macro { span: name.span, parameters, body: body.to_vec() }));
        Ok(())
    }
}

fn macro_name<'a>(directive: &Token, rest: &'a [Token]) -> Result<&'a Token> {
    let name = rest.first().filter(|token| token.kind == Kind::Name);
    name.ok_or_else(|| syntax(directive.span, format!("`#{}` needs a macro's name", directive.text)))
}
