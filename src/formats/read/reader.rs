//! The items of one or more inputs, numbered and placed.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bytes::{Progress, Source};
use super::detect::detect;
use super::lines::Content;
use super::options::{InputFormat, Options};
use super::rows::Rows;
use super::texts::Texts;
use super::transcripts::{chat, elan, praat, speech, subtitles, turns};
use super::unmarked::Unmarked;
use super::{brackets, codes, conllu, json, paragraphs, penn, records, tagged, text, word_rows};
use crate::{Item, Result, Sentence};

type Items = Box<dyn Iterator<Item = Result<Item>> + Send>;

/// The items of its inputs, in order. A bad record gives an error, and reading goes on after it.
pub struct Reader {
    input: Input,
    /// Each is opened when its turn comes.
    waiting: std::vec::IntoIter<PathBuf>,
    options: Options,
    progress: Progress,
    /// The records of the inputs that are done.
    records_before: u64,
}

/// The input being read.
struct Input {
    items: Items,
    format: InputFormat,
    name: Arc<str>,
    records: u64,
    texts: Texts,
}

impl Reader {
    /// Opens a file, or standard input for the path `-`.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::open_all(&[path.as_ref().into()], options)
    }

    /// Reads files in turn, with records numbered across them all. A slip in the last path is found at once.
    pub fn open_all(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let (progress, mut waiting) = (Progress::new(paths)?, Vec::from(paths).into_iter());
        let first = waiting.next().map_or(Ok(Source::new(std::io::empty(), "")), |path| progress.open(&path))?;
        Ok(Self { input: Input::new(first, options)?, waiting, options: options.clone(), progress, records_before: 0 })
    }

    /// Reads from `input`. Its `name` appears in errors, and gives the format unless `options` does.
    pub fn new(input: impl Read + Send + 'static, name: &str, options: &Options) -> Result<Self> {
        let (input, progress) = (Input::new(Source::new(input, name), options)?, Progress::new(&[])?);
        Ok(Self { input, waiting: Default::default(), options: options.clone(), progress, records_before: 0 })
    }

    /// [`Reader::new`] for a file in memory, whose [progress](Reader::progress) is known.
    pub fn from_bytes(bytes: Vec<u8>, name: &str, options: &Options) -> Result<Self> {
        let (progress, source) = Progress::of_bytes(bytes, name);
        let input = Input::new(source, options)?;
        Ok(Self { input, waiting: Default::default(), options: options.clone(), progress, records_before: 0 })
    }

    /// The format being read.
    pub fn format(&self) -> InputFormat {
        self.input.format
    }

    /// A handle that follows the reading from any thread.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// The sentences of an annotated input. Raw text gives an error.
    pub fn sentences(self) -> impl Iterator<Item = Result<Sentence>> + Send {
        self.map(|item| item?.into_sentence())
    }
}

impl Iterator for Reader {
    type Item = Result<Item>;

    fn next(&mut self) -> Option<Result<Item>> {
        loop {
            if let Some(item) = self.input.next(self.records_before) {
                return Some(item);
            }
            self.input.items = Box::new(std::iter::empty());
            self.records_before = self.records_before.saturating_add(std::mem::take(&mut self.input.records));
            match self.progress.open(&self.waiting.next()?).and_then(|source| Input::new(source, &self.options)) {
                Ok(input) => self.input = input,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl Input {
    fn new(source: Source, options: &Options) -> Result<Self> {
        let name = source.name.clone();
        let opened =
            detect(source, options).and_then(|(format, content)| Ok((format, items(format, content, options)?)));
        let (format, items) = opened.map_err(|error| error.in_file(&name))?;
        Ok(Self { items, format, name, records: 0, texts: Texts::new(format, options) })
    }

    fn next(&mut self, records_before: u64) -> Option<Result<Item>> {
        let item = self.items.next()?;
        self.records = self.records.saturating_add(1);
        Some(item.map_err(|error| error.in_file(&self.name)).map(|mut item| {
            let origin = item.origin_mut();
            // Our JSON brings its own numbers, which several sentences may share.
            if origin.record > 0 {
                self.records = origin.record;
            }
            origin.record = records_before.saturating_add(self.records);
            origin.place.file = Some(self.name.clone());
            self.texts.mark(&mut item);
            item
        }))
    }
}

fn items(format: InputFormat, content: Content, options: &Options) -> Result<Items> {
    let items: Items = match (format, content) {
        (InputFormat::Text, Content::Lines(lines)) => Box::new(text::records(*lines)),
        (InputFormat::Paragraphs, Content::Lines(lines)) => Box::new(paragraphs::read(*lines)),
        (InputFormat::Tokens, Content::Lines(lines)) => Box::new(text::tokens(*lines)),
        (InputFormat::Tagged, Content::Lines(lines)) => Box::new(tagged::read(*lines)?),
        (InputFormat::Conllu, Content::Lines(lines)) => Box::new(conllu::read(*lines, options)),
        (InputFormat::Ptb, Content::Lines(lines)) => Box::new(penn::read(*lines, options)),
        (InputFormat::Brackets, Content::Lines(lines)) => Box::new(brackets::read(*lines)),
        (InputFormat::Json, Content::Lines(lines)) => Box::new(json::read(*lines)),
        (InputFormat::Chat, Content::Lines(lines)) => Box::new(chat::read(*lines, options)),
        (InputFormat::Elan, Content::Lines(lines)) => Box::new(elan::read(*lines, options)?),
        (InputFormat::Praat, Content::Lines(lines)) => Box::new(praat::read(*lines, options)?),
        (InputFormat::Subtitles, Content::Lines(lines)) => Box::new(subtitles::read(*lines)),
        (InputFormat::Turns, Content::Lines(lines)) => Box::new(turns::read(*lines)),
        (_, table) => {
            let rows = Rows::new(table, format, options)?;
            match word_rows::Layout::find(&rows, options) {
                Some(layout) => Box::new(word_rows::read(rows, layout)),
                None => Box::new(records::read(rows, options)?),
            }
        }
    };
    let split = |item| match item {
        Ok(Item::Text(record)) => speech::split(record).map(Item::Sentence),
        other => other,
    };
    let items = if options.annotated && format.is_transcript() { Box::new(items.map(split)) } else { items };
    Ok(with_languages(items, format, options))
}

/// Renames languages, and then names that of any unmarked words.
fn with_languages(items: Items, format: InputFormat, options: &Options) -> Items {
    let renames = options.renames.clone();
    let renamed = items.map(move |mut item| {
        if let Ok(Item::Sentence(sentence)) = &mut item {
            codes::rename(&mut sentence.words, &renames);
        }
        item
    });
    let has_no_codes = matches!(format, InputFormat::Tokens | InputFormat::Ptb | InputFormat::Brackets);
    if has_no_codes || options.grammar_languages.is_empty() {
        Box::new(renamed)
    } else {
        Box::new(Unmarked::new(renamed, options))
    }
}
