//! Declarations of variables and types, in every address space.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::facts::{ObjectId, Path};
use super::initializer::Contents;
use super::object::{Size, Storage};
use super::operand::{Part, Place, Term};
use super::{Binding, Lowerer};
use crate::front::c::ast::{Base, Declaration, Declarator, Initializer, Name, Specifiers, TypeName};
use crate::front::c::types::{AddressSpace, Qualified, Type};
use crate::ir::{Action, Space};
use crate::scalar::DType;
use crate::source::{Result, Span};

impl Lowerer<'_> {
    pub(super) fn declare(&mut self, declaration: &Declaration) -> Result<()> {
        let specifiers = &declaration.specifiers;
        let base = self.base_type(specifiers)?;
        for (declarator, initializer) in &declaration.declarators {
            let Some(name) = &declarator.name else { continue };
            self.at(name.span, |lowerer| {
                let holds = lowerer.declared_type(base.clone(), declarator)?;
                if specifiers.is_typedef {
                    if let Type::Record(record) = &holds.ty {
                        record.name.replace(name.text.clone());
                    }
                    return lowerer.bind(name, Binding::Type(holds));
                }
                let place = lowerer.variable(specifiers, declarator, name, holds, initializer.as_ref())?;
                lowerer.hover(&name.text, name.span, &place.holds.ty);
                lowerer.bind(name, Binding::Place(place))
            })?;
        }
        Ok(())
    }

    fn variable(
        &mut self,
        specifiers: &Specifiers,
        declarator: &Declarator,
        name: &Name,
        holds: Qualified,
        initializer: Option<&Initializer>,
    ) -> Result<Place> {
        let id = self.facts.object(self.frame.path, declarator);
        let is_auto = matches!(specifiers.base, Base::Auto);
        let is_lasting = specifiers.is_static
            || self.scopes.len() == 1
            || holds.space.is_some_and(|space| space != AddressSpace::Private);
        match initializer {
            Some(Initializer::Value(value)) if declarator.is_reference || is_auto => {
                let term = self.term(value)?;
                self.bound(id, name, holds, is_auto, declarator.is_reference, term)
            }
            Some(_) if holds.space == Some(AddressSpace::Local) => Err(self
                .mistyped("local memory cannot have an initial value")
                .help("have work-items assign it, and then wait at a barrier")),
            None if holds.space == Some(AddressSpace::Local) => self.local(declarator, name, holds),
            Some(initializer)
                if !is_lasting || holds.is_const || (self.scopes.len() == 1 && !self.sources.unit.is_cuda) =>
            {
                let (ty, contents) = self.contents(&holds.ty, initializer)?;
                self.filled(id, name, Qualified { ty, is_const: holds.is_const || is_lasting, ..holds }, &contents)
            }
            _ if is_lasting => Err(self.unsupported(
                format!("`{}` would outlive the launch, which is not supported", name.text),
                "pass it to the kernel as an array; or make it constant, with an initial value",
            )),
            _ => {
                self.require_complete(&holds.ty)?;
                let place = self.private(id, name, holds)?;
                self.watch(id, &place.holds.ty);
                Ok(place)
            }
        }
    }

    /// A variable or a parameter that is given one expression.
    pub(super) fn bound(
        &mut self,
        id: ObjectId,
        name: &Name,
        mut holds: Qualified,
        is_auto: bool,
        is_reference: bool,
        term: Term,
    ) -> Result<Place> {
        match term {
            Term::Place(place) if is_reference && (is_auto || place.holds.ty == holds.ty) => Ok(Place {
                holds: Qualified { is_const: holds.is_const || place.holds.is_const, ..place.holds },
                ..*place
            }),
            _ if is_reference && !holds.is_const => {
                Err(self.mistyped(format!("the reference `{}` needs a variable of type `{}`", name.text, holds.ty)))
            }
            term => {
                let value = self.read(term)?;
                if is_auto {
                    holds.ty = value.ty.clone();
                }
                self.require_complete(&holds.ty)?;
                let value = self.convert(&value, &holds.ty)?;
                self.holding(id, name, holds, &value)
            }
        }
    }

    /// `(T){...}`.
    pub(super) fn compound(&mut self, written: &TypeName, initializer: &Initializer) -> Result<Place> {
        let holds = self.resolve(written)?;
        let (ty, contents) = self.contents(&holds.ty, initializer)?;
        let id = self.facts.object(self.frame.path, written);
        self.filled(id, &Name { text: "value".into(), span: Span::NONE }, Qualified { ty, ..holds }, &contents)
    }

    fn local(&mut self, declarator: &Declarator, name: &Name, holds: Qualified) -> Result<Place> {
        // Every call of a function shares its local memory, and all `extern` arrays of CUDA are one.
        let is_dynamic = matches!(holds.ty, Type::Array(_, None));
        let path = if self.frame.is_library { self.frame.path } else { Path::default() };
        let id = if is_dynamic { self.facts.object(path, self.launch) } else { self.facts.object(path, declarator) };
        if self.objects.contains_key(&id) {
            return Ok(Place { holds, address: self.start_of(id), lanes: None, span: name.span });
        }
        let storage = match &holds.ty {
            Type::Array(element, None) => {
                self.signature.has_dynamic_memory = true;
                self.sized_at_launch(name, element, self.launch.dynamic_bytes)?
            }
            ty => self.require_complete(ty).map(|()| self.memory(name, ty, Space::Local))?,
        };
        Ok(self.create(id, name, holds, storage))
    }

    /// Local memory of as many elements as fit in `bytes`.
    pub(super) fn sized_at_launch(&mut self, name: &Name, element: &Type, bytes: u64) -> Result<Storage> {
        let element = if element.is_complete() { element.clone() } else { Type::Scalar(DType::UInt8) };
        let count = bytes / u64::from(element.size());
        let memory = self.add_memory(name, &self.array_of(element.clone(), Some(count.max(1)))?, Space::Local);
        Ok(Storage::Memory(memory, Size::Bytes(count as u32 * element.size())))
    }

    fn filled(&mut self, id: ObjectId, name: &Name, holds: Qualified, contents: &Contents) -> Result<Place> {
        self.require_complete(&holds.ty)?;
        let is_in_memory = holds.ty.has_array_or_union() || self.facts.is_in_memory(id);
        if let Some(bytes) =
            (holds.is_const && is_in_memory).then(|| self.constant_bytes(&holds.ty, contents)).flatten()
        {
            let storage = self.memory(name, &holds.ty, Space::Constant(bytes));
            return Ok(self.create(id, name, holds, storage));
        }
        let place = self.private(id, name, holds)?;
        let sizes: FxHashMap<u32, u32> = contents.iter().map(|(offset, value)| (*offset, value.ty.size())).collect();
        if sizes.values().map(|&size| u64::from(size)).sum::<u64>() != u64::from(place.holds.ty.size()) {
            self.clear(id, &place)?;
        }
        for (offset, value) in contents {
            let holds = value.ty.clone().unqualified();
            self.initialise(&Place { holds, address: place.address.moved(*offset), ..place.clone() }, value)?;
        }
        Ok(place)
    }

    fn constant_bytes(&self, ty: &Type, contents: &Contents) -> Option<Rc<[u8]>> {
        let mut bytes = vec![0; ty.size() as usize];
        for (offset, value) in contents {
            for (leaf, part) in value.ty.leaves().iter().zip(&value.parts) {
                let Part::Number(number) = part else { return None };
                self.builder.constant_of(*number)?.write(&mut bytes[(offset + leaf.offset) as usize..]);
            }
        }
        Some(bytes.into())
    }

    fn clear(&mut self, id: ObjectId, place: &Place) -> Result<()> {
        let (ty, cells) = (&place.holds.ty, place.holds.ty.cells());
        if !ty.has_array_or_union() {
            let zero = self.zero(ty)?;
            return self.initialise(place, &zero);
        }
        let (label, counter) = (self.builder.label(), self.builder.declare(DType::Int32));
        let (body, ()) = self.apart(|lowerer| {
            let (address, zero) =
                (lowerer.advance(&place.address, counter, cells.size() as u32), lowerer.builder.bits(cells, 0));
            lowerer
                .access(id, &address, cells)
                .into_iter()
                .for_each(|access| lowerer.builder.push(Action::Store(access, zero)));
            Ok(())
        })?;
        let [start, end, step] =
            [0, ty.size() / cells.size() as u32, 1].map(|number| self.builder.constant(number as i32));
        self.builder.push(Action::For { label, counter, start, end, step, body });
        Ok(())
    }
}
