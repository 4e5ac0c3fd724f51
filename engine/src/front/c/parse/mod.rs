//! Tokens to the syntax tree, by recursive descent. Knows which names are types, and nothing else about them.

mod declaration;
mod expression;
mod literal;
mod specifiers;
mod statement;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ast::{Expr, Name, Unit};
use super::token::{Kind, Token};
use super::types::Type;
use crate::source::{Code, Diagnostic, Result, Span, limits, lookalike};

const STATEMENT_WORDS: &str = "break case continue default do else for goto if return sizeof switch while";

struct Parser {
    /// The last is [`Kind::End`].
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    /// For each name in each open scope, whether it is a type.
    scopes: Vec<FxHashMap<Rc<str>, bool>>,
}

pub(super) fn parse(tokens: Vec<Token>) -> Result<Unit> {
    let mut unit = Unit { is_cuda: tokens.iter().any(|token| token.is("__global__")), ..Unit::default() };
    Parser::new(tokens).items(&mut unit)?;
    Ok(unit)
}

pub(super) fn parse_expression(tokens: Vec<Token>) -> Result<Expr> {
    let mut parser = Parser::new(tokens);
    let expression = parser.expression()?;
    if parser.peek().kind == Kind::End { Ok(expression) } else { Err(parser.expected("an operator")) }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

impl Parser {
    fn new(mut tokens: Vec<Token>) -> Parser {
        tokens.push(Token::new(Kind::End, "", tokens.last().map_or(Span::NONE, |last| last.span)));
        Parser { tokens, at: 0, depth: 0, scopes: vec![FxHashMap::default()] }
    }

    fn peek(&self) -> &Token {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> &Token {
        &self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> Token {
        let token = self.peek().clone();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    /// The span of the token that was read last.
    fn behind(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().is(text);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        let mut error = self.expected(&format!("`{text}`"));
        if self.peek().starts_line || text == ";" {
            error.span = self.behind().or(error.span);
        }
        Err(error)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let token = self.peek();
        let error = |message: String| Diagnostic::error(Code::Syntax, token.span.or(self.behind()), message);
        match (token.kind, &*token.text) {
            (Kind::End, _) => error(format!("expected {what}, but the text ends here")),
            (Kind::Stray, "\"") => error("this string does not end on its line".into())
                .help("inside a Python string, write a line break as `\\\\n`, or make the string raw with `r`"),
            (Kind::Stray, "$") => error("`$` is not C".into())
                .help("`${...}` is filled in by `Thread.compile`, in a Python program; in a .cl file use `#define`"),
            (_, "::") => self.unsupported("C++ namespaces are not supported", "use C's name for it"),
            (_, found) => match found.chars().next().and_then(lookalike) {
                Some((name, help)) => error(format!("{name}, `{found}`, cannot be used in C code")).help(help),
                None => error(format!("expected {what}, but found `{found}`")),
            },
        }
    }

    fn unsupported(&self, message: &str, help: &str) -> Diagnostic {
        Diagnostic::error(Code::Unsupported, self.peek().span, message).help(help)
    }

    fn is_name(&self) -> bool {
        let token = self.peek();
        token.kind == Kind::Name && !is_among(&token.text, STATEMENT_WORDS) && !specifiers::is_reserved(&token.text)
    }

    fn name(&mut self) -> Result<Name> {
        if !self.is_name() {
            return Err(self.expected("a name"));
        }
        let token = self.advance();
        Ok(Name { text: token.text, span: token.span })
    }

    fn is_type_name(&self, name: &str) -> bool {
        let declared = self.scopes.iter().rev().find_map(|scope| scope.get(name));
        declared.copied().unwrap_or_else(|| Type::named(name).is_some())
    }

    fn declare(&mut self, name: Option<&Name>, is_type: bool) {
        if let (Some(name), Some(scope)) = (name, self.scopes.last_mut()) {
            scope.insert(name.text.clone(), is_type);
        }
    }

    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Parser) -> Result<T>) -> Result<T> {
        self.scopes.push(FxHashMap::default());
        let parsed = parse(self);
        self.scopes.pop();
        parsed
    }

    /// Counts one more level of the tree.
    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth <= limits::C_NESTING {
            return Ok(());
        }
        let message = format!("this code is nested more than {} deep", limits::C_NESTING);
        Err(Diagnostic::error(Code::Limit, self.peek().span, message).help("split it up, and give its parts names"))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Parser) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.descend()?;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    /// Items with commas between them, up to and including `close`.
    fn list<T>(&mut self, close: &str, item: fn(&mut Parser) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![];
        while !self.peek().is(close) || (close == ")" && !items.is_empty()) {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(items)
    }

    /// Whether the braces that opened at `open` end here.
    fn closes(&mut self, open: Span) -> Result<bool> {
        if self.peek().kind == Kind::End {
            return Err(Diagnostic::error(Code::Syntax, open, "this `{` has no `}`"));
        }
        Ok(self.eat("}"))
    }
}
