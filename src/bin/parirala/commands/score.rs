//! `parirala score`.

mod evalb;
mod run;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parirala::score::{Bootstrap, Breakdown, Given, PASS_MARK, Settings, TestTrees, Trees};
use parirala::stream::{self, Batch};
use parirala::write::ResultFormat;
use parirala::{Cause, Error, Item, Need, Result, Sentence, Worker, read};

use self::run::{Run, Show};
use crate::input::InputFlags;
use crate::method::MethodArgs;
use crate::output::FormatArgs;

const EXAMPLES: &str = "\
Examples:
  parirala score gold.ptb mine.ptb --by label,switch --worst 5
  parirala score gold.conllu --thesis --baselines
  parirala score gold.ptb mine.ptb --against theirs.ptb
  parirala score gold.ptb mine.ptb --evalb COLLINS.prm";

/// The flags that add to the summary.
const EXTRAS: [&str; 4] = ["by", "baselines", "worst", "intervals"];
/// The flags that only matter when GOLD is parsed here.
const PARSING: [&str; 6] = ["given", "table", "no_grammar", "thesis", "threshold", "table_weight"];

/// Compare trees with gold ones, and show where they fail
///
/// Spans are compared by their letters, so the two files may split words differently.
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    group = clap::ArgGroup::new("bootstrap").multiple(true),
    mut_args(|flag| match flag.get_id().as_str() {
        "one_per_line" | "column" | "sheet" => flag.hide(true),
        _ => flag,
    })
)]
pub struct Args {
    /// The right trees: Penn brackets, square brackets, parirala's JSON or CoNLL-U
    gold: PathBuf,
    /// The trees to score, in any of those formats [default: parse GOLD's text]
    #[arg(conflicts_with_all = PARSING)]
    test: Option<PathBuf>,
    /// Without TEST, what the parser is told of each gold sentence
    #[arg(long, value_name = "WHAT", default_value = "text", ignore_case = true)]
    given: Given,
    /// The share of its gold spans with which a sentence passes
    #[arg(long, value_name = "SHARE", default_value_t = PASS_MARK, value_parser = share)]
    pass: f64,
    /// Break the scores down, in one or more ways with commas between them
    #[arg(long, value_name = "WAYS", value_delimiter = ',', ignore_case = true)]
    by: Vec<Breakdown>,
    /// Score left- and right-branching trees too
    #[arg(long)]
    baselines: bool,
    /// Show the missed and spurious brackets of the N sentences that have the most
    #[arg(long, value_name = "N")]
    worst: Option<usize>,
    /// Give each measure its 95% interval
    #[arg(long, group = "bootstrap")]
    intervals: bool,
    /// Compare with a second system's trees, by a paired bootstrap test
    #[arg(long, value_name = "FILE", group = "bootstrap")]
    against: Option<PathBuf>,
    /// How many bootstrap samples to draw
    #[arg(long, value_name = "N", requires = "bootstrap", default_value_t = Bootstrap::default().samples as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
    samples: u32,
    /// The bootstrap's random seed
    #[arg(long, value_name = "N", requires = "bootstrap", default_value_t = Bootstrap::default().seed)]
    seed: u64,
    /// Write a row for each sentence in place of the summary: CSV, or JSON Lines with --format json
    #[arg(long, conflicts_with_all = EXTRAS)]
    per_sentence: bool,
    /// Score two Penn files by EVALB's rules and this parameter file, and print EVALB's report
    #[arg(long, value_name = "PARAMS.prm", requires = "test", conflicts_with_all = EXTRAS)]
    #[arg(conflicts_with_all = ["pass", "against", "format", "per_sentence"])]
    evalb: Option<PathBuf>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    method: MethodArgs,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a share from 0 to 1, such as 0.8")
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let trees = || [&self.gold].into_iter().chain(&self.test).chain(&self.against);
        if trees().filter(|&path| path == Path::new(read::STDIN)).count() > 1 {
            return Err(Error::usage("only one of the files can be standard input"));
        }
        let output = self.output.open(trees().chain(&self.evalb).chain(self.method.files()))?;
        let options = self.input.options();
        if let Some((parameters, test)) = self.evalb.as_ref().zip(self.test.as_ref()) {
            return evalb::run(parameters, &self.gold, test, options, output);
        }

        let show = self.show()?;
        let gold = Trees::open(&self.gold, &options)?;
        let open = |path: &Option<PathBuf>| path.as_ref().map(|path| Trees::open(path, &options).map(TestTrees::new));
        let (test, rival) = (open(&self.test).transpose()?, open(&self.against).transpose()?);
        let mut run = Run::new(self.settings(), show, test, rival, output);
        if self.test.is_some() && !self.needs_languages() {
            gold.into_iter().try_for_each(|gold| run.add(gold, None))?;
        } else {
            let parser = self.method.parser()?.one_per_line(true);
            stream::map_ordered(
                gold.map(|gold| gold.map(Item::Sentence)),
                self.input.threads(),
                || parser.worker(),
                |worker, batch| self.prepare(worker, batch),
                |pairs| pairs.into_iter().try_for_each(|(gold, parse)| run.add(gold, parse)),
            )?;
        }
        run.finish()
            .map_err(|error| if error.place.file.is_none() { error.in_file(self.gold.display()) } else { error })
    }

    fn needs_languages(&self) -> bool {
        self.by.iter().any(|breakdown| breakdown.needs_languages())
    }

    /// Each gold sentence, with languages if they are needed, and with our parse of it if there is no TEST.
    fn prepare(&self, worker: &mut Worker, batch: Batch) -> Vec<(Result<Sentence>, Option<Result<Sentence>>)> {
        let readable = batch.iter().filter_map(|item| match item {
            Ok(Item::Sentence(gold)) if self.test.is_none() => Some(Ok(self.given.input(gold))),
            _ => None,
        });
        let mut parses = worker.complete(readable.collect(), Need::NewTree).into_iter();
        let parses: Vec<_> = batch.iter().map(|item| item.as_ref().ok().and_then(|_| parses.next())).collect();
        let golds = worker.complete(batch, if self.needs_languages() { Need::Languages } else { Need::Words });
        golds.into_iter().zip(parses).collect()
    }

    fn settings(&self) -> Settings {
        let bootstrap = Bootstrap { samples: self.samples as usize, seed: self.seed };
        Settings {
            pass_mark: self.pass,
            breakdowns: Breakdown::ALL.into_iter().filter(|breakdown| self.by.contains(breakdown)).collect(),
            baselines: self.baselines,
            worst: self.worst.unwrap_or(0),
            bootstrap: (self.intervals || self.against.is_some()).then_some(bootstrap),
        }
    }

    fn show(&self) -> Result<Show> {
        let has_extras = !self.by.is_empty() || self.baselines || self.worst.is_some() || self.intervals;
        Ok(match (self.output.format()?, self.per_sentence) {
            (ResultFormat::Csv, _) if has_extras => {
                return Err(Error::usage("CSV has a row for each sentence; for the summary use --format text or json"));
            }
            (ResultFormat::Json, false) => Show::Json,
            (ResultFormat::Json, true) => Show::JsonRows,
            (ResultFormat::Csv, _) | (_, true) => Show::CsvRows,
            (_, false) => Show::Text,
        })
    }
}

/// Counts the broken trees of a run.
#[derive(Default)]
struct Faults(u64);

impl Faults {
    /// The tree, or `None` once its fault has been reported. An error that is about more than one tree ends the run.
    fn check(&mut self, tree: Result<Sentence>) -> Result<Option<Sentence>> {
        match tree {
            Err(error)
                if error.place.line.is_some() && matches!(error.cause, Cause::Malformed(_) | Cause::TooLarge(_)) =>
            {
                eprintln!("parirala: {}", crate::message::explained(&error));
                self.0 += 1;
                Ok(None)
            }
            tree => tree.map(Some),
        }
    }

    fn status(&self) -> ExitCode {
        if self.0 == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
