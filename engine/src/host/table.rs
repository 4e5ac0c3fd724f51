//! The rows that modules and native classes are declared with. Dispatch, completion and the reference page read them.

use super::{Args, Result, Value, Vm};
use crate::source::Code;

pub type NativeFn = fn(&mut Vm, &Args) -> Result<Value>;

/// An importable module: `static MATH: Module = Module::new("math", "Doc.", &[ROWS, MORE_ROWS]);`.
pub struct Module {
    /// The canonical dotted path.
    pub path: &'static str,
    pub doc: &'static str,
    pub members: &'static [&'static [Member]],
    /// Python sources. Their top-level functions, classes and assignments are members too.
    pub sources: &'static [&'static str],
}

impl Module {
    pub const fn new(path: &'static str, doc: &'static str, members: &'static [&'static [Member]]) -> Self {
        Self { path, doc, members, sources: &[] }
    }

    /// Adds members written in Python. A source runs when one of its names is first used, has globals of its own and
    /// imports what it needs. An error inside it is reported at the user's calling line.
    pub const fn with_python(self, sources: &'static [&'static str]) -> Self {
        Self { sources, ..self }
    }

    pub fn rows(&self) -> impl Iterator<Item = &'static Member> + use<> {
        self.members.iter().copied().flatten()
    }
}

/// The class of a native object, a built-in value or an exception. Classes are compared by address.
pub struct NativeClass {
    /// The canonical dotted path; a bare name for a built-in.
    pub path: &'static str,
    pub doc: &'static str,
    /// For `isinstance`, `except` and inherited rows.
    pub bases: &'static [&'static NativeClass],
    /// Methods and properties; other rows are attributes of the class itself.
    pub members: &'static [&'static [Member]],
    pub constructor: Option<Member>,
    /// The code of the diagnostic when an exception of this class is not caught; inherited if `None`.
    pub code: Option<Code>,
}

impl NativeClass {
    pub const fn new(path: &'static str, doc: &'static str, members: &'static [&'static [Member]]) -> Self {
        Self { path, doc, bases: &[], members, constructor: None, code: None }
    }

    /// `NativeClass::exception("dpctl.SyclError", "Doc.", &[&classes::VALUE_ERROR])`
    pub const fn exception(path: &'static str, doc: &'static str, bases: &'static [&'static NativeClass]) -> Self {
        Self::new(path, doc, &[]).extends(bases)
    }

    pub const fn extends(self, bases: &'static [&'static NativeClass]) -> Self {
        Self { bases, ..self }
    }

    /// Makes the class callable. The class itself is the call's `receiver`.
    pub const fn constructor(self, signature: &'static str, call: NativeFn) -> Self {
        Self { constructor: Some(function(signature, self.doc, call)), ..self }
    }

    pub const fn code(self, code: Code) -> Self {
        Self { code: Some(code), ..self }
    }

    pub fn name(&self) -> &'static str {
        last_segment(self.path)
    }

    pub fn is(&self, other: &NativeClass) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn inherits(&self, ancestor: &NativeClass) -> bool {
        self.is(ancestor) || self.bases.iter().any(|base| base.inherits(ancestor))
    }

    pub fn rows(&self) -> impl Iterator<Item = &'static Member> + use<> {
        self.members.iter().copied().flatten()
    }

    /// The row of this class or of an ancestor.
    pub fn find(&'static self, name: &str) -> Option<Builtin> {
        match self.rows().find(|member| member.name == name) {
            Some(member) => Some(Builtin { owner: &self.path, member }),
            None => self.bases.iter().find_map(|base| base.find(name)),
        }
    }
}

/// One row. A name that starts with `_` is left out of completion and the reference page.
#[derive(Clone, Copy)]
pub struct Member {
    pub name: &'static str,
    /// The name, and for a function its parameters in Python's notation.
    pub signature: &'static str,
    pub doc: &'static str,
    pub kind: MemberKind,
}

#[derive(Clone, Copy)]
pub enum MemberKind {
    Function(NativeFn),
    Method(NativeFn),
    Property(NativeFn),
    Constant(fn(&mut Vm) -> Result<Value>),
    Class(&'static NativeClass),
    Module(&'static Module),
    Alias(&'static str),
    Unsupported,
}

/// A function. Its signature, such as `zeros(shape, dtype=None, *, order='C')`, binds the arguments: each parameter
/// gets one slot of [`Args`], in order. A default that is `True`, `False`, a number or a string is filled in, and any
/// other arrives as `None`. `*args` arrives as a tuple and `**kwargs` as a dict.
pub const fn function(signature: &'static str, doc: &'static str, call: NativeFn) -> Member {
    row(signature, doc, MemberKind::Function(call))
}

/// A method. Its signature leaves out `self`, which is [`Args::this`].
pub const fn method(signature: &'static str, doc: &'static str, call: NativeFn) -> Member {
    row(signature, doc, MemberKind::Method(call))
}

/// An attribute of an object ([`Args::this`]) or of a module that is computed at each use.
pub const fn property(name: &'static str, doc: &'static str, get: NativeFn) -> Member {
    row(name, doc, MemberKind::Property(get))
}

/// A value that is made at its first use in a run.
pub const fn constant(name: &'static str, doc: &'static str, make: fn(&mut Vm) -> Result<Value>) -> Member {
    row(name, doc, MemberKind::Constant(make))
}

pub const fn class(name: &'static str, class: &'static NativeClass) -> Member {
    row(name, "", MemberKind::Class(class))
}

pub const fn submodule(name: &'static str, module: &'static Module) -> Member {
    row(name, "", MemberKind::Module(module))
}

/// Another name for what the dotted `path` names. In a class, a function so named becomes a method.
pub const fn alias(name: &'static str, path: &'static str) -> Member {
    row(name, "", MemberKind::Alias(path))
}

/// A name that the real library has and we lack, with what to do instead.
pub const fn unsupported(name: &'static str, help: &'static str) -> Member {
    row(name, help, MemberKind::Unsupported)
}

const fn row(signature: &'static str, doc: &'static str, kind: MemberKind) -> Member {
    let mut end = 0;
    while end < signature.len() && signature.as_bytes()[end] != b'(' {
        end += 1;
    }
    Member { name: signature.split_at(end).0, signature, doc, kind }
}

/// A row together with the module or class that declares it.
#[derive(Clone, Copy)]
pub struct Builtin {
    /// A thin pointer, which keeps `Value` at three words.
    pub owner: &'static &'static str,
    pub member: &'static Member,
}

impl Builtin {
    pub fn path(&self) -> String {
        format!("{}.{}", self.owner, self.member.name)
    }
}

pub fn last_segment(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(_, last)| last)
}
