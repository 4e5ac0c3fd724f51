//! Initial values: lists in braces, with designators and with inner braces left out.

use super::Lowerer;
use super::operand::Operand;
use crate::front::c::ast::{Designator, ExprKind, Initializer};
use crate::front::c::types::Type;
use crate::scalar::DType;
use crate::source::{Code, Diagnostic, Result};

/// Values, each with its offset in the object. The rest is zero.
pub(super) type Contents = Vec<(u32, Operand)>;

/// An aggregate that is being filled, and the member that is next.
struct Level {
    ty: Type,
    offset: u32,
    next: u32,
}

impl Level {
    fn member(&self) -> Option<(Type, u32)> {
        let element = |ty: Type, count: u32| {
            (self.next < count).then(|| (self.offset.saturating_add(self.next.saturating_mul(ty.size())), ty))
        };
        let (offset, ty) = match &self.ty {
            Type::Array(ty, length) => element(Type::clone(ty), length.unwrap_or(u32::MAX))?,
            Type::Vector { dtype, lanes, .. } => element(Type::Scalar(*dtype), (*lanes).into())?,
            Type::Record(record) => record
                .layout()
                .fields
                .get(self.next as usize)
                .map(|field| (self.offset.saturating_add(field.offset), field.ty.clone()))?,
            ty => element(ty.clone(), 1)?,
        };
        Some((ty, offset))
    }

    fn advance(&mut self) {
        let is_union = matches!(&self.ty, Type::Record(record) if record.is_union);
        self.next = if is_union { u32::MAX } else { self.next.saturating_add(1) };
    }
}

impl Lowerer<'_> {
    /// The contents, and `ty` with the length that they give it.
    pub(super) fn contents(&mut self, ty: &Type, initializer: &Initializer) -> Result<(Type, Contents)> {
        let mut contents = vec![];
        let length = self.fill(ty, 0, initializer, &mut contents)?;
        let ty = match ty {
            Type::Array(element, None) => self.array_of(Type::clone(element), Some(length.max(1).into()))?,
            _ => ty.clone(),
        };
        Ok((ty, contents))
    }

    /// Gives how many members it reached.
    fn fill(&mut self, ty: &Type, offset: u32, initializer: &Initializer, contents: &mut Contents) -> Result<u32> {
        self.at(initializer.span(), |lowerer| match (initializer, text_for(ty, initializer)) {
            (_, Some((dtype, bytes, room))) => {
                if bytes.len() > room as usize {
                    return Err(lowerer.mistyped(format!("this string is too long for `{ty}`")));
                }
                for (at, &byte) in bytes.iter().enumerate() {
                    let byte = lowerer.builder.bits(dtype, byte.into());
                    contents.push((offset.saturating_add(at as u32), lowerer.numeric(&[byte])));
                }
                Ok(bytes.len() as u32 + 1)
            }
            (Initializer::Value(_), _) if matches!(ty, Type::Array(..)) => {
                Err(lowerer.mistyped("an array's initial values go in braces").help("`= {0}` fills it with zeros"))
            }
            (Initializer::Value(value), _) => {
                contents.push((offset, lowerer.value_as(value, ty)?));
                Ok(1)
            }
            (Initializer::List(items, _), _) => lowerer.fill_list(ty, offset, items, contents),
        })
    }

    fn fill_list(
        &mut self,
        ty: &Type,
        offset: u32,
        items: &[(Vec<Designator>, Initializer)],
        contents: &mut Contents,
    ) -> Result<u32> {
        let (mut levels, mut reached) = (vec![Level { ty: ty.clone(), offset, next: 0 }], 0);
        for (designators, item) in items {
            self.designate(&mut levels, designators)?;
            let excess = || Diagnostic::error(Code::Type, item.span(), format!("`{ty}` has no room for this value"));
            let mut value = None;
            loop {
                let (member, offset) = levels.last().and_then(Level::member).ok_or_else(excess)?;
                let (Initializer::Value(written), None) = (item, text_for(&member, item)) else {
                    self.fill(&member, offset, item, contents)?;
                    break;
                };
                let given = value.take().map_or_else(|| self.value(written), Ok)?;
                let goes_deeper = match &member {
                    Type::Array(..) => true,
                    Type::Record(_) => member != given.ty,
                    Type::Vector { .. } => given.as_scalar().is_some(),
                    _ => false,
                };
                if !goes_deeper {
                    contents.push((offset, self.at(written.span, |lowerer| lowerer.convert(&given, &member))?));
                    break;
                }
                levels.push(Level { ty: member, offset, next: 0 });
                value = Some(given);
            }
            reached = reached.max(levels[0].next.saturating_add(1));
            levels.last_mut().into_iter().for_each(Level::advance);
            while levels.len() > 1 && levels.pop_if(|level| level.member().is_none()).is_some() {
                levels.last_mut().into_iter().for_each(Level::advance);
            }
        }
        Ok(reached)
    }

    fn designate(&mut self, levels: &mut Vec<Level>, designators: &[Designator]) -> Result<()> {
        for (depth, designator) in designators.iter().enumerate() {
            levels.truncate(depth.max(1));
            if depth > 0 {
                let (ty, offset) =
                    levels[depth - 1].member().ok_or_else(|| self.mistyped("this designator names no member"))?;
                levels.push(Level { ty, offset, next: 0 });
            }
            let next = match (designator, &levels[depth].ty) {
                (Designator::Index(index), Type::Array(..)) => {
                    u32::try_from(self.known_integer(index, "an index in braces")?).ok()
                }
                (Designator::Field(name), Type::Record(record)) => {
                    record.layout().fields.iter().position(|field| field.name == name.text).map(|at| at as u32)
                }
                _ => None,
            };
            levels[depth].next = next.ok_or_else(|| {
                self.mistyped(format!("`{}` has no member that this designator names", levels[depth].ty))
            })?;
        }
        Ok(())
    }
}

/// For a string that fills an array of characters: their type, its bytes, and the room for them.
fn text_for<'a>(ty: &Type, initializer: &'a Initializer) -> Option<(DType, &'a [u8], u32)> {
    let (Type::Array(element, length), Initializer::Value(value)) = (ty, initializer) else { return None };
    let (Type::Scalar(dtype @ (DType::Int8 | DType::UInt8)), ExprKind::String(bytes)) = (&**element, &value.kind)
    else {
        return None;
    };
    Some((*dtype, bytes, length.unwrap_or(u32::MAX)))
}
