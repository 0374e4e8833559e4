//! The phrases around each head of a projective dependency tree.
//!
//! A head and its dependents form a row. Each layer takes a wider part of the row than the one inside it:
//!
//! ```text
//! cc  [ marker  [ subject  [ ...  [ compound HEAD flat ]  ... ] ]  marker ]  conj ...  particle
//!     marked    phrase     predicate  group
//! ```

use std::ops::Range;

use super::dependents::Dependents;
use crate::Phrase;

/// The relations that the rules tell apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Root,
    /// Part of a name, compound or fixed expression.
    Tight,
    Subject,
    Copula,
    Determiner,
    Case,
    Mark,
    Conjunct,
    Coordinator,
    Discourse,
    Other,
}

use Relation::*;

impl Relation {
    pub(super) fn named(name: &str) -> Self {
        match &name[..name.bytes().position(|byte| byte == b':').unwrap_or(name.len())] {
            "root" => Root,
            "flat" | "fixed" | "compound" | "goeswith" => Tight,
            "nsubj" | "csubj" | "expl" => Subject,
            "cop" => Copula,
            "det" => Determiner,
            "case" => Case,
            "mark" => Mark,
            "conj" => Conjunct,
            "cc" => Coordinator,
            "discourse" => Discourse,
            _ => Other,
        }
    }
}

/// What the rules need to know of a word.
#[derive(Clone, Copy)]
pub(super) struct Node<'w> {
    pub relation: Relation,
    pub pos: &'w str,
}

impl Node<'_> {
    fn is_verb(&self) -> bool {
        matches!(self.pos, "VERB" | "AUX")
    }

    fn category(&self) -> &'static str {
        match self.pos {
            "VERB" | "AUX" => "VP",
            "ADJ" => "ADJP",
            "ADV" => "ADVP",
            "ADP" => "PP",
            "INTJ" => "INTJ",
            "SCONJ" | "CCONJ" => "CONJP",
            "PART" => "PRT",
            _ => "NP",
        }
    }

    fn is_leading_marker(&self) -> bool {
        self.relation == Mark || (self.relation == Case && self.pos == "ADP")
    }

    fn is_trailing_marker(&self) -> bool {
        matches!(self.relation, Case | Mark) && matches!(self.pos, "ADP" | "SCONJ")
    }

    fn is_particle(&self) -> bool {
        self.relation == Discourse && self.pos == "PART"
    }

    /// Whether it is a phrase even when it stands alone.
    fn is_lone_phrase(&self) -> bool {
        matches!(self.pos, "NOUN" | "PROPN" | "PRON") && !matches!(self.relation, Tight | Determiner)
    }
}

/// A place in a head's row: the head, or a dependent with its subtree.
struct Member<'w> {
    node: Node<'w>,
    words: Range<usize>,
    /// Whether a preposition or subordinator of its own comes before it.
    has_marker: bool,
}

/// All phrases, with the one over the whole sentence last.
pub(super) fn phrases(nodes: &[Node], heads: &[Option<usize>]) -> Vec<Phrase> {
    let dependents = Dependents::new(heads);
    let mut phrases = Vec::with_capacity(nodes.len());
    let mut subtrees = vec![(0..0, false); nodes.len()];
    let mut row = Vec::new();
    for head in dependents.preorder(heads).into_iter().rev() {
        row.clear();
        row.extend(dependents.of(head).iter().map(|&word| {
            let (words, has_marker) = subtrees[word].clone();
            Member { node: nodes[word], words, has_marker }
        }));
        let at = row.partition_point(|member| member.words.start < head);
        let has_marker = row[..at].iter().any(|m| matches!(m.node.relation, Case | Mark) && m.node.pos != "PART");
        row.insert(at, Member { node: nodes[head], words: head..head + 1, has_marker });
        subtrees[head] = (row[0].words.start..row[row.len() - 1].words.end, has_marker);
        Layers::find(&row, at).build(&row, at, &mut phrases);
    }
    if phrases.is_empty() {
        let label = if nodes[0].is_verb() { "S" } else { nodes[0].category() };
        phrases.push(Phrase::new(0..1, Some(label.into())));
    }
    phrases
}

/// The part of the row that each layer covers, outside in.
struct Layers {
    /// All but a conjunct's leading `cc` and final particles, which are left to the parent.
    coordination: Range<usize>,
    marked: Range<usize>,
    phrase: Range<usize>,
    /// Only where a subject comes before the head.
    predicate: Option<Range<usize>>,
    group: Range<usize>,
}

impl Layers {
    fn find(row: &[Member], at: usize) -> Self {
        let leading =
            |part: Range<usize>, fits: fn(&Node) -> bool| row[part].iter().take_while(|m| fits(&m.node)).count();
        let trailing =
            |part: Range<usize>, fits: fn(&Node) -> bool| row[part].iter().rev().take_while(|m| fits(&m.node)).count();
        let (relation, after) = (row[at].node.relation, at + 1);

        let coordinators = if relation == Conjunct { leading(0..at, |node| node.relation == Coordinator) } else { 0 };
        let particles = if relation == Root { 0 } else { trailing(after..row.len(), |node| node.is_particle()) };
        let coordination = coordinators..row.len() - particles;
        let marked = coordination.start..after + leading(after..coordination.end, |node| node.relation != Conjunct);
        let phrase = marked.start + leading(marked.start..at, |node| node.is_leading_marker())
            ..marked.end - trailing(after..marked.end, |node| node.is_trailing_marker());
        let subject = (phrase.start..at).rfind(|&member| row[member].node.relation == Subject);
        let predicate = subject
            .map(|subject| subject + 1 + leading(subject + 1..at, |node| node.relation == Discourse)..phrase.end);
        let inner = predicate.as_ref().unwrap_or(&phrase);
        let group = at - trailing(inner.start..at, |node| node.relation == Tight)
            ..after + leading(after..inner.end, |node| node.relation == Tight);
        Self { coordination, marked, phrase, predicate, group }
    }

    /// Adds the head's phrases, inside out. A layer that adds nothing is left out.
    fn build(self, row: &[Member], at: usize, phrases: &mut Vec<Phrase>) {
        let Self { coordination, marked, phrase, predicate, group } = self;
        let head = row[at].node;
        let mut add = |part: Range<usize>, label: &'static str| {
            phrases.push(Phrase::new(row[part.start].words.start..row[part.end - 1].words.end, Some(label.into())));
            label
        };
        let is_clause = head.is_verb()
            || row[..at].iter().chain(&row[at + 1..]).any(|member| matches!(member.node.relation, Subject | Copula));

        // The label of the outermost layer so far, which a coordination takes over.
        let mut label = if is_clause { "S" } else { head.category() };
        let whole_label = label;
        if group.len() > 1 && predicate.as_ref() != Some(&group) {
            label = add(group.clone(), head.category());
        }
        if let Some(predicate) = predicate {
            add(predicate, "VP");
            label = add(phrase.clone(), "S");
        } else if phrase != group {
            label = add(phrase.clone(), whole_label);
        } else if group.len() == 1 && head.is_lone_phrase() {
            label = add(group, "NP");
        }

        let mut markers = row[marked.start..phrase.start].iter().chain(&row[phrase.end..marked.end]);
        let marker_label = if markers.any(|member| member.node.relation == Mark) { "SBAR" } else { "PP" };
        let later = &row[marked.end..coordination.end];
        let is_marker_shared = phrase.end == marked.end
            && !later.iter().any(|member| member.node.relation == Conjunct && member.has_marker);
        if is_marker_shared {
            if !later.is_empty() {
                add(phrase.start..coordination.end, label);
            }
            if marked != phrase {
                add(coordination, marker_label);
            }
        } else {
            if marked != phrase {
                label = add(marked, marker_label);
            }
            if !later.is_empty() {
                add(coordination, label);
            }
        }
    }
}
