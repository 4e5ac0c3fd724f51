//! Showing what must first be fetched. By the time that it comes, a person may have moved on.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Dialog, Playground};
use crate::browser::{address, site};
use crate::examples::{self, Example};

impl Playground {
    /// `open` makes a document of what was fetched, unless the text has changed or another has been asked for since.
    pub(super) fn open_fetched<T>(
        self,
        what: &'static str,
        fetching: impl Future<Output = Result<T, String>> + 'static,
        open: impl FnOnce(T) + 'static,
    ) {
        let documents = self.documents;
        let ticket = self.requests.get_value() + 1;
        self.requests.set_value(ticket);
        let present = move || (documents.openings.get_untracked(), documents.text.get_untracked());
        let before = present();
        self.is_opening.set(true);
        spawn_local(async move {
            let fetched = fetching.await;
            if self.requests.get_value() != ticket {
                return;
            }
            self.is_opening.set(false);
            match fetched {
                _ if present() != before => {}
                Ok(fetched) => open(fetched),
                Err(reason) => self.give_up(what, &reason),
            }
        });
    }

    fn give_up(self, what: &str, reason: &str) {
        // A link may be the first thing that this tab has seen. It stays in the address, so that a reload tries again.
        if self.documents.openings.get_untracked() == 0 {
            let link = address::fragment();
            if let Err(example) = self.documents.resume() {
                self.show_example(example.filter(|example| example.text().is_some()).unwrap_or(&examples::FIRST));
            }
            address::set_fragment(&link);
        }
        self.layout.dialog.set(None);
        self.notices.error(format!("The {what} could not be opened: {reason}."));
    }

    pub(super) fn show_example(self, example: &'static Example) {
        let open = move |text| {
            self.documents.open_example(example, text);
            self.forget_results();
            self.begin_run();
        };
        let fetching = async move {
            examples::fetch().await?;
            example.text().ok_or_else(|| "this site does not have it".to_owned())
        };
        match example.text() {
            Some(text) => open(text),
            None => self.open_fetched("example", fetching, open),
        }
    }

    /// The menu's descriptions follow when the examples have come. If they do not, opening one says why.
    pub fn list_examples(self) {
        self.layout.dialog.set(Some(Dialog::Examples));
        spawn_local(async move {
            examples::fetch().await.ok();
            self.examples_fetched.notify();
        });
    }

    /// Shows the page of a diagnostic code, which the site copies from `docs/codes/`.
    pub fn explain(self, code: String) {
        let present = move || (self.documents.openings.get_untracked(), self.layout.dialog.get_untracked());
        let before = present();
        self.notices.dismiss();
        spawn_local(async move {
            match site::read_text(&format!("codes/{code}.md")).await {
                _ if present() != before => {}
                Ok(page) => self.layout.dialog.set(Some(Dialog::Explanation { code, page })),
                Err(reason) => self.notices.error(format!("The explanation could not be opened: {reason}.")),
            }
        });
    }
}
