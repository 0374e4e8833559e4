//! A language for each word.
