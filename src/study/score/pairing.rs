//! One pass over gold, with the test and the rival in step.

use super::evaluation::Evaluation;
use super::files::{Listener, Notice, Trees, unless_broken};
use super::{Settings, Summary, rows};
use crate::parsing::stream::{self, Batch};
use crate::{Error, Item, Need, Parser, Result, Sentence, Worker};

/// Scores `test` against `gold`, or with no test the parser's own trees for gold's text. A `rival` is scored beside it.
///
/// # Errors
/// If the files don't hold the same sentences, or gold holds none.
pub fn evaluate(
    gold: Trees,
    test: Option<Trees>,
    rival: Option<Trees>,
    settings: &Settings,
    mut listener: impl FnMut(Notice) -> Result<()>,
) -> Result<Summary> {
    let parses = test.is_none();
    let needs_languages = settings.breakdowns.iter().any(|breakdown| breakdown.needs_languages());
    let evaluation = Evaluation::new(settings);
    let mut run = Run { settings, evaluation, files: [test, rival], sentences: 0, listener: &mut listener };
    if parses || needs_languages {
        let parser = settings.parser.clone().map_or_else(Parser::builtin, Ok)?.one_per_line(true);
        let prepare = |worker: &mut Worker, batch: Batch| -> Vec<_> {
            let inputs = batch.iter().filter_map(|item| match item {
                Ok(Item::Sentence(gold)) if parses => Some(Ok(settings.given.input(gold))),
                _ => None,
            });
            let mut parses = worker.complete(inputs.collect(), Need::NewTree).into_iter();
            let parses: Vec<_> = batch.iter().map(|item| item.as_ref().ok().and_then(|_| parses.next())).collect();
            let golds = worker.complete(batch, if needs_languages { Need::Languages } else { Need::Words });
            golds.into_iter().zip(parses).collect()
        };
        let items = gold.sentences.map(|gold| gold.map(Item::Sentence));
        let add = |pairs: Vec<_>| pairs.into_iter().try_for_each(|(gold, parse)| run.add(gold, parse));
        stream::map_ordered(items, settings.threads, || parser.worker(), prepare, add)?;
    } else {
        gold.sentences.into_iter().try_for_each(|gold| run.add(gold, None))?;
    }
    run.finish().map_err(|error| error.in_file(gold.name))
}

struct Run<'a> {
    settings: &'a Settings,
    evaluation: Evaluation<'a>,
    /// The test file, unless the parses are our own, and the rival's.
    files: [Option<Trees>; 2],
    sentences: u64,
    listener: Listener<'a>,
}

impl Run<'_> {
    /// Scores gold's next sentence. `parse` is our own parse of it, where there is no test file.
    fn add(&mut self, gold: Result<Sentence>, parse: Option<Result<Sentence>>) -> Result<()> {
        let mut out = String::new();
        self.settings.rows.filter(|_| self.sentences == 0).inspect(|&format| rows::push_header(format, &mut out));
        self.sentences += 1;
        let gold = unless_broken(gold, self.listener)?;
        for (index, (system, parse)) in [("test", parse), ("against", None)].into_iter().enumerate() {
            let from_file = self.files[index].as_mut().map(|file| file.next_for(gold.as_ref())).transpose()?;
            let Some(tree) = from_file.or(parse) else { continue };
            let tree = unless_broken(tree, self.listener)?;
            let Some(gold) = &gold else { continue };
            // A broken tree stays in the totals as an empty one, so that breaking a tree can't raise the score.
            let (is_broken, tree) = (tree.is_none(), tree.unwrap_or_default());
            let counts = self.evaluation.add(index, self.sentences, gold, &tree);
            if let Some(file) = self.files[index].as_mut().filter(|_| counts.text_changed > 0 && !is_broken) {
                file.note_difference(gold, &tree);
            }
            self.settings.rows.inspect(|&format| rows::push(format, self.sentences, system, gold, &counts, &mut out));
        }
        (self.listener)(Notice::Output(&out))
    }

    fn finish(self) -> Result<Summary> {
        if self.sentences == 0 {
            return Err(Error::unsuitable("it has no trees to score against"));
        }
        let differences = self.files.into_iter().flatten().map(Trees::finish).collect::<Result<Vec<_>>>()?;
        for first in differences.into_iter().flatten() {
            let cause = format!("a tree whose letters differ from gold's scores nothing; the first is {first}");
            (self.listener)(Notice::Mismatch(cause))?;
        }
        Ok(self.evaluation.finish())
    }
}
