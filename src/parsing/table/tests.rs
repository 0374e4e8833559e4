use super::*;
use crate::sentence::Kind;
use crate::sentence::testing::sentence;

/// A table of each sentence, counted as often as the number beside it.
pub(crate) fn table(sentences: &[(&str, usize)]) -> Table {
    let mut table = Table::default();
    for &(notation, times) in sentences {
        let sentence = sentence(notation);
        (0..times).for_each(|_| table.add(&sentence).unwrap());
    }
    table
}

fn cell<'t>(table: &'t Table, [left, from, right, to]: [&'t str; 4]) -> Pair<'t> {
    table.pair(Class { lang: from, tag: left }, Class { lang: to, tag: right }).unwrap()
}

#[test]
fn pairs_skip_marks_and_stay_inside_a_sentence() {
    let mut with_emoji = sentence("a/DET/tl ,/PUNCT/other %/SYM/other 😂/X/other b/NOUN/en");
    with_emoji.words[3].kind = Kind::Emoji;
    let mut table = table(&[("c/VERB/tl", 1), ("./PUNCT/other", 1)]);
    table.add(&with_emoji).unwrap();
    assert_eq!(table.pairs(), [cell(&table, ["DET", "tl", "NOUN", "en"])]);
    assert_eq!((table.sentences(), table.total().count), (2, 1));
}

#[test]
fn a_word_with_no_language_is_counted_as_undetermined() {
    assert_eq!(cell(&table(&[("a/DET b/NOUN", 2)]), ["DET", "und", "NOUN", "und"]).tally.count, 2);
}

#[test]
fn a_tree_tells_how_tightly_each_pair_binds() {
    let table =
        table(&[("[S a/VERB/tl [NP [NP b/DET/tl ,/PUNCT/other c/NOUN/tl ] ] [NP d/PRON/tl ] ./PUNCT/other ]", 1)]);
    let binding = |left, right| {
        let tally = cell(&table, [left, "tl", right, "tl"]).tally;
        (tally.phrase_size().unwrap(), tally.closes, tally.opens)
    };
    assert_eq!(binding("VERB", "DET"), (4.0, 0, 1));
    assert_eq!(binding("DET", "NOUN"), (2.0, 0, 0));
    assert_eq!(binding("NOUN", "PRON"), (4.0, 1, 0));
}

#[test]
fn measures_match_their_definitions() {
    let table = table(&[
        ("a/DET/tl b/NOUN/tl", 30),
        ("a/DET/tl b/VERB/tl", 10),
        ("a/ADV/tl b/NOUN/tl", 20),
        ("a/ADV/tl b/VERB/tl", 40),
    ]);
    let statistics = Statistics::new(&table);
    let value = |right, measure| statistics.value(&cell(&table, ["DET", "tl", right, "tl"]), measure).unwrap();
    assert_eq!(value("NOUN", Measure::Probability), 0.75);
    assert!((value("NOUN", Measure::Pmi) - 1.5_f64.log2()).abs() < 1e-12);
    let terms = [(30.0_f64, 20.0), (10.0, 20.0), (20.0, 30.0), (40.0, 30.0)];
    let g2: f64 = terms.iter().map(|(seen, expected)| 2.0 * seen * (seen / expected).ln()).sum();
    assert!((value("NOUN", Measure::Llr) - g2).abs() < 1e-9);
    assert!((value("VERB", Measure::Llr) + g2).abs() < 1e-9);
}
