//! How people shorten and bend a word as they type, and how likely each way is.

use super::cost::Cost;
use crate::parsing::profile::Profile;

/// The cost of typing any word otherwise than in full.
pub(super) const ANY_CHANGE: Cost = 20;

/// No dearer spelling is looked for, which keeps the search small on any input.
const MOST_CHANGE: Cost = 160;

/// Each byte's consonant, or 0.
const SOUNDS: [u8; 256] = {
    let mut sounds = [0; 256];
    let mut byte = 0;
    while byte < sounds.len() {
        sounds[byte] = match byte as u8 {
            b'a' | b'e' | b'i' | b'o' | b'u' | b'y' | b'h' | b'\'' => 0,
            b'c' | b'x' | b'z' => b's',
            b'g' | b'q' => b'k',
            b'j' => b'd',
            b'2' => b't',
            other => other,
        };
        byte += 1;
    }
    sounds
};

/// A word's first letter, with sound-alikes as one.
pub(super) fn onset(word: &[u8]) -> u8 {
    match word.first().map_or(0, |&first| first) {
        b'e' => b'i',
        b'o' => b'u',
        first if SOUNDS[usize::from(first)] == 0 => first,
        first => SOUNDS[usize::from(first)],
    }
}

/// A hash of a word's consonants, which the changes below leave alone. Sound-alikes and repeats count as one.
pub(super) fn skeleton(word: &[u8]) -> u32 {
    let mut hash = 0_u32;
    let mut last = 0;
    for sound in word.iter().map(|&byte| SOUNDS[usize::from(byte)]) {
        let is_new = sound != 0 && sound != last;
        hash = if is_new { (hash ^ u32::from(sound)).wrapping_mul(0x9E37_79B1) } else { hash };
        last = if is_new { sound } else { last };
    }
    hash ^ (hash >> 16)
}

pub(super) fn is_vowel(letter: &u8) -> bool {
    b"aeiou".contains(letter)
}

/// The cost of typing `typed` for `full`, if it is below `limit`.
pub(super) fn typing_cost(typed: &[u8], full: &[u8], limit: Cost, profile: &Profile) -> Option<Cost> {
    let limit = limit.min(MOST_CHANGE);
    let mut search = Search { typed, full, profile, best: limit };
    search.go_on(0, 0, ANY_CHANGE);
    (search.best < limit).then_some(search.best)
}

/// A search for the cheapest way to line up two spellings.
struct Search<'a> {
    typed: &'a [u8],
    full: &'a [u8],
    profile: &'a Profile,
    best: Cost,
}

impl Search<'_> {
    /// The cost of leaving out the letter at `full_at`.
    fn omission(&self, typed_at: usize, full_at: usize) -> Option<Cost> {
        let letter = self.full.get(full_at)?;
        if !is_vowel(letter) {
            return (*letter == b'h').then_some(28);
        }
        if full_at == 0 && self.typed.len() == 1 {
            return None;
        }
        // Losing a first vowel, or one of two, often makes another word: `ipinakita`, `mag-aaral`.
        let is_beside_vowel = self.typed[typed_at.saturating_sub(1)..].iter().take(2).any(is_vowel);
        let is_last = full_at + 1 == self.full.len() && self.typed.iter().any(is_vowel);
        Some(match letter {
            _ if full_at == 0 => 40,
            _ if is_beside_vowel || is_last => 26,
            b'a' => 4,
            _ => 10,
        })
    }

    fn go_on(&mut self, typed_at: usize, full_at: usize, so_far: Cost) {
        if so_far >= self.best {
            return;
        }
        let (typed, full) = (&self.typed[typed_at..], &self.full[full_at..]);
        match (typed.first(), full.first()) {
            (None, None) => self.best = so_far,
            // Taking every match as it comes keeps the search narrow. Only `i` for `iy` needs a second try.
            (Some(a), Some(b)) if a == b && !full.starts_with(b"iy") => self.go_on(typed_at + 1, full_at + 1, so_far),
            (typed_letter, full_letter) => {
                if typed_letter == full_letter {
                    self.go_on(typed_at + 1, full_at + 1, so_far);
                }
                if let Some(cost) = self.omission(typed_at, full_at) {
                    self.go_on(typed_at, full_at + 1, so_far + cost);
                }
                let Some(&letter) = typed_letter else { return };
                let readings = self.profile.shorthand.iter().filter(|(short, ..)| *short == char::from(letter));
                for (_, reading, cost) in readings.filter(|(_, reading, _)| full.starts_with(reading.as_bytes())) {
                    self.go_on(typed_at + 1, full_at + reading.len(), so_far + cost);
                }
                // A drawn-out ending: `gandaa`, `poh`.
                if full.is_empty() && (letter == b'h' || self.typed[..typed_at].ends_with(&[letter])) {
                    self.go_on(typed_at + 1, full_at, so_far + 16);
                }
            }
        }
    }
}
