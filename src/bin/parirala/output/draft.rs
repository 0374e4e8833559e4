//! A file that is written beside its final place and moved there when it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

/// The exit status that shells give to a program stopped by Ctrl-C.
const INTERRUPTED: i32 = 130;
/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// The drafts to remove on a signal, when no destructor runs.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// It is removed when dropped, and when the program is interrupted.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = follow_links(path);
        // Opened for writing, though not written, so that a read-only file is refused and not replaced.
        let existing = match File::options().write(true).open(&target) {
            Ok(existing) => Some(existing.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        remove_drafts_on_signals();
        let mut drafts = drafts();
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any new file is, so that the user's umask decides who may read it.
        let file = tempfile::Builder::new().prefix(".parirala-").make_in(folder, |path| File::create_new(path))?;
        if let Some(permissions) = existing {
            file.as_file().set_permissions(permissions)?;
        }
        drafts.push(file.path().to_owned());
        Ok(Self { file, target })
    }

    pub fn keep(self) -> io::Result<()> {
        // Some file systems report a full disk only now.
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

/// The path that a link leads to, whether or not a file is there yet. The link itself must stay a link.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_drafts_on_signals() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler a draft could be left behind, but the target would still be safe.
        let _ = ctrlc::set_handler(|| {
            let drafts = drafts();
            for draft in drafts.iter() {
                let _ = fs::remove_file(draft);
            }
            std::process::exit(INTERRUPTED);
        });
    });
}
