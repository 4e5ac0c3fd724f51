//! Arrays as text, under the run's print options.

use std::rc::Rc;

use crate::array::Array;
use crate::array::format::{self, Frame, Options};
use crate::host::{Args, Error, FromValue, Member, Result, Value, Vm, function};
use crate::scalar::{DType, Kind, Scalar};

/// More digits than any float64 has after its point.
const MOST_DIGITS: usize = 1100;

#[derive(Clone, Default)]
struct Settings {
    options: Options,
    /// A dict of functions that format elements, by kind.
    formatter: Value,
    /// Whether scalars are shown bare, as before NumPy 2.
    legacy: Value,
}

pub(super) static ROWS: &[Member] = &[
    function(
        "set_printoptions(precision=None, threshold=None, edgeitems=None, linewidth=None, suppress=None, nanstr=None, \
         infstr=None, formatter=None, sign=None, floatmode=None, *, legacy=None)",
        "Sets how arrays are printed.",
        |vm, args| {
            *vm.state() = changed_settings(vm, std::array::from_fn(|slot| &args[slot]))?;
            Ok(Value::None)
        },
    ),
    function("get_printoptions()", "How arrays are printed.", |vm, _| {
        let Settings { options, formatter, legacy } = vm.state::<Settings>().clone();
        Ok(Value::dict([
            ("edgeitems", options.edge_items.into()),
            ("threshold", options.threshold.into()),
            ("floatmode", <&str>::from(options.float_mode).into()),
            ("precision", options.precision.into()),
            ("suppress", options.suppress.into()),
            ("linewidth", options.line_width.into()),
            ("nanstr", options.nan.into()),
            ("infstr", options.infinity.into()),
            ("sign", options.sign.into()),
            ("formatter", formatter),
            ("legacy", if legacy.is_none() { false.into() } else { legacy }),
        ]))
    }),
    function(
        "array2string(a, max_line_width=None, precision=None, suppress_small=None, separator=' ', prefix='', *, \
         formatter=None, threshold=None, edgeitems=None, sign=None, floatmode=None, suffix='')",
        "An array as text, with options of its own.",
        array_to_string,
    ),
    function("format_float_positional(x, precision=None)", "A float with no exponent.", |vm, args| {
        let (value, precision): (Array, Option<usize>) = args.unpack(vm)?;
        Ok(format::positional_text(value.get(&[])?, precision.map(|digits| digits.min(MOST_DIGITS))).into())
    }),
];

/// The run's settings with those of `set_printoptions`' parameters that are given.
fn changed_settings(vm: &mut Vm, changes: [&Value; 11]) -> Result<Settings> {
    fn change<T: FromValue>(vm: &mut Vm, slot: &mut T, value: &Value) -> Result<()> {
        Option::from_value(vm, value).map(|given| given.into_iter().for_each(|given| *slot = given))
    }
    let [precision, threshold, edge_items, line_width, suppress, nan, infinity, formatter, sign, mode, legacy] =
        changes;
    let mut settings = vm.state::<Settings>().clone();
    let options = &mut settings.options;
    change(vm, &mut options.precision, precision)?;
    options.precision = options.precision.min(MOST_DIGITS);
    // `np.inf` and `sys.maxsize` are the usual ways to say "no limit".
    for (slot, value) in [(&mut options.threshold, threshold), (&mut options.line_width, line_width)] {
        *slot = Option::<f64>::from_value(vm, value)?.map_or(*slot, |count| (count as usize).min(isize::MAX as usize));
    }
    change(vm, &mut options.edge_items, edge_items)?;
    change(vm, &mut options.suppress, suppress)?;
    change(vm, &mut options.nan, nan)?;
    change(vm, &mut options.infinity, infinity)?;
    if let Some(sign) = Option::<Rc<str>>::from_value(vm, sign)? {
        let sign = sign.parse().ok().filter(|sign| "+- ".contains(*sign));
        options.sign = sign.ok_or_else(|| Error::value_error("sign option must be one of ' ', '+', or '-'"))?;
    }
    if let Some(mode) = Option::<Rc<str>>::from_value(vm, mode)? {
        options.float_mode = mode.parse().map_err(|_| {
            Error::value_error(r#"floatmode option must be one of "fixed", "unique", "maxprec", "maxprec_equal""#)
        })?;
    }
    if legacy.as_str().is_some_and(|version| !["1.21", "1.25"].contains(&version)) {
        return Err(Error::unsupported("this legacy print format is not supported").help("use `legacy='1.25'`"));
    }
    change(vm, &mut settings.legacy, legacy)?;
    settings.formatter = formatter.clone();
    Ok(settings)
}

fn words(vm: &mut Vm, array: &Array, settings: &Settings) -> Result<Vec<String>> {
    let elements = format::shown_elements(array, &settings.options)?;
    let keys: &[&str] = match array.dtype().kind() {
        Kind::Bool => &["bool", "all"],
        Kind::Signed | Kind::Unsigned => &["int", "int_kind", "all"],
        Kind::Float => &["float", "float_kind", "all"],
        Kind::Complex => &["complexfloat", "complex_kind", "all"],
    };
    let custom = if let Value::Dict(functions) = &settings.formatter {
        keys.iter().find_map(|key| functions.get_str(key))
    } else {
        None
    };
    let Some(function) = custom else {
        return Ok(format::element_words(&elements, array.ndim() == 0, &settings.options));
    };
    elements
        .into_iter()
        .map(|element| vm.call(&function, [element.into()]).and_then(|word| String::from_value(vm, &word)))
        .collect()
}

fn array_to_string(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (array, separator, prefix, suffix): (Array, String, String, String) =
        (args.get(vm, 0)?, args.get(vm, 4)?, args.get(vm, 5)?, args.get(vm, 11)?);
    let formatter = args.given(6).cloned().unwrap_or_else(|| vm.state::<Settings>().formatter.clone());
    let none = &Value::None;
    let changes = [&args[2], &args[7], &args[8], &args[1], &args[3], none, none, &formatter, &args[9], &args[10], none];
    let settings = changed_settings(vm, changes)?;
    let frame = Frame { separator: &separator, prefix: prefix.chars().count(), suffix: suffix.chars().count() };
    Ok(format::arrange(array.shape(), words(vm, &array, &settings)?, &frame, &settings.options).into())
}

/// `name([...], dtype=...)`.
pub fn repr(vm: &mut Vm, array: &Array, name: &str) -> Result<String> {
    let settings = vm.state::<Settings>().clone();
    Ok(format::repr(name, array, words(vm, array, &settings)?, &settings.options))
}

pub fn str(vm: &mut Vm, array: &Array) -> Result<String> {
    if array.ndim() == 0 {
        return Ok(format::scalar_text(array.get(&[])?));
    }
    let settings = vm.state::<Settings>().clone();
    let frame = Frame { separator: " ", prefix: 0, suffix: 0 };
    Ok(format::arrange(array.shape(), words(vm, array, &settings)?, &frame, &settings.options))
}

pub(super) fn scalar_repr(vm: &mut Vm, scalar: Scalar) -> String {
    let text = format::scalar_text(scalar);
    match scalar.dtype() {
        _ if vm.state::<Settings>().legacy.as_str().is_some() => text,
        DType::Bool => format!("np.{text}_"),
        dtype => format!("np.{dtype}({})", text.trim_matches(['(', ')'])),
    }
}
