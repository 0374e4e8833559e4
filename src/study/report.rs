//! One self-contained HTML page on how a corpus switches, with plots that also stand alone as SVG.

mod axes;
mod examples;
mod figures;
mod groups;
mod masking;
mod page;
mod plots;
mod timeline;

pub use figures::Figure;
pub use page::Page;

use crate::formats::draw::Palette;
use crate::parsing::table::Table;
use crate::sentence::switch::TextEnds;
use crate::study::switching::{
    Clause, Grouping, Groups, MatrixTally, Measures, Mixed, Names, SYSTEM_CLASSES, Selection, SyntaxMeasures,
    SyntaxTally, Tally,
};
use crate::{Name, Result, Sentence};
use axes::with_commas;
use examples::Examples;
use page::Writer;
use timeline::Timeline;

/// As many as the palette keeps apart.
const MOST_LANGUAGES: usize = 6;

/// Takes sentences in order and gives their [`Page`]. What it keeps grows only with the number of groups.
#[derive(Debug, Clone)]
pub struct Report {
    selection: Selection,
    words: Tally,
    groups: Groups<Tally>,
    /// Whether the groups were asked for. Otherwise they are the speakers, if there are several.
    is_grouped: bool,
    text_ends: TextEnds,
    syntax: SyntaxTally,
    matrix: MatrixTally,
    table: Table,
    timeline: Timeline,
    examples: Examples,
}

impl Report {
    /// An empty report on the words that `selection` counts. It compares the groups of `by`, or else any speakers.
    pub fn new(selection: Selection, by: Option<Grouping>) -> Self {
        Self {
            words: Tally::new(selection.clone()),
            is_grouped: by.is_some(),
            groups: Groups::new(by.unwrap_or(Grouping::Column("speaker".into())), Tally::new(selection.clone())),
            text_ends: TextEnds::default(),
            syntax: SyntaxTally::new(selection.clone()),
            matrix: MatrixTally::new(SYSTEM_CLASSES.map(Name::from).into()),
            table: Table::default(),
            timeline: Timeline::default(),
            examples: Examples::default(),
            selection,
        }
    }

    /// Counts the next sentence. The parts of the page that need tags or a tree use those that have them.
    pub fn add(&mut self, sentence: &Sentence) -> Result<()> {
        if sentence.words.iter().any(|word| word.pos.is_some()) {
            self.table.add(sentence)?;
        }
        self.words.add(sentence);
        self.syntax.add(sentence);
        self.matrix.add(&Clause::whole(sentence, &self.selection));
        let group = self.groups.index_of(sentence);
        self.groups.open[group].add(sentence);
        self.timeline.is_after_text |= self.text_ends.is_before(sentence);
        self.selection.runs(&sentence.words).iter().for_each(|run| self.timeline.add(run.language, group, run.length));
        self.examples.add(sentence, &self.selection);
        Ok(())
    }

    /// The adjacency table of the sentences so far.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Their word-level measures, as the page has them.
    pub fn measures(&self) -> Vec<crate::Sheet> {
        self.words.measures().sheets()
    }

    /// The page for the sentences so far.
    pub fn page(&self, title: &str) -> Result<Page> {
        if self.is_grouped {
            self.groups.check_column()?;
        }
        let (measures, syntax) = (self.words.measures(), self.syntax.measures());
        let mut palette = Palette::default();
        let languages = measures.languages.iter().take(MOST_LANGUAGES).map(|counts| counts.language.as_str());
        let series: Vec<_> = languages.map(|language| (language, palette.colour(language))).collect();

        let mut page = Writer::new(title);
        page.paragraph(&summary(&measures, &self.selection));
        page.heading("Measures");
        page.paragraph("A span is a longest run of words in one language, across the sentence ends of a text.");
        measures.caution().iter().for_each(|caution| page.paragraph(&format!("Note that {}.", caution.cause)));
        page.tables(measures.sheets());
        if self.is_grouped || self.groups.open.len() > 1 {
            groups::write(&self.groups, &self.timeline, &series, &mut page);
        }
        page.part("Switching over time", figures::of_spans(&measures, &self.timeline, &series));

        page.heading("Switches in the tree");
        page.paragraph(&syntax_summary(&syntax, &measures));
        page.figures(figures::of_syntax(&syntax));
        if syntax.switches > 0 {
            page.tables(syntax.sheets());
        }

        page.heading("Matrix language");
        page.paragraph(
            "The language that gives a mixed sentence its grammar. By the singleton principle it is the only one with \
         two adjacent words; by the system morpheme principle, the only one with a determiner, auxiliary, \
         conjunction or pronoun (by their UPOS tags). Coverage is the share of sentences that a method decides. \
         MCC is Matthews's correlation, with “undecided” as one more answer.",
        );
        page.tables(self.matrix.summary().sheets("sentences"));
        page.part("Adjacency table", figures::of_table(&self.table, &series));
        page.part("Example trees", figures::of_examples(&self.examples, &mut palette));
        Ok(page.finish())
    }
}

fn summary(measures: &Measures, selection: &Selection) -> String {
    let names = match selection.names {
        Names::Skip => "Words tagged as names are left out",
        Names::Keep => "Names count as words of their language",
    };
    let mixed = match selection.mixed {
        Mixed::Skip => "are left out",
        Mixed::Keep => "count as a language of their own",
        Mixed::Split => "count as their parts",
    };
    let [words, sentences, mixed_sentences] =
        [measures.words, measures.sentences, measures.mixed_sentences].map(with_commas);
    format!(
        "{words} words in {sentences} sentences, of which {mixed_sentences} mix languages. Punctuation, numbers and \
         emoji belong to no language. {names}; words that switch inside {mixed}. Any languages, tags and trees that \
         the input lacked are a model's predictions."
    )
}

fn syntax_summary(syntax: &SyntaxMeasures, measures: &Measures) -> String {
    if measures.mixed_sentences == 0 {
        return "No sentence switches language.".to_owned();
    }
    if syntax.switches == 0 {
        return "The input has no trees for its mixed sentences, and the grammar is not for their languages or tags."
            .to_owned();
    }
    let [switches, at_edges, sentences] =
        [syntax.switches, syntax.switches_at_edges, syntax.sentences].map(with_commas);
    format!(
        "Of the {switches} switches inside the {sentences} sentences with a tree, {at_edges} fall where a phrase ends \
         or starts. Chance gives every gap between two words the same rate. The ratio is switches over those by \
         chance, and z is their difference in standard deviations."
    )
}
