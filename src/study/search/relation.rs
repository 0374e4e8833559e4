//! How one node may stand to another. Each relation takes one pass over a tree's nodes.

use super::nodes::{Node, Nodes};

/// The relation of a node A to a node B, in `A < B` and the like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// B is reached from A by links.
    To(Link, Steps),
    /// A is reached from B by links.
    From(Link, Steps),
    Sister,
    Precedes(Steps),
    Follows(Steps),
    Same,
    /// B's head word depends on A's.
    Governs,
    /// A's head word depends on B's.
    DependsOn,
}

/// A step from a node to one that comes earlier in the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Parent,
    /// To the parent, from its child in this place. The first is 1, and the last -1.
    ParentOfChild(i64),
    ParentOfOnlyChild,
    /// To the parent, from the child that holds its head word.
    ParentOfHead,
    ElderSister,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Steps {
    One,
    Any,
}

/// The relations that are written with no number. Where one symbol starts another, the longer comes first.
pub(super) const SYMBOLS: [(&str, Relation); 41] = {
    use {Link::*, Relation::*, Steps::*};
    let (first, last) = (ParentOfChild(1), ParentOfChild(-1));
    [
        ("<<,", From(first, Any)),
        ("<<-", From(last, Any)),
        ("<<`", From(last, Any)),
        ("<<:", From(ParentOfOnlyChild, Any)),
        ("<<#", From(ParentOfHead, Any)),
        ("<<", From(Parent, Any)),
        ("<,", From(first, One)),
        ("<-", From(last, One)),
        ("<`", From(last, One)),
        ("<:", From(ParentOfOnlyChild, One)),
        ("<#", From(ParentOfHead, One)),
        ("<^", Governs),
        ("<", From(Parent, One)),
        (">>,", To(first, Any)),
        (">>-", To(last, Any)),
        (">>`", To(last, Any)),
        (">>:", To(ParentOfOnlyChild, Any)),
        (">>#", To(ParentOfHead, Any)),
        (">>", To(Parent, Any)),
        (">,", To(first, One)),
        (">-", To(last, One)),
        (">`", To(last, One)),
        (">:", To(ParentOfOnlyChild, One)),
        (">#", To(ParentOfHead, One)),
        (">^", DependsOn),
        (">", To(Parent, One)),
        ("$++", From(ElderSister, Any)),
        ("$..", From(ElderSister, Any)),
        ("$+", From(ElderSister, One)),
        ("$.", From(ElderSister, One)),
        ("$--", To(ElderSister, Any)),
        ("$,,", To(ElderSister, Any)),
        ("$-", To(ElderSister, One)),
        ("$,", To(ElderSister, One)),
        ("$$", Sister),
        ("$", Sister),
        ("..", Precedes(Any)),
        (".", Precedes(One)),
        (",,", Follows(Any)),
        (",", Follows(One)),
        ("==", Same),
    ]
};

impl Link {
    #[inline]
    pub(super) fn from(self, node: &Node, nodes: &[Node]) -> Option<usize> {
        let parent = node.parent? as usize;
        let (place, children) = (i64::from(node.place), i64::from(nodes[parent].children));
        match self {
            Self::Parent => Some(parent),
            Self::ParentOfChild(wanted) => (wanted == place || wanted == place - children - 1).then_some(parent),
            Self::ParentOfOnlyChild => (children == 1).then_some(parent),
            Self::ParentOfHead => (nodes[parent].head == node.head).then_some(parent),
            Self::ElderSister => node.elder.map(|elder| elder as usize),
        }
    }
}

impl Relation {
    /// Marks in `related`, which comes unmarked, each node that has this relation to one of the `targets`.
    ///
    /// Where `through` is given, a path of several links may pass only the nodes that it marks.
    pub(super) fn mark(self, tree: &Nodes, targets: &[bool], through: Option<&[bool]>, related: &mut [bool]) {
        let nodes = &tree.all;
        let leads_on = |steps: Steps, related: &[bool], at: usize| {
            targets[at] || (steps == Steps::Any && related[at] && through.is_none_or(|through| through[at]))
        };
        match self {
            Self::To(link, steps) => {
                for (at, node) in nodes.iter().enumerate() {
                    related[at] = link.from(node, nodes).is_some_and(|next| leads_on(steps, related, next));
                }
            }
            Self::From(link, steps) => {
                for (at, node) in nodes.iter().enumerate().rev() {
                    if leads_on(steps, related, at)
                        && let Some(next) = link.from(node, nodes)
                    {
                        related[next] = true;
                    }
                }
            }
            Self::Sister => {
                let mut after_target = vec![false; nodes.len()];
                Self::To(Link::ElderSister, Steps::Any).mark(tree, targets, None, &mut after_target);
                Self::From(Link::ElderSister, Steps::Any).mark(tree, targets, None, related);
                related.iter_mut().zip(after_target).for_each(|(related, after)| *related |= after);
            }
            Self::Precedes(steps) | Self::Follows(steps) => {
                mark_in_order(matches!(self, Self::Precedes(_)), steps, nodes, targets, related);
            }
            Self::Same => related.copy_from_slice(targets),
            Self::Governs | Self::DependsOn => mark_by_arcs(self == Self::Governs, tree, targets, related),
        }
    }
}

/// Precedence is between words, so it is settled by marking the gaps between them.
fn mark_in_order(precedes: bool, steps: Steps, nodes: &[Node], targets: &[bool], related: &mut [bool]) {
    let word_count = nodes.last().map_or(0, |node| node.words.end as usize);
    // Counting gaps from the right turns "precedes" into "follows".
    let gaps = |node: &Node| {
        let words = node.word_range();
        if precedes { word_count - words.end..word_count - words.start } else { words }
    };
    let mut after_target = vec![false; word_count + 1];
    for (node, _) in nodes.iter().zip(targets).filter(|(_, is_target)| **is_target) {
        after_target[gaps(node).end] = true;
    }
    if steps == Steps::Any
        && let Some(first) = after_target.iter().position(|&after| after)
    {
        after_target[first..].fill(true);
    }
    related.iter_mut().zip(nodes).for_each(|(related, node)| *related = after_target[gaps(node).start]);
}

/// A node takes part in the arcs of its head word.
fn mark_by_arcs(governs: bool, tree: &Nodes, targets: &[bool], related: &mut [bool]) {
    let [mut heads_target, mut heads_related] = [(); 2].map(|()| vec![false; tree.of_words.len()]);
    tree.all.iter().zip(targets).for_each(|(node, &is_target)| heads_target[node.head as usize] |= is_target);
    for &(head, dependent) in &tree.arcs {
        let (from, to) = if governs { (head, dependent) } else { (dependent, head) };
        heads_related[from as usize] |= heads_target[to as usize];
    }
    related.iter_mut().zip(&tree.all).for_each(|(related, node)| *related = heads_related[node.head as usize]);
}
