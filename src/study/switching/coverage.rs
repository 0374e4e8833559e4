//! How much of a corpus is in no language, and whether what is left can stand for it.

use std::cmp::Reverse;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::formats::sheet::Cell;
use crate::sentence::codes;
use crate::sentence::switch::{Selection, is_language, is_mixed};
use crate::sentence::tags::{OTHER, UNDETERMINED};
use crate::{Error, Grammar, Item, Name, Need, Options, Parser, Record, Remedy, Result, Sentence};

/// The sentences of each file that are kept, to try other grammars on.
const SAMPLE_SENTENCES: usize = 50;
/// A grammar fits a file if no more than one word in this many is `und`.
const TOLERATED: u64 = 10;

/// Counts the words whose codes are no language. The counts of a corpus's parts can be merged.
#[derive(Debug, Clone, Default)]
pub struct Coverage {
    files: IndexMap<Option<Arc<str>>, File>,
    left_out: IndexMap<Name, u64>,
    /// The first spelling of each language that has a code of two or three letters.
    spellings: Vec<Name>,
}

#[derive(Debug, Clone, Default)]
struct File {
    /// The words that are in a language.
    known: u64,
    undetermined: u64,
    /// The text of the first sentences that are mostly `und`.
    sample: Vec<String>,
}

impl File {
    fn is_covered(&self) -> bool {
        TOLERATED * self.undetermined <= self.known + self.undetermined
    }

    fn suggestion(&self) -> String {
        Grammar::suggestion(|grammar| self.tried_with(grammar).is_ok_and(|file| file.known > 0 && file.is_covered()))
    }

    /// The sample's counts by another grammar.
    fn tried_with(&self, grammar: Arc<Grammar>) -> Result<Self> {
        let parser = Parser::new(Options { grammar: Some(grammar), ..Options::default() })?;
        let texts = self.sample.iter().map(|text| Ok(Item::Text(Record { text: text.clone(), ..Record::default() })));
        let mut coverage = Coverage::default();
        for sentence in parser.worker().complete(texts.collect(), Need::Languages) {
            coverage.add(&sentence?, &Selection::default());
        }
        Ok(coverage.files.into_values().next().unwrap_or_default())
    }
}

impl Coverage {
    /// Counts a sentence. A code that `selection` names is a language.
    pub fn add(&mut self, sentence: &Sentence, selection: &Selection) {
        let File { known, undetermined, sample } = self.files.entry(sentence.origin.place.file.clone()).or_default();
        let (known_before, undetermined_before) = (*known, *undetermined);
        for code in sentence.words.iter().filter_map(|word| word.lang.as_ref()).filter(|&code| code != OTHER) {
            if is_language(code) || is_mixed(code) || selection.language_of(code, None).is_some() {
                *known += 1;
            } else {
                *undetermined += u64::from(code == UNDETERMINED);
                *self.left_out.entry(code.clone()).or_default() += 1;
            }
        }
        if *undetermined - undetermined_before > *known - known_before && sample.len() < SAMPLE_SENTENCES {
            sample.push(sentence.text.clone());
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
        for (name, part) in other.files {
            let file = self.files.entry(name).or_default();
            file.known += part.known;
            file.undetermined += part.undetermined;
            file.sample.extend(part.sample);
            file.sample.truncate(SAMPLE_SENTENCES);
        }
        other.left_out.into_iter().for_each(|(code, words)| *self.left_out.entry(code).or_default() += words);
    }

    /// Refuses a file that is mostly in none of the grammar's languages, for its few other words are likely mistakes.
    pub fn check(&self) -> Result<()> {
        let Some((name, file)) = self.files.iter().find(|(_, file)| file.undetermined > file.known) else {
            return Ok(());
        };
        let (undetermined, all, other) = (file.undetermined, file.known + file.undetermined, file.suggestion());
        let cause = format!("{undetermined} of {all} words are `und`: in none of the grammar's languages{other}");
        let mut error = Error::unsuitable(cause).remedied_by(Remedy::Undetermined);
        error.place.file = name.clone();
        Err(error)
    }

    /// Tells people which codes were met that are no language, other than that of punctuation.
    pub fn note(mut self) -> Option<String> {
        self.left_out.sort_by_key(|_, words| Reverse(*words));
        let words = Cell::counts(&self.left_out).for_people();
        let other = self.files.values().find(|file| !file.is_covered()).map(File::suggestion).unwrap_or_default();
        (!words.is_empty()).then(|| format!("words that count as no language: {words}{other}"))
    }
}
