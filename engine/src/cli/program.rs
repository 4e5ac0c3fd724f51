//! The arguments that `run` and `emit` share: a file, where it runs and what it is given.

use std::path::PathBuf;

use ndlab::session::{Document, RunOptions, Session};

use crate::Failure;
use crate::folder::ProgramFolder;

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
    pub fn open(self) -> Result<(Session, Document, RunOptions), Failure> {
        let unreadable = |error| Failure::Usage(format!("cannot read {}: {error}", self.file.display()));
        let text = std::fs::read_to_string(&self.file).map_err(unreadable)?;
        let session = Session::with_folder(ProgramFolder::holding(&self.file).map_err(unreadable)?);
        let mut options = RunOptions::default();
        options.device = self.device;
        options.arguments = self.arguments;
        Ok((session, Document::new(self.file.to_string_lossy(), text), options))
    }
}
