//! Simulated switching from a corpus's own stretches of one language, for want of parallel text.
//!
//! The predictor sees only languages and tags, so a piece of one language can stand for the translation of a
//! piece of another that starts and ends with the same tags.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;

use super::Clause;
use crate::Name;

/// A shorter stretch is no frame for an insertion.
const SHORTEST_FRAME: usize = 4;
const LONGEST_PIECE: usize = 3;
/// Beyond these the tree learns nothing more, and memory would grow with the corpus.
const MOST_FRAMES_A_LANGUAGE: usize = 5_000;
const LONGEST_FRAME: usize = 40;

/// Stretches of one language, as their tags.
#[derive(Debug, Clone, Default)]
pub(super) struct Frames(BTreeMap<Name, Vec<Vec<Name>>>);

/// A simulated sentence: its matrix language, and each word's language and tag.
pub(super) type Simulated = (Name, Vec<(Name, Name)>);

impl Frames {
    pub(super) fn add(&mut self, clause: &Clause) {
        let words: Vec<_> = clause.tagged_words().collect();
        for stretch in words.chunk_by(|left, right| left.0 == right.0).filter(|words| words.len() >= SHORTEST_FRAME) {
            let frames = self.0.entry(stretch[0].0.into()).or_default();
            if frames.len() < MOST_FRAMES_A_LANGUAGE {
                frames.push(stretch.iter().take(LONGEST_FRAME).map(|&(_, tag)| tag.into()).collect());
            }
        }
    }

    /// Each frame with one piece swapped, where another language has a piece that fits.
    pub(super) fn simulate(&self, rng: &mut Rng) -> Vec<Simulated> {
        let mut by_edges: BTreeMap<_, BTreeMap<&Name, Vec<&[Name]>>> = BTreeMap::new();
        for (language, frames) in &self.0 {
            for piece in frames.iter().flat_map(|frame| (1..=LONGEST_PIECE).flat_map(|length| frame.windows(length))) {
                by_edges.entry(edges(piece)).or_default().entry(language).or_default().push(piece);
            }
        }
        let mut simulated = Vec::new();
        for (matrix, frames) in &self.0 {
            for frame in frames {
                let gap = random_gap(frame.len(), rng);
                let fitting = by_edges[&edges(&frame[gap.clone()])].iter().filter(|(language, _)| **language != matrix);
                let fitting: Vec<_> = fitting.collect();
                let Some((embedded, pieces)) = rng.choice(fitting) else { continue };
                let Some(piece) = rng.choice(pieces) else { continue };
                let parts = [(matrix, &frame[..gap.start]), (*embedded, *piece), (matrix, &frame[gap.end..])];
                let words =
                    parts.iter().flat_map(|&(language, tags)| tags.iter().map(|tag| (language.clone(), tag.clone())));
                simulated.push((matrix.clone(), words.collect()));
            }
        }
        simulated
    }
}

fn edges(piece: &[Name]) -> (Option<&Name>, Option<&Name>) {
    (piece.first(), piece.last())
}

fn random_gap(frame_length: usize, rng: &mut Rng) -> Range<usize> {
    let length = rng.usize(1..=LONGEST_PIECE.min(frame_length / 2));
    let start = rng.usize(0..=frame_length - length);
    start..start + length
}
