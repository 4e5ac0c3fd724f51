//! Finds modules and their members in the table, and runs embedded Python when it is first needed.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Vm;
use crate::host::builtins::BUILTINS;
use crate::host::bytecode::compile_module;
use crate::host::modules::{MODULE_ALIASES, MODULES, standard};
use crate::host::table::MemberKind;
use crate::host::{Builtin, CallArgs, Dict, Error, Module, NativeClass, Result, Value, classes};
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Span, limits, nearest};
use crate::syntax;

/// Libraries that programs often ask for, and what does their job here.
const NEAREST_LIBRARIES: &[(&[&str], &str)] = &[
    (&["scipy", "sympy", "sklearn", "pandas"], "`numpy` and `math` are the nearest modules"),
    (&["cupy", "torch", "tensorflow", "jax"], "keep arrays on a device with `numba.cuda.to_device` or `dpnp`"),
    (&["pycuda"], "run C kernels through `reikna.cluda`, or write them in Python with `numba.cuda`"),
    (&["PIL", "cv2", "skimage", "imageio", "seaborn"], "show an array with `matplotlib.pyplot.imshow`"),
    (
        &["threading", "multiprocessing", "concurrent", "asyncio"],
        "host code has one thread: put parallel work in a kernel",
    ),
    (&["requests", "urllib", "socket", "subprocess"], "a program cannot reach the network or start other programs"),
    (&["unittest"], "check results with `assert`, `numpy.testing` and `pytest.raises`"),
    (&["IPython"], "`print` a value, or show a figure with `matplotlib.pyplot.show`"),
    (&["pathlib", "glob"], "name a file with a string, and `open` it"),
];

pub struct Imports {
    /// The members that have been used or assigned, for each module.
    members: FxHashMap<usize, Rc<Dict>>,
    pub builtins: Rc<Dict>,
    /// The globals of each embedded source, by the address of its text.
    sources: FxHashMap<usize, Rc<Dict>>,
    /// The constants of native classes, by the address of their row.
    constants: FxHashMap<usize, Value>,
}

impl Imports {
    pub fn new() -> Self {
        let builtins = Dict::new();
        let members = [(std::ptr::from_ref(&BUILTINS).addr(), builtins.clone())].into_iter().collect();
        Self { members, builtins, sources: FxHashMap::default(), constants: FxHashMap::default() }
    }

    fn members_of(&mut self, module: &'static Module) -> &Rc<Dict> {
        self.members.entry(std::ptr::from_ref(module).addr()).or_insert_with(Dict::new)
    }
}

pub fn top_level_modules() -> impl Iterator<Item = &'static Module> {
    MODULES.iter().chain(standard::MODULES).copied()
}

/// The module that a dotted path names, without running anything.
pub fn find_module(path: &str) -> Option<&'static Module> {
    let mut module: Option<&'static Module> = None;
    for (end, segment) in segments(path) {
        let row = module.and_then(|parent| parent.rows().find(|row| row.name == segment));
        let alias = MODULE_ALIASES.iter().find(|(alias, _)| *alias == &path[..end]).map(|(_, canonical)| *canonical);
        module = Some(match (row.map(|row| row.kind), alias) {
            (Some(MemberKind::Module(child)), _) => child,
            (Some(MemberKind::Alias(other)), _) | (None, Some(other)) => find_module(other)?,
            (None, None) => top_level_modules().find(|module| module.path == &path[..end])?,
            (Some(_), _) => return None,
        });
    }
    module
}

/// Each part of a dotted path, with the offset of its end.
fn segments(path: &str) -> impl Iterator<Item = (usize, &str)> {
    path.split('.').scan(0, |start, segment| {
        *start += segment.len() + 1;
        Some((*start - 1, segment))
    })
}

/// The name that a line of an embedded source defines at its top level, found without parsing it.
pub fn defined_name(line: &str) -> Option<&str> {
    let definition = line.strip_prefix("def ").or_else(|| line.strip_prefix("class "));
    let rest = definition.unwrap_or(line);
    let (name, after) = rest.split_at(rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_')?);
    let is_assignment = after.starts_with(" = ") || (after.starts_with(": ") && after.contains(" = "));
    (!name.is_empty() && (definition.is_some() || is_assignment)).then_some(name)
}

fn defined_names(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(defined_name)
}

/// The public members of a module.
pub fn member_names(module: &'static Module) -> Vec<&'static str> {
    let rows = module.rows().filter(|row| !matches!(row.kind, MemberKind::Unsupported)).map(|row| row.name);
    let embedded = module.sources.iter().flat_map(|source| defined_names(source));
    rows.chain(embedded).filter(|name| !name.starts_with('_')).collect()
}

fn unsupported(class: &'static NativeClass, python_message: String, message: String, help: String) -> Error {
    Error::new(class, python_message).reported_as(Diagnostic::error(Code::Unsupported, Span::NONE, message).help(help))
}

impl Vm {
    /// What a dotted path names: `numpy.linalg.norm`.
    pub fn import(&mut self, path: &str) -> Result<Value> {
        let mut prefixes: Vec<usize> = segments(path).map(|(end, _)| end).take(limits::SYNTAX_NESTING).collect();
        let (mut value, end) = loop {
            let end = prefixes.pop().ok_or_else(|| missing_module(path))?;
            if let Some(module) = find_module(&path[..end]) {
                break (Value::Module(module), end);
            }
        };
        for name in path[end..].split('.').skip(1) {
            value = match value {
                Value::Module(module) => match self.member(module, name)? {
                    Some(member) => member,
                    None => return Err(missing_member(&classes::MODULE_NOT_FOUND_ERROR, module, name)),
                },
                other => self.attribute(&other, name)?,
            };
        }
        Ok(value)
    }

    pub(super) fn import_from(&mut self, module: &Value, name: &str) -> Result<Value> {
        let Value::Module(module) = module else { return self.attribute(module, name) };
        self.member(module, name)?.ok_or_else(|| missing_member(&classes::IMPORT_ERROR, module, name))
    }

    pub(super) fn import_all(&mut self, module: &Value) -> Result<()> {
        let Value::Module(module) = module else { return Err(Error::expected("a module", module)) };
        if std::ptr::eq(*module, &standard::MAIN) {
            self.globals().into_iter().for_each(|(name, value)| self.frame.globals.set_str(name, value));
        }
        for name in member_names(module) {
            if let Some(value) = self.member(module, name)? {
                self.frame.globals.set_str(name, value);
            }
        }
        Ok(())
    }

    pub(in crate::host) fn set_member(&mut self, module: &'static Module, name: &str, value: Value) {
        let is_main = std::ptr::eq(module, &standard::MAIN);
        (if is_main { &self.globals } else { self.imports.members_of(module) }).set_str(name, value);
    }

    pub(in crate::host) fn member(&mut self, module: &'static Module, name: &str) -> Result<Option<Value>> {
        if std::ptr::eq(module, &standard::MAIN) {
            return Ok(self.globals.get_str(name));
        }
        if let Some(value) = self.imports.members_of(module).get_str(name) {
            return Ok(Some(value));
        }
        let row = module.rows().find(|row| row.name == name);
        if let Some(row) = row.filter(|row| matches!(row.kind, MemberKind::Property(_))) {
            return self.call_row(row, Value::Module(module), CallArgs::default()).map(Some);
        }
        let source = || module.sources.iter().find(|source| defined_names(source).any(|defined| defined == name));
        let value = match row {
            Some(row) if matches!(row.kind, MemberKind::Unsupported) => None,
            Some(member) => Some(self.unrecorded(|vm| vm.row_value(Builtin { owner: &module.path, member }))?),
            None if let Some(source) = source() => self.unrecorded(|vm| vm.run_source(module, source))?.get_str(name),
            None if name == "__name__" => Some(module.path.into()),
            None if name == "__doc__" => Some(module.doc.into()),
            None => find_module(&format!("{}.{name}", module.path)).map(Value::Module),
        };
        if let Some(value) = &value {
            self.set_member(module, name, value.clone());
        }
        Ok(value)
    }

    /// What a row stands for, before it is bound to any object.
    pub(in crate::host) fn row_value(&mut self, row: Builtin) -> Result<Value> {
        match row.member.kind {
            MemberKind::Function(_) | MemberKind::Method(_) | MemberKind::Property(_) => Ok(Value::Builtin(row)),
            MemberKind::Constant(make) => {
                let key = std::ptr::from_ref(row.member).addr();
                if let Some(value) = self.imports.constants.get(&key) {
                    return Ok(value.clone());
                }
                let value = self.unrecorded(make)?;
                Ok(self.imports.constants.entry(key).or_insert(value).clone())
            }
            MemberKind::Class(class) => Ok(class.into()),
            MemberKind::Module(module) => Ok(Value::Module(module)),
            MemberKind::Alias(path) => self.deeper(|vm| vm.import(path)),
            MemberKind::Unsupported => {
                let (message, help) = (format!("`{}` is not supported", row.path()), row.member.doc.to_owned());
                Err(unsupported(&classes::ATTRIBUTE_ERROR, message.clone(), message, help))
            }
        }
    }

    /// The globals of an embedded source. While it is still running, as in a cycle of imports, they are incomplete.
    fn run_source(&mut self, module: &'static Module, source: &'static str) -> Result<Rc<Dict>> {
        let key = source.as_ptr().addr();
        if let Some(globals) = self.imports.sources.get(&key) {
            return Ok(globals.clone());
        }
        let program = parse_once(source).and_then(|parsed| compile_module(&parsed)).map_err(|error| {
            Error::Fatal(Diagnostic::internal(format!(
                "in `{}`: {} {}",
                module.path,
                error.message,
                error.notes.concat()
            )))
        })?;
        let globals = Dict::new();
        globals.set_str("__name__", module.path.into());
        self.imports.sources.insert(key, globals.clone());
        self.run_program(&program, &globals)?;
        Ok(globals)
    }
}

/// Each run has its own modules, but their text is parsed once for all runs.
fn parse_once(source: &'static str) -> crate::source::Result<Rc<syntax::Module>> {
    thread_local! {
        static PARSED: RefCell<FxHashMap<usize, Rc<syntax::Module>>> = RefCell::default();
    }
    PARSED.with_borrow_mut(|parsed| match parsed.entry(source.as_ptr().addr()) {
        Entry::Occupied(known) => Ok(known.get().clone()),
        Entry::Vacant(place) => Ok(place.insert(Rc::new(syntax::parse_embedded(source)?)).clone()),
    })
}

fn missing_module(path: &str) -> Error {
    let root = path.split('.').next().unwrap_or(path);
    let known = || top_level_modules().map(|module| module.path).chain(MODULE_ALIASES.iter().map(|(alias, _)| *alias));
    let help = match NEAREST_LIBRARIES.iter().find(|(names, _)| names.contains(&root)) {
        Some((_, help)) => (*help).to_owned(),
        None if let Some(near) = nearest(root, known()) => format!("did you mean `{near}`?"),
        None => {
            let mut names: Vec<_> = known().filter(|name| !name.starts_with('_') && !name.contains('.')).collect();
            names.arrange();
            format!("these can be imported: {}", names.join(", "))
        }
    };
    let message = format!("the module `{root}` is not supported");
    unsupported(&classes::MODULE_NOT_FOUND_ERROR, format!("No module named '{root}'"), message, help)
}

/// We cannot tell a misspelling from something that only the real library has.
pub fn missing_member(class: &'static NativeClass, module: &'static Module, name: &str) -> Error {
    let path = module.path;
    let known = module.rows().find(|row| row.name == name);
    let help = match known {
        Some(row) => row.doc.to_owned(),
        None if let Some(near) = nearest(name, member_names(module)) => format!("did you mean `{path}.{near}`?"),
        None => format!("`dir({path})` and the reference page list what `{path}` has"),
    };
    let python_message = if class.is(&classes::ATTRIBUTE_ERROR) {
        format!("module '{path}' has no attribute '{name}'")
    } else if class.is(&classes::NAME_ERROR) {
        format!("name '{name}' is not defined")
    } else {
        format!("cannot import name '{name}' from '{path}'")
    };
    let (dotted, doubt) = (format!("{path}.{name}"), if known.is_some() { "" } else { ", or does not exist" });
    unsupported(
        class,
        python_message,
        format!("`{}` is not supported{doubt}", dotted.trim_start_matches("builtins.")),
        help,
    )
}
