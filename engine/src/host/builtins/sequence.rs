//! `list`, `tuple`, `range` and `slice`.

use std::rc::Rc;

use super::CONTAINER_ROWS;
use super::iteration::sorted;
use crate::host::protocol::position;
use crate::host::{Args, Error, List, Member, NativeClass, Range, Result, Slice, Value, Vm, method, property};

const SEARCH_ROWS: &[Member] = &[
    method("index(value, start=0, stop=None, /)", "Where the value first occurs.", |vm, args| {
        let items = vm.collect(args.receiver.plain())?;
        let span = Slice::new(args[1].clone(), args[2].clone(), Value::None).indices(vm, items.len())?;
        let start = span.start as usize;
        match vm.position_in(&items[start..start + span.count() as usize], &args[0])? {
            Some(index) => Ok((start + index).into()),
            None if matches!(args.receiver, Value::Tuple(_)) => {
                Err(Error::value_error("tuple.index(x): x not in tuple"))
            }
            None => Err(Error::value_error(format!("{} is not in {}", vm.repr(&args[0])?, args.receiver.type_name()))),
        }
    }),
    method("count(value, /)", "How often the value occurs.", |vm, args| {
        let items = vm.collect(args.receiver.plain())?;
        Ok(items.iter().map(|item| vm.equal(item, &args[0]).map(usize::from)).sum::<Result<usize>>()?.into())
    }),
];

pub static TUPLE: NativeClass = NativeClass::new("tuple", "A fixed sequence.", &[SEARCH_ROWS, CONTAINER_ROWS])
    .constructor("tuple(iterable='', /)", |vm, args| vm.collect(&args[0]).map(Value::tuple));

pub static LIST: NativeClass = NativeClass::new(
    "list",
    "A sequence that can change.",
    &[
        &[
            method("append(item, /)", "Adds an item at the end.", |_, args| {
                Ok(list(args)?.push(args[0].clone())?.into())
            }),
            method("extend(iterable, /)", "Adds the items at the end.", extend),
            method("insert(index, item, /)", "Adds an item before the index.", |vm, args| {
                let (list, index) = (list(args)?, vm.int(&args[0])?);
                Error::check_items(list.len() + 1)?;
                let index = position(index, list.len()).unwrap_or(if index < 0 { 0 } else { list.len() });
                list.items.borrow_mut().insert(index, args[1].clone());
                Ok(Value::None)
            }),
            method("pop(index=-1, /)", "Removes an item and gives it.", |vm, args| {
                let list = list(args)?;
                let fault = if list.len() == 0 { "pop from empty list" } else { "pop index out of range" };
                let index = position(vm.int(&args[0])?, list.len()).ok_or_else(|| Error::index_error(fault))?;
                Ok(list.items.borrow_mut().remove(index))
            }),
            method("remove(value, /)", "Removes the first item that equals the value.", |vm, args| {
                let index = vm.position_in(&list(args)?.to_vec(), &args[0])?;
                let index = index.ok_or_else(|| Error::value_error("list.remove(x): x not in list"))?;
                Ok(vm.delete_item(args.receiver.plain(), &index.into())?.into())
            }),
            method("clear()", "Removes every item.", |_, args| {
                list(args)?.items.take();
                Ok(Value::None)
            }),
            method("copy()", "A new list of the same items.", |vm, args| {
                vm.collect(args.receiver.plain()).map(Value::list)
            }),
            method("reverse()", "Reverses it in place.", |_, args| {
                list(args)?.items.borrow_mut().reverse();
                Ok(Value::None)
            }),
            method("sort(*, key=None, reverse=False)", "Sorts it in place.", |vm, args| {
                let (list, reverse) = (list(args)?, args.get(vm, 1)?);
                list.items.replace(sorted(vm, list.to_vec(), &args[0], reverse)?);
                Ok(Value::None)
            }),
            method("__init__(iterable='', /)", "", extend),
        ],
        SEARCH_ROWS,
        CONTAINER_ROWS,
    ],
)
.constructor("list(iterable='', /)", |vm, args| vm.collect(&args[0]).map(Value::list));

pub static RANGE: NativeClass = NativeClass::new(
    "range",
    "Evenly spaced integers, from `start` up to but not including `stop`.",
    &[
        &[
            property("start", "The first.", |_, args| Ok(range(args)?.start.into())),
            property("stop", "The bound.", |_, args| Ok(range(args)?.stop.into())),
            property("step", "The spacing.", |_, args| Ok(range(args)?.step.into())),
        ],
        SEARCH_ROWS,
    ],
)
.constructor("range(start, stop=None, step=1, /)", |vm, args| {
    let (first, step) = (vm.int(&args[0])?, vm.int(&args[2])?);
    let (start, stop) = args.given(1).map_or(Ok((0, first)), |stop| vm.int(stop).map(|stop| (first, stop)))?;
    if step == 0 {
        return Err(Error::value_error("range() arg 3 must not be zero"));
    }
    Ok(Value::Range(Rc::new(Range { start, stop, step })))
});

pub static SLICE: NativeClass = NativeClass::new(
    "slice",
    "What `start:stop:step` means in a subscript.",
    &[&[
        property("start", "The first bound.", |_, args| Ok(slice(args)?.start.0.clone())),
        property("stop", "The second bound.", |_, args| Ok(slice(args)?.stop.0.clone())),
        property("step", "The spacing.", |_, args| Ok(slice(args)?.step.0.clone())),
        method("indices(length, /)", "The start, stop and step in a sequence of this length.", |vm, args| {
            let len = args.get(vm, 0)?;
            let Range { start, stop, step } = slice(args)?.indices(vm, len)?;
            Ok(Value::tuple([start, stop, step]))
        }),
    ]],
)
.constructor("slice(*bounds)", |_, args| match args.rest(0) {
    [stop] => Ok(Slice::value(Value::None, stop.clone(), Value::None)),
    [start, stop, step @ ..] if step.len() < 2 => Ok(Slice::value(start.clone(), stop.clone(), step.first().into())),
    _ => Err(Error::type_error("slice() takes from 1 to 3 arguments")),
});

fn list(args: &Args) -> Result<&List> {
    if let Value::List(list) = args.receiver.plain() {
        Ok(list)
    } else {
        Err(Error::expected("a list", &args.receiver))
    }
}

fn range(args: &Args) -> Result<&Range> {
    if let Value::Range(range) = args.receiver.plain() {
        Ok(range)
    } else {
        Err(Error::expected("a range", &args.receiver))
    }
}

fn slice(args: &Args) -> Result<&Slice> {
    if let Value::Slice(slice) = args.receiver.plain() {
        Ok(slice)
    } else {
        Err(Error::expected("a slice", &args.receiver))
    }
}

fn extend(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(vm.extend(args.receiver.plain(), &args[0])?.into())
}
