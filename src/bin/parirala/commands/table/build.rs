//! `parirala table build`.

use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;

use parirala::switching::{Coverage, Grouping, Groups, Selection};
use parirala::table::Table;
use parirala::write::ResultFormat;
use parirala::{Error, Need, Result, Sentence};

use super::flags::TagArgs;
use crate::corpus::{Corpus, CorpusArgs, CoverageArgs, Fit, GroupArgs, emit, emit_in};
use crate::output::OutputArgs;

/// Most file systems allow 255 bytes, and a character may take four.
const LONGEST_NAME: usize = 50;

/// Count the neighbouring words of a corpus
///
/// Missing languages and tags are predicted. From trees, the table also records how tightly each pair binds.
/// With --by, --output names a folder for the tables.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table build tweets.txt --tags thesis -o tweets.table.json")]
pub struct Args {
    #[command(flatten)]
    tags: TagArgs,
    /// Count pairs only, even where the input has trees
    #[arg(long)]
    no_trees: bool,
    #[command(flatten)]
    group: GroupArgs,
    #[command(flatten)]
    coverage: CoverageArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(by) = self.group.by.clone() {
            return self.build_each(by);
        }
        self.output.format_among(&[ResultFormat::Json])?;
        let (parser, output) = self.corpus.open(&self.output, &[])?;
        let count = |sentences: &mut Vec<Sentence>, _: &mut _| -> Result<(Table, Coverage)> {
            let (mut part, mut coverage) = (Table::new(self.tags.tags), Coverage::default());
            for sentence in sentences {
                sentence.tree.take_if(|_| self.no_trees);
                part.add(sentence)?;
                coverage.add(sentence, &Selection::default());
            }
            Ok((part, coverage))
        };
        let (mut table, mut coverage) = (Table::new(self.tags.tags), Coverage::default());
        let mut fit = Fit::default();
        let status = self.corpus.input.try_batches(&parser, Need::Tags, count, |counts, errors| {
            let (part, covered) = counts?;
            fit.check(part.sentences() as usize, errors)?;
            coverage.merge(covered);
            table.add_part(&part)
        })?;
        self.coverage.check(coverage)?;
        table.check_not_empty()?;
        emit(output, &table.to_json()).map(|_| status)
    }

    fn build_each(self, by: Grouping) -> Result<ExitCode> {
        let is_folder = |path: &&Path| path.is_dir() || (!path.exists() && path.extension().is_none() && *path != "-");
        let Some(folder) = self.output.output.as_deref().filter(is_folder) else {
            return Err(Error::usage("--by makes a table for each group; name a folder for them, as in -o tables"));
        };
        let corpus = Corpus::new(&self.corpus.input, self.corpus.method.parser()?, Selection::default(), self.coverage);
        let mut tables = Groups::new(by, Table::new(self.tags.tags));
        let status = corpus.for_each(
            Need::Tags,
            |_| true,
            |sentence| match self.no_trees {
                true => tables.of(sentence).add(&Sentence { tree: None, ..sentence.clone() }),
                false => tables.of(sentence).add(sentence),
            },
        )?;
        let (tables, empty): (Vec<_>, Vec<_>) =
            tables.finish()?.partition(|(_, table)| table.check_not_empty().is_ok());
        if tables.is_empty() {
            Table::default().check_not_empty()?;
        }
        let inputs: Vec<_> = self.corpus.input.paths().into_iter().chain(self.corpus.method.files().cloned()).collect();
        let mut taken = HashSet::new();
        for (group, table) in tables {
            let name = file_name(&group, &mut taken);
            emit_in(folder, &name, &table.to_json(), &inputs)?;
            eprintln!("parirala: {group:?} is in {name}");
        }
        empty.iter().for_each(|(group, _)| eprintln!("parirala: {group:?} has no pair of words, and so no table"));
        Ok(status)
    }
}

/// A name that stays in its folder, and differs from those `taken` even where letter case doesn't count.
fn file_name(group: &str, taken: &mut HashSet<String>) -> String {
    let safe = group.chars().take(LONGEST_NAME).map(|c| if c.is_alphanumeric() { c } else { '_' });
    let stem = if group.is_empty() { "_".to_owned() } else { safe.collect() };
    let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default() + ".table.json"
}
