//! `parirala score`.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parirala::score::evalb::{self, Parameters};
use parirala::score::{Bootstrap, Breakdown, Given, Notice, PASS_MARK, Settings, Trees, evaluate};
use parirala::write::ResultFormat;
use parirala::{Error, Result, read};

use crate::choice::choice;
use crate::input::InputFlags;
use crate::message::{explained, printable};
use crate::method::MethodArgs;
use crate::output::FormatArgs;
use crate::selection::SwitchArgs;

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
/// Spans are compared by their letters, so the two files may split words differently. Where GOLD marks
/// posts with `# newpar`, they may split sentences differently too, and then each post is scored as a whole.
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    group = clap::ArgGroup::new("bootstrap").multiple(true),
    group = clap::ArgGroup::new("as_evalb").multiple(true).requires("test").conflicts_with_all(EXTRAS)
        .conflicts_with_all(["pass", "against", "format", "per_sentence"]),
    mut_args(|flag| match flag.get_id().as_str() {
        "column" | "sheet" => flag.hide(true),
        "one_per_line" => flag.help("Score sentence by sentence, even where GOLD marks posts"),
        _ => flag,
    })
)]
pub struct Args {
    /// The right trees or tags: Penn or square brackets, parirala's JSON, CoNLL-U, or tagged words
    gold: PathBuf,
    /// The trees to score, in any of those formats [default: parse GOLD's text]
    #[arg(conflicts_with_all = PARSING)]
    test: Option<PathBuf>,
    /// Without TEST, what the parser is told of each gold sentence
    #[arg(long, value_name = "WHAT", default_value = "text", ignore_case = true, value_parser = choice::<Given>())]
    given: Given,
    /// The share of its gold spans with which a sentence passes
    #[arg(long, value_name = "SHARE", default_value_t = PASS_MARK, value_parser = share)]
    pass: f64,
    /// Break the scores down, in one or more ways with commas between them
    #[arg(long, value_name = "WAYS", value_delimiter = ',', ignore_case = true, value_parser = choice::<Breakdown>())]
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
    /// Score two Penn files by EVALB's rules and this parameter file, if any, and print EVALB's report
    #[arg(long, value_name = "PARAMS.prm", group = "as_evalb")]
    evalb: Option<Option<PathBuf>>,
    /// The same as --evalb PARAMS.prm, in EVALB's own spelling
    #[arg(short, value_name = "PARAMS.prm", group = "as_evalb")]
    parameters: Option<PathBuf>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    switch: SwitchArgs,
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
        let (settings, options) = (self.settings()?, self.input.options());
        let parameters = self.parameters.as_ref().or(self.evalb.iter().flatten().next());
        let is_evalb = self.evalb.is_some() || parameters.is_some();
        if is_evalb {
            self.output.output.format_among(&[ResultFormat::Text])?;
        }
        let mut output = self.output.open(trees().chain(parameters).chain(self.method.files()))?;
        let (mut buffer, mut is_broken) = (BufWriter::new(&mut output), false);
        let listener = |notice: Notice| {
            match notice {
                Notice::Output(text) => buffer.write_all(text.as_bytes())?,
                Notice::Mismatch(message) if is_evalb => eprintln!("{}", printable(&message)),
                Notice::Mismatch(message) => eprintln!("parirala: {}", printable(&message)),
                Notice::Broken(error) => {
                    eprintln!("parirala: {}", explained(&error));
                    is_broken = true;
                }
            }
            Ok(())
        };
        if let Some(test) = self.test.as_ref().filter(|_| is_evalb) {
            let parameters = parameters.map(Parameters::open).transpose()?.unwrap_or_default();
            evalb::compare([&self.gold, test], parameters, &options, listener)?;
        } else {
            let open = |path: &Option<PathBuf>| path.as_ref().map(|path| Trees::open(path, &options)).transpose();
            let gold = Trees::open(&self.gold, &options)?;
            let summary = evaluate(gold, open(&self.test)?, open(&self.against)?, &settings, listener)?;
            match (settings.rows, self.output.format()?) {
                (Some(_), _) => {}
                (None, ResultFormat::Json) => writeln!(buffer, "{}", summary.to_json())?,
                (None, _) => write!(buffer, "{summary}")?,
            }
            if is_broken {
                eprintln!("parirala: a broken test tree scores nothing, and a broken gold tree is left out");
            }
        }
        buffer.into_inner().map_err(|error| error.into_error())?;
        output.finish()?;
        Ok(if is_broken { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn settings(&self) -> Result<Settings> {
        let format = self.output.format()?;
        let rows = (self.per_sentence || format == ResultFormat::Csv).then_some(format);
        if rows.is_some() && (!self.by.is_empty() || self.baselines || self.worst.is_some() || self.intervals) {
            return Err(Error::usage("CSV has a row for each sentence; for the summary use --format text or json"));
        }
        let bootstrap = Bootstrap { samples: self.samples as usize, seed: self.seed };
        Ok(Settings {
            pass_mark: self.pass,
            breakdowns: self.by.clone(),
            selection: self.switch.selection(),
            baselines: self.baselines,
            worst: self.worst.unwrap_or(0),
            bootstrap: (rows.is_none() && (self.intervals || self.against.is_some())).then_some(bootstrap),
            rows,
            parser: (self.test.is_none() || !self.by.is_empty()).then(|| self.method.parser()).transpose()?,
            given: self.given,
            one_per_line: self.input.one_per_line,
            threads: self.input.threads(),
        })
    }
}
