//! Built-in functions over iterables.

use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use super::optional;
use crate::host::protocol::{Adapter, ITERATOR_ROWS};
use crate::host::value::Held;
use crate::host::{Args, Error, Member, NativeClass, Range, Result, Tuple, Value, Vm, function};
use crate::syntax::{BinaryOperator, CompareOperator};

pub static ENUMERATE: NativeClass = NativeClass::new("enumerate", "Pairs of a count and an item.", &[ITERATOR_ROWS])
    .constructor("enumerate(iterable, start=0)", |vm, args| {
        let count = Value::from(vm.big_int(&args[1])?).into();
        Ok(Value::object(Adapter::Enumerate { iterator: Held(vm.iterate(&args[0])?), count }))
    });

pub static ZIP: NativeClass = NativeClass::new("zip", "Tuples of one item from each iterable.", &[ITERATOR_ROWS])
    .constructor("zip(*iterables, strict=False)", |vm, args| {
        Ok(Value::object(Adapter::Zip { iterators: iterators(vm, args.rest(0))?, strict: args.get(vm, 1)? }))
    });

pub static MAP: NativeClass = NativeClass::new("map", "The function's result for each item.", &[ITERATOR_ROWS])
    .constructor("map(function, iterable, /, *more)", |vm, args| {
        map(vm, &args[0], &[&[args[1].clone()], args.rest(2)].concat())
    });

pub static ROWS: &[Member] = &[
    function("iter(iterable, /, *sentinel)", "An iterator over it.", |vm, args| match optional(args, 1)? {
        Some(sentinel) => vm.call_path("builtins._call_until", [args[0].clone(), sentinel]),
        None => vm.iterate(&args[0]),
    }),
    function("next(iterator, /, *default)", "The next item, or the default at the end.", |vm, args| {
        match optional(args, 1)? {
            Some(default) => Ok(vm.next(&args[0])?.unwrap_or(default)),
            None => vm.next_or_stop(&args[0]),
        }
    }),
    function("reversed(sequence, /)", "The items from last to first.", reversed),
    function("sorted(iterable, /, *, key=None, reverse=False)", "A list of the items in order.", |vm, args| {
        let (items, _, reverse): (Vec<Value>, Value, bool) = args.unpack(vm)?;
        sorted(vm, items, &args[1], reverse).map(Value::list)
    }),
    function("sum(iterable, /, start=0)", "The total of the items.", |vm, args| {
        vm.fold(&args[0], args[1].clone(), |vm, total, item| {
            vm.binary(BinaryOperator::Add, &total, &item).map(Continue)
        })
    }),
    function("min(*values, key=None, **default)", "The least of several values, or of one iterable.", |vm, args| {
        extreme(vm, args, "min", CompareOperator::Less)
    }),
    function("max(*values, key=None, **default)", "The greatest of several values, or of one iterable.", |vm, args| {
        extreme(vm, args, "max", CompareOperator::Greater)
    }),
    function("any(iterable, /)", "Whether some item is true.", |vm, args| seek_truth(vm, &args[0], true)),
    function("all(iterable, /)", "Whether every item is true.", |vm, args| seek_truth(vm, &args[0], false)),
];

fn iterators(vm: &mut Vm, iterables: &[Value]) -> Result<Tuple> {
    iterables.iter().map(|iterable| vm.iterate(iterable)).collect()
}

fn map(vm: &mut Vm, function: &Value, iterables: &[Value]) -> Result<Value> {
    Ok(Value::object(Adapter::Map { function: Held(function.clone()), iterators: iterators(vm, iterables)? }))
}

fn seek_truth(vm: &mut Vm, iterable: &Value, wanted: bool) -> Result<Value> {
    vm.fold(iterable, (!wanted).into(), |vm, so_far, item| {
        Ok(if vm.truth(&item)? == wanted { Break(wanted.into()) } else { Continue(so_far) })
    })
}

fn reversed(vm: &mut Vm, args: &Args) -> Result<Value> {
    let backwards = match &args[0] {
        sequence if let Some(iterator) = vm.call_special(sequence, "__reversed__", [])? => return Ok(iterator),
        Value::Range(range) if range.count() > 0 => {
            let (start, stop) = (range.at(range.count() - 1), range.start.saturating_sub(range.step.signum()));
            Value::Range(Rc::new(Range { start, stop, step: range.step.saturating_neg() }))
        }
        sequence => match vm.len(sequence) {
            Ok(_) if !matches!(sequence, Value::Set(_)) => Value::tuple(vm.collect(sequence)?.into_iter().rev()),
            Err(error) if !error.is(&crate::host::classes::TYPE_ERROR) => return Err(error),
            _ => return Err(Error::type_error(format!("'{}' object is not reversible", sequence.type_name()))),
        },
    };
    vm.iterate(&backwards)
}

fn extreme(vm: &mut Vm, args: &Args, name: &str, better: CompareOperator) -> Result<Value> {
    let default =
        match &args[2] {
            Value::Dict(keywords) if keywords.len() > 0 => {
                let default = keywords.get_str("default").filter(|_| keywords.len() == 1);
                Some(default.ok_or_else(|| {
                    Error::type_error(format!("{name}() takes only the keywords `key` and `default`"))
                })?)
            }
            _ => None,
        };
    let iterable = match (args.rest(0), args.given(1)) {
        ([], _) => return Err(Error::type_error(format!("{name} expected at least 1 argument, got 0"))),
        ([first, second], None) => return Ok(if vm.test(better, second, first)? { second } else { first }.clone()),
        ([iterable], _) => iterable,
        _ => &args[0],
    };
    let best = vm.fold(iterable, Value::None, |vm, best, item| {
        let key = args.given(1).map_or_else(|| Ok(item.clone()), |key| vm.call(key, [item.clone()]))?;
        Ok(Continue(match &best {
            Value::Tuple(pair) if !vm.test(better, &key, &pair[1])? => best,
            _ => Value::tuple([item, key]),
        }))
    })?;
    let best = if let Value::Tuple(pair) = &best { Some(pair[0].clone()) } else { default };
    best.ok_or_else(|| Error::value_error(format!("{name}() arg is an empty sequence")))
}

/// A stable merge sort. The standard library's cannot stop at an error, and may panic if an order is not total.
pub fn sorted(vm: &mut Vm, items: Vec<Value>, key: &Value, reverse: bool) -> Result<Vec<Value>> {
    let keys = if key.is_none() {
        items.clone()
    } else {
        map(vm, key, &[Value::tuple(&items)]).and_then(|keys| vm.collect(&keys))?
    };
    let len = items.len().min(keys.len());
    let (mut order, mut merged): (Vec<usize>, _) = ((0..len).collect(), Vec::with_capacity(len));
    let mut width = 1;
    while width < len {
        for pair in order.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let (Some(&earlier), Some(&later)) = (left.first(), right.first()) {
                let (a, b) = if reverse { (earlier, later) } else { (later, earlier) };
                vm.restart_visits();
                let side = if vm.test(CompareOperator::Less, &keys[a], &keys[b])? { &mut right } else { &mut left };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut order, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(order.into_iter().map(|index| items[index].clone()).collect())
}
