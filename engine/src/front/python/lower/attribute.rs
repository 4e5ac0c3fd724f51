//! Attributes and methods of numbers, arrays and modules.

use super::arguments::Arguments;
use super::conversion::dtype_named;
use super::{Lowering, error, type_error, unsupported};
use crate::front::python::dialect::Bits;
use crate::front::python::value::{Dimension, Form, Method, Number, Static, Value, View};
use crate::scalar::{AtomicOp, BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::{Code, Diagnostic, Result, nearest};
use crate::syntax::Name;

type Methods = &'static [(&'static str, Method)];

const NUMBER_METHODS: Methods = &[
    ("conjugate", Method::Conjugate),
    ("bit_count", Method::BitCount),
    ("bit_length", Method::Library("bit_length")),
    ("is_integer", Method::Library("is_integer")),
    ("view", Method::View),
    ("astype", Method::Convert),
];

const ARRAY_METHODS: Methods = &[
    ("sum", Method::Library("array_sum")),
    ("prod", Method::Library("array_prod")),
    ("mean", Method::Library("array_mean")),
    ("min", Method::Library("array_min")),
    ("max", Method::Library("array_max")),
    ("argmin", Method::Library("array_argmin")),
    ("argmax", Method::Library("array_argmax")),
    ("any", Method::Library("array_any")),
    ("all", Method::Library("array_all")),
    ("fill", Method::Library("array_fill")),
    ("dot", Method::Library("dot")),
    ("view", Method::View),
    ("reshape", Method::Reshape),
    ("ravel", Method::Ravel),
    ("transpose", Method::Transpose),
];

const ATOMIC_REF_METHODS: Methods = &[
    ("fetch_add", Method::Fetch(AtomicOp::Add)),
    ("fetch_sub", Method::Fetch(AtomicOp::Sub)),
    ("fetch_min", Method::Fetch(AtomicOp::Min)),
    ("fetch_max", Method::Fetch(AtomicOp::Max)),
    ("fetch_and", Method::Fetch(AtomicOp::And)),
    ("fetch_or", Method::Fetch(AtomicOp::Or)),
    ("fetch_xor", Method::Fetch(AtomicOp::Xor)),
    ("exchange", Method::Fetch(AtomicOp::Exchange)),
    ("load", Method::Load),
    ("store", Method::Store),
    ("compare_exchange", Method::CompareExchange),
];

const ARRAY_ATTRIBUTES: [&str; 11] =
    ["shape", "size", "ndim", "dtype", "strides", "itemsize", "nbytes", "T", "flat", "real", "imag"];

impl Lowering<'_> {
    pub(super) fn attribute(&mut self, owner: &Value, name: &Name) -> Result<Value> {
        if let Some(field) = self.state_field(owner, name) {
            return Ok(self.element_or_view(field));
        }
        let (found, attributes, methods): (_, &[&str], Methods) = match owner {
            Value::Static(Static::Namespace(namespace, spelled)) => {
                let spelled = format!("{spelled}.{name}");
                let member = namespace.member(name).ok_or_else(|| self.missing_member(*namespace, &spelled, name))?;
                return self.member(member, spelled.into());
            }
            Value::Static(Static::Record(fields)) => {
                return match fields.iter().find(|(field, _)| field == name) {
                    Some((_, capture)) => self.captured(name, capture),
                    None => Err(no_attribute(owner, name, fields.iter().map(|(field, _)| &**field).collect())),
                };
            }
            Value::Compound(Form::Tuple(Some(fields)), items) => {
                let item =
                    fields.iter().zip(items.iter()).find(|(field, _)| *field == name).map(|(_, item)| item.clone());
                return item.ok_or_else(|| no_attribute(owner, name, fields.iter().map(|field| &**field).collect()));
            }
            Value::Static(Static::DType(dtype)) => {
                let size = self.python_number(dtype.size() as i64);
                let found =
                    [("type", owner.clone()), ("itemsize", size)].into_iter().find(|(known, _)| *known == &**name);
                (found.map(|(_, value)| value), &["type", "itemsize"], &[])
            }
            Value::Number(number) => (self.number_attribute(*number, name), &["real", "imag", "dtype"], NUMBER_METHODS),
            Value::Array(view) => (self.array_attribute(view, name), &ARRAY_ATTRIBUTES, ARRAY_METHODS),
            Value::Compound(Form::AtomicRef, _) => (None, &[], ATOMIC_REF_METHODS),
            _ => (None, &[], &[]),
        };
        let method = methods.iter().find(|(known, _)| *known == &**name);
        found.or_else(|| method.map(|&(_, method)| Value::compound(Form::Method(method), [owner.clone()]))).ok_or_else(
            || {
                no_attribute(
                    owner,
                    name,
                    attributes.iter().copied().chain(methods.iter().map(|(name, _)| *name)).collect(),
                )
            },
        )
    }

    fn number_attribute(&mut self, number: Number, name: &str) -> Option<Value> {
        let part = number.ty.real();
        Some(match name {
            "real" => number.real_part().into(),
            "imag" => Number::new(part, number.imaginary.unwrap_or_else(|| self.builder.bits(part.dtype, 0))).into(),
            "dtype" => Value::Static(Static::DType(number.ty.dtype)),
            // The member of an enumeration is captured as its number.
            "value" if number.ty.weak => number.into(),
            _ => return None,
        })
    }

    fn array_attribute(&mut self, view: &View, name: &str) -> Option<Value> {
        Some(match name {
            "shape" => Value::tuple(self.extents(view).into_iter().map(Value::int)),
            "size" => Value::int(self.size(view)),
            "ndim" => self.python_number(view.rank() as i64),
            "dtype" => Value::Static(Static::DType(view.dtype)),
            "itemsize" => self.python_number(view.dtype.size() as i64),
            "nbytes" => {
                let size = self.size(view);
                Value::int(self.builder.binary_with(BinaryOp::Mul, size, view.dtype.size() as i64))
            }
            "strides" => Value::tuple(view.axes().map(|axis| {
                let stride = self.builder.cast(axis.stride, DType::Int64);
                Value::int(self.builder.binary_with(BinaryOp::Mul, stride, view.dtype.real().size() as i64))
            })),
            "T" => View { name: format!("{}.T", view.name).into(), ..view.with_axes(view.axes().rev()) }.into(),
            "flat" => Value::compound(Form::Flat, [view.clone().into()]),
            "real" => View { dtype: view.dtype.real(), ..view.clone() }.into(),
            "imag" if view.dtype.is_complex() => {
                let base = self.builder.binary_with(BinaryOp::Add, view.base, 1);
                View { dtype: view.dtype.real(), base, ..view.clone() }.into()
            }
            _ => return None,
        })
    }

    pub(super) fn method(&mut self, method: Method, owner: &Value, mut arguments: Arguments) -> Result<Value> {
        match method {
            Method::Library(function) => {
                arguments.positional.insert(0, owner.clone());
                self.call_library_as(function, function.trim_start_matches("array_"), arguments)
            }
            Method::Conjugate => {
                let ([], number) = (arguments.bind("conjugate", [], 0)?, self.number(owner)?);
                Ok(Number { imaginary: number.imaginary.map(|part| self.builder.unary(UnaryOp::Neg, part)), ..number }
                    .into())
            }
            Method::BitCount => {
                let ([], size) = (arguments.bind("bit_count", [], 0)?, self.absolute(owner)?);
                self.bits(Bits::PopCount(None), "bit_count", Arguments::positional(vec![size]))
            }
            Method::Convert => {
                let [dtype] = arguments.bind("astype", ["dtype"], 1)?;
                Ok(self.cast_to(owner, dtype_named(&dtype)?)?.into())
            }
            Method::View => {
                let [dtype] = arguments.bind("view", ["dtype"], 1)?;
                self.view_as(owner, dtype_named(&dtype)?)
            }
            Method::Reshape => {
                let given = arguments.plain("reshape")?;
                self.reshape(&*self.array(owner)?, if let [shape] = &given[..] { shape.items() } else { &given })
            }
            Method::Ravel => {
                let ([], rest) = (arguments.bind("ravel", [], 0)?, self.python_number(-1i64));
                self.reshape(&*self.array(owner)?, &[rest])
            }
            Method::Transpose => arguments.bind("transpose", [], 0).and_then(|[]| self.attribute(owner, &"T".into())),
            Method::Fetch(_) | Method::Load | Method::Store | Method::CompareExchange => {
                self.atomic_method(method, owner, arguments)
            }
        }
    }

    fn view_as(&mut self, owner: &Value, dtype: DType) -> Result<Value> {
        match owner {
            Value::Array(view)
                if (view.dtype.size(), view.dtype.is_complex()) == (dtype.size(), dtype.is_complex()) =>
            {
                Ok(View { dtype, ..(**view).clone() }.into())
            }
            Value::Array(view) => {
                Err(unsupported(format!("a kernel cannot view an array of {} as {dtype}", view.dtype))
                    .help("make the view in the host code, and pass it in"))
            }
            _ => {
                let number = self.number(owner)?;
                self.reinterpret(number, dtype)
            }
        }
    }

    fn reshape(&mut self, view: &View, shape: &[Value]) -> Result<Value> {
        let size = self.size(view);
        let open = shape.iter().position(|extent| self.constant_integer(extent) == Some(-1));
        let mut extents = Vec::new();
        let (mut product, mut fits) = (self.builder.constant(1i64), self.builder.constant(true));
        for (axis, extent) in shape.iter().enumerate() {
            let extent =
                if Some(axis) == open { self.builder.constant(1i64) } else { self.integer(extent, "an extent")? };
            let builder = &mut self.builder;
            let extent = builder.cast(extent, DType::Int64);
            let unsigned = builder.cast(extent, DType::UInt64);
            let is_small = builder.compare_with(CompareOp::Le, unsigned, i32::MAX.into());
            fits = builder.binary(BinaryOp::And, fits, is_small);
            product = builder.binary(BinaryOp::Mul, product, extent);
            extents.push(extent);
        }
        let builder = &mut self.builder;
        if let Some(axis) = open {
            extents[axis] = builder.binary(BinaryOp::FloorDiv, size, product);
            product = builder.binary(BinaryOp::Mul, product, extents[axis]);
        }
        let is_same = builder.compare(CompareOp::Eq, product, size);
        let fits = builder.binary(BinaryOp::And, fits, is_same);
        self.require(fits, error(Code::Value, "an array of {} elements cannot take this shape"), &[size]);

        let builder = &mut self.builder;
        let innermost = view.axes().next_back().map_or_else(|| builder.constant(1i32), |axis| axis.stride);
        let (mut expected, mut is_even) = (innermost, builder.constant(true));
        for axis in view.axes().rev() {
            let (follows, is_single) = (
                builder.compare(CompareOp::Eq, axis.stride, expected),
                builder.compare_with(CompareOp::Le, axis.extent, 1),
            );
            let holds = builder.binary(BinaryOp::Or, follows, is_single);
            is_even = builder.binary(BinaryOp::And, is_even, holds);
            expected = builder.binary(BinaryOp::Mul, expected, axis.extent);
        }
        let problem = type_error("a kernel can reshape only an array whose elements are evenly spaced in C order")
            .help("pass `np.ascontiguousarray(...)` of it");
        self.require(is_even, problem, &[]);
        let extents: Vec<_> = extents.into_iter().map(|extent| self.builder.cast(extent, DType::Int32)).collect();
        let axes: Vec<Dimension> = self.packed_axes(&extents, innermost);
        Ok(view.with_axes(axes).into())
    }
}

fn no_attribute(owner: &Value, name: &str, known: Vec<&str>) -> Diagnostic {
    let help = match (owner, nearest(name, known.iter().copied())) {
        (Value::Number(_), _) if ARRAY_ATTRIBUTES.contains(&name) => {
            "only an array has; check the order of the arguments".into()
        }
        (Value::Array(_), _) if matches!(name, "copy" | "astype" | "flatten" | "append") => {
            "it would make a new array, and a kernel cannot allocate memory; work on one element at a time".into()
        }
        (Value::Compound(Form::Tuple(None), _), _) => {
            "a plain tuple's items have no names: index it, or unpack it".into()
        }
        (_, Some(near)) => format!("did you mean `{near}`?"),
        _ if known.is_empty() => "do this in the host code, and pass the result to the kernel".into(),
        _ => format!("what it has: `{}`", known.join("`, `")),
    };
    let code = if matches!(owner, Value::Number(_)) { Code::Type } else { Code::Unsupported };
    error(code, format!("in a kernel, {} has no `{name}`", owner.describe())).help(help)
}
