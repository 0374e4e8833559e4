//! Where and how a corpus switches.
