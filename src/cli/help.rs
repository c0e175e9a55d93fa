//! Lists the commands in `--help` by who uses them.

use clap::Command;

/// A command that is in none of these is listed under [`OTHER`].
const GROUPS: [(&str, &[&str]); 4] = [
    ("For an instructor who sets a lab", &["lab", "settings", "starter", "record", "replay", "gradescope"]),
    ("For whoever grades it", &["grade", "review", "gradebook", "appeal"]),
    ("For students", &["check", "play", "trace"]),
    ("For the curious, about Lingo", &["solve", "hint", "compare", "openers", "merge"]),
];
const OTHER: &str = "Other";

/// clap has one heading for all commands, so each group is rendered as a command of its own.
pub fn grouped(playgrade: Command) -> Command {
    let is_grouped = |name: &&str| GROUPS.iter().any(|(_, names)| names.contains(name));
    let others: Vec<&str> =
        playgrade.get_subcommands().map(Command::get_name).filter(|name| !is_grouped(name)).collect();
    let style = playgrade.get_styles().get_header();
    let mut lists = String::new();
    for (heading, names) in GROUPS.into_iter().chain([(OTHER, &others[..])]) {
        let commands = names.iter().filter_map(|name| playgrade.find_subcommand(name));
        let commands = commands.enumerate().map(|(place, command)| command.clone().display_order(place));
        let mut group = Command::new("group")
            .subcommands(commands)
            .disable_help_subcommand(true)
            .max_term_width(100)
            .help_template("{subcommands}");
        lists += &format!("{style}{heading}:{style:#}\n{}\n", group.render_help().ansi());
    }
    let options = format!("{style}Options:{style:#}\n{{options}}");
    playgrade
        .help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{lists}{options}{{after-help}}"))
}
