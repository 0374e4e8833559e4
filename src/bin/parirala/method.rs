//! The flags that say who tags the words, and who decides the brackets.

use std::path::PathBuf;
use std::sync::Arc;

use parirala::bracket::Threshold;
use parirala::language::Lexicon;
use parirala::table::Table;
use parirala::{Brackets, Grammar, Options, Parser, Result, read};

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct TaggerArgs {
    /// A built-in grammar's name, or a file from `parirala learn` [default: taglish]
    #[arg(long, value_name = "GRAMMAR")]
    pub grammar: Option<PathBuf>,

    /// Rows of word, language and optional tag that overrule the tagger
    #[arg(long, value_name = "FILE")]
    pub lexicon: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodArgs {
    #[command(flatten)]
    pub tagger: TaggerArgs,

    /// A file from `parirala table build`, in place of the grammar's own table
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,

    /// Bracket by the adjacency table alone
    #[arg(long)]
    no_grammar: bool,

    /// Bracket exactly as the thesis (Qudah 2019) does
    #[arg(long, conflicts_with = "no_grammar")]
    thesis: bool,

    /// With --thesis, the count at which a pair joins a run: a number, a share such as 0.5%, or `scaled` [default: 29]
    #[arg(long, requires = "thesis")]
    threshold: Option<Threshold>,

    /// The table's weight beside the grammar; with 0 the grammar decides alone [default: the grammar's own]
    #[arg(long, value_name = "WEIGHT", conflicts_with_all = ["no_grammar", "thesis"], value_parser = weight)]
    table_weight: Option<f32>,
}

fn weight(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|weight| (0.0..=1000.0).contains(weight)).ok_or("give a number from 0 to 1000")
}

impl TaggerArgs {
    pub fn options(&self) -> Result<Options> {
        let lexicon = self.lexicon.as_ref().map(|path| Lexicon::open(path, &read::Options::default()));
        Ok(Options {
            grammar: self.grammar.as_ref().map(Grammar::find).transpose()?,
            lexicon: lexicon.transpose()?.map(Arc::new),
            ..Options::default()
        })
    }

    pub fn parser(&self) -> Result<Parser> {
        Parser::new(self.options()?)
    }

    /// The files that these flags read, which output must not replace.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.grammar.iter().chain(&self.lexicon)
    }
}

impl MethodArgs {
    pub fn parser(&self) -> Result<Parser> {
        self.parser_with(|_| {})
    }

    /// The parser, with a command's own changes to its options.
    pub fn parser_with(&self, adjust: impl FnOnce(&mut Options)) -> Result<Parser> {
        let mut options = self.tagger.options()?;
        options.table = self.table.as_ref().map(Table::open).transpose()?.map(Arc::new);
        if self.thesis {
            options.brackets = Brackets::Thesis(self.threshold.unwrap_or_default());
        } else if self.no_grammar {
            options.brackets = Brackets::Table;
        }
        adjust(&mut options);
        let parser = Parser::new(options)?;
        Ok(match self.table_weight {
            Some(weight) => parser.table_weight(weight),
            None => parser,
        })
    }

    pub fn uses_grammar(&self) -> bool {
        !self.thesis && !self.no_grammar
    }

    /// Whether a flag asks what a table makes of the words, which a tree that was kept would not show.
    pub fn is_about_the_table(&self) -> bool {
        !self.uses_grammar() || self.table.is_some() || self.table_weight.is_some()
    }

    /// The files that these flags read, which output must not replace.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.tagger.files().chain(&self.table)
    }
}
