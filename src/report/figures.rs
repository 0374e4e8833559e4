//! Which figures a report has, and their captions.

use super::canvas::with_commas;
use super::examples::Examples;
use super::plots::{self, Series};
use super::timeline::Timeline;
use crate::draw::{self, Palette};
use crate::switching::{Measures, Rate, SyntaxMeasures};
use crate::table::{Filter, Measure, Table, TagSet, View};

const MOST_BARS: usize = 12;
/// Four panels of the thesis's nine classes. A larger tag set shows its highest cells.
const MOST_CELLS: usize = 4 * 9 * 9;
/// The association of a rarer pair is mostly noise.
const FEWEST_FOR_ASSOCIATION: u64 = 5;

/// A plot or tree.
#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// A name for its file, without the extension.
    pub name: String,
    /// What it shows, as plain text.
    pub caption: String,
    /// A self-contained `<svg>` element.
    pub svg: String,
}

impl Figure {
    fn new(name: impl Into<String>, caption: impl Into<String>, svg: String) -> Self {
        Self { name: name.into(), caption: caption.into(), svg }
    }
}

pub(super) fn of_spans(measures: &Measures, timeline: &Timeline, series: &Series) -> Vec<Figure> {
    let Some((commonest, _)) = series.first() else { return Vec::new() };
    let (which, shares) = if timeline.is_past_opening {
        let slice = with_commas(timeline.slice_length);
        let shares = format!(" Below, each language's share along the whole corpus, in slices of {slice} words.");
        (format!("of the first {} spans", timeline.opening.len()), shares)
    } else {
        ("span".to_owned(), String::new())
    };
    vec![
        Figure::new(
            "signature",
            format!("Language signature. Each {which} is a bar as long as the span; those in {commonest} point up."),
            plots::signature(timeline, series),
        ),
        Figure::new(
            "bands",
            format!("Language bands. Each {which} is a band; narrow bands mean frequent switching.{shares}"),
            plots::bands(timeline, series),
        ),
        Figure::new(
            "span-lengths",
            "Span lengths. A tall first bar marks a language that comes mostly as single words.",
            plots::span_lengths(&measures.languages, series),
        ),
    ]
}

pub(super) fn of_syntax(syntax: &SyntaxMeasures) -> Vec<Figure> {
    if syntax.switches == 0 {
        return Vec::new();
    }
    let figure = |name: &str, title: &str, kinds: &str, rates: &[Rate]| {
        let shown = &rates[..rates.len().min(MOST_BARS)];
        let choice = if shown.len() < rates.len() {
            format!(" The {MOST_BARS} with the most switches are shown.")
        } else {
            String::new()
        };
        let caption = format!("{title}. The switch rate by {kinds}; the dashed line is the rate of all gaps.{choice}");
        Figure::new(name, caption, plots::rates(title, shown, syntax.switches as f64 / syntax.gaps as f64))
    };
    vec![
        figure("switches-by-phrase", "Switches by phrase", "the smallest phrase over both words", &syntax.by_phrase),
        figure("switches-by-tags", "Switches by tags", "the tags of the words before and after", &syntax.by_tags),
    ]
}

/// Heat maps for the two commonest languages.
pub(super) fn of_table(table: &Table, series: &Series) -> Vec<Figure> {
    let nine_classes = table.clone().with_tags(TagSet::Thesis).ok();
    let key = nine_classes.as_ref().map_or("", |_| {
        " n noun, v verb, adj adjective, adv adverb, prep preposition, conj conjunction, d determiner, pr pronoun, p particle."
    });
    let table = nine_classes.as_ref().unwrap_or(table);
    let languages: Vec<_> = series.iter().take(2).map(|&(language, _)| language.into()).collect();
    let maps = [
        (
            "adjacency-counts",
            Measure::Count,
            1,
            "Adjacent words. How often the row's class is followed by the column's.",
        ),
        (
            "adjacency-association",
            Measure::Pmi,
            FEWEST_FOR_ASSOCIATION,
            "Association of adjacent words, in bits. Blue pairs are commoner than chance and orange ones rarer; \
             rare pairs are left out.",
        ),
    ];
    let figures = maps.into_iter().filter_map(|(name, measure, min_count, caption)| {
        let filter = Filter { from: languages.clone(), to: languages.clone(), min_count, ..Filter::default() };
        let is_shown = |lang: &str| languages.iter().any(|shown| shown == lang);
        let pairs = table.pairs();
        pairs
            .iter()
            .find(|pair| pair.tally.count >= min_count && is_shown(pair.left.lang) && is_shown(pair.right.lang))?;
        let mut view = View::new(table, &filter, measure, 0).ok()?;
        view.truncate(MOST_CELLS);
        Some(Figure::new(name, format!("{caption}{key}"), view.to_svg()))
    });
    figures.collect()
}

pub(super) fn of_examples(examples: &Examples, palette: &mut Palette) -> Vec<Figure> {
    let figures = examples.commonest().into_iter().zip(1..).map(|((kind, count, example), number)| {
        let mut svg = String::new();
        draw::svg(&example.sentence, palette, &mut svg);
        let (words, record) = (&example.stretch, example.sentence.origin.record);
        let caption =
            format!("{kind}: “{words}” (record {record}). The corpus has {} of this kind.", with_commas(count));
        Figure::new(format!("tree-{number}"), caption, svg)
    });
    figures.collect()
}
