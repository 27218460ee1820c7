//! Ochre, with one more mode.

fn main() -> std::process::ExitCode {
    ochre::Ochre::default()
        .with_plugin(king_of_the_hill::plugin)
        .run()
}
