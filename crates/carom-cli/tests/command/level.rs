use serde_json::json;

use super::{Folder, assert_has, text};

const MAP: &str = r#"<map tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="set.tsx"/>
  <layer name="Rock" width="2" height="1"><data encoding="csv">1,1</data></layer>
  <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer>
  <objectgroup name="Things" offsetx="10">
    <object id="3" name="a&#10;b" type="exit" width="4" height="2" rotation="90"/>
  </objectgroup>
</map>"#;

fn folder() -> Folder {
    Folder::with("cave.tmx", MAP).and("set.tsx", r#"<tileset tilewidth="16" tileheight="16"/>"#)
}

#[test]
fn a_level_is_described() {
    let object = json!({"id": 3, "name": "a\nb", "class": "exit", "min": [8, 0], "max": [10, 4], "role": "sensor"});
    let expected = json!({"tiles": 3, "layers": [{"solid": 0}, {"solid": 1}, {"sensors": 1}], "objects": [object]});
    assert_has(&folder().ask(&["level", "cave.tmx", "--json"])[0], &expected, 0.0);
    let output = folder().call(&["level", "cave.tmx"]);
    let line =
        r#"object   3, name "a\nb", class "exit", rectangle, sensor, [8.0, 0.0] to [10.0, 4.0]"#;
    assert_eq!(text(&output.stdout).lines().last(), Some(line));
    folder().assert_ends_quietly_on_a_closed_pipe(&["level", "cave.tmx", "--json"]);
}

#[test]
fn it_is_run_drawn_and_written_as_a_scene_but_never_over_its_own_files() {
    let folder = folder();
    folder.ask(&[
        "level",
        "cave.tmx",
        "--solid",
        "Rock",
        "--empty",
        "exit",
        "-o",
        "cave.json",
        "--json",
    ]);
    for (file, name) in [("cave.json", "Rock"), ("cave.tmx", "Walls")] {
        let picked = folder.ask(&["pick", file, "--at=900,360", "--json"]);
        assert_has(&picked[0], &json!({"camera": "level", "hits": [{"name": name}]}), 0.0);
        assert_eq!(folder.ask(&["run", file, "--steps", "1", "--json"])[0]["step"], 1);
    }
    assert_eq!(folder.call(&["render", "cave.tmx", "-o", "cave.png"]).status.code(), Some(0));
    for input in ["cave.tmx", "set.tsx"] {
        let output = folder.call(&["level", "cave.tmx", "-o", input]);
        assert!(text(&output.stderr).contains("is an input"), "{input}");
    }
}

#[test]
fn a_missing_file_is_named() {
    for command in ["level", "run"] {
        let output = Folder::with("cave.tmx", MAP).call(&[command, "cave.tmx"]);
        assert_eq!(output.status.code(), Some(1));
        assert!(
            text(&output.stderr)
                .starts_with("error: cave.tmx: line 2: <tileset>: set.tsx: cannot be read")
        );
    }
}
