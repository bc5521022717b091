//! Standard output and standard error: results, messages and the progress bar.

use std::collections::HashSet;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{mem, process, thread};

use anstream::AutoStream;
use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use ninefold::prose;

use crate::exit::Exit;
use crate::options::RunArgs;
use crate::report::{ChunkOutput, Note, Summary, WARNINGS_SHOWN, text};
use crate::{destination, whole_file};

/// Work shorter than this shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn say(message: &str) {
    let _ = AutoStream::always(io::stderr()).write_all(format!("{}\n", text::with_flags(message)).as_bytes());
}

pub fn fail(error: &Error) -> Exit {
    say(&format!("sudoku: {}", text::escape(&format!("{error:#}"))));
    Exit::Trouble
}

/// A closed pipe is no error: the reader has all it wants.
pub fn write_failed(error: io::Error) -> Result<Exit> {
    if error.kind() == ErrorKind::BrokenPipe {
        Ok(Exit::Success)
    } else {
        Err(Error::new(error).context(destination::cannot_write()))
    }
}

/// Ends the process if the output cannot be written, as other threads may be waiting on input.
pub fn write(bytes: &[u8]) {
    if let Err(error) = destination::write(bytes) {
        exit(write_failed(error).unwrap_or_else(|error| fail(&error)));
    }
}

/// Ends the process, and leaves no file half written.
pub fn exit(exit: Exit) -> ! {
    let _no_others = whole_file::discard_unfinished();
    process::exit(exit as i32)
}

fn style(has_share: bool) -> ProgressStyle {
    let share = if has_share { "[{wide_bar}] {percent}% " } else { "" };
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{elapsed}} {share}{{msg}} {{prefix}}"));
    style.expect("the template is well formed").progress_chars("=> ")
}

pub struct Console {
    quiet: bool,
    warnings_shown: u64,
    said_once: HashSet<String>,
    pub summary: Summary,
    bar: Option<ProgressBar>,
    /// Set when the run ends, so that a bar which is not yet shown never will be.
    ended: Arc<OnceLock<()>>,
}

impl Console {
    pub fn new(args: &RunArgs) -> Self {
        Self {
            quiet: args.quiet,
            warnings_shown: 0,
            said_once: HashSet::new(),
            summary: Summary::default(),
            bar: None,
            ended: Arc::default(),
        }
    }

    /// Shows a bar if the work goes on for long. `total` is asked only if one may be shown.
    pub fn watch(&mut self, total: impl FnOnce() -> Option<u64>) -> Option<ProgressBar> {
        if self.quiet || !io::stderr().is_terminal() {
            return None;
        }
        let total = total();
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style(total.is_some()));
        let (shown, ended) = (bar.clone(), Arc::clone(&self.ended));
        let ticker = move || {
            thread::sleep(PATIENCE);
            shown.set_draw_target(ProgressDrawTarget::stderr());
            while ended.get().is_none() {
                shown.tick();
                thread::sleep(PATIENCE / 10);
            }
        };
        thread::Builder::new().spawn(ticker).ok()?;
        Some(self.bar.insert(bar).clone())
    }

    /// Prints a page and empties it.
    pub fn print(&mut self, page: &mut ChunkOutput) {
        let mut messages = Vec::new();
        for note in page.notes.drain(..) {
            match note {
                Note::Error(error) => messages.push(format!("sudoku: {error}")),
                Note::Statistics(line) if !self.quiet => messages.push(line),
                Note::Warning(warning) if !self.quiet && self.warnings_shown < WARNINGS_SHOWN => {
                    self.warnings_shown += 1;
                    messages.push(format!("sudoku: warning: {warning}"));
                }
                Note::Once(key, note) => match (self.said_once.insert(key), *note) {
                    (true, Note::Error(error)) => messages.push(format!("sudoku: {error}")),
                    (true, Note::Warning(warning)) if !self.quiet => {
                        messages.push(format!("sudoku: warning: {warning}"))
                    }
                    _ => {}
                },
                Note::Statistics(_) | Note::Warning(_) => {}
            }
        }
        self.summary.merge(&mem::take(&mut page.summary));
        let print = || {
            write(&page.bytes);
            if !messages.is_empty() {
                say(&messages.join("\n"));
            }
        };
        match &self.bar {
            Some(bar) => {
                match (page.progress.take(), bar.length()) {
                    (Some(Some(done)), Some(total)) if done < total => bar.set_position(done),
                    // Pages that follow the last byte were read ahead, and how many there are is not known.
                    (Some(_), Some(_)) => bar.set_style(style(false)),
                    _ => {}
                }
                bar.set_message(prose::counted(self.summary.records(), "puzzle"));
                if destination::is_terminal() || !messages.is_empty() { bar.suspend(print) } else { print() }
            }
            None => print(),
        }
        page.bytes.clear();
    }

    /// Ends the process, whatever other threads are doing.
    pub fn abort(&self, cause: &str, exit: Exit) -> ! {
        self.hide_bar();
        say(&format!("sudoku: {cause}"));
        self::exit(exit)
    }

    fn hide_bar(&self) {
        let _ = self.ended.set(());
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }

    pub fn finish(self) -> Summary {
        self.hide_bar();
        let unshown = self.summary.warnings - self.warnings_shown;
        if unshown > 0 && !self.quiet {
            say(&format!("sudoku: {} not shown", prose::counted(unshown, "more warning")));
        }
        self.summary
    }
}
