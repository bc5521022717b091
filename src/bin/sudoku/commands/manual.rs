//! `sudoku completions` and `sudoku man`.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::console;
use crate::exit::Exit;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(sudoku completions bash)")]
pub struct CompletionsArgs {
    /// The shell to write it for
    shell: Shell,
}

pub fn completions(args: &CompletionsArgs, mut command: Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sudoku", &mut script);
    console::write(&script);
    Ok(Exit::Success)
}

/// One page, with a section for each command, since there are no others to refer to.
pub fn man(command: Command) -> Result<Exit> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let top = Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    let general =
        after_help(&command).replace("Examples:\n", "").replace("\nExit status:", ".fi\n.SH EXIT STATUS\n.nf");
    page.extend(format!(".SH EXAMPLES\n.nf\n{general}\n.fi\n").bytes());
    for subcommand in command.get_subcommands() {
        let (man, mut section) = (Man::new(subcommand.clone()), Vec::new());
        man.render_description_section(&mut section)?;
        // The library's synopsis leaves out the flags' values.
        let usage = subcommand.clone().render_usage().to_string();
        section.extend(format!(".SH SYNOPSIS\n{}\n", roff(usage.trim_start_matches("Usage: "))).bytes());
        man.render_options_section(&mut section)?;
        page.extend(format!(".SH {}\n", subcommand.get_name().to_uppercase()).bytes());
        page.extend(String::from_utf8(section)?.replace(".SH ", ".SS ").bytes());
        let examples = after_help(subcommand).replace("Examples:\n", "");
        page.extend(format!(".SS EXAMPLES\n.nf\n{examples}\n.fi\n").bytes());
    }
    console::write(&page);
    Ok(Exit::Success)
}

fn after_help(command: &Command) -> String {
    roff(&command.get_after_help().map(ToString::to_string).unwrap_or_default())
}

fn roff(text: &str) -> String {
    text.replace('\\', "\\e").replace('-', "\\-")
}
