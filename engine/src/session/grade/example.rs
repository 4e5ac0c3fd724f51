//! A failing input as Python, so that a learner can run and debug it.

use super::reference::{Case, Input};
use crate::array::shape::show_tuple;
use crate::scalar::Scalar;
use crate::session::Answer;

const MOST_ELEMENTS: usize = 1100;
const ELEMENTS_IN_A_LINE: usize = 16;

pub(super) fn code(case: &Case) -> Answer<Option<String>> {
    let mut code =
        "# An input on which the check failed.\nif __name__ == \"__main__\":\n    import numpy as np\n\n".to_owned();
    for (name, input) in &case.inputs {
        let array = input.as_array()?;
        if array.size() > MOST_ELEMENTS {
            return Ok(None);
        }
        let elements: Vec<_> = array.to_scalars()?.into_iter().map(literal).collect();
        let lines: Vec<_> = elements.chunks(ELEMENTS_IN_A_LINE).map(|line| line.join(", ")).collect();
        let value = lines.join(",\n        ");
        let reshape =
            if array.ndim() == 1 { String::new() } else { format!(".reshape({})", show_tuple(array.shape())) };
        code += &match input {
            Input::Number(_) => format!("    {name} = {value}\n"),
            Input::Array(_) => format!("    {name} = np.array([{value}], dtype=\"{}\"){reshape}\n", array.dtype()),
        };
    }
    let names: Vec<_> = case.inputs.iter().map(|(name, _)| name.as_str()).collect();
    Ok(Some(format!("{code}    out = solve({})\n    print(out)\n", names.join(", "))))
}

fn literal(value: Scalar) -> String {
    if value.to_f64().is_finite() { value.to_string() } else { format!("float(\"{value}\")") }
}
