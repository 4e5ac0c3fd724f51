//! For each reader of users' text: where its seeds come from, how they are damaged, and how it is fed.

use std::fs;
use std::ops::Range;

use ndlab::session::lesson::Lesson;
use ndlab::session::{Document, Event, Request, RunOptions, Session, Submission, Target as Language};
use ndlab_tests::{Transcript, programs};
use pollster::block_on;

use crate::link::{self, Link};
use crate::mutate::{Random, Vocabulary, mutate};

/// Whether the input was accepted, or the fault that it found.
type Verdict = Result<bool, String>;

pub struct Target {
    pub name: &'static str,
    pub seeds: fn() -> Vec<String>,
    pub damage: fn(&mut Random, &[String]) -> String,
    pub feed: fn(&mut Session, &str) -> Verdict,
}

pub static TARGETS: [Target; 7] = [
    Target {
        name: "host",
        seeds: || sources("host", ""),
        damage: |random, seeds| anywhere(random, seeds, &HOST),
        feed: run,
    },
    Target {
        name: "kernel",
        seeds: || [sources("cases", "@cuda.jit"), sources("cases", ".kernel"), sources("cases", "jit\n")].concat(),
        damage: |random, seeds| within(random, seeds, decorated_functions, &KERNEL),
        feed: run,
    },
    Target {
        name: "c",
        seeds: || sources("cases", "KERNEL void"),
        damage: |random, seeds| within(random, seeds, long_strings, &C),
        feed: run,
    },
    Target {
        name: "template",
        seeds: || sources("cases", "${"),
        damage: |random, seeds| within(random, seeds, long_strings, &TEMPLATE),
        feed: run,
    },
    Target {
        name: "filter",
        seeds: || ["sim", "sim:gpu:0", "opencl:cpu", "gpu:1", "level_zero:gpu:0,sim:cpu", "0"].map(Into::into).into(),
        damage: |random, seeds| anywhere(random, seeds, &FILTER),
        feed: select,
    },
    Target { name: "link", seeds: links, damage: damage_link, feed: open_link },
    Target { name: "lesson", seeds: lessons, damage: |random, seeds| anywhere(random, seeds, &LESSON), feed: study },
];

const SECONDS: f64 = 0.3;

const HOST: Vocabulary = Vocabulary {
    operands: &[
        "None",
        "''",
        "'é'",
        "b''",
        "()",
        "[]",
        "{}",
        "[@]",
        "(@, @)",
        "{@: @}",
        "-@",
        "@[::-1]",
        "@()",
        "*@",
        "1j",
        "float('nan')",
        "range(-9, 2**62)",
        "slice(@)",
        "type(@)",
        "iter(@)",
        "lambda *a: @",
        "f'{@!r:>{@}}'",
        "True",
    ],
    lines: &[
        "del @",
        "@ = @, @",
        "@ += @",
        "@.clear()",
        "return",
        "yield @",
        "raise @",
        "global @",
        "break",
        "%time @",
    ],
};

const KERNEL: Vocabulary = Vocabulary {
    operands: &[
        "None",
        "True",
        "'s'",
        "1j",
        "(@, @)",
        "()",
        "-@",
        "~@",
        "(not @)",
        "@[0]",
        "@[-1]",
        "@[1:]",
        "@[::-1]",
        "@[0, 0]",
        "@.shape",
        "@.size",
        "len(@)",
        "int(@)",
        "float(@)",
        "abs(@)",
        "min(@, 1)",
        "round(@)",
        "@.real",
        "np.uint8(@)",
        "np.float16(@)",
        "np.uint64(@)",
        "(@ if @ else 0.5)",
        "(@ and @)",
        "(w := @)",
        "@()",
    ],
    lines: &[
        "return",
        "return @",
        "break",
        "continue",
        "@ = 0.5",
        "@ = (@, @)",
        "@ += @",
        "@, w = @",
        "print(@)",
        "assert @",
        "if @:\n    return",
        "while @:\n    pass",
        "for @ in range(@):\n    continue",
        "for w in @:\n    @ = w",
        "cuda.syncthreads()",
        "if @:\n    cuda.syncthreads()",
        "cuda.atomic.add(@, 0, 1)",
        "@ = cuda.shared.array(3, np.int8)",
        "@ = cuda.local.array((2, 0), np.float64)",
    ],
};

const C: Vocabulary = Vocabulary {
    operands: &[
        "*@",
        "&@",
        "@++",
        "--@",
        "!@",
        "@[0]",
        "@.x",
        "@->x",
        "(char)@",
        "(double)@",
        "(float2)@",
        "(int *)@",
        "@()",
        "sizeof(@)",
        "(@ ? @ : 1.0f)",
        "(@, @)",
        "(@ = 1)",
        "0xffffffffffffffffUL",
        "'a'",
        "void",
        "struct",
        "@ ## @",
    ],
    lines: &[
        "return;",
        "break;",
        "continue;",
        "LOCAL_BARRIER;",
        "int @[0];",
        "int @[2][3] = {{1}, 2};",
        "LOCAL_MEM char @[5];",
        "struct @ { struct @ a; } s;",
        "typedef int @;",
        "switch (@) { case 1: default: ; }",
        "do { } while (@);",
        "for (;;) { }",
        "#define @ @ @",
        "#define @(...) #__VA_ARGS__",
        "#if @ / 0",
        "#else",
        "#endif",
        "#undef @",
        "/*",
    ],
};

const TEMPLATE: Vocabulary = Vocabulary {
    operands: &["${@}", "${@()}", "${'}'}", "${", "${@ | n}", "<% @ %>", "%>", "${{1: 2}[1]}", "${'é' * 3}", "@.ctype"],
    lines: &[
        "%for @ in range(3):",
        "%endfor",
        "%if @:",
        "%elif @:",
        "%else:",
        "%endif",
        "% while True:",
        "## @",
        "<%",
        "%%",
        "<% @ = 1 %>",
        "<%def name=\"@(a)\">",
        "</%def>",
        "<%def name=\"f()\">${f()}</%def>${f()}",
        "<%doc>",
        "\\",
    ],
};

const FILTER: Vocabulary =
    Vocabulary { operands: &["", "*", "@:@", "@,@", ":", " @", "GPU", "cuda", "accelerator", "+0"], lines: &["@"] };

const LESSON: Vocabulary = Vocabulary {
    operands: &["<script>@</script>", "[@](javascript:@)", "![@](@)", "<img onerror=@>", "`@", "**@", "{{@}}", "&#@;"],
    lines: &["# @", "## @", "## Hint", "## Check", "```", "```python", "```python @", "> > > @", "- - - @", "|@|\n|-|"],
};

fn sources(folder: &str, mark: &str) -> Vec<String> {
    let texts = programs(folder).into_iter().map(|(_, path)| fs::read_to_string(path).unwrap());
    texts.filter(|text| text.contains(mark)).collect()
}

fn lessons() -> Vec<String> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../www/lessons")).unwrap();
    let mut lessons: Vec<_> = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect();
    lessons.sort();
    lessons
}

fn links() -> Vec<String> {
    let programs = sources("manual", "").into_iter().map(|text| link::to_fragment(&Document::new("a.py", text)));
    let packed = programs.chain(lessons().into_iter().map(|text| link::to_lesson_fragment(&text))).map(Result::unwrap);
    packed.chain(["example=add", "course=cuda", "lesson=02-groups"].map(Into::into)).collect()
}

fn anywhere(random: &mut Random, seeds: &[String], vocabulary: &Vocabulary) -> String {
    let (seed, donor) = (random.pick(seeds), random.pick(seeds));
    mutate(random, seed, donor, vocabulary)
}

/// Damages one of the parts of a program that `parts` finds, so that the host code around it still runs.
fn within(
    random: &mut Random,
    seeds: &[String],
    parts: fn(&str) -> Vec<Range<usize>>,
    vocabulary: &Vocabulary,
) -> String {
    let [(seed, part), (donor, donated)] = [(); 2].map(|()| {
        let seed = random.pick(seeds);
        let parts = parts(seed);
        (seed, parts.get(random.below(parts.len())).cloned().unwrap_or(0..seed.len()))
    });
    [&seed[..part.start], &mutate(random, &seed[part.clone()], &donor[donated], vocabulary), &seed[part.end..]].concat()
}

/// The body of each decorated function at the top level.
fn decorated_functions(text: &str) -> Vec<Range<usize>> {
    let body = |(decorator, _): (usize, &str)| {
        let start = decorator + text[decorator..].find(":\n")? + 2;
        let lines = text[start..].split_inclusive('\n').take_while(|line| line.starts_with([' ', '\n']));
        Some(start..start + lines.collect::<String>().trim_end().len())
    };
    text.match_indices("\n@").filter_map(body).collect()
}

fn long_strings(text: &str) -> Vec<Range<usize>> {
    let quotes: Vec<usize> = text.match_indices("\"\"\"").map(|(at, _)| at).collect();
    quotes
        .chunks_exact(2)
        .map(|pair| pair[0] + 3..pair[1])
        .filter(|inside| text[inside.clone()].contains(';'))
        .collect()
}

/// Changes a few characters, as mail programs do: whole tokens would never get past the unpacking.
fn damage_link(random: &mut Random, seeds: &[String]) -> String {
    let mut link = random.pick(seeds).to_owned();
    let at = random.below(link.len());
    let end = if random.below(4) == 0 { link.len() } else { (at + random.below(3)).min(link.len()) };
    link.replace_range(at..end, random.pick(&["", "A", "_", "-", "9", "zz", ".", "=", "%", "é"]));
    link
}

fn options(device: &str) -> RunOptions {
    let mut options = RunOptions::default();
    options.device = Some(device.to_owned());
    options.time_limit = Some(SECONDS);
    options
}

/// An `internal` diagnostic may be inside any kind of event, and always has this advice.
fn ask(session: &mut Session, request: Request) -> Result<Vec<Event>, String> {
    let events = block_on(session.ask(request));
    for event in events.iter().filter(|event| !matches!(event, Event::Output(_))) {
        let text = format!("{event:?}");
        if let Some((before, _)) = text.split_once("this is a fault in ndlab") {
            let message = before.rsplit("message: ").next().unwrap_or(before);
            return Err(format!("internal: {}", message.split(", place").next().unwrap_or(message)));
        }
    }
    Ok(events)
}

/// Does all that the page does with a document.
fn run(session: &mut Session, text: &str) -> Verdict {
    let document = || Document::new("fuzz.py", text);
    ask(session, Request::Complete { revision: 0, document: document(), offset: text.len() as u32 / 2 })?;
    ask(session, Request::Check { revision: 0, document: document() })?;
    let transcript = Transcript::of(ask(session, Request::Run { document: document(), options: options("sim") })?);
    ask(session, Request::Emit { kernel: None, target: Language::Wgsl })?;
    Ok(transcript.completed().is_ok())
}

fn select(session: &mut Session, filter: &str) -> Verdict {
    let program = "import dpctl, sys\nd = dpctl.SyclDevice(sys.argv[1])\nassert dpctl.SyclDevice(d.filter_string) == d";
    let mut accepted = false;
    for device in [filter, "sim"] {
        let mut options = options(device);
        options.arguments = vec![filter.to_owned()];
        let transcript =
            Transcript::of(ask(session, Request::Run { document: Document::new("fuzz.py", program), options })?);
        if transcript.findings.iter().any(|finding| finding.code == "assertion") {
            return Err("a device's filter string names another device".to_owned());
        }
        accepted |= transcript.completed().is_ok();
    }
    Ok(accepted)
}

fn open_link(_: &mut Session, fragment: &str) -> Verdict {
    Ok(match link::from_fragment(fragment) {
        Some(Ok(Link::OwnLesson(text))) => Lesson::parse(&text).is_ok(),
        opened => matches!(opened, Some(Ok(_))),
    })
}

fn study(session: &mut Session, text: &str) -> Verdict {
    let Ok(lesson) = Lesson::parse(text) else { return Ok(false) };
    for html in lesson.editions().iter().flat_map(|edition| edition.hints_html.iter().chain([&edition.text_html])) {
        if let Some(markup) = ["<script", "<img", "href=\"javascript"].into_iter().find(|markup| html.contains(markup))
        {
            return Err(format!("a lesson put {markup} in the page"));
        }
    }
    let mut submission = Submission::new(lesson.check(), Document::new("fuzz.py", &lesson.editions()[0].starter));
    submission.time_limit = SECONDS;
    ask(session, Request::Grade(submission)).map(|_| true)
}
