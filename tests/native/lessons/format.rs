//! Lesson files: well written, badly written and hostile.

use ndlab::session::lesson::{Lesson, Spelling};

use super::{grade, outcome, path_of, solution};

const HEADER: &str = "---\nndlab-lesson: 1\ntitle: Sums\n---\n";
const REST: &str = "\n## Program\n```python\nx = 1\n-y = 0\n+y = 2\n```\n## Check\n```python\nSIZES = [1]\n```\n";

fn with_text(text: &str) -> String {
    format!("{HEADER}{text}\n{REST}")
}

fn html(text: &str) -> String {
    Lesson::parse(&with_text(text)).unwrap().editions()[0].text_html.clone()
}

#[test]
fn one_listing_gives_the_starter_and_the_solution() {
    let lesson = Lesson::parse(&with_text("")).unwrap();
    assert_eq!((&*lesson.edition(Spelling::Sycl).starter, lesson.title()), ("x = 1\ny = 0\n", "Sums"));
    assert_eq!(solution(&lesson, Spelling::Cuda), "x = 1\ny = 2\n");
    let handout = Lesson::parse(&with_text("").replace("+y = 2\n", "")).unwrap();
    assert_eq!(handout.editions()[0].solution, None);
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let text = std::fs::read_to_string(path_of("17-stencil")).unwrap();
    let saved = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    assert_eq!(Lesson::parse(&saved), Ok(Lesson::parse(&text).unwrap()));
}

#[test]
fn words_follow_the_spelling() {
    let text = with_text("{{Threads}} of a {{block}} call `{{a()|b()}}`, not {{this}}.");
    let lesson = Lesson::parse(&text.replace("```python\nx", "```python cuda\n```\n```python sycl\nx")).unwrap();
    let said = |spelling| lesson.edition(spelling).text_html.trim();
    assert_eq!(said(Spelling::Cuda), "<p>Threads of a block call <code>a()</code>, not {{this}}.</p>");
    assert_eq!(said(Spelling::Sycl), "<p>Work-items of a work-group call <code>b()</code>, not {{this}}.</p>");
}

#[test]
fn faults_are_reported_with_their_line() {
    for (text, line, complaint) in [
        ("# Notes".to_owned(), 1, "a lesson starts with"),
        (with_text("").replace("lesson: 1", "lesson: 2"), 2, "reads only lessons that say `ndlab-lesson: 1`"),
        (with_text("").replace("title: Sums\n", ""), 3, "no `title:`"),
        (with_text("").replace("## Check", "## Cheque"), 16, "no `## Check`"),
        (with_text("").replace("python\nx", "python opencl\nx"), 8, "label a program"),
        (with_text("\n```picture\na: 1\n> 1:2\n= Two.\n```"), 8, "an arrow joins two columns"),
        (with_text("```picture\na: 1\n```"), 5, "needs a caption"),
        (with_text(&format!("```picture\n:{}\n= Wide.\n```", " 1".repeat(65))), 6, "64 columns"),
        (with_text(&">".repeat(100_000)), 5, "nested too deeply"),
        (with_text(&"x".repeat(1 << 20)), 1, "at most 1024 KiB"),
    ] {
        let error = Lesson::parse(&text).unwrap_err();
        assert!(error.line == line && error.message.contains(complaint), "{complaint}: {error}");
    }
}

/// Panics unless each tag, and each of its attributes, is one that can neither run nor fetch anything.
fn assert_inert(html: &str) {
    let tags = "p h3 h4 em strong code pre ul ol li blockquote hr br table thead tbody tr th td a img span del ins \
                figure figcaption svg rect text path";
    let names = "class tabindex start href target rel src alt title role aria-label width height viewBox x y rx d /";
    for tag in html.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0) {
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        assert!(tags.split(' ').any(|known| known == name.trim_start_matches('/')), "<{tag}>");
        for pair in attributes.split('"').collect::<Vec<_>>().chunks(2).filter(|pair| !pair[0].is_empty()) {
            let is_safe = match (pair[0].trim_matches([' ', '=']), pair.get(1).copied().unwrap_or_default()) {
                ("href", target) => target.starts_with("http://") || target.starts_with("https://"),
                ("src", source) => source.starts_with("data:image/"),
                (name, _) => names.split(' ').any(|known| known == name),
            };
            assert!(is_safe, "<{tag}>");
        }
    }
}

const HOSTILE: [&str; 12] = [
    "<script>alert(1)</script>",
    "text <img src=x onerror=alert(1)> text",
    "<svg><image href='https://example.com/x'/></svg>",
    "[click](javascript:alert(1)) <javascript:alert(1)> [ref]\n\n[ref]: JAVASCRIPT:alert(1)",
    "[click](<https://example.com/\" onclick=\"alert(1)>)",
    "[leave](#program=1.AAAA) [mail](mailto:a@example.com)",
    "![tracker](https://example.com/x.png) ![own](icon.svg) ![page](data:text/html;base64,AAAA)",
    "![a <b> \"c\" [d](https://example.com)](data:image/png;base64,AAAA \"t\\\" onload=\\\"alert(1)\")",
    "```\"><script>\n</code><script>\n```",
    "```picture\n<b>: *<script> (\"x\")\n--- <i>\n= \" onload=\"alert(1)\n```",
    "| a |\n|:-:|\n| <iframe> |",
    "<style>* { background: url(https://example.com) }</style>",
];

#[test]
fn hostile_text_stays_text() {
    for text in HOSTILE {
        assert_inert(&html(text));
    }
    assert_eq!(html(HOSTILE[0]).trim(), "<p>&lt;script&gt;alert(1)&lt;/script&gt;\n</p>");
    assert!(html("[docs](https://example.com/a)").contains(r#"href="https://example.com/a" target="_blank""#));
    assert!(html("![dot](data:image/png;base64,AAAA)").contains("<img"));
}

/// `NDLAB_FUZZ_ROUNDS` makes this a long fuzzing run.
#[test]
fn mangled_lessons_are_refused_or_inert() {
    let rounds = std::env::var("NDLAB_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let seeds = ["02-groups", "17-stencil"].map(|name| std::fs::read_to_string(path_of(name)).unwrap());
    let signs =
        ["{{", "}}", "|", "\n", "\r", "```", "é", "\n## ", "\n1. ", "> ", "-", "*", "[", "](", "![", "\t", ":", "\0"];
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut accepted = 0;
    for round in 0..rounds {
        let mut text = seeds[round % seeds.len()].clone();
        for _ in 0..=below(12) {
            let start = text.floor_char_boundary(below(text.len()));
            let end = text.floor_char_boundary(start + below(4).pow(3));
            text.replace_range(
                start..end,
                if below(4) == 0 { HOSTILE[below(HOSTILE.len())] } else { signs[below(signs.len())] },
            );
        }
        for edition in Lesson::parse(&text).iter().flat_map(Lesson::editions) {
            let solution = edition.solution.iter().map(|solution| &solution.html);
            edition.hints_html.iter().chain(solution).chain([&edition.text_html]).for_each(|html| assert_inert(html));
            accepted += 1;
        }
    }
    assert!(accepted > rounds / 2);
}

#[test]
fn the_example_in_the_teachers_guide_works() {
    let guide = include_str!("../../../docs/teaching.md");
    let lesson = Lesson::parse(guide.split("````").nth(1).unwrap().trim_start_matches("markdown\n")).unwrap();
    assert_eq!(outcome(&grade(&lesson, solution(&lesson, Spelling::Cuda))), "pass");
    assert_eq!(outcome(&grade(&lesson, &lesson.editions()[0].starter)), "wrong-answer");
}
