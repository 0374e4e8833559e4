//! The stages joined up: text to words, words to languages and tags, and those to a tree.

mod certainty;
mod worker;

use std::sync::Arc;

pub use certainty::LeastCertain;
pub use worker::{Need, Worker};

use crate::parsing::bracket::{Method, Strengths, Threshold};
use crate::parsing::language::Lexicon;
use crate::parsing::table::Table;
use crate::sentence::Origin;
use crate::{Grammar, Item, Record, Result, Sentence};

/// Who decides the brackets.
#[derive(Debug, Clone, Copy, Default)]
pub enum Brackets {
    /// The grammar and the table together: the most accurate.
    #[default]
    Grammar,
    /// The best that the table can do alone.
    Table,
    /// The thesis's method, exactly.
    Thesis(Threshold),
}

/// How a [`Parser`] works. The default is the built-in Taglish model at its most accurate.
#[derive(Clone, Default)]
pub struct Options {
    /// In place of the built-in grammar. It also supplies missing words, languages and tags.
    pub grammar: Option<Arc<Grammar>>,
    /// In place of the grammar's own table.
    pub table: Option<Arc<Table>>,
    /// Who decides the brackets.
    pub brackets: Brackets,
    /// Languages and tags that overrule the grammar's.
    pub lexicon: Option<Arc<Lexicon>>,
    /// Takes each record as one sentence.
    pub one_per_line: bool,
    /// Parses the thesis's cleaned text, in place of the text as typed.
    pub clean: bool,
    /// Brackets the parts of each `mixed` word.
    pub morphemes: bool,
}

/// Turns text into trees. It is read-only and cheap to clone, so threads can share one.
#[derive(Clone)]
pub struct Parser {
    grammar: Arc<Grammar>,
    strengths: Arc<Strengths>,
    method: Method,
    options: Options,
}

impl Parser {
    /// The built-in Taglish parser.
    pub fn builtin() -> Result<Self> {
        Self::new(Options::default())
    }

    /// A parser with another grammar, table or method.
    pub fn new(options: Options) -> Result<Self> {
        let grammar = options.grammar.clone().map_or_else(Grammar::builtin, Ok)?;
        let table = options.table.as_deref().unwrap_or(&grammar.table);
        let method = match options.brackets {
            Brackets::Grammar => Method::Grammar { table_weight: grammar.table_weight },
            Brackets::Table => Method::Table,
            Brackets::Thesis(threshold) => Method::Thesis { threshold: threshold.count(table) },
        };
        // A grammar learned from word lists alone has counted no pairs, and gives its table no weight.
        let has_no_table = options.table.is_none() && method == Method::Grammar { table_weight: 0.0 };
        let mut strengths = if has_no_table { Strengths::default() } else { Strengths::new(table)? };
        if options.table.is_none() {
            // Its word lists may have taught the grammar a language that its sentences lacked.
            strengths.admit(grammar.languages().iter());
        }
        strengths.admit(options.lexicon.iter().flat_map(|lexicon| lexicon.languages()));
        Ok(Self { strengths: Arc::new(strengths), grammar, method, options })
    }

    /// The same parser, taking each record as one sentence or not.
    pub fn one_per_line(mut self, one_per_line: bool) -> Self {
        self.options.one_per_line = one_per_line;
        self
    }

    /// The same parser with another weight for the table beside the grammar. With 0, the grammar decides alone.
    pub fn table_weight(mut self, weight: f32) -> Self {
        if let Method::Grammar { table_weight } = &mut self.method {
            *table_weight = weight;
        }
        self
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The grammar in use.
    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// The adjacency table in use.
    pub fn table(&self) -> &Table {
        self.options.table.as_deref().unwrap_or(&self.grammar.table)
    }

    /// Parses one text into its sentences. For many texts, a [`Worker`] is faster.
    pub fn parse(&self, text: &str) -> Result<Vec<Sentence>> {
        let record = Record { origin: Origin { record: 1, ..Origin::default() }, text: text.into() };
        self.worker().complete(vec![Ok(Item::Text(record))], Need::Tree).into_iter().collect()
    }

    /// Working space for one thread.
    pub fn worker(&self) -> Worker {
        Worker::new(self.clone())
    }
}
