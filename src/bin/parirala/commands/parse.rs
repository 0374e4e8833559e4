//! `parirala parse`.

use std::io::Write;
use std::process::ExitCode;

use parirala::write::{Format, ResultFormat, Writer};
use parirala::{Error, LeastCertain, Need, Parser, Result, Sentence, Worker};

use crate::input::{Input, InputArgs};
use crate::message::printable;
use crate::method::MethodArgs;
use crate::output::SentenceArgs;

const EXAMPLES: &str = "\
Examples:
  parirala parse --text \"Nag-drive siya sa bagong office kahapon.\"
  parirala parse reviews.csv --column review --format json
  parirala parse --thesis --table tweets.table.json tagged.tsv";

/// Bracket files, standard input or --text
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    output: SentenceArgs,

    /// Parse the thesis's cleaned text: ordinary spellings, and no emoji, laughter or stray punctuation
    #[arg(long)]
    clean: bool,

    /// Bracket the parts of each mixed word too
    #[arg(long)]
    morphemes: bool,

    /// Show each run and merge in order, and what decided it
    #[arg(long, conflicts_with_all = ["format", "least_certain", "morphemes"])]
    explain: bool,

    /// List the sentences that the grammar is least sure of first, to be corrected
    #[arg(long, conflicts_with_all = ["thesis", "no_grammar"])]
    least_certain: bool,

    /// With --least-certain, list only this many
    #[arg(long, value_name = "N", requires = "least_certain")]
    top: Option<usize>,

    /// Replace trees that the input has; --thesis, --no-grammar, --table, --explain and --least-certain imply it
    #[arg(long)]
    reparse: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    method: MethodArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let parser = self.method.parser_with(|options| {
            options.one_per_line = self.input.flags.one_per_line;
            options.clean = self.clean;
            options.morphemes = self.morphemes;
        })?;
        let mut input = self.input.input_for(&parser);
        input.options.never_waits = input.paths.iter().any(|path| !path.is_file());
        // Dependencies are not brackets; turning them into brackets is `convert`'s job.
        input.options.skip_trees = true;
        let is_about_heads = matches!(self.output.format()?, Format::Conllu | Format::Words);
        if is_about_heads && self.method.tagger.grammar.is_some() && !parser.grammar().has_heads() {
            eprintln!("parirala: this grammar has no heads to give; `learn` makes one that has from a treebank");
        }
        if self.explain {
            self.explain(&parser, &input)
        } else if self.least_certain {
            self.least_certain_first(&parser, &input)
        } else {
            self.in_order(&parser, &input)
        }
    }

    fn files_read<'a>(&'a self, input: &'a Input) -> impl Iterator<Item = &'a std::path::PathBuf> {
        input.paths.iter().chain(self.method.files())
    }

    fn in_order(&self, parser: &Parser, input: &Input) -> Result<ExitCode> {
        let format = self.output.format()?;
        let need = match format {
            _ if self.reparse || self.method.is_about_the_table() => Need::NewTree,
            Format::Tagged | Format::Json | Format::Conllu | Format::Words | Format::Tokens | Format::Text => {
                parser.usual_need()
            }
            _ => Need::Tree,
        };
        let mut output = self.output.open_sentences(self.files_read(input))?;
        let status = input.run(
            || worker(parser, format),
            |worker, batch, give| worker.complete_in_parts(batch, need, give),
            output.preparer(),
            |batch, errors| output.write(batch, errors),
        )?;
        output.finish()?;
        Ok(status)
    }

    fn least_certain_first(&self, parser: &Parser, input: &Input) -> Result<ExitCode> {
        let mut output = self.output.open_sentences(self.files_read(input))?;
        let (mut ranking, format) = (LeastCertain::new(self.top), self.output.format()?);
        let status = input.run(
            || worker(parser, format),
            |worker, batch, give| worker.complete_in_parts(batch, Need::NewTree, give),
            |sentences, _| std::mem::take(sentences),
            |sentences, _| {
                ranking.extend(sentences);
                Ok(())
            },
        )?;
        output.write_now(ranking.into_sentences())?;
        output.finish()?;
        Ok(status)
    }

    fn explain(&self, parser: &Parser, input: &Input) -> Result<ExitCode> {
        self.output.output.format_among(&[ResultFormat::Text])?;
        let mut output = self.output.output.open(self.files_read(input))?;
        let describe = |sentences: &mut Vec<Sentence>, errors: &mut Vec<Error>| {
            let (mut worker, mut writer, mut text) = (parser.worker(), Writer::new(Format::Labelled), String::new());
            let (mut merges, mut changed) = (0, 0);
            for sentence in sentences.drain(..).filter(|sentence| !sentence.words.is_empty()) {
                let outcome = worker.explain(sentence).and_then(|(sentence, trace)| {
                    writer.write(&sentence, &mut text)?;
                    text.extend([&printable(trace.describe(&sentence.words).trim_end()), "\n\n"]);
                    merges += trace.merges();
                    changed += trace.changed_by_table();
                    Ok(())
                });
                errors.extend(outcome.err());
            }
            (text, merges, changed)
        };
        let (mut all_merges, mut all_changed) = (0, 0);
        let status = input.run(
            || parser.worker(),
            |worker, batch, give| worker.complete_in_parts(batch, Need::Words, give),
            describe,
            |(text, merges, changed), _| {
                all_merges += merges;
                all_changed += changed;
                Ok(output.write_all(text.as_bytes())?)
            },
        )?;
        if self.method.uses_grammar() && all_merges > 0 {
            let share = 100.0 * all_changed as f64 / all_merges as f64;
            writeln!(output, "The table changed {all_changed} of {all_merges} merges ({share:.1}%).")?;
        }
        output.finish()?;
        Ok(status)
    }
}

/// A worker that works out no more than the format shows.
fn worker(parser: &Parser, format: Format) -> Worker {
    let shows_heads = format.shows_heads();
    parser.worker().always_normalising(shows_heads).with_heads(shows_heads).with_lemmas(shows_heads)
}
