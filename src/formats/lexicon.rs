//! A user's lexicon, from a table.

use std::path::Path;

use crate::formats::read::{self, Row, Rows};
use crate::parsing::language::lexicon::{Entry, Lexicon};
use crate::sentence::tags::is_upos;
use crate::{Error, Name, Result};

const WORD_HEADINGS: [&str; 6] = ["word", "words", "form", "token", "term", "salita"];
const LANGUAGE_HEADINGS: [&str; 4] = ["language", "lang", "language code", "wika"];
const TAG_HEADINGS: [&str; 5] = ["tag", "pos", "upos", "part of speech", "pos_tag"];
const NORMAL_HEADINGS: [&str; 5] = ["normal", "normal form", "normalised", "normalized", "correctform"];

impl Lexicon {
    /// Reads a CSV, TSV, xlsx or JSON Lines file of word, language, tag and normal form. A header is needed only
    /// where the columns are in another order.
    pub fn open(path: impl AsRef<Path>, options: &read::Options) -> Result<Self> {
        let path = path.as_ref();
        Self::from_rows(Rows::without_header(path, options)?).map_err(|error| error.in_file(path.display()))
    }

    /// A lexicon of entries in memory. Each is a word, its language, its tag and its normal form, as in a file.
    /// An empty string says nothing.
    ///
    /// ```
    /// let entries = [["jeep", "tl", "NOUN", ""], ["cp", "", "", "cellphone"]];
    /// let lexicon = parirala::language::Lexicon::from_entries(entries)?;
    /// # Ok::<(), parirala::Error>(())
    /// ```
    pub fn from_entries(entries: impl IntoIterator<Item = [impl AsRef<str>; 4]>) -> Result<Self> {
        let mut lexicon = Self::default();
        for cells in entries {
            lexicon.add(entry(cells.each_ref().map(AsRef::as_ref))?)?;
        }
        Ok(lexicon)
    }

    /// Reads the rows of a table that is already open.
    pub fn from_rows(rows: impl Iterator<Item = Result<Row>>) -> Result<Self> {
        let rows = rows.collect::<Result<Vec<Row>>>()?;
        // Whatever is above a header is a title.
        let header = rows.iter().enumerate().find_map(|(index, row)| Some((index, Columns::named_by(cells(row))?)));
        let (start, columns) = header.map_or((0, Columns::IN_ORDER), |(index, columns)| (index + 1, columns));

        let mut lexicon = Self::default();
        for row in rows[start..].iter().filter(|row| Columns::named_by(cells(row)).is_none()) {
            let keys = row.cells.iter().map(|(key, _)| key.clone());
            let cells = Columns::named_by(keys).unwrap_or(columns).read(row);
            let entry = entry(cells.each_ref().map(Name::as_str));
            entry.and_then(|entry| lexicon.add(entry)).map_err(|error| error.at_line(row.line))?;
        }
        if lexicon.is_empty() {
            return Err(Error::unsuitable("the lexicon has no words"));
        }
        Ok(lexicon)
    }
}

/// Which cells of a row hold the word, the language, the tag and the normal form.
#[derive(Clone, Copy)]
struct Columns([Option<usize>; 4]);

impl Columns {
    const IN_ORDER: Self = Self([Some(0), Some(1), Some(2), Some(3)]);

    /// The columns that these headings name, if they are headings.
    fn named_by(names: impl Iterator<Item = Name> + Clone) -> Option<Self> {
        let find = |headings: &[&str]| {
            names.clone().position(|name| headings.iter().any(|heading| read::same_name(heading, &name)))
        };
        let columns = [&WORD_HEADINGS[..], &LANGUAGE_HEADINGS, &TAG_HEADINGS, &NORMAL_HEADINGS].map(find);
        (columns[0].is_some() && columns[1..].iter().any(Option::is_some)).then_some(Self(columns))
    }

    fn read(self, row: &Row) -> [Name; 4] {
        self.0.map(|column| column.and_then(|column| cells(row).nth(column)).unwrap_or_default())
    }
}

/// Checks a word, a language, a tag and a normal form.
fn entry(cells: [&str; 4]) -> Result<Entry> {
    let [word, language, tag, normal] = cells.map(|cell| Some(cell.trim()).filter(|cell| !matches!(*cell, "" | "_")));
    let fault = |cause: String| Err(Error::malformed(cause));
    let Some(word) = word else { return fault("the row has no word".into()) };
    if language.or(tag).or(normal).is_none() {
        return fault(format!(
            "`{word}` has no language; a row is a word, a language and perhaps a tag, as in `jeep,tl,NOUN`"
        ));
    }
    if word.contains(char::is_whitespace) {
        return fault(format!("`{}` is more than one word; give each a row of its own", word.escape_debug()));
    }
    if let Some(normal) = normal.filter(|normal| normal.contains(char::is_whitespace)) {
        return fault(format!("the normal form `{}` is more than one word", normal.escape_debug()));
    }
    if let Some(language) = language.filter(|code| !read::is_language_code(code) || is_upos(code)) {
        return fault(format!("`{language}` is not a language code, such as `tl` or `ceb`"));
    }
    let pos = tag.map(|tag| read::universal_tag(tag).unwrap_or(tag).into());
    Ok(Entry { word: word.into(), lang: language.map(read::language_code), pos, normal: normal.map(Name::from) })
}

fn cells(row: &Row) -> impl Iterator<Item = Name> + Clone {
    row.cells.iter().map(|(_, value)| read::cell_text(value).trim().into())
}
