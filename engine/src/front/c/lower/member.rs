//! Subscripts, fields and swizzles.

use super::Lowerer;
use super::address::Subscript;
use super::operand::{Operand, Place, Term};
use crate::front::c::ast::{Expr, ExprKind, Name, Operator};
use crate::front::c::suggest;
use crate::front::c::types::{Qualified, Type};
use crate::scalar::BinaryOp;
use crate::source::{Code, Diagnostic, Result};

impl Lowerer<'_> {
    pub(super) fn subscript(&mut self, array: &Expr, index: &Expr) -> Result<Term> {
        let whole = self.term(array)?;
        let pointer = if let Type::Vector { dtype, lanes, .. } = *whole.ty() {
            let mut place = match whole {
                Term::Place(place) if place.lanes.is_none() => *place,
                whole => self.read(whole).and_then(|value| self.spill(array, &value))?,
            };
            place.address.inner.push(Subscript {
                index: self.builder.constant(0),
                length: lanes.into(),
                stride: dtype.size() as u32,
            });
            Operand::pointer(Qualified { ty: Type::Scalar(dtype), ..place.holds }, place.address)
        } else {
            self.read(whole)?
        };
        let count = self.value(index)?;
        if pointer.as_pointer().or(count.as_pointer()).is_none() {
            let error =
                self.mistyped(format!("`{}` is not an array or a pointer, so it cannot be indexed", pointer.ty));
            let is_element = matches!(array.kind, ExprKind::Index(..));
            return Err(if is_element {
                error.help("a pointer has one axis: write `a[row * width + column]`")
            } else {
                error
            });
        }
        if !count.ty.is_integer() && !pointer.ty.is_integer() {
            let message = format!("an index is an integer, not `{}`", count.ty);
            return Err(Diagnostic::error(Code::Type, index.span, message).help("cast it with `(int)`"));
        }
        let element = self.binary(Operator::Arithmetic(BinaryOp::Add), &pointer, &count)?;
        self.dereference(&element).map(Term::from)
    }

    pub(super) fn member(&mut self, whole: &Expr, name: &Name) -> Result<Term> {
        // Reading `threadIdx.x` alone keeps the other axes out of the kernel.
        if let Some(vector) = whole.as_name().filter(|vector| self.find(vector).is_none())
            && let Some(lanes) = swizzle(&name.text, 3).and_then(|axes| self.cuda_vector(vector, &axes))
        {
            return Ok(Term::Value(self.numeric(&lanes)));
        }
        let term = self.term(whole)?;
        let missing = Diagnostic::error(
            Code::Name,
            name.span.or(self.builder.span),
            format!("`{}` has no member `{}`", term.ty(), name.text),
        );
        match term.ty().clone() {
            Type::Vector { dtype, lanes: count, .. } => {
                let lanes = swizzle(&name.text, count.into());
                let lanes = lanes.ok_or_else(|| {
                    missing.help("components are `x`, `y`, `z` and `w`, or `s0` to `sf`, as far as the vector has them")
                })?;
                Ok(self.swizzled(term, Type::vector(dtype, lanes.len()), lanes))
            }
            Type::Record(record) => {
                let field = record.field(&name.text);
                let field = field.ok_or_else(|| {
                    suggest(missing, &name.text, record.layout().fields.iter().map(|field| &*field.name))
                })?;
                let place = match term {
                    Term::Place(place) => *place,
                    Term::Value(value) => self.spill(name, &value)?,
                };
                let holds = Qualified { ty: field.ty, ..place.holds };
                Ok(Place { holds, address: place.address.moved(field.offset), lanes: None, span: self.builder.span }
                    .into())
            }
            Type::Pointer(_) => Err(missing.help("reach through a pointer with `->`")),
            _ => Err(missing),
        }
    }

    fn swizzled(&mut self, vector: Term, ty: Type, lanes: Vec<usize>) -> Term {
        let place = match vector {
            Term::Value(value) => {
                return Term::Value(Operand {
                    ty,
                    parts: lanes.iter().map(|&lane| value.parts[lane].clone()).collect(),
                });
            }
            Term::Place(place) => *place,
        };
        let lanes: Vec<usize> =
            lanes.into_iter().map(|lane| place.lanes.as_ref().map_or(lane, |earlier| earlier[lane])).collect();
        let (address, lanes) = match lanes[..] {
            [only] => (place.address.moved(only as u32 * ty.size()), None),
            _ => (place.address, Some(lanes)),
        };
        Place { holds: Qualified { ty, ..place.holds }, address, lanes, span: self.builder.span }.into()
    }
}

/// The lanes that `xy`, `s01`, `hi` or the like names, in a vector of `count`.
fn swizzle(name: &str, count: usize) -> Option<Vec<usize>> {
    let half = count.div_ceil(2);
    // The missing fourth lane of three may be anything.
    let halves = |start: usize, step: usize| Some((0..half).map(|at| (start + at * step).min(count - 1)).collect());
    let letters = |alphabet: &str| name.chars().map(|letter| alphabet.find(letter)).collect::<Option<Vec<usize>>>();
    let lanes: Vec<usize> = match name {
        "lo" => halves(0, 1),
        "hi" => halves(half, 1),
        "even" => halves(0, 2),
        "odd" => halves(1, 2),
        _ if name.starts_with(['s', 'S']) => {
            name[1..].chars().map(|digit| Some(digit.to_digit(16)? as usize)).collect()
        }
        _ => letters("xyzw").or_else(|| letters("rgba")),
    }?;
    (matches!(lanes.len(), 1..=4 | 8 | 16) && lanes.iter().all(|&lane| lane < count)).then_some(lanes)
}
