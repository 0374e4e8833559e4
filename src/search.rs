//! Tree patterns.
