//! The form of a kernel in C, whose parameters' types are known.

use std::rc::Rc;

use super::code::{Writer, sizes};
use super::proposal::{GUESSED_EXTENTS, as_given, guessed_number, is_output, new_array, parameter};
use crate::front::c::{self, ParameterKind as Kind};
use crate::host::Value;
use crate::host::modules::reikna::{DeviceArray, Kernel, Library, LocalMemory};
use crate::scalar::DType;
use crate::session::{Answer, Binding, Dialect, Fill, KernelSummary, LaunchForm, Parameter, ParameterKind, Run};

/// An `extern __shared__` array gets this many bytes for each work-item, if no launch has said how many.
const GUESSED_DYNAMIC_BYTES: u64 = 16;

pub(super) fn kernels(run: &mut Run) -> Vec<KernelSummary> {
    let kernels: Vec<Rc<Kernel>> = run.vm.state::<Library>().kernels.values().cloned().collect();
    kernels.iter().map(|kernel| summary(run, kernel)).collect()
}

fn summary(run: &mut Run, kernel: &Kernel) -> KernelSummary {
    let (signature, last) = (&kernel.signature, kernel.last_launch.borrow().clone());
    let (extent, group) = GUESSED_EXTENTS[signature.axes - 1];
    let groups: Vec<u64> =
        (0..signature.axes).map(|axis| signature.required_group.get(axis).map_or(group, |&size| size.max(1))).collect();
    let guessed = (groups.iter().map(|&size| extent.next_multiple_of(size)).collect(), Some(groups));
    let (global, local) = last.as_ref().map_or(guessed, |(_, geometry)| geometry.sizes());
    let (mut parameters, mut arguments) = (vec![], vec![]);
    for (position, declared) in signature.parameters.iter().enumerate() {
        let (described, guessed) = guess(run, &signature.parameters, declared, &global, group);
        let given = last.as_ref().and_then(|(values, _)| values.get(position));
        arguments.push(match (given, given.and_then(Value::downcast), &declared.kind) {
            (_, Some(LocalMemory(bytes)), Kind::Local { dtype }) => {
                Binding::Local { dtype: dtype.to_string(), shape: vec![bytes / dtype.size() as u64] }
            }
            (Some(value), ..) => as_given(run, &signature.name, &declared.name, value).1,
            _ => guessed,
        });
        parameters.push(described);
    }
    let name = signature.name.to_string();
    let form = LaunchForm { kernel: name.clone(), arguments, global, local };
    KernelSummary { name, line: run.source.position(signature.span).line, dialect: Dialect::C, parameters, form }
}

fn guess(run: &Run, all: &[c::Parameter], declared: &c::Parameter, global: &[u64], group: u64) -> (Parameter, Binding) {
    let name = &declared.name;
    match &declared.kind {
        &Kind::Array { dtype, width, is_const, .. } => {
            let has_inputs = all.iter().any(|other| matches!(other.kind, Kind::Array { is_const: true, .. }));
            let fill = if !is_const && (has_inputs || is_output(name)) { Fill::Zeros } else { Fill::Range };
            let shape: Vec<u64> = global.iter().rev().copied().chain(width.map(|width| width as u64)).collect();
            (
                parameter(name, ParameterKind::Array { rank: shape.len() as u32 }, Some(dtype)),
                new_array(run, name, dtype, shape, fill),
            )
        }
        &Kind::Local { dtype } => {
            let binding = Binding::Local { dtype: dtype.to_string(), shape: vec![group.pow(global.len() as u32)] };
            (parameter(name, ParameterKind::Local { rank: 1 }, Some(dtype)), binding)
        }
        Kind::Value { parts, .. } => {
            let (text, dtype) = match parts[..] {
                [(_, dtype)] => (guessed_number(name, global[0]).to_string(), Some(dtype)),
                _ => (format!("({})", vec!["1"; parts.len()].join(", ")), None),
            };
            (parameter(name, ParameterKind::Scalar, dtype), Binding::Scalar(text))
        }
    }
}

impl Writer<'_> {
    pub(super) fn c_call(&mut self, kernel: &Rc<Kernel>, form: &LaunchForm) -> Answer<String> {
        let mut arguments = vec![];
        for (position, binding) in form.arguments.iter().enumerate() {
            let kind = kernel.signature.parameters.get(position).map(|parameter| &parameter.kind);
            arguments.push(self.c_argument(kernel, kind, binding)?);
        }
        arguments.push(format!("global_size={}", sizes(&form.global)));
        arguments.extend(form.local.iter().map(|local| format!("local_size={}", sizes(local))));
        if kernel.signature.has_dynamic_memory {
            let guessed = form
                .local
                .as_ref()
                .unwrap_or(&form.global)
                .iter()
                .fold(GUESSED_DYNAMIC_BYTES, |bytes, &size| bytes.saturating_mul(size));
            let last = kernel.last_launch.borrow().as_ref().map(|(_, last)| last.dynamic_shared_bytes.into());
            arguments.push(format!("local_mem={}", last.unwrap_or(guessed)));
        }
        let own = Value::from(kernel.clone());
        let holds_it = |value: &Value| {
            let Value::Instance(program) = value else { return false };
            matches!(program.attributes.get_str("_kernels"), Some(Value::Dict(all)) if all.get_str(&form.kernel).is_some_and(|found| found.is(&own)))
        };
        let program = self
            .globals
            .iter()
            .find(|(_, value)| holds_it(value))
            .map(|(program, _)| format!("{program}.{}", form.kernel));
        Ok(format!("{}({})", program.unwrap_or_else(|| self.name_of(&form.kernel, own)), arguments.join(", ")))
    }

    /// A kernel of a Python program takes only arrays on its thread's device, and numbers of its exact types.
    fn c_argument(&mut self, kernel: &Kernel, kind: Option<&Kind>, binding: &Binding) -> Answer<String> {
        if let Binding::Local { dtype, shape } = binding {
            let size = dtype.parse().map_or(1, DType::size) as u64;
            let bytes = shape.iter().fold(size, |bytes, &extent| bytes.saturating_mul(extent));
            return Ok(format!("{}.LocalMemory({bytes})", self.module("pyopencl", "cl")));
        }
        let text = self.argument(binding)?;
        if kernel.thread.is_none() {
            return Ok(text);
        }
        let is_on_device =
            |(name, value): &(Rc<str>, Value)| **name == *text && value.downcast::<DeviceArray>().is_some();
        Ok(match (binding, kind) {
            (Binding::Scalar(_), Some(Kind::Value { parts, .. })) => match parts.first() {
                Some((_, dtype)) if !text.contains(&format!(".{dtype}(")) => {
                    let (_, dtype) = self.dtype(dtype.name())?;
                    if parts.len() == 1 {
                        format!("{dtype}({text})")
                    } else {
                        format!("{}.array({text}, {dtype})", self.module("numpy", "np"))
                    }
                }
                _ => text,
            },
            (Binding::New(_), _) => {
                let thread = self.name_of("the kernel's thread", kernel.thread.clone());
                if let Some((_, definition)) = self.arrays.last_mut() {
                    *definition += &format!("\n{text} = {thread}.to_device({text})");
                }
                text
            }
            (Binding::Array(name), _) if name.contains('.') => {
                let array = self.run.array(name)?;
                self.name_of(name, kernel.on_device(array))
            }
            (Binding::Array(_), _) if !self.globals.iter().any(is_on_device) => {
                format!("{}.to_device({text})", self.name_of("the kernel's thread", kernel.thread.clone()))
            }
            _ => text,
        })
    }
}
