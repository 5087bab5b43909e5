//! Questions about a world.

use super::pairs::{Hit, Placed, Separation, SweepHit};
use super::world::KINDS;
use super::*;

/// Which colliders a query looks at, and how far. Start from `filter_default`, or pass null for that.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Filter {
    pub stamp: Stamp,
    /// The layers to look at.
    pub mask: u64,
    /// Whether to look at sensors too.
    pub sensors: bool,
    /// The kinds of body to leave out, joined by `|`.
    pub without: BodyKind,
    /// A body to leave out, such as the one that asks.
    pub ignoring: BodyId,
    /// How far to look. `DEFAULT` is zero for overlaps, and no limit for the rest.
    pub distance: f32,
    /// How many seconds a sweep lasts. At 1, a velocity can be read as a displacement.
    pub time: f32,
}

pub(super) fn filtered(filter: Option<Filter>) -> Result<engine::Filter<'static>> {
    type Own = engine::Filter<'static>;
    let Some(given) = filter else { return Ok(Own::default()) };
    check_stamp(given.stamp, "filter", concat!(prefix!(), "filter_default"))?;
    let filter = Own::default()
        .mask(given.mask)
        .sensors(given.sensors)
        .time(given.time)
        .maybe(given.ignoring.optional("ignoring")?, Own::ignoring)
        .maybe(unless_default(given.distance), Own::distance);
    Ok(KINDS.set("without", given.without)?.fold(filter, Own::without))
}

/// What a query leaves in its list.
pub(super) fn listed<T>(query: impl FnOnce(&mut Vec<T>) -> carom::Result<()>) -> Result<Vec<T>> {
    let mut found = Vec::new();
    query(&mut found)?;
    Ok(found)
}

macro_rules! answers {
    ($($answer:ident from $theirs:ident),*) => {$(
        impl From<engine::Found<engine::$theirs>> for $answer {
            fn from(found: engine::Found<engine::$theirs>) -> Self {
                let mut answer = Self::from(found.hit);
                (answer.part.body, answer.part.collider) = (found.body.into(), found.collider.into());
                answer
            }
        }
    )*};
}
answers!(
    Hit from RayHit,
    Hit from PointHit,
    Separation from Separation,
    SweepHit from SweepHit
);
pub(super) use answers;

export!(
    /// Every solid collider, with a time of 1.
    fn filter_default() -> Filter {
        Filter {
            stamp: STAMP,
            mask: u64::MAX,
            sensors: false,
            without: 0,
            ignoring: BodyId::default(),
            distance: DEFAULT,
            time: 1.0,
        }
    }

    /// The first collider along a ray.
    fn world_cast_ray(
        world: World,
        ray: Ray,
        filter: MaybeIn<Filter>,
        hit: Out<Hit>,
        found: Out<bool>,
    ) -> Result {
        hit.give_if(world.read()?.cast_ray(ray.into(), filtered(filter)?)?, found)
    }

    /// The same for each ray, on all threads. A miss is all zeros.
    fn world_cast_rays(
        world: World,
        #[len(ray_count)] rays: Items<Ray>,
        filter: MaybeIn<Filter>,
        #[len(capacity)] hits: List<Hit>,
        count: MaybeOut<usize>,
    ) -> Result {
        let (world, filter) = (world.read()?, filtered(filter)?);
        let rays: Vec<_> = rays.iter().map(|&ray| ray.into()).collect();
        let all = listed(|all| world.cast_rays(&rays, filter, all))?;
        hits.fill(all.into_iter().map(|hit| hit.map(Hit::from).unwrap_or_default()), count)
    }

    /// Every collider along a ray, nearest first.
    fn world_cast_ray_all(
        world: World,
        ray: Ray,
        filter: MaybeIn<Filter>,
        #[len(capacity)] hits: List<Hit>,
        count: Out<usize>,
    ) -> Result {
        let (world, filter) = (world.read()?, filtered(filter)?);
        hits.fill(listed(|all| world.cast_ray_all(ray.into(), filter, all))?, count)
    }

    /// The first collider that a moving shape hits. The world stands still meanwhile.
    fn world_sweep(
        world: World,
        shape: In<Placed>,
        filter: MaybeIn<Filter>,
        hit: Out<SweepHit>,
        found: Out<bool>,
    ) -> Result {
        hit.give_if(world.read()?.sweep(shape.get()?.placed(), filtered(filter)?)?, found)
    }

    /// Every collider that it hits, earliest first.
    fn world_sweep_all(
        world: World,
        shape: In<Placed>,
        filter: MaybeIn<Filter>,
        #[len(capacity)] hits: List<SweepHit>,
        count: Out<usize>,
    ) -> Result {
        let (world, shape, filter) = (world.read()?, shape.get()?, filtered(filter)?);
        hits.fill(listed(|all| world.sweep_all(shape.placed(), filter, all))?, count)
    }

    /// Moves a body all the way to a pose, pushing nothing, and lists what it hit on the way.
    fn world_move_to(
        world: World,
        body: BodyId,
        pose: Pose,
        filter: MaybeIn<Filter>,
        #[len(capacity)] hits: List<SweepHit>,
        count: MaybeOut<usize>,
    ) -> Result {
        let (mut world, pose, filter) =
            (world.write()?, engine::Pose::from(pose), filtered(filter)?);
        hits.fill(listed(|all| world.move_to(body, pose, filter, all))?, count)
    }

    /// Every collider that a shape touches or overlaps, deepest first.
    fn world_overlapping(
        world: World,
        shape: In<Placed>,
        filter: MaybeIn<Filter>,
        #[len(capacity)] separations: List<Separation>,
        count: Out<usize>,
    ) -> Result {
        let (world, shape, filter) = (world.read()?, shape.get()?, filtered(filter)?);
        separations.fill(listed(|all| world.overlapping(shape.placed(), filter, all))?, count)
    }

    /// The collider that is nearest to a shape, or deepest in it.
    fn world_nearest(
        world: World,
        shape: In<Placed>,
        filter: MaybeIn<Filter>,
        separation: Out<Separation>,
        found: Out<bool>,
    ) -> Result {
        separation.give_if(world.read()?.nearest(shape.get()?.placed(), filtered(filter)?)?, found)
    }

    /// Every collider that holds a point, deepest first.
    fn world_containing(
        world: World,
        point: Vector,
        filter: MaybeIn<Filter>,
        #[len(capacity)] hits: List<Hit>,
        count: Out<usize>,
    ) -> Result {
        let (world, filter) = (world.read()?, filtered(filter)?);
        hits.fill(listed(|all| world.containing(point, filter, all))?, count)
    }

    /// The point on any collider that is nearest to `point`.
    fn world_project_point(
        world: World,
        point: Vector,
        filter: MaybeIn<Filter>,
        hit: Out<Hit>,
        found: Out<bool>,
    ) -> Result {
        hit.give_if(world.read()?.project_point(point, filtered(filter)?)?, found)
    }
);
