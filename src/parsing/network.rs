//! The learned part of a grammar: a small two-way LSTM in whole numbers, which tags words and scores spans and arcs.
//!
//! ```text
//! word ─▶ features ─▶ sum of their vectors ─▶ LSTM layers ─┬─▶ tag, language, start of a sentence
//!                                                          ├─▶ start and end vectors ─▶ span scores
//!                                                          └─▶ dependent and head vectors ─▶ arc scores
//! ```
//!
//! | Part | Design | Why |
//! |---|---|---|
//! | Word vector | The sum of vectors for the normal form, its affixes, its capitals and any given tag | Most word forms are rare. |
//! | Encoder | Two two-way layers, with the input and forget gates tied | Three gates in place of four, and every value stays within ±1. |
//! | Weights | Blocks of 4 inputs by 16 outputs, of which training may prune most | A block is one instruction, and a pruned one is none. |
//! | Span scorer | Does the span cross a phrase; if not, is it one; which label | The first orders the merges, about three scores a word. |
//! | Arc scorer | Is this the word's head; which relation | It runs only where heads are wanted. |
//!
//! Activations have 6 bits and weights 8, so sums fit in 16 bits. They wrap round past ±16, and a penalty in training
//! keeps them clear of that.

mod compiled;
mod encoder;
pub(crate) mod features;
mod lanes;
mod layer;
mod pairs;
mod reading;
mod readout;
pub(crate) mod simd;
pub(crate) mod weights;
mod word_vectors;

pub(crate) use compiled::Network;
pub(crate) use encoder::Encoder;
pub(crate) use reading::{Reading, calibrated, logistic};
