//! The `ochre` program.

fn main() -> std::process::ExitCode {
    ochre::Ochre::default().run()
}
