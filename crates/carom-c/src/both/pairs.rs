//! Questions about shapes, with no world, and the answers that a world gives too.

use super::*;

/// A shape at a pose, perhaps moving. Start from `shape_at`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Placed {
    pub shape: Shape,
    pub pose: Pose,
    /// Moves it during a sweep, in units a second.
    pub velocity: Vector,
    /// Turns it about its position during a sweep.
    pub angular_velocity: Spin,
}

/// The same with the shape at hand, which the engine's own borrows.
pub(super) struct Resolved(engine::Shape, Placed);

impl Placed {
    pub(super) fn get(self) -> Result<Resolved> {
        Ok(Resolved(self.shape.get()?, self))
    }
}

impl Resolved {
    pub(super) fn placed(&self) -> engine::Placed<'_> {
        let Self(shape, own) = self;
        shape.at(own.pose).velocity(own.velocity).angular_velocity(own.angular_velocity)
    }
}

/// Where a ray first meets a shape, or the point of its surface that is nearest to another.
#[derive(Default)]
#[repr(C)]
pub struct Hit {
    /// What was met. With no world, it has only the piece.
    pub part: Part,
    /// From the ray's origin or the given point. For a point inside, it is negative.
    pub distance: f32,
    pub point: Vector,
    /// The outward unit normal.
    pub normal: Vector,
}

/// How far apart two shapes are, and where.
#[derive(Default)]
#[repr(C)]
pub struct Separation {
    /// The second shape. With no world, it has only the piece.
    pub part: Part,
    /// The piece of the first.
    pub piece_a: u32,
    /// Negative where they overlap.
    pub distance: f32,
    /// The unit direction from the first shape toward the second.
    pub normal: Vector,
    pub point_a: Vector,
    pub point_b: Vector,
}

/// The first contact of a sweep.
#[derive(Default)]
#[repr(C)]
pub struct SweepHit {
    /// The second shape. With no world, it has only the piece.
    pub part: Part,
    /// The piece of the first.
    pub piece_a: u32,
    /// When they first touch, in seconds.
    pub time: f32,
    pub point: Vector,
    /// The unit direction from the first shape toward the second.
    pub normal: Vector,
    pub started_overlapping: bool,
}

pub(super) fn piece(piece: u32) -> Part {
    Part { piece, ..Part::default() }
}

impl From<engine::RayHit> for Hit {
    fn from(engine::RayHit { distance, point, normal, piece: own, .. }: engine::RayHit) -> Self {
        Self { part: piece(own), distance, point: point.into(), normal: normal.into() }
    }
}

impl From<engine::PointHit> for Hit {
    fn from(
        engine::PointHit { distance, point, normal, piece: own, .. }: engine::PointHit,
    ) -> Self {
        Self { part: piece(own), distance, point: point.into(), normal: normal.into() }
    }
}

impl From<engine::Separation> for Separation {
    fn from(own: engine::Separation) -> Self {
        Self {
            part: piece(own.piece_b),
            piece_a: own.piece_a,
            distance: own.distance,
            normal: own.normal.into(),
            point_a: own.point_a.into(),
            point_b: own.point_b.into(),
        }
    }
}

impl From<engine::SweepHit> for SweepHit {
    fn from(own: engine::SweepHit) -> Self {
        Self {
            part: piece(own.piece_b),
            piece_a: own.piece_a,
            time: own.time,
            point: own.point.into(),
            normal: own.normal.into(),
            started_overlapping: own.started_overlapping,
        }
    }
}

fn within(max_distance: f32) -> engine::Limits {
    engine::Limits::default().maybe(unless_default(max_distance), engine::Limits::distance)
}

export!(
    /// A shape at rest at a position, not turned.
    fn shape_at(shape: Shape, position: Vector) -> Placed {
        let (velocity, angular_velocity) = Default::default();
        Placed { shape, pose: pose_at(position), velocity, angular_velocity }
    }

    /// The signed distance between two shapes, if it is within `max_distance`. `DEFAULT` is no limit.
    fn placed_distance(
        a: In<Placed>,
        b: In<Placed>,
        max_distance: f32,
        separation: Out<Separation>,
        found: Out<bool>,
    ) -> Result {
        let answer = a.get()?.placed().distance(b.get()?.placed(), within(max_distance))?;
        separation.give_if(answer, found)
    }

    /// Whether two shapes touch or overlap.
    fn placed_overlaps(a: In<Placed>, b: In<Placed>, overlaps: Out<bool>) -> Result {
        overlaps.give(a.get()?.placed().overlaps(b.get()?.placed(), engine::Limits::default())?)
    }

    /// The first contact as both shapes move and turn for `seconds`.
    fn placed_sweep(
        a: In<Placed>,
        b: In<Placed>,
        seconds: f32,
        hit: Out<SweepHit>,
        found: Out<bool>,
    ) -> Result {
        let limits = engine::Limits::default().time(seconds);
        hit.give_if(a.get()?.placed().sweep(b.get()?.placed(), limits)?, found)
    }

    /// Where a ray first meets a shape, within `max_distance`. `DEFAULT` is no limit.
    fn placed_cast_ray(
        shape: In<Placed>,
        ray: Ray,
        max_distance: f32,
        hit: Out<Hit>,
        found: Out<bool>,
    ) -> Result {
        hit.give_if(shape.get()?.placed().cast_ray(ray.into(), within(max_distance))?, found)
    }

    /// The point of a shape's surface that is nearest to `point`, within `max_distance`.
    fn placed_project_point(
        shape: In<Placed>,
        point: Vector,
        max_distance: f32,
        hit: Out<Hit>,
        found: Out<bool>,
    ) -> Result {
        hit.give_if(shape.get()?.placed().project_point(point, within(max_distance))?, found)
    }
);
