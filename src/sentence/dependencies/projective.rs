//! Lifting arcs until every subtree is an unbroken run of words.
//!
//! A word's *reach* is the longest run around it that lies wholly in its subtree. An arc is projective exactly when
//! the dependent is in its head's reach, and lifting an arc changes the reach of the old head alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::dependents::Dependents;
use crate::{Error, Result};

/// The steps allowed for each word. Treebanks need a few; heads drawn at random need ever more.
const STEPS_PER_WORD: usize = 2_000;

/// Moves the shortest, then leftmost, non-projective arc to the grandparent until none is left.
pub(super) fn lift_crossing_arcs(heads: &mut [Option<usize>]) -> Result<()> {
    let at_first = Dependents::new(heads);
    let mut reach = reaches(heads, &at_first);
    let mut crossing = BinaryHeap::new();
    for (word, head) in heads.iter().enumerate() {
        crossing.extend(head.filter(|&head| !reach[head].contains(&word)).map(|head| by_length(head, word)));
    }
    if crossing.is_empty() {
        return Ok(());
    }

    let mut dependents: Vec<Vec<usize>> = (0..heads.len()).map(|head| at_first.of(head).to_vec()).collect();
    let (mut steps, mut subtree) = (0, Vec::new());
    while let Some(Reverse((_, word))) = crossing.pop() {
        // The root reaches every word, so a crossing arc has both a head and a grandparent.
        let Some((head, grandparent)) = heads[word].and_then(|head| Some((head, heads[head]?))) else { continue };
        heads[word] = Some(grandparent);
        dependents[head].retain(|&other| other != word);
        dependents[grandparent].push(word);
        if !reach[grandparent].contains(&word) {
            crossing.push(by_length(grandparent, word));
        }

        let before = reach[head].clone();
        subtree.push(word);
        while let Some(lost) = subtree.pop() {
            if reach[head].contains(&lost) {
                reach[head] = if lost < head { lost + 1..reach[head].end } else { reach[head].start..lost };
            }
            subtree.extend(&dependents[lost]);
            steps += 1;
        }
        let cut_off = dependents[head].iter().filter(|other| before.contains(other) && !reach[head].contains(other));
        crossing.extend(cut_off.map(|&other| by_length(head, other)));

        steps += dependents[head].len();
        if steps > STEPS_PER_WORD * heads.len() {
            return Err(Error::too_large("too many of the sentence's arcs cross to derive a tree; check its heads"));
        }
    }
    Ok(())
}

fn by_length(head: usize, word: usize) -> Reverse<(usize, usize)> {
    Reverse((head.abs_diff(word), word))
}

fn reaches(heads: &[Option<usize>], dependents: &Dependents) -> Vec<Range<usize>> {
    let order = dependents.preorder(heads);
    let mut rank = vec![0; heads.len()];
    for (position, &word) in order.iter().enumerate() {
        rank[word] = position;
    }
    let mut size = vec![1; heads.len()];
    let mut reach = vec![0..0; heads.len()];
    for &word in order.iter().rev() {
        let is_below = |other: usize| (rank[word]..rank[word] + size[word]).contains(&rank[other]);
        let mut run = word..word + 1;
        while run.start > 0 && is_below(run.start - 1) {
            run.start = reach[run.start - 1].start;
        }
        while run.end < heads.len() && is_below(run.end) {
            run.end = reach[run.end].end;
        }
        reach[word] = run;
        if let Some(head) = heads[word] {
            size[head] += size[word];
        }
    }
    reach
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The definition, followed to the letter.
    fn lift_slowly(heads: &mut [Option<usize>]) {
        loop {
            let is_below = |word, top| std::iter::successors(Some(word), |&word| heads[word]).any(|word| word == top);
            let crossing = (0..heads.len()).filter_map(|word| {
                let head = heads[word]?;
                let crosses = (word.min(head)..word.max(head)).any(|between| !is_below(between, head));
                crosses.then_some((word.abs_diff(head), word, head))
            });
            let Some((_, word, head)) = crossing.min() else { return };
            heads[word] = heads[head];
        }
    }

    fn random_heads(words: usize, nearest: usize, random: &mut fastrand::Rng) -> Vec<Option<usize>> {
        let mut order: Vec<usize> = (0..words).collect();
        random.shuffle(&mut order);
        let mut heads = vec![None; words];
        for index in 1..words {
            heads[order[index]] = Some(order[random.usize(index.saturating_sub(nearest)..index)]);
        }
        heads
    }

    #[test]
    fn lifts_as_the_definition_says() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let mut heads = random_heads(random.usize(1..14), random.usize(1..6), &mut random);
            let mut expected = heads.clone();
            lift_slowly(&mut expected);
            lift_crossing_arcs(&mut heads).unwrap();
            assert_eq!(heads, expected);
        }
    }

    #[test]
    fn refuses_a_tangle() {
        let mut heads = random_heads(10_000, 1, &mut fastrand::Rng::with_seed(1));
        assert!(lift_crossing_arcs(&mut heads).unwrap_err().to_string().contains("arcs cross"));
    }
}
