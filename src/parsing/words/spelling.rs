//! Parts what was typed together, and gives lengthened words, laughter and text-speak their ordinary spellings.

mod annotated;
mod counts;
mod learn;
mod short_forms;

use std::collections::BTreeSet;

use super::characters::Case;
use super::classifier::Classifier;
use super::conventions::Conventions;
use super::cost::Cost;
use super::guesser::{Guesser, Unknown};
use super::novelty::Novelty;
use super::reading::{Context, Look, Reading, When};
use super::vocabulary::{Entry, LONGEST_WORD, Vocabulary};
use super::{fold, shorthand};
use crate::parsing::profile::Profile;
use crate::sentence::{Kind, Name, Word, code_points};

/// How much likelier a short form must be than a new word, for a string that was never seen.
const GUESS_MARGIN: Cost = 12;

/// Texters use the profile's ways to shorten a word less on words of other languages.
const FOREIGN_COST: Cost = 20;

/// What is known about how words are spelled.
#[derive(Debug, Clone, Default)]
pub(super) struct Spelling {
    pub(super) vocabulary: Vocabulary,
    pub(super) novelty: Novelty,
    /// A word and a letter after it that means itself there, as in `size m`.
    pub(super) literal_letters: BTreeSet<(Name, Name)>,
    /// Tells the readings that depend on their context.
    pub(super) contexts: Classifier,
    pub(super) guesser: Guesser,
}

/// The words on each side of one that is being respelled. Those before it have their normal forms.
#[derive(Clone, Copy)]
struct Around<'a> {
    before: &'a [Word],
    after: Option<&'a Word>,
    is_shouted: bool,
}

/// Whether words are all in capitals, which then mark no acronyms.
pub(super) fn is_shouted(words: &[Word]) -> bool {
    words.len() > 2 && !words.iter().any(|word| word.form.contains(char::is_lowercase))
}

impl Spelling {
    /// Turns the folded spelling in each word's `normal` into the ordinary one, and parts none.
    pub(super) fn respell(&self, words: &mut [Word], conventions: &Conventions) {
        let is_shouted = is_shouted(words);
        for at in 0..words.len() {
            if let (before, [word, after @ ..]) = words.split_at_mut(at) {
                self.read(word, Around { before, after: after.first(), is_shouted }, conventions);
            }
        }
    }

    /// Adds a folded word to `words`, or the words that were typed together in it, with their ordinary spellings.
    pub(super) fn push_parts(
        &self,
        words: &mut Vec<Word>,
        mut word: Word,
        after: Option<&Word>,
        is_shouted: bool,
        conventions: &Conventions,
    ) {
        match self.read(&mut word, Around { before: words, after, is_shouted }, conventions) {
            Some(cut) => {
                let tail = split_off(&mut word, cut);
                self.push_parts(words, word, Some(&tail), is_shouted, conventions);
                self.push_parts(words, tail, after, is_shouted, conventions);
            }
            None => words.push(word),
        }
    }

    /// Respells a word, or gives the byte of its form at which a second word starts.
    fn read(&self, word: &mut Word, around: Around, conventions: &Conventions) -> Option<usize> {
        let profile = &*conventions.profile;
        // `2loy` looks like a number with a unit.
        let is_shorthand =
            |word: &str| profile.shorthand.iter().any(|(short, ..)| short.is_numeric() && word.starts_with(*short));
        let is_number = word.kind == Kind::Number && word.normal.len() > 3 && is_shorthand(&word.normal);
        if word.kind != Kind::Letters && !is_number {
            return None;
        }
        let mut entry = self.vocabulary.get(&word.normal);
        if entry.is_none()
            && !is_number
            && let Some(plain) = self.without_flourish(&word.normal, conventions)
        {
            entry = self.vocabulary.get(&plain);
            word.normal = plain;
        }
        let (mut guess, context) = (Name::default(), || Context::new(around.before.last(), word, around.after));
        let stored = match entry {
            Some(entry) if entry.readings.is_empty() => return None,
            Some(entry) => entry.readings,
            None => self.guess(&word.normal, &context(), profile, &mut guess),
        };
        let full_form = if Reading::all(stored).next().is_some() {
            let context = context();
            let reading = Reading::all(stored).find(|it| it.suits(&context, &self.contexts, &self.vocabulary))?;
            if let Some(head) = reading.head() {
                return cut_after(head, &word.form).filter(|_| !is_number);
            }
            Name::from_utf8_lossy(reading.text)
        } else {
            let is_allowed = |full_form: &Name| {
                may_be_short(word, around, entry.is_some()) && self.fits(&word.normal, around, entry, full_form)
            };
            Some(Name::from_utf8_lossy(stored)).filter(is_allowed)?
        };
        if !full_form.is_empty() {
            (word.normal, word.kind) = (full_form, Kind::Letters);
        }
        None
    }

    /// What the vocabulary would have stored for a word that it lacks, which is kept in `stored`.
    fn guess<'a>(&self, word: &str, context: &Context, profile: &Profile, stored: &'a mut Name) -> &'a [u8] {
        // Names are most of the unknown words in edited text, and no guess would be taken for them.
        let unknown = Unknown { is_attached: context.is_attached(), ..self.unknown(word, profile) };
        if context.look() == Look::Plain
            && let Some(reading) = self.guesser.guess(&unknown)
        {
            Reading::store(When::UnlessName, &reading, stored);
        } else {
            let short = (!self.guesser.respelling.is_trained()).then(|| self.full_form(word, profile)).flatten();
            *stored = short.or_else(|| self.doubled(word, profile)).unwrap_or_default();
        }
        stored.as_bytes()
    }

    fn unknown<'a>(&'a self, word: &'a str, profile: &'a Profile) -> Unknown<'a> {
        let Self { vocabulary, novelty, guesser: Guesser { enclitics, .. }, .. } = self;
        Unknown {
            word,
            is_attached: false,
            sightings: [0, 0],
            side_by_side: &|_, _| 0,
            enclitics,
            vocabulary,
            novelty,
            profile,
        }
    }

    /// An unknown word without its laughter, lengthening or needless apostrophe.
    fn without_flourish(&self, word: &str, conventions: &Conventions) -> Option<Name> {
        if let Some(laugh) = fold::laughter(word) {
            return Some(laugh.into());
        }
        if word.contains('\'') && !word.starts_with('\'') && conventions.second_word(word, word).is_none() {
            let bare: Name = word.split('\'').collect();
            return (!conventions.profile.elisions.is_empty()
                && bare.len() > 2
                && self.vocabulary.get(&bare).is_some())
            .then_some(bare);
        }
        is_lengthened(word).then(|| self.shortened(word))
    }

    /// The commonest known word that lengthens to `word`. Failing that, `word` with each long run as one letter.
    fn shortened(&self, word: &str) -> Name {
        let lengthens_to_word = |entry: &Entry| {
            let (mut known, mut typed) = (runs(entry.word), runs(word.as_bytes()));
            known.all(|run| typed.next().is_some_and(|long| long.starts_with(run))) && typed.next().is_none()
        };
        // `goood` is `good` although `god` is as common: a common word that keeps a doubled letter gets a start.
        let cost = |entry: &Entry| Cost::from(entry.rarity) - 16 * entry.word.len() as Cost;
        if let Some(entry) = self.vocabulary.bucket(word).filter(lengthens_to_word).min_by_key(cost) {
            return Name::from_utf8_lossy(entry.word);
        }
        // Three of a letter inside a word are often right: `maaasahan`, `Schifffahrt`.
        let last = runs(word.as_bytes()).count() - 1;
        let is_long = |at, run: &[u8]| run[0].is_ascii_alphabetic() && run.len() >= if at == last { 3 } else { 4 };
        let kept =
            runs(word.as_bytes()).enumerate().flat_map(|(at, run)| if is_long(at, run) { &run[..1] } else { run });
        Name::from_utf8_lossy(&kept.copied().collect::<Vec<u8>>())
    }

    /// Whether a word's neighbours allow it to be short for `full_form`, which was found without annotation.
    fn fits(&self, word: &Name, around: Around, entry: Option<Entry>, full_form: &Name) -> bool {
        let before = around.before.last().map(|before| &before.normal);
        if word.len() == 1
            && before.is_some_and(|before| self.literal_letters.contains(&(before.clone(), word.clone())))
        {
            return false;
        }
        // Between two English words, `n` is not `na`.
        let is_foreign = |word: &Name| self.vocabulary.get(word).is_some_and(|entry| entry.is_foreign());
        let is_out_of_place = entry.is_none_or(|entry| entry.foreignness > 0)
            && before.is_some_and(is_foreign)
            && around.after.is_some_and(|after| is_foreign(&after.normal) || after.kind != Kind::Letters)
            && !is_foreign(full_form);
        !is_out_of_place
    }

    /// The known word that an unknown one most likely stands for, unless it is likelier to be a word itself.
    fn full_form(&self, word: &str, profile: &Profile) -> Option<Name> {
        if self.novelty.0.is_empty() || !(3..=LONGEST_WORD).contains(&word.len()) || word.contains('\'') {
            return None;
        }
        let mut limit = self.novelty.cost(word) - GUESS_MARGIN;
        let mut best = None;
        for entry in self.vocabulary.bucket(word).filter(|entry| entry.readings.is_empty()) {
            if Cost::from(entry.rarity) + shorthand::ANY_CHANGE >= limit {
                break;
            }
            let rarity = Cost::from(entry.rarity) + if entry.is_foreign() { FOREIGN_COST } else { 0 };
            let Some(typing) = shorthand::typing_cost(word.as_bytes(), entry.word, limit - rarity, profile) else {
                continue;
            };
            let full_form = Name::from_utf8_lossy(entry.word);
            let cost = rarity + typing + self.novelty.doubt(word, &full_form);
            // `2pcs` counts things; it is not `topics`.
            if cost < limit && !(entry.is_foreign() && word.starts_with(char::is_numeric)) {
                (limit, best) = (cost, Some(full_form));
            }
        }
        best
    }

    /// `araw-araw` for `araw2`.
    fn doubled(&self, word: &str, profile: &Profile) -> Option<Name> {
        let half = word.strip_suffix(profile.doubler?).filter(|half| half.len() > 2)?;
        let entry = self.vocabulary.get(half)?;
        (entry.readings.is_empty() && !entry.is_foreign()).then(|| [half, "-", half].into_iter().collect())
    }
}

/// The byte of `form` at which it goes on after `head`, if that is how it starts.
fn cut_after(head: &[u8], form: &str) -> Option<usize> {
    let head = str::from_utf8(head).ok()?;
    let (cut, _) = form.char_indices().nth(head.chars().count()).filter(|_| form.len() <= 4 * LONGEST_WORD)?;
    (cut > 0 && fold::letters(&form[..cut]) == head && form[cut..].contains(char::is_alphabetic)).then_some(cut)
}

/// Leaves the form up to byte `cut` in `word`, and gives the rest as a word. Both are folded.
fn split_off(word: &mut Word, cut: usize) -> Word {
    let form = word.form.split_off(cut);
    let range_char = word.range_char.start + code_points(&word.form)..word.range_char.end;
    word.range_char.end = range_char.start;
    word.normal = fold::fold(&word.form, Kind::Letters);
    Word { normal: fold::fold(&form, Kind::Letters), range_char, ..Word::new(form) }
}

/// Whether the way a word is typed allows it to be text-speak, and not a name, initial or acronym.
fn may_be_short(word: &Word, Around { before, after, is_shouted }: Around, is_listed: bool) -> bool {
    let is_letter = word.normal.len() == 1;
    let is_list_item = is_letter && after.is_some_and(|next| next.form == ")");
    if word.form.ends_with('.') || is_list_item {
        return false;
    }
    match Case::of(&word.form) {
        Case::Lower => true,
        _ if is_shouted => is_listed,
        Case::Title => {
            let opens_sentence = before.len() <= 1 && before.iter().all(|first| first.kind != Kind::Letters);
            let before_lower_case = after.is_some_and(|next| next.form.starts_with(char::is_lowercase));
            is_listed && word.normal.len() > 2 || opens_sentence && (before_lower_case || !is_letter)
        }
        Case::Upper => false,
    }
}

fn runs(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    word.chunk_by(|a, b| a == b)
}

/// Whether it has a letter three times running, and some other letter too, unlike `www` and `III`.
fn is_lengthened(word: &str) -> bool {
    runs(word.as_bytes()).any(|run| run.len() >= 3 && run.len() < word.len() && run[0].is_ascii_alphabetic())
}
