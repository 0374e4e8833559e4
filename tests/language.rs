//! Language identification, mixed words and lexicons.

mod common;

use common::{Scratch, sample};
use parirala::language::Lexicon;
use parirala::read::{Options, Reader};
use parirala::words::Splitter;
use parirala::{Parser, Sentence, Word};

/// Words from `text`, where `word/code` gives a word its language.
fn sentence(text: &str) -> Sentence {
    let word = |item: &str| match item.split_once('/') {
        Some((form, lang)) => Word { lang: Some(lang.into()), ..Word::new(form) },
        None => Word::new(item),
    };
    described(Sentence::from_words(text.split(' ').map(word).collect()))
}

fn described(mut sentence: Sentence) -> Sentence {
    Splitter::default().describe(&mut Default::default(), &mut sentence.words);
    sentence
}

fn treebank(path: &str) -> Vec<Sentence> {
    Reader::open(path, &Options::default()).unwrap().sentences().map(|sentence| described(sentence.unwrap())).collect()
}

fn codes(words: &[Word]) -> String {
    words.iter().map(|word| word.lang.as_deref().unwrap_or("_")).collect::<Vec<_>>().join(" ")
}

fn morphemes(word: &Word) -> String {
    word.morphemes.iter().map(|piece| format!("{}/{}", piece.form, piece.lang)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_built_in_model_reads_words_in_context() {
    let parser = Parser::builtin().unwrap();
    for (text, expected) in [
        ("May meeting at may exam ako", "tl en tl tl en tl"),
        ("You may sit at the back", "en en en en en en"),
        ("Ako’y nag-drive, don't worry", "tl tl mixed other en en en"),
        ("nakakamiss magdradrive finollow i-send nag download", "mixed mixed mixed mixed tl en"),
        ("bagong phone 😂 @ana 24", "tl tl en other other other"),
        ("grabeeee GRABE d2 n aq", "tl tl tl tl tl"),
        ("mabait ang may-ari ng ilaw sa ilog", "tl tl tl tl tl tl tl"),
        ("Thank you po sa video", "en en tl tl en"),
    ] {
        assert_eq!(codes(&parser.parse(text).unwrap()[0].words), expected, "{text}");
    }
}

#[test]
fn the_built_in_model_finds_the_stem_among_the_affixes() {
    let parser = Parser::builtin().unwrap();
    for expected in [
        "nakaka/tl miss/en",
        "mag/tl dra/tl drive/en",
        "f/en in/tl ollow/en",
        "I-/tl send/en",
        "nag/tl te-/tl text/en",
        "chini/tl check/en",
        "k/en in/tl onfirm/en",
        "gr/en um/tl aduate/en",
        "pinag/tl meeting/en an/tl",
        "nag/tl ko/tl compute/en",
        "mag-/tl check-in/en",
    ] {
        let word: String = expected.split(' ').map(|piece| &piece[..piece.len() - 3]).collect();
        assert_eq!(morphemes(&parser.parse(&format!("{word} ko na")).unwrap()[0].words[0]), expected);
    }
}

fn lexicon(name: &str, content: &str) -> Result<Lexicon, String> {
    let scratch = Scratch::new();
    Lexicon::open(scratch.write(name, content).path(name), &Options::default()).map_err(|error| error.to_string())
}

fn applied(lexicon: &Lexicon, text: &str) -> String {
    let mut words = sentence(text).words;
    lexicon.apply(&mut words);
    let tags: Vec<&str> = words.iter().map(|word| word.pos.as_deref().unwrap_or("_")).collect();
    format!("{}; {}", codes(&words), tags.join(" "))
}

#[test]
fn a_lexicon_reads_the_same_however_it_was_saved() {
    for (name, content) in [
        ("plain.csv", "jeep,tl\nbuntag,ceb,NOUN\n'yung,tl,DET\n"),
        ("plain.tsv", "jeep\ttl\nbuntag\tceb\tNOUN\n'yung\ttl\tDET"),
        ("plain.txt", "jeep\ttl\n\nbuntag\tceb\tNOUN\n'yung\ttl\tDET\n"),
        ("excel.csv", "\u{FEFF}My words;;\r\n;;\r\nWord;Lang;Tag\r\nJeep ;TL;\r\nbuntag;ceb;n\r\n’yung;T;det\r\n"),
        ("other-order.csv", "note,POS,lang,word\na car,,tl,jeep\n,NOUN,ceb,buntag\n,DET,tl,'yung\n"),
        (
            "rows.jsonl",
            r#"{"word": "jeep", "lang": "tl"}
               {"tag": "NOUN", "word": "buntag", "lang": "ceb"}
               {"word": "'yung", "lang": "tl", "tag": "DET"}"#,
        ),
    ] {
        let lexicon = lexicon(name, content).unwrap();
        assert_eq!(applied(&lexicon, "JEEP buntag 'yung word"), "tl ceb tl _; _ NOUN DET _", "{name}");
    }
}

#[test]
fn a_lexicon_prefers_the_typed_case_and_keeps_what_the_input_gave() {
    let lexicon = lexicon("a.csv", "May,en,PROPN\nmay,tl,VERB\n").unwrap();
    assert_eq!(applied(&lexicon, "May may MAY may/es"), "en tl tl es; PROPN VERB VERB VERB");
}

#[test]
fn a_bad_lexicon_is_refused_with_its_line() {
    for (content, message) in [
        ("jeep,tl\nbus\n", "a.csv:2: `bus` has no language"),
        ("jeep,tl\njeep,en\n", "a.csv:2: `jeep` is listed above with another language"),
        ("jeep,tl\nice cream,en\n", "a.csv:2: `ice cream` is more than one word"),
        ("jeep,12\n", "a.csv:1: `12` is not a language code"),
        ("jeep,NOUN,tl\n", "a.csv:1: `NOUN` is not a language code"),
        ("word,language\n", "a.csv: the lexicon has no words"),
    ] {
        let error = lexicon("a.csv", content).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_lexicon_overrules_the_built_in_model() {
    let scratch = Scratch::new();
    scratch.write("mine.csv", "office,tl,PROPN\n");
    let run = scratch.run(&["parse", "--lexicon", "mine.csv", "--format", "tagged", "--text", "Nasa office ako"]);
    assert!(run.ok().contains("office\ttl\tPROPN\n"));
}

#[test]
fn the_sample_files_hold_the_same_sentences() {
    let convert = |format| Scratch::new().run(&["convert", &sample("taglish.conllu"), "--format", format]).ok();
    let file = |name| std::fs::read_to_string(sample(name)).unwrap();
    assert_eq!(convert("ptb"), file("taglish.ptb"));
    assert_eq!(convert("tagged"), file("taglish.tsv"));
    let texts: String = treebank(&sample("taglish.conllu")).into_iter().map(|sentence| sentence.text + "\n").collect();
    assert_eq!(texts, file("taglish.txt"));
}

#[test]
fn the_linker_is_not_split_from_another_languages_sample() {
    let scratch = Scratch::new();
    scratch.write("en.txt", "They were dating all summer.\n".repeat(200)).write("tl.txt", "Dati siyang guro dito.\n");
    let samples = ["--sample", "en=en.txt", "--sample", "tl=tl.txt"];
    scratch.run(&[&["learn", &sample("taglish.conllu"), "--passes", "1", "-o", "g"], &samples[..]].concat()).ok();
    assert!(scratch.run(&["parse", "--grammar", "g", "-f", "tagged", "--text", "dati"]).ok().starts_with("dati\ttl"));
}

#[test]
fn english_words_that_are_commoner_in_taglish_are_still_english() {
    let parsed = Parser::builtin().unwrap().parse("Okay naman ang bubble wrap ni Moreno").unwrap();
    assert_eq!(codes(&parsed[0].words), "en tl tl en en tl tl");
}
