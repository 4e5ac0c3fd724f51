//! The kernel itself: its parameters, and the passes that are made until its types settle.

use std::rc::Rc;

use super::arguments::Arguments;
use super::known::Origins;
use super::{Frame, Lowering, Outside, error};
use crate::front::python::dialect::Namespace;
use crate::front::python::inference::{Inference, Node};
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Dimension, Number, Static, Value, View};
use crate::front::python::{ArgumentType, Capture, Facts, FrozenFunction, Hover, Lowered};
use crate::ir::{self, Arena, Block, Builder, Dialect, Input, Kernel, Memory, MemoryId, Op, Space};
use crate::scalar::{BinaryOp, DType};
use crate::sorting::Arrange;
use crate::source::{Code, Result, Span, limits};
use crate::syntax::ParameterKind;

/// Compiles a kernel. With no `facts`, as for an eager signature or the editor, the result serves only for its
/// diagnostics and types, unless [`Lowered::serves`] says otherwise. `call` is the launch, for errors in the arguments.
pub fn lower(function: &FrozenFunction, types: &[ArgumentType], facts: Option<Facts>, call: Span) -> Result<Lowered> {
    let pass = |lowering: &mut Lowering| {
        let (definition, arguments) = (function.definition(), lowering.launch_arguments(types, call)?);
        let values = lowering.match_parameters(definition, &Outside::Captures(function.clone()), arguments)?;
        lowering.enter(values)?;
        lowering.block(&definition.body)
    };
    settle(function, types, facts, call, pass, |lowering, ()| lowering.finish())
}

/// The type of the number that a device function returns, or those of the numbers in its tuple.
pub fn result_types(function: &FrozenFunction, types: &[ArgumentType], call: Span) -> Result<Vec<DType>> {
    let pass = |lowering: &mut Lowering| {
        let arguments = lowering.launch_arguments(types, call)?;
        let result = lowering.call_device_function(function, arguments, true)?;
        result.items().iter().map(|item| Ok(lowering.number(item)?.ty.dtype)).collect()
    };
    settle(function, types, None, call, pass, |_, dtypes| dtypes)
}

/// Repeats `pass` until it has relied on no type that later changed.
fn settle<T, U>(
    function: &FrozenFunction,
    types: &[ArgumentType],
    facts: Option<Facts>,
    call: Span,
    pass: impl Fn(&mut Lowering) -> Result<T>,
    finish: impl FnOnce(Lowering, T) -> U,
) -> Result<U> {
    let mut inference = Inference::default();
    for _ in 0..limits::INFERENCE_PASSES {
        inference.begin_pass();
        let mut lowering = Lowering::new(function, types, facts, &mut inference);
        let outcome = pass(&mut lowering);
        match lowering.early_read.take().map_or(outcome, Err) {
            Ok(found) if !lowering.inference.is_stale => return Ok(finish(lowering, found)),
            Err(error) if !lowering.inference.has_progressed || error.code == Code::Limit => {
                return Err(error.at(call));
            }
            _ => {}
        }
    }
    Err(error(Code::Limit, "the types of this kernel's variables do not settle")
        .help("give each variable its type where it is first assigned, as in `total = np.float32(0)`")
        .at(function.definition().name.span.or(call)))
}

fn dialect_of(function: &FrozenFunction, types: &[ArgumentType]) -> Dialect {
    let is_sycl = |capture: &Capture| matches!(capture, Capture::Path(path) if path.starts_with("numba_dp"));
    if matches!(types.first(), Some(ArgumentType::Item | ArgumentType::NdItem)) {
        Dialect::Dpex
    } else if function.captures().iter().any(|(_, capture)| is_sycl(capture)) {
        Dialect::Dppy
    } else {
        Dialect::Cuda
    }
}

impl<'a> Lowering<'a> {
    fn new(
        function: &FrozenFunction,
        types: &[ArgumentType],
        facts: Option<Facts<'a>>,
        inference: &'a mut Inference,
    ) -> Self {
        let definition = function.definition();
        let mut builder = Builder::new(&definition.name.name);
        builder.pure_log = Some(Vec::new());
        builder.span = definition.name.span;
        let mut frame = Frame::new(definition, Outside::Captures(function.clone()), 0, 0);
        frame.fastmath = function.options().fastmath;
        Lowering {
            builder,
            inference,
            dialect: dialect_of(function, types),
            parameters: Vec::new(),
            facts,
            assumptions: Vec::new(),
            frame,
            callers: Vec::new(),
            is_reachable: true,
            depth: 0,
            storage: Default::default(),
            assigned_flags: Default::default(),
            memories: Vec::new(),
            dynamic_shared: None,
            origins: Origins::default(),
            twins: Default::default(),
            early_read: None,
            call: Node::default(),
            statement: Span::NONE,
            diagnostics: Vec::new(),
            hovers: Vec::new(),
            float64_uses: Vec::new(),
            shared_work: Vec::new(),
        }
    }

    fn launch_arguments(&mut self, types: &[ArgumentType], call: Span) -> Result<Arguments> {
        let definition = self.frame.definition.clone();
        self.builder.span = self.builder.span.or(call);
        let mut values = Vec::new();
        for (position, ty) in types.iter().enumerate() {
            let named = definition.parameters.get(position).filter(|one| one.kind != ParameterKind::ExtraPositional);
            let (name, span) =
                named.map_or((format!("argument_{position}").into(), call), |one| (one.name.clone(), one.span));
            values.push(self.within(span, |this| this.argument(&name, ty))?);
        }
        Ok(Arguments::positional(values))
    }

    fn argument(&mut self, name: &Rc<str>, ty: &ArgumentType) -> Result<Value> {
        let parameter = self.parameters.len();
        let mut declare = |dtype, rank| self.parameters.push(ir::Parameter { name: name.clone(), dtype, rank });
        Ok(match ty {
            &ArgumentType::Scalar { dtype, weak } => {
                declare(dtype, None);
                let ty = NumberType { weak, ..NumberType::element(dtype) };
                let mut part = |part| {
                    let value = self.builder.emit(dtype.real(), Op::Input(Input::Argument { parameter, part }));
                    self.builder.cast(value, ty.dtype.real())
                };
                Number { ty, real: part(0), imaginary: dtype.is_complex().then(|| part(1)) }.into()
            }
            &ArgumentType::Array { dtype, rank } => {
                declare(dtype, Some(rank));
                self.global_array(name, parameter, dtype, rank).into()
            }
            ArgumentType::RandomStates => {
                declare(DType::UInt64, Some(2));
                View { holds_states: true, ..self.global_array(name, parameter, DType::UInt64, 1) }.into()
            }
            ArgumentType::Tuple(items) => {
                let mut values = Vec::new();
                for (index, item) in items.iter().enumerate() {
                    values
                        .push(self.within(Span::NONE, |this| this.argument(&format!("{name}_{index}").into(), item))?);
                }
                Value::tuple(values)
            }
            ArgumentType::NamedTuple(fields, items) => {
                let mut values = Vec::new();
                for (field, item) in fields.iter().zip(items) {
                    values
                        .push(self.within(Span::NONE, |this| this.argument(&format!("{name}_{field}").into(), item))?);
                }
                Value::named_tuple(fields, values)
            }
            ArgumentType::LocalArray { dtype, shape } => {
                let owner = ("accessor", self.memories.len());
                self.declare_array(owner, name.clone(), *dtype, shape, Space::Local)?.into()
            }
            ArgumentType::Item => Value::Static(Static::Namespace(Namespace::Item, "Item".into())),
            ArgumentType::NdItem => Value::Static(Static::Namespace(Namespace::NdItem, "NdItem".into())),
            ArgumentType::Constant(capture) => self.captured(name, capture)?,
        })
    }

    fn global_array(&mut self, name: &Rc<str>, parameter: usize, dtype: DType, rank: usize) -> View {
        let space = Space::Global(parameter);
        let memory = Memory { name: name.clone(), span: self.builder.span, dtype, shape: Vec::new(), space };
        let memory = self.declare_memory(("argument", parameter), memory);
        let dimensions = (0..rank).map(|axis| {
            let extent = self.builder.emit(DType::Int32, Op::Input(Input::Extent { parameter, axis }));
            let stride = self.builder.emit(DType::Int32, Op::Input(Input::Stride { parameter, axis }));
            self.builder.named(extent, &format!("{name}_shape{axis}"));
            self.builder.named(stride, &format!("{name}_stride{axis}"));
            let stride = self.builder.binary_with(BinaryOp::Mul, stride, 1 + i64::from(dtype.is_complex()));
            Dimension { extent, stride, index: None }
        });
        let dimensions = dimensions.collect();
        self.view_of(memory, name.clone(), dtype, dimensions)
    }

    fn finish(mut self) -> Lowered {
        let mut entry = self.builder.finish();
        let mut memories = Arena::default();
        let mut renamed = self.inference.memories.map(|_| None);
        for &memory in &self.memories {
            renamed[memory] = Some(memories.push(self.inference.memories[memory].clone()));
        }
        rename_memories(&mut entry.body, &renamed);

        self.hovers.arrange_by_key(|(span, ..)| *span);
        let hovers = self.hovers.chunk_by(|a, b| a.0 == b.0).map(|same_place| {
            let mut types: Vec<String> = same_place.iter().map(|(.., shape)| shape.to_string()).collect();
            types.arrange();
            types.dedup();
            Hover { span: same_place[0].0, text: format!("{}: {}", same_place[0].1, types.join(" or ")) }
        });
        self.float64_uses.arrange_by_key(|(statement, _)| *statement);
        self.float64_uses.dedup_by_key(|(statement, _)| *statement);
        self.diagnostics.dedup();
        self.shared_work.dedup();

        let name = &self.frame.definition.name;
        let (dialect, parameters) = (self.dialect, self.parameters);
        Lowered {
            kernel: Rc::new(Kernel { name: name.name.clone(), span: name.span, dialect, parameters, memories, entry }),
            diagnostics: self.diagnostics,
            hovers: hovers.collect(),
            float64_uses: self.float64_uses.into_iter().map(|(_, used)| used).collect(),
            shared_work: self.shared_work,
            assumptions: self.assumptions,
        }
    }
}

fn rename_memories(block: &mut Block, renamed: &ir::Table<Memory, Option<MemoryId>>) {
    for statement in block {
        if let Some(access) = statement.action.access_mut() {
            access.memory = renamed[access.memory].unwrap_or(access.memory);
        }
        statement.action.blocks_mut().for_each(|inner| rename_memories(inner, renamed));
    }
}
