//! What a person can choose from in a file, before it is read.

use std::io::Read;

use super::bytes::Source;
use super::detect::detect;
use super::options::{InputFormat, Options};
use super::rows::Rows;
use crate::Name;

/// The names that [`Options::column`] can take. A file that is no table has none, nor has one that can't be read.
pub fn columns(input: impl Read + Send + 'static, name: &str, options: &Options) -> Vec<Name> {
    use InputFormat::{Csv, Jsonl, Tsv, Xlsx};
    match detect(Source::new(input, name), options) {
        Ok((format @ (Csv | Tsv | Xlsx | Jsonl), content)) => {
            Rows::new(content, format, options).map(|rows| rows.header).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_table_has_columns() {
        let of = |file: &'static str, name| columns(file.as_bytes(), name, &Options::default());
        assert_eq!(of("id,before,after\n1,tara na,sige na\n", "a.csv"), ["id", "before", "after"]);
        assert_eq!(of("{\"id\": 1, \"post\": \"tara na\"}\n", "a.jsonl"), ["id", "post"]);
        assert!(of("Tara na sa mall.\n", "a.txt").is_empty());
    }
}
