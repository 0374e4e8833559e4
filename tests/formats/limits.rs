//! Large inputs work, and those past a limit are refused without harm to the next record.

use std::io::Read;

use parirala::read::{Options, Reader};
use parirala::write::{Format, Writer};

use super::helpers::{conllu, read_as, sentences, told, written};
use crate::common::Scratch;

#[test]
fn a_tree_nested_50000_deep_goes_through_every_tree_format() {
    let penn = format!("{}(N a){}\n", "(S ".repeat(50_000), ")".repeat(50_000));
    for (format, name) in [(Format::Ptb, "t.ptb"), (Format::Labelled, "t.brackets"), (Format::Json, "t.json")] {
        let read = sentences(name, written(&sentences("t.ptb", &penn), format));
        assert_eq!(read[0].tree.as_ref().unwrap().phrases().len(), 50_000);
    }
}

#[test]
fn a_chain_of_30000_heads_becomes_a_tree() {
    let words: Vec<String> = (0..30_000).map(|head| format!("salita NOUN {head} nmod")).collect();
    let read = sentences("t.conllu", conllu(&words.join(", ")));
    assert_eq!(read[0].tree.as_ref().unwrap().phrases().len(), 30_000);

    let mut csv = String::new();
    let error = Writer::new(Format::Csv).write(&read[0], &mut csv).unwrap_err();
    assert_eq!(told(error), "t.conllu:1: the sentence's rows take more than 64 MiB (OutputFormat(\"json\"))");
    assert_eq!(csv, "");
}

#[test]
fn a_picture_of_too_many_trees_ends_the_run_and_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("in.ptb", format!("(S {})\n", "(N a)".repeat(1000)).repeat(102)).write("old.svg", "kept");
    let message = scratch.run(&["convert", "in.ptb", "-o", "old.svg"]).fails(1);
    assert_eq!(message.matches("at most 100000 words").count(), 1, "{message}");
    assert_eq!(std::fs::read_to_string(scratch.path("old.svg")).unwrap(), "kept");
}

#[test]
fn too_many_words_or_phrases() {
    let words = "a ".repeat(100_001);
    for (name, file, cause) in [
        ("t.tokens", format!("{words}\nok"), "100000 words"),
        ("t.brackets", format!("[{words}]\n[ok]"), "100000 words"),
        ("t.ptb", format!("(S {words})\n(S ok)"), "100000 words"),
        ("t.tsv", words.replace(' ', "\ttl\n") + "\nok\ten", "100000 words"),
        ("t.ptb", "(S ".repeat(300_001) + "\n\n(S ok)", "300000 phrases"),
        ("t.brackets", "[".repeat(300_001) + "\n[ok]", "300000 phrases"),
    ] {
        let outcomes = read_as(Format::Text, name, file);
        assert!(outcomes[0].contains(cause) && outcomes[1..] == ["ok"], "{name}: {outcomes:?}");
    }
}

#[test]
fn a_line_too_long_is_refused_before_it_ends() {
    let message = "t.txt:1: the record is larger than 4 MiB, which is the limit";
    let mut endless = Reader::new(std::io::repeat(b'a'), "t.txt", &Options::default()).unwrap();
    assert_eq!(endless.next().unwrap().unwrap_err().to_string(), message);

    let long = std::io::repeat(b'a').take(8 << 20).chain(&b"\nok\n"[..]);
    let items = Reader::new(long, "t.txt", &Options::default()).unwrap();
    assert_eq!(items.map(|item| item.is_ok()).collect::<Vec<_>>(), [false, true]);
}
