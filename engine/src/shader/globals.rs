//! What a shader declares outside its functions: types, buffers, uniforms, local memory and tables.

use std::num::NonZeroU32;
use std::rc::Rc;

use naga::{
    AddressSpace, ArraySize, Expression, GlobalVariable, Handle, Literal, Span, StorageAccess, Type, TypeInner,
};
use rustc_hash::FxHashMap;

use super::function::Writer;
use crate::ir::{ConstantTable, Effects, Function, Memory, MemoryId, Space};
use crate::passes::Lowered;
use crate::scalar::{DType, Kind};
use crate::source::{Result, limits};

/// WGSL promises a struct of 1,023 members. This many uniforms also end on a multiple of 16 bytes.
const MEMBERS: usize = 1020;

pub(super) struct Globals<'a> {
    pub module: naga::Module,
    pub lowered: &'a Lowered,
    pub uniforms: Handle<GlobalVariable>,
    pub uniform_bytes: usize,
    /// The last uniform: a zero that no compiler can see through.
    pub zero: u32,
    /// Buffers and local memory. A private array belongs to the entry point, unless the arrays are large.
    pub memories: FxHashMap<MemoryId, Handle<GlobalVariable>>,
    /// WGSL promises 8 KiB for a function's variables, scalars included, and 8 KiB more for the module's. Large
    /// private arrays take the second, and then tables must do without.
    pub has_large_arrays: bool,
    tables: FxHashMap<Rc<ConstantTable>, Handle<GlobalVariable>>,
    functions: FxHashMap<*const Function, Handle<naga::Function>>,
    votes: Option<Handle<GlobalVariable>>,
}

impl<'a> Globals<'a> {
    pub fn new(lowered: &'a Lowered) -> Globals<'a> {
        let mut module = naga::Module::default();
        let kernel = &lowered.target;
        let own = kernel.parameters[lowered.writable.len()..].iter().map(|uniform| (&*uniform.name, uniform.dtype));
        let fields: Vec<(&str, DType)> = own.chain([("zero", DType::UInt32)]).collect();
        let ty = launch_type(&mut module, &fields);
        let private = kernel.memories.iter().filter(|(_, memory)| memory.space == Space::Private);
        let uniforms =
            global(&mut module, GlobalVariable { binding: binding(0), ..plain("launch", AddressSpace::Uniform, ty) });
        let mut globals = Globals {
            module,
            lowered,
            uniforms,
            uniform_bytes: (4 * fields.len()).next_multiple_of(16),
            zero: fields.len() as u32 - 1,
            memories: FxHashMap::default(),
            has_large_arrays: private.map(|(_, memory)| memory.bytes()).sum::<u64>() > limits::GPU_PRIVATE_BYTES / 2,
            tables: FxHashMap::default(),
            functions: FxHashMap::default(),
            votes: None,
        };
        let effects = Effects::of(kernel);
        for (id, memory) in kernel.memories.iter().filter(|(id, _)| effects.memories[*id].is_used()) {
            let usage = effects.memories[id];
            let published = lowered.fenced && usage.stores && matches!(memory.space, Space::Global(_));
            if let Some(variable) =
                globals.memory(memory, usage.atomics || (published && memory.dtype == DType::UInt32))
            {
                globals.memories.insert(id, global(&mut globals.module, variable));
            }
        }
        globals
    }

    fn memory(&mut self, memory: &Memory, atomic: bool) -> Option<GlobalVariable> {
        let ty = self.array_type(memory, atomic);
        match memory.space {
            Space::Global(buffer) => {
                let writable = self.lowered.writable[buffer];
                let access = if writable { StorageAccess::LOAD | StorageAccess::STORE } else { StorageAccess::LOAD };
                let variable = plain(&memory.name, AddressSpace::Storage { access }, ty);
                Some(GlobalVariable { binding: binding(buffer + 1), ..variable })
            }
            Space::Local => Some(plain(&memory.name, AddressSpace::WorkGroup, ty)),
            Space::Private if self.has_large_arrays => Some(plain(&memory.name, AddressSpace::Private, ty)),
            Space::Private | Space::Constant(_) => None,
        }
    }

    /// The members that lead to a uniform.
    pub fn path_to(&self, uniform: u32) -> impl Iterator<Item = u32> + use<> {
        let members = MEMBERS as u32;
        (self.zero >= members).then_some(uniform / members).into_iter().chain([uniform % members])
    }

    pub fn array_type(&mut self, memory: &Memory, atomic: bool) -> Handle<Type> {
        let cell =
            if atomic { TypeInner::Atomic(scalar(memory.dtype)) } else { TypeInner::Scalar(scalar(memory.dtype)) };
        let size = if matches!(memory.space, Space::Global(_)) { ArraySize::Dynamic } else { fixed(cells(memory)) };
        let base = anonymous(&mut self.module, cell);
        anonymous(&mut self.module, TypeInner::Array { base, size, stride: memory.dtype.size() as u32 })
    }

    pub fn scalar_type(&mut self, dtype: DType) -> Handle<Type> {
        anonymous(&mut self.module, TypeInner::Scalar(scalar(dtype)))
    }

    pub fn vector_type(&mut self, size: naga::VectorSize, dtype: DType) -> Handle<Type> {
        anonymous(&mut self.module, TypeInner::Vector { size, scalar: scalar(dtype) })
    }

    /// What a function with these results returns.
    pub fn result_type(&mut self, results: &[DType]) -> Option<Handle<Type>> {
        Some(match *results {
            [] => return None,
            [only] => self.scalar_type(only),
            [low, high] if low == high => self.vector_type(naga::VectorSize::Bi, low),
            _ => {
                let fields: Vec<(&str, DType)> = results.iter().map(|&dtype| ("part", dtype)).collect();
                structure(&mut self.module, "Results", &fields)
            }
        })
    }

    pub fn function(&mut self, function: &Rc<Function>) -> Result<Handle<naga::Function>> {
        if let Some(&known) = self.functions.get(&Rc::as_ptr(function)) {
            return Ok(known);
        }
        let written = Writer::write(self, function, &function.name)?;
        let handle = self.module.functions.append(written, Span::UNDEFINED);
        self.functions.insert(Rc::as_ptr(function), handle);
        Ok(handle)
    }

    pub fn table_type(&mut self, table: &ConstantTable) -> Handle<Type> {
        let (base, stride) = (self.scalar_type(table.dtype), table.dtype.size() as u32);
        anonymous(&mut self.module, TypeInner::Array { base, size: fixed(table.bits.len() as u32), stride })
    }

    pub fn table(&mut self, table: &Rc<ConstantTable>) -> Handle<GlobalVariable> {
        if let Some(&known) = self.tables.get(table) {
            return known;
        }
        let ty = self.table_type(table);
        let mut append = |expression| self.module.global_expressions.append(expression, Span::UNDEFINED);
        let components =
            table.bits.iter().map(|&bits| append(Expression::Literal(literal(table.dtype, bits)))).collect();
        let init = Some(append(Expression::Compose { ty, components }));
        let handle = global(&mut self.module, GlobalVariable { init, ..plain(&table.name, AddressSpace::Private, ty) });
        self.tables.insert(table.clone(), handle);
        handle
    }

    /// The counter through which a group votes.
    pub fn votes(&mut self) -> Handle<GlobalVariable> {
        *self.votes.get_or_insert_with(|| {
            let ty = anonymous(&mut self.module, TypeInner::Atomic(naga::Scalar::I32));
            global(&mut self.module, plain("votes", AddressSpace::WorkGroup, ty))
        })
    }
}

/// The length of a local or private array.
pub(super) fn cells(memory: &Memory) -> u32 {
    memory.shape.iter().product::<u32>().max(1)
}

pub(super) fn scalar(dtype: DType) -> naga::Scalar {
    let kind = match dtype.kind() {
        Kind::Bool => naga::ScalarKind::Bool,
        Kind::Unsigned => naga::ScalarKind::Uint,
        Kind::Signed => naga::ScalarKind::Sint,
        Kind::Float | Kind::Complex => naga::ScalarKind::Float,
    };
    naga::Scalar { kind, width: dtype.size() as u8 }
}

pub(super) fn literal(dtype: DType, bits: u64) -> Literal {
    match dtype {
        DType::Bool => Literal::Bool(bits != 0),
        DType::Int32 => Literal::I32(bits as i32),
        DType::Int64 => Literal::I64(bits as i64),
        DType::UInt64 => Literal::U64(bits),
        DType::Float32 => Literal::F32(f32::from_bits(bits as u32)),
        DType::Float64 => Literal::F64(f64::from_bits(bits)),
        _ => Literal::U32(bits as u32),
    }
}

fn fixed(length: u32) -> ArraySize {
    ArraySize::Constant(NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN))
}

fn anonymous(module: &mut naga::Module, inner: TypeInner) -> Handle<Type> {
    module.types.insert(Type { name: None, inner }, Span::UNDEFINED)
}

/// A struct of the uniforms, or a struct of such structs if they are too many for one.
fn launch_type(module: &mut naga::Module, fields: &[(&str, DType)]) -> Handle<Type> {
    if fields.len() <= MEMBERS {
        return structure(module, "Launch", fields);
    }
    let member = |(fields, offset)| {
        let ty = structure(module, "Part", fields);
        naga::StructMember { name: Some("part".to_owned()), ty, binding: None, offset }
    };
    let members = fields.chunks(MEMBERS).zip((0..).step_by(4 * MEMBERS)).map(member).collect();
    let inner = TypeInner::Struct { members, span: 4 * fields.len() as u32 };
    module.types.insert(Type { name: Some("Launch".to_owned()), inner }, Span::UNDEFINED)
}

fn structure(module: &mut naga::Module, name: &str, fields: &[(&str, DType)]) -> Handle<Type> {
    let (mut end, mut alignment) = (0u32, 4);
    let member = |&(name, dtype): &(&str, DType)| {
        let size = dtype.size().max(4) as u32;
        let offset = end.next_multiple_of(size);
        (end, alignment) = (offset + size, alignment.max(size));
        let ty = anonymous(module, TypeInner::Scalar(scalar(dtype)));
        naga::StructMember { name: Some(name.to_owned()), ty, binding: None, offset }
    };
    let members = fields.iter().map(member).collect();
    let inner = TypeInner::Struct { members, span: end.next_multiple_of(alignment) };
    module.types.insert(Type { name: Some(name.to_owned()), inner }, Span::UNDEFINED)
}

fn binding(number: usize) -> Option<naga::ResourceBinding> {
    Some(naga::ResourceBinding { group: 0, binding: number as u32 })
}

fn plain(name: &str, space: AddressSpace, ty: Handle<Type>) -> GlobalVariable {
    let memory_decorations = naga::MemoryDecorations::empty();
    GlobalVariable { name: Some(name.to_owned()), space, binding: None, ty, init: None, memory_decorations }
}

fn global(module: &mut naga::Module, variable: GlobalVariable) -> Handle<GlobalVariable> {
    module.global_variables.append(variable, Span::UNDEFINED)
}
