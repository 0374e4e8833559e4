//! Finds the strongest gap in O(1), and changes a gap's strength in O(log n).

/// A knock-out tree over the gaps: node `i` holds the winner of nodes `2i` and `2i + 1`.
#[derive(Debug, Default)]
pub(super) struct Tournament {
    /// A strength in the high bits and the inverted gap in the low ones, so that the leftmost wins a tie.
    nodes: Vec<u128>,
}

const ABSENT: u128 = 0;

impl Tournament {
    /// Makes room for gaps below `gaps`, with none entered.
    pub(super) fn restart(&mut self, gaps: usize) {
        self.nodes.clear();
        self.nodes.resize(2 * gaps.max(1), ABSENT);
    }

    pub(super) fn enter(&mut self, gap: usize, strength: f64) {
        self.replay(gap, u128::from(ordered_bits(strength)) << 64 | u128::from(!(gap as u64)));
    }

    pub(super) fn withdraw(&mut self, gap: usize) {
        self.replay(gap, ABSENT);
    }

    pub(super) fn winner(&self) -> Option<usize> {
        let key = self.nodes[1];
        (key != ABSENT).then_some(!(key as u64) as usize)
    }

    fn replay(&mut self, gap: usize, mut key: u128) {
        let mut node = self.nodes.len() / 2 + gap;
        self.nodes[node] = key;
        while node > 1 {
            key = key.max(self.nodes[node ^ 1]);
            node /= 2;
            self.nodes[node] = key;
        }
    }
}

/// Bits that sort as `f64::total_cmp` sorts the numbers.
fn ordered_bits(number: f64) -> u64 {
    let bits = number.to_bits();
    if number.is_sign_negative() { !bits } else { bits | 1 << 63 }
}
