//! `kernel[blocks, threads, stream, shared_bytes]`, and the other ways to configure a CUDA launch.

use std::rc::Rc;

use super::streams::Stream;
use super::transfer::warn_if_scattered;
use crate::device::Grid;
use crate::front::python::refused_by_cuda;
use crate::host::modules::numba::kernel::{DISPATCHER, Dispatcher, Geometry, Placement, Variants, describe, sizes_of};
use crate::host::{CallArgs, Member, NativeClass, Object, Result, Value, Vm, method, property, unsupported};
use crate::source::{Code, Diagnostic, Span};

/// The block size of `forall`, which every device allows.
const FORALL_THREADS: u64 = 256;

const MOST_BLOCKS_ALONG_Y_OR_Z: u64 = 65535;
const MOST_THREADS_ALONG_Z: u64 = 64;

pub static KERNEL: NativeClass =
    NativeClass::new("numba.cuda.CUDADispatcher", "A kernel: launch it with `kernel[blocks, threads](...)`.", &[ROWS])
        .extends(&[&DISPATCHER]);

const SEE_EMIT: &str = "ndlab compiles to WGSL and SPIR-V: see the WGSL tab, or `ndlab emit`";

static ROWS: &[Member] = &[
    method("configure(griddim, blockdim, stream=0, sharedmem=0)", "The same as brackets.", |vm, args| {
        let grid = grid_of(vm, &args[0], &args[1])?;
        Configured::value(vm, args.this()?, grid, &args[2], &args[3])
    }),
    method("forall(ntasks, tpb=0, stream=0, sharedmem=0)", "Configures at least `ntasks` threads.", |vm, args| {
        let (tasks, threads): (u64, u64) = args.unpack(vm)?;
        let threads = if threads == 0 { FORALL_THREADS } else { threads };
        let grid = Grid::of_groups(&[tasks.div_ceil(threads)], &[threads])?;
        Configured::value(vm, args.this()?, grid, &args[2], &args[3])
    }),
    method("specialize(*args)", "Compiles the kernel for arguments like these, and gives it back.", |vm, args| {
        let dispatcher = args.this::<Dispatcher>()?;
        let function = dispatcher.freeze(vm)?;
        let types = describe(vm, args.rest(0), &dispatcher.options.signatures)?.types;
        Variants::select(vm, &function, &types, None)?;
        Ok(args.receiver.clone())
    }),
    property("overloads", "By signature, what tells `max_cooperative_grid_blocks(blockdim)`.", |vm, args| {
        vm.call_path("numba.cuda._Overloads", [args.receiver.clone()])
    }),
    unsupported("inspect_asm", SEE_EMIT),
    unsupported("inspect_llvm", SEE_EMIT),
    unsupported("inspect_sass", SEE_EMIT),
    unsupported("get_regs_per_thread", "WebGPU and Vulkan do not report how a driver uses registers"),
];

pub fn configure(vm: &mut Vm, dispatcher: Rc<Dispatcher>, index: &Value) -> Result<Value> {
    let entries: &[Value] = if let Value::Tuple(entries) = index { entries } else { &[] };
    let ([blocks, threads, rest @ ..], ..=4) = (entries, entries.len()) else {
        let message = "a launch needs the number of blocks, and the number of threads in each";
        let help = format!("write `{}[blocks, threads_per_block](...)`", dispatcher.name());
        return Err(Diagnostic::error(Code::Launch, Span::NONE, message).help(help).into());
    };
    let grid = grid_of(vm, blocks, threads)?;
    Configured::value(vm, dispatcher, grid, rest.first().unwrap_or(&Value::None), rest.get(1).unwrap_or(&Value::Int(0)))
}

fn grid_of(vm: &mut Vm, blocks: &Value, threads: &Value) -> Result<Grid> {
    let blocks = sizes_of(vm, blocks, "the number of blocks")?;
    let threads = sizes_of(vm, threads, "the number of threads")?;
    if blocks.contains(&0) {
        let help = "`n // threads` is 0 for a small `n`; round up with `(n + threads - 1) // threads`";
        return Err(Diagnostic::error(Code::Launch, Span::NONE, "this launch has no blocks").help(help).into());
    }
    let grid = Grid::of_groups(&blocks, &threads)?;
    if blocks.iter().skip(1).any(|&count| count > MOST_BLOCKS_ALONG_Y_OR_Z) {
        let warning = refused_by_cuda(Code::Launch, "more than 65535 blocks along y or z");
        vm.report(warning.help("lay the longest axis along x, or give each thread several elements"));
    }
    if threads.get(2).is_some_and(|&count| count > MOST_THREADS_ALONG_Z) {
        let warning = refused_by_cuda(Code::Launch, "a block of more than 64 threads along z");
        vm.report(warning.help("lay the longest axis along x"));
    }
    Ok(grid)
}

/// A kernel with its configuration, waiting for arguments.
struct Configured {
    dispatcher: Rc<Dispatcher>,
    geometry: Geometry,
    stream: Rc<Stream>,
}

impl Configured {
    fn value(
        vm: &mut Vm,
        dispatcher: Rc<Dispatcher>,
        grid: Grid,
        stream: &Value,
        shared_bytes: &Value,
    ) -> Result<Value> {
        let dynamic_shared_bytes = crate::host::FromValue::from_value(vm, shared_bytes)?;
        let geometry = Geometry { grid, reversed: false, dynamic_shared_bytes };
        Ok(Value::object(Self { dispatcher, geometry, stream: Stream::given(vm, stream)? }))
    }
}

static CONFIGURED: NativeClass =
    NativeClass::new("numba.cuda.LaunchConfiguration", "A kernel that is ready to launch.", &[]);

impl Object for Configured {
    fn class(&self) -> &'static NativeClass {
        &CONFIGURED
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        args.positional.iter().for_each(|argument| warn_if_scattered(vm, argument));
        let placement = Placement { queue: &self.stream.queue, after: self.stream.is_asynchronous().then_some(&[]) };
        self.dispatcher.launch(vm, Dispatcher::positional(&args)?, None, self.geometry, placement)?;
        Ok(Value::None)
    }
}
