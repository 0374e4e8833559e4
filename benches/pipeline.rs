//! Words a second on one thread: each stage, each method, each sentence length, and each format in and out.
//!
//! `BENCH_TEXT=file.txt cargo bench` times a file of your own, a sentence a line. Without it the sample corpus is
//! repeated, which flatters the caches. `cargo bench -- output` runs one group.

use std::io::Cursor;
use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::ItemsCount;
use parirala::bracket::Threshold;
use parirala::read::{self, Reader};
use parirala::score::Scorer;
use parirala::search::{Pattern, Searcher};
use parirala::switching::{Selection, Tally};
use parirala::table::{Table, TagSet};
use parirala::write::{self, Writer};
use parirala::{Brackets, Need, Options, Parser, Sentence, stream};
use strum::VariantArray;

const WORDS: usize = 60_000;

static TEXT: LazyLock<String> = LazyLock::new(|| {
    let text = std::fs::read_to_string(std::env::var("BENCH_TEXT").unwrap_or("corpora/taglish.txt".into())).unwrap();
    let mut words = 0;
    let has_room = |line: &&str| {
        words += line.split_whitespace().count();
        words <= WORDS
    };
    text.lines().cycle().take_while(has_room).flat_map(|line| [line, "\n"]).collect()
});

static PARSED: LazyLock<Vec<Sentence>> = LazyLock::new(|| {
    let mut parsed = Vec::new();
    run(TEXT.as_bytes(), read::InputFormat::Text, Brackets::Grammar, Need::Tree, |sentence| parsed.push(sentence));
    parsed
});

fn main() {
    divan::Divan::default().sample_count(7).counter(ItemsCount::new(WORDS)).config_with_args().main();
}

/// Reads and parses as the command line does, with cold caches.
fn run(input: &[u8], format: read::InputFormat, brackets: Brackets, need: Need, mut sink: impl FnMut(Sentence)) {
    let options = read::Options { format: Some(format), skip_trees: true, ..read::Options::default() };
    let mut worker = Parser::new(Options { brackets, one_per_line: true, ..Options::default() }).unwrap().worker();
    for batch in stream::batches(Reader::new(Cursor::new(input.to_vec()), "input", &options).unwrap()) {
        worker.complete(batch, need).into_iter().map(Result::unwrap).for_each(&mut sink);
    }
}

fn written(format: write::Format) -> Vec<u8> {
    let (mut writer, mut text) = (Writer::new(format), String::new());
    PARSED.iter().for_each(|sentence| writer.write(sentence, &mut text).unwrap());
    text.into()
}

/// Raw text, through each stage and all before it.
#[divan::bench(args = [Need::Words, Need::Languages, Need::Tags, Need::Tree])]
fn stage(bencher: Bencher, need: Need) {
    let text = TEXT.as_bytes();
    bencher.bench(|| run(text, read::InputFormat::Text, Brackets::Grammar, need, drop));
}

/// Tagged words to trees.
#[divan::bench(args = [Brackets::Grammar, Brackets::Table, Brackets::Thesis(Threshold::Count(29))])]
fn method(bencher: Bencher, brackets: Brackets) {
    let tagged = written(write::Format::Tagged);
    bencher.bench(|| run(&tagged, read::InputFormat::Tagged, brackets, Need::Tree, drop));
}

/// The same words, cut into sentences of one length.
#[divan::bench(args = [3, 20, 100, 30_000])]
fn sentence_length(bencher: Bencher, length: usize) {
    let text: String =
        TEXT.split_whitespace().collect::<Vec<_>>().chunks(length).map(|words| words.join(" ") + "\n").collect();
    bencher.bench(|| run(text.as_bytes(), read::InputFormat::Text, Brackets::Grammar, Need::Tree, drop));
}

/// Each input format, parsed afresh.
#[divan::bench(args = read::InputFormat::VARIANTS)]
fn input(bencher: Bencher, &format: &read::InputFormat) {
    let rows = |header: &str, row: fn(&str) -> String| {
        TEXT.lines().map(row).fold(header.to_owned(), |all, row| all + &row + "\n").into()
    };
    let bytes: Vec<u8> = match format {
        read::InputFormat::Csv | read::InputFormat::Tsv => {
            rows("text\n", |line| format!("\"{}\"", line.replace('"', "\"\"")))
        }
        read::InputFormat::Jsonl => rows("", |line| serde_json::json!({ "text": line }).to_string()),
        read::InputFormat::Xlsx => {
            let mut workbook = rust_xlsxwriter::Workbook::new();
            workbook.add_worksheet().write_column(0, 0, ["text"].into_iter().chain(TEXT.lines())).unwrap();
            workbook.save_to_buffer().unwrap()
        }
        read::InputFormat::Paragraphs => rows("", |line| format!("{line}\n")),
        read::InputFormat::Turns => rows("", |line| format!("Ana: {line}")),
        read::InputFormat::Subtitles => rows("", |line| format!("00:01.000 --> 00:02.000\n{line}\n")),
        read::InputFormat::Chat => {
            rows("@Languages:\ttl, en\n", |line| format!("*A:\t{}", line.replace(['[', ']', '<', '>'], "")))
        }
        read::InputFormat::Praat => {
            let header = "\"ooTextFile\" \"TextGrid\" \"IntervalTier\" \"Ana\" 0 1 0\n";
            rows(header, |line| format!("0 1 \"{}\"", line.replace('"', "\"\"")))
        }
        read::InputFormat::Elan => {
            let header = r#"<ANNOTATION_DOCUMENT><TIME_SLOT TIME_SLOT_ID="t"/><TIER TIER_ID="Ana">"#;
            let annotations: Vec<u8> = rows(header, |line| {
                let open = r#"<ALIGNABLE_ANNOTATION TIME_SLOT_REF1="t" TIME_SLOT_REF2="t"><ANNOTATION_VALUE>"#;
                format!("{open}<![CDATA[{line}]]></ANNOTATION_VALUE></ALIGNABLE_ANNOTATION>")
            });
            [&annotations[..], b"</TIER></ANNOTATION_DOCUMENT>"].concat()
        }
        _ => {
            written(*write::Format::VARIANTS.iter().find(|same| format!("{same:?}") == format!("{format:?}")).unwrap())
        }
    };
    bencher.bench(|| run(&bytes, format, Brackets::Grammar, Need::NewTree, drop));
}

/// Raw text to each output format.
#[divan::bench(args = write::Format::VARIANTS)]
fn output(bencher: Bencher, &format: &write::Format) {
    let input = TEXT.as_bytes();
    bencher.bench(|| {
        let (mut writer, mut text) = (Writer::new(format), String::new());
        run(input, read::InputFormat::Text, Brackets::Grammar, Need::Tree, |sentence| {
            text.clear();
            // One picture holds only so many trees.
            if writer.write(&sentence, &mut text).is_err() {
                writer = Writer::new(format);
            }
        });
    });
}

/// What is done with trees, without reading them.
#[divan::bench(args = ["table", "metrics", "score", "search"])]
fn analysis(bencher: Bencher, job: &str) {
    let (parsed, pattern) = (&*PARSED, "PP < NP".parse::<Pattern>().unwrap());
    let (mut table, mut tally) = (Table::new(TagSet::AsGiven), Tally::new(Selection::default()));
    let (mut scorer, mut searcher) = (Scorer::default(), Searcher::new(&pattern));
    bencher.bench_local(|| {
        for sentence in parsed {
            match job {
                "table" => table.add(sentence).unwrap(),
                "metrics" => tally.add(sentence),
                "score" => _ = scorer.add(sentence, sentence),
                _ => _ = divan::black_box(searcher.find(sentence).count()),
            }
        }
    });
}
