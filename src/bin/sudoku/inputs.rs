//! Opens what an argument names: a file, standard input, or a puzzle written out.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};

use ninefold::read::{Options, Reader};
use same_file::Handle;

use crate::report::text;

const STDIN: &str = "<stdin>";
const ARGUMENT: &str = "<argument>";

pub type AnyReader<'a> = Reader<Box<dyn Read + Send + 'a>>;

/// The input's name and its reader, or a message.
pub fn open<'a>(argument: &'a OsStr, options: &Options) -> Result<(String, AnyReader<'a>), String> {
    let name = if argument == "-" { STDIN.into() } else { argument.to_string_lossy() };
    let failure = |cause: &str| Err(text::escape(&format!("{name}: {cause}")).into_owned());
    let opened = if argument == "-" { standard_input() } else { File::open(argument) };
    match opened {
        _ if argument != "-" && fs::metadata(argument).is_ok_and(|entry| entry.is_dir()) => {
            failure(&format!("this is a directory; name the files in it, such as {}/*", name.trim_end_matches('/')))
        }
        Ok(file) if !file.metadata().is_ok_and(|entry| entry.is_file()) => {
            Ok((name.into_owned(), stream(file, options)))
        }
        Ok(file) if is_standard_output(&file) => failure("this input is also the output, so it is not read"),
        Ok(file) => Ok((name.into_owned(), reader(file, options).with_readiness(|_| true))),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            failure("permission denied; make it readable, or read a copy")
        }
        Err(_) if is_meant_as_puzzle(argument.as_encoded_bytes(), options) => {
            let text = argument.as_encoded_bytes();
            let line_end: &[u8] = if text.ends_with(b"\n") { b"" } else { b"\n" };
            Ok((ARGUMENT.to_owned(), reader(text.chain(line_end), options).with_readiness(|_| true)))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            failure("no such file, and not a puzzle either; check the name")
        }
        Err(error) => failure(&format!("cannot be opened: {error}")),
    }
}

/// What a person has typed in place of standard input.
pub fn typed<'a>(text: io::Result<Vec<u8>>, options: &Options) -> Result<(String, AnyReader<'a>), String> {
    let text = text.map_err(|error| format!("{STDIN}: {error}"))?;
    Ok((STDIN.to_owned(), reader(io::Cursor::new(text), options).with_readiness(|_| true)))
}

/// The name that `open` gives, for messages that are worded before it is called.
pub fn name(argument: &OsStr) -> String {
    match fs::exists(argument) {
        _ if argument == "-" => STDIN.to_owned(),
        Ok(true) => argument.to_string_lossy().into_owned(),
        _ => ARGUMENT.to_owned(),
    }
}

fn reader<'a>(input: impl Read + Send + 'a, options: &Options) -> AnyReader<'a> {
    Reader::new(Box::new(input), options.clone())
}

/// Answers that are appended to their own input would be read again, until the disk is full.
fn is_standard_output(file: &File) -> bool {
    let input = file.try_clone().and_then(Handle::from_file);
    input.is_ok_and(|input| Handle::stdout().is_ok_and(|output| output == input))
}

/// A near miss counts too, so that it is told what is wrong and not that no such file exists.
fn is_meant_as_puzzle(text: &[u8], options: &Options) -> bool {
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let has = |mark: &str| text.windows(mark.len()).any(|part| part == mark.as_bytes());
    let is_coded = [":", "#", "N4Ig", "sudokupad.app/", "f-puzzles.com/"].into_iter().any(has);
    let is_near_miss = is_coded || (text.len() >= 30 && letters * 5 < text.len());
    // A rule's name alone would be a puzzle with no givens, and is more likely a file's.
    let is_name = letters * 5 > text.len() * 4 && text.len() < 30 && !is_near_miss;
    reader(text, options)
        .flatten()
        .any(|record| is_near_miss || record.puzzle().is_some_and(|puzzle| !is_name || puzzle.clues() > 0))
}

/// Without the standard library's buffer, behind which `poll` cannot look.
pub fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned().map(File::from);
}

/// A pipe or terminal.
#[cfg(unix)]
fn stream(file: File, options: &Options) -> AnyReader<'static> {
    use std::sync::Arc;

    // A larger pipe lets the writer get a whole chunk ahead. It fails harmlessly on a terminal.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
    let file = Arc::new(file);
    reader(Arc::clone(&file), options).with_readiness(move |patience| has_input(&file, patience))
}

/// Whether a read would not wait, by the end of this time.
#[cfg(unix)]
pub fn has_input(file: &File, patience: std::time::Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let patience = Timespec::try_from(patience).unwrap_or_default();
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&patience)).is_ok_and(|ready| ready > 0)
}

#[cfg(not(unix))]
fn stream(file: File, options: &Options) -> AnyReader<'static> {
    reader(file, options)
}
