//! Turns figures into colliders.

use std::collections::BTreeMap;

use carom::d2::{BodyKind, Collider, Pose, Shape};
use carom::glam::DVec2;

use super::Role;
use super::figure::{Figure, turn};
use super::files::Budget;
use super::rules::Surface;
use crate::error::{Error, Result};

/// Up the screen.
const UP: DVec2 = DVec2::NEG_Y;
/// In pixels. A dynamic body needs a thickness.
const LINE_RADIUS: f32 = 0.5;

/// A figure that is in the world.
pub(super) struct Piece {
    pub figure: Figure,
    pub role: Role,
    pub surface: Surface,
}

/// Pieces anywhere, which become a collider for each role and surface.
#[derive(Default)]
pub(super) struct Pile {
    heaps: BTreeMap<(Role, [Option<u32>; 3]), Heap>,
    is_dynamic: bool,
}

struct Heap {
    surface: Surface,
    parts: Vec<(Shape, Pose)>,
}

impl Pile {
    pub fn of(kind: BodyKind) -> Self {
        Self { is_dynamic: kind == BodyKind::Dynamic, ..Self::default() }
    }

    pub fn add(
        &mut self,
        piece: &Piece,
        places: impl ExactSizeIterator<Item = DVec2>,
        budget: &mut Budget,
    ) -> Result<()> {
        let Piece { figure, role, surface } = piece;
        budget.spend(figure.weight().saturating_mul(places.len()))?;
        let mut parts = figure.parts().map_err(Error::new)?;
        for (shape, _) in parts.iter_mut().filter(|_| self.is_dynamic && figure.is_thin()) {
            *shape = shape.rounded(LINE_RADIUS).map_err(Error::new)?;
        }
        let heap = self.heaps.entry((*role, surface.bits()));
        let heap = heap.or_insert(Heap { surface: *surface, parts: Vec::new() });
        for place in places {
            let moved = |pose: Pose| Pose::new(pose.position + place.as_vec2(), pose.rotation);
            heap.parts.extend(parts.iter().map(|(shape, pose)| (shape.clone(), moved(*pose))));
        }
        Ok(())
    }

    /// For a body that is turned by `angle`. Its one-way side is the one that is uppermost.
    pub fn colliders(self, angle: f32) -> Result<Vec<Collider>> {
        let sides = [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X];
        let height = |side: &DVec2| turn(angle.into()).transform_vector2(*side).dot(UP);
        let top = sides.into_iter().max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(UP);
        let colliders = self.heaps.into_iter().map(|((role, _), Heap { surface, parts })| {
            let collider = match &parts[..] {
                [(shape, pose)] if pose.rotation.angle() == 0.0 => {
                    Collider::new(shape.clone()).at(pose.position)
                }
                _ => Collider::new(Shape::compound(parts).map_err(Error::new)?),
            };
            let collider = collider.material(surface.material().unwrap_or_default());
            let collider = collider.density(surface.density.unwrap_or(1.0));
            Ok(match role {
                Role::OneWay => collider.one_way(top.as_vec2()),
                _ => collider.sensor(role == Role::Sensor),
            })
        });
        colliders.collect()
    }
}
