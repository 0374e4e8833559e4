use super::{Cache, Lemmatiser};
use crate::parsing::language::tests::{sentence, taglish};

const ROOTS: &str = "sulat basa kain takbo lakad tawag bili dala hanap gawa linis pasok tanim sayaw bigay kuha";
const NOUNS: &str = "book table chair door window garden river stone";

/// A little treebank with prefixes, infixes, copied syllables and plurals.
fn treebank() -> String {
    let verbs = ROOTS.split(' ').flat_map(|root| {
        let (copy, (first, rest)) = (&root[..2], root.split_at(1));
        [root.into(), format!("nag{root}"), format!("mag{copy}{root}"), format!("{first}um{rest}"), format!("{root}an")]
            .map(|form: String| format!("{form}/VERB/tl/{root} "))
    });
    let nouns = NOUNS.split(' ').map(|noun| format!("{noun}/NOUN/en/{noun} {noun}s/NOUN/en/{noun} "));
    let rest = "Maria/PROPN/tl/Maria went/VERB/en/go me/PRON/en/I me/PRON/en/I saw/VERB/en/see saw/NOUN/en/saw \
                ring/ADV/tl/din ring/NOUN/en/ring";
    verbs.chain(nouns).collect::<String>() + rest
}

fn learn(known: Option<&Lemmatiser>, text: &str) -> Option<Lemmatiser> {
    let lemmatiser = Lemmatiser::learn(known, &taglish(), sentence(text).words.iter())?;
    Lemmatiser::from_bytes(lemmatiser.to_bytes().into()).unwrap()
}

fn lemmas(lemmatiser: &Lemmatiser, text: &str) -> String {
    let mut words = sentence(text).words;
    lemmatiser.fill(&taglish(), &mut Cache::default(), &mut words);
    words.iter().map(|word| word.lemma.as_deref().unwrap_or("_")).collect::<Vec<_>>().join(" ")
}

#[test]
fn affixes_come_off_words_that_the_treebank_lacks() {
    let lemmatiser = learn(None, &treebank()).unwrap();
    for (text, expected) in [
        ("Nagluto/VERB/tl maglalaro/VERB/tl tumalon/VERB/tl bantayan/VERB/tl", "luto laro talon bantay"),
        ("pencils/NOUN/en pencil/NOUN/en", "pencil pencil"),
        ("nag-drive/VERB/mixed dinesign/VERB/mixed", "drive design"),
    ] {
        assert_eq!(lemmas(&lemmatiser, text), expected);
    }
}

#[test]
fn a_stored_guess_is_the_same_lemma_and_a_correction_overrules_it() {
    let (mut lemmatiser, text) = (learn(None, &treebank()).unwrap(), "nagluto/VERB/tl pencils/NOUN/en pencil/NOUN/en");
    let words = sentence(text).words;
    lemmatiser.remember_guesses(&taglish(), words.iter().chain(&words));
    assert!(words.iter().all(|word| lemmatiser.memory.recall(super::memory::Query::of(word)).is_some()));
    assert_eq!(lemmas(&lemmatiser, text), "luto pencil pencil");
    let refined = learn(Some(&lemmatiser), "pencils/ADJ/en/pen pencils/NOUN/en/pen").unwrap();
    assert_eq!(lemmas(&refined, text), "luto pen pencil");
}

#[test]
fn a_known_word_has_the_lemma_of_its_tag_and_language() {
    let lemmatiser = learn(None, &treebank()).unwrap();
    let text = "WENT/VERB/en went/X/en saw/VERB/en saw/NOUN/en ring/ADV/tl ring/VERB/en me/PRON/en";
    assert_eq!(lemmas(&lemmatiser, text), "go go see saw din ring I");
}

#[test]
fn names_signs_foreign_words_and_given_lemmas_are_left_as_they_are() {
    let lemmatiser = learn(None, &treebank()).unwrap();
    let text = "McKinley/PROPN/en 1,200/NUM/other Nagdagan/VERB/und books/NOUN/en/tome untagged";
    assert_eq!(lemmas(&lemmatiser, text), "McKinley 1,200 nagdagan tome _");
}

#[test]
fn refining_adds_and_corrects_lemmas_and_keeps_the_rest() {
    let before = learn(None, &treebank()).unwrap();
    let after = learn(Some(&before), "mice/NOUN/en/mouse went/VERB/en/wend").unwrap();
    let text = "mice/NOUN/en went/VERB/en saw/VERB/en nagluto/VERB/tl sumulat/VERB/tl";
    assert_eq!(lemmas(&after, text), "mouse wend see luto sulat");
    assert_eq!(learn(Some(&before), "no/DET/en lemmas/NOUN/en").unwrap().to_bytes(), before.to_bytes());
    assert!(learn(None, "no/DET/en lemmas/NOUN/en").is_none());
}

#[test]
fn any_word_gets_a_lemma_and_damaged_bytes_never_panic() {
    let bytes = learn(None, &treebank()).unwrap().to_bytes();
    let odd =
        format!("é/VERB/tl nagñañañaan/VERB/tl 日本語s/NOUN/en a-/VERB/tl İİs/PROPN/en {}/VERB/tl", "na".repeat(500));
    for at in (0..bytes.len()).step_by(bytes.len() / 20) {
        assert!(at == 0 || Lemmatiser::from_bytes(bytes[..at].to_vec().into()).is_err());
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x55;
        if let Ok(Some(lemmatiser)) = Lemmatiser::from_bytes(damaged.into()) {
            assert!(lemmas(&lemmatiser, &odd).split(' ').all(|lemma| !matches!(lemma, "" | "_")));
        }
    }
}
