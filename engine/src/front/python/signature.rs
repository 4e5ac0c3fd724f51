//! Numba's signatures, such as `void(float32[:, ::1], int32)`.

use std::fmt;

use super::ArgumentType;
use crate::scalar::DType;
use crate::source::{Code, Diagnostic, Result, Span, limits};

/// The memory order that a declared array must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Any,
    C,
    Fortran,
}

/// A type in a signature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DeclaredType {
    Void,
    Scalar(DType),
    Array { dtype: DType, rank: usize, layout: Layout },
    Tuple(Vec<DeclaredType>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// `None` where the result is left to inference, as in `(float32, float32)`.
    pub result: Option<DeclaredType>,
    pub parameters: Vec<DeclaredType>,
}

/// The dtype that Numba means by a name such as `float32`, `f4`, `intc` or `boolean`.
pub fn numba_dtype(name: &str) -> Option<DType> {
    Some(match name {
        "boolean" | "bool_" | "bool" | "b1" => DType::Bool,
        "int8" | "i1" | "char" => DType::Int8,
        "int16" | "i2" | "short" => DType::Int16,
        "int32" | "i4" | "intc" => DType::Int32,
        "int64" | "i8" | "intp" | "int_" | "long_" | "longlong" | "ssize_t" => DType::Int64,
        "uint8" | "u1" | "byte" | "uchar" => DType::UInt8,
        "uint16" | "u2" | "ushort" => DType::UInt16,
        "uint32" | "u4" | "uintc" => DType::UInt32,
        "uint64" | "u8" | "uintp" | "uint" | "ulong" | "ulonglong" | "size_t" => DType::UInt64,
        "float16" | "f2" => DType::Float16,
        "float32" | "f4" | "float_" => DType::Float32,
        "float64" | "f8" | "double" => DType::Float64,
        "complex64" | "c8" => DType::Complex64,
        "complex128" | "c16" => DType::Complex128,
        _ => return None,
    })
}

impl DeclaredType {
    /// The type that `float32[:, ::1]` names. `unit_steps` says which axes were written `::1`.
    pub fn array(dtype: DType, unit_steps: &[bool]) -> Self {
        let layout = match unit_steps {
            [.., true] => Layout::C,
            [true, ..] => Layout::Fortran,
            _ => Layout::Any,
        };
        Self::Array { dtype, rank: unit_steps.len(), layout }
    }

    /// The type that an argument declared so has inside the function.
    pub fn argument_type(&self) -> ArgumentType {
        match self {
            Self::Void => ArgumentType::Constant(super::Capture::None),
            &Self::Scalar(dtype) => ArgumentType::Scalar { dtype, weak: false },
            &Self::Array { dtype, rank, .. } => ArgumentType::Array { dtype, rank },
            Self::Tuple(items) => ArgumentType::Tuple(items.iter().map(Self::argument_type).collect()),
        }
    }

    /// How far a value of type `given` is from this type: 0 if it is the same, `None` if it cannot be converted.
    fn distance(&self, given: &ArgumentType) -> Option<u32> {
        match (self, given) {
            (&Self::Scalar(wanted), &ArgumentType::Scalar { dtype, .. }) => {
                if dtype.is_complex() && !wanted.is_complex() {
                    None
                } else if wanted == dtype {
                    Some(0)
                } else if wanted.promote(dtype) == wanted {
                    Some(wanted.size() as u32)
                } else {
                    Some(if wanted.is_float() == dtype.is_float() { 1 << 10 } else { 1 << 20 })
                }
            }
            (Self::Tuple(wanted), ArgumentType::Tuple(items) | ArgumentType::NamedTuple(_, items)) => {
                total_distance(wanted, items)
            }
            _ => (self.argument_type() == *given).then_some(0),
        }
    }
}

fn total_distance(wanted: &[DeclaredType], given: &[ArgumentType]) -> Option<u32> {
    if wanted.len() != given.len() {
        return None;
    }
    wanted.iter().zip(given).try_fold(0u32, |sum, (wanted, given)| Some(sum.saturating_add(wanted.distance(given)?)))
}

impl Signature {
    /// Reads a signature string. Errors point at `span`.
    pub fn parse(text: &str, span: Span) -> Result<Self> {
        let compact: String = text.split_whitespace().collect();
        Reader { rest: &compact, depth: 0 }.signature().map_err(|problem| {
            Diagnostic::error(Code::Type, span, format!("cannot read the signature \"{text}\": {problem}"))
                .help("a signature looks like \"void(float32[:], float32[:, ::1], int32)\"")
        })
    }

    /// Chooses the signature that fits `given` best. The caller converts scalars to its types, and checks layouts.
    pub fn accept<'a>(signatures: &'a [Self], given: &[ArgumentType], span: Span) -> Result<&'a Self> {
        let fitting = signatures.iter().filter_map(|one| Some((total_distance(&one.parameters, given)?, one)));
        if let Some((_, best)) = fitting.min_by_key(|(distance, _)| *distance) {
            return Ok(best);
        }
        let message = match signatures {
            [only] if only.parameters.len() != given.len() => {
                format!("the signature has {} parameters, but the call gives {}", only.parameters.len(), given.len())
            }
            [only] => (only.parameters.iter().zip(given).enumerate())
                .find(|(_, (wanted, given))| wanted.distance(given).is_none())
                .map(|(at, (wanted, given))| format!("argument {} is {given}, but the signature says {wanted}", at + 1))
                .unwrap_or_default(),
            _ => format!("no signature takes ({})", list(given)),
        };
        Err(Diagnostic::error(Code::Type, span, message)
            .note(format!("declared: {}", list(signatures)))
            .help("convert the arguments, as with `a.astype(np.float32)`, or leave the signature out"))
    }

    pub fn argument_types(&self) -> Vec<ArgumentType> {
        self.parameters.iter().map(DeclaredType::argument_type).collect()
    }
}

/// Reads text that has no white space.
struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

type Read<T> = std::result::Result<T, String>;

impl<'a> Reader<'a> {
    fn signature(&mut self) -> Read<Signature> {
        let signature = if self.eat("(") {
            Signature { result: None, parameters: self.types(")")? }
        } else {
            let first = self.declared_type()?;
            if self.eat("(") {
                Signature { result: Some(first), parameters: self.types(")")? }
            } else {
                let mut parameters = vec![first];
                while self.eat(",") && !self.rest.is_empty() {
                    parameters.push(self.declared_type()?);
                }
                Signature { result: None, parameters }
            }
        };
        if self.rest.is_empty() { Ok(signature) } else { Err(format!("`{}` is left over", self.rest)) }
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, text: &str) -> Read<()> {
        if self.eat(text) { Ok(()) } else { Err(format!("a `{text}` is missing")) }
    }

    /// The last part of a dotted name, or a number.
    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        word.rsplit('.').next().unwrap_or(word)
    }

    fn count(&mut self) -> Read<usize> {
        let count = self.word().parse().ok().filter(|&count| count <= limits::KERNEL_TUPLE_LENGTH);
        count.ok_or_else(|| "a small number is missing".into())
    }

    fn types(&mut self, close: &str) -> Read<Vec<DeclaredType>> {
        let mut types = Vec::new();
        while !self.eat(close) {
            types.push(self.declared_type()?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(types)
    }

    fn declared_type(&mut self) -> Read<DeclaredType> {
        self.depth += 1;
        if self.depth > limits::KERNEL_TUPLE_NESTING {
            return Err("it is nested too deeply".into());
        }
        let declared = match self.word() {
            "void" | "none" | "None" => DeclaredType::Void,
            "Array" | "array" => self.array_call()?,
            "UniTuple" => {
                self.expect("(")?;
                let item = self.declared_type()?;
                self.expect(",")?;
                let count = self.count()?;
                self.expect(")")?;
                DeclaredType::Tuple(vec![item; count])
            }
            "Tuple" => {
                self.expect("(")?;
                let close = if self.eat("[") { "]" } else { self.expect("(").map(|()| ")")? };
                let items = self.types(close)?;
                self.expect(")")?;
                DeclaredType::Tuple(items)
            }
            "" => return Err("a type is missing".into()),
            name => {
                let dtype = numba_dtype(name).ok_or_else(|| format!("`{name}` is not a type"))?;
                if self.eat("[") { self.axes(dtype)? } else { DeclaredType::Scalar(dtype) }
            }
        };
        self.depth -= 1;
        Ok(declared)
    }

    fn axes(&mut self, dtype: DType) -> Read<DeclaredType> {
        let mut unit_steps = Vec::new();
        loop {
            self.expect(":")?;
            unit_steps.push(self.eat(":") && self.eat("1"));
            if !self.eat(",") {
                self.expect("]")?;
                return Ok(DeclaredType::array(dtype, &unit_steps));
            }
        }
    }

    /// The rest of `Array(float64, 2, "F")`.
    fn array_call(&mut self) -> Read<DeclaredType> {
        self.expect("(")?;
        let dtype = numba_dtype(self.word()).ok_or("`Array` starts with the type of its elements")?;
        self.expect(",")?;
        let rank = self.count()?;
        let (options, rest) = self.rest.split_once(')').ok_or("a `)` is missing")?;
        self.rest = rest;
        let layout = match options.split(['"', '\'']).nth(1) {
            Some("C") => Layout::C,
            Some("F") => Layout::Fortran,
            Some("A") => Layout::Any,
            _ => return Err("the layout of an `Array` is \"C\", \"F\" or \"A\"".into()),
        };
        Ok(DeclaredType::Array { dtype, rank, layout })
    }
}

fn list<T: fmt::Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for DeclaredType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => write!(out, "void"),
            Self::Scalar(dtype) => write!(out, "{dtype}"),
            &Self::Array { dtype, rank, layout } => {
                let is_unit = |axis| layout == Layout::C && axis + 1 == rank || layout == Layout::Fortran && axis == 0;
                let axes: Vec<_> = (0..rank).map(|axis| if is_unit(axis) { "::1" } else { ":" }).collect();
                write!(out, "{dtype}[{}]", axes.join(", "))
            }
            Self::Tuple(items) => write!(out, "({})", list(items)),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(result) = &self.result {
            write!(out, "{result}")?;
        }
        write!(out, "({})", list(&self.parameters))
    }
}

impl fmt::Display for ArgumentType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar { dtype, .. } => write!(out, "{dtype}"),
            &Self::Array { dtype, rank } => DeclaredType::Array { dtype, rank, layout: Layout::Any }.fmt(out),
            Self::Tuple(items) | Self::NamedTuple(_, items) => write!(out, "({})", list(items)),
            Self::RandomStates => write!(out, "an array of random states"),
            Self::LocalArray { dtype, .. } => write!(out, "a LocalAccessor of {dtype}"),
            Self::Item => write!(out, "Item"),
            Self::NdItem => write!(out, "NdItem"),
            Self::Constant(_) => write!(out, "a constant"),
        }
    }
}
