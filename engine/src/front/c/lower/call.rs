//! Calls of functions that are written in C. Each is inlined.

use super::operand::{Operand, Term};
use super::{Binding, Exit, Frame, Lowerer, Scope};
use crate::front::c::ast::{Base, Expr, ExprKind, Function, Name, Statement, StatementKind};
use crate::front::c::count_of;
use crate::front::c::types::{Qualified, Type};
use crate::ir::Action;
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Result, Span};

/// One call, with its arguments evaluated.
pub(super) struct Call<'a> {
    /// Tells this call's variables from those of others.
    pub site: &'a Expr,
    pub function: &'a Function,
    pub arguments: Vec<(Term, Span)>,
    /// For a function of the library, what its generic types stand for.
    pub generics: Option<Vec<(&'static str, Type)>>,
    pub is_used: bool,
}

impl Lowerer<'_> {
    pub(super) fn call(&mut self, callee: &Expr, written: &[Expr], is_used: bool) -> Result<Operand> {
        let ExprKind::Name { text: name, is_spent } = &callee.kind else {
            return Err(self.unsupported(
                "only a function's name can be called: function pointers are not supported",
                "choose with `if` or `switch`",
            ));
        };
        if self.find(name).is_some_and(|binding| !matches!(binding, Binding::Type(_))) {
            return Err(self
                .mistyped(format!("`{name}` is a variable here, so it cannot be called"))
                .help("rename the variable; an array is indexed with `[]`"));
        }
        let own =
            self.sources.unit.functions.iter().filter(|function| function.name.text == *name && !self.frame.is_library);
        let candidates: Vec<&Function> = own.collect();
        let mut arguments = vec![];
        for (position, argument) in written.iter().enumerate() {
            let by_reference = candidates
                .iter()
                .filter_map(|function| function.parameters.get(position))
                .any(|parameter| parameter.declarator.is_reference);
            arguments.push((
                if by_reference { self.term(argument)? } else { Term::Value(self.value(argument)?) },
                argument.span,
            ));
        }
        if candidates.is_empty() {
            let values = arguments.into_iter().map(|(term, _)| self.read(term)).collect::<Result<Vec<_>>>()?;
            let result = self.built_in(callee, name, &values)?;
            return result.ok_or_else(|| {
                self.at(callee.span, |lowerer| Ok(lowerer.undeclared(name, *is_spent, true)))
                    .unwrap_or_else(|error| error)
            });
        }
        let function = self.overload(&candidates, &arguments)?;
        self.inline(Call { site: callee, function, arguments, generics: None, is_used })
    }

    pub(super) fn wrong_count(&self, name: &str, wanted: usize, given: usize) -> Diagnostic {
        self.mistyped(format!("`{name}` takes {}, not {given}", count_of(wanted, "argument")))
    }

    /// The one whose parameters are most like the arguments.
    fn overload<'f>(&mut self, candidates: &[&'f Function], arguments: &[(Term, Span)]) -> Result<&'f Function> {
        let fitting: Vec<&Function> =
            candidates.iter().copied().filter(|function| function.parameters.len() == arguments.len()).collect();
        let first = candidates[0];
        let mut scored = vec![];
        for &function in &fitting {
            let mut score = 0;
            for (parameter, (argument, _)) in function.parameters.iter().zip(arguments).filter(|_| fitting.len() > 1) {
                score += likeness(&self.parameter_type(parameter)?.ty, argument.ty());
            }
            scored.push((score, function));
        }
        scored.arrange_by_key(|&(score, _)| std::cmp::Reverse(score));
        match scored[..] {
            [] => Err(self
                .wrong_count(&first.name.text, first.parameters.len(), arguments.len())
                .label(first.name.span, "defined here")),
            [(best, one), (second, other), ..] if best == second => Err(self
                .error(Code::Name, format!("two definitions of `{}` fit this call equally well", first.name.text))
                .label(one.name.span, "one is here")
                .label(other.name.span, "the other is here")),
            [(_, function), ..] => Ok(function),
        }
    }

    pub(super) fn inline(&mut self, call: Call) -> Result<Operand> {
        let (function, identity) = (call.function, std::ptr::from_ref(call.function).addr());
        if self.callers.contains(&identity) {
            let message = format!("`{}` calls itself, and a kernel cannot recurse", function.name.text);
            return Err(self
                .unsupported(message, "write a loop, with an array as its stack if it needs one")
                .label(function.name.span, "defined here"));
        }
        self.callers.push(identity);
        self.callees.insert(function.span);
        let path = self.facts.call(self.frame.path, call.site);
        let frame = Frame {
            path,
            first_scope: self.scopes.len(),
            owner: function.span,
            is_library: call.generics.is_some(),
            ..Frame::default()
        };
        let caller = std::mem::replace(&mut self.frame, frame);
        let is_used = call.is_used;
        let result =
            self.scoped(|lowerer| lowerer.bind_parameters(call).and_then(|()| lowerer.run_body(function, is_used)));
        self.frame = caller;
        self.callers.pop();
        result
    }

    fn bind_parameters(&mut self, call: Call) -> Result<()> {
        if let Some(Scope { names, .. }) = self.scopes.last_mut() {
            names.extend(
                call.generics
                    .into_iter()
                    .flatten()
                    .map(|(name, ty)| (name.into(), (Binding::Type(ty.unqualified()), Span::NONE))),
            );
        }
        for (parameter, (argument, span)) in call.function.parameters.iter().zip(call.arguments) {
            let (holds, declarator) = (self.parameter_type(parameter)?, &parameter.declarator);
            let Some(name) = &declarator.name else { continue };
            let (id, is_auto) =
                (self.facts.object(self.frame.path, declarator), matches!(parameter.specifiers.base, Base::Auto));
            let place =
                self.at(span, |lowerer| lowerer.bound(id, name, holds, is_auto, declarator.is_reference, argument))?;
            self.hover(&name.text, name.span, &place.holds.ty);
            self.bind(name, Binding::Place(place))?;
        }
        Ok(())
    }

    pub(super) fn run_body(&mut self, function: &Function, is_used: bool) -> Result<Operand> {
        let (ty, label) = (self.resolve(&function.result)?.ty, self.builder.label());
        if function.result.declarator.is_reference {
            return Err(self.unsupported(
                format!("`{}` returns a reference, which is not supported", function.name.text),
                "return a pointer",
            ));
        }
        let is_auto = matches!(function.result.specifiers.base, Base::Auto);
        if let Some((Statement { kind: StatementKind::Return(Some(value)), .. }, before)) = function.body.split_last()
            && !before.iter().any(returns)
            && (is_auto || ty != Type::Void)
        {
            self.statements(before)?;
            return if is_auto { self.value(value) } else { self.value_as(value, &ty) };
        }
        let mut result = None;
        if ty != Type::Void {
            self.require_complete(&ty)?;
            let id = self.facts.object(self.frame.path, function);
            result = Some(self.private(
                id,
                &Name { text: function.name.text.clone(), span: Span::NONE },
                Qualified { ty, space: None, is_const: false },
            )?);
        }
        self.frame.exit = Some(Exit { label, result: result.clone() });
        let (body, ()) = self.apart(|lowerer| {
            lowerer.statements(&function.body)?;
            if result.is_some() && is_used && !lowerer.builder.is_diverted() {
                let message = format!("`{}` ends without returning a value", function.name.text);
                lowerer.trap(Code::UninitializedRead, message, "end every path through it with `return`");
            }
            Ok(())
        })?;
        self.builder.push(Action::Scope { label, body });
        result.filter(|_| is_used).map_or(Ok(Operand::VOID), |result| self.load(&result))
    }
}

fn returns(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Return(_) => true,
        StatementKind::Block(statements) => statements.iter().any(returns),
        StatementKind::If(_, accept, reject) => returns(accept) || reject.as_deref().is_some_and(returns),
        StatementKind::Loop(parts) => returns(&parts.body),
        StatementKind::Switch(_, sections) => sections.iter().flat_map(|section| &section.body).any(returns),
        StatementKind::Declaration(_)
        | StatementKind::Expression(_)
        | StatementKind::Break
        | StatementKind::Continue => false,
    }
}

fn likeness(parameter: &Type, argument: &Type) -> u32 {
    match (parameter, argument) {
        _ if parameter == argument => 4,
        (Type::Pointer(a), Type::Pointer(b)) if a.ty == b.ty => 3,
        (Type::Scalar(a), Type::Scalar(b)) => 1 + u32::from(a.is_float() == b.is_float()),
        _ => 0,
    }
}
