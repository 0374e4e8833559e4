//! The measures over intonation units.

use super::{Cell, Section, number};
use crate::study::switching::{CombinedRates, UnitDirection, UnitMeasures, UnitRates, WordRates};

impl UnitMeasures {
    /// The measures as tables for people.
    pub fn sections(&self) -> Vec<Section> {
        vec![self.across_and_within(), self.combined()]
    }

    fn across_and_within(&self) -> Section {
        let (multi_word, both) = (&self.multi_word_2025, &self.both_2025);
        let row = |(name, rates, m_index): (&str, &UnitRates, Option<f64>)| {
            [
                Cell::text(name),
                rates.units.into(),
                number(m_index, 3),
                rates.across.into(),
                number(rates.i_across, 3),
                rates.within.into(),
                number(rates.i_within, 3),
            ]
        };
        let rows = [
            ("2023, no lone items", &self.without_lone_2023, self.m_index),
            ("2023, with lone items", &self.with_lone_2023, self.m_index),
            ("2025, multi-word", &multi_word.rates, multi_word.m_index),
            ("2025, both", &both.rates, both.m_index),
        ];
        let columns = &["counting", "units", "M-index", "across", "I across", "within", "I within"];
        Section::new("Switches across and within intonation units", columns, rows.map(row))
    }

    fn combined(&self) -> Section {
        let of_units = |name: &str, rates: &CombinedRates| {
            let [switches, index] = [number(rates.switches, 2), number(rates.i_index, 3)];
            [Cell::text(name), rates.rates.units.into(), switches, index, directions(&rates.directions)]
        };
        let of_words = |name: &str, rates: &WordRates| {
            let index = number(rates.i_index, 3);
            let row =
                [Cell::text(name), rates.words.into(), rates.switches.into(), index, directions(&rates.directions)];
            (rates.words > 0).then_some(row)
        };
        let rows = [
            Some(of_units("Units, multi-word", &self.multi_word_2025)),
            Some(of_units("Units, both", &self.both_2025)),
            of_words("Words, multi-word", &self.words_multi_word_2025),
            of_words("Words, both", &self.words_both_2025),
        ];
        let columns = &["counting", "tokens", "switches", "I-index", "direction"];
        Section::new("Combined index (2025)", columns, rows.into_iter().flatten())
    }
}

fn directions(directions: &[UnitDirection]) -> Cell {
    let directions: Vec<_> =
        directions.iter().map(|way| format!("{} → {} {}", way.from, way.to, way.switches)).collect();
    Cell::text(directions.join(", "))
}
