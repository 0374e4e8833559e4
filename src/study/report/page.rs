//! The report's parts, in order, as HTML.

use std::fmt::Write;

use super::canvas::with_commas;
use super::{Figure, Page, Report, figures};
use crate::formats::draw::Palette;
use crate::formats::escape::xml_text;
use crate::study::switching::{Measures, Mixed, Names, Section, Selection, SyntaxMeasures};

const STYLE: &str = include_str!("page.css");
/// As many as the palette keeps apart.
const MOST_LANGUAGES: usize = 6;

pub(super) fn write(report: &Report, title: &str) -> Page {
    let (measures, syntax) = (report.words.measures(), report.syntax.measures());
    let mut palette = Palette::default();
    let languages = measures.languages.iter().take(MOST_LANGUAGES).map(|counts| counts.language.as_str());
    let series: Vec<_> = languages.map(|language| (language, palette.colour(language))).collect();

    let mut page = Writer::new(title);
    page.paragraph(&summary(&measures, &report.selection));
    page.heading("Measures");
    page.paragraph("A span is a longest run of words in one language, across sentence ends.");
    measures.caution().iter().for_each(|caution| page.paragraph(&format!("Note that {caution}.")));
    page.tables(measures.sections());
    page.part("Switching over time", figures::of_spans(&measures, &report.timeline, &series));

    page.heading("Switches in the tree");
    page.paragraph(&syntax_summary(&syntax, &measures));
    page.figures(figures::of_syntax(&syntax));
    if syntax.switches > 0 {
        page.tables(syntax.sections());
    }

    page.heading("Matrix language");
    page.paragraph(
        "The language that gives a mixed sentence its grammar. By the singleton principle it is the only one with \
         two adjacent words; by the system morpheme principle, the only one with a determiner, auxiliary, \
         conjunction or pronoun (by their UPOS tags). Coverage is the share of sentences that a method decides. \
         MCC is Matthews's correlation, with “undecided” as one more answer.",
    );
    page.tables(report.matrix.summary().sections("sentences"));
    page.part("Adjacency table", figures::of_table(&report.table, &series));
    page.part("Example trees", figures::of_examples(&report.examples, &mut palette));
    page.finish()
}

fn summary(measures: &Measures, selection: &Selection) -> String {
    let names = match selection.names {
        Names::Skip => "Words tagged as names are left out",
        Names::Keep => "Names count as words of their language",
    };
    let mixed = match selection.mixed {
        Mixed::Skip => "are left out",
        Mixed::Keep => "count as a language of their own",
        Mixed::Split => "count as their parts",
    };
    let [words, sentences, mixed_sentences] =
        [measures.words, measures.sentences, measures.mixed_sentences].map(with_commas);
    format!(
        "{words} words in {sentences} sentences, of which {mixed_sentences} mix languages. Punctuation, numbers and \
         emoji belong to no language. {names}; words that switch inside {mixed}. Any languages, tags and trees that \
         the input lacked are a model's predictions."
    )
}

fn syntax_summary(syntax: &SyntaxMeasures, measures: &Measures) -> String {
    if measures.mixed_sentences == 0 {
        return "No sentence switches language.".to_owned();
    }
    if syntax.switches == 0 {
        return "The input has no trees for its mixed sentences, and the grammar is not for their languages or tags."
            .to_owned();
    }
    let [switches, at_edges, sentences] =
        [syntax.switches, syntax.switches_at_edges, syntax.sentences].map(with_commas);
    format!(
        "Of the {switches} switches inside the {sentences} sentences with a tree, {at_edges} fall where a phrase ends \
         or starts. Chance gives every gap between two words the same rate. The ratio is switches over those by \
         chance, and z is their difference in standard deviations."
    )
}

/// Numbers the tables and figures, and escapes all text.
struct Writer {
    page: Page,
    tables: usize,
}

impl Writer {
    fn new(title: &str) -> Self {
        let title = xml_text(title);
        let html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n"
        );
        Self { page: Page { html, figures: Vec::new() }, tables: 0 }
    }

    fn heading(&mut self, text: &str) {
        _ = writeln!(self.page.html, "<h2>{}</h2>", xml_text(text));
    }

    fn paragraph(&mut self, text: &str) {
        _ = writeln!(self.page.html, "<p>{}</p>", xml_text(text));
    }

    fn tables(&mut self, sections: Vec<Section>) {
        for Section { title, sheet } in sections {
            self.tables += 1;
            let caption = format!("<figcaption><b>Table {}.</b> {}.</figcaption>", self.tables, xml_text(&title));
            _ = writeln!(self.page.html, "<figure class=\"table\">\n{caption}\n{}</figure>", sheet.to_html());
        }
    }

    /// A heading and its figures, unless there are none.
    fn part(&mut self, heading: &str, figures: Vec<Figure>) {
        if !figures.is_empty() {
            self.heading(heading);
            self.figures(figures);
        }
    }

    fn figures(&mut self, figures: Vec<Figure>) {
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

    fn finish(mut self) -> Page {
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
