//! What a caller tells [`learn`](super::learn), and hears back.

use std::sync::Arc;

use crate::Grammar;
use crate::study::score::Totals;

/// How to learn. The defaults suit a few hundred sentences and tens of thousands alike.
#[derive(Clone)]
pub struct Settings {
    /// The same material and seed give the same grammar, on any number of threads.
    pub seed: u64,
    /// Passes over the sentences. By default, small material gets more.
    pub passes: Option<usize>,
    /// The threads that training uses. By default, one for each core.
    pub threads: usize,
    /// The share of the network's weights to prune, from 0 to 0.9. Parsing is then faster, and training about three times as long.
    pub prune: f32,
    /// A grammar to refine, in place of starting from nothing.
    pub from: Option<Arc<Grammar>>,
    /// Takes any tags that the material lacks from the built-in model, even for languages that are not that model's.
    pub borrow_tagger: bool,
    /// The terms on which the grammar is offered, for its card.
    pub licence: Option<String>,
    /// Who made the material, for the card.
    pub credits: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            seed: 1,
            passes: None,
            threads,
            prune: 0.0,
            from: None,
            borrow_tagger: false,
            licence: None,
            credits: Vec::new(),
        }
    }
}

/// News from [`learn`](super::learn) while it works.
#[derive(Debug)]
pub enum Progress<'a> {
    /// A choice that the material forced, which the user should know of. It goes on the card too.
    Note(&'a str),
    /// The share of training that is done, from 0 to 1.
    Trained(f32),
    /// A pass has ended, and the grammar so far has these scores on the development sentences.
    Scored {
        /// The pass, counted from 1.
        pass: usize,
        /// The scores.
        totals: &'a Totals,
    },
}
