//! Types as they are written to types, with the layout of structs.

use std::rc::Rc;

use super::{Binding, Lowerer};
use crate::front::c::ast::{self, Attributes, Base, Declarator, Expr, Layer, Name, Specifiers, TypeName};
use crate::front::c::types::{AddressSpace, Field, INT, Layout, Qualified, Record, Type};
use crate::source::{Code, Diagnostic, Result, limits};

impl Lowerer<'_> {
    pub(super) fn resolve(&mut self, written: &TypeName) -> Result<Qualified> {
        let base = self.base_type(&written.specifiers)?;
        self.declared_type(base, &written.declarator)
    }

    /// A parameter that is written as an array is a pointer.
    pub(super) fn parameter_type(&mut self, written: &TypeName) -> Result<Qualified> {
        let resolved = self.resolve(written)?;
        Ok(match &resolved.ty {
            Type::Array(element, _) if !written.declarator.is_reference => {
                Type::Pointer(Qualified { ty: Type::clone(element), ..resolved }.into()).unqualified()
            }
            _ => resolved,
        })
    }

    /// For `auto` it is `void`.
    pub(super) fn base_type(&mut self, specifiers: &Specifiers) -> Result<Qualified> {
        let base = self.at(specifiers.span, |lowerer| match &specifiers.base {
            Base::Auto => Ok(Type::Void.unqualified()),
            Base::Plain(ty) => Ok(ty.clone().unqualified()),
            Base::Named(name) => lowerer
                .named_type(&name.text)
                .ok_or_else(|| lowerer.error(Code::Name, format!("`{}` is not a type", name.text))),
            Base::Record(record) => lowerer.record(record).map(Type::unqualified),
            Base::Enum(tag, constants) => lowerer.enumeration(tag.as_ref(), constants).map(|()| INT.unqualified()),
        })?;
        let space = specifiers.space.or(base.space);
        Ok(Qualified {
            ty: base.ty,
            space,
            is_const: base.is_const || specifiers.is_const || space == Some(AddressSpace::Constant),
        })
    }

    pub(super) fn named_type(&self, name: &str) -> Option<Qualified> {
        let declared =
            |name: &str| if let Some(Binding::Type(found)) = self.find(name) { Some(found.clone()) } else { None };
        declared(name).or_else(|| declared(&format!("struct {name}"))).or_else(|| {
            Some(match Type::named(name)? {
                Type::Vector { dtype, lanes, .. } if self.sources.unit.is_cuda => {
                    Type::Vector { dtype, lanes, room: lanes }.unqualified()
                }
                ty => ty.unqualified(),
            })
        })
    }

    pub(super) fn declared_type(&mut self, mut resolved: Qualified, declarator: &Declarator) -> Result<Qualified> {
        for layer in &declarator.layers {
            resolved = match layer {
                Layer::Pointer { is_const } => {
                    Qualified { ty: Type::Pointer(resolved.into()), space: None, is_const: *is_const }
                }
                Layer::Array(length) => {
                    let length = length.as_ref().map(|length| self.array_length(length)).transpose()?;
                    Qualified { ty: self.array_of(resolved.ty, length)?, ..resolved }
                }
            };
            self.check_extent(&resolved.ty)?;
        }
        Ok(resolved)
    }

    fn array_length(&mut self, length: &Expr) -> Result<u64> {
        let count = self.known_integer(length, "an array's length")?;
        u64::try_from(count).ok().filter(|&count| count > 0).ok_or_else(|| {
            Diagnostic::error(Code::Value, length.span, format!("an array needs at least one element, not {count}"))
        })
    }

    pub(super) fn array_of(&self, element: Type, length: Option<u64>) -> Result<Type> {
        self.require_complete(&element)?;
        let ty = Type::Array(element.into(), length.map(|length| u32::try_from(length).unwrap_or(u32::MAX)));
        self.check_extent(&ty).map(|()| ty)
    }

    pub(super) fn require_complete(&self, ty: &Type) -> Result<()> {
        if ty.is_complete() { Ok(()) } else { Err(self.mistyped(format!("the size of `{ty}` is not known here"))) }
    }

    fn check_extent(&self, ty: &Type) -> Result<()> {
        if ty.depth() > limits::C_NESTING {
            return Err(self.error(Code::Limit, format!("this type is nested more than {} deep", limits::C_NESTING)));
        }
        if ty.size() > limits::C_OBJECT_BYTES {
            let message = format!("this type has more than {} bytes", limits::C_OBJECT_BYTES);
            return Err(self
                .error(Code::Limit, message)
                .help("make the array on the host, and pass it as an argument"));
        }
        Ok(())
    }

    fn record(&mut self, written: &ast::Record) -> Result<Type> {
        let tag = written.tag.as_ref().map(|tag| Name { text: format!("struct {}", tag.text).into(), span: tag.span });
        let known = match tag.as_ref().and_then(|tag| self.find(&tag.text)) {
            Some(Binding::Type(Qualified { ty: Type::Record(record), .. })) => Some(record.clone()),
            _ => None,
        };
        let record = match known.filter(|record| written.fields.is_none() || record.layout.borrow().is_none()) {
            Some(record) => record,
            None => {
                let keyword = if written.is_union { "union" } else { "struct" };
                let name = written.tag.as_ref().map_or(keyword.to_owned(), |tag| format!("{keyword} {}", tag.text));
                let record = Rc::new(Record {
                    name: Rc::<str>::from(name).into(),
                    is_union: written.is_union,
                    layout: None.into(),
                });
                self.records.push(record.clone());
                tag.iter()
                    .try_for_each(|tag| self.bind(tag, Binding::Type(Type::Record(record.clone()).unqualified())))?;
                record
            }
        };
        if let Some(fields) = &written.fields {
            let layout = self.lay_out(written, fields)?;
            if record.layout.replace(Some(layout.into())).is_some() {
                record.layout.take();
                return Err(self.mistyped(format!("`{record:?}` is defined within itself")));
            }
        }
        let ty = Type::Record(record);
        self.check_extent(&ty).map(|()| ty)
    }

    fn lay_out(&mut self, record: &ast::Record, lines: &[ast::Declaration]) -> Result<Layout> {
        let mut layout = Layout { alignment: self.alignment(&record.attributes)?, ..Layout::default() };
        for line in lines {
            let (base, asked) = (self.base_type(&line.specifiers)?, self.alignment(&line.specifiers.attributes)?);
            for (declarator, _) in &line.declarators {
                let ty = self.declared_type(base.clone(), declarator)?.ty;
                self.at(line.specifiers.span, |lowerer| lowerer.require_complete(&ty))?;
                let alignment = ty.alignment().max(asked).max(self.alignment(&declarator.attributes)?);
                let offset = if record.is_union {
                    0
                } else {
                    layout.size.min(limits::C_OBJECT_BYTES).next_multiple_of(alignment)
                };
                layout.size = layout.size.max(offset + ty.size());
                layout.alignment = layout.alignment.max(alignment);
                layout.depth = layout.depth.max(ty.depth());
                layout.has_array_or_union |= ty.has_array_or_union();
                layout.uniform =
                    ty.uniform().filter(|&dtype| layout.fields.is_empty() || layout.uniform == Some(dtype));
                layout.fields.push(Field {
                    name: declarator.name.as_ref().map_or("".into(), |name| name.text.clone()),
                    ty,
                    offset,
                });
            }
        }
        layout.size = layout.size.max(1).next_multiple_of(layout.alignment);
        Ok(layout)
    }

    fn alignment(&mut self, attributes: &Attributes) -> Result<u32> {
        let Some(written) = &attributes.alignment else { return Ok(1) };
        let bytes =
            u16::try_from(self.known_integer(written, "an alignment")?).ok().filter(|bytes| bytes.is_power_of_two());
        bytes
            .map(u32::from)
            .ok_or_else(|| Diagnostic::error(Code::Value, written.span, "an alignment is a small power of two"))
    }

    fn enumeration(&mut self, tag: Option<&Name>, constants: &[(Name, Option<Expr>)]) -> Result<()> {
        tag.iter().try_for_each(|tag| self.bind(tag, Binding::Type(INT.unqualified())))?;
        let mut next = 0;
        for (name, written) in constants {
            let number =
                written.as_ref().map_or(Ok(next), |written| self.known_integer(written, "a constant of an enum"))?;
            let value = match i32::try_from(number) {
                Ok(number) => self.constant(number),
                Err(_) => self.constant(number as i64),
            };
            self.bind(name, Binding::Value(value))?;
            next = number + 1;
        }
        Ok(())
    }
}
