//! What there is to learn from, and how it is read from files.

use std::path::Path;

use super::votes::LaterVotes;
use super::{paragraphs, word_list};
use crate::formats::read::conllu::correct_forms;
use crate::formats::read::{self, List, Reader};
use crate::parsing::grammar::{Role, Source};
use crate::sentence::Opening;
use crate::sentence::tags::UNDETERMINED;
use crate::{Error, Item, Name, Record, Result, Sentence};

/// Words with their counts, and the language that they are in.
pub(super) type WordCounts = (Name, Vec<(String, u64)>);

/// The data for [`learn`](super::learn). Any part may be left out.
#[derive(Default)]
pub struct Material {
    pub(super) main: Vec<Item>,
    pub(super) extra: Vec<Item>,
    pub(super) silver: Vec<Item>,
    pub(super) later_votes: LaterVotes,
    pub(super) typed: Vec<String>,
    pub(super) samples: Vec<(Name, Vec<Record>)>,
    /// Text in languages that the grammar is not to have.
    pub(super) foreign: Vec<Record>,
    pub(super) word_lists: Vec<WordCounts>,
    pub(super) dev: Vec<Sentence>,
    pub(super) sources: Vec<Source>,
}

/// What a file is to the [`Material`].
#[derive(Debug, Clone, Copy)]
pub enum Part<'a> {
    /// The sentences whose conventions the grammar is to follow: trees, tagged text or raw text.
    Main,
    /// Gold trees from another corpus or language. They count for less, and not at all in the table or rules.
    Extra,
    /// Model-labelled trees. They count as extra trees do, but don't teach word splitting. All the trees of the same
    /// words, in any of these files, count as one sentence or paragraph, and each gets an equal vote.
    Silver,
    /// Gold trees to measure on while training. Nothing is learned from them.
    Dev,
    /// Text as people type it, from which short forms and spellings are learned.
    Typed,
    /// Plain text in this language. With `und`, it is in others, which the grammar learns to tell from its own.
    Sample(&'a str),
    /// A list of this language's words: a word a line or row, and optionally its count.
    Words(&'a str),
}

impl Material {
    /// Reads a file into one of its parts.
    pub fn add(&mut self, part: Part, path: &Path, options: &read::Options) -> Result<()> {
        let sources = &mut self.sources;
        let mut read = |role| read(path, options, role, sources);
        match part {
            Part::Main => self.main.extend(read(Role::Main)?),
            Part::Extra => self.extra.extend(trees(read(Role::Extra)?, path)?.into_iter().map(Item::Sentence)),
            Part::Silver => self.add_silver(path, options)?,
            Part::Dev => self.dev.extend(trees(Reader::open(path, options)?.collect::<Result<_>>()?, path)?),
            Part::Typed => self.typed.extend(read(Role::Typed)?.into_iter().map(|item| record(item).text)),
            Part::Sample(UNDETERMINED) => self.foreign.extend(read(Role::Words)?.into_iter().map(record)),
            Part::Sample(language) => {
                self.samples.push((language.into(), read(Role::Words)?.into_iter().map(record).collect()));
            }
            Part::Words(language) => {
                let counts =
                    word_list::counts(List::open(path, options)?).map_err(|error| error.in_file(path.display()))?;
                self.sources.push(source(path, Role::Words, counts.len())?);
                self.word_lists.push((language.into(), counts));
            }
        }
        Ok(())
    }

    fn add_silver(&mut self, path: &Path, options: &read::Options) -> Result<()> {
        let (mut words, mut previous) = (0, String::new());
        let mut fault = Ok(());
        let trees = Reader::open(path, options)?
            .map_while(|item| item.and_then(with_tree).map_err(|error| fault = Err(error)).ok());
        for sentence in paragraphs::joined(trees, || 0) {
            if sentence.text != previous {
                words += sentence.words.len();
                previous.clone_from(&sentence.text);
            }
            self.silver.extend(self.later_votes.keep_if_seen(sentence).map(lean).map(Item::Sentence));
        }
        fault?;
        self.sources.push(source(path, Role::Silver, words)?);
        Ok(())
    }
}

fn read(path: &Path, options: &read::Options, role: Role, sources: &mut Vec<Source>) -> Result<Vec<Item>> {
    let lean = |item| if let Item::Sentence(sentence) = item { Item::Sentence(lean(sentence)) } else { item };
    let items: Vec<Item> = Reader::open(path, options)?.map(|item| item.map(lean)).collect::<Result<_>>()?;
    let words = |item: &Item| match item {
        Item::Text(record) => record.text.split_whitespace().count(),
        Item::Sentence(sentence) => sentence.words.len(),
    };
    sources.push(source(path, role, items.iter().map(words).sum())?);
    Ok(items)
}

/// A sentence with no more than learning needs, and with a normal form only where its annotators corrected a word.
fn lean(mut sentence: Sentence) -> Sentence {
    let mut words = std::mem::take(&mut sentence.words);
    let corrections = correct_forms(&sentence).chain(std::iter::repeat(None));
    words
        .iter_mut()
        .zip(corrections)
        .for_each(|(word, correction)| word.normal = correction.unwrap_or_default().into());
    // Copies have no room to spare.
    Sentence {
        words: words.to_vec(),
        tree: sentence.tree.clone(),
        dependencies: sentence.dependencies.clone(),
        // Only its lines say whether a document's first sentence opens a paragraph too.
        treebank_lines: sentence.treebank_lines.filter(|_| sentence.opens == Opening::Document),
        ..sentence
    }
}

fn source(path: &Path, role: Role, words: usize) -> Result<Source> {
    if words == 0 {
        return Err(Error::unsuitable("there are no words in it to learn from").in_file(path.display()));
    }
    // A grammar gets passed around, so it keeps nothing of where its maker's files lay.
    let file = path.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(Source { file, role, words: words as u64 })
}

fn record(item: Item) -> Record {
    match item {
        Item::Text(record) => record,
        Item::Sentence(Sentence { origin, text, .. }) => Record { origin, text },
    }
}

fn with_tree(item: Item) -> Result<Sentence> {
    match item {
        Item::Sentence(sentence) if sentence.tree.is_some() || sentence.words.is_empty() => Ok(sentence),
        other => Err(Error::unsuitable("this sentence has no tree, and this file must hold trees")
            .at(&record(other).origin.place)),
    }
}

fn trees(items: Vec<Item>, path: &Path) -> Result<Vec<Sentence>> {
    let trees: Vec<Sentence> = items.into_iter().map(with_tree).collect::<Result<_>>()?;
    if trees.is_empty() {
        return Err(Error::unsuitable("there are no trees in it").in_file(path.display()));
    }
    Ok(trees)
}
