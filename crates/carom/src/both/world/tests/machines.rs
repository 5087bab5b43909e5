//! A kinematic body keeps its schedule, unless it truly traps something against a wall.

use super::replay::replay;
use super::*;

/// Takes some steps, in which nothing is blocked and under 0.05% of body time is held.
#[track_caller]
fn run_freely(world: &mut World, steps: usize) {
    let mut held = 0.0;
    for _ in 0..steps {
        let report = world.step();
        assert!(!story(report.events()).contains('s'), "blocked at {} s", world.time());
        held += world.report().held_time();
    }
    assert!(held <= 5e-4 * world.time() * world.body_count() as f64, "{held} s held");
}

#[track_caller]
fn assert_turned(world: &World, body: BodyId, angle: f32) {
    let way = world.body(body).unwrap().pose().rotation * Vector::X;
    assert_close(way, xy(angle.cos(), angle.sin()), 0.1_f32.to_radians());
}

/// A kinematic cage whose walls have no thickness, with a heap of small cubes in it.
fn drum(rate: f32, unstoppable: bool) -> (World, BodyId) {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let (side, half) = if DIM == 2 { (14, 3.0) } else { (5, 1.2) };
    let drum = Body::kinematic(cage(half)).angular_velocity(about_z(rate));
    let drum = world.add(drum.unstoppable(unstoppable)).unwrap();
    lattice(side, 0.35).for_each(|at| _ = world.add(Body::dynamic(cube(0.13)).at(at)).unwrap());
    (world, drum)
}

#[track_caller]
fn assert_inside(world: &World, cage: BodyId) {
    let cage = world.body(cage).unwrap();
    let half = cage.collider().unwrap().shape().bounds(Pose::IDENTITY).max.x;
    for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
        let place = cage.pose().to_local(body.center_of_mass());
        assert!(place.abs().max_element() < half, "out at {place} after {} s", world.time());
    }
}

#[test]
fn a_drum_turns_its_heap_on_schedule() {
    for unstoppable in [false, true] {
        let (mut world, drum) = drum(0.8, unstoppable);
        run_freely(&mut world, 180);
        assert_turned(&world, drum, 2.4);
        assert_inside(&world, drum);
    }
}

#[test]
fn an_unstoppable_drum_that_is_shaken_loses_nothing_through_its_own_walls() {
    let ((mut world, drum), mut random) = (drum(6.0, true), Random::new(1));
    let mut place = Vector::ZERO;
    for _ in 0..6 {
        let shake = random.vector(20.0);
        world.body_mut(drum).unwrap().set_velocity(shake).unwrap();
        run_freely(&mut world, 6);
        place += shake * 6.0 * DT;
        assert_close(position(&world, drum), place, 1e-3);
        assert_inside(&world, drum);
    }
}

#[test]
fn a_plough_drives_through_a_field_of_crates_on_schedule() {
    for speed in [3.0, 12.0] {
        let (mut world, _) = on_floor();
        let plough = Body::kinematic(brick(0.5, 3.0, 3.0)).at(xy(-1.0, 3.0));
        let plough = world.add(plough.velocity(xy(speed, 0.0))).unwrap();
        for index in 0..100 {
            let at = xy((index / 5) as f32 * 0.45, 0.2 + (index % 5) as f32 * 0.4);
            world.add(Body::dynamic(cube(0.2)).at(at)).unwrap();
        }
        run_freely(&mut world, 120);
        assert_near(position(&world, plough).x, 2.0 * speed - 1.0, 0.005);
        assert!(world.bodies().skip(2).all(|body| body.position().y > 0.0));
    }
}

#[test]
fn a_lift_is_not_blocked_by_a_heavy_crate_on_a_thin_board() {
    for (way, half) in [(xy(0.0, 2.5), 0.0015), (xy(1.5, 0.0), 0.004), (xy(-1.0, -1.0), 0.008)] {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        let parts = [
            Body::kinematic(brick(1.5, 0.1, 1.5)).at(xy(0.0, -0.1)),
            Body::dynamic(brick(0.35, half, 0.35)).at(xy(0.0, half)).mass(0.3),
            Body::dynamic(cube(0.4)).at(xy(0.0, 2.0 * half + 0.4)).mass(300.0),
        ];
        let parts = parts.map(|body| world.add(body.velocity(way)).unwrap());
        let starts = parts.map(|body| position(&world, body));
        run_freely(&mut world, 180);
        for (body, start) in parts.into_iter().zip(starts) {
            assert_close(position(&world, body), start + way * 3.0, 0.005);
        }
    }
}

#[test]
fn balls_that_start_inside_a_turning_bar_do_not_stop_it() {
    let (mut world, mut random) = (World::new(), Random::new(2));
    let bar = Body::kinematic(brick(8.0, 0.5, 2.0)).angular_velocity(about_z(3.0));
    let bar = world.add(bar).unwrap();
    for x in [2.0, 3.0, 4.5, 5.0, 7.0] {
        world.add(Body::dynamic(ball(0.3)).at(xy(x, random.between(-0.5, 0.5)))).unwrap();
    }
    run_freely(&mut world, 40);
    assert_turned(&world, bar, 2.0);
}

#[test]
fn a_press_stops_on_what_it_traps_which_then_sleeps_until_it_is_taken_away() {
    for (size, speed) in [(0.04, 0.4), (0.04, 15.0), (1.0, 0.06), (0.3, 3.0), (1.5, 25.0)] {
        let (mut world, _) = on_floor();
        let crate_ = world.add(Body::dynamic(cube(0.5 * size)).at(xy(0.0, 0.5 * size))).unwrap();
        let press = Body::kinematic(brick(2.0, 0.1, 2.0))
            .at(xy(0.0, size + 0.1 + f32::min(0.3, 0.5 * speed)));
        let press = world.add(press.velocity(xy(0.0, -speed))).unwrap();
        run(&mut world, 240);
        assert_near((position(&world, press).y - 0.1) / size, 1.0, 0.1);
        assert_close(position(&world, crate_) / size, xy(0.0, 0.5), 0.1);
        for _ in 0..10 {
            let report = world.step();
            assert_eq!(
                (&*story(report.events()), report.impacts(), report.held_time()),
                ("s", 0, 0.0)
            );
        }
        assert!(world.body(crate_).unwrap().is_asleep());
        let height = position(&world, press).y;
        world.remove(crate_).unwrap();
        assert!(!story(world.step().events()).contains('s'));
        assert_near(position(&world, press).y, height - speed * DT, 1e-5);
    }
}

#[test]
fn a_press_that_is_blocked_by_a_column_keeps_the_guarantee() {
    let (mut world, _) = on_floor();
    for level in 0..4 {
        world.add(Body::dynamic(cube(0.25)).at(xy(0.0, 0.25 + 0.5 * level as f32))).unwrap();
    }
    let press = Body::kinematic(brick(2.0, 0.1, 2.0)).at(xy(0.0, 2.6)).velocity(xy(0.0, -5.0));
    let press = world.add(press).unwrap();
    let falling = replay(&mut world, 5, 4);
    assert!(falling.depth <= 1.0 && falling.held == 0.0, "{falling:?}");

    let pressing = replay(&mut world, 30, 4);
    assert!(pressing.depth <= 1.0, "{pressing:?}");
    let stalled = replay(&mut world, 60, 4);
    assert!(stalled.depth <= 1.0 && stalled.held == 0.0 && awake(&world) == 0, "{stalled:?}");
    assert_near(position(&world, press).y, 2.1, 0.2);
    world.body_mut(press).unwrap().set_velocity(xy(0.0, 5.0)).unwrap();
    let freed = replay(&mut world, 30, 4);
    assert!(freed.depth <= 1.0 && freed.held == 0.0, "{freed:?}");
}

#[test]
fn a_ram_that_has_stalled_goes_on_when_the_gate_behind_the_crate_opens() {
    let mut world = World::new();
    let gate = world.add(Body::kinematic(slab(0.1, 2.0)).at(xy(0.6, 0.0))).unwrap();
    let crate_ = world.add(Body::dynamic(cube(0.25)).at(xy(0.25, 0.0))).unwrap();
    let ram = world
        .add(Body::kinematic(slab(0.1, 1.0)).at(xy(-0.5, 0.0)).velocity(xy(1.0, 0.0)))
        .unwrap();
    run(&mut world, 120);
    assert!(world.body(crate_).unwrap().is_asleep());
    let start = position(&world, ram).x;
    world.body_mut(gate).unwrap().set_velocity(xy(3.0, 0.0)).unwrap();
    run(&mut world, 60);
    assert_near(position(&world, ram).x, start + 1.0, 1.5 * DT);
    assert!(position(&world, crate_).x > start + 1.3);
}

#[test]
fn an_unstoppable_ram_pushes_nothing_through_a_wall() {
    for (seed, speed) in [(3, 4.0), (4, 40.0), (5, 400.0)] {
        let (mut world, mut random) = (World::new(), Random::new(seed));
        let room = world.add(Body::fixed(cage(1.0))).unwrap();
        for (index, site) in lattice(if DIM == 2 { 3 } else { 2 }, 0.6).enumerate() {
            let body = Body::dynamic(solid(&mut random, index, 0.3)).at(site);
            world.add(body.rotation(random.rotation())).unwrap();
        }
        let ram = Body::kinematic(slab(0.2, 2.0)).at(xy(-1.3, 0.0)).velocity(xy(speed, 0.0));
        let ram = world.add(ram.unstoppable(true)).unwrap();
        for _ in 0..(3.0 / speed / DT) as usize + 3 {
            assert!(!story(world.step().events()).contains('s'));
            assert_inside(&world, room);
        }
        assert_near(position(&world, ram).x, speed * world.time() as f32 - 1.3, 1e-3);
    }
}

#[test]
fn a_cam_jams_only_on_what_friction_locks_in_its_wedge() {
    // Two faces hold a body between them while their angle is below 2 atan μ, here 11°.
    for (degrees, jams) in [(3.0_f32, true), (13.0, false), (20.0, false), (40.0, false)] {
        let slick = |shape| Collider::new(shape).friction(0.1);
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        world.add(Body::fixed(slick(brick(50.0, 0.5, 5.0))).at(xy(0.0, -0.5))).unwrap();
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let block = Body::dynamic(slick(cube(0.25))).lock_rotation(true);
        world.add(block.at(xy(0.0, 0.25))).unwrap();
        let face = dim::integrate_rotation(Default::default(), about_z(degrees.to_radians()));
        let cam = Body::kinematic(slick(brick(5.0, 0.5, 1.0))).rotation(face);
        let at = xy(-0.25 - 0.5 * sine, 0.55 + 0.5 * cosine);
        let cam = world.add(cam.at(at).velocity(xy(0.0, -0.3))).unwrap();
        run(&mut world, 120);
        let travel = at.y - position(&world, cam).y;
        assert!(if jams { travel < 0.12 } else { travel > 0.599 }, "{degrees}: {travel}");
    }
}
