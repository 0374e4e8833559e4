//! How `metrics`, `matrix` and `switches` print their results.

use std::io::Write;
use std::path::PathBuf;

use indexmap::IndexMap;
use parirala::Result;
use parirala::read::cell_text;
use parirala::switching::Section;
use parirala::write::{ResultFormat, csv_row};
use serde::Serialize;
use serde_json::Value;

use crate::output::{FormatArgs, Output};

#[derive(clap::Args)]
pub struct PrinterArgs {
    #[command(flatten)]
    output: FormatArgs,
}

impl PrinterArgs {
    pub fn open<'p>(&self, inputs: impl IntoIterator<Item = &'p PathBuf>) -> Result<Printer> {
        Ok(Printer { format: self.output.format()?, output: self.output.open(inputs)?, is_empty: true })
    }
}

pub struct Printer {
    format: ResultFormat,
    output: Output,
    is_empty: bool,
}

/// A row of results, after the record that it comes from.
#[derive(Serialize)]
pub struct InRecord<T> {
    pub record: u64,
    #[serde(flatten)]
    pub row: T,
}

impl Printer {
    pub fn is_for_people(&self) -> bool {
        self.format == ResultFormat::Text
    }

    /// Prints a whole result: `value` as JSON, or else its tables.
    pub fn result(&mut self, value: &impl Serialize, sections: &[Section]) -> Result<()> {
        if self.format == ResultFormat::Json {
            return self.row(value);
        }
        for section in sections {
            let gap = if std::mem::take(&mut self.is_empty) { "" } else { "\n" };
            let table = if self.format == ResultFormat::Csv { section.sheet.to_csv() } else { section.to_string() };
            write!(self.output, "{gap}{table}")?;
        }
        Ok(())
    }

    /// Prints one of many rows with the same fields. Text has tabs between them, so that it need not wait for the widest.
    pub fn row(&mut self, row: &impl Serialize) -> Result<()> {
        let row = serde_json::to_value(row).map_err(std::io::Error::from)?;
        if self.format == ResultFormat::Json {
            return Ok(writeln!(self.output, "{row}")?);
        }
        let mut cells = IndexMap::new();
        flatten(String::new(), &row, &mut cells);
        if std::mem::take(&mut self.is_empty) {
            self.line(cells.keys().cloned())?;
        }
        let is_text = self.is_for_people();
        self.line(cells.values().map(|value| match value {
            Value::Null if is_text => "-".to_owned(),
            Value::Number(number) if is_text && number.is_f64() => {
                format!("{:.3}", number.as_f64().unwrap_or_default())
            }
            value => cell_text(value).into_owned(),
        }))
    }

    fn line(&mut self, cells: impl Iterator<Item = String>) -> Result<()> {
        let mut line = String::new();
        if self.format == ResultFormat::Csv {
            csv_row(cells, &mut line);
        } else {
            line = cells.map(|cell| cell.replace(char::is_control, " ")).collect::<Vec<_>>().join("\t") + "\n";
        }
        Ok(self.output.write_all(line.as_bytes())?)
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish()
    }
}

/// Collects the single values of nested objects, under names such as `both_2025.across`. Lists are for JSON only.
fn flatten<'v>(name: String, value: &'v Value, cells: &mut IndexMap<String, &'v Value>) {
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                flatten(if name.is_empty() { key.clone() } else { format!("{name}.{key}") }, field, cells);
            }
        }
        Value::Array(_) => {}
        single => _ = cells.insert(name, single),
    }
}
