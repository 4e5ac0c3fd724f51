//! The ops that need the whole machine. Each reads its operands, does what may pause, and only then changes the stack.

use std::rc::Rc;

use super::Vm;
use super::compiled::CompiledCall;
use super::frame::{Block, Exit};
use super::generator::Resumption;
use crate::front::python::Options;
use crate::host::bytecode::{Op, Program, ProgramKind};
use crate::host::protocol::foreseen_items;
use crate::host::value::{Held, Set};
use crate::host::{CallArgs, Dict, Error, Function, List, Result, Slice, Value, classes};
use crate::source::Diagnostic;

impl Vm {
    /// Performs the running frame's next op.
    pub(super) fn step(&mut self) -> Result<Option<Exit>> {
        let (callers, journal_base) = (self.callers.len(), self.frame.journal_base);
        let program = self.frame.program.clone();
        self.frame.current = self.frame.next;
        self.frame.next += 1;
        self.beacon.reach(self.frame.span());
        self.journal.rewind(journal_base);
        let op = program.ops.get(self.frame.current).copied().unwrap_or(Op::Return);
        let is_done = match self.intercept(&program, op) {
            Ok(false) if self.frame.compiled.is_some() => self.perform_compiled(&program, op),
            other => other,
        };
        let performed = match (is_done, op) {
            (Ok(false), Op::Return) => return Ok(Some(Exit::Return(self.frame.pop()))),
            (Ok(false), Op::Yield) => return Ok(Some(Exit::Yield(self.frame.pop()))),
            (Ok(false), Op::Call(site)) => self.call_from_stack(&program.calls[site as usize]),
            (Ok(false), op) => self.perform(&program, op),
            (intercepted, _) => intercepted.map(drop),
        };
        self.fuel.spend_on_slow_op();
        match self.pause.take().map_or(performed, Err) {
            Ok(()) => {
                self.journal.truncate(journal_base);
                Ok(None)
            }
            Err(error) => {
                if self.callers.len() == callers && matches!(error, Error::Pending(_) | Error::Suspended) {
                    self.frame.retry();
                }
                Err(error)
            }
        }
    }

    /// Ends an op by replacing its operands with its results.
    pub(super) fn replace(&mut self, operands: usize, results: impl IntoIterator<Item = Value>) -> Result<()> {
        self.check_pause()?;
        self.frame.take(operands);
        self.frame.stack.extend(results);
        Ok(())
    }

    fn compute<const N: usize>(&mut self, op: impl FnOnce(&mut Vm, [Value; N]) -> Result<Value>) -> Result<()> {
        let operands = std::array::from_fn(|index| self.frame.peek(N - 1 - index));
        let result = op(self, operands)?;
        self.replace(N, [result])
    }

    fn consume<const N: usize>(&mut self, op: impl FnOnce(&mut Vm, [Value; N]) -> Result<()>) -> Result<()> {
        let operands = std::array::from_fn(|index| self.frame.peek(N - 1 - index));
        op(self, operands)?;
        self.replace(N, [])
    }

    /// Ends an op, as `replace` does, and jumps.
    fn branch(&mut self, operands: usize, result: Option<Value>, target: u32) -> Result<()> {
        self.replace(operands, result)?;
        self.frame.next = target as usize;
        Ok(())
    }

    fn perform(&mut self, program: &Program, op: Op) -> Result<()> {
        let name = |index: u32| &program.names[index as usize].name;
        match op {
            Op::Constant(_) | Op::Pop | Op::Copy(_) | Op::Bury(_) | Op::Store(_) | Op::Jump(_) => Err(misplaced(op)),
            Op::Return | Op::Yield | Op::Call(_) => Err(misplaced(op)),
            Op::Load(variable) => self.compute(|vm, []| vm.load_variable(variable)),
            Op::Delete(variable) => self.delete_variable(variable),
            Op::Attribute(index) => self.compute(|vm, [object]| vm.attribute(&object, name(index))),
            Op::SetAttribute(index) => {
                self.consume(|vm, [value, object]| vm.set_attribute(&object, name(index), value))
            }
            Op::DeleteAttribute(index) => self.consume(|vm, [object]| vm.delete_attribute(&object, name(index))),
            Op::Item => self.compute(|vm, [object, index]| vm.item(&object, &index)),
            Op::SetItem => self.consume(|vm, [value, object, index]| vm.set_item(&object, &index, value)),
            Op::DeleteItem => self.consume(|vm, [object, index]| vm.delete_item(&object, &index)),
            Op::Unary(op) => self.compute(|vm, [operand]| vm.unary(op, &operand)),
            Op::Binary(op) => self.compute(|vm, [left, right]| vm.binary(op, &left, &right)),
            Op::InPlace(op) => self.compute(|vm, [left, right]| vm.in_place(op, &left, &right)),
            Op::Compare(op) => self.compute(|vm, [left, right]| vm.compare(op, &left, &right)),
            Op::Tuple(count) => self.gather(count, |items| Value::Tuple(items.collect())),
            Op::List(count) => self.gather(count, |items| Value::List(List::new(items.collect()))),
            Op::Set => self.compute(|_, []| Ok(Value::Set(Set::new(false)))),
            Op::Dict => self.compute(|_, []| Ok(Value::Dict(Dict::new()))),
            Op::Slice => self.compute(|_, [start, stop, step]| Ok(Slice::value(start, stop, step))),
            Op::ListToTuple => self.compute(|vm, [list]| vm.collect(&list).map(Value::tuple)),
            Op::Insert => self.compute(|vm, [container, item]| vm.insert(&container, item).map(|()| container)),
            Op::Extend => self.compute(|vm, [container, items]| vm.extend(&container, &items).map(|()| container)),
            Op::InsertEntry => self.compute(|vm, [dict, key, value]| vm.set_item(&dict, &key, value).map(|()| dict)),
            Op::Merge { keywords } => {
                self.compute(|vm, [dict, other]| vm.merge(&dict, &other, keywords).map(|()| dict))
            }
            Op::Unpack { count, star } => self.unpack(count as usize, star.map(|star| star as usize)),
            Op::Format(conversion) => self.compute(|vm, [value, spec]| {
                vm.format_field(&value, conversion, spec.as_str().unwrap_or_default()).map(Value::from)
            }),
            Op::Concatenate(count) => self.concatenate(count as usize),
            Op::JumpIf(condition, target) => self.jump_if(condition, target),
            Op::Iterate => self.compute(|vm, [iterable]| vm.iterate(&iterable)),
            Op::Next(exit) => self.next_or_exit(exit),
            Op::CallSpread => self.call_spread(),
            Op::Delegate { throw, exit } => self.delegate(throw, exit),
            Op::Function(child) => self.make_function(&program.children[child as usize]),
            Op::Enter(child) => self.enter(&program.children[child as usize]),
            Op::Class => self.compute(|vm, []| vm.finish_class_body()),
            Op::Import(index) => self.compute(|vm, []| vm.import(name(index))),
            Op::ImportFrom(index) => self.compute(|vm, []| vm.import_from(&vm.frame.peek(0), name(index))),
            Op::ImportAll => self.consume(|vm, [module]| vm.import_all(&module)),
            Op::Try(_) | Op::CloseBlock | Op::Finally | Op::EndFinally => self.change_block(op),
            Op::Except(other) => self.except(other),
            Op::Caught => self.compute(|vm, []| Ok(vm.handled_exception().map(Value::Instance).into())),
            Op::Raise { cause: false } => self.consume(|vm, [exception]| Err(vm.raise(&exception, None)?)),
            Op::Raise { cause: true } => {
                self.consume(|vm, [exception, cause]| Err(vm.raise(&exception, Some(&cause))?))
            }
            Op::Reraise => Err(self.reraise()),
            Op::With => self.begin_with(),
            Op::ExceptionDetails => self.replace(0, self.exception_details()),
        }
    }

    fn gather(&mut self, count: u32, make: impl FnOnce(std::vec::Drain<Value>) -> Value) -> Result<()> {
        let gathered = make(self.frame.take(count as usize));
        self.replace(0, [gathered])
    }

    fn merge(&mut self, dict: &Value, other: &Value, keywords: bool) -> Result<()> {
        let Value::Dict(dict) = dict else { return Ok(()) };
        let entries = self.mapping_entries(other)?.ok_or_else(|| Error::expected("a mapping after **", other))?;
        for (key, _) in entries.iter().filter(|_| keywords) {
            let name = key.as_str().ok_or_else(|| Error::type_error("keywords must be strings"))?;
            if dict.get_str(name).is_some() {
                return Err(Error::type_error(format!("got multiple values for keyword argument '{name}'")));
            }
        }
        entries.into_iter().try_for_each(|(key, value)| self.dict_set(dict, &key, value))
    }

    fn unpack(&mut self, count: usize, star: Option<usize>) -> Result<()> {
        let source = self.frame.peek(0);
        if !self.is_iterable(&source) {
            return Err(Error::type_error(format!("cannot unpack non-iterable {} object", source.type_name())));
        }
        let mut items = if star.is_some() { self.collect(&source)? } else { self.take_items(&source, count + 1)? };
        let (needed, found) = (count - usize::from(star.is_some()), items.len());
        if found < needed {
            let at_least = if star.is_some() { "at least " } else { "" };
            let message = format!("not enough values to unpack (expected {at_least}{needed}, got {found})");
            return Err(Error::value_error(message));
        }
        if let Some(star) = star {
            let rest = Value::list(items.drain(star..star + found - needed));
            items.insert(star, rest);
        } else if found > needed {
            return Err(Error::value_error(format!("too many values to unpack (expected {needed})")));
        }
        self.replace(1, items.into_iter().rev())
    }

    fn concatenate(&mut self, count: usize) -> Result<()> {
        self.reserve_text(
            self.frame.top(count).iter().filter_map(Value::as_str).map(str::len).fold(0, usize::saturating_add),
        )?;
        let text: String = self.frame.top(count).iter().filter_map(Value::as_str).collect();
        self.replace(count, [text.into()])
    }

    fn jump_if(&mut self, condition: bool, target: u32) -> Result<()> {
        if self.truth(&self.frame.peek(0))? == condition { self.branch(1, None, target) } else { self.replace(1, []) }
    }

    fn next_or_exit(&mut self, exit: u32) -> Result<()> {
        match self.next(&self.frame.peek(0))? {
            Some(item) => self.replace(0, [item]),
            None => self.branch(1, None, exit),
        }
    }

    fn call_spread(&mut self) -> Result<()> {
        let args = CallArgs::forwarded(&self.frame.peek(1), &self.frame.peek(0));
        self.call_in_place(3, &self.frame.peek(2), args)
    }

    fn delegate(&mut self, throw: bool, exit: u32) -> Result<()> {
        let (iterator, sent) = (self.frame.peek(1), self.frame.peek(0));
        let generator = iterator.downcast_rc::<super::Generator>();
        let item = match (&generator, self.handled_exception().filter(|_| throw)) {
            (Some(generator), Some(exception)) => self.resume(generator, Resumption::Throw(exception))?,
            (Some(generator), None) => self.resume(generator, Resumption::Send(sent))?,
            (None, Some(exception)) => return Err(Error::Raised(exception)),
            (None, None) => self.next(&iterator)?,
        };
        self.check_pause()?;
        if throw && let Some(Block::Handling(exception)) = self.frame.blocks.pop() {
            let thrown = Error::Raised(exception);
            if thrown.is(&classes::GENERATOR_EXIT) {
                return Err(thrown);
            }
        }
        match item {
            Some(item) => self.replace(1, [item]),
            None => self.branch(2, Some(generator.map(|generator| generator.returned()).into()), exit),
        }
    }

    fn make_function(&mut self, program: &Rc<Program>) -> Result<()> {
        let ProgramKind::Function(definition) = &program.kind else { return Err(misplaced(Op::Function(0))) };
        let popped = definition
            .parameters
            .iter()
            .rev()
            .map(|parameter| parameter.default.as_ref().map(|_| Held(self.frame.pop())));
        let mut defaults: Vec<_> = popped.collect();
        defaults.reverse();
        let outer = self.compiled_function().and_then(|outer| outer.compiled.as_ref());
        let function = Function {
            definition: definition.clone(),
            defaults,
            globals: self.frame.globals.clone(),
            attributes: Dict::new(),
            compiled: outer.map(|outer| Options { fastmath: outer.fastmath, signatures: Vec::new() }),
            program: program.clone(),
            closure: self.frame.closure_for(program),
        };
        self.replace(0, [Value::Function(Rc::new(function))])
    }

    fn enter(&mut self, program: &Rc<Program>) -> Result<()> {
        if program.is_one_for_one && !program.is_generator {
            Error::check_items(foreseen_items(&self.frame.peek(0)))?;
        }
        let mut frame = self.new_frame(program, &self.frame.globals.clone());
        let inputs = if matches!(program.kind, ProgramKind::Class) { 2 } else { 1 };
        frame.locals.extend(self.frame.take(inputs).map(Some));
        frame.prepare(&self.frame.closure_for(program));
        frame.compiled =
            self.compiled_function().map(|outer| Box::new(CompiledCall { function: outer.clone(), result: None }));
        self.start(0, frame)
    }

    fn finish_class_body(&mut self) -> Result<Value> {
        let [bases, keywords] = [0, 1].map(|slot| self.frame.locals[slot].clone().unwrap_or_default());
        let attributes = self.frame.attributes.clone().unwrap_or_else(Dict::new);
        let program = self.frame.program.clone();
        let own_cell = self.frame.cells.first().filter(|_| !program.own_cells.is_empty()).cloned();
        let CallArgs { positional: bases, keywords } = CallArgs::forwarded(&bases, &keywords);
        let class = self.once(|vm| {
            attributes.set_str("__module__", vm.frame.globals.get_str("__name__").into());
            attributes.set_str("__qualname__", program.qualified_name.clone().into());
            let class = vm.define_class(program.name.clone(), &bases, attributes)?;
            own_cell.inspect(|cell| drop(cell.replace(Some(class.clone()))));
            Ok(class)
        })?;
        self.announce_class(&class, keywords)?;
        Ok(class)
    }

    fn change_block(&mut self, op: Op) -> Result<()> {
        let frame = &mut self.frame;
        if let Op::Try(target) = op {
            frame.blocks.push(Block::Try { target: target as usize, stack_len: frame.stack.len() });
            return Ok(());
        }
        match (op, frame.blocks.pop()) {
            (Op::CloseBlock, Some(_)) => {}
            (Op::Finally, Some(Block::Try { target, stack_len })) => {
                let payload = frame.pop();
                frame.stack.truncate(stack_len);
                frame.blocks.push(Block::Finally { resume: std::mem::replace(&mut frame.next, target), payload });
            }
            (Op::EndFinally, Some(Block::Finally { resume, payload })) => {
                frame.stack.push(payload);
                frame.next = resume;
            }
            (Op::EndFinally, Some(Block::Handling(exception))) => return Err(Error::Raised(exception)),
            _ => return Err(misplaced(op)),
        }
        Ok(())
    }

    fn except(&mut self, other: u32) -> Result<()> {
        let wanted = self.frame.peek(0);
        let exception = self.handled_exception().ok_or_else(|| misplaced(Op::Except(other)))?;
        let mut matches = false;
        for class in if let Value::Tuple(classes) = &wanted { classes } else { std::slice::from_ref(&wanted) } {
            match class {
                Value::Class(class) if class.is_exception() => matches |= exception.class.inherits(class),
                _ => {
                    return Err(Error::type_error(
                        "catching classes that do not inherit from BaseException is not allowed",
                    ));
                }
            }
        }
        if !matches {
            return self.branch(1, None, other);
        }
        self.warn_if_gap_is_hidden(&exception);
        self.replace(1, [])
    }

    fn begin_with(&mut self) -> Result<()> {
        let manager = self.frame.peek(0);
        match (self.find_attribute(&manager, "__exit__")?, self.find_attribute(&manager, "__enter__")?) {
            (Some(exit), Some(enter)) if !matches!(manager, Value::Class(_)) => self.replace(1, [exit, enter]),
            _ => Err(Error::type_error(format!(
                "'{}' object does not support the context manager protocol",
                manager.type_name()
            ))),
        }
    }
}

fn misplaced(op: Op) -> Error {
    Error::Fatal(Diagnostic::internal(format!("the host machine met {op:?} where it cannot be")))
}
