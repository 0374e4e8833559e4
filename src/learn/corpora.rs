//! Turns annotated sentences into the network's examples, one at a time, so that none is held twice.

use std::sync::Arc;

use super::examples::Examples;
use super::trigrams::TrigramModel;
use super::votes::LaterVotes;
use super::{Settings, paragraphs};
use crate::parsing::table::is_structural;
use crate::{Error, Grammar, Item, Name, Need, Options, Parser, Result, Sentence};

/// The words of made-up sentences that refining rehearses, parsed by the grammar as it was.
const REHEARSED_WORDS: usize = 40_000;

/// Sentences that are in no paragraph are joined at random while they have fewer words than this, so that edited
/// prose teaches sentence ends too.
const MOST_UNMARKED_WORDS: usize = 30;

/// Sentences whose words all have tags.
pub(super) struct Corpora<'a> {
    pub main: &'a [Sentence],
    pub extra: Vec<Sentence>,
    pub silver: Vec<Sentence>,
    pub later_votes: LaterVotes,
}

impl Corpora<'_> {
    /// Also gives the sentences that the first of the main examples were made from, to be kept back for calibration.
    pub(super) fn into_examples(
        mut self,
        languages: &[Name],
        trigrams: &TrigramModel,
        settings: &Settings,
    ) -> Result<(Examples, Vec<Sentence>)> {
        let mut rng = fastrand::Rng::with_seed(settings.seed);
        let (mut examples, rehearsed) = match &settings.from {
            Some(from) => (Examples::continuing(from.network.weights()), rehearsal(from, trigrams, &mut rng)?),
            None => (Examples::for_learning(self.main, languages), Vec::new()),
        };
        let mut reserve = Reserve::new(if settings.from.is_some() { 0 } else { self.main.len() });
        let is_joined = examples.finds_sentences;
        for sentence in as_read(self.main.iter().cloned(), is_joined, &mut rng) {
            let Some(example) = examples.number(&sentence, Vec::new()) else { continue };
            examples.main.push(example);
            if let Some(place) = reserve.offer(sentence) {
                let last = examples.main.len() - 1;
                examples.main.swap(place, last);
            }
        }
        if examples.main.is_empty() {
            return Err(Error::unsuitable("the sentences hold nothing but punctuation and emoji"));
        }
        examples.extra =
            as_read(self.extra, is_joined, &mut rng).filter_map(|one| examples.number(&one, Vec::new())).collect();
        examples.silver =
            self.silver.into_iter().filter_map(|one| examples.number(&one, self.later_votes.take(&one))).collect();
        examples.rehearsed = rehearsed.iter().filter_map(|one| examples.number(one, Vec::new())).collect();
        Ok((examples, reserve.sentences))
    }
}

/// Sentences as the network will meet them: in paragraphs, if it is to find their ends.
fn as_read<'a>(
    sentences: impl IntoIterator<Item = Sentence> + 'a,
    is_joined: bool,
    rng: &'a mut fastrand::Rng,
) -> Box<dyn Iterator<Item = Sentence> + 'a> {
    match is_joined {
        true => Box::new(paragraphs::joined(sentences, || rng.usize(..MOST_UNMARKED_WORDS))),
        false => Box::new(sentences.into_iter()),
    }
}

/// Made-up text, parsed by a grammar as it is, so that refining keeps what it knew.
fn rehearsal(grammar: &Arc<Grammar>, trigrams: &TrigramModel, rng: &mut fastrand::Rng) -> Result<Vec<Sentence>> {
    let mut made_up = trigrams.sentences(REHEARSED_WORDS, rng);
    made_up.retain(|sentence| !sentence.words.is_empty());
    let parser = Parser::new(Options { grammar: Some(grammar.clone()), ..Options::default() })?;
    let items = made_up.into_iter().map(|sentence| Ok(Item::Sentence(sentence))).collect();
    let parsed: Vec<Sentence> =
        parser.worker().with_heads(true).complete(items, Need::Tree).into_iter().collect::<Result<_>>()?;
    let most_words = if grammar.network.shape().finds_sentences { MOST_UNMARKED_WORDS } else { 0 };
    Ok(paragraphs::joined(parsed, || rng.usize(..=most_words)).collect())
}

/// Keeps one sentence in twenty, and at most about 150. Small material can't spare any.
struct Reserve {
    sentences: Vec<Sentence>,
    every: Option<usize>,
    offered: usize,
}

impl Reserve {
    fn new(count: usize) -> Self {
        Self { sentences: Vec::new(), every: (count >= 400).then_some((count / 150).max(20)), offered: 0 }
    }

    /// The sentence's place in the reserve, if it is kept.
    fn offer(&mut self, sentence: Sentence) -> Option<usize> {
        self.offered += 1;
        let Sentence { words, tree, .. } = &sentence;
        let is_fit = tree.is_some() && words.len() <= 100 && words.iter().any(is_structural);
        (is_fit && (self.offered - 1).is_multiple_of(self.every?)).then(|| {
            self.sentences.push(sentence);
            self.sentences.len() - 1
        })
    }
}
