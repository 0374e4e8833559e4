use proptest::prelude::*;

use super::*;
use crate::parsing::bracket::Threshold;
use crate::parsing::table::tests::table;
use crate::parsing::table::{Measure, Table, TagSet};
use crate::sentence::testing::{any_sentence, seeded};

#[test]
fn a_comparison_tests_each_pair_and_corrects_for_their_number() {
    let a = table(&[("a/DET/tl b/NOUN/tl", 30), ("a/DET/tl b/NOUN/en", 10)]);
    let b = table(&[("a/DET/tl b/NOUN/tl", 20), ("a/DET/tl b/NOUN/en", 40)]);
    let rows = compare(&a, &b, &Filter::default()).unwrap().to_json();
    let row = rows.as_array().unwrap().iter().find(|row| row["to"] == "tl").unwrap();
    assert_eq!((row["count_a"].as_u64(), row["rate_a"].as_f64()), (Some(30), Some(7500.0)));
    // The upper tail of chi-squared with one degree of freedom at 17.2609.
    assert!((row["p"].as_f64().unwrap() - 3.258e-5).abs() < 1e-8, "{row}");
    assert!((row["p_holm"].as_f64().unwrap() - 6.516e-5).abs() < 1e-8, "{row}");
}

#[test]
fn names_stay_text_in_every_format() {
    let table = table(&[("a/<b>&/=1+1 b/\"q\"/en", 1)]);
    let view = View::new(&table, &Filter::default(), Measure::Count, Threshold::Count(1)).unwrap();
    assert!(view.to_svg().contains("&lt;b&gt;&amp;") && !view.to_svg().contains("<b>"));
    assert!(view.to_dot().contains(r#"\"q\":en"#));
    assert!(!view.to_sheet().to_csv().contains("\n=1+1"));
}

#[test]
fn only_a_shaded_matrix_has_colours() {
    let table = table(&[("a/DET/tl b/NOUN/en", 3)]);
    let view = View::new(&table, &Filter::default(), Measure::Pmi, Threshold::Count(1)).unwrap();
    assert!(view.to_matrices(true).contains('\x1b') && !view.to_matrices(false).contains('\x1b'));
}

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
