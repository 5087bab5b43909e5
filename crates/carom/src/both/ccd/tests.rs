//! The proof against dense sampling, and impact zones against the conservation of momentum.

use super::super::testing::*;
use super::super::{Body, World};
use super::body::{BodyKind, Legs};
use super::dim::{DVector, NO_SPIN, Vector, widen};
use super::joint::{Joint, JointKind};
use super::math::{DPose, Pose};
use super::policy::Policy;
use super::proof::{Impact, Prover};
use super::shape::Shape;
use super::state::State;
use super::zones::{Paths, Zones};

const INSTANTS: usize = 100;

/// Two bodies, the second dynamic, and their pieces as the oracle sees them.
struct Pair {
    world: World,
    pieces: [Vec<Piece>; 2],
    dynamic: [bool; 2],
    axis: DVector,
}

impl Pair {
    /// The `case`th pairing of shapes and kinds, at a separation of `gap` or, at most, a hair more.
    fn new(random: &mut Random, case: usize, size: f32, gap: f32) -> Self {
        let first = match case % 7 {
            6 => slab(1.5 * size, 0.03 * size),
            kind => solid(random, kind, size),
        };
        let shapes: [Shape; 2] = [first, solid(random, case / 7, size)];
        let mut poses = [(); 2].map(|()| Pose::new(Vector::ZERO, random.rotation()));
        let pieces = [0, 1].map(|side| Piece::all_of(&shapes[side], poses[side]));
        let dynamic = [random.0.bool(), true];
        let mut pair = Self { world: World::new(), pieces, dynamic, axis: DVector::X };
        let (way, mut near, mut far) = (random.direction(), 0.0, 4.0 * size + gap);
        for _ in 0..18 {
            let middle = 0.5 * (near + far);
            poses[1].position = way * middle;
            let is_clear = pair.deepest(poses, (-gap).into(), |_| 1.0) <= f64::from(-gap);
            *(if is_clear { &mut far } else { &mut near }) = middle;
        }
        poses[1].position = way * far;
        for ((shape, pose), is_dynamic) in shapes.into_iter().zip(poses).zip(dynamic) {
            let kind = if is_dynamic { BodyKind::Dynamic } else { BodyKind::Kinematic };
            pair.world
                .add(Body::new(kind, shape).at(pose.position).rotation(pose.rotation))
                .unwrap();
        }
        pair
    }

    /// Gives both a path, on which their centres and their rims move up to the given distances.
    fn launch(&mut self, random: &mut Random, shift: f32, swing: f32) {
        let bodies = &mut self.world.state.bodies;
        let inward = bodies.apart([0, 1]).normalize_or_zero();
        let common = random.vector(shift) * random.between(0.0, 3.0);
        for (body, sign) in [(0, 1.0), (1, -1.0)] {
            let own = (random.vector(1.0) + inward * sign * random.between(0.0, 1.0)) * shift;
            let spin = random.spin(swing / bodies.states[body].outer_radius);
            Legs::default().turn(bodies, body, 0.0, ((own + common) / DT, spin / DT), DT);
        }
    }

    fn prove(&self) -> Option<Impact> {
        let State { bodies, contacts, tuning, .. } = &self.world.state;
        let policy = Policy {
            bodies,
            supports: &[],
            tuning,
            is_after_impact: false,
            is_pinched: &|_| false,
        };
        Prover { bodies, contacts, tuning, policy, now: 0.0, turned: &[] }.pair([0, 1], false)
    }

    fn poses_at(&self, time: f32) -> [Pose; 2] {
        let bodies = &self.world.state.bodies;
        [0, 1].map(|body| {
            let path = bodies.path(body);
            bodies.states[body]
                .origin_of(DPose {
                    position: path.center_at(time),
                    rotation: path.rotation_at(time),
                })
                .seen_from(DVector::ZERO)
        })
    }

    /// The deepest overlap, if it is above `least`. `unit` gives its unit from a pair's allowance.
    fn deepest(&mut self, poses: [Pose; 2], mut least: f64, unit: fn(f64) -> f64) -> f64 {
        for (pieces, pose) in self.pieces.iter_mut().zip(poses) {
            pieces.iter_mut().for_each(|piece| piece.put_at(pose));
        }
        for pair in self.pieces[0].iter().flat_map(|a| self.pieces[1].iter().map(move |b| [a, b])) {
            let unit = unit(allowance(pair, self.dynamic));
            let found = depth(pair, least * unit, &mut self.axis);
            least = if found > least * unit { found / unit } else { least };
        }
        least
    }

    /// The same, over all of the time that the proof has certified.
    fn deepest_until(&mut self, hit: Option<Impact>, least: f64, unit: fn(f64) -> f64) -> f64 {
        let end = hit.map_or(DT, |hit| hit.time);
        (0..=INSTANTS).fold(least, |least, instant| {
            self.deepest(self.poses_at(end * instant as f32 / INSTANTS as f32), least, unit)
        })
    }
}

/// Pairs that start apart, and move and swing by up to so many times their size.
fn assert_stopped_at_first_touch(seed: u64, shift: f32, swing: f32) {
    let (mut random, mut hits, mut touches) = (Random::new(seed), 0, 0);
    for case in 0..210 {
        let size = [0.01, 0.3, 5.0][random.0.usize(..3)];
        let gap = size * random.between(0.02, 0.5);
        let mut pair = Pair::new(&mut random, case, size, gap);
        let pace = size * random.between(0.05, 1.0);
        pair.launch(&mut random, shift * pace, swing * pace);
        // Within the margin the narrow phase would have made a contact, which the proof counts on.
        let State { bodies, tuning, .. } = &pair.world.state;
        let travel = bodies.path(0).travel + bodies.path(1).travel;
        if gap < travel && travel <= bodies.tolerance([0, 1], tuning).margin {
            continue;
        }
        // A graze is at most 2 mm, and 2% of an inner radius. The rest is for rounding.
        let graze = f64::from((0.02 * 0.55 * size).min(0.002) + 2e-5 * size);
        let hit = pair.prove();
        let deepest = pair.deepest_until(hit, graze, |_| 1.0);
        assert!(deepest <= graze, "case {case}: {deepest} deep before {hit:?}");
        if let Some(hit) = hit {
            let is_near = pair.deepest(pair.poses_at(hit.time), -graze, |_| 1.0) > -graze;
            (hits, touches) = (hits + 1, touches + usize::from(is_near));
        }
    }
    // A proof that gave up at once would be safe too.
    assert!((20..190).contains(&hits) && 20 * touches >= 19 * hits, "{touches} of {hits}");
}

#[test]
fn a_pair_that_flies_is_certified_as_far_as_its_first_touch() {
    assert_stopped_at_first_touch(1, 4.0, 0.0);
}

#[test]
fn a_pair_that_spins_is_certified_as_far_as_its_first_touch() {
    assert_stopped_at_first_touch(2, 1.0, 1.0);
    assert_stopped_at_first_touch(3, 0.3, 15.0);
}

#[test]
fn a_pair_in_contact_is_certified_only_while_it_stays_within_its_room() {
    let (mut random, mut hits) = (Random::new(4), 0);
    for case in 0..630 {
        let size = [0.01, 0.3, 5.0][random.0.usize(..3)];
        let gap = size * random.between(-0.008, 0.003);
        let mut pair = Pair::new(&mut random, case, size, gap);
        find_contacts(&mut pair.world);
        // Half of the contacts are carried over from where they were measured.
        if case % 2 == 1 {
            pair.world.state.bodies.paths[1].center += widen(random.vector(0.0005 * size));
            find_contacts(&mut pair.world);
        }
        assert_eq!(pair.world.state.contacts.len(), 1, "case {case}");
        let [shift, swing] = [(); 2].map(|()| size * 10_f32.powf(random.between(-2.5, 0.3)));
        pair.launch(&mut random, shift, swing);
        // The room is three quarters of what is left of the allowance.
        let start = pair.deepest(pair.poses_at(0.0), 0.0, |allowance| allowance);
        let (limit, hit) = (start + 0.75 * (1.0 - start), pair.prove());
        let deepest = pair.deepest_until(hit, limit, |allowance| allowance);
        assert!(deepest <= limit, "case {case}: {deepest} of the allowance before {hit:?}");
        hits += usize::from(hit.is_some());
    }
    assert!((100..530).contains(&hits), "{hits}");
}

#[test]
fn a_foreseen_manifold_grants_nothing_past_the_allowance_however_deep_it_is_dated() {
    let (mut random, mut hits) = (Random::new(7), 0);
    for case in 0..210 {
        let size = [0.01, 0.3, 5.0][random.0.usize(..3)];
        let mut pair = Pair::new(&mut random, case, size, -0.004 * size);
        find_contacts(&mut pair.world);
        let contact = &mut pair.world.state.contacts[0];
        for mut manifold in contact.manifolds.clone() {
            (manifold.separation, manifold.is_borrowed) = (-10.0 * size, true);
            contact.foresee(manifold);
        }
        pair.launch(&mut random, size, size);
        let hit = pair.prove();
        let deepest = pair.deepest_until(hit, 1.0, |allowance| allowance);
        assert!(deepest <= 1.0, "case {case}: {deepest} of the allowance before {hit:?}");
        hits += usize::from(hit.is_some());
    }
    assert!(hits > 100, "{hits}");
}

/// A floor, as body 0, and `count` balls of very different masses that fall toward it.
fn falling_balls(random: &mut Random, count: u32) -> World {
    let (mut world, _) = on_floor();
    for body in 1..=count {
        let velocity = random.vector(5.0) - Vector::Y * 6.0;
        let ball = Body::dynamic(ball(0.1)).at(xy(body as f32, 1.0)).velocity(velocity);
        world.add(ball.mass(10_f32.powf(random.between(-2.0, 2.0)))).unwrap();
        Legs::default().turn(&mut world.state.bodies, body, 0.0, (velocity, NO_SPIN), DT);
    }
    world
}

/// The velocity of the centre of mass, from that of each body.
fn mean(world: &World, velocity: impl Fn(u32) -> Vector) -> Vector {
    let masses = || (0..).zip(world.bodies()).skip(1).map(|(body, own)| (body, own.mass()));
    masses().map(|(body, mass)| velocity(body) * mass).sum::<Vector>()
        / masses().map(|(_, mass)| mass).sum::<f32>()
}

/// Has the zones answer an upward hit between each pair in turn. Returns the time that was held.
fn absorb(world: &mut World, pairs: &[[u32; 2]]) -> f64 {
    let (mut zones, mut legs, mut changed) = (Zones::default(), Legs::default(), Vec::new());
    for (count, &colliders) in pairs.iter().enumerate() {
        let now = DT * count as f32 / pairs.len() as f32;
        let impact = Impact {
            time: now,
            colliders,
            pieces: [0; 2],
            paths: [0; 2],
            normal: Vector::Y,
            point: DVector::ZERO,
            separation: 0.0,
            sinking_speed: 0.0,
        };
        let paths = &mut Paths::new(&mut world.state, &mut legs, &mut changed, now);
        assert!(zones.absorb(&impact, paths).is_none());
    }
    zones.finish(&mut world.state)
}

/// Pairs that join bodies 1 to `count` into one, in any order.
fn joining(random: &mut Random, count: u32) -> Vec<[u32; 2]> {
    let mut pairs: Vec<_> = (2..=count).map(|body| [random.0.u32(1..body), body]).collect();
    random.0.shuffle(&mut pairs);
    pairs
}

#[test]
fn a_zone_moves_as_one_and_keeps_its_momentum() {
    let mut random = Random::new(5);
    for count in (2..20).cycle().take(100) {
        let mut world = falling_balls(&mut random, count);
        let before = mean(&world, |body| world.state.bodies.states[body].velocity);
        assert_eq!(absorb(&mut world, &joining(&mut random, count)), 0.0);
        let bodies = &world.state.bodies;
        assert!((1..=count).all(|body| bodies.path(body).velocity == bodies.path(1).velocity));
        assert_close(mean(&world, |body| bodies.states[body].velocity), before, 1e-4);
        // A large zone keeps its path when a light body joins it.
        if count <= 8 {
            assert_close(bodies.path(1).velocity, before, 1e-4);
        }
    }
}

#[test]
fn a_zone_that_meets_a_wall_keeps_its_momentum_along_it() {
    let mut random = Random::new(6);
    for count in (1..20).cycle().take(100) {
        let mut world = falling_balls(&mut random, count);
        let before = mean(&world, |body| world.state.bodies.states[body].velocity);
        let mut pairs = joining(&mut random, count);
        pairs.insert(random.0.usize(..=pairs.len()), [0, random.0.u32(1..=count)]);
        assert_eq!(absorb(&mut world, &pairs), 0.0);
        let bodies = &world.state.bodies;
        // A large zone keeps its path until it meets the wall itself.
        assert!(count > 8 || (1..=count).all(|body| bodies.path(body).velocity.y > -1e-3));
        assert_close(mean(&world, |body| bodies.states[body].velocity), before.with_y(0.0), 1e-3);
    }
}

/// The velocity of a ball of a tonne that has formed a zone with the end of a bar above it.
fn after_zone(velocity: Vector, kind: JointKind) -> Vector {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let shot = world.add(Body::dynamic(ball(0.1)).at(xy(0.0, -0.1)).mass(1e3)).unwrap();
    let bar = world.add(Body::dynamic(brick(1.0, 0.1, 0.1)).at(xy(1.0, 0.1)).mass(1.0)).unwrap();
    let joint =
        Joint::new(kind, None, bar).anchor(xy(2.0, 0.1)).axis(Vector::AXES[super::dim::DIM - 1]);
    world.add_joint(joint).unwrap();
    world.state.ready_mechanisms();
    world.state.bodies.states[0].velocity = velocity;
    assert_near(absorb(&mut world, &[[0, 1]]) as f32, 2.0 * DT, 1e-6);
    world.body(shot).unwrap().velocity()
}

#[test]
fn a_zone_on_an_anchored_mechanism_keeps_the_speed_that_its_joints_would_let_through() {
    assert_close(after_zone(xy(3.0, 20.0), JointKind::Hinge), xy(3.0, 20.0), 1e-4);
    assert_close(after_zone(xy(3.0, 20.0), JointKind::Fixed), xy(3.0, 0.0), 1e-4);
    // It has not fallen, so it gains no speed.
    assert_close(after_zone(xy(0.0, -10.0 * DT), JointKind::Hinge), Vector::ZERO, 1e-6);
}
