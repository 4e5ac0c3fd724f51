//! For a device that computes floats exactly as written, and so will not join a product and a sum by itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::translate::Origin;
use crate::ir::*;
use crate::scalar::{BinaryOp, MathFn, UnaryOp};

/// Nothing fuses through an opaque value. In the prelude that was its only job, so it then goes.
pub(super) fn fuse_products(function: &mut Function, origin: Origin) {
    let (mut products, mut shields) = (FxHashMap::default(), FxHashSet::default());
    rewrite(function, &mut |state, action| {
        let builder = &mut state.builder;
        match action {
            Action::Let(value, Op::Binary(BinaryOp::Mul, a, b)) if builder.dtype(value).is_float() => {
                products.insert(value, [a, b]);
            }
            Action::Let(value, Op::Unary(UnaryOp::Opaque, _)) if origin == Origin::User => _ = shields.insert(value),
            // A shielded sum may cancel, and must then give exactly zero.
            Action::Let(_, Op::Binary(_, a, b)) if shields.contains(&a) || shields.contains(&b) => {}
            Action::Let(value, Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), a, b)) => {
                let mut signed = |it| if op == BinaryOp::Sub { builder.unary(UnaryOp::Neg, it) } else { it };
                let arguments = match (products.get(&a), products.get(&b)) {
                    (Some(&[x, y]), _) => vec![x, y, signed(b)],
                    (_, Some(&[x, y])) => vec![signed(x), y, a],
                    _ => return state.keep(action),
                };
                return state.keep(Action::Let(value, Op::Math { function: MathFn::Fma, arguments, native: true }));
            }
            _ => {}
        }
        state.keep(action);
    });
    rewrite(function, &mut |state, action| match action {
        Action::Let(value, Op::Unary(UnaryOp::Opaque, a))
            if origin == Origin::Prelude && state.builder.dtype(a).is_float() =>
        {
            state.replace(value, a);
        }
        _ => state.keep(action),
    });
}
