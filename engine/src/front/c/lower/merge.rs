//! One value from two branches: `?:`, `&&`, `||`, and pointers with several targets.

use super::Lowerer;
use super::facts::Targets;
use super::operand::Part;
use crate::ir::{Action, Block, Op, Value};
use crate::scalar::BinaryOp;
use crate::source::Result;

/// Statements, and the value that they compute.
pub(super) type Branch = (Block, Vec<Part>);

/// Statements that a branch may hold and still run whether it is taken or not.
const MOST_HOISTED: usize = 12;

/// Whether nobody can tell that it ran. The simulator warns of a division by zero, so one could.
pub(super) fn is_harmless(block: &Block) -> bool {
    block.len() <= MOST_HOISTED
        && block.iter().all(|statement| match &statement.action {
            Action::Let(_, Op::Binary(BinaryOp::Div | BinaryOp::Rem, ..) | Op::Math { .. }) => false,
            Action::Let(_, op) => op.is_pure() || matches!(op, Op::Get(_)),
            _ => false,
        })
}

impl Lowerer<'_> {
    /// Runs the first branch if `condition` holds, else the second. Both give parts of one type.
    pub(super) fn merge(&mut self, condition: Value, [yes, no]: [Branch; 2]) -> Result<Vec<Part>> {
        if let Some(holds) = self.integer_of(condition) {
            let (block, parts) = if holds != 0 { yes } else { no };
            self.builder.append(block);
            return Ok(parts);
        }
        let shared = |pair| {
            let (Part::Address(a), Part::Address(b)) = pair else { return None };
            let mut targets = a.targets();
            targets.add(&b.targets());
            Some(targets)
        };
        let targets: Vec<Option<Targets>> = yes.1.iter().cloned().zip(no.1.iter().cloned()).map(shared).collect();
        let (mut accept, first) = self.apart(|lowerer| Ok(lowerer.branch_values(yes, &targets)))?;
        let (mut reject, second) = self.apart(|lowerer| Ok(lowerer.branch_values(no, &targets)))?;
        let merged: Vec<Value> = if is_harmless(&accept) && is_harmless(&reject) {
            self.builder.append(accept);
            self.builder.append(reject);
            first.into_iter().zip(second).map(|(a, b)| self.builder.select(condition, a, b)).collect()
        } else {
            let variables: Vec<_> =
                first.iter().map(|&value| self.builder.temporary("chosen", self.builder.dtype(value))).collect();
            for (block, values) in [(&mut accept, first), (&mut reject, second)] {
                block.extend(self.builder.nested(|builder| {
                    variables.iter().zip(values).for_each(|(&variable, value)| builder.assign(variable, value))
                }));
            }
            self.builder.push(Action::If { condition, accept, reject });
            variables.into_iter().map(|variable| self.builder.get(variable)).collect()
        };
        let mut merged = merged.into_iter();
        let part = |targets: Option<Targets>| match targets {
            Some(targets) => Some(Part::Address(self.decode([merged.next()?, merged.next()?], targets))),
            None => merged.next().map(Part::Number),
        };
        Ok(targets.into_iter().filter_map(part).collect())
    }

    fn branch_values(&mut self, (block, parts): Branch, targets: &[Option<Targets>]) -> Vec<Value> {
        self.builder.append(block);
        let values = |(part, targets): (&Part, &Option<Targets>)| match part {
            Part::Number(value) => vec![*value],
            Part::Address(address) => targets.iter().flat_map(|targets| self.encode(address, targets)).collect(),
        };
        parts.iter().zip(targets).flat_map(values).collect()
    }
}
