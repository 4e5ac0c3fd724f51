//! Everything that the page knows, as signals, and what each of a person's actions does to it.
//!
//! It builds no DOM. Views reach it through [`playground`].

mod analysis;
mod course;
mod devices;
mod documents;
mod fetching;
mod files;
pub mod form;
mod layout;
mod live;
mod notices;
mod query;
mod run;
mod selection;
mod study;

use leptos::prelude::*;

pub use analysis::Checker;
pub use course::{Course, Listing, Shown};
pub use devices::Devices;
pub use documents::{Documents, Origin};
pub use files::{DataFile, Files};
pub use layout::{Dialog, Dock, Layout, Panel, Theme};
pub use live::Live;
pub use notices::{Notice, Notices, Tone};
pub use query::{Answer, watch};
pub use run::{Phase, Run};
pub use selection::{Rendition, Selection};
pub use study::{Picture, Study};

use crate::bridge::{Engine, News};
use crate::browser::{self, address};
use crate::examples::{self, Example};
use crate::persist::Store;
use crate::persist::link::{self, Link};

/// What another part of the page wants of the editor.
#[derive(Clone)]
pub enum EditorCommand {
    /// Offsets as in [`ndlab::session::Place`].
    Select {
        from: u32,
        to: u32,
    },
    Append(String),
    /// Scrolls to a line, and leaves the focus where it is.
    Reveal(u32),
}

#[derive(Clone, Copy)]
pub struct Playground {
    pub engine: Engine,
    pub engine_ready: RwSignal<bool>,
    pub documents: Documents,
    pub checker: Checker,
    pub course: Course,
    pub devices: Devices,
    pub run: Run,
    pub live: Live,
    pub form: form::Form,
    pub selection: Selection,
    pub study: Study,
    pub files: Files,
    pub layout: Layout,
    pub notices: Notices,
    pub editor_command: RwSignal<Option<EditorCommand>>,
    /// Whether a document is being fetched, and how many have been asked for.
    pub is_opening: RwSignal<bool>,
    requests: StoredValue<u32>,
    pub examples_fetched: Trigger,
}

pub fn playground() -> Playground {
    expect_context()
}

impl Playground {
    /// Starts the engine, and opens what the address or the last visit asks for.
    pub fn start() -> Self {
        let embedded = address::is_embedded();
        let store = if embedded { Store::Nowhere } else { Store::Profile };
        let engine = Engine::new();
        let notices = Notices::new();
        let documents = Documents::new(store, notices);
        let playground = Self {
            engine,
            engine_ready: RwSignal::new(false),
            documents,
            checker: Checker::new(engine, documents),
            course: Course::new(store, documents),
            devices: Devices::new(store),
            run: Run::new(documents),
            live: Live::new(),
            form: form::Form::new(),
            selection: Selection::new(),
            study: Study::new(documents),
            files: Files::new(),
            layout: Layout::new(store, embedded),
            notices,
            editor_command: RwSignal::new(None),
            is_opening: RwSignal::new(false),
            requests: StoredValue::new(0),
            examples_fetched: Trigger::new(),
        };
        provide_context(playground);
        engine.listen(move |news| playground.hear(news));
        engine.restart();
        playground.follow_edits();
        playground.follow_answers();
        if !playground.follow_link() {
            playground.resume();
        }
        playground
    }

    fn hear(self, news: News) {
        match news {
            News::Ready => {
                self.engine_ready.set(true);
                self.files.offer_all(self.engine);
                self.find_devices();
                browser::announce("ndlab-engine-ready");
            }
            News::Event(event) => self.record(event),
            News::Idle => self.come_to_rest(),
            News::Crashed(reason) => {
                self.run.clear();
                self.live.forget();
                self.notices.error(format!("The engine crashed. Your text is safe; Run starts it afresh. ({reason})"));
            }
            News::Unavailable(reason) => {
                self.run.clear();
                self.notices.error(format!("The engine could not start. Run tries again. ({reason})"));
            }
        }
    }

    /// Whether the address held a document, which is now open.
    pub fn follow_link(self) -> bool {
        match link::from_fragment(&address::fragment()) {
            None => return false,
            Some(Ok(Link::Program(document))) => {
                self.documents.open_shared(document);
                self.forget_results();
                return true;
            }
            Some(Ok(Link::Example(name))) => match Example::named(&name) {
                Some(example) => {
                    self.open_example(example);
                    return true;
                }
                None => self.notices.error("This link names an example that does not exist."),
            },
            Some(Ok(Link::Course(spelling))) => {
                self.course.spelling.set(spelling.unwrap_or(self.course.spelling.get_untracked()));
                self.list_lessons();
            }
            Some(Ok(Link::Lesson(name))) => {
                self.open_lesson(name);
                return true;
            }
            Some(Ok(Link::OwnLesson(text))) => {
                self.open_fetched("lesson", self.course.keep(text), move |loaded| self.show_lesson(loaded));
                return true;
            }
            Some(Err(error)) => self.notices.error(error.to_string()),
        }
        false
    }

    /// A person's own text is not run unasked: it may be what made them reload.
    fn resume(self) {
        if let Err(example) = self.documents.resume() {
            self.show_example(example.unwrap_or(&examples::FIRST));
        }
    }

    pub fn open_example(self, example: &'static Example) {
        self.notices.dismiss();
        self.show_example(example);
    }

    pub fn open_saved(self, id: &str) {
        self.notices.dismiss();
        self.documents.open_saved(id);
        self.forget_results();
    }

    pub fn create_document(self, name: &str, text: &str) {
        self.documents.create(name, text);
        self.forget_results();
    }

    fn forget_results(self) {
        self.is_opening.set(false);
        self.abandon_run();
        self.checker.forget();
        self.form.forget();
        self.selection.forget();
        self.study.forget();
        self.course.verdict.set(None);
        self.layout.withdraw(Panel::Verdict);
        self.layout.withdraw(Panel::Findings);
        self.layout.withdraw(Panel::Figures);
        self.layout.withdraw(Panel::Live);
    }

    pub fn download_document(self) {
        let document = self.documents.current();
        self.download(&document.name, document.text.as_bytes());
    }

    pub fn download(self, name: &str, bytes: &[u8]) {
        if let Err(reason) = browser::files::download(name, bytes) {
            self.notices.error(format!("{name} could not be downloaded: {reason}"));
        }
    }
}
