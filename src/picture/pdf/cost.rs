//! What a PDF file would cost to draw. The renderer has no limits of its own, so they are checked first.

use std::collections::HashMap;
use std::io::Read;

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::content::UntypedIter;
use hayro::hayro_syntax::object::{Dict, FromBytes, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};
use hayro::hayro_syntax::{Filter, Pdf};
use memchr::memmem;

use crate::picture::error::PictureError;
use crate::picture::{image, limits};

/// Deflate makes data at most so many times as long, and no other lossless filter passes the second figure.
const DEFLATE_RATIO: usize = 1032;
const HIGHEST_RATIO: usize = 3000;

/// The renderer follows no more figures within figures.
const DEEPEST: usize = 50;

/// A page's own operations, with their operands, take no more bytes than this each.
const BYTES_PER_OPERATION: usize = 64;

/// Data that is damaged gives what there is of it.
fn inflated(packed: &[u8]) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let _ = ZlibDecoder::new(packed).take(limits::UNPACKED_BYTES as u64).read_to_end(&mut bytes);
    if bytes.len() < limits::UNPACKED_BYTES { Ok(bytes) } else { Err(PictureError::UnpacksTooFar) }
}

/// The streams that list a file's objects are unpacked as it is opened, so these are found in its bytes.
pub fn check_indexes(bytes: &[u8]) -> Result<(), PictureError> {
    let mut end = 0;
    let mut starts: Vec<usize> = ["/XRef", "/ObjStm"].iter().flat_map(|kind| memmem::find_iter(bytes, kind)).collect();
    starts.sort_unstable();
    for start in starts {
        if start >= end {
            let Some(offset) = memmem::find(&bytes[start..], b"stream") else { break };
            end = start + offset + b"stream".len();
            inflated(&inflated(bytes[end..].trim_ascii_start())?)?;
        }
    }
    Ok(())
}

pub fn check_streams(pdf: &Pdf) -> Result<(), PictureError> {
    pdf.objects().into_iter().filter_map(Object::into_stream).try_for_each(|stream| check_stream(&stream))
}

fn check_stream(stream: &Stream<'_>) -> Result<(), PictureError> {
    let side = |key: &str| stream.dict().get::<f64>(key).unwrap_or_default() as u64;
    image::check_size(side("Width"), side("Height"))?;
    let (filters, mut bytes) = (stream.filters(), stream.raw_data());
    for (index, filter) in filters.iter().enumerate() {
        let is_small = |ratio: usize| bytes.len() < limits::UNPACKED_BYTES / ratio;
        bytes = match filter {
            Filter::FlateDecode if index + 1 == filters.len() && is_small(DEFLATE_RATIO) => break,
            Filter::FlateDecode => inflated(&bytes)?.into(),
            Filter::Ascii85Decode => decoded_by("ASCII85Decode", &bytes).into(),
            Filter::AsciiHexDecode => decoded_by("ASCIIHexDecode", &bytes).into(),
            Filter::LzwDecode if is_small(HIGHEST_RATIO) => decoded_by("LZWDecode", &bytes).into(),
            Filter::RunLengthDecode if is_small(64) => decoded_by("RunLengthDecode", &bytes).into(),
            Filter::LzwDecode | Filter::RunLengthDecode => return Err(PictureError::UnpacksTooFar),
            // What is left is an image, whose size has been checked.
            _ => break,
        };
    }
    Ok(())
}

/// The library applies filters only to whole streams, so this makes one with just that filter.
fn decoded_by(filter: &str, bytes: &[u8]) -> Vec<u8> {
    let head = format!("<</Filter/{filter}/Length {}>>stream\n", bytes.len());
    let stream = [head.as_bytes(), bytes, b"\nendstream"].concat();
    Stream::from_bytes(&stream).and_then(|stream| Some(stream.decoded().ok()?.into_owned())).unwrap_or_default()
}

pub fn check_page(page: &Page<'_>) -> Result<(), PictureError> {
    // A page may name one stream again and again, and they are joined in memory.
    let streams = page.raw().get::<Vec<Stream<'_>>>("Contents").unwrap_or_default();
    streams.iter().try_fold(0, |bytes, stream| {
        let bytes = bytes + stream.decoded().map_or(0, |own| own.len());
        if bytes / BYTES_PER_OPERATION > limits::OPERATIONS as usize { Err(PictureError::Endless) } else { Ok(bytes) }
    })?;
    operations(page.operations(), page.resources(), 0, &mut HashMap::new()).map(drop).ok_or(PictureError::Endless)
}

/// Nothing past the limit. `known` has the counts of the figures that have been met.
fn operations(
    mut content: UntypedIter<'_>,
    resources: &Resources<'_>,
    depth: usize,
    known: &mut HashMap<ObjectIdentifier, u64>,
) -> Option<u64> {
    let mut count = 0;
    while let Some(operation) = content.next() {
        let name = operation.operands().last().and_then(|operand| operand.clone().into_name());
        let figure = name.and_then(|name| match &operation.operator[..] {
            b"Do" => resources.get_x_object(&name).filter(|figure| !figure.dict().contains_key("Width")),
            b"scn" | b"SCN" => resources.get_pattern(&name)?.into_stream(),
            b"gs" => resources.get_ext_g_state(&name)?.get::<Dict<'_>>("SMask")?.get("G"),
            _ => None,
        });
        if let Some(figure) = figure {
            if !known.contains_key(&figure.obj_id()) {
                let own = figure.dict().get("Resources").map(Resources::new);
                let content = figure.decoded().ok().filter(|_| depth < DEEPEST)?;
                let inner =
                    operations(UntypedIter::new(&content), own.as_ref().unwrap_or(resources), depth + 1, known)?;
                known.insert(figure.obj_id(), inner);
            }
            count += known[&figure.obj_id()];
        }
        count = Some(count + 1).filter(|&count| count <= limits::OPERATIONS)?;
    }
    Some(count)
}
