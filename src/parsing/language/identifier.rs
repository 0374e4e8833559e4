//! Runs the dictionary and the context model over a sentence.

use super::context::{Choice, Context, Gap, Lattice};
use super::cost::{Cost, NAT, NEVER, RULED_OUT};
use super::dictionary::Dictionary;
use super::foreign::Detector;
use super::morphemes;
use crate::sentence::tags::{MIXED, OTHER};
use crate::sentence::{Kind, Morpheme, codes};
use crate::{Name, Word};

/// Finds the language of each word in its sentence. The default knows no language, and calls every word `other`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Identifier {
    pub(super) dictionary: Dictionary,
    pub(super) context: Context,
    /// A grammar of format version 1 has none, and calls nothing `und`.
    pub(super) foreign: Option<Detector>,
}

/// One thread's working space for [`Identifier::identify`].
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    lattice: Lattice,
    pub(super) row: Vec<Cost>,
}

impl Identifier {
    /// The languages that it tells apart, without `mixed` and `other`.
    pub(crate) fn languages(&self) -> &[Name] {
        &self.dictionary.languages
    }

    /// Fills in each missing language, and the morphemes of `mixed` words. Languages that are there already are kept,
    /// and inform their neighbours.
    ///
    /// The words are one sentence, with `normal` and `kind` set by a [`Splitter`](crate::parsing::words::Splitter).
    pub(crate) fn identify(&self, scratch: &mut Scratch, words: &mut [Word]) {
        self.choose_languages(scratch, words);
        self.fill_morphemes(words);
    }

    /// The first half of [`Self::identify`], for a caller that may overrule its choices.
    pub(crate) fn choose_languages(&self, scratch: &mut Scratch, words: &mut [Word]) {
        if words.iter().any(|word| word.lang.is_none()) {
            for choice in self.best_path(scratch, words) {
                let language = self.languages().get(choice.column);
                words[choice.word].lang.get_or_insert_with(|| language.cloned().unwrap_or(Name::const_new(MIXED)));
            }
        }
        words.iter_mut().filter(|word| word.lang.is_none()).for_each(|word| word.lang = Some(Name::const_new(OTHER)));
    }

    /// Gives each `mixed` word its morphemes, and takes them from any word that is no longer `mixed`.
    pub(crate) fn fill_morphemes(&self, words: &mut [Word]) {
        for word in words {
            if word.lang.as_deref() != Some(MIXED) {
                word.morphemes.clear();
            } else if word.morphemes.is_empty() {
                // The normal form may be respelled, so it is only the second choice.
                let spellings = [word.form.to_lowercase(), word.normal.clone()];
                word.morphemes = spellings.iter().find_map(|spelling| self.cut(word, spelling)).unwrap_or_default();
            }
        }
    }

    /// The stem of a mixed word's normal form, as its own language spells it.
    pub(crate) fn borrowed_stem(&self, word: &str) -> Option<Name> {
        self.dictionary.mixed_reading(word).map(|(_, stem, _)| stem)
    }

    /// The cost in nats of a normal form in `language`, if it is a known word of it. For any other code, such as
    /// `mixed`, it is the lowest cost in any language.
    pub(crate) fn rarity(&self, word: &str, language: &str) -> Option<u8> {
        let costs = &self.dictionary.known_costs(word)?[..self.languages().len()];
        let column = codes::position(self.languages(), language);
        let cost = column.map_or(*costs.iter().min()?, |column| costs[column]);
        (cost < NEVER).then_some(cost / NAT as u8)
    }

    /// Makes the next look-up of a normal form quick.
    pub(crate) fn prefetch(&self, word: &str) {
        self.dictionary.known.prefetch(super::key(word));
    }

    /// Whether words of raw text are in none of our languages.
    pub(crate) fn is_foreign(&self, words: &[Word]) -> bool {
        let detector = self.foreign.as_ref().filter(|_| !self.languages().is_empty());
        detector.is_some_and(|detector| detector.is_foreign(&self.dictionary, words, &|_| false))
    }

    /// Gives `und` to all the words of a sentence that is in none of our languages, and to any word in a script that
    /// none of them uses. It comes after all else that decides languages, and passes over the indexes that `is_given`.
    pub(crate) fn mark_foreign(&self, words: &mut [Word], is_given: impl Fn(usize) -> bool) {
        if let Some(foreign) = self.foreign.as_ref().filter(|_| !self.languages().is_empty()) {
            foreign.mark(&self.dictionary, words, is_given);
        }
    }

    /// Fills `row` with a normal form's cost in each language and then in `mixed`, whatever its neighbours.
    pub(crate) fn look_up(&self, word: &str, row: &mut [Cost]) {
        self.dictionary.look_up(word, row);
    }

    /// A mixed word's morphemes, going by one of its spellings.
    fn cut(&self, word: &Word, spelling: &str) -> Option<Vec<Morpheme>> {
        let (reading, _, stem_language) = self.dictionary.mixed_reading(spelling)?;
        let native = self.languages()[self.dictionary.native?].as_str();
        let language = |is_stem| if is_stem { stem_language.as_str() } else { native };
        morphemes::as_typed(
            &word.form,
            spelling,
            reading.pieces(spelling).map(|(end, is_stem)| (end, language(is_stem))),
        )
    }

    /// The likeliest frame and language for each word that has one of our languages, or could have.
    pub(super) fn best_path<'s>(&self, scratch: &'s mut Scratch, words: &[Word]) -> &'s [Choice] {
        if self.languages().is_empty() {
            return &[];
        }
        let Scratch { lattice, row } = scratch;
        lattice.clear();
        row.resize(self.dictionary.mixed() + 1, 0);
        let mut gap = Gap::None;
        for (index, word) in words.iter().enumerate() {
            match word.kind {
                Kind::Letters if self.fill_row(words, index, row) => {
                    lattice.push(&self.context, index, gap, row);
                    gap = Gap::None;
                }
                Kind::Punctuation | Kind::Emoji => gap = Gap::Pause,
                _ => {}
            }
        }
        lattice.best_path(&self.context)
    }

    /// Gives a word's cost in each column, unless it has a language that is none of them.
    fn fill_row(&self, words: &[Word], index: usize, row: &mut [Cost]) -> bool {
        let word = &words[index];
        let settled = match &word.lang {
            Some(language) => match column_of(self.languages(), language) {
                None => return false,
                column => column,
            },
            None => self.dictionary.native.filter(|_| self.dictionary.profile.is_loose_affix(words, index)),
        };
        self.look_up(&word.normal, row);
        if let Some(column) = settled {
            let cost = row[column].min(NEVER.into());
            row.fill(RULED_OUT);
            row[column] = cost;
        }
        true
    }
}

/// The dictionary column of a language or of `mixed`.
pub(super) fn column_of(languages: &[Name], language: &str) -> Option<usize> {
    if language == MIXED { Some(languages.len()) } else { codes::position(languages, language) }
}
