//! The pages of a PDF file as pixels, so that they go the same way as a scan.

mod cost;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::error::PictureError;
use super::vision::pixels::Picture;
use super::{image, limits};

/// A page is drawn with about so many pixels, which for A4 is 210 to the inch.
const PIXELS: f32 = 4_400_000.0;

/// However narrow it is, it has no longer side.
const LONGEST_SIDE: f32 = 8000.0;

/// Figures within figures are drawn by recursion.
const STACK_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct PdfDocument(Arc<Pdf>);

impl PdfDocument {
    pub fn open(bytes: Vec<u8>) -> Result<Self, PictureError> {
        // Without its end, a file would be rebuilt from the pages that are left.
        if memchr::memmem::find(&bytes[bytes.len().saturating_sub(4096)..], b"%%EOF").is_none() {
            return Err(PictureError::damaged("the end of the file is missing"));
        }
        cost::check_indexes(&bytes)?;
        let pdf = Pdf::new(bytes).map_err(|error| match error {
            LoadPdfError::Decryption(_) => PictureError::Encrypted,
            LoadPdfError::Invalid => PictureError::damaged(error),
        })?;
        if pdf.pages().len() > limits::PAGES {
            return Err(PictureError::TooManyPages(pdf.pages().len()));
        }
        cost::check_streams(&pdf)?;
        Ok(Self(Arc::new(pdf)))
    }

    pub fn page_count(&self) -> usize {
        self.0.pages().len()
    }

    /// The renderer cannot be stopped, so it runs on a thread that is left behind if it takes too long.
    pub fn draw(&self, page: usize) -> Result<Picture, PictureError> {
        let ((sender, receiver), document) = (mpsc::channel(), self.clone());
        let drawing =
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(document.render(page)).is_ok());
        drawing.map_err(PictureError::damaged)?;
        receiver.recv_timeout(limits::TIME_TO_DRAW).unwrap_or(Err(PictureError::Endless))
    }

    fn render(&self, page: usize) -> Result<Picture, PictureError> {
        let page = &self.0.pages()[page];
        cost::check_page(page)?;
        let (width, height) = page.render_dimensions();
        let scale = (PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
        if !(2.0..=LONGEST_SIDE).contains(&(scale * width.min(height))) {
            return Err(PictureError::NoGrid);
        }
        let lacks_image = Arc::new(AtomicBool::new(false));
        let warned = Arc::clone(&lacks_image);
        let warn = move |warning| {
            warned.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Relaxed);
        };
        let interpreter = InterpreterSettings { warning_sink: Arc::new(warn), ..InterpreterSettings::default() };
        let (settings, canvas) = (
            RenderSettings { hinting: false, force_image_interpolation: true, ..RenderSettings::default() },
            PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
        );
        let pixels = hayro::render(page, &RenderCache::new(), &interpreter, &settings, &canvas);
        if lacks_image.load(Relaxed) {
            return Err(PictureError::damaged("an image on this page cannot be decoded"));
        }
        Picture::new(pixels.width().into(), image::on_white(pixels.data_as_u8_slice().to_vec()))
            .ok_or(PictureError::NoGrid)
    }
}
