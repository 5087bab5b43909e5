//! A stored world goes on as the one that it was taken from.

use carom::Snapshot;

use super::engine::*;
use super::game::{self, cube, meddle, outlook, xy};
use super::{DIM, hills};
use crate::of_another_release;

/// More seeds, for a longer search.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("CAROM_SEEDS").map_or(3, |count| count.parse().unwrap())
}

#[test]
fn a_world_that_is_stored_at_every_turn_goes_on_bit_for_bit() {
    for seed in seeds() {
        let mut world = game::world(seed, 24).unwrap();
        let mut twin = World::from_bytes(&world.to_bytes()).unwrap();
        for step in 0..150 {
            [&mut world, &mut twin].into_iter().for_each(|own| meddle(own, seed << 16 | step));
            // Between an edit and its step, and between a step and the next edit.
            twin = World::from_bytes(&twin.to_bytes()).unwrap();
            world.step();
            twin.step();
            twin.restore(&twin.to_bytes()).unwrap();
            assert_eq!(world.mismatch(&twin), None, "seed {seed}, step {step}");
            assert_eq!(world.step_events(), twin.step_events(), "seed {seed}, step {step}");
            assert!(world.to_bytes() == twin.to_bytes(), "seed {seed}, step {step}");
            assert!(step % 10 > 0 || outlook(&world) == outlook(&twin), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn every_kind_of_shape_comes_back_with_the_same_bits() {
    let random = &mut fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let (shape, mut world) = (game::shape(random), World::new());
        let shape = if random.bool() { shape.scaled(xy(0.3, -1.7) + 0.9).unwrap() } else { shape };
        let id = world.add(Body::dynamic(&shape)).unwrap();
        let twin = World::from_bytes(&world.to_bytes()).unwrap();
        let [own, other] = [&world, &twin].map(|own| own.body(id).unwrap());
        let far = cube(0.1);
        let gap = |own: BodyRef<'_>| {
            format!(
                "{:?}",
                own.collider()
                    .unwrap()
                    .placed()
                    .distance(far.at(xy(2.0, 1.0) + 0.3), Limits::default())
            )
        };
        assert_eq!(
            (own.inertia(), own.bounds(), gap(own)),
            (other.inertia(), other.bounds(), gap(other))
        );
    }
}

#[test]
fn rolling_back_forgets_what_came_after() {
    let mut world = game::world(5, 12).unwrap();
    (0..40).for_each(|_| _ = world.step());
    let (bytes, mut clone) = (world.to_bytes(), world.clone());
    for step in 0..40 {
        meddle(&mut world, step);
        world.step();
    }
    world.restore(&bytes).unwrap();
    for _ in 0..40 {
        assert_eq!(world.step().events(), clone.step().events());
    }
    let ids = [&mut world, &mut clone].map(|own| own.add(Body::fixed(cube(1.0))).unwrap());
    assert!(ids[0] == ids[1] && outlook(&world) == outlook(&clone));
}

#[test]
fn restoring_reuses_the_memory_and_the_shapes() {
    let (mut world, shape) = (World::builder().gravity(xy(0.0, -10.0)).build().unwrap(), cube(0.5));
    let ground =
        world.add(Body::fixed(Shape::half_space(Vector::Y).unwrap()).with(hills())).unwrap();
    for index in 0..600 {
        world
            .add(Body::dynamic(&shape).at(xy(-2.0 - (index / 3) as f32, 0.5 + (index % 3) as f32)))
            .unwrap();
    }
    (0..5).for_each(|_| _ = world.step());
    let identity =
        |world: &World| world.body(ground).unwrap().colliders().last().unwrap().shape().identity();
    let (bytes, before) = (world.to_bytes(), identity(&world));
    (0..2).for_each(|_| world.restore(&bytes).unwrap());
    let fresh = allocation_counter::measure(|| drop(World::from_bytes(&bytes)));
    let reused = allocation_counter::measure(|| world.restore(&bytes).unwrap());
    assert!(10 * reused.bytes_total < fresh.bytes_total, "{reused:?} against {fresh:?}");
    assert_eq!(identity(&world), before);
}

#[test]
fn a_large_shape_is_stored_once_or_left_out() {
    let level =
        || Shape::compound((0..500).map(|x| (cube(0.5), xy(x as f32, 0.0).into()))).unwrap();
    let mut world = World::new();
    world.add(Body::fixed(level())).unwrap();
    let (one, shared) = (world.to_bytes().len(), world.shapes());
    world.add(Body::fixed(level()).at(xy(0.0, 9.0))).unwrap();
    world.add(Body::dynamic(Shape::ball(0.1).unwrap())).unwrap();
    let (whole, bare) = (world.to_bytes(), world.to_bytes_without(&shared));
    assert!(one > 10_000 && whole.len() < one + 600 && bare.len() < 900);

    let refusal = World::from_bytes(&bare).unwrap_err().to_string();
    assert!(
        refusal.contains("leaves out the shape") && refusal.contains("collider 0"),
        "{refusal}"
    );
    let built_there = ShapeLibrary::from_iter([&level()]);
    assert!(World::from_bytes_with(&bare, &built_there).unwrap().to_bytes() == whole);
    assert_eq!(world.restore(&bare), Ok(()));
}

#[test]
fn without_its_caches_a_world_opens_whole_and_raises_no_false_events() {
    let mut world = game::world(1, 0).unwrap();
    // A blocked press would try once more.
    let press = world.bodies().find(|own| own.kind() == BodyKind::Kinematic).unwrap().id();
    world.remove(press).unwrap();
    (0..100).for_each(|_| _ = world.step());
    let bytes = of_another_release(world.to_bytes());
    assert!(!Snapshot::parse(&bytes).unwrap().is_exact());
    let mut opened = World::from_bytes(&bytes).unwrap();
    assert_eq!((opened.state_hash(), opened.time()), (world.state_hash(), world.time()));
    let sleepers = |world: &World| {
        Vec::from_iter(world.bodies().filter(|own| own.is_asleep()).map(|own| own.id()))
    };
    assert!(sleepers(&world).len() >= 3);
    let count = |world: &mut World| world.step().events().len();
    assert_eq!((count(&mut opened), sleepers(&opened)), (count(&mut world), sleepers(&world)));
    for own in world.bodies() {
        assert!(opened.body(own.id()).unwrap().position().distance(own.position()) < 2e-3);
    }
    // Each touch that was stored still gets its end.
    let ends = |world: &mut World| {
        let all: Vec<_> = world.bodies().map(|own| own.id()).collect();
        all.into_iter().for_each(|id| world.remove(id).unwrap());
        world.step().events().len()
    };
    assert_eq!(ends(&mut opened), ends(&mut world));
}

#[test]
fn a_mismatch_names_the_first_body_and_field() {
    let world = game::world(2, 6).unwrap();
    let ids: Vec<_> = world.bodies().map(|own| own.id()).collect();
    let after = |change: &dyn Fn(&mut World) -> carom::Result<()>| {
        let mut other = world.clone();
        change(&mut other).unwrap();
        world.mismatch(&other).map(|own| (own.body, own.field))
    };
    let nudge = |world: &mut World, id| world.body_mut(id)?.set_velocity([1e-30; DIM]);
    assert_eq!(
        after(&|own| nudge(own, ids[6]).and(nudge(own, ids[5]))),
        Some((Some(ids[5]), "velocity"))
    );
    assert_eq!(after(&|own| own.remove(ids[4])), Some((Some(ids[4]), "exists")));
    let collider = world.body(ids[4]).unwrap().collider().unwrap().id();
    assert_eq!(
        after(&|own| own.edit_collider(collider, |old| old.friction(0.1))),
        Some((Some(ids[4]), "material"))
    );
    assert_eq!(after(&|own| own.set_gravity([0.0; DIM])), Some((None, "gravity")));
    assert_eq!(after(&|own| own.set_origin([9.0; DIM]).map(drop)), None);
}

#[test]
fn rigs_cross_a_link_with_their_world() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    world.add(Body::fixed(Shape::half_space(Vector::Y).unwrap())).unwrap();
    let chassis = world.add(Body::dynamic(cube(0.3)).at(xy(0.0, 0.6)).mass(200.0)).unwrap();
    let wheels = [-1.0, 1.0].map(|x| Wheel::new(xy(x, -0.3), 0.3).driven());
    let bike = Vehicle::builder(chassis, wheels).add(&mut world).unwrap();
    let doll = Ragdoll::humanoid(1.8).at(xy(-5.0, 0.0)).add(&mut world).unwrap();
    let copy = Vehicle::from_bytes(&bike.to_bytes()).unwrap();
    let doll_copy = Ragdoll::from_bytes(&doll.to_bytes()).unwrap();
    let (mut twin, pose) = (World::from_bytes(&world.to_bytes()).unwrap(), doll.pose(&world));
    for (world, bike, doll) in [(&mut world, &bike, &doll), (&mut twin, &copy, &doll_copy)] {
        for _ in 0..30 {
            bike.drive(world, Controls::default().throttle(1.0)).unwrap();
            doll.drive(world, &pose, 0.5).unwrap();
            world.step();
        }
    }
    assert!(bike.speed(&world) > 0.5 && world.mismatch(&twin).is_none());
}
