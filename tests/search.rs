//! Tree patterns, through the library and `parirala search`.

mod common;

use common::{Scratch, sample};
use parirala::Sentence;
use parirala::read::{Options, Reader};
use parirala::search::{Pattern, Searcher};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TREE: &str = "(S (VERB Nag-book) (NP (PRON ako)) (PP (ADP ng) (NP (ADJ cheap) (PUNCT ,) (NOUN flight))) \
                    (PP (ADP kay) (NP (PROPN Mary))) (PUNCT .))";
const LANGUAGES: &str = "mixed tl tl en other en tl en other";

fn read(tree: String) -> Sentence {
    Reader::new(std::io::Cursor::new(tree), "tree.ptb", &Options::default())
        .unwrap()
        .sentences()
        .next()
        .unwrap()
        .unwrap()
}

fn sentence() -> Sentence {
    let mut sentence = read(TREE.to_owned());
    sentence.words.iter_mut().zip(LANGUAGES.split(' ')).for_each(|(word, language)| word.lang = Some(language.into()));
    sentence
}

/// Each match as its label and the index of its first word.
fn found(pattern: &str) -> String {
    let (pattern, sentence) = (pattern.parse().unwrap_or_else(|error| panic!("{error}")), sentence());
    let mut searcher = Searcher::new(&pattern);
    searcher.find(&sentence).map(|found| format!("{}{}", found.label, found.words.start)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (pattern, expected) in cases {
        assert_eq!(found(pattern), *expected, "{pattern}");
    }
}

#[test]
fn nodes_are_phrases_tags_and_words() {
    check(&[
        ("NP", "NP1 NP3 NP7"),
        ("ako|PRON|S", "S0 PRON1 ako1"),
        ("Nag-book", "Nag-book0"),
        ("/^AD/", "ADP2 ADJ3 ADP6"),
        ("/(?i)^MAR/", "Mary7"),
        (r#""."|",""#, ",4 .8"),
        ("@PP", "PP2 PP6"),
        ("__ !> __", "S0"),
        ("!NP|PP|PUNCT > S", "VERB0"),
    ]);
}

#[test]
fn dominance() {
    check(&[
        ("PP < NP", "PP2 PP6"),
        ("NP > S", "NP1"),
        ("__ << flight", "S0 PP2 NP3 NOUN5"),
        ("PUNCT >> PP", "PUNCT4"),
        ("__ <, ADJ", "NP3"),
        ("__ >, PP", "ADP2 ADP6"),
        ("__ <- NOUN", "NP3"),
        ("__ >- S", "PUNCT8"),
        ("__ >3 S", "PP2"),
        ("__ >-2 S", "PP6"),
        ("__ <2 PUNCT", "NP3"),
        ("__ <-3 ADJ", "NP3"),
        ("NP <: __", "NP1 NP7"),
        ("__ >: NP", "PRON1 PROPN7"),
        ("__ <<, ng", "PP2 ADP2"),
        ("__ >>, S", "VERB0 Nag-book0"),
        ("__ <<- flight", "PP2 NP3 NOUN5"),
        ("__ >>- (PP << Mary)", "NP7 PROPN7 Mary7"),
        ("__ <<: Mary", "NP7 PROPN7"),
        ("__ >>: (NP > S)", "PRON1 ako1"),
        ("S <+(PP) ADP", "S0"),
        ("S <+(PP) NOUN", ""),
        ("NOUN|PRON >+(NP) S", "PRON1"),
    ]);
}

#[test]
fn sisters_and_precedence() {
    check(&[
        ("__ $ ADJ", "PUNCT4 NOUN5"),
        ("NP $ NP", ""),
        ("__ $+ PP", "NP1 PP2"),
        ("__ $- PP", "PP6 PUNCT8"),
        ("__ $++ NP", "VERB0 ADP2 ADP6"),
        ("PP $-- VERB", "PP2 PP6"),
        ("__ . kay", "PP2 NP3 NOUN5 flight5"),
        ("__ , ako", "PP2 ADP2 ng2"),
        ("NP .. ADP", "NP1 NP3"),
        ("NP ,, ADP", "NP3 NP7"),
        ("/P$/ == (__ < NP)", "PP2 PP6"),
    ]);
}

#[test]
fn relations_combine_as_in_tregex() {
    check(&[
        ("S < PP < ADP", ""),
        ("S < (PP < ADP)", "S0"),
        ("NP !< PRON & !< NOUN", "NP7"),
        ("NP < !PRON|PROPN", "NP3"),
        ("NP < PRON | < NOUN > PP", "NP1 NP3"),
        ("NP [< PRON | < NOUN] > PP", "NP3"),
        ("NP ![< PRON | < NOUN]", "NP7"),
        ("NP (< PRON | !> PP)", "NP1"),
        ("(NP < PRON) | (PP << kay)", "NP1 PP6"),
        ("PP<(NP<NOUN)", "PP2"),
    ]);
}

#[test]
fn languages() {
    check(&[
        ("NP{en}", "NP3 NP7"),
        ("NP{!en}", "NP1"),
        ("PP{tl}", ""),
        ("NP{en} > PP{own tl}", "NP3 NP7"),
        ("S|PP{has mixed}", "S0"),
        ("/^[SP]P?$/{tl|EN}", "PP2 PP6"),
        ("{other} > S", "PUNCT8"),
        // A name makes no switch, and a mixed word holds one.
        ("{switch}", "S0 VERB0 Nag-book0 PP2"),
        ("PP{has en}{!switch}", "PP6"),
    ]);
    let needs = |pattern: &str| pattern.parse::<Pattern>().unwrap().needs_languages();
    assert!(needs("S !< (NP <+(__{en}) X)") && !needs("en < tl"));
}

#[test]
fn a_bad_pattern_gets_a_caret_at_the_fault() {
    let long = format!("{} < > NP", "word|".repeat(40) + "word");
    let patterns = [
        "",
        "NP <",
        "NP PP",
        "NP < (PP < NP",
        "NP < PP)",
        "NP [< A | B",
        "/(NP/",
        "NP < /x",
        "NP{}",
        "NP{en",
        "NP <0 A",
        "NP=a",
        "NP <# NOUN",
        "好好 < ?",
        "A <<+(B) C",
        &long,
    ];
    let errors = patterns.map(|pattern| pattern.parse::<Pattern>().unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
    assert!(Scratch::new().run(&["search", "NP <", "missing.ptb"]).fails(2).contains('^'));
}

#[test]
fn deep_trees_and_long_patterns_take_no_stack_and_no_backtracking() {
    let deep = read("(S ".repeat(50_000) + "(X a)" + &")".repeat(50_000));
    let count = |pattern: String| Searcher::new(&pattern.parse().unwrap()).find(&deep).count();
    assert_eq!(count("S << (".repeat(10) + "S" + &")".repeat(10)), 50_000 - 10);
    assert_eq!(count("S << (".repeat(10) + "missing" + &")".repeat(10)), 0);
    assert_eq!(found(&("NP".to_owned() + &" > S".repeat(5000))), "NP1");
    for open in ["(", "A [", "A < (", "A !(", "A <+("] {
        assert!(open.repeat(20_000).parse::<Pattern>().is_err());
    }
    assert!(
        ("(".repeat(51) + "A" + &")".repeat(51)).parse::<Pattern>().unwrap_err().to_string().contains("at most 50")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_a_pattern_or_a_fault(text in r#"(NP|__|é|en|[<>$.,+:=!|&@(){}\[\]/"\\ 0-2-]){0,10}"#) {
        match text.parse::<Pattern>() {
            Ok(pattern) => prop_assert!(Searcher::new(&pattern).find(&sentence()).all(|found| !found.words.is_empty())),
            Err(error) => prop_assert!(error.to_string().ends_with('^')),
        }
    }
}

#[test]
fn matches_are_shown_in_context() {
    let scratch = Scratch::new();
    scratch.write("trees.ptb", format!("(INTJ (X Uy))\n{TREE}\n"));
    insta::assert_snapshot!(scratch.run(&["search", "NP|flight", "trees.ptb", "--context", "2"]).ok(), @r"
    trees.ptb:2: Nag-book [NP ako] ng cheap …
    trees.ptb:2: … ako ng [NP cheap , flight] kay Mary …
    trees.ptb:2: … cheap , [flight] kay Mary …
    trees.ptb:2: … flight kay [NP Mary] .
    ");
    assert_eq!(scratch.run(&["search", "NP|flight", "trees.ptb", "--count"]).ok(), "4\n");
    assert_eq!(scratch.run(&["search", "VP", "trees.ptb"]).ok(), "");
    let counts = scratch.run(&["search", "NP|PP|S", "trees.ptb", "--count-by", "label", "--format", "csv"]).ok();
    assert_eq!(counts, "matches,label\n3,NP\n2,PP\n1,S\n");
}

#[test]
fn rows_have_the_text_as_typed_and_its_offsets() {
    let scratch = Scratch::new();
    scratch.write("all.conllu", std::fs::read(sample("taglish.conllu")).unwrap());
    scratch.run(&["search", "NP{switch} > PP{own tl}", "all.conllu", "-o", "found.csv"]).ok();
    insta::assert_snapshot!(scratch.read("found.csv").lines().take(2).collect::<Vec<_>>().join("\n"), @r"
    file,line,record,label,languages,first_word,last_word,start,end,before,text,after
    all.conllu,1,1,NP,en+tl,5,7,26,39,Nag-drive siya papunta sa,bagong office,kahapon.
    ");
}

#[test]
fn raw_text_is_searched_as_its_parse_would_be() {
    let scratch = Scratch::new();
    scratch.write("text.txt", "Nag-order ako ng new phone. Ang bilis ng delivery!\n\nSalamat sa seller\n");
    scratch.run(&["parse", "text.txt", "-o", "parse.json"]).ok();
    let count = |file: &str, threads| {
        scratch.run(&["search", "{switch}", file, "--count-by", "text", "--threads", threads]).ok()
    };
    assert!(count("text.txt", "1").lines().count() > 3);
    assert_eq!(count("text.txt", "1"), count("parse.json", "3"));
}

#[test]
fn a_broken_tree_is_reported_and_the_rest_are_searched() {
    let run = Scratch::new().write("trees.ptb", format!("{TREE}\n(S (X a)\n{TREE}\n")).run(&[
        "search",
        "S",
        "trees.ptb",
        "-c",
    ]);
    assert_eq!(run.stdout, "2\n");
    assert!(run.fails(1).contains("trees.ptb:2:1: "));
}
