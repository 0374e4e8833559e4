//! Measuring the parts of a corpus apart: by speaker, by record, by file.

use std::borrow::Cow;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::formats::columns::carried;
use crate::{Error, Name, Result, Sentence};

/// What the sentences of a group have in common.
#[derive(Debug, Clone, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grouping {
    /// Nothing: each sentence is a group.
    Sentence,
    /// Their line or row of the input.
    Record,
    /// Their [text](crate::sentence::Origin::text).
    Text,
    /// Their file.
    File,
    /// Their value in this column, or in a CoNLL-U comment of this name.
    #[strum(default)]
    Column(Name),
}

/// A tally for each group, in the order that the groups first occur.
#[derive(Debug, Clone)]
pub struct Groups<T> {
    pub(crate) grouping: Grouping,
    empty: T,
    pub(crate) open: IndexMap<String, T>,
    sentences: u64,
    has_column: bool,
    /// The first columns seen, for the message when the wanted one is in no sentence.
    columns: Vec<Name>,
}

impl<T: Clone> Groups<T> {
    /// Each group starts as a copy of `empty`.
    pub fn new(grouping: Grouping, empty: T) -> Self {
        Self { grouping, empty, open: IndexMap::new(), sentences: 0, has_column: false, columns: Vec::new() }
    }

    /// The tally of the next sentence's group. Sentences that lack the column form the group with an empty name.
    pub fn of(&mut self, sentence: &Sentence) -> &mut T {
        let index = self.index_of(sentence);
        &mut self.open[index]
    }

    /// The same, as a place in the order of the groups that are not yet taken.
    pub(crate) fn index_of(&mut self, sentence: &Sentence) -> usize {
        let origin = &sentence.origin;
        self.sentences += 1;
        let name: Cow<str> = match &self.grouping {
            Grouping::Sentence => self.sentences.to_string().into(),
            Grouping::Record => origin.record.to_string().into(),
            Grouping::Text => origin.text().to_string().into(),
            Grouping::File => origin.place.file.as_deref().unwrap_or_default().into(),
            Grouping::Column(column) => {
                if self.columns.is_empty() {
                    self.columns.extend(origin.columns.iter().flat_map(|all| all.iter()).map(|(name, _)| name.clone()));
                }
                carried(origin, column).inspect(|_| self.has_column = true).unwrap_or_default()
            }
        };
        let known = self.open.get_index_of(name.trim());
        known.unwrap_or_else(|| self.open.insert_full(name.trim().to_owned(), self.empty.clone()).0)
    }

    /// Takes the groups that no later sentence can join, if there are enough, so that records need not pile up.
    pub(super) fn take_finished(&mut self, at_least: usize) -> impl Iterator<Item = (String, T)> {
        let is_in_sequence = matches!(self.grouping, Grouping::Sentence | Grouping::Record | Grouping::Text);
        self.open.drain(..if is_in_sequence && self.open.len() > at_least { self.open.len() - 1 } else { 0 })
    }

    /// Two groups that may be one, spelled in two ways, such as `Ana` and `ANA`. They are not joined, for
    /// identifiers can differ in case alone.
    pub(super) fn look_alikes(&self) -> Option<[&str; 2]> {
        let mut seen = FxHashMap::default();
        self.open.keys().find_map(|name| {
            let folded: String = name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
            Some([seen.insert(folded, name.as_str())?, name])
        })
    }

    /// The groups that are left at the end of the input.
    pub fn finish(self) -> Result<impl Iterator<Item = (String, T)>> {
        self.check_column().map(|()| self.open.into_iter())
    }

    /// Fails if no sentence had the column to group by.
    pub(crate) fn check_column(&self) -> Result<()> {
        if let Grouping::Column(column) = &self.grouping
            && self.sentences > 0
            && !self.has_column
        {
            let choices: Vec<&str> =
                self.columns.iter().map(Name::as_str).chain(["sentence", "record", "text", "file"]).collect();
            return Err(Error::unsuitable(format!("no column is called `{column}`; group by {}", choices.join(", "))));
        }
        Ok(())
    }
}
