//! Sends faults and printed values to the host through the status buffer.
//!
//! The header holds the first fault and the state of the print log; the log's records follow it.

use std::rc::Rc;

use super::memory::cell;
use super::small::to_word;
use super::uniforms::{Origin, Parameters};
use crate::ir::*;
use crate::scalar::{AtomicOp, BinaryOp, CompareOp, DType};
use crate::source::limits;

/// The words of the status buffer.
pub(crate) mod word {
    /// Not zero once a work-item has failed.
    pub(crate) const FAILED: usize = 0;
    /// Words of the log that were asked for, and the end of the last record that fitted.
    pub(crate) const ASKED: usize = 1;
    pub(crate) const LOGGED: usize = 2;
    /// The fault: its tag, its site, the work-item's three global ids, then its values.
    pub(crate) const FAULT: usize = 3;
    /// Records of a tag, a site and values.
    pub(crate) const LOG: usize = 16;
}

/// A `Trap` or `Print` of the kernel. A value takes one word of its record, or two if it has 64 bits.
#[derive(Debug)]
pub(crate) struct Site {
    pub statement: Statement,
    pub dtypes: Vec<DType>,
}

pub(super) fn has_failed(builder: &mut Builder, status: MemoryId) -> Value {
    let access = header(builder, status, word::FAILED);
    let failed = builder.load(access);
    builder.compare_with(CompareOp::Ne, failed, 0)
}

fn header(builder: &mut Builder, status: MemoryId, word: usize) -> Access {
    let base = builder.constant(word as i32);
    cell(status, "status", DType::UInt32, base)
}

/// Puts the work-item's global id before each trap's values.
pub(super) fn name_work_items(function: &mut Function) {
    rewrite(function, &mut |state, mut action| {
        if let Action::Trap(trap) = &mut action {
            let ids = [0, 1, 2].map(|axis| state.builder.grid(GridValue::GlobalId, axis));
            Rc::make_mut(trap).values.splice(0..0, ids);
        }
        state.keep(action);
    });
}

pub(super) fn lower_reports(function: &mut Function, status: MemoryId, parameters: &mut Parameters) -> Vec<Site> {
    let mut sites = vec![];
    let mut reporters: [Option<Rc<Function>>; word::LOG - word::FAULT + 1] = Default::default();
    rewrite(function, &mut |state, action| {
        let builder = &mut state.builder;
        if !matches!(action, Action::Trap(_) | Action::Print(_)) {
            return builder.push(action);
        }
        let is_fault = matches!(action, Action::Trap(_));
        let mut record = vec![
            parameters.uniform(builder, "launch_tag", DType::UInt32, Origin::Tag),
            builder.constant(sites.len() as u32),
        ];
        let (mut values, mut dtypes) = (vec![], vec![]);
        action.operands(&mut |value| {
            values.push(value);
            dtypes.push(builder.dtype(value));
        });
        for value in values {
            match builder.dtype(value).size() {
                8 => record.extend(builder.halves(value)),
                _ => record.push(to_word(builder, value)),
            }
        }
        if is_fault {
            record.truncate(word::LOG - word::FAULT);
            builder.call(reporters[record.len()].get_or_insert_with(|| reporter(status, record.len())), &record);
            builder.push(Action::Return(vec![]));
        } else {
            log(builder, status, &record);
        }
        sites.push(Site { statement: Statement { action, span: builder.span }, dtypes });
    });
    sites
}

/// The function that writes a fault of this many words, unless one came before it.
fn reporter(status: MemoryId, words: usize) -> Rc<Function> {
    let mut builder = Builder::new("report_fault");
    let names = ["tag", "site", "x", "y", "z"].into_iter().chain(std::iter::repeat("detail"));
    let record: Vec<Value> = names.take(words).map(|name| builder.parameter(name, DType::UInt32)).collect();
    let (failed, one) = (header(&mut builder, status, word::FAILED), builder.constant(1u32));
    let earlier = builder.atomic(AtomicOp::Exchange, failed, one, None);
    let is_first = builder.compare_with(CompareOp::Eq, earlier, 0);
    builder.when(is_first, |builder| {
        for (index, &value) in record.iter().enumerate() {
            let access = header(builder, status, word::FAULT + index);
            builder.push(Action::Store(access, value));
        }
    });
    Rc::new(builder.finish())
}

fn log(builder: &mut Builder, status: MemoryId, record: &[Value]) {
    let capacity = i64::from(limits::PRINT_LOG_WORDS);
    let asked = header(builder, status, word::ASKED);
    // Nobody asks once the log is full, so the count cannot wrap.
    let so_far = builder.load(asked.clone());
    let is_open = builder.compare_with(CompareOp::Le, so_far, capacity);
    builder.when(is_open, |builder| {
        let length = builder.constant(record.len() as u32);
        let start = builder.atomic(AtomicOp::Add, asked, length, None);
        let end = builder.binary(BinaryOp::Add, start, length);
        let fits = builder.compare_with(CompareOp::Le, end, capacity);
        builder.when(fits, |builder| {
            let logged = header(builder, status, word::LOGGED);
            builder.atomic(AtomicOp::Max, logged, end, None);
            let start = builder.cast(start, DType::Int32);
            for (index, &value) in record.iter().enumerate() {
                let base = builder.binary_with(BinaryOp::Add, start, (word::LOG + index) as i64);
                builder.push(Action::Store(cell(status, "status", DType::UInt32, base), value));
            }
        });
    });
}
