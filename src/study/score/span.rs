//! Spans, and the two things done with lists of them: matching and counting crossings.

use std::cmp::Ordering;

/// A non-empty run of positions. Spans sort as a tree lists them: left to right, the wider first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Ord for Span {
    fn cmp(&self, other: &Self) -> Ordering {
        self.start.cmp(&other.start).then(other.end.cmp(&self.end))
    }
}

impl PartialOrd for Span {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What became of an item of the gold or the test tree.
#[derive(Debug, Clone, Copy)]
pub(super) enum Outcome<'a, T> {
    /// Both trees have it: gold's, then the test's.
    Found(&'a T, &'a T),
    /// Only gold has it.
    Missed(&'a T),
    /// Only the test tree has it.
    Spurious(&'a T),
}

impl<'a, T> Outcome<'a, T> {
    pub(super) fn item(&self) -> &'a T {
        let (Self::Found(item, _) | Self::Missed(item) | Self::Spurious(item)) = self;
        item
    }
}

/// Pairs off two lists that are sorted by `order`. An item that occurs twice needs two partners.
pub(super) fn pair_off<'a, T>(
    gold: &'a [T],
    test: &'a [T],
    order: impl Fn(&T, &T) -> Ordering,
) -> impl Iterator<Item = Outcome<'a, T>> {
    let (mut gold, mut test) = (gold.iter(), test.iter());
    std::iter::from_fn(move || {
        let order = match (gold.as_slice().first(), test.as_slice().first()) {
            (Some(gold), Some(test)) => order(gold, test),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        Some(match order {
            Ordering::Equal => Outcome::Found(gold.next()?, test.next()?),
            Ordering::Less => Outcome::Missed(gold.next()?),
            Ordering::Greater => Outcome::Spurious(test.next()?),
        })
    })
}

/// Tells in constant time whether a span overlaps one of a tree's without either holding the other.
#[derive(Debug, Clone, Default)]
pub(super) struct Crossings {
    /// For each position, the smallest of the tree's spans that has it strictly inside.
    innermost: Vec<Span>,
    open: Vec<Span>,
}

impl Crossings {
    const EVERYWHERE: Span = Span { start: 0, end: u32::MAX };

    /// Takes a tree's spans, in sorted order.
    pub(super) fn set_tree(&mut self, spans: impl Iterator<Item = Span>) {
        self.innermost.clear();
        for span in spans {
            self.close_up_to(span.start);
            let around = self.open.last().copied().unwrap_or(Self::EVERYWHERE);
            self.innermost.resize(span.start as usize + 1, around);
            self.open.push(span);
        }
        self.close_up_to(u32::MAX);
    }

    fn close_up_to(&mut self, position: u32) {
        while let Some(closed) = self.open.pop_if(|span| span.end <= position) {
            self.innermost.resize(closed.end as usize, closed);
        }
    }

    pub(super) fn crosses(&self, span: Span) -> bool {
        let around = |position: u32| self.innermost.get(position as usize).unwrap_or(&Self::EVERYWHERE);
        around(span.start).end < span.end || around(span.end).start > span.start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cross(a: Span, b: Span) -> bool {
        (a.start < b.start && b.start < a.end && a.end < b.end)
            || (b.start < a.start && a.start < b.end && b.end < a.end)
    }

    #[test]
    fn crossings_agree_with_trying_every_pair() {
        let every_span: Vec<Span> =
            (0..9).flat_map(|start| (start + 1..10).map(move |end| Span { start, end })).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut crossings = Crossings::default();
        for _ in 0..200 {
            let mut tree = Vec::new();
            for _ in 0..8 {
                let span = *random.choice(&every_span).unwrap();
                if !tree.iter().any(|&other| cross(span, other)) {
                    tree.push(span);
                }
            }
            tree.sort();
            crossings.set_tree(tree.iter().copied());
            for &span in &every_span {
                assert_eq!(crossings.crosses(span), tree.iter().any(|&other| cross(span, other)), "{span:?} {tree:?}");
            }
        }
    }
}
