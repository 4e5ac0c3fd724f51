//! Completion for the editor.

use super::{Completion, CompletionKind};
use crate::host::catalogue::{self, Entry};

/// Where the word that ends at `offset` starts, and what could stand there.
pub fn complete(text: &str, offset: u32) -> (u32, Vec<Completion>) {
    let (start, entries) = catalogue::complete(text, offset as usize);
    (start as u32, entries.into_iter().map(completion).collect())
}

fn completion(Entry { name, parameters, doc, module, .. }: Entry) -> Completion {
    let kind = match module {
        Some(_) => CompletionKind::Module,
        None if parameters.is_empty() => CompletionKind::Value,
        None => CompletionKind::Function,
    };
    Completion { name: name.into(), kind, signature: parameters, doc: doc.into() }
}
