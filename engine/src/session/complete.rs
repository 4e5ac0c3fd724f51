//! Completion for the editor.

use super::finding::utf16_length;
use super::{Completion, CompletionKind};
use crate::host::catalogue::{self, Entry};

/// Where the word that ends at `offset` starts, and what could stand there. Both offsets count UTF-16 units.
pub fn complete(text: &str, offset: u32) -> (u32, Vec<Completion>) {
    let mut units = 0;
    let is_past = |(_, letter): &(usize, char)| {
        units += letter.len_utf16() as u32;
        units > offset
    };
    let end = text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at);
    let (start, entries) = catalogue::complete(text, end);
    (utf16_length(&text[..start]), entries.into_iter().map(completion).collect())
}

fn completion(Entry { name, parameters, doc, module, .. }: Entry) -> Completion {
    let kind = match module {
        Some(_) => CompletionKind::Module,
        None if parameters.is_empty() => CompletionKind::Value,
        None => CompletionKind::Function,
    };
    Completion { name: name.into(), kind, signature: parameters, doc: doc.into() }
}
