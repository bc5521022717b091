//! A file as pages, each of which can be read on any thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::cells::Sighting;
use super::error::PictureError;
use super::image;
use super::pdf::PdfDocument;
use super::reading::{self, KnownLayout, Reading, ReadingFlaw};
use super::vision::find::find;
use super::vision::pixels::Picture;

/// A grid of less than this share of the largest one's width is an advert or yesterday's answer, if it is unclear or full.
const MINOR: f32 = 0.6;

pub struct Page {
    /// From 1. Nothing for an image, which has just one.
    pub number: Option<usize>,
    file: Arc<File>,
}

struct File {
    content: FileContent,
    /// The pages that are not known to have no grid.
    hopeful_pages: AtomicUsize,
    /// A page has taken too long, and so may any other.
    is_given_up: AtomicBool,
}

enum FileContent {
    Image(Vec<u8>),
    Pdf(PdfDocument),
}

pub fn pages(bytes: Vec<u8>) -> Result<Vec<Page>, PictureError> {
    let content = if bytes.starts_with(b"%PDF") {
        FileContent::Pdf(PdfDocument::open(bytes)?)
    } else {
        FileContent::Image(bytes)
    };
    let numbers: Vec<Option<usize>> = match &content {
        FileContent::Pdf(document) if document.page_count() == 0 => return Err(PictureError::NoGrid),
        FileContent::Pdf(document) => (1..=document.page_count()).map(Some).collect(),
        FileContent::Image(_) => vec![None],
    };
    let file = Arc::new(File { content, hopeful_pages: numbers.len().into(), is_given_up: false.into() });
    Ok(numbers.into_iter().map(|number| Page { number, file: Arc::clone(&file) }).collect())
}

impl Page {
    /// Its grids in reading order. If no page of the file has any, the last one to be read says so.
    pub fn read(&self, told: KnownLayout) -> Result<Vec<Reading>, PictureError> {
        let File { content, hopeful_pages, is_given_up } = &*self.file;
        let picture = match content {
            _ if is_given_up.load(SeqCst) => return Ok(Vec::new()),
            FileContent::Image(bytes) => image::decode(bytes),
            FileContent::Pdf(document) => document.draw(self.number.unwrap_or(1) - 1),
        };
        match picture.and_then(|picture| grids(&picture, told)) {
            Err(PictureError::NoGrid) if hopeful_pages.fetch_sub(1, SeqCst) > 1 => Ok(Vec::new()),
            Err(PictureError::Endless) => {
                is_given_up.store(true, SeqCst);
                Err(PictureError::Endless)
            }
            read => read,
        }
    }

    /// Whether an error is about the whole file, and not just this page.
    pub fn fails_whole(&self, error: &PictureError) -> bool {
        self.number.is_none() || *error == PictureError::NoGrid
    }
}

pub fn grids(picture: &Picture, told: KnownLayout) -> Result<Vec<Reading>, PictureError> {
    let findings = find(picture);
    let sightings = findings.frames.into_iter().filter_map(|frame| Sighting::of(picture, frame));
    let mut read: Vec<(Sighting, Reading)> =
        sightings.filter_map(|sighting| reading::read(&sighting, told).map(|reading| (sighting, reading))).collect();
    let width = |sighting: &Sighting| sighting.frame.lattice.outline().size();
    let Some(largest) =
        read.iter().map(|(sighting, _)| sighting).max_by(|one, other| width(one).total_cmp(&width(other)))
    else {
        return Err(findings
            .part
            .map_or(PictureError::NoGrid, |(rows, columns)| PictureError::PartOfGrid(rows, columns)));
    };
    let ([across, ..], least_width) = (largest.frame.lattice.outline().sides(), MINOR * width(largest));
    let is_puzzle =
        |reading: &Reading| !reading.progress.is_full() && !matches!(reading.flaw, Some(ReadingFlaw::Doubtful(_)));
    read.retain(|(sighting, reading)| width(sighting) > least_width || is_puzzle(reading));
    // The page may be turned, so places are measured along the largest grid's rows and columns.
    let place = |sighting: &Sighting| {
        let centre = sighting.frame.lattice.outline().centre();
        (across.dot(centre) / across.length(), across.cross(centre) / across.length())
    };
    read.sort_by(|(one, _), (other, _)| place(one).1.total_cmp(&place(other).1));
    for row in read.chunk_by_mut(|(one, _), (next, _)| place(next).1 - place(one).1 < width(one).min(width(next)) / 2.0)
    {
        row.sort_by(|(one, _), (other, _)| place(one).0.total_cmp(&place(other).0));
    }
    Ok(read.into_iter().map(|(_, reading)| reading).collect())
}
