//! `parirala score` on posts of several sentences, and on heads, lemmas, tags and languages.

mod common;

use common::{Run, Scratch, sample, shared};
use serde_json::{Value, json};

/// CoNLL-U from sentences of `form/TAG/head/relation` words. A sentence that starts with `¶` opens a post.
fn conllu(sentences: &[&str]) -> String {
    let row = |(word, id): (&str, usize)| {
        let [form, tag, head, relation] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        let (form, lemma) = form.split_once('=').unwrap_or((form, form));
        format!("{id}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\tLang=tl\n")
    };
    let block = |sentence: &&str| {
        let rows: String = sentence.trim_start_matches('¶').split_whitespace().zip(1..).map(row).collect();
        format!("{}{rows}\n", if sentence.starts_with('¶') { "# newpar\n" } else { "" })
    };
    sentences.iter().map(block).collect()
}

const GOLD: [&str; 5] = [
    "¶ mura/ADJ/0/root ang/DET/3/det bag/NOUN/1/nsubj",
    "salamat/INTJ/0/root po/PART/1/discourse",
    "sulit/ADJ/0/root",
    "¶ basag/ADJ/0/root ang/DET/3/det baso/NOUN/1/nsubj",
    "¶ sige/INTJ/0/root",
];
/// The first post with its last two sentences joined.
const JOINED: &str = "salamat/INTJ/0/root po/PART/1/discourse sulit/ADJ/1/conj";

fn run(gold: &[&str], test: &[&str], flags: &[&str]) -> Run {
    let scratch = Scratch::new();
    scratch.write("gold.conllu", conllu(gold)).write("test.conllu", conllu(test));
    scratch.run(&[&["score", "gold.conllu", "test.conllu"], flags].concat())
}

#[track_caller]
fn assert_has(run: Run, expected: Value) {
    let scores: Value = serde_json::from_str(&run.ok()).unwrap();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(scores.get(key), Some(value), "{key} in {scores}");
    }
}

#[test]
fn posts_are_scored_as_wholes_where_sentences_end_elsewhere() {
    let test = [GOLD[0], JOINED, GOLD[3], GOLD[4]].map(|sentence| sentence.trim_start_matches('¶'));
    // Of gold's brackets, [salamat po] is in both, and the test adds [salamat po sulit]. One of two ends is found.
    let expected = json!({
        "sentences": 5, "posts": 3, "gold_brackets": 4, "test_brackets": 5, "found_brackets": 4, "pass_rate": 100.0,
        "sentence_f1": 66.67, "uas_f1": 90.0, "las_f1": 90.0, "lemma_f1": 100.0, "text_changed": 0,
    });
    assert_has(run(&GOLD, &test, &["-f", "json"]), expected);
    assert!(run(&GOLD, &test, &[]).ok().starts_with("Sentences: 5, in 3 posts"));
    let rows = run(&GOLD, &test, &["-f", "csv"]).ok();
    assert_eq!(rows.lines().map(|row| row.split(',').next().unwrap()).collect::<Vec<_>>(), ["sentence", "1", "4", "5"]);
    assert!(run(&GOLD, &test, &["--one-per-line"]).fails(1).contains("fewer trees than gold"));
}

#[test]
fn the_same_sentences_are_scored_one_by_one() {
    let expected = json!({"sentences": 5, "posts": 0, "gold_brackets": 2, "sentence_f1": 100.0});
    assert_has(run(&GOLD, &GOLD, &["-f", "json"]), expected);
    assert_eq!(run(&GOLD, &GOLD, &["-f", "csv"]).ok().lines().count(), 6);
    let short = [GOLD[0], GOLD[2], GOLD[3], GOLD[4]];
    assert!(run(&GOLD, &short, &[]).fails(1).contains("fewer trees than gold; the first that differs is sentence 2"));
}

#[test]
fn gold_without_paragraphs_needs_the_same_sentences() {
    let scratch = Scratch::new();
    scratch.write("gold.conllu", conllu(&GOLD).replace("newpar", "newdoc"));
    scratch.write("test.conllu", conllu(&[GOLD[0], JOINED, GOLD[3], GOLD[4]]));
    assert!(scratch.run(&["score", "gold.conllu", "test.conllu"]).fails(1).contains("fewer trees than gold"));
}

#[test]
fn a_sentence_that_runs_into_the_next_post_is_a_wrong_bracket() {
    let across = "basag/ADJ/0/root ang/DET/3/det baso/NOUN/1/nsubj sige/INTJ/1/discourse";
    let expected = json!({"posts": 3, "gold_brackets": 4, "test_brackets": 5, "sentence_f1": 100.0, "uas_f1": 90.0});
    assert_has(run(&GOLD, &[GOLD[0], GOLD[1], GOLD[2], across, "😂/SYM/0/root"], &["-f", "json"]), expected);
}

#[test]
fn a_post_with_other_letters_scores_nothing_if_its_end_is_known() {
    let changed = GOLD[3].replace("baso", "bote");
    let test = [GOLD[0], JOINED, &changed, GOLD[4]];
    let marked = run(&GOLD, &test, &["-f", "json"]);
    assert!(marked.stderr.contains("the first is sentence 4"), "{}", marked.stderr);
    assert_has(marked, json!({"text_changed": 1, "pass_rate": 66.67}));
    let unmarked = run(&GOLD, &test.map(|sentence| sentence.trim_start_matches('¶')), &[]);
    assert_eq!(unmarked.stdout, "");
    assert!(unmarked.fails(1).contains("basag ang bote"));
}

#[test]
fn heads_relations_and_lemmas_are_scored_by_their_letters() {
    let gold = ["binili=bili/VERB/0/root ko=ako/PRON/1/obj:agent ,/PUNCT/1/punct ang/DET/5/det bag/NOUN/1/nsubj"];
    let test = ["binili=BILI/VERB/0/root ko/PRON/1/obj ang/DET/1/det bag/NOUN/1/obj"];
    assert_has(run(&gold, &test, &["-f", "json"]), json!({"uas_f1": 75.0, "las_f1": 50.0, "lemma_f1": 75.0}));
    let penn = Scratch::new().run(&["score", &sample("taglish.conllu"), &sample("taglish.ptb"), "-f", "json"]);
    assert_has(penn, json!({"bracket_f1": 100.0, "uas_f1": null, "lemma_f1": null, "language_accuracy": null}));
}

#[test]
fn tags_and_languages_are_scored_without_trees() {
    let gold = "Nag-text\tmixed\tVERB\nsi\ttl\tDET\nJoy\ten\tPROPN\nat\ttl\tCCONJ\nwork\ten\tNOUN\n5\tother\tNUM\n";
    let scratch = Scratch::new();
    scratch
        .write("gold.tsv", gold)
        .write("test.tsv", gold.replace("at\ttl\tCCONJ", "at\ten\tADP").replace("Joy\ten", "Joy\ttl"));
    let by_language = json!({
        "tl": {"gold_words": 2, "test_words": 1, "precision": 100.0, "recall": 50.0, "f1": 66.67},
        "en": {"gold_words": 1, "test_words": 2, "precision": 50.0, "recall": 100.0, "f1": 66.67},
        "mixed": {"gold_words": 1, "test_words": 1, "precision": 100.0, "recall": 100.0, "f1": 100.0},
    });
    let expected = json!({"upos_f1": 83.33, "language_accuracy": 75.0, "mixed_f1": 100.0, "bracket_f1": null, "by_language": by_language});
    assert_has(scratch.run(&["score", "gold.tsv", "test.tsv", "--by", "language", "-f", "json"]), expected);
    assert_has(scratch.run(&["score", "gold.tsv", "-f", "json"]), json!({"text_changed": 0, "test_brackets": 0}));
    let [trees, tags] = ["taglish.conllu", "taglish.tsv"].map(sample);
    for files in [[&trees, &tags], [&tags, &trees]] {
        let expected = json!({"upos_f1": 100.0, "language_accuracy": 100.0, "pass_rate": null});
        assert_has(scratch.run(&["score", files[0], files[1], "-f", "json"]), expected);
    }
}

#[test]
fn a_corpuss_own_codes_are_understood() {
    let scratch = Scratch::new();
    scratch.write("gold.tsv", "sige\ttgl\nbye\teng\n5\tuniv\n").write("test.tsv", "sige\ttl\nbye\ten\n5\tother\n");
    assert_has(scratch.run(&["score", "gold.tsv", "test.tsv", "-f", "json"]), json!({"language_accuracy": 100.0}));
}

#[test]
fn predicted_languages_are_never_scored_as_golds() {
    let run = Scratch::new().run(&[
        "score",
        &sample("taglish.ptb"),
        &sample("taglish.conllu"),
        "--by",
        "mixing",
        "-f",
        "json",
    ]);
    assert_has(run, json!({"language_accuracy": null}));
}

#[test]
fn gold_alone_is_parsed_a_post_at_a_time() {
    let scratch = Scratch::new();
    // A full stop in the middle of gold's sentence is one that any parser ends a sentence at.
    let long = "¶ Umuwi/VERB/0/root siya/PRON/1/nsubj ./PUNCT/1/punct Kumain/VERB/1/conj kami/PRON/4/nsubj";
    scratch.write("gold.conllu", conllu(&[GOLD[0], GOLD[1], long]));
    scratch.pipe(&["parse", "-o", "parse.json"], "mura ang bag salamat po\nUmuwi siya . Kumain kami\n").ok();
    let direct = scratch.run(&["score", "gold.conllu"]).ok();
    assert!(direct.starts_with("Sentences: 3, in 2 posts"), "{direct}");
    assert_eq!(direct, scratch.run(&["score", "gold.conllu", "parse.json"]).ok());
    assert_has(
        scratch.run(&["score", "gold.conllu", "--one-per-line", "-f", "json"]),
        json!({"sentences": 3, "posts": 0}),
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_reference_scorers_figures_for_posts_are_ours() {
    let [tool, gold, test] = ["tools/posts.py", "data/social/dev.conllu", "peers/spacy-social-dev.conllu"].map(shared);
    let reference =
        std::process::Command::new("python3").args(["-B", &tool, "--conllu", &test, &gold]).output().unwrap();
    let reference: Value = serde_json::from_slice(&reference.stdout).unwrap();
    let keys =
        "bracket_f1 bracket_precision labelled_f1 pass_rate sentence_f1 word_f1 upos_f1 uas_f1 las_f1 lemma_f1 posts";
    let expected = keys.split(' ').map(|key| (key, reference[key].clone())).collect();
    assert_has(Scratch::new().run(&["score", &gold, &test, "-f", "json"]), expected);
}
