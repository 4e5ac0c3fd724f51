//! The page of each diagnostic code, as in `docs/codes/`.

macro_rules! pages {
    ($($code:literal)*) => { &[$(($code, include_str!(concat!("../../docs/codes/", $code, ".md")))),*] };
}

const PAGES: &[(&str, &str)] = pages! {
    "assertion" "barrier-divergence" "changed-global" "data-race" "device" "division-by-zero" "fallback" "host-work"
    "internal" "launch" "limit" "missing-wait" "name" "negative-index" "out-of-bounds" "peer-access" "syntax" "type"
    "uninitialized-read" "unsupported" "unwritten-output" "value"
};

/// The code again, and its page.
pub fn page_of(code: &str) -> Option<(&'static str, &'static str)> {
    PAGES.iter().copied().find(|(known, _)| *known == code)
}
