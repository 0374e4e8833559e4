//! Scoring by the rules of EVALB (Sekine and Collins), with its parameter file and its report.
//!
//! EVALB compares words by position. A pair whose words differ is an "error sentence", and leaves the totals.

mod parameters;
mod report;

pub use parameters::Parameters;

use std::collections::VecDeque;
use std::path::Path;

use super::files::{Notice, Trees, unless_broken};
use super::span::{Crossings, Span};
use super::totals::Overlap;
use crate::formats::escape::printable;
use crate::formats::read::{self, InputFormat};
use crate::sentence::tags::category;
use crate::{Error, Result, Sentence, Word};
use report::{Row, Section, Status};

/// Gives `listener` EVALB's report on two files of Penn trees, and its message for each error sentence.
///
/// # Errors
/// When the error sentences pass `MAX_ERROR`, or one file has more trees.
pub fn compare(
    [gold, test]: [&Path; 2],
    parameters: Parameters,
    options: &read::Options,
    mut listener: impl FnMut(Notice) -> Result<()>,
) -> Result<()> {
    let (mut golds, mut tests) = (open_penn(gold, options)?, open_penn(test, options)?);
    let (mut evalb, mut out) = (Evalb { parameters, ..Evalb::default() }, String::new());
    listener(Notice::Output(report::HEADING))?;
    while let Some(gold) = golds.next() {
        let gold = unless_broken(gold, &mut listener)?;
        let test = tests.next_for(gold.as_ref());
        if test.is_err() && gold.as_ref().is_some_and(is_blank) && golds.all(|gold| gold.is_ok_and(|it| is_blank(&it)))
        {
            break;
        }
        let test = unless_broken(test?, &mut listener)?;
        if let Some(message) = evalb.add(gold.as_ref(), test.as_ref(), &mut out)? {
            listener(Notice::Mismatch(message))?;
            gold.zip(test).inspect(|(gold, test)| tests.note_difference(evalb.all.sentences, gold, test));
        }
        listener(Notice::Output(&std::mem::take(&mut out)))?;
    }
    tests.pass_over(is_blank);
    tests.finish()?;
    report::write_summary(&evalb.all, &evalb.short, evalb.parameters.cutoff_length, &mut out);
    listener(Notice::Output(&out))
}

/// A blank line stands for a failed parse, but after the other file's last tree it stands for nothing.
fn is_blank(sentence: &Sentence) -> bool {
    sentence.words.is_empty()
}

fn open_penn(path: &Path, options: &read::Options) -> Result<Trees> {
    let trees = Trees::open(path, &read::Options { verbatim: true, ..options.clone() })?;
    if trees.format != Some(InputFormat::Ptb) {
        return Err(Error::unsuitable("EVALB's rules need Penn trees; convert it to `ptb`").in_file(trees.name));
    }
    Ok(trees)
}

#[derive(Default)]
struct Evalb {
    parameters: Parameters,
    all: Section,
    short: Section,
    crossings: Crossings,
}

impl Evalb {
    /// Appends the row of one pair; `None` stands for a tree that could not be read. For an error sentence it
    /// returns EVALB's message.
    fn add(&mut self, gold: Option<&Sentence>, test: Option<&Sentence>, out: &mut String) -> Result<Option<String>> {
        let number = self.all.sentences + 1;
        let words = gold.iter().flat_map(|gold| &gold.words);
        let length = words.filter(|word| !self.parameters.is_deleted_for_length(tag(word))).count();
        let status = match gold.zip(test) {
            Some((gold, test)) => self.compare(gold, test),
            None => Status::Error("Unreadable tree".to_owned()),
        };
        let message = if let Status::Error(cause) = &status { Some(format!("{number} : {cause}")) } else { None };
        // EVALB tests its count before it adds to it, and so allows one error more than it is told to.
        if let Some(message) = message.as_ref().filter(|_| self.all.errors > self.parameters.max_errors) {
            return Err(Error::unsuitable(format!(
                "{message}; stopped, as MAX_ERROR is {}. Raise it, or score without EVALB's rules, which allow for no \
                 different words",
                self.parameters.max_errors
            )));
        }
        report::write_row(number, length, &status, out);
        self.all.add(&status);
        if length as u64 <= self.parameters.cutoff_length {
            self.short.add(&status);
        }
        Ok(message)
    }

    fn compare(&mut self, gold: &Sentence, test: &Sentence) -> Status {
        let parameters = &self.parameters;
        let [gold_kept, test_kept] = kept_words(gold, test, parameters);
        if test_kept.is_empty() {
            return Status::Skipped;
        }
        if gold_kept.len() != test_kept.len() {
            return Status::Error(format!("Length unmatch ({}|{})", gold_kept.len(), test_kept.len()));
        }
        let pairs = || gold_kept.iter().zip(&test_kept).map(|(&g, &t)| (&gold.words[g], &test.words[t]));
        if let Some((gold, test)) = pairs().find(|(gold, test)| !parameters.same_word(&gold.form, &test.form)) {
            return Status::Error(format!("Words unmatch ({}|{})", printable(&gold.form), printable(&test.form)));
        }
        let right_tags = pairs().filter(|(gold, test)| parameters.same_label(tag(gold), tag(test))).count() as u64;

        let (gold, test) = (brackets(gold, &gold_kept, parameters), brackets(test, &test_kept, parameters));
        self.crossings.set_tree(gold.iter().map(|&(span, _)| span));
        Status::Valid(Row {
            brackets: Overlap {
                found: matches(&gold, &test, parameters),
                gold: gold.len() as u64,
                test: test.len() as u64,
            },
            crossing: test.iter().filter(|&&(span, _)| self.crossings.crosses(span)).count() as u64,
            words: gold_kept.len() as u64,
            right_tags,
        })
    }
}

fn tag(word: &Word) -> &str {
    without_features(word.pos.as_deref().unwrap_or(""))
}

/// `NN` for `NN##lem=x##`, as in the build of EVALB for the SPMRL shared tasks.
fn without_features(label: &str) -> &str {
    label.split_once("##").filter(|(bare, _)| !bare.is_empty()).map_or(label, |(bare, _)| bare)
}

/// The indices of the words that `DELETE_LABEL` leaves, in gold and in the test.
fn kept_words(gold: &Sentence, test: &Sentence, parameters: &Parameters) -> [Vec<usize>; 2] {
    let is_kept = |word: &Word| !parameters.deletes_word(tag(word));
    let indices = |words: &[Word], keep: &dyn Fn(&Word) -> bool| -> Vec<usize> {
        (0..words.len()).filter(|&index| keep(&words[index])).collect()
    };
    let kept = [gold, test].map(|sentence| indices(&sentence.words, &is_kept));
    if kept[0].len() == kept[1].len() {
        return kept;
    }
    // `QUOTE_LABEL`: a `'` that is a deleted quotation mark in one tree and a possessive in the other stays in both.
    let is_candidate = |word: &Word| is_kept(word) || parameters.is_quote(tag(word), &word.form);
    let [in_gold, in_test] = [gold, test].map(|sentence| indices(&sentence.words, &is_candidate));
    if in_gold.len() != in_test.len() {
        return kept;
    }
    let pairs = in_gold.into_iter().zip(in_test);
    let (in_gold, in_test) = pairs.filter(|&(g, t)| is_kept(&gold.words[g]) || is_kept(&test.words[t])).unzip();
    [in_gold, in_test]
}

/// The phrases that are neither deleted nor emptied, over the `kept` words. They stay in the order of their spans.
fn brackets<'s>(sentence: &'s Sentence, kept: &[usize], parameters: &Parameters) -> Vec<(Span, &'s str)> {
    let position = |gap: u32| kept.partition_point(|&index| index < gap as usize) as u32;
    let phrases = sentence.tree.iter().flat_map(|tree| tree.phrases());
    // A phrase with no label at all is the reader's, over a line that no bracket covers.
    let brackets = phrases.filter_map(|phrase| {
        Some((
            Span { start: position(phrase.start), end: position(phrase.end) },
            category(without_features(phrase.label.as_ref()?)),
        ))
    });
    brackets.filter(|&(span, label)| span.start < span.end && !parameters.deletes_phrase(label)).collect()
}

/// Each gold bracket in turn takes the first free test bracket that fits. `EQ_LABEL` is not transitive, so the order
/// can matter.
fn matches(gold: &[(Span, &str)], test: &[(Span, &str)], parameters: &Parameters) -> u64 {
    let mut found = 0;
    for same_span in gold.chunk_by(|a, b| a.0 == b.0) {
        let span = same_span[0].0;
        let from = test.partition_point(|bracket| bracket.0 < span);
        let mut free: VecDeque<_> = test[from..].iter().take_while(|bracket| bracket.0 == span).collect();
        for (_, label) in same_span {
            let fits = free.iter().position(|(_, other)| !parameters.labelled || parameters.same_label(label, other));
            found += u64::from(fits.and_then(|at| free.remove(at)).is_some());
        }
    }
    found
}
