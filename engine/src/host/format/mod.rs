//! The three ways to format a string: `format` specs, which f-strings use, `str.format` templates, and `%`.

mod percent;
mod spec;
mod template;
