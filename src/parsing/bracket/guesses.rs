//! How tightly a pair binds, guessed from counts where a table has no trees to tell.

use super::binding::Binding;
use crate::parsing::table::roles::{HeadDirections, Role};
use crate::parsing::table::{Pair, Statistics, Table};

/// The binary logarithm of the phrase size for two words that have nothing to do with each other.
const LOOSE_LOG_SIZE: f64 = 4.3;
/// What is taken off it for the firmest attachment, and for each bit of mutual information.
const PER_ATTACHMENT: f64 = 3.0;
const PER_BIT: f64 = 0.4;

pub(super) struct Guesser<'t> {
    statistics: Statistics<'t>,
    directions: HeadDirections<'t>,
}

impl<'t> Guesser<'t> {
    pub(super) fn new(table: &'t Table) -> Self {
        Self { statistics: Statistics::new(table), directions: HeadDirections::new(table) }
    }

    pub(super) fn guess(&self, pair: &Pair<'t>) -> Binding {
        let (left, right) = (Role::of(pair.left.tag), Role::of(pair.right.tag));
        let [left_leans_in, right_leans_away] =
            [pair.left, pair.right].map(|class| self.directions.is_rightward(class));
        let attachment = if left == Role::Noun && right == Role::Noun {
            0.9
        } else if left_leans_in && left.attaches_before(right) {
            firmness(left)
        } else if !right_leans_away && right.attaches_after(left) {
            firmness(right)
        } else {
            0.0
        };
        let starts_clause = right_leans_away && matches!(right, Role::Subordinator | Role::Coordinator);
        let log_size = LOOSE_LOG_SIZE - PER_ATTACHMENT * attachment - PER_BIT * self.statistics.attraction(pair);
        Binding {
            log_size: log_size + f64::from(starts_clause),
            closes: chance_to_end(left, left_leans_in) * (1.0 - attachment),
            opens: chance_to_start(right, right_leans_away),
        }
    }
}

/// From 0 to 1: the smaller the phrase that a role makes with its host, the firmer.
fn firmness(role: Role) -> f64 {
    match role {
        Role::Modifier => 0.9,
        Role::Determiner => 0.8,
        Role::Adposition => 0.6,
        Role::Particle => 0.3,
        Role::Subordinator => 0.2,
        _ => 0.0,
    }
}

/// The chance that a phrase ends with a word that doesn't attach to the next one.
fn chance_to_end(role: Role, is_rightward: bool) -> f64 {
    match role {
        Role::Noun | Role::Pronoun | Role::Unknown => 0.5,
        Role::Modifier | Role::Adverb | Role::Interjection => 0.0,
        _ if is_rightward => 0.0,
        _ => 0.35,
    }
}

fn chance_to_start(role: Role, is_rightward: bool) -> f64 {
    match role {
        Role::Coordinator | Role::Interjection | Role::Adverb => 0.0,
        Role::Verb => 0.5,
        _ => is_rightward.into(),
    }
}
