//! `parirala table` and `parirala grammar`, and the ways that `parse` uses a table.

mod common;

use common::{Scratch, sample};
use insta::assert_snapshot;
use serde_json::Value;

const FIRST: &str = "Kinuha\ttl\tVERB\nko\ttl\tPRON\nang\ttl\tDET\nphone\ten\tNOUN\n.\tother\tPUNCT\n\n\
                     Nasira\ttl\tVERB\nang\ttl\tDET\nlaptop\ten\tNOUN\nko\ttl\tPRON\n\n";
const SECOND: &str = "Mahal\ttl\tADJ\nang\ttl\tDET\n,\tother\tPUNCT\nbigas\ttl\tNOUN\n\n";

/// A folder with both texts, and their tables `first.json` and `second.json`.
fn with_tables() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("first.tsv", FIRST).write("second.tsv", SECOND);
    scratch.run(&["table", "build", "first.tsv", "-o", "first.json"]).ok();
    scratch.run(&["table", "build", "second.tsv", "-o", "second.json"]).ok();
    scratch
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_table_file_has_a_pair_a_line() {
    assert_snapshot!(with_tables().read("second.json"));
}

#[test]
fn merged_shards_equal_the_whole() {
    let scratch = with_tables();
    let whole = scratch.run(&["table", "build", "first.tsv", "second.tsv"]).ok();
    assert_eq!(scratch.run(&["table", "merge", "second.json", "first.json"]).ok(), whole);
}

#[test]
fn raw_text_is_tagged_on_the_fly() {
    let table = json(&Scratch::new().run(&["table", "build", "--text", "Nasira ang laptop."]).ok());
    assert_eq!(table["pairs"].as_array().unwrap().len(), 2);
    assert_eq!([&table["pairs"][0]["from"], &table["pairs"][0]["to"]], ["tl", "en"]);
}

#[test]
fn show_gives_a_matrix_for_each_language_pair() {
    assert_snapshot!(with_tables().run(&["table", "show", "first.json", "--tags", "thesis", "--threshold", "2"]).ok());
}

#[test]
fn show_ranks_and_filters() {
    let args = ["table", "show", "first.json", "--switches", "--threshold", "2", "--format", "list"];
    assert_snapshot!(with_tables().run(&args).ok());
}

#[test]
fn the_output_file_names_the_format() {
    let scratch = with_tables();
    scratch.run(&["table", "show", "first.json", "-o", "map.svg"]).ok();
    assert!(scratch.read("map.svg").starts_with("<svg"));
}

#[test]
fn examples_show_the_words_behind_a_cell() {
    assert_snapshot!(with_tables().run(&["table", "examples", "d:tl", "NOUN", "first.tsv", "second.tsv"]).ok());
}

#[test]
fn compare_ranks_the_differences() {
    assert_snapshot!(with_tables().run(&["table", "compare", "first.json", "second.json", "--top", "3"]).ok());
}

#[test]
fn a_sweep_gives_the_scores_of_parse() {
    let (scratch, gold) = (Scratch::new(), sample("taglish.conllu"));
    scratch.run(&["table", "build", &gold, "-o", "t.json"]).ok();
    let sweep = scratch.run(&["table", "sweep", &gold, "--table", "t.json", "--thresholds", "9", "--format", "json"]);
    let parse = ["parse", &gold, "--thesis", "--threshold", "9", "--table", "t.json", "--format", "ptb", "-o", "t.ptb"];
    scratch.run(&parse).ok();
    let score = json(&scratch.run(&["score", &gold, "t.ptb", "--format", "json"]).ok());
    let difference = json(&sweep.ok())[0]["bracket_f1"].as_f64().unwrap() - score["bracket_f1"].as_f64().unwrap();
    assert!(difference.abs() < 0.01, "{difference}");
}

#[test]
fn each_refusal_names_its_cause() {
    let scratch = with_tables();
    scratch.write("empty.tsv", "").write("cut.json", &scratch.read("first.json")[..150]);
    scratch.write("german.tsv", "das\tde\tDET\nHaus\tde\tNOUN\n").write("penn.tsv", "the\ten\tDT\nbus\ten\tNN\n");
    scratch.run(&["table", "build", "first.tsv", "--tags", "thesis", "-o", "nine.json"]).ok();
    let commands = [
        "table build empty.tsv -o never.json",
        "table build penn.tsv --tags thesis",
        "table show cut.json",
        "table show first.tsv",
        "table show first.json --from es",
        "table show first.json --measure phrase-size",
        "table merge first.json nine.json",
        "table sweep first.tsv --table first.json",
        "parse german.tsv --no-grammar --table first.json",
        "parse penn.tsv --thesis --table first.json",
    ];
    let refusal =
        |command: &str| format!("$ {command}\n{}", scratch.run(&command.split(' ').collect::<Vec<_>>()).fails(1));
    assert_snapshot!(commands.map(refusal).concat());
    assert!(!scratch.path("never.json").exists());
}

#[test]
fn grammar_lists_rules_with_examples_and_the_card() {
    let corpus = sample("taglish.conllu");
    let args = ["grammar", "--label", "NP", "--switches", "--examples", &corpus, "--format", "json"];
    let shown = json(&Scratch::new().run(&args).ok());
    let rules = shown["rules"].as_array().unwrap();
    assert!(rules.iter().all(|rule| rule["label"] == "NP" && rule["switches"].as_u64() > Some(0)));
    let rule = rules.iter().find(|rule| rule["rule"] == "NP → DET:tl NOUN:en").unwrap();
    assert_eq!(rule["examples"].as_array().unwrap().len(), 3);
    assert!(shown["card"]["licence"].as_str().unwrap().contains("CC BY-SA"));
}
