//! `parirala report`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parirala::report::{Figure, Report};
use parirala::write::ResultFormat;
use parirala::{Error, Need, Result};

use crate::corpus::{Corpus, CorpusArgs, CoverageArgs, GroupArgs, emit, emit_in};
use crate::method::MethodArgs;
use crate::output::OutputArgs;
use crate::selection::SelectionArgs;

/// Write one HTML page of measures, plots and example trees that works offline
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala report reviews.csv --column review -o report.html --plots figures")]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,

    /// Also write each plot and tree as an SVG file in this folder, in place of those of an earlier report
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,

    /// The page's title [default: from the files' names]
    #[arg(long)]
    title: Option<String>,

    #[command(flatten)]
    group: GroupArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    coverage: CoverageArgs,

    #[command(flatten)]
    corpus: CorpusArgs<MethodArgs>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.format_among(&[ResultFormat::Html])?;
        let (parser, output) = self.corpus.open(&self.output, &[])?;
        let mut report = Report::new(self.selection.selection(), self.group.by.clone());
        let corpus = Corpus::new(&self.corpus.input, parser, self.selection.selection(), self.coverage);
        let status = corpus.for_each(Need::TreeIfFit, |_| true, |sentence| report.add(sentence))?;
        let page = report.page(&self.title())?;
        if let Some(folder) = &self.plots {
            for Figure { name, svg, .. } in &page.figures {
                emit_in(folder, &format!("{name}.svg"), svg, &self.corpus.input.paths())?;
            }
            remove_earlier_figures(folder, &page.figures)?;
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

/// They would pass for figures of this corpus.
fn remove_earlier_figures(folder: &Path, figures: &[Figure]) -> Result<()> {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".svg")) else { continue };
        let is_absent = path.is_file() && figures.iter().all(|figure| figure.name != name);
        if is_absent && fs::read_to_string(&path).is_ok_and(|svg| Figure::is_one(name, &svg)) {
            fs::remove_file(&path).map_err(|error| Error::from(error).in_file(path.display()))?;
        }
    }
    Ok(())
}
