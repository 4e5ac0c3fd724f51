//! The tree. Every node has the span of its text in the user's document.

use std::rc::Rc;

use num_bigint::BigInt;

use crate::source::Span;

/// An identifier.
pub type Name = Rc<str>;

#[derive(Debug, Clone, Default)]
pub struct Module {
    pub body: Vec<Stmt>,
    /// Notebook lines (`!pip ...`, `%matplotlib ...`) that were read as comments.
    pub skipped_lines: Vec<Span>,
}

/// A name with the place where it is written.
#[derive(Debug, Clone)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum StmtKind {
    Expr(Expr),
    /// `a = b = value`. A target is a name, attribute, subscript, tuple, list or starred target.
    Assign {
        targets: Vec<Expr>,
        value: Expr,
    },
    AugAssign {
        target: Expr,
        op: BinaryOperator,
        value: Expr,
    },
    AnnAssign {
        target: Expr,
        annotation: Expr,
        value: Option<Expr>,
    },
    Delete(Vec<Expr>),
    Pass,
    Break,
    Continue,
    Return(Option<Expr>),
    /// `elif` is an `If` alone in `orelse`.
    If {
        test: Expr,
        body: Vec<Stmt>,
        orelse: Vec<Stmt>,
    },
    While {
        test: Expr,
        body: Vec<Stmt>,
        orelse: Vec<Stmt>,
    },
    For {
        target: Expr,
        iter: Expr,
        body: Vec<Stmt>,
        orelse: Vec<Stmt>,
    },
    With {
        items: Vec<WithItem>,
        body: Vec<Stmt>,
    },
    Try {
        body: Vec<Stmt>,
        handlers: Vec<Handler>,
        orelse: Vec<Stmt>,
        finally: Vec<Stmt>,
    },
    Match {
        subject: Expr,
        cases: Vec<MatchCase>,
    },
    Raise {
        exception: Option<Expr>,
        cause: Option<Expr>,
    },
    Assert {
        test: Expr,
        message: Option<Expr>,
    },
    FunctionDef(Rc<FunctionDef>),
    ClassDef(Rc<ClassDef>),
    Import(Vec<Alias>),
    /// `from module import names`; a name may be `*`.
    ImportFrom {
        module: Identifier,
        names: Vec<Alias>,
    },
    /// Its names are in the scope.
    Global,
    Nonlocal(Vec<Identifier>),
    /// `%timeit statement` or `%time statement`, or their `%%` forms, which hold the rest of the document.
    Timed {
        magic: TimingMagic,
        body: Vec<Stmt>,
    },
}

/// A `def`, or a `lambda`, whose name is `<lambda>` and whose body is one `return`.
#[derive(Debug, Clone)]
pub struct FunctionDef {
    pub name: Identifier,
    /// From the first decorator to the end of the body.
    pub span: Span,
    pub decorators: Vec<Expr>,
    /// In written order.
    pub parameters: Vec<Parameter>,
    pub returns: Option<Expr>,
    /// Includes the docstring, as an expression statement.
    pub body: Vec<Stmt>,
    pub scope: Scope,
}

#[derive(Debug, Clone)]
pub struct ClassDef {
    pub name: Identifier,
    pub decorators: Vec<Expr>,
    pub bases: Vec<Argument>,
    pub body: Vec<Stmt>,
    pub scope: Scope,
}

/// How a function or class body uses names. Each list is in order of first appearance.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// The parameters, then every other name that the body binds. Comprehension targets are not among them.
    pub locals: Vec<Name>,
    /// Names that the body, or a function inside it, takes from outside: enclosing variables, globals and built-ins.
    pub free: Vec<Name>,
    /// The locals that a function inside the body uses.
    pub captured: Vec<Name>,
    /// Names declared `global`. They are in `free` too.
    pub globals: Vec<Name>,
    pub is_generator: bool,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: Name,
    pub span: Span,
    pub kind: ParameterKind,
    pub annotation: Option<Expr>,
    pub default: Option<Expr>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ParameterKind {
    PositionalOnly,
    Ordinary,
    /// `*args`
    ExtraPositional,
    KeywordOnly,
    /// `**kwargs`
    ExtraKeywords,
}

#[derive(Debug, Clone)]
pub struct WithItem {
    pub context: Expr,
    pub target: Option<Expr>,
}

/// `except class as name:`
#[derive(Debug, Clone)]
pub struct Handler {
    pub class: Option<Expr>,
    pub name: Option<Identifier>,
    pub body: Vec<Stmt>,
}

#[derive(Debug, Clone)]
pub struct MatchCase {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Debug, Clone)]
pub enum Pattern {
    /// A literal or dotted name, compared by `==`; `None`, `True` and `False` are compared by `is`.
    Value(Expr),
    /// `pattern as name`, a bare name, or `_`.
    Capture {
        pattern: Option<Box<Pattern>>,
        name: Option<Identifier>,
    },
    Or(Vec<Pattern>),
    /// `star` is the position of the `*rest` item, which is a capture.
    Sequence {
        items: Vec<Pattern>,
        star: Option<usize>,
    },
    Mapping(Vec<(Expr, Pattern)>),
    Class {
        class: Expr,
        positional: Vec<Pattern>,
        keywords: Vec<(Name, Pattern)>,
    },
}

/// `name as alias`; in an `import` statement the name may be dotted.
#[derive(Debug, Clone)]
pub struct Alias {
    pub name: Identifier,
    pub alias: Option<Identifier>,
}

#[derive(Debug, Clone, Copy)]
pub enum TimingMagic {
    Time,
    /// `-n` and `-r`, where given.
    Timeit {
        number: Option<u32>,
        repeat: Option<u32>,
    },
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    None,
    Ellipsis,
    Bool(bool),
    /// Never negative: `-1` is a `Unary`.
    Int(BigInt),
    Float(f64),
    /// `2.5j`
    Imaginary(f64),
    Str(StringLiteral),
    Bytes(Rc<[u8]>),
    FString(Vec<FStringPart>),
    Name(Name),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// An entry without a key is `**value`.
    Dict(Vec<(Option<Expr>, Expr)>),
    Comprehension(Box<Comprehension>),
    Attribute {
        value: Box<Expr>,
        name: Identifier,
    },
    /// `a[i, j]` has a `Tuple` as its index.
    Subscript {
        value: Box<Expr>,
        index: Box<Expr>,
    },
    Slice {
        start: Option<Box<Expr>>,
        stop: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
    Call {
        function: Box<Expr>,
        arguments: Vec<Argument>,
    },
    Unary {
        op: UnaryOperator,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOperator,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `a and b and c`: two or more values.
    Logical {
        op: LogicalOperator,
        values: Vec<Expr>,
    },
    /// `first < a <= b`
    Compare {
        first: Box<Expr>,
        rest: Vec<(CompareOperator, Expr)>,
    },
    /// `then if test else otherwise`
    Conditional {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `target := value`
    Named {
        target: Identifier,
        value: Box<Expr>,
    },
    Lambda(Rc<FunctionDef>),
    /// `*value` in a display or a target.
    Starred(Box<Expr>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
}

#[derive(Debug, Clone)]
pub enum Argument {
    Positional(Expr),
    /// `*values`
    Starred(Expr),
    Keyword(Identifier, Expr),
    /// `**mapping`
    Keywords(Expr),
}

impl Argument {
    pub fn value(&self) -> &Expr {
        match self {
            Self::Positional(value) | Self::Starred(value) | Self::Keyword(_, value) | Self::Keywords(value) => value,
        }
    }
}

/// The value of a string literal, and where each part of it is written.
#[derive(Debug, Clone)]
pub struct StringLiteral {
    pub text: Rc<str>,
    /// Pairs of (offset in `text`, offset in the document), ascending. Between pairs the two run in step.
    pub places: Rc<[(u32, u32)]>,
}

#[derive(Debug, Clone)]
pub enum FStringPart {
    Text(StringLiteral),
    /// `{value!conversion:format}`, where the conversion is `r`, `s` or `a`.
    Field {
        value: Expr,
        conversion: Option<char>,
        format: Vec<FStringPart>,
    },
}

#[derive(Debug, Clone)]
pub struct Comprehension {
    pub kind: ComprehensionKind,
    /// In a dict comprehension, the value.
    pub element: Expr,
    pub clauses: Vec<ForClause>,
    /// The targets are its locals. The first clause's `iter` belongs to the scope outside.
    pub scope: Scope,
}

#[derive(Debug, Clone)]
pub enum ComprehensionKind {
    List,
    Set,
    Dict { key: Expr },
    Generator,
}

/// `for target in iter if condition if condition`
#[derive(Debug, Clone)]
pub struct ForClause {
    pub target: Expr,
    pub iter: Expr,
    pub conditions: Vec<Expr>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    Negate,
    Plus,
    Invert,
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    MatMul,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum LogicalOperator {
    And,
    Or,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CompareOperator {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Is,
    IsNot,
    In,
    NotIn,
}

impl UnaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Plus => "+",
            Self::Invert => "~",
            Self::Not => "not",
        }
    }
}

impl BinaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Modulo => "%",
            Self::Power => "**",
            Self::MatMul => "@",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
        }
    }
}

impl CompareOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
            Self::Is => "is",
            Self::IsNot => "is not",
            Self::In => "in",
            Self::NotIn => "not in",
        }
    }
}

/// The string that a function's or a class's body begins with.
pub fn docstring(body: &[Stmt]) -> Option<&Rc<str>> {
    match &body.first()?.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Str(literal), .. }) => Some(&literal.text),
        _ => None,
    }
}
