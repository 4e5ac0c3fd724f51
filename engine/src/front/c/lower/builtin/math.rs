//! Functions that the IR computes directly, lane by lane.

use crate::front::c::ast::Expr;
use crate::front::c::lower::Lowerer;
use crate::front::c::lower::operand::Operand;
use crate::front::c::types::{Type, common, integer_like};
use crate::ir::Value;
use crate::scalar::{BinaryOp, DType, MathFn, UnaryOp};
use crate::source::Result;

/// The numbers that a function takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Domain {
    Floats,
    Integers,
    Any,
}

#[derive(Clone, Copy)]
enum Primitive {
    Math(MathFn),
    Unary(UnaryOp),
    Binary(BinaryOp),
}

fn primitive(name: &str) -> Option<(Primitive, Domain)> {
    let math = |function| (Primitive::Math(function), Domain::Floats);
    Some(match name {
        "tgamma" => math(MathFn::Gamma),
        "nearbyint" => math(MathFn::Rint),
        "powr" => math(MathFn::Pow),
        "scalbn" => math(MathFn::Ldexp),
        "__mantissa" => math(MathFn::Mantissa),
        "__exponent" => math(MathFn::Exponent),
        "gamma" | "mantissa" | "exponent" => return None,
        "fabs" => (Primitive::Unary(UnaryOp::Abs), Domain::Floats),
        "abs" | "labs" | "llabs" => (Primitive::Unary(UnaryOp::Abs), Domain::Any),
        "min" => (Primitive::Binary(BinaryOp::Min), Domain::Any),
        "max" => (Primitive::Binary(BinaryOp::Max), Domain::Any),
        "__set_bits" => (Primitive::Unary(UnaryOp::PopCount), Domain::Integers),
        "__leading_zeros" => (Primitive::Unary(UnaryOp::LeadingZeros), Domain::Integers),
        "__trailing_zeros" => (Primitive::Unary(UnaryOp::TrailingZeros), Domain::Integers),
        "__reversed_bits" => (Primitive::Unary(UnaryOp::ReverseBits), Domain::Integers),
        "__high_product" => (Primitive::Binary(BinaryOp::MulHigh), Domain::Integers),
        _ => math(name.parse().ok()?),
    })
}

impl Lowerer<'_> {
    /// A function of the IR or the library, also as `native_sin`, `half_sin`, `sinf` or `__sinf`.
    pub(super) fn mathematical(&mut self, site: &Expr, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        let is_known = |name: &str| primitive(name).is_some() || self.is_in_library(name);
        let fast = ["native_", "half_"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
        let single = name.strip_suffix('f').map(|stem| stem.trim_start_matches("__"));
        let (stem, is_fast, is_single) = match (fast, single) {
            _ if is_known(name) => (name, false, false),
            (Some(stem), _) if is_known(stem) => (stem, true, true),
            (_, Some(stem)) if is_known(stem) => (stem, name.starts_with("__"), true),
            _ => return Ok(None),
        };
        let mut arguments = arguments.to_vec();
        for argument in arguments.iter_mut().filter(|argument| is_single && argument.as_scalar().is_some()) {
            *argument = self.convert(argument, &Type::Scalar(DType::Float32))?;
        }
        match primitive(stem) {
            Some((primitive, domain)) => {
                self.compute(name, primitive, domain, &arguments, is_fast || self.sources.fast_math)
            }
            None => self.library_call(site, name, stem, &arguments),
        }
        .map(Some)
    }

    /// The element type and the lanes in which a function's arguments meet.
    pub(super) fn meeting_type(&self, name: &str, domain: Domain, arguments: &[&Operand]) -> Result<(DType, usize)> {
        let refusal = || {
            let types: Vec<String> = arguments.iter().map(|argument| format!("`{}`", argument.ty)).collect();
            self.mistyped(format!("`{name}` does not work on {}", types.join(" and ")))
        };
        let types =
            arguments.iter().map(|argument| argument.ty.numeric()).collect::<Option<Vec<_>>>().ok_or_else(refusal)?;
        let scalars = types
            .iter()
            .map(|&(dtype, _)| dtype)
            .reduce(|a, b| if a == b && a != DType::Bool { a } else { common(a, b) });
        let (dtype, count) =
            types.iter().copied().find(|&(_, lanes)| lanes > 1).unwrap_or((scalars.unwrap_or(DType::Int32), 1));
        match domain {
            _ if types.iter().any(|&other| other.1 > 1 && other != (dtype, count)) => Err(refusal()),
            Domain::Floats if !dtype.is_float() && count == 1 => Ok((DType::Float64, 1)),
            Domain::Floats if !dtype.is_float() => {
                Err(refusal().help(format!("convert it first, with `convert_float{count}`")))
            }
            Domain::Integers if dtype.is_float() => Err(refusal()),
            _ => Ok((if dtype == DType::Bool { DType::Int32 } else { dtype }, count)),
        }
    }

    fn compute(
        &mut self,
        name: &str,
        primitive: Primitive,
        domain: Domain,
        arguments: &[Operand],
        is_fast: bool,
    ) -> Result<Operand> {
        let arity = match primitive {
            Primitive::Math(function) => function.arity(),
            Primitive::Unary(_) => 1,
            Primitive::Binary(_) => 2,
        };
        if arguments.len() != arity {
            return Err(self.wrong_count(name, arity, arguments.len()));
        }
        let scales = matches!(primitive, Primitive::Math(MathFn::Ldexp));
        let (dtype, count) =
            self.meeting_type(name, domain, &arguments.iter().take(arity - usize::from(scales)).collect::<Vec<_>>())?;
        let mut columns = vec![];
        for (position, argument) in arguments.iter().enumerate() {
            let ty = Type::vector(if scales && position == 1 { DType::Int32 } else { dtype }, count);
            columns.push(self.convert(argument, &ty)?.numbers());
        }
        let mut lanes: Vec<Value> = (0..count)
            .map(|lane| {
                self.compute_lane(primitive, &columns.iter().map(|column| column[lane]).collect::<Vec<_>>(), is_fast)
            })
            .collect();
        if name == "abs" && dtype.is_integer() && !self.sources.unit.is_cuda {
            lanes = self.lanes_as(&self.numeric(&lanes), integer_like(dtype, false), count);
        }
        Ok(if self.builder.dtype(lanes[0]) == DType::Bool { self.verdict(&lanes, dtype) } else { self.numeric(&lanes) })
    }

    fn compute_lane(&mut self, primitive: Primitive, values: &[Value], is_fast: bool) -> Value {
        let is_cuda_float = self.sources.unit.is_cuda && self.builder.dtype(values[0]).is_float();
        let primitive = match primitive {
            Primitive::Binary(BinaryOp::Min) if is_cuda_float => Primitive::Math(MathFn::Fmin),
            Primitive::Binary(BinaryOp::Max) if is_cuda_float => Primitive::Math(MathFn::Fmax),
            _ => primitive,
        };
        self.widened([values[0]], |lowerer, [first]| {
            let (wide, builder) = (lowerer.builder.dtype(first), &mut lowerer.builder);
            let rest = values[1..].iter().map(|&value| {
                if builder.dtype(value) == builder.dtype(values[0]) { builder.cast(value, wide) } else { value }
            });
            let values: Vec<Value> = [first].into_iter().chain(rest).collect();
            match primitive {
                Primitive::Math(function) => builder.math(function, &values, is_fast),
                Primitive::Unary(op) => builder.unary(op, first),
                Primitive::Binary(op) => builder.binary(op, first, values[1]),
            }
        })
    }
}
