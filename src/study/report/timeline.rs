//! The order of a corpus's languages, in bounded space.

use std::collections::BTreeMap;

use crate::Name;

/// As many bars as stay apart across a page.
const OPENING_SPANS: usize = 150;
const MOST_SLICES: usize = 320;

/// The first spans exactly, and the whole corpus in slices of equal length.
#[derive(Debug, Clone)]
pub(super) struct Timeline {
    /// Each span's language and length.
    pub opening: Vec<(Name, u64)>,
    pub is_past_opening: bool,
    /// Whether the last span is in a text that has ended.
    pub is_after_text: bool,
    /// Each slice's words by language and group. Only the last may be short.
    pub slices: Vec<BTreeMap<(Name, usize), u64>>,
    pub slice_length: u64,
    pub words: u64,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            opening: Vec::new(),
            is_past_opening: false,
            is_after_text: false,
            slices: Vec::new(),
            slice_length: 1,
            words: 0,
        }
    }
}

impl Timeline {
    pub(super) fn add(&mut self, language: &str, group: usize, mut words: u64) {
        self.extend_opening(language, words);
        while words > 0 {
            if self.words == self.slice_length * MOST_SLICES as u64 {
                self.halve();
            }
            let slice = (self.words / self.slice_length) as usize;
            self.slices.resize_with(slice + 1, BTreeMap::new);
            let taken = words.min(self.slice_length - self.words % self.slice_length);
            *self.slices[slice].entry((language.into(), group)).or_default() += taken;
            self.words += taken;
            words -= taken;
        }
    }

    fn extend_opening(&mut self, language: &str, words: u64) {
        let goes_on = !std::mem::take(&mut self.is_after_text) && !self.is_past_opening;
        let is_full = self.opening.len() == OPENING_SPANS;
        match self.opening.last_mut() {
            Some((last, length)) if last == language && goes_on => *length += words,
            _ if is_full => self.is_past_opening = true,
            _ => self.opening.push((language.into(), words)),
        }
    }

    /// Joins the slices in pairs.
    fn halve(&mut self) {
        let joined = self.slices.chunks(2).map(|pair| {
            let mut slice = BTreeMap::new();
            for (key, words) in pair.iter().flatten() {
                *slice.entry(key.clone()).or_default() += words;
            }
            slice
        });
        self.slices = joined.collect();
        self.slice_length *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_grow_to_hold_every_word() {
        let mut timeline = Timeline::default();
        for _ in 0..1000 {
            timeline.add("tl", 0, 3);
            timeline.add("tl", 0, 4);
            timeline.add("en", 0, 1);
        }
        assert_eq!((timeline.slice_length, timeline.slices.len()), (32, 250));
        assert!(timeline.slices.iter().all(|slice| slice.values().eq(&[4, 28])));
        assert_eq!(timeline.opening.len(), OPENING_SPANS);
        assert_eq!(timeline.opening[OPENING_SPANS - 2..], [("tl".into(), 7), ("en".into(), 1)]);
    }
}
