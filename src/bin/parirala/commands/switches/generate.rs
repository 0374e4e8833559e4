//! `parirala switches generate`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;

use parirala::read::{self, Encoding};
use parirala::switching::{self, AlignedPair, Generated, Selection, Strategy, SwitchModel};
use parirala::write::Format;
use parirala::{Error, Name, Parser, Result};

use super::{read_corpus, second_input, worse};
use crate::input::{InputFlags, Tally};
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

    /// How to choose the switch points
    #[arg(long, value_enum, default_value_t = By::Constituents, default_value_if("train", clap::builder::ArgPredicate::IsPresent, "predicted"))]
    by: By,

    /// The mixed text to learn switch points from; once for each file. It implies --by predicted
    #[arg(long, value_name = "FILE", required_if_eq("by", "predicted"))]
    train: Vec<PathBuf>,

    /// The model to learn
    #[arg(long, value_enum, default_value_t, requires = "train")]
    model: SwitchModel,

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

pub fn two_languages(languages: &[Name]) -> Result<[Name; 2]> {
    match Vec::from_iter(languages.iter().map(|code| read::language_code(code))).as_slice() {
        [first, second] if first != second => Ok([first.clone(), second.clone()]),
        _ => Err(Error::usage("name the two languages of the parallel text in order, as in --languages en,tl")),
    }
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let source = Source { path: &self.file, languages: two_languages(&self.languages)?, encoding: self.encoding };
        let mut output = self
            .output
            .open_sentences(slice::from_ref(&self.file).iter().chain(&self.train).chain(self.tagger.files()))?;
        let parser = self.tagger.parser()?;

        let mut training_status = ExitCode::SUCCESS;
        let predictor;
        let strategy = match self.by {
            By::Constituents | By::Random if !self.train.is_empty() => {
                return Err(Error::usage("--train goes with --by predicted"));
            }
            By::Constituents => Strategy::Constituents(self.rate.unwrap_or(PHRASE_RATE)),
            By::Random => Strategy::Random(self.rate.unwrap_or(RANDOM_RATE)),
            By::Predicted => {
                let mut flags = InputFlags::default();
                flags.read.encoding = self.encoding;
                let (corpus, status) = read_corpus(&second_input(&flags, &self.train), &parser, Selection::default())?;
                (predictor, training_status) = (corpus.learn(self.model)?, status);
                Strategy::Predicted(&predictor)
            }
        };

        let (status, Counts { pairs, mixed }) =
            source.generate(&parser, strategy, self.seed, |mixed| output.write_now(vec![mixed.sentence]))?;
        output.finish()?;
        if mixed < pairs {
            eprintln!(
                "parirala: {} of {pairs} pairs have no point at which to switch, and gave no sentence",
                pairs - mixed
            );
        }
        Ok(worse(training_status, status))
    }
}

/// A file of aligned parallel text.
pub struct Source<'p> {
    pub path: &'p Path,
    pub languages: [Name; 2],
    pub encoding: Option<&'static Encoding>,
}

#[derive(Default)]
pub struct Counts {
    pub pairs: u64,
    pub mixed: u64,
}

impl Source<'_> {
    /// Gives `sink` a mixed sentence for each pair that has one, and reports the bad lines.
    pub fn generate(
        self,
        parser: &Parser,
        strategy: Strategy,
        seed: u64,
        mut sink: impl FnMut(Generated) -> Result<()>,
    ) -> Result<(ExitCode, Counts)> {
        let (mut worker, mut tally, mut counts) = (parser.worker(), Tally::new(None), Counts::default());
        let mut has_trees = false;
        for pair in AlignedPair::read(self.path, self.languages.clone(), self.encoding)? {
            let mut pair = match pair {
                Ok(pair) => pair,
                Err(error) => {
                    tally.add(1, vec![error])?;
                    continue;
                }
            };
            tally.add(1, Vec::new())?;
            counts.pairs += 1;
            has_trees |= pair.annotate(&mut worker);
            if let Some(mixed) = switching::generate(&pair, strategy, seed) {
                counts.mixed += 1;
                sink(mixed)?;
            }
        }
        if matches!(strategy, Strategy::Constituents(_)) && counts.pairs > 0 && !has_trees {
            let [first, second] = self.languages;
            let cause =
                format!("the grammar parses neither `{first}` nor `{second}`; give one that does with --grammar");
            return Err(Error::unsuitable(cause));
        }
        Ok((tally.finish()?, counts))
    }
}
