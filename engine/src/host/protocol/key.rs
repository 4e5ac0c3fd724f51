//! Hashes, and the dict and set operations that need them.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{Float, Signed, ToPrimitive};

use super::compare::plainly_equal;
use crate::host::value::{Key, Set, hash_str};
use crate::host::{Dict, Error, Result, Value, Vm};
use crate::syntax::BinaryOperator;

/// Numbers hash to their residue by this prime, as in CPython, so equal numbers of any type agree.
const MODULUS: u64 = (1 << 61) - 1;

fn signed_hash(residue: u64, is_negative: bool) -> i64 {
    if is_negative { -(residue as i64) - i64::from(residue == 1) } else { residue as i64 }
}

fn hash_float(value: f64) -> i64 {
    if !value.is_finite() {
        return if value.is_nan() { 0 } else { 314_159 * value.signum() as i64 };
    }
    let (mantissa, exponent, sign) = value.integer_decode();
    signed_hash(((u128::from(mantissa) << exponent.rem_euclid(61)) % u128::from(MODULUS)) as u64, sign < 0)
}

/// CPython's mixing of a tuple's hashes, which decides the order in which a set of tuples prints.
fn combine(hashes: &[i64]) -> i64 {
    const PRIMES: [u64; 3] = [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];
    let mix = |sum: u64, &hash: &i64| {
        sum.wrapping_add((hash as u64).wrapping_mul(PRIMES[1])).rotate_left(31).wrapping_mul(PRIMES[0])
    };
    hashes.iter().fold(PRIMES[2], mix).wrapping_add(hashes.len() as u64 ^ PRIMES[2] ^ 3_527_539) as i64
}

/// Whether a key is hashed and compared without running any code.
fn is_simple(key: &Value) -> bool {
    let is_atom =
        |key: &Value| key.address().is_none() || matches!(key, Value::Str(_) | Value::BigInt(_) | Value::Bytes(_));
    if let Value::Tuple(items) = key { items.iter().all(is_atom) } else { is_atom(key) }
}

/// Whether a stored key is the one sought, which is either simple or the very object stored.
fn same_key(stored: &Value, sought: &Value) -> bool {
    let same = |stored: &Value, sought: &Value| match stored.plain() {
        _ if stored.is(sought) => true,
        Value::Object(object) => {
            object.number().ok().flatten().is_some_and(|number| plainly_equal(&number, sought) == Some(true))
        }
        stored => plainly_equal(stored, sought) == Some(true),
    };
    match (stored.plain(), sought) {
        (Value::Tuple(a), Value::Tuple(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| same(a, b)),
        _ => same(stored, sought),
    }
}

type Search<'a> = &'a dyn Fn(i64, &mut dyn FnMut(&Value) -> bool) -> Option<usize>;

impl Vm {
    pub fn hash(&mut self, value: &Value) -> Result<i64> {
        let unhashable = || Error::type_error(format!("unhashable type: '{}'", value.type_name()));
        match self.special(value, "__hash__") {
            Some(Value::None) => return Err(unhashable()),
            Some(_) => {
                let hash = self.call_special(value, "__hash__", [])?.unwrap_or_default();
                let hash = self.big_int(&hash)?;
                return hash.to_i64().map_or_else(|| self.hash(&hash.into()), Ok);
            }
            None => {}
        }
        Ok(match value.plain() {
            Value::Bool(value) => (*value).into(),
            Value::Int(value) => signed_hash(value.unsigned_abs() % MODULUS, *value < 0),
            Value::BigInt(value) => {
                signed_hash((value.abs() % BigInt::from(MODULUS)).to_u64().unwrap_or_default(), value.is_negative())
            }
            Value::Float(value) => hash_float(*value),
            Value::Complex(value) => hash_float(value.re).wrapping_add(hash_float(value.im).wrapping_mul(1_000_003)),
            Value::Str(text) => hash_str(text),
            Value::Bytes(bytes) => hash_str(&String::from_utf8_lossy(bytes)),
            Value::Tuple(items) => {
                self.visit(items.len())?;
                combine(&self.deeper(|vm| items.iter().map(|item| vm.hash(item)).collect::<Result<Vec<_>>>())?)
            }
            Value::Set(set) if set.frozen => set.keys().iter().fold(0, |sum, key| sum ^ combine(&[key.hash])),
            Value::Range(range) => combine(&range.values().take(2).collect::<Vec<_>>()),
            Value::List(_) | Value::Dict(_) | Value::Set(_) | Value::Slice(_) => return Err(unhashable()),
            Value::Method(method) => method.function.address().unwrap_or_default() as i64,
            Value::Object(object) if let Some(key) = object.hash_key()? => self.deeper(|vm| vm.hash(&key))?,
            _ => value.address().unwrap_or_default().rotate_right(4) as i64,
        })
    }

    /// A key with its hash, and where it is. What ran to find it is one effect, whatever the table holds at a replay.
    fn find(&mut self, search: Search, value: &Value) -> Result<(Key, Option<usize>)> {
        let hash = self.hash(value)?;
        let sought = if is_simple(value) {
            value.clone()
        } else {
            self.once(|vm| {
                let mut candidates = Vec::new();
                search(hash, &mut |stored| {
                    candidates.push(stored.clone());
                    false
                });
                Ok(vm.position_in(&candidates, value)?.map_or(value, |index| &candidates[index]).clone())
            })?
        };
        Ok((Key { hash, value: value.clone() }, search(hash, &mut |stored| same_key(stored, &sought))))
    }

    pub(in crate::host) fn find_in_dict(&mut self, dict: &Dict, key: &Value) -> Result<(Key, Option<usize>)> {
        self.find(&|hash, matches| dict.position(hash, matches), key)
    }

    pub(in crate::host) fn find_in_set(&mut self, set: &Set, key: &Value) -> Result<(Key, Option<usize>)> {
        self.find(&|hash, matches| set.position(hash, matches), key)
    }

    pub fn dict_get(&mut self, dict: &Dict, key: &Value) -> Result<Option<Value>> {
        Ok(self.find_in_dict(dict, key)?.1.and_then(|position| dict.value_at(position)))
    }

    pub fn dict_set(&mut self, dict: &Dict, key: &Value, value: Value) -> Result<()> {
        let (key, position) = self.find_in_dict(dict, key)?;
        Error::check_items(dict.len() + 1)?;
        self.charge(4 * size_of::<Value>())?;
        dict.store(position, key, value);
        Ok(())
    }

    pub(in crate::host) fn dict_remove(&mut self, dict: &Dict, key: &Value) -> Result<Option<Value>> {
        Ok(self.find_in_dict(dict, key)?.1.and_then(|position| dict.remove_at(position)).map(|(_, value)| value))
    }

    /// The items of a dict, or of anything else with `keys`.
    pub(in crate::host) fn mapping_entries(&mut self, mapping: &Value) -> Result<Option<Vec<(Value, Value)>>> {
        if let Value::Dict(dict) = mapping.plain() {
            return Ok(Some(dict.items()));
        }
        let Some(keys) = self.find_attribute(mapping, "keys")? else { return Ok(None) };
        let keys = self.call(&keys, [])?;
        let entries = self.collect(&keys)?.into_iter().map(|key| self.item(mapping, &key).map(|value| (key, value)));
        entries.collect::<Result<_>>().map(Some)
    }

    /// `dict.update` with a mapping or with pairs.
    pub(in crate::host) fn update_dict(&mut self, dict: &Dict, source: &Value) -> Result<()> {
        if let Some(entries) = self.mapping_entries(source)? {
            return entries.into_iter().try_for_each(|(key, value)| self.dict_set(dict, &key, value));
        }
        for (index, pair) in self.collect(source)?.iter().enumerate() {
            let [key, value] = <[Value; 2]>::try_from(self.collect(pair)?).map_err(|items| {
                let len = items.len();
                Error::value_error(format!(
                    "dictionary update sequence element #{index} has length {len}; 2 is required"
                ))
            })?;
            self.dict_set(dict, &key, value)?;
        }
        Ok(())
    }

    pub(in crate::host) fn set_add(&mut self, set: &Set, item: &Value) -> Result<()> {
        if let (key, None) = self.find_in_set(set, item)? {
            Error::check_items(set.len() + 1)?;
            self.charge(4 * size_of::<Value>())?;
            set.insert_new(key);
        }
        Ok(())
    }

    pub(in crate::host) fn update_set(&mut self, set: &Set, items: &Value) -> Result<()> {
        if let (0, Value::Set(other)) = (set.len(), items.plain()) {
            set.replace_with(&other.copy(set.frozen));
            return Ok(());
        }
        if matches!(items, Value::Set(_) | Value::Dict(_)) {
            set.reserve(self.len(items)?);
        }
        self.collect(items)?.iter().try_for_each(|item| self.set_add(set, item))
    }

    pub(in crate::host) fn make_set(&mut self, items: &Value, frozen: bool) -> Result<Rc<Set>> {
        let set = Set::new(frozen);
        self.update_set(&set, items).map(|()| set)
    }

    /// `|`, `&`, `-` or `^`.
    pub(in crate::host) fn combine_sets(
        &mut self,
        op: BinaryOperator,
        left: &Rc<Set>,
        right: &Rc<Set>,
    ) -> Result<Rc<Set>> {
        let result = if op == BinaryOperator::BitOr { left.copy(left.frozen) } else { Set::new(left.frozen) };
        let mut take = |from: &Set, other: &Set, if_in_other: bool| -> Result<()> {
            for key in from.keys() {
                if self.find_in_set(other, &key.value)?.1.is_some() == if_in_other {
                    result.insert_new(key);
                }
            }
            Ok(())
        };
        match op {
            BinaryOperator::BitAnd if left.len() < right.len() => take(left, right, true)?,
            BinaryOperator::BitAnd => take(right, left, true)?,
            BinaryOperator::Subtract => take(left, right, false)?,
            BinaryOperator::BitXor => take(left, right, false).and_then(|()| take(right, left, false))?,
            _ => self.update_set(&result, &Value::Set(right.clone()))?,
        }
        Ok(result)
    }
}
