//! The one writer of SVG. It uses attributes only, so that a picture looks the same in a page and in a file.

use std::fmt::{Display, Write};

use crate::formats::escape::xml_text;

const START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg""#;
pub(crate) const SANS_SERIF: &str = r#"font-family="Helvetica, Arial, sans-serif""#;

/// Shapes and texts, the earlier under the later. A `look` is a list of attributes, and must hold no user's text.
#[derive(Debug, Default)]
pub(crate) struct Canvas(String);

impl Canvas {
    /// Whether a file starts as [`Canvas::finish`] starts one. An editor that saves it would change that.
    pub(crate) fn is_ours(svg: &str) -> bool {
        svg.lines().next().is_some_and(|line| line.starts_with(START) && line.contains(r#" role="img" font-family="#))
    }

    /// What a screen reader says of the picture or group.
    pub(crate) fn title(&mut self, text: &str) {
        _ = writeln!(self.0, "<title>{}</title>", xml_text(text));
    }

    pub(crate) fn text<T: Display>(&mut self, [x, y]: [T; 2], look: impl Display, text: &str) {
        _ = writeln!(self.0, r#"<text x="{x}" y="{y}" {look}>{}</text>"#, xml_text(text));
    }

    pub(crate) fn rectangle<T: Display>(&mut self, [x, y]: [T; 2], [width, height]: [T; 2], look: impl Display) {
        _ = writeln!(self.0, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {look}/>"#);
    }

    pub(crate) fn path(&mut self, steps: impl Display, look: impl Display) {
        _ = writeln!(self.0, r#"<path d="{steps}" {look}/>"#);
    }

    /// Draws other canvases, moved by an SVG transform.
    pub(crate) fn group(&mut self, transform: impl Display, layers: &[Canvas]) {
        _ = writeln!(self.0, r#"<g transform="{transform}">"#);
        self.0.extend(layers.iter().map(|layer| layer.0.as_str()).chain(["</g>\n"]));
    }

    /// A self-contained `<svg>` element on white.
    pub(crate) fn finish<T: Display>(mut self, [width, height]: [T; 2], look: impl Display) -> String {
        let size = format!(r#"width="{width}" height="{height}""#);
        let start = format!(
            "{START} {size} viewBox=\"0 0 {width} {height}\" role=\"img\" {look}>\n<rect {size} fill=\"#ffffff\"/>\n"
        );
        // In place, for the picture of a corpus is large.
        self.0.insert_str(0, &start);
        self.0 + "</svg>\n"
    }
}
