//! The lessons: which there are, which is open, how far the learner has come, and the last verdict.
//!
//! A lesson is on show exactly while the open document is an answer to it.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::lesson::{Edition, Spelling};
use ndlab::session::{Finding, Submission, Verdict};
use serde::Deserialize;

use super::{Dialog, Documents, Origin, Panel, Playground, Run};
use crate::bridge::reading::{self, Lesson};
use crate::browser::site;
use crate::persist::Store;
use crate::persist::course::{self, LESSON_PREFIX, OWN_PREFIX, PROGRESS_PREFIX, Progress, StoredLesson};
use crate::sorting::Arrange;

/// A row of `lessons/course.json`, which the site's build makes from the lessons' headers.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub part: String,
    pub summary: String,
}

#[derive(PartialEq)]
pub struct Loaded {
    pub id: String,
    pub text: String,
    pub lesson: Lesson,
}

/// A lesson in the spelling of the open answer.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub loaded: Arc<Loaded>,
    pub spelling: Spelling,
}

impl Shown {
    pub fn edition(&self) -> &Edition {
        self.loaded.lesson.edition(self.spelling)
    }
}

#[derive(Clone, Copy)]
pub struct Course {
    /// `None` until it has been fetched.
    pub listings: RwSignal<Option<Result<Vec<Listing>, String>>>,
    pub spelling: RwSignal<Spelling>,
    pub shown: Memo<Option<Shown>>,
    /// Of the check that is under way: inputs done, and inputs in all.
    pub inputs_done: RwSignal<(u32, u32)>,
    pub verdict: RwSignal<Option<Verdict>>,
    /// Whether the verdict is on the text in the editor.
    pub is_verdict_current: Memo<bool>,
    checked_text: RwSignal<String>,
    /// The run's serial number when the check began.
    checked_serial: RwSignal<u32>,
    /// The lesson that the open document answers.
    wanted: Memo<Option<(String, Spelling)>>,
    loaded: RwSignal<Option<Arc<Loaded>>>,
    /// What storage refused. It lasts as long as the tab.
    unsaved: RwSignal<Vec<(String, Progress)>>,
    stored_changed: Trigger,
    store: Store,
}

impl Course {
    pub fn new(store: Store, documents: Documents) -> Self {
        let (loaded, checked_text) = (RwSignal::new(None::<Arc<Loaded>>), RwSignal::<String>::default());
        let wanted = Memo::new(move |_| match &*documents.origin.read() {
            Origin::Saved { id, .. } => course::lesson_of(id),
            Origin::Example | Origin::Link => None,
        });
        let shown = Memo::new(move |_| {
            let (id, spelling) = wanted.get()?;
            Some(Shown { loaded: loaded.get().filter(|loaded| loaded.id == id)?, spelling })
        });
        Self {
            listings: RwSignal::default(),
            spelling: store.preference("spelling", Spelling::default()),
            shown,
            inputs_done: RwSignal::default(),
            verdict: RwSignal::default(),
            is_verdict_current: Memo::new(move |_| *checked_text.read() == *documents.text.read()),
            checked_text,
            checked_serial: RwSignal::default(),
            wanted,
            loaded,
            unsaved: RwSignal::default(),
            stored_changed: Trigger::new(),
            store,
        }
    }

    pub fn is_open(self) -> bool {
        self.shown.read().is_some()
    }

    pub fn fetch_listings(self) {
        if matches!(*self.listings.read_untracked(), Some(Ok(_))) {
            return;
        }
        spawn_local(async move { self.listings.set(Some(site::read_json("lessons/course.json").await)) });
    }

    /// The open lesson's number in the course, from 1, and its neighbours.
    pub fn place(self) -> Option<(usize, Option<Listing>, Option<Listing>)> {
        let (id, listings) = (self.wanted.get()?.0, self.listings.get()?.ok()?);
        let at = listings.iter().position(|listing| listing.id == id)?;
        Some((at + 1, at.checked_sub(1).map(|before| listings[before].clone()), listings.get(at + 1).cloned()))
    }

    /// Ids and titles of the lessons from files and links, by title.
    pub fn own_lessons(self) -> Vec<(String, String)> {
        self.stored_changed.track();
        let titled = |id: String| self.stored_lesson(&id).map(|stored| (id, stored.title));
        let mut own: Vec<_> = self.store.keys_after(LESSON_PREFIX).into_iter().filter_map(titled).collect();
        own.arrange_by(|(_, left), (_, right)| left.cmp(right));
        own
    }

    /// The learner's answers stay among their documents.
    pub fn remove_lesson(self, id: &str) {
        self.store.remove(&format!("{LESSON_PREFIX}{id}"));
        self.stored_changed.notify();
    }

    pub fn progress(self, id: &str) -> Progress {
        self.stored_changed.track();
        let unsaved = self.unsaved.read().iter().find(|(own, _)| own == id).map(|&(_, progress)| progress);
        unsaved.or_else(|| self.store.read(&format!("{PROGRESS_PREFIX}{id}"))).unwrap_or_default()
    }

    pub fn show_another_hint(self) {
        self.advance(|progress| progress.hints += 1);
    }

    pub fn follow_other_tabs(self) {
        self.stored_changed.notify();
    }

    /// Whether there is a verdict, and nothing has been edited or run since.
    pub fn is_verdict_latest(self, run: Run) -> bool {
        self.verdict.read().is_some() && self.is_verdict_current.get() && self.checked_serial.get() == run.serial.get()
    }

    /// The fault that the verdict blames, while its place is still right.
    pub fn current_finding(self) -> Option<Finding> {
        let verdict = self.verdict.read();
        verdict.as_ref()?.rejection.as_ref()?.finding.clone().filter(|_| self.is_verdict_current.get())
    }

    pub(super) fn take_verdict(self, verdict: Verdict) {
        if verdict.rejection.is_none() {
            self.advance(|progress| progress.solved = true);
        }
        self.verdict.set(Some(verdict));
    }

    fn advance(self, change: impl FnOnce(&mut Progress)) {
        let Some((id, _)) = self.wanted.get_untracked() else { return };
        let mut progress = untrack(|| self.progress(&id));
        change(&mut progress);
        self.unsaved.write().retain(|(own, _)| *own != id);
        if !self.store.write(&format!("{PROGRESS_PREFIX}{id}"), &progress) {
            self.unsaved.write().push((id, progress));
        }
        self.stored_changed.notify();
    }

    fn stored_lesson(self, id: &str) -> Option<StoredLesson> {
        self.store.read(&format!("{LESSON_PREFIX}{id}"))
    }

    /// Reads a teacher's own lesson, and keeps it in the list.
    pub(super) async fn keep(self, text: String) -> Result<Arc<Loaded>, String> {
        let lesson = reading::lesson(&text).await?;
        let (id, stored) = (course::own_id(lesson.digest), StoredLesson { title: lesson.title.clone(), text });
        // If storage refuses, the answer's own warning says so.
        self.store.write(&format!("{LESSON_PREFIX}{id}"), &stored);
        self.stored_changed.notify();
        Ok(Arc::new(Loaded { id, text: stored.text, lesson }))
    }

    async fn load(self, id: String) -> Result<Arc<Loaded>, String> {
        if let Some(loaded) = self.loaded.get_untracked().filter(|loaded| loaded.id == id) {
            return Ok(loaded);
        }
        // The id may come from a link, and must not lead out of the folder.
        if !id.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')) {
            return Err("that is not a lesson's name".to_owned());
        }
        let text = if id.starts_with(OWN_PREFIX) {
            self.stored_lesson(&id).ok_or("it is no longer in this browser; open its file or link again")?.text
        } else {
            self.fetch_listings();
            site::read_text(&format!("lessons/{id}.md")).await?
        };
        Ok(Arc::new(Loaded { lesson: reading::lesson(&text).await?, id, text }))
    }
}

impl Loaded {
    pub fn is_own(&self) -> bool {
        self.id.starts_with(OWN_PREFIX)
    }
}

impl Playground {
    /// Brings up the lesson of an answer that was opened as a document, as on a reload.
    pub(super) fn follow_answers(self) {
        let course = self.course;
        Effect::new(move || self.layout.has_lesson.set(course.is_open()));
        Effect::new(move || {
            // Opening the same answer again is another try, if its lesson failed to load.
            self.documents.openings.track();
            let Some((id, _)) = course.wanted.get() else { return };
            spawn_local(async move {
                match course.load(id).await {
                    Ok(loaded) if course.wanted.get_untracked().is_some_and(|(id, _)| id == loaded.id) => {
                        course.loaded.set(Some(loaded));
                    }
                    Ok(_) => {}
                    Err(reason) => self.notices.error(format!("This document's lesson could not be opened: {reason}.")),
                }
            });
        });
    }

    pub fn open_lesson(self, id: String) {
        self.open_fetched("lesson", self.course.load(id), move |loaded| self.show_lesson(loaded));
    }

    pub fn list_lessons(self) {
        self.course.fetch_listings();
        self.layout.dialog.set(Some(Dialog::Lessons));
    }

    /// Each spelling has an answer of its own, so nothing is lost.
    pub fn choose_spelling(self, spelling: Spelling) {
        self.course.spelling.set(spelling);
        if let Some(shown) = self.course.shown.get_untracked() {
            self.open_answer(&shown.loaded);
        }
    }

    pub(super) fn show_lesson(self, loaded: Arc<Loaded>) {
        self.layout.dialog.set(None);
        self.notices.dismiss();
        self.course.loaded.set(Some(Arc::clone(&loaded)));
        self.open_answer(&loaded);
        self.layout.show(Panel::Output);
        self.layout.offer(Panel::Lesson);
    }

    fn open_answer(self, loaded: &Loaded) {
        let edition = loaded.lesson.edition(self.course.spelling.get_untracked());
        let stem = if loaded.is_own() { &loaded.lesson.title } else { &loaded.id };
        let name = format!("{stem}-{}", course::spelling_name(edition.spelling));
        self.documents.open_or_create(&course::answer_id(&loaded.id, edition.spelling), &name, &edition.starter);
        self.forget_results();
    }

    pub fn check_answer(self) {
        let Some(shown) = self.course.shown.get_untracked() else { return };
        let document = self.documents.current();
        self.notices.dismiss();
        self.course.checked_text.set(document.text.clone());
        self.course.verdict.set(None);
        self.course.inputs_done.set((0, 1));
        self.layout.offer(Panel::Verdict);
        self.begin_grading(Submission::new(&shown.loaded.lesson.check, document));
        self.course.checked_serial.set(self.run.serial.get_untracked());
    }
}
