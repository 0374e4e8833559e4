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

fn wrapped(text: &str, width: usize) -> String {
    let mut lines = String::new();
    for word in text.split_whitespace() {
        let is_full = lines.rsplit('\n').next().unwrap().chars().count() + 1 + word.chars().count() > width;
        lines.extend([if is_full { "\n" } else { " " }, word]);
    }
    lines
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
        ("t.txt", "(s (v Kain) (n tayo))\n", InputFormat::Ptb),
        ("t.txt", "# text = Tara\n1 Tara _ INTJ _ _ 0 root _ _\n", InputFormat::Conllu),
        ("t.conll", "1\tTara\t_\tINTJ\t_\t_\t0\troot\n", InputFormat::Conllu),
        ("t.tsv", "id\ttext\n1\tTara na\n", InputFormat::Tsv),
        ("t.tsv", "text\tlang\nKain tayo sa labas\ttl\nSalamat\ttl\nok\ten\nThanks\ten\n", InputFormat::Tsv),
        ("<stdin>", "id,sinabi\n1,Kain tayo sa labas\n2,See you later\n", InputFormat::Csv),
        ("<stdin>", "id|text\n1|Tara na\n", InputFormat::Csv),
        ("<stdin>", "sep=;\nid;text\n1;Tara na\n", InputFormat::Csv),
        ("<stdin>", "[{}, {\"text\": \"Tara na\"}]", InputFormat::Jsonl),
        ("<stdin>", "[\" Grabe \"]\n[kain [sa labas]]\n", InputFormat::Brackets),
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
        "(sige (joke))",
        "<laughs>\n<3",
        "<p>Kain tayo</p>\n<p>Sige</p>",
        "Oo,sige na\nHindi,ayoko",
        "Oo, sige na\nHindi, ayoko\nTeka, wait lang",
        "sabi ko\nalam ko\nayaw ko\ngusto ko",
        "1 order ko ay may kulang 2 pcs na item",
        "@ana Ang tagal naman ng jeep dito sa kanto\nwala pa ring kuryente sa amin mula kagabi\nsana all may ulam.",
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
fn tables_and_annotation_with_no_name_are_not_measured_as_prose() {
    for (content, cause) in [
        ("1\tKain tayo sa labas\n2\tSee you later\n", "(NoHeader)"),
        ("Kain tayo sa labas\tpos\nSee you later\tneg\n", "(NoHeader)"),
        ("ana,ok\nben,salamat po seller\ncarl,ang bilis dumating\n", "(NoHeader)"),
        ("Kain tl\ntayo tl\nlater en\n! other\n", "where tabs must be"),
        ("[\n \"Kain tayo\",\n \"Sige\"\n]\n", "bad JSON"),
        ("<corpus>\n<s>Kain tayo</s>\n</corpus>\n", "XML"),
    ] {
        assert!(refusal("<stdin>", content, &Options::default()).contains(cause), "{content}");
    }
}

#[test]
fn a_few_lines_that_are_only_about_as_long_are_not_joined() {
    let posts = "Ang tagal naman ng jeep dito sa kanto namin ngayon\nwala pa ring kuryente dito mula kahapon pa\n\
                 ang init tuloy.\n";
    assert!(refusal("t.txt", posts, &Options::default()).ends_with("(Paragraphs)"));
}

#[test]
fn a_wrapped_paragraph_is_one_record() {
    let paragraphs: Vec<&str> = PROSE.trim_end().split("\n\n").collect();
    assert_eq!(read_as(Format::Text, "t.txt", PROSE), paragraphs);
    assert_eq!(read_as(Format::Text, "t.txt", PROSE.replace("\n\n", "\n")), paragraphs);
    let decomposed = PROSE.replace("\n\n", "\n").replace("aga k", "a\u{301}ga\u{301} k").replacen('i', "i\u{301}", 4);
    assert_eq!(read_as(Format::Text, "t.txt", decomposed).len(), 2);
    assert_eq!(outcomes("t.txt", PROSE, &Options { one_per_line: true, ..Options::default() }, Format::Text).len(), 7);

    let prose = std::fs::read_to_string(sample("taglish.txt")).unwrap();
    assert_eq!(format_of("t.txt", &wrapped(&prose, 120)), InputFormat::Paragraphs);
    let unclear = wrapped(&prose.to_lowercase().replace(['.', '?', '!'], ""), 60);
    assert!(refusal("t.txt", unclear, &Options::default()).ends_with("wrapped at 60 columns (Paragraphs)"));
}

#[test]
fn other_files_are_refused_for_what_they_are() {
    let latin = Options { encoding: Some(parirala::read::encoding_named("latin1").unwrap()), ..Options::default() };
    for (content, kind) in [
        (&b"PAR1\x15\x04\x15\0\xF1"[..], "Parquet"),
        (b"BZh91AY&SY\xF1\0\0", "bz2"),
        (b"\xFD7zXZ\0\0\x04", "xz"),
        (b"\x80\x04\x95\x1A\0\0\0\0]\x94(\x8C\tKain tayo sa labas\x94e.", "binary"),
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
    let cut_short = read_as(Format::Text, "t.json", "[{\"text\": \"a\"},\n");
    assert!(cut_short[1].ends_with("the file ends before its JSON array does"), "{cut_short:?}");
}
