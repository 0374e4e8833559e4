//! Clauses and predicates. Each runs from where it starts to the end of the stretch that holds it.

use super::chunk::Shape::Like;
use super::chunk::{Chunk, labelled};
use crate::Phrase;
use crate::parsing::table::roles::Role::{Coordinator, Particle, Pronoun, Subordinator, Verb};

/// Pushes clauses and verb phrases onto `found`, inner ones first.
pub(super) fn group(chunks: &[Chunk], found: &mut Vec<Phrase>) {
    // The chunks from `end` on are in clauses that nothing further left extends over.
    let mut end = chunks.len();
    let mut has_verb = false;
    for (index, chunk) in chunks.iter().enumerate().rev() {
        let words = |start: usize| chunks[start].words.start..chunks[end - 1].words.end;
        if chunk.shape == Like(Verb) {
            has_verb = true;
            if index > 0 && is_subject_of(&chunks[index - 1], chunk) {
                found.push(labelled(words(index), "VP"));
            }
        }
        if !has_verb {
            continue;
        }
        let is_marker = chunk.is_rightward && matches!(chunk.shape, Like(Subordinator | Particle));
        let is_coordinator = chunk.shape == Like(Coordinator);
        if !(is_marker || is_coordinator || chunk.follows_pause) {
            continue;
        }
        let start = index + usize::from(is_marker || is_coordinator);
        if end - start > 1 {
            found.push(labelled(words(start), "S"));
        }
        if is_marker {
            found.push(labelled(words(index), "SBAR"));
        } else {
            end = index;
        }
        has_verb = false;
    }
}

/// Where objects come before the verb, a noun there is no sign of a subject, though a pronoun still is.
fn is_subject_of(before: &Chunk, verb: &Chunk) -> bool {
    !verb.follows_pause && (before.shape == Like(Pronoun) || (before.shape.is_nominal() && verb.is_rightward))
}
