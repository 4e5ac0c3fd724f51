//! One kernel's shaders and plans on one device.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::plan::{Binding, Contents, Dispatch, Plan, Shader};
use crate::ir::Kernel;
use crate::passes::{
    self, Actual, Choice, Extra, Lowered, Prepared, Profile, Refusal, Request, Shape, Variant, buffer_bytes,
};
use crate::shader::Module;
use crate::source::{Code, Diagnostic, Span, limits};

pub(crate) struct Compiler {
    kernel: Rc<Kernel>,
    profile: Profile,
    prepared: OnceCell<Result<Prepared, Refusal>>,
    shaders: FxHashMap<Variant, Result<Option<Rc<Shaders>>, Refusal>>,
    plans: FxHashMap<Vec<u64>, Rc<Plan>>,
    /// Kept, so that a repeated launch allocates nothing.
    key: Vec<u64>,
}

struct Shaders {
    main: Rc<Shader>,
    applier: Option<Rc<Shader>>,
    extra: Vec<Extra>,
    shape: Shape,
}

impl Compiler {
    pub(crate) fn new(kernel: Rc<Kernel>, profile: Profile) -> Compiler {
        let (shaders, plans) = Default::default();
        Compiler { kernel, profile, prepared: OnceCell::new(), shaders, plans, key: vec![] }
    }

    pub(crate) fn plan(&mut self, request: &Request) -> Result<Rc<Plan>, Refusal> {
        write_key(request, &mut self.key);
        if let Some(plan) = self.plans.get(&self.key) {
            return Ok(plan.clone());
        }
        let prepared = self.prepared.get_or_init(|| Prepared::new(&self.kernel)).as_ref().map_err(Clone::clone)?;
        let choice = prepared.choose(request, &self.profile)?;
        let shaders = self.shaders.entry(choice.variant.clone());
        let shaders = shaders.or_insert_with(|| specialise(prepared, &choice.variant, &self.profile)).clone();
        let plan = match shaders {
            Ok(Some(shaders)) => Rc::new(plan(request, choice, &shaders)?),
            Err(refusal @ Refusal::Exceeds(_)) if request.merge_down_to.is_none() => return Err(refusal),
            // Tuning gained nothing, or nested one level too deep.
            Ok(None) | Err(Refusal::Exceeds(_)) => self.plan(&Request { merge_down_to: None, ..*request })?,
            Err(refusal) => return Err(refusal),
        };
        write_key(request, &mut self.key);
        if self.plans.len() >= limits::CACHED_PLANS {
            self.plans.clear();
        }
        self.plans.insert(self.key.clone(), plan.clone());
        Ok(plan)
    }
}

/// All that a plan depends on: not the value of a float, nor which allocations the arrays are.
fn write_key(request: &Request, key: &mut Vec<u64>) {
    key.clear();
    key.extend(request.global.into_iter().chain(request.local).map(u64::from));
    key.extend([request.local_is_free.into(), request.dispatch_items, request.merge_down_to.unwrap_or(0)]);
    for argument in request.arguments {
        match argument {
            Actual::Scalar(scalar) => key.extend(scalar.to_integer().map(|integer| integer as u64)),
            Actual::Array(view) => {
                let shares = |other: &Actual| other.view().is_some_and(|other| other.allocation == view.allocation);
                let first = request.arguments.iter().position(shares).unwrap_or_default();
                key.extend(
                    [first, view.allocation_bytes, view.offset].iter().chain(view.shape).map(|&size| size as u64),
                );
                key.extend(view.strides.iter().map(|&stride| stride as u64));
            }
        }
    }
}

fn specialise(prepared: &Prepared, variant: &Variant, profile: &Profile) -> Result<Option<Rc<Shaders>>, Refusal> {
    let shader = |lowered: Lowered| -> Result<Rc<Shader>, Refusal> {
        Ok(Rc::new(Shader { module: Module::new(&lowered)?, lowered, wgsl: OnceCell::new() }))
    };
    let Some(passes::Specialised { main, applier, extra, shape }) = passes::lower(prepared, variant, profile)? else {
        return Ok(None);
    };
    Ok(Some(Rc::new(Shaders { main: shader(main)?, applier: applier.map(shader).transpose()?, extra, shape })))
}

fn plan(request: &Request, choice: Choice, shaders: &Shaders) -> Result<Plan, Refusal> {
    let (Choice { layout, dispatch_items, .. }, shape) = (choice, shaders.shape);
    let (groups, slice) = (shape.groups(request.global), shape.groups_within(dispatch_items));
    if groups > limits::KERNEL_EXTENT || groups.div_ceil(slice) > limits::LAUNCH_DISPATCHES {
        let message = format!("a launch of {groups} groups is too large for this kernel on a GPU");
        let error = Diagnostic::error(Code::Limit, Span::NONE, message);
        return Err(error.help("launch fewer work-items, and give each a loop over several elements").into());
    }
    let mut dispatches = vec![];
    for first in (0..groups).step_by(slice as usize) {
        let covers = first as u32..groups.min(first + slice) as u32;
        let groups = shape.dispatch(request.global, covers.end - covers.start);
        dispatches.push(Dispatch { shader: shaders.main.clone(), groups, covers });
        dispatches.extend(shaders.applier.clone().map(|shader| Dispatch { shader, groups: [1; 3], covers: 0..1 }));
    }
    let arguments = layout.buffers.into_iter().map(|pieces| match pieces[..] {
        [only] => Contents::Allocation(only.argument),
        _ => Contents::Packed { bytes: buffer_bytes(&pieces), pieces },
    });
    let extra = shaders.extra.iter().map(|extra| match extra {
        Extra::Constant(bytes) => Contents::Constant(bytes.clone()),
        Extra::Scratch { bytes } => Contents::Scratch { bytes: *bytes },
        Extra::Status => Contents::Status,
    });
    let bindings = arguments.chain(extra).zip(&shaders.main.lowered.writable);
    let bindings = bindings.map(|(contents, &writable)| Binding { contents, writable }).collect();
    Ok(Plan { bindings, dispatches, global: request.global, group: shape.group, slots: layout.slots })
}
