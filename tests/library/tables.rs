//! Adjacency tables: merging, their files, and their views.

use parirala::bracket::Threshold;
use parirala::table::{Measure, Table, TagSet};
use parirala::table_views::{Filter, View, compare};
use parirala::write::ResultFormat;
use parirala::{Phrase, Sentence, Tree};
use proptest::prelude::*;

use crate::testing::{any_sentence, seeded, sentence};

/// A table of each sentence, counted as often as the number beside it.
fn table(sentences: &[(&str, usize)]) -> Table {
    let mut table = Table::default();
    for &(notation, times) in sentences {
        let sentence = sentence(notation);
        (0..times).for_each(|_| table.add(&sentence).unwrap());
    }
    table
}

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
    assert!(
        view.written(ResultFormat::Svg, false).contains("&lt;b&gt;&amp;")
            && !view.written(ResultFormat::Svg, false).contains("<b>")
    );
    assert!(view.written(ResultFormat::Dot, false).contains(r#"\"q\":en"#));
    assert!(!view.written(ResultFormat::Csv, false).contains("\n=1+1"));
}

#[test]
fn only_a_shaded_matrix_has_colours() {
    let table = table(&[("a/DET/tl b/NOUN/en", 3)]);
    let view = View::new(&table, &Filter::default(), Measure::Pmi, Threshold::Count(1)).unwrap();
    assert!(
        view.written(ResultFormat::Text, true).contains('\x1b')
            && !view.written(ResultFormat::Text, false).contains('\x1b')
    );
}

#[test]
fn tables_of_different_tag_sets_do_not_merge() {
    let upos = table(&[("a/DET/en b/NOUN/en", 1)]);
    let refusal = |other: Table| upos.clone().merge(&other).unwrap_err().to_string();
    assert!(
        refusal(Filter::default().fold(upos.clone(), TagSet::Thesis).unwrap()).contains("the thesis's nine classes")
    );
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
            sentence.tree = Some(Tree::new((0..words).map(|start| Phrase::new(start..words, None)).collect()).unwrap());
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
