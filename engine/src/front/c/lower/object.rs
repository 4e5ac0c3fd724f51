//! C's variables, each kept as IR variables or as a memory.

use std::rc::Rc;

use super::Lowerer;
use super::facts::ObjectId;
use super::operand::{Operand, Part, Place};
use crate::front::c::ast::Name;
use crate::front::c::types::{Qualified, Type};
use crate::ir::{Memory, MemoryId, Space, Value, Variable};
use crate::scalar::DType;
use crate::source::{Result, Span};

pub(super) struct Object {
    pub name: Rc<str>,
    pub is_array: bool,
    pub storage: Storage,
}

pub(super) enum Storage {
    Memory(MemoryId, Size),
    Slots(Vec<Slot>),
}

#[derive(Clone, Copy)]
pub(super) enum Size {
    Bytes(u32),
    /// An argument: an int32 `count` of elements, each of `bytes`.
    Elements {
        count: Value,
        bytes: u32,
    },
}

/// One leaf of an object.
#[derive(Clone)]
pub(super) struct Slot {
    pub offset: u32,
    pub ty: Type,
    /// One for a number; a selector and an index for a pointer. None, if `known` is enough.
    pub variables: Vec<Variable>,
    /// Its value, if it never changes.
    pub known: Option<Part>,
}

impl Lowerer<'_> {
    /// A variable of one work-item, with no contents yet.
    pub(super) fn private(&mut self, id: ObjectId, name: &Name, holds: Qualified) -> Result<Place> {
        let storage = if holds.ty.has_array_or_union() || self.facts.is_in_memory(id) {
            self.memory(name, &holds.ty, Space::Private)
        } else {
            self.slots(id, name, &holds.ty)?
        };
        self.scopes.last_mut().into_iter().for_each(|scope| scope.objects.push(id));
        Ok(self.create(id, name, holds, storage))
    }

    /// A variable that starts as `value`.
    pub(super) fn holding(&mut self, id: ObjectId, name: &Name, holds: Qualified, value: &Operand) -> Result<Place> {
        let place = self.private(id, name, holds)?;
        self.initialise(&place, value)?;
        Ok(place)
    }

    /// A place for a value that has none, so that it can be taken apart.
    pub(super) fn spill<T>(&mut self, node: &T, value: &Operand) -> Result<Place> {
        let id = self.facts.object(self.frame.path, node);
        let holds = Qualified { is_const: true, ..value.ty.clone().unqualified() };
        self.holding(id, &Name { text: "value".into(), span: Span::NONE }, holds, value)
    }

    pub(super) fn create(&mut self, id: ObjectId, name: &Name, holds: Qualified, storage: Storage) -> Place {
        self.objects
            .insert(id, Object { name: name.text.clone(), is_array: matches!(holds.ty, Type::Array(..)), storage });
        Place { holds, address: self.start_of(id), lanes: None, span: name.span }
    }

    pub(super) fn memory(&mut self, name: &Name, ty: &Type, space: Space) -> Storage {
        Storage::Memory(self.add_memory(name, ty, space), Size::Bytes(ty.size()))
    }

    pub(super) fn add_memory(&mut self, name: &Name, ty: &Type, space: Space) -> MemoryId {
        let (dtype, mut shape, mut element) = (ty.cells(), vec![], ty);
        while let Type::Array(inner, length) = element {
            shape.push(length.unwrap_or(0));
            element = inner;
        }
        shape.extend(Some(element.size() / dtype.size() as u32).filter(|&cells| cells > 1));
        let memory = Memory { name: name.text.clone(), span: name.span.or(self.builder.span), dtype, shape, space };
        self.memories.push(memory)
    }

    fn slots(&mut self, id: ObjectId, name: &Name, ty: &Type) -> Result<Storage> {
        let owner = if name.span.is_none() { Span::NONE } else { self.frame.owner };
        let is_assigned = self.facts.is_assigned(id);
        let mut slots = vec![];
        for leaf in self.leaves(ty)? {
            let label = format!("{}{}", name.text, leaf.path);
            let variables = match leaf.ty {
                // The debugger shows variables, so the user's constants have them too.
                Type::Scalar(dtype) if is_assigned || !owner.is_none() => {
                    vec![self.builder.variable(&label, dtype, owner)]
                }
                Type::Pointer(_) if is_assigned => vec![
                    self.builder.temporary(&format!("{label}.array"), DType::Int32),
                    self.builder.variable(&format!("{label}.index"), DType::Int64, owner),
                ],
                _ => vec![],
            };
            slots.push(Slot { offset: leaf.offset, ty: leaf.ty, variables, known: None });
        }
        Ok(Storage::Slots(slots))
    }

    pub(super) fn slots_of(&mut self, id: ObjectId) -> &mut [Slot] {
        match self.objects.get_mut(&id) {
            Some(Object { storage: Storage::Slots(slots), .. }) => slots,
            _ => &mut [],
        }
    }

    /// The block that defines its values has ended.
    pub(super) fn forget_values(&mut self, id: ObjectId) {
        self.slots_of(id).iter_mut().for_each(|slot| slot.known = None);
    }
}
