//! Readers for the input formats.
