//! The lemmas that a treebank gave, in tables that are read in place.

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Word;
use crate::parsing::language::{CostTable, key};
use crate::sentence::codes::short_code;

/// What a word's lemma depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Query<'w> {
    pub normal: &'w str,
    pub lang: &'w str,
    pub pos: &'w str,
}

impl<'w> Query<'w> {
    pub(super) fn of(word: &'w Word) -> Self {
        let (lang, pos) = (word.lang.as_deref().unwrap_or_default(), word.pos.as_deref().unwrap_or_default());
        Self { normal: &word.normal, lang: short_code(lang), pos }
    }

    /// Hashes of the word alone, of that with its language, and of those with its tag.
    pub(super) fn hashes(self) -> [u64; 3] {
        let mut hash = 0;
        [self.normal, self.lang, self.pos].map(|part| {
            hash = xxh3_64_with_seed(part.as_bytes(), hash);
            hash
        })
    }
}

#[derive(Debug, Clone)]
pub(super) struct Memory {
    /// Under one of a query's hashes, where its lemma starts in `spellings`.
    pub entries: CostTable,
    /// Lemmas, each after its length in a byte. The empty one stands for the word itself.
    pub spellings: Bytes,
    /// Under each lemma's key, how many different words had it.
    pub families: CostTable,
}

impl Default for Memory {
    fn default() -> Self {
        let empty = |width| CostTable { width, ..CostTable::default() };
        Self { entries: empty(Self::ENTRY_WIDTH), spellings: Bytes::from_static(&[0]), families: empty(1) }
    }
}

impl Memory {
    pub(super) const ENTRY_WIDTH: usize = 3;

    /// The lemma under the most particular of a query's hashes that has one.
    pub(super) fn recall<'a>(&'a self, query: Query<'a>) -> Option<&'a str> {
        let &[a, b, c] = query.hashes().iter().rev().find_map(|hash| self.entries.get(*hash as u32))? else {
            return None;
        };
        let (length, rest) = self.spellings.get(u32::from_le_bytes([a, b, c, 0]) as usize..)?.split_first()?;
        if *length == 0 { Some(query.normal) } else { str::from_utf8(rest.get(..usize::from(*length))?).ok() }
    }

    /// How many different words had this lemma.
    pub(super) fn family_size(&self, lemma: &str) -> u8 {
        self.families.get(key(lemma)).map_or(0, |row| row[0])
    }

    /// Adds lemmas under their hashes, in place of any that were there.
    pub(super) fn add_entries<'l>(&mut self, entries: impl IntoIterator<Item = (u64, &'l str)>) {
        let mut spellings = self.spellings.to_vec();
        let mut starts = rustc_hash::FxHashMap::from_iter([("", 0)]);
        let mut rows = Vec::new();
        for (hash, lemma) in entries {
            let Ok(length) = u8::try_from(lemma.len()) else { continue };
            let start = *starts.entry(lemma).or_insert_with(|| {
                spellings.push(length);
                spellings.extend(lemma.as_bytes());
                (spellings.len() - lemma.len() - 1) as u32
            });
            if let [a, b, c, 0] = start.to_le_bytes() {
                rows.push((hash as u32, [a, b, c]));
            }
        }
        self.entries = self.entries.with_rows(rows);
        self.spellings = spellings.into();
    }

    /// Counts one more word for each of `lemmas`, which are sorted.
    pub(super) fn add_families(&mut self, lemmas: &[&str]) {
        let row = |same: &[&str]| {
            let size = same.len() + usize::from(self.family_size(same[0]));
            (key(same[0]), [u8::try_from(size).unwrap_or(u8::MAX)])
        };
        self.families = self.families.with_rows(lemmas.chunk_by(|a, b| a == b).map(row).collect());
    }
}
