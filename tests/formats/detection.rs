//! What a file is, whatever it is called.

use parirala::read::{InputFormat, Options};
use parirala::write::Format;

use super::helpers::{open, outcomes, read_as, refusal};
use crate::common::{Scratch, sample};

const PROSE: &str = "Maaga kaming umalis ng bahay kahapon dahil may\nmeeting pa si Ana sa opisina. Pagdating namin\n\
                     doon ay sarado pa ang gate, kaya naghintay\nkami sa labas.\n\nKumain muna kami ng almusal sa tapat habang\nhinihintay ang guard.\n";

#[track_caller]
fn format_of(name: &str, content: &str) -> InputFormat {
    open(name, content, &Options::default()).unwrap().format()
}

#[test]
fn every_command_knows_annotation_on_standard_input() {
    let scratch = Scratch::new();
    for (format, name) in
        [("conllu", "t.conllu"), ("json", "t.json"), ("tagged", "t.tsv"), ("ptb", "t.ptb"), ("brackets", "t.brackets")]
    {
        scratch.run(&["convert", &sample("taglish.conllu"), "-f", format, "-o", name]).ok();
        let piped = scratch.pipe(&["metrics", "-f", "json"], scratch.read(name)).ok();
        assert_eq!(piped, scratch.run(&["metrics", name, "-f", "json"]).ok(), "{format}");
    }
}

#[test]
fn the_first_lines_tell_the_format() {
    for (name, content, format) in [
        ("t.psd", "( (IP (NP he) (VBD ran)) (ID A,1))", InputFormat::Ptb),
        ("t.txt", "(\n  (IP-MAT\n    (VBD ran)))", InputFormat::Ptb),
        ("t.conll", "# sent_enum = 1\nhola\tlang2\n", InputFormat::Tagged),
        ("t.conll", "1\thola\t_\tX\t_\t_\t0\troot\t_\t_\n", InputFormat::Conllu),
        ("<stdin>", "id,tweet\n1,Tara na\n", InputFormat::Csv),
        ("<stdin>", "{\"text\": \"Tara na\"}\n", InputFormat::Jsonl),
        ("t.txt", PROSE, InputFormat::Paragraphs),
    ] {
        assert_eq!(format_of(name, content), format, "{content}");
    }
}

#[test]
fn text_that_resembles_a_format_is_text() {
    for text in [
        "(laughs) oo nga (joke)",
        "(OMG) grabe siya :)",
        "[sana] all [char]",
        "[Music]",
        "[Nasa biyahe pa ako]",
        "{hugs} salamat",
        "# 1 fan ako\nSige",
        "Wait  lang,\t on the way na ako",
        "Oo\tsalamat\nHindi\tpasensya",
        "Quality: ok",
        "Quality: ok naman siya\nPrice: mura lang po\nQuality: hindi maganda ito\nPrice: sobrang mahal naman",
        "Amoy: mabango\nKulay: pula\nAmoy: ok\nKulay: itim",
        "Sabi niya: kain tayo\nSabi ko: sige ba",
        "MZ ang tawag sa kanya",
        "@ana kain tayo\n*hugs*: salamat",
        &"Nag-drive siya papunta sa bagong office kahapon\n".repeat(30),
        &(10..50).map(|number| format!("{number} tapos nag-chat siya. Late daw siya ulit\n")).collect::<String>(),
        &std::fs::read_to_string(sample("taglish.txt")).unwrap(),
    ] {
        assert_eq!(format_of("t.txt", text), InputFormat::Text, "{text}");
    }
}

#[test]
fn a_wrapped_paragraph_is_one_record() {
    let paragraphs: Vec<&str> = PROSE.trim_end().split("\n\n").collect();
    assert_eq!(read_as(Format::Text, "t.txt", PROSE), paragraphs);
    assert_eq!(read_as(Format::Text, "t.txt", PROSE.replace("\n\n", "\n")), paragraphs);
    let decomposed = PROSE.replace("\n\n", "\n").replace("aga k", "a\u{301}ga\u{301} k").replacen('i', "i\u{301}", 4);
    assert_eq!(read_as(Format::Text, "t.txt", decomposed).len(), 2);
    assert_eq!(outcomes("t.txt", PROSE, &Options { one_per_line: true, ..Options::default() }, Format::Text).len(), 7);

    let unpunctuated =
        std::fs::read_to_string(sample("taglish.txt")).unwrap().to_lowercase().replace(['.', '?', '!'], "");
    let mut unclear = String::new();
    for word in unpunctuated.split_whitespace() {
        let is_full = unclear.rsplit('\n').next().unwrap().chars().count() + 1 + word.chars().count() > 60;
        unclear.extend([if is_full { "\n" } else { " " }, word]);
    }
    assert!(refusal("t.txt", unclear, &Options::default()).ends_with("wrapped at 60 columns (Paragraphs)"));
}

#[test]
fn other_files_are_refused_for_what_they_are() {
    let latin = Options { encoding: Some(parirala::read::encoding_named("latin1").unwrap()), ..Options::default() };
    for (content, kind) in [
        (&b"PAR1\x15\x04\x15\0\xF1"[..], "Parquet"),
        (b"BZh91AY&SY\xF1\0\0", "bz2"),
        (b"\xFD7zXZ\0\0\x04", "xz"),
        (b"{\\rtf1\\ansi Tara na}", "Rich Text"),
        (b"<?xml version=\"1.0\"?>\n<TEI/>", "XML"),
    ] {
        for options in [&Options::default(), &latin] {
            assert!(refusal("t.dat", content, options).contains(kind), "{kind}");
        }
    }
}

#[test]
fn a_json_array_is_a_table_however_it_is_laid_out() {
    let rows = serde_json::json!([{"id": 1, "text": "a \"}\" \\"}, {"text": "b", "user": {"tags": ["]"]}}]);
    for file in [format!("{rows}"), format!("{rows:#}"), format!("{:#}\n{:#}\n", rows[0], rows[1])] {
        for name in ["t.json", "<stdin>"] {
            assert_eq!(read_as(Format::Text, name, &file), ["a \"}\" \\", "b"], "{file}");
        }
    }
    let outcomes = read_as(Format::Text, "t.json", "[\n{\"text\": \"a\"},\n{\"text\" 1},\n7,\n{\"text\": \"b\"}\n]");
    assert!(
        outcomes[1].starts_with("t.json:3:") && outcomes[2].starts_with("t.json:4:") && outcomes[3] == "b",
        "{outcomes:?}"
    );
    assert_eq!(read_as(Format::Text, "t.json", "[]"), [""; 0]);
}
