//! What holds for any text, and for a stored splitter, whole or damaged.

use proptest::prelude::*;

use super::*;
use crate::parsing::sections::Sections;
use crate::sentence::testing::seeded;

#[test]
fn a_stored_splitter_splits_as_it_did() {
    let mut sections = Sections::default();
    CASUAL.store(&mut sections);
    let text = "Ako'y my bgng phone nalang n. Sen. Cruz P20 2pcs";
    assert_eq!(split(&Splitter::load(&sections).unwrap(), text, false), split(&CASUAL, text, false));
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
