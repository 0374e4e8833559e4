use bytes::Bytes;
use proptest::prelude::*;

use super::{Identifier, Sources, bracket_morphemes};
use crate::parsing::profile::Profile;
use crate::parsing::sections::Sections;
use crate::parsing::words::Splitter;
use crate::sentence::testing;
use crate::{Name, Phrase, Result, Sentence, Tree, Word};

pub(crate) fn sentence(notation: &str) -> Sentence {
    described(testing::sentence(notation))
}

fn described(mut sentence: Sentence) -> Sentence {
    Splitter::default().describe(&mut Default::default(), &mut sentence.words);
    sentence
}

/// The sample corpus, with its languages.
fn sample() -> Vec<Sentence> {
    let word = |line: &str| line.split('\t').take(2).collect::<Vec<_>>().join("//") + " ";
    let blocks = include_str!("../../../corpora/taglish.tsv").split("\n\n");
    blocks.map(|block| sentence(&block.lines().map(word).collect::<String>())).collect()
}

fn stored(identifier: &Identifier) -> Sections {
    let mut sections = Sections::default();
    identifier.store(&mut sections);
    sections
}

fn to_bytes(identifier: &Identifier) -> Vec<u8> {
    stored(identifier).get("identifier").into()
}

fn from_bytes(bytes: Bytes) -> Result<Identifier> {
    let mut sections = Sections::default();
    sections.put("identifier", bytes);
    Identifier::load(&sections, &Profile::of("tl").into())
}

/// A list with Zipf's counts, commonest word first.
fn list(language: &str, words: &str) -> (Name, Vec<(String, u64)>) {
    (language.into(), words.split_whitespace().zip(1..).map(|(word, rank)| (word.into(), 1000 / rank)).collect())
}

pub(crate) fn taglish() -> Identifier {
    Identifier::learn(&Sources { sentences: &sample(), profile: Some(&Profile::of("tl").into()), ..Sources::default() })
        .unwrap()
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
fn new_words_are_mixed_by_their_affixes_and_cut_as_typed() {
    for expected in ["NAG\u{2011}/tl Report/en", "ma/tl re/tl refund/en", "d/en in/tl esign/en", "i-/tl reportttt/en"] {
        let word: String = expected.split(' ').map(|piece| &piece[..piece.len() - 3]).collect();
        let identifier = taglish().refined(&Sources { sentences: &[sentence("refund//en")], ..Sources::default() });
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
    assert_eq!(languages(&identifier, "the//es house//es no me"), "es es es es");
    assert_eq!(languages(&identifier, "la//en casa//en no me"), "en en en en");
    assert_eq!(languages(&identifier, "la casa//ceb 7//es"), "es ceb es");
}

#[test]
#[cfg(feature = "toolkit")]
#[ignore = "needs ../shared"]
fn a_treebank_teaches_turkish_and_german() {
    let treebank = |name: &str| -> Vec<Sentence> {
        let path = format!("{}/../shared/data/turkish-german/{name}", env!("CARGO_MANIFEST_DIR"));
        let reader = crate::read::Reader::open(path, &Default::default()).unwrap();
        reader.sentences().map(|sentence| described(sentence.unwrap())).collect()
    };
    let labelled = treebank("train.conllu");
    let identifier = Identifier::learn(&Sources { sentences: &labelled, ..Sources::default() }).unwrap();
    let (mut right, mut all) = (0, 0);
    for gold in treebank("dev.conllu") {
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
    let labelled = [sentence("maayong//ceb buntag//ceb sa//tl office//tl"), sentence("daghang//ceb salamat//ceb")];
    let before = taglish();
    let after = before.refined(&Sources { sentences: &labelled, ..Sources::default() }).unwrap();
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
    let empty = from_bytes(to_bytes(&learned(&[])).into()).unwrap();
    assert_eq!(languages(&empty, "casa !"), "other other");
}

#[test]
fn the_bytes_depend_on_the_sources_alone_and_read_back() {
    let bytes = to_bytes(&spanglish());
    let mut reversed = spanglish_lists();
    reversed.iter_mut().for_each(|(_, counts)| counts.reverse());
    assert_eq!(to_bytes(&Identifier::learn(&Sources { word_counts: &reversed, ..Sources::default() }).unwrap()), bytes);

    let read = from_bytes(bytes.clone().into()).unwrap();
    assert_eq!(to_bytes(&read), bytes);
    assert_eq!(languages(&read, "pensando the house"), "es en en");
}

#[test]
fn bytes_that_are_cut_short_are_refused() {
    let bytes = Bytes::from(to_bytes(&spanglish()));
    assert!((0..bytes.len()).all(|length| from_bytes(bytes.slice(..length)).is_err()));
}

static TAGLISH: std::sync::LazyLock<Identifier> = std::sync::LazyLock::new(taglish);

proptest! {
    #![proptest_config(testing::seeded())]

    #[test]
    fn morphemes_join_to_the_word_as_typed(
        prefix in "(nag|MAG|i|na|k|d|)-?(in|um|dra|re|r|)-?",
        stem in "report|Design|onfirm|[a-zñé\u{301}\u{AD}İ日-]{1,5}",
        suffix in "-?(an|in|ng|)",
    ) {
        let word = &identified(&TAGLISH, &format!("{prefix}{stem}{suffix}//mixed"))[0];
        let joined: String = word.morphemes.iter().map(|piece| piece.form.as_str()).collect();
        prop_assert!(word.morphemes.is_empty() || joined == word.form);
        prop_assert!(word.morphemes.iter().all(|piece| !piece.form.is_empty()));
    }

    #[test]
    fn damaged_bytes_still_give_every_word_a_language(
        changes in prop::collection::vec((0..400_usize, any::<u8>()), 1..4)
    ) {
        let mut bytes = to_bytes(&TAGLISH);
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok(identifier) = from_bytes(bytes.into()) {
            prop_assert!(!languages(&identifier, "nag-xyzzy siya -ng qwerty-uiop , office//en").contains('_'));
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

/// Spanish and English, from enough text that few words are new.
fn well_learned() -> Identifier {
    Identifier::load(&stored(&spanglish()), &Profile::of("tl").into()).unwrap()
}

/// The languages of a sentence once foreign text is marked.
fn marked(identifier: &Identifier, text: &str) -> String {
    let (given, mut words) = (sentence(text).words, identified(identifier, text));
    identifier.mark_foreign(&mut words, |index| given[index].lang.is_some());
    codes(&words)
}

#[test]
fn a_sentence_in_an_unseen_language_is_undetermined_but_one_word_is_not() {
    let identifier = well_learned();
    assert_eq!(marked(&identifier, "wir fahren morgen früh zurück !"), "und und und und und other");
    assert!(!marked(&identifier, "quiero comer bratwurst en la casa").contains("und"));
    assert!(!marked(&identifier, "zzgrk zzgrk zzgrk zzgrk zzgrk").contains("und"), "one odd word, repeated");
    assert!(!marked(&identifier, "the Wolfgang Schmidt Zweig Krupp Bach").contains("und"), "names");
    assert_eq!(marked(&identifier, "WIR FAHREN MORGEN ZURÜCK"), "und und und und");
}

#[test]
fn given_languages_are_never_undetermined() {
    assert_eq!(marked(&well_learned(), "wir//de fahren morgen früh zurück"), "de und und und und");
    assert_eq!(marked(&well_learned(), "the дом//en"), "en en");
}

#[test]
fn a_word_in_another_script_is_undetermined_until_a_language_uses_that_script() {
    let identifier = well_learned();
    assert_eq!(marked(&identifier, "the house is 美しい and the city is большой"), "en en en und en en en en und");
    let russian = [list("ru", "и в не большой дом")];
    let refined = identifier.refined(&Sources { word_counts: &russian, ..Sources::default() }).unwrap();
    assert_eq!(marked(&refined, "the house is 美しい and the city is большой"), "en en en und en en en en ru");
}

#[test]
fn a_sample_teaches_a_close_relative_until_it_becomes_a_language() {
    let (mut identifier, text) = (well_learned(), "eu quero comer na casa de la cidade");
    assert!(!marked(&identifier, "quero comer na casa").contains("und"));
    identifier.learn_foreign(&vec![sentence(text); 3]);
    let identifier = Identifier::load(&stored(&identifier), &Profile::of("tl").into()).unwrap();
    assert_eq!(marked(&identifier, "quero comer na casa"), "und und und und");
    assert_eq!(marked(&identifier, "quiero comer en la casa"), "es es es es es");
    let refined = identifier.refined(&Sources { word_counts: &[list("pt", text)], ..Sources::default() }).unwrap();
    assert_eq!(marked(&refined, "eu quero na cidade"), "pt pt pt pt");
}

#[test]
fn an_identifier_stored_before_the_detector_marks_nothing() {
    let identifier = from_bytes(to_bytes(&spanglish()).into()).unwrap();
    assert!(!marked(&identifier, "wir fahren morgen früh zurück домой").contains("und"));
}

#[test]
fn labels_that_are_no_language_are_not_learned_as_one() {
    let labelled = [sentence("hola//es Ana//ne jaja//univ danke//und hello//en")];
    assert_eq!(
        Identifier::learn(&Sources { sentences: &labelled, ..Sources::default() }).unwrap().languages(),
        ["en", "es"]
    );
}
