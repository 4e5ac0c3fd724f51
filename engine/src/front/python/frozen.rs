//! A Python function together with the values that it captured, cut loose from the interpreter.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::Signature;
use crate::scalar::{DType, Scalar};
use crate::syntax::FunctionDef;

/// The value of a global, an enclosing variable or a default argument when the function was frozen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Capture {
    /// A number. A Python `int`, `float` or `complex` is weak; a NumPy scalar is not.
    Scalar {
        value: Scalar,
        weak: bool,
    },
    Tuple(Rc<[Capture]>),
    NamedTuple(Fields, Rc<[Capture]>),
    TupleClass(Rc<TupleClass>),
    Text(Rc<str>),
    None,
    /// `np.float32`, `np.dtype("f4")` or `numba.float32`.
    DType(DType),
    /// A module, or anything native in one, by its dotted path: `numba.cuda`, `math.sin`, `builtins.float`.
    Path(Rc<str>),
    Function(FrozenFunction),
    /// A function that was already being frozen when it was met again. Calling it is refused.
    Recursive,
    Array(ConstantArray),
    /// The attributes of an enumeration or another plain object.
    Record(Rc<[(Rc<str>, Capture)]>),
    /// Anything else, by the name of its type. It is an error only if the kernel uses it.
    Unsupported(Rc<str>),
}

/// The names of a named tuple's items.
pub type Fields = Rc<[Rc<str>]>;

/// What `namedtuple` made.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct TupleClass {
    pub name: Rc<str>,
    pub fields: Fields,
    /// One for each field.
    pub defaults: Vec<Option<Capture>>,
}

/// A copy of a captured array: its elements in C order, as little-endian bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstantArray {
    pub dtype: DType,
    pub shape: Rc<[usize]>,
    pub bytes: Rc<[u8]>,
}

/// What the decorator said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub fastmath: bool,
    /// A device function converts its arguments and result to the one of these that fits best. A kernel's are
    /// applied by the launch, with [`Signature::accept`].
    pub signatures: Vec<Signature>,
}

/// A kernel or device function. Cloning and hashing take constant time, and so does comparing two clones.
#[derive(Clone, Debug)]
pub struct FrozenFunction(Rc<Frozen>);

#[derive(Debug)]
struct Frozen {
    definition: Rc<FunctionDef>,
    captures: Vec<(Rc<str>, Capture)>,
    defaults: Vec<(Rc<str>, Capture)>,
    options: Options,
    hash: u64,
}

impl FrozenFunction {
    /// `captures` holds the free names that are bound; built-ins may be left out. `defaults` is by parameter name.
    pub fn new(
        definition: Rc<FunctionDef>,
        captures: Vec<(Rc<str>, Capture)>,
        defaults: Vec<(Rc<str>, Capture)>,
        options: Options,
    ) -> Self {
        let mut hasher = FxHasher::default();
        (Rc::as_ptr(&definition), &captures, &defaults, &options).hash(&mut hasher);
        Self(Rc::new(Frozen { definition, captures, defaults, options, hash: hasher.finish() }))
    }

    pub fn definition(&self) -> &Rc<FunctionDef> {
        &self.0.definition
    }

    pub fn captures(&self) -> &[(Rc<str>, Capture)] {
        &self.0.captures
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    pub(super) fn capture(&self, name: &str) -> Option<&Capture> {
        find(&self.0.captures, name)
    }

    pub(super) fn default(&self, parameter: &str) -> Option<&Capture> {
        find(&self.0.defaults, parameter)
    }
}

fn find<'a>(entries: &'a [(Rc<str>, Capture)], name: &str) -> Option<&'a Capture> {
    entries.iter().find(|(known, _)| **known == *name).map(|(_, capture)| capture)
}

impl PartialEq for FrozenFunction {
    fn eq(&self, other: &Self) -> bool {
        let (left, right) = (&self.0, &other.0);
        Rc::ptr_eq(left, right)
            || left.hash == right.hash
                && Rc::ptr_eq(&left.definition, &right.definition)
                && left.captures == right.captures
                && left.defaults == right.defaults
                && left.options == right.options
    }
}

impl Eq for FrozenFunction {}

impl Hash for FrozenFunction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}
