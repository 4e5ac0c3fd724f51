//! The only files that a program may touch: those under its own folder.

use std::io::{Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};

use ndlab::session::Folder;

pub struct ProgramFolder {
    /// With links resolved, so that a prefix test is sound.
    root: PathBuf,
}

impl ProgramFolder {
    pub fn holding(program: &Path) -> Result<Self> {
        Ok(Self { root: parent(program).canonicalize()? })
    }

    /// Resolves links and `..` in a path that exists, and refuses it if that leads outside.
    fn confine(&self, path: &Path) -> Result<PathBuf> {
        let outside = || Error::new(ErrorKind::PermissionDenied, "a program may only use files under its own folder");
        // A missing file outside gets the same answer as one that is there, so nothing is learnt of the outside.
        let nearest = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok()).ok_or_else(outside)?;
        if nearest.starts_with(&self.root) { path.canonicalize() } else { Err(outside()) }
    }
}

impl Folder for ProgramFolder {
    fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.confine(&self.root.join(name))?;
        if !path.is_file() {
            return Err(Error::new(ErrorKind::InvalidInput, "not a regular file"));
        }
        std::fs::read(path)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.root.join(name);
        let file_name = path.file_name().ok_or_else(|| Error::new(ErrorKind::InvalidInput, "not a file name"))?;
        write_atomically(&self.confine(parent(&path))?.join(file_name), bytes)
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An interruption leaves the old file whole. A link at `path` is replaced, not followed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default; this one gets an ordinary file's mode, less the umask.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".ndlab-").tempfile_in(parent(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
