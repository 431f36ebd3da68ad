//! The module that counts, makes and rates puzzles.

#![no_main]
#![allow(unsafe_code, reason = "exports are declared so")]

/// Answers the input, which is so many bytes of a request and then those of any file.
#[unsafe(no_mangle)]
pub extern "C" fn answer(request_length: usize) {
    quadrille_web::answer_with(quadrille_web::for_tool, request_length);
}
