//! What the network is asked about each span: does it cross a phrase; if not, is it one; if so, with what label.

use super::batch::Member;
use super::losses::{REACH, yes_or_no};
use super::pairs::Scoring;
use crate::learn::examples::Analysis;
use crate::parsing::network::simd;
use crate::parsing::network::weights::{FIRST_LABEL, FITS, IS_PHRASE, length_class};

/// Few spans have a label, so the other two questions would drown that one.
const LABEL_WEIGHT: f32 = 2.0;

/// Returns the loss over every span, and adds to the gradients.
pub(super) fn spans(member: &Member, mut scoring: Scoring) -> f32 {
    let count = member.words.len();
    let outlines: Vec<Outline> = member.example.analyses.iter().map(|analysis| Outline::of(analysis, count)).collect();
    let (mut votes, mut ends, mut loss) = (Votes::default(), Vec::new(), 0.0);
    simd::vectorised(
        #[inline(always)]
        || {
            for start in 0..count {
                let reach = count.min(start + REACH);
                let phrases = outlines.iter().flat_map(|outline| &outline.ends_from[start]);
                ends.clear();
                ends.extend((start + 1..=reach).chain(phrases.map(|&(end, _)| end).filter(|&end| end > reach)));
                ends.sort_unstable();
                ends.dedup();
                for &end in &ends {
                    votes.count(&outlines, start, end);
                    loss += span(member, &mut scoring, [start, end - 1], &votes);
                }
            }
        },
    );
    loss
}

/// A tree, arranged to answer for any span at once.
struct Outline {
    /// For each gap between words, the lowest phrase round it. A span fits if it stays within those of both its edges.
    enclosing: Vec<(usize, usize)>,
    ends_from: Vec<Vec<(usize, Option<u16>)>>,
    is_labelled: bool,
}

impl Outline {
    fn of(analysis: &Analysis, words: usize) -> Self {
        let (mut enclosing, mut ends_from) = (vec![(0, words); words + 1], vec![Vec::new(); words]);
        for span in &analysis.spans {
            let (start, end) = (span.start as usize, span.end as usize);
            ends_from[start].push((end, span.label));
            // Children come after their parents, so the lowest phrase is written last.
            enclosing[start + 1..end].fill((start, end));
        }
        Self { enclosing, ends_from, is_labelled: analysis.is_labelled }
    }
}

/// What a sentence's trees say of one span.
#[derive(Default)]
struct Votes {
    fits: Poll,
    is_phrase: Poll,
    labels: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Poll {
    yes: u32,
    all: u32,
}

impl Poll {
    fn add(&mut self, answer: bool) {
        self.yes += u32::from(answer);
        self.all += 1;
    }
}

impl Votes {
    #[inline(always)]
    fn count(&mut self, outlines: &[Outline], start: usize, end: usize) {
        (self.fits, self.is_phrase) = Default::default();
        self.labels.clear();
        let is_word = end - start == 1;
        for outline in outlines {
            let fits = end <= outline.enclosing[start].1 && start >= outline.enclosing[end].0;
            if !is_word {
                self.fits.add(fits);
            }
            if fits && (outline.is_labelled || !is_word) {
                let phrase = outline.ends_from[start].iter().find(|phrase| phrase.0 == end);
                self.is_phrase.add(phrase.is_some());
                self.labels.extend(phrase.and_then(|phrase| phrase.1).map(usize::from));
            }
        }
    }
}

/// The loss of the span from word `first` to word `last`.
#[inline(always)]
fn span(member: &Member, scoring: &mut Scoring, [first, last]: [usize; 2], votes: &Votes) -> f32 {
    let ((start_row, from), (end_row, to)) = (member.words[first], member.words[last]);
    let mut pair = scoring.pair([start_row, end_row], length_class(to + 1 - from));
    let (weight, mut loss) = (1.0 / member.example.analyses.len() as f32, 0.0);
    for (output, poll) in [(FITS, votes.fits), (IS_PHRASE, votes.is_phrase)] {
        if poll.all > 0 {
            let gradient =
                yes_or_no(scoring.score(&pair, output), weight * poll.yes as f32, weight * poll.all as f32, &mut loss);
            scoring.pass_back(&mut pair, output, gradient);
        }
    }
    if !votes.labels.is_empty() {
        loss += scoring.choose(&mut pair, FIRST_LABEL, votes.labels.iter().copied(), LABEL_WEIGHT * weight);
    }
    scoring.finish(&mut pair);
    loss
}
