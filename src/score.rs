//! Parses against gold.
