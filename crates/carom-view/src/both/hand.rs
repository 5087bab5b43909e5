//! What the mouse has picked, and what it holds.

use carom::BodyId;

use super::canvas::Canvas;
use super::dim::engine::{Aabb, Found, Picked, Vector, World};
use super::game::Input;
use super::set::is_terrain;
use super::tether::Pull;
use crate::color::WHITE;

#[derive(Default)]
pub(super) struct Hand {
    pub selection: Option<Selection>,
    pub grip: Option<Grip>,
    /// The pull that the last step was given.
    pub last_pull: Option<Pull>,
}

/// What was picked last.
pub(super) struct Selection {
    pub hit: Found<Picked>,
    /// Where it was seen from.
    pub eye: Vector,
    /// The point that was hit, and its triangle or segment, in the axes of the shape.
    pub point: Vector,
    pub piece: Vec<Vector>,
}

/// What a drag with the main button has hold of.
#[derive(Clone, Copy)]
pub(super) enum Grip {
    Camera,
    /// A body, by a point in its own axes, which was taken at a point of the world.
    Body(BodyId, Vector, Vector),
    Stroke(Vector),
}

impl Hand {
    pub fn picked(&self) -> Option<Found<Picked>> {
        Some(self.selection.as_ref()?.hit)
    }

    pub fn is_pulling(&self) -> bool {
        matches!(self.grip, Some(Grip::Body(..)))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, input: &Input) {
        let moment = canvas.moment;
        if let Some(Selection { hit, point, piece, .. }) = &self.selection
            && let Some(collider) = moment.world().collider(hit.collider)
        {
            let pose = moment.collider_pose(collider);
            canvas.light_up(piece, pose);
            let (shape, name) = (collider.shape(), moment.set.name(hit.body));
            let label = match (shape.voxel_of(hit.piece), shape.field_cell_of(hit.piece)) {
                (Some(cell), _) => format!("{name} {cell:?}"),
                (_, Some(cell)) => format!("{name} {cell:?}"),
                _ => name.to_owned(),
            };
            canvas.label(pose.to_world(*point), WHITE, &label);
        }
        if let Some(Pull { body, held, wanted }) = input.pull
            && let Some(body) = moment.world().body(body)
        {
            canvas.line([moment.pose(body).to_world(held), wanted], 1.5, WHITE);
            canvas.dot(wanted, 3.5, WHITE);
        }
    }
}

/// The triangle, segment or cell that was picked, if any, in the axes of its shape.
pub(super) fn corners_of_piece(world: &World, picked: Found<Picked>) -> Option<Vec<Vector>> {
    let collider = world.collider(picked.collider)?;
    let shape =
        Some(collider.shape()).filter(|own| picked.barycentric.is_some() || is_terrain(own))?;
    let point = collider.pose().to_local(picked.point);
    let apart = |corners: &Vec<Vector>| {
        let middle = corners.iter().sum::<Vector>() / corners.len() as f32;
        Aabb::from_points(corners.iter().copied()).distance_to(point)
            + 0.01 * middle.distance(point)
    };
    // The facets of a piece come in a row.
    let facets = shape.facets(1).skip_while(|facet| facet.piece != picked.piece);
    let own =
        facets.take_while(|facet| facet.piece == picked.piece).map(|facet| facet.corners.to_vec());
    own.min_by(|a, b| apart(a).total_cmp(&apart(b)))
}
