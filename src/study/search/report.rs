//! A search of a whole corpus, in batches that threads can work on apart.

use std::sync::atomic::{AtomicBool, Ordering};

use super::condition::Needs;
use super::counts::{Counts, Key};
use super::listing::{Listed, Listing};
use super::pattern::Pattern;
use super::searcher::{Searcher, check_relations};
use crate::formats::write::{Carried, ResultFormat};
use crate::parsing::stream::{Batch, Give};
use crate::sentence::Origin;
use crate::sentence::switch::Mixed;
use crate::{Error, Item, Need, Parser, Remedy, Result, Sentence, Worker};

/// What a search writes.
#[derive(Debug, Clone)]
pub enum Show {
    /// Each match, with so many words on each side.
    Matches(usize),
    /// The number of matches in each group, or with nothing to group by, in all.
    Counts {
        /// Columns of the input to group by.
        columns: Vec<String>,
        /// More to group by: `label`, `text`, `languages`, `head`, `lemma`, `relation`, `file`, `record`, a named node
        /// as in `thing` or `thing.lemma`, or a column.
        keys: Vec<String>,
        /// How many groups to show, from the commonest.
        top: usize,
    },
}

/// A pattern, and what to make of its matches. Threads can share one.
pub struct Search {
    pattern: Pattern,
    parser: Parser,
    format: ResultFormat,
    needs: Needs,
    listing: Option<Listing>,
    keys: Vec<Key>,
    top: usize,
    /// Whether the parser has made a tree without the heads that were asked for.
    lacked_heads: AtomicBool,
}

/// What was found in one batch.
#[derive(Default)]
pub struct Findings {
    sentences: u64,
    matches: usize,
    first: Option<Origin>,
    /// Each with the number of its sentence in the batch.
    listed: Vec<(u64, Listed)>,
    counts: Counts,
}

impl Search {
    /// `parser` fills in whatever the input lacks and the search uses.
    pub fn new(pattern: Pattern, parser: Parser, show: &Show, format: ResultFormat) -> Result<Self> {
        let (listing, keys, top) = match show {
            Show::Matches(context) => (Some(Listing::new(format, *context, &pattern.names)), Vec::new(), 0),
            Show::Counts { columns, keys, top } => {
                let columns = columns.iter().map(|column| Ok(Key::column(column)));
                (
                    None,
                    columns.chain(keys.iter().map(|key| Key::new(key, &pattern.names))).collect::<Result<_>>()?,
                    *top,
                )
            }
        };
        let mut needs = pattern.needs;
        needs.languages |= listing.as_ref().is_some_and(Listing::has_rows);
        keys.iter().for_each(|key| key.add_needs(&mut needs));
        Ok(Self { pattern, parser, format, needs, listing, keys, top, lacked_heads: AtomicBool::new(false) })
    }

    /// Working space for one thread.
    pub fn worker(&self) -> Worker {
        let worker = self.parser.worker().with_heads(self.needs.head_words()).with_lemmas(self.needs.lemmas);
        worker.always_normalising(self.pattern.selection.mixed == Mixed::Split)
    }

    /// Parses what has no tree, and gives the sentences in parts. A tree that the input has gets no new nodes.
    pub fn complete(&self, worker: &mut Worker, batch: Batch, give: Give<Vec<Result<Sentence>>>) -> Result<()> {
        let need = |item: &Result<Item>| match item {
            Ok(Item::Sentence(sentence)) if sentence.tree.is_some() => {
                let lacks_lemmas = self.needs.lemmas && sentence.words.iter().all(|word| word.lemma.is_none());
                (self.needs.languages || lacks_lemmas).then_some(Need::Languages)
            }
            _ => Some(Need::Tree),
        };
        let mut items = batch.into_iter().peekable();
        while let Some(first) = items.peek().map(need) {
            let run = std::iter::from_fn(|| items.next_if(|item| need(item) == first));
            match first {
                None => give(run.map(|item| item.and_then(Item::into_sentence)).collect())?,
                Some(Need::Tree) => worker.complete_in_parts(run.collect(), Need::Tree, |parsed| {
                    give(parsed.into_iter().map(|sentence| self.check_heads(sentence?)).collect())
                })?,
                Some(need) => worker.complete_in_parts(run.collect(), need, &mut *give)?,
            }
        }
        Ok(())
    }

    fn check_heads(&self, parsed: Sentence) -> Result<Sentence> {
        if parsed.dependencies.is_none() && !parsed.words.is_empty() {
            if self.needs.relations && self.parser.grammar().has_heads() {
                return Err(Error::unsuitable("this way of bracketing gives no heads and relations"));
            } else if self.needs.relations {
                return Err(
                    Error::unsuitable("the grammar has no heads and relations").remedied_by(Remedy::OtherGrammar)
                );
            }
            self.lacked_heads.fetch_or(self.needs.heads, Ordering::Relaxed);
        }
        Ok(parsed)
    }

    /// Searches a batch. A sentence that can't be searched adds to `errors`.
    pub fn find(&self, sentences: &[Sentence], errors: &mut Vec<Error>) -> Findings {
        let first = sentences.first().map(|sentence| sentence.origin.clone());
        let (mut searcher, mut findings) = (Searcher::new(&self.pattern), Findings { first, ..Findings::default() });
        for sentence in sentences {
            findings.sentences += 1;
            errors.extend(self.find_in(sentence, &mut searcher, &mut findings).err());
        }
        findings
    }

    fn find_in(&self, sentence: &Sentence, searcher: &mut Searcher, findings: &mut Findings) -> Result<()> {
        check_relations(self.needs.relations, sentence)?;
        let matches = searcher.find_named(sentence)?;
        findings.matches += matches.len();
        match &self.listing {
            Some(_) if matches.is_empty() => {}
            Some(listing) => findings.listed.push((findings.sentences, listing.prepare(sentence, &matches)?)),
            None => findings.counts.add(&self.keys, sentence, &matches),
        }
        Ok(())
    }

    /// Where the findings of all the batches come together.
    pub fn report(&self) -> Report<'_> {
        Report { search: self, total: Findings::default(), carried: None }
    }
}

/// Writes the findings of a [`Search`].
pub struct Report<'s> {
    search: &'s Search,
    total: Findings,
    /// None until the header is written, which waits for the first sentence.
    carried: Option<Carried>,
}

impl Report<'_> {
    /// Takes the next batch's findings, and appends what can be written at once.
    pub fn add(&mut self, findings: Findings, out: &mut String) {
        if let Some((listing, first)) = self.search.listing.as_ref().zip(findings.first) {
            let carried = self.carried.get_or_insert_with(|| {
                let carried = Carried::of(&first);
                listing.push_header(&carried, out);
                carried
            });
            for (number, listed) in findings.listed {
                listing.push(listed, self.total.sentences + number, carried, out);
            }
        }
        self.total.sentences += findings.sentences;
        self.total.matches += findings.matches;
        self.total.counts.merge(findings.counts);
    }

    /// Appends the rest, and returns anything that a reader of the results should know.
    pub fn finish(self, out: &mut String) -> Result<Vec<&'static str>> {
        let (search, total) = (self.search, self.total);
        match &search.listing {
            Some(listing) if self.carried.is_none() => listing.push_header(&Carried::default(), out),
            Some(_) => {}
            None => {
                total.counts.check_columns(if total.sentences > 0 { &search.keys } else { &[] })?;
                total.counts.write(&search.keys, search.top, search.format, out);
            }
        }
        let remarks = [
            (search.lacked_heads.load(Ordering::Relaxed), "the grammar has no heads, so Collins's rules chose them"),
            (
                total.matches == 0 && search.pattern.needs.languages,
                "no matches; note that {tl} asks for all of a phrase's words, unlike {has tl} and {own tl}",
            ),
        ];
        Ok(remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect())
    }
}
