//! Where output goes. A file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use parirala::{Error, Result, read};
use serde_json::Value;

use super::draft::Draft;

/// Names under which text would pass for a damaged file, whatever --format says.
#[rustfmt::skip]
const BINARY: [&str; 32] = [
    "xlsx", "xlsm", "xls", "ods", "doc", "docx", "odt", "rtf", "pptx", "pdf", "ps", "eps", "png", "jpg", "jpeg", "gif",
    "webp", "tiff", "parquet", "feather", "arrow", "pkl", "rds", "sav", "sqlite", "db", "zip", "tar", "bz2", "xz", "zst",
    "7z",
];

#[derive(clap::Args, Clone, Default)]
pub struct OutputArgs {
    /// Write to this file in place of standard output; a name that ends in .gz is gzipped
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    /// The extension that says what the file holds, in lower case, and whether `.gz` follows it.
    pub(super) fn extension(&self) -> (String, bool) {
        let name = self.output.as_deref().and_then(Path::file_name).unwrap_or_default();
        let name = name.to_string_lossy().to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let extension = unpacked.unwrap_or(&name).rsplit_once('.').map_or("", |(_, extension)| extension);
        (extension.into(), unpacked.is_some())
    }

    /// Opens the output, unless it is one of `inputs`, among which `-` is standard input.
    pub fn open(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Output> {
        let (extension, is_gzipped) = self.extension();
        if BINARY.contains(&&*extension) {
            let cause = format!("parirala writes no .{extension} files; other programs open its .csv, .svg and .gz");
            return Err(Error::usage(cause));
        }
        let stdout = Path::new("/dev/stdout");
        let path = self.output.as_deref().filter(|&path| path != Path::new("-")).unwrap_or(stdout);
        for input in inputs {
            let input = if input.as_ref() == Path::new(read::STDIN) { Path::new("/dev/stdin") } else { input.as_ref() };
            if is_same_file(input, path) {
                return Err(
                    Error::usage("this input is also the output; write to another file").in_file(input.display())
                );
            }
        }
        if path == stdout {
            return Ok(Output {
                name: "<stdout>".into(),
                sink: Sink::Stream(Box::new(io::stdout())),
                is_json_lines: false,
            });
        }
        let name = path.display().to_string();
        let sink = open_file(path, is_gzipped).map_err(|error| Error::from(error).in_file(&name))?;
        Ok(Output { name, sink, is_json_lines: matches!(&*extension, "jsonl" | "ndjson") })
    }
}

fn open_file(path: &Path, is_gzipped: bool) -> io::Result<Sink> {
    // These name something that is already open, even when a plain file is behind it.
    let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|special| path.starts_with(special));
    if is_descriptor || fs::metadata(path).is_ok_and(|target| !target.is_file()) {
        return Ok(Sink::Stream(Box::new(File::options().append(true).open(path)?)));
    }
    let file = BufWriter::new(Draft::new(path)?);
    Ok(if is_gzipped { Sink::Gzip(Box::new(GzEncoder::new(file, Compression::default()))) } else { Sink::File(file) })
}

/// Whether both paths lead to one plain file, by whatever links.
fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| fs::canonicalize(path).ok();
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

/// An open output. Whole lines reach a pipe at once. A file is left as it was unless [`Output::finish`] is called.
pub struct Output {
    name: String,
    sink: Sink,
    is_json_lines: bool,
}

enum Sink {
    Stream(Box<dyn Write + Send>),
    File(BufWriter<Draft>),
    Gzip(Box<GzEncoder<BufWriter<Draft>>>),
}

impl Output {
    /// Writes a whole result. Under a name for JSON Lines, JSON has one object, or one row, on each line.
    pub fn write_whole(&mut self, text: &str) -> io::Result<()> {
        match self.is_json_lines.then(|| serde_json::from_str(text).ok()).flatten() {
            Some(Value::Array(rows)) => rows.iter().try_for_each(|row| writeln!(self, "{row}")),
            Some(object) => writeln!(self, "{object}"),
            None => self.write_all(text.as_bytes()),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let file = match self.sink {
            Sink::Stream(_) => return Ok(()),
            Sink::File(file) => Ok(file),
            Sink::Gzip(packer) => packer.finish(),
        };
        let draft = file.and_then(|file| file.into_inner().map_err(io::IntoInnerError::into_error));
        draft.and_then(Draft::keep).map_err(|error| Error::from(error).in_file(&self.name))
    }

    fn named<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let outcome = match &mut self.sink {
            Sink::Stream(stream) => act(stream),
            Sink::File(file) => act(file),
            Sink::Gzip(packer) => act(packer),
        };
        outcome.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.name)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.named(|sink| sink.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.named(|sink| sink.flush())
    }
}
