//! An impulse on each body by its distance and the area that it exposes.

use super::body::BodyKind;
use super::body_mut::vector;
use super::dim::{DIM, NO_SPIN, Spin, Vector, cross, narrow, widen};
use super::field::cells::boundary;
use super::math::{Aabb, Frame, Ray};
use super::query::{cast_ray, project};
use super::shape::moments::facet_normal;
use super::{BodyMut, Filter, World};
use crate::base::each::Each;
use crate::base::error::{Result, amount, positive};
use crate::base::id::BodyId;
use crate::base::sort;

/// A side is sampled in parts no longer than this share of its collider's radius, or of the blast's.
const GRAIN: f32 = 0.3;

/// A side is halved at most this many times.
const MOST_HALVINGS: u32 = 12;

/// A blast, for [`World::explode`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Explosion {
    center: Vector,
    radius: f32,
    impulse: f32,
}

impl Explosion {
    /// `impulse` is for each unit of area, or in 2D of length, at the centre. It falls evenly to
    /// nothing at `radius`. A negative one pulls.
    pub fn new(center: impl Into<[f32; DIM]>, radius: f32, impulse: f32) -> Self {
        Self { center: Vector::from_array(center.into()), radius, impulse }
    }
}

/// What a blast gives one collider.
struct Exposure<'a> {
    world: &'a World,
    blast: Explosion,
    body: BodyId,
    /// The filter for what may shield it.
    shields: Filter<'a>,
    /// The way that it is pushed.
    direction: Vector,
    grain: f32,
    /// Its body's centre of mass, from the blast.
    pivot: Vector,
    sum: (Vector, Spin),
}

impl World {
    /// Pushes each dynamic body and movable character away from a blast. Every part of the area
    /// that a body shows to the centre gets an impulse by its own distance, so a body may be set
    /// spinning, and what is in the lee of another gets none.
    ///
    /// The colliders that `filter` leaves out are neither pushed nor a shield. Returns the bodies
    /// that were pushed, each with its impulse, from which a game can reckon damage.
    ///
    /// ```
    /// use carom::d2::{Body, Explosion, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let barrel = world.add(Body::dynamic(Shape::cuboid([0.5, 0.5])?).mass(10.0).at([2.5, 0.0]))?;
    /// world.explode(Explosion::new([0.0, 0.0], 4.0, 100.0), Filter::default())?;
    /// assert!((world.body(barrel).unwrap().velocity().x - 5.0).abs() < 0.1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn explode(
        &mut self,
        blast: Explosion,
        filter: Filter<'_>,
    ) -> Result<Vec<(BodyId, Vector)>> {
        vector("center", blast.center)?;
        positive("radius", blast.radius)?;
        amount("impulse", [blast.impulse])?;
        self.finish_all_edits();
        let blows = self.blows_of(blast, filter);
        // All are checked before any is dealt.
        for &(index, (impulse, angular)) in &blows {
            BodyMut { world: self, index }.kicked(impulse, angular)?;
        }
        let deal = |(index, (impulse, angular))| {
            let mut body = BodyMut { world: self, index };
            body.kick(impulse, angular).map(|()| (body.view().id(), impulse))
        };
        blows.into_iter().map(deal).collect()
    }

    fn blows_of(&self, blast: Explosion, filter: Filter<'_>) -> Vec<(u32, (Vector, Spin))> {
        let (bodies, base) = (&self.state.bodies, self.origin + widen(blast.center));
        let (mut pushed, mut around) = (Vec::new(), Vec::new());
        let region = Aabb::around(Vector::ZERO, Vector::splat(blast.radius));
        self.state.broad.visit_overlaps(base, region, &mut |index| {
            let collider = &bodies.colliders[index];
            if !filter.admits(bodies, index) || collider.given.sensor {
                return;
            }
            let frame = bodies.path(collider.body).frame_of(collider).shifted(-base);
            let reach = blast.radius.into();
            let Some(nearest) = project(&collider.shape, &frame, Vector::ZERO, reach) else {
                return;
            };
            if nearest.distance < -self.state.tuning.slop {
                around.push(bodies.named_part(index, 0).body);
            }
            if collider.kind == BodyKind::Dynamic
                || bodies.states[collider.body].is_movable_character()
            {
                pushed.push((collider.body, index, frame, -nearest.normal));
            }
        });
        sort::by_key(&mut pushed, |&(body, index, ..)| (body, index));
        let mut blows = Vec::new();
        for own in pushed.chunk_by(|a, b| a.0 == b.0) {
            let (index, body) = (own[0].0, bodies.named_part(own[0].1, 0).body);
            // What the blast starts inside of is no shield against it.
            let may_shield =
                |other| other != body && !around.contains(&other) && filter.passes(other);
            let mut exposure = Exposure {
                world: self,
                blast,
                body,
                shields: filter.sensors(false).only(&may_shield),
                direction: Vector::ZERO,
                grain: 0.0,
                pivot: narrow(bodies.path(index).center - base),
                sum: (Vector::ZERO, NO_SPIN),
            };
            for &(_, collider, frame, direction) in own {
                exposure.direction = direction;
                exposure.add_collider(collider, &frame);
            }
            blows.extend((exposure.sum.0 != Vector::ZERO).then_some((index, exposure.sum)));
        }
        blows
    }
}

impl Exposure<'_> {
    /// `frame` counts from the blast.
    fn add_collider(&mut self, collider: u32, frame: &Frame) {
        let shape = &self.world.state.bodies.colliders[collider].shape;
        self.grain = GRAIN * shape.bounding_sphere().radius.min(self.blast.radius);
        for side in shape.pieces().flat_map(|piece| boundary(shape, &piece)) {
            let side = side.each(|corner| frame.point(widen(corner)));
            let area = -narrow(facet_normal(side)).dot(self.direction) / (DIM - 1) as f32;
            if area > 0.0 {
                self.add_side(side.each(narrow), area, MOST_HALVINGS);
            }
        }
    }

    /// Adds a side whose shadow has this `area`.
    fn add_side(&mut self, side: [Vector; DIM], area: f32, halvings: u32) {
        let edges = (0..DIM).map(|from| (side[from].distance(side[(from + 1) % DIM]), from));
        let (length, from) = edges.fold((0.0, 0), |a, b| if b.0 > a.0 { b } else { a });
        let point = side.iter().sum::<Vector>() / DIM as f32;
        let left = self.blast.radius - point.length();
        if length > self.grain && halvings > 0 && left > -length {
            let ends = [from, (from + 1) % DIM];
            for end in ends {
                let mut half = side;
                half[end] = side[ends[0]].midpoint(side[ends[1]]);
                self.add_side(half, 0.5 * area, halvings - 1);
            }
        } else if left > 0.0 && !self.is_shielded(point) && !self.is_in_own_lee(point) {
            let impulse = self.direction * (self.blast.impulse * area * left / self.blast.radius);
            self.sum = (self.sum.0 + impulse, self.sum.1 + cross(point - self.pivot, impulse));
        }
    }

    /// Whether another body lies between the centre and `point`. One that is flush with it does not.
    fn is_shielded(&self, point: Vector) -> bool {
        // The ray starts a little way out, or a blast on a wall would be shielded by that everywhere.
        let (tuning, direction) = (&self.world.state.tuning, point.normalize_or_zero());
        let way = point.length() - tuning.margin - tuning.slop;
        let ray = Ray { origin: self.blast.center + direction * tuning.margin, direction };
        way > 0.0 && matches!(self.world.cast_ray(ray, self.shields.distance(way)), Ok(Some(_)))
    }

    /// Whether the body's own shadow falls on `point`, where it is not convex.
    fn is_in_own_lee(&self, point: Vector) -> bool {
        let Some(body) = self.world.body(self.body) else { return false };
        let bodies = &self.world.state.bodies;
        let own = body.state().colliders.iter().map(|&index| &bodies.colliders[index]);
        let origin = point - self.pivot - self.direction * (0.25 * self.grain);
        let back = Ray { origin, direction: -self.direction };
        let reach = f64::from(point.dot(self.direction) - 0.25 * self.grain);
        own.filter(|own| !own.given.sensor && (!own.is_only || own.shape.as_convex().is_none()))
            .any(|own| {
                let frame = Frame::from(bodies.path(own.body).offset_of(own));
                reach > 0.0 && cast_ray(&own.shape, &frame, back, reach).is_some()
            })
    }
}
