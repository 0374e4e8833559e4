//! `parirala search`.

use std::io::Write;
use std::process::ExitCode;

use parirala::search::{CountBy, Counts, Listing, Pattern, Searcher};
use parirala::stream::Batch;
use parirala::{Error, Item, Need, Result, Sentence, Worker};

use crate::input::InputArgs;
use crate::method::MethodArgs;
use crate::output::FormatArgs;

const HELP: &str = "\
Patterns:
  NP  NP|PP  /^AD/  \"?\"  __   a label or word, either of two, a regular expression, punctuation, any node
  A < B    A > B              A is B's parent, or child
  A << B   A >> B             A is B's ancestor, or descendant
  A <, B   A <- B   A <2 B    B is A's first, last or second child
  A $ B    A $+ B   A $- B    A is B's sister: any, just before B, or just after
  A . B    A .. B             A comes just before B, or anywhere before
  A !< B   A [< B | < C]      not; either
  NP{en}   NP{has en}         all its words are English; one of them is
  PP{own tl}   NP{switch}     its words outside smaller phrases are Tagalog; it holds a switch

Examples:
  parirala search 'NP{en} > PP{own tl}' tweets.txt
  parirala search '__{switch} < NOUN' treebank.conllu --count-by label";

/// Find phrases and words by a Tregex pattern, in trees or in raw text
///
/// Trees that the input has are searched as they are. Other input is parsed first.
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// What to find; the first node in it is the one shown
    #[arg(allow_hyphen_values = true)]
    pattern: String,
    /// Print only the number of matches
    #[arg(short, long)]
    count: bool,
    /// Print the number of matches of each kind, the commonest first
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = crate::choice::choice::<CountBy>())]
    count_by: Option<CountBy>,
    /// How many words to show on each side of a match
    #[arg(short = 'C', long, value_name = "WORDS", default_value_t = 5, conflicts_with_all = ["count", "count_by"])]
    context: usize,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    method: MethodArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let pattern: Pattern = self.pattern.parse()?;
        let format = self.output.format()?;
        let listing = (!self.count && self.count_by.is_none()).then_some(Listing { format, context: self.context });
        let needs_languages = pattern.needs_languages()
            || self.count_by == Some(CountBy::Languages)
            || listing.is_some_and(|listing| listing.needs_languages());
        let parser = self.method.parser()?.one_per_line(self.input.flags.one_per_line);
        let input = self.input.input();
        let mut output = self.output.open(input.paths.iter().chain(self.method.files()))?;

        let search = |sentences: &mut Vec<Sentence>, errors: &mut Vec<Error>| {
            let mut searcher = Searcher::new(&pattern);
            let (mut lines, mut counts) = (String::new(), Counts::new(self.count_by));
            for sentence in sentences.iter() {
                let matches = searcher.find(sentence).inspect(|found| counts.add(sentence, found));
                match listing {
                    Some(listing) => errors.extend(listing.push(sentence, matches, &mut lines).err()),
                    None => matches.for_each(drop),
                }
            }
            (lines, counts)
        };
        // The header waits for the first results, so that an input that can't be read leaves no output.
        let (mut pending, mut total) = (String::new(), Counts::new(self.count_by));
        listing.inspect(|listing| listing.push_header(&mut pending));
        let status = input.run(
            || parser.worker(),
            |worker, batch| with_trees(worker, batch, needs_languages),
            search,
            |(lines, counts), _| {
                total.merge(counts);
                output.write_all(std::mem::take(&mut pending).as_bytes())?;
                Ok(output.write_all(lines.as_bytes())?)
            },
        )?;
        if listing.is_none() {
            total.write(format, &mut pending);
        }
        output.write_all(pending.as_bytes())?;
        output.finish()?;
        if total.total() == 0 && pattern.needs_languages() {
            eprintln!(
                "parirala: no matches; note that {{tl}} asks for all of a phrase's words, unlike {{has tl}} and {{own tl}}"
            );
        }
        Ok(status)
    }
}

/// Parses what has no tree. A tree that the input has gets no new nodes, and languages only if they will be used.
fn with_trees(worker: &mut Worker, batch: Batch, needs_languages: bool) -> Vec<Result<Sentence>> {
    let has_tree = |item: &Result<Item>| matches!(item, Ok(Item::Sentence(sentence)) if sentence.tree.is_some());
    let mut sentences = Vec::with_capacity(batch.len());
    let mut items = batch.into_iter().peekable();
    while let Some(are_trees) = items.peek().map(has_tree) {
        let run = std::iter::from_fn(|| items.next_if(|item| has_tree(item) == are_trees));
        match (are_trees, needs_languages) {
            (true, false) => sentences.extend(run.map(|item| item.and_then(Item::into_sentence))),
            (true, true) => sentences.extend(worker.complete(run.collect(), Need::Languages)),
            (false, _) => sentences.extend(worker.complete(run.collect(), Need::Tree)),
        }
    }
    sentences
}
