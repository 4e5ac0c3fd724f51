//! Subscripts: reading, assigning and deleting items and slices.

use std::rc::Rc;

use crate::host::{Class, Error, List, Range, Result, Slice, Value, Vm, classes};

/// Where an index, which may count from the end, falls among `len` items.
pub fn position(index: i64, len: usize) -> Option<usize> {
    let index = if index < 0 { index.checked_add_unsigned(len as u64)? } else { index };
    usize::try_from(index).ok().filter(|&index| index < len)
}

fn select<T: Clone>(items: &[T], positions: Range) -> impl Iterator<Item = T> {
    positions.values().filter_map(|index| items.get(index as usize).cloned())
}

impl Vm {
    pub fn item(&mut self, object: &Value, index: &Value) -> Result<Value> {
        if matches!(object, Value::Instance(_))
            && let Some(item) = self.call_special(object, "__getitem__", [index.clone()])?
        {
            return Ok(item);
        }
        self.builtin_item(object, index)
    }

    /// The item, whatever a class written in Python would put in its place.
    pub(in crate::host) fn builtin_item(&mut self, object: &Value, index: &Value) -> Result<Value> {
        let item = match (object.plain(), index) {
            (Value::Object(object), _) => return object.clone().item(self, index),
            (Value::Dict(dict), _) => {
                let found = self.dict_get(dict, index)?;
                let found =
                    if found.is_some() { found } else { self.call_special(object, "__missing__", [index.clone()])? };
                return found.ok_or_else(|| Error::with_argument(&classes::KEY_ERROR, index.clone()));
            }
            (Value::Class(class), _) => return self.class_item(object, class, index),
            (
                sequence @ (Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Bytes(_) | Value::Range(_)),
                Value::Slice(slice),
            ) => {
                return self.slice_of(sequence, slice);
            }
            (Value::List(list), _) => list.get(self.position_of(object, index, "")?),
            (Value::Tuple(items), _) => items.get(self.position_of(object, index, "")?).cloned(),
            (Value::Str(text), _) => text.chars().nth(self.position_of(object, index, "")?).map(Value::from),
            (Value::Bytes(bytes), _) => bytes.get(self.position_of(object, index, "")?).copied().map(Value::from),
            (Value::Range(range), _) => Some(range.at(self.position_of(object, index, "")? as u64).into()),
            _ => return Err(not_subscriptable(object)),
        };
        Ok(item.unwrap_or_default())
    }

    /// `list[int]` is just `list`.
    fn class_item(&mut self, value: &Value, class: &Class, index: &Value) -> Result<Value> {
        if let Some(subscript) = self.find_attribute(value, "__class_getitem__")? {
            return self.call(&subscript, [index.clone()]);
        }
        let generics =
            [&classes::LIST, &classes::TUPLE, &classes::DICT, &classes::SET, &classes::FROZENSET, &classes::TYPE];
        if generics.into_iter().any(|generic| class.inherits(&Class::Native(generic))) {
            return Ok(value.clone());
        }
        Err(Error::type_error(format!("type '{}' is not subscriptable", class.name())))
    }

    fn position_of(&mut self, sequence: &Value, index: &Value, action: &str) -> Result<usize> {
        let name = || match sequence.plain() {
            Value::Str(_) => "string".to_owned(),
            other => other.type_name(),
        };
        let Some(integer) = self.as_integer(index)? else {
            let error =
                Error::type_error(format!("{} indices must be integers or slices, not {}", name(), index.type_name()));
            return Err(match index {
                Value::Tuple(_) => error.help("only an array takes `[i, j]`; in nested lists, write `[i][j]`"),
                _ => error.help_for_float(index),
            });
        };
        let len = self.len(sequence.plain())?;
        if let Value::Int(index) = integer
            && let Some(position) = position(index, len)
        {
            return Ok(position);
        }
        let help = format!("the index is {}, and the length is {len}", self.repr(&integer)?);
        Err(Error::index_error(format!("{} {action}index out of range", name())).help(help))
    }

    fn slice_of(&mut self, sequence: &Value, slice: &Slice) -> Result<Value> {
        let len = self.len(sequence)?;
        let positions = slice.indices(self, len)?;
        if !matches!(sequence, Value::Range(_)) {
            let item_bytes = if matches!(sequence, Value::Str(_) | Value::Bytes(_)) { 1 } else { size_of::<Value>() };
            self.charge(positions.count() as usize * item_bytes)?;
        }
        Ok(match sequence {
            Value::List(list) => Value::list(select(&list.items.borrow(), positions).collect::<Vec<_>>()),
            Value::Tuple(items) => Value::tuple(select(items, positions)),
            Value::Bytes(bytes) => Value::Bytes(select(bytes, positions).collect()),
            Value::Str(text) if text.len() == len => {
                select(text.as_bytes(), positions).map(char::from).collect::<String>().into()
            }
            Value::Str(text) => select(&text.chars().collect::<Vec<_>>(), positions).collect::<String>().into(),
            Value::Range(range) => {
                let at = |index: i64| range.start.saturating_add(range.step.saturating_mul(index));
                let step = range.step.saturating_mul(positions.step);
                Value::Range(Rc::new(Range { start: at(positions.start), stop: at(positions.stop), step }))
            }
            other => return Err(not_subscriptable(other)),
        })
    }

    pub fn set_item(&mut self, object: &Value, index: &Value, value: Value) -> Result<()> {
        if matches!(object, Value::Instance(_))
            && self.call_special(object, "__setitem__", [index.clone(), value.clone()])?.is_some()
        {
            return Ok(());
        }
        match (object.plain(), index) {
            (Value::Object(object), _) => object.clone().set_item(self, index, &value),
            (Value::Dict(dict), _) => self.dict_set(dict, index, value),
            (Value::List(list), Value::Slice(slice)) => self.assign_slice(list, slice, &value),
            (Value::List(list), _) => {
                let position = self.position_of(object, index, "assignment ")?;
                let old = std::mem::replace(&mut list.items.borrow_mut()[position], value);
                drop(old);
                Ok(())
            }
            _ => Err(Error::type_error(format!("'{}' object does not support item assignment", object.type_name()))),
        }
    }

    fn assign_slice(&mut self, list: &List, slice: &Slice, value: &Value) -> Result<()> {
        let new = self.collect(value)?;
        let positions = slice.indices(self, list.len())?;
        let count = positions.count() as usize;
        self.reserve_items((list.len() + new.len()).saturating_sub(count))?;
        let mut items = list.items.borrow_mut();
        if positions.step == 1 {
            let start = (positions.start as usize).min(items.len());
            let end = (start + count).min(items.len());
            items.splice(start..end, new);
        } else if new.len() == count {
            for (index, item) in positions.values().zip(new) {
                if let Some(slot) = items.get_mut(index as usize) {
                    *slot = item;
                }
            }
        } else {
            let message = format!("attempt to assign sequence of size {} to extended slice of size {count}", new.len());
            return Err(Error::value_error(message));
        }
        Ok(())
    }

    pub(in crate::host) fn delete_item(&mut self, object: &Value, index: &Value) -> Result<()> {
        if self.call_special(object, "__delitem__", [index.clone()])?.is_some() {
            return Ok(());
        }
        match (object.plain(), index) {
            (Value::Dict(dict), _) => {
                self.dict_remove(dict, index)?
                    .ok_or_else(|| Error::with_argument(&classes::KEY_ERROR, index.clone()))?;
            }
            (Value::List(list), Value::Slice(slice)) => {
                let (positions, mut indices) = (slice.indices(self, list.len())?, 0..);
                list.items
                    .borrow_mut()
                    .retain(|_| indices.next().and_then(|index| positions.position_of(index)).is_none());
            }
            (Value::List(list), _) => {
                let position = self.position_of(object, index, "assignment ")?;
                list.items.borrow_mut().remove(position);
            }
            _ => {
                return Err(Error::type_error(format!(
                    "'{}' object doesn't support item deletion",
                    object.type_name()
                )));
            }
        }
        Ok(())
    }

    /// Adds to a list or a set.
    pub(in crate::host) fn insert(&mut self, container: &Value, item: Value) -> Result<()> {
        match container {
            Value::List(list) => list.push(item),
            Value::Set(set) => self.set_add(set, &item),
            other => Err(Error::expected("a list or a set", other)),
        }
    }

    pub(in crate::host) fn extend(&mut self, container: &Value, items: &Value) -> Result<()> {
        match container {
            Value::List(list) => {
                let items = self.collect(items)?;
                Error::check_items(list.len() + items.len())?;
                list.items.borrow_mut().extend(items);
                Ok(())
            }
            Value::Set(set) => self.update_set(set, items),
            other => Err(Error::expected("a list or a set", other)),
        }
    }
}

fn not_subscriptable(value: &Value) -> Error {
    let error = Error::type_error(format!("'{}' object is not subscriptable", value.type_name()));
    match value {
        Value::Function(_) => error.help("to launch it as a kernel, decorate it with `@cuda.jit` or `@dpex.kernel`"),
        Value::Builtin(_) | Value::Method(_) => error.help("a function is called with `(...)`, not `[...]`"),
        _ => error,
    }
}
