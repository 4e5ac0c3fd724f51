//! Frames of functions under `njit`, whose numbers follow Numba's rules.

use std::rc::Rc;

use super::Vm;
use super::frame::Frame;
use crate::front::python::DeclaredType;
use crate::host::bytecode::{Op, Program};
use crate::host::modules::numba::compiled;
use crate::host::{Function, Result};

#[derive(Clone)]
pub struct CompiledCall {
    pub function: Rc<Function>,
    /// What the signature that this call matched gives.
    pub result: Option<DeclaredType>,
}

impl Frame {
    /// Completes the frame of a call, whose first locals are the arguments.
    pub(super) fn prepare_call(&mut self, function: &Rc<Function>) {
        if let Some(options) = &function.compiled {
            let result = compiled::apply_signature(&options.signatures, &mut self.locals);
            self.compiled = Some(Box::new(CompiledCall { function: function.clone(), result }));
        }
        self.prepare(&function.closure);
    }
}

impl Vm {
    /// The running function, if it is under `njit`.
    pub fn compiled_function(&self) -> Option<&Rc<Function>> {
        self.frame.compiled.as_ref().map(|call| &call.function)
    }

    /// Whether the user's code that is running, or that called what is, is under `njit`.
    pub fn follows_numba(&self) -> bool {
        self.user_frame().is_some_and(|frame| frame.compiled.is_some())
    }

    /// Performs `op` by Numba's rules and answers so, or readies its operands for Python's.
    pub(super) fn perform_compiled(&mut self, program: &Program, op: Op) -> Result<bool> {
        let Some(call) = &self.frame.compiled else { return Ok(false) };
        // Python works out `2**64` before Numba sees it.
        let on_literals = matches!(program.ops.get(..self.frame.current), Some([.., Op::Constant(_), Op::Constant(_)]));
        match (op, &mut self.frame.stack[..]) {
            (Op::Binary(op), [.., left, right])
                if let Some(warning) = compiled::narrow_array_warning(op, [left, right]) =>
            {
                self.report(warning)
            }
            (Op::Binary(op) | Op::InPlace(op), [.., left, right]) if !on_literals => {
                if let Some(result) = compiled::integer_operation(op, left, right) {
                    return self.replace(2, [result]).map(|()| true);
                }
            }
            (Op::SetItem, [.., value, array, _]) if let Some(stored) = compiled::stored(value, array) => {
                *value = stored
            }
            (Op::Call(site), [.., callee, value]) => {
                let site = &program.calls[site as usize];
                if (site.spans.len(), site.keywords.len()) == (1, 0)
                    && let Some(cast) = compiled::cast(callee, value)
                {
                    *value = cast;
                }
            }
            (Op::Return, [.., result]) => {
                if let Some(declared) = &call.result {
                    *result = compiled::as_declared(result, declared);
                }
                if self.callers.last().is_none_or(|caller| caller.compiled.is_none()) {
                    *result = compiled::boxed(result);
                }
            }
            _ => {}
        }
        Ok(false)
    }
}
