//! The `tetris` command.

fn main() -> std::process::ExitCode {
    tetris_cli::run()
}
