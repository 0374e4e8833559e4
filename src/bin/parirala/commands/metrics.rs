//! `parirala metrics`.

use std::process::ExitCode;

use parirala::switching::{Grouping, Listing, Metrics, Units};
use parirala::{Name, Need, Result};

use crate::choice::choice;
use crate::corpus::StudyArgs;

/// Measure how much a text switches language, and where
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parirala metrics reviews.csv --column review --by speaker
  parirala metrics corpus.conllu --phrases
  parirala metrics transcript.xlsx --units")]
pub struct Args {
    /// Measure each group apart: a column such as `speaker`, or `sentence`, `record` or `file`
    #[arg(long, value_name = "GROUP")]
    by: Option<Grouping>,

    /// Add where the switches fall in the trees, against chance
    #[arg(long)]
    phrases: bool,

    /// List each switch or embedded stretch with its place in the tree, in place of the measures
    #[arg(long, value_name = "WHAT", value_parser = choice::<Listing>(), conflicts_with_all = ["by", "phrases"])]
    list: Option<Listing>,

    /// Take each row or line as an intonation unit, and measure switching across and within the units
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
            return study.list(Need::Tree, |sentence| listing.hits(sentence, &selection));
        }
        if self.units {
            return study.analyse(Need::Names, Units::new(selection, self.unit_tags, self.word_tags), self.by);
        }
        let need = if self.phrases { Need::Tree } else { Need::Names };
        study.analyse(need, Metrics::new(selection, self.phrases), self.by)
    }
}
