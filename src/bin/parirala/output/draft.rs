//! A file that takes its place only when it is whole.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The exit status that shells give to a program stopped by Ctrl-C.
const INTERRUPTED: i32 = 130;
/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Output on its way to a file. It has no name until it is kept, so however the program ends, nothing is left behind.
pub struct Draft {
    file: File,
    target: PathBuf,
    /// Those of the file that it will replace.
    permissions: Option<Permissions>,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = follow_links(path);
        // Opened for writing, though not written, so that a read-only file is refused and not replaced.
        let permissions = match File::options().write(true).open(&target) {
            Ok(existing) => Some(existing.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Ok(Self { file: tempfile::tempfile_in(folder_of(&target))?, target, permissions })
    }

    /// Copies the draft to a name beside the target, and renames that, which replaces the target in one step.
    pub fn keep(mut self) -> io::Result<()> {
        let mut removed_on_signal = files_removed_on_signal();
        // Made as any new file is, so that the user's umask decides who may read it.
        let create = |path: &Path| File::create_new(path);
        let mut copy = tempfile::Builder::new().prefix(".parirala-").make_in(folder_of(&self.target), create)?;
        removed_on_signal.push(copy.path().to_owned());
        drop(removed_on_signal);

        if let Some(permissions) = self.permissions {
            copy.as_file().set_permissions(permissions)?;
        }
        self.file.rewind()?;
        io::copy(&mut self.file, copy.as_file_mut())?;
        // Some file systems report a full disk only now.
        copy.as_file().sync_all()?;
        copy.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The path that a link leads to, whether or not a file is there yet. The link itself must stay a link.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The list that a signal handler clears up. The handler is set only now, as it would undo `nohup` for a long run.
fn files_removed_on_signal() -> MutexGuard<'static, Vec<PathBuf>> {
    static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    static HANDLER: Once = Once::new();
    let lock = || FILES.lock().unwrap_or_else(PoisonError::into_inner);
    HANDLER.call_once(|| {
        // Without the handler a copy could be left behind, but the target would still be safe.
        let _ = ctrlc::set_handler(move || {
            let files = lock();
            for file in files.iter() {
                let _ = fs::remove_file(file);
            }
            std::process::exit(INTERRUPTED);
        });
    });
    lock()
}
