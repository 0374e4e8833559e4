//! Ways to look at an adjacency table: matrices, rankings, pictures, comparisons, and the words behind a cell.

mod compare;
mod evidence;
mod filter;
pub(crate) mod graph;
mod heat_map;
mod matrix;
mod sweep;
#[cfg(test)]
mod tests;
mod view;

pub use compare::compare;
pub use evidence::{Evidence, Pattern};
pub use filter::Filter;
pub use sweep::Sweep;
pub use view::View;
