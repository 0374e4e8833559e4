//! CHAT, ELAN, Praat, subtitles, labelled turns and tables of words.

use std::fs;

use parirala::Item;
use parirala::read::Options;
use parirala::write::Format;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::helpers::{open, refusal, sentences, told, utf16, written};
use crate::common::{Scratch, sample, shared};

const INTERVIEW: [&str; 4] = [
    "Interviewer 0 2400: Saan ka nagtatrabaho ngayon?",
    "Mia 2600 7000: Sa isang call center po, night shift ako.",
    "Interviewer 7400 9000: Mahirap ba?",
    "Mia 9200 13500: It was hard at first, pero sanay na ako.",
];
const WORDS: &str = "start_time,end_time,Speaker,utt,word,lang,pos,freq,site\n\
                     10,20,ANA,1,so,eng,SCONJ,9,Cebu\n20,35,ANA,1,kain,tgl,verb,4,Cebu\n40,50,BEN,2,sige,tgl,INTJ,7,Cebu\n";
const CAPTIONS: &str = "WEBVTT - talk\nKind: captions\n\nNOTE made\nby hand\n\nintro\n00:01.000 --> 00:02.000 align:start\n\
                        <v Ana Cruz>Kain &amp; <b>inom</b>\n\n00:02.000 --> 00:03.000\n{\\an8}tayo.\n\n\
                        00:03.000 --> 00:04.000\n- Sige\n- [music] Tara\n\n00:09.000 --> 00:10.000\n♪ na ♪\n";

fn content(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

/// Each utterance as `speaker start end: words`, with the languages that the file gives.
#[track_caller]
fn heard(name: &str, content: impl AsRef<[u8]>, options: &Options) -> Vec<String> {
    let show = |item| {
        let (origin, text) = match item {
            Item::Text(record) => (record.origin, record.text),
            Item::Sentence(sentence) => {
                let words = sentence.words.iter().map(|word| match word.lang.as_deref() {
                    None | Some("other") => word.form.to_string(),
                    Some(language) => format!("{}/{language}", word.form),
                });
                (sentence.origin, words.collect::<Vec<_>>().join(" "))
            }
        };
        let columns = origin.columns.as_deref().unwrap_or_default().iter().take(3);
        format!(
            "{}: {text}",
            columns
                .map(|(_, value)| value.to_string().replace('"', "").replace("null", ""))
                .collect::<Vec<_>>()
                .join(" ")
                .trim()
        )
    };
    open(name, content, options).unwrap().map(|item| item.map_or_else(told, show)).collect()
}

#[track_caller]
fn plainly(name: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    heard(name, content, &Options::default())
}

/// A TextGrid in the short form, from tiers of `start end text`.
fn text_grid(tiers: &[(&str, &[&str])]) -> String {
    let mut grid =
        format!("File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n0\n9\n<exists>\n{}\n", tiers.len());
    for (name, intervals) in tiers {
        grid += &format!("\"IntervalTier\"\n\"{name}\"\n0\n9\n{}\n", intervals.len());
        intervals
            .iter()
            .for_each(|interval| grid += &(interval.replacen(' ', "\n", 1).replacen(' ', "\n\"", 1) + "\"\n"));
    }
    grid
}

#[test]
fn one_interview_in_every_format_whatever_its_name() {
    for name in ["interview.eaf", "interview.TextGrid", "interview.srt"] {
        assert_eq!(plainly(name, content(name)), INTERVIEW, "{name}");
        assert_eq!(plainly("<stdin>", utf16(&content(name).replace('\n', "\r\n"))), INTERVIEW, "{name}");
    }
    let without_times =
        INTERVIEW.map(|line| line.split(' ').next().unwrap().to_owned() + &line[line.find(':').unwrap()..]);
    assert_eq!(plainly("t.txt", content("interview.txt")), without_times);
}

#[test]
fn chat_gives_the_spoken_words_in_the_transcribers_languages() {
    let expected = [
        "ANA 0 2400: saan/tgl tayo/tgl kakain/tgl mamaya/tgl ?",
        "BEN 2600 5600: may/tgl meeting/eng pa/tgl ako/tgl hanggang/tgl tanghali/tgl .",
        "ANA 5800 8800: okay/eng because/eng I/eng am/eng hungry/eng na/tgl .",
        "BEN 9000 12600: magorder/mixed ka/tgl na/tgl lang/tgl ng/tgl chicken/eng para/tgl sa/tgl atin/tgl .",
        "ANA 12800 13700: ",
        "BEN 13900 16600: I/eng will/eng pay/eng you/eng tomorrow/eng .",
        "ANA 16800 18600: sige/tgl salamat/tgl Ben/tgl&eng .",
    ];
    assert_eq!(plainly("t.cha", content("lunch.cha")), expected);
    assert_eq!(plainly("t.txt", content("lunch.cha")), expected);
    let json = written(&sentences("t.cha", content("lunch.cha"))[..1], Format::Json);
    assert!(json.contains(r#"{"speaker":"ANA","start":0,"end":2400,"role":"Adult","age":"24","sex":"female"}"#));
}

#[test]
fn every_code_on_a_main_tier() {
    let words = |tier: &str, retracings| {
        let options = Options { retracings, ..Options::default() };
        heard("t.cha", format!("@Languages:\tspa, eng\n*A:\t{tier}"), &options).concat().replace("/spa", "")
    };
    for (tier, expected) in [
        ("+< <yo no> [//] <no sé> [?] +...", "A: no sé ."),
        ("<<el el> [/] perro> [///] &+ga &-eh (1.5) ga:to 0es www +/?", "A: gato ?"),
        (
            "gonna@s [: going to] ir [* m] [=! ríe] pa [: para] casa@c, “sí@s:cat” ! [+ bch]",
            "A: going/eng to/eng ir para casa , sí/cat !",
        ),
        (
            "<the end> [@s] ↫p-p↫pues (es)tá@s:spa$v . \x151_2\x15 ya \x153_4\x15",
            "A 1 4: the/eng end/eng pues está . ya",
        ),
        ("a < [/] > [@s] b", "A: b"),
    ] {
        assert_eq!(words(tier, false), expected);
    }
    assert_eq!(words("<yo no> [//] no [/] no .", true), "A: yo no no no .");
}

#[test]
fn a_bad_line_has_its_number_and_the_run_goes_on() {
    let chat = plainly("t.cha", "*A:\tisa .\n*B:\t<oo [/] .\nstray\n*A:\too@s:1 .\n*B:\tdalawa .\n");
    let faults = [
        "2: a `<` is never closed",
        "3: expected a tier such as `*ANA:`, not `stray`",
        "4: `1` is not a language code",
    ];
    assert_eq!(chat[1..4], faults.map(|fault| format!("t.cha:{fault}")));
    assert_eq!([&chat[0], &chat[4]], ["A: isa .", "B: dalawa ."]);

    for (name, good, bad, fault) in [
        ("interview.srt", "00:00:07,400 -->", "00:00:07,400 ->", "14: expected times such as"),
        ("interview.eaf", "REF1=\"ts5\"", "REF1=\"ts55\"", "22: annotation `a3` refers to a time"),
        ("interview.TextGrid", "xmin = 7.4", "xmin = ?", "26: expected a start time and an end time"),
    ] {
        let (faults, rest): (Vec<_>, Vec<_>) =
            plainly(name, content(name).replace(good, bad)).into_iter().partition(|line| line.starts_with(name));
        assert!(faults[0].starts_with(&format!("{name}:{fault}")), "{faults:?}");
        assert_eq!(rest, [INTERVIEW[0], INTERVIEW[1], INTERVIEW[3]]);
    }
    for name in ["interview.eaf", "interview.TextGrid"] {
        let whole = content(name);
        let cut = plainly(name, &whole[..whole[..whole.find("Sa isang").unwrap()].rfind('\n').unwrap()]);
        assert!(cut[0].contains("the file ends before") && cut[1] == INTERVIEW[0], "{cut:?}");
    }
}

#[test]
fn unclear_tiers_are_listed() {
    let grid = text_grid(&[("Ana", &["0 1 Kain tayo"]), ("Salin", &["0 1 Let's \"\"eat\"\""])]);
    let message = "t.TextGrid: it is unclear which tiers are speech; the tiers are `Ana`, `Salin` (Tier)";
    assert_eq!(refusal("t.TextGrid", &grid, &Options::default()), message);
    let tier = |name: &str| Options { tiers: vec![name.into()], ..Options::default() };
    assert_eq!(heard("t.TextGrid", &grid, &tier("salin")), ["Salin 0 1000: Let's \"eat\""]);
    assert!(refusal("t.TextGrid", &grid, &tier("Ben")).contains("no tier is called `Ben`"));
}

#[test]
fn an_aligners_words_are_joined_up_to_a_pause() {
    let words = ["0 1 kain", "1 1.1 sp", "1.1 2 tayo", "2 3 ", "3 4 tara"];
    let grid = text_grid(&[("Ana - words", &words), ("Ana - phones", &["0 1 k"])]);
    assert_eq!(plainly("t.TextGrid", grid), ["Ana 0 2000: kain tayo", "Ana 3000 4000: tara"]);
}

#[test]
fn a_tier_of_languages_is_kept() {
    let speech = ["0 2 Late ako.", "2 3 Ay naku", "3 4 Oo nga", "5 6 isa two tatlo"];
    let grid = text_grid(&[("Ana", &speech), ("language", &["0 1 en", "1 2 tl", "2 4 ceb", "5 6 tl en"])]);
    let fault = "t.TextGrid:24: the tier of languages has 2 codes for these 3 words";
    let expected =
        ["Ana 0 2000: Late/en ako/tl .", "Ana 2000 3000: Ay/ceb naku/ceb", "Ana 3000 4000: Oo/ceb nga/ceb", fault];
    assert_eq!(plainly("t.TextGrid", grid), expected);

    let document = content("interview.eaf").replace("ft@", "lang@").replace("Is it hard?", "ceb tl");
    assert_eq!(plainly("t.eaf", document)[2], "Interviewer 7400 9000: Mahirap/ceb ba/tl ?");
}

#[test]
fn captions_give_sentences_without_markup() {
    let expected = ["Ana Cruz 1000 3000: Kain & inom tayo.", "3000 4000: Sige", "3000 4000: Tara", "9000 10000: na"];
    assert_eq!(plainly("t.vtt", CAPTIONS), expected);
    let rolling = "WEBVTT\n\n00:01.000 --> 00:02.000\n \nkain<00:01.500><c> tayo</c>\n\n00:02.000 --> 00:02.010\nkain tayo\n \n\n\
                   00:02.010 --> 00:03.000\nkain tayo\nsa<00:02.500><c> labas</c>\n";
    assert_eq!(plainly("t.vtt", rolling), ["1000 3000: kain tayo sa labas"]);
}

#[test]
fn turns_may_have_a_title_times_and_more_lines() {
    let file = "Panayam 3\nDate: 9 March\n\n[00:05] Speaker 1: Kumusta?\nDr. Cruz (1:00):\nAyos lang.\nSabi niya: oo\n";
    assert_eq!(plainly("t.txt", file), ["Speaker 1 5000: Kumusta?", "Dr. Cruz 60000: Ayos lang. Sabi niya: oo"]);
    assert_eq!(plainly("t.txt", "Ana: Kain tayo.\nBen: Sige ba.\n"), ["Ana: Kain tayo.", "Ben: Sige ba."]);
}

#[test]
fn a_table_of_words_gives_utterances() {
    let expected = ["ANA 10 35: so/eng kain/tgl", "BEN 40 50: sige/tgl"];
    for (name, separator) in [("t.csv", ","), ("t.tsv", "\t"), ("<stdin>", ";")] {
        assert_eq!(plainly(name, WORDS.replace(',', separator)), expected, "{name}");
    }
    let read = sentences("t.csv", WORDS);
    assert_eq!(read[0].words[1].pos.as_deref(), Some("VERB"));
    assert!(written(&read, Format::Json).contains(r#"{"speaker":"ANA","start":10,"end":35,"utt":"1","site":"Cebu"}"#));
    assert_eq!(
        plainly("t.csv", WORDS.replace("kain,tgl", "kain,4")),
        ["t.csv:3: `4` is not a language code", expected[1]]
    );
    assert_eq!(plainly("t.csv", "word,lang\noo,tl\n,\nyes,en\n"), [": oo/tl", ": yes/en"]);
}

#[test]
fn tagged_words_and_rows_of_words_keep_speakers() {
    let read = sentences("t.csv", WORDS.replace("eng", "en").replace("tgl", "ceb"));
    for (format, name) in [(Format::Tagged, "t.tsv"), (Format::Words, "t.csv"), (Format::Conllu, "t.conllu")] {
        let again = sentences(name, written(&read, format));
        assert_eq!(written(&again, Format::Tagged), written(&read, Format::Tagged), "{format:?}");
    }
    assert!(written(&read, Format::Tagged).starts_with("# speaker = ANA\n# start = 10\n# end = 35\nso\ten\tSCONJ\n"));
    assert!(written(&sentences("t.csv", WORDS), Format::Conllu).contains("\tLang=tl\n"));
}

#[test]
fn a_transcript_is_one_text_and_one_language_has_no_switch() {
    let scratch = Scratch::new();
    let switches = |name: &str, content: String| {
        let json = scratch.write(name, content).run(&["metrics", name, "--format", "json"]).ok();
        serde_json::from_str::<Value>(&json).unwrap()["switches"].clone()
    };
    for (reply, expected) in [("Hindi pa ako kumakain.", 0), ("I have not eaten anything.", 1)] {
        let asked = "Kumain ka na ba?";
        let precode = if expected == 1 { "[- eng] " } else { "" };
        let document = content("interview.eaf").replace("Sa isang call center po (laughs), night shift ako.", asked);
        for (name, content) in [
            ("t.cha", format!("@Languages:\ttgl, eng\n*A:\t{asked}\n%eng:\tHave you eaten?\n*B:\t{precode}{reply}\n")),
            ("t.eaf", document.replace("It was hard at first, pero sanay na ako.", reply)),
            (
                "t.TextGrid",
                text_grid(&[("Interviewer", &[&format!("0 1 {asked}")]), ("Mother", &[&format!("1 2 {reply}")])]),
            ),
            (
                "t.srt",
                format!(
                    "1\n00:00:01,000 --> 00:00:02,000\n<i>{asked}</i>\n\n2\n00:00:02,000 --> 00:00:03,000\n{reply}\n"
                ),
            ),
            ("t.txt", format!("Interviewer: {asked} (laughs)\nMother: [inaudible] {reply}\n")),
        ] {
            assert_eq!(switches(name, content), expected, "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_transcripts_read_whole() {
    for (name, records) in [
        ("siarad-davies1.cha", 386 + 621),
        ("sample.eaf", 399),
        ("long.TextGrid", 1),
        ("short.TextGrid", 1),
        ("miami-words.csv", 1391),
        ("lince-es-en.conll", 600),
    ] {
        let text = Scratch::new().run(&["convert", &shared(&format!("data/transcripts/{name}")), "-f", "text"]).ok();
        assert_eq!(text.lines().count(), records, "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_transcript_gives_records_or_errors_in_order(
        edits in proptest::collection::vec((any::<Index>(), 0..12usize, select(
            &["", "<", ">", "[", "]", "(", "\"", "\n", "\n\n", "\t", ":", ": ", "\x15", "ñ", "@s", "[/]", "[: ", "-->", "&", "-1", "99999999999999999999", ",", "{"][..]
        )), 1..6),
    ) {
        let samples = ["lunch.cha", "interview.eaf", "interview.TextGrid", "interview.srt", "interview.txt"];
        let others = [("t.vtt", CAPTIONS.to_owned()), ("t.csv", WORDS.to_owned())];
        for (name, content) in samples.map(|name| (name, content(name))).into_iter().chain(others) {
            let mut bytes = content.into_bytes();
            for (at, length, insert) in &edits {
                let at = at.index(bytes.len());
                bytes.splice(at..(at + length).min(bytes.len()), insert.bytes());
            }
            let items = open(name, bytes, &Options { annotated: true, ..Options::default() }).into_iter().flatten();
            for (item, number) in items.zip(1..) {
                match item {
                    Ok(Item::Sentence(sentence)) => prop_assert_eq!(sentence.origin.record, number),
                    Ok(Item::Text(record)) => prop_assert_eq!(record.origin.record, number),
                    Err(error) => prop_assert!(error.place.line.is_some(), "{}", error),
                }
            }
        }
    }
}
