//! Compiles expressions and assignment targets.

use std::rc::Rc;

use num_complex::Complex64;

use super::compiler::{Compiler, Jump};
use super::{CallSite, Op, Program, ProgramKind, Variable};
use crate::host::Value;
use crate::host::machine::Signature;
use crate::source::{Code, Diagnostic, Result, Span};
use crate::syntax::{
    Argument, CompareOperator, Comprehension, ComprehensionKind, Expr, ExprKind, FStringPart, FunctionDef,
    LogicalOperator, StringLiteral, UnaryOperator,
};

/// The value of a literal, or of a negated number.
pub fn literal_value(expression: &Expr) -> Option<Value> {
    Some(match &expression.kind {
        ExprKind::None => Value::None,
        ExprKind::Ellipsis => Value::Ellipsis,
        ExprKind::Bool(value) => (*value).into(),
        ExprKind::Int(value) => value.clone().into(),
        ExprKind::Float(value) => (*value).into(),
        ExprKind::Imaginary(value) => Complex64::new(0.0, *value).into(),
        ExprKind::Str(literal) => literal.text.clone().into(),
        ExprKind::Bytes(bytes) => Value::Bytes(bytes.clone()),
        ExprKind::Unary { op: UnaryOperator::Negate, operand } => match &operand.kind {
            ExprKind::Int(value) => (-value).into(),
            ExprKind::Float(value) => (-value).into(),
            _ => return None,
        },
        _ => return None,
    })
}

fn is_starred(expression: &Expr) -> bool {
    matches!(expression.kind, ExprKind::Starred(_))
}

impl Compiler {
    pub fn expression(&mut self, expression: &Expr) -> Result<()> {
        self.at(expression.span, |this| this.evaluate(expression))
    }

    pub fn optional(&mut self, expression: Option<&Expr>) -> Result<()> {
        match expression {
            Some(expression) => self.expression(expression)?,
            None => self.constant(Value::None),
        }
        Ok(())
    }

    fn apply<'a>(&mut self, operands: impl IntoIterator<Item = &'a Expr>, op: Op) -> Result<()> {
        operands.into_iter().try_for_each(|operand| self.expression(operand))?;
        self.emit(op);
        Ok(())
    }

    fn evaluate(&mut self, expression: &Expr) -> Result<()> {
        if let ExprKind::Str(literal) = &expression.kind {
            self.string(literal);
            return Ok(());
        }
        if let Some(value) = literal_value(expression) {
            self.constant(value);
            return Ok(());
        }
        match &expression.kind {
            ExprKind::None | ExprKind::Ellipsis | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => Ok(()),
            ExprKind::Imaginary(_) | ExprKind::Str(_) | ExprKind::Bytes(_) => Ok(()),
            ExprKind::FString(parts) => self.formatted(parts),
            ExprKind::Name(name) => {
                let variable = self.variable(name);
                self.apply([], Op::Load(variable))
            }
            ExprKind::Tuple(items) if items.iter().any(is_starred) => {
                self.display(Op::List(0), items)?;
                self.apply([], Op::ListToTuple)
            }
            ExprKind::Tuple(items) => self.apply(items, Op::Tuple(items.len() as u32)),
            ExprKind::List(items) if items.iter().any(is_starred) => self.display(Op::List(0), items),
            ExprKind::List(items) => self.apply(items, Op::List(items.len() as u32)),
            ExprKind::Set(items) => self.set(items),
            ExprKind::Dict(entries) => {
                self.emit(Op::Dict);
                entries.iter().try_for_each(|entry| match entry {
                    (Some(key), value) => self.apply([key, value], Op::InsertEntry),
                    (None, mapping) => self.apply([mapping], Op::Merge { keywords: false }),
                })
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Attribute { value, name } => {
                let name = self.name(&name.name);
                self.apply([&**value], Op::Attribute(name))
            }
            ExprKind::Subscript { value, index } => self.apply([&**value, index], Op::Item),
            ExprKind::Slice { start, stop, step } => {
                [start, stop, step].into_iter().try_for_each(|bound| self.optional(bound.as_deref()))?;
                self.apply([], Op::Slice)
            }
            ExprKind::Call { function, arguments } => self.call(function, arguments),
            ExprKind::Unary { op, operand } => self.apply([&**operand], Op::Unary(*op)),
            ExprKind::Binary { op, left, right } => self.apply([&**left, right], Op::Binary(*op)),
            ExprKind::Logical { op, values } => self.logical(*op, values),
            ExprKind::Compare { first, rest } => self.comparison(first, rest),
            ExprKind::Conditional { test, then, otherwise } => self.conditional(test, then, otherwise),
            ExprKind::Named { target, value } => self.apply([&**value], Op::Copy(0)).map(|()| self.store(&target.name)),
            ExprKind::Lambda(definition) => self.function(definition),
            ExprKind::Starred(_) => Err(self.invalid("`*` can be used only in a call, a tuple, a list or a set")),
            ExprKind::Yield(value) => self.optional(value.as_deref()).map(|()| self.emit(Op::Yield)),
            ExprKind::YieldFrom(iterable) => self.delegation(iterable),
        }
    }

    pub fn invalid(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.span, message)
    }

    fn string(&mut self, literal: &StringLiteral) {
        if !literal.places.is_empty() {
            self.unit.program.literals.push(literal.clone());
        }
        self.constant(literal.text.clone());
    }

    fn formatted(&mut self, parts: &[FStringPart]) -> Result<()> {
        for part in parts {
            match part {
                FStringPart::Text(literal) => self.string(literal),
                FStringPart::Field { value, conversion, format } => {
                    self.expression(value)?;
                    self.formatted(format)?;
                    self.at(value.span, |this| this.emit(Op::Format(*conversion)));
                }
            }
        }
        match parts.len() {
            0 => self.constant(""),
            1 => {}
            count => self.emit(Op::Concatenate(count as u32)),
        }
        Ok(())
    }

    fn display(&mut self, empty: Op, items: &[Expr]) -> Result<()> {
        self.emit(empty);
        items.iter().try_for_each(|item| match &item.kind {
            ExprKind::Starred(iterable) => self.apply([&**iterable], Op::Extend),
            _ => self.apply([item], Op::Insert),
        })
    }

    fn set(&mut self, items: &[Expr]) -> Result<()> {
        if items.len() < 3 || !items.iter().all(|item| literal_value(item).is_some()) {
            return self.display(Op::Set, items);
        }
        // CPython builds a constant set, rebuilds it from its own order, and copies that. Each step can reorder it.
        self.emit_all([Op::Set, Op::Set, Op::List(0)]);
        self.display(Op::Set, items)?;
        self.emit_all([Op::Extend; 3]);
        Ok(())
    }

    /// Evaluates `test`, and gives the jumps that are taken if its truth is `when`.
    pub fn branch(&mut self, test: &Expr, when: bool) -> Result<Vec<Jump>> {
        match &test.kind {
            ExprKind::Unary { op: UnaryOperator::Not, operand } => self.branch(operand, !when),
            ExprKind::Logical { op, values } => {
                let decisive = *op == LogicalOperator::Or;
                let (mut taken, mut not_taken) = (Vec::new(), Vec::new());
                for (index, value) in values.iter().enumerate() {
                    if decisive == when || index + 1 == values.len() {
                        taken.extend(self.branch(value, when)?);
                    } else {
                        not_taken.extend(self.branch(value, decisive)?);
                    }
                }
                self.land(not_taken);
                Ok(taken)
            }
            _ => {
                self.expression(test)?;
                Ok(vec![self.at(test.span, |this| this.jump_if(when))])
            }
        }
    }

    fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> Result<()> {
        let failed = self.branch(test, false)?;
        self.expression(then)?;
        let end = self.jump(Op::Jump);
        self.land(failed);
        self.expression(otherwise)?;
        self.land([end]);
        Ok(())
    }

    fn logical(&mut self, op: LogicalOperator, values: &[Expr]) -> Result<()> {
        let mut decided = Vec::new();
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                self.emit(Op::Copy(0));
                decided.push(self.jump_if(op == LogicalOperator::Or));
                self.emit(Op::Pop);
            }
            self.expression(value)?;
        }
        self.land(decided);
        Ok(())
    }

    fn comparison(&mut self, first: &Expr, rest: &[(CompareOperator, Expr)]) -> Result<()> {
        self.expression(first)?;
        let [middle @ .., (last_op, last)] = rest else { return Ok(()) };
        let mut failed = Vec::new();
        for (op, operand) in middle {
            self.expression(operand)?;
            self.emit_all([Op::Copy(0), Op::Bury(2), Op::Compare(*op), Op::Copy(0)]);
            failed.push(self.jump_if(false));
            self.emit(Op::Pop);
        }
        self.apply([last], Op::Compare(*last_op))?;
        if !failed.is_empty() {
            let end = self.jump(Op::Jump);
            self.land(failed);
            self.emit_all([Op::Bury(1), Op::Pop]);
            self.land([end]);
        }
        Ok(())
    }

    fn call(&mut self, function: &Expr, arguments: &[Argument]) -> Result<()> {
        self.expression(function)?;
        if let (ExprKind::Name(name), []) = (&function.kind, arguments)
            && &**name == "super"
            && let class @ Variable::Cell(_) = self.variable(&"__class__".into())
            && let Some((receiver, _)) = self.unit.program.signature.parameters.first().cloned()
        {
            let receiver = self.variable(&receiver);
            self.emit_all([Op::Load(class), Op::Load(receiver)]);
            self.call_with(2);
            return Ok(());
        }
        if arguments.iter().any(|argument| matches!(argument, Argument::Starred(_) | Argument::Keywords(_))) {
            self.spread(arguments)?;
            return self.apply([], Op::CallSpread);
        }
        let mut site = CallSite { spans: Vec::new(), keywords: Vec::new() };
        for argument in arguments {
            self.expression(argument.value())?;
            match argument {
                Argument::Keyword(name, _) => site.keywords.push(name.name.clone()),
                _ => site.spans.push(argument.value().span),
            }
        }
        self.call_site(site);
        Ok(())
    }

    /// Calls with the `count` values on top of the stack.
    pub fn call_with(&mut self, count: usize) {
        self.call_site(CallSite { spans: vec![Span::NONE; count], keywords: Vec::new() });
    }

    fn call_site(&mut self, site: CallSite) {
        self.emit(Op::Call(self.unit.program.calls.len() as u32));
        self.unit.program.calls.push(site);
    }

    /// Pushes a list of the positional arguments and a dict of the others.
    pub fn spread(&mut self, arguments: &[Argument]) -> Result<()> {
        self.emit(Op::List(0));
        for argument in arguments {
            match argument {
                Argument::Positional(value) => self.apply([value], Op::Insert)?,
                Argument::Starred(values) => self.apply([values], Op::Extend)?,
                Argument::Keyword(..) | Argument::Keywords(_) => {}
            }
        }
        self.emit(Op::Dict);
        for argument in arguments {
            match argument {
                Argument::Positional(_) | Argument::Starred(_) => continue,
                Argument::Keyword(name, value) => {
                    self.emit(Op::Dict);
                    self.constant(name.name.clone());
                    self.apply([value], Op::InsertEntry)?;
                }
                Argument::Keywords(mapping) => self.expression(mapping)?,
            }
            self.emit(Op::Merge { keywords: true });
        }
        Ok(())
    }

    pub fn function(&mut self, definition: &Rc<FunctionDef>) -> Result<()> {
        let name = definition.name.name.clone();
        let signature = Signature::new(&definition.parameters);
        let program =
            Program { name, signature, kind: ProgramKind::Function(definition.clone()), ..Program::default() };
        let inputs: Vec<_> = definition.parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let child = self.child(program, &inputs, &definition.scope, |this| {
            this.block(&definition.body)?;
            this.optional(None)
        })?;
        self.apply(definition.parameters.iter().filter_map(|parameter| parameter.default.as_ref()), Op::Function(child))
    }

    fn comprehension(&mut self, comprehension: &Comprehension) -> Result<()> {
        let Comprehension { kind, element, clauses, scope } = comprehension;
        let (name, empty) = match kind {
            ComprehensionKind::List => ("<listcomp>", Some(Op::List(0))),
            ComprehensionKind::Set => ("<setcomp>", Some(Op::Set)),
            ComprehensionKind::Dict { .. } => ("<dictcomp>", Some(Op::Dict)),
            ComprehensionKind::Generator => ("<genexpr>", None),
        };
        let is_one_for_one = matches!(kind, ComprehensionKind::List | ComprehensionKind::Generator)
            && matches!(&clauses[..], [only] if only.conditions.is_empty());
        let program =
            Program { name: name.into(), kind: ProgramKind::Comprehension, is_one_for_one, ..Program::default() };
        let child = self.child(program, &["".into()], scope, |this| {
            match empty {
                Some(op) => this.emit(op),
                None => this.constant(Value::None),
            }
            let mut loops = Vec::new();
            for clause in clauses {
                if loops.is_empty() {
                    this.emit(Op::Load(Variable::Local(0)));
                } else {
                    this.iterate(&clause.iter)?;
                }
                let start = this.here();
                let exit = this.jump(Op::Next);
                this.assign(&clause.target)?;
                let mut rejected = Vec::new();
                for condition in &clause.conditions {
                    rejected.extend(this.branch(condition, false)?);
                }
                loops.push((start, exit, rejected));
            }
            this.emit(Op::Copy(loops.len() as u32));
            match kind {
                ComprehensionKind::List | ComprehensionKind::Set => this.apply([element], Op::Insert)?,
                ComprehensionKind::Dict { key } => this.apply([key, element], Op::InsertEntry)?,
                ComprehensionKind::Generator => this.apply([element], Op::Yield).map(|()| this.emit(Op::Pop))?,
            }
            this.emit(Op::Pop);
            for (start, exit, rejected) in loops.into_iter().rev() {
                this.land(rejected);
                this.emit(Op::Jump(start));
                this.land([exit]);
            }
            Ok(())
        })?;
        clauses.iter().take(1).try_for_each(|first| self.iterate(&first.iter))?;
        self.apply([], Op::Enter(child))
    }

    pub fn iterate(&mut self, iterable: &Expr) -> Result<()> {
        self.at(iterable.span, |this| this.apply([iterable], Op::Iterate))
    }

    fn delegation(&mut self, iterable: &Expr) -> Result<()> {
        self.iterate(iterable)?;
        self.constant(Value::None);
        let send = self.here();
        let returned = self.jump(|exit| Op::Delegate { throw: false, exit });
        let relay = self.here();
        let thrown = self.jump(Op::Try);
        self.emit_all([Op::Yield, Op::CloseBlock, Op::Jump(send)]);
        self.land([thrown]);
        self.constant(Value::None);
        let returned_after_throw = self.jump(|exit| Op::Delegate { throw: true, exit });
        self.emit(Op::Jump(relay));
        self.land([returned, returned_after_throw]);
        Ok(())
    }

    /// Pops a value into `target`.
    pub fn assign(&mut self, target: &Expr) -> Result<()> {
        self.at(target.span, |this| match &target.kind {
            ExprKind::Name(name) => {
                let variable = this.variable(name);
                this.apply([], Op::Store(variable))
            }
            ExprKind::Attribute { value, name } => {
                let name = this.name(&name.name);
                this.apply([&**value], Op::SetAttribute(name))
            }
            ExprKind::Subscript { value, index } => this.apply([&**value, index], Op::SetItem),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                let star = targets.iter().position(is_starred).map(|position| position as u32);
                this.emit(Op::Unpack { count: targets.len() as u32, star });
                targets.iter().try_for_each(|target| match &target.kind {
                    ExprKind::Starred(rest) => this.assign(rest),
                    _ => this.assign(target),
                })
            }
            _ => Err(this.invalid("this cannot be assigned to")),
        })
    }

    pub fn delete(&mut self, target: &Expr) -> Result<()> {
        self.at(target.span, |this| match &target.kind {
            ExprKind::Name(name) => {
                let variable = this.variable(name);
                this.apply([], Op::Delete(variable))
            }
            ExprKind::Attribute { value, name } => {
                let name = this.name(&name.name);
                this.apply([&**value], Op::DeleteAttribute(name))
            }
            ExprKind::Subscript { value, index } => this.apply([&**value, index], Op::DeleteItem),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => targets.iter().try_for_each(|item| this.delete(item)),
            _ => Err(this.invalid("this cannot be deleted")),
        })
    }

    /// `target op= value`, which evaluates the parts of `target` once.
    pub fn update(&mut self, target: &Expr, op: Op, value: &Expr) -> Result<()> {
        let (read, write) = match &target.kind {
            ExprKind::Attribute { value: object, name } => {
                self.expression(object)?;
                let name = self.name(&name.name);
                (vec![Op::Copy(0), Op::Attribute(name)], [Op::Bury(1), Op::SetAttribute(name)])
            }
            ExprKind::Subscript { value: object, index } => {
                self.expression(object)?;
                self.expression(index)?;
                (vec![Op::Copy(1), Op::Copy(1), Op::Item], [Op::Bury(2), Op::SetItem])
            }
            _ => return self.apply([target, value], op).and_then(|()| self.assign(target)),
        };
        self.at(target.span, |this| this.emit_all(read));
        self.apply([value], op)?;
        self.at(target.span, |this| this.emit_all(write));
        Ok(())
    }
}
