//! `parirala table show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use parirala::bracket::Threshold;
use parirala::table::Measure;
use parirala::table_views::View;
use parirala::write::ResultFormat;
use parirala::{Grammar, Result};

use super::flags::{FilterArgs, TagArgs};
use crate::choice::choice;
use crate::corpus::emit;
use crate::output::{FormatArgs, Offer};

/// A graph with more arrows than this can't be read.
const ARROWS: usize = 40;

/// Show a table as matrices, a ranked list, a heat map or a graph
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table show --from en --to tl --tags thesis\n  \
                        parirala table show corpus.table.json --switches --measure llr --format list --top 10")]
pub struct Args {
    /// A file from `parirala table build` [default: the built-in table]
    table: Option<PathBuf>,
    /// Show the table inside this built-in grammar, or this file from `parirala learn`
    #[arg(long, value_name = "FILE", conflicts_with = "table")]
    grammar: Option<PathBuf>,
    #[command(flatten)]
    tags: TagArgs,
    /// What a cell shows, and what the list is ranked by
    #[arg(long, value_parser = choice::<Measure>(), default_value = "count", ignore_case = true)]
    measure: Measure,
    /// Mark the cells with a lower count: a number, a share of all pairs such as 0.5%, or `scaled`
    #[arg(long, default_value_t)]
    threshold: Threshold,
    /// Show only this many of the highest-ranked pairs [default: 40 in a graph, otherwise all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    output: FormatArgs<TableFormats>,
    #[command(flatten)]
    filter: FilterArgs,
}

struct TableFormats;

impl Offer for TableFormats {
    type Format = ResultFormat;
    const FORMATS: &[ResultFormat] = &[
        ResultFormat::Text,
        ResultFormat::List,
        ResultFormat::Csv,
        ResultFormat::Json,
        ResultFormat::Svg,
        ResultFormat::Dot,
    ];
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let filter = self.filter.filter();
        let table = match (&self.table, &self.grammar) {
            (Some(path), _) => self.tags.open(path, &filter)?,
            (None, Some(path)) => filter.fold(Grammar::find(path)?.table().clone(), self.tags.tags)?,
            (None, None) => filter.fold(Grammar::builtin()?.table().clone(), self.tags.tags)?,
        };
        let format = self.output.format()?;
        let mut view = View::new(&table, &filter, self.measure, self.threshold)?;
        if let Some(top) = self.top.or((format == ResultFormat::Dot).then_some(ARROWS)) {
            view.truncate(top);
        }
        let is_shaded =
            self.output.output.output.is_none() && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        emit(self.output.output.open(self.table.iter().chain(&self.grammar))?, &view.written(format, is_shaded))
    }
}
