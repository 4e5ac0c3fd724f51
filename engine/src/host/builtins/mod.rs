//! The names that need no import, and the methods of the built-in types.

pub mod bytes;
pub mod dict;
mod function;
pub mod iteration;
pub mod number;
pub mod object;
pub mod sequence;
pub mod set;
pub mod text;

use super::classes::*;
use super::{Args, Member, Module, Result, Value, Vm, alias, class, constant, exceptions, unsupported};

pub static BUILTINS: Module = Module::new(
    "builtins",
    "The names that need no import.",
    &[function::ROWS, iteration::ROWS, number::ROWS, CLASSES, exceptions::ROWS],
)
.with_python(&[include_str!("builtins.py")]);

static CLASSES: &[Member] = &[
    class("bool", &BOOL),
    class("bytearray", &BYTEARRAY),
    class("bytes", &BYTES),
    class("classmethod", &CLASS_METHOD),
    class("complex", &COMPLEX),
    class("dict", &DICT),
    class("enumerate", &ENUMERATE),
    class("float", &FLOAT),
    class("frozenset", &FROZENSET),
    class("int", &INT),
    class("list", &LIST),
    class("map", &MAP),
    class("memoryview", &MEMORYVIEW),
    class("object", &OBJECT),
    class("property", &PROPERTY),
    class("range", &RANGE),
    class("set", &SET),
    class("slice", &SLICE),
    class("staticmethod", &STATIC_METHOD),
    class("str", &STR),
    class("super", &SUPER),
    class("tuple", &TUPLE),
    class("type", &TYPE),
    class("zip", &ZIP),
    class("IOError", &OS_ERROR),
    constant("Ellipsis", "`...`", |_| Ok(Value::Ellipsis)),
    constant("NotImplemented", "What an operator's method returns to decline.", |_| Ok(Value::NotImplemented)),
    constant("__debug__", "", |_| Ok(true.into())),
    alias("exit", "sys.exit"),
    alias("quit", "sys.exit"),
    alias("open", "io.open"),
    unsupported("input", "a program has no keyboard: put the value in the code, or pass it in `sys.argv`"),
    unsupported("breakpoint", "use `print`; kernels have a debugger of their own"),
    unsupported("compile", "give the text to `eval` or `exec`"),
    unsupported("help", "`dir(...)` and the reference page list what exists"),
];

/// The subscript protocol of a built-in container, for a subclass to reach through `super()`.
const CONTAINER_ROWS: &[Member] = &[
    super::method("__len__()", "", |vm, args| Ok(vm.len(args.receiver.plain())?.into())),
    super::method("__iter__()", "", |vm, args| vm.iterate(args.receiver.plain())),
    super::method("__contains__(item)", "", |vm, args| Ok(vm.contains(args.receiver.plain(), &args[0])?.into())),
    super::method("__getitem__(index)", "", |vm, args| vm.builtin_item(&args.receiver, &args[0])),
    super::method("__setitem__(index, value)", "", set_item),
    super::method("__delitem__(index)", "", |vm, args| Ok(vm.delete_item(args.receiver.plain(), &args[0])?.into())),
];

fn set_item(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(vm.set_item(args.receiver.plain(), &args[0], args[1].clone())?.into())
}

/// An argument that may be left out although `None` is a value for it: the one item of a `*name` parameter.
fn optional(args: &Args, index: usize) -> Result<Option<Value>> {
    match args.rest(index) {
        [] => Ok(None),
        [value] => Ok(Some(value.clone())),
        _ => Err(super::Error::type_error("too many arguments").in_call_of(args.signature)),
    }
}
