//! `set` and `frozenset`.

use std::rc::Rc;

use super::CONTAINER_ROWS;
use crate::host::value::Set;
use crate::host::{Args, Error, Member, NativeClass, Result, Value, Vm, classes, method};
use crate::syntax::BinaryOperator::{self, BitAnd, BitOr, BitXor, Subtract};
use crate::syntax::CompareOperator;

const SHARED_ROWS: &[Member] = &[
    method("union(*others)", "The items in any.", |vm, args| combined(vm, args, BitOr).map(Value::Set)),
    method("intersection(*others)", "The items in all.", |vm, args| combined(vm, args, BitAnd).map(Value::Set)),
    method("difference(*others)", "The items in no other.", |vm, args| combined(vm, args, Subtract).map(Value::Set)),
    method("symmetric_difference(*other)", "The items in just one.", |vm, args| {
        combined(vm, args, BitXor).map(Value::Set)
    }),
    method("isdisjoint(*other)", "Whether they share no item.", |vm, args| {
        Ok((combined(vm, args, BitAnd)?.len() == 0).into())
    }),
    method("issubset(other, /)", "Whether the other has all its items.", |vm, args| {
        compare(vm, args, CompareOperator::LessEqual)
    }),
    method("issuperset(other, /)", "Whether it has all the other's items.", |vm, args| {
        compare(vm, args, CompareOperator::GreaterEqual)
    }),
    method("copy()", "A new set of the same items.", |_, args| set(args).map(|set| Value::Set(set.copy(set.frozen)))),
];

pub static FROZENSET: NativeClass =
    NativeClass::new("frozenset", "A set that cannot change.", &[SHARED_ROWS, CONTAINER_ROWS])
        .constructor("frozenset(iterable='', /)", |vm, args| vm.make_set(&args[0], true).map(Value::Set));

pub static SET: NativeClass = NativeClass::new(
    "set",
    "Distinct items in no order.",
    &[
        &[
            method("add(item, /)", "Adds an item.", |vm, args| Ok(vm.set_add(set(args)?, &args[0])?.into())),
            method("discard(item, /)", "Removes an item if it is there.", |vm, args| {
                remove(vm, args).map(|_| Value::None)
            }),
            method("remove(item, /)", "Removes an item.", |vm, args| {
                remove(vm, args)?
                    .map(|_| Value::None)
                    .ok_or_else(|| Error::with_argument(&classes::KEY_ERROR, args[0].clone()))
            }),
            method("pop()", "Removes some item and gives it.", |_, args| {
                set(args)?.pop().ok_or_else(|| Error::new(&classes::KEY_ERROR, "pop from an empty set"))
            }),
            method("clear()", "Removes every item.", |_, args| {
                set(args)?.clear();
                Ok(Value::None)
            }),
            method("update(*others)", "Adds the items of the others.", update),
            method("intersection_update(*others)", "Keeps the items in all.", |vm, args| replace(vm, args, BitAnd)),
            method("difference_update(*others)", "Removes the items of the others.", |vm, args| {
                replace(vm, args, Subtract)
            }),
            method("symmetric_difference_update(*other)", "Keeps the items in just one.", |vm, args| {
                replace(vm, args, BitXor)
            }),
            method("__init__(*iterable)", "", update),
        ],
        SHARED_ROWS,
        CONTAINER_ROWS,
    ],
)
.constructor("set(iterable='', /)", |vm, args| vm.make_set(&args[0], false).map(Value::Set));

fn set(args: &Args) -> Result<&Rc<Set>> {
    if let Value::Set(set) = args.receiver.plain() { Ok(set) } else { Err(Error::expected("a set", &args.receiver)) }
}

fn combined(vm: &mut Vm, args: &Args, op: BinaryOperator) -> Result<Rc<Set>> {
    let own = set(args)?;
    args.rest(0).iter().try_fold(own.copy(own.frozen), |result, other| {
        if op == BitOr {
            return vm.update_set(&result, other).map(|()| result);
        }
        let other = vm.make_set(other, false)?;
        vm.combine_sets(op, &result, &other)
    })
}

fn replace(vm: &mut Vm, args: &Args, op: BinaryOperator) -> Result<Value> {
    set(args)?.replace_with(&*combined(vm, args, op)?);
    Ok(Value::None)
}

fn update(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(args.rest(0).iter().try_for_each(|other| vm.update_set(set(args)?, other))?.into())
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOperator) -> Result<Value> {
    let other = Value::Set(vm.make_set(&args[0], false)?);
    vm.compare(op, args.receiver.plain(), &other)
}

fn remove(vm: &mut Vm, args: &Args) -> Result<Option<Value>> {
    let set = set(args)?;
    Ok(vm.find_in_set(set, &args[0])?.1.and_then(|position| set.remove_at(position)))
}
