//! Where results go: standard output, or the file that `-o` names.

use std::fs::File;
use std::io::{self, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, OnceLock};

use anstream::AutoStream;
use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::batch::lock;
use crate::whole_file::{self, WholeFile};

/// Higher levels take several times as long, and save under a tenth on puzzles.
const PACKING: Compression = Compression::new(2);

/// A file of text under such a name would not open in the program that the name is for.
const OTHER_KINDS: [&str; 14] =
    ["parquet", "arrow", "feather", "npy", "npz", "zip", "bz2", "xz", "zst", "xlsx", "ods", "pdf", "png", "svg"];

enum Destination {
    Stdout(AutoStream<Stdout>),
    /// A pipe or a device, which cannot be replaced.
    Stream(File),
    File(WholeFile),
    Packed(Box<GzEncoder<WholeFile>>),
}

static DESTINATION: LazyLock<Mutex<Destination>> = LazyLock::new(|| Mutex::new(standard_output()));
static FILE_NAME: OnceLock<PathBuf> = OnceLock::new();

fn standard_output() -> Destination {
    Destination::Stdout(AutoStream::always(io::stdout()))
}

pub fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// From now on results go to this file, which is none of the inputs. It appears with [`finish`].
pub fn open(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    whole_file::ensure_is_no_input(path, inputs)?;
    let extension = path.extension().unwrap_or_default();
    if let Some(kind) = OTHER_KINDS.iter().find(|kind| extension.eq_ignore_ascii_case(kind)) {
        bail!("-o writes text, and no .{kind} file; use .txt, .csv or .jsonl, or `sudoku print` for pages");
    }
    let create = || -> Result<Destination> {
        Ok(match path.exists() && !path.is_file() {
            true => Destination::Stream(File::options().write(true).open(path)?),
            false if is_packed(path) => Destination::Packed(GzEncoder::new(WholeFile::create(path)?, PACKING).into()),
            false => Destination::File(WholeFile::create(path)?),
        })
    };
    FILE_NAME.get_or_init(|| path.to_owned());
    *lock(&DESTINATION) = create().with_context(cannot_write)?;
    Ok(())
}

pub fn cannot_write() -> String {
    FILE_NAME
        .get()
        .map_or_else(|| "cannot write the output".to_owned(), |path| format!("cannot write {}", path.display()))
}

pub fn is_terminal() -> bool {
    static STDOUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    FILE_NAME.get().is_none() && *STDOUT_IS_TERMINAL
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    match &mut *lock(&DESTINATION) {
        Destination::Stdout(out) => out.write_all(bytes).and_then(|()| out.flush()),
        Destination::Stream(file) => file.write_all(bytes),
        Destination::File(file) => file.write_all(bytes),
        Destination::Packed(file) => file.write_all(bytes),
    }
}

/// Puts the file in its place, if there is one.
pub fn finish() -> Result<()> {
    let finished = match std::mem::replace(&mut *lock(&DESTINATION), standard_output()) {
        Destination::Stdout(_) | Destination::Stream(_) => Ok(()),
        Destination::File(file) => file.finish(true),
        Destination::Packed(file) => file.finish().and_then(|file| file.finish(true)),
    };
    finished.with_context(cannot_write)
}
