//! Random kernels must give one result as full IR, as target IR with narrowing on and off, and on the GPU.
//!
//! `NDLAB_KERNELS=FIRST..END` chooses the seeds. `NDLAB_WGSL=FOLDER` keeps each shader, for other compilers to read.

mod expression;
mod generator;
mod merging;
mod operands;
mod shrink;
mod target;

use std::ops::Range;
use std::rc::Rc;

use self::operands::Operands;
use crate::compile::Profile;
use crate::device::{Argument, CommandId, Executor, Grid, Launch, LaunchSettings, Refusal};
use crate::front::python::{self, ArgumentType, Capture, FrozenFunction};
use crate::ir::{Capabilities, Kernel};
use crate::source::{Result, Span};
use crate::syntax::{self, StmtKind};
use crate::{gpu, sim};

const NATIVE: Capabilities = Capabilities {
    int64: true,
    float64: true,
    atomic_int64: true,
    atomic_float32: true,
    fence: true,
    exact_floats: true,
    fine_exp2: true,
};

fn seeds(default: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("NDLAB_KERNELS") else { return default };
    let (first, end) = text.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

fn grid() -> Grid {
    Grid::new(&[generator::WORK_ITEMS as u64], Some(&[generator::GROUP_SIZE as u64])).unwrap()
}

fn lower(text: &str, arguments: &[Argument]) -> Result<Rc<Kernel>> {
    let module = syntax::parse(text)?;
    let StmtKind::FunctionDef(definition) = &module.body[0].kind else { panic!("not a function") };
    let modules = [("cuda", "numba.cuda"), ("np", "numpy"), ("math", "math")];
    let mut captures: Vec<_> = modules.map(|(name, path)| (name.into(), Capture::Path(path.into()))).into();
    captures.extend(crate::DType::ALL.map(|dtype| (dtype.name().into(), Capture::DType(dtype))));
    let function = FrozenFunction::new(definition.clone(), captures, vec![], Default::default());
    let type_of = |argument: &Argument| match argument {
        Argument::Scalar(scalar) => ArgumentType::Scalar { dtype: scalar.dtype(), weak: true },
        Argument::Array(array) => ArgumentType::Array { dtype: array.dtype(), rank: array.ndim() },
    };
    let types: Vec<_> = arguments.iter().map(type_of).collect();
    Ok(python::lower(&function, &types, Some(&|_| None), Span::NONE)?.kernel)
}

fn compile(text: &str, seed: u64) -> Result<(Rc<Kernel>, Operands)> {
    let names = text.split(['(', ')']).nth(1).unwrap().split(", ").filter(|name| !name.is_empty());
    let operands = Operands::new(names, seed);
    Ok((lower(text, &operands.fresh())?, operands))
}

/// A few kernels hold a constant past int64, or mix one with a signed value, which is rightly refused. Another stands in for those.
fn text_of(seed: u64) -> String {
    let is_refused = |text: &String| {
        compile(text, seed)
            .is_err_and(|error| error.message.contains(" 64 bits") || error.message.contains("not a float"))
    };
    (0..).map(|attempt| generator::kernel(seed + (attempt << 32))).find(|text| !is_refused(text)).unwrap()
}

type Runner<'a> = (String, Box<dyn Fn(&Rc<Kernel>, &[Argument], u64) -> Result<()> + 'a>);

fn compare(seeds: impl Iterator<Item = u64>, runners: &[Runner]) {
    let disagreement = |text: &str, seed| -> Result<Option<String>> {
        let (kernel, operands) = compile(text, seed)?;
        let expected = operands.fresh();
        let report = sim::run(&kernel, grid(), &expected)?;
        if let Some(error) = report.diagnostics.into_iter().find(|found| found.is_error()) {
            return Err(error);
        }
        Ok(runners.iter().find_map(|(name, run)| {
            let actual = operands.fresh();
            let wrong = run(&kernel, &actual, seed)
                .map_or_else(|error| Some(format!("{error:?}")), |()| operands.difference(&expected, &actual));
            Some(format!("{name}: {}", wrong?))
        }))
    };
    let failure = |seed| {
        let found = disagreement(&text_of(seed), seed);
        Some((seed, found.unwrap_or_else(|error| Some(format!("full IR: {error:?}")))?))
    };
    let failures: Vec<_> = seeds.filter_map(failure).collect();
    if let Some((seed, _)) = failures.iter().min_by_key(|(seed, _)| text_of(*seed).len()) {
        let list: Vec<_> = failures.iter().map(|(seed, what)| format!("seed {seed}, {what}")).collect();
        let text = shrink::shrink(text_of(*seed), |text| disagreement(text, *seed).is_ok_and(|found| found.is_some()));
        panic!("{}\n\nseed {seed}, cut down, gives {:?}:\n{text}", list.join("\n"), disagreement(&text, *seed));
    }
}

#[test]
fn target_ir_agrees_with_full_ir() {
    let runner = |(capabilities, narrow): (Capabilities, bool)| -> Runner {
        let profile = Profile { capabilities, narrow, ..Profile::PORTABLE };
        let name = format!("target IR with int64 {}, narrowing {narrow}", capabilities.int64);
        (name, Box::new(move |kernel, arguments, seed| target::run(kernel, profile, grid(), arguments, seed).map(drop)))
    };
    let portable = Capabilities::default();
    compare(seeds(0..100), &[(portable, true), (portable, false), (NATIVE, true), (NATIVE, false)].map(runner));
}

#[test]
fn the_gpu_agrees_with_full_ir() {
    let runner = |keep_wide| -> Runner {
        let options = gpu::Options { keep_wide, ..gpu::Options::from_environment() };
        let device = pollster::block_on(gpu::discover(options)).into_iter().next().expect("there is no GPU adapter");
        let name = format!("{}, narrowing {}", device.info().name, !keep_wide);
        (name, Box::new(move |kernel, arguments, _| run_on(&device, kernel, arguments)))
    };
    // The last needs `quirks` on NVIDIA's driver.
    compare(seeds(100..125).chain([6599]), &[false, true].map(runner));
}

fn run_on(device: &Rc<dyn Executor>, kernel: &Rc<Kernel>, arguments: &[Argument]) -> Result<()> {
    let settings = LaunchSettings::default();
    let launch = Launch { id: CommandId(0), grid: grid(), arguments, span: Span::NONE, source: None, settings };
    let program = device.clone().load(kernel);
    while let Err(refusal) = program.launch(&launch) {
        match refusal {
            Refusal::Pending(pending) => pollster::block_on(pending.wait())?,
            Refusal::Exceeds(error) | Refusal::Failed(error) => return Err(error),
        }
    }
    for array in arguments.iter().filter_map(Argument::as_array) {
        while let Err(pending) = array.storage().fetch() {
            pollster::block_on(pending.wait())?;
        }
    }
    device.finish().or_else(|pending| pollster::block_on(pending.wait()))
}
