//! What is done with sentences once they are read or parsed.

mod bootstrap;
pub mod corpus;
pub mod corrections;
pub mod report;
pub mod rules;
pub mod score;
pub mod search;
pub mod switching;
pub mod table_views;
