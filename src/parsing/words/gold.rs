//! What a splitter learns from, and annotated sentences as the splitter would meet them in raw text.

use super::characters::is_alphanumeric;
use super::conventions::Conventions;
use super::fold::{self, fold};
use super::{linker, scan};
use crate::sentence::{Kind, Name, Opening, Sentence, Word};

/// What a splitter learns from. Any part may be empty.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sources<'a> {
    pub gold: &'a [Corpus<'a>],
    /// Casual running text, such as tweets, in which to find short forms.
    pub text: &'a [String],
    /// Words with their counts in edited text, by language. A language or a word may come more than once.
    pub word_counts: &'a [(Name, Vec<(String, u64)>)],
}

/// Sentences that were split into words by one set of guidelines, each with its text as typed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Corpus<'a> {
    /// A word's `normal` is the annotators' correction of it, and is empty where they made none.
    pub sentences: Vec<&'a Sentence>,
    /// Whether the grammar is to follow it, and does not only borrow from it.
    pub is_main: bool,
}

impl Corpus<'_> {
    fn words(&self) -> impl Iterator<Item = &Word> {
        self.sentences.iter().flat_map(|sentence| &sentence.words)
    }

    /// Whether its annotators corrected spellings, so that a word that they left alone is right as it is.
    /// Such a main corpus is text as people type it, and overrules the others on every word that it has.
    pub(super) fn is_casual(&self) -> bool {
        self.is_main && self.words().any(|word| !word.normal.is_empty())
    }
}

/// A paragraph, or a sentence of a corpus that marks no paragraphs, with each linker put back on its base.
pub(super) struct Passage {
    /// The words, folded.
    pub(super) words: Vec<Word>,
    pub(super) answers: Vec<Answer>,
    pub(super) is_main: bool,
    /// See [`Corpus::is_casual`].
    pub(super) is_casual: bool,
}

/// What annotators made of a word.
#[derive(Clone)]
pub(super) struct Answer {
    /// Its normal form, which for most words is the folded one.
    pub(super) normal: Name,
    /// Whether it was parted from the word before, where the scanner finds one token and no clitic.
    pub(super) is_parted: bool,
    pub(super) has_linker: bool,
    /// Whether the base keeps a letter that it shares with its linker, if this corpus ever writes such a letter.
    pub(super) shares_letter: Option<bool>,
}

/// The corpora's passages. They are made afresh for each reading, since they would take as much room as the corpora.
pub(super) struct Passages<'a> {
    gold: &'a [Corpus<'a>],
    conventions: &'a Conventions,
    /// Whether corrections count. Alone, another language's would claim this one's short forms.
    has_casual: bool,
    /// For each corpus: whether it ever writes a letter that a base shares with its linker.
    write_shared_letters: Vec<bool>,
}

impl<'a> Passages<'a> {
    pub(super) fn new(gold: &'a [Corpus], conventions: &'a Conventions) -> Self {
        let has_casual = gold.iter().any(Corpus::is_casual);
        let mut passages = Self { gold, conventions, has_casual, write_shared_letters: Vec::new() };
        let writes = |corpus| {
            let mut answers = passages.of(corpus).flat_map(|passage| passage.answers);
            conventions.profile.linker.is_some() && answers.any(|answer| answer.shares_letter == Some(true))
        };
        passages.write_shared_letters = gold.iter().map(writes).collect();
        passages
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Passage> {
        self.gold.iter().zip(&self.write_shared_letters).flat_map(|(corpus, &writes)| {
            self.of(corpus).map(move |mut passage| {
                passage.answers.iter_mut().filter(|_| !writes).for_each(|answer| answer.shares_letter = None);
                passage
            })
        })
    }

    fn of(&self, corpus: &'a Corpus) -> impl Iterator<Item = Passage> {
        let (is_main, is_casual) = (corpus.is_main, corpus.is_casual());
        let has_paragraphs = corpus.sentences.iter().skip(1).any(|sentence| sentence.opens >= Opening::Paragraph);
        corpus.sentences.chunk_by(move |_, next| has_paragraphs && next.opens < Opening::Paragraph).map(move |group| {
            let mut passage = Passage { words: Vec::new(), answers: Vec::new(), is_main, is_casual };
            group.iter().for_each(|sentence| passage.add(sentence, self.has_casual, self.conventions));
            passage
        })
    }
}

impl Passage {
    fn add(&mut self, sentence: &Sentence, is_corrected: bool, conventions: &Conventions) {
        // A gap keeps the sentence from touching the last.
        let offset = self.words.last().map_or(0, |last| last.range_char.end.saturating_add(1));
        let mut words = sentence.words.clone();
        for word in &mut words {
            word.normal = if is_corrected { fold::letters(&word.normal) } else { Name::default() };
        }
        for token in words.chunk_by_mut(misspell_their_token) {
            if token.len() > 1 {
                spell_as_typed(token, sentence);
            }
        }
        for Word { form, normal, range_char, .. } in words {
            let kind = scan::kind_of(&form, conventions);
            let range_char = range_char.start.saturating_add(offset)..range_char.end.saturating_add(offset);
            let word = Word { normal: fold(&form, kind), kind, range_char, ..Word::new(form) };
            if !self.take_linker(&word, conventions) {
                let is_one_word = !normal.is_empty() && !normal.contains(char::is_whitespace);
                let normal = if is_one_word { normal } else { word.normal.clone() };
                let is_parted = self.words.last().is_some_and(|before| is_one_token(before, &word, conventions));
                self.answers.push(Answer { normal, is_parted, has_linker: false, shares_letter: None });
                self.words.push(word);
            }
        }
    }

    /// Puts `next` back on the last word, if it is a linker.
    fn take_linker(&mut self, next: &Word, conventions: &Conventions) -> bool {
        let (Some(word), Some(answer), Some(rules)) =
            (self.words.last_mut(), self.answers.last_mut(), &conventions.profile.linker)
        else {
            return false;
        };
        if next.normal != rules.form && !linker::lacks_hyphen(word, next, rules) {
            return false;
        }
        answer.has_linker = true;
        answer.shares_letter = (next.normal == rules.form).then(|| word.normal.ends_with(rules.shared()));
        answer.normal = fold::letters(&rules.joined(&answer.normal));
        word.form = rules.joined(&word.form);
        word.normal = fold::letters(&word.form);
        word.range_char.end = next.range_char.end;
        true
    }
}

/// Whether two words touch, and would be scanned as one.
fn is_one_token(first: &Word, second: &Word, conventions: &Conventions) -> bool {
    first.is_attached_to(second) && {
        let form = first.form.clone() + &second.form;
        scan::tokens(&form, conventions).count() == 1 && conventions.clitic(&fold::letters(&form)).is_none()
    }
}

/// Whether two words are in one token, and are not just what was typed there.
fn misspell_their_token(word: &Word, next: &Word) -> bool {
    let (first, second) = (&word.range_char, &next.range_char);
    let is_respelled = next.bound_clitic().is_none() && second.len() != next.form.chars().count();
    !second.is_empty() && (first == second || first.end == second.start && is_respelled)
}

/// Cuts a token among words that don't spell it, which keep their own spellings as normal forms: `del` is `de l=el`.
fn spell_as_typed(words: &mut [Word], sentence: &Sentence) {
    let range = words[0].range_char.start..words[words.len() - 1].range_char.end;
    let typed: Vec<char> = sentence.text.chars().skip(range.start as usize).take(range.len()).collect();
    let is_same = |(a, b): &(&char, char)| a.to_lowercase().eq(b.to_lowercase());
    let opening = typed.iter().zip(words[0].form.chars()).take_while(is_same).count();
    let mut cuts = vec![typed.len()];
    for (index, word) in words.iter().enumerate().skip(1).rev() {
        let (end, len) = (cuts[cuts.len() - 1], word.form.chars().count());
        let is_spelled = typed[..end].iter().rev().zip(word.form.chars().rev()).take_while(is_same).count() == len;
        let follows_first = index == 1 && (!is_spelled || opening == words[0].form.chars().count());
        match if follows_first { opening } else { end.saturating_sub(len) } {
            cut if (1..end).contains(&cut) && typed.iter().all(|&c| is_alphanumeric(c)) => cuts.push(cut),
            _ => return,
        }
    }
    cuts.push(0);
    for (word, cut) in words.iter_mut().rev().zip(cuts.windows(2)) {
        word.normal = fold(&word.form, Kind::Letters);
        word.form = typed[cut[1]..cut[0]].iter().collect();
        word.range_char = range.start + cut[1] as u32..range.start + cut[0] as u32;
    }
}
