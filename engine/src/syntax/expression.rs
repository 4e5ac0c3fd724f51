//! The parser's expressions to ours.

use std::rc::Rc;

use num_bigint::BigInt;
use ruff_python_ast as ruff;
use ruff_text_size::Ranged;

use super::scope::ScopeKind;
use super::*;

impl Converter<'_> {
    pub fn expression(&mut self, node: &ruff::Expr) -> Result<Expr> {
        // The forms that chain come first, apart from the rest, to keep their stack frames small.
        let kind = self.nested(node.range(), |this| match node {
            ruff::Expr::BinOp(node) => this.binary(node),
            ruff::Expr::Attribute(node) => this.attribute(node),
            ruff::Expr::Subscript(node) => this.subscript(node),
            ruff::Expr::Call(node) => this.call(node),
            _ => this.other_expression(node),
        })?;
        Ok(Expr { kind, span: self.span(node) })
    }

    pub fn expressions(&mut self, nodes: &[ruff::Expr]) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| self.expression(node)).collect()
    }

    pub fn optional(&mut self, node: Option<&ruff::Expr>) -> Result<Option<Expr>> {
        node.map(|node| self.expression(node)).transpose()
    }

    fn boxed(&mut self, node: &ruff::Expr) -> Result<Box<Expr>> {
        self.expression(node).map(Box::new)
    }

    fn optional_boxed(&mut self, node: Option<&ruff::Expr>) -> Result<Option<Box<Expr>>> {
        node.map(|node| self.boxed(node)).transpose()
    }

    fn binary(&mut self, node: &ruff::ExprBinOp) -> Result<ExprKind> {
        Ok(ExprKind::Binary {
            op: binary_operator(node.op),
            left: self.boxed(&node.left)?,
            right: self.boxed(&node.right)?,
        })
    }

    fn attribute(&mut self, node: &ruff::ExprAttribute) -> Result<ExprKind> {
        Ok(ExprKind::Attribute { value: self.boxed(&node.value)?, name: self.identifier(&node.attr) })
    }

    fn subscript(&mut self, node: &ruff::ExprSubscript) -> Result<ExprKind> {
        Ok(ExprKind::Subscript { value: self.boxed(&node.value)?, index: self.boxed(&node.slice)? })
    }

    fn call(&mut self, node: &ruff::ExprCall) -> Result<ExprKind> {
        Ok(ExprKind::Call { function: self.boxed(&node.func)?, arguments: self.arguments(&node.arguments)? })
    }

    fn other_expression(&mut self, expression: &ruff::Expr) -> Result<ExprKind> {
        match expression {
            ruff::Expr::NoneLiteral(_) => Ok(ExprKind::None),
            ruff::Expr::EllipsisLiteral(_) => Ok(ExprKind::Ellipsis),
            ruff::Expr::BooleanLiteral(node) => Ok(ExprKind::Bool(node.value)),
            ruff::Expr::NumberLiteral(node) => self.number(node),
            ruff::Expr::StringLiteral(node) => Ok(ExprKind::Str(self.string(node.value.as_slice()))),
            ruff::Expr::BytesLiteral(node) => Ok(ExprKind::Bytes(node.value.bytes().collect())),
            ruff::Expr::FString(node) => self.formatted_string(node).map(ExprKind::FString),
            ruff::Expr::Name(node) => Ok(ExprKind::Name(self.variable(node))),
            ruff::Expr::Tuple(node) => self.display(&node.elts, node.ctx).map(ExprKind::Tuple),
            ruff::Expr::List(node) => self.display(&node.elts, node.ctx).map(ExprKind::List),
            ruff::Expr::Set(node) => self.expressions(&node.elts).map(ExprKind::Set),
            ruff::Expr::Dict(node) => {
                let entry =
                    |item: &ruff::DictItem| Ok((self.optional(item.key.as_ref())?, self.expression(&item.value)?));
                node.items.iter().map(entry).collect::<Result<_>>().map(ExprKind::Dict)
            }
            ruff::Expr::ListComp(node) => {
                self.comprehension(&node.generators, &node.elt, |_| Ok(ComprehensionKind::List))
            }
            ruff::Expr::SetComp(node) => {
                self.comprehension(&node.generators, &node.elt, |_| Ok(ComprehensionKind::Set))
            }
            ruff::Expr::DictComp(ruff::ExprDictComp { key: Some(key), value, generators, .. }) => {
                self.comprehension(generators, value, |this| Ok(ComprehensionKind::Dict { key: this.expression(key)? }))
            }
            ruff::Expr::Generator(node) => {
                self.comprehension(&node.generators, &node.elt, |_| Ok(ComprehensionKind::Generator))
            }
            ruff::Expr::Slice(node) => Ok(ExprKind::Slice {
                start: self.optional_boxed(node.lower.as_deref())?,
                stop: self.optional_boxed(node.upper.as_deref())?,
                step: self.optional_boxed(node.step.as_deref())?,
            }),
            ruff::Expr::UnaryOp(node) => {
                Ok(ExprKind::Unary { op: unary_operator(node.op), operand: self.boxed(&node.operand)? })
            }
            ruff::Expr::BoolOp(node) => {
                let op = if node.op.is_and() { LogicalOperator::And } else { LogicalOperator::Or };
                Ok(ExprKind::Logical { op, values: self.expressions(&node.values)? })
            }
            ruff::Expr::Compare(node) => Ok(ExprKind::Compare {
                first: self.boxed(&node.left)?,
                rest: node
                    .ops
                    .iter()
                    .copied()
                    .map(compare_operator)
                    .zip(self.expressions(&node.comparators)?)
                    .collect(),
            }),
            ruff::Expr::If(node) => Ok(ExprKind::Conditional {
                test: self.boxed(&node.test)?,
                then: self.boxed(&node.body)?,
                otherwise: self.boxed(&node.orelse)?,
            }),
            ruff::Expr::Named(node) => self.named(node),
            ruff::Expr::Lambda(node) => self.lambda(node),
            ruff::Expr::Starred(node) => self.boxed(&node.value).map(ExprKind::Starred),
            ruff::Expr::Yield(_) | ruff::Expr::YieldFrom(_) if self.scope.kind != ScopeKind::Function => {
                Err(self.invalid(expression, "`yield` is outside a function"))
            }
            ruff::Expr::Yield(node) => {
                self.scope.is_generator = true;
                self.optional_boxed(node.value.as_deref()).map(ExprKind::Yield)
            }
            ruff::Expr::YieldFrom(node) => {
                self.scope.is_generator = true;
                self.boxed(&node.value).map(ExprKind::YieldFrom)
            }
            ruff::Expr::Await(_) => Err(self.asynchronous(expression)),
            ruff::Expr::TString(_) => Err(self.unsupported(expression, "a template string", "write an f-string")),
            _ => Err(self.invalid(expression, "this is not a Python expression")),
        }
    }

    fn number(&self, node: &ruff::ExprNumberLiteral) -> Result<ExprKind> {
        let integer = match &node.value {
            ruff::Number::Float(value) => return Ok(ExprKind::Float(*value)),
            ruff::Number::Complex { imag, .. } => return Ok(ExprKind::Imaginary(*imag)),
            ruff::Number::Int(integer) => integer.to_string().to_ascii_lowercase(),
        };
        if integer.len() > limits::INTEGER_DIGITS {
            let message = format!("this integer has more than {} digits", limits::INTEGER_DIGITS);
            return Err(Diagnostic::error(Code::Limit, self.span(node), message));
        }
        let prefixed = |(prefix, radix)| Some((integer.strip_prefix(prefix)?.trim_start_matches('_'), radix));
        let (digits, radix) =
            [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(prefixed).unwrap_or((&integer, 10));
        BigInt::parse_bytes(digits.as_bytes(), radix)
            .map(ExprKind::Int)
            .ok_or_else(|| self.invalid(node, "invalid integer"))
    }

    fn variable(&mut self, node: &ruff::ExprName) -> Name {
        let name = self.name(&node.id);
        if &*name == "super" {
            let class = self.intern("__class__");
            self.scope.used.insert(class);
        }
        let list = if node.ctx.is_load() { &mut self.scope.used } else { &mut self.scope.bound };
        list.insert(name.clone());
        name
    }

    fn display(&mut self, items: &[ruff::Expr], context: ruff::ExprContext) -> Result<Vec<Expr>> {
        match items.iter().filter(|item| item.is_starred_expr()).nth(1) {
            Some(second) if context.is_store() => Err(self.invalid(second, "only one target may have a `*`")),
            _ => self.expressions(items),
        }
    }

    pub fn arguments(&mut self, arguments: &ruff::Arguments) -> Result<Vec<Argument>> {
        let convert = |argument| match argument {
            ruff::ArgOrKeyword::Arg(ruff::Expr::Starred(node)) => self.expression(&node.value).map(Argument::Starred),
            ruff::ArgOrKeyword::Arg(node) => self.expression(node).map(Argument::Positional),
            ruff::ArgOrKeyword::Keyword(ruff::Keyword { arg: Some(name), value, .. }) => {
                let name = Identifier { name: self.intern(name), span: self.span(name) };
                Ok(Argument::Keyword(name, self.expression(value)?))
            }
            ruff::ArgOrKeyword::Keyword(node) => self.expression(&node.value).map(Argument::Keywords),
        };
        arguments.iter_source_order().map(convert).collect()
    }

    /// Inside a comprehension, `:=` binds in the scope around it.
    fn named(&mut self, node: &ruff::ExprNamed) -> Result<ExprKind> {
        let value = self.boxed(&node.value)?;
        let target = node.target.as_name_expr().ok_or_else(|| self.invalid(node, "`:=` needs a name on its left"))?;
        let name = self.name(&target.id);
        for scope in std::iter::once(&mut self.scope).chain(self.outer_scopes.iter_mut().rev()) {
            if scope.kind != ScopeKind::Comprehension {
                scope.bound.insert(name.clone());
                break;
            }
            scope.used.insert(name.clone());
        }
        Ok(ExprKind::Named { target: Identifier { name, span: self.span(target) }, value })
    }

    fn lambda(&mut self, node: &ruff::ExprLambda) -> Result<ExprKind> {
        let parameters = node.parameters.as_deref().map(|list| self.parameters(list)).transpose()?.unwrap_or_default();
        let (value, scope) = self.in_scope(ScopeKind::Function, |this| {
            this.scope.bound.extend(parameters.iter().map(|parameter| parameter.name.clone()));
            this.expression(&node.body)
        })?;
        let span = self.span(node);
        Ok(ExprKind::Lambda(Rc::new(FunctionDef {
            name: Identifier { name: self.intern("<lambda>"), span },
            span,
            decorators: Vec::new(),
            parameters,
            returns: None,
            body: vec![Stmt { span: value.span, kind: StmtKind::Return(Some(value)) }],
            scope,
        })))
    }

    fn comprehension(
        &mut self,
        generators: &[ruff::Comprehension],
        element: &ruff::Expr,
        kind: impl FnOnce(&mut Self) -> Result<ComprehensionKind>,
    ) -> Result<ExprKind> {
        let mut outermost = self.optional(generators.first().map(|first| &first.iter))?;
        let ((clauses, kind, element), mut scope) = self.in_scope(ScopeKind::Comprehension, |this| {
            let mut clauses = Vec::new();
            for clause in generators {
                if clause.is_async {
                    return Err(this.asynchronous(clause));
                }
                let iter = outermost.take().map_or_else(|| this.expression(&clause.iter), Ok)?;
                let (target, conditions) = (this.expression(&clause.target)?, this.expressions(&clause.ifs)?);
                clauses.push(ForClause { target, iter, conditions });
            }
            Ok((clauses, kind(this)?, this.expression(element)?))
        })?;
        scope.is_generator = matches!(kind, ComprehensionKind::Generator);
        Ok(ExprKind::Comprehension(Box::new(Comprehension { kind, element, clauses, scope })))
    }
}

fn unary_operator(op: ruff::UnaryOp) -> UnaryOperator {
    match op {
        ruff::UnaryOp::USub => UnaryOperator::Negate,
        ruff::UnaryOp::UAdd => UnaryOperator::Plus,
        ruff::UnaryOp::Invert => UnaryOperator::Invert,
        ruff::UnaryOp::Not => UnaryOperator::Not,
    }
}

pub fn binary_operator(op: ruff::Operator) -> BinaryOperator {
    match op {
        ruff::Operator::Add => BinaryOperator::Add,
        ruff::Operator::Sub => BinaryOperator::Subtract,
        ruff::Operator::Mult => BinaryOperator::Multiply,
        ruff::Operator::Div => BinaryOperator::Divide,
        ruff::Operator::FloorDiv => BinaryOperator::FloorDivide,
        ruff::Operator::Mod => BinaryOperator::Modulo,
        ruff::Operator::Pow => BinaryOperator::Power,
        ruff::Operator::MatMult => BinaryOperator::MatMul,
        ruff::Operator::LShift => BinaryOperator::ShiftLeft,
        ruff::Operator::RShift => BinaryOperator::ShiftRight,
        ruff::Operator::BitAnd => BinaryOperator::BitAnd,
        ruff::Operator::BitOr => BinaryOperator::BitOr,
        ruff::Operator::BitXor => BinaryOperator::BitXor,
    }
}

fn compare_operator(op: ruff::CmpOp) -> CompareOperator {
    match op {
        ruff::CmpOp::Eq => CompareOperator::Equal,
        ruff::CmpOp::NotEq => CompareOperator::NotEqual,
        ruff::CmpOp::Lt => CompareOperator::Less,
        ruff::CmpOp::LtE => CompareOperator::LessEqual,
        ruff::CmpOp::Gt => CompareOperator::Greater,
        ruff::CmpOp::GtE => CompareOperator::GreaterEqual,
        ruff::CmpOp::Is => CompareOperator::Is,
        ruff::CmpOp::IsNot => CompareOperator::IsNot,
        ruff::CmpOp::In => CompareOperator::In,
        ruff::CmpOp::NotIn => CompareOperator::NotIn,
    }
}
