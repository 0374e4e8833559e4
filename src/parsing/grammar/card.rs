//! What a grammar was learned from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A grammar's sources, credits and licence, to display or serialise.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The files that it learned from, those of a grammar that it started from first.
    pub(crate) sources: Vec<Source>,
    /// Who made that data.
    pub(crate) credits: Vec<String>,
    /// The terms on which it is offered, if its maker gave any.
    pub(crate) licence: Option<String>,
    /// How it was made, a line for each step.
    pub(crate) history: Vec<String>,
}

/// A file that a grammar learned from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    /// The file's name, without its folder.
    pub(crate) file: String,
    /// What it was used for.
    pub(crate) role: Role,
    /// The words in it.
    pub(crate) words: u64,
}

/// What a [`Source`] was used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    /// The sentences whose annotation the grammar follows.
    Main,
    /// Gold trees from another corpus or language.
    Extra,
    /// Model-labelled trees.
    Silver,
    /// Text as people type it, for spellings.
    Typed,
    /// Words of one language.
    Words,
}

impl Card {
    /// The terms on which the grammar is offered, if its maker gave any.
    pub fn licence(&self) -> Option<&str> {
        self.licence.as_deref()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Licence: {}", self.licence.as_deref().unwrap_or("not stated"))?;
        writeln!(f, "Sources:")?;
        for Source { file, role, words } in &self.sources {
            let role = match role {
                Role::Main => "sentences",
                Role::Extra => "extra trees",
                Role::Silver => "model-labelled",
                Role::Typed => "spellings",
                Role::Words => "language",
            };
            writeln!(f, "  {words:>9} words  {role:<14}  {file}")?;
        }
        for (heading, lines) in [("Credits", &self.credits), ("Made", &self.history)] {
            if !lines.is_empty() {
                writeln!(f, "{heading}:")?;
                lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
            }
        }
        Ok(())
    }
}
