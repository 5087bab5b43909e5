//! Questions to a world: rays, sweeps, overlaps and picking.

use std::cell::RefCell;

use carom::BodyId;
use carom_tape::{Arguments, Give, Reply, Result, unknown};

use super::body::footing;
use super::stepping::ask;
use super::values::{KINDS, body_id, gait, part, pixel, pose, ray, spin, vector};
use crate::dim;
use crate::dim::engine::{
    Camera, Filter, Found, Pick, Picked, Placed, PointHit, Pose, RayHit, Separation, Shape, Spin,
    SweepHit, Vector, World,
};

/// A placed shape that owns its shape.
pub struct Moving(Shape, Pose, Option<Vector>, Option<Spin>);

impl Moving {
    pub fn read(a: &Arguments) -> Result<Self> {
        Ok(Self::of(a.copied()?, a))
    }

    pub fn of(shape: Shape, a: &Arguments) -> Self {
        Self(shape, pose(a), a.maybe(vector), a.maybe(spin))
    }

    pub fn placed(&self) -> Placed<'_> {
        let Self(shape, pose, velocity, spin) = self;
        let placed = shape.at(*pose).velocity(velocity.unwrap_or_default());
        placed.angular_velocity(spin.unwrap_or_default())
    }
}

/// Runs `query` with the filter that is next, which borrows its predicate and so cannot be returned.
pub fn with_filter<T>(
    a: &Arguments,
    query: impl FnOnce(Filter<'_>) -> carom::Result<T>,
) -> Result<T> {
    let (filter, mut ignored, asks) = filter(a)?;
    let filter = ignored.pop().into_iter().fold(filter, Filter::ignoring);
    let accepts = |body| !ignored.contains(&body) && (!asks || ask(body));
    Ok(query(if asks || !ignored.is_empty() { filter.only(&accepts) } else { filter })?)
}

/// The filter, the bodies that it ignores, and whether JavaScript gave a predicate.
fn filter(a: &Arguments) -> Result<(Filter<'static>, Vec<BodyId>, bool)> {
    let (mut filter, mut ignored, mut asks) = (Filter::default(), Vec::new(), false);
    for key in a.keys() {
        match key {
            "mask" => filter = filter.mask(a.take()),
            "sensors" => filter = filter.sensors(a.take()),
            "without" => filter = a.list(|a| a.choice(&KINDS)).fold(filter, Filter::without),
            "maxDistance" => filter = filter.distance(a.take()),
            "maxTime" => filter = filter.time(a.take()),
            "ignore" => ignored = a.list(body_id).collect::<Result<_>>()?,
            "only" => asks = true,
            _ => return unknown(key),
        }
    }
    Ok((filter, ignored, asks))
}

fn all<T>(
    a: &Arguments,
    query: impl FnOnce(Filter<'_>, &mut Vec<T>) -> carom::Result<()>,
) -> Result<impl Iterator<Item = T>> {
    let mut found = Vec::new();
    with_filter(a, |filter| query(filter, &mut found))?;
    Ok(found.into_iter())
}

pub fn answer(world: &World, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "castRay" => {
            let ray = ray(a);
            reply.give(with_filter(a, |it| world.cast_ray(ray, it))?.map(found(ray_hit)));
        }
        "castRayAll" => {
            let ray = ray(a);
            reply.list(all(a, |it, to| world.cast_ray_all(ray, it, to))?.map(found(ray_hit)));
        }
        "containing" => {
            let point = vector(a);
            reply.list(all(a, |it, to| world.containing(point, it, to))?.map(found(point_hit)));
        }
        "projectPoint" => {
            let point = vector(a);
            reply.give(with_filter(a, |it| world.project_point(point, it))?.map(found(point_hit)));
        }
        "touchingPairs" => {
            let pairs = all(a, |it, to| world.touching_pairs(it, to))?;
            reply.list(pairs.map(|it| (part(it.a), part(it.b), separation(it.separation))));
        }
        verb @ ("pick" | "pickAll" | "select" | "visible") => look(world, verb, a, reply)?,
        verb => with_shape(world, verb, a, reply)?,
    }
    Ok(())
}

fn with_shape(world: &World, verb: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let shape = Moving::read(a)?;
    let shape = shape.placed();
    match verb {
        "sweep" => reply.give(with_filter(a, |it| world.sweep(shape, it))?.map(found(sweep_hit))),
        "sweepAll" => {
            reply.list(all(a, |it, to| world.sweep_all(shape, it, to))?.map(found(sweep_hit)));
        }
        "overlapping" => {
            reply.list(all(a, |it, to| world.overlapping(shape, it, to))?.map(found(separation)));
        }
        "nearest" => {
            reply.give(with_filter(a, |it| world.nearest(shape, it))?.map(found(separation)));
        }
        "moveAndSlide" => {
            let (displacement, gait) = (vector(a), gait(a)?);
            let slid = with_filter(a, |it| world.move_and_slide(shape, displacement, gait, it))?;
            reply.give((slid.position, footing(slid.footing)));
        }
        _ => return unknown(verb),
    }
    Ok(())
}

fn look(world: &World, verb: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let camera: Camera = a.copied()?;
    if verb == "visible" {
        reply.list(world.visible(&camera).map(|body| body.id()));
        return Ok(());
    }
    let (cursor, to, pick) = (pixel(a), a.maybe(pixel), Pick::default().slack(a.take()));
    let picked = |it: Picked| (it.distance, it.point, it.normal, it.piece, it.stepped_point);
    match (verb, to) {
        ("pick", _) => {
            let hit = with_filter(a, |it| world.pick(&camera, cursor, pick.filter(it)))?;
            reply.give(hit.map(found(picked)));
        }
        (_, None) => {
            let hits = all(a, |it, hits| world.pick_all(&camera, cursor, pick.filter(it), hits))?;
            reply.list(hits.map(found(picked)));
        }
        (_, Some(to)) => {
            reply.list(all(a, |it, ids| world.select(&camera, cursor, to, pick.filter(it), ids))?);
        }
    }
    Ok(())
}

pub fn move_to(held: &RefCell<World>, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (mut world, body, position) = (held.try_borrow_mut()?, body_id(a)?, vector(a));
    let own = super::body::find(&world, body)?.pose().rotation;
    let pose = Pose::new(position, a.maybe(dim::rotation).unwrap_or(own));
    reply.list(all(a, |it, to| world.move_to(body, pose, it, to))?.map(found(sweep_hit)));
    Ok(())
}

fn found<T, G>(hit: impl Fn(T) -> G) -> impl Fn(Found<T>) -> (BodyId, carom::ColliderId, G) {
    move |found| (found.body, found.collider, hit(found.hit))
}

pub fn ray_hit(hit: RayHit) -> impl Give {
    (hit.distance, hit.point, hit.normal, hit.piece)
}

pub fn point_hit(hit: PointHit) -> impl Give {
    (hit.distance, hit.point, hit.normal, hit.piece)
}

pub fn sweep_hit(hit: SweepHit) -> impl Give {
    (hit.time, hit.point, hit.normal, hit.started_overlapping, [hit.piece_a, hit.piece_b])
}

pub fn separation(it: Separation) -> impl Give {
    (it.distance, it.normal, [it.point_a, it.point_b], [it.piece_a, it.piece_b])
}
