//! The open document, and the others that a person has. Every edit is saved at once.

use std::collections::HashMap;

use js_sys::{Date, Math};
use leptos::prelude::*;
use ndlab::session::Document;

use super::Notices;
use crate::browser::address;
use crate::examples::Example;
use crate::language;
use crate::persist::{DOCUMENT_PREFIX, RESUME_KEY, Resume, Store, StoredDocument, document_key};
use crate::sorting::Arrange;

const MAX_NAME_CHARACTERS: usize = 80;

/// Where the open document came from. An example or a link becomes a saved document when it is first edited.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Example,
    Link,
    /// `modified` is that of the version that this tab last read or wrote.
    Saved {
        id: String,
        modified: f64,
    },
}

#[derive(Clone, Copy)]
pub struct Documents {
    pub name: RwSignal<String>,
    pub text: RwSignal<String>,
    pub origin: RwSignal<Origin>,
    /// Counts the documents opened, so that the editor can tell another document from an edit.
    pub openings: RwSignal<u32>,
    /// What storage refused, by id. It lasts as long as the tab.
    unsaved: RwSignal<HashMap<String, StoredDocument>>,
    library_changed: Trigger,
    store: Store,
    notices: Notices,
}

impl Documents {
    pub fn new(store: Store, notices: Notices) -> Self {
        Self {
            name: RwSignal::new("untitled.py".to_owned()),
            text: RwSignal::default(),
            origin: RwSignal::new(Origin::Example),
            openings: RwSignal::new(0),
            unsaved: RwSignal::default(),
            library_changed: Trigger::new(),
            store,
            notices,
        }
    }

    pub fn current(self) -> Document {
        Document::new(self.name.get_untracked(), self.text.get_untracked())
    }

    pub fn is_c(self) -> bool {
        self.name.read().ends_with(".cl")
    }

    pub fn is_open(self, wanted: &str) -> bool {
        matches!(&*self.origin.read(), Origin::Saved { id, .. } if id == wanted)
    }

    /// Whether closing the tab would lose text that a person expects to be kept.
    pub fn at_risk(self) -> bool {
        self.store != Store::Nowhere && !self.unsaved.read().is_empty()
    }

    /// Ids and documents, the latest first.
    pub fn library(self) -> Vec<(String, StoredDocument)> {
        self.library_changed.track();
        let stored = self.store.keys_after(DOCUMENT_PREFIX).into_iter();
        let unsaved = self.unsaved.get_untracked();
        let stored = stored.filter(|id| !unsaved.contains_key(id));
        let mut all: Vec<_> = stored.filter_map(|id| Some((id.clone(), self.stored(&id)?))).collect();
        all.extend(unsaved);
        all.arrange_by(|(_, left), (_, right)| right.modified.total_cmp(&left.modified));
        all
    }

    /// Opens the document that this tab, or else any tab, last showed. Otherwise gives the example to show, if any.
    pub(super) fn resume(self) -> Result<(), Option<&'static Example>> {
        match self.tab_store().read(RESUME_KEY).or_else(|| self.store.read(RESUME_KEY)) {
            Some(Resume::Document(id)) if self.open_saved(&id) => Ok(()),
            Some(Resume::Example(name)) => Err(Example::named(&name)),
            Some(Resume::Document(_)) | None => Err(None),
        }
    }

    pub(super) fn open_example(self, example: &Example, text: &str) {
        self.show(example.file, text, Origin::Example);
        self.remember(&Resume::Example(example.name().to_owned()));
    }

    pub(super) fn open_shared(self, document: Document) {
        self.show(&document.name, &document.text, Origin::Link);
    }

    pub(super) fn open_saved(self, id: &str) -> bool {
        let unsaved = self.unsaved.read_untracked().get(id).cloned();
        let Some(document) = unsaved.or_else(|| self.stored(id)) else { return false };
        self.show(&document.name, &document.text, Origin::Saved { id: id.to_owned(), modified: document.modified });
        self.remember(&Resume::Document(id.to_owned()));
        true
    }

    pub(super) fn create(self, name: &str, text: &str) {
        self.show(name, text, Origin::Link);
        self.save();
    }

    /// Opens the document with this id, which starts as `text` if there is none yet.
    pub(super) fn open_or_create(self, id: &str, name: &str, text: &str) {
        if !self.open_saved(id) {
            self.show(name, text, Origin::Saved { id: id.to_owned(), modified: 0.0 });
            self.remember(&Resume::Document(id.to_owned()));
            self.save();
        }
    }

    /// The name's extension follows the text's language.
    pub fn edit(self, text: String) {
        let name = self.name.get_untracked();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name.as_str(), ""));
        if let Some(wanted) = language::extension_for(&text).filter(|wanted| *wanted != extension) {
            self.name.set(format!("{stem}.{wanted}"));
        }
        self.text.set(text);
        self.save();
    }

    pub fn rename(self, name: &str) {
        self.name.set(tidy_name(name));
        self.save();
    }

    /// An open document stays in the editor, and is saved again if it is edited.
    pub fn delete(self, id: &str) {
        self.store.remove(&document_key(id));
        self.unsaved.write().remove(id);
        self.library_changed.notify();
    }

    /// Takes up what another tab has written to the open document.
    pub fn follow_other_tabs(self) {
        self.library_changed.notify();
        let Origin::Saved { id, modified } = self.origin.get_untracked() else { return };
        if self.unsaved.read_untracked().contains_key(&id) {
            return;
        }
        if let Some(newer) = self.stored(&id).filter(|stored| stored.modified != modified) {
            self.name.set(newer.name);
            self.text.set(newer.text);
            self.origin.set(Origin::Saved { id, modified: newer.modified });
        }
    }

    fn show(self, name: &str, text: &str, origin: Origin) {
        self.name.set(tidy_name(name));
        // As the editor will hold it, so that the engine's offsets are the editor's.
        self.text.set(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"));
        self.origin.set(origin);
        *self.openings.write() += 1;
    }

    fn save(self) {
        let (id, last_saved) = match self.origin.get_untracked() {
            Origin::Saved { id, modified } if self.stored(&id).is_none_or(|stored| stored.modified <= modified) => {
                (id, modified)
            }
            Origin::Saved { .. } => {
                self.notices.note("Another tab changed this document too, so this version is now a separate copy.");
                (self.start_saving(), 0.0)
            }
            Origin::Example | Origin::Link => (self.start_saving(), 0.0),
        };
        // Later than the last version even if the clock was set back.
        let modified = Date::now().max(last_saved + 1.0);
        let document = StoredDocument { name: self.name.get_untracked(), text: self.text.get_untracked(), modified };
        if self.store.write(&document_key(&id), &document) {
            self.unsaved.write().remove(&id);
        } else {
            self.unsaved.write().insert(id.clone(), document);
        }
        self.origin.set(Origin::Saved { id, modified });
        self.library_changed.notify();
    }

    /// Gives the open document an id, and a name that no other has.
    fn start_saving(self) -> String {
        let taken: Vec<String> = untrack(|| self.library()).into_iter().map(|(_, document)| document.name).collect();
        self.name.set(distinct_name(&self.name.get_untracked(), &taken));
        let id = format!("{:x}-{:x}", Date::now() as u64, (Math::random() * f64::from(u32::MAX)) as u32);
        self.remember(&Resume::Document(id.clone()));
        id
    }

    fn stored(self, id: &str) -> Option<StoredDocument> {
        self.store.read(&document_key(id))
    }

    fn tab_store(self) -> Store {
        if self.store == Store::Nowhere { Store::Nowhere } else { Store::Tab }
    }

    /// A reload should now show this, not the link that the tab began with.
    fn remember(self, resume: &Resume) {
        if self.store != Store::Nowhere {
            address::set_fragment("");
        }
        self.tab_store().write(RESUME_KEY, resume);
        self.store.write(RESUME_KEY, resume);
    }
}

fn tidy_name(name: &str) -> String {
    let name: String = name.trim().chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARACTERS).collect();
    match name.as_str() {
        "" => "untitled.py".to_owned(),
        _ if name.ends_with(".py") || name.ends_with(".cl") => name,
        _ => name + ".py",
    }
}

/// `sum.py`, or else `sum-2.py`, and so on.
fn distinct_name(name: &str, taken: &[String]) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "py"));
    let numbered = (2..taken.len() + 2).map(|number| format!("{stem}-{number}.{extension}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default()
}
