//! Where a kernel computes in float64, why, and how it could avoid that.

use super::Lowering;
use crate::front::python::Float64Use;
use crate::front::python::promotion::NumberType;
use crate::front::python::value::Number;
use crate::scalar::DType;

impl Lowering<'_> {
    /// The type in which an operation of type `ty` is really done. `fastmath` narrows weak floats.
    pub(super) fn working_type(&mut self, ty: NumberType, operands: &[Number]) -> NumberType {
        if ty.dtype.real() != DType::Float64
            || operands.iter().flat_map(|operand| operand.parts()).all(|part| self.is_known_at_launch(part))
        {
            return ty;
        }
        if ty.weak && self.frame.fastmath {
            return ty.single();
        }
        let is_new = self.float64_uses.last().is_none_or(|(statement, _)| *statement != self.statement);
        if is_new && !self.statement.is_none() {
            let (reason, advice) = self.explain_float64(operands);
            self.float64_uses
                .push((self.statement, Float64Use { span: self.builder.span, advice: format!("{reason}. {advice}.") }));
        }
        ty
    }

    fn explain_float64(&self, operands: &[Number]) -> (String, &'static str) {
        let strong = || operands.iter().map(|operand| operand.ty).filter(|ty| !ty.weak);
        if let Some(wide) = strong().find(|ty| ty.dtype.real() == DType::Float64) {
            let array = self.parameters.iter().find(|one| one.rank.is_some() && one.dtype.real() == DType::Float64);
            return match array {
                Some(array) => (
                    format!("An operand is {wide}, and the array `{}` is {}", array.name, array.dtype),
                    "That is NumPy's default; if 7 digits are enough, make the arrays with `dtype=np.float32` (`np.complex64` for complex ones)",
                ),
                None => (
                    format!("An operand is {wide}"),
                    "Convert it with `np.float32(...)` where it is made; hover over a variable to see its type",
                ),
            };
        }
        match (strong().find(|ty| ty.is_integral()), strong().find(|ty| !ty.is_integral())) {
            (Some(integer), Some(float)) => (
                format!("Mixing {float} with {integer} gives float64, since float32 cannot hold every {integer}"),
                "Convert the integer first: `np.float32(n)`",
            ),
            (Some(integer), None) => (
                format!(
                    "A value of type {integer} becomes float64 when it is divided, meets a Python float or enters `math`"
                ),
                "Convert it first: `np.float32(n)`; or, for whole numbers, divide with `//`",
            ),
            _ => (
                "Python numbers, such as literals, ids and loop counters, are float64 among themselves".into(),
                "Make one operand a float32, as in `np.float32(i) * 0.5`, or compile with `fastmath=True`",
            ),
        }
    }
}
