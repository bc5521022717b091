//! Files that are not text, by their signatures.

use infer::{Infer, MatcherType};

use crate::read::error::{ReadError, ReadErrorKind};

pub const TYPE_IT: &str = "type or paste the grid into a text file";

pub enum BinaryKind {
    Gzip,
    Zip,
    /// A PNG, JPEG, WebP or PDF file.
    Picture,
    /// One that is not read, and what to do instead.
    Other(ReadError),
}

/// The kind of file that starts with these bytes. Nothing if it is text.
pub fn kind(head: &[u8]) -> Option<BinaryKind> {
    if head.starts_with(b"\x1f\x8b") {
        return Some(BinaryKind::Gzip);
    } else if head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06") {
        return Some(BinaryKind::Zip);
    }
    let mut kinds = Infer::new();
    kinds.add("application/vnd.apache.parquet", "parquet", |head| head.starts_with(b"PAR1"));
    kinds.add("application/x-npy", "npy", |head| head.starts_with(b"\x93NUMPY"));
    // Some signatures are two letters, which a grid in letters may well start with.
    let is_printable = head.iter().all(|&byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let kind = kinds.get(head).filter(|kind| kind.matcher_type() != MatcherType::Text)?;
    let (name, advice) = match (kind.extension(), kind.matcher_type()) {
        ("pdf" | "png" | "jpg" | "webp", _) => return Some(BinaryKind::Picture),
        _ if is_printable => return None,
        ("bz2", _) => ("a bzip2 file".to_owned(), "pipe it through `bzip2 -dc`"),
        ("xz", _) => ("an xz file".to_owned(), "pipe it through `xz -dc`"),
        ("zst", _) => ("a zst file".to_owned(), "pipe it through `zstd -dc`"),
        ("parquet", _) => (
            "a Parquet file".to_owned(),
            "in Python, run pandas.read_parquet(PATH).to_json('out.json', orient='records')",
        ),
        ("npy", _) => (
            "a NumPy .npy file".to_owned(),
            "in Python, run numpy.savetxt('out.txt', numpy.load(PATH).reshape(-1, 81), '%d', '')",
        ),
        ("sqlite", _) => ("an SQLite file".to_owned(), "export the puzzle column as CSV"),
        // The old Office formats share one signature.
        ("xls" | "doc" | "ppt" | "msi", _) => {
            ("an xls or other old Office file".to_owned(), "save the sheet as xlsx or CSV")
        }
        (packing @ ("7z" | "tar" | "rar"), _) => (format!("a {packing} file"), "unpack it and give the files inside"),
        ("heif", _) => (
            "a HEIC photo".to_owned(),
            "convert it with `heif-convert photo.heic photo.jpg`, or on a Mac `sips -s format jpeg photo.heic --out photo.jpg`",
        ),
        (extension, MatcherType::Image) => (format!("a {} image", extension.to_uppercase()), "save it as PNG or JPEG"),
        (extension, _) => (format!("a {extension} file"), TYPE_IT),
    };
    Some(BinaryKind::Other(refusal(&name, advice)))
}

pub fn refusal(what: &str, advice: &str) -> ReadError {
    ReadError::whole(format!("this is {what}, which is not read; {advice}")).of_kind(ReadErrorKind::Unsupported)
}
