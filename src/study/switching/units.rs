//! Switching across and within intonation units, after Pattichis.
//!
//! Her two publications count lone items differently, and both ways are here.

mod counters;
mod measures;
mod sheets;
mod transcript;

pub use transcript::Units;
