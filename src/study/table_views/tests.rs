use proptest::prelude::*;

use super::*;
use crate::parsing::table::{Table, TagSet};
use crate::sentence::testing::{any_sentence, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_evidence_for_a_cell_is_as_long_as_its_count(sentence in any_sentence(), is_thesis: bool) {
        let mut table = Table::new(if is_thesis { TagSet::Thesis } else { TagSet::AsGiven });
        table.add(&sentence).unwrap();
        for pair in table.pairs() {
            let [left, right] = [pair.left, pair.right].map(|class| class.to_string().parse().unwrap());
            prop_assert_eq!(Evidence { left, right, context: 2 }.find(&sentence).len() as u64, pair.tally.count);
        }
    }
}
