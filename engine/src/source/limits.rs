//! Every bound on what a program may ask for. `docs/limits.md` lists them for users.

/// Bytes of source text.
pub(crate) const SOURCE_BYTES: usize = 1 << 20;

/// Elements of an array that a kernel sees, and work-items along one axis: both are indexed in 32 bits.
pub(crate) const KERNEL_EXTENT: u64 = i32::MAX as u64;

/// Iterations that a work-item may spend in loops whose length cannot be proved.
pub(crate) const LOOP_FUEL: u32 = 1 << 27;

/// 32-bit words of `print` output that kernels may leave on a GPU between two read-backs.
pub(crate) const PRINT_LOG_WORDS: u32 = 1 << 18;

/// Bytes of private arrays for one work-item on a GPU, which is what WGSL promises.
pub(crate) const GPU_PRIVATE_BYTES: u64 = 8192;

/// Blocks within blocks in a shader. Chromium refuses a few more.
pub(crate) const SHADER_NESTING: usize = 56;

/// Bytes of one array. WebAssembly has 4 GiB for everything.
pub(crate) const ARRAY_BYTES: u64 = if cfg!(target_arch = "wasm32") { 1 << 30 } else { 1 << 33 };

/// Bytes of all the arrays in host memory at one time.
pub(crate) const TOTAL_ARRAY_BYTES: u64 = if cfg!(target_arch = "wasm32") { 3 << 30 } else { 1 << 34 };

/// Axes of an array, as in NumPy.
pub(crate) const ARRAY_AXES: usize = 64;

/// Kernels that one context keeps compiled. The oldest makes room.
pub(crate) const CACHED_KERNELS: usize = 1024;

/// Launches and transfers that the timeline holds. The oldest makes room.
pub(crate) const TIMELINE_ENTRIES: usize = 10_000;

/// Chains of unfinished commands, with no order between them, that the checker follows on one device.
pub(crate) const UNORDERED_COMMANDS: usize = 256;

/// Uses of one allocation by unfinished commands that the checker remembers.
pub(crate) const UNFINISHED_USES: usize = 64;

/// Launches of one kernel on a GPU that the simulator repeats, when asked to check them.
pub(crate) const CHECKED_GPU_LAUNCHES: u32 = 32;

/// Instructions, each for a wave of 32 work-items, after which the check of such a launch ends with a sample.
pub(crate) const CHECKED_GPU_WORK: u64 = 1 << 22;

/// Bytes of local memory for one group on the simulator.
pub(crate) const SIM_LOCAL_BYTES: u64 = 1 << 16;

/// Bytes of private arrays for one work-item on the simulator.
pub(crate) const SIM_PRIVATE_BYTES: u64 = 1 << 17;

/// Bytes of the simulator's state for all the groups that wait for each other.
pub(crate) const SIM_RESIDENT_BYTES: usize = 1 << 29;

/// Bytes that one launch on the simulator may print.
pub(crate) const SIM_PRINT_BYTES: usize = 1 << 22;

/// Instructions that the simulator runs after an index is out of bounds, to count the others that are.
pub(crate) const WORK_AFTER_FAULT: u64 = 1 << 18;

/// Unordered accesses to one cell that the checker remembers, in a kernel with warp barriers or locks.
pub(crate) const RACE_WITNESSES: usize = 64;

/// Pairs of racing work-items that one finding counts.
pub(crate) const COUNTED_RACES: usize = 10_000;

/// Atomic writes after a fence that the checker follows in one launch.
pub(crate) const CHECKED_RELEASES: usize = 1 << 21;

/// Launches of a run whose inputs are kept for the debugger.
pub(crate) const RECORDED_LAUNCHES: usize = 256;

/// Launches of one kernel that are kept although they find nothing new.
pub(crate) const RECORDED_LAUNCHES_OF_KERNEL: u64 = 16;

/// Bytes of the inputs of all those launches.
pub(crate) const RECORDED_BYTES: u64 = 1 << 28;

/// Profiles of a run. Past this, a kernel's launches are summed whatever their shape.
pub(crate) const PROFILES: usize = 256;

/// Instructions after which the profile of a recorded launch ends with a sample: at first, and when asked for all.
pub(crate) const QUICK_PROFILE_WORK: u64 = 1 << 21;
pub(crate) const FULL_PROFILE_WORK: u64 = 1 << 28;

/// Instructions of earlier groups that the debugger replays before it runs a group alone.
pub(crate) const EARLIER_GROUPS_WORK: u64 = 1 << 22;

/// Instructions of a launch that are searched for a cell's accesses, or for a breakpoint.
pub(crate) const TRACE_WORK: u64 = 1 << 24;

/// Instructions, steps and changes to global memory after which the debugger follows a group no further.
pub(crate) const DEBUG_WORK: u64 = 1 << 22;
pub(crate) const DEBUG_STEPS: usize = 1 << 18;
pub(crate) const DEBUG_CHANGES: usize = 1 << 21;

/// Checkpoints along the life of one group, and their bytes.
pub(crate) const CHECKPOINTS: usize = 256;
pub(crate) const CHECKPOINT_BYTES: usize = 1 << 27;

/// Values that are followed to find what a cell came from.
pub(crate) const TRACED_VALUES: usize = 1 << 22;

/// The width and the precision of one `printf` conversion.
pub(crate) const PRINTF_WIDTH: usize = 1024;

/// Brackets within brackets and blocks within blocks, as the parser counts them.
pub(crate) const PARSER_NESTING: u16 = 64;

/// Depth of the syntax tree, where each operator of a chain and each `elif` is a level.
pub(crate) const SYNTAX_NESTING: usize = 200;

/// Operators in one expression, counted before it is parsed.
pub(crate) const OPERATOR_CHAIN: usize = 2000;

/// Digits of an integer that is read from or written as decimal text. CPython has the same limit.
pub(crate) const INTEGER_DIGITS: usize = 4300;

/// Items of one list, tuple, dict or set.
pub(crate) const CONTAINER_ITEMS: usize = 1 << 24;

/// Bytes of one `str` or `bytes`.
pub(crate) const STRING_BYTES: usize = 1 << 28;
/// Numbers and other parts in one tuple of a kernel.
pub(crate) const KERNEL_TUPLE_LENGTH: usize = 4096;

/// Tuples within tuples, in a kernel or a signature.
pub(crate) const KERNEL_TUPLE_NESTING: usize = 16;

/// Elements of one array that are printed, when a raised `threshold` stops NumPy from summarising it.
pub(crate) const PRINTED_ELEMENTS: usize = 1 << 21;

/// Multiplications in one matrix product on the host: two square matrices of side 4,096.
pub(crate) const MATRIX_PRODUCT_TERMS: u64 = 1 << 36;

/// Bytes of a `.npz` file once unpacked.
pub(crate) const UNPACKED_NPZ_BYTES: u64 = 1 << 29;
/// Launch sizes and integer arguments for which one kernel remembers its plan. A plan is cheap to make again.
pub(crate) const CACHED_PLANS: usize = 4096;

/// Dispatches into which one launch may be cut.
pub(crate) const LAUNCH_DISPATCHES: u64 = 1 << 20;
/// Values within values, and functions within functions, that a kernel captures.
pub(crate) const CAPTURE_NESTING: usize = 48;

/// Values that one kernel captures, those of its device functions included.
pub(crate) const CAPTURED_VALUES: usize = 1 << 16;

/// Bytes of an array that a kernel captures and does not take as an argument.
pub(crate) const CAPTURED_ARRAY_BYTES: usize = 1 << 20;

/// Launches that a run's list holds. The oldest makes room.
pub(crate) const LISTED_LAUNCHES: usize = 1000;

/// Bytes that a run in the page copies, so that the cells which its last launch changed can be marked.
pub(crate) const CHANGE_TRACKING_BYTES: usize = 1 << 29;

/// What the least of those copies counts as, which bounds their number.
pub(crate) const CHANGE_TRACKING_LEAST_COPY: usize = 1 << 18;

/// Files that a run with no folder writes.
pub(crate) const WRITTEN_FILES: usize = 256;

/// Bytes of all those files.
pub(crate) const WRITTEN_FILE_BYTES: usize = 1 << 28;

/// Seconds after which the simulator stops checking a run that used a GPU.
pub(crate) const BACKGROUND_CHECK_SECONDS: u64 = 20;

/// Seconds of host code that a check while typing runs, to learn the types of each kernel's arguments.
pub(crate) const REHEARSAL_SECONDS: f64 = 0.4;

/// Cells in one window of an array.
pub(crate) const WINDOW_CELLS: u64 = 1 << 16;

/// Strokes of a plot, and pixels along each side of a heat map or a picture.
pub(crate) const SKETCH_SIDE: u32 = 4096;

/// Pixels along a side of a live function's frame. A larger array is scaled down.
pub(crate) const FRAME_SIDE: u32 = 1024;

/// Statements, expressions and inlined calls within one another in a kernel.
pub(crate) const KERNEL_NESTING: usize = 256;

/// Statements and expressions that the Python front end may visit for one kernel, over all its passes.
pub(crate) const KERNEL_LOWERING_STEPS: usize = 500_000;

/// Scalar values in a Python kernel once its functions are inlined.
pub(crate) const KERNEL_VALUES: usize = 60_000;

/// Passes over a kernel until the types of its variables settle.
pub(crate) const INFERENCE_PASSES: usize = 100;
/// Pixels of one figure or image file.
pub(crate) const PICTURE_PIXELS: usize = 1 << 25;

/// Pixels that drawing one figure may touch, each as often as it is drawn over.
pub(crate) const PAINTED_PIXELS: u64 = 1 << 28;

/// Figures that a run keeps. The oldest makes room.
pub(crate) const SHOWN_FIGURES: usize = 64;
/// Tokens that the macros of one C program may read and produce.
pub(crate) const C_MACRO_TOKENS: usize = 1 << 20;

/// Macros within the bodies or the arguments of macros.
pub(crate) const C_MACRO_NESTING: usize = 64;

/// Depth of C's syntax tree and of its types, where each bracket, block and `else if` is a level.
pub(crate) const C_NESTING: usize = 160;

/// The same depth, once functions are inlined into their callers.
pub(crate) const C_INLINED_NESTING: usize = 320;

/// Operations of one C kernel, once functions are inlined.
pub(crate) const C_KERNEL_OPERATIONS: usize = 1 << 19;

/// Bytes of one C variable.
pub(crate) const C_OBJECT_BYTES: u32 = 1 << 24;

/// Bytes of a struct that is copied whole.
pub(crate) const C_VALUE_BYTES: u32 = 1 << 14;

/// Times that a C kernel is read to learn where its pointers can point.
pub(crate) const C_POINTER_ROUNDS: usize = 32;

/// Variables and arrays that one C pointer may point into.
pub(crate) const C_POINTER_TARGETS: usize = 32;
/// Bytes of a lesson file.
pub(crate) const LESSON_BYTES: usize = 1 << 20;

/// Lists, quotations and emphasis within each other, in a lesson's text.
pub(crate) const LESSON_NESTING: usize = 32;

/// Lines, and columns, of a lesson's picture.
pub(crate) const PICTURE_SIDE: usize = 64;

/// Inputs that one lesson may try.
pub(crate) const GRADED_INPUTS: i64 = 100;

/// Copies of its data that a graded program may make for one input.
pub(crate) const GRADED_COPIES: u32 = 100;

/// Bytes of a graded program's output that its verdict keeps.
pub(crate) const GRADED_OUTPUT_BYTES: usize = 4096;

/// Bytes that all of a program's lists, dicts, sets and strings take together. Arrays are counted apart.
pub(crate) const VALUE_BYTES: usize = 1 << 30;

/// Bits of an integer in host code.
pub(crate) const INTEGER_BITS: u64 = 1 << 20;

/// Calls within calls in host code, until `sys.setrecursionlimit` changes it.
pub(crate) const DEFAULT_CALL_DEPTH: usize = 1000;

/// The most that `sys.setrecursionlimit` grants.
pub(crate) const CALL_DEPTH: usize = 100_000;

/// Values within values that printing, comparing and hashing follow, and iterators over iterators.
pub(crate) const VALUE_NESTING: usize = 200;

/// Loops of the host machine inside natives. Deeper calls cost a replay, not stack, so no program meets this limit.
pub(crate) const NESTED_LOOPS: usize = 8;

/// Bytes that one run may print.
pub(crate) const OUTPUT_BYTES: usize = 8 << 20;

/// Different warnings and notes that one run reports; later ones are dropped.
pub(crate) const REPORTED_WARNINGS: usize = 200;

/// Items that printing, comparing or hashing one value may visit.
pub(crate) const VALUE_VISITS: usize = CONTAINER_ITEMS + (1 << 16);

/// Bits of the exponent and of the modulus of a three-argument `pow`.
pub(crate) const MODULAR_BITS: u64 = 8192;

/// The width or the precision in a format.
pub(crate) const FORMAT_WIDTH: usize = 60_000;

/// The ancestors of one class.
pub(crate) const CLASS_ANCESTORS: usize = 100;

/// Array operations that may wait to be fused before they are computed.
pub(crate) const FUSED_OPERATIONS: usize = 128;

/// Operations and operands under one fused operation, counting shared ones each time.
pub(crate) const FUSED_WEIGHT: usize = 256;
/// Blocks within blocks in a template.
pub(crate) const TEMPLATE_NESTING: usize = 20;

/// C programs that one run keeps compiled. The oldest makes room.
pub(crate) const CACHED_C_PROGRAMS: usize = 256;

/// Pairs of lines that are compared to find where a computed string of C was written.
pub(crate) const MATCHED_LINES: usize = 1 << 20;
