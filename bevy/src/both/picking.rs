//! A back end for Bevy's picking, which meets colliders where they are drawn.

use bevy_app::prelude::*;
use bevy_camera::Camera;
use bevy_camera::visibility::RenderLayers;
use bevy_ecs::prelude::*;
use bevy_picking::backend::prelude::*;
use bevy_transform::components::GlobalTransform;

use super::engine::{Filter, Pick};
use super::sight::{self, ForeignCamera};
use super::state::Physics;

fn pick(
    (rays, physics): (Res<RayMap>, Res<Physics>),
    cameras: Query<(&Camera, Option<&RenderLayers>), Without<ForeignCamera>>,
    targets: Query<(&GlobalTransform, Option<&Pickable>, Option<&RenderLayers>)>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter() {
        let (Ok((camera, seen)), Ok(eye)) = (cameras.get(id.camera), sight::camera_along(ray))
        else {
            continue;
        };
        let mut picks = Vec::<(Entity, HitData)>::new();
        // carom gives one hit for each body, so a sensor must not hide the solid that it surrounds.
        for sensors in [false, true] {
            let (options, mut found) =
                (Pick::default().filter(Filter::default().sensors(sensors)), Vec::new());
            _ = physics.world.pick_all(&eye, eye.viewport().center(), options, &mut found);
            for hit in found {
                let [collider, body] = physics.links.entities(hit.collider);
                let (Ok(own), Ok(whole)) = (targets.get(collider), targets.get(body)) else {
                    continue;
                };
                let is_sensor =
                    physics.world.collider(hit.collider).is_some_and(|own| own.is_sensor());
                let is_wanted =
                    own.1.or(whole.1).map_or(!is_sensor, |own| *own != Pickable::IGNORE);
                let is_seen =
                    seen.unwrap_or_default().intersects(own.2.or(whole.2).unwrap_or_default());
                if is_sensor == sensors && is_wanted && is_seen {
                    picks.extend(
                        sight::hit_data(id.camera, ray, &hit, own.0).map(|data| (collider, data)),
                    );
                }
            }
        }
        if !picks.is_empty() {
            picks.sort_by(|a, b| a.1.depth.total_cmp(&b.1.depth));
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}

pub(super) fn build(app: &mut App) {
    app.add_systems(
        PreUpdate,
        pick.run_if(resource_exists::<RayMap>)
            .run_if(resource_exists::<Physics>)
            .in_set(PickingSystems::Backend),
    );
}
