//! Compiles statements.

use super::compiler::{Compiler, Construct, Jump};
use super::{Op, Program, ProgramKind, Variable};
use crate::host::{Value, classes};
use crate::source::{Result, Span};
use crate::syntax::{
    Alias, ClassDef, Expr, ExprKind, Handler, Identifier, Name, Stmt, StmtKind, TimingMagic, WithItem, docstring,
};

impl Compiler {
    pub fn block(&mut self, statements: &[Stmt]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.at(statement.span, |this| this.statement(&statement.kind)))
    }

    fn statement(&mut self, statement: &StmtKind) -> Result<()> {
        match statement {
            StmtKind::Expr(value) => self.expression(value).map(|()| self.emit(Op::Pop)),
            StmtKind::Assign { targets, value } => self.assignment(targets, value),
            StmtKind::AugAssign { target, op, value } => self.update(target, Op::InPlace(*op), value),
            StmtKind::AnnAssign { target, value: Some(value), .. } => {
                self.assignment(std::slice::from_ref(target), value)
            }
            StmtKind::AnnAssign { value: None, .. } | StmtKind::Pass | StmtKind::Global => Ok(()),
            StmtKind::Delete(targets) => targets.iter().try_for_each(|target| self.delete(target)),
            StmtKind::Break => self.leave_iteration(true),
            StmtKind::Continue => self.leave_iteration(false),
            StmtKind::Return(value) => self.optional(value.as_ref()).map(|()| self.leave_function()),
            StmtKind::If { test, body, orelse } => self.if_statement(test, body, orelse),
            StmtKind::While { test, body, orelse } => self.while_loop(test, body, orelse),
            StmtKind::For { target, iter, body, orelse } => self.for_loop(target, iter, body, orelse),
            StmtKind::With { items, body } => self.with(items, body),
            StmtKind::Try { body, handlers, orelse, finally } if finally.is_empty() => {
                self.try_except(body, handlers, orelse)
            }
            StmtKind::Try { body, handlers, orelse, finally } => self.try_finally(body, handlers, orelse, finally),
            StmtKind::Match { subject, cases } => self.match_statement(subject, cases),
            StmtKind::Raise { exception, cause } => self.raise(exception.as_ref(), cause.as_ref()),
            StmtKind::Assert { test, message } => self.assertion(test, message.as_ref()),
            StmtKind::FunctionDef(definition) => {
                self.decorated(&definition.decorators, &definition.name, |this| this.function(definition))
            }
            StmtKind::ClassDef(class) => self.decorated(&class.decorators, &class.name, |this| this.class(class)),
            StmtKind::Import(modules) => modules.iter().try_for_each(|module| self.import_module(module)),
            StmtKind::ImportFrom { module, names } => self.import_from(module, names),
            StmtKind::Nonlocal(names) => names.iter().try_for_each(|name| self.nonlocal(name)),
            StmtKind::Timed { magic, body } => self.timed(*magic, body),
        }
    }

    fn assignment(&mut self, targets: &[Expr], value: &Expr) -> Result<()> {
        self.expression(value)?;
        for (index, target) in targets.iter().enumerate() {
            if index + 1 < targets.len() {
                self.emit(Op::Copy(0));
            }
            self.assign(target)?;
        }
        Ok(())
    }

    fn nonlocal(&mut self, Identifier { name, span }: &Identifier) -> Result<()> {
        if matches!(self.variable(name), Variable::Cell(_)) {
            return Ok(());
        }
        let error = self.at(*span, |this| this.invalid(format!("no enclosing function has a variable `{name}`")));
        Err(error.help("for a top-level variable, write `global`"))
    }

    fn if_statement(&mut self, test: &Expr, body: &[Stmt], orelse: &[Stmt]) -> Result<()> {
        let failed = self.branch(test, false)?;
        self.block(body)?;
        let end = (!orelse.is_empty()).then(|| self.jump(Op::Jump));
        self.land(failed);
        self.block(orelse)?;
        self.land(end);
        Ok(())
    }

    fn inside(&mut self, construct: Construct, body: &[Stmt]) -> Result<()> {
        self.unit.constructs.push(construct);
        self.block(body)?;
        self.unit.constructs.pop();
        Ok(())
    }

    /// Compiles a loop's body and the jump back to `start`, and gives its `break` jumps.
    fn loop_body(&mut self, start: u32, has_iterator: bool, body: &[Stmt]) -> Result<Vec<Jump>> {
        self.unit.breaks.push(Vec::new());
        self.inside(Construct::Loop { start, has_iterator }, body)?;
        self.emit(Op::Jump(start));
        Ok(self.unit.breaks.pop().unwrap_or_default())
    }

    fn while_loop(&mut self, test: &Expr, body: &[Stmt], orelse: &[Stmt]) -> Result<()> {
        self.span = Span { end: test.span.end, ..self.span };
        let start = self.here();
        let finished = self.branch(test, false)?;
        let breaks = self.loop_body(start, false, body)?;
        self.land(finished);
        self.block(orelse)?;
        self.land(breaks);
        Ok(())
    }

    fn for_loop(&mut self, target: &Expr, iterable: &Expr, body: &[Stmt], orelse: &[Stmt]) -> Result<()> {
        self.span = Span { end: iterable.span.end, ..self.span };
        self.iterate(iterable)?;
        let start = self.here();
        let finished = self.jump(Op::Next);
        self.assign(target)?;
        let breaks = self.loop_body(start, true, body)?;
        self.land([finished]);
        self.block(orelse)?;
        self.land(breaks);
        Ok(())
    }

    /// Undoes a construct that a jump leaves, keeping the value on top of the stack.
    fn leave(&mut self, construct: Construct) {
        match construct {
            Construct::Loop { .. } => {}
            Construct::Block => self.emit(Op::CloseBlock),
            Construct::Protected => self.emit(Op::Finally),
            Construct::With { exit } => {
                self.emit_all([Op::CloseBlock, Op::Load(exit)]);
                (0..3).for_each(|_| self.constant(Value::None));
                self.call_with(3);
                self.emit(Op::Pop);
            }
        }
    }

    fn leave_function(&mut self) {
        for construct in self.unit.constructs.clone().into_iter().rev() {
            self.leave(construct);
        }
        self.emit(Op::Return);
    }

    fn leave_iteration(&mut self, is_break: bool) -> Result<()> {
        for construct in self.unit.constructs.clone().into_iter().rev() {
            match construct {
                Construct::Loop { has_iterator, .. } if is_break => {
                    self.emit_all(has_iterator.then_some(Op::Pop));
                    let jump = self.jump(Op::Jump);
                    if let Some(breaks) = self.unit.breaks.last_mut() {
                        breaks.push(jump);
                    }
                    return Ok(());
                }
                Construct::Loop { start, .. } => {
                    self.emit(Op::Jump(start));
                    return Ok(());
                }
                Construct::Block | Construct::Protected | Construct::With { .. } => self.fall_out_of(construct),
            }
        }
        Err(self.invalid("this is outside a loop"))
    }

    fn fall_out_of(&mut self, construct: Construct) {
        self.constant(Value::None);
        self.leave(construct);
        self.emit(Op::Pop);
    }

    fn with(&mut self, items: &[WithItem], body: &[Stmt]) -> Result<()> {
        let mut open = Vec::new();
        for item in items {
            self.span = item.context.span;
            self.expression(&item.context)?;
            self.emit(Op::With);
            self.call_with(0);
            let (entered, exit) = (self.stash(), self.stash());
            open.push((self.jump(Op::Try), exit, self.span));
            self.unit.constructs.push(Construct::With { exit });
            if let Some(target) = &item.target {
                self.emit(Op::Load(entered));
                self.assign(target)?;
            }
        }
        self.block(body)?;
        for (raised, exit, span) in open.into_iter().rev() {
            self.span = span;
            self.unit.constructs.pop();
            self.fall_out_of(Construct::With { exit });
            let end = self.jump(Op::Jump);
            self.land([raised]);
            self.emit_all([Op::Load(exit), Op::ExceptionDetails]);
            self.call_with(3);
            let swallowed = self.jump_if(true);
            self.emit(Op::Reraise);
            self.land([swallowed]);
            self.emit(Op::CloseBlock);
            self.land([end]);
        }
        Ok(())
    }

    fn try_except(&mut self, body: &[Stmt], handlers: &[Handler], orelse: &[Stmt]) -> Result<()> {
        if handlers.is_empty() {
            return self.block(body);
        }
        let raised = self.jump(Op::Try);
        self.inside(Construct::Block, body)?;
        self.emit(Op::CloseBlock);
        self.block(orelse)?;
        let mut ends = vec![self.jump(Op::Jump)];
        self.land([raised]);
        for handler in handlers {
            match &handler.class {
                Some(class) => self.expression(class)?,
                None => self.constant(&classes::BASE_EXCEPTION),
            }
            let other =
                self.at(handler.class.as_ref().map_or(self.span, |class| class.span), |this| this.jump(Op::Except));
            let variable = handler.name.as_ref().map(|name| self.variable(&name.name));
            self.emit_all(variable.into_iter().flat_map(|variable| [Op::Caught, Op::Store(variable)]));
            self.inside(Construct::Block, &handler.body)?;
            if let Some(variable) = variable {
                self.constant(Value::None);
                self.emit_all([Op::Store(variable), Op::Delete(variable)]);
            }
            self.emit(Op::CloseBlock);
            ends.push(self.jump(Op::Jump));
            self.land([other]);
        }
        self.emit(Op::Reraise);
        self.land(ends);
        Ok(())
    }

    fn try_finally(&mut self, body: &[Stmt], handlers: &[Handler], orelse: &[Stmt], finally: &[Stmt]) -> Result<()> {
        let cleanup = self.jump(Op::Try);
        self.unit.constructs.push(Construct::Protected);
        self.try_except(body, handlers, orelse)?;
        self.unit.constructs.pop();
        self.fall_out_of(Construct::Protected);
        let end = self.jump(Op::Jump);
        self.land([cleanup]);
        self.inside(Construct::Block, finally)?;
        self.emit(Op::EndFinally);
        self.land([end]);
        Ok(())
    }

    fn raise(&mut self, exception: Option<&Expr>, cause: Option<&Expr>) -> Result<()> {
        exception.into_iter().chain(cause).try_for_each(|operand| self.expression(operand))?;
        self.emit(if exception.is_some() { Op::Raise { cause: cause.is_some() } } else { Op::Reraise });
        Ok(())
    }

    fn assertion(&mut self, test: &Expr, message: Option<&Expr>) -> Result<()> {
        let passed = self.branch(test, true)?;
        self.constant(&classes::ASSERTION_ERROR);
        if let Some(message) = message {
            self.expression(message)?;
            self.call_with(1);
        }
        self.emit(Op::Raise { cause: false });
        self.land(passed);
        Ok(())
    }

    fn decorated(
        &mut self,
        decorators: &[Expr],
        name: &Identifier,
        definition: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.span = name.span;
        decorators.iter().try_for_each(|decorator| self.expression(decorator))?;
        definition(self)?;
        for decorator in decorators.iter().rev() {
            self.at(decorator.span, |this| this.call_with(1));
        }
        self.store(&name.name);
        Ok(())
    }

    fn class(&mut self, class: &ClassDef) -> Result<()> {
        self.spread(&class.bases)?;
        let program = Program { name: class.name.name.clone(), kind: ProgramKind::Class, ..Program::default() };
        let child = self.child(program, &["".into(), "".into()], &class.scope, |this| {
            let store = |this: &mut Self, name: &str| {
                let name = this.name(&name.into());
                this.emit(Op::Store(Variable::ClassAttribute(name)));
            };
            this.constant(docstring(&class.body).cloned());
            store(this, "__doc__");
            this.annotations(&class.body);
            store(this, "__annotations__");
            this.block(&class.body)?;
            this.emit(Op::Class);
            Ok(())
        })?;
        self.emit(Op::Enter(child));
        Ok(())
    }

    /// Pushes the dict that data classes find their fields in. Annotations are never evaluated: each is the name of
    /// its outermost type.
    fn annotations(&mut self, body: &[Stmt]) {
        fn type_name(annotation: &Expr) -> Option<Name> {
            match &annotation.kind {
                ExprKind::Name(name) | ExprKind::Attribute { name: Identifier { name, .. }, .. } => Some(name.clone()),
                ExprKind::Str(literal) => Some(literal.text.clone()),
                ExprKind::Subscript { value, .. } => type_name(value),
                _ => None,
            }
        }
        self.emit(Op::Dict);
        for statement in body {
            if let StmtKind::AnnAssign { target: Expr { kind: ExprKind::Name(name), .. }, annotation, .. } =
                &statement.kind
            {
                self.constant(name.clone());
                self.constant(type_name(annotation));
                self.emit(Op::InsertEntry);
            }
        }
    }

    fn import_module(&mut self, Alias { name, alias }: &Alias) -> Result<()> {
        self.span = name.span;
        self.import(&name.name);
        match (alias, name.name.split_once('.')) {
            (Some(alias), _) => self.store(&alias.name),
            (None, None) => self.store(&name.name),
            (None, Some((root, _))) => {
                self.emit(Op::Pop);
                self.import(root);
                self.store(&root.into());
            }
        }
        Ok(())
    }

    fn import_from(&mut self, module: &Identifier, names: &[Alias]) -> Result<()> {
        self.span = module.span;
        self.import(&module.name);
        for Alias { name, alias } in names {
            self.span = name.span;
            if &*name.name == "*" {
                self.emit_all([Op::Copy(0), Op::ImportAll]);
            } else {
                let member = self.name(&name.name);
                self.emit(Op::ImportFrom(member));
                self.store(&alias.as_ref().unwrap_or(name).name);
            }
        }
        self.emit(Op::Pop);
        Ok(())
    }

    /// `for batch in timer: for _ in batch: body`, where the timer measures the time between its batches.
    fn timed(&mut self, magic: TimingMagic, body: &[Stmt]) -> Result<()> {
        match magic {
            TimingMagic::Time => {
                self.import("timeit._time_magic");
                self.call_with(0);
            }
            TimingMagic::Timeit { number, repeat } => {
                self.import("timeit._timeit_magic");
                self.constant(number);
                self.constant(repeat);
                self.call_with(2);
            }
        }
        let next_batch = self.here();
        let finished = self.jump(Op::Next);
        self.emit(Op::Iterate);
        let next_run = self.here();
        self.emit_all([Op::Next(next_batch), Op::Pop]);
        self.block(body)?;
        self.emit(Op::Jump(next_run));
        self.land([finished]);
        Ok(())
    }
}
