//! Scores, measures and searches over sentences.

use parirala::Printer;
use parirala::score::{Notice, PASS_MARK, Settings, Trees, evaluate};
use parirala::search::{Match, Pattern, Searcher};
use parirala::switching::{Coverage, Metrics, Selection, Study};
use parirala::write::ResultFormat;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::corpus::each;
use crate::errors::{Error, OrRaise, explained, named};
use crate::nodes::{Node, Phrase};

/// Scores parses against gold. The keys are those of `parirala score --format json`.
#[pyfunction]
#[pyo3(signature = (gold, test, *, pass_mark=PASS_MARK))]
pub fn score<'py>(gold: &Bound<'py, PyAny>, test: &Bound<'py, PyAny>, pass_mark: f64) -> PyResult<Bound<'py, PyAny>> {
    let trees = |name, sentences| -> PyResult<Trees> {
        let mut objects = Vec::new();
        each(sentences, |member| {
            objects.push(member.object.unbind());
            Ok(())
        })?;
        Ok(Trees::new(name, objects.into_iter().map(|object| Ok(object.get().inner.clone()))))
    };
    if !(0.0..=1.0).contains(&pass_mark) {
        return Err(Error::new_err("pass_mark is a share from 0 to 1"));
    }
    let (py, settings, mut remarks) = (gold.py(), Settings { pass_mark, ..Settings::default() }, Vec::new());
    let summary = evaluate(trees("gold", gold)?, Some(trees("test", test)?), None, &settings, |notice| {
        if let Notice::Mismatch(remark) = notice {
            remarks.push(remark);
        }
        Ok(())
    });
    let summary = summary.or_raise()?;
    remarks.iter().try_for_each(|remark| warn(py, remark))?;
    Ok(pythonize::pythonize(py, &summary.to_json())?)
}

/// Code-switching measures. The keys are those of `parirala metrics --format json`.
#[pyfunction]
#[pyo3(signature = (sentences, *, languages=Vec::new(), names="skip", mixed="skip", allow_und=false))]
pub fn metrics<'py>(
    sentences: &Bound<'py, PyAny>,
    languages: Vec<String>,
    names: &str,
    mixed: &str,
    allow_und: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, languages, mut json) = (sentences.py(), languages.into_iter().map(Into::into).collect(), Vec::new());
    let selection = Selection { languages, names: named(names)?, mixed: named(mixed)? };
    let metrics = Metrics::new(selection.clone(), false);
    let (mut study, mut coverage) =
        (Study::new(metrics, None, Printer::new(ResultFormat::Json, &mut json)), Coverage::default());
    each(sentences, |member| {
        let sentence = member.sentence();
        coverage.add(check_languages(&sentence)?, &selection);
        study.add(&sentence).or_raise()
    })?;
    if !allow_und {
        coverage.check().or_raise()?;
    }
    study.finish().or_raise()?.iter().try_for_each(|caution| warn(py, &explained(caution)))?;
    py.import("json")?.call_method1("loads", (PyBytes::new(py, &json),))
}

/// The nodes that match a Tregex pattern, once for each way to fill its names.
#[pyfunction]
#[pyo3(signature = (pattern, sentences, *, names="skip", mixed="skip"))]
pub fn search(pattern: &str, sentences: &Bound<PyAny>, names: &str, mixed: &str) -> PyResult<Vec<Phrase>> {
    let selection = Selection { languages: Vec::new(), names: named(names)?, mixed: named(mixed)? };
    let pattern = pattern.parse::<Pattern>().or_raise()?.with_switches(selection);
    let (mut searcher, mut phrases) = (Searcher::new(&pattern), Vec::new());
    let node = |it: &Match| it.phrase.map_or_else(|| Node::Word(it.label.into(), it.words.start), Node::Phrase);
    each(sentences, |member| {
        let sentence = &member.object.get().inner;
        if pattern.needs_languages() {
            check_languages(sentence)?;
        }
        for found in searcher.find_named(sentence).or_raise()? {
            let captures = pattern.names().iter().zip(&found.captures);
            let captures = captures.map(|(name, it)| (name.to_string(), it.as_ref().map(node))).collect();
            phrases.push(Phrase { sentence: member.object.clone().unbind(), node: node(&found), captures });
        }
        Ok(())
    })?;
    Ok(phrases)
}

fn check_languages(sentence: &parirala::Sentence) -> PyResult<&parirala::Sentence> {
    let is_unmarked = |word: &parirala::Word| word.lang.is_none() && word.form.contains(char::is_alphabetic);
    if sentence.words.iter().any(is_unmarked) {
        return Err(Error::new_err("a word has no language; Parser.parse_file fills them in"));
    }
    Ok(sentence)
}

fn warn(py: Python, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}
