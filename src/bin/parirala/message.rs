//! The library's errors, in the command line's words.

use parirala::{Error, Remedy};

/// An error, with the flag that gets past it.
pub fn explained(error: &Error) -> String {
    error.remedy.map_or_else(|| error.to_string(), |remedy| format!("{error}; {}", hint(remedy)))
}

fn hint(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::OtherGrammar => "name another with --grammar",
    }
}
