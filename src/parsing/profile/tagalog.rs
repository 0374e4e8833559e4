//! The ways to read a word as a stem with Tagalog affixes: `mag` + `dra` + `drive`, or `f` + `in` + `ollow`.
//!
//! This file knows only the shapes. Whether a stem is a word, and of which language, is for the dictionary to say.

use std::ops::Range;

use crate::Name;
use crate::parsing::language::cost::{Cost, NAT};

/// Prefixes and their usual sequences, by how often they go with a borrowed stem.
const PREFIXES: [(Cost, &[&str]); 3] = [
    (2 * NAT, &["i", "ma", "mag", "na", "nag"]),
    (
        4 * NAT,
        &[
            "in", "ipa", "ka", "magpa", "mai", "maka", "nagpa", "nai", "naka", "nakaka", "napa", "napaka", "ni", "pa",
            "pag", "paki", "pang", "pina", "pinag", "pinaka", "um",
        ],
    ),
    (
        6 * NAT,
        &[
            "balik",
            "ika",
            "ikina",
            "ini",
            "ipag",
            "ipapa",
            "ipina",
            "ipinag",
            "ipinapa",
            "kaka",
            "kapa",
            "kasing",
            "magka",
            "magkaka",
            "magpaka",
            "magpapa",
            "maipa",
            "makaka",
            "makakapag",
            "makapag",
            "maki",
            "makikipag",
            "makipag",
            "mala",
            "mang",
            "mapa",
            "mapag",
            "mapapa",
            "nagka",
            "nagkaka",
            "nagpaka",
            "nagpapa",
            "naipa",
            "nakakapag",
            "nakapag",
            "naki",
            "nakiki",
            "nakikipag",
            "nakipag",
            "nang",
            "napag",
            "napapa",
            "pagka",
            "pagkaka",
            "pagpa",
            "pagpapa",
            "paka",
            "pakikipag",
            "papa",
            "pinapa",
            "pinapag",
            "taga",
            "tagapag",
        ],
    ),
];
const INFIXES: [(Cost, &str); 2] = [(3 * NAT, "in"), (5 * NAT, "um")];
/// The last is the linker, where it was not split off.
const SUFFIXES: [&str; 5] = ["an", "in", "han", "hin", "ng"];

const SUFFIX: Cost = 4 * NAT;
/// Many English words and names end as a Tagalog suffix does.
const SUFFIX_ALONE: Cost = 3 * NAT;
const COPY: Cost = 2 * NAT;
const COPY_ALONE: Cost = 3 * NAT;
/// A copy spelled by its sound: `dra` for `drive`, `ko` for `compute`.
const RESPELLED: Cost = 3 * NAT / 2;
const NO_HYPHEN: Cost = NAT;
/// A short stem turns up by chance: `ilog` is no `i` + `log`.
const SHORT_STEM: Cost = 2 * NAT;
const LONGEST_WORD: usize = 40;

/// One way to read a word. Positions are bytes of the word; a hyphen goes with the affix beside it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reading {
    /// How unusual these affixes are.
    pub cost: Cost,
    /// Where the prefixes end, and the copy of the stem's first syllable starts.
    prefix_end: usize,
    /// The stem as it stands in the word, round the infix.
    stem: Range<usize>,
    infix: Option<Range<usize>>,
    /// Whether a hyphen shows where the stem starts, so that even an unknown stem is believable.
    pub is_hyphenated: bool,
}

impl Reading {
    /// The word's pieces in order, each as its end and whether it belongs to the stem.
    pub(crate) fn pieces(&self, word: &str) -> impl Iterator<Item = (usize, bool)> {
        let infix = self.infix.clone().unwrap_or(self.stem.start..self.stem.start);
        let pieces = [
            (self.prefix_end, false),
            (self.stem.start, false),
            (infix.start, true),
            (infix.end, false),
            (self.stem.end, true),
            (word.len(), false),
        ];
        let mut start = 0;
        pieces.into_iter().filter(move |(end, _)| std::mem::replace(&mut start, *end) < *end)
    }

    fn costing(&self, more: Cost) -> Self {
        Self { cost: self.cost + more, ..self.clone() }
    }

    /// The reading whose stem starts at `start`, or just past a hyphen there.
    fn with_stem_at(&self, word: &str, start: usize) -> Self {
        let is_hyphenated = word[start..].starts_with('-');
        Self { stem: start + usize::from(is_hyphenated)..word.len(), is_hyphenated, ..self.clone() }
    }
}

/// Calls `visit` with each reading of a lower-case word, and its stem as a dictionary would spell it.
pub(super) fn for_each_reading(word: &str, visit: &mut impl FnMut(&Reading, &str)) {
    if word.len() > LONGEST_WORD {
        return;
    }
    after_prefix(word, &Reading { stem: 0..word.len(), ..Reading::default() }, visit);
    let first = word.as_bytes().first();
    for (cost, prefixes) in PREFIXES {
        for prefix in prefixes.iter().filter(|prefix| prefix.as_bytes().first() == first && word.starts_with(**prefix))
        {
            let mut reading = Reading { cost, ..Reading::default() }.with_stem_at(word, prefix.len());
            reading.prefix_end = reading.stem.start;
            // `in` and `um` stand first only before a vowel; elsewhere they are infixes.
            let needs_vowel = matches!(*prefix, "in" | "um");
            if !needs_vowel || onset_length(&word[reading.stem.clone()]) == Some(0) {
                after_prefix(word, &reading.costing(if reading.is_hyphenated { 0 } else { NO_HYPHEN }), visit);
            }
        }
    }
}

/// Tries what follows the prefix as a plain stem, with an infix, and with a copy of its first syllable.
fn after_prefix(word: &str, reading: &Reading, visit: &mut impl FnMut(&Reading, &str)) {
    before_suffix(word, reading, visit);

    let start = reading.stem.start;
    let Some(onset_length) = onset_length(&word[start..]) else { return };
    let onset = &word[start..start + onset_length];
    let copy = reading.costing(if start == 0 { COPY + COPY_ALONE } else { COPY });
    with_copy(word, &copy, onset, start + onset_length, visit);
    if start > 0 && onset_length > 1 && onset[1..].starts_with(&onset[..1]) {
        // Chat leaves the vowel out of a copy: `nagrreply`.
        before_suffix(word, &copy.costing(RESPELLED).with_stem_at(word, start + 1), visit);
    }

    if !matches!(word[..start].trim_end_matches('-'), "" | "i") {
        return;
    }
    // The infix follows the first consonants, which are not always all of them: `trinay`, `tinry`.
    let at = start + onset_length;
    for (cost, infix) in INFIXES.iter().filter(|(_, infix)| onset_length > 0 && word[at..].starts_with(infix)) {
        let end = at + infix.len();
        before_suffix(word, &Reading { infix: Some(at..end), is_hyphenated: false, ..reading.costing(*cost) }, visit);
        with_copy(word, &reading.costing(cost + COPY), onset, end, visit);
    }
}

/// Tries the stem that follows a syllable made of `onset` and the vowel at `vowel_at`, if that syllable copies it.
fn with_copy(word: &str, reading: &Reading, onset: &str, vowel_at: usize, visit: &mut impl FnMut(&Reading, &str)) {
    let Some(vowel) = word.as_bytes().get(vowel_at).filter(|letter| is_vowel(**letter)) else { return };
    let reading = reading.with_stem_at(word, vowel_at + 1);
    let stem = &word[reading.stem.clone()];
    let Some(stem_onset_length) = onset_length(stem) else { return };
    let stem_onset = &stem[..stem_onset_length];

    let is_same_onset = stem_onset.starts_with(onset) && onset.is_empty() == stem_onset.is_empty();
    let sounds_alike = matches!(
        (onset, stem_onset),
        ("k", "c" | "cl" | "cr" | "q") | ("s", "c") | ("ts", "ch") | ("p", "f") | ("f", "ph") | ("b", "v") | ("y", "")
    );
    if is_same_onset || sounds_alike {
        let is_exact = is_same_onset && stem.as_bytes()[stem_onset_length] == *vowel;
        before_suffix(word, &reading.costing(if is_exact { 0 } else { RESPELLED }), visit);
    }
}

/// Tries the stem as it is, and without each suffix that it may end in.
fn before_suffix(word: &str, reading: &Reading, visit: &mut impl FnMut(&Reading, &str)) {
    let has_affix = reading.stem.start > 0 || reading.infix.is_some();
    if has_affix {
        with_spellings(word, reading, visit);
    }
    for suffix in SUFFIXES {
        let Some(stem) = word[reading.stem.clone()].strip_suffix(suffix) else { continue };
        let stem = stem.strip_suffix('-').unwrap_or(stem);
        let stem_end = reading.stem.start + stem.len();
        let is_linker_after_consonant = suffix == "ng" && !stem.ends_with(['a', 'e', 'o', 'u', 'y']);
        if is_linker_after_consonant || reading.infix.as_ref().is_some_and(|infix| infix.end >= stem_end) {
            continue;
        }
        // A hyphen before `in` proves nothing: `walk-in`.
        let is_likely = if word[stem_end..].starts_with('-') { suffix != "in" } else { has_affix };
        let cost = if is_likely { SUFFIX } else { SUFFIX + SUFFIX_ALONE };
        with_spellings(word, &Reading { stem: reading.stem.start..stem_end, ..reading.costing(cost) }, visit);
    }
}

/// Visits the stem without its infix, and with the changes of spelling that the affixes may have made.
fn with_spellings(word: &str, reading: &Reading, visit: &mut impl FnMut(&Reading, &str)) {
    let Range { start, end } = reading.stem;
    let infix = reading.infix.clone().unwrap_or(end..end);
    let mut stem = Name::new(&word[start..infix.start]);
    stem.push_str(&word[infix.end..end]);

    let reading = match (stem.len(), reading.is_hyphenated) {
        (0 | 1, _) | (2, false) => return,
        (3, false) => reading.costing(SHORT_STEM),
        _ => reading.clone(),
    };
    visit(&reading, &stem);
    if let Some(rest) = stem.strip_prefix('k').filter(|_| reading.infix.is_some()) {
        // `kinonfirm`: before the infix, a `c` would sound soft.
        visit(&reading.costing(RESPELLED), &(Name::new("c") + rest));
    }
    if &word[end..] == "an" || (start > 0 && &word[end..] == "in") {
        // `picturan` has lost a silent `e`. So has `lovin`, which is English.
        visit(&reading.costing(RESPELLED), &(stem + "e"));
    }
}

/// The number of letters before the first vowel, if they could open a syllable.
fn onset_length(text: &str) -> Option<usize> {
    let letters = text.bytes().take(4).take_while(u8::is_ascii_lowercase);
    letters.enumerate().position(|(index, letter)| is_vowel(letter) || (index > 0 && letter == b'y'))
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
}
