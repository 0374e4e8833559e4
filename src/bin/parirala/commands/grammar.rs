//! `parirala grammar`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::rules::RuleFilter;
use parirala::write::ResultFormat;
use parirala::{Grammar, Name, Need, Result};

use crate::corpus::emit;
use crate::input::{InputArgs, InputFlags};
use crate::method::TaggerArgs;
use crate::output::{FormatArgs, Offer};
use crate::selection::SwitchArgs;

const RULES_FOR_PEOPLE: usize = 30;

/// Show a grammar's phrase rules, sources and licence
///
/// The rules are counts over the trees that the grammar learned from. A neural span scorer, trained on the same
/// trees, does the parsing.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala grammar --label NP --switches --examples corpus.conllu\n  \
                        parirala grammar mine.grammar --format pcfg -o mine.pcfg")]
pub struct Args {
    /// A built-in grammar's name, or a file from `parirala learn` [default: taglish]
    #[arg(value_name = "GRAMMAR")]
    grammar: Option<PathBuf>,
    /// List the built-in grammars, with their languages and licences
    #[arg(long, exclusive = true)]
    list: bool,
    /// Only the rules for these labels
    #[arg(long, value_name = "LABEL", value_delimiter = ',')]
    label: Vec<Name>,
    /// Only the rules between whose children the language was seen to change, ranked by how often
    #[arg(long)]
    switches: bool,
    /// Only the rules that were used at least this often
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u64,
    /// Show only this many rules [default: 30 as text or a graph, otherwise all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Take examples from this corpus. Sentences without a tree are parsed
    #[arg(long, value_name = "CORPUS")]
    examples: Vec<PathBuf>,
    /// How many examples to show for each rule
    #[arg(long, value_name = "N", default_value_t = 3, requires = "examples")]
    per_rule: usize,
    #[command(flatten)]
    output: FormatArgs<RuleFormats>,
    #[command(flatten)]
    flags: InputFlags,
    #[command(flatten)]
    switch: SwitchArgs,
}

struct RuleFormats;

impl Offer for RuleFormats {
    type Format = ResultFormat;
    const FORMATS: &[ResultFormat] = &[ResultFormat::Text, ResultFormat::Json, ResultFormat::Dot, ResultFormat::Pcfg];
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if self.list {
            return emit(self.output.open(&self.examples)?, &built_in_grammars()?);
        }
        let parser = TaggerArgs { grammar: self.grammar.clone(), lexicon: None }.parser()?;
        let format = self.output.format()?;
        let top = self.top.or(matches!(format, ResultFormat::Text | ResultFormat::Dot).then_some(RULES_FOR_PEOPLE));
        let Self { label: labels, switches: switches_only, min_count, .. } = self;
        let filter = RuleFilter { labels, switches_only, switch: self.switch.selection(), min_count, top };
        let rules = parser.grammar().rules()?;
        if rules.has_fixed_switches() {
            eprintln!("parirala: this older grammar's switches are always those of --names keep --mixed skip");
        }
        let mut listing = rules.list(&filter)?;
        let output = self.output.open(self.grammar.iter().chain(&self.examples))?;

        let mut status = ExitCode::SUCCESS;
        if !self.examples.is_empty() {
            let corpus = InputArgs { files: self.examples, text: None, flags: self.flags };
            status = corpus.for_each(&parser, Need::Tree, |sentence| {
                listing.find_examples(&sentence, self.per_rule);
                Ok(())
            })?;
        }
        emit(output, &listing.written(format, parser.grammar())?).map(|_| status)
    }
}

fn built_in_grammars() -> Result<String> {
    let row = |name: &str, languages: &str, licence: &str| format!("{name:<9}{languages:<11}{licence}\n");
    let mut table = row("name", "languages", "licence");
    for name in Grammar::builtin_names() {
        let grammar = Grammar::find(name)?;
        table += &row(name, &grammar.languages().join(" "), grammar.card().licence().unwrap_or_default());
    }
    Ok(table)
}
