//! A work-item's ids, and what it does together with its group or its warp.

use crate::front::c::lower::Lowerer;
use crate::front::c::lower::operand::Operand;
use crate::front::c::types::promoted;
use crate::ir::{Action, GridValue, Op, Sync, Value, WarpOp};
use crate::scalar::{CompareOp, DType};
use crate::source::Result;

/// Each with its answer for an axis that does not exist.
pub(super) const QUERIES: [(&str, GridValue, i32); 6] = [
    ("get_global_id", GridValue::GlobalId, 0),
    ("get_local_id", GridValue::LocalId, 0),
    ("get_group_id", GridValue::GroupId, 0),
    ("get_global_size", GridValue::GlobalSize, 1),
    ("get_local_size", GridValue::LocalSize, 1),
    ("get_num_groups", GridValue::GroupCount, 1),
];

impl Lowerer<'_> {
    pub(in crate::front::c::lower) fn built_in_variable(&mut self, name: &str) -> Option<Operand> {
        let lanes = self.cuda_vector(name, &[0, 1, 2])?;
        Some(self.numeric(&lanes))
    }

    /// These axes of `threadIdx` or one of its kin.
    pub(in crate::front::c::lower) fn cuda_vector(&mut self, name: &str, axes: &[usize]) -> Option<Vec<Value>> {
        let which = match name {
            "threadIdx" => GridValue::LocalId,
            "blockIdx" => GridValue::GroupId,
            "blockDim" => GridValue::LocalSize,
            "gridDim" => GridValue::GroupCount,
            _ => return None,
        };
        Some(axes.iter().map(|&axis| self.grid_value(which, axis, DType::UInt32)).collect())
    }

    fn grid_value(&mut self, which: GridValue, axis: usize, dtype: DType) -> Value {
        if !self.frame.is_library {
            self.signature.axes = self.signature.axes.max(axis + 1);
        }
        let value = self.builder.grid(which, axis);
        self.counts.insert(value);
        self.cast_number(value, dtype)
    }

    pub(super) fn work_item(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        if name == "get_work_dim" {
            self.signature.reads_rank = true;
            return self.exactly::<0>(name, arguments).map(|_| Some(self.constant(self.launch.rank.max(1) as u32)));
        }
        let Some(&(_, which, beyond)) = QUERIES.iter().find(|(known, ..)| *known == name) else { return Ok(None) };
        let [axis] = self.exactly(name, arguments)?;
        let axis = self.scalar_as(axis, DType::UInt32)?;
        let mut answer = self.builder.constant(beyond as u64);
        for candidate in 0..3 {
            let is_asked = self.builder.compare_with(CompareOp::Eq, axis, candidate as i64);
            if self.integer_of(is_asked) != Some(0) {
                let value = self.grid_value(which, candidate, DType::UInt64);
                answer = self.builder.select(is_asked, value, answer);
            }
        }
        Ok(Some(self.numeric(&[answer])))
    }

    pub(super) fn collective(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        let sync = match name {
            "barrier" => self
                .exactly::<1>(name, arguments)
                .map(|_| Sync::Barrier)
                .map_err(|error| error.help("write `barrier(CLK_LOCAL_MEM_FENCE)`"))?,
            "__syncthreads" | "work_group_barrier" => Sync::Barrier,
            "mem_fence"
            | "read_mem_fence"
            | "write_mem_fence"
            | "atomic_work_item_fence"
            | "__threadfence"
            | "__threadfence_block"
            | "__threadfence_system" => Sync::Fence,
            "__syncwarp" => Sync::Warp(match arguments.first() {
                Some(mask) => self.scalar_as(mask, DType::UInt32)?,
                None => self.builder.constant(u32::MAX),
            }),
            _ => return Ok(self.exchange(name, arguments)?.map(|value| self.numeric(&[value]))),
        };
        self.builder.push(Action::Sync(sync));
        Ok(Some(Operand::VOID))
    }

    fn exchange(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Value>> {
        let op = match name {
            "__syncthreads_count" => {
                let vote = self.exactly(name, arguments).and_then(|[vote]| self.truth(vote))?;
                return Ok(Some(self.builder.emit(DType::Int32, Op::GroupCount(vote))));
            }
            "__activemask" => {
                let mask = self.builder.constant(u32::MAX);
                return Ok(Some(
                    self.builder
                        .emit(DType::UInt32, Op::Warp { op: WarpOp::ActiveMask, mask, value: mask, lane: None }),
                ));
            }
            "__ballot_sync" => {
                let [mask, vote] = self.exactly(name, arguments)?;
                let (mask, value) = (self.scalar_as(mask, DType::UInt32)?, self.truth(vote)?);
                return Ok(Some(
                    self.builder.emit(DType::UInt32, Op::Warp { op: WarpOp::Ballot, mask, value, lane: None }),
                ));
            }
            "__shfl_sync" => WarpOp::Shuffle,
            "__shfl_up_sync" => WarpOp::ShuffleUp,
            "__shfl_down_sync" => WarpOp::ShuffleDown,
            "__shfl_xor_sync" => WarpOp::ShuffleXor,
            _ => return Ok(None),
        };
        // The library has the forms with a width.
        let [mask, value, lane] = arguments else { return Ok(None) };
        let dtype = value.ty.numeric().map_or(DType::Int32, |(dtype, _)| promoted(dtype));
        let (mask, value, lane) =
            (self.scalar_as(mask, DType::UInt32)?, self.scalar_as(value, dtype)?, self.scalar_as(lane, DType::Int32)?);
        Ok(Some(self.builder.emit(dtype, Op::Warp { op, mask, value, lane: Some(lane) })))
    }
}
