//! The nodes that a pattern's names stand for.

use super::condition::Condition;
use super::marker::{Marker, Marks};
use super::nodes::Nodes;
use super::targets::Marked;
use crate::{Error, Result, Sentence};

/// The most steps for one sentence. Each name can multiply the ways to match by the number of nodes.
const MOST_STEPS: usize = 5_000_000;

/// One way to match: each name's index with its node's, in the order of the pattern.
pub(super) type Binding = Vec<(usize, usize)>;

/// The parts of a condition that give names, with their marks for one sentence.
pub(super) enum Plan {
    Nothing,
    Name(usize),
    Related(Marked, Box<Plan>),
    All(Vec<Plan>),
    /// Each alternative, with the nodes of which it is true.
    Either(Vec<(Marks, Plan)>),
    Optional(Marks, Box<Plan>),
}

impl Plan {
    pub(super) fn new(condition: &Condition, marker: &mut Marker) -> Self {
        match condition {
            _ if !condition.has_names() => Self::Nothing,
            Condition::Named(name) => Self::Name(*name),
            Condition::Related { relation, target, through } => {
                let (targets, mut leads_on) = (marker.mark(target), marker.mark(condition));
                if let Some(through) = through {
                    leads_on.iter_mut().zip(marker.mark(through)).for_each(|(leads_on, is_open)| *leads_on &= is_open);
                }
                Self::Related(Marked { relation: *relation, targets, leads_on }, Self::new(target, marker).into())
            }
            Condition::All(parts) => {
                Self::All(parts.iter().filter(|part| part.has_names()).map(|part| Self::new(part, marker)).collect())
            }
            Condition::Either(parts) => {
                Self::Either(parts.iter().map(|part| (marker.mark(part), Self::new(part, marker))).collect())
            }
            Condition::Optional(part) => Self::Optional(marker.mark(part), Self::new(part, marker).into()),
            _ => Self::Nothing,
        }
    }
}

/// Reads the bindings off a plan.
pub(super) struct Binder<'a> {
    pub sentence: &'a Sentence,
    pub nodes: &'a Nodes,
    pub steps: usize,
}

impl Binder<'_> {
    /// The distinct ways in which the plan's condition, which must be true of the node `at`, gives its names.
    pub(super) fn bind(&mut self, plan: &Plan, at: usize) -> Result<Vec<Binding>> {
        let mut bindings = Vec::new();
        match plan {
            Plan::Name(name) => bindings.push(vec![(*name, at)]),
            Plan::Optional(marks, part) if marks[at] => return self.bind(part, at),
            Plan::Nothing | Plan::Optional(..) => bindings.push(Binding::new()),
            Plan::Related(marked, part) => {
                let (targets, seen) = marked.targets_of(at, self.nodes, self.sentence);
                self.spend(seen)?;
                for target in targets {
                    bindings.extend(self.bind(part, target)?);
                }
            }
            Plan::Either(parts) => {
                for (_, part) in parts.iter().filter(|(marks, _)| marks[at]) {
                    bindings.extend(self.bind(part, at)?);
                }
            }
            Plan::All(parts) => {
                bindings.push(Binding::new());
                for part in parts {
                    let more = self.bind(part, at)?;
                    self.spend(bindings.len().saturating_mul(more.len()).saturating_mul(parts.len()))?;
                    bindings = bindings
                        .iter()
                        .flat_map(|one| more.iter().map(move |other| [&one[..], other].concat()))
                        .collect();
                }
            }
        }
        self.spend(bindings.len())?;
        bindings.sort_unstable();
        bindings.dedup();
        Ok(bindings)
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS {
            let cause = "the named nodes can be matched in too many ways here; name fewer, or tie them more closely";
            return Err(Error::too_large(cause).at(&self.sentence.origin.place));
        }
        Ok(())
    }
}
