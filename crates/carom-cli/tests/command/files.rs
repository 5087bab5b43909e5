//! What no command may do to a file, or with one.

use crate::sprite::image;
use crate::{Folder, text};

const ATLAS: &str = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}}"#;
const SCENE: &str = r#"{"bodies": [
    {"shape": {"type": "sprite", "file": "hero.json"}, "position": [0, 0]}]}"#;

#[test]
fn no_command_writes_over_a_file_that_it_read() {
    let art = image(&["##", "##"]);
    let folder = Folder::with("hero.png", &art).and("hero.json", ATLAS).and("level.json", SCENE);
    let folder = folder.and("frames/a.png", &art).and("dots.png", &art);
    let path = |name: &str| folder.0.path().join(name);
    std::fs::hard_link(path("hero.png"), path("alias.png")).unwrap();
    for call in [
        "render hero.json -o hero.png",
        "render hero.json -o alias.png",
        "render level.json -o frames/../hero.png",
        "render frames -o frames/a.png",
        "sprite hero.json --preview hero.png",
        "sprite hero.json -o alias.png",
        "sprite hero.json --marker-image dots.png -o dots.png",
    ] {
        let words: Vec<_> = call.split(' ').collect();
        let (output, target) = (folder.call(&words), words[words.len() - 1]);
        assert!(!output.status.success(), "{call}");
        let errors = text(&output.stderr);
        assert!(errors.starts_with(&format!("error: {target}: is an input")), "{call}: {errors}");
        assert_eq!(std::fs::read(path(target)).unwrap(), art, "{call}");
    }
}

#[cfg(unix)]
#[test]
fn an_error_or_a_warning_holds_no_escape_code() {
    let scene = r#"{"bodies": [{"shape": {"type": "mesh", "file": "\u001b[2J\n.obj"},
        "position": [0, 0, 0]}]}"#;
    let folder = Folder::with("level.json", scene).and("\u{1b}[2J.tga", image(&["."]));
    for call in [["run", "level.json"], ["sprite", "\u{1b}[2J.tga"], ["mesh", "\u{1b}[2J.obj"]] {
        let output = folder.call(&call);
        let errors = text(&output.stderr).trim_end();
        assert!(errors.contains(r"\u001b[2J") && !errors.contains(char::is_control), "{errors:?}");
    }
}
