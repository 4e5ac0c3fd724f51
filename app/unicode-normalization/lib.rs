//! Stands in for the crate that the Python parser asks to normalise identifiers. A browser has the tables already, so the
//! site need not download them.

pub trait UnicodeNormalization {
    fn nfkc(self) -> impl Iterator<Item = char>;
}

impl UnicodeNormalization for &str {
    fn nfkc(self) -> impl Iterator<Item = char> {
        #[cfg(target_arch = "wasm32")]
        let normal = String::from(js_sys::JsString::from(self).normalize("NFKC"));
        #[cfg(not(target_arch = "wasm32"))]
        let normal = icu_normalizer::ComposingNormalizerBorrowed::new_nfkc().normalize(self);
        normal.chars().collect::<Vec<_>>().into_iter()
    }
}
