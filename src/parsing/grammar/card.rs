//! What a grammar was learned from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A grammar's sources, credits and licence.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The files that it learned from, those of a grammar that it started from first.
    pub sources: Vec<Source>,
    /// Who made that data.
    pub credits: Vec<String>,
    /// The terms on which it is offered, if its maker gave any.
    pub licence: Option<String>,
    /// How it was made, a line for each step.
    pub history: Vec<String>,
}

/// A file that a grammar learned from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The file's name, without its folder.
    pub file: String,
    /// What it was used for.
    pub role: Role,
    /// The words in it.
    pub words: u64,
}

/// What a [`Source`] was used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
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
