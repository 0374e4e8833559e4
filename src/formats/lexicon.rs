//! A user's lexicon, from a table.

use std::path::Path;

use crate::formats::columns::Column;
use crate::formats::read::{self, List};
use crate::parsing::language::lexicon::{Entry, Lexicon};
use crate::sentence::tags::is_upos;
use crate::{Error, Name, Result};

impl Lexicon {
    /// Reads a CSV, TSV, xlsx or JSON Lines file of word, language, tag and normal form. A header is needed only
    /// where the columns are in another order.
    pub fn open(path: impl AsRef<Path>, options: &read::Options) -> Result<Self> {
        let path = path.as_ref();
        Self::from_list(List::open(path, options)?).map_err(|error| error.in_file(path.display()))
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

    fn from_list(mut list: List) -> Result<Self> {
        let header = list.take_header(is_header);
        let columns = header.map_or(Ok([0, 1, 2, 3].map(Some)), |header| columns(&header, &list))?;
        let mut lexicon = Self::default();
        for (line, cells) in list.0 {
            let entry = entry(columns.map(|column| column.and_then(|at| cells.get(at)).map_or("", Name::as_str)));
            entry.and_then(|entry| lexicon.add(entry)).map_err(|error| error.at_line(line))?;
        }
        if lexicon.is_empty() {
            return Err(Error::unsuitable("the lexicon has no words"));
        }
        Ok(lexicon)
    }
}

const COLUMNS: [Column; 4] = [Column::Word, Column::Language, Column::Tag, Column::Normal];

/// `word,en` and `language,en` are entries, but `word,idioma` and `palabra,language` are headers.
fn is_header(cells: &[Name]) -> bool {
    let is_value = |cell: &Name| {
        cell.len() <= 3 || matches!(&*cell.to_lowercase(), "mixed" | "other") || read::universal_tag(cell).is_some()
    };
    let headings = cells.iter().filter(|cell| COLUMNS.iter().any(|column| column.is_headed(cell))).count();
    let has_language = Column::Language.find(cells).is_some_and(|at| at > 0);
    headings > 1
        || has_language
        || (Column::Word.find(cells).is_some() && cells.len() > 1 && !cells.iter().any(is_value))
}

/// A column with an unknown heading may hold notes. If it may be one that is needed, it is named.
fn columns(header: &[Name], list: &List) -> Result<[Option<usize>; 4]> {
    let columns @ [word, language, tag, normal] = COLUMNS.map(|column| column.find(header));
    let holds = |at: usize, fits: fn(&str) -> bool| {
        let cells = list.0.iter().filter_map(|(_, cells)| cells.get(at)).filter(|cell| !cell.is_empty());
        cells.clone().filter(|cell| fits(cell)).count() * 2 > cells.count()
    };
    let is_needed = |&at: &usize| {
        word.and(language.or(tag).or(normal)).is_none()
            || (tag.is_none() && holds(at, |cell| read::universal_tag(cell).is_some()))
            || (language.is_none() && holds(at, |cell| cell.len() <= 3 && read::is_language_code(cell)))
    };
    let unknown = (0..header.len()).filter(|&at| !columns.contains(&Some(at))).find(is_needed);
    unknown.map_or(Ok(columns), |at| {
        let cause = format!("the heading `{}` is unknown; the columns are word, language, tag and normal", header[at]);
        Err(Error::unsuitable(cause))
    })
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
