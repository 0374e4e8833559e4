//! The heat map as data, for a front end that draws it itself.

use serde::Serialize;

use super::heat_map::colour;
use super::matrix::{DARK, Entry, Matrix};
use super::view::View;

/// The part of a heat map in which a word of one language is followed by a word of another, or of the same.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Panel<'t> {
    /// The first word's language.
    pub from: &'t str,
    /// The second word's.
    pub to: &'t str,
    /// How many pairs it holds.
    pub pairs: u64,
    /// The first word's tags.
    pub rows: Vec<&'t str>,
    /// The second word's.
    pub columns: Vec<&'t str>,
    /// For each row and column, the cell if the pair occurs.
    pub cells: Vec<Vec<Option<Patch>>>,
}

/// One cell of a [`Panel`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Patch {
    /// Its value, for people.
    pub text: String,
    /// Its colour as `#rrggbb`.
    pub colour: String,
    /// Whether it needs white text.
    pub is_dark: bool,
}

impl<'t> View<'t> {
    /// The heat map's panels, the fullest first. They share one scale of colour.
    pub fn panels(&self) -> Vec<Panel<'t>> {
        self.drawable().matrices().iter().map(Panel::of).collect()
    }
}

impl<'t> Panel<'t> {
    fn of(matrix: &Matrix<'t>) -> Self {
        let Matrix { from, to, rows, columns, .. } = matrix;
        let patch = |entry: &Entry| Patch {
            text: entry.text.clone(),
            colour: colour(entry.shade),
            is_dark: entry.shade.abs() >= DARK,
        };
        let row = |row: &&str| columns.iter().map(|column| matrix.entry(row, column).map(patch)).collect();
        let (pairs, cells) = (matrix.total.try_into().unwrap_or(u64::MAX), rows.iter().map(row).collect());
        Self { from, to, pairs, rows: rows.clone(), columns: columns.clone(), cells }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Filter;
    use super::*;
    use crate::parsing::bracket::Threshold;
    use crate::parsing::table::{Measure, Table};
    use crate::sentence::testing::sentence;

    #[test]
    fn a_panel_has_a_cell_for_each_pair_that_occurs() {
        let mut table = Table::default();
        table.add(&sentence("sa/ADP/tl mall/NOUN/en sa/ADP/tl gym/NOUN/en na/PART/tl new/ADJ/en")).unwrap();
        let panels = View::new(&table, &Filter::default(), Measure::Count, Threshold::Count(0)).unwrap().panels();
        let Panel { from, to, pairs, rows, columns, cells } = &panels[0];
        assert_eq!((*from, *to, *pairs), ("tl", "en", 3));
        assert_eq!([rows, columns], [&["ADP", "PART"], &["ADJ", "NOUN"]]);
        let texts: Vec<_> = cells.iter().flatten().map(|cell| cell.as_ref().map(|cell| cell.text.as_str())).collect();
        assert_eq!(texts, [None, Some("2"), Some("1"), None]);
    }
}
