//! The words that a splitter knows, in a hash table that is used just as it is stored.
//!
//! Words are filed by first letter and consonants, so one bucket holds `naman` and everything that may be typed for it:
//! `nmn`, `nman`, `namannn`. Within a bucket the commonest word comes first.

use bytes::Bytes;

use super::shorthand;

const BUCKETS: usize = 1 << 13;
/// The table starts with each bucket's offset, and the end of the last, as little-endian `u32`.
const INDEX_BYTES: usize = 4 * (BUCKETS + 1);
/// An entry is the lengths of `word` and `readings`, `rarity`, `foreignness`, and then the two strings.
const HEADER_BYTES: usize = 4;
/// The rarest words are left out to keep the entries within this size.
const MOST_ENTRY_BYTES: usize = 600_000;
/// No longer word is stored or respelled, in bytes.
pub(super) const LONGEST_WORD: usize = 32;

/// A word with more [`Entry::foreignness`] than this belongs to another language.
pub(super) const FOREIGN: u8 = 200;

/// What is known of one folded word.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) word: &'a [u8],
    /// Its stored [readings](super::reading::Reading), or else what running text shows it to be short for.
    /// Empty for a word that is left alone.
    pub(super) readings: &'a [u8],
    /// The cost of meeting it in text.
    pub(super) rarity: u8,
    /// From 0 for a word seen only in the profile's language to 255 for one seen only in other languages.
    pub(super) foreignness: u8,
}

impl Entry<'_> {
    pub(super) fn is_foreign(&self) -> bool {
        self.foreignness > FOREIGN
    }

    fn stored_len(&self) -> usize {
        HEADER_BYTES + self.word.len() + self.readings.len()
    }
}

/// Any bytes are a vocabulary: a damaged one misses words, but can't fail.
#[derive(Debug, Clone, Default)]
pub(super) struct Vocabulary(pub(super) Bytes);

impl Vocabulary {
    /// Each entry comes with whether to keep it before any others.
    pub(super) fn new(mut entries: Vec<(Entry, bool)>) -> Self {
        entries.retain(|(entry, _)| entry.word.len() <= LONGEST_WORD && entry.readings.len() <= u8::MAX.into());
        // Short words go before long ones of the same rarity, because they are more easily taken for short forms.
        entries.sort_by_key(|(entry, is_kept)| (!is_kept, entry.rarity, entry.word.len(), entry.word));
        let mut size = 0;
        entries.retain(|(entry, _)| {
            size += entry.stored_len();
            size <= MOST_ENTRY_BYTES
        });
        entries.sort_by_key(|(entry, _)| entry.rarity);
        let mut buckets = vec![Vec::new(); BUCKETS];
        for (entry, _) in entries {
            let header = [entry.word.len() as u8, entry.readings.len() as u8, entry.rarity, entry.foreignness];
            buckets[bucket_of(entry.word)].extend([&header, entry.word, entry.readings].concat());
        }
        let mut table = Vec::new();
        let mut offset = INDEX_BYTES as u32;
        table.extend(offset.to_le_bytes());
        for bucket in &buckets {
            offset += bucket.len() as u32;
            table.extend(offset.to_le_bytes());
        }
        table.extend(buckets.concat());
        Self(table.into())
    }

    pub(super) fn get(&self, word: &str) -> Option<Entry<'_>> {
        // Words are short, so this beats a call to `memcmp`.
        let is_same = |entry: &Entry| entry.word.len() == word.len() && entry.word.iter().copied().eq(word.bytes());
        self.bucket(word).find(is_same)
    }

    /// The words with the same first letter and consonants as `word`, among a few others, commonest first.
    pub(super) fn bucket(&self, word: &str) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        let offset = |bucket: usize| Some(u32::from_le_bytes(*self.0.get(4 * bucket..)?.first_chunk()?) as usize);
        let bucket = bucket_of(word.as_bytes());
        let range = offset(bucket).zip(offset(bucket + 1));
        let mut rest = range.and_then(|(start, end)| self.0.get(start..end)).unwrap_or_default();
        std::iter::from_fn(move || {
            let (&[word_len, readings_len, rarity, foreignness], strings) = rest.split_first_chunk::<HEADER_BYTES>()?;
            let (word, strings) = strings.split_at_checked(word_len.into())?;
            let (readings, after) = strings.split_at_checked(readings_len.into())?;
            rest = after;
            Some(Entry { word, readings, rarity, foreignness })
        })
    }
}

fn bucket_of(word: &[u8]) -> usize {
    (shorthand::skeleton(word) as usize ^ usize::from(shorthand::onset(word))) % BUCKETS
}
