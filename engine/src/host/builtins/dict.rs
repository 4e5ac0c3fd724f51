//! `dict` and its views.

use std::rc::Rc;

use super::{CONTAINER_ROWS, optional};
use crate::host::protocol::{Cursor, Part};
use crate::host::value::Held;
use crate::host::{Args, Dict, Error, NativeClass, Object, Result, Side, Value, Vm, classes, function, method};
use crate::syntax::{BinaryOperator, CompareOperator};

pub static DICT: NativeClass = NativeClass::new(
    "dict",
    "Values by key, in order of insertion.",
    &[
        &[
            method("get(key, default=None, /)", "The key's value, or the default.", |vm, args| {
                Ok(vm.dict_get(dict(args)?, &args[0])?.unwrap_or_else(|| args[1].clone()))
            }),
            method("keys()", "A view of the keys.", |_, args| view(args, Part::Keys)),
            method("values()", "A view of the values.", |_, args| view(args, Part::Values)),
            method("items()", "A view of the pairs.", |_, args| view(args, Part::Items)),
            method("pop(key, /, *default)", "Removes a key and gives its value.", |vm, args| {
                let value = vm.dict_remove(dict(args)?, &args[0])?.or(optional(args, 1)?);
                value.ok_or_else(|| Error::with_argument(&classes::KEY_ERROR, args[0].clone()))
            }),
            method("popitem()", "Removes the last pair and gives it.", |_, args| match dict(args)?.remove_last() {
                Some((key, value)) => Ok(Value::tuple([key, value])),
                None => Err(Error::new(&classes::KEY_ERROR, "popitem(): dictionary is empty")),
            }),
            method(
                "setdefault(key, default=None, /)",
                "The key's value, which is first set if there is none.",
                |vm, args| match vm.dict_get(dict(args)?, &args[0])? {
                    Some(value) => Ok(value),
                    None => vm.dict_set(dict(args)?, &args[0], args[1].clone()).map(|()| args[1].clone()),
                },
            ),
            method("update(other=None, /, **items)", "Adds the items of a mapping, or pairs.", update),
            method("clear()", "Removes every item.", |_, args| {
                dict(args)?.clear();
                Ok(Value::None)
            }),
            method("copy()", "A new dict of the same items.", |vm, args| {
                vm.reserve_items(dict(args)?.len())?;
                Ok(Value::Dict(dict(args)?.copy()))
            }),
            function("fromkeys(keys, value=None, /)", "A dict in which each key has the value.", |vm, args| {
                let dict = Dict::new();
                vm.collect(&args[0])?.iter().try_for_each(|key| vm.dict_set(&dict, key, args[1].clone()))?;
                Ok(Value::Dict(dict))
            }),
            method("__init__(other=None, /, **items)", "", update),
        ],
        CONTAINER_ROWS,
    ],
)
.constructor("dict(other=None, /, **items)", |vm, args| {
    let dict = Dict::new();
    fill(vm, &dict, args).map(|()| Value::Dict(dict))
});

fn dict(args: &Args) -> Result<&Dict> {
    if let Value::Dict(dict) = args.receiver.plain() {
        Ok(dict)
    } else {
        Err(Error::expected("a dict", &args.receiver))
    }
}

fn fill(vm: &mut Vm, dict: &Dict, args: &Args) -> Result<()> {
    args.given(0).into_iter().chain([&args[1]]).try_for_each(|source| vm.update_dict(dict, source))
}

fn update(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(fill(vm, dict(args)?, args)?.into())
}

fn view(args: &Args, part: Part) -> Result<Value> {
    dict(args).map(|_| Value::object(View { dict: Held(args.receiver.plain().clone()), part }))
}

struct View {
    dict: Held,
    part: Part,
}

static VIEW_CLASSES: [NativeClass; 3] = [
    NativeClass::new("dict_keys", "", &[]),
    NativeClass::new("dict_values", "", &[]),
    NativeClass::new("dict_items", "", &[]),
];

impl Object for View {
    fn class(&self) -> &'static NativeClass {
        &VIEW_CLASSES[self.part as usize]
    }

    fn length(&self) -> Result<Option<usize>> {
        Ok(if let Value::Dict(dict) = &*self.dict { Some(dict.len()) } else { None })
    }

    fn iterate(self: Rc<Self>, _: &mut Vm) -> Result<Option<Value>> {
        Ok(Some(Cursor::value(&self.dict, self.part)))
    }

    fn contains(self: Rc<Self>, vm: &mut Vm, item: &Value) -> Result<Option<bool>> {
        (self.part == Part::Keys).then(|| vm.contains(&self.dict, item)).transpose()
    }

    fn binary(self: Rc<Self>, vm: &mut Vm, op: BinaryOperator, other: &Value, side: Side) -> Result<Option<Value>> {
        use BinaryOperator::{BitAnd, BitOr, BitXor, Subtract};
        if self.part == Part::Values || side == Side::InPlace || !matches!(op, BitAnd | BitOr | BitXor | Subtract) {
            return Ok(None);
        }
        let (own, other) = (vm.make_set(&self.into(), false)?, vm.make_set(other, false)?);
        let (left, right) = if side == Side::Left { (own, other) } else { (other, own) };
        Ok(Some(Value::Set(vm.combine_sets(op, &left, &right)?)))
    }

    fn compare(self: Rc<Self>, vm: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        if self.part == Part::Values || !(matches!(other, Value::Set(_)) || other.downcast::<Self>().is_some()) {
            return Ok(None);
        }
        let (own, other) = (vm.make_set(&self.into(), false)?, vm.make_set(other, false)?);
        vm.compare(op, &Value::Set(own), &Value::Set(other)).map(Some)
    }

    fn repr(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        let (name, items) = (self.class().path, Value::list(vm.collect(&self.into())?));
        Ok(format!("{name}({})", vm.repr(&items)?))
    }
}
