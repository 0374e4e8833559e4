//! Finds text that is in none of a grammar's languages.
//!
//! Each word of a sentence is evidence: how much likelier it is in some other language than in the likeliest of ours.
//! Letters drawn at random stand for any other language, since they fit its words better than our dictionary does.
//! That misses close relatives of our languages, so those can have a dictionary of their own.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use unicode_script::{Script, UnicodeScript};

use super::cost::{self, Cost, NAT};
use super::cost_table::CostTable;
use super::counts::Counts;
use super::dictionary::{Dictionary, MOST_LANGUAGES};
use super::spelling::MOST_LETTERS;
use crate::sentence::tags::UNDETERMINED;
use crate::sentence::{Kind, codes};
use crate::{Name, Word};

/// The most that one word counts, either way. A few odd words then can't outweigh a sentence.
const MOST_EVIDENCE: i32 = 4 * NAT as i32;
/// The evidence that a sentence must have: against random letters, and against the relatives' dictionary.
const THRESHOLDS: [i32; 2] = [8 * NAT as i32, 6 * NAT as i32];
/// The cost of a random word, and of each of its letters.
const RANDOM_WORD: Cost = 2 * NAT;
const RANDOM_LETTER: Cost = 7 * NAT / 4;
/// Shorter words cost as much as one of this length, because chat is full of them.
const FEWEST_LETTERS: usize = 3;
/// The cost of a word's being `mixed`, which the dictionary leaves to the context.
const MIXING: Cost = 4 * NAT;
/// About the least that a word costs the relatives if their dictionary lacks it.
const UNLISTED: Cost = 12 * NAT;
/// A language in which more than one word in seven is new was learned from so little that its costs are too high.
const WELL_LEARNED: Cost = 2 * NAT;
/// They are lowered by this many times the shortfall, so that a small grammar keeps its own languages.
const LENIENCE: Cost = 6;
/// A language uses a script if this share of its words start in it.
const LEAST_SCRIPT_SHARE: f64 = 0.01;

/// What tells other languages from a dictionary's own.
#[derive(Debug, Clone, Default)]
pub(super) struct Detector {
    /// The scripts of our languages. With none, they aren't known.
    pub scripts: Vec<Script>,
    /// All the samples of other languages, as one language. Without samples it has none.
    pub relatives: Dictionary,
}

impl Detector {
    /// Takes in the scripts that the languages of `counts` use.
    pub(super) fn add_scripts(&mut self, counts: &Counts) {
        for column in 0..counts.languages.len() {
            let mut shares = BTreeMap::new();
            for (word, row) in counts.rows.iter().filter(|(_, row)| row[column] > 0.0) {
                let Some(script) = scripts(word).next() else { continue };
                shares.entry(script.short_name()).or_insert((script, 0.0)).1 += row[column];
            }
            let least = LEAST_SCRIPT_SHARE * counts.total(column);
            for (script, count) in shares.into_values() {
                if count >= least && !self.scripts.contains(&script) {
                    self.scripts.push(script);
                }
            }
        }
    }

    /// Takes in the normal forms of running text in other languages.
    pub(super) fn add_relatives<'w>(&mut self, words: impl Iterator<Item = &'w str>) {
        let languages = [Name::const_new(UNDETERMINED)];
        let mut counts = Counts::new(&languages);
        words.for_each(|word| counts.add(word, 0, 1.0));
        if !self.relatives.languages.is_empty() {
            self.relatives = self.relatives.extended(&counts, &Counts::new(&languages));
        } else if !counts.rows.is_empty() {
            // Words that were seen once are most of the bytes, and their spelling says as much.
            let seen_once = cost::of(1.5 / (counts.total(0) + counts.unseen(0)));
            let mut relatives = counts.dictionary(counts.spellings(|word| counts.rows[word][0] > 1.0));
            relatives.known = CostTable::new(2, relatives.known.rows().filter(|(_, row)| row[0] < seen_once));
            self.relatives = relatives;
        }
    }

    /// Gives `und` to the words of a foreign sentence, or else to those in a foreign script. Given words are left alone.
    pub(super) fn mark(&self, ours: &Dictionary, words: &mut [Word], is_given: impl Fn(usize) -> bool) {
        let is_foreign = self.is_foreign(ours, words, &is_given);
        for (index, word) in words.iter_mut().enumerate() {
            if word.kind == Kind::Letters && (is_foreign || self.has_foreign_script(word)) && !is_given(index) {
                word.lang = Some(Name::const_new(UNDETERMINED));
                word.morphemes.clear();
            }
        }
    }

    pub(super) fn is_foreign(&self, ours: &Dictionary, words: &[Word], is_given: &dyn Fn(usize) -> bool) -> bool {
        let weigher = Weigher { detector: self, ours, words, is_given };
        weigher.may_be_foreign() && weigher.is_foreign()
    }

    #[inline(always)]
    fn has_foreign_script(&self, word: &Word) -> bool {
        !(word.normal.is_ascii() && self.scripts.contains(&Script::Latin)) && self.lacks_scripts_of(&word.normal)
    }

    #[cold]
    fn lacks_scripts_of(&self, word: &str) -> bool {
        let is_ours = |script| self.scripts.contains(&script);
        !self.scripts.is_empty() && scripts(word).next().is_some() && !scripts(word).any(is_ours)
    }
}

/// Weighs the words of one sentence.
struct Weigher<'a> {
    detector: &'a Detector,
    ours: &'a Dictionary,
    words: &'a [Word],
    is_given: &'a dyn Fn(usize) -> bool,
}

impl Weigher<'_> {
    /// A quick test that spells out no word but assumes the worst of each new one. Ordinary text fails it early.
    fn may_be_foreign(&self) -> bool {
        let relatives = &self.detector.relatives;
        let mut most = [MOST_EVIDENCE.saturating_mul(self.witnesses().count() as i32); 2];
        for (index, word) in self.witnesses() {
            let Some(known) = self.ours.known_costs(&word.normal) else { continue };
            let ours = self.cheapest(known.iter().map(|cost| Cost::from(*cost)));
            let as_relative = (!relatives.languages.is_empty())
                .then(|| relatives.known_costs(&word.normal).map_or(UNLISTED, |row| row[0].into()));
            let evidence = self.evidence(index, ours, as_relative);
            most = [0, 1].map(|test| most[test] - MOST_EVIDENCE + evidence[test]);
            if most[0] <= THRESHOLDS[0] && most[1] <= THRESHOLDS[1] {
                return false;
            }
        }
        most[0] > THRESHOLDS[0] || most[1] > THRESHOLDS[1]
    }

    fn is_foreign(&self) -> bool {
        let (mut sums, mut has_new_word, mut seen) = ([0; 2], false, FxHashSet::default());
        let (mut row, mut relatives_row) = ([0; MOST_LANGUAGES + 1], [0; 2]);
        let (row, relatives) = (&mut row[..=self.ours.mixed()], &self.detector.relatives);
        for (index, word) in self.witnesses() {
            self.ours.look_up(&word.normal, row);
            let as_relative = (!relatives.languages.is_empty()).then(|| {
                relatives.look_up(&word.normal, &mut relatives_row);
                relatives_row[0]
            });
            let evidence = self.evidence(index, self.cheapest(row.iter().copied()), as_relative);
            // An odd word is no odder for being said again.
            let most = if seen.insert(&word.normal) { MOST_EVIDENCE } else { 0 };
            sums = [0, 1].map(|test| sums[test] + evidence[test].min(most));
            has_new_word |= self.ours.known_costs(&word.normal).is_none() || self.detector.has_foreign_script(word);
        }
        (has_new_word && sums[0] > THRESHOLDS[0]) || sums[1] > THRESHOLDS[1]
    }

    /// The words that say something of the sentence's language, as names and acronyms don't.
    fn witnesses(&self) -> impl Iterator<Item = (usize, &Word)> {
        let words = self.words.iter().enumerate().filter(|(_, word)| word.kind == Kind::Letters);
        let is_shouted = !words.clone().any(|(_, word)| word.form.contains(char::is_lowercase));
        let first = words.clone().next().map(|(index, _)| index);
        words.filter(move |(index, word)| {
            is_shouted || Some(*index) == first || !word.form.starts_with(char::is_uppercase)
        })
    }

    /// A word's cost in the likeliest of our languages, given its row.
    fn cheapest(&self, row: impl Iterator<Item = Cost>) -> Cost {
        let adjusted =
            |(column, cost): (usize, Cost)| match WELL_LEARNED.saturating_sub(self.ours.novelty[column].into()) {
                _ if column == self.ours.mixed() => cost.saturating_add(MIXING),
                shortfall => cost.saturating_sub(LENIENCE * shortfall),
            };
        row.enumerate().map(adjusted).min().unwrap_or_default()
    }

    /// How much better than our languages random letters explain a word, and how much better the relatives do.
    fn evidence(&self, index: usize, ours: Cost, relatives: Option<Cost>) -> [i32; 2] {
        let word = &self.words[index];
        if (self.is_given)(index) {
            let is_ours =
                word.lang.as_ref().is_some_and(|language| codes::position(&self.ours.languages, language).is_some());
            return [if is_ours { -MOST_EVIDENCE } else { 0 }; 2];
        }
        if self.detector.has_foreign_script(word) {
            return [MOST_EVIDENCE, 0];
        }
        let letters = word.normal.chars().take(MOST_LETTERS).count().max(FEWEST_LETTERS) as Cost;
        let over = |other: Cost| (ours as i32 - other as i32).clamp(-MOST_EVIDENCE, MOST_EVIDENCE);
        [over(RANDOM_WORD + RANDOM_LETTER * letters), relatives.map_or(-MOST_EVIDENCE, over)]
    }
}

/// The script of each letter that belongs to one.
fn scripts(word: &str) -> impl Iterator<Item = Script> {
    let scripts = word.chars().map(|letter| letter.script());
    scripts.filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
}
