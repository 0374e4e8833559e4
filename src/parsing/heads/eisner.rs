//! Eisner's algorithm: the best dependency tree with no crossing arcs over a few words.

/// The time is cubic, so no more words are joined at once.
pub(super) const MOST_WORDS: usize = 24;

/// The best score of a part of a tree, and where it was cut in two.
type Table = [[(f32, usize); MOST_WORDS]; MOST_WORDS];

#[derive(Default)]
pub(super) struct Chart {
    /// By head, then far end: a word with all its dependents on one side.
    halves: Table,
    /// By head, then dependent: an arc with all that lies under it.
    arcs: Table,
}

impl Chart {
    /// Sets `heads` for all of `words` but the root, which it returns.
    pub(super) fn join(
        &mut self,
        words: &[usize],
        arc: impl Fn(usize, usize) -> f32,
        as_root: impl Fn(usize) -> f32,
        heads: &mut [usize],
    ) -> usize {
        let Self { halves, arcs } = self;
        let last = words.len() - 1;
        for (left, right) in (1..=last).flat_map(|width| (0..).zip(width..=last)) {
            let (facing, cut) = best(left..right, |cut| halves[left][cut].0 + halves[right][cut + 1].0);
            arcs[left][right] = (facing + arc(words[right], words[left]), cut);
            arcs[right][left] = (facing + arc(words[left], words[right]), cut);
            halves[left][right] = best(left + 1..right + 1, |cut| arcs[left][cut].0 + halves[cut][right].0);
            halves[right][left] = best(left..right, |cut| arcs[right][cut].0 + halves[cut][left].0);
        }
        let (_, root) = best(0..last + 1, |root| halves[root][0].0 + halves[root][last].0 + as_root(words[root]));
        for end in [0, last] {
            self.trace(root, end, &mut |word, head| heads[words[word]] = words[head]);
        }
        words[root]
    }

    /// Visits the arcs of the best half from `head` to `end`.
    fn trace(&self, head: usize, end: usize, attach: &mut impl FnMut(usize, usize)) {
        if head == end {
            return;
        }
        let dependent = self.halves[head][end].1;
        let cut = self.arcs[head][dependent].1;
        attach(dependent, head);
        self.trace(head.min(dependent), cut, attach);
        self.trace(head.max(dependent), cut + 1, attach);
        self.trace(dependent, end, attach);
    }
}

fn best(choices: std::ops::Range<usize>, score: impl Fn(usize) -> f32) -> (f32, usize) {
    let first = (f32::MIN, choices.start);
    choices.map(|choice| (score(choice), choice)).fold(first, |best, next| if next.0 > best.0 { next } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tree_without_crossing_arcs_scores_higher() {
        const WORDS: usize = 5;
        let is_allowed = |heads: &[usize; WORDS]| {
            let is_below = |word, top| {
                std::iter::successors(Some(word), |&word| Some(heads[word])).take(WORDS).any(|word| word == top)
            };
            let has_root = (0..WORDS).any(|root| heads[root] == root && (0..WORDS).all(|word| is_below(word, root)));
            has_root
                && (0..WORDS).all(|word| {
                    (word.min(heads[word])..word.max(heads[word])).all(|inner| is_below(inner, heads[word]))
                })
        };
        let all =
            (0..WORDS.pow(WORDS as u32)).map(|code| std::array::from_fn(|word| code / WORDS.pow(word as u32) % WORDS));
        let trees: Vec<[usize; WORDS]> = all.filter(is_allowed).collect();
        let (mut rng, mut chart) = (fastrand::Rng::with_seed(1), Chart::default());
        for _ in 0..50 {
            let scores = [(); WORDS].map(|()| [(); WORDS].map(|()| rng.f32()));
            let total = |heads: &[usize; WORDS]| (0..WORDS).map(|word| scores[word][heads[word]]).sum::<f32>();
            let mut heads = [0, 1, 2, 3, 4];
            chart.join(&heads.clone(), |word, head| scores[word][head], |word| scores[word][word], &mut heads);
            assert_eq!(Some(&heads), trees.iter().max_by(|a, b| total(a).total_cmp(&total(b))));
        }
    }
}
