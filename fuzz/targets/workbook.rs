//! Excel workbooks. Random bytes would only ever fail the archive's checksums, so each line of the input
//! is packed as one of its parts.

#![no_main]

use std::io::{Cursor, Write};

use parirala::read::InputFormat;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const PARTS: [&str; 7] = [
    "_rels/.rels",
    "xl/_rels/workbook.xml.rels",
    "xl/workbook.xml",
    "xl/styles.xml",
    "xl/sharedStrings.xml",
    "xl/worksheets/1.xml",
    "xl/worksheets/2.xml",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in PARTS.into_iter().zip(bytes.split(|&byte| byte == b'\n')) {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        archive.write_all(part).unwrap();
    }
    parirala_fuzz::read_and_write(archive.finish().unwrap().get_ref(), &[InputFormat::Xlsx]);
});
