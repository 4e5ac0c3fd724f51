//! The locals of a function: which assignments reach each point, and where their values are kept.

use std::rc::Rc;

use super::{Frame, Lowering, Outside, error, type_error};
use crate::front::python::inference::{Local, Node};
use crate::front::python::promotion::NumberType;
use crate::front::python::shape::Shape;
use crate::front::python::value::{Number, Value, View};
use crate::front::python::walk;
use crate::ir;
use crate::scalar::DType;
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Result, Span};
use crate::syntax::{FunctionDef, Name, Stmt, StmtKind};

/// What is known of one local at one point.
#[derive(Clone, Default)]
pub(super) struct Binding {
    /// The value itself, while it is in sight. Otherwise it is read from IR variables.
    value: Option<Value>,
    /// The assignments that may have given it, in order.
    sites: Rc<[usize]>,
    /// Whether every path to here assigns it.
    is_certain: bool,
}

impl Binding {
    pub fn is_assigned(&self) -> bool {
        !self.sites.is_empty()
    }

    fn add_sites(&mut self, others: &[usize]) {
        if *self.sites != *others {
            let mut sites = [&self.sites, others].concat();
            sites.arrange();
            sites.dedup();
            self.sites = sites.into();
        }
    }
}

impl Frame {
    pub fn new(definition: &Rc<FunctionDef>, outside: Outside, instance: usize, signature: u64) -> Frame {
        let is_plain = |kind: &StmtKind| matches!(kind, StmtKind::Assign { .. } | StmtKind::Return(_));
        Frame {
            is_transparent: matches!(outside, Outside::Library)
                && walk::statements(&definition.body).all(|statement| is_plain(&statement.kind)),
            bindings: vec![Binding::default(); definition.scope.locals.len() + 1],
            definition: definition.clone(),
            outside,
            instance,
            signature,
            fastmath: false,
            loops: Vec::new(),
            exit: None,
            returns: Vec::new(),
        }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.definition.scope.locals.iter().position(|local| **local == *name)
    }

    pub fn result_index(&self) -> usize {
        self.definition.scope.locals.len()
    }

    fn local(&self, index: usize) -> Local {
        Local { instance: self.instance, index }
    }

    /// The result goes by the function's name.
    fn name_of(&self, index: usize) -> Name {
        self.definition.scope.locals.get(index).unwrap_or(&self.definition.name.name).clone()
    }
}

impl Lowering<'_> {
    /// The frame at this depth of calls; the kernel's is 0.
    pub(super) fn frame_at(&self, level: usize) -> &Frame {
        self.callers.get(level).unwrap_or(&self.frame)
    }

    /// Starts the current frame with these values for its parameters.
    pub(super) fn enter(&mut self, values: Vec<Value>) -> Result<()> {
        for index in 0..self.frame.bindings.len() {
            let local = self.frame.local(index);
            if self.inference.needs_flag(local) {
                let flag = self.builder.temporary(&format!("{}_is_set", self.frame.name_of(index)), DType::Bool);
                let no = self.builder.constant(false);
                self.builder.assign(flag, no);
                self.assigned_flags.insert(local, flag);
            }
        }
        let definition = self.frame.definition.clone();
        for (parameter, value) in definition.parameters.iter().zip(values) {
            self.assign_name(&parameter.name, Node::of(parameter), parameter.span, value)?;
        }
        Ok(())
    }

    pub(super) fn assign_name(&mut self, name: &Name, node: Node, span: Span, value: Value) -> Result<()> {
        self.inference.steps += self.frame.bindings.len() / 32;
        let index = self.frame.index_of(name).ok_or_else(|| {
            super::unsupported(format!("a kernel cannot assign to `{name}`, which belongs to the code outside it"))
                .help("pass an array, and store the value in one of its elements")
        })?;
        let shape = self.assign_local(index, node, value);
        self.hover(span, name, shape);
        Ok(())
    }

    pub(super) fn assign_local(&mut self, index: usize, node: Node, value: Value) -> Shape {
        let (local, name) = (self.frame.local(index), self.frame.name_of(index));
        let given = self.shape_of(&value);
        let (site, shape) = self.inference.assign(local, node, given);
        let mut value = self.conform(&value, &shape);
        if !matches!(self.frame.outside, Outside::Library) && index != self.frame.result_index() {
            value = self.named(value, &name);
        }
        if !self.frame.is_transparent && (!shape.has_arrays() || self.inference.needs_storage(local)) {
            let variables = self.storage_of(self.callers.len(), index, &shape);
            self.put(&variables, &value, &shape);
        }
        if let Some(&flag) = self.assigned_flags.get(&local) {
            let yes = self.builder.constant(true);
            self.builder.assign(flag, yes);
        }
        self.frame.bindings[index] = Binding { value: Some(value), sites: Rc::new([site]), is_certain: true };
        shape
    }

    /// Lets the WGSL and run-time messages call the value by the variable's name.
    fn named(&mut self, value: Value, name: &Name) -> Value {
        match &value {
            Value::Number(number) => {
                self.builder.named(number.real, name);
            }
            Value::Array(view) if view.indexed().next().is_none() && view.name != *name => {
                for &memory in &view.memories {
                    let declared = &mut self.inference.memories[memory].name;
                    if declared.is_empty() {
                        *declared = name.clone();
                    }
                }
                return View { name: name.clone(), ..(**view).clone() }.into();
            }
            _ => {}
        }
        value
    }

    fn storage_of(&mut self, level: usize, index: usize, shape: &Shape) -> Rc<[ir::Variable]> {
        let frame = self.frame_at(level);
        let key = (frame.local(index), shape.clone());
        if let Some(variables) = self.storage.get(&key) {
            return variables.clone();
        }
        let owner = if index == frame.result_index() { Span::NONE } else { frame.definition.span };
        let variables = self.variables_for(&frame.name_of(index), shape, owner);
        self.storage.insert(key, variables.clone());
        variables
    }

    pub(super) fn hover(&mut self, span: Span, name: &Name, shape: Shape) {
        if !span.is_none() && !matches!(shape, Shape::Static(_)) {
            self.hovers.push((span, name.clone(), shape));
        }
    }

    pub(super) fn read_local(&mut self, level: usize, index: usize) -> Result<Value> {
        let frame = self.frame_at(level);
        let binding = frame.bindings[index].clone();
        if let Some(value) = binding.value {
            return Ok(value);
        }
        let (local, name) = (frame.local(index), frame.name_of(index));
        let is_result = index == frame.result_index();
        let Some((&first, others)) = binding.sites.split_first() else {
            return self.read_unassigned(level, index);
        };
        let shape = self.inference.read(local, first, others).map_err(|shapes| conflict(&name, is_result, &shapes))?;
        if !binding.is_certain {
            self.check_assigned(local, &name, is_result);
        }
        let variables = self.storage_of(level, index, &shape);
        let value = self.take(&variables, &name, &shape);
        // A closure must not leave its own values in the bindings of the function around it.
        if level == self.callers.len() {
            self.frame.bindings[index] = Binding { value: Some(value.clone()), is_certain: true, ..binding };
        }
        Ok(value)
    }

    fn read_unassigned(&mut self, level: usize, index: usize) -> Result<Value> {
        let frame = self.frame_at(level);
        let name = frame.name_of(index);
        let problem = error(Code::Name, format!("`{name}` is read before it is assigned"))
            .note(format!("`{}` assigns to `{name}`, so the name is its own, not a global", frame.definition.name.name))
            .help(format!("give it a value first, as in `{name} = 0`"));
        let starts_it = |statement: &Stmt| {
            !matches!(statement.kind, StmtKind::AugAssign { .. }) && walk::bound_by(statement).contains(&&name)
        };
        if !frame.loops.iter().any(|open| open.assigned.contains(&index))
            || !walk::statements(&frame.definition.body).any(starts_it)
        {
            return Err(problem);
        }
        // An earlier round of the loop may assign it. Go on with a stand-in, to learn the type for the next pass.
        self.early_read.get_or_insert(problem.at(self.builder.span));
        Ok(Number::new(NumberType::INT, self.builder.declare(DType::Int64)).into())
    }

    pub(super) fn may_blame_stand_in(&self, error: &Diagnostic) -> bool {
        self.early_read.is_some() && error.code != Code::Limit
    }

    fn check_assigned(&mut self, local: Local, name: &str, is_result: bool) {
        self.inference.require_flag(local);
        let Some(&flag) = self.assigned_flags.get(&local) else { return };
        let is_set = self.builder.get(flag);
        let problem = if is_result {
            type_error(format!("`{name}` ended without returning a value, but its result is used"))
                .help(format!("end every path through `{name}` with a `return` of a value"))
        } else {
            error(Code::UninitializedRead, format!("`{name}` is read, but this work-item has not assigned it"))
                .help(format!("give `{name}` a value before the `if` or the loop that assigns it"))
        };
        self.require(is_set, problem, &[]);
    }

    /// Goes on from wherever one of `flows` ends. Values made since `mark` are no longer in sight.
    pub(super) fn merge(&mut self, flows: impl IntoIterator<Item = Vec<Binding>>, mark: usize) {
        let mut flows = flows.into_iter();
        let first = flows.next();
        self.is_reachable = first.is_some();
        let mut merged = first.unwrap_or_else(|| self.frame.bindings.clone());
        for flow in flows {
            for (binding, other) in merged.iter_mut().zip(flow) {
                binding.add_sites(&other.sites);
                binding.is_certain &= other.is_certain;
                binding.value.take_if(|value| Some(&*value) != other.value.as_ref());
            }
        }
        let function = &self.builder.function;
        let is_in_sight = |scalar: ir::Value| scalar.index() < mark || function.constant(scalar).is_some();
        for binding in &mut merged {
            binding.value.take_if(|value| !value.all_scalars(&is_in_sight));
        }
        self.frame.bindings = merged;
    }

    /// Values made from now on have at least this index.
    pub(super) fn mark(&self) -> usize {
        self.builder.function.values.len()
    }

    /// The bindings here, if control can get here.
    pub(super) fn flow(&mut self) -> Option<Vec<Binding>> {
        self.inference.steps += self.frame.bindings.len() / 8;
        self.is_reachable.then(|| self.frame.bindings.clone())
    }

    /// Allows for what earlier rounds of a loop did to the locals that it assigns.
    pub(super) fn begin_round(&mut self, node: Node, assigned: &[usize]) {
        for &index in assigned {
            let carried = self.inference.carried(self.frame.local(index), node);
            self.frame.bindings[index].value = None;
            self.frame.bindings[index].add_sites(carried);
        }
    }

    pub(super) fn end_round(&mut self, node: Node, assigned: &[usize], flow: &[Binding]) {
        for &index in assigned {
            self.inference.carry(self.frame.local(index), node, &flow[index].sites);
        }
    }
}

fn conflict(name: &str, is_result: bool, [a, b]: &[Shape; 2]) -> Diagnostic {
    let subject = if is_result { format!("`{name}` may return") } else { format!("here `{name}` may be") };
    let help = if [a, b].iter().any(|shape| shape.is_none()) {
        "start from a number, such as -1 or `math.inf`, in place of None"
    } else if is_result {
        "return the same kind of thing on every path"
    } else {
        "use a name of its own for each kind of thing"
    };
    type_error(format!("{subject} {a} or {b}, and no one type holds both"))
        .note("a kernel fixes every type before it runs")
        .help(help)
}
