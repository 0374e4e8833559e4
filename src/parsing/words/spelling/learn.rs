//! Gives each word that any source has its entry in the vocabulary.
//!
//! Annotators have the first say, and the guesser the next. Where too few words were corrected to teach the guesser
//! spelling, short forms are found in running text instead.

use std::collections::{BTreeMap, BTreeSet};

use super::annotated::Annotated;
use super::counts::{Count, Counts};
use super::short_forms::{literal_letters, short_forms};
use super::{Spelling, is_lengthened};
use crate::parsing::logistic::Training;
use crate::parsing::profile::Profile;
use crate::parsing::words::classifier::{Classifier, Example, TRAINING};
use crate::parsing::words::conventions::Conventions;
use crate::parsing::words::fold;
use crate::parsing::words::gold::{Passages, Sources};
use crate::parsing::words::guesser::{Guesser, Unknown, magnitude, parted};
use crate::parsing::words::novelty::Novelty;
use crate::parsing::words::reading::{Reading, When};
use crate::parsing::words::vocabulary::{Entry, LONGEST_WORD, Vocabulary};
use crate::sentence::Name;

/// Annotated words that are no commoner than this stand in for those that were never met.
const RARE: u32 = 2;
/// The guesser needs this many rare words that were parted, or corrected.
const LEAST_PARTED: usize = 20;
const LEAST_CORRECTED: usize = 200;
/// Two words that stand side by side this often may be typed together, although they never were.
const COMMON_PAIR: u32 = 8;

/// Each word's readings as they are stored. An empty one leaves its word alone.
type Readings = BTreeMap<Name, Name>;

impl Spelling {
    pub(in crate::parsing::words) fn learn(sources: &Sources, passages: &Passages, conventions: &Conventions) -> Self {
        let profile = &*conventions.profile;
        let mut counts = Counts::new(sources, passages, conventions);
        // Laughter and lengthening are undone by rule, so their spellings must stay unknown.
        counts.words.retain(|word, count| match fold::laughter(word) {
            Some(laugh) => laugh == word,
            None => word.len() <= LONGEST_WORD && (!is_lengthened(word) || count.edited > count.casual + 2.0),
        });
        let edited = counts.words.iter().filter(|(_, count)| count.edited >= 2.0).map(|(word, _)| word.as_str());
        // Without running text there is no sign that this language's writers shorten words.
        let novelty = if sources.text.is_empty() { Novelty::default() } else { Novelty::learn(edited) };

        let mut annotated = Annotated::new(passages);
        if let Some(linker) = &profile.linker {
            annotated.add_linked(linker, &counts);
        }
        let mut readings = annotated_readings(&annotated, &counts);
        let mut spelling = Self { novelty, vocabulary: vocabulary(&counts, &readings, profile), ..Self::default() };
        spelling.guesser.enclitics = annotated.enclitics();
        spelling.guesser = spelling.learn_guesser(&annotated, &counts, profile);
        readings.extend(spelling.guesses(&annotated, &counts, profile));
        if !spelling.guesser.respelling.is_trained() {
            let is_settled = |word: &str| {
                let is_part = word.len() > 1 && annotated.0.get(word).is_some_and(|uses| uses.attached.total() > 2);
                is_part
                    || conventions.abbreviates(word)
                    || annotated.0.get(word).is_some_and(|uses| uses.is_casual)
                    || readings.get(word).is_some_and(|readings| !readings.is_empty())
            };
            let found = short_forms(&counts, &spelling.novelty, profile, is_settled);
            spelling.literal_letters = literal_letters(&counts, &found);
            readings.extend(found.into_iter().map(|(word, full_form)| (word.into(), full_form.into())));
        }
        spelling.vocabulary = vocabulary(&counts, &readings, profile);
        spelling.contexts = annotated.classifier(passages, &spelling.vocabulary);
        spelling
    }

    fn learn_guesser(&self, annotated: &Annotated, counts: &Counts, profile: &Profile) -> Guesser {
        let (mut cuts, mut spellings) = (Vec::new(), Vec::new());
        let side_by_side = |head: &str, tail: &str| pair_magnitude(counts, head, tail);
        for (word, uses) in annotated.0.iter().filter(|(word, uses)| uses.is_main && !is_lengthened(word)) {
            let Some(answer) = uses.answer().filter(|_| uses.free.total() <= RARE) else { continue };
            let sightings = sightings(&counts.of(word), if uses.is_casual { uses.free.total() } else { 0 });
            let unknown = Unknown { sightings, side_by_side: &side_by_side, ..self.unknown(word, profile) };
            cuts.extend(unknown.cuts().map(|(cut, features)| (features, parted(word, cut) == answer)));
            if uses.is_casual {
                spellings.extend(unknown.spellings().map(|(full, features)| (features, full == answer)));
            }
        }
        let learn = |examples: Vec<Example>, least: usize| {
            let is_enough = examples.iter().filter(|(_, is_right)| *is_right).count() >= least;
            let training = Training { passes: 10, ..TRAINING };
            Classifier::learn(if is_enough { examples } else { Vec::new() }, training)
        };
        Guesser {
            enclitics: self.guesser.enclitics.clone(),
            parting: learn(cuts, LEAST_PARTED),
            respelling: learn(spellings, LEAST_CORRECTED),
        }
    }

    /// The guesses for words that no annotator met, and the lack of one where counts rule out what letters suggest.
    fn guesses(&self, annotated: &Annotated, counts: &Counts, profile: &Profile) -> Readings {
        let side_by_side = |head: &str, tail: &str| pair_magnitude(counts, head, tail);
        let pairs =
            counts.pairs().filter(|(_, _, times)| *times >= COMMON_PAIR).map(|(head, tail, _)| head.clone() + tail);
        let words: BTreeSet<Name> = counts.words.keys().cloned().chain(pairs).collect();
        let mut readings = Readings::new();
        for word in words.into_iter().filter(|word| !annotated.0.contains_key(word)) {
            let alone = self.unknown(&word, profile);
            let sightings = sightings(&counts.of(&word), 0);
            let guess = self.guesser.guess(&Unknown { sightings, side_by_side: &side_by_side, ..alone });
            let mut stored = Name::default();
            guess.iter().for_each(|guess| Reading::store(When::UnlessName, guess, &mut stored));
            if guess.is_some() && counts.words.contains_key(&word) || guess != self.guesser.guess(&alone) {
                readings.insert(word, stored);
            }
        }
        readings
    }
}

/// The readings of the annotated words that have any, and of those that rules and guesses must leave alone.
fn annotated_readings(annotated: &Annotated, counts: &Counts) -> Readings {
    let readings = annotated.0.iter().map(|(word, uses)| (word, uses, uses.readings(word, counts.doubt(word))));
    let is_needed = |word: &Name, times: u32| times > 1 || counts.words.contains_key(word);
    readings
        .filter(|(word, uses, readings)| !readings.is_empty() || uses.is_casual && is_needed(word, uses.free.total()))
        .map(|(word, _, readings)| (word.clone(), readings))
        .collect()
}

/// How often a word was seen, apart from `own` times in casual text.
fn sightings(count: &Count, own: u32) -> [u8; 2] {
    [count.native + count.foreign, count.casual - f64::from(own)].map(magnitude)
}

fn pair_magnitude(counts: &Counts, head: &str, tail: &str) -> u8 {
    magnitude(f64::from(counts.pair(head, tail) / COMMON_PAIR))
}

/// Words with readings are always kept, and others as far as there is room.
fn vocabulary(counts: &Counts, readings: &Readings, profile: &Profile) -> Vocabulary {
    // Doubling is undone by rule too.
    let is_doubled = |word: &Name| word.len() > 3 && profile.doubler.is_some_and(|doubler| word.ends_with(doubler));
    let others = counts.words.keys().filter(|word| !readings.contains_key(*word) && !is_doubled(word));
    let kept = readings.iter().map(|(word, readings)| (word, readings.as_bytes(), true));
    let entries = kept.chain(others.map(|word| (word, &[][..], false))).map(|(word, readings, is_kept)| {
        let count = counts.of(word);
        let (rarity, foreignness) =
            (count.rarity(&counts.total).min(u8::MAX.into()) as u8, count.foreignness(&counts.total));
        (Entry { word: word.as_bytes(), readings, rarity, foreignness }, is_kept)
    });
    Vocabulary::new(entries.collect())
}
