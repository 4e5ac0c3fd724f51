//! `ndlab grade`: finds the submissions, has each graded by a process of its own, and reports the marks.

mod marker;
mod report;

use std::io::{Error, Result as IoResult};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use ndlab::session::lesson::Lesson;
use ndlab::session::{Document, Submission};

use self::marker::Mark;
pub use self::marker::serve;
use crate::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// A lesson file
    lesson: PathBuf,
    /// Python files, or folders to search for them
    #[arg(required = true, value_name = "FILE")]
    submissions: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a row of comma-separated values for each file
    #[arg(long)]
    csv: bool,
    /// Fail a file that spends this long on one input [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = crate::run::seconds)]
    time_limit: Option<Duration>,
}

pub fn grade(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let unusable = |path: &Path, error: &dyn std::fmt::Display| Failure::Usage(format!("{}: {error}", path.display()));
    let text = std::fs::read_to_string(&arguments.lesson).map_err(|error| unusable(&arguments.lesson, &error))?;
    let lesson = Lesson::parse(&text).map_err(|error| unusable(&arguments.lesson, &error))?;
    let mut files = Vec::new();
    for path in &arguments.submissions {
        let found = files_at(path).map_err(|error| unusable(path, &error))?;
        if found.is_empty() {
            return Err(unusable(path, &"there is no .py file in this folder"));
        }
        files.extend(found);
    }
    let marks = mark_all(&files, |file| {
        let mut submission = Submission::new(lesson.check(), file.read()?);
        submission.time_limit = arguments.time_limit.map_or(submission.time_limit, |limit| limit.as_secs_f64());
        marker::mark(&submission)
    });
    let rows: Vec<_> = files.iter().map(|file| file.path.to_string_lossy()).zip(marks).collect();
    if let Some((_, Mark::BrokenLesson(reason))) = rows.iter().find(|(_, mark)| matches!(mark, Mark::BrokenLesson(_))) {
        return Err(unusable(&arguments.lesson, reason));
    }
    let rows: Vec<_> = rows.iter().map(|(file, mark)| report::Row::new(file, mark)).collect();
    match (arguments.json, arguments.csv) {
        (true, _) => report::json(lesson.title(), &rows)?,
        (_, true) => report::csv(&rows)?,
        _ => report::table(&rows)?,
    }
    Ok(if rows.iter().all(report::Row::passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

struct File {
    path: PathBuf,
    /// A link in a folder that students filled could lead to any of the teacher's files.
    is_trusted: bool,
}

impl File {
    fn read(&self) -> IoResult<Document> {
        if !self.is_trusted {
            return Err(Error::other("it is a link or a special file"));
        }
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Document::new(name, String::from_utf8_lossy(&std::fs::read(&self.path)?)))
    }
}

/// In order of their paths. Hidden entries, such as a notebook's checkpoints, are left out.
fn files_at(path: &Path) -> IoResult<Vec<File>> {
    if !path.metadata()?.is_dir() {
        return Ok(vec![File { path: path.to_owned(), is_trusted: true }]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir()? {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type()?);
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if kind.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py")) {
                files.push(File { path, is_trusted: kind.is_file() });
            }
        }
    }
    files.sort_by(|left, right| left.path.cmp(&right.path));
    Ok(files)
}

fn mark_all(files: &[File], mark: impl Fn(&File) -> IoResult<Mark> + Sync) -> Vec<Mark> {
    let progress = ProgressBar::new(files.len() as u64).with_finish(ProgressFinish::AndClear);
    progress.tick();
    let (next, marks) = (AtomicUsize::new(0), files.iter().map(|_| OnceLock::new()).collect::<Vec<_>>());
    let work = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(file) = files.get(index) else { return };
        let unreadable = |error| Mark::Ungraded { reason: "file", message: format!("cannot grade it: {error}") };
        marks[index].get_or_init(|| mark(file).unwrap_or_else(unreadable));
        progress.inc(1);
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from).min(files.len()) {
            scope.spawn(work);
        }
    });
    marks.into_iter().filter_map(OnceLock::into_inner).collect()
}
