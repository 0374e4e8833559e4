//! The input's other columns, in a table that has columns of its own.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};

use crate::Name;
use crate::formats::columns::cell_text;
use crate::formats::escape::push_json;
use crate::sentence::Origin;

/// The last column. It holds, as JSON, any carried column that the first record didn't have.
const LEFTOVERS: &str = "other_columns";

/// The carried columns of a CSV file, which are fixed by its first record.
#[derive(Debug, Default)]
pub(crate) struct Carried(IndexSet<Name>);

impl Carried {
    pub(crate) fn of(first: &Origin) -> Self {
        let columns = first.columns.as_deref().unwrap_or_default();
        Self(columns.iter().map(|(name, _)| name.clone()).filter(|name| name != LEFTOVERS).collect())
    }

    /// The whole header of a file with these `own` columns.
    pub(crate) fn header(&self, own: &[&str]) -> impl Iterator<Item = Name> {
        header(own, self.0.iter()).chain([LEFTOVERS.into()])
    }

    /// The cells that follow a row's own.
    pub(crate) fn cells(&self, origin: &Origin) -> Vec<Name> {
        let columns = origin.columns.as_deref().unwrap_or_default();
        // Nearly every record has the columns of the first.
        if self.0.iter().eq(columns.iter().map(|(name, _)| name)) {
            return columns.iter().map(|(_, value)| cell_text(value).into()).chain([Name::default()]).collect();
        }
        let mut values: IndexMap<&Name, &Value> = columns.iter().map(|(name, value)| (name, value)).collect();
        let cell = |name| values.swap_remove(name).map_or(Name::default(), |value| cell_text(value).into());
        let mut cells: Vec<Name> = self.0.iter().map(cell).collect();
        let leftovers: Map<String, Value> =
            values.into_iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        let mut json = String::new();
        if !leftovers.is_empty() {
            push_json(&leftovers.into(), &mut json);
        }
        cells.push(json.into());
        cells
    }
}

/// The `own` headings, then the carried ones, with `input_` before any that is taken.
pub(super) fn header<'c>(own: &[&str], carried: impl Iterator<Item = &'c Name> + Clone) -> impl Iterator<Item = Name> {
    let is_ours = move |name: &str| own.iter().any(|ours| ours.eq_ignore_ascii_case(name));
    let renamed = carried.clone().map(move |given| {
        let mut name = given.clone();
        while is_ours(&name) || (name != given && carried.clone().any(|other| *other == name)) {
            name.insert_str(0, "input_");
        }
        name
    });
    own.iter().copied().map(Name::from).chain(renamed)
}
