//! Calls, from an op and from a native.

use std::rc::Rc;

use super::frame::{Caller, Frame};
use super::{Generator, Vm};
use crate::host::bytecode::{CallSite, Program};
use crate::host::table::MemberKind;
use crate::host::{CallArgs, Class, Dict, Error, Function, Member, Result, Value};

impl Vm {
    pub fn call(&mut self, function: &Value, args: impl Into<CallArgs>) -> Result<Value> {
        let args = args.into();
        self.once(|vm| vm.invoke(function, args))
    }

    pub fn call_method(&mut self, object: &Value, name: &str, args: impl Into<CallArgs>) -> Result<Value> {
        let method = self.attribute(object, name)?;
        self.call(&method, args)
    }

    /// Calls what a dotted path names.
    pub fn call_path(&mut self, path: &str, args: impl Into<CallArgs>) -> Result<Value> {
        let function = self.import(path)?;
        self.call(&function, args)
    }

    pub fn is_callable(&self, value: &Value) -> bool {
        match value {
            Value::Function(_) | Value::Builtin(_) | Value::Method(_) | Value::Class(_) => true,
            Value::Object(object) => object.is_callable(),
            _ => self.special(value, "__call__").is_some(),
        }
    }

    /// Runs a compiled module or expression in these globals.
    pub(in crate::host) fn run_program(&mut self, program: &Rc<Program>, globals: &Rc<Dict>) -> Result<Value> {
        Ok(self.run_frame(|_| Ok(Some(Frame::new(program.clone(), globals.clone()))))?.unwrap_or_default())
    }

    pub(super) fn call_from_stack(&mut self, site: &CallSite) -> Result<()> {
        let count = site.spans.len() + site.keywords.len();
        let callee = self.frame.peek(count);
        let (function, receiver) = match &callee {
            Value::Method(method) => (&*method.function, Some(&*method.receiver)),
            other => (other, None),
        };
        if let Value::Function(function) = function
            && site.keywords.is_empty()
            && function.program.signature.takes_exactly(count + usize::from(receiver.is_some()))
        {
            let mut frame = self.new_frame(&function.program, &function.globals);
            frame.locals.extend(receiver.cloned().into_iter().chain(self.frame.take(count)).map(Some));
            frame.prepare_call(function);
            return self.start(1, frame);
        }
        let (positional, keywords) = self.frame.top(count).split_at(site.spans.len());
        let args = CallArgs {
            positional: receiver.into_iter().chain(positional).cloned().collect(),
            keywords: site.keywords.iter().cloned().zip(keywords.iter().cloned()).collect(),
        };
        self.call_in_place(count + 1, function, args)
    }

    /// Ends an op by replacing its operands with the result of a call, which for a Python function comes later.
    pub(super) fn call_in_place(&mut self, operands: usize, callee: &Value, args: CallArgs) -> Result<()> {
        if let Value::Function(function) = callee {
            let frame = self.function_frame(function, args)?;
            return self.start(operands, frame);
        }
        let result = self.invoke(callee, args)?;
        self.replace(operands, [result])
    }

    pub(super) fn start(&mut self, operands: usize, frame: Frame) -> Result<()> {
        if frame.program.is_generator {
            return self.replace(operands, [Generator::value(frame)]);
        }
        self.check_call_depth()?;
        self.replace(operands, [])?;
        self.push_frame(frame, Caller::Python);
        Ok(())
    }

    fn function_frame(&mut self, function: &Rc<Function>, args: CallArgs) -> Result<Frame> {
        let program = &function.program;
        let mut frame = self.new_frame(program, &function.globals);
        let default = |index: usize| function.defaults[index].as_deref().cloned();
        program.signature.bind(&program.qualified_name, args, default, &mut frame.locals)?;
        frame.prepare_call(function);
        Ok(frame)
    }

    fn invoke(&mut self, callee: &Value, mut args: CallArgs) -> Result<Value> {
        match callee {
            Value::Function(function) if function.program.is_generator => {
                self.function_frame(function, args).map(Generator::value)
            }
            Value::Function(function) => {
                Ok(self.run_frame(|vm| vm.function_frame(function, args).map(Some))?.unwrap_or_default())
            }
            Value::Method(method) => {
                args.positional.insert(0, method.receiver.0.clone());
                self.deeper(|vm| vm.invoke(&method.function, args))
            }
            Value::Builtin(builtin) if matches!(builtin.member.kind, MemberKind::Method(_)) => {
                if args.positional.is_empty() {
                    return Err(Error::type_error(format!("unbound method {}() needs an argument", builtin.path())));
                }
                let receiver = args.positional.remove(0);
                self.call_row(builtin.member, receiver, args)
            }
            Value::Builtin(builtin) => self.call_row(builtin.member, Value::None, args),
            Value::Class(Class::Native(class)) if let Some(constructor) = &class.constructor => {
                self.call_row(constructor, callee.clone(), args)
            }
            Value::Class(class) => self.instantiate(class, args),
            Value::Object(object) => object.clone().call(self, args),
            _ => self.call_special(callee, "__call__", args)?.ok_or_else(|| not_callable(callee)),
        }
    }

    pub(in crate::host) fn call_row(&mut self, row: &Member, receiver: Value, args: CallArgs) -> Result<Value> {
        let (MemberKind::Function(call) | MemberKind::Method(call) | MemberKind::Property(call)) = row.kind else {
            return Err(Error::type_error(format!("'{}' is not callable", row.name)));
        };
        let args = match row.kind {
            MemberKind::Property(_) => self.bind_native("()", receiver, args)?,
            _ => self.bind_native(row.signature, receiver, args)?,
        };
        call(self, &args)
    }
}

fn not_callable(value: &Value) -> Error {
    let error = Error::type_error(format!("'{}' object is not callable", value.type_name()));
    match value {
        Value::List(_) | Value::Tuple(_) | Value::Dict(_) => error.help("an item is taken with `[...]`, not `(...)`"),
        Value::Int(_) | Value::Float(_) => {
            error.help("is a `*` missing before the `(`, or does a variable hide a function of the same name?")
        }
        Value::Module(module) => error.help(format!("call a function of the module: `{}.name(...)`", module.path)),
        _ => error,
    }
}
