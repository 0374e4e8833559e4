use std::ops::Range;

use proptest::prelude::*;

use super::*;
use crate::parsing::table::tests::table;
use crate::parsing::table::{Class, Table, TagSet, is_counted};
use crate::sentence::testing::{any_sentence, assert_one_tree, bracketed, seeded, sentence};
use crate::sentence::{Kind, tags};
use crate::{Phrase, Result, Sentence, Tree, Word};

const THESIS: Method = Method::Thesis { threshold: 29 };
const GRAMMAR: Method = Method::Grammar { table_weight: 1.0 };
const TOY: &str = "a/A/en b/B/en c/C/tl p/P/tl b/B/en";

/// A grammar that knows the phrases of one sentence, and has no opinion of other spans.
struct Knows(Vec<Range<usize>>);

impl SpanScorer for Knows {
    fn fit(&mut self, words: Range<usize>) -> f32 {
        if self.0.contains(&words) { 9.0 } else { 0.0 }
    }

    fn phrase(&mut self, words: Range<usize>, is_top: bool, out: &mut Vec<Phrase>) {
        if is_top || self.0.contains(&words) {
            out.push(Phrase::new(words, Some(if is_top { "S" } else { "NP" }.into())));
        }
    }
}

fn run(words: &[Word], table: &Table, method: Method, known: &[(usize, usize)]) -> Result<(Tree, Trace)> {
    let mut scorer = Knows(known.iter().map(|&(start, end)| start..end).collect());
    let mut trace = Trace::default();
    let tree = Bracketer::new(crate::parsing::profile::Profile::of("tl").into()).bracket(
        words,
        &Strengths::new(table)?,
        method,
        Some(&mut scorer),
        Some(&mut trace),
    )?;
    Ok((tree, trace))
}

fn parse(notation: &str, table: &Table, method: Method) -> String {
    let words = sentence(notation).words;
    bracketed(&run(&words, table, method, &[]).unwrap().0, &words)
}

/// The thesis's toy sentence has these four pairs.
fn toy_table([ab, bc, cp, pb]: [usize; 4]) -> Table {
    table(&[("a/A/en b/B/en", ab), ("b/B/en c/C/tl", bc), ("c/C/tl p/P/tl", cp), ("p/P/tl b/B/en", pb)])
}

#[test]
fn the_counts_of_the_thesis_follow_its_rule() {
    assert_eq!(parse(TOY, &toy_table([9, 103, 105, 344]), THESIS), "[a [b c p b]]");
}

#[test]
fn the_figures_of_the_thesis_need_a_third_count_under_29() {
    assert_eq!(parse(TOY, &toy_table([9, 103, 15, 344]), THESIS), "[a [[b c] [p b]]]");
}

#[test]
fn a_count_of_29_joins_and_a_tie_merges_leftmost() {
    assert_eq!(parse(TOY, &toy_table([28, 29, 28, 29]), THESIS), "[[a [b c]] [p b]]");
}

#[test]
fn the_thesis_adds_up_the_tags_of_a_class() {
    let table = table(&[("a/DET/tl b/NOUN/en", 15), ("a/DET/tl b/PROPN/en", 14)]);
    assert_eq!(parse("v/VERB/tl a/DET/tl b/X/en", &table, THESIS), "[v [a b]]");
}

#[test]
fn a_threshold_can_scale_with_the_table() {
    let table = table(&[("a/DET/tl b/NOUN/en c/NOUN/en", 3594)]);
    let count = |text: &str| text.parse::<Threshold>().map(|threshold| threshold.count(&table)).ok();
    assert_eq!(
        ["29", "scaled", "1%", "-1", "101%", "NaN%"].map(count),
        [Some(29), Some(15), Some(72), None, None, None]
    );
}

#[test]
fn a_changed_table_changes_the_tree() {
    let words = "a/ADJ/en b/NOUN/en c/NOUN/tl";
    let left = table(&[("[ [ a/ADJ/en b/NOUN/en ] c/NOUN/tl ]", 50)]);
    let right = table(&[("[ a/ADJ/en [ b/NOUN/en c/NOUN/tl ] ]", 50)]);
    assert_eq!(parse(words, &left, Method::Table), "[[a b] c]");
    assert_eq!(parse(words, &right, Method::Table), "[a [b c]]");
}

#[test]
fn an_unseen_pair_borrows_from_other_languages() {
    let table = table(&[("[ [ a/DET/tl b/NOUN/tl ] v/VERB/tl ]", 20), ("x/ADV/en y/ADV/en", 1)]);
    assert_eq!(parse("a/DET/tl b/NOUN/en v/VERB/en", &table, Method::Table), "[[a b] v]");
}

#[test]
fn a_table_without_trees_finds_the_side_of_an_adposition() {
    let before = table(&[("v/VERB/x p/ADP/x n/NOUN/x", 9)]);
    let after = table(&[("n/NOUN/x p/ADP/x v/VERB/x", 9)]);
    assert_eq!(parse("v/VERB/x p/ADP/x n/NOUN/x", &before, Method::Table), "[v [p n]]");
    assert_eq!(parse("n/NOUN/x p/ADP/x v/VERB/x", &after, Method::Table), "[[n p] v]");
}

#[test]
fn a_table_that_does_not_fit_is_refused() {
    let table = table(&[("a/DET/tl b/NOUN/en", 1)]);
    let outcome =
        |notation| run(&sentence(notation).words, &table, Method::Table, &[]).map_err(|error| error.to_string());
    assert!(
        outcome("a/DET/de b/NOUN/tr")
            .unwrap_err()
            .contains("the table has en, tl, but most words have others, such as `de`")
    );
    assert!(outcome("a/DT/en b/NN/en").unwrap_err().contains("the table has UPOS tags"));
    assert!(outcome("a/DET/tl b/INTJ/es c/NUM/other d/VERB/mixed").is_ok());
}

#[test]
fn skipped_words_go_into_the_lowest_phrase_around_them() {
    let mut words = sentence("“/PUNCT v/VERB a/DET ,/PUNCT b/NOUN 😂/X c/ADV ./PUNCT").words;
    words[5].kind = Kind::Emoji;
    let (tree, _) = run(&words, &table(&[("a/DET b/NOUN", 1)]), GRAMMAR, &[(2, 5)]).unwrap();
    assert_eq!(bracketed(&tree, &words), "[S “ v [NP a , b] 😂 c .]");
}

#[test]
fn a_detached_prefix_stays_with_its_stem() {
    let mut words = sentence("nag/VERB/tl download/VERB/en ako/PRON/tl").words;
    words.iter_mut().for_each(|word| word.normal = word.form.clone());
    let (tree, _) = run(&words, &table(&[("a/VERB/en b/PRON/tl", 1)]), GRAMMAR, &[(1, 3)]).unwrap();
    assert_eq!(tree.phrases().iter().map(Phrase::words).collect::<Vec<_>>(), [0..3, 0..2]);
}

#[test]
fn the_trace_counts_the_merges_that_the_table_changed() {
    let table = table(&[("[ a/VERB/tl [ b/DET/tl c/NOUN/en ] ]", 50)]);
    let words = sentence("a/VERB/tl b/DET/tl c/NOUN/en").words;
    let (_, undecided) = run(&words, &table, GRAMMAR, &[]).unwrap();
    let (_, overruled) = run(&words, &table, GRAMMAR, &[(0, 2)]).unwrap();
    assert_eq!((undecided.changed_by_table(), overruled.changed_by_table(), overruled.merges()), (1, 0, 2));
    insta::assert_snapshot!(undecided.describe(&words), @r"
    merge 1: [b] + [c] → no phrase
      DET:tl NOUN:en, count 50, table +1.00 × 1, grammar +0.00, strength +1.00 (the grammar alone would have chosen another)
    merge 2: [a] + [b c] → S
      VERB:tl DET:tl, count 50, table -1.00 × 1, grammar +0.00, strength -1.00
    the table changed 1 of 2 merges
    ");
}

#[test]
fn the_trace_of_the_thesis_gives_runs_then_merges() {
    let words = sentence(TOY).words;
    let (_, trace) = run(&words, &toy_table([9, 103, 15, 344]), THESIS, &[]).unwrap();
    insta::assert_snapshot!(trace.describe(&words), @r"
    run 1: [a]
      A:en B:en, count 9: ends the run
    run 2: [b c]
      B:en C:tl, count 103: joins
      C:tl P:tl, count 15: ends the run
    run 3: [p b]
      P:tl B:en, count 344: joins
    merge 1: [b c] + [p b] → phrase
      C:tl P:tl, count 15
    merge 2: [a] + [b c p b] → phrase
      A:en B:en, count 9
    ");
}

/// Section 3.2.2 as it reads, on a sentence without punctuation.
fn naive_thesis(words: &[Word], table: &Table, threshold: u64) -> String {
    let nine = table.clone().with_tags(TagSet::Thesis).unwrap();
    let class = |index: usize| Class {
        lang: words[index].lang.as_deref().unwrap(),
        tag: tags::thesis_class(words[index].pos.as_deref().unwrap()).unwrap(),
    };
    let count_before = |index: usize| nine.pair(class(index - 1), class(index)).map_or(0, |pair| pair.tally.count);

    let mut runs: Vec<(usize, Vec<&str>)> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        match runs.last_mut() {
            Some((_, run)) if count_before(index) >= threshold => run.push(&word.form),
            _ => runs.push((index, vec![&word.form])),
        }
    }
    let close = |run: Vec<&str>| if run.len() > 1 { format!("[{}]", run.join(" ")) } else { run.concat() };
    let mut constituents: Vec<_> = runs.into_iter().map(|(start, run)| (start, close(run))).collect();
    while constituents.len() > 1 {
        let highest = constituents[1..].iter().map(|&(start, _)| count_before(start)).max().unwrap();
        let right = (1..constituents.len()).find(|&index| count_before(constituents[index].0) == highest).unwrap();
        let (_, text) = constituents.remove(right);
        constituents[right - 1].1 = format!("[{} {text}]", constituents[right - 1].1);
    }
    constituents.remove(0).1
}

fn any_table() -> impl Strategy<Value = Table> {
    prop::collection::vec(any_sentence(), 60).prop_map(|sentences| {
        let mut table = Table::default();
        sentences.iter().for_each(|sentence| table.add(sentence).unwrap());
        table
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_thesis_matches_a_naive_version(table in any_table(), mut sentence in any_sentence(), threshold in 0..6_u64) {
        sentence.words.retain(is_counted);
        prop_assume!(sentence.words.len() > 1);
        let (tree, _) = run(&sentence.words, &table, Method::Thesis { threshold }, &[]).unwrap();
        prop_assert_eq!(bracketed(&tree, &sentence.words), naive_thesis(&sentence.words, &table, threshold));
    }

    #[test]
    fn every_method_gives_one_tree(table in any_table(), Sentence { words, .. } in any_sentence()) {
        for method in [Method::Thesis { threshold: 2 }, Method::Table, GRAMMAR] {
            assert_one_tree(&run(&words, &table, method, &[(0, 2), (1, 4), (3, 4)]).unwrap().0, words.len());
        }
    }
}

#[test]
fn punctuation_alone_gets_a_tree() {
    let table = toy_table([1; 4]);
    let trees = [THESIS, Method::Table, GRAMMAR].map(|method| parse("?/PUNCT !/PUNCT", &table, method));
    assert_eq!(trees, ["[? !]", "[? !]", "[S ? !]"]);
}
