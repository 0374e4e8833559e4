//! Tables with a word a row.

#![no_main]

use parirala::read::InputFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let table = [b"speaker,utt,word,lang,pos,start,end\n", bytes].concat();
    parirala_fuzz::read_and_write(&table, &[InputFormat::Csv]);
});
