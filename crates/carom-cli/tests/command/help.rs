use serde_json::Value;

use super::{Folder, text};

#[test]
fn every_command_has_an_example_and_is_completed_in_every_shell() {
    let folder = Folder::with("unused", "");
    let print = |arguments: &[&str]| {
        let output = folder.call(arguments);
        assert_eq!(output.status.code(), Some(0), "{arguments:?}");
        text(&output.stdout).to_owned()
    };
    let help = print(&["--help"]);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"run"));
    let shells = ["bash", "elvish", "fish", "powershell", "zsh"];
    let scripts = shells.map(|shell| print(&["completions", shell]));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = print(&[command, "--help"]);
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("carom {command} ")), "{help}");
        assert!(scripts.iter().all(|script| script.contains(command)), "{command}");
    }
    assert_eq!(folder.call(&["completions", "cmd"]).status.code(), Some(2));
    assert_eq!(serde_json::from_str::<Value>(&print(&["schema"])).unwrap()["title"], "carom scene");
}

#[test]
fn a_closed_pipe_ends_them_quietly() {
    for arguments in [&["--help"][..], &["--version"], &["schema"], &["completions", "bash"]] {
        Folder::with("unused", "").assert_ends_quietly_on_a_closed_pipe(arguments);
    }
}
