//! Trees for LaTeX's `forest` package.

use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;

use super::Palette;
use crate::formats::escape::printable;
use crate::sentence::Step;
use crate::{Error, Remedy, Result, Sentence, Word};

pub(super) const HEADER: &str = r"\documentclass[tikz,border=6pt]{standalone}
\usepackage{iftex}
\usepackage{forest}
% pdfLaTeX stops at emoji and at most scripts, so there \anychar prints the code point.
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \newcommand\anychar[2]{{\tiny[U+#1]}}
\else
  \newcommand\anychar[2]{\iffontchar\font`#2 #2\else{\tiny[U+#1]}\fi}
\fi
\begin{document}
";

pub(super) const FOOTER: &str = "\\end{document}\n";

/// TeX has no length over 16,383 points. This leaves a margin, and is about 200 ordinary words.
const MOST_POINTS: usize = 15_000;
/// `forest` slows down steeply with depth: one tree of 40 levels already takes it many seconds.
const MOST_LEVELS: usize = 50;

/// Refuses a tree on which TeX would stop or stall.
pub(super) fn check_size(sentence: &Sentence) -> Result<()> {
    let points = |text: &str| text.chars().map(most_points).sum::<usize>();
    let texts = |word: &Word| points(&word.form).max(points(word.pos.as_deref().unwrap_or("")));
    let width: usize = sentence.words.iter().map(|word| texts(word) + 14).sum();
    let (mut level, mut levels) = (0, 0);
    for step in sentence.tree_or_flat().walk() {
        match step {
            Step::Open(_) => level += 1,
            Step::Word(_) => levels = levels.max(level),
            Step::Close(_) => level -= 1,
        }
    }
    if width > MOST_POINTS || levels > MOST_LEVELS {
        let limits = format!("about 200 words, and {MOST_LEVELS} phrases deep");
        let message = format!("the tree is larger than LaTeX can set ({limits})");
        return Err(Error::too_large(message).at(&sentence.origin.place).remedied_by(Remedy::OutputFormat("svg")));
    }
    Ok(())
}

/// The most room that a character takes in a 10-point font.
fn most_points(c: char) -> usize {
    match c {
        'a'..='l' | 'n'..='z' => 7,
        _ if is_in_latex_fonts(c) => 11,
        _ => 40,
    }
}

/// Appends one `forest` environment.
pub(super) fn forest(sentence: &Sentence, palette: &mut Palette, out: &mut String) {
    out.push_str("\\begin{forest}\n  for tree={parent anchor=south, child anchor=north}");
    let mut level = 0;
    for step in sentence.tree_or_flat().walk() {
        let indent = "  ".repeat(level + 1);
        match step {
            Step::Open(phrase) => {
                level += 1;
                _ = match phrase.label.as_deref() {
                    None | Some("") => write!(out, "\n{indent}[{{\\textbullet}}"),
                    Some(label) => write!(out, "\n{indent}[{{{}}}", latex_text(label)),
                };
            }
            Step::Word(index) => _ = write!(out, "\n{indent}{}", leaf(&sentence.words[index], palette)),
            Step::Close(_) => {
                level -= 1;
                out.push(']');
            }
        }
    }
    out.push_str("\n\\end{forest}\n");
}

fn leaf(word: &Word, palette: &mut Palette) -> String {
    let form = latex_text(&word.form);
    let node = match &word.lang {
        Some(language) => {
            let colour = palette.colour(language).trim_start_matches('#').to_uppercase();
            format!("[{{\\textcolor[HTML]{{{colour}}}{{{form}}}}}]")
        }
        None => format!("[{{{form}}}]"),
    };
    match &word.pos {
        Some(tag) => format!("[{{{}}} {node}]", latex_text(tag)),
        None => node,
    }
}

/// Text that LaTeX prints as it stands.
fn latex_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).nfc() {
        match c {
            '&' | '%' | '$' | '_' | '#' => escaped.extend(['\\', c]),
            '{' => escaped.push_str(r"\textbraceleft{}"),
            '}' => escaped.push_str(r"\textbraceright{}"),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '`' => escaped.push_str(r"\textasciigrave{}"),
            '"' => escaped.push_str(r"\textquotedbl{}"),
            // Doubled, these would be set as a dash or a quotation mark.
            '-' | ',' | '\'' | '<' | '>' if escaped.ends_with(c) => escaped.extend(['{', '}', c]),
            _ if is_in_latex_fonts(c) => escaped.push(c),
            _ => _ = write!(escaped, "\\anychar{{{:04X}}}{{{c}}}", u32::from(c)),
        }
    }
    escaped
}

/// Whether pdfLaTeX can print `c` with no package beyond `fontenc`.
fn is_in_latex_fonts(c: char) -> bool {
    matches!(c, ' '..='~' | '¡'..='ž' | '–' | '—' | '‘' | '’' | '“' | '”' | '…' | '€') && !"ĦħĸĿŀŉŦŧ".contains(c)
}
