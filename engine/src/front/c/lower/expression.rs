//! Expressions to terms.

use super::address::Subscript;
use super::operand::{Operand, Place, Term};
use super::{Binding, Lowerer};
use crate::front::c::ast::{Expr, ExprKind, Name, Operator, Prefix, TypeName};
use crate::front::c::suggest;
use crate::front::c::types::{AddressSpace, Qualified, Type};
use crate::ir::{Space, Value};
use crate::scalar::{BinaryOp, DType};
use crate::source::{Code, Diagnostic, Result, Span};

impl Lowerer<'_> {
    pub(super) fn value(&mut self, expression: &Expr) -> Result<Operand> {
        let term = self.term(expression)?;
        self.read(term)
    }

    pub(super) fn condition(&mut self, expression: &Expr) -> Result<Value> {
        let value = self.value(expression)?;
        self.at(expression.span, |lowerer| lowerer.truth(&value))
    }

    /// The value of an expression, converted as by assignment.
    pub(super) fn value_as(&mut self, expression: &Expr, ty: &Type) -> Result<Operand> {
        let value = self.value(expression)?;
        self.at(expression.span, |lowerer| lowerer.convert(&value, ty))
    }

    /// Runs an expression for what it does.
    pub(super) fn effects(&mut self, expression: &Expr) -> Result<()> {
        match &expression.kind {
            ExprKind::Call(callee, arguments) => {
                self.at(expression.span, |lowerer| lowerer.call(callee, arguments, false)).map(drop)
            }
            _ => self.term(expression).map(drop),
        }
    }

    /// The value of an integer that must be known when the kernel is compiled. `what` names it for an error.
    pub(super) fn known_integer(&mut self, expression: &Expr, what: &str) -> Result<i128> {
        let (_, value) = self.apart(|lowerer| lowerer.value(expression))?;
        value.as_scalar().and_then(|value| self.integer_of(value)).ok_or_else(|| {
            Diagnostic::error(
                Code::Type,
                expression.span,
                format!("{what} must be an integer that is known when the kernel is compiled"),
            )
            .help("write a number, or bring one in with `#define` or `${...}`")
        })
    }

    pub(super) fn read(&mut self, term: Term) -> Result<Operand> {
        match term {
            Term::Value(operand) => Ok(operand),
            Term::Place(place) => self.decay(&place).map_or_else(|| self.load(&place), Ok),
        }
    }

    /// An array's value is a pointer to its first element.
    fn decay(&mut self, place: &Place) -> Option<Operand> {
        let Type::Array(element, length) = &place.holds.ty else { return None };
        let mut address = place.address.clone();
        let object = address.only_object().and_then(|id| self.objects.get(&id));
        match length {
            _ if address.unit() == 0 && object.is_some_and(|object| object.is_array) => address.stride = element.size(),
            Some(length) => address.inner.push(Subscript {
                index: self.builder.constant(0),
                length: *length,
                stride: element.size(),
            }),
            None => {}
        }
        Some(Operand::pointer(Qualified { ty: Type::clone(element), ..place.holds }, address))
    }

    pub(super) fn term(&mut self, expression: &Expr) -> Result<Term> {
        self.at(expression.span, |lowerer| match &expression.kind {
            ExprKind::Name { text, is_spent } => lowerer.name(text, *is_spent, expression.span),
            ExprKind::String(bytes) => Ok(lowerer.string(expression, bytes).into()),
            ExprKind::Prefix(Prefix::Dereference, pointer) => {
                lowerer.value(pointer).and_then(|pointer| lowerer.dereference(&pointer)).map(Term::from)
            }
            ExprKind::Index(array, index) => lowerer.subscript(array, index),
            ExprKind::Member(whole, name) => lowerer.member(whole, name),
            ExprKind::Compound(ty, initializer) => lowerer.compound(ty, initializer).map(Term::from),
            _ => lowerer.computed(expression).map(Term::Value),
        })
    }

    /// An expression that is never a place.
    fn computed(&mut self, expression: &Expr) -> Result<Operand> {
        match &expression.kind {
            ExprKind::Number(number) => Ok(self.constant(*number)),
            ExprKind::Prefix(Prefix::AddressOf, operand) => self.address_of(operand),
            ExprKind::Prefix(Prefix::SizeOf, operand) => {
                self.apart(|lowerer| lowerer.term(operand)).and_then(|(_, term)| self.size_of(term.ty()))
            }
            ExprKind::SizeOfType(ty) => self.resolve(ty).and_then(|resolved| self.size_of(&resolved.ty)),
            ExprKind::Prefix(prefix, operand) => self.value(operand).and_then(|operand| self.prefix(*prefix, &operand)),
            ExprKind::Step { target, op, gives_old } => self.step(target, *op, *gives_old),
            ExprKind::Chain(first, links) => self.chain(first, links),
            ExprKind::Assign(target, op, value) => self.assign(target, *op, value),
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, true),
            ExprKind::Cast(ty, operands) => self.written_cast(ty, operands),
            ExprKind::Name { .. }
            | ExprKind::String(_)
            | ExprKind::Index(..)
            | ExprKind::Member(..)
            | ExprKind::Compound(..) => self.value(expression),
        }
    }

    fn name(&mut self, name: &str, is_spent: bool, span: Span) -> Result<Term> {
        let term = match self.find(name).cloned() {
            Some(Binding::Place(place)) => Place { span: self.builder.span, ..place }.into(),
            Some(Binding::Value(value)) => Term::Value(value),
            Some(Binding::Type(_)) => return Err(self.mistyped(format!("`{name}` is a type, not a value"))),
            None => Term::Value(self.built_in_variable(name).ok_or_else(|| self.undeclared(name, is_spent, false))?),
        };
        self.hover(name, span, term.ty());
        Ok(term)
    }

    pub(super) fn hover(&mut self, name: &str, span: Span, ty: &Type) {
        // Anything longer is the macro or the template that produced the name.
        if !span.is_none() && span.range().len() == name.len() {
            self.remarks.hovers.entry(span).or_insert_with(|| format!("{name}: {ty}"));
        }
    }

    pub(super) fn undeclared(&self, name: &str, is_spent: bool, is_called: bool) -> Diagnostic {
        let functions = self.sources.unit.functions.iter().map(|function| &*function.name.text);
        if is_spent {
            return self
                .error(Code::Limit, format!("the macro `{name}` expands to itself without end"))
                .help("C stops after one round, so a macro cannot recurse: write a loop");
        }
        if is_called {
            let error = self.error(Code::Name, format!("there is no function `{name}`"));
            return suggest(error, name, functions.chain(self.built_in_names()));
        }
        if functions.chain(self.built_in_names()).any(|function| function == name) {
            return self.unsupported(
                format!("`{name}` is a function, and function pointers are not supported"),
                "call it; or pass a number that says which function, and choose with `switch`",
            );
        }
        let names = self.visible_scopes().flat_map(|scope| scope.names.keys()).map(|name| &**name);
        let error = self
            .error(Code::Name, format!("`{name}` is not declared"))
            .help("declare it with its type before this line, in this block or one around it");
        suggest(
            error,
            name,
            names.chain([
                "threadIdx",
                "blockIdx",
                "blockDim",
                "gridDim",
                "LOCAL_BARRIER",
                "CLK_LOCAL_MEM_FENCE",
                "CLK_GLOBAL_MEM_FENCE",
            ]),
        )
    }

    fn string(&mut self, node: &Expr, bytes: &[u8]) -> Place {
        let ty = Type::Array(Type::Scalar(DType::Int8).into(), Some(bytes.len() as u32 + 1));
        let (id, name) = (self.facts.object(self.frame.path, node), Name { text: "string".into(), span: node.span });
        let storage = self.memory(&name, &ty, Space::Constant(bytes.iter().copied().chain([0]).collect()));
        self.create(id, &name, Qualified { ty, space: Some(AddressSpace::Constant), is_const: true }, storage)
    }

    pub(super) fn dereference(&self, pointer: &Operand) -> Result<Place> {
        let (target, address) =
            pointer.as_pointer().ok_or_else(|| self.mistyped(format!("this needs a pointer, not `{}`", pointer.ty)))?;
        Ok(Place { holds: target.clone(), address: address.clone(), lanes: None, span: self.builder.span })
    }

    fn place(&mut self, expression: &Expr, refusal: &str) -> Result<Place> {
        match self.term(expression)? {
            Term::Place(place) => Ok(*place),
            Term::Value(_) => Err(Diagnostic::error(Code::Type, expression.span.or(self.builder.span), refusal)),
        }
    }

    fn address_of(&mut self, operand: &Expr) -> Result<Operand> {
        let place = self.place(operand, "only a variable or an element has an address")?;
        if place.lanes.is_some() {
            return Err(self.mistyped("several components of a vector have no one address"));
        }
        Ok(Operand::pointer(place.holds, self.flatten(&place.address)))
    }

    fn size_of(&mut self, ty: &Type) -> Result<Operand> {
        if ty.is_complete() {
            Ok(self.constant(u64::from(ty.size())))
        } else {
            Err(self.mistyped(format!("the size of `{ty}` is not known")))
        }
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)]) -> Result<Operand> {
        let (mut left, mut span) = (self.value(first)?, first.span);
        for (operator, right) in links {
            span = span.to(right.span);
            left = self.at(span, |lowerer| match operator {
                Operator::Comma => lowerer.value(right),
                Operator::And | Operator::Or => lowerer.logical(*operator, &left, right),
                _ => lowerer.value(right).and_then(|right| lowerer.binary(*operator, &left, &right)),
            })?;
        }
        Ok(left)
    }

    fn assignable(&mut self, target: &Expr) -> Result<Place> {
        let place = self.place(target, "only a variable, an element or a field can be assigned to")?;
        if matches!(place.holds.ty, Type::Array(..)) {
            return Err(self
                .mistyped("an array cannot be assigned to")
                .help("copy its elements in a loop, or use a pointer"));
        }
        Ok(place)
    }

    fn assign(&mut self, target: &Expr, op: Option<BinaryOp>, value: &Expr) -> Result<Operand> {
        let mut value = self.value(value)?;
        let place = self.assignable(target)?;
        if let Some(op) = op {
            let old = self.load(&place)?;
            value = self.binary(Operator::Arithmetic(op), &old, &value)?;
        }
        let value = self.convert(&value, &place.holds.ty)?;
        self.store(&place, &value)?;
        Ok(value)
    }

    fn step(&mut self, target: &Expr, op: BinaryOp, gives_old: bool) -> Result<Operand> {
        let place = self.assignable(target)?;
        let (old, one) = (self.load(&place)?, self.constant(1));
        let new = self.binary(Operator::Arithmetic(op), &old, &one)?;
        let new = self.convert(&new, &old.ty)?;
        self.store(&place, &new)?;
        Ok(if gives_old { old } else { new })
    }

    fn written_cast(&mut self, ty: &TypeName, operands: &[Expr]) -> Result<Operand> {
        let ty = self.resolve(ty)?.ty;
        let operands = operands.iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>>>()?;
        match &operands[..] {
            [] => self.zero(&ty),
            [_, _, ..] if matches!(ty, Type::Vector { .. }) => self.assemble(&ty, &operands),
            [.., last] => self.cast(last, &ty),
        }
    }
}
