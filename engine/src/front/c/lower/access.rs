//! Reading and writing places.

use super::Lowerer;
use super::address::Address;
use super::facts::{ObjectId, gcd};
use super::merge::Branch;
use super::object::{Object, Size, Slot, Storage};
use super::operand::{Operand, Part, Place};
use crate::front::c::types::{Leaf, POINTER_BYTES, Type};
use crate::ir::{Access, Action, Axis, Space, Value};
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::{Code, Result, limits};

impl Lowerer<'_> {
    pub(super) fn load(&mut self, place: &Place) -> Result<Operand> {
        self.at(place.span, |lowerer| {
            let ty = &place.holds.ty;
            if !ty.is_complete() {
                return Err(lowerer
                    .mistyped(format!("there is no value of type `{ty}` to read"))
                    .help("cast the pointer to the type that it points to"));
            }
            if matches!(ty, Type::Record(_)) {
                place.address.objects.iter().for_each(|&id| lowerer.stop_watching(id));
            }
            let leaves = lowerer.leaves_of(place)?;
            let parts = lowerer.follow(&place.address, ty, &|lowerer, id| {
                leaves.iter().map(|leaf| lowerer.load_leaf(id, &place.address.moved(leaf.offset), &leaf.ty)).collect()
            })?;
            Ok(Operand { ty: ty.clone(), parts })
        })
    }

    /// An assignment of a value that has the place's type.
    pub(super) fn store(&mut self, place: &Place, value: &Operand) -> Result<()> {
        self.check_writable(place)?;
        place.address.objects.iter().for_each(|&id| self.facts.note_assigned(id));
        self.initialise(place, value)
    }

    pub(super) fn check_writable(&self, place: &Place) -> Result<()> {
        let repeats = |lanes: &Vec<usize>| (1..lanes.len()).any(|at| lanes[..at].contains(&lanes[at]));
        if place.lanes.as_ref().is_some_and(repeats) {
            return Err(self.mistyped("this assigns to one component twice"));
        }
        if place.holds.is_const {
            let object = place.address.only_object().and_then(|id| self.objects.get(&id));
            let name = object.map_or("this".to_owned(), |object| format!("`{}`", object.name));
            return Err(self
                .mistyped(format!("{name} is read-only here"))
                .help("copy it into a variable, or declare it without `const` or `constant`"));
        }
        Ok(())
    }

    pub(super) fn initialise(&mut self, place: &Place, value: &Operand) -> Result<()> {
        self.at(place.span, |lowerer| {
            let leaves = lowerer.leaves_of(place)?;
            lowerer.follow(&place.address, &Type::Void, &|lowerer, id| {
                for (leaf, part) in leaves.iter().zip(&value.parts) {
                    lowerer.store_leaf(id, &place.address.moved(leaf.offset), &leaf.ty, part)?;
                }
                Ok(vec![])
            })?;
            Ok(())
        })
    }

    fn leaves_of(&mut self, place: &Place) -> Result<Vec<Leaf>> {
        let mut leaves = self.leaves(&place.holds.ty)?;
        for (leaf, &lane) in leaves.iter_mut().zip(place.lanes.iter().flatten()) {
            leaf.offset = lane as u32 * leaf.ty.size();
        }
        Ok(leaves)
    }

    /// Does `visit`, which gives the parts of a `result`, for whichever object the address is in at run time.
    pub(super) fn follow(
        &mut self,
        address: &Address,
        result: &Type,
        visit: &dyn Fn(&mut Self, ObjectId) -> Result<Vec<Part>>,
    ) -> Result<Vec<Part>> {
        if address.objects.len() > limits::C_POINTER_TARGETS {
            let message = format!("this pointer can point into more than {} variables", limits::C_POINTER_TARGETS);
            return Err(self.error(Code::Limit, message).help("put them in one array, and index that"));
        }
        let mut otherwise: Option<Branch> = None;
        for &id in &address.objects {
            let branch = self.apart(|lowerer| {
                if lowerer.objects.contains_key(&id) {
                    return visit(lowerer, id);
                }
                lowerer.trap(
                    Code::OutOfBounds,
                    "this pointer points to nothing".into(),
                    "give it an array or a variable to point to first",
                );
                Ok(lowerer.zero(result)?.parts)
            })?;
            otherwise = Some(match otherwise {
                None => branch,
                Some(otherwise) => self.apart(|lowerer| {
                    let is_this = lowerer.builder.compare_with(CompareOp::Eq, address.selector, id.0.into());
                    lowerer.merge(is_this, [branch, otherwise])
                })?,
            });
        }
        let (block, parts) = otherwise.unwrap_or_default();
        self.builder.append(block);
        Ok(parts)
    }

    fn load_leaf(&mut self, id: ObjectId, address: &Address, ty: &Type) -> Result<Part> {
        if let Some(accesses) = self.accesses(id, address, ty)? {
            let values: Vec<Value> = accesses.into_iter().map(|access| self.builder.load(access)).collect();
            return Ok(self.part_from(id, 0, &values, ty));
        }
        let Some(position) = self.slot_at(id, address, ty) else { return Ok(self.zero_part(ty)) };
        let Slot { offset, variables, known, .. } = self.slots_of(id)[position].clone();
        let values: Vec<Value> = match known {
            Some(Part::Number(value)) => vec![value],
            Some(address) => return Ok(address),
            None => variables.iter().map(|&variable| self.builder.get(variable)).collect(),
        };
        Ok(self.part_from(id, offset, &values, ty))
    }

    fn part_from(&mut self, id: ObjectId, offset: u32, values: &[Value], ty: &Type) -> Part {
        match (values, ty) {
            (&[value], Type::Scalar(dtype)) => Part::Number(self.builder.bitcast(value, *dtype)),
            (&[selector, index], _) => Part::Address(self.decode([selector, index], self.facts.targets(id, offset))),
            _ => self.zero_part(ty),
        }
    }

    fn values_from(&mut self, id: ObjectId, offset: u32, part: &Part) -> Vec<Value> {
        match part {
            Part::Number(value) => vec![*value],
            Part::Address(address) => {
                let targets = self.facts.note_targets(id, offset, &address.targets());
                self.encode(address, &targets).to_vec()
            }
        }
    }

    fn store_leaf(&mut self, id: ObjectId, address: &Address, ty: &Type, part: &Part) -> Result<()> {
        if let Some(accesses) = self.accesses(id, address, ty)? {
            for (access, value) in accesses.into_iter().zip(self.values_from(id, 0, part)) {
                if self.admits_write(&access) {
                    let value = self.builder.cast(value, access.dtype);
                    self.builder.push(Action::Store(access, value));
                }
            }
            return Ok(());
        }
        let Some(position) = self.slot_at(id, address, ty) else { return Ok(()) };
        let Slot { offset, variables, .. } = self.slots_of(id)[position].clone();
        if !variables.is_empty() {
            for (&variable, value) in variables.iter().zip(self.values_from(id, offset, part)) {
                let (dtype, name) = (
                    self.builder.function.variables[variable].dtype,
                    self.builder.function.variables[variable].name.clone(),
                );
                let value = self.builder.bitcast(value, dtype);
                self.builder.named(value, &name);
                self.builder.assign(variable, value);
            }
        }
        self.slots_of(id)[position].known = match part {
            _ if self.facts.is_assigned(id) => None,
            Part::Address(address) => Some(Part::Address(self.flatten(address))),
            Part::Number(_) => Some(part.clone()),
        };
        Ok(())
    }

    /// A cast can hide from the types that memory is constant.
    pub(super) fn admits_write(&mut self, access: &Access) -> bool {
        let is_constant = matches!(self.memories[access.memory].space, Space::Constant(_));
        if is_constant {
            self.trap(
                Code::Type,
                format!("`{}` is constant, and cannot be written", access.name),
                "copy it into a variable",
            );
        }
        !is_constant
    }

    /// The slot that is exactly this leaf. If there is none, the next round keeps the object in memory.
    fn slot_at(&mut self, id: ObjectId, address: &Address, ty: &Type) -> Option<usize> {
        let index = self.rescale(address, 1).index;
        let byte = self.integer_of(index);
        let position = self.slots_of(id).iter().position(|slot| {
            Some(slot.offset.into()) == byte
                && match (&slot.ty, ty) {
                    (Type::Scalar(held), Type::Scalar(wanted)) => held.bits() == wanted.bits(),
                    (held, wanted) => matches!((held, wanted), (Type::Pointer(_), Type::Pointer(_))),
                }
        });
        if position.is_none() {
            self.facts.note_in_memory(id);
        }
        position
    }

    /// The cells of a leaf, if the object is in memory. A pointer has two.
    fn accesses(&mut self, id: ObjectId, address: &Address, ty: &Type) -> Result<Option<Vec<Access>>> {
        if let Type::Scalar(dtype) = ty {
            return Ok(self.access(id, address, *dtype).map(|access| vec![access]));
        }
        let cells: Option<Vec<Access>> = [0, POINTER_BYTES / 2]
            .into_iter()
            .map(|half| self.access(id, &address.moved(half), DType::Int32))
            .collect();
        if cells.iter().flatten().any(|access| matches!(self.memories[access.memory].space, Space::Global(_))) {
            return Err(self.unsupported(
                "pointers cannot be kept in global memory",
                "keep an index into an array in place of the pointer",
            ));
        }
        Ok(cells)
    }

    /// `None` if the object is not in memory.
    pub(super) fn access(&mut self, id: ObjectId, address: &Address, dtype: DType) -> Option<Access> {
        let Object { name, storage: Storage::Memory(memory, size), .. } = self.objects.get(&id)? else { return None };
        let (name, memory, size, cell) = (name.clone(), *memory, *size, dtype.size() as u32);
        let room = match size {
            Size::Bytes(bytes) if address.stride == 0 => bytes,
            _ => address.stride,
        };
        let within =
            address.inner.iter().map(|inner| u64::from(inner.length.saturating_sub(1)) * u64::from(inner.stride));
        let reach = within.sum::<u64>() + u64::from(address.offset) + u64::from(cell);
        // The base is trusted, so it must stay within the element whose index is checked.
        let address = if reach <= room.into() && address.unit().is_multiple_of(cell) {
            address.clone()
        } else {
            self.in_cells(address, cell, &name)
        };
        let outer = (address.stride > 0).then(|| (address.index, self.extent(size, address.stride), address.stride));
        let inner =
            address.inner.iter().map(|inner| (inner.index, self.builder.constant(inner.length as i32), inner.stride));
        let steps: Vec<_> = outer.into_iter().chain(inner).collect();
        let axis = |(index, extent, stride): (Value, Value, u32)| Axis {
            index,
            extent,
            stride: self.builder.constant((stride / cell) as i32),
            wraps: false,
        };
        let axes = steps.into_iter().map(axis).collect();
        Some(Access { memory, name, dtype, base: self.builder.constant((address.offset / cell) as i32), axes })
    }

    /// The address as one index that counts cells of this size.
    fn in_cells(&mut self, address: &Address, cell: u32, name: &str) -> Address {
        let unit = gcd(address.unit(), cell);
        let address = self.rescale(address, unit);
        let parts = i64::from(cell / unit);
        let excess = self.builder.binary_with(BinaryOp::And, address.index, parts - 1);
        let is_misaligned = self.builder.compare_with(CompareOp::Ne, excess, 0);
        let message = format!("this access to `{name}` is not aligned to its size of {cell} bytes");
        self.trap_if(
            is_misaligned,
            Code::Value,
            message,
            &[],
            "keep the offset a multiple of the size, or copy byte by byte",
        );
        Address {
            index: self.builder.binary_with(BinaryOp::Shr, address.index, parts.ilog2().into()),
            stride: cell,
            ..address
        }
    }

    /// How many whole elements of `stride` bytes an object has.
    fn extent(&mut self, size: Size, stride: u32) -> Value {
        match size {
            Size::Bytes(bytes) => self.builder.constant((bytes / stride) as i32),
            Size::Elements { count, bytes } => {
                let shared = gcd(bytes, stride);
                let units = self.builder.binary_with(BinaryOp::Mul, count, (bytes / shared).into());
                self.builder.binary_with(BinaryOp::Div, units, (stride / shared).into())
            }
        }
    }
}
