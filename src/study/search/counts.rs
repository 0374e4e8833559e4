//! Matches counted.

use rustc_hash::FxHashMap;

use super::Match;
use crate::formats::draw::printable;
use crate::formats::escape::push_json;
use crate::formats::sheet::Cell;
use crate::formats::sheet::Sheet;
use crate::formats::write::{ResultFormat, languages, push_text};
use crate::{Name, Sentence};

/// Longer matches are told apart by this many words, which keeps a deep tree from filling memory.
const MOST_WORDS: usize = 100;

/// What to count matches by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "lowercase")]
pub enum CountBy {
    /// The category, tag or word that matched.
    Label,
    /// The words, in lower case.
    Text,
    /// The words' languages, such as en+tl.
    #[strum(serialize = "language", serialize = "languages")]
    Languages,
    /// The input file.
    File,
}

/// The number of matches, in all or by group. Counts of parts of a corpus can be merged.
#[derive(Debug, Clone)]
pub struct Counts {
    by: Option<CountBy>,
    total: u64,
    groups: FxHashMap<Name, u64>,
}

impl Counts {
    /// No matches yet.
    pub fn new(by: Option<CountBy>) -> Self {
        Self { by, total: 0, groups: FxHashMap::default() }
    }

    /// Counts one match of `sentence`.
    pub fn add(&mut self, sentence: &Sentence, found: &Match) {
        self.total += 1;
        let Some(by) = self.by else { return };
        let words = &sentence.words[found.words.clone()];
        let group = match by {
            CountBy::Label => found.label.into(),
            CountBy::Languages => languages(words),
            CountBy::File => sentence.origin.place.file.as_deref().unwrap_or_default().into(),
            CountBy::Text => {
                let mut text = String::new();
                push_text(&words[..words.len().min(MOST_WORDS)], &mut text);
                (text.to_lowercase() + if words.len() > MOST_WORDS { " …" } else { "" }).into()
            }
        };
        *self.groups.entry(group).or_default() += 1;
    }

    /// Adds the counts of another part.
    pub fn merge(&mut self, other: Self) {
        self.total += other.total;
        other.groups.into_iter().for_each(|(group, count)| *self.groups.entry(group).or_default() += count);
    }

    /// The number of matches.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Appends the total, or a row for each group with the commonest first.
    pub fn write(&self, format: ResultFormat, out: &mut String) {
        let sheet = self.sheet(format);
        match format {
            ResultFormat::Text if self.by.is_none() => out.push_str(&format!("{}\n", self.total)),
            ResultFormat::Csv => out.push_str(&sheet.to_csv()),
            ResultFormat::Json => {
                for row in sheet.to_json().as_array().into_iter().flatten() {
                    push_json(row, out);
                    out.push('\n');
                }
            }
            _ => out.push_str(&sheet.to_text()),
        }
    }

    fn sheet(&self, format: ResultFormat) -> Sheet {
        let mut sheet = Sheet::new(match self.by {
            None => &["matches"],
            Some(CountBy::Label) => &["matches", "label"],
            Some(CountBy::Text) => &["matches", "text"],
            Some(CountBy::Languages) => &["matches", "languages"],
            Some(CountBy::File) => &["matches", "file"],
        });
        if self.by.is_none() {
            sheet.push([Cell::Count(self.total)]);
        }
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_unstable_by(|a, b| b.1.cmp(a.1).then(a.0.cmp(b.0)));
        for (group, &count) in groups {
            let name = if format == ResultFormat::Text { Cell::text(printable(group)) } else { Cell::text(group) };
            sheet.push([Cell::Count(count), name]);
        }
        sheet
    }
}
