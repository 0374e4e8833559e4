//! Switches in trees, against chance.

use super::{Rate, SyntaxMeasures};
use crate::formats::sheet::{Cell, MOST_ROWS, Sheet};

impl SyntaxMeasures {
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        vec![
            rates("Switches by the smallest phrase over both words", &self.by_phrase),
            rates("Switches by whether a phrase ends or starts there", &self.by_edge),
            rates("Switches by pair of tags", &self.by_tags),
            self.embedded(),
        ]
    }

    fn embedded(&self) -> Sheet {
        let counts = &self.stretches;
        let rows = [
            [
                Cell::text("Single words"),
                counts.single_words.into(),
                Cell::Empty,
                Cell::counts(&counts.single_word_labels),
            ],
            [
                Cell::text("Whole phrases"),
                counts.constituents.into(),
                Cell::figure(counts.expected_constituents, 1),
                Cell::counts(&counts.constituent_labels),
            ],
            [Cell::text("Phrases less their markers"), counts.phrases_less_markers.into(), Cell::Empty, Cell::Empty],
            [Cell::text("Several sisters"), counts.sisters.into(), Cell::Empty, Cell::Empty],
            [Cell::text("Crossings"), counts.crossings.into(), Cell::figure(counts.expected_crossings, 1), Cell::Empty],
        ];
        Sheet::titled("Embedded stretches", ["kind", "count", "by chance", "labels"], rows)
    }
}

fn rates(title: &str, rates: &[Rate]) -> Sheet {
    let row = |rate: &Rate| {
        [
            Cell::text(&rate.name),
            rate.gaps.into(),
            rate.switches.into(),
            Cell::figure(100.0 * rate.rate, 1),
            Cell::figure(rate.expected, 1),
            Cell::figure(rate.ratio, 2),
            Cell::figure(rate.z, 1),
        ]
    };
    let cut = if rates.len() > MOST_ROWS { format!(" (the {MOST_ROWS} with the most)") } else { String::new() };
    Sheet::titled(
        format!("{title}{cut}"),
        ["where", "gaps", "switches", "%", "by chance", "ratio", "z"],
        rates.iter().take(MOST_ROWS).map(row),
    )
}
