//! The library's errors, in the page's words.

use parirala::{Error, Remedy};

/// An error, with the control that gets past it.
pub fn explained(error: &Error) -> String {
    error.remedy.and_then(hint).map_or_else(|| error.to_string(), |hint| format!("{error}; {hint}"))
}

fn hint(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::OtherGrammar | Remedy::Undetermined => "choose another grammar at the top of the page".into(),
        Remedy::Column => "pick the column of texts".into(),
        Remedy::NoHeader => "pick the column of texts, or tick “No header row”".into(),
        Remedy::Paragraphs => "set the format to paragraphs if they are, or to text if not".into(),
        Remedy::Tier => "name those that are speech under “Tiers”".into(),
        Remedy::Sheet => "name one under “Sheet”".into(),
        Remedy::Encoding(name) => format!("set the encoding, which may be {name}"),
        Remedy::InputFormat(name) => format!("set the format, which may be {name}"),
        Remedy::OutputFormat(name) => format!("try saving as {name}"),
        // The rest need settings that only the command line has.
        _ => return None,
    })
}

/// A fault in the page itself, and not in what the user gave it.
pub fn internal(cause: impl ToString) -> Error {
    Error::usage(cause.to_string())
}
