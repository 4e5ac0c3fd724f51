//! Ufuncs as Python objects, and the warnings that their arithmetic gives.

use std::rc::Rc;

use super::convert::{Operand, common_type, warn_of_refusal};
use super::dtype::check_cast;
use super::ndarray::{ArrayObject, array_or_scalar};
use super::{indexing, operators, reductions, ufunc_rows};
use crate::array::ufunc::{Trouble, Troubles, Ufunc, select};
use crate::array::{Array, Selection};
use crate::host::{
    Args, CallArgs, Error, FromValue, Member, NativeClass, Object, Result, Value, Vm, class, classes, constant,
    function, method, property,
};
use crate::scalar::{DType, Kind, Scalar};
use crate::syntax::CompareOperator;

struct UfuncObject(Ufunc);

pub fn ufunc_of(value: &Value) -> Option<Ufunc> {
    value.downcast::<UfuncObject>().map(|object| object.0)
}

macro_rules! row {
    ($ufunc:ident, $name:literal, $parameters:literal, $doc:literal) => {
        constant(concat!($name, $parameters), $doc, |_| Ok(Value::object(UfuncObject(Ufunc::$ufunc))))
    };
}

pub(super) static UFUNC_ROWS: &[Member] = ufunc_rows!(row);

pub(super) static ROWS: &[Member] = &[
    class("ufunc", &UFUNC),
    function("geterr()", "What a division by zero, an overflow and an invalid result each do.", |vm, _| {
        Ok(vm.state::<Reactions>().to_value())
    }),
    function(
        "seterr(all=None, divide=None, over=None, under=None, invalid=None)",
        "Sets that, and gives the old settings.",
        |vm, args| {
            let before = vm.state::<Reactions>().to_value();
            for slot in 0..Reactions::NAMES.len() {
                if let Some(word) = args.given(slot + 1).or(args.given(0)) {
                    let reaction = word.as_str().and_then(|word| word.parse().ok());
                    vm.state::<Reactions>().0[slot] = reaction
                        .ok_or_else(|| Error::value_error("the error mode must be 'ignore', 'warn' or 'raise'"))?;
                }
            }
            Ok(before)
        },
    ),
];

#[derive(Clone, Copy, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Reaction {
    Ignore,
    Warn,
    Raise,
}

struct Reactions([Reaction; 4]);

impl Default for Reactions {
    fn default() -> Self {
        Self([Reaction::Warn, Reaction::Warn, Reaction::Ignore, Reaction::Warn])
    }
}

impl Reactions {
    const NAMES: [&str; 4] = ["divide", "over", "under", "invalid"];

    fn to_value(&self) -> Value {
        Value::dict(Self::NAMES.into_iter().zip(self.0.map(|reaction| <&str>::from(reaction).into())))
    }
}

fn react(vm: &mut Vm, troubles: Troubles, place: &str, ufunc: Ufunc) -> Result<()> {
    troubles.iter().try_for_each(|trouble| react_to(vm, trouble, place, ufunc))
}

fn react_to(vm: &mut Vm, trouble: Trouble, place: &str, ufunc: Ufunc) -> Result<()> {
    let message = format!("{trouble} encountered in {place}{ufunc}");
    let [divide, over, _, invalid] = vm.state::<Reactions>().0;
    let reaction = match trouble {
        Trouble::DivideByZero => divide,
        Trouble::Overflow => over,
        Trouble::Invalid => invalid,
    };
    match reaction {
        Reaction::Ignore => Ok(()),
        Reaction::Warn => vm.warn(&classes::RUNTIME_WARNING, &message),
        Reaction::Raise => Err(Error::new(&classes::FLOATING_POINT_ERROR, message)),
    }
}

/// Gives the Python numbers among `operands` their dtype.
pub fn settle(vm: &mut Vm, ufunc: Ufunc, operands: &mut [Operand]) -> Result<()> {
    if !operands.iter().any(|operand| matches!(operand, Operand::Weak(..))) {
        return Ok(());
    }
    if ufunc == Ufunc::Ldexp {
        return Ok(());
    }
    let mut common = common_type(operands);
    if ufunc.needs_floats() || ufunc.is_logical() {
        common = ufunc.working_type(&[common]);
    }
    for operand in operands {
        match (operand.settle(vm, common), &*operand) {
            // Rounded to a float, it could equal the nearest 64-bit integer. Twice that cannot.
            (Err(_), &Operand::Weak(scalar, _)) if ufunc.is_comparison() && operand.is_huge() => {
                *operand = Operand::Scalar((2.0 * scalar.to_f64()).into());
            }
            // `bytes == -1` is false, not an error.
            (Err(_), &Operand::Weak(scalar, _)) if ufunc.is_comparison() => *operand = Operand::Scalar(scalar),
            (outcome, _) => outcome?,
        }
    }
    Ok(())
}

/// The quick way, if every operand is one number. Only an operator warns that an integer wrapped.
fn on_numbers(vm: &mut Vm, ufunc: Ufunc, values: &[Value], is_operator: bool) -> Result<Option<Value>> {
    let [Some(first), Some(last)] = [values.first(), values.last()].map(|value| value.and_then(Operand::number)) else {
        return Ok(None);
    };
    let mut operands = [first, last];
    settle(vm, ufunc, &mut operands)?;
    let [Operand::Scalar(first), Operand::Scalar(last)] = operands else { return Ok(None) };
    let (result, troubles) = ufunc.on_scalars(first, last)?;
    let place = if is_operator && ufunc.arity() == 2 { "scalar " } else { "" };
    react(vm, troubles, place, ufunc)?;
    if is_operator && ufunc.wraps(first, last, result) {
        react_to(vm, Trouble::Overflow, place, ufunc)?;
    }
    Ok(Some(result.into()))
}

/// NumPy's arithmetic, on arrays of any flavour, scalars and sequences. `values` has as many as `ufunc` takes.
pub fn apply(vm: &mut Vm, ufunc: Ufunc, values: &[Value], out: Option<&Value>) -> Result<Value> {
    if out.is_none()
        && let Some(result) = on_numbers(vm, ufunc, values, true)?
    {
        return Ok(result);
    }
    let operands = values.iter().map(|value| Operand::from_value(vm, value)).collect::<Result<_>>()?;
    let Some(out) = out else {
        let (result, troubles) = compute(vm, ufunc, operands, None)?;
        react(vm, troubles, "", ufunc)?;
        return array_or_scalar(result);
    };
    // A warning runs Python, which may pause: the update must not be made again then.
    let met = vm.once(|vm| Ok(compute(vm, ufunc, operands, Some(&output(out)?))?.1.0.into()))?;
    let troubles = Troubles(u8::from_value(vm, &met)?);
    react(vm, troubles, "", ufunc)?;
    Ok(out.clone())
}

fn compute(
    vm: &mut Vm,
    mut ufunc: Ufunc,
    mut operands: Vec<Operand>,
    out: Option<&Array>,
) -> Result<(Array, Troubles)> {
    if let (Ufunc::Power, [Operand::Array(base), Operand::Weak(exponent, _)]) = (ufunc, operands.as_slice())
        && (base.dtype().kind() >= Kind::Float || exponent.to_integer() == Some(2))
        && let Some(shortcut) =
            [(2.0, Ufunc::Square), (0.5, Ufunc::Sqrt)].iter().find(|row| exponent.to_complex() == row.0.into())
        && !exponent.dtype().is_complex()
    {
        ufunc = shortcut.1;
        operands.pop();
    }
    settle(vm, ufunc, &mut operands)?;
    let arrays: Vec<Array> = operands.iter().map(Operand::to_array).collect::<Result<_>>()?;
    Ok(ufunc.apply(&arrays, out)?)
}

/// The array of an `out` argument.
pub fn output(out: &Value) -> Result<Array> {
    match out.downcast::<ArrayObject>() {
        Some(object) if object.is_writeable() => Ok(object.array()),
        Some(_) => Err(Error::value_error("output array is read-only")),
        None => Err(Error::type_error("return arrays must be of ArrayType")),
    }
}

/// A call with `dtype=`, `where=` or `casting=`.
fn apply_with_options(vm: &mut Vm, ufunc: Ufunc, values: &[Value], out: Option<&Value>, args: &Args) -> Result<Value> {
    let (dtype, mask): (Option<DType>, Option<Array>) = (args.get(vm, 2)?, args.get(vm, 3)?);
    let casting: Rc<str> = args.get(vm, 4)?;
    let check_cast = |side: &str, from, to| check_cast(&format!("ufunc '{ufunc}' {side}"), from, to, &casting);
    let mut operands: Vec<_> = values.iter().map(|value| Operand::from_value(vm, value)).collect::<Result<_>>()?;
    // `dtype` is that of the result, so it says nothing of the operands of a test.
    let input_type = dtype.filter(|_| !ufunc.is_test());
    let common = input_type.unwrap_or_else(|| common_type(&operands));
    for operand in &mut operands {
        let from = operand.dtype();
        let to = if ufunc == Ufunc::Absolute && from.is_complex() { common.promote(DType::Complex64) } else { common };
        if !matches!(operand, Operand::Weak(..)) || from.kind() > to.kind().max(Kind::Signed) {
            check_cast("input", from, to)?;
        }
        if input_type.is_some() {
            operand.settle(vm, to)?;
            *operand = Operand::Array(operand.to_array()?.packed(to)?);
        }
    }
    let (mut result, troubles) = compute(vm, ufunc, operands, None)?;
    if let Some(dtype) = dtype.filter(|&dtype| dtype != result.dtype()) {
        warn_of_refusal(vm, &format!("`dtype={dtype}` for `{ufunc}`, which gives {}", result.dtype()));
    }
    if let Some(target) = out.map(output).transpose()? {
        check_cast("output", result.dtype(), target.dtype())?;
        result = result.broadcast_to(target.shape()).unwrap_or(result);
    }
    match mask {
        Some(mask) => {
            let untouched = out.map(output).transpose()?.map_or_else(|| Array::zeros(result.dtype(), &[]), Ok)?;
            result = select(&mask, &result.packed(untouched.dtype())?, &untouched)?;
        }
        None => react(vm, troubles, "", ufunc)?,
    }
    reductions::deliver(result, out)
}

fn this(args: &Args) -> Result<Ufunc> {
    Ok(args.this::<UfuncObject>()?.0)
}

static UFUNC: NativeClass = NativeClass::new(
    "numpy.ufunc",
    "A function that works element by element.",
    &[&[
        property("__name__", "", |_, args| Ok(this(args)?.name().into())),
        property("nin", "How many operands it takes.", |_, args| Ok(this(args)?.arity().into())),
        property("nout", "How many results it gives.", |_, _| Ok(1.into())),
        property("identity", "The result of reducing nothing.", |_, args| Ok(this(args)?.identity().into())),
        method(
            "reduce(array, axis=0, dtype=None, out=None, keepdims=False, initial=None, where=None)",
            "Folds along axes.",
            |vm, args| reductions::typed(vm, this(args)?, args),
        ),
        method("accumulate(array, axis=0, dtype=None, out=None)", "The running result along an axis.", |vm, args| {
            reductions::running(vm, this(args)?, args)
        }),
        method("outer(A, B)", "Applies it to every pair of an element of A and one of B.", |vm, args| {
            let (mut first, second): (Array, Array) = args.unpack(vm)?;
            for _ in 0..second.ndim() {
                first = first.insert_axis(first.ndim());
            }
            vm.call(&args.receiver, [first.into(), second.into()])
        }),
        method(
            "reduceat(array, indices, axis=0)",
            "Folds each stretch that starts at one of the indices.",
            |vm, args| {
                vm.call_path("numpy._reduce_at", [&args.receiver, &args[0], &args[1], &args[2]].map(Value::from))
            },
        ),
        method("at(a, indices, b=None)", "Updates `a[indices]` in place, once for each time an index occurs.", at),
    ]],
);

fn at(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (ufunc, array) = (this(args)?, output(&args[0])?);
    if (ufunc.arity() == 2) != args.given(2).is_some() {
        return Err(Error::value_error(format!("{ufunc}.at takes {} operand(s) after the indices", ufunc.arity() - 1)));
    }
    let operand = args.get::<Option<Operand>>(vm, 2)?.unwrap_or(Operand::Scalar(Scalar::from(false)));
    let mut operands = [Operand::Array(array.clone()), operand];
    // A Python integer that does not fit keeps its own type, and the result wraps.
    settle(vm, ufunc, &mut operands)
        .or_else(|error| if error.is(&classes::OVERFLOW_ERROR) { Ok(()) } else { Err(error) })?;
    let values = operands[1].to_array()?;
    match array.select(&indexing::subscript(vm, &args[1])?)? {
        Selection::View(view) => view.assign(&ufunc.apply(&[view.clone(), values][..ufunc.arity()], None)?.0)?,
        Selection::Picked(picked) => {
            let values = picked.arrange(&values, values.dtype())?;
            for (position, value) in picked.positions()?.zip(values.to_scalars()?) {
                let old = array.get_at(position)?;
                array.set_at(position, ufunc.on_scalars(old, if ufunc.arity() == 2 { value } else { old })?.0)?;
            }
        }
    }
    Ok(Value::None)
}

impl Object for UfuncObject {
    fn class(&self) -> &'static NativeClass {
        &UFUNC
    }

    fn path(&self) -> Option<String> {
        Some(format!("numpy.{}", self.0))
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        let (ufunc, arity) = (self.0, self.0.arity());
        let given = args.positional.len();
        if !(arity..=arity + 1).contains(&given) {
            let most = arity + 1;
            return Err(Error::type_error(format!(
                "{ufunc}() takes from {arity} to {most} positional arguments but {given} were given"
            )));
        }
        if args.keywords.is_empty() && given == arity {
            if let Some(result) = on_numbers(vm, ufunc, &args.positional, false)? {
                return Ok(result);
            }
            return operators::on_host(&args.positional)(vm, ufunc, &args.positional, None);
        }
        let has_options = args.keywords.iter().any(|(name, _)| &**name != "out");
        let args = args.bind(vm, "ufunc(*args, out=None, dtype=None, where=None, casting='same_kind')")?;
        let (values, out) = args.rest(0).split_at(arity);
        let out = match out.first().unwrap_or(&args[1]) {
            Value::Tuple(outs) => outs.first(),
            out => Some(out),
        };
        let out = out.filter(|out| !out.is_none());
        match has_options {
            true => apply_with_options(vm, ufunc, values, out, &args),
            false => apply(vm, ufunc, values, out),
        }
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        let same = other.downcast::<Self>().is_some_and(|other| other.0 == self.0);
        Ok((op == CompareOperator::Equal).then_some(same.into()))
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(self.path().map(Value::from))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(format!("<ufunc '{}'>", self.0))
    }
}
