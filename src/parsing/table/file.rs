//! A table on disk: JSON with one pair a line, in a stable order, so that it can be read, edited and diffed.

use std::fs;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Class, Pair, PairCounts, Table, TagSet};
use crate::{Error, Name, Result};

const FORMAT: &str = "parirala-table";
const VERSION: u32 = 1;

/// Read alone when the whole can't be, to tell another kind of file from a damaged table.
#[derive(Deserialize)]
struct Header {
    format: Option<Name>,
    version: Option<u32>,
}

#[derive(Deserialize)]
struct StoredTable {
    format: Name,
    version: u32,
    tags: TagSet,
    sentences: u64,
    pairs: Vec<StoredPair>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPair {
    from: Name,
    left: Name,
    to: Name,
    right: Name,
    count: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    trees: Option<StoredTrees>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTrees {
    count: u64,
    closes: u64,
    opens: u64,
    log_size: u64,
}

impl Table {
    /// Reads a table file.
    pub fn open(path: impl AsRef<Path>) -> Result<Table> {
        let path = path.as_ref();
        let table = fs::read(path).map_err(Error::from).and_then(|bytes| Table::from_json(&bytes));
        table.map_err(|error| error.in_file(path.display()))
    }

    /// Reads what [`Table::to_json`] wrote. A table with no pairs is refused.
    pub fn from_json(json: &[u8]) -> Result<Table> {
        // An editor may have saved the file with a byte order mark, or as UTF-16.
        let (json, _, is_damaged) = encoding_rs::UTF_8.decode(json);
        if json.trim().is_empty() {
            return Err(Error::malformed("the table file is empty; `parirala table build` makes one"));
        }
        if is_damaged || !json.trim_start().starts_with('{') {
            return Err(not_a_table());
        }
        let stored: StoredTable = serde_json::from_str(&json).map_err(|error| explain(&json, &error))?;
        check_header(&Header { format: Some(stored.format), version: Some(stored.version) })?;

        let mut table = Table { sentences: stored.sentences, ..Table::new(stored.tags) };
        table.cells.reserve(stored.pairs.len());
        // A count that an editor set to 0 stands for a pair that never occurs.
        for stored in stored.pairs.iter().filter(|pair| pair.count > 0) {
            let (pair, cells_before) = (stored.to_pair(table.tag_set)?, table.cells.len());
            table.add_pair(pair)?;
            if table.cells.len() == cells_before {
                return Err(damaged(format_args!("the pair {} {} is listed twice", pair.left, pair.right)));
            }
        }
        table.check_not_empty()?;
        check_spellings(&table.languages())?;
        Ok(table)
    }

    /// The table as JSON. Equal tables give the same bytes.
    pub fn to_json(&self) -> String {
        let pairs: Vec<_> = self.pairs().iter().map(|pair| format!("    {}", json(&StoredPair::new(pair)))).collect();
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"tags\": {},\n  \"sentences\": {},\n  \
             \"pairs\": [\n{}\n  ]\n}}\n",
            json(&self.tag_set),
            self.sentences,
            pairs.join(",\n")
        )
    }

    /// Fails if the table has no pairs, and so can decide nothing.
    pub fn check_not_empty(&self) -> Result<()> {
        if self.cells.is_empty() {
            return Err(Error::unsuitable(
                "the table is empty: it needs a sentence of two or more words, not counting punctuation",
            ));
        }
        Ok(())
    }
}

impl StoredPair {
    fn new(&Pair { left, right, tally }: &Pair<'_>) -> Self {
        let PairCounts { count, in_trees, closes, opens, log_size } = tally;
        Self {
            from: left.lang.into(),
            left: left.tag.into(),
            to: right.lang.into(),
            right: right.tag.into(),
            count,
            trees: (in_trees > 0).then_some(StoredTrees { count: in_trees, closes, opens, log_size }),
        }
    }

    fn to_pair(&self, tag_set: TagSet) -> Result<Pair<'_>> {
        let left = Class { lang: &self.from, tag: tag_set.view(&self.left)? };
        let right = Class { lang: &self.to, tag: tag_set.view(&self.right)? };
        let &StoredTrees { count: in_trees, closes, opens, log_size } =
            self.trees.as_ref().unwrap_or(&StoredTrees { count: 0, closes: 0, opens: 0, log_size: 0 });
        let tally = PairCounts { count: self.count, in_trees, closes, opens, log_size };
        let is_possible_size = tally.phrase_size().map_or(log_size == 0, |size| size <= f64::from(u32::MAX));
        if closes.max(opens) > in_trees || !is_possible_size {
            return Err(damaged(format_args!("the pair {left} {right} has more in `trees` than their `count` allows")));
        }
        Ok(Pair { left, right, tally })
    }
}

/// Catches `TL` or `tl ` typed beside `tl`, which would quietly count as another language.
fn check_spellings(languages: &[&str]) -> Result<()> {
    let mut spellings = FxHashMap::default();
    for language in languages {
        if let Some(other) = spellings.insert(language.trim().to_lowercase(), language) {
            return Err(damaged(format_args!("one language is spelled both `{other}` and `{language}`")));
        }
    }
    Ok(())
}

fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("strings and whole numbers are always JSON");
    // JSON allows some control characters that would steer a terminal.
    json.chars().map(|c| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

fn check_header(header: &Header) -> Result<()> {
    match (header.format.as_deref(), header.version) {
        (Some(FORMAT), Some(version)) if version != VERSION => Err(Error::unsuitable(format!(
            "the table has format version {version}, and this parirala reads version {VERSION}; build it again"
        ))),
        (Some(FORMAT), _) => Ok(()),
        _ => Err(not_a_table()),
    }
}

fn explain(json: &str, error: &serde_json::Error) -> Error {
    let header = serde_json::Deserializer::from_str(json).into_iter().next();
    if let Some(Err(error)) = header.and_then(Result::ok).map(|header| check_header(&header)) {
        return error;
    }
    let message = error.to_string();
    let cause = if error.is_eof() { "it is cut short" } else { message.split(" at line ").next().unwrap_or_default() };
    damaged(cause).at_line(error.line() as u64)
}

fn not_a_table() -> Error {
    Error::malformed("this is not a table file; `parirala table build` makes one from a corpus")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!("the table is damaged: {cause}"))
}
