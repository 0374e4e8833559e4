//! A record of every decision for one sentence.

use std::fmt::Write;
use std::ops::Range;

use super::chain::Chain;
use super::estimates::Bond;
use super::merges::Merge;
use super::method::Method;
use crate::parsing::table::{NO_LANGUAGE, NO_TAG, TagSet};
use crate::sentence::spaced;
use crate::sentence::tags;
use crate::{Phrase, Word};

/// A longer constituent is shown by its ends, which keeps a trace linear in the length of the sentence.
const MOST_WORDS_SHOWN: usize = 6;

/// The runs and merges that built the last tree, in order.
#[derive(Debug, Clone, Default)]
pub struct Trace {
    method: Option<Method>,
    in_thesis_classes: bool,
    /// Stems with their detached prefixes.
    prefixed: Vec<Range<usize>>,
    runs: Vec<Run>,
    merges: Vec<Decision>,
}

/// One merge of a [`Trace`].
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct MergeStep {
    /// The words of the constituent on the left.
    pub left: Range<usize>,
    /// Those of the one on the right.
    pub right: Range<usize>,
    /// The label of the phrase that it made, or `no phrase`.
    pub outcome: String,
    /// The classes of the two words that meet, as in `ADP:tl NOUN:en`.
    pub classes: String,
    /// The table's count for those classes.
    pub count: u64,
    /// The score with which it won.
    pub strength: f32,
}

#[derive(Debug, Clone)]
struct Run {
    words: Range<usize>,
    /// The pairs inside it, then the one that ended it.
    junctions: Vec<Junction>,
}

/// Two words that meet, by their indices in the sentence.
#[derive(Debug, Clone)]
struct Junction {
    left: usize,
    right: usize,
    bond: Bond,
}

#[derive(Debug, Clone)]
struct Decision {
    words: Range<usize>,
    junction: Junction,
    phrase: Option<Phrase>,
    strength: f32,
    score: Option<GrammarScore>,
}

/// The grammar's part in a merge.
#[derive(Debug, Clone, Copy)]
pub(super) struct GrammarScore {
    pub fit: f32,
    pub is_first_choice: bool,
}

impl Trace {
    /// The number of merges.
    pub fn merges(&self) -> usize {
        self.merges.len()
    }

    /// The number of merges at which the grammar alone would have chosen another.
    pub fn changed_by_table(&self) -> usize {
        self.merges.iter().filter(|merge| merge.score.is_some_and(|score| !score.is_first_choice)).count()
    }

    /// The merges in order. `words` are the words that were bracketed.
    pub fn steps(&self, words: &[Word]) -> Vec<MergeStep> {
        let step = |merge: &Decision| MergeStep {
            left: merge.words.start..merge.junction.left + 1,
            right: merge.junction.right..merge.words.end,
            outcome: merge.outcome().into(),
            classes: self.classes(words, &merge.junction),
            count: merge.junction.bond.count,
            strength: merge.strength,
        };
        self.merges.iter().map(step).collect()
    }

    /// One line for each decision. `words` are the words that were bracketed.
    pub fn describe(&self, words: &[Word]) -> String {
        let mut out = String::new();
        for span in &self.prefixed {
            let _ = writeln!(out, "prefix: [{}] is joined before the merges", excerpt(words, span.clone()));
        }
        for (number, run) in (1..).zip(&self.runs) {
            let _ = writeln!(out, "run {number}: [{}]", excerpt(words, run.words.clone()));
            for junction in &run.junctions {
                let outcome = if junction.right < run.words.end { "joins" } else { "ends the run" };
                let _ = writeln!(out, "  {}: {outcome}", self.describe_pair(words, junction));
            }
        }
        for (number, merge) in (1..).zip(&self.merges) {
            let left = excerpt(words, merge.words.start..merge.junction.left + 1);
            let right = excerpt(words, merge.junction.right..merge.words.end);
            let _ = writeln!(out, "merge {number}: [{left}] + [{right}] → {}", merge.outcome());
            let _ = writeln!(out, "  {}{}", self.describe_pair(words, &merge.junction), self.describe_strength(merge));
        }
        if let Some(Method::Grammar { .. }) = self.method {
            let _ = writeln!(out, "the table changed {} of {} merges", self.changed_by_table(), self.merges());
        }
        out
    }

    fn describe_pair(&self, words: &[Word], junction: &Junction) -> String {
        format!("{}, count {}", self.classes(words, junction), junction.bond.count)
    }

    fn classes(&self, words: &[Word], junction: &Junction) -> String {
        let class = |index: usize| {
            let word = words.get(index);
            let tag = word.and_then(|word| word.pos.as_deref()).unwrap_or(NO_TAG);
            let tag = tags::thesis_class(tag).filter(|_| self.in_thesis_classes).unwrap_or(tag);
            format!("{tag}:{}", word.and_then(|word| word.lang.as_deref()).unwrap_or(NO_LANGUAGE))
        };
        format!("{} {}", class(junction.left), class(junction.right))
    }

    fn describe_strength(&self, merge: &Decision) -> String {
        let (table, strength) = (merge.junction.bond.estimate.strength, merge.strength);
        match (self.method, merge.score) {
            (Some(Method::Grammar { table_weight }), Some(GrammarScore { fit, is_first_choice })) => {
                let note = if is_first_choice { "" } else { " (the grammar alone would have chosen another)" };
                format!(", table {table:+.2} × {table_weight}, grammar {fit:+.2}, strength {strength:+.2}{note}")
            }
            (Some(Method::Table), _) => {
                format!(", table {table:+.2}, phrase end {:+.2}, strength {strength:+.2}", strength - table)
            }
            _ => String::new(),
        }
    }

    pub(super) fn restart(&mut self, method: Method, tag_set: TagSet) {
        let in_thesis_classes = tag_set == TagSet::Thesis || matches!(method, Method::Thesis { .. });
        *self = Self { method: Some(method), in_thesis_classes, ..Self::default() };
    }

    pub(super) fn prefix(&mut self, words: Range<usize>) {
        self.prefixed.push(words);
    }

    pub(super) fn run(&mut self, chain: &Chain, span: Range<usize>) {
        let gaps = span.start + 1..chain.len().min(span.end + 1);
        self.runs.push(Run { words: chain.words(span), junctions: gaps.map(|gap| Junction::at(chain, gap)).collect() });
    }

    pub(super) fn merge(
        &mut self,
        chain: &Chain,
        merge: Merge,
        phrase: Option<&Phrase>,
        strength: f32,
        score: Option<GrammarScore>,
    ) {
        let (words, junction) = (chain.words(merge.span()), Junction::at(chain, merge.gap));
        self.merges.push(Decision { words, junction, phrase: phrase.cloned(), strength, score });
    }
}

impl Decision {
    fn outcome(&self) -> &str {
        self.phrase.as_ref().map_or("no phrase", |phrase| phrase.label.as_deref().unwrap_or("phrase"))
    }
}

impl Junction {
    fn at(chain: &Chain, gap: usize) -> Self {
        Self { left: chain.kept[gap - 1], right: chain.kept[gap], bond: chain.bonds[gap] }
    }
}

fn excerpt(words: &[Word], span: Range<usize>) -> String {
    let words = words.get(span).unwrap_or_default();
    if words.len() <= MOST_WORDS_SHOWN {
        return spaced(words);
    }
    format!("{} … {}", spaced(&words[..2]), spaced(&words[words.len() - 2..]))
}
