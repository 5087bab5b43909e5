//! The `carom` command, called as a user calls it.

mod files;
mod help;
mod level;
mod mesh;
mod pick;
mod query;
mod render;
mod run;
mod snapshots;
mod sprite;

use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A temporary folder in which the command runs.
struct Folder(TempDir);

impl Folder {
    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self(TempDir::new().unwrap()).and(name, contents)
    }

    fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.current_dir(self.0.path()).args(arguments);
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn call(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The JSON lines of a call that succeeds in silence.
    fn ask(&self, arguments: &[&str]) -> Vec<Value> {
        let output = self.call(arguments);
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
        json_lines(&output)
    }

    /// Calls the command with nobody reading its output.
    fn assert_ends_quietly_on_a_closed_pipe(&self, arguments: &[&str]) {
        let (_, writer) = std::io::pipe().unwrap();
        let output = self.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    }
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

fn json_lines(output: &Output) -> Vec<Value> {
    text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Asserts that `found` has all that `expected` has, with numbers within `tolerance`.
#[track_caller]
fn assert_has(found: &Value, expected: &Value, tolerance: f64) {
    fn has(found: &Value, expected: &Value, tolerance: f64) -> bool {
        match (found, expected) {
            (Value::Number(a), Value::Number(b)) => {
                (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= tolerance
            }
            (Value::Array(a), Value::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| has(a, b, tolerance))
            }
            (Value::Object(a), Value::Object(b)) => {
                b.iter().all(|(key, b)| a.get(key).is_some_and(|a| has(a, b, tolerance)))
            }
            _ => found == expected,
        }
    }
    assert!(has(found, expected, tolerance), "found {found}, expected {expected}");
}

#[test]
fn a_wrong_call_exits_with_2() {
    let folder = Folder::with("scene.json", "{}");
    for arguments in [
        &["walk"][..],
        &["query"],
        &["run"],
        &["run", "scene.json", "--steps", "-1"],
        &["run", "scene.json", "--every", "0"],
        &["run", "scene.json", "--threads", "0"],
    ] {
        let output = folder.call(arguments);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""), "{arguments:?}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_exits_with_1() {
    let folder = Folder::with("folder/file", "");
    for command in ["query", "run"] {
        for file in ["absent.json", "folder"] {
            let output = folder.call(&[command, file]);
            assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
            assert!(text(&output.stderr).starts_with(&format!("error: {file}: cannot be read: ")));
        }
    }
}
