//! Mako's templates. Each becomes Python that the host runs, and that writes text which knows its place.

mod scan;
mod translate;

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::locate::locate;
use crate::front::c::Text;
use crate::host::bytecode::{Program, compile_module};
use crate::host::modules::numba::kernel::Log;
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Value, Vm, class, function, method};
use crate::source::{Code, Diagnostic, Span, limits};
use crate::syntax;

pub const ROWS: &[Member] = &[
    class("Template", &TEMPLATE),
    class("Writer", &WRITER),
    function("located(source)", "", |vm, args| match args[0].downcast::<Source>() {
        Some(_) => Ok(args[0].clone()),
        None => args.get(vm, 0).and_then(|string| locate(vm, &string)).map(|text| Value::object(Source(text))),
    }),
    function("parameter_names(function)", "", |_, args| match &args[0] {
        Value::Function(function) => {
            Ok(Value::list(function.definition.parameters.iter().map(|parameter| parameter.name.clone())))
        }
        other => Err(Error::expected("a template's text, or a function that returns it", other)),
    }),
    function("generated(*pieces)", "", |vm, args| {
        let mut text = Text::default();
        for piece in args.rest(0) {
            append(vm, &mut text, piece, Span::NONE)?;
        }
        Ok(Value::object(Source(text)))
    }),
];

/// Text that knows its place.
pub struct Source(pub Text);

static SOURCE: NativeClass = NativeClass::new("reikna._native.Source", "", &[]);

impl Object for Source {
    fn class(&self) -> &'static NativeClass {
        &SOURCE
    }

    fn repr(self: Rc<Self>, _vm: &mut Vm) -> Result<String> {
        Ok(self.0.as_str().to_owned())
    }
}

/// Appends a value as `str` writes it. A rendered snippet is a string that carries its `_source`.
fn append(vm: &mut Vm, text: &mut Text, value: &Value, place: Span) -> Result<()> {
    let carried = if matches!(value, Value::Instance(_)) && value.as_str().is_some() {
        vm.find_attribute(value, "_source")?
    } else {
        None
    };
    match carried.as_ref().unwrap_or(value).downcast::<Source>() {
        Some(source) => text.append(&source.0, place),
        None => text.push_generated(&vm.str(value)?, place),
    }
    check_length(text, place)
}

fn check_length(text: &Text, place: Span) -> Result<()> {
    if text.as_str().len() <= limits::SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("the template makes more than {} bytes of C", limits::SOURCE_BYTES);
    Err(Diagnostic::error(Code::Limit, place, message).help("write a C loop in place of the template's").into())
}

struct Template {
    text: Text,
    /// The parts of `text` that the Python names by number.
    parts: Vec<Range<usize>>,
    program: Rc<Program>,
}

static TEMPLATE: NativeClass =
    NativeClass::new("reikna._native.Template", "", &[]).constructor("Template(source)", |vm, args| {
        let text =
            args[0].downcast::<Source>().ok_or_else(|| Error::expected("a template's text", &args[0]))?.0.clone();
        Template::new(text).map(Value::object).map_err(|error| refused(vm, error))
    });

/// An error that does not depend on what kernels compute, so that the editor may show it.
pub fn refused(vm: &mut Vm, error: Diagnostic) -> Error {
    let error = error.at(vm.span());
    vm.state::<Log>().refusal = Some(error.span);
    error.into()
}

impl Template {
    fn new(text: Text) -> crate::source::Result<Template> {
        let (python, parts) = translate::translate(&text)?;
        let program = syntax::parse_embedded(python.as_str()).and_then(|module| compile_module(&module)).map_err(
            |mut error| {
                // Parsed as a document, the same Python gives the error a place.
                let placed = syntax::parse(python.as_str()).and_then(|module| compile_module(&module)).err();
                error.span = placed
                    .filter(|placed| !placed.span.is_none())
                    .map_or(Span::NONE, |placed| python.span(placed.span.range()));
                error
            },
        )?;
        Ok(Template { text, parts, program })
    }

    fn place(&self, part: usize) -> Span {
        self.parts.get(part).map_or(Span::NONE, |range| self.text.span(range.clone()))
    }
}

impl Object for Template {
    fn class(&self) -> &'static NativeClass {
        &TEMPLATE
    }
}

/// One rendering of a template.
struct Writer {
    template: Rc<Template>,
    output: RefCell<Text>,
    /// The part whose Python is running.
    current: Cell<usize>,
}

static WRITER: NativeClass = NativeClass::new(
    "reikna._native.Writer",
    "",
    &[&[
        method("run(variables)", "", run),
        method("at(part)", "", |vm, args| {
            args.this::<Writer>()?.current.set(args.get(vm, 0)?);
            Ok(Value::None)
        }),
        method("copy(part)", "", |vm, args| {
            let (this, part): (Rc<Writer>, usize) = (args.this()?, args.get(vm, 0)?);
            let mut output = this.output.borrow_mut();
            output.push_part(
                &this.template.text,
                this.template.parts.get(part).cloned().unwrap_or_default(),
                Span::NONE,
            );
            check_length(&output, this.template.place(part)).map(Value::from)
        }),
        method("put(part, value)", "", |vm, args| {
            let (this, mut piece): (Rc<Writer>, _) = (args.this()?, Text::default());
            let place = this.template.place(args.get(vm, 0)?);
            append(vm, &mut piece, &args[1], place)?;
            let mut output = this.output.borrow_mut();
            output.append(&piece, place);
            check_length(&output, place).map(Value::from)
        }),
    ]],
)
.constructor("Writer(template)", |_, args| {
    let template = args[0].downcast_rc().ok_or_else(|| Error::expected("a template", &args[0]))?;
    Ok(Value::object(Writer { template, output: RefCell::default(), current: Cell::new(usize::MAX) }))
});

fn run(vm: &mut Vm, args: &Args) -> Result<Value> {
    let this: Rc<Writer> = args.this()?;
    let Value::Dict(variables) = &args[0] else { return Err(Error::expected("a dict", &args[0])) };
    let outcome = vm.run_program(&this.template.program, variables);
    let place = this.template.place(this.current.get());
    if let Err(Error::Raised(exception)) = &outcome
        && !place.is_none()
    {
        let mut failure = exception.failure.borrow_mut();
        let failure = failure.get_or_insert_default();
        failure.traceback.push(("<template>".into(), place));
        if exception.class.name() == "NameError" && failure.traceback.len() == 1 {
            failure.help.get_or_insert_with(|| "a template sees only the names that `render_kwds` gives it".into());
        }
    }
    outcome.map(|_| Value::object(Source(this.output.take())))
}

impl Object for Writer {
    fn class(&self) -> &'static NativeClass {
        &WRITER
    }
}
