//! The syntax tree of C. Types are kept as written, since an array's size may need a constant's value.

use std::rc::Rc;

use super::types::{AddressSpace, Type};
use crate::scalar::{BinaryOp, CompareOp, Scalar};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub text: Rc<str>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub(super) struct Unit {
    pub declarations: Vec<Declaration>,
    pub functions: Vec<Function>,
    /// Whether a kernel is marked `__global__`. CUDA's `float3` and `abs` differ from OpenCL's.
    pub is_cuda: bool,
}

#[derive(Debug)]
pub(super) struct Function {
    pub name: Name,
    pub result: TypeName,
    pub parameters: Vec<TypeName>,
    pub body: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) struct Declaration {
    pub specifiers: Specifiers,
    pub declarators: Vec<(Declarator, Option<Initializer>)>,
}

/// A parameter, or the type in a cast.
#[derive(Debug)]
pub(super) struct TypeName {
    pub specifiers: Specifiers,
    pub declarator: Declarator,
}

#[derive(Debug, Default)]
pub(super) struct Specifiers {
    pub base: Base,
    pub space: Option<AddressSpace>,
    pub is_const: bool,
    pub is_typedef: bool,
    pub is_static: bool,
    pub is_kernel: bool,
    pub attributes: Attributes,
    pub span: Span,
}

/// What `__attribute__` says about layout.
#[derive(Debug, Default)]
pub(super) struct Attributes {
    pub alignment: Option<Box<Expr>>,
    /// From `reqd_work_group_size`.
    pub group_size: Vec<Expr>,
}

#[derive(Debug, Default)]
pub(super) enum Base {
    /// The type of the initial value.
    #[default]
    Auto,
    Plain(Type),
    Named(Name),
    Record(Box<Record>),
    Enum(Option<Name>, Vec<(Name, Option<Expr>)>),
}

#[derive(Debug)]
pub(super) struct Record {
    pub tag: Option<Name>,
    pub is_union: bool,
    pub fields: Option<Vec<Declaration>>,
    pub attributes: Attributes,
}

#[derive(Debug, Default)]
pub(super) struct Declarator {
    pub name: Option<Name>,
    /// In the order in which they wrap the base type.
    pub layers: Vec<Layer>,
    /// C++'s `T &name`.
    pub is_reference: bool,
    /// Present if it declares a function.
    pub parameters: Option<Vec<TypeName>>,
    pub attributes: Attributes,
}

#[derive(Debug)]
pub(super) enum Layer {
    Pointer { is_const: bool },
    Array(Option<Expr>),
}

#[derive(Debug)]
pub(super) enum Initializer {
    Value(Expr),
    List(Vec<(Vec<Designator>, Initializer)>, Span),
}

#[derive(Debug)]
pub(super) enum Designator {
    Field(Name),
    Index(Expr),
}

#[derive(Debug)]
pub(super) struct Statement {
    pub kind: StatementKind,
    /// Of its first token.
    pub span: Span,
}

#[derive(Debug)]
pub(super) enum StatementKind {
    Declaration(Box<Declaration>),
    Expression(Expr),
    Block(Vec<Statement>),
    If(Expr, Box<Statement>, Option<Box<Statement>>),
    Loop(Box<Loop>),
    Switch(Expr, Vec<Section>),
    Break,
    Continue,
    Return(Option<Expr>),
}

/// `for`, `while` or `do`.
#[derive(Debug)]
pub(super) struct Loop {
    pub start: Option<Statement>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Statement,
    pub tests_first: bool,
}

/// The statements between one run of `case` labels and the next.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub cases: Vec<Expr>,
    pub is_default: bool,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub(super) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub(super) enum ExprKind {
    Number(Scalar),
    String(Rc<[u8]>),
    /// `is_spent` marks a macro's name that its own expansion left.
    Name {
        text: Rc<str>,
        is_spent: bool,
    },
    Prefix(Prefix, Box<Expr>),
    /// `++` or `--`.
    Step {
        target: Box<Expr>,
        op: BinaryOp,
        gives_old: bool,
    },
    /// Operators applied from left to right. It is flat, so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Assign(Box<Expr>, Option<BinaryOp>, Box<Expr>),
    Conditional(Box<[Expr; 3]>),
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Member(Box<Expr>, Name),
    /// One operand is a cast. Several are a vector's parts, or else operands of the comma operator.
    Cast(Box<TypeName>, Vec<Expr>),
    /// `(T){...}`.
    Compound(Box<TypeName>, Box<Initializer>),
    SizeOfType(Box<TypeName>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prefix {
    Plus,
    Minus,
    Complement,
    Not,
    Dereference,
    AddressOf,
    SizeOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Arithmetic(BinaryOp),
    Compare(CompareOp),
    And,
    Or,
    Comma,
}

/// Each with its precedence. The higher binds tighter.
pub(super) const OPERATORS: [(&str, Operator, u8); 18] = {
    use Operator::*;
    [
        ("*", Arithmetic(BinaryOp::Mul), 10),
        ("/", Arithmetic(BinaryOp::Div), 10),
        ("%", Arithmetic(BinaryOp::Rem), 10),
        ("+", Arithmetic(BinaryOp::Add), 9),
        ("-", Arithmetic(BinaryOp::Sub), 9),
        ("<<", Arithmetic(BinaryOp::ShlMasked), 8),
        (">>", Arithmetic(BinaryOp::ShrMasked), 8),
        ("<", Compare(CompareOp::Lt), 7),
        ("<=", Compare(CompareOp::Le), 7),
        (">", Compare(CompareOp::Gt), 7),
        (">=", Compare(CompareOp::Ge), 7),
        ("==", Compare(CompareOp::Eq), 6),
        ("!=", Compare(CompareOp::Ne), 6),
        ("&", Arithmetic(BinaryOp::And), 5),
        ("^", Arithmetic(BinaryOp::Xor), 4),
        ("|", Arithmetic(BinaryOp::Or), 3),
        ("&&", And, 2),
        ("||", Or, 1),
    ]
};

impl Operator {
    pub fn symbol(self) -> &'static str {
        OPERATORS.iter().find(|(_, operator, _)| *operator == self).map_or(",", |(symbol, ..)| symbol)
    }
}

impl Expr {
    pub fn as_name(&self) -> Option<&str> {
        if let ExprKind::Name { text, .. } = &self.kind { Some(text) } else { None }
    }
}

impl Initializer {
    pub fn span(&self) -> Span {
        match self {
            Initializer::Value(value) => value.span,
            Initializer::List(_, span) => *span,
        }
    }
}
