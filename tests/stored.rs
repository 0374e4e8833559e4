//! Files that earlier releases wrote, with the results that those releases gave. Nothing in `stored/` is ever rewritten.

mod common;

use common::{Scratch, sample};
use serde_json::Value;

fn stored(name: &str) -> String {
    format!("{}/tests/stored/v1/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn content(name: &str) -> String {
    std::fs::read_to_string(stored(name)).unwrap()
}

/// Whether `new` has all that `old` has. Later versions may add keys.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| key == "version" || new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}

#[track_caller]
fn assert_includes_the_stored_json(json: &str) {
    let lines = |text: &str| Value::Array(text.lines().map(|line| serde_json::from_str(line).unwrap()).collect());
    assert!(includes(&lines(json), &lines(&content("parsed.jsonl"))), "{json}");
}

#[test]
fn a_version_1_grammar_parses_as_it_did() {
    let (grammar, input) = (stored("sample.grammar"), stored("input.txt"));
    let parse = |format| Scratch::new().run(&["parse", "--grammar", &grammar, &input, "--format", format]).ok();
    assert_eq!(parse("ptb"), content("parsed.ptb"));
    assert_includes_the_stored_json(&parse("json"));
}

#[test]
fn a_version_1_table_brackets_as_it_did() {
    let (table, input) = (stored("sample.table.json"), sample("taglish.tsv"));
    let parse = |method: &[&str]| {
        Scratch::new().run(&[&["parse", "--table", &table, &input, "--format", "ptb"], method].concat()).ok()
    };
    assert_eq!(parse(&["--no-grammar"]), content("by-table.ptb"));
    assert_eq!(parse(&["--thesis", "--threshold", "3"]), content("by-thesis.ptb"));
}

#[test]
fn version_1_json_opens_whole() {
    let convert = |format| Scratch::new().run(&["convert", &stored("parsed.jsonl"), "--format", format]).ok();
    assert_eq!(convert("ptb"), content("parsed.ptb"));
    assert_includes_the_stored_json(&convert("json"));
}
