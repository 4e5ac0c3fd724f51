//! How long each value of a function is needed, so that registers can be shared and copies left out.
//!
//! Statements are numbered in the order that they are written, outer ones first.

use crate::ir::{Action, Block, Function, Table, Value, ValueInfo, Variable, VariableInfo};

pub(super) struct Lifetimes {
    values: Table<ValueInfo, Life>,
    /// For each statement, the number of the first one after it and its blocks.
    ends: Vec<usize>,
    assignments: Table<VariableInfo, Vec<usize>>,
    /// The statements around the one being visited, and that one.
    open: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Life {
    depth: usize,
    defined: usize,
    /// The last statement of the value's own block that uses it, itself or within.
    last_use: usize,
    uses: usize,
}

impl Lifetimes {
    pub fn of(function: &Function) -> Lifetimes {
        let (values, assignments) = (function.values.map(|_| Life::default()), function.variables.map(|_| vec![]));
        let mut lifetimes = Lifetimes { values, ends: vec![], assignments, open: vec![] };
        lifetimes.block(&function.body);
        lifetimes
    }

    fn block(&mut self, block: &Block) {
        for statement in block {
            let (number, depth) = (self.ends.len(), self.open.len());
            self.ends.push(0);
            self.open.push(number);
            statement.action.operands(&mut |value| {
                let life = &mut self.values[value];
                life.uses += 1;
                life.last_use = self.open[life.depth.min(depth)];
            });
            let life = Life { depth, defined: number, last_use: number, uses: 0 };
            match &statement.action {
                Action::Let(value, _) | Action::For { counter: value, .. } => self.values[*value] = life,
                Action::Call { results, .. } => results.iter().for_each(|&value| self.values[value] = life),
                Action::Assign(variable, _) => self.assignments[*variable].push(number),
                _ => {}
            }
            statement.action.blocks().for_each(|inner| self.block(inner));
            self.open.pop();
            self.ends[number] = self.ends.len();
        }
    }

    pub fn uses(&self, value: Value) -> usize {
        self.values[value].uses
    }

    /// Whether statement `number` or a later one needs `value`.
    pub fn is_needed_from(&self, value: Value, number: usize) -> bool {
        self.ends[self.values[value].last_use] > number
    }

    /// Whether `variable` stays as it is for as long as `value` is needed.
    pub fn is_steady(&self, variable: Variable, value: Value) -> bool {
        let Life { defined, last_use, .. } = self.values[value];
        let assignments = &self.assignments[variable];
        let next = assignments.get(assignments.partition_point(|&number| number <= defined));
        next.is_none_or(|&number| number >= self.ends[last_use] || number == last_use)
    }
}
