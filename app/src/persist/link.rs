//! The fragment of an address, which never reaches a server.
//!
//! `example=NAME` names an example. `program=1.DATA` holds a whole document: version 1 is the name, a newline and the
//! text, as UTF-8, packed by raw DEFLATE and written in URL-safe Base64 without padding.
//!
//! `lesson=NAME` names a lesson of the site, and `course=cuda` or `course=sycl` lists them in that spelling.
//! `own-lesson=1.DATA` holds a lesson file, packed in the same way.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use ndlab::session::Document;
use ndlab::session::lesson::Spelling;

use super::course::spelling_named;

const VERSION: &str = "1";

/// The most that a link may unpack to, or an opened program hold.
pub const MAX_DOCUMENT_BYTES: usize = 4 << 20;

pub enum Link {
    Example(String),
    Program(Document),
    Course(Option<Spelling>),
    Lesson(String),
    OwnLesson(String),
}

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("This link is damaged or cut short. Ask for it again; some chat and mail programs shorten long links.")]
    Damaged,
    #[error("This link was made by a newer version of ndlab.")]
    Newer,
    #[error("This link holds more than the limit of {} MiB of text.", MAX_DOCUMENT_BYTES >> 20)]
    TooLarge,
}

pub fn to_fragment(document: &Document) -> Result<String, LinkError> {
    Ok(format!("program={}", pack(&format!("{}\n{}", document.name, document.text))?))
}

pub fn to_lesson_fragment(text: &str) -> Result<String, LinkError> {
    Ok(format!("own-lesson={}", pack(text)?))
}

fn pack(content: &str) -> Result<String, LinkError> {
    if content.len() > MAX_DOCUMENT_BYTES {
        return Err(LinkError::TooLarge);
    }
    let mut packed = Vec::new();
    let mut encoder = DeflateEncoder::new(content.as_bytes(), Compression::best());
    encoder.read_to_end(&mut packed).map_err(|_| LinkError::Damaged)?;
    Ok(format!("{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed)))
}

/// `None` if the fragment is not one of ours.
pub fn from_fragment(fragment: &str) -> Option<Result<Link, LinkError>> {
    match fragment.split_once('=')? {
        ("example", name) => Some(Ok(Link::Example(name.to_owned()))),
        ("program", data) => Some(unpack(data).and_then(|content| {
            let (name, text) = content.split_once('\n').ok_or(LinkError::Damaged)?;
            Ok(Link::Program(Document::new(name, text)))
        })),
        ("course", spelling) => Some(Ok(Link::Course(spelling_named(spelling)))),
        ("lesson", name) => Some(Ok(Link::Lesson(name.to_owned()))),
        ("own-lesson", data) => Some(unpack(data).map(Link::OwnLesson)),
        _ => None,
    }
}

fn unpack(data: &str) -> Result<String, LinkError> {
    let packed = match data.split_once('.') {
        Some((VERSION, packed)) => BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| LinkError::Damaged)?,
        Some((version, _)) if version.parse::<u32>().is_ok() => return Err(LinkError::Newer),
        _ => return Err(LinkError::Damaged),
    };
    let mut content = Vec::new();
    let mut decoder = DeflateDecoder::new(packed.as_slice()).take(MAX_DOCUMENT_BYTES as u64 + 1);
    decoder.read_to_end(&mut content).map_err(|_| LinkError::Damaged)?;
    if content.len() > MAX_DOCUMENT_BYTES {
        return Err(LinkError::TooLarge);
    }
    String::from_utf8(content).map_err(|_| LinkError::Damaged)
}
