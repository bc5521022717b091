//! The inputs named on the command line, read one after another as chunks of records.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::slice;

use ninefold::internal::{Fill, Hints, Input, Reader, Record, Supply, text};

use super::console::say;

const STDIN: &str = "<stdin>";
const ARGUMENT: &str = "<argument>";

/// Records of one source.
#[derive(Default)]
pub struct Chunk {
    pub source: String,
    pub records: Vec<Record>,
    /// What went wrong with the source as a whole, after these records.
    pub failure: Option<String>,
}

pub struct Sources<'a> {
    waiting: slice::Iter<'a, OsString>,
    hints: Hints,
    wants_stdin: bool,
    current: Option<Open<'a>>,
    bytes_of_earlier: u64,
}

struct Open<'a> {
    name: String,
    reader: Reader<'a>,
    had_records: bool,
}

impl<'a> Sources<'a> {
    pub fn new(arguments: &'a [OsString], hints: Hints) -> Self {
        Self { hints, waiting: arguments.iter(), wants_stdin: arguments.is_empty(), current: None, bytes_of_earlier: 0 }
    }

    /// Whether a person is typing the input.
    pub fn is_interactive(&self) -> bool {
        (self.wants_stdin || self.waiting.clone().any(|argument| argument == "-")) && io::stdin().is_terminal()
    }

    /// The size of all that is still to be opened, if it is all plain files.
    pub fn total_bytes(&self) -> Option<u64> {
        let size = |path: &OsString| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        self.waiting.clone().map(size).sum::<Option<u64>>().filter(|_| !self.wants_stdin)
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_of_earlier + self.current.as_ref().map_or(0, |open| open.reader.position())
    }

    pub fn fill(&mut self, chunk: &mut Chunk, wanted: usize) -> Supply {
        chunk.records.clear();
        chunk.failure = None;
        while chunk.records.is_empty() && chunk.failure.is_none() {
            let Some(open) = &mut self.current else {
                match self.open_next() {
                    Some(Ok(open)) => self.current = Some(open),
                    Some(Err(failure)) => chunk.failure = Some(failure),
                    None => return Supply::Ended,
                }
                continue;
            };
            chunk.source.clone_from(&open.name);
            // Larger grids are thousands of times the work, so each is a chunk of its own.
            let filled = match open.reader.fill(&mut chunk.records, 1) {
                Ok(Fill::Full)
                    if chunk.records.first().and_then(Record::puzzle).is_none_or(|first| first.shape().size() <= 9) =>
                {
                    open.reader.fill(&mut chunk.records, wanted)
                }
                filled => filled,
            };
            open.had_records |= !chunk.records.is_empty();
            chunk.failure = match filled {
                Ok(Fill::Full) => return Supply::Full,
                Ok(Fill::Idle) => return Supply::Partial,
                Ok(Fill::Ended) if open.had_records => None,
                Ok(Fill::Ended) => Some(text::read_error(&open.name, &Reader::no_puzzle())),
                Err(error) => Some(text::read_error(&open.name, &error)),
            };
            self.bytes_of_earlier += open.reader.position();
            self.current = None;
        }
        if self.waiting.len() > 0 { Supply::Full } else { Supply::Partial }
    }

    fn open_next(&mut self) -> Option<Result<Open<'a>, String>> {
        let opened = if std::mem::take(&mut self.wants_stdin) {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                say(&format!("Paste a puzzle, as one line or nine rows, then press {end} on an empty line."));
            }
            open(OsStr::new("-"), &self.hints)
        } else {
            open(self.waiting.next()?, &self.hints)
        };
        Some(opened.map(|(name, input)| Open {
            name,
            reader: Reader::new(input).with_hints(&self.hints),
            had_records: false,
        }))
    }
}

fn open<'a>(argument: &'a OsStr, hints: &Hints) -> Result<(String, Box<dyn Input + 'a>), String> {
    if argument == "-" {
        return Ok((STDIN.to_owned(), Box::new(Stream::new(io::stdin()))));
    }
    let name = argument.to_string_lossy().into_owned();
    let failure = |cause: &str| Err(text::escape(&format!("{name}: {cause}")).into_owned());
    match File::open(argument) {
        _ if fs::metadata(argument).is_ok_and(|entry| entry.is_dir()) => {
            failure(&format!("this is a directory; name the files in it, such as {}/*", name.trim_end_matches('/')))
        }
        Ok(file) => Ok((name, Box::new(Stream::new(file)))),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            failure("permission denied; make it readable, or read a copy")
        }
        Err(_) if is_meant_as_puzzle(argument.as_encoded_bytes(), hints) => {
            Ok((ARGUMENT.to_owned(), Box::new(argument.as_encoded_bytes())))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            failure("no such file, and not a puzzle either; check the name")
        }
        Err(error) => failure(&format!("cannot be opened: {error}")),
    }
}

/// A near miss counts too, so that it is told what is wrong and not that no such file exists.
fn is_meant_as_puzzle(text: &[u8], hints: &Hints) -> bool {
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let records = Reader::read_all_with(text, hints);
    let is_link = text.starts_with(b"http");
    records.iter().any(|record| record.puzzle().is_some() || is_link || (text.len() >= 30 && letters * 5 < text.len()))
}

/// A file, pipe or terminal.
struct Stream<R>(R);

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

#[cfg(unix)]
impl<R: Read + Send + std::os::fd::AsFd> Stream<R> {
    fn new(source: R) -> Self {
        // A larger pipe lets the writer get a whole chunk ahead. It fails harmlessly on a file.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&source, 1 << 20);
        Self(source)
    }
}

#[cfg(unix)]
impl<R: Read + Send + std::os::fd::AsFd> Input for Stream<R> {
    fn ready(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
    }
}

#[cfg(not(unix))]
impl<R: Read + Send> Stream<R> {
    fn new(source: R) -> Self {
        Self(source)
    }
}

/// With no way to ask, assume that a read may wait: chunks are smaller, and never held up.
#[cfg(not(unix))]
impl<R: Read + Send> Input for Stream<R> {
    fn ready(&self) -> bool {
        false
    }
}
