//! From a path to UTF-8 bytes.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::{Error, Result};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

const BUFFER_BYTES: usize = 64 << 10;

pub(super) type Bytes = Box<dyn Read + Send>;
pub(super) type Buffered = BufReader<Bytes>;

/// An input that is open and not yet read.
pub(super) struct Source {
    pub bytes: Bytes,
    pub name: Arc<str>,
    /// Whether a read may have to wait for a person or another program.
    pub is_live: bool,
}

impl Source {
    pub(super) fn new(bytes: impl Read + Send + 'static, name: &str) -> Self {
        Self { bytes: Box::new(bytes), name: name.into(), is_live: false }
    }

    pub(super) fn open(path: &Path) -> Result<Self> {
        let is_live = stored_size(path)?.is_none();
        if path == Path::new(STDIN) {
            return Ok(Self { is_live, ..Self::new(io::stdin(), "<stdin>") });
        }
        let file = File::open(path).map_err(|error| Error::from(error).in_file(path.display()))?;
        Ok(Self { is_live, ..Self::new(file, &path.to_string_lossy()) })
    }
}

/// How far a [`Reader`](super::Reader) has come.
#[derive(Debug, Clone)]
pub struct Progress {
    read: Arc<AtomicU64>,
    total: Option<u64>,
}

impl Progress {
    pub(super) fn new(paths: &[PathBuf]) -> Result<Self> {
        Ok(Self { read: Arc::default(), total: paths.iter().map(|path| stored_size(path)).sum::<Result<_>>()? })
    }

    /// Opens a file whose bytes count as they are read.
    pub(super) fn open(&self, path: &Path) -> Result<Source> {
        let source = Source::open(path)?;
        Ok(Source { bytes: Box::new(Counted(source.bytes, self.read.clone())), ..source })
    }

    /// Follows the reading of a file that is in memory.
    pub(super) fn of_bytes(bytes: Vec<u8>, name: &str) -> (Self, Source) {
        let progress = Self { read: Arc::default(), total: Some(bytes.len() as u64) };
        let counted = Counted(Box::new(io::Cursor::new(bytes)), progress.read.clone());
        (progress, Source::new(counted, name))
    }

    /// The bytes read, before any unpacking, and the total. There is none if an input is a pipe or terminal.
    pub fn bytes(&self) -> (u64, Option<u64>) {
        (self.read.load(Ordering::Relaxed), self.total)
    }
}

struct Counted(Bytes, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| _ = self.1.fetch_add(length as u64, Ordering::Relaxed))
    }
}

/// The size of a file on disk. A pipe or terminal has none.
fn stored_size(path: &Path) -> Result<Option<u64>> {
    if path == Path::new(STDIN) {
        return Ok(fs::metadata("/dev/stdin").ok().filter(fs::Metadata::is_file).map(|file| file.len()));
    }
    let file = fs::metadata(path).map_err(|error| Error::from(error).in_file(path.display()))?;
    if file.is_dir() {
        return Err(Error::unsuitable("this is a folder; name the files in it").in_file(path.display()));
    }
    Ok(file.is_file().then_some(file.len()))
}

/// The encoding that browsers know by this name, such as `windows-1252`, `latin1` or `utf-16le`.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .or_else(|| Encoding::for_label_no_replacement(name.replace(['-', '_'], "").as_bytes()))
        .ok_or_else(|| Error::usage(format!("no encoding is called `{name}`; try windows-1252, macintosh or utf-16le")))
}

/// Unpacks gzip, and turns `encoding`, or the one that a byte order mark names, into UTF-8.
/// Other bytes pass through unchecked, so that whoever reads them can say which line is bad.
pub(crate) fn decoded(input: impl Read + Send + 'static, encoding: Option<&'static Encoding>) -> io::Result<Buffered> {
    let mut bytes = unpacked(input)?;
    let encoding = encoding.filter(|&encoding| encoding != encoding_rs::UTF_8);
    // The decoder waits for three bytes, which would stall a short first line on a pipe.
    let may_have_mark = matches!(bytes.fill_buf()?.first(), Some(0xEF | 0xFE | 0xFF));
    if encoding.is_none() && !may_have_mark {
        return Ok(bytes);
    }
    // Without a mark, the decoder gives those three bytes apart. They are too few to show what the file is.
    let reads = if bytes.buffer().len() > 3 && Encoding::for_bom(bytes.buffer()).is_none() { 2 } else { 0 };
    let mut decoder = DecodeReaderBytesBuilder::new();
    let mut text =
        buffered(decoder.encoding(encoding).bom_override(true).strip_bom(true).utf8_passthru(true).build(bytes));
    let mut start = Vec::new();
    for _ in 0..reads {
        start.extend(text.fill_buf()?);
        text.consume(text.buffer().len());
    }
    Ok(buffered(io::Cursor::new(start).chain(text)))
}

pub(super) fn unpacked(input: impl Read + Send + 'static) -> io::Result<Buffered> {
    let mut bytes = buffered(input);
    let is_gzip = bytes.fill_buf()?.starts_with(&[0x1F, 0x8B]);
    Ok(if is_gzip { buffered(MultiGzDecoder::new(bytes)) } else { bytes })
}

fn buffered(input: impl Read + Send + 'static) -> Buffered {
    BufReader::with_capacity(BUFFER_BYTES, Box::new(input))
}
