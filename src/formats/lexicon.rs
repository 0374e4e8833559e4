//! A user's lexicon, from a table.

use std::path::Path;

use crate::formats::columns::Column;
use crate::formats::read::{self, List};
use crate::parsing::language::lexicon::{Entry, Lexicon};
use crate::sentence::codes;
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
        let columns = header.map_or_else(|| usual_columns(&list), |header| columns(&header, &list))?;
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

/// The columns of a lexicon with no header, unless its codes come first.
fn usual_columns(list: &List) -> Result<[Option<usize>; 4]> {
    let is_code = |cell: &Name| codes::is_common(&read::language_code(cell));
    let is_reversed = |cells: &[Name]| matches!(cells, [first, second, ..] if is_code(first) && second.len() > 3);
    if list.0.iter().filter(|(_, cells)| is_reversed(cells)).count() * 2 > list.0.len() {
        return Err(Error::unsuitable("the languages stand before the words; add the header `language`, `word`"));
    }
    Ok([0, 1, 2, 3].map(Some))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parsing::words::Splitter;
    use crate::sentence::testing::sentence;

    fn lexicon(name: &str, content: &str) -> std::result::Result<Lexicon, String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), content).unwrap();
        Lexicon::open(folder.path().join(name), &Default::default()).map_err(|error| error.to_string())
    }

    /// The words' languages, and then their tags.
    fn applied(lexicon: &Lexicon, text: &str) -> String {
        let mut words = sentence(text).words;
        words.iter_mut().for_each(|word| word.pos = None);
        Splitter::default().describe(&mut Default::default(), &mut words);
        lexicon.apply(&mut words);
        let (languages, tags): (Vec<&str>, Vec<&str>) =
            words.iter().map(|word| (word.lang.as_deref().unwrap_or("_"), word.pos.as_deref().unwrap_or("_"))).unzip();
        format!("{}; {}", languages.join(" "), tags.join(" "))
    }

    #[test]
    fn a_lexicon_reads_the_same_however_it_was_saved() {
        for (name, content) in [
            ("plain.csv", "jeep,tl\nbuntag,ceb,NOUN\n'yung,tl,DET\n"),
            ("plain.tsv", "jeep\ttl\nbuntag\tceb\tNOUN\n'yung\ttl\tDET"),
            ("plain.txt", "jeep\ttl\n\nbuntag\tceb\tNOUN\n'yung\ttl\tDET\n"),
            ("excel.csv", "\u{FEFF}My words;;\r\n;;\r\nWord;Lang;Tag\r\nJeep ;TL;\r\nbuntag;ceb;n\r\n’yung;T;det\r\n"),
            ("other-order.csv", "note,POS,lang,word\na car,,tl,jeep\n,NOUN,ceb,buntag\n,DET,tl,'yung\n"),
            (
                "rows.jsonl",
                r#"{"word": "jeep", "lang": "tl"}
               {"tag": "NOUN", "word": "buntag", "lang": "ceb"}
               {"word": "'yung", "lang": "tl", "tag": "DET"}"#,
            ),
        ] {
            let lexicon = lexicon(name, content).unwrap();
            assert_eq!(applied(&lexicon, "JEEP buntag 'yung word"), "tl ceb tl _; _ NOUN DET _", "{name}");
        }
    }

    #[test]
    fn a_lexicon_prefers_the_typed_case_and_keeps_what_the_input_gave() {
        let lexicon = lexicon("a.csv", "May,en,PROPN\nmay,tl,VERB\n").unwrap();
        assert_eq!(applied(&lexicon, "May may MAY may//es"), "en tl tl es; PROPN VERB VERB VERB");
    }

    #[test]
    fn a_bad_lexicon_is_refused_with_its_line() {
        for (content, message) in [
            ("jeep,tl\nbus\n", "a.csv:2: `bus` has no language"),
            ("jeep,tl\njeep,en\n", "a.csv:2: `jeep` is listed above with another language"),
            ("jeep,tl\nice cream,en\n", "a.csv:2: `ice cream` is more than one word"),
            ("jeep,12\n", "a.csv:1: `12` is not a language code"),
            ("jeep,NOUN,tl\n", "a.csv:1: `NOUN` is not a language code"),
            ("tl,jeep\nen,truck\n", "a.csv: the languages stand before the words"),
            ("word,language\n", "a.csv: the lexicon has no words"),
        ] {
            let error = lexicon("a.csv", content).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
    }
}
