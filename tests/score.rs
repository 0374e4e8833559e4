//! `parirala score`, as a user runs it.

mod common;

use common::{Run, Scratch, sample, shared};
use serde_json::{Value, json};

const GOLD: &str = "\
(S (VERB Kumain) (NP (PRON kami)) (PP (ADP sa) (NP (ADJP (ADJ bago) (PART -ng)) (NOUN mall))) (PUNCT .))
(S (NP (DET The) (NOUN driver)) (VP (VERB was) (ADJP (ADV very) (ADJ late))))
(S (VERB Umuwi) (ADV na) (NP (DET ang) (NOUN bata)))
";

/// Against `GOLD`: one of three brackets and a crossing one; all three, with one label wrong; a flat tree.
const TEST: &str = "\
(S (VP (VERB Kumain) (PRON kami) (ADP sa)) (NP (ADJP (ADJ bago) (PART -ng)) (NOUN mall)) (PUNCT .))
(S (NP (DET The) (NOUN driver)) (VP (AUX was) (ADVP (ADV very) (ADJ late))))
(S (VERB Umuwi) (ADV na) (DET ang) (NOUN bata))
";

fn run(gold: &str, test: &str, flags: &[&str]) -> Run {
    Scratch::new()
        .write("gold.ptb", gold)
        .write("test.ptb", test)
        .run(&[&["score", "gold.ptb", "test.ptb"], flags].concat())
}

fn scores(gold: &str, test: &str) -> Value {
    parsed(&run(gold, test, &["--format", "json"]).ok())
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[track_caller]
fn assert_has(scores: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(scores.get(key), Some(value), "{key} in {scores}");
    }
}

#[track_caller]
fn assert_perfect(scores: &Value) {
    for key in ["pass_rate", "mean_credit", "bracket_f1", "labelled_f1", "exact_match", "no_crossing", "word_f1"] {
        assert_eq!(scores[key], 100.0, "{key} in {scores}");
    }
}

#[test]
fn measures_are_those_worked_out_on_paper() {
    // Brackets: 2 of 3 with 1 spurious, 3 of 3, 0 of 1. Credits: 3/4, 4/4, 1/2. Phrases: 3 + 3 + 1 of 11 and 9.
    let expected = json!({
        "gold_brackets": 7, "test_brackets": 6, "found_brackets": 5, "bracket_precision": 83.33, "bracket_recall": 71.43,
        "bracket_f1": 76.92, "mean_credit": 75.0, "pass_rate": 33.33, "exact_match": 33.33, "labelled_f1": 70.0,
        "no_crossing": 66.67, "mean_crossing": 0.33, "word_f1": 100.0, "upos_f1": 93.33, "sentences": 3, "text_changed": 0,
    });
    assert_has(&scores(GOLD, TEST), expected);
    assert_eq!(parsed(&run(GOLD, TEST, &["--pass", "0.75", "--format", "json"]).ok())["pass_rate"], 66.67);
}

#[test]
fn the_summary_shows_where_a_parser_fails() {
    insta::assert_snapshot!(run(GOLD, TEST, &["--by", "label,length", "--baselines", "--worst", "5"]).ok());
}

#[test]
fn only_the_worst_are_kept() {
    let worst = parsed(&run(GOLD, TEST, &["--worst", "1", "--format", "json"]).ok())["worst"].take();
    assert_eq!(worst.as_array().unwrap().len(), 1);
    assert_has(
        &worst[0],
        json!({"sentence": 1, "missed": [{"label": "PP", "start": 2, "end": 6, "text": "sa bago -ng mall"}]}),
    );
}

#[test]
fn each_sentence_gets_a_row() {
    let csv = run(GOLD, TEST, &["--per-sentence"]).ok();
    assert_eq!(csv, run(GOLD, TEST, &["--format", "csv"]).ok());
    insta::assert_snapshot!(csv);
    let rows: Vec<Value> = run(GOLD, TEST, &["--per-sentence", "--format", "json"]).ok().lines().map(parsed).collect();
    assert_has(
        &rows[2],
        json!({"sentence": 3, "mean_credit": 50.0, "bracket_precision": null, "text": "Umuwi na ang bata"}),
    );
    let formula = "(S (X =1+1) (X ha))";
    assert!(run(formula, formula, &["--per-sentence"]).ok().ends_with(",'=1+1 ha\n"));
}

#[test]
fn breakdowns_by_language_use_golds_languages() {
    let gold = "\
1\tBumili\t_\tVERB\t_\t_\t0\troot\t_\tLang=tl
2\tng\t_\tADP\t_\t_\t4\tcase\t_\tLang=tl
3\tnew\t_\tADJ\t_\t_\t4\tamod\t_\tLang=en
4\tphone\t_\tNOUN\t_\t_\t1\tobj\t_\tLang=en

1\tUmuwi\t_\tVERB\t_\t_\t0\troot\t_\tLang=tl
2\tsi\t_\tDET\t_\t_\t3\tdet\t_\tLang=tl
3\tMary\t_\tPROPN\t_\t_\t1\tnsubj\t_\tLang=en
";
    let scratch = Scratch::new();
    scratch.write("gold.conllu", gold).write("test.txt", "[[Bumili ng] [new phone]]\n[Umuwi [si Mary]]\n");
    let scores =
        parsed(&scratch.run(&["score", "gold.conllu", "test.txt", "--by", "mixing,switch", "-f", "json"]).ok());
    assert_has(&scores["by_mixing"]["mixed"], json!({"sentences": 1, "bracket_f1": 50.0}));
    assert_has(&scores["by_mixing"]["monolingual"], json!({"sentences": 1, "bracket_f1": 100.0}));
    assert_has(&scores["by_switch"]["holds a switch"], json!({"gold_brackets": 1, "test_brackets": 0}));
    assert_has(&scores["by_switch"]["no switch"], json!({"gold_brackets": 2, "test_brackets": 3}));
    assert_eq!(scores["upos_f1"], Value::Null);
}

#[test]
fn the_bootstrap_depends_on_its_seed_alone() {
    let scratch = Scratch::new();
    scratch.write("gold.ptb", GOLD.repeat(20)).write("test.ptb", TEST.repeat(20));
    let compare = |seed| scratch.run(&["score", "gold.ptb", "gold.ptb", "--against", "test.ptb", "--seed", seed]).ok();
    assert_eq!(compare("7"), compare("7"));
    assert_ne!(compare("7").replace("seed 7", "seed 8"), compare("8"));
    insta::assert_snapshot!(compare("7"));

    let alone = parsed(&scratch.run(&["score", "gold.ptb", "test.ptb", "--intervals", "--format", "json"]).ok());
    let [low, high] = [0, 1].map(|end| alone["intervals"]["bracket_f1"][end].as_f64().unwrap());
    assert!(60.0 < low && low < 76.92 && 76.92 < high && high < 90.0, "{low} to {high}");
}

#[test]
fn formats_can_be_mixed() {
    let (scratch, gold) = (Scratch::new(), sample("taglish.conllu"));
    for format in ["ptb", "labelled", "json"] {
        scratch.write("test", scratch.run(&["convert", &gold, "--format", format]).ok());
        assert_perfect(&parsed(&scratch.run(&["score", &gold, "test", "--format", "json"]).ok()));
        assert_perfect(&parsed(&scratch.pipe(&["score", "-", &gold, "--format", "json"], scratch.read("test")).ok()));
    }
}

#[test]
fn gold_alone_is_scored_as_its_parse_would_be() {
    let scratch = Scratch::new();
    let treebank = std::fs::read_to_string(sample("taglish.conllu")).unwrap();
    scratch.write("gold.conllu", treebank.split_inclusive("\n\n").take(6).collect::<String>());
    for (given, format, method) in [
        ("text", "text", None),
        ("words", "tokens", Some("--no-grammar")),
        ("tags", "tagged", None),
        ("tags", "tagged", Some("--thesis")),
    ] {
        let input = scratch.run(&["convert", "gold.conllu", "--format", format]).ok();
        let parse = [&["parse", "--input-format", format, "--one-per-line", "-o", "parse.json"], method.as_slice()];
        scratch.pipe(&parse.concat(), input).ok();
        let direct = scratch.run(&[&["score", "gold.conllu", "--given", given], method.as_slice()].concat()).ok();
        assert_eq!(direct, scratch.run(&["score", "gold.conllu", "parse.json"]).ok(), "{given} {method:?}");
    }
    let from_penn = parsed(&scratch.pipe(&["score", "-", "--by", "mixing", "--format", "json"], GOLD).ok());
    assert_has(&from_penn, json!({"sentences": 3, "text_changed": 0}));
    assert_eq!(from_penn["by_mixing"]["mixed"]["sentences"], 1);
}

#[test]
fn every_parse_scores_100_against_itself() {
    let scratch = Scratch::new();
    let text =
        "Nag-order ako ng bagong case noong isang araw, pero wala pa rin.\n\n😂\n...\nAno (daw)? :) [ha]\nHala\n";
    for method in [&[][..], &["--no-grammar"], &["--thesis"]] {
        for format in ["brackets", "ptb", "json"] {
            scratch.write("parse", scratch.pipe(&[&["parse", "--format", format], method].concat(), text).ok());
            let scores = parsed(&scratch.run(&["score", "parse", "parse", "--format", "json"]).ok());
            for key in ["pass_rate", "mean_credit", "labelled_f1", "exact_match", "no_crossing", "word_f1"] {
                assert_eq!(scores[key], 100.0, "{key} {method:?} {format}");
            }
            assert_eq!(scores["bracket_f1"], if scores["gold_brackets"] == 0 { json!(null) } else { json!(100.0) });
            assert_eq!(scores["upos_f1"], if format == "brackets" { json!(null) } else { json!(100.0) });
        }
    }
}

#[test]
fn layout_and_wrappers_make_no_difference() {
    let plain = "(S (VERB Uwi) (NP (DET ang) (NOUN bata)))";
    for other in [
        "( (S (VERB Uwi)\n     (NP (DET ang)\n         (NOUN bata))) )",
        "(ROOT (S (VERB Uwi) (NP (DET ang) (NOUN bata))))",
        "(TOP (S (VERB Uwi) (NP (DET ang) (NOUN bata))))",
        "(S Uwi (NP ang bata))",
    ] {
        assert_perfect(&scores(plain, other));
    }
}

#[test]
fn traces_and_the_phrases_they_empty_count_nowhere() {
    let scores = scores("(S (NP-SBJ (-NONE- *PRO*)) (VP (VERB I-send) (PRON mo)))", "(S (VP (VERB I-send) (PRON mo)))");
    assert_has(&scores, json!({"gold_words": 2, "labelled_f1": 100.0, "text_changed": 0}));
}

#[test]
fn function_tags_are_no_part_of_a_label() {
    let tree = |label: &str| format!("(S ({label} (DET ang) (NOUN bata)) (VERB umuwi))");
    assert_perfect(&scores(&tree("NP-SBJ=1"), &tree("NP")));
    assert_eq!(scores(&tree("-LRB-"), &tree("-NONE-"))["labelled_f1"], 50.0);
}

#[test]
fn a_leaf_with_two_words_keeps_both() {
    let scores = scores("(PP (ADP sa) (NP (PROPN Quezon City)))", "(PP (ADP sa) (NP (PROPN Quezon) (PROPN City)))");
    assert_has(&scores, json!({"gold_words": 3, "bracket_f1": 100.0}));
}

#[test]
fn a_broken_tree_is_named_and_spoils_no_other() {
    let broken = GOLD.replacen("(NOUN driver))", "(NOUN driver)", 1);
    let in_test = run(GOLD, &broken, &["--format", "json"]);
    assert_has(&parsed(&in_test.stdout), json!({"sentences": 3, "pass_rate": 66.67, "found_brackets": 4}));
    assert!(in_test.fails(1).contains("test.ptb:2:1: "));

    let in_gold = run(&broken, GOLD, &["--format", "json"]);
    assert_has(&parsed(&in_gold.stdout), json!({"sentences": 2, "pass_rate": 100.0}));
    assert!(in_gold.fails(1).contains("gold.ptb:2:1: "));
}

#[test]
fn other_words_are_scored_by_their_letters() {
    let gold = "(PP (ADP sa) (NP (NP (ADJ bago) (PART -ng)) (NOUN phone)))";
    let unsplit = scores(gold, "(PP (ADP SA) (NP (ADJ bagong) (NOUN phone)))");
    assert_has(
        &unsplit,
        json!({"bracket_precision": 100.0, "bracket_recall": 50.0, "word_f1": 57.14, "text_changed": 0}),
    );
    let tree = |host: &str| format!("(PP (ADP sa) (NP (NP (ADV {host}) (PART -ng)) (NOUN Lunes)))");
    assert_perfect(&scores(&tree("noon"), &tree("noo")));
}

#[test]
fn a_tree_with_other_letters_scores_nothing_and_stays() {
    let changed = run(GOLD, &GOLD.replace("driver", "rider"), &["--format", "json"]);
    assert!(changed.stderr.contains("sentence 2\n  gold.ptb:2: The driver"), "{}", changed.stderr);
    let expected =
        json!({"text_changed": 1, "pass_rate": 66.67, "found_brackets": 4, "gold_brackets": 7, "test_brackets": 8});
    assert_has(&parsed(&changed.ok()), expected);

    let failed_parse = GOLD.replace(GOLD.lines().nth(1).unwrap(), "(())");
    assert_has(&scores(GOLD, &failed_parse), json!({"text_changed": 1, "sentences": 3, "bracket_recall": 57.14}));
}

#[test]
fn a_missing_or_extra_tree_is_an_error_that_names_the_sentence() {
    for lost in 0..3 {
        let mut lines: Vec<&str> = GOLD.lines().collect();
        lines.remove(lost);
        let short = lines.join("\n");
        for (outcome, count) in [(run(GOLD, &short, &[]), "fewer"), (run(&short, GOLD, &[]), "more")] {
            assert_eq!(outcome.stdout, "");
            let expected =
                format!("test.ptb: it has {count} trees than gold; the first that differs is sentence {}\n", lost + 1);
            assert!(outcome.stderr.contains(&expected), "{}", outcome.stderr);
            outcome.fails(1);
        }
    }
}

#[test]
fn punctuation_is_known_by_its_characters_and_not_its_tag() {
    let gold = "(S (INTJ Ay) (NP (DET ang) (NOUN init)) (PUNCT ...))";
    assert_perfect(&scores(gold, "(S (INTJ Ay) (NP (DET ang) (NOUN init) (NOUN ...)))"));
}

#[test]
fn trees_with_nothing_to_score_say_so() {
    let doubled = "(NP (NP (DET ang) (NOUN bata)))";
    assert_eq!(scores(doubled, doubled)["labelled_f1"], 100.0);
    assert_eq!(scores(doubled, "(NP (DET ang) (NOUN bata))")["labelled_f1"], 66.67);

    let text = run("(INTJ Hala)", "(INTJ Hala)", &["--intervals", "--by", "label,length", "--baselines"]).ok();
    assert!(text.contains("no brackets to score") && !text.contains("NaN"), "{text}");
    assert_has(&scores("(INTJ Hala)", "(INTJ Hala)"), json!({"bracket_f1": null, "pass_rate": null, "word_f1": 100.0}));
}

#[test]
fn a_tree_50_000_deep_is_scored() {
    let right = "(S (X a) ".repeat(50_000) + "(X a)" + &")".repeat(50_000);
    let left = "(S ".repeat(50_000) + "(X a)" + &" (X a))".repeat(50_000);
    let crossed = parsed(&run(&right, &left, &["--worst", "1", "--by", "label", "--format", "json"]).ok());
    assert_has(&crossed, json!({"bracket_f1": 0.0, "mean_crossing": 49_999.0}));
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    assert!(run(GOLD, TEST, &["--pass", "80"]).fails(2).contains("from 0 to 1"));
    assert!(run(GOLD, TEST, &["--thesis"]).fails(2).contains("--thesis"));
    assert!(run(GOLD, TEST, &["-f", "text", "-o", "gold.ptb"]).fails(2).contains("also the output"));
    assert!(run("", "", &[]).fails(1).contains("gold.ptb: it has no trees"));
    let scratch = Scratch::new();
    let message = scratch.run(&["score", &sample("taglish.ptb"), &sample("taglish.txt")]).fails(1);
    assert!(message.contains("taglish.txt:1: expected trees") && message.lines().count() == 1, "{message}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_reference_scorers_figures_are_ours() {
    let names = ["data/taglish/dev.ptb", "peers/udpipe-dev.ptb", "data/expected/udpipe-dev-score.json"];
    let [gold, test, expected] = names.map(shared);
    let expected = parsed(&std::fs::read_to_string(expected).unwrap());
    assert_has(&parsed(&Scratch::new().run(&["score", &gold, &test, "--format", "json"]).ok()), expected);
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_penn_treebank_scores_100_against_itself() {
    let stories = shared("data/penn/natural-stories.ptb");
    let scores = parsed(&Scratch::new().run(&["score", &stories, &stories, "--format", "json"]).ok());
    assert_perfect(&scores);
    assert_eq!(scores["sentences"], 485);
}
