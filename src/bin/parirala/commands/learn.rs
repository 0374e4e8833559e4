//! `parirala learn`.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use parirala::learn::{Material, Part, Progress, Settings, learn};
use parirala::score::Totals;
use parirala::{Error, Grammar, Result, read};

use crate::input::InputFlags;
use crate::output::OutputArgs;

const EXAMPLES: &str = "\
Examples:
  parirala learn --treebank tr=turkish.conllu --treebank de=german.conllu -o tr-de.grammar
  parirala learn train.conllu --dev dev.conllu -o mine.grammar
  parirala learn corrected.txt --input-format brackets --from builtin -o refined.grammar
  parirala learn --sample ceb=cebuano.txt --sample en=english.txt -o ceb-en.grammar";

const MORE: &str = "More to learn from";
const BAR_STEPS: u64 = 1000;

/// Learn a grammar from trees, tagged text or plain words, or refine one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("output", |arg| arg.required(true).help("Write the grammar to this file")))]
#[command(mut_arg("one_per_line", |arg| arg.hide(true)))]
pub struct Args {
    /// Trees (CoNLL-U, Penn, brackets, JSON) or tagged text, whose conventions the grammar will follow
    #[arg(value_name = "FILE", required_unless_present_any = ["treebank", "sample", "words"])]
    files: Vec<PathBuf>,

    /// The same, for a file in one language that doesn't mark it; give one for each language of a new pair
    #[arg(long, value_name = "LANG=FILE", value_parser = language_and_file)]
    treebank: Vec<(String, PathBuf)>,

    #[command(flatten)]
    output: OutputArgs,

    /// Gold trees to score on while training; the best pass is kept
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,

    /// Refine this grammar, or `builtin`, in place of starting from nothing
    #[arg(long, value_name = "GRAMMAR")]
    from: Option<PathBuf>,

    /// Take missing tags and brackets from the Taglish model, even for other languages
    #[arg(long, conflicts_with = "from")]
    borrow_tagger: bool,

    /// Passes over the sentences [default: more for less data]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    passes: Option<u16>,

    /// Prune this share of the network, up to 0.9, after training, so that it parses faster
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, conflicts_with = "from")]
    prune: f32,

    /// The same data and seed give the same file
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The terms on which you offer the grammar, for its card
    #[arg(long, value_name = "TEXT", alias = "license")]
    licence: Option<String>,

    /// Who made the data, for the card; may be repeated
    #[arg(long, value_name = "TEXT")]
    credit: Vec<String>,

    /// Gold trees from another corpus or language, which count for less
    #[arg(long, value_name = "FILE", help_heading = MORE)]
    extra: Vec<PathBuf>,

    /// Model-labelled trees, which count for less and don't teach word splitting
    #[arg(long, value_name = "FILE", help_heading = MORE)]
    silver: Vec<PathBuf>,

    /// Plain text in one language, for language ID; with `und`, text in related languages that are to be told apart
    #[arg(long, value_name = "LANG=FILE", value_parser = language_and_file, help_heading = MORE)]
    sample: Vec<(String, PathBuf)>,

    /// One language's words, a word a line with an optional count, for language ID
    #[arg(long, value_name = "LANG=FILE", value_parser = language_and_file, help_heading = MORE)]
    words: Vec<(String, PathBuf)>,

    /// Tweets, reviews or chat, in which to find short forms
    #[arg(long, value_name = "FILE", conflicts_with = "from", help_heading = MORE)]
    typed: Vec<PathBuf>,

    #[command(flatten)]
    flags: InputFlags,
}

fn language_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (language, file) = text.split_once('=').ok_or("give a language code and a file, as in ceb=cebuano.txt")?;
    let is_code = !language.is_empty() && language.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if !is_code {
        return Err("a language code has only letters, digits and hyphens");
    }
    Ok((language.to_ascii_lowercase(), file.into()))
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let by_language = self.treebank.iter().chain(&self.sample).chain(&self.words).map(|(_, file)| file);
        let inputs = [&self.files, &self.extra, &self.silver, &self.typed].into_iter().flatten();
        // Opened first, so that a bad path fails before the training and not after it.
        let mut output = self.output.open(inputs.chain(by_language).chain(&self.dev).chain(&self.from))?;
        if self.output.output.as_deref() == Some(Path::new("-")) && std::io::stdout().is_terminal() {
            return Err(Error::usage("a grammar is not text; give -o a file"));
        }
        let open = |path: &PathBuf| if path == "builtin" { Grammar::builtin() } else { Grammar::find(path) };
        let settings = Settings {
            seed: self.seed,
            passes: self.passes.map(usize::from),
            threads: self.flags.threads(),
            prune: self.prune,
            from: self.from.as_ref().map(open).transpose()?,
            borrow_tagger: self.borrow_tagger,
            licence: self.licence.clone(),
            credits: self.credit.clone(),
        };
        let material = self.material()?;

        let style = ProgressStyle::with_template("learning {wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"));
        let grammar = learn(material, &settings, |progress| match progress {
            Progress::Trained(share) => bar.set_position((share * BAR_STEPS as f32) as u64),
            Progress::Note(note) => bar.suspend(|| eprintln!("{note}")),
            Progress::Scored { pass, totals } => bar.suspend(|| eprintln!("pass {pass:>3}  {}", scores(totals))),
        });
        bar.finish_and_clear();
        output.write_all(&grammar?.to_bytes())?;
        output.finish()?;
        Ok(ExitCode::SUCCESS)
    }

    fn material(&self) -> Result<Material> {
        let annotated = read::Options { annotated: true, ..self.flags.options() };
        // The format flags describe the main files. The rest go by their names.
        let plain = read::Options { encoding: annotated.encoding, ..read::Options::default() };
        let trees = read::Options { annotated: true, ..plain.clone() };
        let mut material = Material::default();
        for (language, file) in &self.treebank {
            let mut options = annotated.clone();
            options.renames.insert(0, ("_".into(), language.into()));
            material.add(Part::Main, file, &options)?;
        }
        for (part, files, options) in [
            (Part::Main, &self.files[..], &annotated),
            (Part::Extra, &self.extra, &trees),
            (Part::Silver, &self.silver, &trees),
            (Part::Dev, self.dev.as_slice(), &trees),
            (Part::Typed, &self.typed, &plain),
        ] {
            files.iter().try_for_each(|file| material.add(part, file, options))?;
        }
        self.sample.iter().try_for_each(|(language, file)| material.add(Part::Sample(language), file, &plain))?;
        self.words.iter().try_for_each(|(language, file)| material.add(Part::Words(language), file, &plain))?;
        Ok(material)
    }
}

fn scores(totals: &Totals) -> String {
    let scores =
        [("bracket F1", totals.bracket_f1()), ("labelled F1", totals.labelled_f1()), ("tag F1", totals.upos_f1())];
    scores.iter().filter_map(|(name, score)| Some(format!("{name} {:.1}", (*score)?))).collect::<Vec<_>>().join("  ")
}
