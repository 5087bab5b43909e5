//! Debug drawing.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_reflect::prelude::*;

use super::dim;
use super::engine::{BodyKind, BodyRef, ColliderRef, Drawing, Mark};
use super::state::{Physics, lower_pose};
use crate::PhysicsSystems;

/// Draws colliders, joints and contacts with gizmos. [`PhysicsGizmos`] says which.
#[derive(Clone, Copy, Debug, Default)]
pub struct CaromDebugPlugin;

/// What the debug drawing shows. It is a group in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Clone, Debug, Reflect)]
#[reflect(Clone, Debug, Default)]
pub struct PhysicsGizmos {
    /// Outlines: grey if static, blue if kinematic, orange if dynamic, brown if asleep, green for a
    /// character, and yellow for a sensor. The default is true.
    pub shapes: bool,
    /// Anchors, axes and limits. The default is true.
    pub joints: bool,
    /// The normal at each point of contact. The default is false.
    pub contacts: bool,
    /// Bounding boxes. The default is false.
    pub bounds: bool,
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        Self { shapes: true, joints: true, contacts: false, bounds: false }
    }
}

impl Plugin for CaromDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>().add_systems(
            PostUpdate,
            draw.run_if(resource_exists::<Physics>).after(PhysicsSystems::Sync),
        );
    }
}

fn color_of(collider: ColliderRef<'_>) -> Color {
    Color::from(match collider.body().kind() {
        _ if collider.is_sensor() => css::YELLOW,
        _ if collider.body().is_asleep() => css::SIENNA,
        BodyKind::Static => css::DARK_GRAY,
        BodyKind::Kinematic => css::DODGER_BLUE,
        BodyKind::Character => css::LIME,
        _ => css::ORANGE,
    })
}

fn draw(physics: Res<Physics>, mut gizmos: Gizmos<PhysicsGizmos>, mut drawing: Local<Drawing>) {
    if !gizmos.config.enabled {
        return;
    }
    let (Physics { world, links, .. }, wanted) = (&*physics, gizmos.config_ext);
    let drawn = |body: &BodyRef<'_>| {
        links
            .body(body.id())
            .map_or(body.smooth_pose(), |link| lower_pose(link.pose_at(links.blend)))
    };
    let mut flush = |drawing: &mut Drawing, color: Color| {
        for line in drawing.lines() {
            let [from, to] = [line.from, line.to].map(|end| dim::lift(dim::vector(end)));
            gizmos.line(from, to, color);
        }
        drawing.clear();
    };
    for body in world.bodies().filter(|body| wanted.shapes && body.is_enabled()) {
        for collider in body.colliders() {
            drawing.shape(collider.shape().at(drawn(&body) * collider.settings().local_pose));
            flush(&mut drawing, color_of(collider));
        }
    }
    world.joints().filter(|_| wanted.joints).for_each(|joint| drawing.joint(joint, drawn));
    flush(&mut drawing, css::FUCHSIA.into());
    for (is_wanted, mark, color) in
        [(wanted.contacts, Mark::Normal, css::RED), (wanted.bounds, Mark::Bounds, css::TEAL)]
    {
        if is_wanted {
            drawing.world(world, &[mark]);
            flush(&mut drawing, color.into());
        }
    }
}
