//! Checks that the training sentences make sense together, and supplies the tags and trees that they lack.

use std::collections::BTreeSet;

use super::paragraphs::is_same_file;
use super::{Material, Settings};
use crate::learn::induce;
use crate::sentence::codes;
use crate::{Error, Grammar, Item, Name, Need, Options, Parser, Remedy, Result, Sentence};

/// Fewer sentences can't teach a grammar from nothing.
const LEAST_SENTENCES: usize = 10;

pub(super) fn check_amount(main: usize, all: usize, material: &Material, settings: &Settings) -> Result<()> {
    let has_words = !material.samples.is_empty() || !material.word_lists.is_empty() || !material.foreign.is_empty();
    match main {
        0 if all > 0 => Err(Error::usage("extra trees need main sentences beside them")),
        0 if !has_words => Err(Error::usage("there is nothing to learn from: give sentences, samples or word lists")),
        1..LEAST_SENTENCES if settings.from.is_none() => Err(Error::unsuitable(format!(
            "a new grammar needs at least {LEAST_SENTENCES} sentences, and some hundreds to be good, but got {main}; \
             to teach an existing grammar a few, use `--from`"
        ))),
        _ => Ok(()),
    }
}

/// Whether missing tags may come from the grammar being refined, or else from the built-in one. A tagger for other
/// languages gives tags that look as good as any, so it is used only on request.
pub(super) fn has_lender(languages: &[Name], settings: &Settings) -> Result<bool> {
    let Some(from) = &settings.from else {
        let builtin = Grammar::builtin()?;
        let fits = languages.iter().all(|language| codes::position(builtin.languages(), language).is_some());
        return Ok(fits || settings.borrow_tagger);
    };
    Ok(from.has_tagger())
}

/// Drops the sentences that have no tags, once they have taught their languages. `ends` are places among them.
pub(super) fn keep_tagged(
    sentences: &mut Vec<Sentence>,
    ends: [&mut usize; 2],
    settings: &Settings,
    note: &mut dyn FnMut(&str),
) -> Result<()> {
    let is_tagged = |sentence: &Sentence| sentence.words.iter().any(|word| word.pos.is_some());
    let refusal = |sentence: &Sentence| match (is_tagged(sentence), &settings.from) {
        (true, Some(_)) => Some("the grammar has no tagger to refine"),
        (false, _) if sentence.tree.is_some() => {
            Some("this tree has no tags, and the grammar has no tagger for its languages")
        }
        _ => None,
    };
    if let Some((cause, sentence)) = sentences.iter().find_map(|sentence| Some((refusal(sentence)?, sentence))) {
        return Err(Error::unsuitable(cause).at(&sentence.origin.place).remedied_by(Remedy::BorrowTagger));
    }
    let before = sentences.len();
    let [main, _] = ends.map(|end| {
        *end = sentences[..*end].iter().filter(|sentence| is_tagged(sentence)).count();
        *end
    });
    sentences.retain(is_tagged);
    match sentences.len() {
        0 => note("No word had a tag, so the grammar gives languages, but no tags or trees."),
        _ if main < LEAST_SENTENCES => {
            let cause = format!("a tagger needs at least {LEAST_SENTENCES} main sentences with tags, but got {main}");
            return Err(Error::unsuitable(cause).remedied_by(Remedy::BorrowTagger));
        }
        kept if kept < before => note("Sentences with no tags taught only their languages."),
        _ => {}
    }
    Ok(())
}

/// Gives every word a tag, and gives trees to sentences that have none where that is the only way to learn.
pub(super) fn complete(sentences: &mut [Sentence], settings: &Settings, note: &mut dyn FnMut(&str)) -> Result<()> {
    match &settings.from {
        Some(from) => {
            let known = from.tags().iter().map(|tag| tag.as_str()).collect();
            let mut retagged = false;
            for file in sentences.chunk_by_mut(is_same_file).filter(|file| !share_tags(&tags_of(file), &known)) {
                file.iter_mut().flat_map(|sentence| &mut sentence.words).for_each(|word| word.pos = None);
                retagged = true;
            }
            if retagged {
                note("Some tags were of another set than the grammar's, so the grammar's own tags took their place.");
            }
        }
        None => check_one_tag_set(sentences)?,
    }
    if sentences.iter().flat_map(|sentence| &sentence.words).any(|word| word.pos.is_none()) {
        note(&format!("Words with no tag were tagged by {}.", name_of_fallback(settings)));
        annotate(sentences, settings, Need::Tags)?;
    }
    if settings.from.is_some() {
        if sentences.iter().any(|sentence| sentence.tree.is_none()) {
            note("Sentences with no tree were parsed by the grammar being refined.");
            annotate(sentences, settings, Need::Tree)?;
        }
    } else if sentences.iter().all(|sentence| sentence.tree.is_none()) {
        note("No sentence had a tree, so trees were induced from the tags.");
        induce::trees(sentences)?;
    }
    Ok(())
}

/// Tags and parses sample text with the network that the new grammar will borrow.
pub(super) fn borrow_trees(samples: &mut [Sentence], settings: &Settings, note: &mut dyn FnMut(&str)) -> Result<()> {
    note(&format!(
        "There were no sentences to learn from, so tags and brackets come from {}.",
        name_of_fallback(settings)
    ));
    annotate(samples, settings, Need::Tree)
}

fn name_of_fallback(settings: &Settings) -> &'static str {
    if settings.from.is_some() { "the grammar being refined" } else { "the built-in Taglish model" }
}

/// Runs the grammar being refined, or else the built-in one. Languages stay as given: they may not be that grammar's.
pub(super) fn annotate(sentences: &mut [Sentence], settings: &Settings, need: Need) -> Result<()> {
    let mut worker = Parser::new(Options { grammar: settings.from.clone(), ..Options::default() })?.worker();
    for batch in sentences.chunks_mut(256) {
        let without_languages = batch.iter().cloned().map(|mut sentence| {
            sentence.words.iter_mut().for_each(|word| word.lang = None);
            Ok(Item::Sentence(sentence))
        });
        let annotated = worker.complete(without_languages.collect(), need);
        for (sentence, annotated) in batch.iter_mut().zip(annotated) {
            let annotated = annotated?;
            sentence.words.iter_mut().zip(annotated.words).for_each(|(word, tagged)| word.pos = tagged.pos);
            sentence.tree = annotated.tree;
        }
    }
    Ok(())
}

fn check_one_tag_set(sentences: &[Sentence]) -> Result<()> {
    let mut tagged = sentences.chunk_by(is_same_file).filter(|file| !tags_of(file).is_empty());
    let Some(first) = tagged.next() else { return Ok(()) };
    let expected = tags_of(first);
    let Some(other) = tagged.find(|file| !share_tags(&tags_of(file), &expected)) else { return Ok(()) };
    let some = |tags: &BTreeSet<&str>, not: &BTreeSet<&str>| {
        tags.difference(not).take(4).copied().collect::<Vec<_>>().join(" ")
    };
    let message = format!(
        "its tags ({} ...) are of another set than those of {} ({} ...); a grammar learns one set",
        some(&tags_of(other), &expected),
        first[0].origin.place.file.as_deref().unwrap_or("the first file"),
        some(&expected, &tags_of(other)),
    );
    Err(Error::unsuitable(message).at(&other[0].origin.place))
}

fn tags_of(sentences: &[Sentence]) -> BTreeSet<&str> {
    sentences.iter().flat_map(|sentence| &sentence.words).filter_map(|word| word.pos.as_deref()).collect()
}

/// Whether at least half of the smaller set is in the other.
fn share_tags(a: &BTreeSet<&str>, b: &BTreeSet<&str>) -> bool {
    2 * a.intersection(b).count() >= a.len().min(b.len())
}
