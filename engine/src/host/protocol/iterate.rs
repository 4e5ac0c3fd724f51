//! Iterators, and taking items from them.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use crate::host::machine::Generator;
use crate::host::value::{Held, Instance};
use crate::host::{Class, Error, Member, NativeClass, Object, Result, Tuple, Value, Vm, classes, method};
use crate::source::limits;
use crate::syntax::BinaryOperator;

pub const ITERATOR_ROWS: &[Member] = &[
    method("__iter__()", "", |_, args| Ok(args.receiver.clone())),
    method("__next__()", "", |vm, args| vm.next_or_stop(&args.receiver)),
];

static ITERATOR: NativeClass = NativeClass::new("iterator", "", &[ITERATOR_ROWS]);

/// What iteration over a dict gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Keys,
    Values,
    Items,
}

/// An iterator over a built-in container, which runs no other code.
pub struct Cursor {
    source: Held,
    part: Part,
    /// `u64::MAX` once it has ended.
    position: Cell<u64>,
    /// The size that a dict or a set must keep.
    len: usize,
}

impl Cursor {
    pub fn value(source: &Value, part: Part) -> Value {
        let len = match source {
            Value::Dict(dict) => dict.len(),
            Value::Set(set) => set.len(),
            _ => 0,
        };
        Value::object(Self { source: Held(source.clone()), part, position: Cell::new(0), len })
    }

    #[inline]
    pub fn advance(&self) -> Result<Option<Value>> {
        let position = self.position.get();
        let at = position as usize;
        let found = match &*self.source {
            _ if position == u64::MAX => None,
            Value::Range(range) => {
                let item = i128::from(range.start) + i128::from(range.step) * i128::from(position);
                let is_inside = if range.step > 0 { item < range.stop.into() } else { item > range.stop.into() };
                is_inside.then_some((position + 1, Value::Int(item as i64)))
            }
            Value::List(list) => list.get(at).map(|item| (position + 1, item)),
            Value::Tuple(items) => items.get(at).map(|item| (position + 1, item.clone())),
            Value::Bytes(bytes) => bytes.get(at).map(|&byte| (position + 1, byte.into())),
            Value::Str(text) => {
                text[at..].chars().next().map(|letter| (position + letter.len_utf8() as u64, letter.into()))
            }
            Value::Dict(dict) if dict.len() != self.len => {
                return Err(Error::runtime_error("dictionary changed size during iteration"));
            }
            Value::Dict(dict) => dict.entry_from(at).map(|(at, key, value)| match self.part {
                Part::Keys => (at as u64 + 1, key),
                Part::Values => (at as u64 + 1, value),
                Part::Items => (at as u64 + 1, Value::tuple([key, value])),
            }),
            Value::Set(set) if set.len() != self.len => {
                return Err(Error::runtime_error("Set changed size during iteration"));
            }
            Value::Set(set) => set.entry_from(at).map(|(at, item)| (at as u64 + 1, item)),
            _ => None,
        };
        self.position.set(found.as_ref().map_or(u64::MAX, |(next, _)| *next));
        Ok(found.map(|(_, item)| item))
    }
}

impl Object for Cursor {
    fn class(&self) -> &'static NativeClass {
        &ITERATOR
    }
}

/// An iterator whose items come from other values.
pub enum Adapter {
    Enumerate {
        iterator: Held,
        count: Cell<Value>,
    },
    Zip {
        iterators: Tuple,
        strict: bool,
    },
    Map {
        function: Held,
        iterators: Tuple,
    },
    /// Asks for item 0, 1, 2, ... up to `len`, or else until an `IndexError`.
    Indexed {
        sequence: Held,
        position: Cell<usize>,
        len: Option<usize>,
    },
}

impl Object for Adapter {
    fn class(&self) -> &'static NativeClass {
        match self {
            Self::Enumerate { .. } => &classes::ENUMERATE,
            Self::Zip { .. } => &classes::ZIP,
            Self::Map { .. } => &classes::MAP,
            Self::Indexed { .. } => &ITERATOR,
        }
    }
}

impl Adapter {
    fn advance(&self, vm: &mut Vm) -> Result<Option<Value>> {
        match self {
            Self::Enumerate { iterator, count } => {
                let Some(item) = vm.next(iterator)? else { return Ok(None) };
                let index = count.take();
                count.set(vm.binary(BinaryOperator::Add, &index, &Value::Int(1))?);
                Ok(Some(Value::tuple([index, item])))
            }
            Self::Zip { iterators, strict } => {
                Ok(vm.next_of_each(iterators, *strict)?.filter(|items| !items.is_empty()).map(Value::tuple))
            }
            Self::Map { function, iterators } => {
                vm.next_of_each(iterators, false)?.map(|items| vm.call(function, items)).transpose()
            }
            Self::Indexed { position, len, .. } if Some(position.get()) == *len => Ok(None),
            Self::Indexed { sequence, position, len } => match vm.item(sequence, &position.get().into()) {
                Err(error) if len.is_none() && error.is(&classes::INDEX_ERROR) => Ok(None),
                item => item.inspect(|_| position.set(position.get() + 1)).map(Some),
            },
        }
    }
}

/// How many items an iterable is sure to give unless it raises, so that too many are refused before any is made.
pub fn foreseen_items(iterable: &Value) -> usize {
    /// `steps` bounds the walk, since adapters can nest deeply and share their iterators.
    fn foresee(iterable: &Value, position: u64, steps: &mut u32) -> u64 {
        let Some(left) = steps.checked_sub(1) else { return 0 };
        *steps = left;
        let count = match iterable {
            Value::Range(range) => range.count(),
            Value::Bytes(bytes) => bytes.len() as u64,
            Value::Str(text) if position == 0 && text.len() > limits::CONTAINER_ITEMS => text.chars().count() as u64,
            _ if let Some(cursor) = iterable.downcast::<Cursor>() => {
                foresee(&cursor.source, cursor.position.get(), steps)
            }
            _ if let Some(generator) = iterable.downcast::<Generator>() => {
                generator.source().map_or(0, |source| foresee(&source, 0, steps))
            }
            _ if let Some(adapter) = iterable.downcast::<Adapter>() => match adapter {
                Adapter::Enumerate { iterator, .. } => foresee(iterator, 0, steps),
                // One iterator may stand in several places, as in `zip(*[iterator] * 3)`.
                Adapter::Zip { iterators, .. } | Adapter::Map { iterators, .. } => {
                    let uses = |one: &Value| iterators.iter().filter(|other| other.address() == one.address()).count();
                    let share = |one: &Value| foresee(one, 0, steps).checked_div(uses(one) as u64).unwrap_or(0);
                    if iterators.len() > 16 { 0 } else { iterators.iter().map(share).min().unwrap_or(0) }
                }
                Adapter::Indexed { position, len, .. } => len.unwrap_or(0).saturating_sub(position.get()) as u64,
            },
            Value::Object(object) => object.length().ok().flatten().unwrap_or(0) as u64,
            _ => 0,
        };
        count.saturating_sub(position)
    }
    foresee(iterable, 0, &mut 64).try_into().unwrap_or(usize::MAX)
}

impl Vm {
    pub fn is_iterable(&self, value: &Value) -> bool {
        match value.plain() {
            Value::Str(_) | Value::Bytes(_) | Value::Tuple(_) | Value::List(_) => true,
            Value::Dict(_) | Value::Set(_) | Value::Range(_) => true,
            Value::Object(object) => {
                object.class().find("__iter__").is_some() || matches!(object.length(), Ok(Some(_)))
            }
            Value::Class(Class::Defined(class)) => class.attributes.get_str("__members__").is_some(),
            _ => self.special(value, "__iter__").is_some() || self.special(value, "__getitem__").is_some(),
        }
    }

    pub fn iterate(&mut self, iterable: &Value) -> Result<Value> {
        self.once(|vm| {
            if let Some(iterator) = vm.call_special(iterable, "__iter__", [])? {
                return Ok(iterator);
            }
            let indexed =
                |len| Value::object(Adapter::Indexed { sequence: Held(iterable.clone()), position: 0.into(), len });
            match iterable.plain() {
                Value::Object(object) if let Some(other) = object.clone().iterate(vm)? => vm.iterate(&other),
                Value::Object(object) if let Some(len) = object.length()? => Ok(indexed(Some(len))),
                Value::Class(Class::Defined(class)) if let Some(members) = class.attributes.get_str("__members__") => {
                    Ok(Cursor::value(&members, Part::Values))
                }
                Value::Instance(_) if vm.is_iterable(iterable) => Ok(indexed(None)),
                container if vm.is_iterable(container) => Ok(Cursor::value(container, Part::Keys)),
                other => {
                    let error = Error::type_error(format!("'{}' object is not iterable", iterable.type_name()));
                    Err(if matches!(other, Value::Int(_)) {
                        error.help("to count up to `n`, write `range(n)`")
                    } else {
                        error
                    })
                }
            }
        })
    }

    pub fn next(&mut self, iterator: &Value) -> Result<Option<Value>> {
        if let Some(generator) = iterator.downcast_rc::<Generator>() {
            return self.next_of_generator(&generator);
        }
        self.once_optional(|vm| {
            if let Some(cursor) = iterator.downcast::<Cursor>() {
                return cursor.advance();
            }
            if let Some(adapter) = iterator.downcast::<Adapter>() {
                return adapter.advance(vm);
            }
            match vm.call_special(iterator, "__next__", []) {
                Err(error) if error.is(&classes::STOP_ITERATION) => Ok(None),
                Ok(None) => Err(Error::type_error(format!("'{}' object is not an iterator", iterator.type_name()))),
                item => item,
            }
        })
    }

    pub(in crate::host) fn next_or_stop(&mut self, iterator: &Value) -> Result<Value> {
        self.next(iterator)?.ok_or_else(|| match iterator.downcast::<Generator>() {
            Some(generator) => generator.stop_iteration(),
            None => Error::Raised(Instance::exception(Class::Native(&classes::STOP_ITERATION), Vec::new())),
        })
    }

    fn next_of_each(&mut self, iterators: &[Value], strict: bool) -> Result<Option<Vec<Value>>> {
        let uneven = |index: usize, how: &str| {
            let earlier = if index == 1 { "argument 1".to_owned() } else { format!("arguments 1-{index}") };
            Error::value_error(format!("zip() argument {} is {how} than {earlier}", index + 1))
        };
        let mut items = Vec::with_capacity(iterators.len());
        for (index, iterator) in iterators.iter().enumerate() {
            match self.next(iterator)? {
                Some(_) if items.len() < index => return Err(uneven(index, "longer")),
                Some(item) => items.push(item),
                None if !strict => return Ok(None),
                None if !items.is_empty() => return Err(uneven(index, "shorter")),
                None => {}
            }
        }
        Ok(Some(items).filter(|items| items.len() == iterators.len()))
    }

    /// The items of any iterable.
    pub fn collect(&mut self, iterable: &Value) -> Result<Vec<Value>> {
        match iterable {
            Value::Range(range) => {
                self.reserve_items(range.count().try_into().unwrap_or(usize::MAX))?;
                Ok(range.values().map(Value::Int).collect())
            }
            Value::List(list) => self.reserve_items(list.len()).map(|()| list.to_vec()),
            Value::Tuple(items) => self.reserve_items(items.len()).map(|()| items.to_vec()),
            _ => Error::check_items(foreseen_items(iterable)).and_then(|()| self.take_items(iterable, usize::MAX)),
        }
    }

    /// The first items of any iterable, where `most` is at least one.
    pub(in crate::host) fn take_items(&mut self, iterable: &Value, most: usize) -> Result<Vec<Value>> {
        if let Value::Tuple(items) = iterable {
            return Ok(items.iter().take(most).cloned().collect());
        }
        let list = self.fold(iterable, Value::list::<Value>([]), |vm, list, item| {
            vm.charge(size_of::<Value>())?;
            vm.insert(&list, item)?;
            Ok(if matches!(&list, Value::List(items) if items.len() < most) { Continue(list) } else { Break(list) })
        })?;
        Ok(list.as_sequence().unwrap_or_default())
    }
}
