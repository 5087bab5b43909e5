use carom_scene::{Scene, VoxelModel};

use super::assert_near;

fn numbers(all: &[i32]) -> Vec<u8> {
    all.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn chunk(id: &str, content: &[&[u8]]) -> Vec<u8> {
    let content = content.concat();
    [id.as_bytes(), &numbers(&[content.len() as i32, 0]), &content].concat()
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let chunks = chunks.concat();
    [b"VOX ", &numbers(&[200])[..], b"MAIN", &numbers(&[0, chunks.len() as i32]), &chunks].concat()
}

fn model(size: [i32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    [
        chunk("SIZE", &[&numbers(&size)]),
        chunk("XYZI", &[&numbers(&[voxels.len() as i32]), voxels.as_flattened()]),
    ]
    .concat()
}

fn dictionary(pairs: &[[&str; 2]]) -> Vec<u8> {
    let texts = pairs
        .as_flattened()
        .iter()
        .flat_map(|text| [numbers(&[text.len() as i32]), text.as_bytes().into()]);
    [numbers(&[pairs.len() as i32])].into_iter().chain(texts).flatten().collect()
}

/// The keys stand both on the node and on its one frame.
fn transform([id, child, layer]: [i32; 3], keys: &[[&str; 2]]) -> Vec<u8> {
    chunk(
        "nTRN",
        &[&numbers(&[id]), &dictionary(keys), &numbers(&[child, -1, layer, 1]), &dictionary(keys)],
    )
}

fn group(id: i32, children: &[i32]) -> Vec<u8> {
    chunk("nGRP", &[&numbers(&[id, 0, children.len() as i32]), &numbers(children)])
}

fn shape(id: i32, model: i32) -> Vec<u8> {
    chunk("nSHP", &[&numbers(&[id, 0, 1, model, 0])])
}

fn cells(chunks: &[Vec<u8>]) -> Vec<([i32; 3], u8)> {
    VoxelModel::parse(&file(chunks)).unwrap().cells
}

#[test]
fn a_plain_model_is_turned_upright_and_has_the_palettes_shown_order() {
    let plain = model([4; 3], &[[1, 2, 3, 7], [0, 0, 0, 1]]);
    assert_eq!(cells(&[plain.clone(), chunk("rOBJ", &[b"?"])]), [([0, 0, -1], 1), ([1, 3, -3], 7)]);
    let mut order: Vec<u8> = (1..=255).chain([0]).collect();
    order.swap(6, 20);
    assert_eq!(cells(&[plain.clone(), chunk("IMAP", &[&order])])[1].1, 21);
    let frames = [chunk("PACK", &[&numbers(&[2])]), plain, model([1; 3], &[[3, 3, 3, 3]])];
    assert_eq!(cells(&frames).len(), 2);
}

#[test]
fn nested_transforms_turn_and_move_each_instance_about_its_middle() {
    // 17 is a quarter turn about z, and 20 mirrors x. The voxel's middle is 1.5, -0.5, 0.5 from the pivot.
    let scene = [
        model([4, 3, 1], &[[3, 0, 0, 5]]),
        transform([0, 1, -1], &[["_t", "100 0 0"], ["_r", "17"]]),
        group(1, &[2, 3, 4, 5]),
        transform([2, 9, 0], &[["_t", "10 0 7"]]),
        transform([3, 9, 0], &[["_r", "20"]]),
        transform([4, 9, 0], &[["_hidden", "1"]]),
        transform([5, 9, 1], &[]),
        shape(9, 0),
        chunk("LAYR", &[&numbers(&[1]), &dictionary(&[["_hidden", "1"]]), &numbers(&[-1])]),
    ];
    assert_eq!(cells(&scene), [([100, 0, 1], 5), ([100, 7, -12], 5)]);
}

#[test]
fn of_two_models_in_one_cell_the_later_counts() {
    let [first, second] = [1, 2].map(|color| model([1; 3], &[[0, 0, 0, color]]));
    assert_eq!(
        cells(&[first, second, group(0, &[1, 2]), shape(1, 0), shape(2, 1)]),
        [([0, 0, -1], 2)]
    );
}

#[test]
fn a_bad_or_endless_graph_is_refused() {
    let doubling =
        |levels| (0..levels).map(|id| group(id, &[id + 1; 2])).chain([shape(levels, 0)]).collect();
    for (nodes, words) in [
        (vec![transform([0, 0, 0], &[])], "node 0: holds itself"),
        (vec![group(0, &[4])], "node 4: is named, but is not there"),
        (vec![shape(0, 3)], "there is no model 3"),
        (vec![transform([0, 1, 0], &[["_r", "0"]])], r#""0" is not a rotation"#),
        (
            vec![transform([0, 1, 0], &[["_t", "2000000000 0 0"]]), shape(1, 0)],
            "cells from the origin",
        ),
        (doubling(60), "more than 1000000 instances"),
        (doubling(15), "more than 16777216 voxels"),
    ] {
        let bytes = file(&[model([1; 3], &[[0, 0, 0, 1]; 1000]), nodes.concat()]);
        let message = VoxelModel::parse(&bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let whole = file(&[model([1; 3], &[[0, 0, 0, 1]])]);
    assert!((0..whole.len()).all(|length| VoxelModel::parse(&whole[..length]).is_err()));
}

#[test]
fn a_scene_takes_its_voxels_and_their_materials_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.vox"), file(&[model([4; 3], &[[1, 2, 3, 7]])])).unwrap();
    let shape = r#"{"type": "voxels", "file": "a.vox", "cell_size": [2, 2, 2], "palette": [{"indices": [7], "friction": 0}]}"#;
    let text =
        format!(r#"{{"bodies": [{{"kind": "static", "shape": {shape}, "position": [0, 0, 0]}}]}}"#);
    let (scene, saved) = (Scene::parse(text, folder.path()).unwrap(), folder.path().join("b.json"));
    scene.save(&saved).unwrap();
    assert!(std::fs::read_to_string(&saved).unwrap().contains("a.vox"));
    for scene in [scene, Scene::open(saved).unwrap()] {
        let Scene::D3(scene) = scene else { panic!() };
        let collider = scene.world.bodies().flat_map(|body| body.colliders()).next().unwrap();
        assert_near(collider.bounds().min.into(), [2.0, 6.0, -6.0]);
        assert_eq!(
            (collider.shape().voxel([1, 3, -3]), collider.shape().palette().count()),
            (Some(7), 1)
        );
    }
}
