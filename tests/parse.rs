//! `parse` with the built-in model, as people run it.

mod common;

use common::{Scratch, sample};
use parirala::sentence::Kind;
use parirala::{Item, Need, Parser, Record, Sentence};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

fn parse(text: &str) -> Sentence {
    Parser::builtin().unwrap().one_per_line(true).parse(text).unwrap().remove(0)
}

fn tags(text: &str) -> Vec<String> {
    parse(text).words.iter().map(|word| word.pos.as_ref().unwrap().to_string()).collect()
}

fn languages(text: &str) -> String {
    parse(text).words.iter().map(|word| word.lang.as_deref().unwrap()).collect::<Vec<_>>().join(" ")
}

/// Each phrase as its label and its words, without decorative emoji.
fn phrases(text: &str) -> Vec<String> {
    let sentence = parse(text);
    let describe = |phrase: &parirala::Phrase| {
        let words = sentence.words[phrase.words()].iter().filter(|word| word.kind != Kind::Emoji);
        words.fold(phrase.label.as_deref().unwrap().to_owned(), |text, word| text + " " + &word.form)
    };
    sentence.tree.as_ref().unwrap().phrases().iter().map(describe).collect()
}

#[test]
fn raw_taglish_gets_words_languages_tags_and_labelled_phrases() {
    let text = "Bumili siya ng bagong laptop sa mall.";
    assert_eq!(languages(text), "tl tl tl tl tl en tl en other");
    assert_eq!(tags(text), ["VERB", "PRON", "ADP", "ADJ", "PART", "NOUN", "ADP", "NOUN", "PUNCT"]);
    for phrase in ["NP siya", "ADJP bago -ng", "PP sa mall", "S Bumili siya ng bago -ng laptop sa mall ."] {
        assert!(phrases(text).contains(&phrase.into()), "{phrase} is not in {:?}", phrases(text));
    }
}

fn sentences(text: &str) -> Vec<String> {
    Parser::builtin().unwrap().parse(text).unwrap().into_iter().map(|sentence| sentence.text).collect()
}

#[test]
fn punctuation_is_evidence_of_a_sentence_end_and_not_the_rule() {
    for expected in [
        &["maganda yung tela", "mabilis dumating", "salamat seller"][..],
        &["Umorder ako ng 2 pcs. pero isa lang ang dumating"],
        &["Sira ang charger,", "hindi ko na ito gagamitin."],
        &["Mabagal ang delivery,", "dalawang linggo akong naghintay."],
        &["Sabi ni Sen. Cruz, P1,500.50 daw.", "Totoo ba?"],
        &["Ang ganda ni Niño. 😂", "(Sulit talaga.)", "\"Salamat,\" sabi niya."],
    ] {
        assert_eq!(sentences(&expected.join(" ")), expected);
    }
}

#[test]
fn a_line_break_ends_a_sentence_but_not_inside_a_phrase() {
    assert_eq!(sentences("maganda\nmura"), ["maganda", "mura"]);
    assert_eq!(sentences("ang ganda<br />sulit"), ["ang ganda", "sulit"]);
    assert_eq!(sentences("pumunta kami sa\nmall kahapon").len(), 1);
}

#[test]
fn a_line_that_stays_one_tree_has_its_sentences_under_the_top() {
    let found = phrases("maganda yung tela mabilis dumating salamat seller");
    assert!(
        found[0].starts_with("TOP ") && found.iter().any(|phrase| phrase.ends_with("P mabilis dumating")),
        "{found:?}"
    );
    let arcs = parse("maganda yung tela salamat seller").dependencies.unwrap().arcs;
    assert_eq!(
        [(arcs[0].head, &*arcs[0].relation), (arcs[3].head, &*arcs[3].relation)],
        [(None, "root"), (Some(0), "parataxis")]
    );
}

#[test]
fn a_long_record_is_cut_as_short_ones_are() {
    let post = ["Bumili ako ng bagong laptop.", "Mabilis dumating ang order ko."];
    assert!(sentences(&[post.join(" ").as_str(); 1000].join(" ")) == post.repeat(1000));
}

#[test]
fn a_long_record_comes_in_parts_even_with_no_space() {
    let (text, mut parts) = ("😂🔥".repeat(30_000), Vec::new());
    let record = Item::Text(Record { text: text.clone(), ..Record::default() });
    let take = |part: Vec<parirala::Result<Sentence>>| {
        parts.push(part.into_iter().map(|sentence| sentence.unwrap().text).collect::<String>());
        Ok(())
    };
    Parser::builtin().unwrap().worker().complete_in_parts(vec![Ok(record)], Need::Words, take).unwrap();
    assert!(parts.len() == 2 && parts.concat() == text);
}

#[test]
fn adjectives_are_adjectives_and_a_lone_word_gives_its_label() {
    assert_eq!(tags("maganda ang tela")[0], "ADJ");
    assert_eq!(phrases("Defective."), ["ADJP Defective ."]);
}

#[test]
fn heads_come_with_our_own_tree_and_with_a_given_one() {
    let heads = |flags: &[&str], input: &str| {
        let json = Scratch::new().pipe(&[&["parse", "-f", "json"], flags].concat(), input).ok();
        let words = serde_json::from_str::<Value>(&json).unwrap()["words"].take();
        words
            .as_array()
            .unwrap()
            .iter()
            .map(|word| format!("{} {}", word["head"], word["relation"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(heads(&[], "Nasira ang battery"), ["null \"root\"", "2 \"det\"", "0 \"nsubj\""]);
    assert!(heads(&["--input-format", "brackets"], "[[Nasira ang] battery]")[1].starts_with("0 "));
}

#[test]
fn the_linker_splits_only_where_it_is_one() {
    let forms = |text| parse(text).words.iter().map(|word| word.form.as_str()).collect::<Vec<_>>().join("|");
    assert_eq!(forms("walang bagong phone ngayong week"), "wala|-ng|bago|-ng|phone|ngayon|-ng|week");
    assert_eq!(forms("strong lang ang gulong sa meeting"), "strong|lang|ang|gulong|sa|meeting");
}

#[test]
fn context_decides_a_words_language() {
    assert_eq!(languages("May meeting at may exam ako"), "tl en tl tl en tl");
    assert_eq!(languages("You may sit at the back"), "en en en en en en");
    assert_eq!(languages("See you at noon"), "en en en en");
    assert_eq!(languages("I already ate"), "en en en");
    assert!(!languages("I'm gonna sleep").contains("tl"));
    assert_eq!(languages("mura at matibay at the same time"), "tl tl tl en en en en");
    for word in ["nakakamiss", "magdradrive", "finollow", "i-send", "nag-drive"] {
        assert_eq!(languages(&format!("{word} na")), "mixed tl", "{word}");
    }
}

#[test]
fn odd_spellings_are_tagged_as_ordinary_ones() {
    for (typed, ordinary) in [
        ("grabeeee ang init ngayon", "grabe ang init ngayon"),
        ("GRABE ang init ngayon", "grabe ang init ngayon"),
        ("ang INIT ngayon", "ang init ngayon"),
        ("GRABE ANG INIT NGAYON", "grabe ang init ngayon"),
        ("d2 n aq", "dito na ako"),
        ("hahahaha ang saya", "haha ang saya"),
        ("nasa kulu\u{AD}ngan siya", "nasa kulungan siya"),
        ("Nag-cafe\u{301} kami sa Bin\u{303}an", "Nag-café kami sa Biñan"),
    ] {
        assert_eq!(tags(typed), tags(ordinary), "{typed}");
    }
}

#[test]
fn emoji_and_white_space_leave_the_brackets_alone() {
    let plain = phrases("Proud ako sa mga bagong graduate natin");
    assert_eq!(phrases("🎉 Proud ako 👍🏽🇵🇭 sa mga bagong 👩‍💻 graduate natin :)"), plain);
    assert_eq!(phrases(" Proud  ako\tsa mga\u{A0}bagong graduate natin "), plain);
}

#[test]
fn a_posts_handles_links_and_hashtags_hang_from_the_top() {
    let below_top = |text| phrases(text).split_off(1);
    let framed = below_top("@ana @ben pumunta kami sa mall . https://example.com/a #sale");
    assert!(framed.contains(&"PP sa mall".into()) && !framed.join(" ").contains(['@', '#', '/']), "{framed:?}");
    assert!(below_top("Nagpadala ako ng regalo kay @ana").contains(&"PP kay @ana".into()));
}

#[test]
fn a_detached_prefix_stays_with_its_stem() {
    assert!(phrases("nag download ako ng app").iter().any(|phrase| phrase.ends_with(" nag download")));
}

#[test]
fn a_very_long_sentence_keeps_every_word() {
    let clause = "tapos nag-chat siya na late daw ";
    let sentence = parse(&clause.repeat(5_000));
    assert!(sentence.words.iter().map(|word| word.form.as_str()).eq(clause.split_whitespace().cycle().take(30_000)));
    assert_eq!(sentence.words[29_996].pos.as_deref(), Some("PRON"));
}

#[test]
fn neither_threads_nor_neighbours_change_a_parse() {
    let text = std::fs::read_to_string(sample("taglish.txt")).unwrap();
    let run = |threads, text: &str| {
        Scratch::new().pipe(&["parse", "--one-per-line", "-f", "ptb", "--threads", threads], text).ok()
    };
    let once = run("1", &text);
    assert_eq!(run("3", &text.repeat(30)), once.repeat(30));
    assert_eq!(run("1", text.lines().nth(7).unwrap()).trim_end(), once.lines().nth(7).unwrap());
}

#[test]
fn given_annotation_is_kept() {
    let scratch = Scratch::new();
    let json = scratch.pipe(&["parse", "--input-format", "tagged", "-f", "json"], "ang\ten\tVERB\nbahay\ttl\n").ok();
    let words = &serde_json::from_str::<Value>(&json).unwrap()["words"];
    assert_eq!([&words[0]["lang"], &words[0]["pos"], &words[1]["pos"]], ["en", "VERB", "NOUN"]);

    let tree = "[[Kumain sa] labas]\n";
    assert_eq!(scratch.pipe(&["parse", "--input-format", "brackets"], tree).ok(), tree);
    assert_eq!(scratch.pipe(&["parse", "--input-format", "brackets", "--reparse"], tree).ok(), "[Kumain [sa labas]]\n");
}

#[test]
fn a_lexicon_overrules_the_tagger() {
    let scratch = Scratch::new();
    scratch.write("mine.tsv", "kape\tes\tPROPN\n");
    let tagged = scratch.run(&["parse", "--lexicon", "mine.tsv", "-f", "tagged", "--text", "Gusto ko ng kape"]).ok();
    assert!(tagged.contains("kape\tes\tPROPN\n"), "{tagged}");
    // The table has no Spanish, but the user has said that these words are.
    scratch.run(&["parse", "--lexicon", "mine.tsv", "--text", "kape kape kape"]).ok();
}

#[test]
fn words_of_other_languages_get_no_taglish_tags() {
    let message = Scratch::new().pipe(&["parse", "--input-format", "tagged"], "la\tes\ncasa\tes\nblue\ten\n").fails(1);
    assert!(message.contains("<stdin>:1") && message.contains("`es`") && message.contains("--grammar"), "{message}");
}

#[test]
fn the_least_certain_sentences_come_first() {
    let scratch = Scratch::new();
    let list = |flags: &[&str]| scratch.run(&[&["parse", &sample("taglish.txt"), "-f", "json"], flags].concat()).ok();
    fn confidences(node: &Value, found: &mut Vec<f64>) {
        match node {
            Value::Object(fields) => {
                found.extend(fields.get("confidence").and_then(Value::as_f64));
                fields.values().for_each(|field| confidences(field, found));
            }
            Value::Array(items) => items.iter().for_each(|item| confidences(item, found)),
            _ => {}
        }
    }
    let all = list(&["--least-certain"]);
    let means: Vec<f64> = (all.lines())
        .map(|line| {
            let mut found = Vec::new();
            confidences(&serde_json::from_str(line).unwrap(), &mut found);
            found.iter().sum::<f64>() / found.len() as f64
        })
        .collect();
    assert_eq!(means.len(), list(&[]).lines().count());
    // Sentences that are too short to teach anything come after all the others.
    let is_short = |line: &&str| line.matches("\"form\"").count() - line.matches("\"other\"").count() < 4;
    let means = &means[..means.len() - all.lines().rev().take_while(is_short).count()];
    assert!(means.is_sorted_by(|a, b| *a <= b + 0.002) && means[0] < means[means.len() - 1] - 0.1, "{means:?}");
    assert!(list(&["--least-certain", "--top", "3"]).lines().eq(all.lines().take(3)));
}

#[test]
fn a_bad_grammar_file_is_named_with_its_fault() {
    let good = parirala::Grammar::builtin().unwrap().to_bytes();
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, fault) in [
        (Vec::new(), "not a parirala grammar"),
        (b"{\"format\": \"something else\"}".to_vec(), "not a parirala grammar"),
        (good[..30].to_vec(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (changed(16), "format version 0"),
        (changed(good.len() / 2), "checksum"),
    ] {
        let message = Scratch::new().write("g", bytes).run(&["parse", "--grammar", "g", "--text", "Tara"]).fails(1);
        assert!(message.starts_with("parirala: g: ") && message.contains(fault), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gets_one_well_nested_tree(text in "((ang|bagong|nag|drive|siya'y|😂|:\\)|[.,!?()\"]|\\PC{1,4}) ?){0,25}") {
        for sentence in Parser::builtin().unwrap().parse(&text).unwrap() {
            let phrases = sentence.tree.as_ref().unwrap().phrases();
            prop_assert_eq!(phrases.first().map_or(0..0, |top| top.words()), 0..sentence.words.len());
            for (index, outer) in phrases.iter().enumerate() {
                prop_assert!(outer.start < outer.end);
                prop_assert!(phrases[index..].iter().all(|inner| inner.end <= outer.end || inner.start >= outer.end));
            }
            let arcs = sentence.dependencies.as_ref().map_or(&[][..], |dependencies| &dependencies.arcs);
            for span in phrases.iter().map(|phrase| phrase.words()) {
                let outward = arcs[span.clone()].iter().filter(|arc| arc.head.is_none_or(|head| !span.contains(&(head as usize))));
                prop_assert_eq!(outward.count(), 1);
            }
            prop_assert!(sentence.words.iter().all(|word| word.lang.is_some() && word.pos.is_some()));
        }
    }
}
