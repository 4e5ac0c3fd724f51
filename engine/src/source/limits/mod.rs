//! Every bound on what a program may ask for. The tables of `docs/limits.md` are written from these.

#[cfg(test)]
mod page;

macro_rules! limits {
    ($($topic:literal { $(#[doc = $meaning:literal] $name:ident: $type:ty = $value:expr;)* })*) => {
        $($(#[doc = $meaning] pub(crate) const $name: $type = $value;)*)*

        #[cfg(test)]
        const TOPICS: &[(&str, &[page::Limit])] =
            &[$(($topic, &[$(page::Limit { name: stringify!($name), meaning: $meaning, value: &$name }),*])),*];
    };
}

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
pub(crate) const ARRAY_BYTES: u64 = if IN_BROWSER { WEB_ARRAY_BYTES } else { NATIVE_ARRAY_BYTES };
pub(crate) const TOTAL_ARRAY_BYTES: u64 = if IN_BROWSER { WEB_TOTAL_ARRAY_BYTES } else { NATIVE_TOTAL_ARRAY_BYTES };

limits! {
    "Source text" {
        /// Bytes of source text.
        SOURCE_BYTES: usize = 1 << 20;
        /// Brackets within brackets and blocks within blocks, as the parser counts them.
        PARSER_NESTING: u16 = 64;
        /// Depth of the syntax tree, where each operator of a chain and each `elif` is a level.
        SYNTAX_NESTING: usize = 200;
        /// Operators in one expression, counted before it is parsed.
        OPERATOR_CHAIN: usize = 2000;
    }

    "Host code" {
        /// Calls within calls in host code, until `sys.setrecursionlimit` changes it.
        DEFAULT_CALL_DEPTH: usize = 1000;
        /// The most that `sys.setrecursionlimit` grants.
        CALL_DEPTH: usize = 100_000;
        /// Items of one list, tuple, dict or set.
        CONTAINER_ITEMS: usize = 1 << 24;
        /// Bytes of one `str` or `bytes`.
        STRING_BYTES: usize = 1 << 28;
        /// Bytes that all of a program's lists, dicts, sets and strings take together. Arrays are counted apart.
        VALUE_BYTES: usize = 1 << 30;
        /// Values within values that printing, comparing and hashing follow, and iterators over iterators.
        VALUE_NESTING: usize = 200;
        /// Items that printing, comparing or hashing one value may visit.
        VALUE_VISITS: usize = CONTAINER_ITEMS + (1 << 16);
        /// Bits of an integer in host code.
        INTEGER_BITS: u64 = 1 << 20;
        /// Digits of an integer that is read from or written as decimal text. CPython has the same limit.
        INTEGER_DIGITS: usize = 4300;
        /// Bits of the exponent and of the modulus of a three-argument `pow`.
        MODULAR_BITS: u64 = 8192;
        /// The width or the precision in a format.
        FORMAT_WIDTH: usize = 60_000;
        /// The ancestors of one class.
        CLASS_ANCESTORS: usize = 100;
        /// Bytes that one run may print.
        OUTPUT_BYTES: usize = 8 << 20;
        /// Bytes of a diagnostic's message. The rest is cut off.
        MESSAGE_BYTES: usize = 64 << 10;
    }

    "Arrays, files and figures" {
        /// Bytes of one array.
        NATIVE_ARRAY_BYTES: u64 = 1 << 33;
        /// Bytes of all the arrays in host memory at one time.
        NATIVE_TOTAL_ARRAY_BYTES: u64 = 1 << 34;
        /// Bytes of one array in a browser, where WebAssembly has 4 GiB for everything.
        WEB_ARRAY_BYTES: u64 = 1 << 30;
        /// Bytes of all the arrays in a browser.
        WEB_TOTAL_ARRAY_BYTES: u64 = 3 << 30;
        /// Axes of an array, as in NumPy.
        ARRAY_AXES: usize = 64;
        /// Elements of one array that are printed, when a raised `threshold` stops NumPy from summarising it.
        PRINTED_ELEMENTS: usize = 1 << 21;
        /// Multiplications in one matrix product on the host: two square matrices of side 4,096.
        MATRIX_PRODUCT_TERMS: u64 = 1 << 36;
        /// Bytes of a `.npz` file once unpacked.
        UNPACKED_NPZ_BYTES: u64 = 1 << 29;
        /// Files that a run with no folder writes.
        WRITTEN_FILES: usize = 256;
        /// Bytes of all those files.
        WRITTEN_FILE_BYTES: usize = 1 << 28;
        /// Plots of one figure.
        FIGURE_PLOTS: usize = 1 << 12;
        /// Lines, bins, contour levels or ticks that one call adds to a plot.
        PLOT_PARTS: usize = 1 << 20;
        /// Pixels of one figure or image file.
        PICTURE_PIXELS: usize = 1 << 25;
        /// Pixels that drawing one figure may touch, each as often as it is drawn over.
        PAINTED_PIXELS: u64 = 1 << 28;
    }

    "Python kernels" {
        /// Statements, expressions and inlined calls within one another in a kernel.
        KERNEL_NESTING: usize = 256;
        /// Statements and expressions that the Python front end may visit for one kernel, over all its passes.
        KERNEL_LOWERING_STEPS: usize = 500_000;
        /// Scalar values in a Python kernel once its functions are inlined.
        KERNEL_VALUES: usize = 60_000;
        /// Passes over a kernel until the types of its variables settle.
        INFERENCE_PASSES: usize = 100;
        /// Numbers and other parts in one tuple of a kernel.
        KERNEL_TUPLE_LENGTH: usize = 4096;
        /// Tuples within tuples, in a kernel or a signature.
        KERNEL_TUPLE_NESTING: usize = 16;
        /// Values within values, and functions within functions, that a kernel captures.
        CAPTURE_NESTING: usize = 48;
        /// Values that one kernel captures, those of its device functions included.
        CAPTURED_VALUES: usize = 1 << 16;
        /// Bytes of an array that a kernel captures and does not take as an argument.
        CAPTURED_ARRAY_BYTES: usize = 1 << 20;
    }

    "C kernels and templates" {
        /// Blocks within blocks in a template.
        TEMPLATE_NESTING: usize = 20;
        /// Tokens that the macros of one C program may read and produce.
        C_MACRO_TOKENS: usize = 1 << 20;
        /// Macros within the bodies or the arguments of macros.
        C_MACRO_NESTING: usize = 64;
        /// Depth of C's syntax tree and of its types, where each bracket, block and `else if` is a level.
        C_NESTING: usize = 160;
        /// The same depth, once functions are inlined into their callers.
        C_INLINED_NESTING: usize = 320;
        /// Operations of one C kernel, once functions are inlined.
        C_KERNEL_OPERATIONS: usize = 1 << 19;
        /// Bytes of one C variable.
        C_OBJECT_BYTES: u32 = 1 << 24;
        /// Bytes of a struct that is copied whole.
        C_VALUE_BYTES: u32 = 1 << 14;
        /// Times that a C kernel is read to learn where its pointers can point.
        C_POINTER_ROUNDS: usize = 32;
        /// Variables and arrays that one C pointer may point into.
        C_POINTER_TARGETS: usize = 32;
        /// The width and the precision of one `printf` conversion.
        PRINTF_WIDTH: usize = 1024;
    }

    "Launches" {
        /// Elements of an array that a kernel sees, and work-items along one axis: both are indexed in 32 bits.
        KERNEL_EXTENT: u64 = i32::MAX as u64;
        /// Work-items of one launch.
        LAUNCH_WORK_ITEMS: u64 = 1 << 42;
        /// Iterations that a work-item may spend in loops whose length cannot be proved.
        LOOP_FUEL: u32 = 1 << 27;
        /// Dispatches into which one launch may be cut.
        LAUNCH_DISPATCHES: u64 = 1 << 20;
        /// 32-bit words of `print` output that kernels may leave on a GPU between two read-backs.
        PRINT_LOG_WORDS: u32 = 1 << 18;
        /// Bytes of private arrays for one work-item on a GPU, which is what WGSL promises.
        GPU_PRIVATE_BYTES: u64 = 8192;
        /// Blocks within blocks in a shader. Chromium refuses a few more.
        SHADER_NESTING: usize = 56;
        /// Bytes of local memory for one group on the simulator.
        SIM_LOCAL_BYTES: u64 = 1 << 16;
        /// Bytes of private arrays for one work-item on the simulator.
        SIM_PRIVATE_BYTES: u64 = 1 << 17;
        /// Bytes of the simulator's state for all the groups that wait for each other.
        SIM_RESIDENT_BYTES: usize = 1 << 29;
        /// Bytes that one launch on the simulator may print.
        SIM_PRINT_BYTES: usize = 1 << 22;
    }

    "Lessons and grading" {
        /// Bytes of a lesson file.
        LESSON_BYTES: usize = 1 << 20;
        /// Lists, quotations and emphasis within each other, in a lesson's text.
        LESSON_NESTING: usize = 32;
        /// Lines, and columns, of a lesson's picture.
        PICTURE_SIDE: usize = 64;
        /// Inputs that one lesson may try.
        GRADED_INPUTS: i64 = 100;
        /// Copies of its data that a graded program may make for one input.
        GRADED_COPIES: u32 = 100;
        /// Bytes of a graded program's output that its verdict keeps.
        GRADED_OUTPUT_BYTES: usize = 4096;
    }

    "Budgets of the checker" {
        /// Launches of one kernel on a GPU that the simulator repeats, when asked to check them.
        CHECKED_GPU_LAUNCHES: u32 = 32;
        /// Instructions, each for a wave of 32 work-items, after which the check of such a launch ends with a sample.
        CHECKED_GPU_WORK: u64 = 1 << 22;
        /// Seconds after which the simulator stops checking a run that used a GPU.
        BACKGROUND_CHECK_SECONDS: u64 = 20;
        /// Seconds of host code that a check while typing runs, to learn the types of each kernel's arguments.
        REHEARSAL_SECONDS: f64 = 0.4;
        /// Instructions that the simulator runs after an index is out of bounds, to count the others that are.
        WORK_AFTER_FAULT: u64 = 1 << 18;
        /// Unordered accesses to one cell that the checker remembers, in a kernel with warp barriers or locks.
        RACE_WITNESSES: usize = 64;
        /// Pairs of racing work-items that one finding counts.
        COUNTED_RACES: usize = 10_000;
        /// Atomic writes after a fence that the checker follows in one launch.
        CHECKED_RELEASES: usize = 1 << 21;
        /// Chains of unfinished commands, with no order between them, that the checker follows on one device.
        UNORDERED_COMMANDS: usize = 256;
        /// Uses of one allocation by unfinished commands that the checker remembers.
        UNFINISHED_USES: usize = 64;
        /// Different warnings and notes that one run reports; later ones are dropped.
        REPORTED_WARNINGS: usize = 200;
    }

    "Budgets of the debugger and the profile" {
        /// Launches of a run whose inputs are kept for the debugger.
        RECORDED_LAUNCHES: usize = 256;
        /// Launches of one kernel that are kept although they find nothing new.
        RECORDED_LAUNCHES_OF_KERNEL: u64 = 16;
        /// Bytes of the inputs of all those launches.
        RECORDED_BYTES: u64 = 1 << 28;
        /// Profiles of a run. Past this, a kernel's launches are summed whatever their shape.
        PROFILES: usize = 256;
        /// Instructions after which the profile of a recorded launch ends with a sample.
        QUICK_PROFILE_WORK: u64 = 1 << 21;
        /// The same, when asked to count them all.
        FULL_PROFILE_WORK: u64 = 1 << 28;
        /// Instructions of earlier groups that the debugger replays before it runs a group alone.
        EARLIER_GROUPS_WORK: u64 = 1 << 22;
        /// Instructions of a launch that are searched for a cell's accesses, or for a breakpoint.
        TRACE_WORK: u64 = 1 << 24;
        /// Values that are followed to find what a cell came from.
        TRACED_VALUES: usize = 1 << 22;
        /// Instructions after which the debugger follows a group no further.
        DEBUG_WORK: u64 = 1 << 22;
        /// The same, in steps.
        DEBUG_STEPS: usize = 1 << 18;
        /// The same, in changes to global memory.
        DEBUG_CHANGES: usize = 1 << 21;
        /// Checkpoints along the life of one group.
        CHECKPOINTS: usize = 256;
        /// Bytes of those checkpoints.
        CHECKPOINT_BYTES: usize = 1 << 27;
    }

    "What the page keeps and shows" {
        /// Launches and transfers that the timeline holds. The oldest makes room.
        TIMELINE_ENTRIES: usize = 10_000;
        /// Launches that a run's list holds. The oldest makes room.
        LISTED_LAUNCHES: usize = 1000;
        /// Figures that a run keeps. The oldest makes room.
        SHOWN_FIGURES: usize = 64;
        /// Bytes that a run in the page copies, so that the cells which its last launch changed can be marked.
        CHANGE_TRACKING_BYTES: usize = 1 << 29;
        /// What the least of those copies counts as, which bounds their number.
        CHANGE_TRACKING_LEAST_COPY: usize = 1 << 18;
        /// Cells in one window of an array.
        WINDOW_CELLS: u64 = 1 << 16;
        /// Strokes of a plot, and pixels along each side of a heat map or a picture.
        SKETCH_SIDE: u32 = 4096;
        /// Pixels along a side of a live function's frame. A larger array is scaled down.
        FRAME_SIDE: u32 = 1024;
    }

    "Caches and other bounds that change no result" {
        /// Kernels that one context keeps compiled. The oldest makes room.
        CACHED_KERNELS: usize = 1024;
        /// Launch sizes and integer arguments for which one kernel remembers its plan. A plan is cheap to make again.
        CACHED_PLANS: usize = 4096;
        /// C programs that one run keeps compiled. The oldest makes room.
        CACHED_C_PROGRAMS: usize = 256;
        /// Array operations that may wait to be fused before they are computed.
        FUSED_OPERATIONS: usize = 128;
        /// Operations and operands under one fused operation, counting shared ones each time.
        FUSED_WEIGHT: usize = 256;
        /// Pairs of lines that are compared to find where a computed string of C was written.
        MATCHED_LINES: usize = 1 << 20;
        /// Loops of the host machine inside natives. Deeper calls cost a replay, so no program meets this limit.
        NESTED_LOOPS: usize = 8;
    }
}
