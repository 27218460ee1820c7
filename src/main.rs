//! The `ochre` program: the library, with the assets built in.

static ASSETS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets");

fn main() -> std::process::ExitCode {
    ochre::run(&ASSETS)
}
