//! The library as a WebAssembly module. A call is a request in JSON, perhaps with a file, and its answer in JSON.
//!
//! That needs no generated bindings: the caller copies its bytes to where `reserve` says, calls `answer`, and reads
//! `answer_length` bytes from where that says. `src/engine/calls.ts` has the types of both sides.

mod errors;
mod request;
mod session;
mod views;

use std::cell::RefCell;

use serde_json::json;

use crate::session::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    /// The file and the request on the way in, and the answer on the way out.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for a file and the request after it.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers the request that follows the first `file_length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn answer(file_length: usize) -> *const u8 {
    let mut file = BUFFER.take();
    let request = serde_json::from_slice(&file.split_off(file_length)).map_err(errors::internal);
    let answer = match request.and_then(|request| SESSION.with_borrow_mut(|session| session.answer(request, file))) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "error": errors::explained(&error) }),
    };
    BUFFER.set(answer.to_string().into());
    BUFFER.with_borrow(|answer| answer.as_ptr())
}

/// The length of the latest answer.
#[unsafe(no_mangle)]
pub extern "C" fn answer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}
