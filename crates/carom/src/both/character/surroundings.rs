//! What a character touches, and how far it can shift, while all else stands still.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::State;
use super::body::BodyKind;
use super::dim::{DVector, NO_SPIN, Vector, narrow, widen, widen_spin};
use super::math::{Aabb, Ray};
use super::math::{Frame, Motion};
use super::one_way::{faces_solid_side, through_depth};
use super::query::{
    Approach, Burial, Depths, Difference, RayHit, cast_ray, near_pairs, swept_pairs,
};
use super::shape::Shape;
use crate::base::sort;
use crate::base::tuning::{ADVANCE_BUDGET, SHALLOW_BURIAL};

/// Normals with a cosine above this are one surface.
const PARALLEL: f32 = 0.999_99;

/// More surfaces than this at once are a dense mesh, and the nearest stand for it.
pub(super) const MOST_NEAR: usize = 16;

pub(super) type Nears = ArrayVec<Near, MOST_NEAR>;

/// A piece within twice the skin of a character.
#[derive(Clone, Copy, Debug)]
pub(super) struct Near {
    pub(super) collider: u32,
    pub(super) piece: u32,
    /// Which of the character's shapes, and which piece of that.
    pub(super) own: (usize, u32),
    pub(super) kind: BodyKind,
    pub(super) is_one_way: bool,
    /// Toward the character.
    pub(super) normal: Vector,
    pub(super) point: Vector,
    pub(super) gap: f32,
    /// Of the piece, at the point.
    pub(super) velocity: Vector,
    /// Where the character can stand on it: the normal of that ground, and its height along up.
    pub(super) tread: Option<(Vector, f32)>,
}

/// The world around a character at one instant. Places are offsets from where its shapes are.
pub(crate) struct Surroundings<'a> {
    pub(crate) state: &'a State,
    pub(crate) now: f32,
    /// The absolute position that its frames and points count from.
    pub(crate) base: DVector,
    pub(crate) shapes: &'a [(&'a Shape, Frame)],
    /// Whether nothing awake is in its way where it is, so that a tangle need not be searched.
    pub(crate) is_secluded: bool,
    /// Whether a collider is in the way of one of the shapes.
    pub(crate) blocks: &'a dyn Fn(usize, u32) -> bool,
}

impl Surroundings<'_> {
    /// The gap that a character keeps: a touch to the rest of the step, and clear of rounding.
    pub(crate) fn skin(&self) -> f32 {
        let far = |(_, frame): &(_, Frame)| frame.offset.abs().max_element() as f32;
        let rounding = 4.0 * f32::EPSILON * self.shapes.iter().map(far).fold(0.0, f32::max);
        rounding.max(0.5 * self.state.tuning.slop)
    }

    /// The middle of the first shape.
    pub(super) fn center(&self) -> Vector {
        let middle = |(shape, frame): &(&Shape, Frame)| frame.bounds(shape.local_bounds()).center();
        self.shapes.first().map_or(Vector::ZERO, middle)
    }

    /// How far the shapes reach along a unit `direction`, from the base.
    pub(crate) fn reach(&self, direction: Vector) -> f32 {
        let reach = |(shape, frame): &(&Shape, Frame)| {
            let local = frame.local_vector(widen(direction));
            let of_pieces = (shape.pieces())
                .map(|piece| piece.core.support(local).dot(local) + f64::from(piece.radius));
            // An empty tile map has no pieces.
            of_pieces.reduce(f64::max).unwrap_or(0.0) + frame.offset.dot(widen(direction))
        };
        self.shapes.iter().map(reach).reduce(f64::max).unwrap_or(0.0) as f32
    }

    /// Fills `found` with what the character touches at `offset`, nearest first, less the ghosts.
    pub(super) fn find(&self, offset: Vector, found: &mut Nears) {
        let reach = 2.0 * self.skin();
        found.clear();
        self.visit(offset, Vector::ZERO, &mut |own, shape, frame, index| {
            let collider = &self.state.bodies.colliders[index];
            let (path, at) = (self.state.bodies.path(collider.body), self.frame_of(index));
            let seen = at.sees(frame);
            near_pairs([&collider.shape, shape], &seen, reach.into(), |pair| {
                let side = collider.solid_side(pair.indices[0]);
                if let Some(gap) = pair.difference(&seen).gap(seen.offset, reach.into())
                    && side.is_none_or(|side| self.is_solid(side, gap.normal, gap.distance))
                {
                    let point = narrow(at.point(gap.on_a));
                    let near = Near {
                        collider: index,
                        piece: pair.indices[0],
                        own: (own, pair.indices[1]),
                        kind: collider.kind,
                        is_one_way: side.is_some(),
                        normal: narrow(at.vector(gap.normal)),
                        point,
                        gap: gap.distance as f32,
                        velocity: path.velocity_at(self.base + widen(point), self.now),
                        tread: None,
                    };
                    keep_nearest(found, near);
                }
                reach.into()
            });
        });
        sort::by(found, |a, b| {
            a.gap.total_cmp(&b.gap).then((a.collider, a.piece).cmp(&(b.collider, b.piece)))
        });
        for place in (1..found.len()).rev() {
            if found[..place].iter().any(|carrier| self.is_flush(&found[place], carrier, offset)) {
                found.remove(place);
            }
        }
    }

    /// Whether the piece of `suspect` lies under the surface of `carrier`, as the next tile does.
    fn is_flush(&self, suspect: &Near, carrier: &Near, offset: Vector) -> bool {
        let (skin, rise) = (self.skin(), (suspect.velocity - carrier.velocity).dot(carrier.normal));
        suspect.normal.dot(carrier.normal) <= PARALLEL
            && rise * self.state.tuning.timestep <= 0.5 * skin
            && self.gap_along(suspect, carrier.normal, offset) >= carrier.gap - 0.5 * skin
    }

    /// The gap from the piece of `near` to the character, along a unit `axis` toward the character.
    pub(super) fn gap_along(&self, near: &Near, axis: Vector, offset: Vector) -> f32 {
        let shape = &self.state.bodies.colliders[near.collider].shape;
        if !shape.is_bounded() {
            return f32::NEG_INFINITY;
        }
        let ((own, frame), at) = (self.shapes[near.own.0], self.frame_of(near.collider));
        let (a, b) = (&shape.piece(near.piece), &own.piece(near.own.1));
        let difference = Difference { a, b, frame: &at.sees(&frame.shifted(widen(offset))) };
        difference.gap_along(at.local_vector(widen(axis))) as f32
    }

    /// The part of `shift` that the character can go from `offset` before it hits something.
    pub(super) fn clear_part(&self, offset: Vector, shift: Vector, one_ways_stop: bool) -> Vector {
        let (skin, mut share) = (f64::from(self.skin()), 1.0_f64);
        let moving = |frame: Frame, velocity: DVector| Motion {
            frame,
            pivot: frame.offset,
            velocity,
            spin: widen_spin(NO_SPIN),
        };
        self.visit(offset, shift, &mut |_, shape, frame, index| {
            let (collider, at) = (&self.state.bodies.colliders[index], self.frame_of(index));
            let motions = [&moving(at, DVector::ZERO), &moving(*frame, widen(shift))];
            swept_pairs([&collider.shape, shape], motions, 1.0, skin as f32, |pair| {
                let approach = Approach::new(pair.pieces, motions);
                let Some(start) = approach.first_probe() else { return share };
                let level = start.gap.min(0.0);
                let depths = Depths {
                    aim: 0.0,
                    touch: 0.25 * skin,
                    hit: level - 0.75 * skin,
                    floor: level - skin,
                };
                if let Some(hit) =
                    approach.first_hit(start, depths, [share, 1.0], ADVANCE_BUDGET, &|_| None)
                    && collider.solid_side(pair.indices[0]).is_none_or(|side| {
                        one_ways_stop && self.is_solid(side, at.local_vector(hit.normal), start.gap)
                    })
                {
                    share = share.min(hit.time);
                }
                share
            });
        });
        shift * share as f32
    }

    /// The hop out of a height field or voxels that `near` is deep in, as far as all else allows.
    pub(super) fn way_out_of_ground(
        &self,
        near: &Near,
        offset: Vector,
        up: Vector,
    ) -> Option<Vector> {
        let (ground, (own, frame)) =
            (&self.state.bodies.colliders[near.collider].shape, self.shapes[near.own.0]);
        let is_deep = -near.gap > self.skin().max(SHALLOW_BURIAL * own.inner_radius());
        if !is_deep || !ground.is_ground() || near.kind.is_pushed() || near.is_one_way {
            return None;
        }
        let at = self.frame_of(near.collider);
        let (frame, graze) = (&at.sees(&frame.shifted(widen(offset))), self.skin().into());
        let way =
            Burial { shapes: [ground, own], frame, graze }.lift(at.local_vector(widen(-up)))?;
        let blocks = &|own, other| other != near.collider && (self.blocks)(own, other);
        let way = narrow(at.vector(way.normal * -way.distance));
        Some(Surroundings { blocks, ..*self }.clear_part(offset, way, false))
    }

    /// Where a ray meets one collider within `limit`.
    pub(super) fn cast_ray(&self, collider: u32, ray: Ray, limit: f32) -> Option<RayHit> {
        let shape = &self.state.bodies.colliders[collider].shape;
        cast_ray(shape, &self.frame_of(collider), ray, limit.into())
    }

    fn is_solid(&self, side: Vector, local_normal: DVector, gap: f64) -> bool {
        faces_solid_side(side, local_normal)
            && gap as f32 >= -through_depth(self.state.tuning.margin)
    }

    fn frame_of(&self, collider: u32) -> Frame {
        let collider = &self.state.bodies.colliders[collider];
        self.state
            .bodies
            .path(collider.body)
            .motion_of(collider, self.now)
            .frame
            .shifted(-self.base)
    }

    /// Visits each shape at `offset` with each collider that may be in its way along `shift`.
    fn visit(
        &self,
        offset: Vector,
        shift: Vector,
        visit: &mut dyn FnMut(usize, &Shape, &Frame, u32),
    ) {
        for (own, (shape, frame)) in self.shapes.iter().enumerate() {
            let frame = frame.shifted(widen(offset));
            let start = frame.bounds(shape.local_bounds()).grown(2.0 * self.skin());
            let region = start.union(Aabb { min: start.min + shift, max: start.max + shift });
            // In order of id, so that the answer does not depend on the index.
            let mut others = SmallVec::<[u32; 64]>::new();
            let note = &mut |other| others.extend((self.blocks)(own, other).then_some(other));
            if self.is_secluded && shift == Vector::ZERO && offset.length() <= 2.0 * self.skin() {
                self.state.broad.visit_resting(self.base, region, note);
            } else {
                self.state.broad.visit_overlaps(self.base, region, note);
            }
            others.sort_unstable();
            others.into_iter().for_each(|other| visit(own, shape, &frame, other));
        }
    }
}

/// Adds `near`, in place of a further one of the same surface, or of the furthest if it is full.
fn keep_nearest(found: &mut Nears, near: Near) {
    let is_twin = |old: &Near| {
        (old.collider, old.is_one_way) == (near.collider, near.is_one_way)
            && old.normal.dot(near.normal) > PARALLEL
    };
    let furthest = || (0..found.len()).max_by(|&a, &b| found[a].gap.total_cmp(&found[b].gap));
    match found.iter().position(is_twin).or_else(|| furthest().filter(|_| found.is_full())) {
        Some(place) if near.gap < found[place].gap => found[place] = near,
        Some(_) => {}
        None => found.push(near),
    }
}
