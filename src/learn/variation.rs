//! New sentences from the parts of gold ones. A network that meets the same few trees again and again learns them by
//! heart; one that meets their phrases and words in new company has to learn the grammar.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::examples::{Analysis, Answer, Example, Examples, Span, Token};
use crate::parsing::network::features::Case;
use crate::sentence::Kind;

/// A word that is more than this share of all words probably has grammar of its own, and is never swapped.
const COMMON: f32 = 0.0005;
/// The share of the other words that are swapped.
const SWAPPED: f32 = 0.5;
/// The share of a sentence's phrases that are replaced.
const GRAFTED: f32 = 0.25;
/// Longer phrases are left in place, so that a long sentence costs no more for each word.
const LONGEST_GRAFT: u32 = 24;

/// What two words share if one can stand for the other.
#[derive(PartialEq, Eq, Hash)]
struct WordRole {
    tag: Option<u16>,
    language: Option<u16>,
    relation: Option<u16>,
    case: Case,
}

/// The same, for two phrases.
#[derive(PartialEq, Eq, Hash)]
struct PhraseRole {
    label: Option<u16>,
    /// The relation of its head word, and whether that depends on a later word.
    attachment: Option<(Option<u16>, bool)>,
    /// The tag of its first word, and that word itself if it is a common one, such as a preposition.
    opening: (Option<u16>, Option<u32>),
    opens_sentence: bool,
}

/// The words and phrases of one corpus, by role.
pub(super) struct Parts<'e> {
    spellings: FxHashMap<WordRole, Vec<u32>>,
    /// Each is an example and the index of one of its spans.
    phrases: FxHashMap<PhraseRole, Vec<(&'e Example, usize)>>,
    is_rare: Vec<bool>,
    /// What [`SWAPPED`] and [`GRAFTED`] are multiplied by.
    strength: f32,
}

impl<'e> Parts<'e> {
    /// The parts of `corpus`, which is among `all`.
    pub(super) fn of(corpus: &'e [Example], all: &Examples, strength: f32) -> Self {
        let most = COMMON * all.spellings.values().sum::<u32>() as f32;
        let is_rare = all.spellings.values().map(|&count| count as f32 <= most).collect();
        let mut parts = Self { spellings: FxHashMap::default(), phrases: FxHashMap::default(), is_rare, strength };
        for example in corpus {
            let view = View::of(example);
            for (token, answer) in example.tokens.iter().zip(&view.analysis.answers) {
                if let Some(role) = parts.word_role(token, answer) {
                    parts.spellings.entry(role).or_default().push(token.spelling);
                }
            }
            for index in 0..view.analysis.spans.len() {
                if let Some(role) = parts.phrase_role(&view, index) {
                    parts.phrases.entry(role).or_default().push((example, index));
                }
            }
        }
        parts
    }

    /// `count` copies of each gold example, with some phrases and words exchanged for others of the same role.
    pub(super) fn variations(&self, examples: &[Example], count: usize, rng: &mut fastrand::Rng) -> Vec<Example> {
        std::iter::repeat_n(examples, count).flatten().map(|example| self.vary(example, rng)).collect()
    }

    fn vary(&self, example: &Example, rng: &mut fastrand::Rng) -> Example {
        /// Each graft copies the sentence.
        const MOST_GRAFTS: usize = 8;
        let (grafted, swapped) = (self.strength * GRAFTED, self.strength * SWAPPED);
        let mut varied = example.clone();
        let grafts = example.analyses[0].spans.iter().filter(|_| rng.f32() < grafted).count();
        for _ in 0..grafts.min(MOST_GRAFTS) {
            let host = View::of(&varied);
            let index = rng.usize(..host.analysis.spans.len());
            let donors = self.phrase_role(&host, index).and_then(|role| self.phrases.get(&role));
            if let Some(&(donor, from)) = donors.and_then(|donors| rng.choice(donors)) {
                varied = graft(&host, index, &View::of(donor), from);
            }
        }
        for (token, answer) in varied.tokens.iter_mut().zip(&varied.analyses[0].answers) {
            let role = self.word_role(token, answer).filter(|_| rng.f32() < swapped);
            if let Some(&spelling) = role.and_then(|role| rng.choice(self.spellings.get(&role)?)) {
                token.spelling = spelling;
            }
        }
        varied
    }

    fn word_role(&self, token: &Token, answer: &Answer) -> Option<WordRole> {
        let is_free = token.kind == Kind::Letters && self.is_rare[token.spelling as usize];
        is_free.then_some(WordRole {
            tag: answer.tag,
            language: answer.language,
            relation: answer.relation,
            case: token.case,
        })
    }

    fn phrase_role(&self, view: &View, index: usize) -> Option<PhraseRole> {
        let span = view.analysis.spans[index];
        if span.end - span.start > LONGEST_GRAFT || span.places().len() == view.words.len() {
            return None;
        }
        let first = view.words[span.start as usize];
        let spelling = view.example.tokens[first].spelling;
        let attachment = |place: u32| (view.answer(place).relation, view.answer(place).head >= Some(span.end));
        Some(PhraseRole {
            label: span.label,
            attachment: view.head_of(span).map(attachment),
            opening: (view.analysis.answers[first].tag, (!self.is_rare[spelling as usize]).then_some(spelling)),
            opens_sentence: view.analysis.spans[..=index]
                .iter()
                .rev()
                .take_while(|outer| outer.start == span.start)
                .any(|outer| outer.is_sentence),
        })
    }
}

/// An example, by the places that its spans and heads count in.
struct View<'e> {
    example: &'e Example,
    analysis: &'e Analysis,
    /// The token at each place.
    words: Vec<usize>,
}

impl<'e> View<'e> {
    fn of(example: &'e Example) -> Self {
        let words = (0..example.tokens.len()).filter(|&at| !example.tokens[at].is_punctuation).collect();
        Self { example, analysis: &example.analyses[0], words }
    }

    fn answer(&self, place: u32) -> Answer {
        self.analysis.answers[self.words[place as usize]]
    }

    /// The place of the word that attaches a phrase to the rest, where there are dependencies.
    fn head_of(&self, span: Span) -> Option<u32> {
        let leaves = |place: u32, head: u32| head == place || !span.places().contains(&head);
        span.places().find(|&place| self.answer(place).head.is_some_and(|head| leaves(place, head)))
    }

    fn tokens_of(&self, span: Span) -> Range<usize> {
        self.words[span.start as usize]..self.words[span.end as usize - 1] + 1
    }

    /// The indices of a span and of those inside it.
    fn subtree(&self, index: usize) -> Range<usize> {
        let spans = &self.analysis.spans;
        index..index + spans[index..].iter().take_while(|span| span.start < spans[index].end).count()
    }
}

/// `host`, with its span `at` replaced by the `donor`'s span `from`.
fn graft(host: &View, at: usize, donor: &View, from: usize) -> Example {
    let (old, new) = (host.analysis.spans[at], donor.analysis.spans[from]);
    let moved = |place: u32| place - new.start + old.start;
    let shifted = |place: u32| if place < old.end { place } else { place - old.end + moved(new.end) };
    let new_head = donor.head_of(new).map(moved);
    let host_head = |head: u32| if old.places().contains(&head) { new_head } else { Some(shifted(head)) };
    let attached_to = host.head_of(old).and_then(|place| host_head(host.answer(place).head?));

    let mut answers = host.analysis.answers.clone();
    answers.iter_mut().for_each(|answer| answer.head = answer.head.and_then(host_head));
    let grafted = donor.analysis.answers[donor.tokens_of(new)].iter().map(|&answer| {
        let head =
            answer.head.and_then(|head| if new.places().contains(&head) { Some(moved(head)) } else { attached_to });
        Answer { head, ..answer }
    });
    answers.splice(host.tokens_of(old), grafted);

    let mut tokens = host.example.tokens.clone();
    tokens.splice(host.tokens_of(old), donor.example.tokens[donor.tokens_of(new)].iter().copied());
    tokens.iter_mut().zip(0..).for_each(|(token, index)| token.index = index);

    let mut spans: Vec<Span> = host.analysis.spans.iter().map(|span| span.mapped(shifted)).collect();
    spans.splice(host.subtree(at), donor.analysis.spans[donor.subtree(from)].iter().map(|span| span.mapped(moved)));
    spans[at].is_sentence = old.is_sentence;
    Example { tokens, analyses: vec![Analysis { answers, spans, is_labelled: host.analysis.is_labelled }] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_varied_sentence_is_still_a_tree_with_matching_heads() {
        let all = Examples::of_sample();
        let (parts, mut rng) = (Parts::of(&all.main, &all, 1.0), fastrand::Rng::with_seed(1));
        let mut resized = 0;
        for example in all.main.iter().cycle().take(2000) {
            let varied = parts.vary(example, &mut rng);
            resized += usize::from(varied.tokens.len() != example.tokens.len());
            let view = View::of(&varied);
            let (spans, words) = (&view.analysis.spans, view.words.len() as u32);
            assert_eq!((spans[0].places(), view.analysis.answers.len()), (0..words, varied.tokens.len()));
            for (index, outer) in spans.iter().enumerate() {
                assert!(outer.start < outer.end && view.head_of(*outer).is_some());
                let is_inside = |span: &Span| span.start >= outer.start && span.end <= outer.end;
                assert!(spans[index + 1..].iter().all(|span| is_inside(span) || span.start >= outer.end));
            }
            let root_of = |place| (0..words).fold(place, |place, _| view.answer(place).head.unwrap());
            assert!((0..words).all(|place| root_of(place) == root_of(0)));
        }
        assert!(resized > 100, "{resized}");
    }
}
