//! CSV, TSV, xlsx and JSON Lines.

use parirala::Item;
use parirala::read::Options;
use parirala::write::Format;
use rust_xlsxwriter::{ExcelDateTime, Workbook};
use serde_json::{Value, json};

use super::helpers::{open, outcomes, read_as, refusal, sentences, utf16, written};
use crate::common::{Scratch, shared};

fn column(name: &str) -> Options {
    Options { column: Some(name.into()), ..Options::default() }
}

/// Each record's text with its other columns.
#[track_caller]
fn records(name: &str, content: impl AsRef<[u8]>, options: &Options) -> Value {
    let show = |item: parirala::Result<Item>| {
        let Item::Text(record) = item.unwrap() else { panic!("a table holds raw text") };
        let columns = record.origin.columns.as_deref().unwrap_or_default().iter();
        json!([record.text, columns.map(|(name, value)| (name.as_str(), value.clone())).collect::<Value>()])
    };
    open(name, content, options).unwrap().map(show).collect()
}

#[test]
fn tables_as_people_save_them() {
    let expected = json!([["Ganda, sulit; \"wow\"", {"id": "1"}], ["Ok lang naman po", {"id": "2"}]]);
    let clean = "id,review\n1,\"Ganda, sulit; \"\"wow\"\"\"\n2,Ok lang naman po\n";
    let european = clean.replace("id,", "id;").replace("1,", "1;").replace("2,", "2;");
    for variant in [
        clean.into(),
        european.clone().into_bytes(),
        format!("sep=;\r\n{european}").into(),
        format!("Mga review\n\n{european};\n\n").into(),
        format!("Review,\n,\n{clean}").into(),
        clean.replace("review", " REVIEW ").into(),
        clean.replace("\n2", "\n,\n\n\u{FEFF}id,review\n2").into(),
        utf16("id\treview\r\n1\tGanda, sulit; \"wow\"\r\n2\tOk lang naman po\r\n"),
    ] {
        for options in [column("review"), Options::default()] {
            assert_eq!(records("t.csv", &variant, &options), expected, "{}", String::from_utf8_lossy(&variant));
        }
    }
}

#[test]
fn a_single_column_keeps_its_commas() {
    for options in [column("review"), Options::default()] {
        let file = "review\nGanda, sulit\nOk, pero late\n\"Sira, sayang\"\n";
        assert_eq!(outcomes("t.csv", file, &options, Format::Text), ["Ganda, sulit", "Ok, pero late", "Sira, sayang"]);
    }
}

#[test]
fn a_line_break_in_a_cell_is_not_a_new_record() {
    assert_eq!(
        read_as(Format::Text, "t.csv", "id,text\r\n1,\"Uwi na.\r\n\r\nSee you\"\r\n2,Sige\r\n"),
        ["Uwi na.\n\nSee you", "Sige"]
    );
}

#[test]
fn a_stray_quote_or_comma_spoils_one_row() {
    let file = "id,text\n1,\"Grabe\n2,Sige\n3,\"Oo, tara\"\n4,Oo, tara\n5,\"Hala\" sabi niya\n6\n";
    insta::assert_snapshot!(read_as(Format::Text, "t.csv", file).join("|\n"), @r#"
    t.csv:2: a quote opens a cell and is not closed within 1000 lines and 4 MiB; inside quotes, write a quote twice|
    Sige|
    Oo, tara|
    t.csv:5: the row has 3 cells and the header 2; put quotes around a cell that holds the separator|
    "Hala" sabi niya|
    t.csv:7: the row has no `text`
    "#);
}

#[test]
fn quotes_in_a_tsv_may_be_plain_text() {
    let file = "id\ttext\n1\t\"Grabe\n2\tSige\n3\t\"Oo\" daw\n";
    assert_eq!(outcomes("t.tsv", file, &column("text"), Format::Text), ["\"Grabe", "Sige", "\"Oo\" daw"]);
    let file = "id\ttext\tby\n1\t\"Grabe\ta\n2\tSige daw\"\tb\n3\t\"Oo\nnga\"\tc\n4\t\"Hala\t5'2\"\n";
    assert_eq!(outcomes("t.tsv", file, &column("text"), Format::Text), ["\"Grabe", "Sige daw\"", "Oo\nnga", "\"Hala"]);
    let file = "id\ttext\tnote\n1\t\"Grabe\n2\tSige\n3\tOo daw\"\n";
    assert_eq!(outcomes("t.tsv", file, &column("text"), Format::Text), ["\"Grabe", "Sige", "Oo daw\""]);
}

#[test]
fn the_text_column_is_found_only_when_it_is_obvious() {
    assert_eq!(read_as(Format::Text, "t.csv", "id,sagot\nAna,Ang ganda ng item\n"), ["Ang ganda ng item"]);
    let two = "tanong,sagot\nKumusta ang item mo,Ang ganda ng item\n";
    assert_eq!(
        refusal("t.csv", two, &Options::default()),
        "t.csv: it is unclear which column holds the texts; the header has `tanong`, `sagot` (Column)"
    );
    assert_eq!(
        refusal("t.csv", two, &column("text")),
        "t.csv: no column is called `text`; the header has `tanong`, `sagot`"
    );
    assert!(refusal("t.csv", "1,Ang ganda ng item\n2,Sira na agad ito\n", &Options::default()).contains("(NoHeader)"));
    assert_eq!(
        read_as(Format::Text, "t.csv", "product,review,sinabi\nbag,5,Ang ganda ng item\n"),
        ["Ang ganda ng item"]
    );
    for rating in ["positive", "very good", "5 out of 5", "★★★", ""] {
        let file = format!("review,sinabi\n{rating},Ang ganda ng item\n{rating},Ok lang\n");
        assert!(refusal("t.csv", file, &Options::default()).contains("(Column)"), "{rating}");
    }
}

#[test]
fn a_table_with_no_header_loses_no_row() {
    let file = "ana,ok\nben,salamat seller ang bilis\ncarl,maganda ang item na ito\n";
    assert_eq!(
        refusal("t.csv", file, &Options::default()),
        "t.csv: the first row may be a header or a record: `ana`, `ok` (NoHeader)"
    );
    for gap in ["", "NA"] {
        let file = format!("ana,{gap},ok\nben,5,salamat seller ang bilis\n");
        assert!(refusal("t.csv", file, &Options::default()).contains("(NoHeader)"), "{gap}");
    }
    for options in [Options::default(), column("2")] {
        let read = records("t.csv", file, &Options { no_header: true, ..options });
        assert_eq!((&read[0], read.as_array().unwrap().len()), (&json!(["ok", {"column_1": "ana"}]), 3));
    }
}

#[test]
fn a_lexicons_headings_are_found_or_named() {
    let scratch = Scratch::new();
    let open =
        |content| parirala::language::Lexicon::open(scratch.write("t.tsv", content).path("t.tsv"), &Options::default());
    let as_json = |content| serde_json::to_value(open(content).unwrap()).unwrap();
    assert_eq!(as_json("pos\tword\tlid\tnote\nNOUN\tjeep\ttl\ta car\n"), as_json("jeep\ttl\tNOUN\n"));
    for content in
        ["word\turi\tlang\njeep\tNOUN\ttl\n", "word\tpos\turi\njeep\tNOUN\ttl\n", "uri\tlanguage\njeep\ttl\n"]
    {
        assert!(open(content).unwrap_err().to_string().contains("the heading `uri` is unknown"), "{content}");
    }
}

#[test]
fn a_text_that_is_the_columns_name_is_not_the_header() {
    assert_eq!(outcomes("t.csv", ",text\n0,Sige\n1,text\n", &column("text"), Format::Text), ["Sige", "text"]);
    assert_eq!(outcomes("t.csv", "text\nSige\ntext, call\n", &column("text"), Format::Text), ["Sige", "text, call"]);
}

#[test]
fn a_header_in_another_encoding_is_not_passed_over() {
    for options in [column("text"), Options::default()] {
        assert!(refusal("t.csv", b"a\xF1o,text\nuna,Ang ganda nito\n", &options).starts_with("t.csv:1: byte 0xF1"));
    }
}

#[test]
fn repeated_and_empty_column_names_lose_nothing() {
    let expected = json!([["Sige", {"column_1": "0", "x": "a", "x_4": "b"}]]);
    assert_eq!(records("t.csv", ",text,x,x\n0,Sige,a,b\n", &column("text")), expected);
}

#[test]
fn json_lines_keep_their_types() {
    let file = "{\"id\":1790000000000000001,\"text\":\"Sige\",\"user\":{\"verified\":true}}\n\n{\"text\":null}\n";
    let expected = json!([["Sige", {"id": 1_790_000_000_000_000_001_u64, "user": {"verified": true}}], ["", {}]]);
    assert_eq!(records("t.jsonl", file, &Options::default()), expected);
    let outcomes = read_as(Format::Text, "t.jsonl", "{\"text\":\"a\"}\n{\"id\":2}\n{\"text\":\n{\"text\":\"b\"}");
    assert_eq!(outcomes[..2], ["a", "t.jsonl:2: the row has no `text`"]);
    assert!(outcomes[2].starts_with("t.jsonl:3:8: bad JSON") && outcomes[3] == "b");
}

fn workbook(second_sheet: &str) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Notes").unwrap().write_column(0, 0, [second_sheet, "Walang laman"]).unwrap();
    let sheet = workbook.add_worksheet().set_name("Data").unwrap();
    sheet.write(0, 0, "Survey, March").unwrap().write_row(2, 0, ["id", "Review", "day"]).unwrap();
    let date = rust_xlsxwriter::Format::new().set_num_format("dd/mm/yyyy");
    sheet.write(3, 0, 7).unwrap().write(3, 1, "Ganda\nsulit").unwrap();
    sheet.write_with_format(3, 2, ExcelDateTime::from_ymd(2024, 3, 9).unwrap(), &date).unwrap();
    sheet.write(900_000, 0, 8.5).unwrap().write(900_000, 1, 100).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_gives_the_sheet_that_has_the_column() {
    let expected = json!([["Ganda\nsulit", {"id": 7, "day": "2024-03-09"}], ["100", {"id": 8.5, "day": null}]]);
    assert_eq!(records("t.xlsx", workbook("notes"), &column("review")), expected);
    assert_eq!(records("t.xlsx", workbook("notes"), &Options::default()), expected);
    assert_eq!(
        records("t.xlsx", workbook("review"), &Options { sheet: Some("data".into()), ..Options::default() }),
        expected
    );
    assert_eq!(
        refusal("t.xlsx", workbook("review"), &column("review")),
        "t.xlsx: the sheets are `Notes`, `Data` (Sheet)"
    );
}

#[test]
fn a_file_that_is_not_what_its_name_says() {
    assert!(refusal("t.xlsx", "id,text\n", &Options::default()).contains("can't be read as an xlsx workbook"));
    assert_eq!(
        records("t.csv", workbook("notes"), &column("review")),
        records("t.xlsx", workbook("notes"), &column("review"))
    );
}

#[test]
fn merged_cells_notes_in_the_margin_and_formulas() {
    let mut workbook = Workbook::new();
    let (sheet, plain) = (workbook.add_worksheet(), rust_xlsxwriter::Format::new());
    sheet.write_row(0, 0, ["speaker", "text"]).unwrap().merge_range(1, 0, 2, 0, "Ana", &plain).unwrap();
    sheet.write_column(1, 1, ["Oo", "Sige"]).unwrap().write(2, 3, "check").unwrap();
    sheet.write_column(3, 0, ["Ben", "Mia"]).unwrap().merge_range(3, 1, 4, 1, "Tara", &plain).unwrap();
    let noted = json!({"speaker": "Ana", "column_4": "check"});
    let expected =
        json!([["Oo", {"speaker": "Ana"}], ["Sige", noted], ["Tara", {"speaker": "Ben"}], ["", {"speaker": "Mia"}]]);
    assert_eq!(records("t.xlsx", workbook.save_to_buffer().unwrap(), &Options::default()), expected);

    workbook.worksheet_from_index(0).unwrap().set_formula_result_default("#N/A").write_formula(5, 1, "=B2&B3").unwrap();
    let outcomes = read_as(Format::Text, "t.xlsx", workbook.save_to_buffer().unwrap());
    assert!(outcomes[4].starts_with("t.xlsx:6: `text` holds a formula with no value"), "{outcomes:?}");
}

#[test]
fn a_cell_far_to_the_right_brings_no_empty_columns() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(0, 2, ["text", "Oo", "Sige"]).unwrap().write(0, 16_383, "by").unwrap();
    sheet.write(2, 16_383, "Ana").unwrap();
    let expected = json!([["Oo", {"by": null}], ["Sige", {"by": "Ana"}]]);
    assert_eq!(records("t.xlsx", workbook.save_to_buffer().unwrap(), &Options::default()), expected);
}

#[test]
fn the_text_is_found_among_thousands_of_columns() {
    let header: String = (0..16_000).map(|number| format!("c{number},")).collect();
    let file = format!("{header}sagot\n{}", format!("{}Ang ganda ng item\n", "1,".repeat(16_000)).repeat(3));
    assert_eq!(read_as(Format::Text, "t.csv", file), ["Ang ganda ng item"; 3]);
}

#[test]
fn our_json_is_known_even_if_its_first_line_is_bad() {
    let line = written(&sentences("t.ptb", "(S (VERB Tara) (ADV na))"), Format::Json);
    let outcomes = read_as(Format::Labelled, "t.jsonl", format!("{}\n{line}", &line[..20]));
    assert!(outcomes[0].starts_with("t.jsonl:1:") && outcomes[1] == "[S Tara na]", "{outcomes:?}");
}

/// A table as Excel saves it: a workbook, UTF-8 with a mark, a European locale's CSV, and "Unicode text".
fn saved_by_excel(rows: &[csv::StringRecord]) -> [(&'static str, Vec<u8>); 4] {
    let delimited = |separator: u8| {
        let mut writer =
            csv::WriterBuilder::new().delimiter(separator).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    [
        ("t.xlsx", workbook.save_to_buffer().unwrap()),
        ("t.csv", format!("\u{FEFF}{}", delimited(b',')).into()),
        ("t.csv", delimited(b';').into()),
        ("t.txt", utf16(&delimited(b'\t'))),
    ]
}

#[test]
#[ignore = "needs ../shared"]
fn real_reviews_and_tweets_give_the_same_trees_however_they_are_saved() {
    for (name, column) in [("reviews", "review"), ("tweets", "tweet")] {
        let path = shared(&format!("data/text/{name}.csv"));
        let scratch = Scratch::new();
        let trees = |file: &str| scratch.run(&["parse", file, "--column", column, "--format", "labelled"]).ok();
        let expected = trees(&path);
        let rows = csv::ReaderBuilder::new().has_headers(false).from_path(&path).unwrap().into_records();
        let rows: Vec<_> = rows.map(Result::unwrap).collect();
        assert!(expected.lines().count() >= rows.len() - 1);
        for (index, (file, content)) in saved_by_excel(&rows).into_iter().enumerate() {
            scratch.write(file, content);
            assert!(trees(file) == expected, "{name}, save {index}");
        }
    }
}
