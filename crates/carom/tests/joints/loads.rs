//! Joints under heavy loads, in loops and in great numbers.

use super::common::*;

#[test]
fn a_wrecking_ball_of_any_weight_swings_up_the_other_side() {
    for (load, pitch) in [(1.0, 0.4), (100.0, 0.3), (1000.0, 0.5), (1e5, 0.4), (1000.0, 0.04)] {
        let (mut world, length) = (falling(), 21.0 * pitch);
        let links = chain(&mut world, Vector::ZERO, 20, pitch);
        let weight = world.add(ball(pitch, load, xy(length, 0.0))).unwrap();
        world.add_joint(pivot(None, links[0], Vector::ZERO)).unwrap();
        world.add_joint(pivot(links[19], weight, xy(20.0 * pitch, 0.0))).unwrap();
        let (whole, mut top) = ((load + 10.0) * G * length, f32::MIN);
        for _ in 0..300 {
            let [within, end] = step_gaps(&mut world);
            assert!(within < 0.0375 * pitch && end < 1e-3 * pitch, "{load} {pitch}: {within} {end}");
            assert!(energy(&world) < 0.02 * whole, "{load} {pitch}: {}", energy(&world) / whole);
            let place = body(&world, weight).position();
            top = if place.x < 0.0 { top.max(place.y / length) } else { top };
        }
        assert!(load == 1.0 || top > -0.05, "{load} {pitch}: {top}");
    }
}

#[test]
fn beads_on_rods_carry_a_heavy_weight() {
    let (mut world, mut last) = (falling(), None);
    for index in 1..=15 {
        let [from, to] = [index - 1, index].map(|own| xy(0.3 * own as f32, 0.0));
        let bead = world.add(ball(0.05, if index == 15 { 1000.0 } else { 1.0 }, to)).unwrap();
        world.add_joint(Joint::distance(last.replace(bead), bead, from, to)).unwrap();
    }
    for _ in 0..300 {
        world.step();
        world.joints().for_each(|own| assert_near(own.anchors()[0].distance(own.anchors()[1]), 0.3, 1e-3));
        assert_near(energy(&world) / (1000.0 * G * 4.5), -0.02, 0.04);
    }
}

#[test]
fn welded_blocks_stand_out_like_a_beam_and_report_their_loads() {
    let (mut world, mut last) = (falling(), None);
    for x in (0..10).map(|index| 0.5 * index as f32) {
        let block = world.add(Body::dynamic(brick(0.25, 0.1, 0.1)).mass(2.0).at(xy(x + 0.25, 0.0))).unwrap();
        world.add_joint(Joint::fixed(last.replace(block), block, xy(x, 0.0))).unwrap();
    }
    run(&mut world, 60);
    assert_near(body(&world, last.unwrap()).position().y, 0.0, 1e-4);
    let root = world.joints().next().unwrap();
    assert_near(root.force().y, 20.0 * G, 0.01);
    assert_near(root.torque().z(), 20.0 * G * 2.5, 0.1);
    assert_eq!(awake(&world), 0);
}

#[test]
fn a_bridge_carries_a_heavy_crate_and_sleeps() {
    for (half, load) in [(0.38_f32, 200.0), (0.38, 2000.0), (1e-4, 200.0)] {
        let (mut world, mut last) = (falling(), None);
        let knot = |index: usize| {
            let angle = half * (index as f32 / 15.0 - 1.0);
            xy(angle.sin(), 2.0 * (0.5 * angle).sin().powi(2)) * (7.6 / half)
        };
        for (from, to) in (0..30).map(|index| (knot(index), knot(index + 1))) {
            let plank = Shape::convex([-1.0, 1.0].into_iter().flat_map(|z| {
                [from, to].into_iter().flat_map(move |end| [-0.05, 0.05].map(|y| end + Vector::from_slice(&[0.0, y, z])))
            }));
            let plank = world.add(Body::dynamic(plank.unwrap()).mass(2.0).damping(0.5).angular_damping(0.5)).unwrap();
            world.add_joint(hinge(last.replace(plank), plank, from)).unwrap();
        }
        world.add_joint(hinge(None, last.unwrap(), knot(30))).unwrap();
        let weight = world.add(Body::dynamic(brick(0.5, 0.5, 0.5)).mass(load).damping(0.5).at(xy(0.3, 1.0))).unwrap();
        let ([within, _], held) = widest_gaps(&mut world, 120);
        assert!(within < 0.01 && held < 0.1, "{half} {load}: {within} {held}");
        run(&mut world, 1080);
        assert!(body(&world, weight).position().y > -0.5 && awake(&world) == 0, "{half} {load}: {} {}", body(&world, weight).position(), body(&world, weight).velocity());
    }
}

#[test]
fn a_door_on_three_hinges_swings_as_on_one() {
    let angles = [1, 3].map(|count| {
        let mut world = falling();
        let door = world.add(arm(1.0, 20.0).0).unwrap();
        for z in [0.0, -0.2, 0.2].into_iter().take(count) {
            world.add_joint(hinge(None, door, Vector::from_slice(&[0.0, 0.0, z]))).unwrap();
        }
        run(&mut world, 200);
        world.joints().for_each(|own| assert_under(own.force().length(), 2.6 * 20.0 * G));
        heading(&world, door)
    });
    assert_near(angles[0], angles[1], 0.01);
}

/// A square net that hangs from its top row.
fn net(world: &mut World, side: usize) -> Vec<BodyId> {
    let place = |index: usize| xy((index % side) as f32, -((index / side) as f32));
    let knot = Collider::new(Shape::ball(0.4).unwrap()).layers(2).mask(1);
    let kind = |index: usize| if index < side { BodyKind::Static } else { BodyKind::Dynamic };
    let knots: Vec<_> = (0..side * side).map(|own| world.add(Body::new(kind(own), knot.clone()).at(place(own))).unwrap()).collect();
    for index in side..side * side {
        for other in [Some(index - side), (index % side > 0).then(|| index - 1)].into_iter().flatten() {
            world.add_joint(pivot(knots[other], knots[index], 0.5 * (place(other) + place(index)))).unwrap();
        }
    }
    knots
}

#[test]
fn a_net_of_any_size_holds_in_a_side_wind() {
    for side in [6, 24] {
        let mut world = World::builder().gravity(Vector::from_slice(&[3.0, -G, 3.0])).build().unwrap();
        net(&mut world, side);
        let before = energy(&world);
        assert_under(widest_gaps(&mut world, 60).0[0], 0.01);
        assert_under(energy(&world), before + 1e-3 * before.abs());
    }
}

#[test]
fn a_hub_carries_hundreds_of_joints() {
    let mut world = falling();
    let hub = world.add(ball(1.0, 100.0, Vector::ZERO)).unwrap();
    let top = world.add_joint(Joint::fixed(None, hub, Vector::ZERO)).unwrap();
    for x in (0..200).map(|index| 0.01 * index as f32 - 1.0) {
        let bob = Body::dynamic(Collider::new(Shape::ball(0.1).unwrap()).mask(0)).mass(1.0).at(xy(x, -2.0));
        let bob = world.add(bob).unwrap();
        world.add_joint(pivot(hub, bob, xy(x, 0.0))).unwrap();
    }
    assert_under(widest_gaps(&mut world, 20).0[0], 1e-3);
    assert_near(world.joint(top).unwrap().force().y / (300.0 * G), 1.0, 0.01);
}

#[test]
fn a_joint_breaks_only_past_its_strength_and_spares_the_others() {
    for (share, breaks) in [(1.02, false), (0.98, true)] {
        let mut world = falling();
        let [upper, lower] = [-1.0, -2.0].map(|y| world.add(ball(0.2, 5.0, xy(0.0, y))).unwrap());
        let rated = |joint: Joint| joint.break_force(share * 10.0 * G).user_data(7);
        let top = world.add_joint(rated(pivot(None, upper, Vector::ZERO))).unwrap();
        world.add_joint(rated(pivot(upper, lower, xy(0.0, -1.5)))).unwrap();
        let events: Vec<_> = (0..30).flat_map(|_| world.step().events().to_vec()).collect();
        assert_eq!(matches!(events[..], [Event::Broken { joint, user_data: 7, .. }] if joint == top), breaks);
        assert_eq!((world.joint_count(), body(&world, upper).position().y < -2.0), (2 - usize::from(breaks), breaks));
    }
}

#[test]
fn threads_change_no_bit() {
    let hashes = [1, 3].map(|threads| {
        let mut world = on_floor();
        for row in 0..40 {
            chain(&mut world, xy(0.13 * (row % 7) as f32, 0.3 + 0.3 * row as f32), 8, 0.4);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(&mut world, 70));
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_level_bridge_comes_to_rest_even_if_it_is_too_short_for_its_gap() {
    for (count, span, mass, lack) in [(6, 12.0, 10.0, 0.0), (16, 12.0, 100.0, 0.0), (8, 1.2, 0.01, 0.0), (8, 120.0, 1e4, 0.0), (8, 12.0, 10.0, 0.01), (3, 12.0, 10.0, 0.5)] {
        let mut world = falling();
        let hinges = bridge(&mut world, count, [span, 0.0], |own| own.mass(mass).damping(0.5));
        world.joint_mut(hinges[count]).unwrap().set_target(xy(span + lack, 0.0)).unwrap();
        run(&mut world, 400);
        assert_eq!(awake(&world), 0, "{count} {span} {lack}");
        let joints = || hinges.iter().map(|&own| world.joint(own).unwrap());
        assert_near(joints().map(|own| own.error()[0]).sum(), lack, 1e-4 * span + 0.05 * lack);
        // The ends bear half of the weight each.
        assert_near(world.joint(hinges[0]).unwrap().force().y / (count as f32 * mass * G), 0.5, 0.01);
    }
}

#[test]
fn a_swing_on_two_rods_is_not_damped() {
    let mut world = falling();
    let seat = world.add(Body::dynamic(brick(0.5, 0.05, 0.2)).mass(50.0).velocity(xy(0.05, 0.0))).unwrap();
    for x in [-0.5, 0.5] {
        world.add_joint(Joint::distance(None, seat, xy(x, 2.0), xy(x, 0.0))).unwrap();
    }
    run(&mut world, 600);
    let fastest = (0..120).map(|_| (_ = world.step(), body(&world, seat).velocity().length()).1).fold(0.0, f32::max);
    assert_near(fastest, 0.05, 1e-3);
}

#[test]
fn a_cart_of_any_mass_on_light_wheels_speeds_up_by_its_whole_inertia() {
    for mass in [20.0, 100.0, 1e3, 1e5] {
        let mut world = on_floor();
        world.set_gravity(xy(2.0, -G)).unwrap();
        let cart = world.add(Body::dynamic(brick(1.0, 0.1, 0.2)).at(xy(0.0, 0.3)).mass(mass)).unwrap();
        for hub in [xy(-1.0, 0.3), xy(1.0, 0.3)] {
            let wheel = world.add(ball(0.3, 1.0, hub)).unwrap();
            world.add_joint(hinge(cart, wheel, hub)).unwrap();
        }
        assert_eq!(run(&mut world, 180), 0.0);
        assert_near(body(&world, cart).velocity().x, 6.0 * (mass + 2.0) / (mass + 2.0 + 2.0 * ROUND), 0.06);
    }
}
