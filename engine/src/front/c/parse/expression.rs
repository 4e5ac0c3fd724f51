//! Expressions, from the loosest operator to the tightest.

use super::{Parser, literal};
use crate::front::c::ast::*;
use crate::front::c::token::Kind;
use crate::front::c::types::Type;
use crate::scalar::BinaryOp;
use crate::source::{Result, Span};

fn operator(symbol: &str) -> Option<(Operator, u8)> {
    OPERATORS.iter().find(|(known, ..)| *known == symbol).map(|&(_, operator, precedence)| (operator, precedence))
}

fn chain(first: Expr, links: Vec<(Operator, Expr)>) -> Expr {
    match links.last() {
        Some((_, last)) => Expr { span: first.span.to(last.span), kind: ExprKind::Chain(Box::new(first), links) },
        None => first,
    }
}

impl Parser {
    /// The expression that began at `start` and ends here.
    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: start.to(self.behind()) }
    }

    pub(super) fn expression(&mut self) -> Result<Expr> {
        let (first, mut links) = (self.assignment()?, vec![]);
        while self.eat(",") {
            links.push((Operator::Comma, self.assignment()?));
        }
        Ok(chain(first, links))
    }

    /// An expression with no comma operator.
    pub(super) fn assignment(&mut self) -> Result<Expr> {
        let depth = self.depth;
        self.descend()?;
        let expression = self.binary(0).and_then(|left| self.assignment_from(left));
        self.depth = depth;
        expression
    }

    fn assignment_from(&mut self, left: Expr) -> Result<Expr> {
        let start = left.span;
        if self.eat("?") {
            let yes = self.expression()?;
            self.expect(":")?;
            let parts = Box::new([left, yes, self.assignment()?]);
            return Ok(self.finish(start, ExprKind::Conditional(parts)));
        }
        let op = match self.peek().text.strip_suffix('=').map(|symbol| (symbol, operator(symbol))) {
            Some(("", _)) => None,
            Some((_, Some((Operator::Arithmetic(op), _)))) => Some(op),
            _ => return Ok(left),
        };
        self.advance();
        let value = Box::new(self.assignment()?);
        Ok(self.finish(start, ExprKind::Assign(Box::new(left), op, value)))
    }

    /// Operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Expr> {
        let (first, mut links) = (self.unary()?, vec![]);
        while let Some((operator, precedence)) =
            operator(&self.peek().text).filter(|(_, precedence)| *precedence > floor)
        {
            self.advance();
            links.push((operator, self.nested(|parser| parser.binary(precedence))?));
        }
        Ok(chain(first, links))
    }

    fn unary(&mut self) -> Result<Expr> {
        let prefix = match &*self.peek().text {
            "+" => Prefix::Plus,
            "-" => Prefix::Minus,
            "~" => Prefix::Complement,
            "!" => Prefix::Not,
            "*" => Prefix::Dereference,
            "&" => Prefix::AddressOf,
            "sizeof" => Prefix::SizeOf,
            "++" | "--" => return self.prefix_step(),
            "(" if self.is_bracketed_type() => return self.nested(Parser::cast),
            _ => return self.primary().and_then(|operand| self.postfix(operand)),
        };
        let start = self.advance().span;
        let kind = match prefix {
            Prefix::SizeOf if self.is_bracketed_type() => ExprKind::SizeOfType(self.bracketed_type()?),
            _ => ExprKind::Prefix(prefix, Box::new(self.nested(Parser::unary)?)),
        };
        Ok(self.finish(start, kind))
    }

    fn step_operator(&mut self) -> BinaryOp {
        if self.advance().is("++") { BinaryOp::Add } else { BinaryOp::Sub }
    }

    fn prefix_step(&mut self) -> Result<Expr> {
        let (start, op) = (self.peek().span, self.step_operator());
        let target = Box::new(self.nested(Parser::unary)?);
        Ok(self.finish(start, ExprKind::Step { target, op, gives_old: false }))
    }

    /// `(float(x) + 1)` is not.
    fn is_bracketed_type(&self) -> bool {
        self.peek().is("(")
            && self.starts_type(1)
            && (!self.ahead(2).is("(") || self.ahead(3).is("*") && self.ahead(4).is(")"))
    }

    fn bracketed_type(&mut self) -> Result<Box<TypeName>> {
        self.expect("(")?;
        let ty = self.type_name()?;
        self.expect(")")?;
        Ok(Box::new(ty))
    }

    fn cast(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let ty = self.bracketed_type()?;
        if self.peek().is("{") {
            let kind = ExprKind::Compound(ty, Box::new(self.initializer()?));
            return self.postfix(self.finish(start, kind));
        }
        let Base::Named(name) = &ty.specifiers.base else { return self.cast_operand(start, ty) };
        if !ty.declarator.layers.is_empty() || !self.peek().is("(") || self.is_bracketed_type() {
            return self.cast_operand(start, ty);
        }
        // In `(float2)(a, b).x` the member is the vector's; in `(uint)(v).x` it is the operand's.
        let is_vector = matches!(Type::named(&name.text), Some(Type::Vector { .. }));
        self.advance();
        let mut parts = self.list(")", Parser::assignment)?;
        match parts.pop_if(|_| !is_vector) {
            Some(only) if parts.is_empty() => {
                let operand = self.postfix(only)?;
                Ok(self.finish(start, ExprKind::Cast(ty, vec![operand])))
            }
            last => {
                parts.extend(last);
                self.postfix(self.finish(start, ExprKind::Cast(ty, parts)))
            }
        }
    }

    fn cast_operand(&mut self, start: Span, ty: Box<TypeName>) -> Result<Expr> {
        let operand = self.unary()?;
        Ok(self.finish(start, ExprKind::Cast(ty, vec![operand])))
    }

    fn postfix(&mut self, mut operand: Expr) -> Result<Expr> {
        let (start, depth) = (operand.span, self.depth);
        while ["[", "(", ".", "->", "++", "--"].contains(&&*self.peek().text) {
            self.descend()?;
            let kind = self.suffix(Box::new(operand))?;
            operand = self.finish(start, kind);
        }
        self.depth = depth;
        Ok(operand)
    }

    fn suffix(&mut self, operand: Box<Expr>) -> Result<ExprKind> {
        Ok(if self.eat("[") {
            let index = Box::new(self.expression()?);
            self.expect("]")?;
            ExprKind::Index(operand, index)
        } else if self.eat("(") {
            ExprKind::Call(operand, self.list(")", Parser::assignment)?)
        } else if self.eat(".") {
            ExprKind::Member(operand, self.name()?)
        } else if self.eat("->") {
            let target = Expr { span: operand.span, kind: ExprKind::Prefix(Prefix::Dereference, operand) };
            ExprKind::Member(Box::new(target), self.name()?)
        } else {
            ExprKind::Step { target: operand, op: self.step_operator(), gives_old: true }
        })
    }

    fn primary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            // Brackets of a macro's own have the span of its whole use, which says less than its argument's.
            return Ok(if start == self.behind() { inner } else { self.finish(start, inner.kind) });
        }
        let kind = if self.peek().kind == Kind::Name { self.word_expression() } else { self.literal() }?;
        Ok(self.finish(start, kind))
    }

    fn literal(&mut self) -> Result<ExprKind> {
        Ok(match self.peek().kind {
            Kind::Number => ExprKind::Number(literal::number(&self.advance())?),
            Kind::Character => ExprKind::Number(literal::character(&self.advance())?),
            Kind::String => {
                let mut bytes = vec![];
                while self.peek().kind == Kind::String {
                    bytes.extend(literal::unquote(&self.advance()));
                }
                ExprKind::String(bytes.into())
            }
            _ => return Err(self.expected("a value")),
        })
    }

    fn word_expression(&mut self) -> Result<ExprKind> {
        let is_spent = self.peek().is_spent;
        let ty = match &*self.peek().text {
            "true" | "false" => return Ok(ExprKind::Number(self.advance().is("true").into())),
            "static_cast" | "reinterpret_cast" | "const_cast" => {
                self.advance();
                self.expect("<")?;
                let ty = self.type_name()?;
                self.expect(">")?;
                ty
            }
            // C++'s `float(x)`.
            _ if self.starts_type(0) && self.ahead(1).is("(") => {
                TypeName { specifiers: self.specifiers()?, declarator: Declarator::default() }
            }
            _ if self.is_name() => return Ok(ExprKind::Name { text: self.advance().text, is_spent }),
            _ => return Err(self.expected("a value")),
        };
        self.expect("(")?;
        Ok(ExprKind::Cast(Box::new(ty), self.list(")", Parser::assignment)?))
    }
}
