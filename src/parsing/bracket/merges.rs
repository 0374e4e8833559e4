//! The one merge loop: join the strongest neighbours, and score again only the two gaps that changed.

use std::ops::Range;

use super::tournament::Tournament;

/// The union of the constituents `start..gap` and `gap..end`, counted in the words that take part.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Merge {
    pub start: usize,
    pub gap: usize,
    pub end: usize,
}

impl Merge {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.end
    }
}

/// A method's part in the loop.
pub(super) trait Policy {
    /// How strong a possible merge is.
    fn strength(&mut self, merge: Merge) -> f64;

    /// Hears that a merge was made.
    fn merged(&mut self, merge: Merge);
}

#[derive(Debug, Default)]
pub(super) struct Merger {
    /// For each gap that is still open, the merge across it.
    across: Vec<Merge>,
    tournament: Tournament,
}

impl Merger {
    /// Merges `length` words into one constituent. At the start, words are apart only at `open_gaps`, which ascend.
    pub(super) fn run(&mut self, length: usize, open_gaps: impl Iterator<Item = usize>, policy: &mut impl Policy) {
        self.across.clear();
        self.across.resize(length + 1, Merge::default());
        self.tournament.restart(length);
        let mut start = 0;
        let mut open_gaps = open_gaps.peekable();
        while let Some(gap) = open_gaps.next() {
            self.offer(Merge { start, gap, end: open_gaps.peek().copied().unwrap_or(length) }, policy);
            start = gap;
        }

        while let Some(gap) = self.tournament.winner() {
            let merge = self.across[gap];
            self.tournament.withdraw(gap);
            policy.merged(merge);
            if merge.start > 0 {
                self.offer(Merge { end: merge.end, ..self.across[merge.start] }, policy);
            }
            if merge.end < length {
                self.offer(Merge { start: merge.start, ..self.across[merge.end] }, policy);
            }
        }
    }

    fn offer(&mut self, merge: Merge, policy: &mut impl Policy) {
        self.across[merge.gap] = merge;
        self.tournament.enter(merge.gap, policy.strength(merge));
    }
}
