//! What each output format looks like.

use parirala::sentence::{Kind, Morpheme};
use parirala::write::Format;
use parirala::{Phrase, Sentence, Tree, Word};
use serde_json::json;

use super::helpers::{sentences, written};

/// The second sentence of a row that reads `Oo. Nag-text ngayong⏎gabi'y:)`.
fn example() -> Sentence {
    let words = [
        ("Nag-text", "mixed", "VERB", 4..12),
        ("ngayon", "tl", "ADV", 13..19),
        ("-ng", "tl", "PART", 19..20),
        ("gabi", "tl", "NOUN", 21..25),
        ("'y", "tl", "PART", 25..27),
        (":)", "other", "SYM", 27..29),
    ];
    let word = |(form, lang, pos, range_char)| Word { range_char, ..Word::tagged(form, lang, pos) };
    let mut words = Vec::from(words.map(word));
    words[0].normal = "nag-text".into();
    words[0].morphemes =
        [("Nag", "tl"), ("text", "en")].map(|(form, lang)| Morpheme { form: form.into(), lang: lang.into() }).into();
    words[5].kind = Kind::Emoji;
    let phrase =
        |(words, label): (_, &str)| Phrase { confidence: Some(0.8756), ..Phrase::new(words, Some(label.into())) };
    let tree = Tree::new([(0..6, "S"), (1..4, "NP"), (1..3, "ADVP")].map(phrase).into()).unwrap();
    let text = "Nag-text ngayong\u{2028}gabi'y:)".into();
    let mut sentence = Sentence { text, words, tree: Some(tree), ..Sentence::default() };
    sentence.origin.record = 3;
    sentence.origin.columns = Some([("label".into(), json!("=1+1")), ("note".into(), json!("a,\nb"))].into());
    sentence
}

#[test]
fn each_format_of_one_sentence() {
    use Format::*;
    let formats = [Brackets, Labelled, Ptb, Json, Conllu, Tagged, Tokens, Text, Csv];
    insta::assert_snapshot!(formats.map(|format| format!("== {format:?}\n{}", written(&[example()], format))).concat());
}

#[test]
fn json_reads_back_whole() {
    let json = written(&[example(), Sentence { origin: example().origin, ..Sentence::default() }], Format::Json);
    assert_eq!(written(&sentences("t.json", &json), Format::Json), json);
}

#[test]
fn a_blank_record_is_a_blank_line_or_row() {
    for format in [Format::Brackets, Format::Labelled, Format::Ptb, Format::Tokens, Format::Text] {
        assert_eq!(written(&[Sentence::default()], format), "\n");
    }
    assert!(written(&[Sentence::default()], Format::Csv).ends_with("other_columns\n0,1,,,,,,,,,,\n"));
}

#[test]
fn csv_has_one_header_and_keeps_columns_that_come_late() {
    let mut late = example();
    late.origin.columns = Some([("speaker".into(), json!("Ana"))].into());
    let csv = written(&[example(), late], Format::Csv);
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 6);
    assert_eq!(rows[5].iter().skip(11).collect::<Vec<_>>(), ["", "", r#"{"speaker":"Ana"}"#]);
    assert_eq!(written(&[], Format::Csv).lines().count(), 1);
}

#[test]
fn several_pictures_are_one_document() {
    for (format, start) in [(Format::Svg, "<svg"), (Format::Latex, "\\begin{document}"), (Format::Dot, "digraph")] {
        let document = written(&[example(), example()], format);
        assert_eq!((document.matches(start).count(), document.matches("ngayon").count() >= 2), (1, true), "{document}");
    }
}
