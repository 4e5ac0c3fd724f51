//! The parser's statements to ours, with the checks that need no values.

use std::rc::Rc;

use ruff_python_ast as ruff;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashSet;

use super::expression::binary_operator;
use super::scope::{ScopeBuilder, ScopeKind};
use super::tidy::Tidied;
use super::*;

pub struct Converter<'a> {
    pub tidied: &'a Tidied,
    pub scope: ScopeBuilder,
    pub outer_scopes: Vec<ScopeBuilder>,
    /// One allocation for each spelling, so that names can be compared by address first.
    names: FxHashSet<Name>,
    class_name: Option<Name>,
    depth: usize,
}

impl<'a> Converter<'a> {
    pub fn new(tidied: &'a Tidied) -> Self {
        let (scope, names) = Default::default();
        Self { tidied, scope, outer_scopes: Vec::new(), names, class_name: None, depth: 0 }
    }

    pub fn module(mut self, statements: &[ruff::Stmt]) -> Result<Module> {
        let mut body = Vec::new();
        let mut cell = None;
        for statement in statements {
            let magics = &self.tidied.cell_magics;
            if let Ok(found) = magics.binary_search_by_key(&statement.start().into(), |magic| magic.0) {
                let (_, magic, span) = magics[found];
                body.extend(cell.replace(Stmt { kind: StmtKind::Timed { magic, body: Vec::new() }, span }));
            } else if let Some(Stmt { kind: StmtKind::Timed { body, .. }, .. }) = &mut cell {
                body.push(self.statement(statement)?);
            } else {
                body.push(self.statement(statement)?);
            }
        }
        body.extend(cell);
        Ok(Module { body, skipped_lines: self.tidied.skipped_lines.clone() })
    }

    pub fn span(&self, node: impl Ranged) -> Span {
        self.tidied.span(node.range())
    }

    pub fn invalid(&self, node: impl Ranged, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.span(node), message)
    }

    pub fn unsupported(&self, node: impl Ranged, what: &str, help: &str) -> Diagnostic {
        Diagnostic::error(Code::Unsupported, self.span(node), format!("{what} is not supported")).help(help)
    }

    pub fn asynchronous(&self, node: impl Ranged) -> Diagnostic {
        self.unsupported(node, "asynchronous Python", "remove `async` and `await`: launches need neither")
    }

    /// Runs `convert` one level deeper in the tree.
    pub fn nested<T>(&mut self, range: TextRange, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::SYNTAX_NESTING {
            return Err(too_deep(self.span(range)));
        }
        self.depth += 1;
        let converted = convert(self);
        self.depth -= 1;
        converted
    }

    pub fn in_scope<T>(&mut self, kind: ScopeKind, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Scope)> {
        self.outer_scopes.push(std::mem::replace(&mut self.scope, ScopeBuilder::new(kind)));
        let converted = convert(self);
        let inner = std::mem::replace(&mut self.scope, self.outer_scopes.pop().unwrap_or_default());
        Ok((converted?, inner.finish(&mut self.scope)))
    }

    pub fn intern(&mut self, text: &str) -> Name {
        self.names.get(text).cloned().unwrap_or_else(|| {
            let name = Name::from(text);
            self.names.insert(name.clone());
            name
        })
    }

    /// Inside a class, `__private` stands for `_Class__private`.
    pub fn name(&mut self, text: &str) -> Name {
        match &self.class_name {
            Some(class) if text.starts_with("__") && !text.ends_with("__") => {
                self.intern(&format!("_{}{text}", class.trim_start_matches('_')))
            }
            _ => self.intern(text),
        }
    }

    pub fn identifier(&mut self, identifier: &ruff::Identifier) -> Identifier {
        Identifier { name: self.name(identifier), span: self.span(identifier) }
    }

    fn binding(&mut self, identifier: &ruff::Identifier) -> Identifier {
        let identifier = self.identifier(identifier);
        self.scope.bound.insert(identifier.name.clone());
        identifier
    }

    fn block(&mut self, statements: &[ruff::Stmt]) -> Result<Vec<Stmt>> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn loop_body(&mut self, statements: &[ruff::Stmt]) -> Result<Vec<Stmt>> {
        self.scope.loops += 1;
        let body = self.block(statements);
        self.scope.loops -= 1;
        body
    }

    fn statement(&mut self, statement: &ruff::Stmt) -> Result<Stmt> {
        let kind = self.nested(statement.range(), |this| match statement {
            ruff::Stmt::If(node) => this.branch(node),
            ruff::Stmt::FunctionDef(node) => this.function(node),
            ruff::Stmt::ClassDef(node) => this.class(node),
            ruff::Stmt::For(node) if !node.is_async => this.for_loop(node),
            ruff::Stmt::While(node) => this.while_loop(node),
            ruff::Stmt::With(node) if !node.is_async => this.with(node),
            ruff::Stmt::Try(node) => this.attempt(node),
            ruff::Stmt::Match(node) => this.matching(node),
            _ => this.simple_statement(statement),
        })?;
        Ok(Stmt { kind, span: self.span(statement) })
    }

    fn simple_statement(&mut self, statement: &ruff::Stmt) -> Result<StmtKind> {
        Ok(match statement {
            ruff::Stmt::Expr(node) => StmtKind::Expr(self.expression(&node.value)?),
            ruff::Stmt::Assign(node) => {
                StmtKind::Assign { value: self.expression(&node.value)?, targets: self.expressions(&node.targets)? }
            }
            ruff::Stmt::AugAssign(node) => StmtKind::AugAssign {
                target: self.expression(&node.target)?,
                op: binary_operator(node.op),
                value: self.expression(&node.value)?,
            },
            ruff::Stmt::AnnAssign(node) => StmtKind::AnnAssign {
                value: self.optional(node.value.as_deref())?,
                target: self.expression(&node.target)?,
                annotation: self.expression(&node.annotation)?,
            },
            ruff::Stmt::TypeAlias(node) => {
                StmtKind::Assign { value: self.expression(&node.value)?, targets: vec![self.expression(&node.name)?] }
            }
            ruff::Stmt::Delete(node) => StmtKind::Delete(self.expressions(&node.targets)?),
            ruff::Stmt::Pass(_) => StmtKind::Pass,
            ruff::Stmt::Break(_) if self.scope.loops > 0 => StmtKind::Break,
            ruff::Stmt::Continue(_) if self.scope.loops > 0 => StmtKind::Continue,
            ruff::Stmt::Break(_) => return Err(self.misplaced(statement, "`break` is outside a loop")),
            ruff::Stmt::Continue(_) => return Err(self.misplaced(statement, "`continue` is outside a loop")),
            ruff::Stmt::Return(node) if self.scope.kind == ScopeKind::Function => {
                StmtKind::Return(self.optional(node.value.as_deref())?)
            }
            ruff::Stmt::Return(_) => return Err(self.misplaced(statement, "`return` is outside a function")),
            ruff::Stmt::Raise(node) => StmtKind::Raise {
                exception: self.optional(node.exc.as_deref())?,
                cause: self.optional(node.cause.as_deref())?,
            },
            ruff::Stmt::Assert(node) => {
                StmtKind::Assert { test: self.expression(&node.test)?, message: self.optional(node.msg.as_deref())? }
            }
            ruff::Stmt::Import(node) => StmtKind::Import(self.aliases(&node.names)?),
            ruff::Stmt::ImportFrom(ruff::StmtImportFrom { module: Some(module), level: 0, names, .. }) => {
                StmtKind::ImportFrom { module: self.identifier(module), names: self.aliases(names)? }
            }
            ruff::Stmt::ImportFrom(_) => {
                return Err(self.unsupported(
                    statement,
                    "a relative import",
                    "a program is one file: paste the code in",
                ));
            }
            ruff::Stmt::Global(node) => self.declare(&node.names, "global").map(|_| StmtKind::Global)?,
            ruff::Stmt::Nonlocal(node) => StmtKind::Nonlocal(self.declare(&node.names, "nonlocal")?),
            ruff::Stmt::For(_) | ruff::Stmt::With(_) => return Err(self.asynchronous(statement)),
            _ => return Err(self.invalid(statement, "this is not a Python statement")),
        })
    }

    fn misplaced(&self, statement: &ruff::Stmt, message: &str) -> Diagnostic {
        self.invalid(statement, message).help("check its indentation")
    }

    fn declare(&mut self, names: &[ruff::Identifier], keyword: &str) -> Result<Vec<Identifier>> {
        let mut declared = Vec::new();
        for node in names {
            let identifier = self.identifier(node);
            let (name, scope) = (&identifier.name, &mut self.scope);
            let seen = scope.kind != ScopeKind::Module && (scope.bound.contains(name) || scope.used.contains(name));
            let list = if keyword == "global" { &mut scope.globals } else { &mut scope.nonlocals };
            if list.insert(name.clone()) && seen {
                let message = format!("`{name}` is used before it is declared `{keyword}`");
                return Err(self.invalid(node, message).help("move the declaration to the top of the function"));
            }
            declared.push(identifier);
        }
        Ok(declared)
    }

    fn aliases(&mut self, aliases: &[ruff::Alias]) -> Result<Vec<Alias>> {
        let convert = |node: &ruff::Alias| {
            let name = self.identifier(&node.name);
            let alias = node.asname.as_ref().map(|alias| self.binding(alias));
            if &*name.name == "*" && self.scope.kind != ScopeKind::Module {
                return Err(self.invalid(node, "`import *` is allowed only at the top level"));
            }
            if alias.is_none() {
                let root = self.intern(name.name.split('.').next().unwrap_or_default());
                self.scope.bound.insert(root);
            }
            Ok(Alias { name, alias })
        };
        aliases.iter().map(convert).collect()
    }

    fn branch(&mut self, node: &ruff::StmtIf) -> Result<StmtKind> {
        let magics = &self.tidied.line_magics;
        if let Ok(found) = magics.binary_search_by_key(&node.start().into(), |magic| magic.0) {
            // A timed statement runs in a loop of the machine's own, which it must not leave.
            let loops = std::mem::take(&mut self.scope.loops);
            let body = self.block(&node.body)?;
            self.scope.loops = loops;
            return Ok(StmtKind::Timed { magic: magics[found].1, body });
        }
        let (test, body) = (self.expression(&node.test)?, self.block(&node.body)?);
        Ok(StmtKind::If { test, body, orelse: self.else_clauses(&node.elif_else_clauses, node.range())? })
    }

    fn else_clauses(&mut self, clauses: &[ruff::ElifElseClause], whole: TextRange) -> Result<Vec<Stmt>> {
        let [clause, rest @ ..] = clauses else { return Ok(Vec::new()) };
        let Some(test) = &clause.test else { return self.block(&clause.body) };
        self.nested(clause.range(), |this| {
            let (test, body) = (this.expression(test)?, this.block(&clause.body)?);
            let kind = StmtKind::If { test, body, orelse: this.else_clauses(rest, whole)? };
            Ok(vec![Stmt { kind, span: this.span(clause.range().cover_offset(whole.end())) }])
        })
    }

    fn for_loop(&mut self, node: &ruff::StmtFor) -> Result<StmtKind> {
        let (iter, target) = (self.expression(&node.iter)?, self.expression(&node.target)?);
        Ok(StmtKind::For { target, iter, body: self.loop_body(&node.body)?, orelse: self.block(&node.orelse)? })
    }

    fn while_loop(&mut self, node: &ruff::StmtWhile) -> Result<StmtKind> {
        let test = self.expression(&node.test)?;
        Ok(StmtKind::While { test, body: self.loop_body(&node.body)?, orelse: self.block(&node.orelse)? })
    }

    fn with(&mut self, node: &ruff::StmtWith) -> Result<StmtKind> {
        let mut items = Vec::new();
        for item in &node.items {
            let context = self.expression(&item.context_expr)?;
            items.push(WithItem { context, target: self.optional(item.optional_vars.as_deref())? });
        }
        Ok(StmtKind::With { items, body: self.block(&node.body)? })
    }

    fn attempt(&mut self, node: &ruff::StmtTry) -> Result<StmtKind> {
        if node.is_star {
            return Err(self.unsupported(node, "`except*`", "write `except`"));
        }
        let body = self.block(&node.body)?;
        let mut handlers = Vec::new();
        for ruff::ExceptHandler::ExceptHandler(handler) in &node.handlers {
            handlers.push(Handler {
                class: self.optional(handler.type_.as_deref())?,
                name: handler.name.as_ref().map(|name| self.binding(name)),
                body: self.block(&handler.body)?,
            });
        }
        Ok(StmtKind::Try { body, handlers, orelse: self.block(&node.orelse)?, finally: self.block(&node.finalbody)? })
    }

    fn decorators(&mut self, decorators: &[ruff::Decorator]) -> Result<Vec<Expr>> {
        decorators.iter().map(|decorator| self.expression(&decorator.expression)).collect()
    }

    fn function(&mut self, node: &ruff::StmtFunctionDef) -> Result<StmtKind> {
        if node.is_async {
            return Err(self.asynchronous(&node.name));
        }
        let decorators = self.decorators(&node.decorator_list)?;
        let parameters = self.parameters(&node.parameters)?;
        let returns = self.optional(node.returns.as_deref())?;
        let name = self.binding(&node.name);
        let (body, scope) = self.in_scope(ScopeKind::Function, |this| {
            this.scope.bound.extend(parameters.iter().map(|parameter| parameter.name.clone()));
            this.block(&node.body)
        })?;
        let span = self.span(node);
        Ok(StmtKind::FunctionDef(Rc::new(FunctionDef { name, span, decorators, parameters, returns, body, scope })))
    }

    pub fn parameters(&mut self, node: &ruff::Parameters) -> Result<Vec<Parameter>> {
        fn listed(
            parameters: &[ruff::ParameterWithDefault],
            kind: ParameterKind,
        ) -> impl Iterator<Item = (&ruff::Parameter, Option<&ruff::Expr>, ParameterKind)> {
            parameters.iter().map(move |node| (&node.parameter, node.default.as_deref(), kind))
        }
        let all = listed(&node.posonlyargs, ParameterKind::PositionalOnly)
            .chain(listed(&node.args, ParameterKind::Ordinary))
            .chain(node.vararg.as_deref().map(|node| (node, None, ParameterKind::ExtraPositional)))
            .chain(listed(&node.kwonlyargs, ParameterKind::KeywordOnly))
            .chain(node.kwarg.as_deref().map(|node| (node, None, ParameterKind::ExtraKeywords)));
        let (mut parameters, mut seen) = (Vec::new(), FxHashSet::default());
        for (node, default, kind) in all {
            let Identifier { name, span } = self.identifier(&node.name);
            if !seen.insert(name.clone()) {
                return Err(self.invalid(&node.name, format!("there is already a parameter called `{name}`")));
            }
            let (annotation, default) = (self.optional(node.annotation.as_deref())?, self.optional(default)?);
            parameters.push(Parameter { name, span, kind, annotation, default });
        }
        Ok(parameters)
    }

    fn class(&mut self, node: &ruff::StmtClassDef) -> Result<StmtKind> {
        let decorators = self.decorators(&node.decorator_list)?;
        let bases = node.arguments.as_deref().map(|bases| self.arguments(bases)).transpose()?.unwrap_or_default();
        let name = self.binding(&node.name);
        let outer_class = self.class_name.replace(name.name.clone());
        let (body, scope) = self.in_scope(ScopeKind::Class, |this| this.block(&node.body))?;
        self.class_name = outer_class;
        Ok(StmtKind::ClassDef(Rc::new(ClassDef { name, decorators, bases, body, scope })))
    }

    fn matching(&mut self, node: &ruff::StmtMatch) -> Result<StmtKind> {
        let subject = self.expression(&node.subject)?;
        let mut cases = Vec::new();
        for case in &node.cases {
            let (pattern, guard) = (self.pattern(&case.pattern)?, self.optional(case.guard.as_deref())?);
            cases.push(MatchCase { pattern, guard, body: self.block(&case.body)? });
        }
        Ok(StmtKind::Match { subject, cases })
    }

    fn patterns(&mut self, patterns: &[ruff::Pattern]) -> Result<Vec<Pattern>> {
        patterns.iter().map(|pattern| self.pattern(pattern)).collect()
    }

    fn pattern(&mut self, pattern: &ruff::Pattern) -> Result<Pattern> {
        Ok(match pattern {
            ruff::Pattern::MatchValue(node) => Pattern::Value(self.expression(&node.value)?),
            ruff::Pattern::MatchSingleton(node) => {
                let kind = match node.value {
                    ruff::Singleton::None => ExprKind::None,
                    ruff::Singleton::True => ExprKind::Bool(true),
                    ruff::Singleton::False => ExprKind::Bool(false),
                };
                Pattern::Value(Expr { kind, span: self.span(node) })
            }
            ruff::Pattern::MatchSequence(node) => Pattern::Sequence {
                items: self.patterns(&node.patterns)?,
                star: node.patterns.iter().position(ruff::Pattern::is_match_star),
            },
            ruff::Pattern::MatchMapping(node) if node.rest.is_some() => {
                return Err(self.unsupported(node, "`**rest` in a pattern", "take the other keys from the subject"));
            }
            ruff::Pattern::MatchMapping(node) => Pattern::Mapping(
                self.expressions(&node.keys)?.into_iter().zip(self.patterns(&node.patterns)?).collect(),
            ),
            ruff::Pattern::MatchClass(node) => {
                let (class, positional) = (self.expression(&node.cls)?, self.patterns(&node.arguments.patterns)?);
                let keyword = |node: &ruff::PatternKeyword| Ok((self.name(&node.attr), self.pattern(&node.pattern)?));
                let keywords = node.arguments.keywords.iter().map(keyword).collect::<Result<_>>()?;
                Pattern::Class { class, positional, keywords }
            }
            ruff::Pattern::MatchStar(node) => {
                Pattern::Capture { pattern: None, name: node.name.as_ref().map(|name| self.binding(name)) }
            }
            ruff::Pattern::MatchAs(node) => Pattern::Capture {
                pattern: node.pattern.as_deref().map(|inner| self.pattern(inner)).transpose()?.map(Box::new),
                name: node.name.as_ref().map(|name| self.binding(name)),
            },
            ruff::Pattern::MatchOr(node) => Pattern::Or(self.patterns(&node.patterns)?),
        })
    }
}
