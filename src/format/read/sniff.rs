//! What the first bytes of an input say about it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::ReadError;

const UNPACK: &str = "unpack it first and give the files inside";
const AS_CSV: &str = "save the sheet as CSV";
const TYPE_IT: &str = "type or paste the grid into a text file";

/// Signature, what it is, and what to do instead.
const BINARY_FORMS: &[(&[u8], &str, &str)] = &[
    (b"\x1f\x8b", "a gzip file", "pipe it through `gzip -dc`"),
    (b"BZh9", "a bzip2 file", "pipe it through `bzip2 -dc`"),
    (b"\xfd7zXZ", "an xz file", "pipe it through `xz -dc`"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard file", "pipe it through `zstd -dc`"),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"PK\x03\x04", "a zip archive", UNPACK),
    (b"PK\x05\x06", "a zip archive", UNPACK),
    (b"\xd0\xcf\x11\xe0", "an xls or other Office file", AS_CSV),
    (b"PAR1\x15", "a Parquet file", "export the puzzle column as CSV"),
    (b"%PDF-", "a PDF document", TYPE_IT),
    (b"\x89PNG", "a PNG image", TYPE_IT),
    (b"\xff\xd8\xff", "a JPEG image", TYPE_IT),
    (b"GIF87a", "a GIF image", TYPE_IT),
    (b"GIF89a", "a GIF image", TYPE_IT),
    (b"II*\0", "a TIFF image", TYPE_IT),
    (b"MM\0*", "a TIFF image", TYPE_IT),
    (b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text", "save it as UTF-8"),
];

/// The encoding and the length of its byte order mark, or why this is not text.
pub fn encoding(start: &[u8]) -> Result<(&'static Encoding, usize), ReadError> {
    if let Some((what, advice)) = binary_form(start) {
        return Err(ReadError::whole(format!("this is {what}, which is not read; {advice}")));
    }
    if let Some(marked) = Encoding::for_bom(start) {
        return Ok(marked);
    }
    let sample = &start[..start.len().min(512)];
    let pairs = sample.as_chunks::<2>().0;
    let mostly =
        |low: usize| 2 * pairs.iter().filter(|pair| pair[low] >= b'\t' && pair[1 - low] == 0).count() > pairs.len();
    let controls = sample.iter().filter(|&&byte| byte < b'\t' || (b'\x0e'..b'\x1a').contains(&byte)).count();
    if mostly(0) {
        Ok((UTF_16LE, 0))
    } else if mostly(1) {
        Ok((UTF_16BE, 0))
    } else if controls * 25 > sample.len() {
        Err(ReadError::whole("this is binary data, not text"))
    } else {
        Ok((UTF_8, 0))
    }
}

fn binary_form(start: &[u8]) -> Option<(&'static str, &'static str)> {
    let holds = |name: &[u8]| memchr::memmem::find(start, name).is_some();
    let at = |offset: usize, mark: &[u8]| start.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    if at(0, b"PK\x03\x04") && (holds(b"xl/") || holds(b"[Content_Types].xml")) && !holds(b"word/") {
        Some(("an xlsx workbook", AS_CSV))
    } else if at(0, b"PK\x03\x04") && holds(b"opendocument.spreadsheet") {
        Some(("an ods spreadsheet", AS_CSV))
    } else if (at(0, b"RIFF") && at(8, b"WEBP"))
        || (at(0, b"\0\0") && at(4, b"ftyp"))
        || (at(0, b"BM") && at(6, b"\0\0"))
    {
        Some(("an image", TYPE_IT))
    } else {
        BINARY_FORMS.iter().find(|(signature, ..)| at(0, signature)).map(|&(_, what, advice)| (what, advice))
    }
}
