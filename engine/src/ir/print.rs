//! The text form of the IR, for `ndlab emit --to ir` and for reports of invalid IR.

use std::fmt::{self, Formatter};

use super::*;
use crate::scalar::Scalar;

impl fmt::Display for Kernel {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let parameters = list(&self.parameters, |parameter| match parameter.rank {
            Some(rank) => format!("{}: {}[{}]", parameter.name, parameter.dtype, vec![":"; rank].join(", ")),
            None => format!("{}: {}", parameter.name, parameter.dtype),
        });
        writeln!(out, "kernel {}({parameters}):", self.name)?;
        for (_, Memory { name, dtype, shape, space, .. }) in self.memories.iter() {
            match space {
                Space::Global(_) => {}
                Space::Local => writeln!(out, "    local {name}: {dtype}{shape:?}")?,
                Space::Private => writeln!(out, "    private {name}: {dtype}{shape:?}")?,
                Space::Constant(_) => writeln!(out, "    constant {name}: {dtype}{shape:?}")?,
            }
        }
        block(out, &self.entry, &self.entry.body, 1)
    }
}

impl fmt::Display for Function {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let parameters = list(&self.parameters, |&parameter| definition(self, parameter));
        writeln!(out, "function {}({parameters}) -> ({}):", self.name, list(&self.results, ToString::to_string))?;
        block(out, self, &self.body, 1)
    }
}

fn block(out: &mut Formatter, function: &Function, statements: &Block, depth: usize) -> fmt::Result {
    let indent = "    ".repeat(depth);
    for Statement { action, .. } in statements {
        writeln!(out, "{indent}{}", headline(function, action))?;
        for (index, inner) in action.blocks().enumerate() {
            if index == 1 && !inner.is_empty() {
                writeln!(out, "{indent}{}:", if matches!(action, Action::If { .. }) { "else" } else { "continuing" })?;
            }
            block(out, function, inner, depth + 1)?;
        }
    }
    Ok(())
}

/// A statement without its blocks.
pub(super) fn headline(function: &Function, action: &Action) -> String {
    let name = |value: &Value| value_name(function, *value);
    match action {
        Action::Let(value, op) => format!("{} = {}", definition(function, *value), operation(function, op)),
        Action::Assign(variable, value) => format!("{} <- {}", variable_name(function, *variable), name(value)),
        Action::Store(access, value) => format!("{} <- {}", cell(function, access), name(value)),
        Action::Call { function: callee, arguments, results } => {
            let results = list(results, |&result| definition(function, result));
            format!("({results}) = call {}({})", callee.name, list(arguments, name))
        }
        Action::If { condition, .. } => format!("if {}:", name(condition)),
        Action::Loop { label, .. } => format!("@{} loop:", label.0),
        Action::For { label, counter, start, end, step, .. } => {
            format!(
                "@{} for {} in range({}):",
                label.0,
                definition(function, *counter),
                list(&[*start, *end, *step], name)
            )
        }
        Action::Scope { label, .. } => format!("@{} scope:", label.0),
        Action::Break(label) => format!("break @{}", label.0),
        Action::Continue(label) => format!("continue @{}", label.0),
        Action::Return(values) => format!("return {}", list(values, name)).trim_end().into(),
        Action::Trap(trap) => format!("trap {} {:?} ({})", trap.code, trap.message, list(&trap.values, name)),
        Action::Print(pieces) => {
            let piece = |piece: &Piece| match piece {
                Piece::Text(text) => format!("{text:?}"),
                Piece::Value(value, _) => name(value),
            };
            format!("print {}", list(pieces, piece))
        }
        Action::Sync(Sync::Barrier) => "barrier".into(),
        Action::Sync(Sync::Fence) => "fence".into(),
        Action::Sync(Sync::Warp(mask)) => format!("sync_warp {}", name(mask)),
        Action::Sync(Sync::Grid) => "sync_grid".into(),
    }
}

fn operation(function: &Function, op: &Op) -> String {
    let name = |value: &Value| value_name(function, *value);
    let word = match op {
        Op::Input(Input::Argument { parameter, part }) => {
            return format!("argument {parameter}{}", [".imag", ""][usize::from(*part == 0)]);
        }
        Op::Input(Input::Extent { parameter, axis }) => return format!("argument {parameter}.extent[{axis}]"),
        Op::Input(Input::Stride { parameter, axis }) => return format!("argument {parameter}.stride[{axis}]"),
        Op::Input(Input::Grid(which, axis)) => return format!("{which}[{axis}]"),
        Op::Get(variable) => return variable_name(function, *variable),
        Op::Load(access) => return cell(function, access),
        Op::Atomic { op, access, operand, expected } => {
            let operands: Vec<Value> = expected.iter().chain([operand]).copied().collect();
            return format!("atomic_{op} {}, {}", cell(function, access), list(&operands, name));
        }
        Op::Unary(op, _) => op.to_string(),
        Op::Binary(op, ..) => op.to_string(),
        Op::Compare(op, ..) => op.to_string(),
        Op::Select(..) => "select".into(),
        Op::Cast(_) => "cast".into(),
        Op::Bitcast(_) => "bitcast".into(),
        Op::Join(..) => "join".into(),
        Op::Half { high, .. } => if *high { "high" } else { "low" }.into(),
        Op::Math { function, native, .. } => format!("{}{function}", if *native { "native_" } else { "" }),
        Op::Lookup(table, _) => format!("lookup {}", table.name),
        Op::GroupCount(_) => "group_count".into(),
        Op::Warp { op, .. } => format!("warp_{op}"),
    };
    let mut operands = vec![];
    op.operands(&mut |value| operands.push(value));
    format!("{word} {}", list(&operands, name))
}

fn cell(function: &Function, access: &Access) -> String {
    let name = |value| value_name(function, value);
    let base = (access.axes.is_empty() || function.constant(access.base) != Some(0)).then(|| name(access.base));
    let axes = access
        .axes
        .iter()
        .map(|axis| format!("{} of {} by {}", name(axis.index), name(axis.extent), name(axis.stride)));
    format!("{}[{}]", access.name, base.into_iter().chain(axes).collect::<Vec<_>>().join(", "))
}

fn definition(function: &Function, value: Value) -> String {
    format!("{}: {}", value_name(function, value), function.dtype(value))
}

fn value_name(function: &Function, value: Value) -> String {
    match function.values.get(value) {
        Some(ValueInfo { dtype, constant: Some(bits), .. }) => Scalar::from_bits(*dtype, *bits).to_string(),
        Some(ValueInfo { name: Some(name), .. }) => format!("%{name}.{value:?}"),
        _ => format!("%{value:?}"),
    }
}

fn variable_name(function: &Function, variable: Variable) -> String {
    format!("${}.{variable:?}", function.variables[variable].name)
}

fn list<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(", ")
}
