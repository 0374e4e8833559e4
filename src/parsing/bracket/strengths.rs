//! A table compiled for the merge loop.

use rustc_hash::FxHashMap;

use super::estimates::{Bond, ClassId, Estimate, Estimates};
use super::method::Method;
use crate::parsing::table::{NO_LANGUAGE, Table, TagSet, list_some};
use crate::sentence::codes;
use crate::sentence::switch::is_language;
use crate::sentence::tags::{self, THESIS_CLASSES, UPOS};
use crate::{Error, Name, Result, Word};

/// The number of a language or tag that the table lacks.
const UNSEEN: u16 = u16::MAX;

/// A table compiled for the merge loop. Build it once, and share it between threads.
///
/// The default stands for no table: it fits any words, and gives every pair a strength of 0.
#[derive(Debug, Clone, Default)]
pub(crate) struct Strengths {
    tag_set: TagSet,
    languages: FxHashMap<Name, u16>,
    /// Every tag that fits the table.
    tags: FxHashMap<Name, TagId>,
    thesis_counts: FxHashMap<[ClassId; 2], u64>,
    estimates: Estimates,
    /// The table's languages as a message lists them. One built without languages has none, and fits any.
    named_languages: Option<String>,
    named_tags: Option<String>,
}

#[derive(Debug, Clone, Copy)]
struct TagId {
    own: u16,
    /// The thesis's class. A tag outside UPOS is a class by itself, as the thesis's toy tags are.
    thesis: u16,
}

impl Strengths {
    /// Compiles a table. Fails if it is empty.
    pub(crate) fn new(table: &Table) -> Result<Self> {
        table.check_not_empty()?;
        let (language_names, tag_names) = (table.languages(), table.tags());
        let numbered = language_names.iter().copied().zip(0..);
        // `eng` also stands for `en`, unless the table has both.
        let short = numbered.clone().map(|(name, id)| (codes::short_code(name), id));
        let languages: FxHashMap<Name, u16> = short.chain(numbered).map(|(name, id)| (name.into(), id)).collect();
        let tags = number_tags(table, &tag_names);

        let mut thesis_counts: FxHashMap<_, u64> = FxHashMap::default();
        let mut cells = Vec::new();
        for pair in table.unordered_pairs() {
            let ids = [pair.left, pair.right].map(|class| (languages[class.lang], tags[class.tag]));
            let count = thesis_counts.entry(ids.map(|(lang, tag)| [lang, tag.thesis])).or_default();
            *count = count.saturating_add(pair.tally.count);
            cells.push((ids.map(|(lang, tag)| [lang, tag.own]), pair));
        }
        // Sums of floats must not depend on the order in which the table met its pairs.
        cells.sort_unstable_by_key(|&(ids, _)| ids);

        let has_languages = language_names.iter().any(|name| is_language(name));
        Ok(Self {
            tag_set: table.tag_set(),
            estimates: Estimates::new(table, &cells),
            named_languages: has_languages.then(|| list_some(&language_names)),
            named_tags: Some(table.describe_tags()),
            languages,
            tags,
            thesis_counts,
        })
    }

    /// Lets words of these languages fit, as pairs that were never seen.
    pub(crate) fn admit<'l>(&mut self, languages: impl Iterator<Item = &'l Name>) {
        for language in languages {
            self.languages.entry(language.clone()).or_insert(UNSEEN);
        }
    }

    pub(super) fn tag_set(&self) -> TagSet {
        self.tag_set
    }

    /// Fills `bonds` with one bond before each word, and one after the last.
    pub(super) fn look_up<'w>(
        &self,
        words: impl Iterator<Item = &'w Word>,
        method: Method,
        bonds: &mut Vec<Bond>,
    ) -> Result<()> {
        let is_thesis = matches!(method, Method::Thesis { .. });
        let edge = Bond { count: 0, estimate: Estimate::EDGE };
        let (mut languages, mut tags) = (Coverage::default(), Coverage::default());
        let mut previous = None;
        bonds.clear();
        for word in words {
            let lang = word.lang.as_deref().unwrap_or(NO_LANGUAGE);
            let lang_id = self.languages.get(lang).or_else(|| self.languages.get(codes::short_code(lang))).copied();
            if is_language(lang) {
                languages.note(lang, lang_id.is_some());
            }
            let tag_id = word.pos.as_deref().and_then(|tag| {
                let id = self.tags.get(tag);
                tags.note(tag, id.is_some());
                id.map(|id| if is_thesis { id.thesis } else { id.own })
            });
            let class = [lang_id.unwrap_or(UNSEEN), tag_id.unwrap_or(UNSEEN)];
            bonds.push(match previous.replace(class) {
                None => edge,
                Some(left) if is_thesis => {
                    Bond { count: self.thesis_counts.get(&[left, class]).copied().unwrap_or(0), ..Bond::default() }
                }
                Some(left) => self.estimates.bond([left, class]),
            });
        }
        bonds.push(edge);

        languages.check("languages", self.named_languages.as_deref())?;
        tags.check("tags", self.named_tags.as_deref())
    }
}

/// Numbers the table's own tags, and adds the other UPOS tags where the table is over UPOS or its classes.
fn number_tags(table: &Table, names: &[&str]) -> FxHashMap<Name, TagId> {
    let id = |tag: &str| {
        let class = tags::thesis_class(tag).unwrap_or(tag);
        let own_name = if table.tag_set() == TagSet::Thesis { class } else { tag };
        let own = names.iter().position(|&name| name == own_name);
        let thesis = THESIS_CLASSES.iter().position(|&(name, _)| name == class);
        let thesis = thesis.or(own.map(|own| THESIS_CLASSES.len() + own));
        let [own, thesis] = [own, thesis].map(|id| id.map_or(UNSEEN, |id| id as u16));
        TagId { own, thesis }
    };
    let universal = UPOS.iter().filter(|_| table.is_universal());
    names.iter().chain(universal).map(|&tag| (tag.into(), id(tag))).collect()
}

/// Tells a few words that the table hasn't met, which it can guess at, from a sentence that it doesn't fit.
#[derive(Default)]
struct Coverage<'w> {
    first: Option<&'w str>,
    unknown: usize,
    known: usize,
}

impl<'w> Coverage<'w> {
    fn note(&mut self, name: &'w str, is_known: bool) {
        if is_known {
            self.known += 1;
        } else {
            self.unknown += 1;
            self.first.get_or_insert(name);
        }
    }

    /// Fails if most names were unknown, and the table has names of its own.
    fn check(&self, kind: &str, in_table: Option<&str>) -> Result<()> {
        match (self.first, in_table) {
            (Some(unknown), Some(in_table)) if self.unknown > self.known.max(1) => Err(Error::unsuitable(format!(
                "the table's {kind} don't fit this sentence: the table has {in_table}, but most words have others, \
                 such as `{unknown}`; use a table built from text like this"
            ))),
            _ => Ok(()),
        }
    }
}
