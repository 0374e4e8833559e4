use std::sync::LazyLock;

use proptest::prelude::*;

use super::{Corpus, Scratch, Sources, Splitter, clean};
use crate::parsing::profile::Profile;
use crate::parsing::sections::Sections;
use crate::sentence::testing::{seeded, sentence};
use crate::sentence::{Kind, Opening, Record, Sentence, Word, code_points};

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

/// Posts with corrections, which are for [`CASUAL`]. `=` gives a normal form.
const POSTS: [&str; 12] = [
    "Bukas na+lang ako magbabayad",
    "Akin na+lang yan , ibigay mo sa+kin=akin",
    "Di+ko alam kung kailan nung isa+-ng araw",
    "thank+you sa bago+-ng cp",
    "i do+nt know , i+m late",
    "Nasa akin+-ng bahay ung=yung cp=cellphone",
    "may 2+pcs pa sa zone+5 , 10k ang 2nd",
    "my=may dumating na at my=may sira",
    "this is my phone and my bag",
    "mura nmn=naman sa gov't",
    "wala nmn=naman sya=siya+-ng pera",
    "ang older na anak , ang plane",
];

/// A sentence in the notation of [`GOLD`] and [`POSTS`], with its text as typed.
fn gold(line: &str) -> Sentence {
    let mut gold = sentence(&line.replace('+', " "));
    gold.text.clear();
    for (word, separator) in gold.words.iter_mut().zip(line.matches([' ', '+']).chain([""])) {
        if let Some((form, normal)) = word.form.clone().split_once('=') {
            (word.form, word.normal) = (form.into(), normal.into());
        }
        let start = code_points(&gold.text);
        gold.text += match word.form.as_str() {
            "-ng" if gold.text.ends_with('n') => "g",
            "-ng" => "ng",
            form => form,
        };
        word.range_char = start..code_points(&gold.text);
        gold.text += separator.trim_matches('+');
    }
    gold
}

fn corpus(lines: &[&str], times: usize) -> Vec<Sentence> {
    lines.repeat(times).into_iter().map(gold).collect()
}

fn as_main(corpora: &[Vec<Sentence>]) -> Vec<Corpus<'_>> {
    corpora.iter().map(|sentences| Corpus { sentences: sentences.iter().collect(), is_main: true }).collect()
}

fn learn(sources: &Sources) -> Splitter {
    let languages: Vec<&str> = sources.word_counts.iter().map(|(language, _)| language.as_str()).collect();
    Splitter::learn(sources, Profile::choose(&languages, std::iter::empty()))
}

fn taglish(gold: &[Vec<Sentence>]) -> Splitter {
    let counts = |words: &str| words.split(' ').map(|word| (word.to_owned(), 100)).collect::<Vec<_>>();
    let uneven = [("na", 2000), ("ang", 2000), ("taon", 50)].map(|(word, count)| (word.to_owned(), count)).to_vec();
    learn(&Sources {
        gold: &as_main(gold),
        text: &TEXTS.map(String::from),
        word_counts: &[("tl".into(), counts(TAGALOG)), ("tl".into(), uneven), ("en".into(), counts(ENGLISH))],
    })
}

static TAGLISH: LazyLock<Splitter> = LazyLock::new(|| taglish(&[corpus(&GOLD, 2)]));
static CASUAL: LazyLock<Splitter> = LazyLock::new(|| {
    let news = corpus(&["Umalis siya nu+-ng umaga at nu+-ng gabi"], 10);
    taglish(&[corpus(&GOLD, 2), news, corpus(&POSTS, 4), corpus(&["ang older=order ko , plane=plain lang"], 1)])
});

fn split(splitter: &Splitter, text: &str, one_sentence: bool) -> Vec<Sentence> {
    splitter.split(&mut Scratch::default(), Record { text: text.into(), ..Record::default() }, one_sentence).unwrap()
}

fn words(text: &str) -> Vec<Word> {
    split(&TAGLISH, text, true).remove(0).words
}

#[test]
fn a_long_text_has_the_same_words_in_stretches_as_whole() {
    let pieces =
        ["bagong", "d2 n aq", "KC", "2 pcs. pero", "sakin", "don't", "ngayo'y", "&amp;", "<br>", "😂", "ño.", "Ang"];
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..9_000).flat_map(|_| [random.choice(pieces).unwrap(), " "]).collect();
    // Only the first is shouted.
    for text in [text.to_uppercase(), text.to_uppercase() + "po", text] {
        let (mut stretches, mut sentences) = (Vec::new(), Vec::new());
        let keep = |all: &mut Vec<Vec<Word>>, words| {
            all.push(words);
            Ok(())
        };
        CASUAL.each_stretch(&text, |words| keep(&mut stretches, words)).unwrap();
        CASUAL.each_sentence(&text, usize::MAX, |words| keep(&mut sentences, words)).unwrap();
        assert!(stretches.len() > 3 && stretches.concat() == split(&CASUAL, &text, true)[0].words);
        assert!(split(&CASUAL, &text, false).into_iter().map(|sentence| sentence.words).eq(sentences));
    }
    let mut lengths = Vec::new();
    let count = |words: Vec<Word>| {
        lengths.push(words.len());
        Ok(())
    };
    CASUAL.each_sentence(&"ako ".repeat(7_000), 3_000, count).unwrap();
    assert_eq!(lengths, [3_000, 3_000, 1_000]);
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

/// Each word, with its normal form where that is more than its lower case.
fn read_by(splitter: &Splitter, text: &str) -> String {
    let show = |word: &Word| match word.form.to_lowercase() == word.normal {
        true => word.form.to_string(),
        false => format!("{}={}", word.form, word.normal),
    };
    split(splitter, text, true)[0].words.iter().map(show).collect::<Vec<_>>().join(" ")
}

/// Each word's stretch of the text.
fn stretches(splitter: &Splitter, text: &str) -> Vec<String> {
    let stretch = |word: &Word| text.chars().skip(word.range_char.start as usize).take(word.range_char.len()).collect();
    split(splitter, text, true)[0].words.iter().map(stretch).collect()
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
fn a_censored_word_is_one_word_and_keeps_its_stars() {
    assert_eq!(forms("p*ta, f**k P*T*NG f*** sh** sh!t g@go f@#k"), "p*ta|,|f**k|P*T*NG|f***|sh**|sh!t|g@go|f@#k");
    assert_eq!(normals("F*** mo"), "f***|mo");
    assert_eq!(forms("*sigh* **ok na** libre* 2*3 oo!po RT@ana"), "*|sigh|*|**|ok|na|**|libre|*|2|*|3|oo|!|po|RT|@ana");
}

#[test]
fn html_is_read_as_what_it_stands_for_with_offsets_into_the_text_as_given() {
    let text = "<p>It&#39;s <b>ñ</b>&nbsp;&amp;amp; ba<i>go</i>ng caf&eacute;<br />&lt;3 J&amp;T</p>";
    assert_eq!(forms(text), "It|'s|ñ|&|bago|-ng|café|<3|J&T");
    assert_eq!(
        stretches(&TAGLISH, text),
        ["It", "&#39;s", "ñ", "&amp;amp;", "ba<i>go", "ng", "caf&eacute;", "&lt;3", "J&amp;T"]
    );
    assert_eq!(sentences("<b>Oo</b>.<br>Tara &amp; kain"), "Oo</b>.|Tara &amp; kain");
    assert_eq!(forms(r#"<A href="http://example.com">dito</A> &#x1F602;"#), "dito|😂");
    assert_eq!(forms("<user> a<b and c>d &hindi; &lt;b&gt;"), "<|user|>|a|<|b|and|c|>|d|&|hindi|;|<|b|>");
    assert_eq!(split(&TAGLISH, "<br>&nbsp;", false)[0].words, []);
}

#[test]
fn a_word_knows_that_it_starts_a_line() {
    let words = split(&CASUAL, "\nisa dalawa \r\n nalang<br>bagong araw</p><b>oo\u{2028}po", true).remove(0).words;
    assert_eq!(joined(words.iter().filter(|word| word.starts_line).map(|word| word.form.as_str())), "na|bago|oo|po");
}

#[test]
fn what_annotators_parted_is_parted_in_any_case_and_with_a_linker_on() {
    assert_eq!(read_by(&CASUAL, "NALANG Diko thankyouuu dont im"), "NA LANG Di ko thank youuu=you do nt i m");
    assert_eq!(read_by(&CASUAL, "sakin, saking bahay"), "sa kin=akin , sa kin=akin -ng bahay");
    assert_eq!(stretches(&CASUAL, "é saking bahay"), ["é", "sa", "kin", "g", "bahay"]);
    assert_eq!(read_by(&CASUAL, "next of kin"), "next of kin");
    assert_eq!(read_by(&CASUAL, "1,200pcs Zone12 5k 22nd gov't"), "1,200 pcs Zone 12 5k 22nd gov't");
}

#[test]
fn casual_text_overrules_other_corpora() {
    assert_eq!(read_by(&CASUAL, "nung umaga"), "nung umaga");
    assert_eq!(read_by(&CASUAL, "ung gabi"), "ung=yung gabi");
}

#[test]
fn a_correction_is_followed_only_where_the_evidence_is_good() {
    assert_eq!(read_by(&CASUAL, "wala nmn syang cp"), "wala nmn=naman sya=siya -ng cp");
    assert_eq!(read_by(&CASUAL, "ang older plane ni NMN dito"), "ang older plane ni NMN dito");
    assert_eq!(read_by(&CASUAL, "at my sira"), "at my=may sira");
    assert_eq!(read_by(&CASUAL, "and my phone"), "and my phone");
}

/// Made-up words of three syllables.
fn stems() -> impl Iterator<Item = String> {
    let syllables = || "bdlmnprs".chars().map(|consonant| format!("{consonant}a"));
    syllables().flat_map(move |a| {
        syllables().flat_map(move |b| syllables().map(move |c| (b.clone(), c))).map(move |(b, c)| format!("{a}{b}{c}"))
    })
}

#[test]
fn rare_words_teach_which_guesses_are_safe() {
    // Vowels that are left out get corrected, and other vowels make other words.
    let lines = stems().skip(1).flat_map(|stem| {
        [format!("{}={stem}", stem.replacen('a', "", 1)), stem.replacen('a', "u", 1), format!("{stem}+po")]
    });
    let lines: Vec<String> = lines.collect();
    let gold = [corpus(&lines.iter().map(String::as_str).collect::<Vec<_>>(), 1)];
    let words = ["bataka".to_owned()].into_iter().chain(stems()).map(|stem| (stem, 50)).collect();
    let splitter =
        learn(&Sources { gold: &as_main(&gold), word_counts: &[("tl".into(), words)], ..Sources::default() });
    assert_eq!(read_by(&splitter, "btaka butaka batakapo si Btaka"), "btaka=bataka butaka bataka po si Btaka");
    assert_eq!(read_by(&splitter, "bátakapopo"), "bátaka po po");
}

#[test]
fn words_that_do_not_spell_their_token_are_cut_as_typed() {
    let mut gold = corpus(&["voy a+el cine de+el barrio", "dí+me+lo ya"], 2);
    for sentence in gold.iter_mut().filter(|sentence| sentence.words.len() > 4) {
        sentence.text = "voy al cine del barrio".into();
        for (word, range) in sentence.words.iter_mut().zip([0..3, 4..6, 4..6, 7..11, 12..15, 12..15, 16..22]) {
            word.range_char = range;
        }
    }
    let splitter = learn(&Sources { gold: &as_main(&[gold]), ..Sources::default() });
    assert_eq!(read_by(&splitter, "Dímelo al salir del tren"), "Dí me lo a l=el salir de l=el tren");
    assert_eq!(stretches(&splitter, "Dímelo al"), ["Dí", "me", "lo", "a", "l"]);
}

#[test]
fn a_stored_splitter_splits_as_it_did() {
    let mut sections = Sections::default();
    CASUAL.store(&mut sections);
    let text = "Ako'y my bgng phone nalang n. Sen. Cruz P20 2pcs";
    assert_eq!(split(&Splitter::load(&sections).unwrap(), text, false), split(&CASUAL, text, false));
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
        assert_eq!(split(&TAGLISH, text, false), [Sentence { opens: Opening::Paragraph, ..Sentence::default() }]);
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
    assert_eq!(forms("J&T w/o oo/hindi alas-6:30 &amp; iba"), "J&T|w/o|oo|/|hindi|alas-6:30|&|iba");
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
    let gold = [corpus(&["Hava güzel+di aber kalt", "Film güzel+di", "Die Wohnung Berlin'de güzel+di"], 1)];
    let splitter = learn(&Sources { gold: &as_main(&gold), ..Sources::default() });
    assert_eq!(
        forms_by(&splitter, "Prüfung güzeldi, Bonn'da geht's bagong"),
        "Prüfung|güzel|di|,|Bonn'da|geht's|bagong"
    );
    assert_eq!(
        split(&splitter, "d2 İyi", true)[0].words.iter().map(|word| &word.normal).collect::<Vec<_>>(),
        ["d2", "iyi"]
    );
    assert_eq!(split(&splitter, "P20", true)[0].words[0].kind, Kind::Letters);
    assert_eq!(forms_by(&Splitter::default(), "siya'y bagong 'yung"), "siya'y|bagong|'|yung");
}

/// Invisible characters that the generated texts hold.
const INVISIBLE: [&str; 6] = ["\u{200B}", "\u{AD}", "\u{200D}", "\u{FE0F}", "\u{FEFF}", "\0"];

fn tricky_text() -> impl Strategy<Value = String> {
    let pieces = "bagong ngayong NG ng n't 'y ’t ' ‘ yung -ng - . ... ! ? \" ( ) : ; / \\ @ # & * nalang sakin pcs _ , 2 1,5 ₱ a I x D \
        aaa haha nmn Sen U.S http:// www. .com 😂 👍🏽 🇵 ❤ na é \u{301} \u{20E3} İ ß ﬁ 語 ก \u{2028} \t \n \u{A0}";
    let pieces: Vec<&str> = pieces.split(' ').chain(INVISIBLE).chain([" "; 12]).collect();
    prop::collection::vec(prop::sample::select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, ..seeded() })]

    #[test]
    fn spans_slice_the_text_in_order_and_cover_all_that_is_visible(text in tricky_text(), one_sentence: bool, is_casual: bool) {
        let characters: Vec<char> = text.chars().collect();
        let slice = |start: u32, end: u32| characters[start as usize..end as usize].iter().collect::<String>();
        let is_blank = |text: &str| text.chars().all(|c| c.is_whitespace() || INVISIBLE.concat().contains(c));
        let mut end = 0;
        for sentence in split(if is_casual { &CASUAL } else { &TAGLISH }, &text, one_sentence) {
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

    #[test]
    fn html_leaves_spans_in_order_and_within_the_text(
        pieces in prop::collection::vec(prop_oneof![tricky_text(), "&(amp;|#39;|#x0;|nbsp;|ntilde;|é)?|</?(b|br|é)?>?"], 0..8)
    ) {
        let (text, mut end) = (pieces.concat(), 0);
        for word in split(&CASUAL, &text, false).iter().flat_map(|sentence| &sentence.words) {
            prop_assert!(end <= word.range_char.start && !word.range_char.is_empty());
            end = word.range_char.end;
        }
        prop_assert!(end <= code_points(&text));
    }

    #[test]
    fn damaged_sections_are_refused_or_lose_no_letters(
        name in prop::sample::select(vec!["profile", "words", "vocabulary", "novelty", "readings", "linker"]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..200),
    ) {
        let mut sections = Sections::default();
        CASUAL.store(&mut sections);
        let mut bytes = sections.get(name).to_vec();
        damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        sections.put(name, bytes);
        if let Ok(splitter) = Splitter::load(&sections) {
            let forms = forms_by(&splitter, "Ako'y my bgong tlg sakin grabeee");
            prop_assert_eq!(forms.replace(['|', '-'], "").replace("nng", "ng"), "Ako'ymybgongtlgsakingrabeee");
        }
    }
}
