//! The measures over intonation units.

use super::measures::{CombinedRates, UnitDirection, UnitMeasures, UnitRates, WordRates};
use crate::formats::sheet::{Cell, Sheet};

impl UnitMeasures {
    pub(super) fn sheets(&self) -> Vec<Sheet> {
        vec![self.across_and_within(), self.combined()]
    }

    fn across_and_within(&self) -> Sheet {
        let (multi_word, both) = (&self.multi_word_2025, &self.both_2025);
        let row = |(name, rates, m_index): (&str, &UnitRates, Option<f64>)| {
            [
                Cell::text(name),
                rates.units.into(),
                Cell::figure(m_index, 3),
                rates.across.into(),
                Cell::figure(rates.i_across, 3),
                rates.within.into(),
                Cell::figure(rates.i_within, 3),
            ]
        };
        let rows = [
            ("2023, no lone items", &self.without_lone_2023, self.m_index),
            ("2023, with lone items", &self.with_lone_2023, self.m_index),
            ("2025, multi-word", &multi_word.rates, multi_word.m_index),
            ("2025, both", &both.rates, both.m_index),
        ];
        let columns = ["counting", "units", "M-index", "across", "I across", "within", "I within"];
        Sheet::titled("Switches across and within intonation units", columns, rows.map(row))
    }

    fn combined(&self) -> Sheet {
        let of_units = |name: &str, rates: &CombinedRates| {
            let [switches, index] = [Cell::figure(rates.switches, 2), Cell::figure(rates.i_index, 3)];
            [Cell::text(name), rates.rates.units.into(), switches, index, directions(&rates.directions)]
        };
        let of_words = |name: &str, rates: &WordRates| {
            let index = Cell::figure(rates.i_index, 3);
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
        let columns = ["counting", "tokens", "switches", "I-index", "direction"];
        Sheet::titled("Combined index (2025)", columns, rows.into_iter().flatten())
    }
}

fn directions(directions: &[UnitDirection]) -> Cell {
    let directions: Vec<_> =
        directions.iter().map(|way| format!("{} → {} {}", way.from, way.to, way.switches)).collect();
    Cell::text(directions.join(", "))
}
