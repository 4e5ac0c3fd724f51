//! `object`, `type`, functions, descriptors and the base of exceptions.

use std::rc::Rc;

use crate::host::protocol::Descriptor;
use crate::host::value::{Held, Instance};
use crate::host::{
    Args, CallArgs, Class, Error, Function, Member, NativeClass, Result, Value, Vm, function, method, property,
};
use crate::source::Code;
use crate::syntax::{self, CompareOperator, ParameterKind};

pub static OBJECT: NativeClass = NativeClass::new(
    "object",
    "The base of all classes.",
    &[&[
        property("__class__", "", |_, args| Ok(Value::Class(args.receiver.class()))),
        property("__dict__", "", |_, args| match &args.receiver {
            Value::Instance(instance) => Ok(Value::Dict(instance.attributes.clone())),
            Value::Function(function) => Ok(Value::Dict(function.attributes.clone())),
            Value::Class(Class::Defined(class)) => Ok(Value::Dict(class.attributes.copy())),
            other => Err(Error::attribute_error(format!("'{}' object has no attribute '__dict__'", other.type_name()))),
        }),
        function("__new__(cls, /, *args, **kwargs)", "", |vm, args| match &args[0] {
            Value::Class(class) => vm.allocate(class, CallArgs::forwarded(&args[1], &args[2])),
            other => Err(Error::expected("a class", other)),
        }),
        method("__init__()", "", |_, _| Ok(Value::None)),
        function("__init_subclass__()", "", |_, _| Ok(Value::None)),
        method("__setattr__(name, value)", "", |vm, args| {
            let name: Rc<str> = args.get(vm, 0)?;
            Ok(vm.store_attribute(&args.receiver, &name, args[1].clone())?.into())
        }),
        method("__repr__()", "", |vm, args| Ok(vm.builtin_repr(&args.receiver)?.into())),
        method("__str__()", "", |vm, args| Ok(vm.builtin_str(&args.receiver)?.into())),
        method("__format__(spec)", "", |vm, args| {
            let (value, spec) = (without_methods(&args.receiver), args.get::<Rc<str>>(vm, 0)?);
            Ok(value.map_or(Ok(String::new()), |value| vm.format(value, &spec))?.into())
        }),
        method("__eq__(other)", "", |vm, args| match without_methods(&args.receiver) {
            Some(value) => vm.compare(CompareOperator::Equal, value, args[0].plain()),
            None => Ok(if args.receiver.is(&args[0]) { true.into() } else { Value::NotImplemented }),
        }),
        method("__hash__()", "", |vm, args| match without_methods(&args.receiver) {
            Some(value) => Ok(vm.hash(value)?.into()),
            None => Ok(args.receiver.address().into()),
        }),
    ]],
);

pub static TYPE: NativeClass = NativeClass::new(
    "type",
    "The class of a value.",
    &[&[
        property("__name__", "", |_, args| Ok(class(args)?.name().into())),
        property("__qualname__", "", |_, args| Ok(class(args)?.name().into())),
        property("__doc__", "", |_, args| {
            Ok(if let Class::Native(class) = class(args)? { class.doc.into() } else { Value::None })
        }),
        property("__module__", "", |_, args| Ok(module_of(&args.receiver))),
        property("__mro__", "", |_, args| {
            Ok(Value::tuple(class(args)?.resolution_order().into_iter().map(Value::Class)))
        }),
        property("__bases__", "", |_, args| match class(args)? {
            Class::Defined(class) => Ok(Value::tuple(class.bases.iter().cloned().map(Value::Class))),
            native => Ok(Value::tuple(native.resolution_order().get(1).cloned().map(Value::Class))),
        }),
        method("mro()", "The class and its ancestors.", |_, args| {
            Ok(Value::list(class(args)?.resolution_order().into_iter().map(Value::Class)))
        }),
    ]],
)
.constructor("type(value, bases=None, attributes=None, /)", |vm, args| {
    let Value::Dict(attributes) = &args[2] else { return Ok(Value::Class(args[0].class())) };
    let (name, bases): (Rc<str>, Vec<Value>) = args.unpack(vm)?;
    let class = vm.once(|vm| {
        let attributes = attributes.copy();
        attributes.set_str("__qualname__", name.clone().into());
        attributes.set_str("__module__", attributes.get_str("__module__").unwrap_or("__main__".into()));
        vm.define_class(name, &bases, attributes)
    })?;
    vm.announce_class(&class, Vec::new()).map(|()| class)
});

pub static FUNCTION: NativeClass = NativeClass::new(
    "function",
    "",
    &[&[
        property("__name__", "", |_, args| Ok(defined(args)?.program.name.clone().into())),
        property("__qualname__", "", |_, args| Ok(defined(args)?.program.qualified_name.clone().into())),
        property("__doc__", "", |_, args| Ok(syntax::docstring(&defined(args)?.definition.body).cloned().into())),
        property("__module__", "", |_, args| Ok(defined(args)?.globals.get_str("__name__").into())),
        property("__globals__", "", |_, args| Ok(Value::Dict(defined(args)?.globals.clone()))),
        property("__defaults__", "", |_, args| {
            let function = defined(args)?;
            let defaults = function.definition.parameters.iter().zip(&function.defaults);
            let defaults = defaults.filter(|(parameter, _)| parameter.kind != ParameterKind::KeywordOnly);
            let defaults: Vec<Value> = defaults.filter_map(|(_, default)| default.as_deref().cloned()).collect();
            Ok((!defaults.is_empty()).then(|| Value::tuple(defaults)).into())
        }),
        CALL,
    ]],
);

pub static BUILTIN_FUNCTION: NativeClass = NativeClass::new(
    "builtin_function_or_method",
    "",
    &[&[
        property("__name__", "", |_, args| Ok(row(args).map(|row| row.name).into())),
        property("__qualname__", "", |_, args| Ok(row(args).map(|row| row.name).into())),
        property("__doc__", "", |_, args| Ok(row(args).map(|row| row.doc).into())),
        property("__module__", "", |_, args| Ok(module_of(&args.receiver))),
        CALL,
    ]],
);

pub static METHOD: NativeClass = NativeClass::new(
    "method",
    "",
    &[&[
        property("__self__", "", |_, args| Ok(bound_part(args, 0))),
        property("__func__", "", |_, args| Ok(bound_part(args, 1))),
        CALL,
    ]],
)
.constructor("method(function, instance)", |_, args| Ok(Value::bound(args[0].clone(), args[1].clone())));

const CALL: Member = method("__call__(*args, **kwargs)", "", |vm, args| {
    vm.call(&args.receiver, CallArgs::forwarded(&args[0], &args[1]))
});

pub static SUPER: NativeClass = NativeClass::new("super", "The methods of the base classes.", &[])
    .constructor("super(cls, instance, /)", |vm, args| vm.super_of(&args[0], &args[1]));

pub static PROPERTY: NativeClass = NativeClass::new(
    "property",
    "An attribute that a method computes.",
    &[&[
        method("getter(function)", "With this getter.", |_, args| with_accessor(args, 0)),
        method("setter(function)", "With this setter.", |_, args| with_accessor(args, 1)),
        method("deleter(function)", "With this deleter.", |_, args| with_accessor(args, 2)),
        property("fget", "The getter.", |_, args| accessors(args).map(|[get, ..]| get)),
        property("fset", "The setter.", |_, args| accessors(args).map(|[_, set, _]| set)),
    ]],
)
.constructor("property(fget=None, fset=None, fdel=None, doc=None)", |_, args| {
    Ok(property_of([0, 1, 2].map(|index| args[index].clone())))
});

pub static STATIC_METHOD: NativeClass = NativeClass::new("staticmethod", "A method that takes no `self`.", &[])
    .constructor("staticmethod(function, /)", |_, args| Ok(Value::object(Descriptor::Static(Held(args[0].clone())))));

pub static CLASS_METHOD: NativeClass = NativeClass::new("classmethod", "A method that takes the class.", &[])
    .constructor("classmethod(function, /)", |_, args| {
        Ok(Value::object(Descriptor::ClassMethod(Held(args[0].clone()))))
    });

pub static BASE_EXCEPTION: NativeClass = NativeClass::new(
    "BaseException",
    "The base of all exceptions.",
    &[&[
        method("__init__(*args)", "", |_, args| {
            exception(args)?.attributes.set_str("args", args[0].clone());
            Ok(Value::None)
        }),
        property("__cause__", "", |_, _| Ok(Value::None)),
        property("__context__", "", |_, _| Ok(Value::None)),
        property("__traceback__", "", |_, _| Ok(Value::None)),
        method("with_traceback(traceback, /)", "Itself.", |_, args| Ok(args.receiver.clone())),
        method("add_note(note, /)", "Adds a line to its report.", |vm, args| {
            let note = args.get(vm, 0)?;
            exception(args)?.failure.borrow_mut().get_or_insert_default().notes.push(note);
            Ok(Value::None)
        }),
    ]],
)
.code(Code::Value);

/// `StopIteration.value` and `SystemExit.code`.
pub fn first_argument(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(exception(args)?.arguments().first().into())
}

/// The built-in value that the receiver is or extends.
fn without_methods(receiver: &Value) -> Option<&Value> {
    Some(receiver.plain()).filter(|value| !matches!(value, Value::Instance(_)))
}

fn module_of(value: &Value) -> Value {
    value.path().as_deref().and_then(|path| path.rsplit_once('.')).map(|(module, _)| module).into()
}

fn class(args: &Args) -> Result<&Class> {
    if let Value::Class(class) = &args.receiver { Ok(class) } else { Err(Error::expected("a class", &args.receiver)) }
}

fn defined(args: &Args) -> Result<&Function> {
    if let Value::Function(function) = &args.receiver {
        Ok(function)
    } else {
        Err(Error::expected("a function", &args.receiver))
    }
}

fn exception(args: &Args) -> Result<&Instance> {
    if let Value::Instance(exception) = &args.receiver {
        Ok(exception)
    } else {
        Err(Error::expected("an exception", &args.receiver))
    }
}

fn row(args: &Args) -> Option<&'static Member> {
    if let Value::Builtin(builtin) = &args.receiver { Some(builtin.member) } else { None }
}

fn bound_part(args: &Args, part: usize) -> Value {
    if let Value::Method(method) = &args.receiver {
        [&method.receiver, &method.function][part].0.clone()
    } else {
        Value::None
    }
}

fn property_of(accessors: [Value; 3]) -> Value {
    let [get, set, delete] = accessors.map(Held);
    Value::object(Descriptor::Property { get, set, delete })
}

fn accessors(args: &Args) -> Result<[Value; 3]> {
    match args.receiver.downcast() {
        Some(Descriptor::Property { get, set, delete }) => Ok([get, set, delete].map(|accessor| accessor.0.clone())),
        _ => Err(Error::expected("a property", &args.receiver)),
    }
}

fn with_accessor(args: &Args, index: usize) -> Result<Value> {
    let mut accessors = accessors(args)?;
    accessors[index] = args[0].clone();
    Ok(property_of(accessors))
}
