//! Replacing the functions of a live program, so that an edit takes effect on the arrays as they stand.

use std::rc::Rc;

use crate::runtime;
use crate::session::{Checking, Document, Event, Run, RunOptions, Session};
use crate::source::Source;
use crate::syntax::{self, Module, StmtKind};

impl Session {
    pub(in crate::session) async fn revise(
        &mut self,
        document: &Document,
        options: RunOptions,
        emit: &mut dyn FnMut(Event),
    ) {
        // An unfinished frame is dropped, and its caller no longer listens.
        self.stop(&mut |_| {});
        let source = Source::new(&*document.name, &*document.text);
        let run = self.run.as_mut().filter(|run| run.options == options);
        let Some((functions, run)) = run.and_then(|run| Some((run.replacements(&source)?, run))) else {
            return self.start(document, options, emit).await;
        };
        emit(Event::Started { device: run.runtime.default_device().filter_string() });
        run.source = Rc::new(source);
        run.runtime.set_source(run.source.clone());
        if options.checking == Checking::Always {
            run.runtime.set_checking(runtime::Checking::Always);
        }
        (run.live.is_announced, run.live.is_checked) = (false, false);
        run.load(Ok(functions));
    }
}

impl Run {
    /// The revised text's top-level functions, if defining them again is all that the revision takes.
    fn replacements(&self, revised: &Source) -> Option<Module> {
        let (live, _) = self.live.function.as_ref()?;
        let (old, mut new) = (syntax::parse(self.source.text()).ok()?, syntax::parse(revised.text()).ok()?);
        if old.body.len() != new.body.len() {
            return None;
        }
        let (mut changed, mut others) = (Vec::new(), Vec::new());
        for (old, new) in old.body.iter().zip(&new.body) {
            let text = revised.slice(new.span);
            match (&old.kind, &new.kind) {
                (StmtKind::FunctionDef(old), StmtKind::FunctionDef(new)) if old.name.name == new.name.name => {
                    if self.source.slice(old.span) != revised.slice(new.span) && *new.name.name != *live.name {
                        changed.push(new.name.name.clone());
                    }
                }
                // Its methods would keep their places in the old text.
                (_, StmtKind::ClassDef(_)) => return None,
                _ if self.source.slice(old.span) == text => others.push(text),
                _ => return None,
            }
        }
        // Top-level code that names a changed function may have kept it, or what it made.
        let mut words = others.iter().flat_map(|text| text.split(|sign: char| !sign.is_alphanumeric() && sign != '_'));
        if words.any(|word| changed.iter().any(|name| **name == *word)) {
            return None;
        }
        new.body.retain(|statement| matches!(statement.kind, StmtKind::FunctionDef(_)));
        Some(new)
    }
}
