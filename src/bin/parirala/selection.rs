//! The flags that say which words count, and so what a switch is.

use parirala::Name;
use parirala::sentence::switch::{Mixed, Names, Selection};

use crate::choice::choice;

const HEADING: &str = "Which words count";

// For every command that finds switches.
#[derive(clap::Args)]
pub struct SwitchArgs {
    /// What to do with proper names
    #[arg(long, value_parser = choice::<Names>(), default_value = "skip", help_heading = HEADING)]
    names: Names,
    /// What to do with words that switch inside, such as `nag-drive`
    #[arg(long, value_parser = choice::<Mixed>(), default_value = "skip", help_heading = HEADING)]
    mixed: Mixed,
}

// The same, for the commands that can also leave languages out.
#[derive(clap::Args)]
pub struct SelectionArgs {
    /// The languages to count, such as en,tl [default: all]
    #[arg(long, value_name = "LANG", value_delimiter = ',', help_heading = HEADING)]
    pub languages: Vec<Name>,
    #[command(flatten)]
    switch: SwitchArgs,
}

impl SwitchArgs {
    pub fn selection(&self) -> Selection {
        Selection { languages: Vec::new(), names: self.names, mixed: self.mixed }
    }
}

impl SelectionArgs {
    pub fn selection(&self) -> Selection {
        Selection { languages: self.languages.clone(), ..self.switch.selection() }
    }
}
