//! `parirala search`.

use std::io::Write;
use std::process::ExitCode;

use parirala::Result;
use parirala::search::{Pattern, Search, Show};

use crate::input::InputArgs;
use crate::method::MethodArgs;
use crate::output::FormatArgs;
use crate::selection::SwitchArgs;

const HELP: &str = "\
Patterns:
  NP  NP|PP  /^AD/  \"?\"  __   a label or word, either of two, a regular expression, punctuation, any node
  A < B    A > B              A is B's parent, or child
  A << B   A >> B             A is B's ancestor, or descendant
  A <, B   A <- B   A <2 B    B is A's first, last or second child
  A $ B    A $+ B   A $- B    A is B's sister: any, just before B, or just after
  A . B    A .. B             A comes just before B, or anywhere before
  A <# B   A <<# B            B is A's head child, or on the way down to its head word
  A <^ B   A >^ B             B's head word depends on A's, or A's on B's
  A !< B   A [< B | < C]      not; either
  NP=name  A ?< B=name        a named node, which gets a column; one that may be missing
  NP{lemma bili}  NP{rel obj} its head word has this lemma, or this dependency relation
  NP{en}   NP{has en}         all its words are English; one of them is
  PP{own tl}   NP{switch}     its words outside smaller phrases are Tagalog; it holds a switch

Examples:
  parirala search 'NP{en} > PP{own tl}' tweets.txt
  parirala search '__{switch} < NOUN' treebank.conllu --count-by label
  parirala search 'VERB=verb <^ NP{rel obj}=object' tweets.txt --count-by verb.lemma,object.head --top 20";

/// Find phrases and words by a Tregex pattern, in trees or in raw text
///
/// Trees that the input has are searched as they are. Other input is parsed first.
#[derive(clap::Args)]
#[command(after_help = HELP, group = clap::ArgGroup::new("counts").multiple(true))]
pub struct Args {
    /// What to find; the first node in it is the one shown
    #[arg(allow_hyphen_values = true)]
    pattern: String,
    /// Print only the number of matches
    #[arg(short, long, group = "counts")]
    count: bool,
    /// Print the number of matches of each kind, the commonest first
    ///
    /// One or more of label, text, languages, head, lemma, relation, file, record, a column of the input, and a named
    /// node: NAME for its text, or NAME.lemma and the like.
    #[arg(long, value_name = "WHAT", value_delimiter = ',', group = "counts")]
    count_by: Vec<String>,
    /// Count apart for each value in this column of the input, such as speaker
    #[arg(long, value_name = "COLUMN", group = "counts")]
    by: Vec<String>,
    /// Print only the N commonest kinds
    #[arg(long, value_name = "N", requires = "counts")]
    top: Option<usize>,
    /// How many words to show on each side of a match
    #[arg(short = 'C', long, value_name = "WORDS", default_value_t = 5, conflicts_with = "counts")]
    context: usize,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    switch: SwitchArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let pattern = self.pattern.parse::<Pattern>()?.with_switches(self.switch.selection());
        let show = if self.count || !self.count_by.is_empty() || !self.by.is_empty() {
            Show::Counts { columns: self.by, keys: self.count_by, top: self.top.unwrap_or(usize::MAX) }
        } else {
            Show::Matches(self.context)
        };
        let parser = self.method.parser()?.one_per_line(self.input.flags.one_per_line);
        let mut input = self.input.input_for(&parser);
        let search = Search::new(pattern, parser, &show, self.output.format()?)?;
        input.options.function_tags = true;
        let mut output = self.output.open(input.paths.iter().chain(self.method.files()))?;

        let (mut report, mut text) = (search.report(), String::new());
        let status = input.run(
            || search.worker(),
            |worker, batch, give| search.complete(worker, batch, give),
            |sentences, errors| search.find(sentences, errors),
            |findings, _| {
                report.add(findings, &mut text);
                Ok(output.write_all(std::mem::take(&mut text).as_bytes())?)
            },
        )?;
        let remarks = report.finish(&mut text)?;
        output.write_all(text.as_bytes())?;
        output.finish()?;
        remarks.iter().for_each(|remark| eprintln!("parirala: {remark}"));
        Ok(status)
    }
}
