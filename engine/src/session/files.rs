//! The files that a program can see.

use std::io::Result;

/// A place outside the session that holds a program's files. It decides which names are allowed.
pub trait Folder {
    fn read(&self, name: &str) -> Result<Vec<u8>>;
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()>;
}
