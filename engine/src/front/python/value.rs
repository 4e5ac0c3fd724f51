//! What an expression is while it is lowered: IR scalars, held together by what is known at compile time.

use std::rc::Rc;

use num_bigint::BigInt;

use super::dialect::{Intrinsic, Namespace};
use super::promotion::NumberType;
use super::{Capture, Fields, FrozenFunction, TupleClass};
use crate::ir;
use crate::scalar::{AtomicOp, DType};
use crate::syntax::FunctionDef;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(Number),
    Array(Rc<View>),
    Compound(Form, Rc<[Value]>),
    Static(Static),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    pub ty: NumberType,
    pub real: ir::Value,
    /// Present exactly if the type is complex.
    pub imaginary: Option<ir::Value>,
}

/// What the parts of a compound value make up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// With the names of its items, if it is a named tuple.
    Tuple(Option<Fields>),
    /// Start, stop and step.
    Range,
    /// Start, stop and step, each of which may be `None`.
    Slice,
    /// A sequence and the first count.
    Enumerate,
    Zip,
    Reversed,
    /// An array, read in C order.
    Flat,
    /// An array of no axes.
    AtomicRef,
    /// A method and, as the one part, its object.
    Method(Method),
    /// A formatted string: texts, values and fields.
    Message,
    /// A `printf` conversion and its number.
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    Library(&'static str),
    Conjugate,
    BitCount,
    Convert,
    /// The same bits as another type.
    View,
    Reshape,
    Ravel,
    Transpose,
    Fetch(AtomicOp),
    Load,
    Store,
    CompareExchange,
}

/// A value that exists only at compile time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Static {
    None,
    Ellipsis,
    Text(Rc<str>),
    /// A literal that needs more than 64 bits.
    Huge(Rc<BigInt>),
    DType(DType),
    /// With the name that the program gave it, for messages.
    Namespace(Namespace, Rc<str>),
    Intrinsic(Intrinsic, Rc<str>),
    Function(FrozenFunction),
    Closure(Closure),
    Record(Rc<[(Rc<str>, Capture)]>),
    TupleClass(Rc<TupleClass>),
}

/// A function defined inside a kernel, with the inlined call whose variables it sees.
#[derive(Clone, Debug)]
pub(super) struct Closure {
    pub definition: Rc<FunctionDef>,
    pub instance: usize,
}

/// An array, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct View {
    pub name: Rc<str>,
    /// The elements' type. Offsets count its real parts, so complex elements lie two apart.
    pub dtype: DType,
    /// Whether each element is a random state: two cells, of which the view points at the first.
    pub holds_states: bool,
    /// The memories that it may lie in. There are several if array variables were swapped.
    pub memories: Vec<ir::MemoryId>,
    /// The int32 index of the memory that it does lie in.
    pub selector: ir::Value,
    pub base: ir::Value,
    pub dimensions: Vec<Dimension>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dimension {
    pub extent: ir::Value,
    pub stride: ir::Value,
    /// Set once the axis has been indexed. It stays, so that `a[i][j]` is checked as `a[i, j]` is.
    pub index: Option<ir::Value>,
}

impl View {
    /// The axes that the program still sees.
    pub fn axes(&self) -> impl DoubleEndedIterator<Item = Dimension> {
        self.dimensions.iter().copied().filter(|dimension| dimension.index.is_none())
    }

    pub fn indexed(&self) -> impl Iterator<Item = Dimension> {
        self.dimensions.iter().copied().filter(|dimension| dimension.index.is_some())
    }

    pub fn rank(&self) -> usize {
        self.axes().count()
    }

    /// The same memory with other visible axes.
    pub fn with_axes(&self, axes: impl IntoIterator<Item = Dimension>) -> View {
        View { dimensions: self.indexed().chain(axes).collect(), ..self.clone() }
    }
}

impl Number {
    pub fn new(ty: NumberType, real: ir::Value) -> Self {
        Self { ty, real, imaginary: None }
    }

    pub fn parts(self) -> impl Iterator<Item = ir::Value> {
        [self.real].into_iter().chain(self.imaginary)
    }

    pub fn real_part(self) -> Self {
        Self::new(self.ty.real(), self.real)
    }

    pub fn with_weakness(self, weak: bool) -> Self {
        Self { ty: NumberType { weak, ..self.ty }, ..self }
    }
}

impl Value {
    pub const NONE: Value = Value::Static(Static::None);

    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Self {
        Self::Compound(Form::Tuple(None), items.into_iter().collect())
    }

    pub fn named_tuple(fields: &Fields, items: Vec<Value>) -> Self {
        Self::Compound(Form::Tuple(Some(fields.clone())), items.into())
    }

    pub fn compound<const N: usize>(form: Form, parts: [Value; N]) -> Self {
        Self::Compound(form, Rc::new(parts))
    }

    /// A Python `int`, from an int64.
    pub fn int(value: ir::Value) -> Self {
        Number::new(NumberType::INT, value).into()
    }

    pub fn boolean(value: ir::Value) -> Self {
        Number::new(NumberType::BOOL, value).into()
    }

    /// What messages should call an array that may be this one.
    pub fn array_name(&self) -> Rc<str> {
        if let Self::Array(view) = self { view.name.clone() } else { "".into() }
    }

    pub fn text(text: &str) -> Self {
        Self::Static(Static::Text(text.into()))
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Self::Static(Static::None))
    }

    /// The items of a tuple, or else the value alone, as in an index or a shape.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::Compound(Form::Tuple(_), items) => items,
            one => std::slice::from_ref(one),
        }
    }

    /// Whether `test` holds of every IR value inside.
    pub fn all_scalars(&self, test: &dyn Fn(ir::Value) -> bool) -> bool {
        match self {
            Self::Number(number) => number.parts().all(test),
            Self::Array(view) => {
                let parts =
                    view.dimensions.iter().flat_map(|axis| [axis.extent, axis.stride].into_iter().chain(axis.index));
                parts.chain([view.selector, view.base]).all(test)
            }
            Self::Compound(_, parts) => parts.iter().all(|part| part.all_scalars(test)),
            Self::Static(_) => true,
        }
    }

    /// What it is, with an article, for messages.
    pub fn describe(&self) -> String {
        match self {
            Self::Number(number) if number.ty.weak && number.ty.dtype != DType::Bool => {
                let kind = if number.ty.is_integral() { "an int" } else { "a float" };
                (if number.imaginary.is_some() { "a complex number" } else { kind }).into()
            }
            Self::Number(number) => format!("{} {}", if number.ty.dtype.is_signed() { "an" } else { "a" }, number.ty),
            Self::Array(view) if view.holds_states => "an array of random states".into(),
            Self::Array(view) => format!("a {}-dimensional array of {}", view.rank(), view.dtype),
            Self::Compound(Form::Tuple(_), items) => format!("a tuple of {}", items.len()),
            Self::Compound(form, _) => form.describe().into(),
            Self::Static(known) => known.describe(),
        }
    }
}

impl Form {
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Tuple(_) => "a tuple",
            Self::Range => "a range",
            Self::Slice => "a slice",
            Self::Enumerate | Self::Zip | Self::Reversed | Self::Flat => "an iterator",
            Self::AtomicRef => "an AtomicRef",
            Self::Method(_) => "a method",
            Self::Message | Self::Field => "a string",
        }
    }
}

impl Static {
    pub fn function_name(&self) -> Option<&str> {
        match self {
            Self::Intrinsic(_, name) => Some(name),
            Self::Function(function) => Some(&function.definition().name.name),
            Self::Closure(closure) => Some(&closure.definition.name.name),
            _ => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::None => "None".into(),
            Self::Ellipsis => "`...`".into(),
            Self::Text(_) => "a string".into(),
            Self::Huge(_) => "an integer of more than 64 bits".into(),
            Self::DType(dtype) => format!("the type {dtype}"),
            Self::Namespace(_, name) => format!("`{name}`"),
            Self::Intrinsic(..) | Self::Function(_) | Self::Closure(_) => {
                format!("the function `{}`", self.function_name().unwrap_or_default())
            }
            Self::TupleClass(class) => format!("the class `{}`", class.name),
            Self::Record(_) => "an object".into(),
        }
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<View> for Value {
    fn from(view: View) -> Self {
        Self::Array(Rc::new(view))
    }
}

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.definition, &other.definition) && self.instance == other.instance
    }
}

impl Eq for Closure {}

impl std::hash::Hash for Closure {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (Rc::as_ptr(&self.definition), self.instance).hash(state);
    }
}
