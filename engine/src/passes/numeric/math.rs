//! Where each function of the math library comes from: the device, or a module of the prelude.

use super::operand::Operand;
use super::translate::{Origin, Translator};
use crate::ir::Op;
use crate::scalar::MathFn;
use crate::source::Result;

impl Translator<'_> {
    /// With `native`, the device's own function is taken if it has one.
    pub(super) fn math(&mut self, function: MathFn, operands: &[Operand], native: bool) -> Result<Operand> {
        use MathFn::*;
        let dtype = operands[0].dtype;
        let op = Op::Math { function, arguments: operands.iter().map(|it| it.low).collect(), native: true };
        // Without AVX-512, lavapipe leaves a float64 above 2^24 unrounded.
        let is_wanted = match function {
            Floor | Ceil | Trunc | Rint => dtype.size() == 4,
            _ => native || function == Sqrt,
        };
        if is_wanted && !self.is_emulated(dtype) && self.words.capabilities.does(&op, dtype, dtype) {
            let result = self.words.whole(dtype, op);
            // Some drivers round -0.3 to a zero with no sign.
            let may_lose_sign = !native && function != Sqrt && self.origin == Origin::User;
            return if may_lose_sign {
                self.prelude("encoding", "copysign", dtype, &[result, operands[0]])
            } else {
                Ok(result)
            };
        }
        let module = match function {
            Sqrt => "softfloat",
            Floor | Ceil | Trunc | Rint | Round => "rounding",
            Exp | Exp2 | Exp10 | Expm1 | Sinh | Cosh | Tanh => "exponential",
            Log | Log2 | Log10 | Log1p | Asinh | Acosh | Atanh => "logarithm",
            Pow | Rsqrt | Cbrt | Hypot => "power",
            Sin | Cos | Tan => "circular",
            Asin | Acos | Atan | Atan2 => "inverse_circular",
            Erf | Erfc | Gamma | Lgamma => "special",
            Fmod | Remainder => "remainders",
            Fma => "fused",
            Mantissa | Exponent | Ldexp | Copysign | Nextafter | Fmin | Fmax => "encoding",
            IsNan | IsInf | IsFinite | SignBit => "encoding",
        };
        let name = match function {
            IsNan => "is_nan",
            IsInf => "is_inf",
            IsFinite => "is_finite",
            SignBit => "sign_bit",
            _ => function.into(),
        };
        self.prelude(module, name, dtype, operands)
    }
}
