//! The files that a program can see: those that were offered to the session, then those of its folder.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Result;
use std::rc::Rc;

use crate::host::Files;
use crate::source::limits;

/// A place outside the session that holds a program's files. It decides which names are allowed.
pub trait Folder {
    fn read(&self, name: &str) -> Result<Vec<u8>>;
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()>;
}

type Contents = BTreeMap<String, Vec<u8>>;

/// A session's files. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    folder: Option<Rc<dyn Folder>>,
    offered: Rc<RefCell<Contents>>,
}

/// What becomes of the files that a run writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writes {
    /// They go to the folder, or with none to the user.
    Kept,
    /// Only the run itself sees them, because the user did not ask for it.
    Discarded,
}

/// One run's view of the files. Clones share what it has written.
#[derive(Clone)]
pub(super) struct Access {
    shelf: Shelf,
    writes: Writes,
    written: Rc<RefCell<Contents>>,
}

impl Shelf {
    pub fn over(folder: impl Folder + 'static) -> Self {
        Self { folder: Some(Rc::new(folder)), ..Self::default() }
    }

    pub fn put(&self, name: String, bytes: Vec<u8>) {
        self.offered.borrow_mut().insert(name, bytes);
    }

    pub fn remove(&self, name: &str) {
        self.offered.borrow_mut().remove(name);
    }

    pub fn access(&self, writes: Writes) -> Access {
        Access { shelf: self.clone(), writes, written: Rc::default() }
    }
}

impl Access {
    /// The files that were written and that no folder took.
    pub fn take_written(&self) -> Contents {
        self.written.take()
    }
}

impl Files for Access {
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String> {
        let name = path.trim_start_matches("./");
        if let Some(bytes) = self.written.borrow().get(name).or(self.shelf.offered.borrow().get(name)) {
            return Ok(bytes.clone());
        }
        match &self.shelf.folder {
            Some(folder) => folder.read(path).map_err(|error| format!("cannot read '{path}': {error}")),
            None => Err(format!("there is no file '{path}'; add it to the program's files first")),
        }
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> std::result::Result<(), String> {
        if let (Some(folder), Writes::Kept) = (&self.shelf.folder, self.writes) {
            return folder.write(path, bytes).map_err(|error| format!("cannot write '{path}': {error}"));
        }
        let (name, mut written) = (path.trim_start_matches("./"), self.written.borrow_mut());
        written.remove(name);
        let held: usize = written.values().map(Vec::len).sum();
        if written.len() >= limits::WRITTEN_FILES || held + bytes.len() > limits::WRITTEN_FILE_BYTES {
            let (files, mebibytes) = (limits::WRITTEN_FILES, limits::WRITTEN_FILE_BYTES >> 20);
            return Err(format!("cannot write '{path}': a run may write {files} files, of {mebibytes} MiB in all"));
        }
        written.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }
}
