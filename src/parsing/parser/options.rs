//! What a user can choose about parsing.

use std::sync::Arc;

use crate::Grammar;
use crate::parsing::bracket::Threshold;
use crate::parsing::language::Lexicon;
use crate::parsing::table::Table;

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

/// How a [`Parser`](crate::Parser) works. The default is the built-in Taglish model at its most accurate.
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
