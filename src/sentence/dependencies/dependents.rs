//! A dependency tree read from the heads down.

/// Each word's dependents, left to right, in one allocation.
pub(super) struct Dependents {
    words: Vec<usize>,
    starts: Vec<usize>,
}

impl Dependents {
    pub(super) fn new(heads: &[Option<usize>]) -> Self {
        let mut starts = vec![0; heads.len() + 1];
        heads.iter().flatten().for_each(|&head| starts[head] += 1);
        for head in 1..starts.len() {
            starts[head] += starts[head - 1];
        }
        let mut words = vec![0; starts[heads.len()]];
        for (word, head) in heads.iter().enumerate().rev() {
            if let Some(head) = *head {
                starts[head] -= 1;
                words[starts[head]] = word;
            }
        }
        Self { words, starts }
    }

    pub(super) fn of(&self, head: usize) -> &[usize] {
        &self.words[self.starts[head]..self.starts[head + 1]]
    }

    /// All words in an order that puts each head directly before the rest of its subtree.
    pub(super) fn preorder(&self, heads: &[Option<usize>]) -> Vec<usize> {
        let mut order = Vec::with_capacity(heads.len());
        let mut waiting = Vec::with_capacity(heads.len());
        waiting.extend(heads.iter().position(Option::is_none));
        while let Some(word) = waiting.pop() {
            order.push(word);
            waiting.extend(self.of(word));
        }
        order
    }
}
