//! The built-in model must stay within half a point of the figures in the docs. These tests need `../shared`.

mod common;

use std::fs;

use common::{Scratch, shared};
use parirala::Parser;
use serde_json::Value;

const SLACK: f64 = 0.5;
const PERFORMANCE: &str = include_str!("../docs/performance.md");

/// The numbers in the docs table's row that has `name` in its first cell.
fn documented(page: &str, name: &str) -> Vec<f64> {
    let row = page.lines().find(|line| line.split('|').nth(1).is_some_and(|cell| cell.contains(name)));
    row.unwrap().split('|').skip(2).filter_map(|cell| cell.trim().parse().ok()).collect()
}

#[track_caller]
fn assert_holds(name: &str, measured: &[f64], documented: &[f64]) {
    assert_eq!(measured.len(), documented.len(), "{name}");
    let holds = measured.iter().zip(documented).all(|(measured, documented)| *measured >= documented - SLACK);
    assert!(holds, "{name}: measured {measured:?}, but the docs say {documented:?}");
}

fn scores(arguments: &[&str], keys: &[&str]) -> Vec<f64> {
    let json = Scratch::new().run(&[&["score", "--format", "json"], arguments].concat()).ok();
    let scores: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(scores["text_changed"], 0);
    keys.iter().filter_map(|key| scores[key].as_f64()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn trees_heads_and_words_from_raw_text() {
    let keys = ["bracket_f1", "bracket_precision", "pass_rate", "uas_f1", "las_f1", "upos_f1", "word_f1", "lemma_f1"];
    for (name, flags) in
        [("social/dev", &[][..]), ("taglish/dev", &["--one-per-line"]), ("english/dev", &["--one-per-line"])]
    {
        let gold = shared(&format!("data/{name}.conllu"));
        assert_holds(name, &scores(&[&[gold.as_str()], flags].concat(), &keys), &documented(PERFORMANCE, name));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn sentence_ends_and_languages_in_posts() {
    let measured = scores(&[&shared("data/social/dev.conllu")], &["sentence_f1", "language_accuracy", "mixed_f1"]);
    let documented = ["Sentence ends in posts", "Languages in posts"].map(|name| documented(PERFORMANCE, name));
    assert_holds("posts", &measured, &documented.concat());
}

#[test]
#[ignore = "needs ../shared"]
fn edited_prose_is_not_chopped_up() {
    let text = fs::read_to_string(shared("data/taglish/dev.txt")).unwrap();
    let (parser, [mut gold, mut found, mut right]) = (Parser::builtin().unwrap(), [0.0; 3]);
    for lines in text.lines().collect::<Vec<_>>().chunks(10) {
        let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).count();
        let inner_ends = |mut lengths: Vec<usize>| {
            (1..lengths.len()).for_each(|at| lengths[at] += lengths[at - 1]);
            lengths.pop();
            lengths
        };
        let expected = inner_ends(lines.iter().map(|line| letters(line)).collect());
        let ours = inner_ends(parser.parse(&lines.join(" ")).unwrap().iter().map(|one| letters(&one.text)).collect());
        gold += expected.len() as f64;
        found += ours.len() as f64;
        right += ours.iter().filter(|end| expected.contains(end)).count() as f64;
    }
    assert_holds("prose", &[200.0 * right / (gold + found)], &documented(PERFORMANCE, "Sentence ends in news"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_table_alone() {
    let gold = shared("data/taglish/dev.conllu");
    let measured = scores(&[&gold, "--no-grammar"], &["bracket_f1"]);
    assert_holds("the table", &measured, &documented(PERFORMANCE, "The table alone")[..1]);
}

#[test]
#[ignore = "needs ../shared"]
fn languages() {
    let gold = shared("data/language-id/dev.tsv");
    let parser = Parser::builtin().unwrap().one_per_line(true);
    let mut pairs = Vec::new();
    let gold = fs::read_to_string(gold).unwrap();
    for block in gold.split_terminator("\n\n") {
        let words: Vec<(&str, &str)> = block.lines().filter_map(|line| line.split_once('\t')).collect();
        let parsed = parser.parse(&words.iter().map(|word| word.0).collect::<Vec<_>>().join(" ")).unwrap().remove(0);
        let mut start = 0;
        for (form, language) in words {
            // The file labels names inconsistently.
            if ["tl", "en", "mixed"].contains(&language) && !(start > 0 && form.starts_with(char::is_uppercase)) {
                let found = parsed.words.iter().find(|word| word.range_char.start == start);
                pairs.push((language, found.and_then(|word| word.lang.clone()).unwrap_or_default()));
            }
            start += form.chars().count() as u32 + 1;
        }
    }
    let count =
        |holds: &dyn Fn(&str, &str) -> bool| pairs.iter().filter(|(gold, found)| holds(gold, found)).count() as f64;
    let f1 = |it: &str| 200.0 * count(&|a, b| a == it && b == it) / (count(&|a, _| a == it) + count(&|_, b| b == it));
    let accuracy = 100.0 * count(&|a, b| a == b) / pairs.len() as f64;
    assert_holds("languages", &[accuracy, f1("en"), f1("mixed")], &documented(PERFORMANCE, "language-id/dev.tsv"));
}

#[test]
#[ignore = "needs ../shared"]
fn phrases_of_confidence_nine_tenths_are_right_as_often_as_documented() {
    let gold = shared("data/taglish/dev.conllu");
    let parser = Parser::builtin().unwrap().one_per_line(true);
    let mut scorer = parirala::score::Scorer::default();
    for gold in parirala::read::Reader::open(gold, &Default::default()).unwrap().sentences().map(Result::unwrap) {
        let mut test = parser.parse(&gold.text).unwrap().remove(0);
        let mut phrases = test.tree.take().unwrap().phrases().to_vec();
        phrases.retain(|phrase| {
            phrase.words().len() == test.words.len() || (0.85..0.95).contains(&phrase.confidence.unwrap())
        });
        test.tree = Some(parirala::Tree::new(phrases).unwrap());
        scorer.add(&gold, &test);
    }
    let precision = scorer.totals().bracket_precision().unwrap();
    assert_holds("confidence", &[precision], &documented(PERFORMANCE, "Right in news")[4..5]);
    assert!(precision <= 95.0, "{precision}");
}
