//! The scalars that a shader is given. What is the same for every work-item and dear on a GPU, such as float64
//! arithmetic on Python's numbers, is computed here on the host.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bindings::Slot;
use super::request::{Actual, launch_constant};
use super::simplify::prune;
use super::small::from_word;
use crate::ir::*;
use crate::scalar::{BinaryOp, DType, UnaryOp};
use crate::source::Span;

/// Where one word of the uniform buffer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// The low or high word of a value of the host's function.
    Host {
        value: Value,
        high: bool,
    },
    /// Where an array argument starts in its binding, in units of this many bytes.
    Offset {
        argument: usize,
        unit: usize,
    },
    Tag,
    FirstGroup,
    EndGroup,
}

/// What the uniforms of one dispatch are made from.
pub(crate) struct UniformInputs<'a> {
    pub global: [u32; 3],
    pub group: [u32; 3],
    pub arguments: &'a [Actual<'a>],
    pub slots: &'a [Option<Slot>],
    pub groups: Range<u32>,
    pub tag: u32,
}

/// How to fill a shader's uniform buffer.
pub(crate) struct Uniforms {
    /// Pure statements over the launch's inputs.
    host: Function,
    origins: Vec<Origin>,
}

impl Uniforms {
    pub(crate) fn write(&self, inputs: &UniformInputs, words: &mut Vec<u32>) {
        let mut bits = self.host.values.map(|info| info.constant.unwrap_or(0));
        for statement in &self.host.body {
            if let Action::Let(value, op) = &statement.action {
                let known = match op {
                    Op::Input(input) => launch_constant(*input, inputs.global, inputs.group, inputs.arguments),
                    _ => evaluate(&self.host, self.host.dtype(*value), op, &|operand| Some(bits[operand])),
                };
                bits[*value] = known.unwrap_or(0);
            }
        }
        words.extend(self.origins.iter().map(|origin| match *origin {
            Origin::Host { value, high } => (bits[value] >> (32 * u32::from(high))) as u32,
            Origin::Offset { argument, unit } => {
                let within = inputs.arguments[argument].view().map_or(0, |view| view.offset as u64);
                ((inputs.slots[argument].map_or(0, |slot| slot.offset) + within) / unit as u64) as u32
            }
            Origin::Tag => inputs.tag,
            Origin::FirstGroup => inputs.groups.start,
            Origin::EndGroup => inputs.groups.end,
        }));
    }
}

/// The parameters of a kernel that is being lowered: the user's, then uniforms and buffers as passes ask for them.
pub(super) struct Parameters {
    pub list: Vec<Parameter>,
    /// How many are the user's.
    original: usize,
    uniforms: FxHashMap<Origin, usize>,
    host: Builder,
}

impl Parameters {
    pub(super) fn new(kernel: &Kernel) -> Parameters {
        let (list, original) = (kernel.parameters.clone(), kernel.parameters.len());
        Parameters { list, original, uniforms: FxHashMap::default(), host: Builder::new("host") }
    }

    /// For a second kernel on the same buffers.
    pub(super) fn buffers_only(&self) -> Parameters {
        Parameters {
            list: self.list.clone(),
            original: self.original,
            uniforms: FxHashMap::default(),
            host: Builder::new("host"),
        }
    }

    /// Reads a 32-bit uniform.
    pub(super) fn uniform(&mut self, builder: &mut Builder, name: &str, dtype: DType, origin: Origin) -> Value {
        let parameter = *self.uniforms.entry(origin).or_insert_with(|| {
            self.list.push(Parameter { name: name.into(), dtype, rank: None });
            self.list.len() - 1
        });
        builder.emit(dtype, Op::Input(Input::Argument { parameter, part: 0 }))
    }

    /// Adds the next buffer, and gives its memory.
    pub(super) fn buffer(&mut self, name: Rc<str>, dtype: DType) -> Memory {
        self.list.push(Parameter { name: name.clone(), dtype, rank: Some(1) });
        Memory { name, span: Span::NONE, dtype, shape: vec![], space: Space::Global(self.list.len() - 1) }
    }

    /// Replaces launch-constant inputs, and the dear operations on them, by uniforms.
    pub(super) fn hoist(&mut self, function: &mut Function) {
        let mut on_host: FxHashMap<Value, Value> = FxHashMap::default();
        rewrite(function, &mut |state, action| {
            let Action::Let(value, op) = &action else { return state.keep(action) };
            let Some(copy) = self.copy_to_host(&state.builder.function, *value, op, &on_host) else {
                return state.keep(action);
            };
            if is_dear(&state.builder.function, *value, op) {
                let read = self.read(&mut state.builder, copy);
                on_host.insert(read, copy);
                state.replace(*value, read);
            } else {
                on_host.insert(*value, copy);
                state.keep(action);
            }
        });
    }

    fn copy_to_host(
        &mut self,
        function: &Function,
        value: Value,
        op: &Op,
        on_host: &FxHashMap<Value, Value>,
    ) -> Option<Value> {
        let mut name = function.values[value].name.clone();
        let mut is_constant = op.is_pure() && !matches!(op, Op::Unary(UnaryOp::Opaque, _));
        op.operands(&mut |operand| {
            is_constant &= function.constant(operand).is_some() || on_host.contains_key(&operand)
        });
        match *op {
            _ if !is_constant => return None,
            Op::Input(input) => name = Some(self.input_name(input)?.into()),
            Op::Cast(a) => name = on_host.get(&a).and_then(|&a| self.host.function.values[a].name.clone()).or(name),
            _ => {}
        }
        let mut op = op.clone();
        op.operands_mut(&mut |operand| {
            *operand = function
                .constant(*operand)
                .map_or_else(|| on_host[operand], |bits| self.host.bits(function.dtype(*operand), bits));
        });
        let copy = self.host.emit(function.dtype(value), op);
        Some(name.map_or(copy, |name| self.host.named(copy, &name)))
    }

    /// `None` for an id, and for what is a uniform already.
    fn input_name(&self, input: Input) -> Option<String> {
        Some(match input {
            Input::Argument { parameter, .. } if parameter >= self.original => return None,
            Input::Argument { parameter, part: 0 } => self.list[parameter].name.to_string(),
            Input::Argument { parameter, .. } => format!("{}_imag", self.list[parameter].name),
            Input::Extent { parameter, axis } => format!("{}_axis{axis}_size", self.list[parameter].name),
            Input::Stride { parameter, axis } => format!("{}_axis{axis}_stride", self.list[parameter].name),
            Input::Grid(GridValue::GlobalId | GridValue::LocalId | GridValue::GroupId, _) => return None,
            Input::Grid(which, axis) => format!("{which}_{}", ["x", "y", "z"][axis]),
        })
    }

    fn read(&mut self, builder: &mut Builder, value: Value) -> Value {
        let dtype = self.host.dtype(value);
        let name = self.host.function.values[value].name.clone().unwrap_or_else(|| "from_host".into());
        let mut word = |builder: &mut Builder, name: &str, dtype, high| {
            self.uniform(builder, name, dtype, Origin::Host { value, high })
        };
        match dtype.size() {
            4 => word(builder, &name, dtype, false),
            8 => {
                let low = word(builder, &format!("{name}_low"), DType::UInt32, false);
                let high = word(builder, &format!("{name}_high"), DType::UInt32, true);
                builder.join(low, high, dtype)
            }
            _ => {
                let bits = word(builder, &name, DType::UInt32, false);
                from_word(builder, bits, dtype)
            }
        }
    }

    /// Leaves `kernel` with the buffers as its first parameters, and then the uniforms that it reads.
    pub(super) fn finish(self, kernel: &mut Kernel) -> Uniforms {
        let mut kept: Vec<usize> =
            (self.original..self.list.len()).filter(|&index| self.list[index].rank.is_some()).collect();
        for id in kernel.memories.ids() {
            if let Space::Global(parameter) = &mut kernel.memories[id].space {
                *parameter = kept.partition_point(|kept| kept < parameter);
            }
        }
        let origin_of: FxHashMap<usize, Origin> =
            self.uniforms.into_iter().map(|(origin, parameter)| (parameter, origin)).collect();
        let mut numbers: FxHashMap<usize, usize> = FxHashMap::default();
        rewrite(&mut kernel.entry, &mut |state, mut action| {
            if let Action::Let(_, Op::Input(Input::Argument { parameter, .. })) = &mut action {
                *parameter = *numbers.entry(*parameter).or_insert_with(|| {
                    kept.push(*parameter);
                    kept.len() - 1
                });
            }
            state.keep(action);
        });
        kernel.parameters = kept.iter().map(|&index| self.list[index].clone()).collect();
        let origins: Vec<Origin> = kept.iter().filter_map(|index| origin_of.get(index).copied()).collect();
        let mut host = self.host;
        let used = origins
            .iter()
            .filter_map(|origin| if let Origin::Host { value, .. } = origin { Some(*value) } else { None });
        host.push(Action::Return(used.collect()));
        let mut host = host.finish();
        prune(&mut host);
        Uniforms { host, origins }
    }
}

/// Plain 32-bit integer arithmetic stays in the shader, where a reader expects it.
fn is_dear(function: &Function, value: Value, op: &Op) -> bool {
    let is_plain = |value: Value| matches!(function.dtype(value), DType::Bool | DType::Int32 | DType::UInt32);
    match *op {
        Op::Input(_) | Op::Binary(BinaryOp::FloorDiv | BinaryOp::FloorMod, ..) => true,
        Op::Cast(a) if is_plain(a) && function.dtype(value).is_integer() => false,
        _ => {
            let mut plain = is_plain(value);
            op.operands(&mut |operand| plain &= is_plain(operand));
            !plain
        }
    }
}
