//! Each kernel's parameters, and a form to start from: its last launch, or else a guess from its text.

use super::dialect_of;
use crate::array::Array;
use crate::front::python::DeclaredType;
use crate::host::Value;
use crate::host::modules::dpex::LocalAccessor;
use crate::host::modules::numba::kernel::{Dispatcher, Use, array_of, number_of, parameter_uses};
use crate::scalar::DType;
use crate::session::{Binding, Dialect, Fill, KernelSummary, LaunchForm, NewArray, Parameter, ParameterKind, Run};
use crate::syntax::{self, Name};

/// For arrays of 1, 2 and 3 or more axes: the length of each axis, and of a group along it.
pub(super) const GUESSED_EXTENTS: [(u64, u64); 3] = [(64, 16), (16, 8), (4, 2)];

/// Numbers with these names, or that start or end with the longer ones, are taken to be the length of an array.
const LENGTH_NAMES: &[&str] =
    &["n", "m", "k", "w", "h", "nx", "ny", "nz", "size", "count", "len", "width", "height", "rows", "cols", "columns"];

/// In a kernel that takes an `NdItem`, arrays with one of these in their names are taken to be `LocalAccessor`s.
const LOCAL_NAMES: &[&str] = &["local", "slm", "shared", "scratch", "tile"];

pub(in crate::session) fn kernels(run: &mut Run) -> Vec<KernelSummary> {
    let kernels: Vec<_> = run.log().kernels.values().cloned().collect();
    let written = kernels.iter().filter(|kernel| !kernel.function.is_embedded());
    let summaries: Vec<_> = written.map(|kernel| summary(run, kernel)).collect();
    [summaries, super::c::kernels(run)].concat()
}

fn summary(run: &mut Run, kernel: &Dispatcher) -> KernelSummary {
    let (definition, dialect) = (&kernel.function.definition, dialect_of(kernel));
    let skipped = usize::from(dialect == Dialect::Dpex);
    let names: Vec<&Name> = definition.parameters.iter().skip(skipped).map(|parameter| &parameter.name).collect();
    let last = kernel.last_launch.borrow().clone();
    let (arguments, (global, local)) = match last {
        Some((values, geometry)) => (
            names.iter().zip(&values).map(|(name, value)| as_given(run, kernel.name(), name, value)).collect(),
            geometry.sizes(),
        ),
        None => guess(run, kernel, &names, &parameter_uses(definition)[skipped..]),
    };
    let (parameters, arguments): (Vec<Parameter>, Vec<Binding>) = Vec::into_iter(arguments).unzip();
    KernelSummary {
        name: kernel.name().to_string(),
        line: run.source.position(definition.name.span).line,
        dialect,
        parameters,
        form: LaunchForm { kernel: kernel.name().to_string(), arguments, global, local },
    }
}

pub(super) fn parameter(name: &str, kind: ParameterKind, dtype: Option<DType>) -> Parameter {
    Parameter { name: name.to_owned(), kind, dtype: dtype.map(|dtype| dtype.to_string()) }
}

fn extents(shape: &[usize]) -> Vec<u64> {
    shape.iter().map(|&extent| extent as u64).collect()
}

pub(super) fn as_given(run: &mut Run, kernel: &str, name: &str, value: &Value) -> (Parameter, Binding) {
    let variable = run.vm.globals().into_iter().find(|(_, known)| known.address().is_some() && known.is(value));
    let variable = variable.map(|(variable, _)| variable.to_string());
    if let Some(array) = array_of(value) {
        let own_name = format!("{kernel}.{name}");
        let is_same = |known: &Array| known.same_elements(&array) && known.shape() == array.shape();
        let listed = variable.or_else(|| run.array(&own_name).ok().filter(is_same).map(|_| own_name));
        let binding = listed
            .map_or_else(|| new_array(run, name, array.dtype(), extents(array.shape()), Fill::Random), Binding::Array);
        return (parameter(name, ParameterKind::Array { rank: array.ndim() as u32 }, Some(array.dtype())), binding);
    }
    if let Some(LocalAccessor { dtype, shape }) = value.downcast() {
        let binding = Binding::Local { dtype: dtype.to_string(), shape: extents(shape) };
        return (parameter(name, ParameterKind::Local { rank: shape.len() as u32 }, Some(*dtype)), binding);
    }
    let dtype = number_of(value).map(|(number, _)| number.dtype());
    (parameter(name, ParameterKind::Scalar, dtype), Binding::Scalar(variable.unwrap_or_else(|| literal(value))))
}

fn literal(value: &Value) -> String {
    match (number_of(value), value.plain()) {
        (Some((number, weak)), _) => {
            let finite = number.dtype().is_complex() || number.to_f64().is_finite();
            let text = if finite { number.to_string() } else { format!("float('{number}')") };
            if weak || number.dtype() == DType::Bool { text } else { format!("np.{}({text})", number.dtype()) }
        }
        (None, Value::Tuple(items)) => format!("({},)", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        _ => "None".to_owned(),
    }
}

/// It is named after its parameter, unless the program uses that name.
pub(super) fn new_array(run: &Run, parameter: &str, dtype: DType, shape: Vec<u64>, fill: Fill) -> Binding {
    let globals = run.vm.globals();
    let mut name = parameter.to_owned();
    // A parameter in C may be named `in`, or like a module that the form imports.
    if ["np", "cl"].contains(&parameter) || syntax::parse_expression(parameter).is_err() {
        name.push('_');
    }
    while globals.iter().any(|(taken, _)| **taken == name) {
        name.push('_');
    }
    Binding::New(NewArray { name, dtype: dtype.to_string(), shape, fill })
}

pub(super) fn guessed_number(name: &str, extent: u64) -> u64 {
    let lower = name.to_lowercase();
    let is_length =
        |word: &&str| lower == *word || word.len() > 2 && (lower.starts_with(word) || lower.ends_with(word));
    if LENGTH_NAMES.iter().any(is_length) { extent } else { 2 }
}

pub(super) fn is_output(name: &str) -> bool {
    ["out", "res", "dst", "dest"].iter().any(|word| name.starts_with(word))
}

type Sizes = (Vec<u64>, Option<Vec<u64>>);

fn guess(run: &Run, kernel: &Dispatcher, names: &[&Name], uses: &[Use]) -> (Vec<(Parameter, Binding)>, Sizes) {
    let declared = |position: usize| kernel.options.signatures.first()?.parameters.get(position);
    let rank_at = |position: usize| match (declared(position), uses[position]) {
        (Some(&DeclaredType::Array { rank, .. }), _) | (None, Use::Array(rank)) => Some(rank),
        _ => None,
    };
    let dimensions = (0..names.len()).filter_map(rank_at).max().unwrap_or(1).clamp(1, 3);
    let (extent, group) = GUESSED_EXTENTS[dimensions - 1];
    let (takes_item, uses_groups) = (dialect_of(kernel) == Dialect::Dpex, kernel.uses_groups());
    let has_groups = takes_item && uses_groups;
    let argument = |(position, name): (usize, &&Name)| {
        let dtype = match declared(position) {
            Some(&DeclaredType::Array { dtype, .. } | &DeclaredType::Scalar(dtype)) => Some(dtype),
            _ => None,
        };
        let Some(rank) = rank_at(position) else {
            let value = guessed_number(name, extent);
            return (parameter(name, ParameterKind::Scalar, dtype), Binding::Scalar(value.to_string()));
        };
        if has_groups && LOCAL_NAMES.iter().any(|word| name.contains(word)) {
            let local = Binding::Local { dtype: DType::Float32.to_string(), shape: vec![group; rank] };
            return (parameter(name, ParameterKind::Local { rank: rank as u32 }, None), local);
        }
        let fill = if is_output(name) { Fill::Zeros } else { Fill::Range };
        let binding = new_array(run, name, dtype.unwrap_or(DType::Float32), vec![extent; rank], fill);
        (parameter(name, ParameterKind::Array { rank: rank as u32 }, dtype), binding)
    };
    let local = (!takes_item || uses_groups).then(|| vec![group; dimensions]);
    (names.iter().enumerate().map(argument).collect(), (vec![extent; dimensions], local))
}
