use proptest::prelude::*;

use super::trees;
use crate::Sentence;
use crate::formats::read::{Options, Reader};
use crate::parsing::bracket::{Bracketer, Method, Strengths};
use crate::parsing::table::Table;
use crate::sentence::testing::{any_sentence, assert_one_tree, bracketed, seeded, sentence};
use crate::study::score::Scorer;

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

/// Each treebank with the bracket F1 of right-branching trees on its dev set.
const TREEBANKS: [(&str, f64); 2] = [("taglish", 29.6), ("turkish-german", 20.4)];

fn read(treebank: &str, part: &str) -> Vec<Sentence> {
    let path = format!("{}/../shared/data/{treebank}/{part}.conllu", env!("CARGO_MANIFEST_DIR"));
    Reader::open(path, &Options::default()).unwrap().sentences().map(Result::unwrap).collect()
}

fn without_trees(sentences: &[Sentence]) -> Vec<Sentence> {
    sentences.iter().map(|sentence| Sentence { tree: None, dependencies: None, ..sentence.clone() }).collect()
}

fn bracket_f1(gold: &[Sentence], test: &[Sentence]) -> f64 {
    let mut scorer = Scorer::default();
    for (gold, test) in gold.iter().zip(test) {
        scorer.add(gold, test);
    }
    scorer.totals().bracket_f1().unwrap()
}

fn table_alone(train: &[Sentence], dev: &[Sentence]) -> f64 {
    let mut table = Table::default();
    train.iter().for_each(|sentence| table.add(sentence).unwrap());
    let (strengths, mut bracketer) = (Strengths::new(&table).unwrap(), Bracketer::default());
    let mut test = without_trees(dev);
    for sentence in &mut test {
        sentence.tree = Some(bracketer.bracket(&sentence.words, &strengths, Method::Table, None, None).unwrap());
    }
    bracket_f1(dev, &test)
}

#[test]
#[ignore = "needs ../shared"]
fn a_table_alone_beats_right_branching() {
    for (treebank, baseline) in TREEBANKS {
        let (train, dev) = (read(treebank, "train"), read(treebank, "dev"));
        let (from_trees, from_tags) = (table_alone(&train, &dev), table_alone(&without_trees(&train), &dev));
        println!("{treebank}: table from trees {from_trees:.1}, from tags {from_tags:.1}");
        assert!(from_trees > baseline + 15.0 && from_tags > baseline + 3.0);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn induced_trees_beat_right_branching() {
    for (treebank, baseline) in TREEBANKS {
        let (train, dev) = (read(treebank, "train"), read(treebank, "dev"));
        let mut all = [without_trees(&dev), without_trees(&train)].concat();
        trees(&mut all).unwrap();
        let f1 = bracket_f1(&dev, &all);
        println!("{treebank}: induced trees {f1:.1}");
        assert!(f1 > baseline + 10.0);
    }
}
