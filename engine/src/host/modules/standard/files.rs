//! `io` and `os`. A file is read whole when it is opened, and written whole through the driver's `Files`.

use std::rc::Rc;

use crate::host::{Module, Value, constant, function, submodule, unsupported};

pub static IO: Module = Module::new(
    "io",
    "Files, and strings that act as files.",
    &[&[
        function("_read(path)", "", |vm, args| {
            let path: Rc<str> = args.get(vm, 0)?;
            let bytes = vm.read_file(&path)?;
            vm.reserve_text(bytes.len()).map(|()| Value::Bytes(bytes.into()))
        }),
        function("_write(path, bytes)", "", |vm, args| {
            let (path, bytes) = (args.get::<Rc<str>>(vm, 0)?, vm.buffer(&args[1])?.to_vec()?);
            Ok(vm.write_file(&path, &bytes)?.into())
        }),
        function("_append(path, bytes)", "", |vm, args| {
            let (path, bytes) = (args.get::<Rc<str>>(vm, 0)?, vm.buffer(&args[1])?.to_vec()?);
            Ok(vm.append_to_file(&path, &bytes)?.into())
        }),
        function("_flush()", "", |vm, _| Ok(vm.flush_files()?.into())),
    ]],
)
.with_python(&[include_str!("io.py")]);

const NO_FOLDERS: &str = "a program sees only files, by name, in its own folder";

pub static OS: Module = Module::new(
    "os",
    "Paths and environment variables.",
    &[&[
        submodule("path", &OS_PATH),
        constant("environ", "A dict that starts empty: the real environment is never seen.", |_| {
            Ok(Value::dict::<&str>([]))
        }),
        constant("sep", "`/`.", |_| Ok("/".into())),
        constant("linesep", "A line feed.", |_| Ok("\n".into())),
        constant("name", "`posix`.", |_| Ok("posix".into())),
        function("getcwd()", "`.`, the program's folder.", |_, _| Ok(".".into())),
        function("cpu_count()", "1: host code has one thread.", |_, _| Ok(1.into())),
        function("getenv(key, default=None)", "`environ.get`.", |vm, args| {
            vm.call_path("os.environ.get", [args[0].clone(), args[1].clone()])
        }),
        unsupported("system", "a program cannot start other programs"),
        unsupported("listdir", NO_FOLDERS),
        unsupported("makedirs", NO_FOLDERS),
        unsupported("mkdir", NO_FOLDERS),
        unsupported("remove", "a program cannot delete files"),
    ]],
);

static OS_PATH: Module = Module::new("os.path", "Paths as text.", &[]).with_python(&[include_str!("os_path.py")]);
