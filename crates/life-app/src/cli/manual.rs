//! `life manual`: one man page with every command, made from the same definitions as `--help`.

use std::io::Write;

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;

pub fn write(mut life: Command, sink: &mut impl Write) -> Result<()> {
    life = life.disable_help_subcommand(true);
    life.build();
    let page = Man::new(life.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&page, sink)?;
    }
    for command in life.get_subcommands().filter(|command| !command.is_hide_set()) {
        let (page, mut text) = (Man::new(command.clone()), Vec::new());
        for section in [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section] {
            section(&page, &mut text)?;
        }
        writeln!(sink, ".SH \"LIFE {}\"", command.get_name().to_uppercase())?;
        String::from_utf8_lossy(&text)
            .lines()
            .try_for_each(|line| writeln!(sink, "{}", if line.starts_with(".SH") { ".PP" } else { line }))?;
    }
    Ok(())
}
