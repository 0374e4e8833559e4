//! The matrices as an SVG heat map.

use unicode_width::UnicodeWidthStr;

use super::matrix::{DARK, Matrix};
use super::view::{Shown, View};
use crate::formats::draw::canvas::Canvas;
use crate::parsing::table::Pair;

/// Sizes in pixels. A character of the 11-pixel monospaced font is a little under 7 wide.
const CHARACTER: usize = 7;
const ROW: usize = 22;
const MARGIN: usize = 16;
const PANELS_ACROSS: usize = 2;
/// Enough for the Penn Treebank's set. A picture with more can't be read.
const MOST_TAGS: usize = 48;
const MOST_LANGUAGES: usize = 8;

/// Blue and orange stay apart under colour blindness.
const PALEST: [f64; 3] = [244.0, 247.0, 251.0];
const BLUE: [f64; 3] = [8.0, 69.0, 148.0];
const ORANGE: [f64; 3] = [166.0, 54.0, 3.0];

impl View<'_> {
    /// A self-contained `<svg>` element, fit for a file or a web page. Its panels share one scale of colour.
    pub(crate) fn to_svg(&self) -> String {
        let drawn = self.drawable();
        let matrices = drawn.matrices();
        let hidden = self.cells.len() - drawn.cells.len();
        let cut = (hidden > 0).then(|| {
            format!(
                "{hidden} lower-ranked cells are left out, to keep to {MOST_TAGS} tags and {MOST_LANGUAGES} languages."
            )
        });
        let panel_width = matrices.iter().map(panel_width).max().unwrap_or(0) + MARGIN;
        let mut canvas = Canvas::default();
        canvas.title("Adjacent words by language and part of speech");
        let mut y = MARGIN;
        for panels in matrices.chunks(PANELS_ACROSS) {
            for (place, matrix) in panels.iter().enumerate() {
                draw_panel(&mut canvas, matrix, MARGIN + place * panel_width, y);
            }
            y += panels.iter().map(|matrix| (matrix.rows.len() + 2) * ROW).max().unwrap_or(0) + MARGIN;
        }
        let mut width = matrices.len().min(PANELS_ACROSS) * panel_width;
        for line in drawn.legend().into_iter().chain(cut) {
            draw_text(&mut canvas, &line, MARGIN, y, r##"text-anchor="start" fill="#444""##);
            width = width.max(line.width() * CHARACTER + MARGIN);
            y += ROW;
        }
        canvas
            .finish([width + MARGIN, y + MARGIN / 2], r#"font-family="monospace" font-size="11" text-anchor="middle""#)
    }

    /// The highest-ranked cells that fit in a picture, and all others with the same tags and languages.
    pub(super) fn drawable(&self) -> Self {
        fn admits<'t>(known: &mut Vec<&'t str>, names: [&'t str; 2], most: usize) -> bool {
            names.into_iter().all(|name| {
                known.extend((known.len() < most && !known.contains(&name)).then_some(name));
                known.contains(&name)
            })
        }
        let (mut drawn, mut languages, mut tags) = (self.clone(), Vec::new(), Vec::new());
        drawn.cells.retain(|Shown { pair: Pair { left, right, .. }, .. }| {
            admits(&mut languages, [left.lang, right.lang], MOST_LANGUAGES)
                && admits(&mut tags, [left.tag, right.tag], MOST_TAGS)
        });
        drawn
    }
}

fn label_width(matrix: &Matrix<'_>) -> usize {
    (matrix.row_label_width() + 1) * CHARACTER
}

fn cell_width(matrix: &Matrix<'_>) -> usize {
    matrix.columns.iter().map(|column| matrix.column_width(column)).fold(5, usize::max) * CHARACTER
}

fn panel_width(matrix: &Matrix<'_>) -> usize {
    (label_width(matrix) + matrix.columns.len() * cell_width(matrix)).max(matrix.title().width() * (CHARACTER + 1))
}

fn draw_panel(canvas: &mut Canvas, matrix: &Matrix<'_>, left: usize, top: usize) {
    let (grid_left, width) = (left + label_width(matrix), cell_width(matrix));
    draw_text(canvas, &matrix.title(), left, top, r#"text-anchor="start" font-size="13" font-weight="bold""#);
    for (index, column) in matrix.columns.iter().enumerate() {
        draw_text(canvas, column, grid_left + index * width + width / 2, top + ROW, r##"fill="#444""##);
    }
    for (row, y) in matrix.rows.iter().zip((top + 2 * ROW..).step_by(ROW)) {
        draw_text(canvas, row, grid_left - CHARACTER, y, r##"text-anchor="end" fill="#444""##);
        for (column, x) in matrix.columns.iter().zip((grid_left..).step_by(width)) {
            let Some(entry) = matrix.entry(row, column) else {
                draw_text(canvas, "·", x + width / 2, y, r##"fill="#999""##);
                continue;
            };
            canvas.rectangle([x, y], [width - 1, ROW - 1], format_args!(r#"fill="{}""#, colour(entry.shade)));
            let ink = if entry.shade.abs() >= DARK { r##"fill="#fff""## } else { r##"fill="#000""## };
            draw_text(canvas, &entry.text, x + width / 2, y, ink);
        }
    }
}

/// Writes text in the middle of the row whose top is `y`.
fn draw_text(canvas: &mut Canvas, text: &str, x: usize, y: usize, attributes: &str) {
    canvas.text([x, y + ROW / 2 + 3], attributes, text);
}

pub(super) fn colour(shade: f64) -> String {
    let darkest = if shade < 0.0 { ORANGE } else { BLUE };
    let [red, green, blue] = [0, 1, 2].map(|i| (PALEST[i] + (darkest[i] - PALEST[i]) * shade.abs()).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
