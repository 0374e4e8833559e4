//! A grammar, a table and a method, checked and compiled.

use std::sync::Arc;

use super::options::{Brackets, Options};
use crate::parsing::bracket::{Method, Strengths};
use crate::parsing::table::Table;
use crate::{Grammar, Result};

/// Turns text into trees. It is read-only and cheap to clone, so threads can share one.
#[derive(Clone)]
pub struct Parser {
    pub(super) grammar: Arc<Grammar>,
    pub(super) strengths: Arc<Strengths>,
    pub(super) method: Method,
    pub(super) options: Options,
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
}
