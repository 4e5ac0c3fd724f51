//! Variables that the fast path did not find, and the errors for those that do not exist.

use std::rc::Rc;

use super::Vm;
use super::import::{find_module, member_names, missing_member};
use crate::host::builtins::BUILTINS;
use crate::host::bytecode::{ProgramKind, Variable};
use crate::host::table::MemberKind;
use crate::host::{Dict, Error, Function, Result, Value, classes};
use crate::source::nearest;
use crate::syntax::Name;

/// Names that tutorials use without showing the line that defines them.
const USUAL_IMPORTS: &[(&str, &str)] = &[
    ("np", "import numpy as np"),
    ("plt", "import matplotlib.pyplot as plt"),
    ("cuda", "from numba import cuda"),
    ("dpex", "import numba_dpex as dpex"),
    ("dppy", "import numba_dppy as dppy"),
    ("dpt", "import dpctl.tensor as dpt"),
    ("jit", "from numba import jit"),
    ("njit", "from numba import njit"),
    ("vectorize", "from numba import vectorize"),
    ("float32", "from numba import float32"),
    ("int32", "from numba import int32"),
    ("timer", "from timeit import default_timer as timer"),
];

impl Vm {
    /// The current value of one of a function's `definition.scope.free` names: enclosing, global or built-in.
    pub fn free_value(&mut self, function: &Function, name: &str) -> Result<Option<Value>> {
        match function.program.enclosing.iter().position(|(enclosing, _)| &**enclosing == name) {
            Some(index) => Ok(function.closure[index].get()),
            None => self.global(&function.globals, name),
        }
    }

    fn global(&mut self, globals: &Dict, name: &str) -> Result<Option<Value>> {
        match globals.get_str(name) {
            Some(value) => Ok(Some(value)),
            None => self.member(&BUILTINS, name),
        }
    }

    pub(super) fn load_variable(&mut self, variable: Variable) -> Result<Value> {
        let (name, globals) = (self.variable_name(variable), self.frame.globals.clone());
        let value = match variable {
            Variable::Local(slot) => self.frame.locals[slot as usize].clone(),
            Variable::Cell(index) => self.frame.cells[index as usize].get(),
            Variable::Global(_) => self.global(&globals, &name)?,
            Variable::ClassAttribute(_) => match self.frame.attributes.as_ref().and_then(|own| own.get_str(&name)) {
                Some(value) => Some(value),
                None => self.global(&globals, &name)?,
            },
        };
        value.ok_or_else(|| self.unbound(variable))
    }

    pub(super) fn delete_variable(&mut self, variable: Variable) -> Result<()> {
        let name = self.variable_name(variable);
        let old = match variable {
            Variable::Local(slot) => self.frame.locals[slot as usize].take(),
            Variable::Cell(index) => self.frame.cells[index as usize].replace(None),
            Variable::Global(_) => self.frame.globals.remove_str(&name),
            Variable::ClassAttribute(_) => self.frame.attributes.as_ref().and_then(|own| own.remove_str(&name)),
        };
        old.map(drop).ok_or_else(|| self.unbound(variable))
    }

    fn variable_name(&self, variable: Variable) -> Name {
        let program = &self.frame.program;
        match variable {
            Variable::Local(slot) => program.locals[slot as usize].clone(),
            Variable::Cell(index) => program.cell_name(index as usize).cloned().unwrap_or_default(),
            Variable::Global(name) | Variable::ClassAttribute(name) => program.names[name as usize].name.clone(),
        }
    }

    fn unbound(&self, variable: Variable) -> Error {
        let name = self.variable_name(variable);
        match variable {
            Variable::Cell(index) if index as usize >= self.frame.program.own_cells.len() => Error::new(
                &classes::NAME_ERROR,
                format!(
                    "cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
                ),
            ),
            Variable::Local(_) | Variable::Cell(_) => {
                let message = format!("cannot access local variable '{name}' where it is not associated with a value");
                let help = if self.frame.globals.get_str(&name).is_some() {
                    format!(
                        "assigning to `{name}` makes it local; to use the top-level one, write `global {name}` first"
                    )
                } else {
                    format!("give `{name}` a value on every path that leads here")
                };
                Error::new(&classes::UNBOUND_LOCAL_ERROR, message).help(help)
            }
            _ if BUILTINS.rows().any(|row| row.name == &*name && matches!(row.kind, MemberKind::Unsupported)) => {
                missing_member(&classes::NAME_ERROR, &BUILTINS, &name)
            }
            Variable::Global(_) | Variable::ClassAttribute(_) => {
                let error = Error::new(&classes::NAME_ERROR, format!("name '{name}' is not defined"));
                self.advice_for_name(&name).into_iter().fold(error, Error::help)
            }
        }
    }

    fn advice_for_name(&self, name: &str) -> Option<String> {
        if let Some((_, line)) = USUAL_IMPORTS.iter().find(|(usual, _)| *usual == name) {
            return Some(format!("add `{line}`"));
        }
        if find_module(name).is_some() {
            return Some(format!("add `import {name}`"));
        }
        let variables = self.visible_variables().named_items();
        let candidates = variables.iter().map(|(name, _)| &**name).chain(["True", "False", "None"]);
        let builtins = member_names(&BUILTINS);
        nearest(name, candidates.chain(builtins.iter().copied())).map(|near| format!("did you mean `{near}`?"))
    }

    /// The globals of the running frame.
    pub(in crate::host) fn current_globals(&self) -> Rc<Dict> {
        self.frame.globals.clone()
    }

    /// What `locals()` gives.
    pub(in crate::host) fn current_locals(&self) -> Rc<Dict> {
        let frame = &self.frame;
        if matches!(frame.program.kind, ProgramKind::Module) {
            return frame.globals.clone();
        }
        let variables = frame.attributes.clone().unwrap_or_else(Dict::new);
        let locals = frame.program.locals.iter().zip(frame.locals.iter().cloned());
        let cells = frame
            .cells
            .iter()
            .enumerate()
            .filter_map(|(index, cell)| Some((frame.program.cell_name(index)?, cell.get())));
        for (name, value) in locals.chain(cells) {
            if let Some(value) = value.filter(|_| !name.is_empty()) {
                variables.set_str(name.clone(), value);
            }
        }
        variables
    }

    /// A copy of the running frame's globals with its locals laid over them.
    pub(in crate::host) fn visible_variables(&self) -> Rc<Dict> {
        let variables = self.frame.globals.copy();
        self.current_locals().named_items().into_iter().for_each(|(name, value)| variables.set_str(name, value));
        variables
    }
}
