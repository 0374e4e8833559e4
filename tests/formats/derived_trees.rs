//! Phrases from dependencies.

use parirala::write::Format;

use super::helpers::{conllu, read_as};
use crate::common::{Scratch, shared};

#[track_caller]
fn check(words: &str, expected: &str) {
    assert_eq!(read_as(Format::Labelled, "t.conllu", conllu(words)), [expected]);
}

#[test]
fn a_clause_has_a_verb_phrase_only_after_a_subject() {
    check(
        "Kumain VERB 0 root, ako PRON 1 nsubj, ng ADP 4 case, pizza NOUN 1 obj",
        "[S Kumain [NP ako] [PP ng [NP pizza]]]",
    );
    check("Ako PRON 3 nsubj, ay PART 3 discourse, kumain VERB 0 root", "[S [NP Ako] ay [VP kumain]]");
}

#[test]
fn a_marker_is_shared_unless_a_later_conjunct_has_its_own() {
    check("sa ADP 2 case, A PROPN 0 root, at CCONJ 4 cc, B PROPN 2 conj", "[PP sa [NP [NP A] at [NP B]]]");
    check(
        "sa ADP 2 case, A PROPN 0 root, at CCONJ 5 cc, sa ADP 5 case, B PROPN 2 conj",
        "[PP [PP sa [NP A]] at [PP sa [NP B]]]",
    );
}

#[test]
fn word_groups_particles_and_the_linker() {
    check(
        "bago ADJ 4 amod, -ng PART 1 case, water NOUN 4 compound, bottle NOUN 0 root",
        "[NP [ADJP bago -ng] [NP water bottle]]",
    );
    check("Uwi VERB 0 root, ako PRON 1 nsubj, po PART 2 discourse", "[S Uwi [NP ako] po]");
}

#[test]
fn punctuation_goes_between_words_or_to_the_top() {
    check(
        "\" PUNCT 3 punct, Bili VERB 0 root, red ADJ 5 amod, ; PUNCT 2 punct, bag NOUN 2 obj, . PUNCT 5 punct",
        "[S \" Bili [NP red ; bag] .]",
    );
    check("! PUNCT 0 root, ! PUNCT 1 punct", "[NP ! !]");
}

#[test]
fn crossing_arcs_are_lifted_and_extra_roots_attached() {
    check("mga DET 3 det, tulog VERB 0 root, bata NOUN 2 obj", "[S mga tulog [NP bata]]");
    check("Tara INTJ 0 root, guys NOUN 0 root", "[INTJ Tara [NP guys]]");
}

#[test]
#[ignore = "needs ../shared"]
fn the_reference_trees_come_out_byte_for_byte() {
    for stem in ["taglish/dev", "taglish/train", "english/dev", "turkish-german/dev", "turkish-german/train"] {
        let treebank = shared(&format!("data/{stem}.conllu"));
        let expected = std::fs::read_to_string(treebank.replace(".conllu", ".ptb")).unwrap();
        assert!(Scratch::new().run(&["convert", &treebank, "--format", "ptb"]).ok() == expected, "{stem}");
    }
}
