//! The merge loop, and the methods that drive it.
