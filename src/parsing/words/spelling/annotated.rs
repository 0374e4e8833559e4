//! Learns readings from the words that annotators parted and corrected.

use std::collections::{BTreeMap, BTreeSet};

use super::counts::Counts;
use crate::parsing::logistic::Training;
use crate::parsing::profile::Linker;
use crate::parsing::words::classifier::{Classifier, TRAINING};
use crate::parsing::words::fold;
use crate::parsing::words::gold::{Passage, Passages};
use crate::parsing::words::guesser::parted;
use crate::parsing::words::reading::{Context, Look, Reading, When};
use crate::parsing::words::vocabulary::{LONGEST_WORD, Vocabulary};
use crate::sentence::{Kind, Name, Word};

/// A reading with this share of a word's uses needs no context.
const USUAL: f64 = 0.66;
/// A rarer one is told by its context, if it has this share and was seen this often.
const LEAST_SHARE: f64 = 0.1;
const LEAST_IN_CONTEXT: u32 = 8;
/// The votes that are cast for reading capitals as an acronym, which is often one that no annotator met.
const ACRONYM_DOUBT: u32 = 2;
const LEAST_HOSTS: usize = 4;

/// How often a word had each reading, among them itself.
#[derive(Debug, Clone, Default)]
pub(super) struct Votes(BTreeMap<Name, u32>);

impl Votes {
    pub(super) fn total(&self) -> u32 {
        self.0.values().sum()
    }

    fn of(&self, reading: &str) -> u32 {
        self.0.get(reading).copied().unwrap_or(0)
    }

    /// The reading with most of the votes, when `doubt` more are cast for no reading at all.
    fn usual(&self, doubt: u32) -> Option<&Name> {
        let least = USUAL * f64::from(self.total() + doubt);
        self.0.iter().find(|(_, votes)| f64::from(**votes) >= least).map(|(reading, _)| reading)
    }

    fn frequent(&self) -> impl Iterator<Item = &Name> {
        let least = (LEAST_SHARE * f64::from(self.total())).max(LEAST_IN_CONTEXT.into());
        self.0.iter().filter(move |(_, votes)| f64::from(**votes) >= least).map(|(reading, _)| reading)
    }
}

/// What annotators made of one folded word.
#[derive(Debug, Clone, Default)]
pub(super) struct Uses {
    /// Where it stood by itself.
    pub(super) free: Votes,
    /// Where it was a part of a token.
    pub(super) attached: Votes,
    /// The free uses that were typed as acronyms are.
    as_acronym: Votes,
    pub(super) is_main: bool,
    /// Whether these are its uses in casual text, which leaves out any others.
    pub(super) is_casual: bool,
}

impl Uses {
    /// Its usual reading, if it ever stood by itself.
    pub(super) fn answer(&self) -> Option<&Name> {
        self.free.usual(0)
    }

    /// Its readings as they are stored. `doubt` is what word lists say for leaving it alone, in votes.
    pub(super) fn readings(&self, word: &str, doubt: u32) -> Name {
        let mut readings = BTreeSet::new();
        for (votes, when, doubt) in [(&self.attached, When::Attached, 0), (&self.free, When::UnlessAcronym, doubt)] {
            match votes.usual(doubt) {
                // A letter may always be just a letter.
                Some(usual) if usual != word && (word.len() > 1 || when == When::Attached) => {
                    let is_always = usual.contains(' ') || self.as_acronym.usual(ACRONYM_DOUBT) == Some(usual);
                    let when = if when != When::Attached && is_always { When::Always } else { when };
                    readings.insert((when, usual));
                }
                _ => readings.extend(votes.frequent().map(|reading| (When::InContext, reading))),
            }
        }
        let mut stored = Name::default();
        for (when, reading) in readings.into_iter().filter(|(_, reading)| *reading != word) {
            Reading::store(when, reading, &mut stored);
        }
        stored
    }
}

/// The uses of every annotated word.
pub(super) struct Annotated(pub(super) BTreeMap<Name, Uses>);

impl Annotated {
    pub(super) fn new(passages: &Passages) -> Self {
        let mut all: BTreeMap<Name, Uses> = BTreeMap::new();
        for_each_use(passages, |passage, context, word, reading| {
            let uses = all.entry(word.normal.clone()).or_default();
            if passage.is_casual && !uses.is_casual {
                *uses = Uses { is_casual: true, ..Uses::default() };
            }
            uses.is_main |= passage.is_main;
            if uses.is_casual == passage.is_casual {
                let vote = |votes: &mut Votes| *votes.0.entry(reading.into()).or_default() += 1;
                vote(if context.is_attached() { &mut uses.attached } else { &mut uses.free });
                if context.look() == Look::Acronym {
                    vote(&mut uses.as_acronym);
                }
            }
        });
        Self(all)
    }

    /// Lets what is parted be parted with a linker on too, so that `sakin` and its `kin=akin` teach `saking`.
    pub(super) fn add_linked(&mut self, linker: &Linker, counts: &Counts) {
        let is_host = |word: &str| word.ends_with(['a', 'e', 'i', 'o', 'u', linker.shared()]);
        let linked = |votes: &Votes| Votes(votes.0.iter().map(|(reading, &n)| (linker.joined(reading), n)).collect());
        for (word, uses) in self.0.clone().iter().filter(|(word, _)| word.len() > 1 && is_host(word)) {
            let word_linked = linker.joined(word);
            let parts = uses.answer().filter(|reading| reading.contains(' ') && uses.free.total() > 1);
            if parts.is_some() && !self.0.contains_key(&word_linked) && !counts.is_common(&word_linked, word) {
                self.0.insert(word_linked, Uses { free: linked(&uses.free), ..Uses::default() });
            } else if uses.attached.usual(1).is_some_and(|usual| usual != word && is_host(usual)) {
                let attached = &mut self.0.entry(word_linked).or_default().attached;
                if attached.of(&linker.joined(word)) == 0 {
                    *attached = linked(&uses.attached);
                }
            }
        }
    }

    /// The words that were parted from the ends of several others.
    pub(super) fn enclitics(&self) -> Vec<Name> {
        let readings = self.0.values().filter(|uses| uses.is_main).filter_map(Uses::answer);
        let mut tails: Vec<&str> = readings.filter_map(|reading| Some(reading.split_once(' ')?.1)).collect();
        tails.sort_unstable();
        tails.chunk_by(|a, b| a == b).filter(|hosts| hosts.len() >= LEAST_HOSTS).map(|hosts| hosts[0].into()).collect()
    }

    /// Learns to tell the readings that depend on their context.
    pub(super) fn classifier(&self, passages: &Passages, vocabulary: &Vocabulary) -> Classifier {
        let mut examples = Vec::new();
        for_each_use(passages, |passage, context, word, answer| {
            let entry = vocabulary.get(&word.normal).filter(|_| self.0[&word.normal].is_casual == passage.is_casual);
            for Reading { when, text } in entry.iter().flat_map(|entry| Reading::all(entry.readings)) {
                if when == When::InContext {
                    examples.push((context.features(text, vocabulary), text == answer.as_bytes()));
                }
            }
        });
        Classifier::learn(examples, Training { passes: 10, step: 0.4, ..TRAINING })
    }
}

/// Visits each word with its reading, in the order that splitting meets them: a token before its parts.
fn for_each_use(passages: &Passages, mut visit: impl FnMut(&Passage, &Context, &Word, &str)) {
    for passage in passages.iter() {
        let Passage { words, answers, .. } = &passage;
        let mut before: Option<Word> = None;
        for (at, word) in words.iter().enumerate() {
            let mut visit = |word: &Word, next: usize, reading: &str| {
                let is_plain = |text: &str| text.len() <= LONGEST_WORD && !text.contains(char::is_control);
                if word.kind == Kind::Letters && is_plain(&word.normal) && is_plain(reading) {
                    visit(&passage, &Context::new(before.as_ref(), word, words.get(next)), word, reading);
                }
            };
            let mut token = word.clone();
            for next in (at + 1..words.len()).take_while(|&next| !answers[at].is_parted && answers[next].is_parted) {
                let head = token.normal;
                token.form.push_str(&words[next].form);
                token.normal = fold::letters(&token.form);
                token.range_char.end = words[next].range_char.end;
                if token.normal.starts_with(head.as_str()) {
                    visit(&token, next + 1, &parted(&token.normal, head.len()));
                }
            }
            visit(word, at + 1, &answers[at].normal);
            before = Some(Word { normal: answers[at].normal.clone(), ..word.clone() });
        }
    }
}
