//! `parirala table show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use parirala::bracket::Threshold;
use parirala::table::{Measure, TagSet};
use parirala::table_views::{Filter, View};
use parirala::{Grammar, Result};

use crate::choice::choice;
use crate::output::OutputArgs;

/// A graph with more arrows than this can't be read.
const ARROWS: usize = 40;

/// Show a table as matrices, a ranked list, a heat map or a graph
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table show --from en --to tl --tags thesis\n  \
                        parirala table show corpus.table.json --switches --measure llr --format list --top 10")]
pub struct Args {
    /// A file from `parirala table build` [default: the built-in table]
    table: Option<PathBuf>,
    /// Show the table inside this file from `parirala learn`
    #[arg(long, value_name = "FILE", conflicts_with = "table")]
    grammar: Option<PathBuf>,
    /// `thesis` folds the table into the nine classes
    #[arg(long, value_parser = choice::<TagSet>(), default_value = "as-given", ignore_case = true)]
    tags: TagSet,
    /// What a cell shows, and what the list is ranked by
    #[arg(long, value_parser = choice::<Measure>(), default_value = "count", ignore_case = true)]
    measure: Measure,
    /// Mark the cells with a lower count: a number, a share of all pairs such as 0.5%, or `scaled`
    #[arg(long, default_value_t)]
    threshold: Threshold,
    /// Show only this many of the highest-ranked pairs [default: 40 in a graph, otherwise all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// How to show it [default: by the extension of --output, or matrix]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// A matrix for each pair of languages, shaded in a terminal
    #[default]
    #[value(alias = "text")]
    Matrix,
    /// The pairs in rank order, with every measure
    List,
    /// The list, for a spreadsheet
    Csv,
    /// The list, with the table's totals
    Json,
    /// The matrices as a heat map
    Svg,
    /// A graph for Graphviz
    Dot,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let table = match (&self.table, &self.grammar) {
            (Some(path), _) => super::open(path, self.tags)?,
            (None, Some(path)) => Grammar::open(path)?.table().clone().with_tags(self.tags)?,
            (None, None) => Grammar::builtin()?.table().clone().with_tags(self.tags)?,
        };
        let format = self.output.choose_format(self.format);
        let mut view = View::new(&table, &self.filter, self.measure, self.threshold.count(&table))?;
        if let Some(top) = self.top.or((format == Format::Dot).then_some(ARROWS)) {
            view.truncate(top);
        }
        let is_shaded = self.output.output.is_none() && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        let text = match format {
            Format::Matrix => view.to_matrices(is_shaded),
            Format::List => view.to_sheet().to_text(),
            Format::Csv => view.to_sheet().to_csv(),
            Format::Json => format!("{:#}\n", view.to_json()),
            Format::Svg => view.to_svg(),
            Format::Dot => view.to_dot(),
        };
        super::emit(&text, &self.output, self.table.iter().chain(&self.grammar))
    }
}
