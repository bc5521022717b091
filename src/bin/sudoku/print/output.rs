//! The files that pages go into. Each appears whole or not at all.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::design::{Design, FileKind, PrintError};
use super::page::{Mark, Page};
use super::{pdf, png, svg};
use crate::whole_file::{self, WholeFile};

/// Stands for the file's number in a name.
const NUMBER: &str = "{n}";

pub struct Output {
    pub kind: FileKind,
    name: PathBuf,
    inputs: Vec<PathBuf>,
}

impl Output {
    pub fn new(name: &Path, inputs: Vec<PathBuf>) -> Result<Self> {
        let kind = match name.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => FileKind::Pdf,
            Some(extension) if extension == "svg" => FileKind::Svg,
            Some(extension) if extension == "png" => FileKind::Png,
            _ => bail!("{}: the output's name must end in .pdf, .svg or .png", name.display()),
        };
        let output = Self { kind, name: name.to_owned(), inputs };
        output.check(&output.path(1))?;
        Ok(output)
    }

    pub fn is_numbered(&self) -> bool {
        self.name.to_str().is_some_and(|name| name.contains(NUMBER))
    }

    fn path(&self, number: u64) -> PathBuf {
        self.name.to_str().map_or_else(|| self.name.clone(), |name| name.replace(NUMBER, &number.to_string()).into())
    }

    fn check(&self, path: &Path) -> Result<()> {
        ensure!(
            path.is_file() || !path.exists(),
            "{}: this is not a plain file, so it is not replaced",
            path.display()
        );
        whole_file::ensure_is_no_input(path, &self.inputs)
    }

    /// `count` pages, each in a file of its own if the name is numbered.
    pub fn write_all(&self, design: &Design, pages: impl Iterator<Item = Page>, count: usize) -> Result<()> {
        if self.kind == FileKind::Pdf && !self.is_numbered() {
            return self.save(1, &pdf::write(design, pages.map(|page| checked(design, page)))?);
        }
        ensure!(
            count == 1 || self.is_numbered(),
            "this kind of file holds one page, and this makes {count}; write a PDF, or put {NUMBER} in the name"
        );
        pages.zip(1..).try_for_each(|(page, number)| self.write(design, page, number))
    }

    pub fn write(&self, design: &Design, page: Page, number: u64) -> Result<()> {
        let page = checked(design, page)?;
        let bytes = match self.kind {
            FileKind::Pdf => pdf::write(design, [Ok(page)].into_iter())?,
            FileKind::Svg => svg::write(&design.fonts, &page).into_bytes(),
            FileKind::Png => png::write(&design.fonts, &page, design.dpi)?,
        };
        self.save(number, &bytes)
    }

    fn save(&self, number: u64, bytes: &[u8]) -> Result<()> {
        let path = self.path(number);
        self.check(&path)?;
        let write = || -> Result<()> {
            let mut file = WholeFile::create(&path)?;
            file.write_all(bytes)?;
            Ok(file.finish(!self.is_numbered())?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

fn checked(design: &Design, page: Page) -> Result<Page, PrintError> {
    for mark in &page.marks {
        if let Mark::Text { style, text, .. } = mark {
            design.check_text(text, *style)?;
        }
    }
    Ok(page)
}
