//! Scenes and levels.

use carom::{BodyId, Viewport, d2, d3};
use carom_scene::{LevelReader, Scene};
use carom_tape::{Arguments, Result, unknown};
use serde_json::{Value, json};

use crate::{Read, refused};

/// The scenes of the two dimensions have the same methods, and no trait in common for them.
macro_rules! describe {
    ($scene:expr, $dimensions:literal, $camera:path) => {{
        let (scene, world) = (&$scene, &$scene.world);
        let bodies = world.bodies().map(|it| json!([it.id().index(), scene.name(it.id())]));
        let joints = world.joints().map(|it| json!([it.id().index(), scene.joint_name(it.id())]));
        let (actions, joint_actions) = scene.actions();
        let told = json!({
            "dimensions": $dimensions,
            "bodies": Value::from_iter(bodies),
            "joints": Value::from_iter(joints),
            "cameras": Value::from_iter(scene.cameras().map(|(name, it)| json!([name, $camera(it)]))),
            "actions": Value::from_iter(actions.map(|(id, it)| json!([id.index(), it]))),
            "jointActions": Value::from_iter(joint_actions.map(|(id, it)| json!([id.index(), it]))),
        });
        (world.to_bytes(), told)
    }};
}

pub fn scene(path: &str) -> Result<Read> {
    Ok(match Scene::open(path).map_err(refused)? {
        Scene::D2(scene) => describe!(scene, 2, flat_camera),
        Scene::D3(scene) => describe!(scene, 3, camera),
    })
}

pub fn level(path: &str, a: &Arguments) -> Result<Read> {
    let names = || a.take::<Vec<String>>();
    let reader = a.keys().try_fold(LevelReader::new(), |reader, key| match key {
        "solid" => Ok(reader.solid(names())),
        "oneWay" => Ok(reader.one_way(names())),
        "sensor" => Ok(reader.sensor(names())),
        "empty" => Ok(reader.empty(names())),
        "only" => Ok(reader.only(names())),
        "gravity" => Ok(reader.gravity(a.take::<[f32; 2]>())),
        "unitsPerMeter" => Ok(reader.units_per_meter(a.take())),
        _ => unknown(key),
    });
    let level = reader?.open(path).map_err(refused)?;
    let (snapshot, mut told) = describe!(level.scene, 2, flat_camera);
    told["level"] = json!(level);
    let layers = level.layers.iter().map(|layer| layer.body);
    told["layerBodies"] = indices(layers);
    told["objectBodies"] = indices(level.objects.iter().map(|object| object.body));
    Ok((snapshot, told))
}

fn indices(bodies: impl Iterator<Item = Option<BodyId>>) -> Value {
    bodies.map(|body| body.map(|id| id.index())).collect()
}

fn flat_camera(camera: d2::Camera) -> Value {
    json!({
        "viewport": rectangle(camera.viewport()),
        "mask": camera.mask().to_string(),
        "position": camera.position().to_array(),
        "rotation": camera.rotation().angle(),
        "zoom": camera.zoom() * camera.viewport().dpi_scale(),
        "yDown": camera.is_y_down(),
    })
}

/// JSON has no infinity, so a far plane that is there becomes null.
fn camera(camera: d3::Camera) -> Value {
    let mut told = json!({
        "viewport": rectangle(camera.viewport()),
        "mask": camera.mask().to_string(),
        "position": camera.position().to_array(),
        "target": camera.target().to_array(),
        "up": camera.up().to_array(),
        "near": camera.near(),
        "far": camera.far(),
    });
    match camera.lens() {
        d3::Lens::Perspective { fov_y, .. } => told["fovY"] = fov_y.into(),
        d3::Lens::Orthographic { height, .. } => told["orthoHeight"] = height.into(),
        _ => {}
    }
    told
}

fn rectangle(viewport: Viewport) -> [f32; 4] {
    let (origin, size) = (viewport.origin(), viewport.size());
    [origin.x, origin.y, size.x, size.y]
}
