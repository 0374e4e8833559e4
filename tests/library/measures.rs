//! The word-level measures of switching.

use parirala::sentence::Opening;
use parirala::switching::{Measures, Metrics, Selection, Study, Tally};
use parirala::write::ResultFormat;
use parirala::{Printer, Sentence};
use proptest::prelude::*;
use serde_json::json;

use crate::testing;

/// A letter a word, and a space between sentences.
fn measure(text: &str) -> Measures {
    let mut tally = Tally::new(Selection::default());
    text.split(' ').for_each(|letters| tally.add(&testing::lettered(letters)));
    tally.measures()
}

#[test]
fn guzman_table_1() {
    // The languages of the six example sentences' words, then the table's switches, M-index and I-index.
    let examples = [
        ("aaaab", 1, "0.47", "0.25"),
        ("aaaabbbbb", 1, "0.98", "0.125"),
        ("aaaaabaababb", 5, "0.80", "0.45"),
        ("bbaaaaaaaaaaaa", 1, "0.32", "0.08"),
        ("abbaabbbbaaa", 4, "1.00", "0.36"),
        ("bbbbbbbaaaaaaa", 1, "1.00", "0.08"),
    ];
    for (letters, switches, m_index, i_index) in examples {
        let measures = measure(letters);
        let printed = |value: Option<f64>, like: &str| format!("{:.*}", like.len() - 2, value.unwrap());
        assert_eq!(measures.switches, switches);
        assert_eq!(printed(measures.m_index, m_index), m_index);
        assert_eq!(printed(measures.i_index, i_index), i_index);
    }
}

#[test]
fn lone_items_are_counted_apart_from_multi_word_switches() {
    let measures = measure("aabaa aabb ab");
    assert_eq!((measures.switches, measures.switches_between_sentences), (5, 1));
    assert_eq!((measures.lone_items, measures.multi_word_switches), (2, 1));
    assert_eq!(measures.multi_word_i_index, Some(2.0 / 10.0));
    let directions = json!([
        { "from": "a", "to": "b", "switches": 3, "lone_items": 2, "multi_word_switches": 1 },
        { "from": "b", "to": "a", "switches": 2, "lone_items": 0, "multi_word_switches": 0 },
    ]);
    assert_eq!(json!(measures)["directions"], directions);
}

#[test]
fn texts_that_were_parsed_one_at_a_time_stay_apart() {
    let mut tally = Tally::default();
    for letters in ["aa", "bb"] {
        tally.add(&Sentence { opens: Opening::Paragraph, ..testing::lettered(letters) });
    }
    assert_eq!((tally.measures().texts, tally.measures().switches), (2, 0));
}

#[test]
fn both_code_mixing_indices() {
    let measures = measure("aaba aaaa");
    assert_eq!((measures.cmi_2014, measures.cmi_2014_mixed), (Some(12.5), Some(25.0)));
    assert_eq!((measures.cmi_2016, measures.cmi_2016_mixed), (Some(18.75), Some(37.5)));
}

#[test]
fn the_normalised_index_spans_what_the_counts_allow() {
    assert_eq!(measure("aaaabb").normalised_i_index, Some(0.0));
    assert_eq!(measure("ababaa").normalised_i_index, Some(1.0));
    assert_eq!(measure("abbaaa").normalised_i_index, Some(1.0 / 3.0));
    assert_eq!(measure("abcabc").normalised_i_index, Some(1.0));
}

#[test]
fn a_stray_language_counts_for_the_m_index_only_if_it_is_named() {
    let letters = "ab".repeat(60) + "c";
    assert_eq!(measure(&letters).m_index, Some(1.0));
    assert_eq!(measure("abc").m_index, Some(1.0));
    assert_eq!(measure(&("a".repeat(200) + "b")).m_index, Some(400.0 / 40_001.0));
    let mut named =
        Tally::new(Selection { languages: vec!["a".into(), "b".into(), "c".into()], ..Selection::default() });
    named.add(&testing::lettered(&letters));
    assert_eq!(named.measures().m_index, Some(3_720.0 / 7_201.0));
}

#[test]
fn a_stray_language_brings_a_caution() {
    let cautions = |letters: &str| {
        let (metrics, mut out) = (Metrics::new(Selection::default(), false), Vec::new());
        let mut study = Study::new(metrics, None, Printer::new(ResultFormat::Json, &mut out));
        study.add(&testing::lettered(letters)).unwrap();
        study.finish().unwrap()
    };
    assert!(cautions(&("ab".repeat(60) + "c"))[0].to_string().ends_with("under 1% of the words: c"));
    assert!(cautions("abc").is_empty());
}

#[test]
fn what_is_undefined_is_none() {
    let nothing = measure("");
    assert_eq!(
        [nothing.m_index, nothing.i_index, nothing.burstiness, nothing.cmi_2014, nothing.span_entropy],
        [None; 5]
    );
    let one_language = measure("aaa");
    assert_eq!([one_language.m_index, one_language.i_index, one_language.language_entropy], [Some(0.0); 3]);
    assert_eq!([one_language.normalised_i_index, one_language.memory, one_language.cmi_2014_mixed], [None; 3]);
    assert_eq!(measure("aabbaabb").memory, None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..testing::seeded() })]

    #[test]
    fn sentence_ends_do_not_change_the_span_measures(text in "[abc ]{0,40}") {
        let (split, whole) = (measure(&text), measure(&text.replace(' ', "")));
        let of_spans = |m: &Measures| [m.m_index, m.i_index, m.normalised_i_index, m.burstiness, m.memory, m.span_entropy];
        prop_assert_eq!(of_spans(&split), of_spans(&whole));
        prop_assert!(of_spans(&split)[..5].iter().flatten().all(|value| value.abs() <= 1.0));
        let letters = text.replace(' ', "");
        prop_assert_eq!(split.switches as usize, letters.as_bytes().windows(2).filter(|pair| pair[0] != pair[1]).count());
    }
}
