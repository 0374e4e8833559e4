//! `parirala switches`: prediction and generation.

mod common;

use common::{Scratch, sample, shared};
use serde_json::Value;

#[test]
#[ignore = "needs ../shared"]
fn the_default_model_beats_the_papers_on_its_conversation() {
    let conversation = shared("data/other-pairs/spanglish-conversation.tsv");
    let ours: Value =
        serde_json::from_str(&Scratch::new().run(&["switches", &conversation, "--format", "json"]).ok()).unwrap();
    assert_eq!([&ours["folds"], &ours["boundaries"], &ours["switches"]], [10, 7091, 270]);
    let f1 = [0, 1, 2].map(|model| ours["models"][model]["f1"].as_f64().unwrap());
    assert!(f1[0] >= 0.35, "{f1:?}");
    assert_eq!(f1.map(|f1| format!("{f1:.2}")), ["0.42", "0.33", "0.25"]);
}

#[test]
fn a_corpus_that_cannot_be_validated_says_why() {
    let scratch = Scratch::new();
    scratch.write("one.tsv", "oo\ttl\tINTJ\npo\ttl\tPART\n").write("few.tsv", "yes\ten\tINTJ\npo\ttl\tPART\n");
    assert!(scratch.run(&["switches", "one.tsv"]).fails(1).contains("no sentence switches"));
    assert!(scratch.run(&["switches", "few.tsv"]).fails(1).contains("10 folds need as many sentences"));
}

#[test]
fn each_word_gets_a_forecast() {
    let scratch = Scratch::new();
    scratch.write("in.tsv", "Bumili\ttl\tVERB\nako\ttl\tPRON\nng\ttl\tADP\nphone\ten\tNOUN\n");
    insta::assert_snapshot!(scratch.run(&["switches", "predict", "--train", &sample("taglish.tsv"), "in.tsv"]).ok());
}

const ALIGNED: &str = "My sister bought a red car .\tMi hermana compró un coche rojo .\t0-0 1-1 2-2 3-3 4-5 5-4 6-6\n";

fn generate(aligned: &str, more: &[&str]) -> common::Run {
    Scratch::new().pipe(&[&["switches", "generate", "--languages", "en,es"], more].concat(), aligned)
}

#[test]
fn generation_is_seeded() {
    let texts = ["1", "1", "2", "3", "4"].map(|seed| generate(ALIGNED, &["--by", "random", "--seed", seed]).ok());
    assert_eq!(texts[0], texts[1]);
    assert!(texts.iter().any(|text| *text != texts[0]));
}

#[test]
fn swapping_phrases_gives_both_languages_with_their_tags() {
    let sentence: Value = serde_json::from_str(&generate(ALIGNED, &["--format", "json"]).ok()).unwrap();
    let words = sentence["words"].as_array().unwrap();
    let count = |language: &Value| words.iter().filter(|word| word["lang"] == *language).count();
    assert_eq!(count(&"en".into()) + count(&"es".into()), 6);
    assert!((2..6).contains(&count(&sentence["columns"]["matrix"])), "{sentence}");
    assert!(words.iter().all(|word| word["pos"].is_string()), "{sentence}");
}

#[test]
fn bad_lines_and_pairs_without_a_point_are_reported() {
    let run = generate(
        &format!("a b\tc d\t0-0 1-2\n\nno tabs\nred car\tcoche rojo\t0-1 1-0\n{ALIGNED}"),
        &["--by", "random"],
    );
    assert_eq!(run.stdout.lines().count(), 1);
    insta::assert_snapshot!(run.fails(1));
}

#[test]
fn phrases_need_a_grammar_for_one_of_the_languages() {
    let run = Scratch::new().pipe(&["switches", "generate", "--languages", "fr,es"], ALIGNED);
    assert!(run.fails(1).contains("parses neither `fr` nor `es`"));
}
