//! A table laid out for reading.

use serde_json::json;

use super::filter::Filter;
use super::graph::{self, Edge, Node};
use crate::formats::escape::pretty_json;
use crate::formats::sheet::{Cell, Sheet};
use crate::parsing::bracket::Threshold;
use crate::parsing::table::{Class, Measure, Pair, Statistics, Table};
use crate::{Error, Result};

/// Chosen cells of a table, ranked by one measure. Measures are of the whole table, whatever is chosen.
#[derive(Debug, Clone)]
pub struct View<'t> {
    pub(super) table: &'t Table,
    pub(super) measure: Measure,
    pub(super) threshold: u64,
    /// The highest value first; for phrase size, the smallest.
    pub(super) cells: Vec<Shown<'t>>,
    statistics: Statistics<'t>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shown<'t> {
    pub pair: Pair<'t>,
    pub value: f64,
    pub is_under_threshold: bool,
}

impl<'t> View<'t> {
    /// Chooses and ranks cells. Those with a count under `threshold` are marked in every format.
    pub fn new(table: &'t Table, filter: &Filter, measure: Measure, threshold: Threshold) -> Result<Self> {
        table.check_not_empty()?;
        filter.check(&table.languages(), &table.tags())?;
        if measure == Measure::PhraseSize && table.total().in_trees == 0 {
            return Err(Error::unsuitable("the table has no phrase sizes, because it was not built from trees"));
        }
        let (statistics, threshold) = (Statistics::new(table), threshold.count(table));
        let show = |pair: Pair<'t>| {
            Some(Shown {
                pair,
                value: statistics.value(&pair, measure)?,
                is_under_threshold: pair.tally.count < threshold,
            })
        };
        let mut cells: Vec<_> = table.pairs().into_iter().filter(|pair| filter.keeps(pair)).filter_map(show).collect();
        let rank = |cell: &Shown<'_>| if measure == Measure::PhraseSize { cell.value } else { -cell.value };
        cells.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        Ok(Self { table, measure, threshold, cells, statistics })
    }

    /// Keeps only the highest-ranked cells.
    pub fn truncate(&mut self, cells: usize) {
        self.cells.truncate(cells);
    }

    /// The ranked list, with every measure.
    pub fn to_sheet(&self) -> Sheet {
        let measures = ["count", "probability", "pmi", "llr", "phrase_size", "under_threshold"];
        let mut sheet = Sheet::new(&[&NAME_COLUMNS[..], &measures].concat());
        for Shown { pair, is_under_threshold, .. } in &self.cells {
            let measures = [Measure::Probability, Measure::Pmi, Measure::Llr, Measure::PhraseSize]
                .map(|measure| Cell::maybe(self.statistics.value(pair, measure), measure.decimals()));
            let start = name_cells(pair).into_iter().chain([pair.tally.count.into()]);
            sheet.push(start.chain(measures).chain([Cell::Flag(*is_under_threshold)]));
        }
        sheet
    }

    /// The ranked list with the table's totals.
    pub(super) fn to_json(&self) -> String {
        pretty_json(&json!({
            "tags": self.table.tag_set(),
            "languages": self.table.languages(),
            "sentences": self.table.sentences(),
            "total": self.table.total().count,
            "threshold": self.threshold,
            "pairs": self.to_sheet().to_json(),
        }))
    }

    /// A Graphviz graph with an arrow for each pair. Pairs under the threshold are dashed.
    pub(super) fn to_dot(&self) -> String {
        let node = |class: Class<'t>| Node { name: class.to_string(), lang: Some(class.lang) };
        graph::to_dot(self.cells.iter().map(|cell| Edge {
            from: node(cell.pair.left),
            to: node(cell.pair.right),
            label: self.measure.format(cell.value),
            weight: cell.pair.tally.count as f64,
            is_dashed: cell.is_under_threshold,
        }))
    }
}

pub(super) const NAME_COLUMNS: [&str; 4] = ["from", "left", "to", "right"];

pub(super) fn name_cells(pair: &Pair<'_>) -> [Cell; 4] {
    [pair.left.lang, pair.left.tag, pair.right.lang, pair.right.tag].map(Cell::text)
}
