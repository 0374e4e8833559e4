//! A sentence and its translation, with their words aligned.

use crate::sentence::check_length;
use crate::sentence::tags::OTHER;
use crate::{Error, Item, Name, Need, Result, Sentence, Word, Worker};

/// Two sentences that mean the same.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct AlignedPair {
    pub(super) languages: [Name; 2],
    pub(super) sides: [Sentence; 2],
    /// The indices of linked words, one on each side.
    pub(super) links: Vec<[usize; 2]>,
}

impl AlignedPair {
    /// Reads `sentence TAB translation TAB links`. Words have spaces between them, and links are as word aligners
    /// write them: `0-0 1-2`, counted from 0. Later columns are ignored.
    pub(super) fn from_line(line: &str, languages: &[Name; 2]) -> Result<Self> {
        let cells: Vec<&str> = line.split('\t').collect();
        let [first, second, links, ..] = cells.as_slice() else {
            return Err(Error::malformed(format!(
                "expected a sentence, its translation and links such as `0-0 1-2`, with tabs between the three; \
                 found {} column(s)",
                cells.len()
            )));
        };
        let sides = [side(first, &languages[0])?, side(second, &languages[1])?];
        let links = links.split_whitespace().map(|link| read_link(link, &sides)).collect::<Result<_>>()?;
        Ok(Self { languages: languages.clone(), sides, links })
    }

    /// Tags and parses each side that is in a language of the grammar. The other side's words get the tags of
    /// those that they are linked to. Tells whether either side has a tree.
    pub(super) fn annotate(&mut self, worker: &mut Worker) -> bool {
        let items = self.sides.iter().map(|side| Ok(Item::Sentence(side.clone()))).collect();
        for (side, parsed) in self.sides.iter_mut().zip(worker.complete(items, Need::TreeIfFit)) {
            if let Some(parsed) = parsed.ok().filter(|parsed| parsed.tree.is_some()) {
                *side = parsed;
            }
        }
        for link in &self.links {
            for (from, to) in [(0, 1), (1, 0)] {
                let tag = self.sides[from].words[link[from]].pos.clone();
                if self.sides[to].tree.is_none() && self.sides[from].tree.is_some() {
                    // The last link wins: of `the house` for one word, the noun.
                    self.sides[to].words[link[to]].pos = tag;
                }
            }
        }
        self.sides.iter().any(|side| side.tree.is_some())
    }
}

fn side(text: &str, language: &Name) -> Result<Sentence> {
    let word = |form: &str| {
        let lang = if form.contains(char::is_alphabetic) { language.clone() } else { OTHER.into() };
        Word { lang: Some(lang), ..Word::new(form) }
    };
    check_length(text.split_ascii_whitespace().count())?;
    Ok(Sentence::from_words(text.split_ascii_whitespace().map(word).collect()))
}

fn read_link(text: &str, sides: &[Sentence; 2]) -> Result<[usize; 2]> {
    let link = text.split_once('-').and_then(|(left, right)| Some([left.parse().ok()?, right.parse().ok()?]));
    let Some(link) = link else {
        return Err(Error::malformed(format!("`{text:.40}` is not a link such as `0-1`; the file takes no header")));
    };
    let [left, right] = sides.each_ref().map(|side| side.words.len());
    if link[0] >= left || link[1] >= right {
        let cause =
            format!("the link `{text}` is past the end of sentences of {left} and {right} words; links count from 0");
        return Err(Error::malformed(cause));
    }
    Ok(link)
}
