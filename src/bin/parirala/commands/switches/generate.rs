//! `parirala switches generate`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use encoding_rs::Encoding;
use parirala::read::{self, InputFormat};
use parirala::stream::Batch;
use parirala::switching::{Generator, Selection, Strategy};
use parirala::write::Format;
use parirala::{Error, Item, Name, Parser, Result, Sentence, Worker};

use super::train::TrainArgs;
use crate::corpus::{second_input, worse};
use crate::input::InputFlags;
use crate::method::TaggerArgs;
use crate::output::{Offer, SentenceArgs};

/// Between the 10% and 30% that Solorio and Liu used for their two languages.
const RANDOM_RATE: f64 = 0.2;
pub const PHRASE_RATE: f64 = 0.25;

#[derive(clap::Args)]
#[command(after_help = "Example:
  parirala switches generate aligned.tsv --languages en,es --by predicted --train conversation.tsv")]
pub struct Args {
    /// Lines of sentence, translation and word links (`0-0 1-2`), with tabs between the three
    #[arg(default_value = read::STDIN)]
    file: PathBuf,

    /// The languages of the two columns, such as en,tl
    #[arg(long, value_name = "LANG", value_delimiter = ',', required = true)]
    languages: Vec<Name>,

    /// How to choose the switch points; --train implies `predicted`
    #[arg(long, value_enum, default_value_t = By::Constituents, default_value_if("train", clap::builder::ArgPredicate::IsPresent, "predicted"), requires_if("predicted", "train"))]
    by: By,

    #[command(flatten)]
    train: TrainArgs,

    /// The chance of a switch at each point [default: 0.2], or of each further phrase [default: 0.25]
    #[arg(long, value_name = "CHANCE", value_parser = chance, conflicts_with = "train")]
    rate: Option<f64>,

    /// The seed of the random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The files' encoding, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = read::encoding_named)]
    encoding: Option<&'static Encoding>,

    #[command(flatten)]
    output: SentenceArgs<WithoutTrees>,

    #[command(flatten)]
    tagger: TaggerArgs,
}

struct WithoutTrees;

impl Offer for WithoutTrees {
    type Format = Format;
    const FORMATS: &[Format] = &[Format::Text, Format::Tokens, Format::Tagged, Format::Conllu, Format::Json];
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// Swap whole phrases where both word orders agree
    Constituents,
    /// Switch where a model of --train predicts it
    Predicted,
    /// Switch at random
    Random,
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance)).ok_or("give a number from 0 to 1")
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let inputs = [&self.file].into_iter().chain(&self.train.train).chain(self.tagger.files());
        let (mut output, parser) = (self.output.open_sentences(inputs)?, self.tagger.parser()?);
        let mut flags = InputFlags::default();
        flags.read.encoding = self.encoding;

        let mut training_status = ExitCode::SUCCESS;
        let predictor;
        let strategy = match self.by {
            By::Constituents | By::Random if !self.train.train.is_empty() => {
                return Err(Error::usage("--train goes with --by predicted"));
            }
            By::Constituents => Strategy::Constituents(self.rate.unwrap_or(PHRASE_RATE)),
            By::Random => Strategy::Random(self.rate.unwrap_or(RANDOM_RATE)),
            By::Predicted => {
                (predictor, training_status) = self.train.learn(&flags, &parser, Selection::default())?;
                Strategy::Predicted(&predictor)
            }
        };
        let generator = Generator::new(&self.languages, strategy, self.seed)?;
        let (status, [pairs, mixed]) = run(generator, &self.file, &flags, &parser, |mixed| output.write_now(mixed))?;
        output.finish()?;
        if mixed < pairs {
            let unmixed = pairs - mixed;
            eprintln!("parirala: {unmixed} of {pairs} pairs have no point at which to switch, and gave no sentence");
        }
        Ok(worse(training_status, status))
    }
}

/// Gives `sink` the mixed sentences of a file, and counts its pairs and those that were mixed.
pub fn run(
    generator: Generator,
    path: &Path,
    flags: &InputFlags,
    parser: &Parser,
    mut sink: impl FnMut(Vec<Sentence>) -> Result<()>,
) -> Result<(ExitCode, [usize; 2])> {
    let mut input = second_input(flags, &[path.into()]).input();
    input.options.format = Some(InputFormat::Text);
    let mix = |worker: &mut Worker, lines: Batch| {
        let sentences = lines.into_iter().filter_map(|line| match line {
            Ok(Item::Text(line)) if !line.text.trim().is_empty() => Some(generator.mix(line, worker)),
            other => other.err().map(Err),
        });
        sentences.collect()
    };
    let (mut pairs, mut mixed) = (0, 0);
    let take = |mut sentences: Vec<Sentence>, _: &mut _| {
        pairs += sentences.len();
        sentences.retain(|sentence| sentence.origin.columns.is_some());
        mixed += sentences.len();
        sink(sentences)
    };
    let status = input.run(
        || parser.worker(),
        |worker, lines, give| give(mix(worker, lines)),
        |sentences, _| std::mem::take(sentences),
        take,
    )?;
    if pairs > 0 {
        generator.finish()?;
    }
    Ok((status, [pairs, mixed]))
}
