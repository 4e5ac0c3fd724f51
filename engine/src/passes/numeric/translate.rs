//! The walk over a function: statements, variables, and calls, which it may expand in place.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fuse::fuse_products;
use super::operand::{Operand, Words};
use super::order::Shields;
use super::prune::prune;
use crate::front::strict::{self, Variant};
use crate::ir::{self, Action, Block, Capabilities, Function, Op, Table, Value, ValueInfo, Variable, VariableInfo};
use crate::scalar::{CompareOp, DType, UnaryOp};
use crate::source::{Diagnostic, Result};

/// The most statements of a branch-free prelude function that the prelude's own calls expand in place, where its
/// constant arguments fold and its common terms are shared.
const EXPANDED_STATEMENTS: usize = 24;

/// Who wrote the code being translated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// Every operation has its full meaning.
    User,
    /// Floats are known to be finite, and casts in range, so operations can be the hardware's own.
    Prelude,
}

thread_local! {
    /// Translated prelude functions. The originals are never freed, so their addresses are keys.
    static PRELUDE: RefCell<FxHashMap<(*const Function, Capabilities), Rc<Function>>> = RefCell::default();
}

/// Translates each called function once.
pub(super) struct Callees {
    capabilities: Capabilities,
    of_kernel: FxHashMap<*const Function, Rc<Function>>,
}

impl Callees {
    pub(super) fn new(capabilities: Capabilities) -> Callees {
        let capabilities = Capabilities {
            int64: capabilities.int64,
            float64: capabilities.has(DType::Float64),
            exact_floats: capabilities.exact_floats,
            fine_exp2: capabilities.fine_exp2,
            ..Default::default()
        };
        Callees { capabilities, of_kernel: FxHashMap::default() }
    }

    fn translated(&mut self, source: &Function, origin: Origin) -> Result<Rc<Function>> {
        let key = (std::ptr::from_ref(source), self.capabilities);
        let known = match origin {
            Origin::User => self.of_kernel.get(&key.0).cloned(),
            Origin::Prelude => PRELUDE.with_borrow(|functions| functions.get(&key).cloned()),
        };
        if let Some(function) = known {
            return Ok(function);
        }
        let result = Rc::new(function(source, origin, self)?);
        match origin {
            Origin::User => self.of_kernel.insert(key.0, result.clone()),
            Origin::Prelude => PRELUDE.with_borrow_mut(|functions| functions.insert(key, result.clone())),
        };
        Ok(result)
    }
}

pub(super) struct Translator<'a> {
    pub words: Words,
    pub origin: Origin,
    callees: &'a mut Callees,
}

/// What stands for the values and variables of one source function.
struct Frame<'a> {
    source: &'a Function,
    values: Table<ValueInfo, Option<Operand>>,
    variables: Table<VariableInfo, Vec<Variable>>,
    shields: Shields,
}

pub(super) fn function(source: &Function, origin: Origin, callees: &mut Callees) -> Result<Function> {
    let mut translator = Translator { words: Words::new(&source.name, callees.capabilities), origin, callees };
    let words = &mut translator.words;
    words.builder.function.labels = source.labels;
    words.builder.function.results = source.results.iter().flat_map(|&dtype| words.layout(dtype)).collect();
    let parameters: Vec<_> = source.parameters.iter().map(|&value| words.parameter(&source.values[value])).collect();
    let mut frame = translator.frame(source, &parameters);
    if origin == Origin::User {
        frame.shields = Shields::of(source);
    }
    translator.statements(&mut frame, &source.body)?;
    let mut result = translator.words.builder.finish();
    if callees.capabilities.exact_floats {
        fuse_products(&mut result, origin);
    }
    prune(&mut result);
    Ok(result)
}

impl Translator<'_> {
    /// Calls the prelude's `module.name`, whose generic types have the width of `dtype`.
    pub(super) fn prelude(&mut self, module: &str, name: &str, dtype: DType, operands: &[Operand]) -> Result<Operand> {
        let Capabilities { int64: has_int64, float64: has_float64, fine_exp2: has_fine_exp2, .. } =
            self.words.capabilities;
        let callee =
            strict::function(module, name, Variant { wide: dtype.size() == 8, has_int64, has_float64, has_fine_exp2 })?;
        let types = callee.parameters.iter().map(|&parameter| callee.dtype(parameter));
        let operands: Vec<_> = operands.iter().zip(types).map(|(&it, dtype)| self.words.bitcast(it, dtype)).collect();
        // The pieces of a 64-bit operation always go in place: half of them usually fold or are never read.
        let results =
            self.call(&callee, Origin::Prelude, module == "halves" || self.origin == Origin::Prelude, &operands)?;
        results.first().copied().ok_or_else(|| Diagnostic::internal(format!("`{name}` has no result")))
    }

    fn call(&mut self, callee: &Function, origin: Origin, expands: bool, operands: &[Operand]) -> Result<Vec<Operand>> {
        if expands
            && let [body @ .., last] = &callee.body[..]
            && let Action::Return(results) = &last.action
            && body.len() <= EXPANDED_STATEMENTS
            && body.iter().all(|statement| matches!(statement.action, Action::Let(..) | Action::Call { .. }))
        {
            let caller = std::mem::replace(&mut self.origin, origin);
            let mut frame = self.frame(callee, operands);
            body.iter().try_for_each(|statement| self.statement(&mut frame, &statement.action, false))?;
            self.origin = caller;
            return results.iter().map(|&result| self.read(&frame, result)).collect();
        }
        let translated = self.callees.translated(callee, origin)?;
        let arguments: Vec<_> = operands.iter().flat_map(Operand::parts).collect();
        let mut parts = self.words.call(&translated, arguments).into_iter();
        callee.results.iter().map(|&dtype| self.words.assemble(dtype, &mut parts)).collect()
    }

    fn frame<'f>(&mut self, source: &'f Function, arguments: &[Operand]) -> Frame<'f> {
        let mut values = source.values.map(|_| None);
        source.parameters.iter().zip(arguments).for_each(|(&value, &argument)| values[value] = Some(argument));
        let variables = source.variables.map(|info| self.words.variables(info));
        Frame { source, values, variables, shields: Shields::default() }
    }

    fn read(&mut self, frame: &Frame, value: Value) -> Result<Operand> {
        match frame.source.constant(value) {
            Some(bits) => Ok(self.words.constant(frame.source.dtype(value), bits)),
            None => frame.values[value].ok_or_else(|| Diagnostic::internal("a value is read before it is defined")),
        }
    }

    fn read_all(&mut self, frame: &Frame, values: &[Value]) -> Result<Vec<Operand>> {
        values.iter().map(|&value| self.read(frame, value)).collect()
    }

    fn statements(&mut self, frame: &mut Frame, block: &Block) -> Result<()> {
        block.iter().try_for_each(|statement| {
            self.words.builder.span = statement.span;
            self.statement(frame, &statement.action, true)
        })
    }

    fn nested(&mut self, frame: &mut Frame, block: &Block) -> Result<Block> {
        let (span, outer) = (self.words.builder.span, self.words.begin());
        self.statements(frame, block)?;
        self.words.builder.span = span;
        Ok(self.words.end(outer))
    }

    fn statement(&mut self, frame: &mut Frame, action: &Action, keeps_names: bool) -> Result<()> {
        let mut defined = vec![];
        match action {
            Action::Let(value, op) => defined.push((*value, self.operation(frame, *value, op)?)),
            Action::Call { function, arguments, results } => {
                let operands = self.read_all(frame, arguments)?;
                let operands = self.call(function, self.origin, self.origin == Origin::Prelude, &operands)?;
                defined.extend(results.iter().copied().zip(operands));
            }
            _ => self.effect(frame, action)?,
        }
        for (value, operand) in defined {
            frame.values[value] = Some(operand);
            if keeps_names && let Some(name) = &frame.source.values[value].name {
                self.words.name(operand, name);
            }
        }
        Ok(())
    }

    fn effect(&mut self, frame: &mut Frame, action: &Action) -> Result<()> {
        let mut copy = match action {
            Action::Assign(variable, value) => {
                for (&variable, part) in frame.variables[*variable].iter().zip(self.read(frame, *value)?.parts()) {
                    self.words.builder.assign(variable, part);
                }
                return Ok(());
            }
            Action::Return(values) => {
                let parts = self.read_all(frame, values)?.iter().flat_map(Operand::parts).collect();
                self.words.builder.push(Action::Return(parts));
                return Ok(());
            }
            Action::If { condition, accept, reject } => Action::If {
                condition: *condition,
                accept: self.nested(frame, accept)?,
                reject: self.nested(frame, reject)?,
            },
            Action::Loop { label, body, continuing } => Action::Loop {
                label: *label,
                body: self.nested(frame, body)?,
                continuing: self.nested(frame, continuing)?,
            },
            Action::Scope { label, body } => Action::Scope { label: *label, body: self.nested(frame, body)? },
            &Action::For { label, counter, start, end, step, ref body } => {
                let info = &frame.source.values[counter];
                let operand = Operand::whole(info.dtype, self.words.builder.function.values.push(info.clone()));
                frame.values[counter] = Some(operand);
                Action::For { label, counter: operand.low, start, end, step, body: self.nested(frame, body)? }
            }
            Action::Let(..) | Action::Call { .. } => return self.statement(frame, action, true),
            Action::Store(..) | Action::Break(_) | Action::Continue(_) => action.clone(),
            Action::Trap(_) | Action::Print(_) | Action::Sync(_) => action.clone(),
        };
        self.redirect(frame, |visit| copy.operands_mut(visit))?;
        self.words.builder.push(copy);
        Ok(())
    }

    /// Points the operands of something that is merely copied at their translations.
    fn redirect(&mut self, frame: &Frame, operands: impl FnOnce(&mut dyn FnMut(&mut Value))) -> Result<()> {
        let mut result = Ok(());
        operands(&mut |value| match self.read(frame, *value) {
            Ok(operand) if self.words.capabilities.has(operand.dtype) => *value = operand.low,
            Ok(operand) => result = Err(lacks(operand.dtype)),
            Err(error) => result = Err(error),
        });
        result.map_err(|error| error.at(self.words.builder.span))
    }

    /// The operands of `value`, each hidden from the driver if it must be.
    fn shielded(&mut self, frame: &Frame, value: Value, [a, b]: [Value; 2]) -> Result<[Operand; 2]> {
        let mut operands = [self.read(frame, a)?, self.read(frame, b)?];
        for (operand, is_shielded) in operands.iter_mut().zip(frame.shields.around(value)) {
            *operand = if is_shielded { self.unary(UnaryOp::Opaque, *operand)? } else { *operand };
        }
        Ok(operands)
    }

    fn operation(&mut self, frame: &Frame, value: Value, op: &Op) -> Result<Operand> {
        let dtype = frame.source.dtype(value);
        let known = |value| frame.source.constant(value).or_else(|| self.words.bits_of(frame.values[value]?));
        if let Some(bits) = ir::evaluate(frame.source, dtype, op, &known) {
            return Ok(self.words.constant(dtype, bits));
        }
        match *op {
            Op::Get(variable) => {
                let parts: Vec<_> = frame.variables[variable].iter().map(|&it| self.words.builder.get(it)).collect();
                self.words.assemble(dtype, &mut parts.into_iter())
            }
            Op::Unary(op, a) => {
                let a = self.read(frame, a)?;
                self.unary(op, a)
            }
            Op::Binary(op, a, b) => {
                let [a, b] = self.shielded(frame, value, [a, b])?;
                if dtype.is_float() { self.float_binary(op, a, b) } else { self.integer_binary(op, a, b) }
            }
            Op::Compare(op, a, b) => {
                let is_quiet = [a, b].iter().all(|&it| frame.shields.is_quiet(it));
                let [a, b] = self.shielded(frame, value, [a, b])?;
                match a.dtype {
                    DType::Float64 if is_quiet && op != CompareOp::Ne && !self.is_emulated(a.dtype) => {
                        self.compare_quiet(op, a, b)
                    }
                    dtype if dtype.is_float() => self.float_compare(op, a, b),
                    _ => self.integer_compare(op, a, b),
                }
            }
            Op::Select(condition, yes, no) => {
                let (condition, yes, no) =
                    (self.read(frame, condition)?, self.read(frame, yes)?, self.read(frame, no)?);
                Ok(self.words.select(condition, yes, no))
            }
            Op::Cast(a) => self.read(frame, a).and_then(|a| self.cast(a, dtype)),
            Op::Bitcast(a) => self.read(frame, a).map(|a| self.words.bitcast(a, dtype)),
            Op::Join(low, high) => {
                let (low, high) = (self.read(frame, low)?, self.read(frame, high)?);
                Ok(self.words.join(low.low, high.low, dtype))
            }
            Op::Half { value, high } => self.read(frame, value).map(|value| self.words.half(value, high)),
            Op::Math { function, ref arguments, native } => {
                let operands = self.read_all(frame, arguments)?;
                self.math(function, &operands, native)
            }
            Op::Input(_) | Op::Lookup(..) | Op::Load(_) | Op::Atomic { .. } | Op::GroupCount(_) | Op::Warp { .. } => {
                if !self.words.capabilities.has(dtype) {
                    return Err(lacks(dtype).at(self.words.builder.span));
                }
                let mut copy = op.clone();
                self.redirect(frame, |visit| copy.operands_mut(visit))?;
                Ok(Operand::whole(dtype, self.words.builder.emit(dtype, copy)))
            }
        }
    }

    fn unary(&mut self, op: UnaryOp, a: Operand) -> Result<Operand> {
        if a.dtype.is_float() { self.float_unary(op, a) } else { self.integer_unary(op, a) }
    }
}

fn lacks(dtype: DType) -> Diagnostic {
    Diagnostic::internal(format!("a {dtype} that the device lacks reached more than arithmetic"))
}
