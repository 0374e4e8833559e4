//! What the fuzz targets for the input formats share.

use std::cell::RefCell;
use std::io::Cursor;

use parirala::read::{self, Reader};
use parirala::score::Scorer;
use parirala::write::{self, Writer};
use parirala::{Need, Parser, Worker};
use strum::VariantArray;

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::new(Parser::builtin().unwrap().worker());
}

/// Reads `bytes` in one of `formats` if there are any, parses what lacks a tree, scores it and writes it.
/// The input's length picks the formats, so that every byte of it is the file's.
pub fn read_and_write(bytes: &[u8], formats: &[read::InputFormat]) {
    let format = bytes.len().checked_rem(formats.len()).map(|at| formats[at]);
    let options = read::Options { format, ..read::Options::default() };
    let Ok(reader) = Reader::new(Cursor::new(bytes.to_vec()), "input", &options) else { return };
    let sentences = WORKER.with_borrow_mut(|worker| worker.complete(reader.collect(), Need::TreeIfFit));

    let outputs = write::Format::VARIANTS;
    let (mut writer, mut text) = (Writer::new(outputs[bytes.len() % outputs.len()]), String::new());
    for sentence in sentences.iter().flatten() {
        let _ = writer.write(sentence, &mut text);
        let f1 = Scorer::default().add(sentence, sentence).bracket_f1();
        assert!(f1.is_none_or(|f1| f1 == 100.0), "a tree must match itself");
    }
    writer.finish(&mut text);
}
