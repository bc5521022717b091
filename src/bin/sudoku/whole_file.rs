//! A file that appears whole or not at all. It is written beside its place, and then renamed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::batch::lock;

/// Links to links are followed as far as Linux does.
const MOST_LINKS: usize = 40;

/// The files that are half written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub struct WholeFile {
    file: NamedTempFile,
    place: PathBuf,
}

/// An error if a path names an input, standard input included.
pub fn ensure_is_no_input(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    let is_stdin = || Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|output| output == stdin));
    // Opening a named pipe to compare it would wait for a writer.
    let is_output = |input: &Path| input.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
    ensure!(
        !path.is_file() || !is_stdin() && !inputs.into_iter().any(|input| is_output(input.as_ref())),
        "{}: this is also an input, so it is not replaced",
        path.display()
    );
    Ok(())
}

impl WholeFile {
    pub fn create(path: &Path) -> Result<Self> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let place = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
        ensure!(!place.is_symlink(), "its links go round in a circle");
        let folder = place.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        #[cfg(unix)]
        discard_on_signals();
        let mut unfinished = lock(&UNFINISHED);
        let file = tempfile::Builder::new().prefix(".sudoku-").make_in(folder, |name| File::create_new(name))?;
        unfinished.push(file.path().to_owned());
        if let Ok(old) = fs::metadata(&place) {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, place })
    }

    /// Puts it in its place. Waiting for the disk is worth it for a book, and not for each of many pictures.
    pub fn finish(self, waits_for_disk: bool) -> io::Result<()> {
        if waits_for_disk {
            self.file.as_file().sync_all()?;
        }
        let mut unfinished = lock(&UNFINISHED);
        unfinished.retain(|path| path != self.file.path());
        self.file.persist(&self.place).map(drop).map_err(io::Error::from)
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Removes all that are half written, as the process is about to end. No other is started while the result is held.
pub fn discard_unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    let mut unfinished = lock(&UNFINISHED);
    unfinished.drain(..).for_each(|path| drop(fs::remove_file(path)));
    unfinished
}

#[cfg(unix)]
fn discard_on_signals() {
    use std::io::{IsTerminal, stderr, stdin, stdout};

    use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
    use signal_hook::iterator::Signals;

    static LISTENING: std::sync::Once = std::sync::Once::new();
    LISTENING.call_once(|| {
        // A handler would undo `nohup`, which leaves no stream on a terminal.
        let hang_up = (stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal()).then_some(&SIGHUP);
        let Ok(mut signals) = Signals::new(TERM_SIGNALS.iter().chain(hang_up)) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                let _no_others = discard_unfinished();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    });
}
