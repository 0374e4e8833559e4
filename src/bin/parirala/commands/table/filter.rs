//! The flags that choose among a table's pairs.

use parirala::Name;
use parirala::table_views::Filter;

use crate::selection::SwitchArgs;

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
