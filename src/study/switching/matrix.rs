//! The matrix language: the one that gives a mixed sentence its grammar.

mod agreement;
mod analysis;
mod clauses;
mod decision_tree;
mod discovery;
mod prediction;
mod sheets;
mod simulation;
mod verdicts;

pub(crate) use agreement::MatrixTally;
pub use analysis::MatrixLanguage;
pub(crate) use clauses::Clause;
pub use verdicts::SYSTEM_CLASSES;
