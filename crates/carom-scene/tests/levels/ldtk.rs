use carom_scene::{Outline, Role};
use serde_json::{Value, json};

use super::*;

/// Two cells by two: dirt, a ladder and an unnamed value, under one entity.
fn room(name: &str, [x, y]: [i32; 2]) -> Value {
    let fields = json!([{"__identifier": "life", "__value": 3.0}, {"__identifier": "Name", "__value": "Bo"}]);
    let entity = json!({"__identifier": "Mob", "iid": "e1", "defUid": 9, "px": [8, 16], "__pivot": [0.5, 1],
        "width": 4, "height": 6, "__tags": ["actor"], "fieldInstances": fields});
    json!({"identifier": name, "worldX": x, "worldY": y, "pxWid": 32, "pxHei": 32, "externalRelPath": null,
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__pxTotalOffsetX": 2, "entityInstances": [entity]},
            {"__identifier": "Art", "__type": "AutoLayer"},
            {"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 5, "__cWid": 2, "__cHei": 2,
                "__gridSize": 16, "intGridCsv": [0, 2, 1, 3]}]})
}

fn project(key: &str, contents: Value, layout: &str) -> String {
    let values = json!([{"value": 2, "identifier": "ladder"}, {"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": null}]);
    let defs = json!({"layers": [{"uid": 5, "intGridValues": values}], "entities": [{"uid": 9, "renderMode": "Ellipse"}]});
    json!({"jsonVersion": "1.5.3", "worldLayout": layout, "defs": defs, key: contents}).to_string()
}

#[test]
fn values_and_entities_lie_where_their_level_does() {
    let level = read(&project("levels", json!([room("A", [-32, 64])]), "Free"));
    assert_eq!(
        (level.tiles, picture(&level, [-32.0, 64.0], 16.0, [2, 2])),
        (3, vec!["..".into(), "##".into()])
    );
    assert!(level.scene.find("A/Grid/ladder").is_some());
    let mob = level.object("Bo").unwrap();
    assert_eq!(
        (&*mob.class, mob.outline, mob.role, &mob.properties["life"]),
        ("Mob", Outline::Ellipse, Role::Sensor, &json!(3))
    );
    assert_eq!((mob.position, bounds(&level, 0)), ([-22.0, 80.0], [-24.0, 74.0, -20.0, 80.0]));
}

#[test]
fn the_game_chooses_by_layer_value_number_or_tag() {
    let text = project("levels", json!([room("A", [0, 0])]), "Free");
    for (reader, right) in [
        (LevelReader::new().solid(["Grid"]), [".#", "##"]),
        (LevelReader::new().solid(["Grid"]).empty(["dirt"]), [".#", ".#"]),
        (LevelReader::new().solid(["Grid/3", "Grid/ladder"]), [".#", ".#"]),
        (LevelReader::new().solid(["actor"]), ["..", ".."]),
    ] {
        let level = open(&reader, &[("a.ldtk", &text)]).unwrap();
        assert_eq!(picture(&level, [0.0; 2], 16.0, [2, 2]), right);
        assert_eq!(is_solid(&level, [10.0, 13.0]), right == ["..", ".."]);
    }
}

#[test]
fn linear_levels_follow_one_another_and_worlds_do_not_overlap() {
    let world = |name, layout, levels: [Value; 2]| json!({"identifier": name, "worldLayout": layout, "levels": levels});
    let mut cellar = room("F", [0, 0]);
    cellar["worldDepth"] = json!(-1);
    let worlds = json!([
        world("Row", "LinearHorizontal", [room("A", [-1, -1]), room("B", [-1, -1])]),
        world("Column", "LinearVertical", [room("C", [-1, -1]), room("D", [-1, -1])]),
        world("House", "GridVania", [cellar, room("E", [0, 0])]),
    ]);
    let text = project("worlds", worlds, "");
    let corners = |only: &[&str]| {
        let level = open(&LevelReader::new().only(only.iter().copied()), &[("a.ldtk", &text)]);
        level.map(|level| {
            level.rooms.iter().map(|room| room.min.map(|it| it as i32)).collect::<Vec<_>>()
        })
    };
    assert_eq!(corners(&[]).unwrap(), [[0, 0], [32, 0], [320, 0], [320, 32], [896, 0], [608, 0]]);
    assert_eq!(corners(&["Column"]).unwrap(), [[0, 0], [0, 32]]);
    assert_eq!(corners(&["B"]).unwrap(), [[32, 0]]);
    assert!(corners(&["Colum"]).unwrap_err().to_string().ends_with(r#"did you mean "Column"?"#));
}

#[test]
fn a_separate_level_is_read_through_its_project_or_alone() {
    let mut stub = room("A", [48, 0]);
    let whole = stub.to_string();
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!("game/A.ldtkl"));
    let text = project("levels", json!([stub]), "Free");
    let level =
        open(&LevelReader::new(), &[("x/game.ldtk", &text), ("x/game/A.ldtkl", &whole)]).unwrap();
    assert_eq!(picture(&level, [48.0, 0.0], 16.0, [2, 2]), ["..", "##"]);
    // Alone, its values have no names.
    assert_eq!(picture(&read(&whole), [48.0, 0.0], 16.0, [2, 2]), [".#", "##"]);
    assert!(
        refusal(&[("x/game.ldtk", &text)])
            .starts_with("x/game.ldtk: levels[0]: x/game/A.ldtkl: cannot be read")
    );
    let short = whole.replace("[0,2,1,3]", "[0,2,1]");
    assert!(
        refusal(&[("a", &short)])
            .ends_with("layerInstances[2].intGridCsv: must be a list of 4, but is a list of 3")
    );
}
