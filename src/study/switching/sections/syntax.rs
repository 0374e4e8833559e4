//! Switches in trees, against chance.

use super::{Cell, MOST_ROWS, Section, listed, number};
use crate::study::switching::{Rate, SyntaxMeasures};

impl SyntaxMeasures {
    /// The measures as tables for people.
    pub fn sections(&self) -> Vec<Section> {
        vec![
            rates("Switches by the smallest phrase over both words", &self.by_phrase),
            rates("Switches by whether a phrase ends or starts there", &self.by_edge),
            rates("Switches by pair of tags", &self.by_tags),
            self.embedded(),
        ]
    }

    fn embedded(&self) -> Section {
        let counts = &self.stretches;
        let rows = [
            [Cell::text("Single words"), counts.single_words.into(), Cell::Empty, listed(&counts.single_word_labels)],
            [
                Cell::text("Whole phrases"),
                counts.constituents.into(),
                number(counts.expected_constituents, 1),
                listed(&counts.constituent_labels),
            ],
            [
                Cell::text("Other stretches"),
                (counts.multi_word - counts.constituents).into(),
                number(counts.multi_word as f64 - counts.expected_constituents, 1),
                Cell::Empty,
            ],
        ];
        Section::new("Embedded stretches", &["kind", "count", "by chance", "labels"], rows)
    }
}

fn rates(title: &str, rates: &[Rate]) -> Section {
    let row = |rate: &Rate| {
        [
            Cell::text(&rate.name),
            rate.gaps.into(),
            rate.switches.into(),
            number(100.0 * rate.rate, 1),
            number(rate.expected, 1),
            number(rate.ratio, 2),
            number(rate.z, 1),
        ]
    };
    let cut = if rates.len() > MOST_ROWS { format!(" (the {MOST_ROWS} with the most)") } else { String::new() };
    Section::new(
        format!("{title}{cut}"),
        &["where", "gaps", "switches", "%", "by chance", "ratio", "z"],
        rates.iter().take(MOST_ROWS).map(row),
    )
}
