//! The real executable, in a folder and a home of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

pub struct Program(TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Program {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn home(&self) -> PathBuf {
        self.folder().join("home")
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        let file = self.folder().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, contents).unwrap();
        self
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.folder().join(file)).unwrap()
    }

    /// It uses its built-in assets, as an installed game does.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ochre"));
        command
            .args(line.split_whitespace())
            .current_dir(self.folder());
        command
            .env("OCHRE_HOME", self.home())
            .env_remove("CARGO_MANIFEST_DIR");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The lines of JSON of a run that must have succeeded.
    #[track_caller]
    pub fn reports(&self) -> Vec<Value> {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.lines()
    }

    /// Checks that it failed with status 1 and one line that holds each of `causes`.
    #[track_caller]
    pub fn failed_with(&self, causes: &[&str]) {
        assert_eq!(
            (self.status, self.err.lines().count()),
            (Some(1), 1),
            "{}",
            self.err
        );
        assert!(
            causes.iter().all(|cause| self.err.contains(cause)),
            "{}",
            self.err
        );
    }
}
