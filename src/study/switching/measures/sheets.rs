//! The word-level measures, each with a line that explains it.

use std::cmp::Reverse;

use super::{Direction, LanguageCounts, Measures};
use crate::formats::sheet::{Cell, MOST_ROWS, Sheet};
use crate::study::switching::formulas::ratio;

/// The longest span of each column of the length distribution but the last.
const LENGTH_BANDS: [u64; 6] = [1, 2, 3, 5, 10, 20];

/// Each index's key, name, decimals and meaning.
#[rustfmt::skip]
pub(super) const INDICES: [(&str, &str, usize, &str); 12] = [
    ("m_index", "M-index", 3, "Balance: 0 for one language, 1 for equal shares."),
    ("i_index", "I-index", 3, "Share of neighbouring words that differ in language."),
    ("normalised_i_index", "I-index, normalised", 3, "From 0 to 1, the least to the most that the shares allow."),
    ("multi_word_i_index", "I-index, multi-word", 3, "The I-index if lone items make no switch."),
    ("cmi_2014", "CMI 2014", 1, "Mean % of a sentence outside its commonest language."),
    ("cmi_2014_mixed", "CMI 2014, mixed", 1, "The same over mixed sentences only."),
    ("cmi_2016", "CMI 2016", 1, "Mean of that % and the switches per 100 words."),
    ("cmi_2016_mixed", "CMI 2016, mixed", 1, "The same over mixed sentences only."),
    ("burstiness", "Burstiness", 3, "-1 for regular switching, 0 for random, 1 for bursts."),
    ("memory", "Memory", 3, "Correlation of each span's length with the next one's."),
    ("language_entropy", "Language entropy", 3, "Bits needed to tell a word's language."),
    ("span_entropy", "Span entropy", 3, "Bits needed to tell a span's length."),
];

impl Measures {
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        vec![self.indices(), self.counts(), self.by_language(), self.span_lengths(), self.by_direction()]
    }

    /// The main measures in one row, to set beside those of other groups.
    pub(crate) fn summary(&self) -> Sheet {
        let mut sheet =
            Sheet::new(&["words", "switches", "lone items", "M-index", "I-index", "CMI", "burstiness", "memory"]);
        let figures =
            [(self.m_index, 3), (self.i_index, 3), (self.cmi_2014, 1), (self.burstiness, 3), (self.memory, 3)];
        let counts = [self.words, self.switches, self.lone_items].map(Cell::Count);
        sheet.push(counts.into_iter().chain(figures.map(|(figure, decimals)| Cell::figure(figure, decimals))));
        sheet
    }

    /// The values of [`INDICES`].
    pub(super) fn values(&self) -> [Option<f64>; INDICES.len()] {
        [
            self.m_index,
            self.i_index,
            self.normalised_i_index,
            self.multi_word_i_index,
            self.cmi_2014,
            self.cmi_2014_mixed,
            self.cmi_2016,
            self.cmi_2016_mixed,
            self.burstiness,
            self.memory,
            self.language_entropy,
            self.span_entropy,
        ]
    }

    fn indices(&self) -> Sheet {
        let rows = INDICES.iter().zip(self.values());
        let rows = rows.map(|(&(_, name, decimals, meaning), value)| {
            [Cell::text(name), Cell::figure(value, decimals), Cell::text(meaning)]
        });
        Sheet::titled("Measures", ["measure", "value", "meaning"], rows)
    }

    fn counts(&self) -> Sheet {
        let rows = [
            ("Words", self.words, "Words of the languages measured."),
            ("Sentences", self.sentences, "Sentences with such a word."),
            ("Mixed sentences", self.mixed_sentences, "Those with two or more languages."),
            ("Switches", self.switches, "Neighbouring words that differ in language."),
            ("Between sentences", self.switches_between_sentences, "Switches at the end of a sentence."),
            ("Lone items", self.lone_items, "Single words amid another language."),
            ("Multi-word switches", self.multi_word_switches, "Switches inside sentences, lone items aside."),
            ("Mixed words", self.mixed_words, "Words that switch inside."),
            ("Names left out", self.names_skipped, "Words tagged as proper names and not counted."),
        ];
        let rows = rows.map(|(name, count, meaning)| [Cell::text(name), count.into(), Cell::text(meaning)]);
        let mut sheet = Sheet::titled("Counts", ["what", "count", "meaning"], rows);
        if self.texts > 1 {
            sheet.push([
                Cell::text("Texts"),
                self.texts.into(),
                Cell::text("No switch or span lies across two of them."),
            ]);
        }
        if !self.left_out.is_empty() {
            let codes = format!("Words that don't count: {}.", Cell::counts(&self.left_out).for_people());
            sheet.push([Cell::text("Codes left out"), self.left_out.values().sum::<u64>().into(), Cell::Text(codes)]);
        }
        sheet
    }

    fn by_language(&self) -> Sheet {
        let row = |counts: &LanguageCounts| {
            let share = Cell::figure(ratio(100.0 * counts.words as f64, self.words), 1);
            let mean = Cell::figure(ratio(counts.words as f64, counts.spans), 2);
            [Cell::text(&counts.language), counts.words.into(), share, counts.spans.into(), mean]
        };
        let rows = self.languages.iter().take(MOST_ROWS).map(row);
        Sheet::titled("Languages", ["language", "words", "%", "spans", "mean span"], rows)
    }

    fn span_lengths(&self) -> Sheet {
        let row = |counts: &LanguageCounts| {
            let mut bands = [0; LENGTH_BANDS.len() + 1];
            for (length, spans) in &counts.span_lengths {
                bands[LENGTH_BANDS.partition_point(|longest| longest < length)] += spans;
            }
            std::array::from_fn(
                |column| if column == 0 { Cell::text(&counts.language) } else { bands[column - 1].into() },
            )
        };
        let columns = ["language", "1", "2", "3", "4-5", "6-10", "11-20", "21+"];
        Sheet::titled("Spans by length in words", columns, self.languages.iter().take(MOST_ROWS).map(row))
    }

    fn by_direction(&self) -> Sheet {
        let mut directions: Vec<_> = self.directions.iter().collect();
        directions.sort_by_key(|way| Reverse(way.switches));
        let row = |way: &Direction| {
            let name = Cell::text(format_args!("{} → {}", way.from, way.to));
            [name, way.switches.into(), way.lone_items.into(), way.multi_word_switches.into()]
        };
        let columns = ["direction", "switches", "lone items", "multi-word"];
        Sheet::titled("Switches by direction", columns, directions.into_iter().take(MOST_ROWS).map(row))
    }
}
