//! The calls on an open file. The long ones take a slice of it at a time.

use std::ops::Range;

use parirala::bracket::Threshold;
use parirala::corpus::Corpus;
use parirala::draw::Palette;
use parirala::report::Report;
use parirala::search::{Match, Pattern, Search, Searcher, Show};
use parirala::switching::Selection;
use parirala::table::{Measure, TagSet};
use parirala::table_views::{Evidence, Filter, View};
use parirala::write::{Format, ResultFormat, Writer};
use parirala::{Parser, Printer, Result, Sentence};
use serde_json::{Value, json};

use crate::errors::{explained, internal};
use crate::views;

const SLICE_SENTENCES: usize = 2_000;
const CONTEXT_WORDS: usize = 5;

pub struct OpenFile {
    pub corpus: Corpus,
    /// Of the slices that [`OpenFile::study`] has been through.
    pub report: Report,
    writer: Option<Writer>,
}

impl OpenFile {
    pub fn new(corpus: Corpus) -> Self {
        Self { corpus, report: Report::new(Selection::default(), None), writer: None }
    }

    fn slice(&self, from: usize) -> Range<usize> {
        let length = self.corpus.sentences.len();
        from.min(length)..length.min(from + SLICE_SENTENCES)
    }

    pub fn find(&self, pattern: &str, from: usize) -> Result<Value> {
        let (pattern, slice) = (parsed(pattern)?, self.slice(from));
        let (mut searcher, mut indices, mut matches) = (pattern.as_ref().map(Searcher::new), Vec::new(), 0);
        for (index, sentence) in slice.clone().zip(&self.corpus.sentences[slice.clone()]) {
            let found = found(&mut searcher, sentence)?.len();
            matches += found;
            indices.extend((found > 0 || pattern.is_none() && !sentence.words.is_empty()).then_some(index));
        }
        Ok(json!({ "indices": indices, "matches": matches, "next": slice.end }))
    }

    pub fn sentences(&self, indices: &[usize], pattern: &str, palette: &mut Palette) -> Result<Value> {
        let pattern = parsed(pattern)?;
        let mut searcher = pattern.as_ref().map(Searcher::new);
        let view = |(index, sentence)| {
            let node = |found: Match| json!({ "words": found.words, "phrase": found.phrase });
            let matches: Value = found(&mut searcher, sentence)?.into_iter().map(node).collect();
            Ok(json!({ "index": index, "sentence": views::sentence(sentence, palette)?, "matches": matches }))
        };
        indices.iter().filter_map(|&index| Some((index, self.corpus.sentences.get(index)?))).map(view).collect()
    }

    pub fn write(&mut self, format: Format, indices: &[usize], is_first: bool, is_last: bool) -> Value {
        let mut writer = self.writer.take().filter(|_| !is_first).unwrap_or_else(|| Writer::new(format));
        let (mut text, sentences) = (String::new(), indices.iter().filter_map(|&at| self.corpus.sentences.get(at)));
        let errors = sentences.filter_map(|sentence| writer.write(sentence, &mut text).err());
        let errors: Value = errors.map(|error| explained(&error)).collect();
        match is_last {
            true => writer.finish(&mut text),
            false => self.writer = Some(writer),
        }
        json!({ "text": text, "errors": errors })
    }

    pub fn matches(&self, pattern: &str, parser: Parser) -> Result<String> {
        let search = Search::new(pattern.parse()?, parser, &Show::Matches(CONTEXT_WORDS), ResultFormat::Csv)?;
        let (mut report, mut text, mut errors) = (search.report(), String::new(), Vec::new());
        for slice in self.corpus.sentences.chunks(SLICE_SENTENCES) {
            report.add(search.find(slice, &mut errors), &mut text);
        }
        report.finish(&mut text)?;
        errors.into_iter().next().map_or(Ok(text), Err)
    }

    /// Counts a slice, and gives the start of the next.
    pub fn study(&mut self, from: usize) -> Result<usize> {
        if from == 0 {
            self.corpus.coverage.check()?;
            self.report = Report::new(Selection::default(), None);
        }
        let slice = self.slice(from);
        self.corpus.sentences[slice.clone()].iter().try_for_each(|sentence| self.report.add(sentence))?;
        Ok(slice.end)
    }

    pub fn heat_map(&self, measure: Measure, tags: TagSet) -> Result<Value> {
        let filter = Filter::default();
        let table = filter.fold(self.report.table().clone(), tags)?;
        let view = View::new(&table, &filter, measure, Threshold::Count(0))?;
        Ok(json!({ "panels": view.panels(), "svg": view.written(ResultFormat::Svg, false) }))
    }

    pub fn examples(&self, left: &str, right: &str, most: usize) -> Result<Value> {
        let evidence = Evidence { left: left.parse()?, right: right.parse()?, context: CONTEXT_WORDS };
        let (mut lines, mut found) = (Vec::new(), 0);
        let mut printer = Printer::new(ResultFormat::Json, &mut lines);
        for sentence in &self.corpus.sentences {
            found += evidence.list(sentence, most.saturating_sub(found), &mut printer)?;
        }
        let rows = serde_json::Deserializer::from_slice(&lines).into_iter::<Value>();
        Ok(json!({ "found": found, "rows": rows.collect::<Result<Value, _>>().map_err(internal)? }))
    }
}

fn parsed(pattern: &str) -> Result<Option<Pattern>> {
    (!pattern.trim().is_empty()).then(|| pattern.parse()).transpose()
}

fn found<'s>(searcher: &mut Option<Searcher>, sentence: &'s Sentence) -> Result<Vec<Match<'s>>> {
    searcher.as_mut().map_or(Ok(Vec::new()), |searcher| searcher.find_named(sentence))
}
