//! The mass of a body, from its colliders or from the user.

use super::ColliderState;
use super::dim::{
    Inertia, NO_INERTIA, Vector, inertia_to_array, inverse_inertia, point_inertia, rotated_inertia,
};
use super::shape::MassProperties;
use crate::base::error::{Error, Result};

/// Masses from here to its inverse keep every impulse finite.
const HEAVIEST: f32 = 1e24;

/// What the user has said of a body's mass. The colliders give the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mass {
    pub(crate) total: Option<f32>,
    pub(crate) center: Option<Vector>,
    pub(crate) inertia: Option<Inertia>,
}

impl Mass {
    /// The mass of a dynamic body with these colliders.
    pub(crate) fn of<'a>(
        &self,
        colliders: impl Iterator<Item = &'a ColliderState> + Clone,
    ) -> Result<MassProperties> {
        let whole = self.unchecked(colliders)?;
        let inverse = inertia_to_array(inverse_inertia(whole.inertia));
        if !(HEAVIEST.recip()..=HEAVIEST).contains(&whole.mass)
            || !whole.center.is_finite()
            || inverse.iter().any(|element| element.abs() > HEAVIEST)
        {
            let problem = format_args!(
                "comes to {:e}, which is too extreme to simulate; change the density or the size",
                whole.mass
            );
            return Err(Error::invalid("mass", problem));
        }
        Ok(whole)
    }

    /// The whole mass alone, kept within what can be simulated.
    pub(crate) fn total_of<'a>(
        &self,
        colliders: impl Iterator<Item = &'a ColliderState> + Clone,
    ) -> f32 {
        let total = self.total.or_else(|| self.unchecked(colliders).ok().map(|whole| whole.mass));
        total.unwrap_or(1.0).clamp(HEAVIEST.recip(), HEAVIEST)
    }

    /// The same as [`Self::of`], however extreme it is.
    pub(crate) fn unchecked<'a>(
        &self,
        colliders: impl Iterator<Item = &'a ColliderState> + Clone,
    ) -> Result<MassProperties> {
        let only_sensors = colliders.clone().all(|collider| collider.given.sensor);
        let mut whole = MassProperties { mass: 0.0, center: Vector::ZERO, inertia: NO_INERTIA };
        for collider in colliders.filter(|collider| only_sensors || !collider.given.sensor) {
            // A shape with no volume of its own weighs what its bounding volume does.
            let shape = collider.given.shape.skinned().or_else(|_| collider.shape.skinned())?;
            let pose = collider.given.pose;
            let part = shape.mass_properties(collider.given.density)?;
            let (mass, apart) = (whole.mass + part.mass, pose.to_world(part.center) - whole.center);
            let share = part.mass / mass;
            whole.inertia += rotated_inertia(part.inertia, pose.rotation)
                + point_inertia(apart) * (whole.mass * share);
            (whole.mass, whole.center) = (mass, whole.center + apart * share);
        }
        // A body with no collider left still falls, as a point of unit mass.
        let found =
            if whole.mass == 0.0 && whole.center == Vector::ZERO { 1.0 } else { whole.mass };
        whole.mass = self.total.unwrap_or(found);
        whole.center = self.center.unwrap_or(whole.center);
        whole.inertia = self.inertia.unwrap_or(whole.inertia * (whole.mass / found));
        Ok(whole)
    }
}
