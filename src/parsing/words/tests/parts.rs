//! Tokens that hold several words: linkers, clitics, and what was typed together.

use super::*;

#[test]
fn what_annotators_parted_is_parted_in_any_case_and_with_a_linker_on() {
    assert_eq!(read_by(&CASUAL, "NALANG Diko thankyouuu dont im"), "NA LANG Di ko thank youuu=you do nt i m");
    assert_eq!(read_by(&CASUAL, "sakin, saking bahay"), "sa kin=akin , sa kin=akin -ng bahay");
    assert_eq!(stretches(&CASUAL, "é saking bahay"), ["é", "sa", "kin", "g", "bahay"]);
    assert_eq!(read_by(&CASUAL, "next of kin"), "next of kin");
    assert_eq!(read_by(&CASUAL, "1,200pcs Zone12 5k 22nd gov't"), "1,200 pcs Zone 12 5k 22nd gov't");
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
fn an_emoji_does_not_change_a_linker() {
    assert_eq!(forms("bagong 😂 phone"), "bago|-ng|😂|phone");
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
