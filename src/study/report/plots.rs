//! The plots, each a self-contained SVG element.

use std::ops::Range;

use super::axes::{ACROSS, Anchor, INK, Plot, Scale, clipped, with_commas};
use super::timeline::Timeline;
use crate::study::switching::{LanguageCounts, Rate};

/// The languages to draw, commonest first, with their colours.
pub(super) type Series<'l> = [(&'l str, &'static str)];

const TOP: f64 = 36.0;
/// The room under a plot for its axis.
const FOOT: f64 = 48.0;
/// Longer spans share the last column of the distribution.
const LONGEST_SPAN: u64 = 16;
const BAR_COLOUR: &str = "#9fb1c2";

/// Each span in turn as a bar: the commonest language's upward, the others' downward.
pub(super) fn signature(timeline: &Timeline, series: &Series) -> String {
    let bottom = 260.0;
    let mut plot = Plot::new("Language signature");
    let height = |language: &str, length: u64| if language == series[0].0 { length as f64 } else { -(length as f64) };
    let heights = timeline.opening.iter().map(|(language, length)| height(language, *length));
    let y = Scale::rounded(heights.clone().fold(0.0, f64::min)..heights.fold(0.0, f64::max), bottom..TOP);
    let x = Scale::exact(0.5..timeline.opening.len() as f64 + 0.5, ACROSS);
    plot.y_axis(&y, "Span length (words)");
    for (language, colour) in series {
        let spans = timeline.opening.iter().zip(1u32..).filter(|((own, _), _)| own == language);
        let bars = spans.map(|((_, length), place)| {
            let place = f64::from(place);
            (x.at(place - 0.45)..x.at(place + 0.45), y.at(0.0)..y.at(height(language, *length)))
        });
        plot.fill(colour, bars);
    }
    plot.line(INK, ACROSS, y.at(0.0)..y.at(0.0));
    plot.x_axis(&x, bottom, "Span, in order of occurrence");
    plot.legend(series);
    plot.finish(bottom + FOOT)
}

/// The opening spans as bands of colour; and if the corpus goes on, each language's share along all of it.
pub(super) fn bands(timeline: &Timeline, series: &Series) -> String {
    let strip = TOP..TOP + 56.0;
    let shares = strip.end + FOOT + 20.0..strip.end + FOOT + 140.0;
    let bottom = if timeline.is_past_opening { shares.end } else { strip.end };
    let mut plot = Plot::new("Language bands");

    let words: u64 = timeline.opening.iter().map(|(_, length)| length).sum();
    let x = Scale::exact(0.0..words as f64, ACROSS);
    for (language, colour) in series {
        let mut end = 0.0;
        let bands = timeline.opening.iter().filter_map(|(own, length)| {
            end += *length as f64;
            (own == language).then(|| (x.at(end - *length as f64)..x.at(end), strip.clone()))
        });
        plot.fill(colour, bands);
    }
    if timeline.is_past_opening {
        plot.x_axis(&x, strip.end, &format!("Word, in the first {}", with_commas(words)));
        draw_shares(&mut plot, timeline, series, shares);
    } else {
        plot.x_axis(&x, strip.end, "Word");
    }
    plot.legend(series);
    plot.finish(bottom + FOOT)
}

fn draw_shares(plot: &mut Plot, timeline: &Timeline, series: &Series, down: Range<f64>) {
    let x = Scale::exact(0.0..timeline.words as f64, ACROSS);
    let y = Scale::exact(0.0..100.0, down.end..down.start);
    plot.y_axis(&y, "Words (%)");
    let mut stacked = vec![0.0; timeline.slices.len()];
    for (language, colour) in series {
        let columns = timeline.slices.iter().zip(&mut stacked).zip(0..).map(|((slice, top), place)| {
            let (start, length) = (place * timeline.slice_length, slice.values().sum::<u64>());
            let base = *top;
            *top += 100.0
                * slice.iter().filter(|((own, _), _)| own == language).map(|(_, &words)| words as f64).sum::<f64>()
                / length as f64;
            (x.at(start as f64)..x.at((start + length) as f64), y.at(base)..y.at(*top))
        });
        plot.fill(colour, columns);
    }
    plot.x_axis(&x, down.end, &format!("Word, in all {}", with_commas(timeline.words)));
}

/// A lane for each group, given by its name and number, with its words wherever they fall in the whole corpus.
pub(super) fn lanes(timeline: &Timeline, groups: &[(&str, usize)], series: &Series) -> String {
    const LANE: f64 = 52.0;
    const HEIGHT: f64 = 42.0;
    let mut plot = Plot::new("Languages along the conversation");
    let x = Scale::exact(0.0..timeline.words as f64, 124.0..ACROSS.end);
    let mut floor = TOP - (LANE - HEIGHT);
    for &(name, group) in groups {
        floor += LANE;
        plot.text(x.at(0.0) - 8.0, floor - HEIGHT / 2.0, Anchor::End, clipped(name, 13));
        let mut tops = vec![floor; timeline.slices.len()];
        for (language, colour) in series {
            let columns = timeline.slices.iter().zip(&mut tops).zip(0..).filter_map(|((slice, top), place)| {
                let (start, length) = (place * timeline.slice_length, slice.values().sum::<u64>());
                let base = *top;
                *top -= HEIGHT * *slice.get(&((*language).into(), group))? as f64 / length as f64;
                Some((x.at(start as f64)..x.at((start + length) as f64), base..*top))
            });
            plot.fill(colour, columns);
        }
        plot.line(INK, x.at(0.0)..ACROSS.end, floor..floor);
    }
    plot.x_axis(&x, floor, &format!("Word, in all {}", with_commas(timeline.words)));
    plot.legend(series);
    plot.finish(floor + FOOT)
}

/// For each language, the share of its spans that have each length.
pub(super) fn span_lengths(languages: &[LanguageCounts], series: &Series) -> String {
    let bottom = 240.0;
    let mut plot = Plot::new("Span lengths");
    let shares = |counts: &LanguageCounts| {
        let mut shares = [0.0; LONGEST_SPAN as usize];
        for (&length, &spans) in &counts.span_lengths {
            shares[length.min(LONGEST_SPAN) as usize - 1] += 100.0 * spans as f64 / counts.spans as f64;
        }
        shares
    };
    let shares: Vec<_> = languages.iter().take(series.len()).map(shares).collect();
    let y = Scale::rounded(0.0..shares.iter().flatten().copied().fold(0.0, f64::max), bottom..TOP);
    let x = Scale::exact(0.0..LONGEST_SPAN as f64, ACROSS);
    plot.y_axis(&y, "Spans of the language (%)");
    let width = 0.8 / series.len() as f64;
    for (place, (shares, (_, colour))) in shares.iter().zip(series).enumerate() {
        let bars = shares.iter().enumerate().map(|(column, &share)| {
            let left = column as f64 + 0.1 + place as f64 * width;
            (x.at(left)..x.at(left + width), bottom..y.at(share))
        });
        plot.fill(colour, bars);
    }
    plot.line(INK, ACROSS, bottom..bottom);
    for length in 1..=LONGEST_SPAN {
        let more = if length == LONGEST_SPAN { "+" } else { "" };
        plot.text(x.at(length as f64 - 0.5), bottom + 14.0, Anchor::Middle, format_args!("{length}{more}"));
    }
    plot.text(ACROSS.start.midpoint(ACROSS.end), bottom + 34.0, Anchor::Middle, "Span length (words)");
    plot.legend(series);
    plot.finish(bottom + FOOT)
}

/// The switch rate of each kind of gap as a bar, highest first, with the rate of all gaps as a line.
pub(super) fn rates(title: &str, rates: &[Rate], overall: f64) -> String {
    const ROW: f64 = 24.0;
    let mut rates: Vec<_> = rates.iter().collect();
    rates.sort_by(|left, right| right.rate.total_cmp(&left.rate));
    let bottom = TOP + ROW * rates.len() as f64;
    let mut plot = Plot::new(title);
    let highest = rates.iter().map(|rate| rate.rate).fold(overall, f64::max);
    let x = Scale::rounded(0.0..100.0 * highest, 124.0..ACROSS.end - 130.0);
    plot.text(ACROSS.end, TOP - 14.0, Anchor::End, "Switches / gaps");
    for (row, rate) in rates.iter().enumerate() {
        let middle = TOP + ROW * (row as f64 + 0.5) - 2.0;
        plot.text(x.at(0.0) - 8.0, middle, Anchor::End, clipped(&rate.name, 13));
        plot.fill(BAR_COLOUR, [(x.at(0.0)..x.at(100.0 * rate.rate), middle - 8.0..middle + 8.0)]);
        let counts = format!("{} / {}", with_commas(rate.switches), with_commas(rate.gaps));
        plot.text(ACROSS.end, middle, Anchor::End, counts);
    }
    let chance = x.at(100.0 * overall);
    plot.dashed_line(chance, TOP - 6.0..bottom);
    plot.text(chance, TOP - 16.0, Anchor::Middle, format_args!("Chance: {:.1}%", 100.0 * overall));
    plot.x_axis(&x, bottom, "Gaps between words that have a switch (%)");
    plot.finish(bottom + FOOT)
}
