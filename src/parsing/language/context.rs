//! The hidden Markov model that picks languages for a whole sentence.
//!
//! At each word the sentence has a *frame*: the language whose grammar it is following. The word is either *native*, in
//! that language, or a *loan* from another. Loans come and go cheaply but are content words, while a change of frame is
//! rare. That is how `at` stays Tagalog in `may meeting at exam`, and English in `sit at the back`.

use super::cost::{self, Cost, NEVER, RULED_OUT};

/// State `2 * frame` is a native word, and the next one a loan.
fn frame_and_is_loan(state: usize) -> (usize, bool) {
    (state / 2, state % 2 == 1)
}

/// What comes just before a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    /// Punctuation or an emoji, across which the frame changes more readily.
    Pause,
}

/// The model's parameters: as costs in use, and as counts in learning.
#[derive(Debug, Clone, Default)]
pub(super) struct Context<T = u8> {
    pub languages: usize,
    /// The first word's state.
    pub starts: Vec<T>,
    /// By gap, then the state before, then the state after.
    pub moves: Vec<T>,
    /// By frame, then the dictionary column that the loan comes from.
    pub loans: Vec<T>,
}

impl<T> Context<T> {
    /// The lengths of `starts`, `moves` and `loans`.
    pub(super) fn lengths(languages: usize) -> [usize; 3] {
        let states = 2 * languages;
        [states, 2 * states * states, languages * (languages + 1)]
    }

    fn states(&self) -> usize {
        2 * self.languages
    }

    fn move_index(&self, gap: Gap, from: usize, to: usize) -> usize {
        (gap as usize * self.states() + from) * self.states() + to
    }

    fn loan_index(&self, frame: usize, column: usize) -> usize {
        frame * (self.languages + 1) + column
    }
}

/// A word's place on the best path.
#[derive(Debug, Clone, Copy)]
pub(super) struct Choice {
    /// The word's index in its sentence.
    pub word: usize,
    pub frame: usize,
    /// The dictionary column of its language.
    pub column: usize,
    gap: Gap,
}

impl Choice {
    fn state(self) -> usize {
        2 * self.frame + usize::from(self.column != self.frame)
    }
}

/// The best way to reach one state at one word.
#[derive(Debug, Clone, Copy)]
struct Cell {
    total: u64,
    previous_state: u8,
    column: u8,
}

/// The Viterbi search over one sentence.
#[derive(Debug, Default)]
pub(super) struct Lattice {
    cells: Vec<Cell>,
    path: Vec<Choice>,
}

impl Lattice {
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.path.clear();
    }

    /// Adds a word, given its dictionary row.
    pub(super) fn push(&mut self, context: &Context, word: usize, gap: Gap, row: &[Cost]) {
        let states = context.states();
        let previous = self.cells.len().checked_sub(states);
        for state in 0..states {
            let (so_far, previous_state) = match previous {
                None => (u64::from(context.starts[state]), 0),
                Some(previous) => cheapest((0..states).map(|from| {
                    self.cells[previous + from].total + u64::from(context.moves[context.move_index(gap, from, state)])
                })),
            };
            let (cost, column) = match frame_and_is_loan(state) {
                (frame, false) => (u64::from(row[frame]), frame),
                (frame, true) => cheapest(row.iter().enumerate().map(|(column, cost)| {
                    let source = Cost::from(context.loans[context.loan_index(frame, column)]);
                    // Mixed words are all loans, so their costs are a loan's already.
                    let cost = if column == context.languages { *cost } else { cost::as_loan(*cost) };
                    u64::from(cost + if column == frame { RULED_OUT } else { source })
                })),
            };
            self.cells.push(Cell { total: so_far + cost, previous_state: previous_state as u8, column: column as u8 });
        }
        self.path.push(Choice { word, gap, frame: 0, column: 0 });
    }

    /// The best choice for each word that was pushed.
    pub(super) fn best_path(&mut self, context: &Context) -> &[Choice] {
        let mut next_state = None;
        for (choice, cells) in self.path.iter_mut().zip(self.cells.chunks_exact(context.states())).rev() {
            let state = next_state.unwrap_or_else(|| cheapest(cells.iter().map(|cell| cell.total)).1);
            (choice.frame, choice.column) = (frame_and_is_loan(state).0, usize::from(cells[state].column));
            next_state = Some(usize::from(cells[state].previous_state));
        }
        &self.path
    }
}

/// The lowest cost and its index. The first wins a tie.
fn cheapest(costs: impl Iterator<Item = u64>) -> (u64, usize) {
    costs.enumerate().fold((u64::MAX, 0), |best, (index, cost)| if cost < best.0 { (cost, index) } else { best })
}

impl Context<f64> {
    /// What to expect of any pair of languages, with the weight of about a hundred words for each state.
    pub(super) fn prior(languages: usize) -> Self {
        let [states, moves, loans] = Self::lengths(languages);
        let mut counts = Self { languages, starts: Vec::new(), moves: vec![0.0; moves], loans: vec![0.0; loans] };
        let other_frames = languages.saturating_sub(1) as f64;
        for from in 0..states {
            let (frame, is_loan) = frame_and_is_loan(from);
            counts.starts.push(if is_loan { 1.0 } else { 10.0 });
            for (gap, frame_changes) in [(Gap::None, 2.0), (Gap::Pause, 10.0)] {
                for to in 0..states {
                    let (next_frame, is_next_loan) = frame_and_is_loan(to);
                    let frame_count = if next_frame == frame { 100.0 } else { frame_changes / other_frames };
                    let loan_share = if is_loan && next_frame == frame { 0.3 } else { 0.08 };
                    let index = counts.move_index(gap, from, to);
                    counts.moves[index] = frame_count * if is_next_loan { loan_share } else { 1.0 - loan_share };
                }
            }
        }
        for (frame, sources) in counts.loans.chunks_exact_mut(languages + 1).enumerate() {
            sources.fill(10.0);
            (sources[frame], sources[languages]) = (0.0, 0.5);
        }
        counts
    }

    /// Adds a learned model, with the weight of `words` words for each state. Its languages are our first ones.
    pub(super) fn add_model(&mut self, model: &Context, words: f64) {
        let count = |cost: u8| words * cost::probability(cost);
        for from in 0..model.states() {
            self.starts[from] += count(model.starts[from]);
            for (gap, to) in (0..model.states()).flat_map(|to| [(Gap::None, to), (Gap::Pause, to)]) {
                let index = self.move_index(gap, from, to);
                self.moves[index] += count(model.moves[model.move_index(gap, from, to)]);
            }
        }
        for frame in 0..model.languages {
            for column in 0..=model.languages {
                let index = self.loan_index(frame, if column == model.languages { self.languages } else { column });
                self.loans[index] += count(model.loans[model.loan_index(frame, column)]);
            }
        }
    }

    /// Counts one sentence.
    pub(super) fn add_path(&mut self, path: &[Choice]) {
        if let Some(first) = path.first() {
            self.starts[first.state()] += 1.0;
        }
        for [before, after] in path.array_windows() {
            let index = self.move_index(after.gap, before.state(), after.state());
            self.moves[index] += 1.0;
        }
        for choice in path.iter().filter(|choice| choice.column != choice.frame) {
            let index = self.loan_index(choice.frame, choice.column);
            self.loans[index] += 1.0;
        }
    }

    /// The model that these counts estimate.
    pub(super) fn costs(&self) -> Context {
        let normalised = |counts: &[f64], row_length: usize| {
            let mut costs = vec![NEVER; counts.len()];
            for (costs, counts) in costs.chunks_mut(row_length).zip(counts.chunks(row_length)) {
                let total: f64 = counts.iter().sum();
                costs.iter_mut().zip(counts).for_each(|(cost, count)| *cost = cost::of(count / total));
            }
            costs
        };
        Context {
            languages: self.languages,
            starts: normalised(&self.starts, self.states()),
            moves: normalised(&self.moves, self.states()),
            loans: normalised(&self.loans, self.languages + 1),
        }
    }
}
