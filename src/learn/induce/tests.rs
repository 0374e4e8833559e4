use proptest::prelude::*;

use super::trees;
use crate::sentence::testing::{any_sentence, assert_one_tree, bracketed, seeded, sentence};

fn induce(notations: &[&str]) -> Vec<String> {
    let mut sentences: Vec<_> = notations.iter().map(|notation| sentence(notation)).collect();
    trees(&mut sentences).unwrap();
    sentences.iter().map(|sentence| bracketed(sentence.tree.as_ref().unwrap(), &sentence.words)).collect()
}

#[test]
fn each_language_keeps_its_own_order() {
    let found = induce(&[
        "we/PRON/en sat/VERB/en in/ADP/en the/DET/en red/ADJ/en bus/NOUN/en ./PUNCT/other",
        "ev/NOUN/tr için/ADP/tr geldi/VERB/tr",
        "vino/VERB/es gente/NOUN/es nueva/ADJ/es",
    ]);
    let expected = [
        "[S [NP we] [VP sat [PP in [NP the [NP red bus]]]] .]",
        "[S [PP [NP ev] için] geldi]",
        "[S vino [NP gente nueva]]",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_conjunction_marks_a_clause() {
    let found = induce(&["Umalis/VERB/tl ako/PRON/tl ,/PUNCT/other kasi/SCONJ/tl umulan/VERB/tl kanina/ADV/tl"]);
    assert_eq!(found, ["[S Umalis [NP ako] , [SBAR kasi [S umulan kanina]]]"]);
}

#[test]
fn a_given_tree_is_kept() {
    assert_eq!(induce(&["[Q [R a/DET b/VERB ] c/NOUN ]"]), ["[Q [R a b] c]"]);
}

#[test]
fn other_tag_sets_get_unlabelled_trees() {
    assert_eq!(induce(&["a/DT b/NN"]), ["[a b]"]);
}

#[test]
fn a_word_without_a_tag_is_named() {
    let message = trees(&mut [sentence("a/DET bus")]).unwrap_err().to_string();
    assert!(message.contains("`bus` has no part of speech"), "{message}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_sentence_gets_one_labelled_tree(mut sentences in prop::collection::vec(any_sentence(), 3..12)) {
        trees(&mut sentences).unwrap();
        for sentence in &sentences {
            let tree = sentence.tree.as_ref().unwrap();
            assert_one_tree(tree, sentence.words.len());
            prop_assert!(tree.phrases().iter().all(|phrase| phrase.label.is_some()));
        }
    }
}
