//! Bodies as lit solids, and cells as voxels.

use carom::BodyId;
use carom::d3::{Aabb, BodyKind, BodyRef, Camera, ColliderRef, Detail, Limits, Shape};
use carom::glam::Vec3;

use super::canvas::Canvas;
use super::set::{is_bounded, is_terrain};
use crate::cache::Cache;
use crate::color::{Color, FLOOR, NIGHT, SLATE, WHITE};
use crate::overlay::{Overlay, Overlays};
use crate::sketch::{Item, Solid, Solids};

/// A wall is at least this many times as wide as it is thick.
const WALL_ASPECT: f32 = 4.0;
/// It spans at least this share of the stage, both ways.
const WALL_SPAN: f32 = 0.7;

#[derive(Default)]
pub(super) struct Painter {
    /// Whether a shape has a surface, by its identity. The shape keeps that identity its own.
    has_surface: Cache<usize, (Shape, bool)>,
}

/// Whether a body is an outer wall between the eye and the stage, or has the eye inside it.
pub(super) fn is_cut_away(
    body: BodyRef<'_>,
    camera: &Camera,
    stage: Aabb,
    overlays: Overlays,
) -> bool {
    let (eye, touching) = (camera.position(), Limits::default().distance(0.0));
    body.colliders().any(|collider| {
        let holds_eye = collider.bounds().distance_to(eye) == 0.0
            && matches!(collider.placed().project_point(eye, touching), Ok(Some(_)));
        let hides_stage = |across: usize| {
            let middle = collider.shape().bounds(Vec3::ZERO).center();
            let side = |point| (collider.pose().to_local(point) - middle)[across];
            side(eye) * side(stage.center()) < 0.0
        };
        let may_cut = overlays.has(Overlay::Cutaway) && stage.distance_to(eye) > 0.0;
        holds_eye || may_cut && outer_wall_axis(collider, stage).is_some_and(hides_stage)
    })
}

/// For a static slab that runs along a side of the stage, the axis of its own that crosses it.
fn outer_wall_axis(collider: ColliderRef<'_>, stage: Aabb) -> Option<usize> {
    let shape = collider.shape();
    if collider.body().kind() != BodyKind::Static || !is_bounded(shape) || is_terrain(shape) {
        return None;
    }
    let (own, stage) = (collider.shape().bounds(Vec3::ZERO), stage.at(collider.pose().inverse()));
    let (half, stage_half) = (own.half_extents(), stage.half_extents());
    let across = half.min_position();
    let is_wide =
        |axis| half[axis] >= (WALL_ASPECT * half[across]).max(WALL_SPAN * stage_half[axis]);
    let is_outer = (own.center() - stage.center())[across].abs() > 0.5 * stage_half[across];
    (is_outer && [1, 2].into_iter().all(|next| is_wide((across + next) % 3))).then_some(across)
}

impl Painter {
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, stage: Aabb, picked: Option<BodyId>) {
        let (moment, camera) = (canvas.moment, canvas.camera);
        let (mut solids, mut wires) = (Vec::new(), Vec::new());
        // Bodies out of view are kept, for their shadows.
        for body in moment.world().bodies() {
            let Some(own) = moment.set.color(body) else { continue };
            let is_cut = is_cut_away(body, &camera, stage, canvas.overlays);
            for collider in body.colliders().filter(|own| own.layers() & camera.mask() != 0) {
                let (shape, pose) = (collider.shape(), moment.collider_pose(collider));
                let is_wall = outer_wall_axis(collider, stage).is_some();
                let is_ground = is_wall || !is_bounded(shape);
                let color = if is_ground && own == SLATE { FLOOR } else { own };
                let glow = if is_ground || is_terrain(shape) { 0.08 } else { 0.55 };
                let color = if picked == Some(body.id()) { color.mix(WHITE, glow) } else { color };
                if is_cut {
                    wires.extend(is_wall.then(|| (shape.at(pose), SLATE.faded(0.25))));
                } else if collider.is_sensor() || !self.has_surface(shape) {
                    wires.push((shape.at(pose), color));
                } else {
                    solids.push(Solid { shape: shape.clone(), pose, color, is_ground });
                }
                if collider.detail() != Detail::Exact {
                    wires.push((moment.placed(collider), color.faded(0.3)));
                }
            }
        }
        canvas.sketch.items.push(Item::Solids(Solids { camera, solids, stage }));
        wires.into_iter().for_each(|(shape, color)| canvas.outline(shape, 1.0, color));
    }

    pub fn forget_unseen(&mut self) {
        self.has_surface.evict(drop);
    }

    fn has_surface(&mut self, shape: &Shape) -> bool {
        let look = || (shape.clone(), shape.facets(1).next().is_some());
        self.has_surface.get(shape.identity(), look).1
    }
}

impl Canvas<'_> {
    /// Draws each cell as a glass cube, from the back to the front. Hot ones are larger and denser,
    /// so that they show through the rest.
    pub fn heat(&mut self, mut cells: Vec<(Aabb, f32)>) {
        let (eye, frustum) = (self.camera.position(), self.camera.frustum());
        cells.retain(|(cell, _)| frustum.sees_box(*cell));
        let range = |(cell, _): &(Aabb, f32)| cell.center().distance_squared(eye);
        cells.sort_unstable_by(|a, b| range(b).total_cmp(&range(a)));
        for (cell, share) in cells {
            let half = cell.half_extents() * (0.7 + 0.25 * share);
            let toward_eye = (eye - cell.center()).signum() * half;
            for (axis, shade) in [0.25, 0.0, 0.12].into_iter().enumerate() {
                let [out, u, v] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * toward_eye);
                let face = [u + v, u - v, -u - v, v - u].map(|arm| cell.center() + out + arm);
                if (eye - face[0]).dot(out) > 0.0 {
                    let color = Color::heat(share).mix(NIGHT, shade);
                    self.patch(face, color.faded(0.16 + 0.6 * share));
                }
            }
        }
    }
}
