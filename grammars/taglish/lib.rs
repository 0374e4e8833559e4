//! The Taglish model of `parirala`. Each model is a crate of its own, because a crate may not pass 10 MB.

#![no_std]

/// Puts the file's word vectors on cache lines.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static ALIGNED: &Aligned<[u8]> = &Aligned(*include_bytes!("taglish.grammar"));

/// The grammar file.
pub static FILE: &[u8] = &ALIGNED.0;
