//! Reading, writing and converting.

mod common;

mod formats {
    mod column_files;
    mod convert;
    mod derived_trees;
    mod detection;
    mod helpers;
    mod limits;
    mod round_trips;
    mod safe_output;
    mod spreadsheets;
    mod text_files;
    mod transcripts;
    mod tree_files;
    mod writers;
}
