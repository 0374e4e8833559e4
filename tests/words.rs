//! Words and normal forms through the built-in model, and lexicons. The splitter's own tests are beside its code.

mod common;

use common::Scratch;
use parirala::language::Lexicon;
use parirala::{Options, Parser, Word};

fn joined<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    parts.collect::<Vec<_>>().join("|")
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
        "Ako|’y|nag-drive|,|sa|'yo|'yung|iba|’t|iba|-ng|snacks|,|do|n't|worry",
    ] {
        let text = expected
            .replace("n|-ng", "ng")
            .replace("|-", "")
            .replace("|’", "’")
            .replace("|n'", "n'")
            .replace("sa|'", "sa'");
        assert_eq!(joined(words(&text.replace('|', " ")).iter().map(|word| word.form.as_str())), expected);
    }
    for (text, expected) in [
        ("d2 n aq", "dito|na|ako"),
        ("may bgong phone kc mura lng nmn", "may|bago|-ng|phone|kasi|mura|lang|naman"),
        ("slmt blorf", "salamat|blorf"),
        ("ito nalang kopo sakin nung una thankyou", "ito|na|lang|ko|po|sa|akin|nung|una|thank|you"),
        ("gps shoutout laglag bruh", "gps|shoutout|laglag|bruh"),
    ] {
        assert_eq!(joined(words(text).iter().map(|word| word.normal.as_str())), expected);
    }
}

#[test]
fn a_lexicon_gives_normal_forms_and_the_entries_of_those() {
    let entries = [["Fon", "", "", "Phone"], ["phone", "fr", "NOUN", ""], ["nmn", "", "", "nmn"]];
    let lexicon = Some(Lexicon::from_entries(entries).unwrap().into());
    let words: Vec<Word> =
        Parser::new(Options { lexicon, ..Options::default() }).unwrap().parse("fon nmn").unwrap().remove(0).words;
    assert_eq!(joined(words.iter().map(|word| word.normal.as_str())), "phone|nmn");
    assert_eq!((words[0].form.as_str(), words[0].lang.as_deref()), ("fon", Some("fr")));
    let error = Lexicon::from_entries([["ty", "en", "", "thank you"]]).unwrap_err();
    assert_eq!(error.to_string(), "the normal form `thank you` is more than one word");
}

#[test]
fn a_lexicon_file_has_normal_forms_in_a_named_or_fourth_column_and_cleaning_uses_them() {
    for content in ["Normal form,word\ntelepono,fon\n", "fon,tl,,telepono\n"] {
        let scratch = Scratch::new();
        scratch.write("mine.csv", content);
        let run = scratch.run(&["parse", "--lexicon", "mine.csv", "--clean", "-f", "tagged", "--text", "Fon ko"]);
        assert!(run.ok().starts_with("Telepono\t"), "{content}");
    }
}
