//! `ndlab grade` on a folder of submissions.
#![cfg(test)]
#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const LESSON: &str = "---
ndlab-lesson: 1
title: Doubling
---
## Program
```python
```
## Check
```python
SIZES = [2, 3]
def inputs(rng, n): return {'a': rng.integers(1, 9, n)}
def expected(a): return 2 * a
def at_most(n): return {'global_reads': n}
```
";

const RIGHT: &str = "from numba import cuda
@cuda.jit
def double(a):
    a[cuda.grid(1)] *= 2
def solve(a):
    double[1, a.size](a)
    return a
";

fn class(files: &[(&str, &str)]) -> TempDir {
    let desk = TempDir::new().unwrap();
    fs::write(desk.path().join("lesson.md"), LESSON).unwrap();
    for (name, text) in files {
        let path = desk.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    desk
}

fn grade(desk: &TempDir, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ndlab"));
    let Output { status, stdout, stderr } = command.arg("grade").args(arguments).current_dir(desk).output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

#[test]
fn endless_and_broken_submissions_do_not_stop_the_rest() {
    let desk = class(&[
        ("in/a.py", "while True:\n    pass\n"),
        ("in/b.py", &RIGHT.replace("a[cuda.grid(1)] *= 2", "for k in range(10**15):\n        a[cuda.grid(1)] = k")),
        ("in/c.py", "def solve(:\n"),
        ("in/d.py", "\0\u{1}"),
        ("in/e.py", ""),
        ("in/f/answer.py", RIGHT),
        ("in/.checkpoints/old.py", ""),
        ("in/notes.txt", ""),
    ]);
    let (status, text) = grade(&desk, &["lesson.md", "in", "--json", "--time-limit", "3"]);
    let report: Value = serde_json::from_str(&text).unwrap();
    let results = report["results"].as_array().unwrap();
    let reasons: Vec<_> = results.iter().map(|result| &result["reason"]).collect();
    assert_eq!(json!(reasons), json!(["limit", "limit", "syntax", "syntax", "interface", null]));
    assert_eq!(results[5]["budgets"], json!([{ "measure": "global_reads", "used": 3, "at_most": 3 }]));
    assert_eq!((status, &report["version"], &results[2]["line"]), (1, &json!(1), &json!(1)));
}

#[test]
fn a_table_tells_the_whole_story_of_one_file() {
    let desk = class(&[("right.py", RIGHT), ("short.py", &RIGHT.replace("a.size", "2"))]);
    assert_eq!(grade(&desk, &["lesson.md", "right.py"]).0, 0);
    let (status, text) = grade(&desk, &["lesson.md", "short.py"]);
    assert!(status == 1 && text.starts_with("fail  short.py  wrong-answer  element [2] of the result is"), "{text}");
    assert!(text.contains("The smallest input that fails:\n  a\n") && text.contains("  expected\n"), "{text}");
    assert!(grade(&desk, &["lesson.md", "."]).1.ends_with("\n1 of 2 passed\n"));
}

#[test]
fn students_text_never_becomes_a_formula() {
    let desk = class(&[("=1+1.py", RIGHT), ("@b.py", "assert False, '=2+2;-3\\n=4\\x1b[2J'")]);
    let (_, text) = grade(&desk, &["lesson.md", "=1+1.py", "@b.py", "--csv"]);
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((&rows[0][0], &rows[0][1], &rows[1][0], &rows[1][2]), ("'=1+1.py", "pass", "'@b.py", "assertion"));
    assert!(rows[1][4].contains("=2+2;'-3 =4") && !rows[1][4].starts_with('='), "{text}");
    assert!(!grade(&desk, &["lesson.md", "@b.py"]).1.contains('\x1b'));
}

#[cfg(unix)]
#[test]
fn a_link_among_the_submissions_is_not_followed() {
    let desk = class(&[("model.py", RIGHT), ("in/own.py", RIGHT)]);
    std::os::unix::fs::symlink("../model.py", desk.path().join("in/link.py")).unwrap();
    let (_, text) = grade(&desk, &["lesson.md", "in", "--csv"]);
    assert!(text.contains("link.py,fail,file") && text.contains("own.py,pass"), "{text}");
}

#[test]
fn faults_of_the_lesson_or_the_usage_mark_nobody() {
    let desk = class(&[("a.py", RIGHT), ("empty/notes.txt", ""), ("broken.md", &LESSON.replace("2 * a", "2 * b"))]);
    for (arguments, complaint) in [
        (["broken.md", "a.py"], "the lesson's check is broken: line 12"),
        (["a.py", "a.py"], "a lesson starts with"),
        (["lesson.md", "empty"], "no .py file"),
        (["lesson.md", "missing.py"], "missing.py"),
    ] {
        let (status, text) = grade(&desk, &arguments);
        assert!(status == 2 && text.contains(complaint), "{text}");
    }
}
