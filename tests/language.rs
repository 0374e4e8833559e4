//! Language identification and mixed words.

mod common;

use common::{Scratch, sample};
use parirala::read::{Options, Reader};
use parirala::{Parser, Sentence, Word};

fn treebank(path: &str) -> Vec<Sentence> {
    Reader::open(path, &Options::default()).unwrap().sentences().map(Result::unwrap).collect()
}

fn codes(words: &[Word]) -> String {
    words.iter().map(|word| word.lang.as_deref().unwrap_or("_")).collect::<Vec<_>>().join(" ")
}

fn morphemes(word: &Word) -> String {
    word.morphemes.iter().map(|piece| format!("{}/{}", piece.form, piece.lang)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_built_in_model_reads_words_in_context() {
    let parser = Parser::builtin().unwrap();
    for (text, expected) in [
        ("May meeting at may exam ako", "tl en tl tl en tl"),
        ("You may sit at the back", "en en en en en en"),
        ("Ako’y nag-drive, don't worry", "tl tl mixed other en en en"),
        ("nakakamiss magdradrive finollow i-send nag download", "mixed mixed mixed mixed tl en"),
        ("bagong phone 😂 @ana 24", "tl tl en other other other"),
        ("grabeeee GRABE d2 n aq", "tl tl tl tl tl"),
        ("mabait ang may-ari ng ilaw sa ilog", "tl tl tl tl tl tl tl"),
        ("Thank you po sa video", "en en tl tl en"),
    ] {
        assert_eq!(codes(&parser.parse(text).unwrap()[0].words), expected, "{text}");
    }
}

#[test]
fn the_built_in_model_finds_the_stem_among_the_affixes() {
    let parser = Parser::builtin().unwrap();
    for expected in [
        "nakaka/tl miss/en",
        "mag/tl dra/tl drive/en",
        "f/en in/tl ollow/en",
        "I-/tl send/en",
        "nag/tl te-/tl text/en",
        "chini/tl check/en",
        "k/en in/tl onfirm/en",
        "gr/en um/tl aduate/en",
        "pinag/tl meeting/en an/tl",
        "nag/tl ko/tl compute/en",
        "mag-/tl check-in/en",
    ] {
        let word: String = expected.split(' ').map(|piece| &piece[..piece.len() - 3]).collect();
        assert_eq!(morphemes(&parser.parse(&format!("{word} ko na")).unwrap()[0].words[0]), expected);
    }
}

#[test]
fn the_lexicon_overrules_the_built_in_model() {
    let scratch = Scratch::new();
    scratch.write("mine.csv", "office,tl,PROPN\n");
    let run = scratch.run(&["parse", "--lexicon", "mine.csv", "--format", "tagged", "--text", "Nasa office ako"]);
    assert!(run.ok().contains("office\ttl\tPROPN\n"));
}

#[test]
fn the_sample_files_hold_the_same_sentences() {
    let convert = |format| Scratch::new().run(&["convert", &sample("taglish.conllu"), "--format", format]).ok();
    let file = |name| std::fs::read_to_string(sample(name)).unwrap();
    assert_eq!(convert("ptb"), file("taglish.ptb"));
    assert_eq!(convert("tagged"), file("taglish.tsv"));
    let texts: String = treebank(&sample("taglish.conllu")).into_iter().map(|sentence| sentence.text + "\n").collect();
    assert_eq!(texts, file("taglish.txt"));
}

#[test]
fn the_linker_is_not_split_from_another_languages_sample() {
    let scratch = Scratch::new();
    scratch.write("en.txt", "They were dating all summer.\n".repeat(200)).write("tl.txt", "Dati siyang guro dito.\n");
    let samples = ["--sample", "en=en.txt", "--sample", "tl=tl.txt"];
    scratch.run(&[&["learn", &sample("taglish.conllu"), "--passes", "1", "-o", "g"], &samples[..]].concat()).ok();
    assert!(scratch.run(&["parse", "--grammar", "g", "-f", "tagged", "--text", "dati"]).ok().starts_with("dati\ttl"));
}

#[test]
fn english_words_that_are_commoner_in_taglish_are_still_english() {
    let parsed = Parser::builtin().unwrap().parse("Okay naman ang bubble wrap ni Moreno").unwrap();
    assert_eq!(codes(&parsed[0].words), "en tl tl en en tl tl");
}
