//! The accuracy of the methods that need no trained grammar, on public treebanks.

mod common;

use parirala::bracket::{Bracketer, Method, Strengths};
use parirala::learn::induce;
use parirala::read::{Options, Reader};
use parirala::score::Scorer;
use parirala::table::Table;
use parirala::{Item, Sentence};

/// Each treebank with the bracket F1 of right-branching trees on its dev set.
const TREEBANKS: [(&str, f64); 2] = [("taglish", 29.6), ("turkish-german", 20.4)];

fn read(treebank: &str, part: &str) -> Vec<Sentence> {
    let path = common::shared(&format!("data/{treebank}/{part}.conllu"));
    let sentence = |item| match item {
        Ok(Item::Sentence(sentence)) => sentence,
        other => panic!("{other:?}"),
    };
    Reader::open(path, &Options::default()).unwrap().map(sentence).collect()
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
        induce::trees(&mut all).unwrap();
        let f1 = bracket_f1(&dev, &all);
        println!("{treebank}: induced trees {f1:.1}");
        assert!(f1 > baseline + 10.0);
    }
}
