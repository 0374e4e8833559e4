//! The learned part of a grammar: a small two-way LSTM in whole numbers, which tags words and scores spans and arcs.
//!
//! ```text
//! word ─▶ features ─▶ sum of their vectors ─▶ recurrent layers ─▶ readout ─▶ tag, language, sentence start
//!                                                                    └─▶ start and end vectors ─▶ span scores
//!                                                                    └─▶ dependent and head vectors ─▶ arc scores
//! ```

mod compiled;
mod encoder;
pub mod features;
mod layer;
mod pairs;
mod reading;
pub mod simd;
pub mod steps;
pub mod weights;

pub use compiled::Network;
pub use encoder::Encoder;
pub use reading::{Reading, Readout, calibrated, logistic};
