//! The built-in Spanish-English model, and the messages that lead to it.

mod common;

use std::fs;

use common::{Scratch, shared};
use parirala::{Grammar, Options, Parser, Word};
use serde_json::Value;

const CARD: &str = include_str!("../grammars/es-en/README.md");
const TAGALOG: &str = "hindi ko alam kung bakit wala pa siya dito kasi ang sabi niya maaga siyang darating\n";

fn words(text: &str) -> Vec<Word> {
    let options = Options { grammar: Some(Grammar::find("es-en").unwrap()), one_per_line: true, ..Options::default() };
    Parser::new(options).unwrap().parse(text).unwrap().remove(0).words
}

fn each(text: &str, field: impl Fn(&Word) -> Option<&str>) -> String {
    words(text).iter().map(|word| field(word).unwrap()).collect::<Vec<_>>().join(" ")
}

fn json(scratch: &Scratch, args: &[&str]) -> Value {
    serde_json::from_str(&scratch.run(&[args, &["--format", "json"]].concat()).ok()).unwrap()
}

#[test]
fn both_models_are_listed() {
    let list = Scratch::new().run(&["grammar", "--list"]).ok();
    assert_eq!(
        list.lines().map(|row| row.split(' ').next().unwrap()).collect::<Vec<_>>(),
        ["name", "taglish", "es-en"]
    );
    assert_eq!(list.matches("CC BY-SA 4.0").count(), 2);
}

#[test]
fn it_gives_languages_tags_and_lemmas_with_or_without_accents() {
    for text in ["mi mamá compró the cheapest tickets", "mi mama compro the cheapest tickets"] {
        assert_eq!(each(text, |word| word.lang.as_deref()), "es es es en en en");
        assert_eq!(each(text, |word| word.pos.as_deref()), "DET NOUN VERB DET ADJ NOUN");
        assert!(each(text, |word| word.lemma.as_deref()).ends_with("comprar the cheap ticket"));
    }
}

#[test]
fn odd_spellings_are_not_mixed_words() {
    assert!(!each("I sent you a txt lmfao", |word| word.lang.as_deref()).contains("mixed"));
}

#[test]
fn a_word_of_both_languages_makes_no_switch() {
    assert_eq!(each("no we sold the boat", |word| word.lang.as_deref()), "en en en en en");
    assert_eq!(each("no ya vendimos el bote", |word| word.lang.as_deref()), "es es es es es");
}

#[test]
fn repairs_and_fillers_get_their_relations() {
    let text = "um we went to the the playa";
    let parsed = json(&Scratch::new(), &["parse", "--grammar", "es-en", "--text", text]);
    let relations: Vec<_> = parsed["words"].as_array().unwrap().iter().map(|word| &word["relation"]).collect();
    assert_eq!(relations, ["discourse", "nsubj", "root", "case", "reparandum", "det", "obl"]);
    assert_eq!(parsed["words"][4]["head"], 5, "a repeated word depends on its repair");
}

#[test]
fn contractions_and_attached_pronouns_are_words_with_their_own_offsets() {
    for (text, expected) in [
        ("¿Vienes del cine o vas al parque?", "¿ Vienes de l cine o vas a l parque ?"),
        ("¡Dímelo ya!", "¡ Dí me lo ya !"),
        ("dimelo y dame el tomate", "di me lo y da me el tomate"),
        ("quiero explicárselo al abuelo", "quiero explicár se lo a l abuelo"),
    ] {
        assert_eq!(each(text, |word| Some(&word.form)), expected);
        for Word { form, range_char, .. } in words(text) {
            assert_eq!(text.chars().skip(range_char.start as usize).take(range_char.len()).collect::<String>(), form);
        }
    }
    assert_eq!(each("del", |word| Some(&word.normal)), "de el");
}

#[test]
fn a_message_names_the_built_in_grammar_that_fits() {
    let scratch = Scratch::new();
    scratch.write("untagged.tsv", "la\tes\ncasa\tes\nis\ten\ngrande\tes\n").write("basque.tsv", "etxea\teu\nda\teu\n");
    scratch.write("tagged.tsv", "la\tes\tDET\ncasa\tes\tNOUN\ngrande\tes\tADJ\n");
    for file in ["untagged.tsv", "tagged.tsv"] {
        assert!(scratch.run(&["parse", file]).fails(1).contains("the built-in grammar `es-en` fits"));
    }
    assert!(!scratch.run(&["parse", "basque.tsv"]).fails(1).contains("built-in"));

    let spanish = "los vecinos llegaron ayer con sus hijos y nos trajeron una bolsa llena de naranjas del huerto";
    assert!(scratch.run(&["metrics", "--text", spanish]).fails(1).contains("`es-en` fits"));
    assert!(!scratch.run(&["metrics", "--text", "мы вчера долго гуляли по городу"]).fails(1).contains("built-in"));

    // Raw text is refused if most of it is in other languages, and gets a note if some is.
    for (english, status) in [(0, 1), (3, 0)] {
        let text = "I think that we should all go home now and get some sleep\n".repeat(english) + TAGALOG;
        let run = scratch.pipe(&["metrics", "--grammar", "es-en"], text);
        assert!(run.status == Some(status) && run.stderr.contains("`taglish` fits"), "{run:?}");
    }
}

/// Each figure is at most half a point below that in the card's row.
#[track_caller]
fn assert_documented(name: &str, measured: f64) {
    let row = CARD.lines().find(|line| line.starts_with(&format!("| {name} |"))).unwrap();
    let documented: f64 = row.split('|').nth(2).unwrap().trim().parse().unwrap();
    assert!(measured >= documented - 0.5, "{name}: measured {measured}, but the card says {documented}");
}

#[test]
#[ignore = "needs ../shared"]
fn checked_trees_of_speech() {
    let gold = shared("data/spanish-english/dev.conllu");
    let scores = json(&Scratch::new(), &["score", &gold, "--grammar", "es-en", "--one-per-line"]);
    for (name, key) in
        [("Bracket F1", "bracket_f1"), ("UPOS F1", "upos_f1"), ("UAS", "uas_f1"), ("Languages", "language_accuracy")]
    {
        assert_documented(name, scores[key].as_f64().unwrap());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn languages_of_tweets() {
    let (mut right, mut all) = (0, 0);
    for tweet in fs::read_to_string(shared("data/transcripts/lince-es-en.conll")).unwrap().trim().split("\n\n") {
        let gold: Vec<_> = tweet.lines().filter_map(|line| line.split_once('\t')).collect();
        let (found, mut start) = (words(&gold.iter().map(|word| word.0).collect::<Vec<_>>().join(" ")), 0);
        for (form, label) in gold {
            if let Some((_, language)) = [("lang1", "en"), ("lang2", "es")].iter().find(|known| known.0 == label) {
                let word = found.iter().find(|word| word.range_char.start == start);
                right += u32::from(word.is_some_and(|word| word.lang.as_deref() == Some(language)));
                all += 1;
            }
            start += form.chars().count() as u32 + 1;
        }
    }
    let accuracy = 100.0 * f64::from(right) / f64::from(all);
    assert!(accuracy >= 97.0, "{accuracy}");
    assert_documented("Languages in tweets", accuracy);
}

#[test]
#[ignore = "needs ../shared"]
fn bare_words_give_the_measures_of_a_labelled_conversation() {
    let (scratch, labelled) = (Scratch::new(), shared("data/transcripts/miami-words.csv"));
    scratch.run(&["convert", &labelled, "--format", "text", "-o", "bare.txt"]).ok();
    let both = |command| {
        let bare = [command, "bare.txt", "--grammar", "es-en", "--one-per-line", "--running-text"];
        [json(&scratch, &[command, &labelled, "--rename", "eng=en,spa=es"]), json(&scratch, &bare)]
    };
    let assert_near =
        |name, [own, ours]: [f64; 2], margin| assert!((own - ours).abs() <= margin, "{name}: {own}, {ours}");
    let (metrics, matrix) = (both("metrics"), both("matrix"));
    for name in ["m_index", "i_index"] {
        assert_near(name, metrics.each_ref().map(|measures| measures[name].as_f64().unwrap()), 0.02);
    }
    // These shares rest on 49 to 156 utterances, and are only as near as the card says.
    for (name, margin) in [("singleton", 0.11), ("system_morpheme", 0.21), ("word_majority", 0.05)] {
        let spanish_share = |matrix: &Value| {
            let [spanish, english] =
                ["es", "en"].map(|code| matrix["methods"][name]["languages"][code].as_f64().unwrap());
            spanish / (spanish + english)
        };
        assert_near(name, matrix.each_ref().map(spanish_share), margin);
    }
}
