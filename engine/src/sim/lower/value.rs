//! Values and accesses as instructions. What is the same for the whole launch is computed here, once.

use super::{Binding, Lowering, ZERO};
use crate::device::Argument;
use crate::ir::{self, Access, Action, GridValue, Input, Op, Statement, Value};
use crate::scalar::BinaryOp;
use crate::sim::lanes::Register;
use crate::sim::operation::Operation;
use crate::sim::program::{Atomic, Axis, Instruction, Site, Touch, Warp};
use crate::source::{Code, Diagnostic, Result};

impl Lowering<'_, '_> {
    pub(super) fn value(&mut self, value: Value, op: &Op, next: Option<&Statement>) -> Result<()> {
        let dtype = self.function.dtype(value);
        if let Op::Binary(BinaryOp::Div | BinaryOp::Rem | BinaryOp::FloorDiv | BinaryOp::FloorMod, _, divisor) = *op
            && dtype.is_integer()
            && self.is_entry
            && self.known(divisor).is_none_or(|bits| bits == 0)
        {
            let divisor = self.operand(divisor);
            self.push(Instruction::CheckDivisor(divisor));
        }
        let known = match op {
            Op::Input(input) => self.input(*input)?,
            _ => ir::evaluate(self.function, dtype, op, &|operand| self.known(operand)),
        };
        if let Some(bits) = known {
            self.bindings[value] = Binding::Known(bits);
            return Ok(());
        }
        if let Op::Get(variable) = *op
            && self.lifetimes.is_steady(variable, value)
        {
            self.bindings[value] = Binding::Register(self.variable(variable));
            return Ok(());
        }
        let waits = matches!(op, Op::GroupCount(_) | Op::Warp { .. });
        let target = match next.map(|next| &next.action) {
            Some(&Action::Assign(variable, stored)) if stored == value && self.lifetimes.uses(value) == 1 && !waits => {
                self.bindings[value] = Binding::Register(self.variable(variable));
                self.variable(variable)
            }
            _ => self.define(value),
        };
        self.instruction(target, value, op);
        Ok(())
    }

    fn instruction(&mut self, target: Register, value: Value, op: &Op) {
        let function = self.function;
        let dtype = |value: &Value| function.dtype(*value);
        let operation = match op {
            Op::Unary(op, a) => Operation::Unary(*op, dtype(a)),
            Op::Binary(op, a, _) => Operation::Binary(*op, dtype(a)),
            Op::Compare(op, a, _) => Operation::Compare(*op, dtype(a)),
            Op::Select(..) => Operation::Select,
            Op::Cast(a) => Operation::Cast(dtype(a), dtype(&value)),
            Op::Bitcast(_) => Operation::Copy,
            Op::Join(..) => Operation::Join,
            Op::Half { high, .. } => Operation::Half { high: *high },
            Op::Math { function, arguments, .. } => {
                Operation::Math(*function, dtype(arguments.first().unwrap_or(&value)))
            }
            Op::Lookup(table, _) => Operation::Lookup(table.clone()),
            Op::Get(variable) => return self.copy(target, self.variable(*variable)),
            Op::Input(input) => {
                if let Input::Grid(which, axis) = *input {
                    self.push(Instruction::Id { target, which, axis });
                }
                return;
            }
            Op::Load(access) => {
                let site = self.site(access, Touch::Read, false);
                self.unit.program.sites[site as usize].is_idle =
                    self.demanded.as_ref().is_some_and(|demanded| !demanded.contains(&value));
                self.push(Instruction::Load { target, site });
                return;
            }
            Op::Atomic { op, access, operand, expected } => {
                let (operand, expected) = (self.operand(*operand), self.optional(*expected));
                let site = self.site(access, Touch::Atomic, self.lifetimes.uses(value) > 0);
                self.push(Instruction::Atomic(Box::new(Atomic { target, site, op: *op, operand, expected })));
                return;
            }
            Op::GroupCount(vote) => {
                let vote = self.operand(*vote);
                return self.barrier(false, Some((vote, target)));
            }
            Op::Warp { op, mask, value, lane } => {
                let (members, value, lane) = (self.operand(*mask), self.operand(*value), self.optional(*lane));
                self.push(Instruction::Warp(Box::new(Warp { op: Some(*op), target, members, value, lane })));
                return;
            }
        };
        let mut operands = Vec::new();
        op.operands(&mut |operand| operands.push(self.operand(operand)));
        let pc = self.compute(target, operation, &operands);
        self.unit.program.places[pc as usize].is_written = true;
    }

    fn optional(&mut self, value: Option<Value>) -> Register {
        value.map_or(ZERO, |value| self.operand(value))
    }

    /// The bits of an input, unless it differs between work-items.
    fn input(&self, input: Input) -> Result<Option<u64>> {
        let geometry = &self.unit.program.geometry;
        let argument = |parameter: usize| self.unit.arguments.get(parameter);
        let mismatch = || Diagnostic::internal("a launch's arguments do not match its kernel");
        let array = |parameter: usize| argument(parameter).and_then(Argument::as_array).ok_or_else(mismatch);
        let size = match input {
            Input::Argument { parameter, part } => {
                let Some(Argument::Scalar(scalar)) = argument(parameter) else { return Err(mismatch()) };
                return Ok(Some(scalar.parts()[part]));
            }
            Input::Extent { parameter, axis } => *array(parameter)?.shape().get(axis).ok_or_else(mismatch)? as i64,
            Input::Stride { parameter, axis } => {
                let array = array(parameter)?;
                let (bytes, size) = (*array.strides().get(axis).ok_or_else(mismatch)?, array.dtype().size() as isize);
                if bytes % size != 0 && array.shape()[axis] > 1 {
                    let message = "a kernel cannot take an array whose strides are not whole elements";
                    return Err(Diagnostic::error(Code::Unsupported, self.place.span, message).help("pass a copy"));
                }
                (bytes / size) as i64
            }
            Input::Grid(GridValue::GlobalSize, axis) => (geometry.groups[axis] * geometry.local[axis]).into(),
            Input::Grid(GridValue::LocalSize, axis) => geometry.local[axis].into(),
            Input::Grid(GridValue::GroupCount, axis) => geometry.groups[axis].into(),
            Input::Grid(GridValue::GlobalId | GridValue::LocalId | GridValue::GroupId, _) => return Ok(None),
        };
        Ok(Some((size as u32).into()))
    }

    /// Describes the access of the next instruction.
    pub(super) fn site(&mut self, access: &Access, touch: Touch, acquires: bool) -> u32 {
        let axes = access.axes.iter().map(|axis| Axis {
            index: self.operand(axis.index),
            index_type: self.function.dtype(axis.index),
            extent: self.operand(axis.extent),
            stride: self.operand(axis.stride),
            wraps: axis.wraps,
            is_computed: self.known(axis.index).is_none(),
        });
        let (axes, base) = (axes.collect(), self.operand(access.base));
        let pc = self.unit.here();
        let program = &mut self.unit.program;
        let view = &program.views[access.memory];
        let (memory, name, dtype) = (access.memory, access.name.clone(), access.dtype);
        let (region, origin) = (view.region, view.origin);
        program.sites.push(Site {
            pc,
            touch,
            memory,
            region,
            origin,
            name,
            dtype,
            base,
            axes,
            acquires,
            is_idle: false,
        });
        program.sites.len() as u32 - 1
    }
}
