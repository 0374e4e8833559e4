//! A user's lexicon, from a table.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::formats::read::{self, Row, Rows};
use crate::parsing::language::lexicon::{Entry, Lexicon};
use crate::sentence::tags::is_upos;
use crate::{Error, Name, Result, Word};

const WORD_HEADINGS: [&str; 6] = ["word", "words", "form", "token", "term", "salita"];
const LANGUAGE_HEADINGS: [&str; 4] = ["language", "lang", "language code", "wika"];
const TAG_HEADINGS: [&str; 5] = ["tag", "pos", "upos", "part of speech", "pos_tag"];

impl Lexicon {
    /// Reads a CSV, TSV, xlsx or JSON Lines file of word, language and optional tag. A header is needed only where the
    /// columns are in another order.
    pub fn open(path: impl AsRef<Path>, options: &read::Options) -> Result<Self> {
        let path = path.as_ref();
        Self::from_rows(Rows::without_header(path, options)?).map_err(|error| error.in_file(path.display()))
    }

    /// Reads the rows of a table that is already open.
    pub fn from_rows(rows: impl Iterator<Item = Result<Row>>) -> Result<Self> {
        let rows = rows.collect::<Result<Vec<Row>>>()?;
        // Whatever is above a header is a title.
        let header = rows.iter().enumerate().find_map(|(index, row)| Some((index, Columns::named_by(cells(row))?)));
        let (start, columns) = header.map_or((0, Columns::IN_ORDER), |(index, columns)| (index + 1, columns));

        let mut entries = FxHashMap::default();
        let mut words = Vec::new();
        for row in rows[start..].iter().filter(|row| Columns::named_by(cells(row)).is_none()) {
            let keys = row.cells.iter().map(|(key, _)| key.clone());
            let (word, entry) = Columns::named_by(keys).unwrap_or(columns).read(row)?;
            if *entries.entry(word.clone()).or_insert_with(|| entry.clone()) != entry {
                let cause = format!("`{word}` is listed above with another language or tag; keep one of the two");
                return Err(Error::malformed(cause).at_line(row.line));
            }
            words.push(Word::new(word));
        }
        if words.is_empty() {
            return Err(Error::unsuitable("the lexicon has no words"));
        }
        Ok(Self::new(entries, words))
    }
}

/// Which cell of a row holds what.
#[derive(Clone, Copy)]
struct Columns {
    word: usize,
    language: usize,
    tag: Option<usize>,
}

impl Columns {
    const IN_ORDER: Self = Self { word: 0, language: 1, tag: Some(2) };

    /// The columns that these headings name, if they are headings.
    fn named_by(names: impl Iterator<Item = Name> + Clone) -> Option<Self> {
        let find = |headings: &[&str]| {
            names.clone().position(|name| headings.iter().any(|heading| read::same_name(heading, &name)))
        };
        Some(Self { word: find(&WORD_HEADINGS)?, language: find(&LANGUAGE_HEADINGS)?, tag: find(&TAG_HEADINGS) })
    }

    fn read(self, row: &Row) -> Result<(Name, Entry)> {
        let cell = |column: usize| cells(row).nth(column).filter(|text| !text.is_empty() && text != "_");
        let fault = |cause: String| Err(Error::malformed(cause).at_line(row.line));
        let (language, tag) = (cell(self.language), self.tag.and_then(cell));
        let Some(word) = cell(self.word) else { return fault("the row has no word".into()) };
        if language.is_none() && tag.is_none() {
            return fault(format!(
                "`{word}` has no language; a row is a word, a language and perhaps a tag, as in `jeep,tl,NOUN`"
            ));
        }
        if word.contains(char::is_whitespace) {
            return fault(format!("`{}` is more than one word; give each a row of its own", word.escape_debug()));
        }
        if let Some(language) = language.as_ref().filter(|code| !read::is_language_code(code) || is_upos(code)) {
            return fault(format!("`{language}` is not a language code, such as `tl` or `ceb`"));
        }
        let pos = tag.map(|tag| read::universal_tag(&tag).map_or(tag, Name::from));
        Ok((word, Entry { lang: language.map(|language| read::language_code(&language)), pos }))
    }
}

fn cells(row: &Row) -> impl Iterator<Item = Name> + Clone {
    row.cells.iter().map(|(_, value)| read::cell_text(value).trim().into())
}
