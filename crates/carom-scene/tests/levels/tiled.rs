use std::io::Write;

use base64::prelude::*;
use carom::d2::{Body, Shape, Tile};
use carom_scene::{Outline, Scene};
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use super::*;

pub fn packed(bytes: &[u8], compression: &str) -> String {
    let level = flate2::Compression::fast();
    BASE64_STANDARD.encode(match compression {
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), level);
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), level);
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    })
}

#[test]
fn every_encoding_gives_the_same_cells_in_both_formats_whole_or_in_chunks() {
    let ids: [u32; 6] = [1, 0, 0x8000_0002, 0, 3, 0xe000_0001];
    let (bytes, listed) = (ids.map(u32::to_le_bytes).concat(), ids.map(|id| id.to_string()));
    let elements =
        ids.map(|id| if id == 0 { "<tile/>".into() } else { format!("<tile gid='{id}'/>") });
    let mut forms = vec![
        ("", "", elements.concat(), json!(ids)),
        ("csv", "", listed.join(",\r\n"), json!(ids)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(&bytes, compression);
        forms.push(("base64", compression, format!("\n  {text}\n"), json!(text)));
    }
    for (encoding, compression, xml, data) in forms {
        let chunk = format!(r#"<chunk x="-3" y="-2" width="3" height="2">{xml}</chunk>"#);
        let chunks = json!([{"x": -3, "y": -2, "width": 3, "height": 2, "data": data}]);
        for (xml, key, data, corner) in
            [(xml, "data", data, [0.0; 2]), (chunk, "chunks", chunks, [-48.0, -32.0])]
        {
            let xml =
                format!(r#"<data encoding="{encoding}" compression="{compression}">{xml}</data>"#);
            let xml = map(&format!(r#"{SET}<layer width="3" height="2">{xml}</layer>"#));
            let layer = json!({"type": "tilelayer", "width": 3, "height": 2, "encoding": encoding,
                "compression": compression, key: data});
            let json = json!({"tilewidth": 16, "tileheight": 16, "layers": [layer],
                "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16}]});
            for level in [read(&xml), read(&json.to_string())] {
                assert_eq!(
                    picture(&level, corner, 16.0, [4, 3]),
                    ["#.#.", ".##.", "...."],
                    "{xml}"
                );
                assert_eq!(level.tiles, 4);
            }
        }
    }
}

#[test]
fn chunks_that_lie_far_apart_are_all_there() {
    let places = [[-70_000, 0], [0, 0], [1023, 5], [1024, 5], [9000, 90_000]];
    let chunks =
        places.map(|[x, y]| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>"#));
    let level = read(&map(&format!(
        r#"{SET}<layer><data encoding="csv">{}</data></layer>"#,
        chunks.concat()
    )));
    for place in places {
        let corner = place.map(|cell| 16.0 * (cell - 1) as f32);
        assert_eq!(
            picture(&level, corner, 16.0, [2, 3])[..].concat().matches('#').count(),
            1 + usize::from(place[0] == 1024)
        );
    }
}

#[test]
fn groups_add_their_offsets_and_their_names() {
    let level = read(&map(&format!(
        r#"{SET}<group name="a" offsetx="100" visible="0"><imagelayer/><group name="b" offsety="-32">{}
          <objectgroup name="d" offsetx="5"><object id="7" name="p" x="1" y="2"><point/></object></objectgroup>
        </group></group>"#,
        layer("c", &["0,1"])
    )));
    assert_eq!(picture(&level, [100.0, -32.0], 16.0, [3, 2]), [".#.", "..."]);
    let point = level.object("p").unwrap();
    assert_eq!((point.position, &*point.layer, point.visible), ([106.0, -30.0], "a/b/d", false));
    assert_eq!(level.scene.find("a/b/c"), level.layers[0].body);
}

#[test]
fn a_layer_is_a_tile_map_with_the_editors_cells() {
    let mut level = read(&map(&format!("{SET}{}", layer("Walls", &["0,0,0", "0,0,9", "0,0,0"]))));
    let body = level.scene.world.body(level.layers[0].body.unwrap()).unwrap();
    let collider = body.colliders().next().unwrap();
    assert_eq!(collider.shape().tile_kind([2, 1]).unwrap().settings().user_data, 9);
    let id = collider.id();
    level.scene.world.set_tile(id, [0, 0], Tile::Solid).unwrap();
    assert_eq!(picture(&level, [0.0; 2], 16.0, [3, 3]), ["#..", "..#", "..."]);
}

#[test]
fn an_instance_takes_from_its_template_and_its_tile_what_it_does_not_say() {
    let objects = r#"<tileset firstgid="50" source="../art/set.tsj"/><objectgroup>
      <object id="1" template="..\art\parts\chest.tx" x="10" y="100"/>
      <object id="2" template="../art/parts/chest.tx" name="big" x="10" y="100" width="64"><properties>
        <property name="gold" type="int" value="9"/>
        <property name="lock" type="class"><properties><property name="key" value="red"/></properties></property>
      </properties></object></objectgroup>"#;
    let template = r#"<template><tileset firstgid="1" source="../set.tsj"/>
      <object name="chest" gid="3" width="32" height="8"><properties><property name="gold" type="int" value="1"/>
        <property name="lock" type="class"><properties><property name="hard" type="bool" value="true"/></properties></property>
      </properties></object></template>"#;
    let set = json!({"tilewidth": 16, "tileheight": 16, "objectalignment": "center", "tiles": [{"id": 2, "type": "loot",
        "properties": [{"name": "gold", "type": "int", "value": 0}, {"name": "mass", "type": "float", "value": 2.5}]}]});
    let files = [
        ("maps/a.tmx", &*map(objects)),
        ("art/parts/chest.tx", template),
        ("art/set.tsj", &set.to_string()),
    ];
    let level = open(&LevelReader::new(), &files).unwrap();
    let [small, big] = &level.objects[..] else { panic!() };
    assert_eq!(
        (&*small.name, &*big.name, &*big.class, big.tile),
        ("chest", "big", "loot", Some(52))
    );
    assert_eq!(
        (bounds(&level, 0), bounds(&level, 1)),
        ([-6.0, 96.0, 26.0, 104.0], [-22.0, 96.0, 42.0, 104.0])
    );
    assert_eq!(json!(small.properties), json!({"gold": 1, "mass": 2.5, "lock": {"hard": true}}));
    assert_eq!(
        json!(big.properties),
        json!({"gold": 9, "mass": 2.5, "lock": {"hard": true, "key": "red"}})
    );
}

#[test]
fn properties_and_texts_keep_their_types_and_their_characters() {
    let level = read(&format!(
        "<!DOCTYPE map SYSTEM \"map.dtd\">{}",
        map(r##"<properties><property name="a &amp; b">one &lt;
two<![CDATA[<3]]></property><property name="tint" type="color" value="#ff102030"/>
        <property name="n" value="12"/><property name="door" type="object" value="4"/>
        <property name="all" type="list"><item type="int" value="1"/><item value="é&#10;"/></property></properties>
        <objectgroup><object id="4" class="sign" width="9" height="9"><text>Hi &amp; bye</text></object></objectgroup>"##,)
    ));
    let right = json!({"a & b": "one <\ntwo<3", "tint": "#ff102030", "n": "12", "door": 4, "all": [1, "é\n"]});
    assert_eq!(json!(level.properties), right);
    let sign = &level.objects[0];
    assert_eq!(
        (&sign.id, &*sign.class, sign.text.as_deref()),
        (&right["door"], "sign", Some("Hi & bye"))
    );
    assert_eq!((sign.outline, sign.body), (Outline::Text, None));
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let half = json!({"objectgroup": {"objects": [{"x": 0, "y": 8, "width": 16, "height": 8}]}});
    let level = read(
        &json!({"version": 1, "tilewidth": 16, "tileheight": 16, "properties": {"song": "x"},
        "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, -2147483645]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": {"0": half},
            "tileproperties": {"2": {"collides": "true"}}}]})
        .to_string(),
    );
    assert_eq!(picture(&level, [0.0; 2], 8.0, [6, 2]), ["....##", "##..##"]);
    assert_eq!(level.properties["song"], "x");
}

#[test]
fn a_level_stands_for_a_scene_and_is_saved_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let [file, set, saved] =
        ["level.dat", "set.tsx", "saved.json"].map(|name| folder.path().join(name));
    let slope = r#"<tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup></tile>"#;
    std::fs::write(&set, format!(r#"<tileset tilewidth="16" tileheight="16">{slope}</tileset>"#))
        .unwrap();
    let text = map(&format!(
        r#"<tileset firstgid="1" source="set.tsx"/>{}"#,
        layer("Walls", &["0,0,0", "1,2,2"])
    ));
    let utf16 =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    std::fs::write(&file, utf16).unwrap();
    let scene = Scene::open(&file).unwrap();
    assert!(scene.save(&set).unwrap_err().to_string().contains("is an input"));
    scene.save(&saved).unwrap();
    for scene in [scene, Scene::open(&saved).unwrap()] {
        let Scene::D2(mut scene) = scene else { panic!() };
        assert_near([reach(&scene.world, [8.0, 0.0], [0.0, 1.0]).unwrap()], [28.0]);
        assert!(scene.camera("level").unwrap().is_y_down());
        let ball = scene
            .world
            .add(Body::dynamic(Shape::ball(4.0).unwrap()).at([32.0, -50.0]).velocity([0.0, 9000.0]))
            .unwrap();
        (0..60).for_each(|_| _ = scene.world.step());
        assert!((scene.world.body(ball).unwrap().position().y - 12.0).abs() < 0.2);
    }
}

#[test]
fn the_editors_own_tile_set_needs_no_file_and_stops_nothing() {
    let marks = r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#;
    let level = read(&map(&format!("{SET}{marks}{}", layer("Walls", &["1,9,1"]))));
    assert_eq!(picture(&level, [0.0; 2], 16.0, [3, 1]), ["#.#"]);
}
