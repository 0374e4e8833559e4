//! What a table knows, or guesses, of how tightly a pair binds.

/// How a pair sits in trees, on average.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Binding {
    /// The binary logarithm of the size of the smallest phrase over both words.
    pub log_size: f64,
    /// The chance that a phrase ends with the left word.
    pub closes: f64,
    /// The chance that one starts with the right word.
    pub opens: f64,
}
