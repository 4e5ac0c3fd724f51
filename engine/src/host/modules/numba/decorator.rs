//! What a decorator gives when it is first called on its options, as in `@cuda.jit(device=True)`.

use std::rc::Rc;

use crate::host::{CallArgs, NativeClass, Object, Result, Value, Vm};
use crate::source::{Code, Diagnostic, Span};

type Apply = dyn Fn(&mut Vm, &Value) -> Result<Value>;

struct Decorator(Box<Apply>);

static DECORATOR: NativeClass = NativeClass::new("numba.Decorator", "Waits for the function to decorate.", &[]);

impl Object for Decorator {
    fn class(&self) -> &'static NativeClass {
        &DECORATOR
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        let args = args.bind(vm, "decorator(func)")?;
        (self.0)(vm, &args[0])
    }
}

pub fn decorator(apply: impl Fn(&mut Vm, &Value) -> Result<Value> + 'static) -> Value {
    Value::object(Decorator(Box::new(apply)))
}

/// Warns of each name in a `**options` that is not among `known`, which are separated by spaces.
pub fn check_options(vm: &mut Vm, decorator: &str, options: &Value, known: &str) {
    let Value::Dict(options) = options else { return };
    for (name, _) in options.named_items() {
        if !known.split(' ').any(|option| *option == *name) {
            let message = format!("{decorator} has no option `{name}`, so it has no effect");
            vm.report(Diagnostic::warning(Code::Type, Span::NONE, message).help("leave it out, or check its spelling"));
        }
    }
}
