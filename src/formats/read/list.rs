//! Small tables that may have no header, such as lexicons and word lists.

use std::path::Path;

use super::bytes::Source;
use super::detect::detect;
use super::options::Options;
use super::rows::{Row, Rows, unnamed_rows};
use crate::{Name, Result};

/// All the rows of a CSV, TSV, xlsx or JSON Lines file, each with its line. The keys of JSON make the first row.
pub(crate) struct List(pub Vec<(u64, Vec<Name>)>);

impl List {
    pub(crate) fn open(path: &Path, options: &Options) -> Result<Self> {
        Self::read(Source::open(path)?, options).map_err(|error| error.in_file(path.display()))
    }

    fn read(source: Source, options: &Options) -> Result<Self> {
        let (format, content) = detect(source, &Options { no_header: true, ..options.clone() })?;
        if !format.is_json() {
            let cells = |row: Row| (row.line, row.cells.iter().map(|cell| cell.text().trim().into()).collect());
            return unnamed_rows(content, format, options)?.map(|row| row.map(cells)).collect::<Result<_>>().map(Self);
        }
        let Rows { header, rows, .. } = Rows::new(content, format, options)?;
        let cells = |row: Row| (row.line, header.iter().map(|name| row.text(name).trim().into()).collect());
        std::iter::once(Ok((0, header.clone()))).chain(rows.map(|row| row.map(cells))).collect::<Result<_>>().map(Self)
    }

    /// Takes out the header, if one of the first rows is one, with the title above it and its repeats in joined files.
    pub(crate) fn take_header(&mut self, is_header: impl Fn(&[Name]) -> bool) -> Option<Vec<Name>> {
        const MOST_TITLE_ROWS: usize = 10;
        let at = self.0.iter().take(MOST_TITLE_ROWS).position(|(_, cells)| is_header(cells))?;
        let (_, header) = self.0.drain(..=at).next_back()?;
        self.0.retain(|(_, cells)| *cells != header);
        Some(header)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_with_no_header_gives_every_row() {
        let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
        std::fs::write(&file, "jeep;tl\n\nkilig;tl;NOUN\n").unwrap();
        let List(rows) = List::open(file.path(), &Options::default()).unwrap();
        assert_eq!(rows.iter().map(|(_, cells)| cells.len()).collect::<Vec<_>>(), [2, 3]);
    }
}
