//! Built-in functions that print, inspect and evaluate.

use std::rc::Rc;

use super::optional;
use crate::host::bytecode::{compile_expression, compile_module};
use crate::host::protocol::escape_non_ascii;
use crate::host::{Args, Class, Dict, Error, Member, Result, Value, Vm, function};
use crate::sorting::Arrange;
use crate::syntax;

pub static ROWS: &[Member] = &[
    function("print(*values, sep=' ', end='\\n', file=None, flush=False)", "Writes the values as text.", print),
    function("len(value, /)", "The number of items.", |vm, args| Ok(vm.len(&args[0])?.into())),
    function("repr(value, /)", "The value as it would be written in a program.", |vm, args| {
        Ok(vm.repr(&args[0])?.into())
    }),
    function("ascii(value, /)", "`repr`, with escapes for all but ASCII.", |vm, args| {
        Ok(escape_non_ascii(&vm.repr(&args[0])?).into())
    }),
    function("format(value, spec='', /)", "The value as `f\"{value:spec}\"` shows it.", |vm, args| {
        let spec: Rc<str> = args.get(vm, 1)?;
        Ok(vm.format(&args[0], &spec)?.into())
    }),
    function("hash(value, /)", "The hash that dicts and sets use.", |vm, args| Ok(vm.hash(&args[0])?.into())),
    function("id(value, /)", "A number that no other living object has.", |vm, args| match args[0].address() {
        Some(address) => Ok(address.into()),
        None => Ok(vm.hash(&args[0])?.into()),
    }),
    function("callable(value, /)", "Whether it can be called.", |vm, args| Ok(vm.is_callable(&args[0]).into())),
    function("isinstance(value, classes, /)", "Whether it is of the class, or of one in a tuple.", |vm, args| {
        Ok(belongs(vm, &args[0].class(), &args[1], Some(&args[0]))?.into())
    }),
    function("issubclass(cls, classes, /)", "Whether it extends the class, or one in a tuple.", |vm, args| {
        let Value::Class(class) = &args[0] else { return Err(Error::type_error("issubclass() arg 1 must be a class")) };
        Ok(belongs(vm, class, &args[1], None)?.into())
    }),
    function("getattr(value, name, /, *default)", "The attribute, or the default if there is none.", |vm, args| {
        let name: Rc<str> = args.get(vm, 1)?;
        match optional(args, 2)? {
            Some(default) => Ok(vm.find_attribute(&args[0], &name)?.unwrap_or(default)),
            None => vm.attribute(&args[0], &name),
        }
    }),
    function("hasattr(value, name, /)", "Whether it has the attribute.", |vm, args| {
        let name: Rc<str> = args.get(vm, 1)?;
        Ok(vm.find_attribute(&args[0], &name)?.is_some().into())
    }),
    function("setattr(value, name, attribute, /)", "Sets an attribute.", |vm, args| {
        let name: Rc<str> = args.get(vm, 1)?;
        Ok(vm.set_attribute(&args[0], &name, args[2].clone())?.into())
    }),
    function("delattr(value, name, /)", "Removes an attribute.", |vm, args| {
        let name: Rc<str> = args.get(vm, 1)?;
        Ok(vm.delete_attribute(&args[0], &name)?.into())
    }),
    function("dir(*value)", "The names of its attributes, or of the variables here.", |vm, args| {
        let mut names = match optional(args, 0)? {
            Some(value) => vm.attribute_names(&value),
            None => vm.current_locals().named_items().iter().map(|(name, _)| name.to_string()).collect(),
        };
        names.arrange();
        names.dedup();
        Ok(Value::list(names))
    }),
    function("vars(*value)", "The dict of its attributes.", |vm, args| match optional(args, 0)? {
        Some(value) => vm.attribute(&value, "__dict__"),
        None => Ok(Value::Dict(vm.current_locals())),
    }),
    function("globals()", "The dict of the top-level variables.", |vm, _| Ok(Value::Dict(vm.current_globals()))),
    function("locals()", "A dict of the variables here.", |vm, _| Ok(Value::Dict(vm.current_locals()))),
    function("eval(source, globals=None, locals=None, /)", "The value of an expression given as text.", |vm, args| {
        let source: Rc<str> = args.get(vm, 0)?;
        let program = compile_expression(&syntax::parse_expression(source.trim())?)?;
        let variables = match (dict_argument(&args[1])?, dict_argument(&args[2])?) {
            (Some(globals), None) => globals,
            (globals, locals) => overlay(globals.unwrap_or_else(|| vm.visible_variables()), locals),
        };
        vm.run_program(&program, &variables)
    }),
    function("exec(source, globals=None, locals=None, /)", "Runs statements given as text.", exec),
    function("__import__(name)", "", |vm, args| {
        let name: Rc<str> = args.get(vm, 0)?;
        vm.import(&name)
    }),
    function("chr(code, /)", "The character with this code.", |vm, args| {
        let letter = u32::try_from(vm.int(&args[0])?).ok().and_then(char::from_u32);
        Ok(letter.ok_or_else(|| Error::value_error("chr() arg not in range(0x110000)"))?.into())
    }),
    function("ord(character, /)", "The code of a character.", |vm, args| match (args[0].plain(), vm.len(&args[0])?) {
        (Value::Str(text), 1) => Ok(text.chars().next().map(u32::from).into()),
        (Value::Bytes(bytes), 1) => Ok(bytes[0].into()),
        (_, len) => Err(Error::type_error(format!("ord() expected a character, but string of length {len} found"))),
    }),
];

fn print(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (_, separator, end): (Value, Option<Rc<str>>, Option<Rc<str>>) = args.unpack(vm)?;
    let mut text = String::new();
    for (index, value) in args.rest(0).iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator.as_deref().unwrap_or(" ") });
        text.push_str(&vm.str(value)?);
        Error::check_text(text.len())?;
    }
    text.push_str(end.as_deref().unwrap_or("\n"));
    match args.given(3) {
        Some(file) => vm.call_method(file, "write", [text.into()]).map(|_| Value::None),
        None => Ok(vm.print(&text)?.into()),
    }
}

/// A class of ours written in Python, such as `numbers.Integral`, claims values through `__instancecheck__`.
fn belongs(vm: &mut Vm, class: &Class, classes: &Value, value: Option<&Value>) -> Result<bool> {
    match classes {
        Value::Class(ancestor) if class.inherits(ancestor) => Ok(true),
        Value::Class(Class::Defined(ancestor)) => match (value, ancestor.attributes.get_str("__instancecheck__")) {
            (Some(value), Some(check)) => vm.call(&check, [value.clone()]).and_then(|answer| vm.truth(&answer)),
            _ => Ok(false),
        },
        Value::Class(_) => Ok(false),
        Value::Tuple(choices) => {
            vm.visit(choices.len())?;
            for choice in choices.iter() {
                if vm.deeper(|vm| belongs(vm, class, choice, value))? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        _ => Err(Error::type_error("isinstance() arg 2 must be a type, a tuple of types, or a union")),
    }
}

fn dict_argument(value: &Value) -> Result<Option<Rc<Dict>>> {
    match value.plain() {
        Value::None => Ok(None),
        Value::Dict(dict) => Ok(Some(dict.clone())),
        other => Err(Error::expected("a dict", other)),
    }
}

fn overlay(globals: Rc<Dict>, locals: Option<Rc<Dict>>) -> Rc<Dict> {
    let variables = globals.copy();
    locals.iter().flat_map(|locals| locals.named_items()).for_each(|(name, value)| variables.set_str(name, value));
    variables
}

fn exec(vm: &mut Vm, args: &Args) -> Result<Value> {
    let source: Rc<str> = args.get(vm, 0)?;
    let program = compile_module(&syntax::parse_embedded(&source)?)?;
    let (globals, locals) = match (dict_argument(&args[1])?, dict_argument(&args[2])?) {
        (Some(globals), locals) => (globals.clone(), locals.unwrap_or(globals)),
        (None, locals) => (vm.current_globals(), locals.unwrap_or_else(|| vm.current_locals())),
    };
    if Rc::ptr_eq(&globals, &locals) {
        return vm.run_program(&program, &globals);
    }
    let Value::Dict(variables) = vm.once(|_| Ok(Value::Dict(overlay(globals.clone(), Some(locals.clone())))))? else {
        return Ok(Value::None);
    };
    vm.run_program(&program, &variables)?;
    for (name, value) in variables.named_items() {
        if locals.get_str(&name).is_some() || !globals.get_str(&name).is_some_and(|old| old.is(&value)) {
            locals.set_str(name, value);
        }
    }
    Ok(Value::None)
}
