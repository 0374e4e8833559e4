//! The library's errors, in the command line's words.

use parirala::{Error, Remedy};

/// An error, with the flag that gets past it.
pub fn explained(error: &Error) -> String {
    printable(&error.remedy.map_or_else(|| error.to_string(), |remedy| format!("{error}; {}", hint(remedy))))
}

/// Lines that may quote a word, a cell or a file's name, none of which may steer the terminal.
pub fn printable(lines: &str) -> String {
    lines.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}")
}

fn hint(remedy: Remedy) -> String {
    match remedy {
        Remedy::OtherGrammar => "name another with --grammar".into(),
        Remedy::BorrowTagger => "learn it from tagged trees too, or with --borrow-tagger".into(),
        Remedy::NameUnmarked => "name their language, as in --rename _=kpv".into(),
        Remedy::Column => "name the column of texts with --column".into(),
        Remedy::Undetermined => {
            "name one that knows them with --grammar, or count only the rest with --allow-und".into()
        }
        Remedy::Resample => "name smaller parts, as in --resample speaker or --resample sentence".into(),
        Remedy::Languages => "name the languages to count with --languages".into(),
        Remedy::Letters => "name the letters of both languages, as in --languages T,E".into(),
        Remedy::UnitTags => "name one with --unit-tags".into(),
        Remedy::SystemClasses => "if the tags are not UPOS, name them with --classes".into(),
        Remedy::TagSet => "count the same tags in both, with the same --tags".into(),
        Remedy::NoHeader => "name the column of texts with --column, or add --no-header".into(),
        Remedy::Paragraphs => "add --input-format paragraphs if they are, or --input-format text if not".into(),
        Remedy::Tier => "name those that are speech with --tier".into(),
        Remedy::Sheet => "pick one with --sheet".into(),
        Remedy::Encoding(name) => format!("name the encoding, as in --encoding {name}"),
        Remedy::InputFormat(name) => format!("name its format, as in --input-format {name}"),
        Remedy::OutputFormat(name) => format!("try --format {name}"),
    }
}
