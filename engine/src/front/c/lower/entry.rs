//! A kernel's entry: the file's declarations, its parameters and its body.

use super::object::{Size, Storage};
use super::operand::{Operand, Part};
use super::{Binding, Frame, Lowered, Lowerer};
use crate::front::c::ast::{Function, Name, TypeName};
use crate::front::c::types::{AddressSpace, Qualified, Type};
use crate::front::c::{Parameter, ParameterKind};
use crate::ir::{self, Builder, Dialect, Input, Kernel, Memory, Op, Space};
use crate::scalar::DType;
use crate::source::Result;

impl Lowerer<'_> {
    pub(super) fn entry(mut self, function: &Function, is_kernel: bool) -> Result<Lowered> {
        self.builder.span = function.name.span;
        for declaration in &self.sources.unit.declarations {
            self.declare(declaration)?;
        }
        self.frame = Frame { first_scope: 1, owner: function.span, ..Frame::default() };
        self.callers.push(std::ptr::from_ref(function).addr());
        self.scoped(|lowerer| {
            for parameter in &function.parameters {
                let span = parameter.declarator.name.as_ref().map_or(parameter.specifiers.span, |name| name.span);
                lowerer.at(span, |lowerer| lowerer.parameter(parameter, is_kernel))?;
            }
            if !is_kernel {
                return lowerer.run_body(function, false).map(drop);
            }
            if lowerer.resolve(&function.result)?.ty != Type::Void {
                return Err(lowerer
                    .mistyped("a kernel returns `void`")
                    .help("it gives its results by writing to arrays"));
            }
            for size in &function.result.specifiers.attributes.group_size {
                let size = lowerer.known_integer(size, "a group's size")?;
                lowerer.signature.required_group.push(u64::try_from(size).unwrap_or(0));
            }
            lowerer.statements(&function.body)
        })?;
        let entry = std::mem::replace(&mut self.builder, Builder::new("")).finish();
        self.find_unassigned(&entry.body);
        let (parameters, memories) = (std::mem::take(&mut self.parameters), std::mem::take(&mut self.memories));
        Ok(Lowered {
            kernel: Kernel {
                name: function.name.text.clone(),
                span: function.name.span,
                dialect: Dialect::C,
                parameters,
                memories,
                entry,
            },
            signature: self.signature.clone(),
            remarks: std::mem::take(&mut self.remarks),
            callees: std::mem::take(&mut self.callees),
        })
    }

    fn parameter(&mut self, written: &TypeName, is_kernel: bool) -> Result<()> {
        let holds = self.parameter_type(written)?;
        let unnamed =
            Name { text: format!("argument{}", self.signature.parameters.len()).into(), span: written.specifiers.span };
        // A computation's parameters have a prefix that keeps them apart from the names in its code.
        let shown = |name: &Name| Name { text: name.text.trim_start_matches("_leaf_").into(), span: name.span };
        let name = &written.declarator.name.as_ref().map_or(unnamed, shown);
        self.require_complete(&holds.ty)?;
        let value = if is_kernel {
            let (value, kind) = match &holds.ty {
                Type::Pointer(target) => self.pointer_argument(written, name, target)?,
                ty => self.value_argument(name, ty)?,
            };
            self.signature.parameters.push(Parameter {
                name: name.text.clone(),
                span: name.span,
                spelling: holds.ty.to_string(),
                kind,
            });
            value
        } else {
            self.zero(&holds.ty)?
        };
        let Some(name) = &written.declarator.name else { return Ok(()) };
        self.hover(&name.text, name.span, &holds.ty);
        let id = self.facts.object(self.frame.path, &written.declarator);
        let place = self.holding(id, name, holds, &value)?;
        self.bind(name, Binding::Place(place))
    }

    fn pointer_argument(
        &mut self,
        written: &TypeName,
        name: &Name,
        target: &Qualified,
    ) -> Result<(Operand, ParameterKind)> {
        let (element, mut dtype) = (&target.ty, target.ty.cells());
        let bytes = element.size().max(1);
        let (storage, kind) = match (target.space, element) {
            (_, Type::Pointer(_)) => {
                return Err(self.unsupported(
                    "a kernel cannot take a pointer to pointers",
                    "pass one flat array, and index it by row and column",
                ));
            }
            (Some(AddressSpace::Private), _) => {
                return Err(self.mistyped("a kernel cannot take a `private` pointer").help("make it `global`"));
            }
            (Some(AddressSpace::Local), _) => {
                let earlier = self
                    .signature
                    .parameters
                    .iter()
                    .filter(|earlier| matches!(earlier.kind, ParameterKind::Local { .. }));
                let size = self.launch.local_bytes.get(earlier.count()).copied().unwrap_or(0);
                (self.sized_at_launch(name, element, size)?, ParameterKind::Local { dtype })
            }
            _ => {
                dtype = complex_type(element).unwrap_or(dtype);
                let width = Some(bytes as usize / dtype.size()).filter(|&width| width > 1);
                let parameter = self.parameters.len();
                self.parameters.push(ir::Parameter {
                    name: name.text.clone(),
                    dtype,
                    rank: Some(1 + usize::from(width.is_some())),
                });
                let memory = self.memories.push(Memory {
                    name: name.text.clone(),
                    span: name.span,
                    dtype,
                    shape: vec![],
                    space: Space::Global(parameter),
                });
                let count = self.builder.emit(DType::Int32, Op::Input(Input::Extent { parameter, axis: 0 }));
                let kind = ParameterKind::Array {
                    dtype,
                    width,
                    is_plain: element.uniform().is_some(),
                    is_const: target.is_const,
                };
                (Storage::Memory(memory, Size::Elements { count, bytes }), kind)
            }
        };
        let id = self.facts.object(self.frame.path, &written.specifiers.span);
        let mut address = self.create(id, name, target.clone(), storage).address;
        address.stride = bytes;
        Ok((Operand::pointer(target.clone(), address), kind))
    }

    fn value_argument(&mut self, name: &Name, ty: &Type) -> Result<(Operand, ParameterKind)> {
        let mut pieces = vec![];
        match complex_type(ty) {
            Some(dtype) => pieces.push((String::new(), 0, dtype)),
            None => {
                for leaf in self.leaves(ty)? {
                    let Type::Scalar(dtype) = leaf.ty else {
                        return Err(self.unsupported(
                            "a kernel cannot take a struct that holds a pointer",
                            "pass the pointer as an argument of its own",
                        ));
                    };
                    pieces.push((leaf.path, leaf.offset as usize, dtype));
                }
            }
        }
        let mut parts = vec![];
        for (path, _, dtype) in &pieces {
            let parameter = self.parameters.len();
            self.parameters.push(ir::Parameter {
                name: format!("{}{path}", name.text).into(),
                dtype: *dtype,
                rank: None,
            });
            for part in 0..=usize::from(dtype.is_complex()) {
                parts.push(Part::Number(
                    self.builder.emit(dtype.real(), Op::Input(Input::Argument { parameter, part })),
                ));
            }
        }
        let kind = ParameterKind::Value {
            bytes: ty.size() as usize,
            parts: pieces.into_iter().map(|(_, offset, dtype)| (offset, dtype)).collect(),
        };
        Ok((Operand { ty: ty.clone(), parts }, kind))
    }
}

/// `float2` and `double2` are how C holds NumPy's complex numbers.
fn complex_type(ty: &Type) -> Option<DType> {
    match ty.numeric()? {
        (DType::Float32, 2) => Some(DType::Complex64),
        (DType::Float64, 2) => Some(DType::Complex128),
        _ => None,
    }
}
