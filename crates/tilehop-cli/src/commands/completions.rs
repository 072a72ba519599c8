//! `tilehop completions`.

use clap_complete::Shell;
use tilehop_common::failure::Result;

use crate::args::grammar;
use crate::console::Console;
use crate::exit::Exit;

pub fn run(shell: Shell, console: &Console) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "tilehop", &mut script);
    console.print(&script).and(Ok(Exit::Success))
}
