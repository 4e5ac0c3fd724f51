//! Statements.

use super::Parser;
use crate::front::c::ast::*;
use crate::front::c::token::Kind;
use crate::source::{Code, Diagnostic, Result};

impl Parser {
    pub(super) fn block(&mut self) -> Result<Vec<Statement>> {
        let (open, mut statements) = (self.peek().span, vec![]);
        self.expect("{")?;
        while !self.closes(open)? {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement> {
        if self.peek().is("__attribute__") && self.ahead(3).is("opencl_unroll_hint") {
            self.attributes(&mut Attributes::default())?;
        }
        let span = self.peek().span;
        let kind = self.nested(match &*self.peek().text {
            "{" => |parser: &mut Parser| Ok(StatementKind::Block(parser.scoped(Parser::block)?)),
            "if" => Parser::if_statement,
            "for" | "while" | "do" => |parser: &mut Parser| parser.scoped(Parser::loop_statement),
            "switch" => |parser: &mut Parser| parser.scoped(Parser::switch),
            _ => Parser::simple_statement,
        })?;
        Ok(Statement { kind, span })
    }

    /// One that ends with `;`.
    fn simple_statement(&mut self) -> Result<StatementKind> {
        let (word, next) = (self.peek().text.clone(), self.ahead(1));
        let kind = match &*word {
            ";" => StatementKind::Block(vec![]),
            "break" | "continue" => {
                if self.advance().is("break") {
                    StatementKind::Break
                } else {
                    StatementKind::Continue
                }
            }
            "return" => {
                self.advance();
                StatementKind::Return(self.expression_before(";")?)
            }
            "goto" => {
                return Err(
                    self.unsupported("`goto` is not supported", "use `break`, `continue` or `return`, or a flag")
                );
            }
            "asm" | "__asm__" => {
                return Err(self.unsupported("inline assembly is not supported", "write the operation in C"));
            }
            "case" | "default" => {
                return Err(self.unsupported(
                    &format!("`{word}` must stand directly within a `switch`"),
                    "move it out of the inner block",
                ));
            }
            "else" => {
                return Err(self.expected("a statement").help("an `if` with more than one statement needs braces"));
            }
            _ if self.is_name() && next.is(":") => {
                // Without `goto`, a label does nothing.
                self.at += 2;
                return Ok(self.statement()?.kind);
            }
            _ if self.starts_type(0) && !next.is("=") => {
                return Ok(StatementKind::Declaration(Box::new(self.declaration()?)));
            }
            _ if self.is_name() && next.kind == Kind::Name && !next.starts_line => return Err(self.missing_type()),
            _ => StatementKind::Expression(self.expression()?),
        };
        self.expect(";")?;
        Ok(kind)
    }

    fn expression_before(&mut self, end: &str) -> Result<Option<Expr>> {
        (!self.peek().is(end)).then(|| self.expression()).transpose()
    }

    /// A keyword, and the expression in brackets after it.
    fn headed(&mut self, keyword: &str) -> Result<Expr> {
        self.expect(keyword)?;
        self.expect("(")?;
        let expression = self.expression()?;
        self.expect(")")?;
        Ok(expression)
    }

    fn if_statement(&mut self) -> Result<StatementKind> {
        let (condition, accept) = (self.headed("if")?, Box::new(self.statement()?));
        Ok(StatementKind::If(condition, accept, self.eat("else").then(|| self.statement().map(Box::new)).transpose()?))
    }

    fn loop_statement(&mut self) -> Result<StatementKind> {
        let (mut start, mut condition, mut step) = (None, None, None);
        let tests_first = !self.eat("do");
        if tests_first && self.eat("for") {
            self.expect("(")?;
            start = Some(Statement { span: self.peek().span, kind: self.simple_statement()? });
            condition = self.expression_before(";")?;
            self.expect(";")?;
            step = self.expression_before(")")?;
            self.expect(")")?;
        } else if tests_first {
            condition = Some(self.headed("while")?);
        }
        let body = self.statement()?;
        if !tests_first {
            condition = Some(self.headed("while")?);
            self.expect(";")?;
        }
        Ok(StatementKind::Loop(Box::new(Loop { start, condition, step, body, tests_first })))
    }

    fn switch(&mut self) -> Result<StatementKind> {
        let (subject, open) = (self.headed("switch")?, self.peek().span);
        self.expect("{")?;
        let (mut sections, mut current) = (Vec::<Section>::new(), Section::default());
        while !self.closes(open)? {
            if !self.peek().is("case") && !self.peek().is("default") {
                current.body.push(self.statement()?);
                continue;
            }
            if !current.body.is_empty() {
                sections.push(std::mem::take(&mut current));
            }
            if self.advance().is("case") {
                current.cases.push(self.assignment()?);
            } else if std::mem::replace(&mut current.is_default, true)
                || sections.iter().any(|section| section.is_default)
            {
                return Err(Diagnostic::error(Code::Syntax, self.behind(), "this `switch` has a `default` already"));
            }
            self.expect(":")?;
        }
        sections.push(current);
        Ok(StatementKind::Switch(subject, sections))
    }
}
