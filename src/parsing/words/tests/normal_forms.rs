//! Respelling, and the thesis's cleaning.

use super::*;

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
