//! A person's changes to sentences. Each leaves every tree well formed, or is refused.

use std::ops::Range;

use serde::Deserialize;

use super::tags::{MIXED, is_punctuation};
use super::{Kind, Name, Phrase, Sentence, Tree, Word};
use crate::error::{Error, Result};

/// The label over two sentences that are made one.
const JOINED: Name = Name::const_new("S");

/// One change to a sentence. Words and phrases are given by their indices.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Edit {
    /// Makes some words a phrase, and removes the phrases that would cross it.
    Bracket { words: Range<usize>, label: Name },
    /// Removes a phrase other than the top one. Its children stay.
    Unbracket { phrase: usize },
    /// Gives a phrase another label.
    Label { phrase: usize, label: Name },
    /// Gives some words a part of speech.
    Tag { words: Range<usize>, tag: Name },
    /// Gives some words a language.
    Language { words: Range<usize>, language: Name },
    /// Starts a new sentence at a word, and removes the phrases that would run across.
    Split { word: usize },
    /// Makes one sentence of this one and the next.
    Join,
}

impl Edit {
    /// Changes the sentence at index `at`. It loses its heads and its treebank's lines, which may no longer fit.
    ///
    /// # Errors
    /// If the change can't be made. The sentences are then as they were.
    pub fn apply(&self, sentences: &mut Vec<Sentence>, at: usize) -> Result<()> {
        let old = sentences.get(at).ok_or_else(|| Error::usage("there is no such sentence"))?;
        let mut phrases = old.tree_or_flat().phrases().to_vec();
        let mut new = Sentence { dependencies: None, treebank_lines: None, ..old.clone() };
        match self {
            Self::Bracket { words, label } => bracket(&mut phrases, span(words, &new)?, name(label)?),
            Self::Unbracket { phrase: 0 } => return Err(Error::usage("the top bracket holds the sentence, and stays")),
            Self::Unbracket { phrase } => _ = phrases.remove(index(*phrase, &phrases)?),
            Self::Label { phrase, label } => {
                let at = index(*phrase, &phrases)?;
                phrases[at].label = Some(name(label)?);
            }
            Self::Tag { words, tag } => {
                let (words, tag) = (span(words, &new)?, name(tag)?);
                new.words[words].iter_mut().for_each(|word| word.pos = Some(tag.clone()));
            }
            Self::Language { words, language } => {
                let (words, language) = (span(words, &new)?, name(language)?);
                for word in &mut new.words[words] {
                    word.morphemes.retain(|_| language == MIXED);
                    word.lang = Some(language.clone());
                }
            }
            Self::Split { word } => {
                sentences.splice(at..=at, split(new, &phrases, *word)?);
                return Ok(());
            }
            Self::Join => {
                let next = sentences.get(at + 1).ok_or_else(|| Error::usage("no sentence follows this one"))?;
                phrases = join(&mut new, next);
            }
        }
        new.tree = Some(Tree::new(phrases)?);
        sentences.splice(at..=at + usize::from(*self == Self::Join), [new]);
        Ok(())
    }
}

fn span(words: &Range<usize>, sentence: &Sentence) -> Result<Range<usize>> {
    let fits = !words.is_empty() && words.end <= sentence.words.len();
    fits.then(|| words.clone()).ok_or_else(|| Error::usage("the sentence has no such words"))
}

fn index(phrase: usize, phrases: &[Phrase]) -> Result<usize> {
    (phrase < phrases.len()).then_some(phrase).ok_or_else(|| Error::usage("the tree has no such phrase"))
}

/// A label, tag or language that every format can hold.
fn name(name: &Name) -> Result<Name> {
    let fits =
        name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_$".contains(c));
    fits.then(|| name.clone()).ok_or_else(|| Error::usage(format!("`{name}` is no name; use letters and digits")))
}

/// The new phrase goes over any others of the same words, but under the top.
fn bracket(phrases: &mut Vec<Phrase>, words: Range<usize>, label: Name) {
    let new = Phrase::new(words, Some(label));
    let crosses = |a: &Phrase, b: &Phrase| a.start < b.start && b.start < a.end && a.end < b.end;
    phrases.retain(|old| !crosses(old, &new) && !crosses(&new, old));
    if !phrases.iter().any(|old| old.words() == new.words() && old.label == new.label) {
        phrases.insert(1, new);
    }
}

fn split(sentence: Sentence, phrases: &[Phrase], at: usize) -> Result<Vec<Sentence>> {
    let Some([before, word]) = at.checked_sub(1).and_then(|before| sentence.words.get(before..=at)) else {
        return Err(Error::usage("choose the word that starts the second sentence"));
    };
    if before.is_attached_to(word) || before.range_char.end > word.range_char.start {
        return Err(Error::usage(format!("`{}` and `{}` were typed as one word", before.form, word.form)));
    }
    let mut halves = sentence.cut(&[at]);
    for (half, start) in halves.iter_mut().zip([0, at as u32]) {
        let end = start + half.words.len() as u32;
        let inside = phrases.iter().filter(|phrase| start <= phrase.start && phrase.end <= end);
        let moved: Vec<_> =
            inside.map(|it| Phrase { start: it.start - start, end: it.end - start, ..it.clone() }).collect();
        let inner = core(&half.words, &moved);
        half.tree = Some(Tree::with_top(moved, inner, half.words.len(), phrases[0].label.clone()));
    }
    Ok(halves)
}

/// Appends `second` to `first`, and gives the phrases of both under a new top.
fn join(first: &mut Sentence, second: &Sentence) -> Vec<Phrase> {
    let count = first.words.len();
    let mut phrases = vec![Phrase::new(0..count + second.words.len(), Some(JOINED))];
    for (part, offset) in [(&*first, 0), (second, count as u32)] {
        let mut own = part.tree_or_flat().phrases().to_vec();
        if let [top, rest @ ..] = &mut own[..] {
            *top = Phrase::new(core(&part.words, rest), top.label.take());
        }
        phrases.extend(own.into_iter().map(|it| Phrase { start: it.start + offset, end: it.end + offset, ..it }));
    }
    let end = first.words.last().map_or(0, |last| last.range_char.end);
    let start = second.words.first().map_or(0, |word| word.range_char.start);
    let gap = if start == end { "" } else { " " };
    first.text.extend([gap, &second.text]);
    let moved = |at: u32| at.saturating_sub(start).saturating_add(end).saturating_add(gap.len() as u32);
    let word =
        |word: &Word| Word { range_char: moved(word.range_char.start)..moved(word.range_char.end), ..word.clone() };
    first.words.extend(second.words.iter().map(word));
    phrases
}

/// The words less the marks at their edges, which only a top phrase holds, unless one of `phrases` has them.
fn core(words: &[Word], phrases: &[Phrase]) -> Range<usize> {
    let is_mark = |word: &Word| word.kind == Kind::Emoji || word.pos.as_deref().is_some_and(is_punctuation);
    let wording = (0..words.len()).filter(|&at| !is_mark(&words[at])).map(|at| at..at + 1);
    let spans = wording.chain(phrases.iter().map(Phrase::words));
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..words.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sentence::testing::{any_sentence, assert_one_tree, bracketed, seeded, sentence};

    fn after(notation: &str, edits: &[Edit]) -> Result<String> {
        let mut sentences = vec![sentence(notation)];
        edits.iter().try_for_each(|edit| edit.apply(&mut sentences, 0))?;
        Ok(sentences.iter().map(|it| bracketed(it.tree.as_ref().unwrap(), &it.words)).collect::<Vec<_>>().join(" | "))
    }

    #[test]
    fn a_bracket_displaces_only_those_that_it_crosses() {
        let new = |words| [Edit::Bracket { words, label: "PP".into() }];
        let old = "[S [VP kain sa ] [NP labas ] ]";
        assert_eq!(after(old, &new(1..3)).unwrap(), "[S kain [PP sa [NP labas]]]");
        assert_eq!(after(old, &new(2..3)).unwrap(), "[S [VP kain sa] [PP [NP labas]]]");
        assert_eq!(after(old, &new(0..3)).unwrap(), "[S [PP [VP kain sa] [NP labas]]]");
        assert_eq!(after("[S kain [PP sa labas ] ]", &new(1..3)).unwrap(), "[S kain [PP sa labas]]");
    }

    #[test]
    fn a_split_and_a_join_undo_each_other() {
        let old = "[S [S tara na ] ./PUNCT [NP good food ] !/PUNCT ]";
        assert_eq!(after(old, &[Edit::Split { word: 3 }]).unwrap(), "[S tara na .] | [NP good food !]");
        assert_eq!(after(old, &[Edit::Split { word: 3 }, Edit::Join]).unwrap(), after(old, &[]).unwrap());
    }

    #[test]
    fn what_would_break_a_tree_or_a_file_is_refused() {
        let label = |label: &str| Edit::Label { phrase: 0, label: label.into() };
        for edit in [Edit::Unbracket { phrase: 0 }, Edit::Split { word: 0 }, Edit::Join, label("N P"), label("")] {
            assert!(after("[S tara na ]", std::slice::from_ref(&edit)).is_err(), "{edit:?}");
        }
        let mut typed = vec![sentence("bago -ng")];
        typed[0].words[1].range_char = 4..6;
        assert!(Edit::Split { word: 1 }.apply(&mut typed, 0).unwrap_err().to_string().contains("one word"));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_edits_keep_the_words_and_leave_whole_trees(
            start in any_sentence(),
            choices in prop::collection::vec((0..7, 0..3_usize, 0..9_usize, 0..16_usize), 1..40),
        ) {
            let mut sentences = vec![start.clone()];
            for (kind, at, a, b) in choices {
                let edit = match kind {
                    0 | 1 => Edit::Bracket { words: a..b, label: "NP".into() },
                    2 => Edit::Unbracket { phrase: a },
                    3 => Edit::Tag { words: a..b, tag: "PUNCT".into() },
                    4 => Edit::Label { phrase: a, label: "VP".into() },
                    5 => Edit::Split { word: a },
                    _ => Edit::Join,
                };
                let before = sentences.clone();
                if edit.apply(&mut sentences, at).is_err() {
                    prop_assert_eq!(&sentences, &before);
                }
                for sentence in &sentences {
                    assert_one_tree(&sentence.tree_or_flat(), sentence.words.len());
                    prop_assert_eq!(&sentence.text, &crate::sentence::spaced(&sentence.words));
                }
            }
            prop_assert_eq!(sentences.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" "), start.text);
        }
    }
}
