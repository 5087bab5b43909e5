//! A character as those on its spot see it.

use super::body::Bodies;
use super::dim::{DVector, Vector, rotate, widen};
use crate::base::tuning::{PARTING_SPEED, Tuning};

/// A character as an upright cylinder.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub(super) cell: u64,
    pub(super) body: u32,
    pub(super) collider: u32,
    pub(super) center: DVector,
    pub(super) up: Vector,
    /// Within it, and around it.
    pub(super) inner_radius: f32,
    pub(super) outer_radius: f32,
    pub(super) half_height: f32,
    /// Whether it was put down since the last step, or is tangled.
    pub(super) is_suspect: bool,
    pub(super) spreads_for: u8,
}

impl Figure {
    /// The fastest that its neighbours push it.
    pub(super) fn top_speed(&self, tuning: &Tuning) -> f32 {
        (PARTING_SPEED * self.inner_radius).min(2.0 * tuning.push_speed)
    }

    pub(super) fn of(bodies: &Bodies, body: u32, gravity: Vector) -> Option<Self> {
        let (own, path) = (&bodies.states[body], bodies.path(body));
        let character = own.character.as_deref()?;
        let collider = *own.colliders.iter().find(|&&own| !bodies.colliders[own].given.sensor)?;
        let solid = &bodies.colliders[collider];
        let (bounds, pose) = (solid.shape.local_bounds(), path.offset_of(solid));
        let up = character.gait.up_under(character.ambient.gravity.unwrap_or(gravity));
        let (half, local_up) = (bounds.half_extents(), rotate(pose.rotation.inverse(), up).abs());
        Some(Self {
            cell: 0,
            body,
            collider,
            center: path.center + widen(pose.to_world(bounds.center())),
            up,
            inner_radius: own.inner_radius,
            outer_radius: (half * (1.0 - local_up)).max_element().max(own.inner_radius),
            half_height: half.dot(local_up),
            is_suspect: is_suspect(bodies, body),
            spreads_for: character.manners.spreads_for,
        })
    }
}

pub(super) fn is_suspect(bodies: &Bodies, body: u32) -> bool {
    let own = &bodies.states[body];
    let mut colliders = own.colliders.iter().map(|&index| &bodies.colliders[index]);
    own.history.is_tangled || colliders.any(|own| own.edited && !own.given.sensor)
}
