//! Adjacency counts.
