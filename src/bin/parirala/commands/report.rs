//! `parirala report`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::report::{Figure, Report};
use parirala::write::ResultFormat;
use parirala::{Need, Result};

use crate::corpus::{CorpusArgs, emit, emit_in};
use crate::method::MethodArgs;
use crate::output::OutputArgs;
use crate::selection::SelectionArgs;

/// Write one HTML page of measures, plots and example trees that works offline
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala report reviews.csv --column review -o report.html --plots figures")]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,

    /// Also write each plot and tree as an SVG file in this folder
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,

    /// The page's title [default: from the files' names]
    #[arg(long)]
    title: Option<String>,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    corpus: CorpusArgs<MethodArgs>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.format_among(&[ResultFormat::Html])?;
        let (parser, output) = self.corpus.open(&self.output, &[])?;
        let mut report = Report::new(self.selection.selection());
        let status = self.corpus.input.for_each(&parser, Need::TreeIfFit, |sentence| report.add(&sentence))?;
        let page = report.page(&self.title());
        if let Some(folder) = &self.plots {
            for Figure { name, svg, .. } in &page.figures {
                emit_in(folder, &format!("{name}.svg"), svg, &self.corpus.input.paths())?;
            }
        }
        emit(output, &page.html).map(|_| status)
    }

    /// Names the files without their folders, which a reader of the page has no use for.
    fn title(&self) -> String {
        let names: Vec<_> =
            self.corpus.input.files.iter().filter_map(|path| path.file_name()).map(|name| name.display()).collect();
        self.title.clone().unwrap_or_else(|| match names.as_slice() {
            [] => "Code-switching".to_owned(),
            [name] => format!("Code-switching in {name}"),
            several => format!("Code-switching in {} files", several.len()),
        })
    }
}
