//! The IR of each kernel, for each list of argument types that it has met in this run.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use web_time::Instant;

use super::Log;
use crate::front::python::{self, ArgumentType, Facts, FrozenFunction, Lowered};
use crate::host::{Result, Vm};
use crate::source::limits;

#[derive(Default)]
pub struct Variants {
    by_function: FxHashMap<FrozenFunction, Vec<Variant>>,
    count: usize,
}

struct Variant {
    types: Vec<ArgumentType>,
    lowered: Rc<Lowered>,
}

impl Variants {
    /// Finds or makes the IR. Without `facts`, any IR for these types will do.
    pub fn select(
        vm: &mut Vm,
        function: &FrozenFunction,
        types: &[ArgumentType],
        facts: Option<Facts>,
    ) -> Result<Rc<Lowered>> {
        let serves =
            |variant: &&Variant| variant.types == types && facts.is_none_or(|facts| variant.lowered.serves(facts));
        let known = vm.state::<Self>().by_function.get(function).and_then(|variants| variants.iter().find(serves));
        if let Some(variant) = known {
            return Ok(variant.lowered.clone());
        }
        let began = Instant::now();
        let lowered = python::lower(function, types, facts, vm.span());
        let log = vm.state::<Log>();
        log.lowering += began.elapsed();
        let lowered = Rc::new(lowered.inspect_err(|error| log.refusal = Some(error.span))?);
        lowered.diagnostics.iter().for_each(|diagnostic| vm.report(diagnostic.clone()));
        let variants = vm.state::<Self>();
        if variants.count >= limits::CACHED_KERNELS {
            *variants = Self::default();
        }
        variants.count += 1;
        let variant = Variant { types: types.to_vec(), lowered: lowered.clone() };
        variants.by_function.entry(function.clone()).or_default().push(variant);
        Ok(lowered)
    }

    /// The argument types that `function` has been compiled for, in order.
    pub fn types_of(&self, function: &FrozenFunction) -> Vec<Vec<ArgumentType>> {
        let mut distinct = Vec::new();
        for variant in self.by_function.get(function).into_iter().flatten() {
            if !distinct.contains(&variant.types) {
                distinct.push(variant.types.clone());
            }
        }
        distinct
    }

    pub fn all(&self) -> impl Iterator<Item = &Lowered> {
        self.by_function.values().flatten().map(|variant| &*variant.lowered)
    }
}
