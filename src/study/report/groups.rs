//! The part of a report that compares speakers, or other groups.

use std::cmp::Reverse;

use super::axes::with_commas;
use super::figures::Figure;
use super::masking::masked_name;
use super::page::Writer;
use super::plots::{self, Series};
use super::timeline::Timeline;
use crate::formats::sheet::{Cell, Sheet};
use crate::study::switching::{Groups, Tally};

const MOST_ROWS: usize = 30;
const MOST_LANES: usize = 8;

/// Shows the groups with the most words.
pub(super) fn write(groups: &Groups<Tally>, timeline: &Timeline, series: &Series, page: &mut Writer) {
    let by = groups.grouping.to_string();
    let all = groups
        .open
        .iter()
        .enumerate()
        .map(|(index, (name, tally))| (masked_name(name, index + 1), index, tally.measures()));
    let mut shown: Vec<_> = all.filter(|(.., measures)| measures.words > 0).collect();
    let count = shown.len();
    if count == 0 {
        return;
    }
    shown.sort_by_key(|(.., measures)| Reverse(measures.words));
    shown.truncate(MOST_ROWS);
    let cut = |most: usize| {
        if count > most { format!(", for the {most} of {count} with the most words") } else { String::new() }
    };

    page.heading(&format!("By {by}"));
    page.paragraph(&format!("Each {by} is measured as if its sentences in a text followed one another."));
    let summaries: Vec<_> = shown.iter().map(|(.., measures)| measures.summary()).collect();
    let rows = shown.iter().map(|(name, ..)| name.as_str()).zip(&summaries);
    let mut shares =
        Sheet::new(&Vec::from_iter(["group"].into_iter().chain(series.iter().map(|&(language, _)| language))));
    shares.title = format!("Languages by {by}, in per cent of the words");
    for (name, _, measures) in &shown {
        let words = |language: &str| {
            measures.languages.iter().find(|counts| counts.language == language).map_or(0, |counts| counts.words)
        };
        let cells =
            series.iter().map(|(language, _)| Cell::Number(100.0 * words(language) as f64 / measures.words as f64, 1));
        shares.push([Cell::text(name)].into_iter().chain(cells));
    }
    page.tables(vec![Sheet::stacked(&format!("Measures by {by}{}", cut(MOST_ROWS)), rows), shares]);

    let lanes: Vec<_> = shown.iter().take(MOST_LANES).map(|(name, index, _)| (name.as_str(), *index)).collect();
    let caption = format!(
        "Languages by {by} along the whole corpus{}. A bar is the {by}'s share of a slice of {} words.",
        cut(MOST_LANES),
        with_commas(timeline.slice_length)
    );
    page.figures(vec![Figure::new("languages-by-group", caption, plots::lanes(timeline, &lanes, series))]);
}
