//! Which figures a report has, and their captions.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::axes::with_commas;
use super::examples::{Examples, SHOWN};
use super::plots::{self, Series};
use super::timeline::Timeline;
use crate::Name;
use crate::formats::draw::canvas::Canvas;
use crate::formats::draw::{self, Palette};
use crate::parsing::bracket::Threshold;
use crate::parsing::table::{Measure, Pair, Table, TagSet};
use crate::study::switching::{Measures, Rate, SyntaxMeasures};
use crate::study::table_views::{Filter, View};

#[rustfmt::skip]
const PLOT_NAMES: [&str; 8] = [
    "signature", "bands", "span-lengths", "languages-by-group", "switches-by-phrase", "switches-by-tags",
    "adjacency-counts", "adjacency-association",
];
const MOST_BARS: usize = 12;
/// As many as UPOS has.
const MOST_TAGS: usize = 17;
const CLASS_KEY: &str = " The classes: n noun, v verb, adj adjective, adv adverb, prep preposition, conj conjunction, \
                         d determiner, pr pronoun, p particle.";
/// The association of a rarer pair is mostly noise.
const FEWEST_FOR_ASSOCIATION: u64 = 5;

/// A plot or tree.
#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// A name for its file, without the extension.
    pub name: String,
    /// What it shows, as plain text.
    pub(super) caption: String,
    /// A self-contained `<svg>` element.
    pub svg: String,
}

impl Figure {
    /// Whether a file with this name, less its extension, and this content is a figure of some report.
    pub fn is_one(name: &str, svg: &str) -> bool {
        let is_tree = (1..=SHOWN).any(|number| name == format!("tree-{number}"));
        (is_tree || PLOT_NAMES.contains(&name)) && Canvas::is_ours(svg)
    }

    pub(super) fn new(name: impl Into<String>, caption: impl Into<String>, svg: String) -> Self {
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
            "Span lengths, for each language with at least 1% of the words. A tall first bar marks a language that \
             comes mostly as single words.",
            plots::span_lengths(
                measures.main_languages(),
                &series[..series.len().min(measures.main_languages().len())],
            ),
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
    let key = if nine_classes.is_some() { CLASS_KEY } else { "" };
    let table = nine_classes.as_ref().unwrap_or(table);
    let languages: Vec<Name> = series.iter().take(2).map(|&(language, _)| language.into()).collect();
    let mut pairs = table.pairs();
    pairs.retain(|pair| [pair.left, pair.right].iter().all(|class| languages.contains(&class.lang.into())));
    pairs.sort_by_key(|pair| Reverse(pair.tally.count));

    let figure = |name: &str, measure, min_count: u64, caption: &str| {
        let min_count = min_count.max(least_count_that_fits(&pairs));
        pairs.first().filter(|commonest| commonest.tally.count >= min_count)?;
        let filter = Filter { from: languages.clone(), to: languages.clone(), min_count, ..Filter::default() };
        let rare =
            if min_count > 1 { format!(" Pairs seen under {min_count} times are left out.") } else { String::new() };
        let svg = View::new(table, &filter, measure, Threshold::Count(0)).ok()?.to_svg();
        Some(Figure::new(name, format!("{caption}{rare}{key}"), svg))
    };
    let counts = "Adjacent words. How often the row's class is followed by the column's.";
    let association =
        "Association of adjacent words, in bits. Blue pairs are commoner than chance, and orange ones rarer.";
    let figures = [
        figure("adjacency-counts", Measure::Count, 1, counts),
        figure("adjacency-association", Measure::Pmi, FEWEST_FOR_ASSOCIATION, association),
    ];
    figures.into_iter().flatten().collect()
}

/// The count that a pair needs, so that those shown have no more tags than a heat map has room for.
fn least_count_that_fits(commonest_first: &[Pair]) -> u64 {
    let mut tags = BTreeSet::new();
    let too_many = commonest_first.iter().find(|pair| {
        tags.extend([pair.left.tag, pair.right.tag]);
        tags.len() > MOST_TAGS
    });
    too_many.map_or(1, |pair| pair.tally.count + 1)
}

pub(super) fn of_examples(examples: &Examples, palette: &mut Palette) -> Vec<Figure> {
    let figures = examples.commonest().into_iter().zip(1..).map(|((kind, count, example), number)| {
        let (words, record) = (&example.stretch, example.sentence.origin.record);
        let caption =
            format!("{kind}: “{words}” (record {record}). The corpus has {} of this kind.", with_commas(count));
        Figure::new(format!("tree-{number}"), caption, draw::svg(&example.sentence, palette))
    });
    figures.collect()
}
