//! Several inputs read as one.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::bytes::{Source, stored_size};
use super::{Options, Reader};
use crate::{Item, Result};

/// The items of several inputs in turn, with records numbered across them all. Each is opened when its turn comes.
pub struct Files {
    paths: std::vec::IntoIter<PathBuf>,
    options: Options,
    current: Option<Reader>,
    records: u64,
    progress: Progress,
}

/// How far [`Files`] has read. It can be asked from any thread.
#[derive(Debug, Clone)]
pub struct Progress {
    bytes_read: Arc<AtomicU64>,
    total_bytes: Option<u64>,
}

impl Progress {
    /// The bytes read so far, before any unpacking.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    /// The size of all the inputs. There is none if one is a pipe or terminal, where a read may have to wait.
    pub fn total_bytes(&self) -> Option<u64> {
        self.total_bytes
    }
}

impl Files {
    /// Checks that every path exists, so that a slip in the last is not found after an hour's work.
    pub fn new(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let sizes = paths.iter().map(|path| stored_size(path)).collect::<Result<Vec<_>>>()?;
        let progress = Progress { bytes_read: Arc::default(), total_bytes: sizes.into_iter().sum() };
        Ok(Self { paths: Vec::from(paths).into_iter(), options: options.clone(), current: None, records: 0, progress })
    }

    /// A handle that follows the reading.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn open(&self, path: PathBuf) -> Result<Reader> {
        let source = Source::open(&path)?;
        let bytes = Box::new(Counted { bytes: source.bytes, count: self.progress.bytes_read.clone() });
        let reader = Reader::from_source(Source { bytes, ..source }, &self.options)?;
        Ok(Reader { records_before: self.records, ..reader })
    }
}

impl Iterator for Files {
    type Item = Result<Item>;

    fn next(&mut self) -> Option<Result<Item>> {
        loop {
            if let Some(item) = self.current.as_mut().and_then(Reader::next) {
                return Some(item);
            }
            if let Some(finished) = self.current.take() {
                self.records = self.records.saturating_add(finished.records);
            }
            let path = self.paths.next()?;
            match self.open(path) {
                Ok(reader) => self.current = Some(reader),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

struct Counted {
    bytes: Box<dyn Read + Send>,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.count.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}
