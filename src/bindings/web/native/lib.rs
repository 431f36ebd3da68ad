//! The library for the page: a request in JSON comes in, and replies in JSON go out as they are ready.
//!
//! Only bytes cross, through two exports and two imports. So the build needs no generator of glue,
//! whose version would have to match this crate's. `page/engine/protocol.ts` has the other side.

#![allow(unsafe_code, reason = "exports and imports are declared so; no pointer is read here")]

mod cover;
mod draft;
mod draw;
mod export;
mod generate;
mod import;
mod proof;
mod request;
mod sudoku;

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value, json};

pub use request::{about_cover, about_puzzle, for_tool};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment.
    safe fn now() -> f64;
    /// Copies one reply before it returns.
    safe fn take_reply(bytes: *const u8, length: usize);
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Its message is for the user.
pub type Failure = Box<dyn std::error::Error>;

/// Makes room for the next input, and returns where the host is to write it.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Answers the input, which is so many bytes of a request and then those of any file.
pub fn answer_with(answer: fn(&[u8], &[u8]) -> Result<(), Failure>, request_length: usize) {
    quadrille::set_clock(clock);
    let input = INPUT.take();
    let (request, file) = input.split_at(request_length);
    if let Err(failure) = answer(request, file) {
        reply(json!({ "failure": failure.to_string() }));
    }
}

fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

fn reply(value: Value) {
    let text = value.to_string();
    take_reply(text.as_ptr(), text.len());
}
