//! What each output format looks like.

use parirala::sentence::{Dependencies, Dependency, Kind, Morpheme, Opening, Origin};
use parirala::write::{Format, Rows};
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
    words[0].lemma = Some("text".into());
    words[5].kind = Kind::Emoji;
    let phrase =
        |(words, label): (_, &str)| Phrase { confidence: Some(0.8756), ..Phrase::new(words, Some(label.into())) };
    let tree = Tree::new([(0..6, "S"), (1..4, "NP"), (1..3, "ADVP")].map(phrase).into()).unwrap();
    let text = "Nag-text ngayong\u{2028}gabi'y:)".into();
    let mut sentence = Sentence { text, words, tree: Some(tree), ..Sentence::default() };
    let arcs = [
        (None, "root"),
        (Some(3), "advmod"),
        (Some(1), "case"),
        (Some(0), "obl"),
        (Some(0), "discourse"),
        (Some(0), "punct"),
    ];
    let arcs = arcs.map(|(head, relation)| Dependency { head, relation: relation.into() }).into();
    sentence.dependencies = Some(Dependencies { arcs });
    sentence.origin.record = 3;
    sentence.origin.columns = Some([("label".into(), json!("=1+1")), ("note".into(), json!("a,\nb"))].into());
    sentence
}

#[test]
fn each_format_of_one_sentence() {
    use Format::*;
    let formats = [Brackets, Labelled, Ptb, Json, Conllu, Tagged, Tokens, Text, Csv, Words];
    insta::assert_snapshot!(formats.map(|format| format!("== {format:?}\n{}", written(&[example()], format))).concat());
}

#[test]
fn json_reads_back_whole() {
    let first = Sentence { origin: Origin { record: 1, ..example().origin }, ..Sentence::default() };
    let json = written(&[first, example()], Format::Json);
    assert_eq!(written(&sentences("t.json", &json), Format::Json), json);
}

#[test]
fn a_blank_record_is_a_blank_line_or_row() {
    for format in [Format::Brackets, Format::Labelled, Format::Ptb, Format::Tokens, Format::Text] {
        assert_eq!(written(&[Sentence::default()], format), "\n");
    }
    assert!(written(&[Sentence::default()], Format::Csv).ends_with("other_columns\n0,1,,,,,,,,,,,,,\n"));
}

#[test]
fn csv_has_one_header_and_keeps_columns_that_come_late() {
    let mut late = example();
    late.origin.columns = Some([("speaker".into(), json!("Ana"))].into());
    let csv = written(&[example(), late], Format::Csv);
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 6);
    assert_eq!(rows[5].iter().skip(14).collect::<Vec<_>>(), ["", "", r#"{"speaker":"Ana"}"#]);
    assert_eq!(written(&[], Format::Csv).lines().count(), 1);
}

#[test]
fn several_pictures_are_one_document() {
    for (format, start) in [(Format::Svg, "<svg"), (Format::Latex, "\\begin{document}"), (Format::Dot, "digraph")] {
        let document = written(&[example(), example()], format);
        assert_eq!((document.matches(start).count(), document.matches("ngayon").count() >= 2), (1, true), "{document}");
    }
}

#[test]
fn rows_for_data_frames_are_those_of_csv() {
    let phrase = &Rows::Phrases.of(&example(), 7).unwrap()[1];
    let cells = ["sentence", "label", "head", "relation", "lemma", "input_label"].map(|name| &phrase[name]);
    assert_eq!(json!(cells), json!([7, "NP", "gabi", "obl", null, "=1+1"]));
    let words = Rows::Words.of(&example(), 1).unwrap();
    assert_eq!(json!(words.iter().map(|word| &word["head"]).collect::<Vec<_>>()), json!([null, 4, 2, 1, 1, 1]));
}

#[test]
fn conllu_keeps_to_what_ud_validates() {
    let words = vec![Word::new("Nin\u{303}o"), Word { normal: "dito".into(), ..Word::tagged("d2", "und", "ADV") }];
    let mut sentence = Sentence { opens: Opening::Paragraph, ..Sentence::from_words(words) };
    sentence.origin.columns = Some([("sent_id".into(), json!("a b/c")), ("newpar".into(), json!("x"))].into());
    let lines = "# newpar\n# sent_id = a_b_c\n# input_newpar = x\n# text = Niño d2\n1\tNiño\t_\t_\t_\t_\t_\t_\t_\t_\n";
    let last = "2\td2\t_\tADV\t_\t_\t_\t_\t_\tCorrectForm=dito|CSID=und\n\n";
    assert_eq!(written(&[sentence], Format::Conllu), format!("{lines}{last}"));
}

#[test]
fn escape_codes_reach_no_output() {
    let treebank = "# speaker = \x1B[2J\n1\ta\x1B[31m\u{9B}\t\x07\tX\t_\t_\t0\troot\t_\tGloss=\x1B\n";
    let mut read = sentences("t.conllu", treebank);
    read.push(Sentence { treebank_lines: None, ..read[0].clone() });
    for &format in <Format as strum::VariantArray>::VARIANTS {
        assert!(!written(&read, format).contains(['\x1B', '\x07', '\u{9B}']), "{format:?}");
    }
    let message = crate::common::Scratch::new().run(&["convert", "\x1B[2J.ptb"]).fails(1);
    assert!(message.starts_with("parirala: \u{FFFD}[2J.ptb"), "{message}");
}
