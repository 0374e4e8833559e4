//! The parts that the plots share: scales, axes and a legend.

use std::fmt::Display;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::formats::draw::canvas::{Canvas, SANS_SERIF};

pub(super) const WIDTH: f64 = 720.0;
/// The horizontal extent of a plot's data.
pub(super) const ACROSS: Range<f64> = 64.0..WIDTH - 24.0;
pub(super) const INK: &str = "#1a1a1a";
const GRID: &str = "#e2e2e2";

/// Where a text lies from its point.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A linear map from values to pixels.
#[derive(Clone)]
pub(super) struct Scale {
    values: Range<f64>,
    pixels: Range<f64>,
    step: f64,
}

impl Scale {
    /// Maps exactly these values, with about five whole-numbered ticks.
    pub(super) fn exact(values: Range<f64>, pixels: Range<f64>) -> Self {
        let values = values.start..values.end.max(values.start + 1.0);
        let least = (values.end - values.start) / 7.0;
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        Self { values, pixels, step: steps.find(|&step| step >= least).unwrap_or(1.0) }
    }

    /// Widens the values to the next ticks.
    pub(super) fn rounded(values: Range<f64>, pixels: Range<f64>) -> Self {
        let Self { values, pixels, step } = Self::exact(values, pixels);
        Self { values: (values.start / step).floor() * step..(values.end / step).ceil() * step, pixels, step }
    }

    pub(super) fn at(&self, value: f64) -> f64 {
        let share = (value - self.values.start) / (self.values.end - self.values.start);
        self.pixels.start + share * (self.pixels.end - self.pixels.start)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let steps = (self.values.start / self.step).ceil() as i64..=(self.values.end / self.step).floor() as i64;
        steps.map(|steps| steps as f64 * self.step)
    }
}

/// A picture as wide as the page's text.
pub(super) struct Plot(Canvas);

impl Plot {
    pub(super) fn new(title: &str) -> Self {
        let mut canvas = Canvas::default();
        canvas.title(title);
        Self(canvas)
    }

    pub(super) fn finish(self, height: f64) -> String {
        self.0.finish([WIDTH, height], format_args!(r#"{SANS_SERIF} font-size="13" fill="{INK}""#))
    }

    /// Writes text whose middle is at the height `y`.
    pub(super) fn text(&mut self, x: f64, y: f64, anchor: Anchor, text: impl Display) {
        let place = [x, y + 4.5].map(|pixels| format!("{pixels:.1}"));
        self.0.text(place, format_args!(r#"text-anchor="{anchor}""#), &text.to_string());
    }

    /// Fills rectangles as one shape, so that no seam shows where they touch.
    pub(super) fn fill(&mut self, colour: &str, rectangles: impl IntoIterator<Item = (Range<f64>, Range<f64>)>) {
        let steps = rectangles
            .into_iter()
            .map(|(x, y)| format!("M{0:.2} {1:.2}H{2:.2}V{3:.2}H{0:.2}Z", x.start, y.start, x.end, y.end));
        self.0.path(steps.collect::<String>(), format_args!(r#"fill="{colour}""#));
    }

    pub(super) fn line(&mut self, colour: &str, x: Range<f64>, y: Range<f64>) {
        let steps = format!("M{:.1} {:.1}L{:.1} {:.1}", x.start, y.start, x.end, y.end);
        self.0.path(steps, format_args!(r#"stroke="{colour}""#));
    }

    pub(super) fn dashed_line(&mut self, x: f64, y: Range<f64>) {
        let steps = format!("M{x:.1} {}V{}", y.start, y.end);
        self.0.path(steps, format_args!(r#"stroke="{INK}" stroke-dasharray="4 3""#));
    }

    /// An axis along the bottom, at the height `y`.
    pub(super) fn x_axis(&mut self, scale: &Scale, y: f64, title: &str) {
        self.line(INK, scale.pixels.clone(), y..y);
        for tick in scale.ticks() {
            let x = scale.at(tick);
            self.line(INK, x..x, y..y + 4.0);
            self.text(x, y + 14.0, Anchor::Middle, with_commas(tick as u64));
        }
        self.text(scale.pixels.start.midpoint(scale.pixels.end), y + 34.0, Anchor::Middle, title);
    }

    /// An axis on the left with grid lines. Values below zero are labelled by their size.
    pub(super) fn y_axis(&mut self, scale: &Scale, title: &str) {
        for tick in scale.ticks() {
            let y = scale.at(tick);
            self.line(GRID, ACROSS, y..y);
            self.text(ACROSS.start - 6.0, y, Anchor::End, with_commas(tick.abs() as u64));
        }
        let y = scale.pixels.start.midpoint(scale.pixels.end);
        self.0.text([18.0, y], format_args!(r#"transform="rotate(-90 18 {y})" text-anchor="middle""#), title);
    }

    /// A row of swatches along the top.
    pub(super) fn legend(&mut self, series: &[(&str, &str)]) {
        let mut x = ACROSS.start;
        for (name, colour) in series {
            let name = clipped(name, 10);
            self.fill(colour, [(x..x + 12.0, 8.0..20.0)]);
            self.text(x + 17.0, 14.0, Anchor::Start, &name);
            x += 36.0 + 7.0 * name.width() as f64;
        }
    }
}

/// The start of a name that may be too long for its place.
pub(super) fn clipped(name: &str, characters: usize) -> String {
    name.char_indices().nth(characters).map_or_else(|| name.to_owned(), |(end, _)| format!("{}…", &name[..end]))
}

pub(super) fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}
