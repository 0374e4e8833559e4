//! The Spanish-English model of `parirala`.

#![no_std]

/// Puts the file's word vectors on cache lines.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static ALIGNED: &Aligned<[u8]> = &Aligned(*include_bytes!("es-en.grammar"));

/// The grammar file.
pub static FILE: &[u8] = &ALIGNED.0;
