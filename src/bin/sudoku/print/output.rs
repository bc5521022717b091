//! The files that pages go into. Each appears whole or not at all.

use std::ffi::c_int;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use signal_hook::{consts::TERM_SIGNALS, flag, low_level};

use super::design::{Design, FileKind, PrintError};
use super::page::{Mark, Page};
use super::{pdf, png, svg};
use crate::batch::lock;

/// Stands for the file's number in a name.
const NUMBER: &str = "{n}";

/// Links to links are followed as far as Linux does.
const MOST_LINKS: usize = 40;

pub struct Output {
    pub kind: FileKind,
    name: PathBuf,
    inputs: Vec<PathBuf>,
    /// While a file is half written, a signal to stop is only noted.
    may_stop: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    writing: Mutex<()>,
}

impl Output {
    pub fn new(name: &Path, inputs: Vec<PathBuf>) -> Result<Self> {
        let kind = match name.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => FileKind::Pdf,
            Some(extension) if extension == "svg" => FileKind::Svg,
            Some(extension) if extension == "png" => FileKind::Png,
            _ => bail!("{}: the output's name must end in .pdf, .svg or .png", name.display()),
        };
        let (may_stop, signal) = (Arc::new(AtomicBool::new(true)), Arc::default());
        let output = Self { kind, name: name.to_owned(), inputs, may_stop, signal, writing: Mutex::new(()) };
        for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
            flag::register_usize(signal, output.signal.clone(), signal as usize)?;
            flag::register_conditional_default(signal, output.may_stop.clone())?;
        }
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
        let Ok(existing) = fs::metadata(path) else { return Ok(()) };
        ensure!(existing.is_file(), "{}: this is not a plain file, so it is not replaced", path.display());
        let is_stdin =
            || Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|output| output == stdin));
        // Opening a named pipe to compare it would wait for a writer.
        let is_output = |input: &PathBuf| input.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
        ensure!(
            !is_stdin() && !self.inputs.iter().any(is_output),
            "{}: this is also an input, so it is not replaced",
            path.display()
        );
        Ok(())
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
        let (path, _turn) = (self.path(number), lock(&self.writing));
        self.check(&path)?;
        self.may_stop.store(false, SeqCst);
        let written = write_whole(&path, bytes, !self.is_numbered());
        self.may_stop.store(true, SeqCst);
        if let signal @ 1.. = self.signal.load(SeqCst) {
            low_level::emulate_default_handler(signal as i32)?;
        }
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A handler would undo `nohup`, which leaves no stream on a terminal.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use std::io::{IsTerminal, stderr, stdin, stdout};

    (stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

fn checked(design: &Design, page: Page) -> Result<Page, PrintError> {
    for mark in &page.marks {
        if let Mark::Text { style, text, .. } = mark {
            design.check_text(text, *style)?;
        }
    }
    Ok(page)
}

/// Writes beside the file and then renames, so that it is never seen half written. Waiting for the disk is
/// worth it for a book, and not for each of many pictures.
fn write_whole(path: &Path, bytes: &[u8], waits_for_disk: bool) -> Result<()> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let path = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    ensure!(!path.is_symlink(), "its links go round in a circle");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let mut file = tempfile::Builder::new().prefix(".sudoku-").make_in(folder, |name| fs::File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    if waits_for_disk {
        file.as_file().sync_all()?;
    }
    file.persist(&path)?;
    Ok(())
}
