//! Comparisons and membership.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::arithmetic::to_big;
use crate::host::value::Set;
use crate::host::{Dict, Error, Result, Value, Vm};
use crate::syntax::CompareOperator as Op;

/// Whether a rich comparison is true of values so ordered; `None` for `is` and `in`.
#[inline]
pub fn holds(op: Op, order: Option<Ordering>) -> Option<bool> {
    Some(match op {
        Op::Equal => order == Some(Ordering::Equal),
        Op::NotEqual => order != Some(Ordering::Equal),
        Op::Less => order == Some(Ordering::Less),
        Op::LessEqual => order.is_some_and(Ordering::is_le),
        Op::Greater => order == Some(Ordering::Greater),
        Op::GreaterEqual => order.is_some_and(Ordering::is_ge),
        Op::Is | Op::IsNot | Op::In | Op::NotIn => return None,
    })
}

fn mirrored(op: Op) -> Op {
    match op {
        Op::Less => Op::Greater,
        Op::LessEqual => Op::GreaterEqual,
        Op::Greater => Op::Less,
        Op::GreaterEqual => Op::LessEqual,
        other => other,
    }
}

/// The order of two real numbers, strings or byte strings, which a NaN lacks; `None` for anything else.
fn order(left: &Value, right: &Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
        (Value::Float(a), Value::Float(b)) => a.partial_cmp(b),
        (Value::Str(a), Value::Str(b)) => Some(a.cmp(b)),
        (Value::Bytes(a), Value::Bytes(b)) => Some(a.cmp(b)),
        (Value::Float(a), Value::Int(b)) if b.unsigned_abs() < 1 << 53 => a.partial_cmp(&(*b as f64)),
        (Value::Float(a), integer) => {
            let integer = to_big(integer)?;
            match BigInt::from_f64(a.floor()) {
                Some(floor) => Some(floor.cmp(&integer).then(a.total_cmp(&a.floor()))),
                None => a.partial_cmp(&0.0),
            }
        }
        (_, Value::Float(_)) => order(right, left)?.map(Ordering::reverse),
        _ => Some(to_big(left)?.cmp(&to_big(right)?)),
    })
}

/// Equality of values that hold no others, where no code needs to run.
pub fn plainly_equal(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Complex(a), Value::Complex(b)) => Some(a == b),
        (Value::Complex(a), real) | (real, Value::Complex(a)) => {
            Some(order(&a.re.into(), real)? == Some(Ordering::Equal) && a.im == 0.0)
        }
        (Value::Range(a), Value::Range(b)) => Some(a.count() == b.count() && a.values().take(2).eq(b.values().take(2))),
        _ => order(left, right).map(|order| order == Some(Ordering::Equal)),
    }
}

impl Vm {
    pub fn compare(&mut self, op: Op, left: &Value, right: &Value) -> Result<Value> {
        match op {
            Op::Is | Op::IsNot => return Ok((left.is(right) == (op == Op::Is)).into()),
            Op::In | Op::NotIn => return Ok((self.contains(right, left)? == (op == Op::In)).into()),
            _ => {}
        }
        if let Some(order) = order(left, right) {
            return Ok(holds(op, order).into());
        }
        for (subject, op, other) in [(left, op, right), (right, mirrored(op), left)] {
            if let Some(answer) = self.ask_comparison(subject, op, other)? {
                return Ok(answer);
            }
            if op == Op::NotEqual
                && let Some(answer) = self.ask_comparison(subject, Op::Equal, other)?
            {
                return Ok((!self.truth(&answer)?).into());
            }
        }
        match self.deeper(|vm| vm.compare_contents(op, left.plain(), right.plain()))? {
            Some(answer) => Ok(answer.into()),
            None if matches!(op, Op::Equal | Op::NotEqual) => Ok((left.is(right) == (op == Op::Equal)).into()),
            None => Err(Error::type_error(format!(
                "'{}' not supported between instances of '{}' and '{}'",
                op.symbol(),
                left.type_name(),
                right.type_name()
            ))),
        }
    }

    /// The truth of a comparison.
    pub fn test(&mut self, op: Op, left: &Value, right: &Value) -> Result<bool> {
        let answer = self.compare(op, left, right)?;
        self.truth(&answer)
    }

    /// As containers compare their items: identical, or `==`.
    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        Ok(left.is(right) || self.test(Op::Equal, left, right)?)
    }

    fn ask_comparison(&mut self, subject: &Value, op: Op, other: &Value) -> Result<Option<Value>> {
        let name = match op {
            Op::Equal => "__eq__",
            Op::NotEqual => "__ne__",
            Op::Less => "__lt__",
            Op::LessEqual => "__le__",
            Op::Greater => "__gt__",
            _ => "__ge__",
        };
        if matches!(subject, Value::Instance(_))
            && let Some(answer) = self.call_special(subject, name, [other.clone()])?
        {
            return Ok(Some(answer).filter(|answer| !matches!(answer, Value::NotImplemented)));
        }
        if let Value::Object(object) = subject.plain() { object.clone().compare(self, op, other) } else { Ok(None) }
    }

    fn compare_contents(&mut self, op: Op, left: &Value, right: &Value) -> Result<Option<bool>> {
        let equal = match (left, right) {
            (Value::Tuple(a), Value::Tuple(b)) => return self.compare_items(op, a, b).map(Some),
            (Value::List(a), Value::List(b)) => return self.compare_items(op, &a.to_vec(), &b.to_vec()).map(Some),
            (Value::Set(a), Value::Set(b)) => return self.compare_sets(op, a, b),
            _ if let Some(order) = order(left, right) => return Ok(holds(op, order)),
            _ if !matches!(op, Op::Equal | Op::NotEqual) => None,
            (Value::Dict(a), Value::Dict(b)) => Some(self.equal_dicts(a, b)?),
            (Value::Slice(a), Value::Slice(b)) => {
                Some(self.equal(&a.start, &b.start)? && self.equal(&a.stop, &b.stop)? && self.equal(&a.step, &b.step)?)
            }
            (Value::Method(a), Value::Method(b)) => Some(a.function.is(&b.function) && a.receiver.is(&b.receiver)),
            _ => plainly_equal(left, right),
        };
        Ok(equal.map(|equal| equal == (op == Op::Equal)))
    }

    fn compare_items(&mut self, op: Op, left: &[Value], right: &[Value]) -> Result<bool> {
        let is_equality = matches!(op, Op::Equal | Op::NotEqual);
        self.visit(left.len().min(right.len()))?;
        for (a, b) in left.iter().zip(right).filter(|_| !is_equality || left.len() == right.len()) {
            if !self.equal(a, b)? {
                return if is_equality { Ok(op == Op::NotEqual) } else { self.test(op, a, b) };
            }
        }
        Ok(holds(op, Some(left.len().cmp(&right.len()))) == Some(true))
    }

    fn compare_sets(&mut self, op: Op, left: &Set, right: &Set) -> Result<Option<bool>> {
        let by_size = left.len().cmp(&right.len());
        let (smaller, larger) = if by_size.is_le() { (left, right) } else { (right, left) };
        for key in smaller.keys() {
            if self.find_in_set(larger, &key.value)?.1.is_none() {
                return Ok(holds(op, None));
            }
        }
        Ok(holds(op, Some(by_size)))
    }

    fn equal_dicts(&mut self, left: &Dict, right: &Dict) -> Result<bool> {
        if left.len() != right.len() {
            return Ok(false);
        }
        self.visit(left.len())?;
        for (key, value) in left.items() {
            match self.dict_get(right, &key)? {
                Some(other) if self.equal(&value, &other)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    pub fn contains(&mut self, container: &Value, item: &Value) -> Result<bool> {
        if let Some(answer) = self.call_special(container, "__contains__", [item.clone()])? {
            return self.truth(&answer);
        }
        match (container.plain(), item.plain()) {
            (Value::Str(text), Value::Str(part)) => Ok(text.contains(&**part)),
            (Value::Str(_), _) => Err(Error::type_error(format!(
                "'in <string>' requires string as left operand, not {}",
                item.type_name()
            ))),
            (Value::Bytes(bytes), Value::Bytes(part)) => {
                Ok(part.is_empty() || bytes.windows(part.len()).any(|window| window == &**part))
            }
            (Value::Dict(dict), _) => Ok(self.dict_get(dict, item)?.is_some()),
            (Value::Set(set), _) => Ok(self.find_in_set(set, item)?.1.is_some()),
            (Value::Range(range), Value::Int(value)) => Ok(range.position_of(*value).is_some()),
            (Value::Object(object), _) if let Some(answer) = object.clone().contains(self, item)? => Ok(answer),
            (Value::List(_) | Value::Tuple(_), _) => {
                Ok(self.position_in(&container.as_sequence().unwrap_or_default(), item)?.is_some())
            }
            _ if !self.is_iterable(container) => {
                Err(Error::type_error(format!("argument of type '{}' is not iterable", container.type_name())))
            }
            _ => {
                let found = self.fold(container, false.into(), |vm, absent, candidate| {
                    Ok(if vm.equal(&candidate, item)? {
                        ControlFlow::Break(true.into())
                    } else {
                        ControlFlow::Continue(absent)
                    })
                })?;
                self.truth(&found)
            }
        }
    }

    pub(in crate::host) fn position_in(&mut self, items: &[Value], wanted: &Value) -> Result<Option<usize>> {
        for (index, item) in items.iter().enumerate() {
            if self.equal(item, wanted)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
