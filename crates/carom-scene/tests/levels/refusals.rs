//! Bad files are named, and none can ask for much time or memory.

use super::tiled::packed;
use super::*;

#[track_caller]
fn assert_refused(files: &[(&str, &str)], words: &str) {
    let message = refusal(files);
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_fault_is_placed_in_its_file() {
    let outer = map("\n<tileset firstgid='1' source='art/set.tsx'/>");
    assert_refused(&[("a.tmx", &outer)], "a.tmx: line 2: <tileset>: art/set.tsx: cannot be read");
    for (inner, words) in [
        (
            "\n\n<tileset tilewidth='1,5'/>",
            r#"set.tsx: line 3: <tileset>: tilewidth must be a number within ±1e9, but is "1,5""#,
        ),
        ("<tileset>\n<tile id='1'>", "set.tsx: line 2: <tile> never ends"),
        (
            "<template/>",
            r#"set.tsx: line 1: <template>: must be a Tiled tileset, but is a "template""#,
        ),
        (r#"{"tilewidth": 8}"#, r#"set.tsx: the key "tileheight" is missing"#),
        ("", "set.tsx: is empty"),
    ] {
        assert_refused(&[("a.tmx", &outer), ("art/set.tsx", inner)], words);
    }
    assert_refused(
        &[("a.json", r#"{"bodies": []}"#)],
        "is neither a Tiled map nor an LDtk project",
    );
}

#[test]
fn cells_must_be_whole_and_as_many_as_stated() {
    let with = |data: &str| {
        map(&format!(r#"{SET}<layer width="2" height="1"><data {data}</data></layer>"#))
    };
    let cut = &packed(&[1; 8], "zlib")[..8];
    for (data, words) in [
        ("encoding='csv'>1".to_owned(), "2 by 1 makes 2 tiles, but it has 1"),
        ("encoding='csv'>1,2,3".into(), "but it has more"),
        ("encoding='csv'>1,x".into(), r#""x" is not a tile id"#),
        ("encoding='hex'>".into(), r#"unknown encoding "hex""#),
        ("encoding='base64' compression='lzma'>".into(), r#"unknown compression "lzma""#),
        ("encoding='base64'>A!".into(), "the tile data is damaged"),
        (format!("encoding='base64' compression='zlib'>{cut}"), "the tile data is damaged"),
    ] {
        assert_refused(&[("a", &with(&data))], words);
    }
    assert_refused(&[("a", &map(&layer("a", &["7"])))], "tile 7 is in no tile set");
}

#[test]
fn compressed_data_is_unpacked_no_further_than_its_layer() {
    for compression in ["zlib", "gzip", "zstd"] {
        // Its end is cut off, so to read that far would give another error.
        let bomb = packed(&vec![0; 4 << 20], compression);
        let data = format!(
            r#"<data encoding="base64" compression="{compression}">{}</data>"#,
            &bomb[..bomb.len() - 12]
        );
        assert_refused(
            &[("a", &map(&format!(r#"<layer width="2" height="2">{data}</layer>"#)))],
            "but it has more",
        );
        let huge = format!(r#"<layer width="4000000000" height="4000000000">{data}</layer>"#);
        assert_refused(&[("a", &map(&huge))], "more than 25000000 cells");
    }
}

#[test]
fn files_that_name_one_another_are_refused() {
    let outer = map(r#"<objectgroup><object template="t.tx"/></objectgroup>"#);
    let direct = r#"<template><object template="./t.tx"/></template>"#;
    assert_refused(&[("a", &outer), ("t.tx", direct)], "t.tx: names itself");
    let template =
        r#"<template><tileset firstgid="1" source="s.tsx"/><object gid="1"/></template>"#;
    let set = r#"<tileset tilewidth="8" tileheight="8"><tile id="0"><objectgroup><object template="t.tx"/></objectgroup></tile></tileset>"#;
    assert_refused(&[("a", &outer), ("t.tx", template), ("s.tsx", set)], "t.tx: names itself");
    let endless = LevelReader::new().open_with("a", |path| {
        Ok(if path == "a" { outer.clone() } else { direct.replace("./", "deeper/") }.into())
    });
    assert!(
        endless.err().unwrap().to_string().ends_with("more than 8 files that name one another")
    );
}

#[test]
fn depth_entities_and_repetition_cannot_multiply_a_small_file() {
    assert_refused(
        &[("a", &map(&"<group>".repeat(100_000)))],
        "more than 64 elements inside one another",
    );
    let laughs = format!(r#"<!DOCTYPE map [<!ENTITY a "ha">]>{}"#, map(r#"<group name="&a;"/>"#));
    assert_refused(&[("a", &laughs)], "entity");
    let shapes = r#"<object width="1" height="1"/>"#.repeat(2000);
    let set = format!(
        r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset>"#
    );
    let row = ["1"; 1000].join(",");
    let rows = [&*row; 1000];
    assert_refused(&[("a", &map(&(set + &layer("a", &rows))))], "over 1024 MiB of memory");
    let far = r#"<objectgroup><object x="9e8" width="9e8" height="1"/></objectgroup>"#;
    assert_refused(&[("a", &map(far))], "the limit is ±1e9");
}

#[test]
fn a_folder_is_not_read_as_a_tile_set() {
    let folder = tempfile::tempdir().unwrap();
    let outcome =
        LevelReader::new().parse(map("<tileset firstgid='1' source='.'/>"), folder.path());
    assert!(outcome.err().unwrap().to_string().ends_with("is not a file"));
}
