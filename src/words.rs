//! Sentences and words from raw text.
