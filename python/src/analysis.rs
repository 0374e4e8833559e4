//! Scores, measures and searches over sentences.

use parirala::score::{PASS_MARK, Settings, Trees, evaluate};
use parirala::search::{Pattern, Searcher};
use parirala::switching::{Selection, Tally};
use pyo3::prelude::*;

use crate::errors::{Error, OrRaise, named};
use crate::sentence::{Phrase, each};

/// Scores parses against gold, sentence by sentence. The keys are those of `parirala score --format json`.
#[pyfunction]
#[pyo3(signature = (gold, test, *, pass_mark=PASS_MARK))]
pub fn score<'py>(gold: &Bound<'py, PyAny>, test: &Bound<'py, PyAny>, pass_mark: f64) -> PyResult<Bound<'py, PyAny>> {
    let trees = |name, sentences| -> PyResult<Trees> {
        let sentences = each(sentences)?.map(|sentence| Ok(sentence?.unbind())).collect::<PyResult<Vec<_>>>()?;
        Ok(Trees::new(name, sentences.into_iter().map(|sentence| Ok(sentence.get().0.clone()))))
    };
    if !(0.0..=1.0).contains(&pass_mark) {
        return Err(Error::new_err("pass_mark is a share from 0 to 1"));
    }
    let settings = Settings { pass_mark, ..Settings::default() };
    let summary = evaluate(trees("gold", gold)?, Some(trees("test", test)?), None, &settings, |_| Ok(())).or_raise()?;
    Ok(pythonize::pythonize(gold.py(), &summary.to_json())?)
}

/// Code-switching measures. The keys are those of `parirala metrics --format json`.
#[pyfunction]
#[pyo3(signature = (sentences, *, languages=Vec::new(), names="skip", mixed="skip"))]
pub fn metrics<'py>(
    sentences: &Bound<'py, PyAny>,
    languages: Vec<String>,
    names: &str,
    mixed: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let languages = languages.into_iter().map(Into::into).collect();
    let mut tally = Tally::new(Selection { languages, names: named(names)?, mixed: named(mixed)? });
    for sentence in each(sentences)? {
        let sentence = sentence?;
        if sentence.get().0.words.iter().any(|word| word.lang.is_none()) {
            return Err(Error::new_err("a word has no language; Parser.parse_file fills them in"));
        }
        tally.add(&sentence.get().0);
    }
    // Through JSON, so that the keys are strings as they are on the command line.
    let json = serde_json::to_value(tally.measures()).map_err(std::io::Error::from)?;
    Ok(pythonize::pythonize(sentences.py(), &json)?)
}

/// The phrases that match a Tregex pattern.
#[pyfunction]
pub fn search(pattern: &str, sentences: &Bound<PyAny>) -> PyResult<Vec<Phrase>> {
    let pattern: Pattern = pattern.parse().or_raise()?;
    let (mut searcher, mut found) = (Searcher::new(&pattern), Vec::new());
    for sentence in each(sentences)? {
        let sentence = sentence?;
        if pattern.needs_languages() && sentence.get().0.words.iter().any(|word| word.lang.is_none()) {
            return Err(Error::new_err(
                "the pattern asks for languages that a word lacks; Parser.parse_file fills them in",
            ));
        }
        found.extend(searcher.find(&sentence.get().0).map(|node| Phrase::found(&sentence, node.label, node.words)));
    }
    Ok(found)
}
