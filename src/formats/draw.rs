//! Pictures of trees: for the terminal, and as SVG, LaTeX and DOT.

pub(crate) mod canvas;
mod dot;
mod latex;
mod palette;
mod svg;
mod terminal;

pub use palette::Palette;
pub(crate) use svg::svg;
pub(crate) use terminal::terminal;

use crate::{Result, Sentence};

/// The file formats that hold pictures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    /// One image, with the trees below one another.
    Svg,
    /// A LaTeX document with a `forest` environment, and a page, for each tree.
    Latex,
    /// One Graphviz graph, with the trees side by side.
    Dot,
}

/// Any number of trees as one valid file, in which a language keeps its colour.
///
/// ```
/// use parirala::draw::{Document, Picture};
/// use parirala::{Sentence, Word};
///
/// let sentence = Sentence::from_words(vec![Word::tagged("Tara", "tl", "INTJ"), Word::tagged("guys", "en", "NOUN")]);
/// let mut file = String::new();
/// let mut document = Document::new(Picture::Dot);
/// document.add(&sentence, &mut file)?;
/// document.finish(&mut file);
/// assert!(file.starts_with("digraph"));
/// # Ok::<(), parirala::Error>(())
/// ```
#[derive(Debug)]
pub struct Document {
    picture: Picture,
    palette: Palette,
    started: bool,
    trees: usize,
    /// An SVG file states its size first, so its trees wait here.
    stack: svg::Stack,
}

impl Document {
    /// A document with no trees yet.
    pub fn new(picture: Picture) -> Self {
        Self { picture, palette: Palette::default(), started: false, trees: 0, stack: svg::Stack::default() }
    }

    /// Draws a sentence, and appends to `out` as much of the file as is ready. One with no words is passed over.
    ///
    /// # Errors
    /// If the tree is too large for the format. The document is still valid, without it.
    pub fn add(&mut self, sentence: &Sentence, out: &mut String) -> Result<()> {
        if sentence.words.is_empty() {
            return Ok(());
        }
        match self.picture {
            Picture::Svg => self.stack.check_room(sentence)?,
            Picture::Latex => latex::check_size(sentence)?,
            Picture::Dot => {}
        }
        self.start(out);
        self.trees += 1;
        match self.picture {
            Picture::Svg => self.stack.add(sentence, &mut self.palette),
            Picture::Latex => latex::forest(sentence, &mut self.palette, out),
            Picture::Dot => dot::subgraph(sentence, self.trees, &mut self.palette, out),
        }
        Ok(())
    }

    /// Appends the rest of the file.
    pub fn finish(mut self, out: &mut String) {
        self.start(out);
        match self.picture {
            Picture::Svg if out.is_empty() => *out = self.stack.finish(),
            Picture::Svg => out.push_str(&self.stack.finish()),
            Picture::Latex => out.push_str(latex::FOOTER),
            Picture::Dot => out.push_str(dot::FOOTER),
        }
    }

    fn start(&mut self, out: &mut String) {
        if !std::mem::replace(&mut self.started, true) {
            out.push_str(match self.picture {
                Picture::Svg => "",
                Picture::Latex => latex::HEADER,
                Picture::Dot => dot::HEADER,
            });
        }
    }
}
