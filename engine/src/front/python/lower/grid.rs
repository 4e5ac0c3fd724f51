//! Where a work-item is in the launch, and what it does together with others: barriers, votes and shuffles.

use super::arguments::Arguments;
use super::{Lowering, counted, error, type_error};
use crate::front::python::Fact;
use crate::front::python::dialect::{Collective, Grid};
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Number, Value};
use crate::ir::{self, Action, Dialect, GridValue, Op, Sync, WarpOp};
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::{Code, Result};

const WARP_SIZE: i64 = 32;

impl Lowering<'_> {
    pub(super) fn grid(&mut self, what: Grid, name: &str, arguments: Arguments) -> Result<Value> {
        match what {
            Grid::Axes(which) => {
                let [count] = arguments.bind(name, ["ndim"], 1)?;
                match self.constant_integer(&count) {
                    Some(1) => Ok(Value::int(self.along(which, 0))),
                    Some(count @ 2..=3) => {
                        Ok(Value::tuple((0..count as usize).map(|axis| Value::int(self.along(which, axis)))))
                    }
                    _ => Err(type_error(format!("`{name}` takes the number of dimensions: a constant 1, 2 or 3"))
                        .help(format!("write `i = {name}(1)` or `x, y = {name}(2)`"))),
                }
            }
            Grid::Dimension(which) => {
                let [dimension] = arguments.bind(name, ["dim"], usize::from(self.dialect != Dialect::Dpex))?;
                let dimension = if dimension.is_none() { self.python_number(0i64) } else { dimension };
                self.along_dimension(which, &dimension)
            }
            _ => arguments.bind(name, [], 0).map(|[]| self.grid_property(what)),
        }
    }

    fn along(&mut self, which: GridValue, axis: usize) -> ir::Value {
        let value = self.builder.grid(which, axis);
        self.builder.cast(value, DType::Int64)
    }

    fn rank(&mut self) -> usize {
        self.fact(Fact::Rank, 3).map_or(3, |rank| rank.clamp(1, 3) as usize)
    }

    fn along_dimension(&mut self, which: GridValue, dimension: &Value) -> Result<Value> {
        let axes: Vec<usize> =
            if self.dialect == Dialect::Dpex { (0..self.rank()).rev().collect() } else { vec![0, 1, 2] };
        let Some(known) = self.constant_integer(dimension) else {
            let all = Value::tuple(axes.into_iter().map(|axis| Value::int(self.along(which, axis))));
            return self.subscript(&all, dimension);
        };
        let axis = usize::try_from(known).ok().and_then(|known| axes.get(known)).ok_or_else(|| {
            let has = counted(axes.len(), "dimension", "dimensions");
            error(Code::Launch, format!("the kernel asks about dimension {known}, but the launch has at most {has}"))
                .help("dimensions are counted from 0; give the range one size for each")
        })?;
        Ok(Value::int(self.along(which, *axis)))
    }

    fn grid_property(&mut self, what: Grid) -> Value {
        if let Grid::IsGroupLeader | Grid::IsWarpLeader = what {
            let id = if what == Grid::IsWarpLeader { self.grid_integer(Grid::Lane) } else { self.linear_local_id() };
            return Value::boolean(self.builder.compare_with(CompareOp::Eq, id, 0));
        }
        let value = self.grid_integer(what);
        if what == Grid::LowerLanes { mask_value(self.builder.cast(value, DType::UInt32)) } else { Value::int(value) }
    }

    fn linear_local_id(&mut self) -> ir::Value {
        self.grid_integer(Grid::LinearId(GridValue::LocalId, GridValue::LocalSize))
    }

    fn grid_integer(&mut self, what: Grid) -> ir::Value {
        use BinaryOp::*;
        let rank = if self.dialect == Dialect::Dpex { self.rank() } else { 3 };
        let (op, left, right) = match what {
            Grid::Axis(which, axis) => return self.along(which, axis),
            Grid::Rank => {
                let rank = self.rank();
                return self.builder.constant(rank as i64);
            }
            Grid::LinearId(which, size) => {
                let slowest = self.along(which, rank - 1);
                return (0..rank - 1).rev().fold(slowest, |outer, axis| {
                    let (size, id) = (self.along(size, axis), self.along(which, axis));
                    let before = self.builder.binary(Mul, outer, size);
                    self.builder.binary(Add, before, id)
                });
            }
            Grid::LinearSize(which) => {
                let first = self.along(which, 0);
                return (1..rank).fold(first, |product, axis| {
                    let size = self.along(which, axis);
                    self.builder.binary(Mul, product, size)
                });
            }
            Grid::Lane => (And, self.linear_local_id(), WARP_SIZE - 1),
            Grid::Warp => (FloorDiv, self.linear_local_id(), WARP_SIZE),
            Grid::LowerLanes => {
                let (one, lane) = (self.builder.constant(1i64), self.grid_integer(Grid::Lane));
                (Sub, self.builder.binary(Shl, one, lane), 1)
            }
            Grid::WarpCount => {
                let size = self.grid_integer(Grid::LinearSize(GridValue::LocalSize));
                (FloorDiv, self.builder.binary_with(Add, size, WARP_SIZE - 1), WARP_SIZE)
            }
            Grid::WarpLanes => {
                let (size, id) = (self.grid_integer(Grid::LinearSize(GridValue::LocalSize)), self.linear_local_id());
                let first = self.builder.binary_with(And, id, -WARP_SIZE);
                (Min, self.builder.binary(Sub, size, first), WARP_SIZE)
            }
            _ => return self.builder.constant(WARP_SIZE),
        };
        self.builder.binary_with(op, left, right)
    }

    pub(super) fn collective(&mut self, what: Collective, name: &str, arguments: Arguments) -> Result<Value> {
        let everyone = self.builder.constant(u32::MAX);
        let sync = match what {
            Collective::Barrier if self.dialect == Dialect::Cuda => {
                arguments.bind(name, [], 0).map(|[]| Sync::Barrier)?
            }
            Collective::Barrier => Sync::Barrier,
            Collective::Fence if self.dialect == Dialect::Cuda => arguments.bind(name, [], 0).map(|[]| Sync::Fence)?,
            Collective::Fence => Sync::Fence,
            Collective::GridBarrier => arguments.bind(name, [], 0).map(|[]| Sync::Grid)?,
            Collective::SubGroupBarrier => Sync::Warp(everyone),
            Collective::WarpBarrier => match arguments.bind(name, ["mask"], 0)? {
                [mask] if mask.is_none() => Sync::Warp(everyone),
                [mask] => Sync::Warp(self.lane_mask(&mask)?),
            },
            Collective::BarrierCount | Collective::BarrierAll | Collective::BarrierAny => {
                let [predicate] = arguments.bind(name, ["predicate"], 1)?;
                if !matches!(&predicate, Value::Number(number) if number.ty.dtype.is_integer()) {
                    let help = format!("write `{name}(1 if condition else 0)`");
                    self.beyond_cuda(Code::Type, "a predicate that is not an integer", &help);
                }
                return self.group_vote(what, &predicate);
            }
            Collective::Warp(WarpOp::ActiveMask) => {
                let [] = arguments.bind(name, [], 0)?;
                return Ok(mask_value(self.warp_mask(WarpOp::ActiveMask, everyone, everyone)));
            }
            Collective::Warp(op @ (WarpOp::Shuffle | WarpOp::ShuffleUp | WarpOp::ShuffleDown | WarpOp::ShuffleXor)) => {
                let lane = match op {
                    WarpOp::Shuffle => "src_lane",
                    WarpOp::ShuffleXor => "lane_mask",
                    _ => "delta",
                };
                return self.shuffle(op, arguments.bind(name, ["mask", "value", lane], 3)?);
            }
            _ => return self.warp_vote(what, arguments.bind(name, ["mask", "predicate"], 2)?),
        };
        self.builder.push(Action::Sync(sync));
        Ok(Value::NONE)
    }

    fn group_vote(&mut self, what: Collective, predicate: &Value) -> Result<Value> {
        let truth = self.truth(predicate)?;
        let builder = &mut self.builder;
        let vote = if what == Collective::BarrierAll { builder.not(truth) } else { truth };
        let count = builder.emit(DType::Int32, Op::GroupCount(vote));
        let result = match what {
            Collective::BarrierAll => builder.compare_with(CompareOp::Eq, count, 0),
            Collective::BarrierAny => builder.compare_with(CompareOp::Ne, count, 0),
            _ => count,
        };
        Ok(Value::int(builder.cast(result, DType::Int64)))
    }

    fn lane_mask(&mut self, mask: &Value) -> Result<ir::Value> {
        let mask = self.integer(mask, "the mask of lanes")?;
        Ok(self.builder.cast(mask, DType::UInt32))
    }

    fn warp_mask(&mut self, op: WarpOp, mask: ir::Value, value: ir::Value) -> ir::Value {
        self.builder.emit(DType::UInt32, Op::Warp { op, mask, value, lane: None })
    }

    fn shuffle(&mut self, op: WarpOp, [mask, value, lane]: [Value; 3]) -> Result<Value> {
        let (mask, number, lane) = (self.lane_mask(&mask)?, self.number(&value)?, self.integer(&lane, "the lane")?);
        let lane = Some(self.builder.cast(lane, DType::Int32));
        let mut exchange = |value| self.builder.emit(number.ty.dtype.real(), Op::Warp { op, mask, value, lane });
        Ok(Number { ty: number.ty, real: exchange(number.real), imaginary: number.imaginary.map(exchange) }.into())
    }

    fn warp_vote(&mut self, what: Collective, [mask, value]: [Value; 2]) -> Result<Value> {
        let mask = self.lane_mask(&mask)?;
        if let Collective::Warp(WarpOp::MatchAny) | Collective::MatchAll = what {
            let value = self.real_number(&value, "a match")?.real;
            let equal = self.warp_mask(WarpOp::MatchAny, mask, value);
            if what != Collective::MatchAll {
                return Ok(self.signed_mask(equal));
            }
            let (yes, none) = (self.builder.constant(true), self.builder.constant(0u32));
            let present = self.warp_mask(WarpOp::Ballot, mask, yes);
            let all_match = self.builder.compare(CompareOp::Eq, equal, present);
            let matching = self.builder.select(all_match, mask, none);
            return Ok(Value::tuple([self.signed_mask(matching), Value::boolean(all_match)]));
        }
        let truth = self.truth(&value)?;
        let falsity = self.builder.not(truth);
        let mut nobody = |vote| {
            let voters = self.warp_mask(WarpOp::Ballot, mask, vote);
            self.builder.compare_with(CompareOp::Eq, voters, 0)
        };
        Ok(Value::boolean(match what {
            Collective::VoteAll => nobody(falsity),
            Collective::VoteAny => {
                let none = nobody(truth);
                self.builder.not(none)
            }
            Collective::VoteEqual => {
                let (none, all) = (nobody(truth), nobody(falsity));
                self.builder.binary(BinaryOp::Or, none, all)
            }
            _ => {
                let voters = self.warp_mask(WarpOp::Ballot, mask, truth);
                return Ok(self.signed_mask(voters));
            }
        }))
    }

    /// Numba's ballots and matches are int32, so a full warp is -1.
    fn signed_mask(&mut self, mask: ir::Value) -> Value {
        Number::new(NumberType::element(DType::Int32), self.builder.cast(mask, DType::Int32)).into()
    }
}

fn mask_value(mask: ir::Value) -> Value {
    Number::new(NumberType::element(DType::UInt32), mask).into()
}
