//! Phrase rules with their counts.
