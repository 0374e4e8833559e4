//! Language identification, mixed words and lexicons.

mod common;

use bytes::Bytes;
use common::{Scratch, sample, shared};
use parirala::language::{Identifier, Lexicon, Sources, bracket_morphemes};
use parirala::read::{Options, Reader};
use parirala::words::Splitter;
use parirala::{Name, Parser, Phrase, Sentence, Tree, Word};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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

/// A list with Zipf's counts, commonest word first.
fn list(language: &str, words: &str) -> (Name, Vec<(String, u64)>) {
    (language.into(), words.split_whitespace().zip(1..).map(|(word, rank)| (word.into(), 1000 / rank)).collect())
}

fn taglish() -> Identifier {
    Identifier::learn(&Sources { labelled: &treebank(&sample("taglish.conllu")), ..Sources::default() }).unwrap()
}

fn spanglish_lists() -> [(Name, Vec<(String, u64)>); 2] {
    [
        list("es", "de la que el en y a no los me casa quiero comer cantando hablando bailando mirando tomando ciudad"),
        list("en", "the of and to a in no me is house want eat singing talking thinking working watching city"),
    ]
}

fn spanglish() -> Identifier {
    Identifier::learn(&Sources { word_counts: &spanglish_lists(), ..Sources::default() }).unwrap()
}

fn identified(identifier: &Identifier, text: &str) -> Vec<Word> {
    let mut words = sentence(text).words;
    identifier.identify(&mut Default::default(), &mut words);
    words
}

fn codes(words: &[Word]) -> String {
    words.iter().map(|word| word.lang.as_deref().unwrap_or("_")).collect::<Vec<_>>().join(" ")
}

fn languages(identifier: &Identifier, text: &str) -> String {
    codes(&identified(identifier, text))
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

#[test]
fn new_words_are_mixed_by_their_affixes_and_cut_as_typed() {
    for expected in ["NAG\u{2011}/tl Report/en", "ma/tl re/tl refund/en", "d/en in/tl esign/en", "i-/tl reportttt/en"] {
        let word: String = expected.split(' ').map(|piece| &piece[..piece.len() - 3]).collect();
        let identifier = taglish().refined(&Sources { labelled: &[sentence("refund/en")], ..Sources::default() });
        let words = identified(&identifier.unwrap(), &format!("{word} ko na"));
        assert_eq!((codes(&words).as_str(), morphemes(&words[0]).as_str()), ("mixed tl tl", expected));
    }
}

#[test]
fn affixes_on_a_tagalog_stem_or_a_number_make_no_switch() {
    assert_eq!(languages(&taglish(), "nag-presyo ang ika-10"), "tl tl tl");
}

#[test]
fn the_linker_is_tagalog_even_between_english_words() {
    assert_eq!(languages(&taglish(), "the blue -ng bag was clean"), "en en tl en en en");
}

#[test]
fn a_lone_i_is_a_prefix_in_a_tagalog_verb_and_a_pronoun_elsewhere() {
    assert_eq!(languages(&taglish(), "i release mo na , para i release"), "tl en tl tl other tl tl en");
    assert_eq!(languages(&taglish(), "i need a break"), "en en en en");
}

#[test]
fn a_respelled_word_is_cut_by_its_own_letters() {
    let mut words = [Word { normal: "dinedesign".into(), lang: Some("mixed".into()), ..Word::new("dinidesign") }];
    taglish().identify(&mut Default::default(), &mut words);
    assert_eq!(morphemes(&words[0]), "dini/tl design/en");
}

#[test]
fn word_lists_alone_teach_a_new_pair() {
    let identifier = spanglish();
    assert_eq!(identifier.languages(), ["en", "es"]);
    assert_eq!(languages(&identifier, "la casa no quiero , the house no want"), "es es es es other en en en en");
    assert_eq!(languages(&identifier, "pensando"), "es");
    assert_eq!(languages(&identifier, "walking"), "en");
    assert!(!languages(&identifier, "nag-eat i-want").contains("mixed"), "Tagalog's rules are for Tagalog");
}

#[test]
fn loans_in_a_list_go_back_to_their_language() {
    let [(spanish, mut counts), english] = spanglish_lists();
    counts.extend(english.1.iter().map(|(word, count)| (word.clone(), count / 20)));
    let identifier = Identifier::learn(&Sources { word_counts: &[(spanish, counts), english], ..Sources::default() });
    assert_eq!(languages(&identifier.unwrap(), "quiero la house de la ciudad"), "es es en es es es");
}

#[test]
fn given_languages_are_kept_and_inform_their_neighbours() {
    let identifier = spanglish();
    assert_eq!(languages(&identifier, "the/es house/es no me"), "es es es es");
    assert_eq!(languages(&identifier, "la/en casa/en no me"), "en en en en");
    assert_eq!(languages(&identifier, "la casa/ceb 7/es"), "es ceb es");
}

#[test]
#[ignore = "needs ../shared"]
fn a_treebank_teaches_turkish_and_german() {
    let folder = shared("data/turkish-german");
    let labelled = treebank(&format!("{folder}/train.conllu"));
    let identifier = Identifier::learn(&Sources { labelled: &labelled, ..Sources::default() }).unwrap();
    let (mut right, mut all) = (0, 0);
    for gold in treebank(&format!("{folder}/dev.conllu")) {
        let mut words: Vec<Word> = gold.words.iter().map(|word| Word { lang: None, ..word.clone() }).collect();
        identifier.identify(&mut Default::default(), &mut words);
        for (gold, word) in gold.words.iter().zip(&words) {
            if matches!(gold.lang.as_deref(), Some("tr" | "de")) {
                (right, all) = (right + u32::from(gold.lang == word.lang), all + 1);
            }
        }
    }
    assert!(all > 0 && right * 100 >= all * 97, "{right} of {all}");
}

#[test]
fn refining_takes_in_new_words_and_languages_without_forgetting() {
    let labelled = [sentence("maayong/ceb buntag/ceb sa/tl office/tl"), sentence("daghang/ceb salamat/ceb")];
    let before = taglish();
    let after = before.refined(&Sources { labelled: &labelled, ..Sources::default() }).unwrap();
    assert_eq!(after.languages(), ["en", "tl", "ceb"]);
    assert_eq!(languages(&before, "sa office ko"), "tl en tl");
    assert_eq!(languages(&after, "sa office ko"), "tl tl tl");
    assert_eq!(languages(&after, "maayong buntag"), "ceb ceb");
    for text in ["Nag-drive siya sa bagong mall kahapon", "You may sit at the back", "nagre-report ang seller"] {
        assert_eq!(languages(&after, text), languages(&before, text));
    }
}

#[test]
fn refining_takes_a_word_list_for_a_new_language() {
    let [spanish, _] = spanglish_lists();
    let after = taglish().refined(&Sources { word_counts: &[spanish], ..Sources::default() }).unwrap();
    assert_eq!(languages(&after, "quiero comer pensando , the room was clean"), "es es es other en en en en");
}

#[test]
fn unusable_sources_are_refused_with_the_cause() {
    let fault = |word_counts: &[_]| Identifier::learn(&Sources { word_counts, ..Sources::default() }).unwrap_err();
    assert_eq!(fault(&[list("es", "")]).to_string(), "a word list for `es` has no words");
    assert!(fault(&[list("mixed", "a")]).to_string().contains("`mixed` is not a language"));
    let many: Vec<_> = (0..33).map(|number| list(&format!("l{number}"), "a")).collect();
    assert!(fault(&many).to_string().contains("the limit is 32"));
}

#[test]
fn one_language_or_none_is_enough() {
    let learned = |word_counts: &[_]| Identifier::learn(&Sources { word_counts, ..Sources::default() }).unwrap();
    assert_eq!(languages(&learned(&[list("es", "casa")]), "casa qwerty 日本語 !"), "es es es other");
    let empty = Identifier::from_bytes(learned(&[]).to_bytes().into()).unwrap();
    assert_eq!(languages(&empty, "casa !"), "other other");
}

#[test]
fn the_bytes_depend_on_the_sources_alone_and_read_back() {
    let bytes = spanglish().to_bytes();
    let mut reversed = spanglish_lists();
    reversed.iter_mut().for_each(|(_, counts)| counts.reverse());
    assert_eq!(Identifier::learn(&Sources { word_counts: &reversed, ..Sources::default() }).unwrap().to_bytes(), bytes);

    let read = Identifier::from_bytes(bytes.clone().into()).unwrap();
    assert_eq!(read.to_bytes(), bytes);
    assert_eq!(languages(&read, "pensando the house"), "es en en");
}

#[test]
fn bytes_that_are_cut_short_are_refused() {
    let bytes = Bytes::from(spanglish().to_bytes());
    assert!((0..bytes.len()).all(|length| Identifier::from_bytes(bytes.slice(..length)).is_err()));
}

static TAGLISH: std::sync::LazyLock<Identifier> = std::sync::LazyLock::new(taglish);

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn morphemes_join_to_the_word_as_typed(
        prefix in "(nag|MAG|i|na|k|d|)-?(in|um|dra|re|r|)-?",
        stem in "report|Design|onfirm|[a-zñé\u{301}\u{AD}İ日-]{1,5}",
        suffix in "-?(an|in|ng|)",
    ) {
        let word = &identified(&TAGLISH, &format!("{prefix}{stem}{suffix}/mixed"))[0];
        let joined: String = word.morphemes.iter().map(|piece| piece.form.as_str()).collect();
        prop_assert!(word.morphemes.is_empty() || joined == word.form);
        prop_assert!(word.morphemes.iter().all(|piece| !piece.form.is_empty()));
    }

    #[test]
    fn damaged_bytes_still_give_every_word_a_language(
        changes in prop::collection::vec((0..400_usize, any::<u8>()), 1..4)
    ) {
        let mut bytes = TAGLISH.to_bytes();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok(identifier) = Identifier::from_bytes(bytes.into()) {
            prop_assert!(!languages(&identifier, "nag-xyzzy siya -ng qwerty-uiop , office/en").contains('_'));
        }
    }
}

#[test]
fn morphemes_become_a_phrase_of_their_own() {
    let mut sentence = sentence("siya magre-report bukas");
    TAGLISH.identify(&mut Default::default(), &mut sentence.words);
    sentence.words[1].pos = Some("VERB".into());
    sentence.tree =
        Some(Tree::new(vec![Phrase::new(0..3, Some("S".into())), Phrase::new(1..3, Some("VP".into()))]).unwrap());
    bracket_morphemes(&mut sentence);

    let places: Vec<_> = sentence.words.iter().map(|word| (word.form.as_str(), word.range_char.clone())).collect();
    assert_eq!(places, [("siya", 0..4), ("mag", 5..8), ("re-", 8..11), ("report", 11..17), ("bukas", 18..23)]);
    assert_eq!(codes(&sentence.words), "tl tl tl en tl");
    let phrases = sentence.tree.as_ref().unwrap().phrases().iter();
    let phrases: Vec<_> = phrases.map(|phrase| (phrase.words(), phrase.label.as_deref().unwrap())).collect();
    assert_eq!(phrases, [(0..5, "S"), (1..5, "VP"), (1..4, "VERB")]);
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
