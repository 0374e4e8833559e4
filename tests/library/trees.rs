//! Trees and their head words.

use parirala::sentence::{Dependencies, Dependency};
use parirala::{Phrase, Sentence, Tree};

use crate::testing::sentence;

#[test]
fn only_well_nested_phrases_under_one_top_are_a_tree() {
    let tree = |spans: &[(usize, usize)]| Tree::new(spans.iter().map(|&(a, b)| Phrase::new(a..b, None)).collect());
    let fault = |spans| tree(spans).unwrap_err().to_string();
    let sorted = tree(&[(1, 3), (0, 4), (1, 3), (3, 4)]).unwrap();
    assert_eq!(sorted.phrases().iter().map(Phrase::words).collect::<Vec<_>>(), [0..4, 1..3, 1..3, 3..4]);
    assert_eq!(fault(&[(0, 4), (0, 2), (1, 3)]), "the span [1, 3] is empty or crosses another");
    assert_eq!(fault(&[(0, 4), (2, 2)]), "the span [2, 2] is empty or crosses another");
    assert_eq!(fault(&[(0, 2), (2, 4)]), "no phrase covers the whole sentence");
    assert_eq!(fault(&[(1, 4)]), "no phrase covers the whole sentence");
}

fn head_words(sentence: &Sentence) -> String {
    sentence.phrase_heads().iter().map(|&word| sentence.words[word].form.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn penn_trees_follow_collins() {
    let penn = "[S [NP-SBJ the/DT old/JJ bus/NN ] [VP will/MD [VP stop/VB [PP at/IN [NP noon/NN ] ] ] ] ./. ]";
    assert_eq!(head_words(&sentence(penn)), "will bus will stop at noon");
    assert_eq!(head_words(&sentence("[NP cats/NNS ,/, and/CC dogs/NNS ]")), "cats");
    assert_eq!(head_words(&sentence("[FRAG [ADVP not/RB yet/RB ] !/. ]")), "yet yet");
}

#[test]
fn a_flat_clause_over_upos_is_headed_by_its_predicate() {
    let verbal = "[S Hindi/ADV kumain/VERB [NP si/DET Ana/PROPN ] [PP ng/ADP [NP pizza/NOUN ] ] ]";
    assert_eq!(head_words(&sentence(verbal)), "kumain Ana ng pizza");
    assert_eq!(head_words(&sentence("[S mura/ADJ [NP ito/PRON lang/PART ] ]")), "mura ito");
    assert_eq!(head_words(&sentence("[ [ ang/DET bata/NOUN ] [ ay/PART tumakbo/VERB ] ]")), "tumakbo bata tumakbo");
}

#[test]
fn dependencies_decide_where_there_are_any() {
    let mut sentence = sentence("[S tara/INTJ [PP sa/ADP ,/PUNCT [NP bago/ADJ mall/NOUN ] ] ]");
    let arcs = [(None, "root"), (Some(4), "case"), (Some(0), "punct"), (Some(4), "amod"), (Some(0), "obl")];
    let arcs = arcs.map(|(head, relation)| Dependency { head, relation: relation.into() }).into();
    sentence.dependencies = Some(Dependencies { arcs });
    assert_eq!(head_words(&sentence), "tara mall mall");
}

#[test]
fn a_deep_tree_needs_no_stack() {
    let deep = sentence(&("[NP a/DET ".repeat(50_000) + "b/NOUN" + &" ]".repeat(50_000)));
    assert_eq!(deep.phrase_heads(), vec![50_000; 50_000]);
}
