//! One text for two vocabularies: `{{CUDA's words|SYCL's words}}`, or a common term such as `{{threads}}`.

use serde::{Deserialize, Serialize};

/// The library whose names a lesson is shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spelling {
    /// Numba CUDA.
    #[default]
    Cuda,
    /// numba-dpex.
    Sycl,
}

/// CUDA's terms, and SYCL's for the same things.
const TERMS: [(&str, &str); 5] =
    [("thread", "work-item"), ("block", "work-group"), ("warp", "sub-group"), ("stream", "queue"), ("shared", "local")];

impl Spelling {
    /// Braces that hold neither a choice nor a term stay as they are.
    pub(super) fn apply(self, text: &str) -> String {
        let mut pieces = text.split("{{");
        let mut spelled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once("}}").and_then(|(inside, rest)| Some((self.choose(inside)?, rest))) {
                Some((chosen, rest)) => spelled.extend([&chosen, rest]),
                None => spelled.extend(["{{", piece]),
            }
        }
        spelled
    }

    fn choose(self, inside: &str) -> Option<String> {
        let (cuda, sycl) = match inside.split_once('|') {
            Some((cuda, sycl)) => (cuda, sycl.to_owned()),
            None => (inside, sycl_term(inside)?),
        };
        Some(match self {
            Self::Cuda => cuda.to_owned(),
            Self::Sycl => sycl,
        })
    }
}

/// Keeps a capital and a plural.
fn sycl_term(word: &str) -> Option<String> {
    let (singular, ending) = word.strip_suffix('s').map_or((word, ""), |singular| (singular, "s"));
    let (_, term) = TERMS.iter().find(|(cuda, _)| cuda.eq_ignore_ascii_case(singular))?;
    let mut term = format!("{term}{ending}");
    if word.starts_with(char::is_uppercase) {
        term[..1].make_ascii_uppercase();
    }
    Some(term)
}
