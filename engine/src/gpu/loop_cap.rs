//! Drivers that cut loops short.
//!
//! Older lavapipe gives a work-item about 65,535 iterations for all its loops together, and from then on silently
//! ends every loop after one turn. So a two-turn loop at each exit of a kernel shows whether that has happened.

use std::cell::Cell;
use std::rc::Rc;

use super::batch::Command;
use super::connection::Connection;
use super::dispatch::Compiled;
use super::transfer_kernels::{Operand, build_kernel};
use crate::device::Refusal;
use crate::ir::{Action, Builder, Input, Kernel, Op, Trap, Value, rewrite};
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::{Code, Diagnostic, Result, Span};

const PROBE_TURNS: u32 = 100_000;

const ADVICE: &str = "use the simulator, or a newer driver";

/// Whether a long loop ends early on this device.
pub(super) async fn probe(connection: &Rc<Connection>) -> Result<bool> {
    let parameters = [("result", DType::UInt32, Some(1)), ("turns", DType::UInt32, None)];
    let kernel = build_kernel("probe_loops", &parameters, |builder, vectors| {
        let turns = builder.emit(DType::UInt32, Op::Input(Input::Argument { parameter: 1, part: 0 }));
        let (made, first) = (count_turns(builder, turns), builder.constant(0));
        let result = vectors[0].at(builder, first);
        builder.push(Action::Store(result, made));
    });
    let launch = || {
        let result = connection.lease(4, true)?;
        let operands = [Operand::Vector(&result.block, 0..4, DType::UInt32), Operand::Scalar(PROBE_TURNS.into())];
        let tag = connection.batch.borrow_mut().unsettled.push(Command::new(None));
        connection.run(&mut Compiled::new(connection, kernel), tag, 1, &operands)?;
        Ok(result)
    };
    let result = launch().map_err(|refusal| match refusal {
        Refusal::Exceeds(error) | Refusal::Failed(error) => error,
        Refusal::Pending(_) => Diagnostic::internal("the loop probe had to wait"),
    })?;
    let complete = Rc::new(Cell::new(false));
    let verdict = Rc::clone(&complete);
    let sink = move |_, bytes: &[u8]| verdict.set(bytes == PROBE_TURNS.to_le_bytes());
    connection.download(&result.block, 0..4, Box::new(sink)).await?;
    Ok(!complete.get())
}

/// The kernel, with a fault wherever a work-item ends after one of its loops was cut.
pub(super) fn with_canaries(kernel: &Kernel) -> Rc<Kernel> {
    let mut kernel = kernel.clone();
    let name = Rc::clone(&kernel.name);
    let canary = |builder: &mut Builder| {
        let span = std::mem::replace(&mut builder.span, Span::NONE);
        let two = builder.constant(2u32);
        let made = count_turns(builder, two);
        let cut = builder.compare(CompareOp::Ne, made, two);
        let message = format!("this device's driver cut the loops of `{name}` short, so its results are wrong");
        let trap = Trap { code: Code::Device, message, values: Vec::new(), help: Some(ADVICE.to_owned()) };
        builder.when(cut, |builder| builder.push(Action::Trap(Rc::new(trap))));
        builder.span = span;
    };
    rewrite(&mut kernel.entry, &mut |state, action| {
        if matches!(action, Action::Return(_)) {
            canary(&mut state.builder);
        }
        state.keep(action);
    });
    let mut builder = Builder::resume(kernel.entry);
    if !builder.is_diverted() {
        canary(&mut builder);
    }
    kernel.entry = builder.finish();
    Rc::new(kernel)
}

pub(super) fn note(launch: Span) -> Diagnostic {
    let message = "this device's driver ends loops early once a work-item has made about 65,000 turns in all";
    Diagnostic::remark(Code::Device, launch, message).note("a launch in which that happens is an error").help(ADVICE)
}

/// A loop that tries to make `turns` turns, and gives how many it made. No optimiser can see through it.
fn count_turns(builder: &mut Builder, turns: Value) -> Value {
    let (counter, label) = (builder.temporary("turns_made", DType::UInt32), builder.label());
    let zero = builder.constant(0u32);
    builder.assign(counter, zero);
    let body = builder.nested(|builder| {
        let before = builder.get(counter);
        let after = builder.binary_with(BinaryOp::Add, before, 1);
        let after = builder.unary(UnaryOp::Opaque, after);
        builder.assign(counter, after);
        let done = builder.compare(CompareOp::Ge, after, turns);
        builder.when(done, |builder| builder.push(Action::Break(label)));
    });
    builder.push(Action::Loop { label, body, continuing: Vec::new() });
    builder.get(counter)
}
