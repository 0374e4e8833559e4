//! CoNLL-U, the format of Universal Dependencies.

pub(crate) mod fields;
mod offsets;

use self::fields::{Fields, Id, TREE_COMMENT};
use self::offsets::Token;
use super::comments::{Comments, comment};
use super::lines::{Lines, MAX_SENTENCE_BYTES, excerpt, sentence_at, too_large};
use super::options::Options;
use super::penn;
use crate::sentence::{Dependencies, Dependency, check_length};
use crate::{Error, Item, Name, Result, Sentence, Tree, Word};

pub(crate) fn read(mut lines: Lines, options: &Options) -> impl Iterator<Item = Result<Item>> + use<> {
    let skip_trees = options.skip_trees;
    let mut block = String::new();
    std::iter::from_fn(move || {
        let first_line = next_block(&mut lines, &mut block)?;
        Some(first_line.and_then(|line| sentence_at(line, parse(&block, line, skip_trees))))
    })
}

/// Reads a sentence's lines into `block`, and gives the number of the first.
fn next_block(lines: &mut Lines, block: &mut String) -> Option<Result<u64>> {
    block.clear();
    let mut span = None;
    lines.block(|line| {
        let (first, last) = span.unwrap_or((line.number, line.number - 1));
        span = Some((first, line.number));
        // Blank lines among comments are kept, to count lines by.
        let blanks = (line.number - last - 1) as usize;
        if block.len() + blanks + line.text.len() > MAX_SENTENCE_BYTES {
            return Err(too_large(MAX_SENTENCE_BYTES).at_line(first));
        }
        block.extend(std::iter::repeat_n("\n", blanks).chain([line.text, "\n"]));
        Ok(!line.text.starts_with('#'))
    })
}

fn parse(block: &str, first_line: u64, skip_trees: bool) -> Result<Sentence> {
    let mut parts = Parts::with_capacity(memchr::memchr_iter(b'\n', block.as_bytes()).count().min(1000));
    for (line, number) in block.lines().zip(first_line..).filter(|(line, _)| !line.is_empty()) {
        parts.add(line, number).map_err(|error| error.at_line(number))?;
    }
    parts.check_range_is_filled()?;
    if parts.words.is_empty() {
        return Err(Error::malformed("the sentence has no words"));
    }
    let dependencies = parts.dependencies()?;
    let tree = match (parts.tree, &dependencies) {
        (Some((tree, line)), _) => Some(given_tree(tree, line, parts.words.len())?),
        (None, Some(dependencies)) if !skip_trees => Some(dependencies.to_tree(&parts.words)?),
        (None, _) => None,
    };
    let text = offsets::place_words(parts.text, &parts.tokens, &mut parts.words);
    let treebank_lines = Some(block.to_owned());
    Ok(parts.comments.describe(Sentence {
        text,
        words: parts.words,
        tree,
        dependencies,
        treebank_lines,
        ..Sentence::default()
    }))
}

/// Each word's `CorrectForm`, if the sentence came from CoNLL-U.
pub(crate) fn correct_forms(sentence: &Sentence) -> impl Iterator<Item = Option<&str>> {
    let lines = sentence.treebank_lines.iter().flat_map(|lines| lines.lines());
    let words =
        lines.filter_map(|line| Fields::parse(line).ok()).filter(|fields| matches!(fields.id(), Ok(Id::Word(_))));
    words.map(|fields| fields.0[fields::MISC].split('|').find_map(|item| item.strip_prefix("CorrectForm=")))
}

/// The tree in a comment at `line`, over a sentence of so many words.
pub(crate) fn given_tree(tree: &str, line: u64, words: usize) -> Result<Tree> {
    match penn::parse(tree, line, penn::Keep::Categories)?.as_mut_slice() {
        [(_, sentence)] if sentence.words.len() == words => Ok(sentence.tree.take().unwrap_or_default()),
        _ => {
            Err(Error::malformed(format!("the comment is not one tree over the {words} words below it")).at_line(line))
        }
    }
}

/// What a sentence's lines have said so far.
#[derive(Default)]
struct Parts<'b> {
    comments: Comments,
    text: Option<&'b str>,
    tree: Option<(&'b str, u64)>,
    words: Vec<Word>,
    word_lines: Vec<u64>,
    tokens: Vec<Token<'b>>,
    /// The line of the latest multiword range, and the language that it gives its words.
    range: (u64, Option<Name>),
    arcs: Vec<Dependency>,
    first_line_without_head: Option<u64>,
}

impl<'b> Parts<'b> {
    fn with_capacity(words: usize) -> Self {
        Self {
            words: Vec::with_capacity(words),
            word_lines: Vec::with_capacity(words),
            tokens: Vec::with_capacity(words),
            arcs: Vec::with_capacity(words),
            ..Self::default()
        }
    }

    fn add(&mut self, line: &'b str, number: u64) -> Result<()> {
        if line.starts_with('#') {
            match comment(line) {
                Some(("text", text)) => self.text = Some(text),
                Some((TREE_COMMENT, tree)) => self.tree = Some((tree, number)),
                _ => self.comments.add(line)?,
            }
            return Ok(());
        }
        let fields = Fields::parse(line)?;
        let next = self.words.len();
        match fields.id()? {
            Id::Word(index) if index == next => self.add_word(&fields, number),
            Id::Range(words) if words.start == next => {
                self.check_range_is_filled()?;
                self.tokens.push(Token { form: fields.form(), words, has_space_after: fields.has_space_after() });
                self.range = (number, fields.language());
                Ok(())
            }
            Id::EmptyNode => Ok(()),
            Id::Word(0) => Err(Error::malformed("the words start again at 1; put a blank line between sentences")),
            _ => {
                self.check_range_is_filled()?;
                Err(Error::malformed(format!("expected word {}, not {}", next + 1, excerpt(fields.0[0]))))
            }
        }
    }

    fn add_word(&mut self, fields: &Fields<'b>, number: u64) -> Result<()> {
        let index = self.words.len();
        let mut lang = fields.language();
        if self.is_in_range() {
            lang = lang.or_else(|| self.range.1.clone());
        } else {
            let has_space_after = fields.has_space_after();
            self.tokens.push(Token { form: fields.form(), words: index..index + 1, has_space_after });
        }
        if let Some(arc) = fields.dependency()? {
            self.arcs.push(arc);
        } else {
            self.first_line_without_head.get_or_insert(number);
        }
        let (pos, lemma) = (fields.tag().map(Name::from), fields.lemma().map(Name::from));
        self.words.push(Word { lang, pos, lemma, ..Word::new(fields.form()) });
        self.word_lines.push(number);
        check_length(self.words.len())
    }

    fn is_in_range(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.words.end > self.words.len())
    }

    fn check_range_is_filled(&self) -> Result<()> {
        if self.is_in_range() {
            let cause = format!("the range lacks word {}", self.words.len() + 1);
            return Err(Error::malformed(cause).at_line(self.range.0));
        }
        Ok(())
    }

    fn dependencies(&mut self) -> Result<Option<Dependencies>> {
        if self.arcs.is_empty() {
            return Ok(None);
        }
        if let Some(line) = self.first_line_without_head {
            return Err(Error::malformed("this word has no head, but others in its sentence do").at_line(line));
        }
        let dependencies = Dependencies { arcs: std::mem::take(&mut self.arcs) };
        match dependencies.fault() {
            Some((word, fault)) => Err(fault.at_line(self.word_lines[word])),
            None => Ok(Some(dependencies)),
        }
    }
}
