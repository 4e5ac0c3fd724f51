//! The C front end: OpenCL C, CUDA's spellings and Reikna's CLUDA macros to full IR.
//!
//! It is given text that knows its place in the document. It never sees a template, the interpreter or a device.

mod ast;
mod lower;
mod parse;
mod preprocess;
mod signature;
mod text;
mod token;
mod types;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use signature::{LaunchFacts, Parameter, ParameterKind, Signature};
pub(crate) use text::Text;

use crate::ir::Kernel;
use crate::source::{Code, Diagnostic, Result, Span, limits, nearest};
use ast::Unit;
use lower::{Entry, Lowered, Sources};
use preprocess::{Expansion, preprocess};

const LIBRARY: &str = include_str!("../../../prelude/library.cl");

/// A C program, all of whose functions have been checked.
pub(crate) struct Program {
    pub kernels: Vec<Signature>,
    pub remarks: Remarks,
    sources: Sources,
    expansions: Vec<Expansion>,
    lowered: RefCell<FxHashMap<(usize, LaunchFacts), Rc<Kernel>>>,
}

/// What there is to say about a program that compiles.
#[derive(Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<Diagnostic>,
    /// Each mention of a variable, with its name and type.
    pub hovers: FxHashMap<Span, String>,
    /// Operations that run in float64.
    pub float64_uses: Vec<Span>,
}

impl Program {
    /// With `fast_math`, math functions may be the hardware's.
    pub(crate) fn compile(text: &Text, fast_math: bool) -> Result<Program> {
        if text.as_str().len() > limits::SOURCE_BYTES {
            let message = format!("the C source is longer than {} bytes", limits::SOURCE_BYTES);
            return Err(
                Diagnostic::error(Code::Limit, Span::NONE, message).help("use a C loop in place of repeated text")
            );
        }
        let preprocessed = preprocess(text)?;
        let expansions = preprocessed.expansions;
        let unit = parse::parse(preprocessed.tokens).map_err(|error| blame_macro(&expansions, error))?;
        let mut program = Program {
            kernels: vec![],
            remarks: Remarks { warnings: preprocessed.warnings, ..Remarks::default() },
            sources: Sources { unit, library: library()?, fast_math },
            expansions,
            lowered: RefCell::default(),
        };
        program.check()?;
        Ok(program)
    }

    /// The IR of one of `kernels`. Its parameters are those that [`ParameterKind`] describes.
    pub(crate) fn kernel(&self, signature: &Signature, facts: &LaunchFacts) -> Result<Rc<Kernel>> {
        let key = (signature.function, signature.relevant(facts));
        if let Some(kernel) = self.lowered.borrow().get(&key) {
            return Ok(kernel.clone());
        }
        let kernel = Rc::new(self.lower(Entry::Kernel(key.0), &key.1)?.kernel);
        self.lowered.borrow_mut().insert(key, kernel.clone());
        Ok(kernel)
    }

    fn lower(&self, entry: Entry, facts: &LaunchFacts) -> Result<Lowered> {
        lower::lower(&self.sources, entry, facts).map_err(|error| blame_macro(&self.expansions, error))
    }

    /// Lowers each kernel, and then each function of the user's that no kernel calls.
    fn check(&mut self) -> Result<()> {
        let functions = &self.sources.unit.functions;
        let (kernels, helpers): (Vec<usize>, Vec<usize>) =
            (0..functions.len()).partition(|&index| functions[index].result.specifiers.is_kernel);
        let entries = kernels.into_iter().map(Entry::Kernel).chain(helpers.into_iter().map(Entry::Helper));
        let (mut called, mut work) = (vec![], 0);
        for entry in entries {
            if matches!(entry, Entry::Helper(index) if functions[index].name.span.is_none() || called.contains(&functions[index].span))
            {
                continue;
            }
            let Lowered { kernel, signature, remarks, callees } = self.lower(entry, &LaunchFacts::default())?;
            work += kernel.entry.values.len();
            if work > 4 * limits::C_KERNEL_OPERATIONS {
                return Err(lower::too_large(kernel.span));
            }
            called.extend(callees);
            self.remarks.add(remarks);
            if let Entry::Kernel(index) = entry {
                if let Some(first) = self.kernels.iter().find(|first| first.name == signature.name) {
                    let error =
                        Diagnostic::error(Code::Name, signature.span, format!("`{}` is defined twice", first.name));
                    return Err(error.label(first.span, "first here"));
                }
                self.lowered.get_mut().insert((index, LaunchFacts::default()), Rc::new(kernel));
                self.kernels.push(signature);
            }
        }
        Ok(())
    }
}

impl Remarks {
    fn add(&mut self, more: Remarks) {
        more.warnings.into_iter().for_each(|warning| self.warn(warning));
        self.hovers.extend(more.hovers);
        self.float64_uses.extend(more.float64_uses);
    }

    /// A function is read once for each call, but warned of once.
    fn warn(&mut self, warning: Diagnostic) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

fn library() -> Result<Rc<Unit>> {
    thread_local!(static PARSED: OnceCell<Result<Rc<Unit>>> = const { OnceCell::new() });
    let read = || parse::parse(preprocess(&Text::generated(LIBRARY, Span::NONE))?.tokens).map(Rc::new);
    PARSED.with(|parsed| parsed.get_or_init(read).clone())
}

/// Shows the definition of a macro in whose body an error lies.
fn blame_macro(expansions: &[Expansion], error: Diagnostic) -> Diagnostic {
    match expansions.iter().find(|expansion| expansion.used == error.span) {
        Some(expansion) => error.label(expansion.defined, format!("`{}` is defined here", expansion.name)),
        None => error,
    }
}

fn suggest<'a>(error: Diagnostic, wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    match nearest(wanted, candidates) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None => error,
    }
}

fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
