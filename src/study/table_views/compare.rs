//! The pairs on which two corpora differ.

use std::f64::consts::SQRT_2;

use super::filter::Filter;
use super::view::{NAME_COLUMNS, name_cells};
use crate::Result;
use crate::formats::sheet::{Cell, Sheet};
use crate::parsing::table::{Pair, Table, signed_g2};

const RATE_BASE: f64 = 10_000.0;

/// Ranks the pairs of two tables by how surely their share of all pairs differs.
///
/// The columns are the two counts; the two rates for each 10,000 pairs; `log_ratio`, the binary logarithm of A's rate
/// over B's; G², positive where A has more; its p-value; and that p-value with Holm's correction for the number of
/// pairs that pass the filter. The filter's least count applies to both tables together.
pub fn compare(a: &Table, b: &Table, filter: &Filter) -> Result<Sheet> {
    a.check_not_empty()?;
    b.check_not_empty()?;
    let mut both = a.clone();
    both.merge(b)?;
    filter.check(&both.languages(), &both.tags())?;

    let totals = [a, b].map(|table| table.total().count as f64);
    let counts =
        |pair: &Pair<'_>| [a, b].map(|table| table.pair(pair.left, pair.right).map_or(0, |pair| pair.tally.count));
    let mut ranked: Vec<_> = (both.pairs().into_iter().filter(|pair| filter.keeps(pair)))
        .map(|pair| (signed_g2(counts(&pair).map(|count| count as f64), totals), pair))
        .collect();
    ranked.sort_by(|(first, _), (second, _)| second.abs().total_cmp(&first.abs()));

    let figures = ["count_a", "count_b", "rate_a", "rate_b", "log_ratio", "llr", "p", "p_holm"];
    let mut sheet = Sheet::new(&[&NAME_COLUMNS[..], &figures].concat());
    let mut corrected: f64 = 0.0;
    for (rank, (g2, pair)) in ranked.iter().enumerate() {
        let counts = counts(pair);
        let rates = [0, 1].map(|i| Cell::Number(RATE_BASE * counts[i] as f64 / totals[i], 1));
        // Half an occurrence stands in for none, so that the ratio is finite.
        let [share_a, share_b] = [0, 1].map(|i| (counts[i] as f64).max(0.5) / totals[i]);
        // G² follows chi-squared with one degree of freedom.
        let p = libm::erfc(g2.abs().sqrt() / SQRT_2);
        corrected = corrected.max(p * (ranked.len() - rank) as f64).min(1.0);
        let log_ratio = Cell::Number(libm::log2(share_a / share_b), 2);
        let test = [log_ratio, Cell::Number(*g2, 1), Cell::PValue(p), Cell::PValue(corrected)];
        sheet.push(name_cells(pair).into_iter().chain(counts.map(Cell::Count)).chain(rates).chain(test));
    }
    Ok(sheet)
}
