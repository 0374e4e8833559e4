//! Sentences, words and normal forms from raw text.

mod common;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use parirala::sentence::Kind;
use parirala::words::{Scratch, Sources, Splitter, clean};
use parirala::{Item, Parser, Record, Sentence, Word, read};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A model-labelled treebank. `+` parts the words of one token.
const GOLD: [&str; 12] = [
    "May bago+-ng sapatos at bago+-ng bag ang bata",
    "Wala+-ng pasok ngayon+-ng araw kaya wala+-ng tao",
    "Ngayon+-ng gabi ang meeting ng iba+'t iba+-ng grupo",
    "Pumutok lang ang gulong ng kotse",
    "Siya+'y may maganda+-ng boses",
    "Ilan+-ng araw lang ang training namin",
    "Ila+-ng taon+-ng gulang na ang isa+-ng anak mo",
    "Kailangan ko ng tulong sa gulong",
    "The signal is n't strong and I do+n't like waiting",
    "It+'s a long meeting with a strong ending",
    "Gusto ko+-ng bumili ng malaki+-ng bahay",
    "Nasa 'yun+-ng lugar siya noon+-ng isa+-ng linggo",
];
const TAGALOG: &str = "ang ng sa na ako ko dito naman lang kasi siya ay at bago bagong wala walang ngayon ngayong iba \
    ibang ilan ilang isa isang maganda magandang malaki malaking gulong tulong gulang grabe talaga araw tao noon noong \
    yun yung saya sayo mura sarap maaari salamat tuloy kaso saka pinadala masarap sapatos bahay kotse kailangan bumili bata";
const ENGLISH: &str =
    "the a is bring and you it so good god cool meeting strong long training waiting ending phone size";
const TEXTS: [&str; 7] = [
    "sayang lang, sayang naman",
    "d2 n aq",
    "dito na ako sa bahay kasi wala naman",
    "dito na ako kasi ako lang naman",
    "kc wala nmn aq",
    "sa bahay lng nmn",
    "sabi ni KC sa QC ay dito na ako",
];

/// A sentence in the notation of [`GOLD`].
fn gold(line: &str) -> Sentence {
    let text = line.replace("n+-ng", "ng").replace("+-", "").replace('+', "");
    Sentence { text, words: line.split([' ', '+']).map(Word::new).collect(), ..Sentence::default() }
}

static TAGLISH: LazyLock<Splitter> = LazyLock::new(|| {
    let counts = |words: &str| words.split(' ').map(|word| (word.to_owned(), 100)).collect::<Vec<_>>();
    let uneven = [("na", 2000), ("ang", 2000), ("taon", 50)].map(|(word, count)| (word.to_owned(), count)).to_vec();
    Splitter::learn(&Sources {
        gold: &[GOLD.map(gold), GOLD.map(gold)].concat(),
        text: &TEXTS.map(String::from),
        word_counts: &[("tl".into(), counts(TAGALOG)), ("tl".into(), uneven), ("en".into(), counts(ENGLISH))],
    })
});

fn split(splitter: &Splitter, text: &str, one_sentence: bool) -> Vec<Sentence> {
    splitter.split(&mut Scratch::default(), Record { text: text.into(), ..Record::default() }, one_sentence).unwrap()
}

fn words(text: &str) -> Vec<Word> {
    split(&TAGLISH, text, true).remove(0).words
}

fn joined<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    parts.collect::<Vec<_>>().join("|")
}

fn forms_by(splitter: &Splitter, text: &str) -> String {
    joined(split(splitter, text, true)[0].words.iter().map(|word| word.form.as_str()))
}

fn forms(text: &str) -> String {
    forms_by(&TAGLISH, text)
}

fn normals(text: &str) -> String {
    joined(words(text).iter().map(|word| word.normal.as_str()))
}

fn of_kind(text: &str, kind: Kind) -> String {
    joined(words(text).iter().filter(|word| word.kind == kind).map(|word| word.form.as_str()))
}

fn sentences(text: &str) -> String {
    joined(split(&TAGLISH, text, false).iter().map(|sentence| sentence.text.as_str()))
}

#[test]
fn emoticons_are_single_words_and_brackets_are_not_emoticons() {
    assert_eq!(forms("Bring your friend(s) bukas ha :) [sana]"), "Bring|your|friend|(|s|)|bukas|ha|:)|[|sana|]");
    assert_eq!(forms(r"Pasado ako \o/"), r"Pasado|ako|\o/");
    assert_eq!(of_kind("ok:))) :-( ;p <3 ^_^ T_T xD :/", Kind::Emoji), ":)))|:-(|;p|<3|^_^|T_T|xD|:/");
    assert_eq!(of_kind("Note:(a) re:Pay at 5:30 if x<30", Kind::Emoji), "");
}

#[test]
fn emoji_stay_whole() {
    assert_eq!(forms("Proud ako!👍🏽🇵🇭👩‍💻salamat"), "Proud|ako|!|👍🏽|🇵🇭|👩‍💻|salamat");
    assert_eq!(of_kind("top 1️⃣ ❤️❤ 🇵🇭🇯🇵 ©", Kind::Emoji), "1️⃣|❤️|❤|🇵🇭|🇯🇵");
    assert_eq!(normals("👍🏽 ❤️ :)))"), "👍|❤|:)");
}

#[test]
fn an_emoji_is_a_word_only_where_one_is_missing() {
    assert_eq!(of_kind("😍 na 😍 siya 😂", Kind::EmojiWord), "😍|😍");
    assert_eq!(of_kind("Ang 🐶 ko ay cute 😂", Kind::EmojiWord), "🐶");
    assert_eq!(of_kind("I ❤️ Manila", Kind::EmojiWord), "❤️");
    assert_eq!(of_kind("I am 😊😊.", Kind::EmojiWord), "😊");
    assert_eq!(of_kind("Ang 😂 ganda 😍 na talaga", Kind::EmojiWord), "");
}

#[test]
fn an_emoji_does_not_change_a_linker() {
    assert_eq!(forms("bagong 😂 phone"), "bago|-ng|😂|phone");
}

#[test]
fn white_space_of_any_kind_only_parts_words() {
    assert_eq!(forms("Wait  lang,\t on the way\u{A0}na ako "), forms("Wait lang, on the way na ako"));
    assert_eq!(words("Wait  lang,\t on the way\u{A0}na ako ")[6].range_char, 24..26);
    assert_eq!(forms("Uwi na ako.\u{2028}See\r\nyou"), "Uwi|na|ako|.|See|you");
    assert_eq!(split(&TAGLISH, "uwi na\nako", false).len(), 1);
}

#[test]
fn a_blank_record_gives_one_empty_sentence() {
    for text in ["", "   ", "\u{200B}\u{FEFF}\u{AD}\u{FE0F}\u{3164}"] {
        assert_eq!(split(&TAGLISH, text, false), [Sentence::default()]);
    }
}

#[test]
fn invisible_characters_make_no_words() {
    assert_eq!(forms("na\u{200B}lang"), "na|lang");
    assert_eq!(forms("kulu\u{AD}ngan"), "kulu\u{AD}ngan");
    assert_eq!(normals("kulu\u{AD}ngan"), "kulungan");
    assert_eq!(forms("\u{FEFF}oo\u{200E} \u{2060} po"), "oo|po");
}

#[test]
fn a_link_ends_before_the_punctuation_around_it() {
    let marks = "!".repeat(300);
    let text = format!("Panoorin mo “https://example.com/a”grabe{marks}");
    assert_eq!(forms(&text), format!("Panoorin|mo|“|https://example.com/a|”|grabe|{marks}"));
    assert_eq!(
        of_kind("(www.example.org/a_(b)), ana@example.com. example.ph; salamat.po", Kind::Link),
        "www.example.org/a_(b)|ana@example.com|example.ph"
    );
}

#[test]
fn handles_hashtags_and_numbers_are_words() {
    assert_eq!(of_kind("@ana_b: tara @ 5", Kind::Handle), "@ana_b");
    assert_eq!(of_kind("#WalangPasok#Baha2020 ang #1", Kind::Hashtag), "#WalangPasok|#Baha2020");
    assert_eq!(
        of_kind("P1,500.50, ₱20 o $3.5 sa 10:30am, 2nd ng 1/2/2020: 50%", Kind::Number),
        "P1,500.50|₱20|$3.5|10:30am|2nd|1/2/2020|50"
    );
    assert_eq!(forms("J&T w/o oo/hindi alas-6:30 &amp; iba"), "J&T|w/o|oo|/|hindi|alas-6:30|&amp;|iba");
}

#[test]
fn both_apostrophes_act_alike() {
    let text = "Ako'y nag-drive, sa'yo 'yung iba't ibang snacks, don't worry";
    let curly = text.replace('\'', "’");
    assert_eq!(forms(text), "Ako|'y|nag-drive|,|sa'yo|'yun|-ng|iba|'t|iba|-ng|snacks|,|do|n't|worry");
    assert_eq!(forms(&curly), forms(text).replace('\'', "’"));
    assert_eq!(normals(&curly), normals(text));
    assert_eq!(forms("sabi 'mahal kita' daw"), "sabi|'|mahal|kita|'|daw");
    assert_eq!(normals("ngayo'y"), "ngayon|'y");
}

#[test]
fn the_linker_splits_only_from_its_bases() {
    assert_eq!(forms("bagong phone"), "bago|-ng|phone");
    assert_eq!(forms("BAGONG PHONE"), "BAGO|-NG|PHONE");
    assert_eq!(forms("walang"), "wala|-ng");
    assert_eq!(forms("murang phone"), "mura|-ng|phone");
    assert_eq!(forms("bago -ng phone"), "bago|-ng|phone");
    for whole in ["lang", "ang", "gulong", "meeting", "strong", "yung", "sayang"] {
        assert_eq!(forms(whole), whole);
    }
}

#[test]
fn a_shared_n_goes_to_the_base() {
    let words = words("ngayong week");
    assert_eq!((words[0].form.as_str(), words[0].range_char.clone()), ("ngayon", 0..6));
    assert_eq!((words[1].form.as_str(), words[1].range_char.clone()), ("-ng", 6..7));
    assert_eq!(forms("taong 2010"), "taon|-ng|2010");
    assert_eq!(forms("taong masaya"), "tao|-ng|masaya");
}

#[test]
fn odd_spellings_get_ordinary_normal_forms_and_keep_their_own() {
    let text = "grabeeee GRABE d2 n aq hahahaha";
    assert_eq!(normals(text), "grabe|grabe|dito|na|ako|haha");
    assert_eq!(forms(text), text.replace(' ', "|"));
    assert_eq!(normals("sooo goood, saraaaap, maaari"), "so|good|,|sarap|,|maaari");
    assert_eq!(normals("bwahahahha hehehe huhuhu hahaba"), "haha|hehe|huhu|hahaba");
    assert_eq!(normals("ha?!?! oo!!! e.... “a” —"), "ha|?|oo|!|e|...|\"|a|\"|--");
    assert_eq!(normals("araw2"), "araw-araw");
}

#[test]
fn short_forms_that_were_never_seen_are_spelled_out() {
    assert_eq!(normals("tlg slmt"), "talaga|salamat");
    assert_eq!(forms("bgng sapatos"), "bg|-ng|sapatos");
    assert_eq!(normals("bgng sapatos"), "bago|-ng|sapatos");
}

#[test]
fn initials_acronyms_and_english_are_not_respelled() {
    assert_eq!(normals("si KC at N. Cruz"), "si|kc|at|n|cruz");
    assert_eq!(normals("kc wala"), "kasi|wala");
    assert_eq!(normals("WALA NMN AQ"), "wala|naman|ako");
    assert_eq!(normals("the tlg phone"), "the|tlg|phone");
}

#[test]
fn offsets_count_code_points_of_the_text_as_given() {
    let text = "Nag-cafe\u{301} kami sa Bin\u{303}an";
    assert_eq!(normals(text), "nag-café|kami|sa|biñan");
    assert_eq!(words(text)[3].range_char, 18..24);
    assert_eq!(words("Ang cute ni Niño 😂 promise")[5].range_char, 19..26);
    assert_eq!(split(&TAGLISH, "Oo. Tara", false)[1].words[0].range_char, 4..8);
}

#[test]
fn sentences_end_at_stops_but_not_at_abbreviations() {
    for expected in [
        "Sabi ni Sen. Cruz, P1,500.50 daw.|Totoo ba?",
        "Si J. Cruz ay nasa No. 7, Brgy. Uno.|oo nga!|tara",
        "\"Bakit?\" tanong niya.|\"Ewan ko.\"|Umalis siya",
        "Kasi... wala lang...|Sige na",
        "Salamat! 😂😂|Uwi na ako. #pagod https://example.com",
        "1. Bumili ng bigas",
        "Taga-Cebu si Mr. Ang.|Taga-U.S.|Ang layo",
    ] {
        assert_eq!(sentences(&expected.replace('|', " ")), expected);
    }
    assert_eq!(split(&TAGLISH, "Oo. Tara.", true).len(), 1);
}

#[test]
fn a_long_text_without_punctuation_keeps_every_word() {
    let clause = "tapos nag-chat siya na late daw ";
    let text = clause.repeat(5000);
    let sentences = split(&TAGLISH, &text, false);
    assert!(
        sentences
            .iter()
            .flat_map(|sentence| &sentence.words)
            .map(|word| word.form.as_str())
            .eq(text.split_whitespace())
    );
}

#[test]
fn words_that_came_split_are_described_as_raw_text_is() {
    let described = |line: &str| {
        let mut words = gold(line).words;
        TAGLISH.describe(&mut Scratch::default(), &mut words);
        words.into_iter().map(|word| (word.normal, word.kind)).collect::<Vec<_>>()
    };
    assert_eq!(described("ila+-ng araw"), described("ilan+-ng araw"));
    assert_eq!(described("ila+-ng araw")[0].0, "ilan");
    let line = "Ako+'y may bg+-ng 🐶 , P20 lng :) @ana !!! do+n't";
    let raw: Vec<_> = words(&gold(line).text).into_iter().map(|word| (word.normal, word.kind)).collect();
    assert_eq!(described(line), raw);
}

#[test]
fn cleaning_gives_the_thesis_text() {
    let mut sentence = split(&TAGLISH, "Grabeee, may bagong phone aq hahaha!!! 😂 https://example.com", true).remove(0);
    clean(&mut sentence);
    assert_eq!(sentence.text, "Grabe may bago -ng phone ako .");
    assert_eq!(sentence.words[5].range_char, 26..28);
    let mut nothing_left = split(&TAGLISH, "haha 😂", true).remove(0);
    clean(&mut nothing_left);
    assert_eq!(nothing_left.words, []);
}

#[test]
fn another_pair_gets_its_own_splits_and_no_tagalog_rule() {
    let gold = ["Hava güzel+di aber kalt", "Film güzel+di", "Die Wohnung Berlin'de güzel+di"].map(gold);
    let splitter = Splitter::learn(&Sources { gold: &gold, ..Sources::default() });
    assert_eq!(
        forms_by(&splitter, "Prüfung güzeldi, Bonn'da geht's bagong"),
        "Prüfung|güzel|di|,|Bonn'da|geht's|bagong"
    );
    assert_eq!(
        split(&splitter, "d2 İyi", true)[0].words.iter().map(|word| &word.normal).collect::<Vec<_>>(),
        ["d2", "iyi"]
    );
    assert_eq!(forms_by(&Splitter::default(), "siya'y bagong 'yung"), "siya'y|bagong|'|yung");
}

#[test]
fn the_built_in_model_splits_and_spells_as_the_manual_says() {
    let parser = Parser::builtin().unwrap().one_per_line(true);
    let words = |text: &str| parser.parse(text).unwrap().remove(0).words;
    for expected in [
        "Bring|your|friend",
        "bago|-ng|phone",
        "ngayon|-ng|week",
        "wala|-ng",
        "lang|,|ang|,|gulong|,|meeting|,|strong|,|sayang",
        "gulong",
        "wala|na|-ng|pera",
        "tumakbo|nang|mabilis",
        "Ako|’y|nag-drive|,|sa'yo|'yun|-ng|iba|’t|iba|-ng|snacks|,|do|n't|worry",
    ] {
        let text = expected.replace("n|-ng", "ng").replace("|-", "").replace("|’", "’").replace("|n'", "n'");
        assert_eq!(joined(words(&text.replace('|', " ")).iter().map(|word| word.form.as_str())), expected);
    }
    for (text, expected) in [
        ("d2 n aq", "dito|na|ako"),
        ("may bgong phone kc mura lng nmn", "may|bago|-ng|phone|kasi|mura|lang|naman"),
        ("slmt blorf", "salamat|blorf"),
    ] {
        assert_eq!(joined(words(text).iter().map(|word| word.normal.as_str())), expected);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn sentence_ends_are_found_in_joined_news() {
    let (train, dev) = (common::shared("data/taglish/train.conllu"), common::shared("data/taglish/dev.txt"));
    let items = read::Reader::open(std::path::Path::new(&train), &read::Options::default()).unwrap();
    let gold: Vec<Sentence> = items
        .filter_map(|item| if let Item::Sentence(sentence) = item.unwrap() { Some(sentence) } else { None })
        .collect();
    let splitter = Splitter::learn(&Sources { gold: &gold, ..Sources::default() });
    let dev = std::fs::read_to_string(dev).unwrap();
    let (mut right, mut all) = (0, 0);
    for lines in dev.lines().collect::<Vec<_>>().chunks(10) {
        let true_starts: BTreeSet<u32> =
            (1..lines.len()).map(|n| lines[..n].join(" ").chars().count() as u32 + 1).collect();
        let sentences = split(&splitter, &lines.join(" "), false);
        right +=
            sentences[1..].iter().filter(|sentence| true_starts.contains(&sentence.words[0].range_char.start)).count();
        all += true_starts.len() + sentences.len() - 1;
    }
    let f1 = 200.0 * right as f64 / all as f64;
    assert!(f1 >= 93.0, "{f1}");
}

/// Invisible characters that the generated texts hold.
const INVISIBLE: [&str; 6] = ["\u{200B}", "\u{AD}", "\u{200D}", "\u{FE0F}", "\u{FEFF}", "\0"];

fn tricky_text() -> impl Strategy<Value = String> {
    let pieces = "bagong ngayong NG ng n't 'y ’t ' ‘ yung -ng - . ... ! ? \" ( ) : ; / \\ @ # & &amp; _ , 2 1,5 ₱ a I x D \
        aaa haha nmn Sen U.S http:// www. .com 😂 👍🏽 🇵 ❤ na é \u{301} \u{20E3} İ ß ﬁ 語 ก \u{2028} \t \n \u{A0}";
    let pieces: Vec<&str> = pieces.split(' ').chain(INVISIBLE).chain([" "; 12]).collect();
    prop::collection::vec(prop::sample::select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn spans_slice_the_text_in_order_and_cover_all_that_is_visible(text in tricky_text(), one_sentence: bool) {
        let characters: Vec<char> = text.chars().collect();
        let slice = |start: u32, end: u32| characters[start as usize..end as usize].iter().collect::<String>();
        let is_blank = |text: &str| text.chars().all(|c| c.is_whitespace() || INVISIBLE.concat().contains(c));
        let mut end = 0;
        for sentence in split(&TAGLISH, &text, one_sentence) {
            for word in &sentence.words {
                prop_assert!(end <= word.range_char.start && is_blank(&slice(end, word.range_char.start)));
                end = word.range_char.end;
                let typed = slice(word.range_char.start, end);
                let is_linker = word.normal == "-ng" && typed.len() <= 2 && word.form.ends_with(&typed);
                prop_assert!(word.form == typed || is_linker, "{word:?}");
                prop_assert!(!is_blank(&typed) && !typed.contains(char::is_whitespace) && !word.normal.is_empty());
            }
            if let Some(first) = sentence.words.first() {
                prop_assert_eq!(&sentence.text, &slice(first.range_char.start, end));
            }
        }
        prop_assert!(is_blank(&slice(end, characters.len() as u32)));
    }

    #[test]
    fn any_form_gets_a_normal_form(forms in prop::collection::vec(prop_oneof![tricky_text(), "\\PC{1,6}", "-ng"], 0..5)) {
        let mut words: Vec<Word> = forms.iter().map(Word::new).collect();
        TAGLISH.describe(&mut Scratch::default(), &mut words);
        prop_assert!(words.iter().all(|word| word.normal.is_empty() == word.form.is_empty()), "{words:?}");
    }
}
