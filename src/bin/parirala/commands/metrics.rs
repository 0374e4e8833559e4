//! `parirala metrics`.

pub(super) mod printer;

use std::process::ExitCode;

use parirala::switching::{
    Grouping, Groups, Measures, Section, SyntaxMeasures, SyntaxTally, Tally, Transcript, UnitMeasures, UnitTally,
    embedded_stretches, switch_points,
};
use parirala::{Name, Need, Parser, Result, Sentence};
use serde::Serialize;

use crate::input::InputArgs;
use crate::method::MethodArgs;
use crate::selection::SelectionArgs;
use printer::{InRecord, Printer, PrinterArgs};

/// Measure how much a text switches language, and where
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parirala metrics reviews.csv --column review --by speaker
  parirala metrics corpus.conllu --phrases
  parirala metrics transcript.xlsx --units")]
pub struct Args {
    /// Measure each group apart: a column such as `speaker`, or `sentence`, `record` or `file`
    #[arg(long, value_name = "GROUP")]
    by: Option<Grouping>,

    /// Add where the switches fall in the trees, against chance
    #[arg(long)]
    phrases: bool,

    /// List each switch or embedded stretch with its place in the tree, in place of the measures
    #[arg(long, value_name = "WHAT", conflicts_with_all = ["by", "phrases"])]
    list: Option<Listing>,

    /// Take each row or line as an intonation unit, and measure switching across and within the units
    #[arg(long, conflicts_with_all = ["phrases", "list"])]
    units: bool,

    /// With --units, the column of tags such as `SL` [default: `unit tags`, if there is one]
    #[arg(long, value_name = "COLUMN", requires = "units")]
    unit_tags: Option<Name>,

    /// With --units, the column of tags such as `SSSL` [default: `word tags`, if there is one]
    #[arg(long, value_name = "COLUMN", requires = "units")]
    word_tags: Option<Name>,

    #[command(flatten)]
    printer: PrinterArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    method: MethodArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Listing {
    /// The switches inside sentences, each with the phrase that it falls in
    Switches,
    /// The runs of words outside their sentence's commonest language
    Stretches,
}

/// What is printed for the corpus, or for one group.
#[derive(Serialize)]
struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    #[serde(flatten)]
    words: Option<Measures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phrases: Option<SyntaxMeasures>,
    #[serde(flatten)]
    units: Option<UnitMeasures>,
}

#[derive(Clone)]
struct Tallies {
    words: Option<Tally>,
    phrases: Option<SyntaxTally>,
    units: Option<UnitTally>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let parser = self.method.parser()?;
        let mut printer = self.printer.open(self.input.paths().iter().chain(self.method.files()))?;
        let status = match self.list {
            Some(listing) => self.list(listing, &parser, &mut printer)?,
            None => self.measure(parser, &mut printer)?,
        };
        printer.finish()?;
        Ok(status)
    }

    fn list(&self, listing: Listing, parser: &Parser, printer: &mut Printer) -> Result<ExitCode> {
        self.input.for_each(parser, Need::Tree, |sentence| {
            let record = sentence.origin.record;
            match listing {
                Listing::Switches => switch_points(&sentence, &self.selection.selection())
                    .iter()
                    .try_for_each(|row| printer.row(&InRecord { record, row })),
                Listing::Stretches => embedded_stretches(&sentence, &self.selection.selection())
                    .iter()
                    .try_for_each(|row| printer.row(&InRecord { record, row })),
            }
        })
    }

    fn measure(&self, parser: Parser, printer: &mut Printer) -> Result<ExitCode> {
        let parser = if self.units { parser.one_per_line(true) } else { parser };
        let mut corpus = Tallies {
            words: (!self.units).then(|| Tally::new(self.selection.selection())),
            phrases: self.phrases.then(|| SyntaxTally::new(self.selection.selection())),
            units: self.units.then(|| UnitTally::new(self.selection.selection())),
        };
        let mut groups = self.by.clone().map(|grouping| Groups::new(grouping, corpus.clone()));
        let mut transcript = Transcript::new(self.unit_tags.clone(), self.word_tags.clone());
        // A table for people waits for all its rows. The other formats print a group once it is finished.
        let is_streamed = !printer.is_for_people();

        let mut input = self.input.clone();
        input.flags.read.running_text |= self.units;
        let status = input.for_each(&parser, if self.phrases { Need::Tree } else { Need::Names }, |sentence| {
            let Some(groups) = &mut groups else { return corpus.add(&sentence, &mut transcript) };
            groups.of(&sentence).add(&sentence, &mut transcript)?;
            if is_streamed {
                groups.take_finished().try_for_each(|(name, group)| printer.row(&group.results(Some(name))))?;
            }
            Ok(())
        })?;

        if let Some([one, other]) = groups.as_ref().and_then(Groups::look_alikes) {
            eprintln!("parirala: `{one}` and `{other}` are measured apart; if they are one group, spell them alike");
        }
        let results: Vec<Results> = match groups {
            Some(groups) => groups.finish()?.map(|(name, group)| group.results(Some(name))).collect(),
            None => vec![corpus.results(None)],
        };
        if is_streamed {
            results.iter().try_for_each(|results| printer.row(results))?;
        } else {
            printer.result(&results, &self.sections(&results))?;
        }
        self.warn(&results, &transcript);
        Ok(status)
    }

    fn sections(&self, results: &[Results]) -> Vec<Section> {
        let mut sections = Vec::new();
        if let Some(grouping) = self.by.as_ref().filter(|_| !self.units) {
            let groups = results.iter().filter_map(|results| results.group.as_deref().zip(results.words.as_ref()));
            sections.push(Measures::compared(grouping.name(), groups));
        }
        for Results { group, words, phrases, units } in results {
            let words = words.iter().filter(|_| group.is_none()).flat_map(Measures::sections);
            let phrases = phrases.iter().flat_map(SyntaxMeasures::sections);
            for mut section in words.chain(phrases).chain(units.iter().flat_map(UnitMeasures::sections)) {
                if let Some(group) = group {
                    section.title = format!("{group}: {}", section.title);
                }
                sections.push(section);
            }
        }
        sections
    }

    /// Says what would otherwise pass for a result: a mistyped language, or a transcript's letters left out.
    fn warn(&self, results: &[Results], transcript: &Transcript) {
        if let [Results { group: None, words: Some(measures), .. }] = results {
            let occurs =
                |wanted: &Name| measures.languages.iter().any(|counts| counts.language.eq_ignore_ascii_case(wanted));
            for language in self.selection.languages.iter().filter(|language| !occurs(language)) {
                eprintln!("parirala: no word that counts has the language `{language}`");
            }
            measures.caution().iter().for_each(|caution| eprintln!("parirala: {caution}"));
        }
        if self.units && transcript.tagged_rows() == 0 {
            eprintln!("parirala: no column of unit tags (see --unit-tags), so the words' languages were used");
        }
        let dropped: Vec<_> =
            transcript.dropped_letters().iter().map(|(letter, times)| format!("{letter} ({times})")).collect();
        if !dropped.is_empty() {
            let dropped = dropped.join(", ");
            eprintln!("parirala: left out the tags {dropped}; if one is a language, name both, as in --languages T,E");
        }
    }
}

impl Tallies {
    fn add(&mut self, sentence: &Sentence, transcript: &mut Transcript) -> Result<()> {
        self.words.iter_mut().for_each(|tally| tally.add(sentence));
        self.phrases.iter_mut().for_each(|tally| tally.add(sentence));
        self.units.iter_mut().try_for_each(|tally| transcript.add(sentence, tally))
    }

    fn results(&self, group: Option<String>) -> Results {
        Results {
            group,
            words: self.words.as_ref().map(Tally::measures),
            phrases: self.phrases.as_ref().map(SyntaxTally::measures),
            units: self.units.as_ref().map(UnitTally::measures),
        }
    }
}
