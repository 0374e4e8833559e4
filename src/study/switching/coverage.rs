//! How much of a corpus is in no language, and whether what is left can stand for it.

use std::cmp::Reverse;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::formats::sheet::Cell;
use crate::sentence::codes;
use crate::sentence::switch::{Selection, is_language, is_mixed};
use crate::sentence::tags::{OTHER, UNDETERMINED};
use crate::{Error, Name, Remedy, Result, Sentence};

/// Counts the words whose codes are no language. The counts of a corpus's parts can be merged.
#[derive(Debug, Clone, Default)]
pub struct Coverage {
    /// Each file's words that are in a language, and those that are `und`.
    files: IndexMap<Option<Arc<str>>, [u64; 2]>,
    left_out: IndexMap<Name, u64>,
    /// The first spelling of each language that has a code of two or three letters.
    spellings: Vec<Name>,
}

impl Coverage {
    /// Counts a sentence. A code that `selection` names is a language.
    pub fn add(&mut self, sentence: &Sentence, selection: &Selection) {
        let [known, undetermined] = self.files.entry(sentence.origin.place.file.clone()).or_default();
        for code in sentence.words.iter().filter_map(|word| word.lang.as_ref()).filter(|&code| code != OTHER) {
            if is_language(code) || is_mixed(code) || selection.language_of(code, None).is_some() {
                *known += 1;
            } else {
                *undetermined += u64::from(code == UNDETERMINED);
                *self.left_out.entry(code.clone()).or_default() += 1;
            }
        }
    }

    /// Gives each language one code, so that a transcript's `eng` and the grammar's `en` are not two languages.
    /// The code that `selection` names wins, or else the first that was met.
    pub fn unify_codes(&mut self, sentence: &mut Sentence, selection: &Selection) {
        if self.spellings.is_empty() {
            self.spellings.extend(selection.languages.iter().map(|code| code.to_lowercase()));
        }
        for code in sentence.words.iter_mut().filter_map(|word| word.lang.as_mut()).filter(|code| code.len() <= 3) {
            match codes::position(&self.spellings, code) {
                Some(known) => code.clone_from(&self.spellings[known]),
                None => self.spellings.push(code.clone()),
            }
        }
    }

    /// Adds the counts of another part.
    pub fn merge(&mut self, other: Self) {
        for (file, [known, undetermined]) in other.files {
            let counts = self.files.entry(file).or_default();
            *counts = [counts[0] + known, counts[1] + undetermined];
        }
        other.left_out.into_iter().for_each(|(code, words)| *self.left_out.entry(code).or_default() += words);
    }

    /// Refuses a file that is mostly in none of the grammar's languages, for its few other words are likely mistakes.
    pub fn check(&self) -> Result<()> {
        let Some((file, [known, undetermined])) = self.files.iter().find(|(_, [known, und])| und > known) else {
            return Ok(());
        };
        let all = known + undetermined;
        let cause = format!("{undetermined} of {all} words are `und`: in none of the grammar's languages");
        let mut error = Error::unsuitable(cause).remedied_by(Remedy::Undetermined);
        error.place.file = file.clone();
        Err(error)
    }

    /// Tells people which codes were met that are no language, other than that of punctuation.
    pub fn note(mut self) -> Option<String> {
        self.left_out.sort_by_key(|_, words| Reverse(*words));
        let words = Cell::counts(&self.left_out).for_people();
        (!words.is_empty()).then(|| format!("words that count as no language: {words}"))
    }
}
