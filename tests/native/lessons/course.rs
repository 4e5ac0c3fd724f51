//! Every lesson of the site, in each spelling: its solution passes, and its starter and each of `mistakes.txt` fail for
//! the reason given there.

use ndlab::session::lesson::Spelling;
use ndlab::session::{Document, Event, Outcome, Request, Session};

use super::{folder, grade, lesson, outcome, sim, solution};

fn names() -> Vec<String> {
    let stem = |entry: std::io::Result<std::fs::DirEntry>| {
        entry.unwrap().path().file_stem().unwrap().to_str().map(String::from)
    };
    let mut names: Vec<_> = folder().read_dir().unwrap().filter_map(stem).collect();
    names.sort();
    names
}

/// Descriptions and programs, each with the outcome that it should have.
fn answers(name: &str, starter: &str, solution: &str) -> Vec<(String, String, String)> {
    let section = include_str!("mistakes.txt").split("\n# ").find_map(|section| section.strip_prefix(name));
    let mut lines = section.unwrap_or_else(|| panic!("mistakes.txt lacks {name}")).lines();
    let mut answers = vec![
        ("the solution".to_owned(), solution.to_owned(), "pass".to_owned()),
        ("the starter".to_owned(), starter.to_owned(), lines.next().unwrap().trim().to_owned()),
    ];
    for line in lines.filter(|line| !line.is_empty()) {
        if let Some(edit) = line.strip_prefix("  ") {
            let (_, program, _) = answers.last_mut().unwrap();
            *program = edited(program, edit);
        } else {
            let (reason, description) = line.split_once(": ").unwrap();
            answers.push((description.to_owned(), solution.to_owned(), reason.to_owned()));
        }
    }
    assert!(answers.len() >= 4, "{name} needs two mistakes");
    answers
}

fn edited(program: &str, edit: &str) -> String {
    if let Some((old, new)) = edit.replace("\\n", "\n").split_once(" =>") {
        return program.replace(old, new.trim_start_matches(' '));
    }
    let number: usize = edit.strip_prefix("barrier ").unwrap().parse().unwrap();
    let mut lines: Vec<_> = program.lines().collect();
    let is_barrier = |&at: &usize| lines[at].contains("syncthreads(") || lines[at].contains("group_barrier(");
    let at = (0..lines.len()).filter(is_barrier).nth(number - 1).unwrap();
    lines.remove(at);
    lines.join("\n")
}

fn mark_every_answer(spelling: Spelling) {
    let mut surprises = Vec::new();
    for name in names() {
        let lesson = lesson(&name);
        let edition = lesson.edition(spelling);
        assert_eq!(edition.spelling, spelling, "{name}");
        for (description, program, wanted) in answers(&name, &edition.starter, solution(&lesson, spelling)) {
            let verdict = grade(&lesson, &program);
            if outcome(&verdict) != wanted {
                let message = verdict.rejection.as_ref().map_or("", |rejection| &rejection.message);
                surprises.push(format!("{name}, {description}: {} and not {wanted}: {message}", outcome(&verdict)));
            }
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn cuda_answers_get_the_right_verdicts() {
    mark_every_answer(Spelling::Cuda);
}

#[test]
fn sycl_answers_get_the_right_verdicts() {
    mark_every_answer(Spelling::Sycl);
}

#[test]
fn each_solutions_example_runs_without_a_finding() {
    let mut session = Session::new();
    for name in names() {
        let lesson = lesson(&name);
        for edition in lesson.editions() {
            let document = Document::new(&name, solution(&lesson, edition.spelling));
            let events = pollster::block_on(session.ask(Request::Run { document, options: sim() }));
            let found: Vec<_> = events.iter().filter(|event| matches!(event, Event::Found(_))).collect();
            assert!(found.is_empty(), "{name}: {found:?}");
            assert!(events.iter().any(|event| matches!(event, Event::Output(_))), "{name} prints nothing");
            assert!(matches!(events.last(), Some(Event::Finished(end)) if end.outcome == Outcome::Completed), "{name}");
        }
    }
}

#[test]
fn each_lesson_is_complete_in_both_spellings() {
    assert!(names().len() >= 24);
    for name in names() {
        let lesson = lesson(&name);
        assert_eq!(lesson.editions().len(), 2, "{name}");
        for edition in lesson.editions() {
            assert!(edition.text_html.contains("<svg") && edition.text_html.contains("<h3>Task</h3>"), "{name}");
            assert_eq!(edition.hints_html.len(), 3, "{name}");
            let all =
                [&*edition.text_html, &edition.hints_html.concat(), &edition.solution.as_ref().unwrap().html].concat();
            let foreign = if edition.spelling == Spelling::Cuda { ["dpnp", "work-group"] } else { ["cuda.", "thread"] };
            for stray in foreign.into_iter().chain(["{{", "}}", "`"]) {
                assert!(!all.contains(stray), "{name} has {stray} in {:?}", edition.spelling);
            }
        }
    }
}
