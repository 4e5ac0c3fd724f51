//! Removes each barrier, guard and atomic from the `core` kernels in turn. The checker must report exactly those
//! mutants that are wrong by definition.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Document, Event, Request, RunOptions, Session, Severity};
use crate::source::Code;

/// The kind of thing that a statement is, and the statement without it.
fn mutate(lines: &[&str], at: usize) -> Option<(&'static str, String)> {
    let statement = lines[at].trim();
    if statement.contains("barrier(") || statement.contains("syncthreads(") {
        return Some(("barrier", "pass".to_owned()));
    }
    if statement.starts_with("if ") {
        let leaves = ["return", "break", "continue"].contains(&lines[at + 1].trim());
        return Some(("guard", if leaves { "if False:" } else { "if True:" }.to_owned()));
    }
    let (result, cell, operation, operand) = if let Some((before, call)) = statement.split_once(".atomic.") {
        let (operation, arguments) = call.strip_suffix(')')?.split_once('(')?;
        let (cell, operand) = arguments.rsplit_once(", ")?;
        (before.split_once(" = ").map(|(name, _)| name), cell, operation, operand)
    } else {
        let (reference, call) = statement.split_once(".fetch_")?;
        let made = lines[..=at].iter().rfind(|line| line.contains("AtomicRef(") && line.contains(reference))?;
        let (operation, operand) = call.strip_suffix(')')?.split_once('(')?;
        (None, made.split_once("AtomicRef(")?.1.split_once(')')?.0, operation, operand)
    };
    let (array, index) = cell.split_once(", ")?;
    let (cell, old) = (format!("{array}[{}]", index.trim_start_matches("index=")), result.unwrap_or("old_value"));
    let new = match operation {
        "add" => format!("{old} + {operand}"),
        "sub" => format!("{old} - {operand}"),
        "or" => format!("{old} | {operand}"),
        function => format!("{function}({old}, {operand})"),
    };
    Some(("atomic", format!("{old} = {cell}; {cell} = {new}")))
}

/// The lines of decorated functions, which are kernels and what they call.
fn kernel_lines(lines: &[&str]) -> Vec<usize> {
    let is_inside = |&at: &usize| {
        let header = lines[..=at].iter().rposition(|line| line.starts_with("def ") || line.starts_with("    def "));
        let is_indented =
            |from: usize| lines[from + 1..=at].iter().all(|line| line.is_empty() || line.starts_with(' '));
        header.is_some_and(|header| header < at && lines[header - 1].trim().starts_with('@') && is_indented(header))
    };
    (0..lines.len()).filter(is_inside).collect()
}

/// What the checker reports, and what is wrong by definition.
fn judge(session: &mut Session, program: String) -> [BTreeSet<Code>; 2] {
    const FAULTS: [Code; 5] =
        [Code::DataRace, Code::UninitializedRead, Code::OutOfBounds, Code::BarrierDivergence, Code::Limit];
    let options = RunOptions { device: Some("sim".to_owned()), record: true, ..RunOptions::default() };
    let events =
        pollster::block_on(session.ask(Request::Run { document: Document::new("mutant.py", program), options }));
    let mut reported = BTreeSet::new();
    for event in events {
        if let Event::Found(finding) = event {
            let code = finding.code.parse().unwrap();
            let is_fault = FAULTS.contains(&code) && finding.severity > Severity::Note;
            assert!(
                is_fault || code == Code::Assertion || finding.severity < Severity::Error,
                "a mutant does not run:\n{}",
                finding.rendered
            );
            reported.extend(is_fault.then_some(code));
        }
    }
    [reported, session.logbook.debugger().faults_by_definition()]
}

#[test]
fn every_wrong_mutant_is_reported_and_no_other() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/core");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (mut session, mut counts) = (Session::new(), BTreeMap::<&str, [u32; 2]>::new());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "py")) {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        for at in kernel_lines(&lines) {
            let Some((kind, statement)) = mutate(&lines, at) else { continue };
            let (mut mutant, line) = (lines.clone(), lines[at].replace(lines[at].trim(), &statement));
            mutant[at] = &line;
            let [reported, mut wrong] = judge(&mut session, mutant.join("\n"));
            // A read that races may come too early, and then the race alone is reported.
            if wrong.contains(&Code::DataRace) && !reported.contains(&Code::UninitializedRead) {
                wrong.remove(&Code::UninitializedRead);
            }
            assert_eq!(reported, wrong, "{} without the {kind} on line {}", path.display(), at + 1);
            let [caught, all] = counts.entry(kind).or_default();
            (*caught, *all) = (*caught + u32::from(!wrong.is_empty()), *all + 1);
        }
    }
    println!("mutants that are wrong and reported, and all mutants: {counts:?}");
    assert!(counts.len() == 3 && counts.values().all(|&[caught, _]| caught >= 5), "too few mutants: {counts:?}");
}
