//! The smallest pieces of an aligned pair that come in the same order on both sides.
//!
//! The points between them are those of Poplack's equivalence constraint.

use std::ops::Range;

use super::pair::AlignedPair;
use crate::Word;
use crate::sentence::tags::OTHER;

/// Words of each side that are linked to nothing outside the block.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Block {
    ranges: [Range<usize>; 2],
    /// Whether the sides have different words. Names, numbers and punctuation mostly don't, and make no switch.
    pub is_translated: bool,
}

impl Block {
    fn new(pair: &AlignedPair, start: [usize; 2], end: [usize; 2]) -> Self {
        let ranges = [0, 1].map(|side| start[side]..end[side]);
        let [left, right] = [0, 1].map(|side| {
            let words = pair.sides[side].words[ranges[side].clone()].iter();
            words
                .filter(|word| word.lang.as_deref() != Some(OTHER))
                .map(|word| word.form.to_lowercase())
                .collect::<Vec<_>>()
        });
        Self { ranges, is_translated: !left.is_empty() && !right.is_empty() && left != right }
    }

    pub(super) fn words<'p>(&self, pair: &'p AlignedPair, side: usize) -> &'p [Word] {
        &pair.sides[side].words[self.ranges[side].clone()]
    }
}

/// Cuts a pair into blocks. A word without a link, mostly an article or a pronoun, goes with what follows it.
pub(super) fn split(pair: &AlignedPair) -> Vec<Block> {
    let mut links = pair.links.clone();
    links.sort_unstable();
    let mut lowest_from: Vec<usize> = links.iter().map(|link| link[1]).collect();
    for index in (1..links.len()).rev() {
        lowest_from[index - 1] = lowest_from[index - 1].min(lowest_from[index]);
    }
    let (mut blocks, mut start, mut highest) = (Vec::new(), [0, 0], 0);
    for next in 1..links.len() {
        let [left, right] = links[next - 1];
        highest = highest.max(right);
        if left < links[next][0] && highest < lowest_from[next] {
            let end = [left + 1, highest + 1];
            blocks.push(Block::new(pair, start, end));
            start = end;
        }
    }
    blocks.push(Block::new(pair, start, pair.sides.each_ref().map(|side| side.words.len())));
    blocks
}

/// The phrases of either side's tree that are made of whole blocks, as ranges of blocks.
pub(super) fn phrases(pair: &AlignedPair, blocks: &[Block]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (side, sentence) in pair.sides.iter().enumerate() {
        for phrase in sentence.tree.iter().flat_map(|tree| tree.phrases()) {
            let first = blocks.binary_search_by_key(&phrase.words().start, |block| block.ranges[side].start);
            let last = blocks.binary_search_by_key(&phrase.words().end, |block| block.ranges[side].end);
            if let (Ok(first), Ok(last)) = (first, last) {
                found.push(first..last + 1);
            }
        }
    }
    found.sort_by_key(|range| (range.start, range.end));
    found.dedup();
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, ..crate::sentence::testing::seeded() })]

        #[test]
        fn blocks_cover_both_sides_and_cut_no_link(links in prop::collection::vec((0..6usize, 0..7usize), 0..8)) {
            let written: Vec<_> = links.iter().map(|(left, right)| format!("{left}-{right}")).collect();
            let line = format!("a b c d e f\tt u v w x y z\t{}", written.join(" "));
            let blocks = split(&AlignedPair::from_line(&line, &["en".into(), "es".into()]).unwrap());
            for (side, words) in [(0, 6), (1, 7)] {
                prop_assert!(blocks.iter().flat_map(|block| block.ranges[side].clone()).eq(0..words));
            }
            for (left, right) in links {
                prop_assert!(blocks.iter().any(|block| block.ranges[0].contains(&left) && block.ranges[1].contains(&right)));
            }
        }
    }
}
