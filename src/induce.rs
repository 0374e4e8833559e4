//! Trees from tags alone.
