use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use carom::glam::Vec3;
use serde_json::{Value, json};

use crate::Model;

const SQUARE: [f32; 12] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0];
const QUARTER_TURN: [f32; 4] = [0.0, 0.0, 0.5, 0.5];
const PRIMITIVE: &str = "/meshes/0/primitives/0";

/// The same square, as the reference encoders of meshopt and Draco write it.
const MESHOPT_POSITIONS: &str =
    "oAAAATMAAAD//wEzAAAAfn0AAAEMAAAA/wEMAAAAfgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA==";
const MESHOPT_INDICES: &str = "4fAAAHaHVmd4qYZliWiYAWkAAA==";
const DRACO: &str = "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAgEBAQADAwEwARADACiCmAAAAAAA/wcAAAAAAAAAAAAAAAAAAAAAgD8L";
/// With its corners as 16-bit integers, at 0 and 32,767.
#[cfg(feature = "compressed")]
const DRACO_SHORTS: &str =
    "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQADAwAAAQEBAQADAwEwARADACiCmAAAAAAA/38AAA==";

#[derive(Clone)]
struct File {
    json: Value,
    binary: Vec<u8>,
}

impl File {
    /// A unit square, whose material names a texture that does not exist.
    fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 7}]}],
            "images": [{"uri": "absent.png"}], "extensionsRequired": ["KHR_lights_punctual"],
            "buffers": [{"byteLength": 0}], "bufferViews": [], "accessors": [],
        });
        let mut file = Self { json, binary: Vec::new() };
        file.floats("VEC3", 4, &SQUARE);
        file.accessor("SCALAR", 5121, 6, &[0, 1, 2, 0, 2, 3]);
        file
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let accessor =
            json!({"bufferView": view, "type": kind, "componentType": component, "count": count});
        self.push("accessors", accessor)
    }

    fn floats(&mut self, kind: &str, count: usize, values: &[f32]) -> usize {
        let bytes: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.accessor(kind, 5126, count, &bytes)
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    /// Sets keys of the object at a JSON pointer.
    fn with(mut self, pointer: &str, keys: Value) -> Self {
        let object = self.json.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(keys.as_object().unwrap().clone());
        self
    }

    fn glb(&self) -> Vec<u8> {
        let json = self.json.to_string().into_bytes();
        let word = |value: usize| (value as u32).to_le_bytes();
        let [whole, first, second] =
            [28 + json.len() + self.binary.len(), json.len(), self.binary.len()].map(word);
        [b"glTF", &word(2)[..], &whole, &first, b"JSON", &json, &second, b"BIN\0", &self.binary]
            .concat()
    }

    fn refusal(&self) -> String {
        Model::parse(self.glb(), "glb").unwrap_err().to_string()
    }

    /// Asserts the bounds, and the area that faces +z less that which faces away.
    #[track_caller]
    fn assert_is(&self, min: [f32; 3], max: [f32; 3], facing: f32) {
        let model = Model::parse(self.glb(), "glb").unwrap();
        let corners = |triangle: &[u32; 3]| triangle.map(|at| model.vertices[at as usize].into());
        let area = |[a, b, c]: [Vec3; 3]| 0.5 * (b - a).cross(c - a).z;
        let (found, survey) = (model.triangles.iter().map(corners).map(area), model.survey());
        assert!((found.sum::<f32>() - facing).abs() < 1e-5, "{model:?}");
        for (found, expected) in [(survey.min, min), (survey.max, max)] {
            assert!(Vec3::from(found).abs_diff_eq(expected.into(), 1e-5), "{survey:?}");
        }
    }

    #[track_caller]
    fn assert_is_the_square(&self) {
        self.assert_is([0.0; 3], [1.0, 1.0, 0.0], 1.0);
    }
}

#[test]
fn lists_strips_and_fans_give_the_same_square() {
    File::square().assert_is_the_square();
    let fan = File::square().with(PRIMITIVE, json!({"mode": 6, "indices": null}));
    fan.assert_is_the_square();
    let mut strip = File::square();
    let indices = strip.accessor("SCALAR", 5123, 4, &[0, 0, 1, 0, 3, 0, 2, 0]);
    strip.with(PRIMITIVE, json!({"mode": 5, "indices": indices})).assert_is_the_square();
    assert_eq!(File::square().with(PRIMITIVE, json!({"mode": 1})).refusal(), "has no triangles");
}

#[test]
fn strided_quantised_and_sparse_positions_are_decoded() {
    let mut file = File::square();
    let bytes = [9, 0, 0, 0, 9, 255, 0, 0, 9, 255, 255, 0, 9, 0, 255, 0];
    let positions = file.accessor("VEC3", 5121, 4, &bytes);
    let file = file
        .with(PRIMITIVE, json!({"attributes": {"POSITION": positions}}))
        .with("/bufferViews/2", json!({"byteStride": 4}))
        .with("/accessors/2", json!({"byteOffset": 1}));
    file.assert_is([0.0; 3], [255.0, 255.0, 0.0], 255.0 * 255.0);
    file.with("/accessors/2", json!({"normalized": true})).assert_is_the_square();

    let mut file = File::square();
    let indices = json!({"bufferView": file.view(&[1, 2, 3]), "componentType": 5121});
    let sparse =
        json!({"count": 3, "indices": indices, "values": {"bufferView": 0, "byteOffset": 12}});
    file.with("/accessors/0", json!({"bufferView": null, "sparse": sparse})).assert_is_the_square();
}

/// The square twice under a turned parent, once mirrored, and once more in another scene.
fn tree() -> File {
    let nodes = json!([
        {"mesh": 0, "translation": [100, 0, 0]},
        {"children": [2, 3], "rotation": QUARTER_TURN, "translation": [0, 0, 5]},
        {"name": "wide", "mesh": 0, "scale": [3, 1, 1]},
        {"name": "mirrored", "mesh": 0, "matrix": [-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,1,1]},
    ]);
    let scenes = json!([{"nodes": [0]}, {"nodes": [1]}]);
    File::square().with("", json!({"nodes": nodes, "scenes": scenes, "scene": 1}))
}

#[test]
fn the_default_scene_is_placed_and_a_mirrored_node_keeps_its_front() {
    tree().assert_is([-1.0, -2.0, 5.0], [0.0, 3.0, 6.0], 5.0);
}

#[test]
fn nodes_keep_their_names_and_share_their_mesh_unless_sheared() {
    let nodes = Model::parse_nodes(tree().glb(), "glb").unwrap();
    let named: Vec<_> = nodes.iter().map(|node| (&*node.name, node.mesh)).collect();
    assert_eq!(named, [("wide", 0), ("mirrored", 0)]);
    let bounds = nodes[1].shape.bounds(nodes[1].pose);
    assert!(bounds.min.abs_diff_eq(Vec3::new(-1.0, -2.0, 6.0), 1e-5), "{bounds:?}");

    let shear = json!({"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 4,0,0,1]});
    let node = &Model::parse_nodes(File::square().with("/nodes/0", shear).glb(), "glb").unwrap()[0];
    assert_eq!((node.mesh, node.shape.bounds(node.pose).max), (1, Vec3::new(6.0, 1.0, 0.0)));
}

fn instanced() -> File {
    let mut file = File::square();
    let places = file.floats("VEC3", 3, &[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 4.0, 2.0]);
    let extensions = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    file.with("/nodes/0", json!({"extensions": extensions, "scale": [1, 2, 1]}))
}

#[test]
fn instances_multiply_a_mesh() {
    instanced().assert_is([0.0; 3], [1.0, 10.0, 2.0], 6.0);
}

fn skinned() -> File {
    let mut file = File::square();
    let joints = file.accessor("VEC4", 5121, 4, &[0, 1, 0, 0].repeat(4));
    let weights = file.floats("VEC4", 4, &[0.75, 0.25, 0.0, 0.0].repeat(4));
    let bind = carom::glam::Mat4::from_translation(Vec3::X).to_cols_array();
    let binds = file.floats("MAT4", 2, &bind.repeat(2));
    let nodes = json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {}, {"translation": [0, 0, 8]}]);
    let skins = json!([{"joints": [1, 2], "inverseBindMatrices": binds}]);
    let attributes = json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    file.with("", json!({"nodes": nodes, "skins": skins}))
        .with(PRIMITIVE, json!({"attributes": attributes}))
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    skinned().assert_is([1.0, 0.0, 2.0], [2.0, 1.0, 2.0], 1.0);
}

#[test]
fn morph_weights_come_from_the_node_or_else_the_mesh() {
    let file = File::square()
        .with(PRIMITIVE, json!({"targets": [{"POSITION": 0}]}))
        .with("/meshes/0", json!({"weights": [1]}));
    file.assert_is([0.0; 3], [2.0, 2.0, 0.0], 4.0);
    file.with("/nodes/0", json!({"weights": [2]})).assert_is([0.0; 3], [3.0, 3.0, 0.0], 9.0);
}

#[test]
fn buffers_come_from_data_uris_and_from_beside_the_model_only() {
    let (folder, file) = (tempfile::tempdir().unwrap(), File::square());
    let path = folder.path().join("model.gltf");
    std::fs::write(folder.path().join("my ❤.bin"), &file.binary).unwrap();
    let open = |uri: &str| {
        let json = file.clone().with("/buffers/0", json!({"uri": uri})).json;
        std::fs::write(&path, format!("\u{feff}{json}")).unwrap();
        Model::open(&path).map_err(|error| error.to_string())
    };
    let embedded = format!("data:application/gltf-buffer;base64,{}", STANDARD.encode(&file.binary));
    for uri in [&embedded, "my ❤.bin", "./my%20%E2%9D%A4.bin", ".\\my%20❤.bin"] {
        assert_eq!(open(uri).ok(), Model::parse(file.glb(), "glb").ok(), "{uri}");
    }
    for uri in ["../my ❤.bin", "%2e%2e/a.bin", "/a.bin", "scheme://a.bin"] {
        assert!(open(uri).unwrap_err().contains("is not a file beside the model"), "{uri}");
    }
    let error = open("lost.bin").unwrap_err();
    assert!(error.contains("model.gltf: ") && error.contains("\"lost.bin\": there is no such"));
}

fn compressed() -> [(&'static str, File); 2] {
    let (name, mut meshopt) = ("EXT_meshopt_compression", File::square());
    for (view, text, mode, count, stride) in
        [(0, MESHOPT_POSITIONS, "ATTRIBUTES", 4, 12), (1, MESHOPT_INDICES, "TRIANGLES", 6, 4)]
    {
        let source = meshopt.view(&STANDARD.decode(text).unwrap());
        let keys = json!({"mode": mode, "count": count, "byteStride": stride});
        meshopt = meshopt.with(&format!("/bufferViews/{source}"), keys);
        let packed = meshopt.json["bufferViews"][source].clone();
        meshopt.json["bufferViews"][view] =
            json!({"buffer": 1, "byteLength": count * stride, "extensions": {name: packed}});
    }
    let meshopt = (name, meshopt.with("/accessors/1", json!({"componentType": 5125})));

    let (name, mut draco) = ("KHR_draco_mesh_compression", File::square());
    let view = draco.view(&STANDARD.decode(DRACO).unwrap());
    let packed = json!({"extensions": {name: {"bufferView": view, "attributes": {"POSITION": 0}}}});
    let draco = draco.with(PRIMITIVE, packed).with("/accessors/0", json!({"bufferView": null}));
    [meshopt, (name, draco)]
        .map(|(name, file)| (name, file.with("", json!({"extensionsRequired": [name]}))))
}

#[test]
fn a_compressed_file_is_unpacked_or_else_refused_by_name() {
    for (name, file) in compressed() {
        if cfg!(feature = "compressed") {
            file.assert_is_the_square();
        } else {
            assert!(file.refusal().contains(name) && file.refusal().contains("convert it with"));
        }
    }
}

#[test]
fn extras_may_be_anything_and_an_integer_may_have_a_point_or_an_exponent() {
    let file = File::square()
        .with("/nodes/0", json!({"extras": "spawn point", "mesh": 0.0}))
        .with(PRIMITIVE, json!({"extras": [1, 2]}))
        .with("/accessors/0", json!({"extras": 7, "count": 4.0}));
    file.assert_is_the_square();
    let uri = format!("data:;base64,{}", STANDARD.encode(&file.binary));
    let text = file.clone().with("/buffers/0", json!({"uri": uri})).json.to_string();
    let text = text.replace(":4.0", ":0.4E1").replace(":48", ":4.8e+1");
    assert_eq!(Model::parse(text.into(), "gltf"), Model::parse(file.glb(), "glb"));
}

#[cfg(feature = "compressed")]
#[test]
fn both_versions_of_meshopt_are_read_with_their_filters() {
    use meshoptimizer_rs::Workspace;
    use meshoptimizer_rs::codec::{VertexEncoding, encode_vertex_buffer};

    let floats = SQUARE.map(f32::to_le_bytes);
    // A mantissa of 0 or 4, and an exponent of -2.
    let exponential = SQUARE.map(|x| [4 * x as u8, 0, 0, -2_i8 as u8]);
    for (version, filter, bytes) in
        [(0, "EXPONENTIAL", exponential), (1, "EXPONENTIAL", exponential), (1, "NONE", floats)]
    {
        let (encoding, mut file) = (VertexEncoding::new(version, 2).unwrap(), File::square());
        let work = &mut Workspace::default();
        let stream = encode_vertex_buffer(bytes.as_flattened(), 4, 12, encoding, work).unwrap();
        let source = file.view(&stream);
        let keys = json!({"mode": "ATTRIBUTES", "count": 4, "byteStride": 12, "filter": filter});
        let mut file = file.with(&format!("/bufferViews/{source}"), keys);
        let extensions = json!({"KHR_meshopt_compression": file.json["bufferViews"][source]});
        file.json["bufferViews"][0] =
            json!({"buffer": 1, "byteLength": 48, "extensions": extensions});
        file.assert_is_the_square();
    }
}

#[cfg(feature = "compressed")]
#[test]
fn draco_integers_are_fractions_where_their_accessor_says_so() {
    let draco = |stream: &str, normalized: bool| {
        let mut file = File::square();
        let view = file.view(&STANDARD.decode(stream).unwrap());
        let packed = json!({"bufferView": view, "attributes": {"POSITION": 0}});
        let accessor = json!({"bufferView": null, "componentType": 5122, "normalized": normalized});
        file.with(PRIMITIVE, json!({"extensions": {"KHR_draco_mesh_compression": packed}}))
            .with("/accessors/0", accessor)
    };
    draco(DRACO_SHORTS, true).assert_is_the_square();
    let survey = Model::parse(draco(DRACO_SHORTS, false).glb(), "glb").unwrap().survey();
    assert_eq!(survey.max, [32767.0, 32767.0, 0.0]);
    draco(DRACO, true).assert_is_the_square();
}

#[test]
fn an_inconsistent_file_is_refused_with_the_place_and_the_cause() {
    for (pointer, keys, message) in [
        ("/accessors/0", json!({"count": 5}), "accessors[0]: reaches byte 60, but bufferViews[0]"),
        ("/accessors/0", json!({"count": 3}), "vertex 3 is named, but there are 3"),
        ("/accessors/0", json!({"count": 1_u64 << 40}), "counts 1099511627776 elements"),
        ("/accessors/0", json!({"type": "VEC2"}), "has 2 components where 3 belong"),
        ("/bufferViews/1", json!({"byteLength": 7}), "reaches byte 55, but buffers[0] has 54"),
        ("/nodes/0", json!({"children": [0]}), "a node is its own ancestor"),
        ("/nodes/0", json!({"mesh": 4}), "nodes[0]: meshes[4] is named, but there are 1"),
        ("/nodes/0", json!({"scale": [1e30, 1, 1]}), "must be finite and within"),
        ("/asset", json!({"version": "1.0"}), "export it as version 2"),
    ] {
        let refusal = File::square().with(pointer, keys).refusal();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn every_truncation_is_refused_and_no_damage_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    for file in [tree(), instanced(), skinned()].into_iter().chain(compressed().map(|c| c.1)) {
        let whole = file.glb();
        assert!((0..whole.len()).all(|end| Model::parse(whole[..end].into(), "glb").is_err()));
        let binary = whole.len() - file.binary.len();
        let digits: Vec<_> = (0..binary).filter(|&at| whole[at].is_ascii_digit()).collect();
        for _ in 0..1000 {
            let mut bytes = whole.clone();
            match random.bool() {
                true => bytes[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9'),
                false => bytes[random.usize(binary..whole.len())] = random.u8(..),
            }
            if let Ok(model) = Model::parse(bytes.clone(), "glb") {
                assert!(model.shape().is_ok() && Model::parse_nodes(bytes, "glb").is_ok());
            }
        }
    }
}
