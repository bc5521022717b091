//! The pixels of a PNG, JPEG or WebP file.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::error::PictureError;
use super::limits;
use super::vision::pixels::Picture;

/// Its EXIF orientation is not heeded, since it is often wrong and the digits show which way is up.
pub fn decode(bytes: &[u8]) -> Result<Picture, PictureError> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).ok_or(PictureError::Unknown)?;
    let failure = |error: ImageError| match error {
        ImageError::Limits(_) => PictureError::UnpacksTooFar,
        error => PictureError::damaged(error),
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(failure)?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    if decoder.total_bytes() > limits::UNPACKED_BYTES as u64 {
        return Err(PictureError::UnpacksTooFar);
    } else if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
        return Err(PictureError::damaged("the end of the file is missing"));
    }
    let image = DynamicImage::from_decoder(decoder).map_err(failure)?;
    let colours =
        if image.has_alpha() { on_white(image.into_rgba8().into_raw()) } else { image.into_rgb8().into_raw() };
    Picture::new(width as usize, colours).ok_or(PictureError::NoGrid)
}

pub fn check_size(width: u64, height: u64) -> Result<(), PictureError> {
    if width.saturating_mul(height) > limits::PIXELS { Err(PictureError::TooLarge(width, height)) } else { Ok(()) }
}

/// Takes out each fourth byte, which is the opacity. It works in place, since a picture may be very large.
pub fn on_white(mut pixels: Vec<u8>) -> Vec<u8> {
    let count = pixels.len() / 4;
    for pixel in 0..count {
        let [red, green, blue, opacity] = pixels.as_chunks().0[pixel];
        let shown = |value: u8| 255 - (u16::from(255 - value) * u16::from(opacity) / 255) as u8;
        pixels.as_chunks_mut().0[pixel] = [shown(red), shown(green), shown(blue)];
    }
    pixels.truncate(3 * count);
    pixels
}

/// The decoder fills in what is missing with grey, and says nothing. The segments before the first scan are passed by
/// their lengths, since a thumbnail among them has an end of its own.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let &[0xff, marker, high, low, ..] = rest
        && !matches!(marker, START_OF_SCAN | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, b"\xff\xd9").is_some()
}
