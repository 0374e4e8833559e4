//! `learn`, on the sample corpus.

mod common;

use std::fs;

use common::{Scratch, sample};
use serde_json::Value;

fn learn(scratch: &Scratch, file: &str, flags: &[&str]) -> String {
    let run = scratch.run(&[&["learn", file, "-o", "g"], flags].concat());
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stderr
}

fn score(scratch: &Scratch, gold: &str, flags: &[&str], measure: &str) -> f64 {
    let json = scratch.run(&[&["score", gold, "--format", "json"], flags].concat()).ok();
    serde_json::from_str::<Value>(&json).unwrap()[measure].as_f64().unwrap()
}

fn sample_text(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

#[test]
fn a_grammar_parses_its_own_treebank_from_raw_text() {
    let (scratch, gold) = (Scratch::new(), sample("taglish.conllu"));
    let report = learn(&scratch, &gold, &["--dev", &gold, "--licence", "CC0", "--credit", "the sample"]);
    assert!(report.lines().filter(|line| line.starts_with("pass ")).count() > 5, "{report}");
    for measure in ["labelled_f1", "upos_f1", "word_f1", "las_f1"] {
        assert!(score(&scratch, &gold, &["--grammar", "g"], measure) > 85.0, "{measure}\n{report}");
    }
    let card = scratch.run(&["grammar", "g"]).ok();
    assert!(["CC0", "the sample", "taglish.conllu", "Kept pass"].iter().all(|fact| card.contains(fact)), "{card}");
}

#[test]
fn the_seed_alone_decides_the_file() {
    let scratch = Scratch::new();
    let [one, two, reseeded] = [["--threads", "1"], ["--threads", "2"], ["--seed", "2"]].map(|flags| {
        learn(&scratch, &sample("taglish.conllu"), &[&flags[..], &["--passes", "2"]].concat());
        fs::read(scratch.path("g")).unwrap()
    });
    assert!(one == two && one[..5000] != reseeded[..5000]);
}

#[test]
fn any_languages_tags_and_labels_are_learned() {
    let scratch = Scratch::new();
    scratch.write("own.ptb", sample_text("taglish.ptb").replace("(NP", "(Thing").replace("(NOUN", "(Name"));
    learn(&scratch, "own.ptb", &["--passes", "30"]);
    let tree = scratch.run(&["parse", "--grammar", "g", "-f", "ptb", &sample("taglish.txt")]).ok();
    assert!(tree.contains("(Thing (Name ") && !tree.contains("(NP"), "{tree}");

    scratch.write(
        "own.conllu",
        sample_text("taglish.conllu").replace("Lang=tl", "Lang=ceb").replace("Lang=en", "Lang=es"),
    );
    learn(&scratch, "own.conllu", &["--passes", "1"]);
    let tagged = scratch.run(&["parse", "--grammar", "g", "-f", "tagged", "--text", "ang meeting"]).ok();
    assert!(tagged.contains("ang\tceb") && tagged.contains("meeting\tes"), "{tagged}");
}

#[test]
fn paragraphs_teach_any_pair_where_sentences_end() {
    let scratch = Scratch::new();
    let treebank = sample_text("taglish.conllu").replace("Lang=tl", "Lang=ceb").replace("Lang=en", "Lang=es");
    let marked = |(index, block)| format!("{}{block}", if index % 7 == 0 { "# newpar\n" } else { "" });
    scratch
        .write("posts.conllu", treebank.repeat(2).split_inclusive("\n\n").enumerate().map(marked).collect::<String>());
    learn(&scratch, "posts.conllu", &["--passes", "25"]);
    let lines: Vec<String> = sample_text("taglish.txt").lines().take(3).map(|line| line.replace('.', "")).collect();
    let parsed = scratch.run(&["parse", "--grammar", "g", "-f", "text", "--text", &lines.join(" ")]).ok();
    assert_eq!(parsed.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn plain_brackets_and_plain_tags_each_give_a_grammar() {
    let (scratch, gold) = (Scratch::new(), sample("taglish.conllu"));
    scratch.write("corrected.txt", scratch.run(&["convert", &gold, "-f", "brackets"]).ok());
    assert!(learn(&scratch, "corrected.txt", &[]).contains("tagged by the built-in"));
    assert!(score(&scratch, &gold, &["--grammar", "g"], "bracket_f1") > 80.0);

    assert!(learn(&scratch, &sample("taglish.tsv"), &[]).contains("induced"));
    assert!(score(&scratch, &gold, &["--grammar", "g"], "bracket_f1") > 35.0);
}

#[test]
fn plain_text_or_word_lists_teach_a_new_pair() {
    let scratch = Scratch::new();
    scratch.write("es.txt", "Quiero comprar una casa grande.\nLa casa de mi madre es bonita.\n");
    scratch.write("en.txt", "We walk through the weekend market.\nThe weather was worth the wait.\n");
    scratch.write("es.csv", "Word;Count\nquiero;7\nuna;30\ncasa;9\n").write("en.list", "the\r\nWeekend\r\nmarket\r\n");
    for (flag, spanish, english) in [("--sample", "es=es.txt", "en=en.txt"), ("--words", "es=es.csv", "en=en.list")] {
        scratch.run(&["learn", flag, spanish, flag, english, "-o", "g"]).ok();
        let tagged =
            scratch.run(&["parse", "--grammar", "g", "-f", "tagged", "--text", "Quiero una weekend market"]).ok();
        let languages: Vec<&str> = tagged.lines().filter_map(|line| line.split('\t').nth(1)).collect();
        assert_eq!(languages, ["es", "es", "en", "en"], "{flag}");
    }
    scratch.run(&["learn", "--from", "builtin", "--words", "es=es.csv", "-o", "g"]).ok();
    let tagged = scratch.run(&["parse", "--grammar", "g", "-f", "tagged", "--text", "quiero quiero quiero"]).ok();
    assert!(tagged.starts_with("quiero\tes"), "{tagged}");
}

#[test]
fn refining_takes_in_corrections_and_keeps_the_rest() {
    let scratch = Scratch::new();
    let corrections = "[[Pumunta kami] [sa palengke]]\n[[Bumili kami] [ng gulay]]\n[[Umuwi kami] [sa probinsya]]\n";
    scratch.write("corrected.txt", corrections);
    learn(&scratch, "corrected.txt", &["--from", "builtin"]);
    let parse = |flags: &[&str]| scratch.run(&[&["parse", "--text", "Pumunta kami sa palengke"], flags].concat()).ok();
    assert_eq!(parse(&[]), "[Pumunta kami [sa palengke]]\n");
    assert_eq!(parse(&["--grammar", "g"]), "[[Pumunta kami] [sa palengke]]\n");
    let [before, after] =
        [&[][..], &["--grammar", "g"]].map(|flags| score(&scratch, &sample("taglish.conllu"), flags, "bracket_f1"));
    assert!(after > before - 1.5, "{before} fell to {after}");

    let refined = fs::read(scratch.path("g")).unwrap();
    assert!(scratch.run(&["learn", "corrected.txt", "--from", "g", "-o", "g"]).fails(2).contains("also the output"));
    assert!(fs::read(scratch.path("g")).unwrap() == refined);
}

#[test]
fn a_pruned_grammar_parses_and_says_so() {
    let scratch = Scratch::new();
    let gold = sample("taglish.conllu");
    learn(&scratch, &gold, &["--prune", "0.5", "--passes", "20"]);
    assert!(scratch.run(&["grammar", "g"]).ok().contains("Pruned 50%"));
    assert!(score(&scratch, &gold, &["--grammar", "g"], "bracket_f1") > 70.0);
    assert!(scratch.run(&["learn", &gold, "--prune", "60", "-o", "h"]).fails(2).contains("from 0 to 0.9"));
}

#[test]
fn unusable_material_is_refused_and_nothing_is_written() {
    let scratch = Scratch::new();
    scratch
        .write("empty.conllu", "")
        .write("one.ptb", "(S (VERB Tara) (ADV na))\n")
        .write("marks.ptb", "(X (PUNCT !))\n".repeat(10));
    scratch
        .write("penn.ptb", "(S (NP (PRP We)) (VP (VBD left)))\n")
        .write("broken.ptb", "(S (VERB Tara))\n(S (VERB Tara)))\n");
    let gold = sample("taglish.ptb");
    for (files, cause) in [
        (&["empty.conllu"][..], "empty.conllu: there are no words"),
        (&["one.ptb"], "at least 10 sentences"),
        (&["marks.ptb"], "nothing but punctuation"),
        (&[&gold, "penn.ptb"], "penn.ptb:1: its tags (PRP VBD"),
        (&[&gold, "broken.ptb"], "broken.ptb:2"),
        (&[&gold, "--dev", &sample("taglish.tsv")], "has no tree"),
    ] {
        let message = scratch.run(&[&["learn", "-o", "g"], files].concat()).fails(1);
        assert!(message.contains(cause), "{message}");
        assert!(!scratch.path("g").exists());
    }
}

#[test]
fn silver_trees_of_the_same_words_vote() {
    let scratch = Scratch::new();
    let tree = |is_left: bool| match is_left {
        true => "(S (NP (NOUN zeta) (NOUN kappa)) (NOUN omega))\n",
        false => "(S (NOUN zeta) (NP (NOUN kappa) (NOUN omega)))\n",
    };
    for (is_left, expected) in [(true, "[[zeta kappa] omega]\n"), (false, "[zeta [kappa omega]]\n")] {
        scratch.write("first.ptb", tree(!is_left)).write("others.ptb", tree(is_left).repeat(7));
        learn(&scratch, &sample("taglish.conllu"), &["--silver", "first.ptb", "--silver", "others.ptb"]);
        assert_eq!(scratch.run(&["parse", "--grammar", "g", "--text", "zeta kappa omega"]).ok(), expected);
    }
}

#[test]
fn each_monolingual_treebank_is_given_its_language() {
    let scratch = Scratch::new();
    let treebank = |words: [&str; 3]| {
        let [article, noun, verb] = words;
        format!("(S (NP (DET {article}) (NOUN {noun})) (VP (VERB {verb})))\n").repeat(10)
    };
    scratch.write("de.ptb", treebank(["der", "Hund", "schläft"])).write("fr.ptb", treebank(["le", "chat", "dort"]));
    scratch.run(&["learn", "--treebank", "de=de.ptb", "--treebank", "fr=fr.ptb", "--passes", "1", "-o", "g"]).ok();
    let tagged = scratch.run(&["parse", "--grammar", "g", "--format", "tagged", "--text", "le chat schläft"]).ok();
    assert_eq!(tagged.lines().filter_map(|line| line.split('\t').nth(1)).collect::<Vec<_>>(), ["fr", "fr", "de"]);
    scratch.run(&["learn", "--treebank", "de=de.ptb", "-o", "de.ptb"]).fails(2);
}
