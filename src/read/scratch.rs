//! What is slow to make, and so is kept from one chunk to the next.

#[derive(Default)]
pub struct Scratch {
    /// A parser for a header's delimiter.
    pub csv: Option<(u8, Box<csv_core::Reader>)>,
}
