//! A page of HTML in the making.

use std::fmt::Write;

use super::Figure;
use crate::Sheet;
use crate::formats::escape::xml_text;

const STYLE: &str = include_str!("page.css");

/// A finished report.
#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    /// The whole page. It has no script and loads nothing.
    pub html: String,
    /// Its plots and trees, in order.
    pub figures: Vec<Figure>,
}

/// Numbers the tables and figures, and escapes all text.
pub(super) struct Writer {
    page: Page,
    tables: usize,
}

impl Writer {
    pub(super) fn new(title: &str) -> Self {
        let title = xml_text(title);
        let html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n"
        );
        Self { page: Page { html, figures: Vec::new() }, tables: 0 }
    }

    pub(super) fn heading(&mut self, text: &str) {
        _ = writeln!(self.page.html, "<h2>{}</h2>", xml_text(text));
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        _ = writeln!(self.page.html, "<p>{}</p>", xml_text(text));
    }

    pub(super) fn tables(&mut self, sheets: Vec<Sheet>) {
        for sheet in sheets {
            self.tables += 1;
            let caption = format!("<figcaption><b>Table {}.</b> {}.</figcaption>", self.tables, xml_text(&sheet.title));
            _ = writeln!(self.page.html, "<figure class=\"table\">\n{caption}\n{}</figure>", sheet.to_html());
        }
    }

    /// A heading and its figures, unless there are none.
    pub(super) fn part(&mut self, heading: &str, figures: Vec<Figure>) {
        if !figures.is_empty() {
            self.heading(heading);
            self.figures(figures);
        }
    }

    pub(super) fn figures(&mut self, figures: Vec<Figure>) {
        for figure in figures {
            let Figure { name, caption, svg } = &figure;
            _ = writeln!(
                self.page.html,
                "<figure id=\"{name}\">\n{svg}<figcaption><b>Figure {}.</b> {} \
                 <a download=\"{name}.svg\" href=\"{}\">Save as SVG</a></figcaption>\n</figure>",
                self.page.figures.len() + 1,
                xml_text(caption),
                data_address(svg),
            );
            self.page.figures.push(figure);
        }
    }

    pub(super) fn finish(mut self) -> Page {
        let version = env!("CARGO_PKG_VERSION");
        _ = write!(self.page.html, "<footer>Made with parirala {version}.</footer>\n</main>\n</body>\n</html>\n");
        self.page
    }
}

/// A `data:` address for an SVG file, safe inside an HTML attribute.
fn data_address(svg: &str) -> String {
    let mut address = String::from("data:image/svg+xml;charset=utf-8,");
    for byte in svg.bytes() {
        if byte.is_ascii_alphanumeric() || b" -./:=,()".contains(&byte) {
            address.push(byte.into());
        } else {
            _ = write!(address, "%{byte:02X}");
        }
    }
    address
}
