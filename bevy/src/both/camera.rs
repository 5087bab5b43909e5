//! What cameras of both dimensions have: a shake, a transition, and the system that runs their rigs.

use bevy_app::prelude::*;
use bevy_camera::Projection;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform};

use super::camera_rigs::{self, Memory, Rigs};
use super::dim::{self, Vector};
use super::engine::{self, Shake, Transition};
use super::state::{DEEPEST, Frame, Physics, lift_pose, lower_pose, pose_of};
use super::sync::Faults;
use crate::{PhysicsSystems, Result};

/// Moves and turns a camera after a [`kick`](Self::kick), with or without a rig, and dies away.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(RigState)]
pub struct CameraShake {
    /// How far it moves along each axis at full strength.
    pub distance: f32,
    /// How far it turns about each, in radians.
    pub angle: f32,
    /// Swings in a second.
    pub frequency: f32,
    /// Seconds in which its strength halves.
    pub half_life: f32,
    kick: f32,
}

impl CameraShake {
    /// With 25 swings in a second, and a half-life of 0.15 s.
    pub fn new(distance: f32, angle: f32) -> Self {
        Self { distance, angle, frequency: 25.0, half_life: 0.15, kick: 0.0 }
    }

    /// Adds to its strength, which stops at 1.
    pub fn kick(&mut self, strength: f32) {
        self.kick += strength;
    }

    fn apply(
        &mut self,
        state: &mut RigState,
        camera: engine::Camera,
        seconds: f32,
    ) -> Result<engine::Camera> {
        let kick = std::mem::take(&mut self.kick);
        let old = state.shake.take();
        let mut shake = Shake::new(self.distance, self.angle)
            .frequency(self.frequency)
            .half_life(self.half_life);
        match old {
            Some((options, old)) if options == *self => shake = old,
            _ => shake.kick(old.map_or(0.0, |old| old.1.strength()))?,
        }
        shake.kick(kick)?;
        let shaken = shake.update(camera, seconds)?;
        state.shake = Some((*self, shake));
        Ok(shaken)
    }
}

/// Eases a camera from where it is to where its rig puts it, in this many seconds. Insert it as you
/// change the rig or its target. It is removed when it is done.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(RigState)]
pub struct CameraTransition(pub f32);

/// What a camera's rigs remember from frame to frame.
#[derive(Component, Default)]
#[require(Transform)]
pub(super) struct RigState {
    memory: Memory,
    shake: Option<(CameraShake, Shake)>,
    transition: Option<Transition>,
    /// The transform before any shake or transition, and as it was written.
    last: Option<[Transform; 2]>,
}

type Transforms<'w, 's> = Query<'w, 's, (&'static mut Transform, Option<&'static ChildOf>)>;

/// What a rig may look at.
pub(super) struct Scene<'a, 'w, 's> {
    #[allow(dead_code, reason = "no rig of the plane meets bodies")]
    pub(super) physics: &'a Physics,
    pub(super) seconds: f32,
    transforms: &'a Transforms<'w, 's>,
}

impl Scene<'_, '_, '_> {
    /// The transforms of an entity and of those above it. `GlobalTransform` would be a frame old.
    fn lineage(&self, first: Option<Entity>) -> Vec<Transform> {
        let find = |entity: Option<Entity>| self.transforms.get(entity?).ok();
        let lineage = std::iter::successors(find(first), |own| find(own.1.map(ChildOf::parent)));
        lineage.take(DEEPEST).map(|own| *own.0).collect()
    }

    /// Where an entity is drawn in this frame, unless it is gone.
    pub(super) fn position(&self, entity: Entity) -> Option<Vector> {
        let lineage = self.lineage(Some(entity)).into_iter().map(GlobalTransform::from);
        Some(dim::lower(lineage.reduce(|inner, outer| outer * inner)?.translation()))
    }
}

fn move_cameras(
    mut cameras: Query<(
        Entity,
        &mut RigState,
        Rigs,
        (Option<&mut CameraShake>, Option<Ref<CameraTransition>>, Option<&mut Projection>),
    )>,
    mut transforms: Transforms,
    (physics, time, mut faults): (Res<Physics>, Res<Time>, ResMut<Faults>),
    mut commands: Commands,
) {
    for (entity, mut state, rigs, (mut shake, transition, mut projection)) in &mut cameras {
        let Ok((&drawn, parent)) = transforms.get(entity) else { continue };
        let scene =
            Scene { physics: &physics, seconds: time.delta_secs(), transforms: &transforms };
        let above = scene.lineage(parent.map(ChildOf::parent));
        let frame = above.iter().rfold(Frame::WORLD, |frame, own| frame.then(&dim::simulated(own)));
        let pose = |own: &Transform| lower_pose(frame.to_world(pose_of(&dim::simulated(own))));
        let placed = |camera: engine::Camera| {
            let (translation, rotation) =
                dim::placed(&drawn, frame.to_local(lift_pose(camera.pose())));
            Transform { translation, rotation, ..drawn }
        };
        let rest = state.last.filter(|last| last[1] == drawn).map_or(drawn, |last| last[0]);

        let mut run = || -> Result<[Transform; 2]> {
            let (state, lens) = (&mut *state, projection.as_mut());
            let start = state
                .memory
                .camera(lens.as_deref().map(|own| &**own), rest.scale)?
                .with_pose(pose(&rest))?;
            let mut camera = state.memory.aim(&rigs, start, &scene)?;
            let rest = if camera == start { rest } else { placed(camera) };
            if let Some(own) = &transition {
                if own.is_changed() {
                    let from = state.last.map_or(drawn, |last| last[1]);
                    state.transition = Some(Transition::new(start.with_pose(pose(&from))?, own.0)?);
                }
                camera = state
                    .transition
                    .as_mut()
                    .map_or(Ok(camera), |own| own.update(camera, scene.seconds))?;
                if state.transition.take_if(|own| own.is_done()).is_some() {
                    commands.entity(entity).try_remove::<CameraTransition>();
                }
            }
            if let Some(own) = &mut shake {
                camera = own.apply(state, camera, scene.seconds)?;
            }
            lens.into_iter().for_each(|lens| state.memory.adjust(lens, &camera));
            Ok([rest, if camera == start { rest } else { placed(camera) }])
        };
        let Some(last) = faults.check(entity, "camera", run()) else { continue };
        state.last = Some(last);
        _ = transforms.get_mut(entity).map(|(mut own, _)| own.set_if_neq(last[1]));
    }
}

pub(super) fn build(app: &mut App) {
    camera_rigs::register(app);
    app.register_type::<CameraShake>().register_type::<CameraTransition>().add_systems(
        PostUpdate,
        move_cameras.run_if(resource_exists::<Physics>).in_set(PhysicsSystems::Cameras),
    );
}
