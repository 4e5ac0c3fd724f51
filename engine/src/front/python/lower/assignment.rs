//! Assignment to names, tuples, elements and slices.

use super::{Lowering, counted, error, type_error};
use crate::front::python::inference::Node;
use crate::front::python::value::{Form, Value, View};
use crate::scalar::CompareOp;
use crate::source::{Code, Result};
use crate::syntax::{BinaryOperator, Expr, ExprKind};

impl Lowering<'_> {
    pub(super) fn assign(&mut self, target: &Expr, value: Value) -> Result<()> {
        self.within(target.span, |this| match &target.kind {
            ExprKind::Name(name) => this.assign_name(name, Node::of(target), target.span, value),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => this.unpack(targets, &value),
            _ => {
                let place = this.place(target)?;
                this.fill(&place, &value)
            }
        })
    }

    /// The target is found and read once, before the right side runs.
    pub(super) fn augmented_assignment(&mut self, target: &Expr, op: BinaryOperator, operand: &Expr) -> Result<()> {
        let (place, old) = self.within(target.span, |this| {
            if matches!(target.kind, ExprKind::Name(_)) {
                return Ok((None, this.expression(target)?));
            }
            let place = this.place(target)?;
            let old = this.element_or_view(place.clone());
            Ok((Some(place), old))
        })?;
        let operand = self.expression(operand)?;
        if let Value::Array(view) = &old {
            let operands = [old.clone(), operand];
            self.map_into(view, &operands, &mut |this, items| this.binary(op, &items[0], &items[1]))?;
            return if place.is_some() { Ok(()) } else { self.assign(target, old) };
        }
        let new = self.binary(op, &old, &operand)?;
        match place {
            Some(place) => self.within(target.span, |this| this.fill(&place, &new)),
            None => self.assign(target, new),
        }
    }

    /// The elements that a subscript or an attribute stands for.
    fn place(&mut self, target: &Expr) -> Result<View> {
        match &target.kind {
            ExprKind::Subscript { value, index } => match (self.expression(value)?, self.expression(index)?) {
                (Value::Array(view), index) => self.index_view(&view, &index),
                (Value::Compound(Form::Flat, parts), index) => self.flat_element(&*self.array(&parts[0])?, &index),
                (other, _) => Err(type_error(format!("{} has no elements to assign to", other.describe()))
                    .help(format!("only an array has; declare one, as in {}", self.private_array_example()))),
            },
            ExprKind::Attribute { value, name } => {
                let owner = self.expression(value)?;
                self.state_field(&owner, &name.name).ok_or_else(|| {
                    type_error(format!("a kernel cannot assign to `.{}` of {}", name.name, owner.describe()))
                        .help("build a new value, and assign that to the variable or element")
                })
            }
            _ => Err(type_error("a kernel cannot assign to this")),
        }
    }

    fn unpack(&mut self, targets: &[Expr], value: &Value) -> Result<()> {
        let star = targets.iter().position(|target| matches!(target.kind, ExprKind::Starred(_)));
        let mut items = match value {
            Value::Compound(Form::Tuple(_), items) => items.to_vec(),
            Value::Array(_) if star.is_none() => self.leading_items(value, targets.len())?,
            other => {
                return Err(type_error(format!(
                    "{} cannot be unpacked into {} names",
                    other.describe(),
                    targets.len()
                ))
                .help(
                    "the right side must be a tuple of as many values; `cuda.grid(2)` gives two, `cuda.grid(1)` one",
                ));
            }
        };
        if let Some(star) = star.filter(|_| items.len() + 1 >= targets.len()) {
            let rest = Value::tuple(items.drain(star..star + items.len() + 1 - targets.len()));
            items.insert(star, rest);
        }
        if items.len() != targets.len() {
            let values = counted(items.len(), "value", "values");
            return Err(type_error(format!("the left side has {} names, but the right has {values}", targets.len()))
                .help("give one name for each value; an array's `shape` has one for each axis"));
        }
        targets.iter().zip(items).try_for_each(|(target, item)| match &target.kind {
            ExprKind::Starred(inner) => self.assign(inner, item),
            _ => self.assign(target, item),
        })
    }

    fn leading_items(&mut self, array: &Value, count: usize) -> Result<Vec<Value>> {
        let length = self.length(array)?;
        let fits = self.builder.compare_with(CompareOp::Eq, length, count as i64);
        let problem = error(Code::Value, format!("an array of length {{}} cannot be unpacked into {count} names"));
        self.require(fits, problem, &[length]);
        let positions: Vec<_> = (0..count).map(|position| self.builder.constant(position as i64)).collect();
        positions.into_iter().map(|position| self.item(array, position)).collect()
    }
}
