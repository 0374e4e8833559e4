//! Writers for the output formats.
