//! `prange`. Where a loop over it can be offloaded, the call runs the whole loop, and gives the host no rounds to run.

use std::rc::Rc;

use super::expression::{Leaf, Node};
use super::home::Home;
use super::jit::{self, Jitted};
use super::kernels::{self, Origin, array_once, describe_leaves, geometry};
use super::loop_variables::{LoopVariables, ParallelLoop};
use super::reduction::{Input, reduce};
use crate::array::Array;
use crate::array::ufunc::Ufunc;
use crate::front::python::{self, Capture, Options};
use crate::host::modules::numba::kernel::{Described, Frozen, Variants, describe, number_of};
use crate::host::modules::numpy::{self, python_number};
use crate::host::modules::tensor::usm_object;
use crate::host::{Args, Error, Result, Value, Vm};
use crate::source::{Code, Diagnostic};
use crate::syntax::{FunctionDef, Identifier, StmtKind};

/// Work-items that share the rounds of a loop with reductions, each of which leaves one partial result.
const REDUCING_WORK_ITEMS: usize = 1 << 18;

pub fn prange(vm: &mut Vm, args: &Args) -> Result<Value> {
    let range = vm.call_path("builtins.range", args.rest(0).to_vec())?;
    let Some(jitted) = jit::running(vm) else { return Ok(range) };
    let (definition, span) = (jitted.function.definition.clone(), vm.span());
    let Some(parallel) = ParallelLoop::at(&definition, span) else { return Ok(range) };
    let locals = vm.current_locals();
    let arguments: Vec<_> =
        parallel.names_read().into_iter().filter_map(|name| Some((name.clone(), locals.get_str(name)?))).collect();
    let is_on_device = arguments.iter().any(|(_, value)| usm_object(value).is_some());
    if !is_on_device && !jit::is_in_device_context(vm)? || vm.len(&range)? == 0 {
        return Ok(range);
    }
    let plan = parallel.variables(&|name| locals.get_str(name).is_some_and(|value| number_of(&value).is_some()));
    let prepared = plan
        .map_err(Error::from)
        .and_then(|variables| Prepared::new(vm, &jitted, &parallel, variables, arguments, &range));
    match prepared {
        Ok(prepared) => prepared.run(vm)?,
        Err(error) => {
            jit::report_refusal(vm, span, &error.diagnostic().ok_or_else(|| error.clone())?);
            return Ok(range);
        }
    }
    jit::count_offloaded(vm, span);
    vm.call_path("builtins.range", [0.into()])
}

/// A loop that the front end has accepted.
struct Prepared {
    kernel: python::FrozenFunction,
    arguments: Described,
    work_items: usize,
    /// Each reduction's variable, operation, value before the loop and partial results.
    reductions: Vec<(Rc<str>, Ufunc, Value, Array)>,
    home: Home,
    origin: Origin,
}

impl Prepared {
    fn new(
        vm: &mut Vm,
        jitted: &Jitted,
        parallel: &ParallelLoop,
        variables: LoopVariables,
        mut named: Vec<(Rc<str>, Value)>,
        range: &Value,
    ) -> Result<Self> {
        named.retain(|(name, _)| !variables.private.contains(name));
        let mut values: Vec<Value> = named.iter().map(|(_, value)| value.clone()).collect();
        let (home, origin, count) = (Home::following(vm, &values)?, jit::origin_here(vm), vm.len(range)?);
        let mut before = Vec::new();
        for (name, ufunc) in &variables.reductions {
            let position = named.iter().position(|(known, _)| known == name).unwrap_or_default();
            before.push(values[position].clone());
            // Each work-item starts from what changes nothing; for `min` and `max` the old value does that too.
            if let (Some(identity), Some((number, weak))) = (ufunc.identity(), number_of(&values[position])) {
                let identity = crate::scalar::Scalar::from(identity).cast(number.dtype());
                values[position] = if weak { python_number(identity) } else { identity.into() };
            }
        }
        let bounds = [vm.attribute(range, "start")?, vm.attribute(range, "step")?, count.into()];
        let mut arguments = describe(vm, &[&bounds[..], &values].concat(), &[])?;

        let names: Vec<&str> = named.iter().map(|(name, _)| &**name).collect();
        let name = Identifier { name: jitted.function.definition.name.name.clone(), span: origin.span };
        let complete = |function: &mut FunctionDef| splice(function, parallel, &variables, &jitted.function.definition);
        let functions = kernels::parse(vm, text(&names, &variables), "entry", name, complete)?;
        let frozen = Frozen::new(vm, &jitted.function, &Options::default())?.function;
        let link = |position| kernels::link(&functions, position, frozen.captures(), origin.fastmath);

        let work_items = if variables.reductions.is_empty() { count } else { count.min(REDUCING_WORK_ITEMS) };
        let mut reductions = Vec::new();
        if !variables.reductions.is_empty() {
            let dtypes = python::result_types(&link(1), &arguments.types, origin.span)?;
            for (((name, ufunc), before), dtype) in variables.reductions.iter().zip(before).zip(dtypes) {
                reductions.push((
                    name.clone(),
                    *ufunc,
                    before,
                    array_once(vm, |_| home.scratch(dtype, &[work_items]))?,
                ));
            }
        }
        let partials: Vec<_> = reductions.iter().map(|(.., partial)| Leaf::Array(partial.clone())).collect();
        let partials = describe_leaves(&partials);
        arguments.types.extend(partials.types);
        arguments.values.extend(partials.values);
        Variants::select(vm, &link(0), &arguments.types, None)?;
        Ok(Self { kernel: link(0), arguments, work_items, reductions, home, origin })
    }

    fn run(self, vm: &mut Vm) -> Result<()> {
        let Self { kernel, arguments, work_items, reductions, home, origin } = self;
        vm.once(|vm| home.launch(vm, &kernel, arguments, geometry(&[work_items], None)?).map(|_| Value::None))?;
        let mut results = Vec::new();
        for (name, ufunc, before, partial) in reductions {
            let total = array_once(vm, |vm| {
                let total = array_once(vm, |_| home.on_host().allocate(partial.dtype(), &[]))?;
                // Python's own `min` and `max`, since the loop treats NaN as they do.
                let combine = match ufunc {
                    Ufunc::Minimum => "builtins.min".into(),
                    Ufunc::Maximum => "builtins.max".into(),
                    _ => format!("numpy.{ufunc}"),
                };
                let origin = Origin { name: Some(format!("{name}_of_work_items").into()), ..origin.clone() };
                let input = Input { node: Node::array(partial), shape: &[work_items], axis: None };
                reduce(vm, &home, &origin, &Capture::Path(combine.into()), input, &total).map(|()| total)
            })?;
            let total = numpy::array_or_scalar(total)?;
            let total = if ufunc.identity().is_some() {
                numpy::ufunc::apply(vm, ufunc, &[before, total], None)?
            } else {
                total
            };
            results.push((name, total));
        }
        results.into_iter().try_for_each(|(name, total)| {
            let is_set = vm.set_local(&name, total);
            is_set
                .then_some(())
                .ok_or_else(|| Diagnostic::error(Code::Internal, origin.span, "a reduction has no variable").into())
        })
    }
}

/// The kernel, and the function that runs one work-item's share of the rounds. `splice` puts the loop's body in.
fn text(names: &[&str], variables: &LoopVariables) -> String {
    let parameters =
        format!("_start, _step, _count, {}", names.iter().map(|name| format!("{name}, ")).collect::<String>());
    let each = |word: &dyn Fn(usize, &str) -> String| {
        variables.reductions.iter().enumerate().map(|(position, (name, _))| word(position, name)).collect::<String>()
    };
    let (partials, results) = (each(&|_, name| format!("{name}_partial, ")), each(&|_, name| format!("{name}, ")));
    let stores = each(&|position, name| format!(" {name}_partial[_dpex.get_global_id(0)] = _results[{position}]\n"));
    let rounds = if variables.reductions.is_empty() {
        "(_dpex.get_global_id(0),)"
    } else {
        "_dpex.prange(_dpex.get_global_id(0), _count, _dpex.get_global_size(0))"
    };
    format!(
        "def entry({parameters}{partials}):\n _results = _rounds({parameters})\n{stores}\
         def _rounds({parameters}):\n for _round in {rounds}:\n  _target = _start + _round * _step\n return ({results})\n"
    )
}

fn splice(function: &mut FunctionDef, parallel: &ParallelLoop, variables: &LoopVariables, host: &FunctionDef) {
    let Some(StmtKind::For { body, .. }) = function.body.first_mut().map(|statement| &mut statement.kind) else {
        return;
    };
    if let Some(StmtKind::Assign { targets, .. }) = body.first_mut().map(|statement| &mut statement.kind) {
        *targets = vec![parallel.target.clone()];
    }
    body.extend(parallel.body.iter().cloned());
    function.scope.locals.extend(variables.private.iter().cloned());
    function.scope.free.extend(host.scope.free.iter().cloned());
    function.span = host.span;
}
