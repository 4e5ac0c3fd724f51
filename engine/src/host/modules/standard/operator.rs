//! `operator`. Its functions are rows, so that each has a path by which a kernel's compiler can know it.

use crate::host::{Member, Module, alias, function};
use crate::syntax::{BinaryOperator, CompareOperator, UnaryOperator};

pub static OPERATOR: Module =
    Module::new("operator", "The operators as functions.", &[BINARY, IN_PLACE, COMPARISONS, OTHERS])
        .with_python(&[include_str!("operator.py")]);

macro_rules! rows {
    ($apply:ident $kind:ident: $($name:ident $op:ident $symbol:literal)*) => {
        &[$(function(concat!(stringify!($name), "(a, b, /)"), concat!("`a ", $symbol, " b`"), |vm, args| {
            vm.$apply($kind::$op, &args[0], &args[1])
        })),*]
    };
}

const BINARY: &[Member] = rows! { binary BinaryOperator:
    add Add "+" sub Subtract "-" mul Multiply "*" truediv Divide "/" floordiv FloorDivide "//" mod Modulo "%"
    pow Power "**" matmul MatMul "@" lshift ShiftLeft "<<" rshift ShiftRight ">>" and_ BitAnd "&" or_ BitOr "|"
    xor BitXor "^"
};

const IN_PLACE: &[Member] = rows! { in_place BinaryOperator:
    iadd Add "+=" isub Subtract "-=" imul Multiply "*=" itruediv Divide "/="
};

const COMPARISONS: &[Member] = rows! { compare CompareOperator:
    eq Equal "==" ne NotEqual "!=" lt Less "<" le LessEqual "<=" gt Greater ">" ge GreaterEqual ">=" is_ Is "is"
    is_not IsNot "is not"
};

const OTHERS: &[Member] = &[
    function("neg(a, /)", "`-a`", |vm, args| vm.unary(UnaryOperator::Negate, &args[0])),
    function("pos(a, /)", "`+a`", |vm, args| vm.unary(UnaryOperator::Plus, &args[0])),
    function("invert(a, /)", "`~a`", |vm, args| vm.unary(UnaryOperator::Invert, &args[0])),
    function("not_(a, /)", "`not a`", |vm, args| vm.unary(UnaryOperator::Not, &args[0])),
    function("contains(a, b, /)", "`b in a`", |vm, args| vm.compare(CompareOperator::In, &args[1], &args[0])),
    function("getitem(a, b, /)", "`a[b]`", |vm, args| vm.item(&args[0], &args[1])),
    function("setitem(a, b, c, /)", "`a[b] = c`", |vm, args| {
        Ok(vm.set_item(&args[0], &args[1], args[2].clone())?.into())
    }),
    function("index(a, /)", "The integer that a value stands for.", |vm, args| Ok(vm.big_int(&args[0])?.into())),
    alias("abs", "builtins.abs"),
    alias("truth", "builtins.bool"),
];
