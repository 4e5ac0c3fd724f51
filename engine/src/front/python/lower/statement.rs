//! Statements, and the blocks that they make up.

use super::{Lowering, error, type_error, unsupported};
use crate::front::python::inference::Node;
use crate::front::python::value::Value;
use crate::ir::Action;
use crate::source::{Code, Diagnostic, Result};
use crate::syntax::{Argument, Expr, ExprKind, Stmt, StmtKind};

impl Lowering<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) -> Result<()> {
        for statement in body {
            if !self.is_reachable {
                break;
            }
            let outer = self.statement;
            self.statement = statement.span.or(outer);
            let outcome = self.within(statement.span, |this| this.statement(statement));
            self.statement = outer;
            match outcome {
                // A stand-in may be to blame, and later statements may tell the real type.
                Err(error) if self.may_blame_stand_in(&error) => self.is_reachable = true,
                other => other?,
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt) -> Result<()> {
        match &statement.kind {
            StmtKind::If { test, body, orelse } => self.if_statement(test, body, orelse),
            StmtKind::While { test, body, orelse } => self.while_statement(statement, test, body, orelse),
            StmtKind::For { target, iter, body, orelse } => self.for_statement(statement, target, iter, [body, orelse]),
            _ => self.simple_statement(statement),
        }
    }

    /// Kept apart, so that nested blocks do not pay for its stack frame.
    #[inline(never)]
    fn simple_statement(&mut self, statement: &Stmt) -> Result<()> {
        match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Call { function, arguments }, span }) => {
                self.within(*span, |this| this.call_expression(function, arguments, false).map(drop))
            }
            StmtKind::Expr(expression) => self.unused_value(expression),
            StmtKind::Assign { targets, value } => {
                let value = self.expression(value)?;
                targets.iter().try_for_each(|target| self.assign(target, value.clone()))
            }
            StmtKind::AnnAssign { target, value: Some(value), .. } => {
                let value = self.expression(value)?;
                self.assign(target, value)
            }
            StmtKind::AugAssign { target, op, value } => self.augmented_assignment(target, *op, value),
            StmtKind::AnnAssign { value: None, .. } | StmtKind::Pass | StmtKind::Global | StmtKind::Nonlocal(_) => {
                Ok(())
            }
            StmtKind::Break | StmtKind::Continue => {
                self.jump(matches!(statement.kind, StmtKind::Break));
                Ok(())
            }
            StmtKind::Return(value) => self.return_statement(statement, value.as_ref()),
            StmtKind::Assert { test, message } => self.assert_statement(test, message.as_ref()),
            StmtKind::Raise { exception, .. } => self.raise_statement(exception.as_ref()),
            StmtKind::FunctionDef(definition) => {
                let closure = self.closure(definition)?;
                self.assign_name(&definition.name.name, Node::of(statement), definition.name.span, closure)
            }
            other => Err(refusal(other)),
        }
    }

    fn unused_value(&mut self, expression: &Expr) -> Result<()> {
        let value = self.expression(expression)?;
        if let Value::Static(known) = &value
            && let Some(name) = known.function_name()
        {
            let warning =
                Diagnostic::warning(Code::Type, expression.span, format!("`{name}` is named here, but not called"));
            self.diagnostics.push(warning.help(format!("write `{name}()` to call it")));
        }
        Ok(())
    }

    fn return_statement(&mut self, statement: &Stmt, value: Option<&Expr>) -> Result<()> {
        let value = value.map_or(Ok(Value::NONE), |value| self.expression(value))?;
        if let Some(exit) = self.frame.exit {
            if !value.is_none() {
                self.assign_local(self.frame.result_index(), Node::of(statement), value);
            }
            let flow = self.flow();
            self.frame.returns.extend(flow);
            self.builder.push(Action::Break(exit));
        } else if !value.is_none() {
            return Err(type_error("a kernel cannot return a value")
                .note("every work-item runs the kernel, and no caller waits for their results")
                .help("pass in an array for the results, and store each one in it, as in `out[i] = value`"));
        } else if !self.frame.definition.body.last().is_some_and(|last| std::ptr::eq(last, statement)) {
            self.builder.push(Action::Return(Vec::new()));
        }
        self.is_reachable = false;
        Ok(())
    }

    fn assert_statement(&mut self, test: &Expr, message: Option<&Expr>) -> Result<()> {
        let holds = self.condition(test)?;
        if self.builder.function.constant(holds) == Some(1) {
            return Ok(());
        }
        let mut fail = |this: &mut Self| {
            let message = message.map(|message| this.expression(message)).transpose()?;
            this.fail(Code::Assertion, "assertion failed", message.as_ref()).map(|()| Value::NONE)
        };
        let fails = self.builder.not(holds);
        self.choose(fails, "these", &mut fail, &mut |_| Ok(Value::NONE)).map(drop)
    }

    fn raise_statement(&mut self, exception: Option<&Expr>) -> Result<()> {
        let (class, arguments): (_, &[Argument]) = match exception {
            Some(Expr { kind: ExprKind::Call { function, arguments }, .. }) => (Some(&function.kind), arguments),
            other => (other.map(|class| &class.kind), &[]),
        };
        let Some(ExprKind::Name(class)) = class else {
            return Err(unsupported("a kernel can raise only an exception class by its name")
                .help("write, for example, `raise ValueError(\"what went wrong\")`"));
        };
        let code = match &**class {
            "AssertionError" => Code::Assertion,
            "IndexError" => Code::OutOfBounds,
            "TypeError" => Code::Type,
            _ => Code::Value,
        };
        let message = arguments.first().map(|argument| self.expression(argument.value())).transpose()?;
        self.fail(code, class, message.as_ref())?;
        self.is_reachable = false;
        Ok(())
    }
}

fn refusal(statement: &StmtKind) -> Diagnostic {
    let (what, help) = match statement {
        StmtKind::Try { .. } => ("`try`", "a GPU cannot catch exceptions; test for the bad case with `if`"),
        StmtKind::With { .. } => ("`with`", "put the `with` around the launch instead"),
        StmtKind::Match { .. } => ("`match`", "write it with `if` and `elif`"),
        StmtKind::Delete(_) => ("`del`", "leave it out: a kernel's variables need no freeing"),
        StmtKind::ClassDef(_) => ("`class`", "keep the fields in a tuple, or each in an array of its own"),
        StmtKind::Import(_) | StmtKind::ImportFrom { .. } => ("`import`", "move it to the top of the file"),
        _ => ("this statement", "move it to the host code"),
    };
    error(Code::Unsupported, format!("{what} cannot be used in a kernel")).help(help)
}
