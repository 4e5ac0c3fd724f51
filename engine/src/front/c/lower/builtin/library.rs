//! Calls of the functions in `prelude/library.cl`, whose generic types this fills in.

use super::math::Domain;
use crate::front::c::ast::{Base, Expr, Function, TypeName};
use crate::front::c::lower::Lowerer;
use crate::front::c::lower::call::Call;
use crate::front::c::lower::operand::{Operand, Term};
use crate::front::c::types::{Type, integer_like};
use crate::scalar::DType;
use crate::source::{Result, Span};

fn domain(parameter: &TypeName) -> Option<Domain> {
    let Base::Named(name) = &parameter.specifiers.base else { return None };
    match &*name.text {
        "F" => Some(Domain::Floats),
        "I" => Some(Domain::Integers),
        "N" => Some(Domain::Any),
        _ => None,
    }
}

impl Lowerer<'_> {
    pub(super) fn is_in_library(&self, name: &str) -> bool {
        self.sources.library.functions.iter().any(|function| *function.name.text == *name)
    }

    /// `written` is the name as the user spelt it.
    pub(super) fn library_call(
        &mut self,
        site: &Expr,
        written: &str,
        name: &str,
        arguments: &[Operand],
    ) -> Result<Operand> {
        let named = || self.sources.library.functions.iter().filter(|function| *function.name.text == *name);
        let Some(function) = named().find(|function| function.parameters.len() == arguments.len()) else {
            return Err(self.wrong_count(
                written,
                named().next().map_or(0, |function| function.parameters.len()),
                arguments.len(),
            ));
        };
        let generic: Vec<(Domain, &Operand)> = function
            .parameters
            .iter()
            .zip(arguments)
            .filter_map(|(parameter, argument)| Some((domain(parameter)?, argument)))
            .collect();
        let Some(&(domain, _)) = generic.first() else {
            let element =
                arguments.iter().find_map(|argument| argument.ty.numeric()).map_or(DType::Int32, |(dtype, _)| dtype);
            return self.instantiate(site, function, arguments.to_vec(), element);
        };
        let (dtype, count) =
            self.meeting_type(written, domain, &generic.iter().map(|&(_, argument)| argument).collect::<Vec<_>>())?;
        let mut lanes = vec![];
        for lane in 0..count {
            let pick = |argument: &Operand| match argument.ty.numeric() {
                Some((_, lanes)) if lanes == count => self.numeric(&[argument.numbers()[lane]]),
                _ => argument.clone(),
            };
            lanes.extend(self.instantiate(site, function, arguments.iter().map(pick).collect(), dtype)?.numbers());
        }
        Ok(match lanes.first().map(|&lane| self.builder.dtype(lane)) {
            None => Operand::VOID,
            Some(DType::Bool) => self.verdict(&lanes, dtype),
            Some(_) => self.numeric(&lanes),
        })
    }

    fn instantiate(
        &mut self,
        site: &Expr,
        function: &Function,
        arguments: Vec<Operand>,
        dtype: DType,
    ) -> Result<Operand> {
        let wide = match dtype {
            DType::Int8 => DType::Int16,
            DType::UInt8 => DType::UInt16,
            DType::Int16 => DType::Int32,
            DType::UInt16 => DType::UInt32,
            DType::Int32 => DType::Int64,
            _ => DType::UInt64,
        };
        let unsigned = integer_like(dtype, false);
        let generics = [("F", dtype), ("I", dtype), ("N", dtype), ("E", dtype), ("U", unsigned), ("W", wide)];
        self.inline(Call {
            site,
            function,
            arguments: arguments.into_iter().map(|argument| (Term::Value(argument), Span::NONE)).collect(),
            generics: Some(generics.map(|(name, dtype)| (name, Type::Scalar(dtype))).into()),
            is_used: true,
        })
    }
}
