//! The protocol as the page uses it: runs, checks while typing, looks at arrays, and launches from the form.

use ndlab::session::{
    Analysis, ArraySummary, Binding, Checking, Dialect, Document, Event, Fill, KernelSummary, LaunchForm, NewArray,
    Outcome, ParameterKind, Plane, Region, Request, RunOptions, Session, Severity, Target, UsmKind, Window,
};
use ndlab_tests::{Transcript, cases};
use pollster::block_on;

const DOUBLE: &str = "\
import numpy as np
from numba import cuda

@cuda.jit
def double(a, count):
    i = cuda.grid(1)
    if i < count:
        a[i] *= 2

a = np.arange(10, dtype=np.int32)
double[1, 16](a, 4)
";

const RACY: &str = "\
import numpy as np
from numba import cuda

@cuda.jit
def count(total):
    total[0] += 1

total = np.zeros(1, np.int32)
count[2, 32](total)
print('counted')
";

fn on(device: &str) -> RunOptions {
    let mut options = RunOptions::default();
    options.device = Some(device.to_owned());
    options.track_changes = true;
    options
}

struct Page {
    session: Session,
    events: Vec<Event>,
}

impl Page {
    fn running(program: &str, options: RunOptions) -> Self {
        let mut session = Session::new();
        let events = block_on(session.ask(Request::Run { document: Document::new("page.py", program), options }));
        Self { session, events }
    }

    fn ask(&mut self, request: Request) -> Event {
        let mut events = block_on(self.session.ask(request));
        assert_eq!(events.len(), 1, "{events:?}");
        events.remove(0)
    }

    fn transcript(&self) -> Transcript {
        Transcript::of(self.events.clone())
    }

    fn launch(&mut self, form: &LaunchForm) -> Transcript {
        self.events = block_on(self.session.ask(Request::Launch(form.clone())));
        self.transcript()
    }

    fn kernels(&self) -> Vec<KernelSummary> {
        let kernels =
            self.events.iter().find_map(|event| if let Event::Kernels(all) = event { Some(all) } else { None });
        kernels.unwrap().clone()
    }

    fn arrays(&mut self) -> Vec<ArraySummary> {
        let Event::Arrays(arrays) = self.ask(Request::Arrays) else { panic!("no arrays") };
        arrays
    }

    fn window(&mut self, plane: Plane, region: Region) -> Window {
        match self.ask(Request::Window { plane, region }) {
            Event::Window(window) => window,
            other => panic!("{other:?}"),
        }
    }

    /// An array's cells with spaces between, and a star on each that the last launch changed.
    fn cells(&mut self, array: &str) -> String {
        let cells = self.window(Plane::new(array, vec![], 0), Region::ALL).cells;
        let shown = cells.iter().map(|cell| format!("{}{}", cell.text, if cell.changed { "*" } else { "" }));
        shown.collect::<Vec<_>>().join(" ")
    }

    fn check(&mut self, program: &str) -> Analysis {
        let request = Request::Check { revision: 7, document: Document::new("page.py", program) };
        let Event::Checked { revision: 7, analysis } = self.ask(request) else { panic!("not checked") };
        analysis
    }
}

#[test]
fn a_launch_can_be_repeated_and_its_changes_are_marked() {
    for device in ["sim", "vulkan"] {
        let mut page = Page::running(DOUBLE, on(device));
        assert_eq!(page.cells("a"), "0 2* 4* 6* 4 5 6 7 8 9");
        let mut form = page.kernels()[0].form.clone();
        assert_eq!(form.arguments, [Binding::Array("a".into()), Binding::Scalar("4".into())]);
        assert_eq!((&form.global[..], form.local.as_deref()), (&[16][..], Some(&[16][..])));
        form.arguments[1] = Binding::Scalar("2".into());
        page.launch(&form).completed().unwrap();
        assert_eq!(page.launch(&form).launches.len(), 3);
        assert_eq!(page.cells("a"), "0 8* 4 6 4 5 6 7 8 9");
    }
}

#[test]
fn a_file_of_kernels_alone_is_launched_from_the_form_and_as_its_code() {
    let files = [
        (Dialect::Cuda, "from numba import cuda as c\n@c.jit\ndef f(a, by):\n    i, j = c.grid(2)\n    a[i, j] += by"),
        (
            Dialect::Dppy,
            "from numba_dppy import kernel, get_global_id as g\n@kernel\ndef f(a, by):\n    a[g(0), g(1)] += by\n",
        ),
        (
            Dialect::Dpex,
            "import numba_dpex\n@numba_dpex.kernel\ndef f(item, a, by):\n    a[item.get_id(0), item.get_id(1)] += by\n",
        ),
    ];
    for (dialect, file) in files {
        let mut page = Page::running(file, on("sim"));
        let kernel = page.kernels().remove(0);
        let kinds: Vec<_> = kernel.parameters.iter().map(|parameter| parameter.kind.clone()).collect();
        assert_eq!(
            (kernel.dialect, &kinds[..]),
            (dialect, &[ParameterKind::Array { rank: 2 }, ParameterKind::Scalar][..])
        );
        page.launch(&kernel.form).completed().unwrap();

        let table = NewArray { name: "t".into(), dtype: "int16".into(), shape: vec![2, 3], fill: Fill::Range };
        let form = LaunchForm::new("f", vec![Binding::New(table), Binding::Scalar("10".into())], vec![2, 3], None);
        page.launch(&form).completed().unwrap();
        // The form now names the array that it made, which the file must make again.
        let again = page.kernels().remove(0).form;
        assert_eq!(again.arguments[0], Binding::Array("t".into()));
        let Event::LaunchCode(code) = page.ask(Request::LaunchCode(again)) else { panic!("no code") };
        assert_eq!(page.cells("t"), "10* 11* 12* 13* 14* 15*");
        let mut pasted = Page::running(&format!("{file}\n{code}"), on("sim"));
        assert_eq!(pasted.cells("t"), "10* 11* 12* 13* 14* 15*", "{code}");
    }
}

#[test]
fn a_wrong_form_is_reported_and_the_next_launch_works() {
    let mut page = Page::running(DOUBLE, on("sim"));
    let form = |count: &str| {
        LaunchForm::new("double", vec![Binding::Array("a".into()), Binding::Scalar(count.into())], vec![16], None)
    };
    let past_the_end = page.launch(&form("16"));
    assert_eq!(past_the_end.outcome, Some(Outcome::Failed));
    assert_eq!((&*past_the_end.findings[0].code, past_the_end.findings[0].place.unwrap().line), ("out-of-bounds", 8));
    let misspelt = page.launch(&form("tow"));
    assert_eq!((&*misspelt.findings[0].code, misspelt.findings[0].place), ("name", None));
    page.launch(&form("1")).completed().unwrap();
}

#[test]
fn arrays_say_what_and_where_they_are() {
    let program = "import dpnp, numpy\nplain = numpy.zeros((2, 3), 'u1')\nusm = dpnp.ones(5, usm_type='shared')\nn = 1";
    let arrays = Page::running(program, on("sim")).arrays();
    let described: Vec<_> =
        arrays.iter().map(|array| (&*array.name, &*array.dtype, &array.shape[..], array.usm)).collect();
    assert_eq!(described, [("plain", "uint8", &[2, 3][..], None), ("usm", "float64", &[5][..], Some(UsmKind::Shared))]);
}

#[test]
fn windows_are_clipped_and_follow_views() {
    let program = "import numpy as np\ncube = np.arange(24).reshape(2, 3, 4)[:, ::-1]\nrow = np.arange(10) / 2";
    let mut page = Page::running(program, on("sim"));
    let texts = |window: Window| window.cells.into_iter().map(|cell| cell.text).collect::<Vec<_>>();
    let window = page.window(Plane::new("cube", vec![1], 0), Region { row: 1, column: 2, rows: 9, columns: 9 });
    assert_eq!(window.region, Region { row: 1, column: 2, rows: 2, columns: 2 });
    assert_eq!(texts(window), ["18", "19", "14", "15"]);
    let wrapped = page.window(Plane::new("row", vec![], 4), Region { row: 1, column: 1, rows: 5, columns: 2 });
    assert_eq!(texts(wrapped), ["2.5", "3.0", "4.5"]);
    for plane in [Plane::new("cube", vec![2], 0), Plane::new("absent", vec![], 0)] {
        assert!(matches!(page.ask(Request::Window { plane, region: Region::ALL }), Event::Refused(_)));
    }
}

#[test]
fn plots_keep_spikes_and_heat_maps_average() {
    let program = "import numpy as np\nv = np.zeros(1000)\nv[777] = 5\nv[3] = np.nan\nm = np.arange(16.).reshape(4, 4)";
    let mut page = Page::running(program, on("sim"));
    let request = Request::Plot { plane: Plane::new("v", vec![], 0), start: 0, count: u64::MAX, buckets: 10 };
    let Event::Plot(plot) = page.ask(request) else { panic!("no plot") };
    let peaks: Vec<_> = plot.buckets.iter().map(|bucket| bucket.range.unwrap().max).collect();
    assert_eq!(peaks, [0., 0., 0., 0., 0., 0., 0., 5., 0., 0.]);
    let request = Request::HeatMap { plane: Plane::new("m", vec![], 0), region: Region::ALL, width: 2, height: 2 };
    let Event::HeatMap(map) = page.ask(request) else { panic!("no heat map") };
    assert_eq!((&map.values[..], map.range.unwrap().max), (&[2.5, 4.5, 10.5, 12.5][..], 15.0));
}

#[test]
fn an_element_can_be_edited_and_an_array_exported() {
    let mut page = Page::running(DOUBLE, on("vulkan"));
    let set = |value: &str| Request::SetElement { array: "a".into(), index: vec![9], value: value.into() };
    assert!(matches!(page.ask(set("-3")), Event::Arrays(_)));
    assert!(matches!(page.ask(set("3e10")), Event::Refused(_)));
    let Event::File { bytes, .. } = page.ask(Request::ExportCsv { array: "a".into() }) else { panic!("no file") };
    assert_eq!(String::from_utf8(bytes).unwrap(), "0\n2\n4\n6\n4\n5\n6\n7\n8\n-3\n");
}

#[test]
fn checking_finds_kernel_faults_and_leaves_the_run_alone() {
    let mut page = Page::running(DOUBLE, on("sim"));
    let analysis = page.check(&format!("# \u{1f600}\n{}", DOUBLE.replace("a[i] *= 2", "a[j] *= 2")));
    let place = analysis.findings[0].place.unwrap();
    assert_eq!((&*analysis.findings[0].code, place.line, place.column), ("name", 9, 11));
    assert_eq!(place.from as usize, DOUBLE.find("a[i] *=").unwrap() + "a[".len() + "# __\n".len());
    assert_eq!(page.check("def f(:\n").findings[0].code, "syntax");

    // Kernels do not run in a check, so the assertion says nothing.
    let analysis = page.check(&format!("{}assert a[1] == 2\n", DOUBLE.replace("*= 2", "*= 2.0")));
    assert!(analysis.findings.iter().all(|finding| finding.severity != Severity::Error), "{:?}", analysis.findings);
    assert_eq!(analysis.float64_lines, [8]);
    assert!(analysis.types.iter().any(|hover| hover.place.line == 6 && hover.text.contains("int")));
    assert!(page.check("while True: pass").findings.is_empty());
    assert_eq!(page.cells("a"), "0 2* 4* 6* 4 5 6 7 8 9");
}

#[test]
fn completion_follows_imports() {
    let text = "# \u{1f600}\nfrom numba import cuda as gpu\ngpu.to_d\n";
    let units = |text: &str| text.encode_utf16().count() as u32;
    let request = Request::Complete { revision: 0, document: Document::new("", text), offset: units(text) - 1 };
    let Event::Completions { from, completions, .. } = Page::running("", on("sim")).ask(request) else { panic!() };
    assert_eq!(from, units(text) - units("to_d\n"));
    assert!(
        completions.iter().any(|completion| completion.name == "to_device" && completion.signature.contains("stream"))
    );
}

#[test]
fn completion_offers_the_members_of_arrays_and_imported_names() {
    let mut page = Page::running("", on("sim"));
    for (text, wanted) in [("d.copy_to_h", "copy_to_host"), ("from math import erf, sqrt\nsq", "sqrt")] {
        let request = Request::Complete { revision: 0, document: Document::new("", text), offset: text.len() as u32 };
        let Event::Completions { completions, .. } = page.ask(request) else { panic!("no completions") };
        assert_eq!(completions.iter().map(|completion| &*completion.name).collect::<Vec<_>>(), [wanted]);
    }
}

#[test]
fn output_streams_and_stop_ends_an_endless_program() {
    let mut session = Session::new();
    let mut events = Vec::new();
    let document = Document::new("endless.py", "print('early')\nwhile True: pass");
    block_on(session.handle(Request::Run { document, options: on("sim") }, &mut |event| events.push(event)));
    block_on(session.advance(&mut |event| events.push(event)));
    assert!(session.is_busy() && events.contains(&Event::Output("early\n".into())));
    assert_eq!(Transcript::of(block_on(session.ask(Request::Stop))).outcome, Some(Outcome::Stopped));
}

#[test]
fn a_run_on_a_gpu_is_checked_on_the_simulator_when_asked() {
    Page::running(RACY, on("vulkan")).transcript().completed().unwrap();
    let mut options = on("vulkan");
    options.checking = Checking::Always;
    let page = Page::running(RACY, options);
    let run = page.transcript();
    assert!(run.device.starts_with("vulkan"));
    assert_eq!((&*run.stdout, &*run.findings.last().unwrap().code), ("counted\n", "data-race"));
    assert!(matches!(page.events.last(), Some(Event::CheckFinished { .. })));
}

#[test]
fn programs_see_offered_files_and_hand_back_those_they_write() {
    let mut session = Session::new();
    block_on(session.ask(Request::PutFile { name: "in.txt".into(), bytes: b"abc".to_vec() }));
    let program = "with open('out.txt', 'w') as out:\n    out.write(open('in.txt').read().upper())";
    let run = Request::Run { document: Document::new("files.py", program), options: on("sim") };
    assert!(
        block_on(session.ask(run.clone())).contains(&Event::File { name: "out.txt".into(), bytes: b"ABC".to_vec() })
    );
    block_on(session.ask(Request::RemoveFile { name: "in.txt".into() }));
    assert_eq!(Transcript::of(block_on(session.ask(run))).outcome, Some(Outcome::Failed));
}

#[test]
fn a_check_past_its_budget_says_so_and_raises_no_false_alarm() {
    let mut options = on("vulkan");
    options.checking = Checking::Always;
    let page = Page::running(&format!("{DOUBLE}for _ in range(40):\n    double[1, 16](a, 1)\nprint(a[1])"), options);
    let run = page.transcript();
    assert_eq!((&*run.stdout, page.events.last()), ("2\n", Some(&Event::CheckFinished { complete: false })));
    assert!(run.findings.iter().all(|finding| finding.severity == Severity::Note), "{}", run.rendered());
    assert!(run.rendered().contains("only the first 32 launches"));
}

#[test]
fn the_timeline_shows_each_transfer_and_launch() {
    let program =
        DOUBLE.replace("double[1, 16](a, 4)", "d = cuda.to_device(a)\ndouble[1, 16](d, 4)\nb = d.copy_to_host()");
    for device in ["sim", "vulkan"] {
        let page = Page::running(&program, on(device));
        let Some(Event::Timeline(bars)) = page.events.iter().find(|event| matches!(event, Event::Timeline(_))) else {
            panic!("no timeline")
        };
        let mut seen: Vec<_> = bars.iter().map(|bar| format!("{:?} {}{}", bar.kind, bar.name, bar.bytes)).collect();
        seen.sort();
        assert_eq!(seen, ["Launch double0", "ToDevice 40", "ToHost 40"], "{device}");
        let launch = &page.transcript().launches[0];
        assert!(launch.device.starts_with(device) && launch.run_ms.is_some() && launch.compile_ms > 0.0, "{launch:?}");
    }
}

#[test]
fn arrays_inside_a_function_are_shown_and_relaunched_under_their_parameter() {
    let program =
        DOUBLE.replace("a = np.arange(10, dtype=np.int32)\ndouble[1, 16](a, 4)", "double[1, 4](np.arange(4), 3)");
    let mut page = Page::running(&program, on("sim"));
    assert_eq!(page.cells("double.a"), "0 2* 4* 3");
    let form = page.kernels().remove(0).form;
    page.launch(&form).completed().unwrap();
    assert_eq!(page.cells("double.a"), "0 4* 8* 3");
    assert!(matches!(page.ask(Request::LaunchCode(form)), Event::Refused(_)));
}

#[test]
fn sketches_take_any_region_of_any_array() {
    let program = "import numpy as np\nv = np.arange(10)\ne = np.zeros((0, 3))\nz = np.array(3 + 4j)\nrgb = np.ones((4, 6, 3)) * [1, 0.5, 0]";
    let mut page = Page::running(program, on("sim"));
    let mut heat = |array: &str, wrap, region| {
        let request = Request::HeatMap { plane: Plane::new(array, vec![], wrap), region, width: 9, height: 9 };
        let Event::HeatMap(map) = page.ask(request) else { panic!("no heat map of {array}") };
        format!("{:?}", map.values)
    };
    assert_eq!(heat("v", 4, Region { row: 1, column: 1, rows: 9, columns: 2 }), "[5.0, 6.0, 9.0, NaN]");
    assert_eq!(heat("v", u64::MAX, Region { row: 9, column: 9, rows: 9, columns: 9 }), "[]");
    assert_eq!((&*heat("e", 0, Region::ALL), &*heat("z", 0, Region::ALL)), ("[]", "[5.0]"));
    let Event::Picture(picture) = page.ask(Request::Picture { array: "rgb".into(), width: 3, height: 3 }) else {
        panic!("no picture")
    };
    assert_eq!((picture.width, picture.height, &picture.rgba[..4]), (3, 2, &[255, 128, 0, 255][..]));
}

#[test]
fn a_launch_without_its_arguments_is_pointed_out() {
    let run = Page::running(&DOUBLE.replace("](a, 4)", "]"), on("sim")).transcript();
    assert_eq!((&*run.findings[0].code, run.findings[0].severity), ("launch", Severity::Warning));
}

#[test]
fn right_programs_get_no_error_while_typed_and_their_forms_launch() {
    let is_chosen = |name: &str| ["core/", "dppy/"].iter().any(|group| name.starts_with(group));
    for case in cases().into_iter().filter(|case| is_chosen(&case.name)) {
        let mut page = Page::running(&case.program, on("sim"));
        if page.transcript().completed().is_err() || case.program.contains("pytest.raises") {
            continue;
        }
        let errors = page.check(&case.program).findings.into_iter().filter(|found| found.severity == Severity::Error);
        assert_eq!(errors.map(|error| error.rendered).collect::<String>(), "", "{}", case.name);
        let launched = page.transcript().launches;
        for kernel in page.kernels().iter().filter(|kernel| launched.iter().any(|launch| launch.kernel == kernel.name))
        {
            // A second launch may meet values that the kernel cannot take, but the form itself must be right.
            let again = page.launch(&kernel.form);
            let is_of_form = |code: &str| ["name", "type", "launch", "syntax", "value"].contains(&code);
            let faults =
                again.findings.iter().filter(|found| found.severity == Severity::Error && is_of_form(&found.code));
            assert!(again.outcome.is_some() && faults.count() == 0, "{}: {:?}", case.name, page.events.first());
        }
    }
}

#[test]
fn a_check_compiles_kernels_that_nothing_launches() {
    let kernels = DOUBLE.split("a = np").next().unwrap();
    let mut page = Page::running("", on("sim"));
    assert!(page.check(kernels).findings.is_empty());
    assert_eq!(page.check(&kernels.replace("cuda.grid", "cuda.grit")).findings[0].place.unwrap().line, 6);
}

#[test]
fn kernels_that_print_without_end_meet_the_limit() {
    let shout = format!("@cuda.jit\ndef shout():\n    print('{}')\nwhile True: shout[1, 256]()", "x".repeat(999));
    let run = Page::running(&format!("from numba import cuda\n{shout}"), on("sim")).transcript();
    assert_eq!((&*run.findings[0].code, run.findings[0].place.unwrap().line), ("limit", 5));
}

/// Emulated 64-bit values are pairs of words, handled by the prelude's functions; native ones have types of their own.
#[test]
fn ordinary_float32_kernels_have_no_64_bit_arithmetic() {
    let marks = |program: &str| {
        let document = Document::new("case.py", program);
        let request = Request::EmitFirst { document, options: on("sim"), kernel: None, target: Target::Wgsl };
        let events = block_on(Session::new().ask(request));
        let Some(Event::Emitted(emitted)) = events.last() else { panic!("{events:?}") };
        let wgsl = String::from_utf8(emitted.code.clone()).unwrap();
        assert!(wgsl.contains("@compute"));
        ["i64", "u64", "f64", "int64", "float64", "_high", "_hi"].into_iter().filter(|mark| wgsl.contains(mark)).count()
    };
    let program = |name: &str| cases().into_iter().find(|case| case.name == name).unwrap().program;
    assert_eq!(marks(&program("core/vector-add")), 0);
    assert_eq!(marks(&program("core/tiled-matmul")), 0);
    assert_ne!(marks(&program("numbers/hash-and-lcg-64")), 0, "the marks no longer show 64-bit arithmetic");
}
