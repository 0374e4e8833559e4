//! `parirala report`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parirala::report::{Figure, Report};
use parirala::write::ResultFormat;
use parirala::{Error, Need, Result};

use crate::input::InputArgs;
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
    input: InputArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    method: MethodArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let inputs: Vec<PathBuf> = self.input.paths().into_iter().chain(self.method.files().cloned()).collect();
        self.output.format_among(&[ResultFormat::Html])?;
        let mut output = self.output.open(&inputs)?;
        let mut report = Report::new(self.selection.selection());
        let status = self.input.for_each(&self.method.parser()?, Need::TreeIfFit, |sentence| report.add(&sentence))?;
        let page = report.page(&self.title());
        if let Some(folder) = &self.plots {
            write_plots(folder, &page.figures, &inputs)?;
        }
        output.write_all(page.html.as_bytes())?;
        output.finish()?;
        Ok(status)
    }

    /// Names the files without their folders, which a reader of the page has no use for.
    fn title(&self) -> String {
        let names: Vec<_> =
            self.input.files.iter().filter_map(|path| path.file_name()).map(|name| name.display()).collect();
        self.title.clone().unwrap_or_else(|| match names.as_slice() {
            [] => "Code-switching".to_owned(),
            [name] => format!("Code-switching in {name}"),
            several => format!("Code-switching in {} files", several.len()),
        })
    }
}

fn write_plots(folder: &Path, figures: &[Figure], inputs: &[PathBuf]) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
    for Figure { name, svg, .. } in figures {
        let mut file = OutputArgs { output: Some(folder.join(format!("{name}.svg"))) }.open(inputs)?;
        file.write_all(svg.as_bytes())?;
        file.finish()?;
    }
    Ok(())
}
