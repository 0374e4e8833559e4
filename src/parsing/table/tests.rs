use proptest::prelude::*;

use super::*;
use crate::sentence::Kind;
use crate::sentence::testing::{any_sentence, seeded, sentence};
use crate::{Phrase, Tree};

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

#[test]
fn tables_of_different_tag_sets_do_not_merge() {
    let upos = table(&[("a/DET/en b/NOUN/en", 1)]);
    let refusal = |other: Table| upos.clone().merge(&other).unwrap_err().to_string();
    assert!(refusal(upos.clone().with_tags(TagSet::Thesis).unwrap()).contains("the thesis's nine classes"));
    assert!(refusal(table(&[("a/DT/en b/NN/en", 1)])).contains("the tags DT, NN"));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = table(&[("[ a/DET/tl b/NOUN/en c/NOUN/tl ]", 1)]).to_json();
    let cases = [
        (String::new(), "is empty"),
        ("word\ttl\tNOUN".to_owned(), "not a table file"),
        (r#"{"record": 1}"#.to_owned(), "not a table file"),
        (good[..good.len() - 30].to_owned(), "cut short"),
        (good.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (good.replacen("\"count\":1", "\"count\":-1", 1), "line 7: the table is damaged: invalid value"),
        (good.replacen("\"opens\":0", "\"opens\":5", 1), "more in `trees`"),
        (good.replace(r#""en","left":"NOUN","to":"tl""#, r#""tl","left":"DET","to":"en""#), "listed twice"),
        (good.replacen("\"tl\"", "\"TL \"", 1), "spelled both `TL ` and `tl`"),
        (Table::default().to_json(), "the table is empty"),
    ];
    for (json, cause) in cases {
        let message = Table::from_json(json.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} lacks {cause:?}");
    }
}

#[test]
fn a_file_saved_by_an_editor_reads_the_same() {
    let table = table(&[("a/DET/tl b/NOUN/en", 3)]);
    let edited = format!("\u{feff}{}", table.to_json().replace('\n', "\r\n"));
    let utf16: Vec<u8> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Table::from_json(edited.as_bytes()).unwrap(), table);
    assert_eq!(Table::from_json(&utf16).unwrap(), table);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn shards_merge_into_the_whole(mut sentences in prop::collection::vec(any_sentence(), 4..12), cut in 0..4_usize) {
        for sentence in &mut sentences[2..] {
            let words = sentence.words.len();
            sentence.tree = Some(Tree::new_unchecked((0..words).map(|start| Phrase::new(start..words, None)).collect()));
        }
        let count = |sentences: &[Sentence]| {
            let mut table = Table::default();
            sentences.iter().for_each(|sentence| table.add(sentence).unwrap());
            table
        };
        let (whole, mut merged) = (count(&sentences), count(&sentences[cut..]));
        merged.merge(&count(&sentences[..cut])).unwrap();
        prop_assert_eq!(merged.to_json(), whole.to_json());
        prop_assert_eq!(Table::from_json(whole.to_json().as_bytes()).unwrap(), whole);
    }
}
