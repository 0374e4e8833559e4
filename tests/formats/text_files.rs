//! Raw text in files: line endings, encodings and gzip.

use std::io::Write;

use parirala::Item;
use parirala::read::{Options, Reader, encoding_named};
use parirala::write::Format;

use super::helpers::{outcomes, read_as, refusal, sentences, utf16};
use crate::common::Scratch;

fn records(content: impl AsRef<[u8]>) -> Vec<String> {
    read_as(Format::Text, "t.txt", content)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_line_is_a_record() {
    assert_eq!(records("Tara na guys\n\n   \n😂\nSee you bukas"), ["Tara na guys", "", "   ", "😂", "See you bukas"]);
    assert_eq!(records("Uwi na ako.\u{2028}See you\rbukas\n"), ["Uwi na ako.\u{2028}See you\rbukas"]);
}

#[test]
fn an_empty_file_is_no_error_in_any_format() {
    for extension in
        ["txt", "tokens", "tsv", "conllu", "ptb", "brackets", "json", "csv", "jsonl", "cha", "eaf", "TextGrid", "srt"]
    {
        assert_eq!(read_as(Format::Text, &format!("t.{extension}"), ""), [""; 0], "{extension}");
    }
}

#[test]
fn files_as_windows_and_others_save_them() {
    for variant in [
        "\u{FEFF}Si Niño\r\nnag-text\r\n".into(),
        "\u{FEFF}Si Niño\n\u{FEFF}nag-text\n".into(),
        "Si Niño\rnag-text\r".into(),
        utf16("Si Niño\r\nnag-text"),
        gzip(&utf16("Si Niño\nnag-text")),
        [gzip("Si Niño\n".as_bytes()), gzip(b"nag-text\n")].concat(),
    ] {
        assert_eq!(records(&variant), ["Si Niño", "nag-text"], "{variant:?}");
    }
}

#[test]
fn lines_that_straddle_reads_are_whole() {
    let lines: Vec<String> = (0..9000).map(|number| format!("ñ😂 {number}")).collect();
    assert_eq!(records(lines.join("\r\n")), lines);
}

#[test]
fn another_encoding_is_an_error_that_names_the_flag() {
    let file = b"Tara\nTaga-Para\xF1aque ako\nSige\n";
    let message = "t.txt:2: byte 0xF1 is not UTF-8 (Encoding(\"windows-1252\"))";
    assert_eq!(records(file), ["Tara", message, "Sige"]);
    let options = Options { encoding: Some(encoding_named("latin-1").unwrap()), ..Options::default() };
    assert_eq!(outcomes("t.txt", file, &options, Format::Text), ["Tara", "Taga-Parañaque ako", "Sige"]);
    assert!(refusal("t.txt", &utf16("Tara na")[2..], &Options::default()).contains("Encoding(\"utf-16le"));
}

#[test]
fn a_file_in_another_encoding_is_known_by_its_start_too() {
    let options = Options { encoding: Some(encoding_named("macintosh").unwrap()), ..Options::default() };
    for file in [&b"id,text\r1,Si Ni\x96o\r2,Tara\r"[..], b"[\n{\"text\": \"Si Ni\x96o\"},\n{\"text\": \"Tara\"}]"] {
        assert_eq!(outcomes("<stdin>", file, &options, Format::Text), ["Si Niño", "Tara"]);
    }
}

#[test]
fn a_gzip_file_that_is_cut_short_ends_in_an_error() {
    let packed = gzip((0..20_000).map(|number| format!("linya {number}\n")).collect::<String>().as_bytes());
    let outcomes = records(&packed[..packed.len() / 2]);
    assert!(outcomes.last().unwrap().starts_with(&format!("t.txt:{}: ", outcomes.len())));
}

#[test]
fn tokens_keep_their_offsets() {
    let words = &sentences("t.tokens", " Niño  bago\t-ng")[0].words;
    let found: Vec<_> = words.iter().map(|word| (word.form.as_str(), word.range_char.clone())).collect();
    assert_eq!(found, [("Niño", 1..5), ("bago", 7..11), ("-ng", 12..15)]);
}

#[test]
fn records_are_numbered_across_files_and_bad_ones_count() {
    let scratch = Scratch::new();
    scratch.write("a.txt", b"isa\n\xFF\n").write("b.csv.gz", gzip(b"id,text\n7,tatlo\n"));
    let files = Reader::open_all(&[scratch.path("a.txt"), scratch.path("b.csv.gz")], &Options::default()).unwrap();
    let number = |item| if let Ok(Item::Text(record)) = item { Some(record.origin.record) } else { None };
    assert_eq!(files.map(number).collect::<Vec<_>>(), [Some(1), None, Some(3)]);
}
