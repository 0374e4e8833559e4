//! Choosing cells of a table.

use crate::parsing::table::{Pair, Table, TagSet, list_some};
use crate::sentence::switch::{Names, Selection};
use crate::{Error, Name, Result};

/// Which pairs to show. The default is all of them. Letter case doesn't matter.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Only pairs whose first word has one of these languages.
    pub from: Vec<Name>,
    /// Only pairs whose second word has one of these languages.
    pub to: Vec<Name>,
    /// Only pairs with one of these parts of speech on either side.
    pub tag: Vec<Name>,
    /// Only pairs that are a switch by this selection.
    pub switches: Option<Selection>,
    /// Only pairs that occur at least this often.
    pub min_count: u64,
}

impl Filter {
    /// A table with these tags. The thesis's classes hide names among nouns, so where only switches are wanted,
    /// the pairs that only a name keeps from being one go first.
    pub fn fold(&self, mut table: Table, tags: TagSet) -> Result<Table> {
        if let Some(selection) = self.switches.as_ref().filter(|_| tags == TagSet::Thesis) {
            let with_names = Selection { names: Names::Keep, ..selection.clone() };
            table.retain(|pair| pair.is_switch(selection) == pair.is_switch(&with_names));
        }
        table.with_tags(tags)
    }

    /// Fails on a name that isn't there, which would otherwise show as an empty result.
    pub(super) fn check(&self, languages: &[&str], tags: &[&str]) -> Result<()> {
        for (kind, wanted, known) in
            [("language", &self.from, languages), ("language", &self.to, languages), ("tag", &self.tag, tags)]
        {
            if let Some(name) = wanted.iter().find(|name| !known.iter().any(|known| known.eq_ignore_ascii_case(name))) {
                return Err(Error::unsuitable(format!(
                    "the table has no {kind} `{name}`; it has {}",
                    list_some(known)
                )));
            }
        }
        Ok(())
    }

    pub(super) fn keeps(&self, pair: &Pair<'_>) -> bool {
        let allows =
            |wanted: &[Name], name: &str| wanted.is_empty() || wanted.iter().any(|one| one.eq_ignore_ascii_case(name));
        allows(&self.from, pair.left.lang)
            && allows(&self.to, pair.right.lang)
            && (allows(&self.tag, pair.left.tag) || allows(&self.tag, pair.right.tag))
            && self.switches.as_ref().is_none_or(|selection| pair.is_switch(selection))
            && pair.tally.count >= self.min_count
    }
}
