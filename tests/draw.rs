//! Pictures of trees.

use parirala::draw::{Document, Picture};
use parirala::write::{Format, Writer};
use parirala::{Phrase, Sentence, Tree, Word};
use unicode_width::UnicodeWidthStr;

fn sentence(words: &str, phrases: &[(usize, usize, &str)]) -> Sentence {
    let word = |word: &str| match word.split('|').collect::<Vec<_>>()[..] {
        [form, language, tag] => Word::tagged(form, language, tag),
        _ => Word::new(word),
    };
    let phrase = |&(start, end, label): &(usize, usize, &str)| {
        Phrase::new(start..end, (!label.is_empty()).then(|| label.into()))
    };
    let tree = Some(Tree::new(phrases.iter().map(phrase).collect()).unwrap());
    Sentence { tree, ..Sentence::from_words(words.split(' ').map(word).collect()) }
}

fn taglish() -> Sentence {
    let words = "Nag-book|mixed|VERB ako|tl|PRON ng|tl|ADP cheap|en|ADJ flight|en|NOUN";
    sentence(words, &[(0, 5, "S"), (1, 2, "NP"), (2, 5, "PP"), (3, 5, "NP")])
}

fn awkward() -> Sentence {
    sentence("<script> a&b 50%_$ \" \\N [x],{y}=#~^ -- é😂 a\u{1b}[2J", &[(0, 9, "</g>"), (1, 3, "")])
}

fn deep(levels: usize) -> Sentence {
    sentence(&vec!["a"; levels].join(" "), &(0..levels).map(|start| (start, levels, "S")).collect::<Vec<_>>())
}

fn terminal(sentence: &Sentence) -> parirala::Result<String> {
    let mut out = String::new();
    Writer::new(Format::Tree).write(sentence, &mut out).map(|()| out.trim_end().to_owned())
}

fn document(picture: Picture, sentences: &[Sentence]) -> String {
    let (mut document, mut out) = (Document::new(picture), String::new());
    sentences.iter().for_each(|sentence| document.add(sentence, &mut out).unwrap());
    document.finish(&mut out);
    out
}

#[test]
fn the_terminal_tree_has_a_word_a_line() {
    insta::assert_snapshot!(terminal(&taglish()).unwrap(), @r"
    S ┬─────────── Nag-book  VERB  mixed
      ├ NP ─────── ako       PRON  tl
      └ PP ┬────── ng        ADP   tl
           └ NP ┬─ cheap     ADJ   en
                └─ flight    NOUN  en
    ");
    insta::assert_snapshot!(terminal(&sentence("a b c", &[(0, 3, ""), (0, 2, "")])).unwrap(), @r"
    ─┬─┬─ a
     │ └─ b
     └─── c
    ");
}

#[test]
fn columns_line_up_after_wide_and_combining_characters() {
    let words = "好吃|zh|TAG 👩‍💻|other|TAG cafe\u{301}|en|TAG 🇵🇭|other|TAG kulu\u{AD}ngan|tl|TAG";
    let drawing = terminal(&sentence(words, &[(0, 5, "句"), (0, 2, "名詞")])).unwrap();
    let columns: Vec<usize> = drawing.lines().map(|line| line.split_once("TAG").unwrap().0.width()).collect();
    assert_eq!(columns, [23; 5], "{drawing}");
    assert!(!terminal(&awkward()).unwrap().contains('\u{1b}'));
}

#[test]
fn several_trees_make_one_document_in_which_text_stays_text() {
    let sentences = [taglish(), Sentence::default(), awkward()];
    insta::assert_snapshot!("svg", document(Picture::Svg, &sentences));
    insta::assert_snapshot!("latex", document(Picture::Latex, &sentences));
    insta::assert_snapshot!("dot", document(Picture::Dot, &sentences));
}

#[test]
fn a_document_with_no_trees_is_still_whole() {
    for (picture, start, end) in [
        (Picture::Svg, "<svg ", "</svg>\n"),
        (Picture::Latex, "\\documentclass", "\\end{document}\n"),
        (Picture::Dot, "digraph", "}\n"),
    ] {
        let file = document(picture, &[]);
        assert!(file.starts_with(start) && file.ends_with(end), "{file}");
    }
}

#[test]
fn a_very_deep_tree_is_drawn_or_refused_by_a_stated_limit() {
    let sentence = [deep(20_000)];
    assert_eq!(document(Picture::Svg, &sentence).matches(">S</text>").count(), 20_000);
    assert_eq!(document(Picture::Dot, &sentence).matches("->").count(), 2 * 20_000 - 1);
    assert!(terminal(&sentence[0]).unwrap_err().to_string().contains("2000 columns"));

    let mut out = String::new();
    let refusal = Document::new(Picture::Latex).add(&sentence[0], &mut out).unwrap_err();
    assert!(refusal.to_string().contains("larger than LaTeX can set") && out.is_empty());
}
