//! Trees from tags alone, with no treebank and no trained model.
//!
//! The text's own adjacency table says on which side each class attaches in each language, and which neighbours
//! attract each other. What holds across languages does the rest: nouns head phrases with their modifiers and
//! determiners, adpositions mark those phrases, and conjunctions mark clauses.

mod chunk;
mod clauses;
mod phrases;
#[cfg(test)]
mod tests;

use self::chunk::{Chunk, Shape};
use crate::parsing::bracket::{Bracketer, Method, Strengths};
use crate::parsing::table::roles::{HeadDirections, Role};
use crate::parsing::table::{Statistics, Table, TagSet, is_counted};
use crate::sentence::tags;
use crate::{Error, Name, Result, Sentence, Tree, Word};

/// Gives a tree to each sentence that has none, learning from the tags of them all.
///
/// With UPOS tags, phrases are labelled `S`, `SBAR`, `VP`, `NP`, `PP` and `ADJP`. Nothing is known about the tags of
/// another set, so they get the unlabelled trees of [`Method::Table`].
pub(super) fn trees(sentences: &mut [Sentence]) -> Result<()> {
    let mut table = Table::new(TagSet::AsGiven);
    for sentence in sentences.iter() {
        if let Some(word) = sentence.words.iter().find(|word| sentence.tree.is_none() && word.pos.is_none()) {
            let message = format!("`{}` has no part of speech; learning without trees needs every word's", word.form);
            return Err(Error::unsuitable(message).at(&sentence.origin.place));
        }
        table.add(sentence)?;
    }
    let unparsed = sentences.iter_mut().filter(|sentence| sentence.tree.is_none() && !sentence.words.is_empty());
    if table.is_universal() {
        let order =
            WordOrder { table: &table, statistics: Statistics::new(&table), directions: HeadDirections::new(&table) };
        for sentence in unparsed {
            sentence.tree = Some(order.tree(&sentence.words)?);
        }
    } else {
        let (strengths, mut bracketer) = (Strengths::new(&table)?, Bracketer::default());
        for sentence in unparsed {
            let tree = bracketer.bracket(&sentence.words, &strengths, Method::Table, None, None);
            sentence.tree = Some(tree.map_err(|error| error.at(&sentence.origin.place))?);
        }
    }
    Ok(())
}

/// What the table says about how these languages order their words.
struct WordOrder<'t> {
    table: &'t Table,
    statistics: Statistics<'t>,
    directions: HeadDirections<'t>,
}

impl WordOrder<'_> {
    fn tree(&self, words: &[Word]) -> Result<Tree> {
        let chunks = self.chunks(words)?;
        let counted = chunks.first().zip(chunks.last()).map(|(first, last)| first.words.start..last.words.end);
        let mut found = Vec::new();
        let chunks = phrases::group(chunks, &mut found);
        clauses::group(&chunks, &mut found);
        // Phrases were found from the inside out, and a tree takes parents first.
        found.reverse();
        Ok(Tree::with_top(found, counted.unwrap_or_default(), words.len(), Some(Name::const_new("S"))))
    }

    fn chunks(&self, words: &[Word]) -> Result<Vec<Chunk>> {
        let mut chunks = Vec::with_capacity(words.len());
        let mut previous = None;
        let mut follows_pause = false;
        for (index, word) in words.iter().enumerate() {
            if !is_counted(word) {
                follows_pause |= word.pos.as_deref().is_some_and(tags::is_punctuation);
                continue;
            }
            let class = TagSet::AsGiven.class_of(word)?;
            let pair = previous.replace(class).and_then(|previous| self.table.pair(previous, class));
            chunks.push(Chunk {
                words: index..index + 1,
                shape: Shape::Like(Role::of(class.tag)),
                is_rightward: self.directions.is_rightward(class),
                follows_pause: std::mem::take(&mut follows_pause),
                attraction: pair.map_or(0.0, |pair| self.statistics.attraction(&pair)),
            });
        }
        Ok(chunks)
    }
}
