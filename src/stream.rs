//! Ordered work on many threads.
