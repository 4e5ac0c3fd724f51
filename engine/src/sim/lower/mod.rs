//! From IR to bytecode. This file lays out functions and registers; `flow` and `value` translate statements.

mod control;
mod demand;
mod flow;
mod lifetimes;
mod value;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::lifetimes::Lifetimes;
use super::geometry::Geometry;
use super::lanes::{Register, WIDTH};
use super::memory;
use super::operation::{Compute, Operation};
use super::program::{Instruction, Pc, Place, Program};
use crate::device::{Argument, Grid};
use crate::ir::{self, Action, Dialect, Effects, Function, Kernel, Label, Table, Value, ValueInfo, Variable};
use crate::source::{Result, Source, Span};

/// The register of the constant 0, which also stands for operands that an instruction does not take.
const ZERO: Register = 0;

pub(super) fn lower(
    kernel: &Rc<Kernel>,
    grid: Grid,
    arguments: &[Argument],
    source: Option<Rc<Source>>,
) -> Result<Program> {
    let geometry = Geometry::of(grid);
    let (mut regions, views) = memory::lay_out(kernel, arguments)?;
    for (memory, usage) in Effects::of(kernel).memories.iter() {
        let region = &mut regions[views[memory].region];
        region.is_written |= usage.writes();
        region.is_read |= usage.loads || usage.atomics;
    }
    let program = Program {
        kernel: kernel.clone(),
        source,
        geometry,
        regions,
        views,
        code: vec![],
        places: vec![],
        entry: 0,
        sites: vec![],
        loops: vec![],
        register_count: 0,
        constants: vec![],
        variables: 0..0,
        local_ids: (0..geometry.waves()).map(|wave| [0, 1, 2].map(|axis| local_ids(&geometry, wave, axis))).collect(),
    };
    let mut unit = Unit { program, arguments, constants: FxHashMap::default(), callees: FxHashMap::default() };
    unit.constant(0);
    unit.callees_of(&kernel.entry)?;
    unit.program.entry = unit.here();
    Lowering::new(&mut unit, &kernel.entry, true).entry()?;
    Ok(unit.program)
}

fn local_ids(geometry: &Geometry, wave: usize, axis: usize) -> ([u64; WIDTH], bool) {
    let last = geometry.group_size() - 1;
    let ids = std::array::from_fn(|lane| geometry.local_id(last.min((wave * WIDTH + lane) as u32))[axis].into());
    (ids, ids.iter().all(|&id| id == ids[0]))
}

/// What all the functions of a kernel share.
struct Unit<'a> {
    program: Program,
    arguments: &'a [Argument],
    constants: FxHashMap<u64, Register>,
    callees: FxHashMap<*const Function, Rc<Callee>>,
}

/// Nothing recurses, so each library function has registers of its own.
struct Callee {
    start: Pc,
    parameters: Vec<Register>,
    results: Vec<Register>,
}

impl Unit<'_> {
    fn here(&self) -> Pc {
        self.program.code.len() as Pc
    }

    fn register(&mut self) -> Register {
        self.program.register_count += 1;
        self.program.register_count as Register - 1
    }

    fn constant(&mut self, bits: u64) -> Register {
        if let Some(&register) = self.constants.get(&bits) {
            return register;
        }
        let register = self.register();
        self.constants.insert(bits, register);
        self.program.constants.push((register, bits));
        register
    }

    fn callees_of(&mut self, caller: &Function) -> Result<()> {
        let mut called = Vec::new();
        ir::walk(&caller.body, &mut |statement| {
            if let Action::Call { function, .. } = &statement.action {
                called.push(function);
            }
        });
        for function in called {
            if !self.callees.contains_key(&Rc::as_ptr(function)) {
                self.callees_of(function)?;
                let callee = Lowering::new(self, function, false).callee()?;
                self.callees.insert(Rc::as_ptr(function), Rc::new(callee));
            }
        }
        Ok(())
    }
}

/// Where a value is to be found.
#[derive(Clone, Copy)]
enum Binding {
    Known(u64),
    Register(Register),
}

/// The jumps to the end of a labelled statement, and to its next turn, that wait for their destination.
struct Exits {
    label: Label,
    breaks: Vec<Pc>,
    continues: Vec<Pc>,
}

/// One function on its way to bytecode.
struct Lowering<'a, 'b> {
    unit: &'a mut Unit<'b>,
    function: &'a Function,
    is_entry: bool,
    lifetimes: Lifetimes,
    /// Only for a kernel in C.
    demanded: Option<FxHashSet<Value>>,
    bindings: Table<ValueInfo, Binding>,
    first_variable: Register,
    spare: Vec<Register>,
    /// Values that hold a register of their own, those of inner blocks last.
    holders: Vec<(Value, Register)>,
    /// The number of the next statement, as [`Lifetimes`] counts.
    number: usize,
    place: Place,
    exits: Vec<Exits>,
    /// The turn counters of the loops around this place.
    turns: Vec<Register>,
    results: Vec<Register>,
    returns: Vec<Pc>,
}

impl<'a, 'b> Lowering<'a, 'b> {
    fn new(unit: &'a mut Unit<'b>, function: &'a Function, is_entry: bool) -> Self {
        let first_variable = unit.program.register_count as Register;
        unit.program.register_count += function.variables.len();
        let is_c = is_entry && unit.program.kernel.dialect == Dialect::C;
        Lowering {
            demanded: is_c.then(|| demand::demanded(&function.body)),
            unit,
            function,
            is_entry,
            lifetimes: Lifetimes::of(function),
            bindings: function.values.map(|info| info.constant.map_or(Binding::Register(ZERO), Binding::Known)),
            first_variable,
            spare: vec![],
            holders: vec![],
            number: 0,
            place: Place::default(),
            exits: vec![],
            turns: vec![],
            results: vec![],
            returns: vec![],
        }
    }

    fn entry(mut self) -> Result<()> {
        let variables = self.first_variable..self.first_variable + self.function.variables.len() as Register;
        self.unit.program.variables = variables;
        // A `return` that is the kernel's last statement leaves nothing early.
        let body = match self.function.body.split_last() {
            Some((last, rest)) if matches!(last.action, Action::Return(_)) => rest,
            _ => &self.function.body,
        };
        self.block(body)?;
        self.place = Place::default();
        self.push(Instruction::Leave { explicit: false });
        Ok(())
    }

    fn callee(mut self) -> Result<Callee> {
        let (function, start) = (self.function, self.unit.here());
        let parameters: Vec<Register> = function.parameters.iter().map(|_| self.unit.register()).collect();
        for (&value, &register) in function.parameters.iter().zip(&parameters) {
            self.bindings[value] = Binding::Register(register);
        }
        self.results = function.results.iter().map(|_| self.unit.register()).collect();
        for variable in function.variables.ids() {
            self.copy(self.variable(variable), ZERO);
        }
        self.block(&function.body)?;
        let returns = std::mem::take(&mut self.returns);
        self.land(returns);
        self.push(Instruction::Return);
        Ok(Callee { start, parameters, results: self.results })
    }

    /// Later instructions come from `span`, or from the same place as the last if it has none.
    fn move_to(&mut self, span: Span) {
        if self.is_entry && !span.is_none() && span != self.place.span {
            let source = self.unit.program.source.as_ref();
            let line = source.map_or(span.start + 1, |source| source.position(span).line);
            self.place = Place { span, line, ..self.place };
        }
    }

    fn push(&mut self, instruction: Instruction) -> Pc {
        self.unit.program.code.push(instruction);
        self.unit.program.places.push(self.place);
        self.unit.here() - 1
    }

    fn compute(&mut self, target: Register, operation: Operation, operands: &[Register]) -> Pc {
        let operands = [0, 1, 2].map(|index| operands.get(index).copied().unwrap_or(ZERO));
        self.push(Instruction::Compute(Compute::new(target, operation, operands)))
    }

    fn copy(&mut self, target: Register, source: Register) {
        self.compute(target, Operation::Copy, &[source]);
    }

    /// Makes these forward jumps go to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Pc>) {
        let here = self.unit.here();
        for jump in jumps {
            if let Instruction::Jump(to) | Instruction::Branch { otherwise: to, .. } =
                &mut self.unit.program.code[jump as usize]
            {
                *to = here;
            }
        }
    }

    fn variable(&self, variable: Variable) -> Register {
        self.first_variable + variable.index() as Register
    }

    fn known(&self, value: Value) -> Option<u64> {
        if let Binding::Known(bits) = self.bindings[value] { Some(bits) } else { None }
    }

    fn operand(&mut self, value: Value) -> Register {
        match self.bindings[value] {
            Binding::Known(bits) => self.unit.constant(bits),
            Binding::Register(register) => register,
        }
    }

    fn scratch(&mut self) -> Register {
        self.spare.pop().unwrap_or_else(|| self.unit.register())
    }

    /// Gives `value` a register until its last use.
    fn define(&mut self, value: Value) -> Register {
        let register = self.scratch();
        self.bindings[value] = Binding::Register(register);
        self.holders.push((value, register));
        register
    }

    /// Frees the registers of the holders from `first` on that no later statement needs.
    fn release(&mut self, first: usize) {
        let (lifetimes, number) = (&self.lifetimes, self.number);
        let done = self.holders.extract_if(first.., |(value, _)| !lifetimes.is_needed_from(*value, number));
        self.spare.extend(done.map(|(_, register)| register));
    }
}
