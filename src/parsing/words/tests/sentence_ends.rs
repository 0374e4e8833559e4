//! Where sentences end, in texts of any length.

use super::*;

#[test]
fn a_blank_record_gives_one_empty_sentence() {
    for text in ["", "   ", "\u{200B}\u{FEFF}\u{AD}\u{FE0F}\u{3164}"] {
        assert_eq!(split(&TAGLISH, text, false), [Sentence { opens: Opening::Paragraph, ..Sentence::default() }]);
    }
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
