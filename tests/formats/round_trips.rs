//! Properties: what is written reads back the same, and no record is lost.

use std::collections::BTreeSet;

use parirala::read::Options;
use parirala::write::Format;
use parirala::{Item, Phrase, Sentence, Tree, Word};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::helpers::{conllu, open, sentences, written};
use crate::common::Scratch;

/// Words that are some format's delimiters, comments, labels or placeholders.
const AWKWARD: [&str; 26] = [
    "(",
    ")",
    ":)",
    "friend(s)",
    "[",
    "]",
    "[sana]",
    "\\",
    "\\o/",
    "\\]",
    "a\\\\",
    "\"",
    "\"\"",
    "\"hi\"",
    "#",
    "#tag",
    "_",
    "NP",
    "S",
    "X",
    "D:",
    "-ng",
    "=",
    "1-2",
    "👩‍💻",
    "Niño",
];

fn sentence() -> impl Strategy<Value = Sentence> {
    let form = prop_oneof![select(&AWKWARD[..]).prop_map(String::from), "[!-~]{1,4}"];
    let word =
        (form, select(&["tl", "en", "mixed", "other", "fy-nl"][..]), select(&["NOUN", "X", "INTJ", "NNS", ","][..]));
    let label = proptest::option::of(select(&["S", "NP", "INTJ", "Tema"][..]));
    let spans = proptest::collection::vec((any::<Index>(), any::<Index>(), label), 1..8);
    (proptest::collection::vec(word, 1..8), spans).prop_map(|(words, spans)| {
        let mut phrases: Vec<Phrase> = Vec::new();
        for (one, other, label) in spans {
            let (one, other) = (one.index(words.len()), other.index(words.len()));
            let span = if phrases.is_empty() { 0..words.len() } else { one.min(other)..one.max(other) + 1 };
            let new = Phrase::new(span, label.map(Into::into));
            let crosses = |a: &Phrase, b: &Phrase| a.start < b.start && b.start < a.end && a.end < b.end;
            if !phrases.iter().any(|old| crosses(old, &new) || crosses(&new, old)) {
                phrases.push(new);
            }
        }
        let words = words.iter().map(|(form, lang, pos)| Word::tagged(form, lang, pos)).collect();
        Sentence { tree: Some(Tree::new(phrases).unwrap()), ..Sentence::from_words(words) }
    })
}

fn through(format: Format, name: &str, sentence: &Sentence) -> Sentence {
    let mut read = sentences(name, written(&[sentence.clone(), sentence.clone()], format));
    assert_eq!(read.len(), 2);
    read.remove(1)
}

fn long_spans(sentence: &Sentence) -> BTreeSet<(u32, u32)> {
    let phrases = sentence.tree.iter().flat_map(Tree::phrases);
    phrases.filter(|phrase| phrase.words().len() > 1).map(|phrase| (phrase.start, phrase.end)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writing_then_reading_gives_the_same_words_and_brackets(sentence in sentence()) {
        for (format, name) in [(Format::Json, "t.json"), (Format::Conllu, "t.conllu")] {
            let read = through(format, name, &sentence);
            prop_assert_eq!((&read.words, &read.tree), (&sentence.words, &sentence.tree));
        }
        for (format, name) in [(Format::Ptb, "t.ptb"), (Format::Labelled, "t.brackets")] {
            let read = through(format, name, &sentence);
            prop_assert_eq!((&read.text, &read.tree), (&sentence.text, &sentence.tree));
        }
        let read = through(Format::Brackets, "t.brackets", &sentence);
        prop_assert_eq!((&read.text, long_spans(&read)), (&sentence.text, long_spans(&sentence)));
        prop_assert_eq!(&through(Format::Tagged, "t.tsv", &sentence).words, &sentence.words);
        prop_assert_eq!(&through(Format::Tokens, "t.tokens", &sentence).text, &sentence.text);
    }

    #[test]
    fn each_record_comes_out_or_is_reported_in_order(is_good in proptest::collection::vec(any::<bool>(), 0..12)) {
        // Each format's header, a good record and a bad one. `@` stands for the record's number.
        let formats: [(&str, &str, &str, &[u8]); 8] = [
            ("t.txt", "", "@\n", b"\xFF\n"),
            ("t.csv", "id,text\n", "0,\"@\"\n", b"0,\"open\n"),
            ("t.jsonl", "", "{\"text\":\"@\"}\n", b"{\"text\"\n"),
            ("t.tsv", "", "@\ttl\n\n", b"a\ttl\nb\n\n"),
            ("t.conllu", "", "1\t@\t_\tX\t_\t_\t0\troot\t_\t_\n\n", b"1\ta\n2\tb\n\n"),
            ("t.ptb", "", "(S (N @))\n", b"(S (N a)\n"),
            ("t.brackets", "", "[@]\n", b"[a [b]\n"),
            ("t.json", "", "{\"words\":[{\"form\":\"@\"}],\"tree\":null}\n", b"{\"words\":3}\n"),
        ];
        let is_good = [true].iter().chain(&is_good);
        let expected: Vec<_> = is_good.zip(1u64..).map(|(good, number)| good.then(|| (number, number.to_string()))).collect();
        for (name, header, good, bad) in formats {
            let record = |expected: &Option<(u64, String)>| expected.as_ref().map_or(bad.to_vec(), |(_, text)| good.replace('@', text).into());
            let file: Vec<u8> = header.bytes().chain(expected.iter().flat_map(record)).collect();
            let found = open(name, file, &Options::default()).unwrap().map(|item| match item.ok()? {
                Item::Text(record) => Some((record.origin.record, record.text)),
                Item::Sentence(sentence) => Some((sentence.origin.record, sentence.text)),
            });
            prop_assert_eq!(&found.collect::<Vec<_>>(), &expected, "{}", name);
        }
    }
}

#[test]
fn measures_are_the_same_after_a_trip_through_any_format() {
    let scratch = Scratch::new();
    let posts = "language,text\nxx,Kumain na ako.\nxx,I already ate.\nxx,\nxx,Uuwi na kami mamaya.\n";
    scratch.write("posts.csv", posts).write("more.txt", "See you there. Ingat kayo palagi.\n");
    scratch.write("a.conllu", conllu("Salamat INTJ 0 root")).write("b.conllu", conllu("Thanks INTJ 0 root"));
    let assert_same = |input: &[&str], formats: &[&str]| {
        let expected = scratch.run(&[&["metrics", "-f", "json"], input].concat()).ok();
        for format in formats {
            let output = scratch.run(&[&["parse", "-f", format], input].concat()).ok();
            let name = if *format == "words" { "csv" } else { format };
            let found = scratch.pipe(&["metrics", "-f", "json", "--input-format", name], output).ok();
            assert_eq!(found, expected, "{input:?} through {format}");
        }
    };
    // Formats with a sentence a line can't show that two sentences are one post.
    assert_same(&["posts.csv"], &["brackets", "labelled", "ptb", "tokens", "text"]);
    for input in
        [&["posts.csv", "more.txt"][..], &["posts.csv", "more.txt", "--running-text"], &["a.conllu", "b.conllu"]]
    {
        assert_same(input, &["tagged", "conllu", "json", "words"]);
    }
}
