//! The small splitters that the tests share, and ways to show what they do.

mod normal_forms;
mod parts;
mod properties;
mod sentence_ends;
mod tokens;

use std::sync::LazyLock;

use super::{Corpus, Scratch, Sources, Splitter, clean};
use crate::parsing::profile::Profile;
use crate::sentence::testing::sentence;
use crate::sentence::{Kind, Opening, Record, Sentence, Word, code_points};

/// A model-labelled treebank. `+` parts the words of one token.
const GOLD: [&str; 12] = [
    "May bago+-ng sapatos at bago+-ng bag ang bata",
    "Wala+-ng pasok ngayon+-ng araw kaya wala+-ng tao",
    "Ngayon+-ng gabi ang meeting ng iba+'t iba+-ng grupo",
    "Pumutok lang ang gulong ng kotse",
    "Siya+'y may maganda+-ng boses",
    "Ilan+-ng araw lang ang training namin",
    "Ila+-ng taon+-ng gulang na ang isa+-ng anak mo",
    "Kailangan ko ng tulong sa gulong",
    "The signal is n't strong and I do+n't like waiting",
    "It+'s a long meeting with a strong ending",
    "Gusto ko+-ng bumili ng malaki+-ng bahay",
    "Nasa 'yun+-ng lugar siya noon+-ng isa+-ng linggo",
];
const TAGALOG: &str = "ang ng sa na ako ko dito naman lang kasi siya ay at bago bagong wala walang ngayon ngayong iba \
    ibang ilan ilang isa isang maganda magandang malaki malaking gulong tulong gulang grabe talaga araw tao noon noong \
    yun yung saya sayo mura sarap maaari salamat tuloy kaso saka pinadala masarap sapatos bahay kotse kailangan bumili bata";
const ENGLISH: &str =
    "the a is bring and you it so good god cool meeting strong long training waiting ending phone size";
const TEXTS: [&str; 7] = [
    "sayang lang, sayang naman",
    "d2 n aq",
    "dito na ako sa bahay kasi wala naman",
    "dito na ako kasi ako lang naman",
    "kc wala nmn aq",
    "sa bahay lng nmn",
    "sabi ni KC sa QC ay dito na ako",
];

/// Posts with corrections, which are for [`CASUAL`]. `=` gives a normal form.
const POSTS: [&str; 12] = [
    "Bukas na+lang ako magbabayad",
    "Akin na+lang yan , ibigay mo sa+kin=akin",
    "Di+ko alam kung kailan nung isa+-ng araw",
    "thank+you sa bago+-ng cp",
    "i do+nt know , i+m late",
    "Nasa akin+-ng bahay ung=yung cp=cellphone",
    "may 2+pcs pa sa zone+5 , 10k ang 2nd",
    "my=may dumating na at my=may sira",
    "this is my phone and my bag",
    "mura nmn=naman sa gov't",
    "wala nmn=naman sya=siya+-ng pera",
    "ang older na anak , ang plane",
];

/// A sentence in the notation of [`GOLD`] and [`POSTS`], with its text as typed.
fn gold(line: &str) -> Sentence {
    let mut gold = sentence(&line.replace('+', " "));
    gold.text.clear();
    for (word, separator) in gold.words.iter_mut().zip(line.matches([' ', '+']).chain([""])) {
        if let Some((form, normal)) = word.form.clone().split_once('=') {
            (word.form, word.normal) = (form.into(), normal.into());
        }
        let start = code_points(&gold.text);
        gold.text += match word.form.as_str() {
            "-ng" if gold.text.ends_with('n') => "g",
            "-ng" => "ng",
            form => form,
        };
        word.range_char = start..code_points(&gold.text);
        gold.text += separator.trim_matches('+');
    }
    gold
}

fn corpus(lines: &[&str], times: usize) -> Vec<Sentence> {
    lines.repeat(times).into_iter().map(gold).collect()
}

fn as_main(corpora: &[Vec<Sentence>]) -> Vec<Corpus<'_>> {
    corpora.iter().map(|sentences| Corpus { sentences: sentences.iter().collect(), is_main: true }).collect()
}

fn learn(sources: &Sources) -> Splitter {
    let languages: Vec<&str> = sources.word_counts.iter().map(|(language, _)| language.as_str()).collect();
    Splitter::learn(sources, Profile::choose(&languages, std::iter::empty()))
}

fn taglish(gold: &[Vec<Sentence>]) -> Splitter {
    let counts = |words: &str| words.split(' ').map(|word| (word.to_owned(), 100)).collect::<Vec<_>>();
    let uneven = [("na", 2000), ("ang", 2000), ("taon", 50)].map(|(word, count)| (word.to_owned(), count)).to_vec();
    learn(&Sources {
        gold: &as_main(gold),
        text: &TEXTS.map(String::from),
        word_counts: &[("tl".into(), counts(TAGALOG)), ("tl".into(), uneven), ("en".into(), counts(ENGLISH))],
    })
}

static TAGLISH: LazyLock<Splitter> = LazyLock::new(|| taglish(&[corpus(&GOLD, 2)]));
static CASUAL: LazyLock<Splitter> = LazyLock::new(|| {
    let news = corpus(&["Umalis siya nu+-ng umaga at nu+-ng gabi"], 10);
    taglish(&[corpus(&GOLD, 2), news, corpus(&POSTS, 4), corpus(&["ang older=order ko , plane=plain lang"], 1)])
});

fn split(splitter: &Splitter, text: &str, one_sentence: bool) -> Vec<Sentence> {
    splitter.split(&mut Scratch::default(), Record { text: text.into(), ..Record::default() }, one_sentence).unwrap()
}

fn words(text: &str) -> Vec<Word> {
    split(&TAGLISH, text, true).remove(0).words
}

fn joined<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    parts.collect::<Vec<_>>().join("|")
}

fn forms_by(splitter: &Splitter, text: &str) -> String {
    joined(split(splitter, text, true)[0].words.iter().map(|word| word.form.as_str()))
}

fn forms(text: &str) -> String {
    forms_by(&TAGLISH, text)
}

fn normals(text: &str) -> String {
    joined(words(text).iter().map(|word| word.normal.as_str()))
}

/// Each word, with its normal form where that is more than its lower case.
fn read_by(splitter: &Splitter, text: &str) -> String {
    let show = |word: &Word| match word.form.to_lowercase() == word.normal {
        true => word.form.to_string(),
        false => format!("{}={}", word.form, word.normal),
    };
    split(splitter, text, true)[0].words.iter().map(show).collect::<Vec<_>>().join(" ")
}

/// Each word's stretch of the text.
fn stretches(splitter: &Splitter, text: &str) -> Vec<String> {
    let stretch = |word: &Word| text.chars().skip(word.range_char.start as usize).take(word.range_char.len()).collect();
    split(splitter, text, true)[0].words.iter().map(stretch).collect()
}

fn sentences(text: &str) -> String {
    joined(split(&TAGLISH, text, false).iter().map(|sentence| sentence.text.as_str()))
}
