//! The phrases below the clause, built from the inside out.

use super::chunk::Shape::{Like, Linked, NounPhrase, Postpositional, Prepositional};
use super::chunk::{Chunk, Shape, labelled};
use crate::Phrase;
use crate::parsing::table::roles::Role::{Adposition, Adverb, Determiner, Modifier, Noun, Particle, Pronoun, Verb};

/// Two nouns that repel each other by more than this many bits are separate phrases.
const LEAST_NOUN_ATTRACTION: f64 = -2.0;

/// Pushes the phrases onto `found`, and returns what is left at the top.
pub(super) fn group(chunks: Vec<Chunk>, found: &mut Vec<Phrase>) -> Vec<Chunk> {
    let chunks = join_nouns(chunks, found);
    let chunks = join_leftwards(chunks, found, linked_modifier);
    let chunks = join_leftwards(chunks, found, noun_phrase);
    let lone_nouns = chunks.iter().filter(|chunk| chunk.words.len() == 1 && chunk.shape.is_nominal());
    found.extend(lone_nouns.map(|chunk| labelled(chunk.words.clone(), "NP")));
    join_leftwards(chunks, found, adposition_phrase)
}

/// Names and compounds are flat.
fn join_nouns(mut chunks: Vec<Chunk>, found: &mut Vec<Phrase>) -> Vec<Chunk> {
    chunks.dedup_by(|next, run| {
        let are_nouns = run.shape == Like(Noun) && next.shape == Like(Noun);
        let joins = are_nouns && !next.follows_pause && next.attraction > LEAST_NOUN_ATTRACTION;
        if joins {
            run.words.end = next.words.end;
        }
        joins
    });
    found.extend(chunks.iter().filter(|run| run.words.len() > 1).map(|run| labelled(run.words.clone(), "NP")));
    chunks
}

/// What two neighbours make, given the shape after them: a shape and a label.
type Rule = fn(&Chunk, &Chunk, Option<Shape>) -> Option<(Shape, &'static str)>;

/// Applies a rule from the end of the sentence back, so that a phrase is whole before a word in front takes it.
fn join_leftwards(chunks: Vec<Chunk>, found: &mut Vec<Phrase>, rule: Rule) -> Vec<Chunk> {
    let mut later: Vec<Chunk> = Vec::with_capacity(chunks.len());
    for mut chunk in chunks.into_iter().rev() {
        while let [rest @ .., next] = later.as_slice()
            && !next.follows_pause
            && let Some((shape, label)) = rule(&chunk, next, rest.last().map(|after| after.shape))
        {
            (chunk.shape, chunk.words.end) = (shape, next.words.end);
            found.push(labelled(chunk.words.clone(), label));
            later.pop();
        }
        later.push(chunk);
    }
    later.reverse();
    later
}

/// A particle before a noun makes a modifier of the word that it clings to: Tagalog `-ng`, English `'s`, Chinese `de`.
fn linked_modifier(word: &Chunk, particle: &Chunk, after: Option<Shape>) -> Option<(Shape, &'static str)> {
    let label = match word.shape {
        Like(Noun | Pronoun) => "NP",
        Like(Modifier | Adverb | Verb) => "ADJP",
        _ => return None,
    };
    let links = particle.shape == Like(Particle) && particle.attraction > 0.0 && after == Some(Like(Noun));
    links.then_some((Linked, label))
}

fn noun_phrase(left: &Chunk, right: &Chunk, _: Option<Shape>) -> Option<(Shape, &'static str)> {
    let shape = match (left.shape, right.shape) {
        (Linked, Like(Noun)) => Like(Noun),
        (Like(Modifier), Like(Noun)) if left.is_rightward => Like(Noun),
        (Like(Noun), Like(Modifier)) if !right.is_rightward => Like(Noun),
        (Like(Determiner), Like(Noun | Modifier)) if left.is_rightward => NounPhrase,
        (Like(Noun), Like(Determiner)) if !right.is_rightward => NounPhrase,
        _ => return None,
    };
    Some((shape, "NP"))
}

fn adposition_phrase(left: &Chunk, right: &Chunk, _: Option<Shape>) -> Option<(Shape, &'static str)> {
    match (left.shape, right.shape) {
        (Like(Adposition), Like(Noun | Pronoun | Modifier) | NounPhrase | Prepositional) if left.is_rightward => {
            Some((Prepositional, "PP"))
        }
        (Like(Noun | Pronoun) | NounPhrase, Like(Adposition)) if !right.is_rightward => Some((Postpositional, "PP")),
        (Like(Noun) | NounPhrase, Prepositional) => Some((NounPhrase, "NP")),
        _ => None,
    }
}
