//! `parirala metrics`.

use std::process::ExitCode;

use parirala::score::Bootstrap;
use parirala::switching::{Grouping, Listing, Metrics, Units};
use parirala::{Name, Need, Result};

use crate::choice::choice;
use crate::corpus::{GroupArgs, StudyArgs};

/// Measure how much a text switches language, and where
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parirala metrics reviews.csv --column review --by speaker
  parirala metrics corpus.conllu --phrases
  parirala metrics talks/*.cha --intervals --resample speaker
  parirala metrics talk.cha --list gaps -o gaps.csv
  parirala metrics transcript.xlsx --units")]
pub struct Args {
    #[command(flatten)]
    group: GroupArgs,

    /// Add where the switches fall in the trees, against chance
    #[arg(long)]
    phrases: bool,

    /// Add 95% bootstrap intervals
    #[arg(long, conflicts_with_all = ["list", "units"])]
    intervals: bool,

    /// With --intervals, what to draw whole: `text`, `file`, `sentence`, or a column such as `speaker`
    #[arg(long, value_name = "GROUP", default_value = "text", requires = "intervals")]
    resample: Grouping,

    /// With --intervals, how many corpora to draw
    #[arg(long, value_name = "N", requires = "intervals", default_value_t = Bootstrap::default().samples as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(40..=100_000))]
    samples: u32,

    /// With --intervals, the seed of the draws
    #[arg(long, value_name = "N", requires = "intervals", default_value_t = Bootstrap::default().seed)]
    seed: u64,

    /// List each switch, gap or embedded stretch with its place in the tree, in place of the measures
    #[arg(long, value_name = "WHAT", value_parser = choice::<Listing>(), conflicts_with_all = ["by", "phrases"])]
    list: Option<Listing>,

    /// Take each row, line or utterance as an intonation unit, and measure switching across and within the units
    #[arg(long, conflicts_with_all = ["phrases", "list"])]
    units: bool,

    /// With --units, the column of tags such as `SL` [default: `unit tags`, if there is one]
    #[arg(long, value_name = "COLUMN", requires = "units")]
    unit_tags: Option<Name>,

    /// With --units, the column of tags such as `SSSL` [default: `word tags`, if there is one]
    #[arg(long, value_name = "COLUMN", requires = "units")]
    word_tags: Option<Name>,

    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub fn run(mut self) -> Result<ExitCode> {
        let flags = &mut self.study.corpus.input.flags;
        flags.one_per_line |= self.units;
        flags.read.running_text |= self.units;
        let (study, selection) = (self.study.open(&[])?, self.study.selection.selection());
        if let Some(listing) = self.list {
            let need = if listing == Listing::Stretches { Need::Tree } else { Need::TreeIfFit };
            return study.list(need, |sentence| listing.hits(sentence, &selection));
        }
        if self.units {
            return study.analyse(Need::Names, Units::new(selection, self.unit_tags, self.word_tags), self.group.by);
        }
        let need = if self.phrases { Need::Tree } else { Need::Names };
        let mut metrics = Metrics::new(selection, self.phrases);
        if self.intervals {
            metrics =
                metrics.with_intervals(Bootstrap { samples: self.samples as usize, seed: self.seed }, self.resample);
        }
        study.analyse(need, metrics, self.group.by)
    }
}
