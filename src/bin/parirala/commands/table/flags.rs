//! The flags that choose a table's tags and pairs.

use std::path::Path;

use parirala::table::{Table, TagSet};
use parirala::table_views::Filter;
use parirala::{Name, Result};

use crate::choice::choice;
use crate::selection::SwitchArgs;

#[derive(clap::Args)]
pub struct TagArgs {
    /// The parts of speech to count or show
    #[arg(long, value_parser = choice::<TagSet>(), default_value = "as-given", ignore_case = true)]
    pub tags: TagSet,
}

impl TagArgs {
    /// Opens a table file, and folds its tags into the thesis's classes if they are asked for.
    pub fn open(&self, path: &Path, filter: &Filter) -> Result<Table> {
        filter.fold(Table::open(path)?, self.tags).map_err(|error| error.in_file(path.display()))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which pairs")]
pub struct FilterArgs {
    /// Only pairs whose first word has one of these languages
    #[arg(long, value_name = "LANG", value_delimiter = ',')]
    from: Vec<Name>,
    /// Only pairs whose second word has one of these languages
    #[arg(long, value_name = "LANG", value_delimiter = ',')]
    to: Vec<Name>,
    /// Only pairs with one of these parts of speech on either side
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    tag: Vec<Name>,
    /// Only pairs of two words that count and differ in language
    #[arg(long)]
    switches: bool,
    /// Only pairs that occur at least this often
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u64,
    #[command(flatten)]
    switch: SwitchArgs,
}

impl FilterArgs {
    pub fn filter(self) -> Filter {
        let Self { from, to, tag, switches, min_count, switch } = self;
        Filter { from, to, tag, switches: switches.then(|| switch.selection()), min_count }
    }
}
