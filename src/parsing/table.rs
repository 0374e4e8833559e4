//! Adjacency tables: how often each class of word follows each other class, and how tightly the two bind.

mod class;
mod file;
mod pair;
pub(crate) mod roles;
mod statistics;
#[cfg(test)]
pub(crate) mod tests;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use class::TagSet;
pub(crate) use class::{Class, NO_LANGUAGE, NO_TAG, is_counted, is_structural, is_undetermined};
pub(crate) use pair::{Pair, PairCounts};
pub use statistics::Measure;
pub(crate) use statistics::{Statistics, signed_g2};

use crate::sentence::tags;
use crate::{Error, Name, Remedy, Result, Sentence};

/// The most languages, and the most tags, in one table. The richest tag sets in use have a few hundred.
const MOST_NAMES: usize = 2_000;

/// Counts of neighbouring words by language and part of speech.
///
/// Punctuation, symbols and emoji are skipped, and no pair crosses the end of a sentence or has an `und` word.
#[derive(Debug, Clone, Default)]
pub struct Table {
    tag_set: TagSet,
    sentences: u64,
    languages: Inventory,
    tags: Inventory,
    cells: FxHashMap<[ClassId; 2], PairCounts>,
}

/// A language and a tag, by their places in the inventories.
type ClassId = [u16; 2];

/// Names numbered in the order that they were met.
#[derive(Debug, Clone, Default)]
struct Inventory(IndexSet<Name, FxBuildHasher>);

impl Table {
    /// A table with nothing counted.
    pub fn new(tag_set: TagSet) -> Self {
        Self { tag_set, ..Self::default() }
    }

    /// Counts a sentence's pairs. If it has a tree, also records how tightly they bind.
    pub fn add(&mut self, sentence: &Sentence) -> Result<()> {
        let mut ids = Vec::with_capacity(sentence.words.len());
        for word in sentence.words.iter().filter(|word| is_counted(word)) {
            let id = (!is_undetermined(word)).then(|| self.tag_set.class_of(word).and_then(|class| self.id(class)));
            ids.push(id.transpose().map_err(|error| error.at(&sentence.origin.place))?);
        }
        let mut from_tree = sentence.tree.iter().flat_map(|tree| pair::tallies(tree, &sentence.words));
        for pair in ids.windows(2) {
            let tally = from_tree.next().unwrap_or(PairCounts { count: 1, ..PairCounts::default() });
            if let [Some(left), Some(right)] = *pair {
                *self.cells.entry([left, right]).or_default() += tally;
            }
        }
        self.sentences = self.sentences.saturating_add(u64::from(ids.iter().any(Option::is_some)));
        Ok(())
    }

    /// Adds another table's counts. The tables of a corpus's parts merge into exactly the table of the whole.
    pub fn merge(&mut self, other: &Table) -> Result<()> {
        self.check_same_tags(other)?;
        self.add_part(other)
    }

    /// [`Table::merge`] for parts of one corpus, where a small part's few tags say nothing of its tag set.
    pub fn add_part(&mut self, other: &Table) -> Result<()> {
        for pair in other.unordered_pairs() {
            self.add_pair(pair)?;
        }
        self.sentences = self.sentences.saturating_add(other.sentences);
        Ok(())
    }

    /// With [`TagSet::Thesis`], the same counts over the nine classes. Otherwise the table as it is.
    pub(crate) fn with_tags(self, tag_set: TagSet) -> Result<Table> {
        if tag_set == TagSet::AsGiven {
            return Ok(self);
        }
        let mut table = Table { sentences: self.sentences, ..Table::new(TagSet::Thesis) };
        for mut pair in self.pairs() {
            pair.left.tag = TagSet::Thesis.view(pair.left.tag)?;
            pair.right.tag = TagSet::Thesis.view(pair.right.tag)?;
            table.add_pair(pair)?;
        }
        Ok(table)
    }

    /// Drops the pairs that fail a test.
    pub(crate) fn retain(&mut self, keeps: impl Fn(&Pair<'_>) -> bool) {
        let class = |[lang, tag]: ClassId| Class { lang: self.languages.name(lang), tag: self.tags.name(tag) };
        self.cells.retain(|&[left, right], &mut tally| keeps(&Pair { left: class(left), right: class(right), tally }));
    }

    pub(crate) fn tag_set(&self) -> TagSet {
        self.tag_set
    }

    /// The number of sentences counted.
    pub fn sentences(&self) -> u64 {
        self.sentences
    }

    /// The number of pairs counted.
    pub fn pair_count(&self) -> u64 {
        self.total().count
    }

    /// The sum of all its cells.
    pub(crate) fn total(&self) -> PairCounts {
        let mut total = PairCounts::default();
        self.cells.values().for_each(|&tally| total += tally);
        total
    }

    /// Every pair that occurs, ordered by language, then tag.
    pub(crate) fn pairs(&self) -> Vec<Pair<'_>> {
        let mut pairs: Vec<_> = self.unordered_pairs().collect();
        pairs.sort_unstable_by_key(|pair| (pair.left.lang, pair.right.lang, pair.left.tag, pair.right.tag));
        pairs
    }

    /// One cell, if the pair occurs.
    pub(crate) fn pair<'a>(&self, left: Class<'a>, right: Class<'a>) -> Option<Pair<'a>> {
        let id = |class: Class<'_>| Some([self.languages.find(class.lang)?, self.tags.find(class.tag)?]);
        self.cells.get(&[id(left)?, id(right)?]).map(|&tally| Pair { left, right, tally })
    }

    /// Its languages, in alphabetical order.
    pub(crate) fn languages(&self) -> Vec<&str> {
        self.languages.sorted()
    }

    /// Its tags: the nine classes in the thesis's order, or others in alphabetical order.
    pub(crate) fn tags(&self) -> Vec<&str> {
        match self.tag_set {
            TagSet::AsGiven => self.tags.sorted(),
            TagSet::Thesis => tags::THESIS_CLASSES.iter().map(|(class, _)| *class).collect(),
        }
    }

    /// Whether most of its tags are UPOS tags, or classes of them.
    pub(crate) fn is_universal(&self) -> bool {
        let universal = self.tags.0.iter().filter(|tag| tags::is_upos(tag)).count();
        self.tag_set == TagSet::Thesis || 2 * universal > self.tags.0.len()
    }

    pub(crate) fn unordered_pairs(&self) -> impl Iterator<Item = Pair<'_>> {
        let class = |[lang, tag]: ClassId| Class { lang: self.languages.name(lang), tag: self.tags.name(tag) };
        self.cells.iter().map(move |(&[left, right], &tally)| Pair { left: class(left), right: class(right), tally })
    }

    fn check_same_tags(&self, other: &Table) -> Result<()> {
        let both_filled = !self.cells.is_empty() && !other.cells.is_empty();
        if self.tag_set == other.tag_set && !(both_filled && self.is_universal() != other.is_universal()) {
            return Ok(());
        }
        Err(Error::unsuitable(format!(
            "the tables have different tag sets: the first has {}, and the second has {}",
            self.describe_tags(),
            other.describe_tags()
        ))
        .remedied_by(Remedy::TagSet))
    }

    /// Names the tag set for a message.
    pub(crate) fn describe_tags(&self) -> String {
        match self.tag_set {
            TagSet::Thesis => "the thesis's nine classes".to_owned(),
            TagSet::AsGiven if self.is_universal() => "UPOS tags".to_owned(),
            TagSet::AsGiven => format!("the tags {}", list_some(&self.tags())),
        }
    }

    fn add_pair(&mut self, pair: Pair<'_>) -> Result<()> {
        let key = [self.id(pair.left)?, self.id(pair.right)?];
        *self.cells.entry(key).or_default() += pair.tally;
        Ok(())
    }

    fn id(&mut self, class: Class<'_>) -> Result<ClassId> {
        Ok([self.languages.id(class.lang, "languages")?, self.tags.id(class.tag, "tags")?])
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (self.tag_set, self.sentences) == (other.tag_set, other.sentences) && self.pairs() == other.pairs()
    }
}

/// The first few names, for a message.
pub(crate) fn list_some(names: &[&str]) -> String {
    const SHOWN: usize = 20;
    let more = if names.len() > SHOWN { ", …" } else { "" };
    names[..names.len().min(SHOWN)].join(", ") + more
}

impl Inventory {
    fn id(&mut self, name: &str, kind: &str) -> Result<u16> {
        if let Some(id) = self.find(name) {
            return Ok(id);
        }
        if self.0.len() == MOST_NAMES {
            return Err(Error::too_large(format!(
                "a table holds at most {MOST_NAMES} {kind}, and `{name}` is one more; are the columns in the right order?"
            )));
        }
        Ok(self.0.insert_full(name.into()).0 as u16)
    }

    fn find(&self, name: &str) -> Option<u16> {
        self.0.get_index_of(name).map(|id| id as u16)
    }

    fn name(&self, id: u16) -> &str {
        &self.0[usize::from(id)]
    }

    fn sorted(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.0.iter().map(Name::as_str).collect();
        names.sort_unstable();
        names
    }
}
