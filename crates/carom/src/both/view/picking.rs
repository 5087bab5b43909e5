//! What is under the cursor, or inside a rectangle of the screen.

use std::cmp::Ordering;

use glam::Vec2;

use super::camera::Camera;
use super::dim::{Vector, narrow, widen};
use super::index::Frustum;
use super::math::Frame;
use super::query::{RayHit, overlaps};
use super::sight::{Sight, volume_between};
use super::world::{Filter, Found, World};
use crate::base::each::Each;
use crate::base::error::{Result, finite, non_negative};
use crate::base::id::BodyId;
use crate::base::sort;

/// The options of picking. The default takes every collider on the camera's layers, sensors too,
/// with no slack.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Pick<'a> {
    slack: f32,
    filter: Filter<'a>,
}

impl Default for Pick<'_> {
    fn default() -> Self {
        Self { slack: 0.0, filter: Filter::default().sensors(true) }
    }
}

impl<'a> Pick<'a> {
    /// Also takes what is drawn within this many logical pixels, so that thin things can be hit.
    pub fn slack(self, pixels: f32) -> Self {
        Self { slack: pixels, ..self }
    }

    /// Takes only what passes `filter`. Its [distance](Filter::distance) limits
    /// [`Picked::distance`].
    pub fn filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// The slack in the camera's physical pixels.
    fn radius(&self, camera: &Camera) -> Result<f32> {
        Ok(non_negative("slack", self.slack)? * camera.viewport().dpi_scale())
    }
}

/// Where the cursor meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picked {
    /// In 3D, from the eye along the line of sight. In 2D, from the cursor: 0 over the shape.
    pub distance: f32,
    /// The point of the shape that is drawn under the cursor, or within the slack of it.
    pub point: Vector,
    /// Where that point of the shape is after the last step. Push the body here.
    pub stepped_point: Vector,
    /// The unit normal there; in 2D, that of the nearest edge.
    pub normal: Vector,
    /// The triangle, segment, tile or part; 0 for a convex shape.
    pub piece: u32,
    /// On a mesh or a polyline, the weights of the piece's corners that give the point.
    pub barycentric: Option<Vector>,
    /// False if it was only within the slack.
    pub direct: bool,
}

impl World {
    /// What is seen at a pixel: in 3D the nearest surface between the near and far planes, in 2D
    /// the body on top. Bodies are met at their [smooth poses](super::world::BodyRef::smooth_pose),
    /// where they are drawn. A pixel outside the camera's viewport hits nothing.
    ///
    /// ```
    /// use carom::d3::{Body, Camera, Pick, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add(Body::fixed(Shape::ball(1.0)?))?;
    /// let camera = Camera::new([800.0, 600.0]).looking([0.0, 0.0, 5.0], [0.0, 0.0, 0.0])?;
    /// let hit = world.pick(&camera, [400.0, 300.0], Pick::default().slack(4.0))?.unwrap();
    /// assert!(hit.body == ball && (hit.distance - 4.0).abs() < 1e-5);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn pick(
        &self,
        camera: &Camera,
        cursor: impl Into<[f32; 2]>,
        options: Pick<'_>,
    ) -> Result<Option<Found<Picked>>> {
        let mut first: Option<Found<Picked>> = None;
        self.visit_picked(camera, cursor.into(), options, &mut |next| {
            let kept = first.filter(|first| self.picking_order(first, &next).is_lt());
            let best = first.insert(kept.unwrap_or(next));
            if Sight::HAS_DEPTH { best.distance.next_up() } else { f32::INFINITY }
        })?;
        Ok(first)
    }

    /// Fills `found` with one hit for each body at a pixel: in 3D nearest first, in 2D from the
    /// top down.
    pub fn pick_all(
        &self,
        camera: &Camera,
        cursor: impl Into<[f32; 2]>,
        options: Pick<'_>,
        found: &mut Vec<Found<Picked>>,
    ) -> Result<()> {
        found.clear();
        self.visit_picked(camera, cursor.into(), options, &mut |hit| {
            found.push(hit);
            f32::INFINITY
        })?;
        sort::by(found, |a, b| a.body.cmp(&b.body).then_with(|| self.picking_order(a, b)));
        found.dedup_by_key(|hit| hit.body);
        sort::by(found, |a, b| self.picking_order(a, b));
        Ok(())
    }

    /// Fills `found` with the bodies whose exact shape shows in the rectangle between two pixels,
    /// hidden or not, from the top of the drawing order down. The pixels may come in any order.
    pub fn select(
        &self,
        camera: &Camera,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        options: Pick<'_>,
        found: &mut Vec<BodyId>,
    ) -> Result<()> {
        let [from, to] = [finite("from", from.into())?, finite("to", to.into())?].each(Vec2::from);
        let radius = options.radius(camera)?;
        found.clear();
        let grown = camera.viewport().clipped(from.min(to) - radius, from.max(to) + radius);
        let Some(rectangle @ [low, high]) = grown else { return Ok(()) };
        let (frustum, eye) = (camera.frustum_between(low, high), Frame::from(camera.pose()));
        self.visit_pickable(camera, &frustum, options, |index| {
            let (shape, frame) = self.drawn(index);
            let bounds = frame.bounds(shape.local_bounds());
            let shows = frustum.encloses(bounds)
                || volume_between(camera, rectangle, bounds)
                    .is_some_and(|volume| overlaps([&volume, shape], [&eye, &frame], 0.0));
            found.extend(shows.then(|| self.found(index, ()).body));
        });
        sort::by(found, |&a, &b| self.drawing_order(b, a));
        found.dedup();
        Ok(())
    }

    /// `visit` returns the distance beyond which no more is wanted.
    fn visit_picked(
        &self,
        camera: &Camera,
        cursor: [f32; 2],
        options: Pick<'_>,
        visit: &mut dyn FnMut(Found<Picked>) -> f32,
    ) -> Result<()> {
        let (cursor, radius) = (Vec2::from(finite("cursor", cursor)?), options.radius(camera)?);
        let mut limit = options.filter.limits.reach()?;
        if !camera.viewport().contains(cursor) {
            return Ok(());
        }
        let sight = Sight::new(camera, cursor, radius);
        let frustum = camera.frustum_between(cursor - radius, cursor + radius);
        self.visit_pickable(camera, &frustum, options, |index| {
            let (shape, frame) = self.drawn(index);
            let Some((hit, direct)) = sight.meet(shape, &frame, limit) else { return };
            let RayHit { distance, point, normal, piece } = hit;
            let barycentric =
                shape.facet_corners(piece).map(|corners| Sight::weights(corners, &frame, point));
            if f64::from(distance) <= limit {
                let stepped = self.shape_and_frame(index).1;
                let stepped_point = narrow(stepped.point(frame.local_point(widen(point))));
                let picked =
                    Picked { distance, point, stepped_point, normal, piece, barycentric, direct };
                limit = limit.min(visit(self.found(index, picked)).into());
            }
        });
        Ok(())
    }

    fn visit_pickable(
        &self,
        camera: &Camera,
        frustum: &Frustum,
        options: Pick<'_>,
        mut visit: impl FnMut(u32),
    ) {
        let bodies = &self.state.bodies;
        let is_pickable = |&index: &u32| {
            bodies.colliders[index].given.layers & camera.mask() != 0
                && options.filter.admits(bodies, index)
        };
        self.state.broad.visit_seen(self.origin, frustum, &mut |batch| {
            batch.iter().copied().filter(is_pickable).for_each(&mut visit);
        });
        self.visit_strays(|index, drawn| {
            let is_new = !self.state.broad.is_seen(index, self.origin, frustum);
            if is_new && frustum.sees_box(drawn) && is_pickable(&index) {
                visit(index);
            }
        });
    }

    /// `Less` if `a` is in front of `b`.
    fn picking_order(&self, a: &Found<Picked>, b: &Found<Picked>) -> Ordering {
        let (nearer, on_top) =
            (a.distance.total_cmp(&b.distance), self.drawing_order(b.body, a.body));
        let order = if Sight::HAS_DEPTH { nearer.then(on_top) } else { on_top.then(nearer) };
        order.then(b.collider.cmp(&a.collider))
    }
}
