//! A page about a corpus's switching.
