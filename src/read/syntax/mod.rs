//! The lowest level of each notation, which both framing and decoding stand on. Nothing here knows of records.

pub mod characters;
pub mod chat;
pub mod code;
pub mod csv;
pub mod json;
pub mod listed;
pub mod programs;
pub mod tokens;
pub mod window;
pub mod xml;
