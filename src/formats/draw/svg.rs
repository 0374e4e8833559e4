//! Trees as SVG. Words stand in a row, in boxes of their language's colour, and square branches rise from them.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use super::Palette;
use super::canvas::{Canvas, SANS_SERIF};
use crate::sentence::{MAX_WORDS, Step};
use crate::{Error, Name, Result, Sentence, Tree, Word};

const MARGIN: i64 = 12;
const WORD_FONT: i64 = 15;
const LABEL_FONT: i64 = 13;
const TAG_FONT: i64 = 11;
/// The height of one level of phrases.
const LEVEL: i64 = 36;
/// From the top of a label to the foot of its text.
const LABEL_HEIGHT: i64 = 17;
/// From the top of a word's tag to the foot of its language code.
const WORD_HEIGHT: i64 = 62;
const WORD_GAP: i64 = 6;

/// One self-contained `<svg>` element, fit for a file of its own or for an HTML page.
pub(crate) fn svg(sentence: &Sentence, palette: &mut Palette) -> String {
    let mut stack = Stack::default();
    stack.add(sentence, palette);
    stack.finish()
}

/// Trees below one another.
#[derive(Debug, Default)]
pub(super) struct Stack {
    canvas: Canvas,
    width: i64,
    height: i64,
    words: usize,
}

impl Stack {
    /// The error has no line, since it is about all the input.
    pub(super) fn check_room(&self, sentence: &Sentence) -> Result<()> {
        if self.words + sentence.words.len() > MAX_WORDS {
            let cause = format!("one SVG picture holds at most {MAX_WORDS} words; draw the input a part at a time");
            return Err(Error::too_large(cause));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, sentence: &Sentence, palette: &mut Palette) {
        let Drawing { branches, texts, width, levels } = Drawing::of(sentence, palette);
        let mut under = Canvas::default();
        under.title(&sentence.text);
        under.path(branches, r##"fill="none" stroke="#555555" stroke-linecap="square""##);
        self.height += MARGIN + levels * LEVEL;
        self.canvas.group(format_args!("translate({MARGIN} {})", self.height), &[under, texts]);
        self.words += sentence.words.len();
        self.width = self.width.max(width);
        self.height += WORD_HEIGHT + MARGIN;
    }

    pub(super) fn finish(self) -> String {
        let size = [self.width + 2 * MARGIN, self.height.max(2 * MARGIN)];
        self.canvas.finish(size, format_args!(r##"{SANS_SERIF} text-anchor="middle" fill="#1a1a1a""##))
    }
}

/// Where the branch from a node's parent meets it. Words are at level 0, and y is 0 at their top.
#[derive(Debug, Clone, Copy)]
struct Joint {
    x: i64,
    level: i64,
}

#[derive(Default)]
struct Drawing {
    branches: String,
    texts: Canvas,
    width: i64,
    levels: i64,
}

impl Drawing {
    fn of(sentence: &Sentence, palette: &mut Palette) -> Self {
        let tree = sentence.tree_or_flat();
        let widths = column_widths(&sentence.words, &tree);
        let mut drawing = Self::default();
        let mut joints = Vec::new();
        let mut first_children = Vec::new();
        for step in tree.walk() {
            let joint = match step {
                Step::Open(_) => {
                    first_children.push(joints.len());
                    continue;
                }
                Step::Word(index) => drawing.word(&sentence.words[index], widths[index], palette),
                Step::Close(phrase) => {
                    let children = joints.split_off(first_children.pop().unwrap_or(0));
                    drawing.phrase(text_of(&phrase.label), &children)
                }
            };
            joints.push(joint);
        }
        drawing
    }

    fn word(&mut self, word: &Word, width: i64, palette: &mut Palette) -> Joint {
        let left = if self.width == 0 { 0 } else { self.width + WORD_GAP };
        let x = left + width / 2;
        self.width = left + width;
        let colour = palette.word_colour(word);
        let look = format!(r#"rx="4" fill="{colour}" fill-opacity="0.18" stroke="{colour}" stroke-width="1.5""#);
        self.texts.rectangle([left, LABEL_HEIGHT], [width, 27], look);
        self.heading(text_of(&word.pos), x, 0, TAG_FONT, "");
        self.text(&word.form, x, LABEL_HEIGHT + 19, WORD_FONT, "");
        self.text(text_of(&word.lang), x, WORD_HEIGHT - 4, TAG_FONT, " fill=\"#555555\"");
        Joint { x, level: 0 }
    }

    fn phrase(&mut self, label: &str, children: &[Joint]) -> Joint {
        let (left, right) = (children.first().map_or(0, |child| child.x), children.last().map_or(0, |child| child.x));
        let level = children.iter().map(|child| child.level).max().unwrap_or(0) + 1;
        let (x, top) = ((left + right) / 2, -level * LEVEL);
        let (foot, bar) = (top + LABEL_HEIGHT, top + LABEL_HEIGHT + 8);
        _ = write!(self.branches, "M{x} {foot}V{bar}M{left} {bar}H{right}");
        for child in children {
            _ = write!(self.branches, "M{} {bar}V{}", child.x, -child.level * LEVEL);
        }
        self.heading(label, x, top, LABEL_FONT, " font-weight=\"bold\"");
        self.levels = self.levels.max(level);
        Joint { x, level }
    }

    /// A label or tag. Where there is none, the branch runs on through its place.
    fn heading(&mut self, text: &str, x: i64, top: i64, size: i64, attributes: &str) {
        if text.is_empty() {
            _ = write!(self.branches, "M{x} {top}v{LABEL_HEIGHT}");
        }
        self.text(text, x, top + LABEL_HEIGHT - 4, size, attributes);
    }

    fn text(&mut self, text: &str, x: i64, y: i64, size: i64, attributes: &str) {
        if !text.is_empty() {
            self.texts.text([x, y], format_args!(r#"font-size="{size}"{attributes}"#), text);
        }
    }
}

/// The room that each word needs. A label is centred between its phrase's first and last word, so it touches no
/// neighbour if both are as wide as it is.
fn column_widths(words: &[Word], tree: &Tree) -> Vec<i64> {
    let own_width = |word: &Word| {
        let tags = text_width(text_of(&word.pos), TAG_FONT).max(text_width(text_of(&word.lang), TAG_FONT));
        tags.max(text_width(&word.form, WORD_FONT) + 12)
    };
    let mut widths: Vec<i64> = words.iter().map(own_width).collect();
    for phrase in tree.phrases() {
        let label = text_width(text_of(&phrase.label), LABEL_FONT);
        for edge in [phrase.start as usize, phrase.end as usize - 1] {
            widths[edge] = widths[edge].max(label);
        }
    }
    widths
}

/// A generous estimate, since the viewer picks the font.
fn text_width(text: &str, size: i64) -> i64 {
    let hundredths = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' | ':' | ';' => 32,
        'f' | 'r' | 't' | '-' | '!' | '(' | ')' => 42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' => 98,
        _ if c.is_uppercase() => 74,
        _ => 63 * c.width().unwrap_or(1) as i64,
    };
    text.chars().map(hundredths).sum::<i64>() * size / 100
}

fn text_of(name: &Option<Name>) -> &str {
    name.as_deref().unwrap_or("")
}
