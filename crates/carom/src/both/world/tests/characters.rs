//! Characters, against the geometry of where they must end up.

use super::super::body::Gait;
use super::replay::replay;
use super::*;
use crate::Error;

/// Half the width and half the height of every hero.
pub(super) const WIDE: f32 = 0.3;
pub(super) const TALL: f32 = 0.8;
/// A character keeps up to this far from what it touches.
pub(super) const SKIN: f32 = 0.0021;

pub(super) fn block(x: f32, y: f32) -> Shape {
    Shape::cuboid(Vector::splat(3.0).with_x(x).with_y(y)).unwrap()
}

pub(super) fn figures() -> [Shape; 2] {
    let end = xy(0.0, TALL - WIDE);
    let upright = Shape::cuboid(Vector::splat(WIDE).with_y(TALL));
    [upright.unwrap(), Shape::capsule(-end, end, WIDE).unwrap()]
}

/// Runs `test` for a box and for a capsule that stand on a floor at the origin.
pub(super) fn with_each_hero(test: impl Fn(&mut World, BodyId)) {
    for figure in figures() {
        let (mut world, _) = on_floor();
        let hero = world.add(Body::character(figure).at(xy(0.0, TALL))).unwrap();
        world.step();
        test(&mut world, hero);
    }
}

pub(super) fn walk(world: &mut World, hero: BodyId, speed: f32, steps: usize) -> Vec<Event> {
    world.body_mut(hero).unwrap().walk(xy(speed, 0.0)).unwrap();
    run(world, steps)
}

pub(super) fn feet(world: &World, hero: BodyId) -> Vector {
    position(world, hero) - xy(0.0, TALL)
}

#[test]
fn a_slope_is_walked_at_a_steady_speed_both_ways_unless_it_is_too_steep() {
    for degrees in [20.0_f32, 49.0, 52.0] {
        with_each_hero(|world, hero| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            world
                .add(Body::fixed(Shape::half_space(xy(-sin, cos)).unwrap()).at(xy(1.0, 0.0)))
                .unwrap();
            walk(world, hero, 4.0, 60);
            if degrees > 50.0 {
                assert!(feet(world, hero).y < SKIN && velocity(world, hero).length() < 1e-4);
                return assert!(world.body(hero).unwrap().footing().wall.is_some());
            }
            for speed in [4.0, -4.0] {
                let start = position(world, hero);
                let events = walk(world, hero, speed, 30);
                assert_close(position(world, hero) - start, xy(cos, sin) * (0.5 * speed), 0.005);
                assert!(events.is_empty() && world.body(hero).unwrap().is_grounded());
            }
        });
    }
}

#[test]
fn steps_are_climbed_and_descended_up_to_the_limit() {
    for (height, limit) in [(0.02, 0.3), (0.29, 0.3), (0.32, 0.3), (0.5, 0.6)] {
        for speed in [0.5, 8.0] {
            with_each_hero(|world, hero| {
                world.body_mut(hero).unwrap().set_gait(Gait::default().step_height(limit)).unwrap();
                world.add(Body::fixed(block(2.0, height)).at(xy(3.0, 0.0))).unwrap();
                let steps = (120.0 / speed) as usize;
                walk(world, hero, speed, steps);
                if height > limit {
                    return assert_close(feet(world, hero), xy(1.0 - WIDE, 0.0), 2.0 * SKIN);
                }
                assert_near(feet(world, hero).y, height, SKIN);
                assert_near(feet(world, hero).x, 2.0, 0.1);
                for _ in 0..2 * steps {
                    walk(world, hero, speed, 1);
                    assert!(world.body(hero).unwrap().is_grounded(), "{}", feet(world, hero));
                }
                assert_near(feet(world, hero).y, 0.0, SKIN);
            });
        }
    }
}

#[test]
fn a_jump_follows_its_parabola_and_ends_at_a_ceiling() {
    with_each_hero(|world, hero| {
        world.body_mut(hero).unwrap().jump(5.0).unwrap();
        run(world, 30);
        assert_near(feet(world, hero).y, 1.25, SKIN);
        assert_near(world.body(hero).unwrap().footing().air_time, 0.5, 1e-5);
        let landing = run(world, 32);
        assert!(matches!(landing[..], [Event::Begin(hit)] if (hit.speed - 5.0).abs() < 0.1));

        world.add(Body::fixed(block(2.0, 0.1)).at(xy(0.0, 2.0 * TALL + 0.3))).unwrap();
        world.body_mut(hero).unwrap().jump(5.0).unwrap();
        run(world, 3);
        let ceiling = world.body(hero).unwrap().footing().ceiling.unwrap();
        assert_close(ceiling.normal, -Vector::Y, 1e-5);
        assert!(velocity(world, hero).y <= 0.0);
    });
}

#[test]
fn one_that_is_turned_in_every_step_keeps_to_a_slope() {
    with_each_hero(|world, hero| {
        let slope = Shape::half_space(xy(-0.5, 1.0)).unwrap();
        world.add(Body::fixed(slope).at(xy(1.0, 0.0))).unwrap();
        walk(world, hero, 6.0, 60);
        for _ in 0..30 {
            let pose = world.body(hero).unwrap().pose();
            world.body_mut(hero).unwrap().set_pose(pose).unwrap();
            walk(world, hero, -6.0, 1);
            assert!(world.body(hero).unwrap().is_grounded());
        }
    });
}

#[test]
fn a_corner_and_a_crease_hold_a_character_still() {
    with_each_hero(|world, hero| {
        // A roof that slopes down to the floor, and then a V that is too steep on both sides.
        let roof = Shape::half_space(xy(-1.0, -2.0)).unwrap();
        let roof = world.add(Body::fixed(roof).at(xy(5.0, 0.0))).unwrap();
        walk(world, hero, 6.0, 60);
        let wedged = position(world, hero);
        walk(world, hero, 6.0, 60);
        assert_eq!(position(world, hero), wedged);

        world.remove(roof).unwrap();
        world.body_mut(hero).unwrap().set_position(xy(0.2, 5.0)).unwrap();
        for side in [-2.0, 2.0] {
            let face = Shape::half_space(xy(side, 1.0)).unwrap();
            world.add(Body::fixed(face).at(xy(0.0, 1.0))).unwrap();
        }
        walk(world, hero, 0.0, 120);
        assert!(world.body(hero).unwrap().is_grounded() && velocity(world, hero).length() < 1e-4);
        assert_near(position(world, hero).x, 0.0, SKIN);
    });
}

#[test]
fn a_turning_platform_carries_a_character_round() {
    // In space it turns about y, and in the plane it tilts a little.
    let (spin, steps) = if DIM == 3 { (1.5, 600) } else { (0.1, 60) };
    let spin =
        spin_from_array(std::array::from_fn(|axis| if axis == DIM - 2 { spin } else { 0.0 }));
    with_each_hero(|world, hero| {
        let platform = Body::kinematic(block(3.0, 0.2)).at(xy(0.0, 10.0));
        let platform = world.add(platform.velocity(xy(1.0, 0.5)).angular_velocity(spin)).unwrap();
        world.body_mut(hero).unwrap().set_position(xy(2.0, 10.2 + TALL)).unwrap();
        run(world, steps);
        let local = world.body(platform).unwrap().pose().to_local(feet(world, hero));
        assert_close(local.with_y(0.0), xy(2.0, 0.0), 0.02);
        assert_eq!(world.body(hero).unwrap().footing().ground.unwrap().part.body, platform);
    });
}

#[test]
fn a_one_way_platform_is_jumped_onto_and_dropped_through() {
    with_each_hero(|world, hero| {
        let shelf = Collider::new(block(2.0, 0.0)).one_way(Vector::Y);
        world.add(Body::fixed(shelf).at(xy(0.0, 2.0))).unwrap();
        world.body_mut(hero).unwrap().jump(7.0).unwrap();
        run(world, 90);
        assert_near(feet(world, hero).y, 2.0, SKIN);
        for _ in 0..2 {
            world.body_mut(hero).unwrap().drop_through().unwrap();
            run(world, 60);
            assert_near(feet(world, hero).y, 0.0, SKIN);
        }
    });
}

#[test]
fn a_light_crate_is_pushed_as_far_as_a_wall_and_a_heavy_one_not_at_all() {
    for (density, end) in [(0.2, 4.0), (100.0, 1.5)] {
        with_each_hero(|world, hero| {
            world.add(Body::fixed(block(0.5, 3.0)).at(xy(5.0, 0.0))).unwrap();
            let load = Body::dynamic(Collider::new(cube(0.5)).density(density)).at(xy(1.5, 0.5));
            let load = world.add(load).unwrap();
            world.body_mut(hero).unwrap().walk(xy(3.0, 0.0)).unwrap();
            let record = replay(world, 120, 4);
            assert!(record.depth < 0.1 && record.held == 0.0, "{record:?}");
            assert_close(position(world, load), xy(end, 0.5), 0.01);
            assert_close(feet(world, hero), xy(end - 0.5 - WIDE, 0.0), 0.01);
        });
    }
}

#[test]
fn a_shot_bounces_off_an_immovable_character_and_another_character_is_blocked() {
    with_each_hero(|world, hero| {
        world.body_mut(hero).unwrap().set_gait(Gait::default().immovable(true)).unwrap();
        let shot = Body::dynamic(elastic(ball(0.05)).density(1e4)).at(xy(-20.0, TALL));
        let shot = world.add(shot.velocity(xy(500.0, 0.0)).gravity_scale(0.0)).unwrap();
        let other = Body::character(figures()[0].clone()).at(xy(3.0, TALL)).walk(xy(-90.0, 0.0));
        let other = world.add(other).unwrap();
        run(world, 10);
        assert_close(velocity(world, shot), xy(-500.0, 0.0), 0.01);
        assert_close(feet(world, hero), Vector::ZERO, 2.0 * SKIN);
        assert_near(position(world, other).x, 2.0 * WIDE, 2.0 * SKIN);
    });
}

#[test]
fn a_piston_pushes_a_character_and_stops_before_it_crushes() {
    with_each_hero(|world, hero| {
        world.add(Body::fixed(block(0.0, 3.0)).at(xy(2.0, 0.0))).unwrap();
        let piston = Body::kinematic(block(0.01, 0.5)).at(xy(-1.0, 1.0)).velocity(xy(20.0, 0.0));
        let piston = world.add(piston).unwrap();
        assert!(story(&run(world, 300)).contains('s'));
        assert_close(feet(world, hero), xy(2.0 - WIDE, 0.0), 0.005);
        assert_near(position(world, piston).x, 1.99 - 2.0 * WIDE, 0.01);
    });
}

#[test]
fn a_crate_asleep_on_a_character_falls_when_it_walks_away() {
    with_each_hero(|world, hero| {
        // Bodies that never sleep, so that the broad phase is not rebuilt as the hero moves.
        for site in lattice(if DIM == 2 { 12 } else { 6 }, 1.0) {
            world
                .add(Body::character(ball(0.1)).at(site + xy(0.0, 50.0)).gravity_scale(0.0))
                .unwrap();
        }
        let load = Body::dynamic(cube(0.1)).at(xy(0.0, 2.0 * TALL + 0.1)).lock_rotation(true);
        let load = world.add(load).unwrap();
        run(world, 90);
        assert!(world.body(load).unwrap().is_asleep());
        walk(world, hero, 5.0, 60);
        assert_near(position(world, load).y, 0.1, 0.005);
    });
}

#[test]
fn a_small_loose_body_is_pushed_along_and_takes_nothing_from_a_jump() {
    for shape in [cube(0.1), ball(0.1), cube(0.14)] {
        with_each_hero(|world, hero| {
            world.add(Body::dynamic(&shape).at(xy(1.0, 0.14))).unwrap();
            walk(world, hero, 3.0, 120);
            assert!(feet(world, hero).x > 5.0, "{}", feet(world, hero));
        });
    }
    with_each_hero(|world, hero| {
        let pebble = Body::dynamic(ball(0.02)).at(xy(0.0, 2.0 * TALL + 0.3)).gravity_scale(0.0);
        world.add(pebble).unwrap();
        world.body_mut(hero).unwrap().jump(5.0).unwrap();
        run(world, 30);
        assert_near(feet(world, hero).y, 1.25, 0.1);
    });
}

#[test]
fn a_corridor_of_its_own_height_is_entered() {
    with_each_hero(|world, hero| {
        for x in [2.0, 4.0] {
            world.add(Body::fixed(block(1.0, 0.5)).at(xy(x, 2.0 * TALL + 0.5))).unwrap();
        }
        walk(world, hero, 3.0, 120);
        assert_close(feet(world, hero), xy(6.0, 0.0), 0.1);
    });
}

#[test]
fn a_jump_against_a_steep_slope_slides_up_it_and_gains_no_height() {
    with_each_hero(|world, hero| {
        let face = Shape::half_space(xy(-3_f32.sqrt(), 1.0)).unwrap();
        world.add(Body::fixed(face).at(xy(1.0, 0.0))).unwrap();
        walk(world, hero, 4.0, 30);
        world.body_mut(hero).unwrap().jump(4.0).unwrap();
        assert_eq!(story(&run(world, 24)), "e");
        assert_near(feet(world, hero).y, 0.8, 0.01);
    });
}

#[test]
fn a_ledge_above_the_step_height_is_run_off_at_any_speed() {
    with_each_hero(|world, hero| {
        world.add(Body::fixed(block(2.0, 0.45))).unwrap();
        world.body_mut(hero).unwrap().set_position(xy(0.0, 0.45 + TALL)).unwrap();
        walk(world, hero, 40.0, 5);
        assert!(!world.body(hero).unwrap().is_grounded() && feet(world, hero).y > 0.4);
    });
}

#[test]
fn a_one_way_platform_that_sinks_through_a_character_does_not_lift_it() {
    with_each_hero(|world, hero| {
        let shelf = Collider::new(block(2.0, 0.0)).one_way(Vector::Y);
        world.add(Body::kinematic(shelf).at(xy(0.0, 0.5)).velocity(xy(0.0, -1.0))).unwrap();
        for _ in 0..60 {
            world.step();
            assert_near(feet(world, hero).y, 0.0, SKIN);
        }
    });
}

#[test]
fn a_character_frees_itself_from_the_floor() {
    with_each_hero(|world, hero| {
        world.body_mut(hero).unwrap().set_position(xy(0.0, TALL - 0.2)).unwrap();
        walk(world, hero, 6.0, 10);
        assert_close(feet(world, hero), xy(1.0, 0.0), SKIN);
    });
}

#[test]
fn standing_up_is_refused_under_a_low_roof() {
    with_each_hero(|world, hero| {
        let collider = world.body(hero).unwrap().collider().unwrap();
        let (collider, upright) = (collider.id(), collider.shape().clone());
        world.add(Body::fixed(block(1.0, 0.0)).at(xy(2.0, 1.0))).unwrap();
        world.set_shape(collider, &cube(WIDE)).unwrap();
        assert_near(position(world, hero).y, WIDE, SKIN);
        walk(world, hero, 4.0, 30);
        assert_eq!(world.set_shape(collider, &upright), Err(Error::NoRoom));
        walk(world, hero, 4.0, 30);
        world.set_shape(collider, &upright).unwrap();
        assert_close(feet(world, hero), xy(4.0, 0.0), SKIN);
    });
}

#[test]
fn swapping_a_hurt_box_raises_no_events() {
    with_each_hero(|world, hero| {
        let right = Shape::compound([(cube(0.2), xy(0.1, 0.0).into())]).unwrap();
        let frames = [right.scaled(Vector::ONE.with_x(-1.0)).unwrap(), right, ball(0.1)];
        let hurt = world.add_collider(hero, Collider::new(ball(0.1)).sensor(true)).unwrap();
        world.add(Body::fixed(Collider::new(cube(0.1)).sensor(true)).at(xy(0.0, TALL))).unwrap();
        assert_eq!(story(&run(world, 1)), "ii");
        for frame in frames.iter().cycle().take(9) {
            world.set_shape(hurt, frame).unwrap();
            assert_eq!(story(&run(world, 1)), "");
        }
    });
}

#[test]
fn with_no_gravity_a_character_walks_in_any_direction_and_slides_along_walls() {
    let mut world = World::new();
    world.add(Body::fixed(block(0.5, 50.0)).at(xy(2.0, 0.0))).unwrap();
    let hero = world.add(Body::character(ball(0.5)).walk(xy(3.0, 4.0))).unwrap();
    run(&mut world, 60);
    assert_close(position(&world, hero), xy(1.0, 4.0), SKIN);
}

#[test]
fn move_and_slide_goes_where_a_character_does() {
    with_each_hero(|world, hero| {
        world.add(Body::fixed(block(1.0, 0.2)).at(xy(2.0, 0.0))).unwrap();
        world.add(Body::fixed(block(0.0, 3.0)).at(xy(2.5, 0.0))).unwrap();
        let own = world.body(hero).unwrap().collider().unwrap().placed();
        let others = Filter::default().ignoring(hero);
        let slid = world.move_and_slide(own, xy(9.0, -0.1), Gait::default(), others).unwrap();
        assert_close(slid.position, xy(2.5 - WIDE, 0.2 + TALL), 2.0 * SKIN);
        assert!(slid.footing.ground.is_some() && slid.footing.wall.is_some());
    });
}

#[test]
fn a_random_walk_through_rubble_passes_no_surface_and_is_never_stuck() {
    for (seed, figure) in figures().into_iter().enumerate() {
        let mut random = Random::new(seed as u64);
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        let sheet = |_| {
            let at = random.vector(6.0).with_y(random.between(-6.2, -5.2));
            let corners = [(); DIM].map(|()| at + random.vector(1.2));
            (Shape::convex(corners).unwrap(), Pose::IDENTITY)
        };
        let rubble: Vec<_> = (0..if DIM == 2 { 8 } else { 90 }).map(sheet).collect();
        world.add(Body::fixed(cage(6.0)).with(Shape::compound(rubble).unwrap())).unwrap();
        let hero = world.add(Body::character(figure)).unwrap();
        for _ in 0..20 {
            let (start, mut furthest) = (position(&world, hero), 0.0_f32);
            for _ in 0..20 {
                let speed = [2.0, 6.0, 60.0][random.0.usize(..3)];
                let jumps = world.body(hero).unwrap().is_grounded() && random.0.bool();
                let mut body = world.body_mut(hero).unwrap();
                body.walk(random.direction().with_y(0.0).normalize() * speed).unwrap();
                if jumps {
                    body.jump(6.0).unwrap();
                }
                let record = replay(&mut world, 25, 3);
                assert!(record.depth < 0.05 && record.held < 0.1, "seed {seed}: {record:?}");
                furthest = furthest.max(position(&world, hero).distance(start));
            }
            assert!(furthest > 0.5, "seed {seed}: stuck at {start}");
        }
    }
}
