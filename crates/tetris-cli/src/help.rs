//! What the help says beside the flags: who each command is for, and its examples.

use std::fmt::Write;

use clap::Command;
use clap::builder::{StyledStr, Styles};

const GROUPS: &[(&str, &[&str])] = &[
    ("To play and draw games", &["count", "show", "shapes", "page"]),
    ("To set or solve the challenge", &["cases", "verify", "judge"]),
    ("To write a bot", &["placements", "referee", "duel"]),
    (
        "To study perfect clears",
        &["solve", "queues", "chance", "solutions", "score", "cover", "setups", "guide", "fumen"],
    ),
    ("To teach the theory", &["construct", "reduce", "decide"]),
    ("To pack puzzles", &["forms", "pack"]),
    ("For programs and shells", &["ask", "completions"]),
];

#[rustfmt::skip]
const EXAMPLES: &[(&str, &str)] = &[
    ("count", "tetris count --notation fixed --report height I0,I4,Q8"),
    ("show", "tetris show O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19 -o game.gif"),
    ("shapes", "tetris shapes -o shapes.svg"),
    ("page", "tetris page --port 0"),
    ("cases", "tetris cases --seed 7 --count 20 -o cases.csv"),
    ("verify", "tetris cases | tetris verify"),
    ("judge", "tetris judge --count 20 -- tetris count {}"),
    ("placements", "tetris placements T --board '####..####/###...####/####.#####'"),
    ("referee", "tetris referee --pieces 500 --think 5 -o game.html -- ./my-bot"),
    ("duel", "tetris duel --games 2 --pieces 100 -- ./my-bot --versus ./my-bot"),
    ("solve", "tetris solve ZSJLIOTOZJT"),
    ("queues", "tetris queues '*p7{T<I}' --count"),
    ("chance", "tetris chance '*p4' --board '####....##/####...###/####..####/####...###'"),
    ("solutions", "tetris solutions '*p4' --minimal --board '####....##/####...###/####..####/####...###' -o learn.html"),
    ("score", "tetris score '*p4' --rules jstris --limit 3 --board '####....##/####...###/####..####/####...###'"),
    ("cover", "tetris cover '*p7' --mirror --setup 'LLL......./LOO......./JOO......./JJJ.......'"),
    ("setups", "tetris setups 'T,*p3' --rules tetrio --shape '......????/###...****/####.#****'"),
    ("setups", "tetris setups '[LJ]!,*p3' --pieces 2 --limit 3 --board '######..../######..../######..../######....'"),
    ("guide", "tetris guide '[LJ]!,*p3' --pieces 2 --board '######..../######..../######..../######....' -o guide.html"),
    ("fumen", "tetris fumen --unglue --mirror 'v115@vhFnKJDpBhwBFlB+tBkrB'"),
    ("construct", "tetris construct --board '.##....##./#..####..#' -o drawing.gif"),
    ("reduce", "tetris reduce partition 4,4,4,4,5,5"),
    ("reduce", "tetris reduce pcp a:baa,ab:aa,bba:bb"),
    ("partition", "tetris reduce partition 4,4,4,4,5,5 --solve -o buckets.svg"),
    ("partition", "tetris reduce partition 4,4,4,4,6,6 --movement srs --solve --light -o slide.png"),
    ("pcp", "tetris reduce pcp 1:101,10:00,011:11 --solve -o stacks.svg"),
    ("decide", "tetris decide '(JOL)+' --width 4 --height 4"),
    ("forms", "tetris forms 4 --dimensions 3 --kind one-sided"),
    ("pack", "tetris pack 4x4x2 --pieces tetracubes"),
    ("pack", "tetris pack 3x5 --pieces pentominoes --optional --all --distinct"),
    ("pack", "tetris pack 3x3x3 --pieces soma --steps -o soma.svg"),
    ("completions", "tetris completions bash"),
    ("ask", r#"echo '{"command": "count", "moves": "I00,I04,O08"}' | tetris ask"#),
];

const ABOUT: &str = "Plays Tetris move lists, draws them, and solves clearing and packing puzzles";
const AFTER_ALL: &str = "Example:
  tetris O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19

A fumen is a board or a game as a short code, which starts v115@. COMMAND --help explains a command.
Exit status: 0 done or yes, 1 a proved no, 2 an error, 3 gave up.";

pub(crate) fn with_examples(command: Command) -> Command {
    let name = command.get_name();
    let own = EXAMPLES.iter().filter(|(owner, _)| *owner == name);
    let lines = Vec::from_iter(own.map(|(_, example)| *example));
    let above = match name {
        "ask" => "A request has the command's name, its argument and its flags as keys.\n\n",
        _ => "",
    };
    let heading = if lines.len() == 1 { "Example" } else { "Examples" };
    command.after_help(format!("{above}{heading}:\n  {}", lines.join("\n  ")))
}

/// The help of `tetris` itself, which has its commands already.
pub(crate) fn of_the_whole(tetris: Command) -> Command {
    let in_full = format!("{ABOUT}.\n\nWith no command, it counts the completed lines of MOVES.");
    let template = template(&tetris);
    tetris.about(ABOUT).long_about(in_full).after_help(AFTER_ALL).help_template(template)
}

/// A template for clap, which has only one heading for all the subcommands of `commands`.
fn template(commands: &Command) -> StyledStr {
    let styles = Styles::default();
    let heading = |words: &str| format!("{0}{words}:{0:#}\n", styles.get_header());
    let mut text = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (users, names) in GROUPS {
        text += &format!("\n{}", heading(users));
        for command in names.iter().filter_map(|name| commands.find_subcommand(name)) {
            let about = command.get_about().cloned().unwrap_or_default();
            // A string takes whatever is written to it.
            let _ = writeln!(
                text,
                "  {0}{1:12}{0:#} {about}",
                styles.get_literal(),
                command.get_name()
            );
        }
    }
    text += &format!("\n{}{{positionals}}\n", heading("Arguments"));
    text += &format!("\n{}{{options}}{{after-help}}", heading("Options"));
    text.into()
}
