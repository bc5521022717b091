//! What has been released keeps working: commands, their files, and the public Rust items.

mod commands;
mod library;
