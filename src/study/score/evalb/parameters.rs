//! EVALB's parameter file.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use crate::{Error, Name, Result};

/// Far more than any parameter file holds, so that a wrong file is refused at once.
const MOST_BYTES: u64 = 1 << 20;

/// The settings of a `.prm` file. The default is EVALB's with no file.
#[derive(Debug, Clone)]
pub struct Parameters {
    pub(super) max_errors: u64,
    pub(super) cutoff_length: u64,
    pub(super) labelled: bool,
    deleted: Vec<Name>,
    deleted_for_length: Vec<Name>,
    quote_labels: Vec<Name>,
    equal_labels: Vec<[Name; 2]>,
    equal_words: Vec<[Name; 2]>,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            max_errors: 10,
            cutoff_length: 40,
            labelled: true,
            deleted: Vec::new(),
            deleted_for_length: Vec::new(),
            quote_labels: Vec::new(),
            equal_labels: Vec::new(),
            equal_words: Vec::new(),
        }
    }
}

impl Parameters {
    /// Reads a parameter file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let input = File::open(path).and_then(|file| crate::formats::read::decoded(file, None));
        input.map_err(Error::from).and_then(Self::read).map_err(|error| error.in_file(path.display()))
    }

    /// Reads the text of a parameter file. A line that EVALB would not understand is an error.
    fn read(input: impl BufRead) -> Result<Self> {
        let mut parameters = Self::default();
        let mut input = input.take(MOST_BYTES);
        for (number, line) in (1..).zip(input.by_ref().lines()) {
            // Some editors end a line with a carriage return alone.
            let set = |line: String| line.split('\r').try_for_each(|line| parameters.set(line));
            line.map_err(Error::from).and_then(set).map_err(|error| error.at_line(number))?;
        }
        if input.limit() == 0 {
            return Err(Error::too_large("a parameter file may have at most 1 MiB"));
        }
        Ok(parameters)
    }

    fn set(&mut self, line: &str) -> Result<()> {
        let mut fields = line.split_whitespace();
        let Some(keyword) = fields.next().filter(|keyword| !keyword.starts_with('#')) else { return Ok(()) };
        let values: Vec<&str> = fields.collect();
        let needs = |what: &str| Error::malformed(format!("{keyword} needs {what}"));
        // As in EVALB, anything after a number is a remark.
        let number =
            || values.first().and_then(|value| value.parse::<u64>().ok()).ok_or_else(|| needs("a whole number"));
        let label = || if let [label] = values[..] { Ok(label.into()) } else { Err(needs("one label")) };
        let pair = || if let [a, b] = values[..] { Ok([a.into(), b.into()]) } else { Err(needs("two values")) };
        match keyword.to_ascii_uppercase().as_str() {
            "DEBUG" => _ = number()?,
            "MAX_ERROR" => self.max_errors = number()?,
            "CUTOFF_LEN" => self.cutoff_length = number()?,
            "LABELED" => self.labelled = number()? != 0,
            "DELETE_LABEL" => self.deleted.push(label()?),
            "DELETE_LABEL_FOR_LENGTH" => self.deleted_for_length.push(label()?),
            "QUOTE_LABEL" => self.quote_labels.push(label()?),
            "EQ_LABEL" => self.equal_labels.push(pair()?),
            "EQ_WORD" => self.equal_words.push(pair()?),
            _ => return Err(Error::malformed(format!("{:?} is not an EVALB parameter", format!("{keyword:.40}")))),
        }
        Ok(())
    }

    pub(super) fn deletes_word(&self, tag: &str) -> bool {
        self.deleted.iter().any(|deleted| deleted == tag)
    }

    pub(super) fn deletes_phrase(&self, label: &str) -> bool {
        self.deleted.iter().any(|deleted| self.same_label(deleted, label))
    }

    pub(super) fn is_deleted_for_length(&self, tag: &str) -> bool {
        self.deleted_for_length.iter().any(|deleted| deleted == tag)
    }

    pub(super) fn is_quote(&self, tag: &str, form: &str) -> bool {
        matches!(form, "'" | "\"" | "/") && self.quote_labels.iter().any(|label| label == tag)
    }

    pub(super) fn same_label(&self, a: &str, b: &str) -> bool {
        are_equal(a, b, &self.equal_labels)
    }

    pub(super) fn same_word(&self, a: &str, b: &str) -> bool {
        are_equal(a, b, &self.equal_words)
    }
}

fn are_equal(a: &str, b: &str, pairs: &[[Name; 2]]) -> bool {
    a == b || pairs.iter().any(|pair| *pair == [a, b] || *pair == [b, a])
}
