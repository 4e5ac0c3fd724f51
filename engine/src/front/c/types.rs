//! C's types, their layout in memory, and the conversions of arithmetic.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use crate::scalar::DType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum AddressSpace {
    Global,
    Local,
    Constant,
    Private,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    Void,
    Scalar(DType),
    /// `room` is how many elements it takes in memory: OpenCL pads three to four.
    Vector {
        dtype: DType,
        lanes: u8,
        room: u8,
    },
    Pointer(Rc<Qualified>),
    /// The length is `None` until an initial value or a launch gives it.
    Array(Rc<Type>, Option<u32>),
    Record(Rc<Record>),
}

/// The type of something in memory. With no address space, a pointer to it may point anywhere.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Qualified {
    pub ty: Type,
    pub space: Option<AddressSpace>,
    pub is_const: bool,
}

/// A struct or a union. Two are the same type only if they are one.
pub(super) struct Record {
    pub name: RefCell<Rc<str>>,
    pub is_union: bool,
    /// `None` until its `}`.
    pub layout: RefCell<Option<Rc<Layout>>>,
}

#[derive(Default)]
pub(super) struct Layout {
    pub fields: Vec<Field>,
    pub size: u32,
    pub alignment: u32,
    pub depth: usize,
    pub has_array_or_union: bool,
    /// The one type of all its numbers, if they have one.
    pub uniform: Option<DType>,
}

#[derive(Clone)]
pub(super) struct Field {
    /// Empty for a nameless struct or union, whose fields count as the outer one's.
    pub name: Rc<str>,
    pub ty: Type,
    pub offset: u32,
}

/// A number or a pointer within a value.
#[derive(Clone)]
pub(super) struct Leaf {
    pub offset: u32,
    pub ty: Type,
    /// As in `.position.x`.
    pub path: String,
}

const SCALARS: [(&str, DType); 12] = [
    ("bool", DType::Bool),
    ("char", DType::Int8),
    ("uchar", DType::UInt8),
    ("short", DType::Int16),
    ("ushort", DType::UInt16),
    ("int", DType::Int32),
    ("uint", DType::UInt32),
    ("long", DType::Int64),
    ("ulong", DType::UInt64),
    ("half", DType::Float16),
    ("float", DType::Float32),
    ("double", DType::Float64),
];

pub(super) const INT: Type = Type::Scalar(DType::Int32);
pub(super) const BOOL: Type = Type::Scalar(DType::Bool);
pub(super) const POINTER_BYTES: u32 = 8;

impl Type {
    /// A built-in type that one word names, such as `uint`, `float4` or `int64_t`.
    pub fn named(name: &str) -> Option<Type> {
        let scalar = match name {
            "size_t" | "uintptr_t" => Some(DType::UInt64),
            "ptrdiff_t" | "intptr_t" => Some(DType::Int64),
            "__half" => Some(DType::Float16),
            _ => name.strip_suffix("_t").and_then(|name| name.parse().ok()).filter(|dtype: &DType| dtype.is_integer()),
        };
        if let Some(dtype) = scalar {
            return Some(Type::Scalar(dtype));
        }
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        let &(_, dtype) = SCALARS.iter().find(|(known, _)| *known == stem)?;
        match &name[stem.len()..] {
            "" => Some(Type::Scalar(dtype)),
            lanes @ ("2" | "3" | "4" | "8" | "16") if dtype != DType::Bool => {
                Some(Type::vector(dtype, lanes.parse().ok()?))
            }
            _ => None,
        }
    }

    /// A scalar, if there is one lane.
    pub fn vector(dtype: DType, lanes: usize) -> Type {
        let lanes = lanes as u8;
        if lanes == 1 { Type::Scalar(dtype) } else { Type::Vector { dtype, lanes, room: lanes.next_power_of_two() } }
    }

    /// The element type and lane count of a scalar or a vector.
    pub fn numeric(&self) -> Option<(DType, usize)> {
        match *self {
            Type::Scalar(dtype) => Some((dtype, 1)),
            Type::Vector { dtype, lanes, .. } => Some((dtype, lanes.into())),
            _ => None,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Type::Scalar(dtype) if !dtype.is_float())
    }

    pub fn is_complete(&self) -> bool {
        match self {
            Type::Void | Type::Array(_, None) => false,
            Type::Record(record) => record.layout.borrow().is_some(),
            _ => true,
        }
    }

    /// In bytes; 0 if it is not complete.
    pub fn size(&self) -> u32 {
        match self {
            Type::Void => 0,
            Type::Scalar(dtype) => dtype.size() as u32,
            Type::Vector { dtype, room, .. } => dtype.size() as u32 * u32::from(*room),
            Type::Pointer(_) => POINTER_BYTES,
            Type::Array(element, length) => element.size().saturating_mul(length.unwrap_or(0)),
            Type::Record(record) => record.layout().size,
        }
    }

    pub fn alignment(&self) -> u32 {
        match self {
            Type::Vector { dtype, room: 3, .. } => dtype.size() as u32,
            Type::Array(element, _) => element.alignment(),
            Type::Record(record) => record.layout().alignment.max(1),
            _ => self.size().max(1),
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Type::Pointer(target) => 1 + target.ty.depth(),
            Type::Array(element, _) => 1 + element.depth(),
            Type::Record(record) => 1 + record.layout().depth,
            _ => 0,
        }
    }

    /// Whether it cannot be split into variables.
    pub fn has_array_or_union(&self) -> bool {
        match self {
            Type::Array(..) => true,
            Type::Record(record) => record.is_union || record.layout().has_array_or_union,
            _ => false,
        }
    }

    /// The one type of all its numbers, if they have one.
    pub fn uniform(&self) -> Option<DType> {
        match self {
            Type::Array(element, _) => element.uniform(),
            Type::Record(record) => record.layout().uniform,
            _ => self.numeric().map(|(dtype, _)| dtype),
        }
    }

    /// The elements in which to see it as an array: its own numbers, or plain words if those are mixed.
    pub fn cells(&self) -> DType {
        self.uniform().unwrap_or(match self.alignment() {
            1 => DType::UInt8,
            2 => DType::UInt16,
            _ => DType::UInt32,
        })
    }

    /// Its numbers and pointers, in order. Those of a union are plain words.
    pub fn leaves(&self) -> Vec<Leaf> {
        let mut leaves = vec![];
        self.add_leaves(0, String::new(), &mut leaves);
        leaves
    }

    fn add_leaves(&self, offset: u32, path: String, leaves: &mut Vec<Leaf>) {
        let mut repeat = |element: &Type, count: u32, name: &dyn Fn(u32) -> String| {
            (0..count).for_each(|index| element.add_leaves(offset + index * element.size(), name(index), leaves));
        };
        match self {
            Type::Void => {}
            Type::Scalar(_) | Type::Pointer(_) => leaves.push(Leaf { offset, ty: self.clone(), path }),
            Type::Vector { dtype, lanes, .. } => repeat(&Type::Scalar(*dtype), (*lanes).into(), &|lane| match lanes {
                ..=4 => format!("{path}.{}", ["x", "y", "z", "w"][lane as usize]),
                _ => format!("{path}.s{lane:x}"),
            }),
            Type::Array(element, length) => repeat(element, length.unwrap_or(0), &|index| format!("{path}[{index}]")),
            Type::Record(record) if record.is_union => {
                repeat(&Type::Scalar(self.cells()), self.size() / self.cells().size() as u32, &|_| path.clone());
            }
            Type::Record(record) => {
                for field in &record.layout().fields {
                    field.ty.add_leaves(offset + field.offset, format!("{path}.{}", field.name), leaves);
                }
            }
        }
    }

    pub fn unqualified(self) -> Qualified {
        Qualified { ty: self, space: None, is_const: false }
    }
}

impl Record {
    pub fn layout(&self) -> Rc<Layout> {
        self.layout.borrow().clone().unwrap_or_default()
    }

    pub fn field(&self, name: &str) -> Option<Field> {
        self.layout().fields.iter().find_map(|field| match &field.ty {
            Type::Record(inner) if field.name.is_empty() => {
                inner.field(name).map(|found| Field { offset: field.offset + found.offset, ..found })
            }
            _ => (*field.name == *name).then(|| field.clone()),
        })
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name.borrow())
    }
}

/// C's integer promotion.
pub(super) fn promoted(dtype: DType) -> DType {
    if dtype.size() < 4 && !dtype.is_float() { DType::Int32 } else { dtype }
}

/// C's usual arithmetic conversions.
pub(super) fn common(a: DType, b: DType) -> DType {
    let rank = |dtype: &DType| (dtype.is_float(), dtype.size(), dtype.is_unsigned());
    std::cmp::max_by_key(promoted(a), promoted(b), rank)
}

/// The integer type of the same size.
pub(super) fn integer_like(dtype: DType, is_signed: bool) -> DType {
    let fits = |other: &DType| other.is_integer() && other.size() == dtype.size() && other.is_signed() == is_signed;
    DType::ALL.into_iter().find(fits).unwrap_or(DType::Int32)
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = |dtype: &DType| SCALARS.iter().find(|(_, known)| known == dtype).map_or("", |(name, _)| name);
        match self {
            Type::Void => formatter.write_str("void"),
            Type::Scalar(dtype) => formatter.write_str(name(dtype)),
            Type::Vector { dtype, lanes, .. } => write!(formatter, "{}{lanes}", name(dtype)),
            Type::Pointer(target) => {
                let space = target.space.map(|space| format!("{space} ")).unwrap_or_default();
                write!(formatter, "{space}{}{} *", if target.is_const { "const " } else { "" }, target.ty)
            }
            Type::Array(..) => {
                let (mut element, mut lengths) = (self, String::new());
                while let Type::Array(inner, length) = element {
                    lengths += &length.map_or("[]".to_owned(), |length| format!("[{length}]"));
                    element = inner;
                }
                write!(formatter, "{element}{lengths}")
            }
            Type::Record(record) => write!(formatter, "{record:?}"),
        }
    }
}
