//! Ways to look at an adjacency table: matrices, rankings, pictures, comparisons, and the words behind a cell.

mod compare;
mod evidence;
mod filter;
pub(crate) mod graph;
mod heat_map;
mod matrix;
mod panels;
mod sweep;
#[cfg(test)]
mod tests;
mod view;

pub use compare::compare;
pub use evidence::{Evidence, Pattern};
pub use filter::Filter;
pub use panels::{Panel, Patch};
pub use sweep::Sweep;
pub use view::View;

use crate::formats::write::ResultFormat;

impl View<'_> {
    /// A ranked list, a heat map or a graph; or else, for people, matrices. `is_shaded` gives those a terminal's colours.
    pub fn written(&self, format: ResultFormat, is_shaded: bool) -> String {
        match format {
            ResultFormat::List | ResultFormat::Csv => self.to_sheet().written(format),
            ResultFormat::Json => self.to_json(),
            ResultFormat::Svg => self.to_svg(),
            ResultFormat::Dot => self.to_dot(),
            _ => self.to_matrices(is_shaded),
        }
    }
}
