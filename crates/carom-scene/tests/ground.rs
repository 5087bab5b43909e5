//! Height fields, voxels and kinds of tile in scene files.

use carom::{d2, d3};
use carom_scene::Scene;
use serde_json::{Value, json};

fn parse(shape: &Value, dimensions: usize) -> Result<Scene, String> {
    let body = json!({"shape": shape, "position": vec![0; dimensions], "kind": "static"});
    Scene::parse(&*json!({"bodies": [body]}).to_string(), "").map_err(|error| error.to_string())
}

/// The shape of a scene's only body, as it is read and after it has been saved and read again.
macro_rules! both_ways {
    ($variant:ident, $scene:expr) => {{
        let Scene::$variant(read) = $scene else { panic!("the other dimension") };
        let Ok(Scene::$variant(again)) = Scene::parse(&*read.to_json().unwrap(), "") else {
            panic!("it does not load again")
        };
        assert_eq!(read.world.state_hash(), again.world.state_hash());
        [read, again]
            .map(|it| it.world.bodies().next().unwrap().collider().unwrap().shape().clone())
    }};
}

#[test]
fn a_height_field_has_its_rows_along_z_and_keeps_its_holes_and_materials() {
    let given = json!({"type": "heightfield", "heights": [[0, 1, 2], [3, 4, 5]], "cell_size": [2, 3],
        "depth": 0.5, "holes": [[0, 0]], "indices": [[0, 7]], "palette": [{"indices": [7], "friction": 0}]});
    for field in both_ways!(D3, parse(&given, 3).unwrap()) {
        assert_eq!([1.0, 4.0].map(|x| field.height_at([x, 0.0, 1.5])), [None, Some(3.5)]);
        assert_eq!((field.field_cell([1, 0]), field.bounds([0.0; 3]).min.y), (Some(7), -0.5));
        assert!(field.palette().eq([(7, d3::Material::default().friction(0.0))]));
    }
    let given = json!({"type": "heightfield", "heights": [0, 1, 3], "cell_size": 2, "holes": [0]});
    for field in both_ways!(D2, parse(&given, 2).unwrap()) {
        assert_eq!([1.0, 3.0].map(|x| field.height_at([x, 0.0])), [None, Some(2.0)]);
    }
}

#[test]
fn voxels_come_back_after_a_scale_and_an_edit() {
    let given = json!({"type": "voxels", "cells": [[-9, 0, 4], [1, 1, 1]], "indices": [3, 4], "cell_size": [1, 2, 3],
        "blocks": [{"min": [-2, -2, -2], "max": [20, 1, 9], "index": 1}]});
    let [voxels, _] = both_ways!(D3, parse(&given, 3).unwrap());
    let edited = voxels.scaled([-1.0, 2.0, 1.0]).unwrap().with_voxels([([0, 0, 0], None)]).unwrap();
    let mut world = d3::World::new();
    world.add(d3::Body::fixed(edited)).unwrap();
    for voxels in both_ways!(D3, Scene::D3(Box::new(carom_scene::d3::Scene::new(world)))) {
        let cells = [[-9, 0, 4], [1, 1, 1], [20, -2, 9], [0, 0, 0]];
        assert_eq!(cells.map(|cell| voxels.voxel(cell)), [Some(3), Some(4), Some(1), None]);
        assert_eq!((voxels.voxel_count(), voxels.bounds([0.0; 3]).max.x), (Some(23 * 4 * 12), 9.0));
    }
}

#[test]
fn kinds_of_tile_keep_their_flips_materials_sides_and_data() {
    let slope = json!({"type": "convex", "points": [[0, 0], [16, 0], [16, 8]]});
    let given = json!({"type": "tiles", "rows": ["é#<", "/-"], "tile_size": [16, 16], "kinds": [
        {"symbol": "é", "shape": slope, "material": {}, "flips": [{"symbol": "<", "x": true, "diagonal": true}]},
        {"symbol": "-", "shape": slope, "one_way": [0, 1], "user_data": 9}]});
    for map in both_ways!(D2, parse(&given, 2).unwrap()) {
        let flipped = d2::Tile::Kind(0, d2::Flip::X | d2::Flip::DIAGONAL);
        assert_eq!(
            [[2, 0], [0, 1]].map(|cell| map.tile(cell).unwrap()),
            [flipped, d2::Tile::Rising]
        );
        let [first, second] = [[0, 0], [1, 1]].map(|cell| map.tile_kind(cell).unwrap().settings());
        assert_eq!((first.material, second.material), (Some(d2::Material::default()), None));
        assert_eq!((second.one_way, second.user_data), (Some(d2::Vector::Y), 9));
    }
}

#[test]
fn bad_ground_is_refused_at_its_place() {
    let field = |more: &str| format!(r#"{{"type": "heightfield", "cell_size": [1, 1], {more}}}"#);
    let flat = |more: &str| field(&format!(r#""heights": [[0, 0], [0, 0]], {more}"#));
    let voxels = |more: &str| format!(r#"{{"type": "voxels", {more}}}"#);
    let scattered: Vec<_> =
        (0..400_000_i64).map(|at| [1, 7919, 104_729].map(|by| at * by * 37 % 8_000_000)).collect();
    for (shape, message) in [
        (field(r#""heights": [[0, 0], [0]]"#), "heights: has 2 samples in row 0, but 1 in row 1"),
        (field(r#""heights": [[0, 0]]"#), "heights: must hold at least 2 samples"),
        (flat(r#""holes": [[1, 0]]"#), "holes: `cell` must be at most [0, 0]"),
        (flat(r#""indices": [[0, 0]]"#), "indices: must have one for each cell"),
        (
            flat(r#""palette": [{"indices": [1], "friction": -1}]"#),
            "palette[0].friction: must not be",
        ),
        (voxels(r#""cells": [[0, 0, 0]], "indices": []"#), "indices: must be a list of 1"),
        (voxels(r#""cells": [[0, 0.5, 0]]"#), "cells[0][1]: "),
        (voxels(r#""blocks": [{"min": [0, 0, 0], "max": [9999, 9999, 9999]}]"#), "blocks[0]: "),
        (voxels(&format!(r#""cells": {scattered:?}"#)), "MiB of memory"),
    ] {
        let found = parse(&serde_json::from_str(&shape).unwrap(), 3).map(drop).unwrap_err();
        assert!(found.contains(message), "{found}");
    }
    let kind = json!({"symbol": "a", "shape": {"type": "ball", "radius": 1}});
    let twice = json!({"type": "tiles", "rows": ["a"], "tile_size": [1, 1], "kinds": [kind, kind]});
    assert!(
        parse(&twice, 2)
            .map(drop)
            .unwrap_err()
            .contains("kinds[1]: the symbol \"a\" is given twice")
    );
}
