//! A filled form as Python.

use std::rc::Rc;

use super::dialect_of;
use crate::array::shape::show_tuple;
use crate::device::Grid;
use crate::host::Value;
use crate::host::modules::numba::kernel::Dispatcher;
use crate::host::modules::reikna::Library;
use crate::scalar::DType;
use crate::session::{Answer, Binding, Dialect, Fill, LaunchForm, NewArray, Refusal, Run};
use crate::syntax::{self, ExprKind, Name};

/// Lines to append to the document.
pub(in crate::session) fn code(run: &mut Run, form: &LaunchForm) -> Answer<String> {
    let added = run.vm.state::<Additions>().clone();
    let mut form = form.clone();
    for binding in &mut form.arguments {
        if let Binding::Array(name) = binding
            && let Some(array) = added.arrays.iter().find(|array| array.name == *name)
        {
            *binding = Binding::New(array.clone());
        }
    }
    let mut writer = Writer::new(run);
    writer.globals.retain(|(name, _)| added.modules.iter().all(|module| **module != **name));
    let code = writer.launch(&form)?;
    match writer.borrowed.first() {
        Some((name, _)) => {
            Err(Refusal(format!("`{name}` has no name at the top level of the file, so no line there can use it")))
        }
        None => Ok(code),
    }
}

/// Readies the launch to run.
pub(in crate::session) fn load(run: &mut Run, form: &LaunchForm) -> Answer<()> {
    let mut writer = Writer::new(run);
    let code = writer.launch(form)?;
    let Writer { borrowed, imports, arrays, .. } = writer;
    let added = run.vm.state::<Additions>();
    added.modules.extend(imports.into_iter().map(|(name, _)| name));
    added.arrays.retain(|old| arrays.iter().all(|(new, _)| new.name != old.name));
    added.arrays.extend(arrays.into_iter().map(|(array, _)| array));
    run.vm.set_global(BORROWED, Value::tuple(borrowed.into_iter().map(|(_, value)| value)));
    run.load_code(&code);
    Ok(())
}

/// The variables that launches from the form have made, and that the document therefore lacks.
#[derive(Clone, Default)]
struct Additions {
    modules: Vec<String>,
    arrays: Vec<NewArray>,
}

/// A hidden variable that holds what the code needs and the top level has no name for.
const BORROWED: &str = "__form__";

pub(super) struct Writer<'a> {
    pub run: &'a mut Run,
    pub globals: Vec<(Name, Value)>,
    /// Each with the line that defines it, as are the arrays.
    imports: Vec<(String, String)>,
    pub arrays: Vec<(NewArray, String)>,
    borrowed: Vec<(String, Value)>,
}

impl<'a> Writer<'a> {
    fn new(run: &'a mut Run) -> Self {
        Self { globals: run.vm.globals(), run, imports: Vec::new(), arrays: Vec::new(), borrowed: Vec::new() }
    }

    fn launch(&mut self, form: &LaunchForm) -> Answer<String> {
        let (global, local) = (&form.global[..], form.local.as_deref());
        if !(1..=3).contains(&global.len())
            || local.is_some_and(|local| local.len() != global.len() || local.contains(&0))
        {
            return Err(Refusal("a launch has 1 to 3 global sizes, and as many local sizes above 0".to_owned()));
        }
        let call = match self.run.vm.state::<Library>().kernels.get(&*form.kernel).cloned() {
            Some(kernel) => self.c_call(&kernel, form)?,
            None => self.python_call(form)?,
        };
        let definitions = self.imports.iter().map(|(_, line)| line).chain(self.arrays.iter().map(|(_, line)| line));
        Ok(definitions.chain([&call]).fold(String::new(), |code, line| code + line + "\n"))
    }

    fn python_call(&mut self, form: &LaunchForm) -> Answer<String> {
        let kernel: Rc<Dispatcher> = (self.run.log().kernels.get(&*form.kernel).cloned())
            .ok_or_else(|| Refusal(format!("the program has no kernel `{}`", form.kernel)))?;
        let (global, local) = (&form.global[..], form.local.as_deref());
        let name = self.name_of(&form.kernel, kernel.clone().into());
        let arguments =
            form.arguments.iter().map(|binding| self.argument(binding)).collect::<Answer<Vec<_>>>()?.join(", ");
        Ok(match dialect_of(&kernel) {
            Dialect::Cuda => {
                // A block that divides the grid keeps a kernel with no guard within its arrays.
                let divisor = Grid::new(global, None)?.local_or_divisor().map(u64::from);
                let threads = local.unwrap_or(&divisor[..global.len()]);
                let blocks: Vec<u64> = global.iter().zip(threads).map(|(total, each)| total.div_ceil(*each)).collect();
                let shared_bytes =
                    kernel.last_launch.borrow().as_ref().map_or(0, |(_, last)| last.dynamic_shared_bytes);
                let rest = if shared_bytes == 0 { String::new() } else { format!(", 0, {shared_bytes}") };
                format!("{name}[{}, {}{rest}]({arguments})", sizes(&blocks), sizes(threads))
            }
            Dialect::Dppy => {
                let local = local.map_or_else(|| format!("{}.DEFAULT_LOCAL_SIZE", self.dpex()), sizes);
                format!("{name}[{}, {local}]({arguments})", sizes(global))
            }
            _ => {
                let dpex = self.dpex();
                let range = |sizes: &[u64]| format!("{dpex}.Range{}", show_tuple(sizes).replace(",)", ")"));
                let space =
                    local.map_or(range(global), |local| format!("{dpex}.NdRange({}, {})", range(global), range(local)));
                format!("{dpex}.call_kernel({name}, {space}, {arguments})")
            }
        })
    }

    pub fn name_of(&mut self, description: &str, value: Value) -> String {
        if let Some((name, _)) = self.globals.iter().find(|(_, known)| known.is(&value)) {
            return name.to_string();
        }
        self.borrowed.push((description.to_owned(), value));
        format!("{BORROWED}[{}]", self.borrowed.len() - 1)
    }

    /// The program's name for a module, which is imported if it has none.
    pub fn module(&mut self, path: &str, usual_name: &str) -> String {
        let is_it = |value: &Value| matches!(value, Value::Module(module) if module.path == path);
        if let Some((name, _)) = self.globals.iter().find(|(_, value)| is_it(value)) {
            return name.to_string();
        }
        let is_taken = self.globals.iter().any(|(name, _)| **name == *usual_name);
        let (name, rename) = if is_taken { (path, String::new()) } else { (usual_name, format!(" as {usual_name}")) };
        if self.imports.iter().all(|(known, _)| known != name) {
            self.imports.push((name.to_owned(), format!("import {path}{rename}")));
        }
        name.to_owned()
    }

    fn dpex(&mut self) -> String {
        self.module("numba_dpex", "dpex")
    }

    pub fn dtype(&mut self, name: &str) -> Answer<(DType, String)> {
        let dtype: DType = name.parse().map_err(|_| Refusal(format!("`{name}` is not a dtype")))?;
        Ok((dtype, format!("{}.{dtype}", self.module("numpy", "np"))))
    }

    pub fn argument(&mut self, binding: &Binding) -> Answer<String> {
        match binding {
            Binding::Array(name) if name.contains('.') => {
                let array = self.run.array(name)?;
                Ok(self.name_of(name, array.into()))
            }
            Binding::Array(name) => self.run.array(name).map(|_| name.clone()),
            Binding::New(array) => self.new_array(array),
            Binding::Scalar(text) => self.expression(text),
            Binding::Local { dtype, shape } => {
                let (_, dtype) = self.dtype(dtype)?;
                Ok(format!("{}.kernel_api.LocalAccessor({}, {dtype})", self.dpex(), sizes(shape)))
            }
        }
    }

    /// `np.` means NumPy, whatever the program calls it.
    fn expression(&mut self, text: &str) -> Answer<String> {
        let text = text.trim();
        let is_one_argument = |kind: ExprKind| !matches!(kind, ExprKind::Tuple(_)) || text.starts_with('(');
        if text.contains(['\n', '#', ';'])
            || !syntax::parse_expression(text).is_ok_and(|parsed| is_one_argument(parsed.kind))
        {
            return Err(Refusal(format!("`{text}` is not a Python expression")));
        }
        Ok(text.strip_prefix("np.").map_or(text.to_owned(), |rest| format!("{}.{rest}", self.module("numpy", "np"))))
    }

    fn new_array(&mut self, array: &NewArray) -> Answer<String> {
        let NewArray { name, dtype, shape, fill } = array;
        if !syntax::parse_expression(name)
            .is_ok_and(|parsed| matches!(parsed.kind, ExprKind::Name(word) if *word == **name))
        {
            return Err(Refusal(format!("`{name}` is not a Python name")));
        }
        let (np, (element, dtype), size) = (self.module("numpy", "np"), self.dtype(dtype)?, sizes(shape));
        let random = format!("{np}.random.default_rng({})", self.arrays.len());
        let value = match fill {
            Fill::Zeros => format!("{np}.zeros({size}, dtype={dtype})"),
            Fill::Ones => format!("{np}.ones({size}, dtype={dtype})"),
            Fill::Value(text) => format!("{np}.full({size}, {}, dtype={dtype})", self.expression(text)?),
            Fill::Range => {
                let count = shape.iter().fold(1, |count: u64, &extent| count.saturating_mul(extent));
                let reshape = if shape.len() == 1 { String::new() } else { format!(".reshape({size})") };
                format!("{np}.arange({count}).astype({dtype}){reshape}")
            }
            Fill::Random if element == DType::Bool => format!("{random}.random({size}) < 0.5"),
            Fill::Random if element.is_integer() => format!("{random}.integers(0, 100, {size}).astype({dtype})"),
            Fill::Random => format!("{random}.random({size}).astype({dtype})"),
        };
        if self.arrays.iter().all(|(known, _)| known != array) {
            self.arrays.push((array.clone(), format!("{name} = {value}")));
        }
        Ok(name.clone())
    }
}

pub(super) fn sizes(sizes: &[u64]) -> String {
    if let [only] = sizes { only.to_string() } else { show_tuple(sizes) }
}
