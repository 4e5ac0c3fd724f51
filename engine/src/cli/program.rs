//! The arguments that `run` and `emit` share: a file, where it runs and what it is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ndlab::session::{Document, RunOptions, Session};

use crate::Failure;
use crate::folder::ProgramFolder;

/// Far more than the engine takes, and yet an end to a file that has none.
const MOST_BYTES: u64 = 1 << 26;

#[derive(clap::Args)]
pub struct Program {
    /// A Python file
    file: PathBuf,
    /// The device for code that asks for none, such as `sim`, `vulkan` or `gpu:1`
    #[arg(long, value_name = "FILTER")]
    device: Option<String>,
    /// Become `sys.argv[1:]`
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

impl Program {
    pub fn is_at(&self, path: &Path) -> bool {
        matches!((self.file.canonicalize(), path.canonicalize()), (Ok(own), Ok(other)) if own == other)
    }

    pub fn open(self) -> Result<(Session, Document, RunOptions), Failure> {
        let unreadable = |error| Failure::Usage(format!("cannot read {}: {error}", self.file.display()));
        let text = read_text(&self.file).map_err(unreadable)?;
        let session = Session::with_folder(ProgramFolder::holding(&self.file).map_err(unreadable)?);
        let mut options = RunOptions::default();
        options.device = self.device;
        options.arguments = self.arguments;
        Ok((session, Document::new(self.file.to_string_lossy(), text), options))
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    String::from_utf8(bytes).map_err(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        io::Error::other(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
    })
}
