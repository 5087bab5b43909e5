//! Debug drawing, as lines that any renderer can show.

use super::body::{Event, Part};
use super::camera::Camera;
use super::dim::{DIM, Vector, integrate_rotation};
use super::math::{Aabb, Pose, Ray};
use super::query::Placed;
use super::shape::Shape;
use super::world::{BodyRef, Trace, World};
use crate::base::each::Each;
use crate::base::id::BodyId;

/// Straight lines in a quarter turn of a curve.
const SEGMENTS: u32 = 4;
/// The length of a normal where neither collider has a size to go by, in metres.
const NORMAL_LENGTH: f32 = 0.25;

/// What a line shows, and so which colour to give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// The outline of a shape.
    Shape,
    /// A bounding box.
    Bounds,
    /// The way that something moved or would move.
    Sweep,
    /// A point where two colliders touch, or hit in the last step. The line has no length.
    Contact,
    /// The normal at such a point, in proportion to the smaller collider.
    Normal,
    /// A ray.
    Ray,
    /// The edge of what a camera sees.
    Frustum,
    /// An anchor of a joint, which has no length; or its arm, rope, spring, axis or limits.
    Joint,
}

/// A line in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: Vector,
    /// The other. Where both are the same, draw a dot.
    pub to: Vector,
    /// What it shows.
    pub mark: Mark,
    /// The body that it belongs to, if any.
    pub body: Option<BodyId>,
}

/// Lines to draw over a game with any renderer. Clear it and fill it again each frame.
///
/// For solid shapes see [`Shape::facets`], and for crowded cells [`HeatMap`](super::HeatMap).
///
/// ```
/// use carom::d2::{Body, Drawing, Mark, Ray, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Shape::cuboid([1.0, 1.0])?))?;
///
/// let mut drawing = Drawing::default();
/// drawing.world(&world, &[Mark::Shape, Mark::Contact]);
/// drawing.ray(Ray::new([-5.0, 0.0], [1.0, 0.0]), 4.0);
/// for line in drawing.lines() {
///     println!("{:?} from {} to {}", line.mark, line.from, line.to);
/// }
/// assert_eq!(drawing.lines().len(), 5);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    lines: Vec<Line>,
    /// The body that is being drawn.
    pub(super) owner: Option<BodyId>,
}

impl Drawing {
    /// The lines, in the order drawn.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Removes every line, and keeps the memory.
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Draws the chosen marks for every body and joint, less the bodies that are switched off or
    /// quarantined. A shape is drawn as it collides, and a sweep is the straight way that a body
    /// came in the last step; [`paths`](Self::paths) has its bounces.
    pub fn world(&mut self, world: &World, marks: &[Mark]) {
        let wanted = |mark| marks.contains(&mark);
        let touch = |drawing: &mut Self, point: Vector, normal: Vector, parts| {
            let tip = point + normal * normal_length(world, parts);
            let ends = [(Mark::Contact, point), (Mark::Normal, tip)];
            for (mark, end) in ends.into_iter().filter(|&(mark, _)| wanted(mark)) {
                drawing.line(point, end, mark);
            }
        };
        for body in world.bodies().filter(|body| body.state().is_present()) {
            self.owner = Some(body.id());
            for collider in body.colliders() {
                if wanted(Mark::Shape) {
                    self.shape(collider.placed());
                }
                if wanted(Mark::Bounds) && collider.shape().is_bounded() {
                    self.bounds(collider.bounds());
                }
            }
            let poses = [body.state().previous, world.state.bodies.central_pose(body.index)];
            let [from, to] = poses.each(|own| own.seen_from(world.origin).position);
            if wanted(Mark::Sweep) && from != to {
                self.line(from, to, Mark::Sweep);
            }
            if wanted(Mark::Contact) || wanted(Mark::Normal) {
                // Both bodies list a contact. The later one draws it, pointing into itself.
                for contact in body.contacts().filter(|contact| contact.other.body < body.id()) {
                    touch(self, contact.point, -contact.normal, [contact.own, contact.other]);
                }
            }
        }
        for event in world.report().events() {
            if let Event::Begin(hit) = event {
                self.owner = Some(hit.b.body);
                touch(self, hit.point, hit.normal, [hit.a, hit.b]);
            }
        }
        self.owner = None;
        for joint in world.joints().take_while(|_| wanted(Mark::Joint)) {
            self.joint(joint, BodyRef::pose);
        }
    }

    /// Draws the path of each body in a traced step, with every bounce.
    pub fn paths(&mut self, world: &World, trace: &Trace) {
        for body in world.bodies() {
            self.owner = Some(body.id());
            trace.waypoints(body.id()).map(|(_, center)| center).reduce(|from, to| {
                if from != to {
                    self.line(from, to, Mark::Sweep);
                }
                to
            });
        }
        self.owner = None;
    }

    /// Draws the outline of a shape.
    pub fn shape(&mut self, shape: Placed<'_>) {
        self.outline(shape.shape, shape.pose, Mark::Shape);
    }

    /// Draws a moving shape now and after `time` seconds, and the way between.
    pub fn sweep(&mut self, shape: Placed<'_>, time: f32) {
        let start = shape.pose;
        let position = start.position + shape.velocity * time;
        let end =
            Pose { position, rotation: integrate_rotation(start.rotation, shape.spin * time) };
        self.outline(shape.shape, start, Mark::Sweep);
        self.line(start.position, end.position, Mark::Sweep);
        self.outline(shape.shape, end, Mark::Sweep);
    }

    /// Draws the edges of a box.
    pub fn bounds(&mut self, bounds: Aabb) {
        let side = |corner: usize, axis: usize| [bounds.min, bounds.max][corner >> axis & 1][axis];
        let corner = |corner| Vector::from_array(std::array::from_fn(|axis| side(corner, axis)));
        if bounds != Aabb::EMPTY {
            self.edges_between(corner, Mark::Bounds);
        }
    }

    /// Draws the first `length` of a ray.
    pub fn ray(&mut self, ray: Ray, length: f32) {
        self.line(ray.origin, ray.point_at(length), Mark::Ray);
    }

    /// Draws the edges of what a camera sees.
    pub fn frustum(&mut self, camera: &Camera) {
        let corners = camera.outline();
        self.edges_between(|corner| corners[corner], Mark::Frustum);
    }

    /// Draws any line.
    pub fn line(&mut self, from: impl Into<[f32; DIM]>, to: impl Into<[f32; DIM]>, mark: Mark) {
        let [from, to] = [from.into(), to.into()].each(Vector::from_array);
        self.lines.push(Line { from, to, mark, body: self.owner });
    }

    /// Joins the corners of a box, in whose numbers each bit is one axis.
    fn edges_between(&mut self, corner: impl Fn(usize) -> Vector, mark: Mark) {
        for (from, axis) in (0..1 << DIM).flat_map(|from| (0..DIM).map(move |axis| (from, axis))) {
            if from >> axis & 1 == 0 {
                self.line(corner(from), corner(from | 1 << axis), mark);
            }
        }
    }

    fn outline(&mut self, shape: &Shape, pose: Pose, mark: Mark) {
        shape.visit_edges(SEGMENTS, &mut |from, to| {
            self.line(pose.to_world(from), pose.to_world(to), mark);
        });
    }
}

/// Half the size of the smaller collider. A size is the geometric mean of the outer and the inner
/// radius, so that a plank's normals neither vanish with its thickness nor grow to its length.
fn normal_length(world: &World, parts: [Part; 2]) -> f32 {
    let colliders = &world.state.bodies.colliders;
    let sizes = parts.into_iter().filter_map(|part| {
        let collider = &colliders[colliders.find(part.collider.0)?];
        let outer = collider.shape.is_bounded().then(|| collider.shape.bounding_sphere().radius)?;
        Some((outer * collider.thickness.min(outer)).sqrt()).filter(|&size| size > 0.0)
    });
    sizes.reduce(f32::min).map_or(NORMAL_LENGTH * world.units_per_meter(), |size| 0.5 * size)
}
