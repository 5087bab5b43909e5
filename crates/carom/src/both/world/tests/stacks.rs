//! What would stand stands and what would roll rolls, at any size and mass, with default settings.

use super::super::body::Gravity;
use super::super::joint::Joint;
use super::*;

/// Stacks `count` of a shape at `x`, each off centre by up to 2% of its width.
fn pile_up(world: &mut World, random: &mut Random, x: f32, half: Vector, count: usize) {
    for level in 0..count {
        let at = (random.vector(0.04) * half).with_y((2 * level + 1) as f32 * half.y);
        world.add(Body::dynamic(Shape::cuboid(half).unwrap()).at(at + xy(x, 0.0))).unwrap();
    }
}

/// Each body sleeps where it was put, to 1.5% of its height and 5% of its width.
#[track_caller]
fn assert_stands(mut world: World) {
    let starts: Vec<_> = world.bodies().map(|body| (body.position(), body.bounds())).collect();
    assert_eq!(held_in(&mut world, 480), 0.0);
    for (body, (start, bounds)) in world.bodies().zip(starts).skip(1) {
        let (shift, width) = (body.position() - start, bounds.max.x - bounds.min.x);
        let stays =
            shift.y.abs() < 0.015 * bounds.max.y && shift.with_y(0.0).length() < 0.05 * width;
        assert!(stays && body.is_asleep(), "from {start} by {shift}, at {}", body.velocity());
    }
}

#[test]
fn stacks_from_two_millimetres_to_ten_metres_stand_and_sleep_in_one_world() {
    let ((mut world, _), mut random) = (on_floor(), Random::new(1));
    let chip = Vector::splat(0.016).with_y(0.001);
    pile_up(&mut world, &mut random, -0.1, chip, 15);
    for (size, count) in [(0.002, 3), (0.012, 7), (0.1, 10), (1.0, 14), (10.0, 6)] {
        pile_up(&mut world, &mut random, 3.0 * size, Vector::splat(0.5 * size), count);
    }
    assert_stands(world);
}

#[test]
fn tall_stacks_of_thin_or_tiny_things_keep_their_whole_height() {
    let card = Vector::splat(0.035).with_y(0.00015);
    for (half, count) in [(card, 52), (card, 104), (Vector::splat(0.0005), 30), (card * 0.3, 100)] {
        let ((mut world, _), mut random) = (on_floor(), Random::new(3));
        pile_up(&mut world, &mut random, 0.0, half, count);
        let mut settled = world.clone();
        assert_stands(world);
        run(&mut settled, 90);
        let top = settled.bodies().last().unwrap().position().y + half.y;
        assert_near(top / (2.0 * half.y * count as f32), 1.0, 0.002);
    }
}

#[test]
fn decks_that_touch_edge_to_edge_keep_their_height() {
    let (mut world, _) = on_floor();
    for place in 0..4 * 52 {
        let [x, z] = if DIM == 2 { [place / 52, 0] } else { [place / 52 % 2, place / 104] };
        let at = xyz(0.064 * x as f32, 0.0003 * ((place % 52) as f32 + 0.5), 0.088 * z as f32);
        world.add(Body::dynamic(brick(0.032, 0.00015, 0.044)).at(at)).unwrap();
    }
    assert_stands(world);
}

#[test]
fn a_deck_keeps_its_height_under_a_gravity_of_its_own() {
    let (mut world, _) = on_floor();
    world.set_gravity(xy(10.0, 0.0)).unwrap();
    let field = Collider::new(ball(1.0)).gravity_field(Gravity::uniform(xy(0.0, -10.0)));
    world.add(Body::fixed(field)).unwrap();
    pile_up(&mut world, &mut Random::new(3), 0.0, Vector::splat(0.035).with_y(0.00015), 104);
    run(&mut world, 90);
    assert_near(world.bodies().last().unwrap().position().y / (103.5 * 0.0003), 1.0, 0.002);
    assert_eq!(awake(&world), 0);
}

/// The centre of mass is half as far out as the top, which is `lean` half widths out.
#[test]
fn a_leaning_tower_stands_only_if_its_weight_is_over_its_foot() {
    for (lean, stands) in [(1.6, true), (2.4, false)] {
        let (mut world, _) = on_floor();
        for level in 0..20 {
            let at = xy(0.002 * lean * level as f32 / 20.0, 0.002 + 0.004 * level as f32);
            world.add(Body::dynamic(cube(0.002)).at(at)).unwrap();
        }
        run(&mut world, 120);
        assert_eq!(world.bodies().last().unwrap().position().y > 0.077, stands, "at {lean}");
    }
}

#[test]
fn a_card_that_is_flicked_inside_a_deck_slides_until_friction_stops_it() {
    let (mut world, _) = on_floor();
    pile_up(&mut world, &mut Random::new(3), 0.0, Vector::splat(0.035).with_y(0.00015), 52);
    run(&mut world, 60);
    let card = world.bodies().nth(5).unwrap().id();
    let start = position(&world, card);
    for _ in 0..20 {
        world.body_mut(card).unwrap().set_velocity(xy(1.0, 0.0)).unwrap();
        world.step();
    }
    // It bears 47 cards on one side and 48 on the other, and each flick takes it v² / 2a. The first may
    // take it up to a step further, while the springs take the load.
    let (expected, found) = (20.0 / (2.0 * 0.5 * 10.0 * 95.0), position(&world, card).x - start.x);
    assert!((0.9 * expected..expected + DT).contains(&found), "{found}");
}

#[test]
fn light_cubes_carry_one_a_thousand_times_heavier() {
    for size in [0.03, 0.3, 3.0] {
        let (mut world, _) = on_floor();
        for (level, mass) in [0.5, 0.5, 0.5, 0.5, 500.0].into_iter().enumerate() {
            let at = xy(if level == 4 { 0.04 } else { 0.0 }, level as f32 + 0.5) * size;
            world.add(Body::dynamic(cube(0.5 * size)).at(at).mass(mass)).unwrap();
        }
        assert_stands(world);
    }
}

#[test]
fn a_table_of_light_legs_carries_a_slab_a_thousand_times_heavier() {
    let (mut world, _) = on_floor();
    for x in [-0.6, 0.6] {
        world.add(Body::dynamic(brick(0.1, 0.3, 0.4)).at(xy(x, 0.3)).mass(1.0)).unwrap();
    }
    world.add(Body::dynamic(brick(1.0, 0.1, 0.4)).at(xy(0.1, 0.7)).mass(1000.0)).unwrap();
    assert_stands(world);
}

#[test]
fn a_load_a_million_times_heavier_is_still_and_stores_no_speed() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).sleep(false).build().unwrap();
    world.add(Body::fixed(brick(5.0, 0.5, 5.0)).at(xy(0.0, -0.5))).unwrap();
    let mat = world.add(Body::dynamic(brick(0.4, 0.05, 0.4)).at(xy(0.0, 0.05)).mass(0.02)).unwrap();
    let load = world.add(Body::dynamic(cube(0.8)).at(xy(0.0, 0.9)).mass(2e4)).unwrap();
    assert_eq!(held_in(&mut world, 180), 0.0);
    assert_close(velocity(&world, load), Vector::ZERO, 0.01);
    assert_near(position(&world, load).y, 0.9, 0.04);
    // With no support it starts to fall from rest.
    world.remove(mat).unwrap();
    world.step();
    assert_close(velocity(&world, load), xy(0.0, -10.0 * DT), 0.01);
}

#[test]
fn a_large_ball_rolls_over_litter_as_if_it_were_hardly_there() {
    for (half, speed) in [(0.0005, 1.2), (0.0005, 2.7), (0.002, 2.0)] {
        let (mut world, _) = on_floor();
        world.add(Body::dynamic(brick(0.03, half, 0.045)).at(xy(0.0, half)).mass(0.003)).unwrap();
        let ball = Body::dynamic(ball(0.6)).at(xy(-0.8, 0.6)).mass(80.0).velocity(xy(speed, 0.0));
        let ball = world.add(ball.angular_velocity(about_z(-speed / 0.6))).unwrap();
        assert!(held_in(&mut world, 120) < 0.01);
        assert_near((position(&world, ball).x + 0.8) / (2.0 * speed), 1.0, 0.05);
    }
}

#[test]
fn a_crate_that_is_dropped_on_a_book_comes_to_rest_on_it() {
    for (half, mass) in [(0.003, 250.0), (0.015, 40.0)] {
        let (mut world, _) = on_floor();
        world.add(Body::dynamic(brick(0.12, half, 0.15)).at(xy(0.25, half)).mass(0.25)).unwrap();
        let crate_ = world.add(Body::dynamic(cube(0.45)).at(xy(0.0, 1.0)).mass(mass)).unwrap();
        assert!(held_in(&mut world, 360) < 0.05);
        assert_eq!(awake(&world), 0);
        assert_near(position(&world, crate_).y, 0.45 + half, half + 0.001);
    }
}

#[test]
fn poured_coins_all_land_and_come_to_rest() {
    let ((mut world, _), mut random) = (on_floor(), Random::new(2));
    for index in 0..24 {
        let at = xy((index % 3) as f32 * 0.04, 0.02 + (index / 3) as f32 * 0.035);
        let coin = Body::dynamic(brick(0.01, 0.001, 0.01)).at(at + random.vector(0.003));
        world.add(coin.rotation(random.rotation()).damping(0.5).angular_damping(2.0)).unwrap();
    }
    assert!(held_in(&mut world, 600) < 0.05);
    assert_eq!(awake(&world), 0);
    assert!(world.bodies().skip(1).all(|coin| (0.0..0.04).contains(&coin.position().y)));
}

#[test]
fn crossed_planks_come_to_rest() {
    for seed in 0..24 {
        let ((mut world, _), mut random) = (on_floor(), Random::new(seed));
        for level in 0..15 {
            let at = random.vector(1.0).with_y(1.2 + 2.1 * level as f32);
            let plank = Body::dynamic(brick(1.0, 0.02, 0.1)).at(at).rotation(random.rotation());
            world.add(plank.damping(0.5).angular_damping(2.0)).unwrap();
        }
        held_in(&mut world, 900);
        assert_eq!(awake(&world), 0, "seed {seed}");
    }
}

#[test]
fn a_tall_wall_of_uneven_planks_never_rises_as_it_settles() {
    for size in [0.1, 1.0] {
        let ((mut world, _), mut random) = (on_floor(), Random::new(2));
        for place in 0..120 {
            let (column, row) = ((place % 3) as f32, (place / 3) as f32);
            let x = 2.0 * column + 0.4 * (row % 2.0) + random.between(0.0, 0.16);
            let plank = Collider::new(brick(0.8 * size, 0.1 * size, 0.8 * size));
            let plank = plank.density(random.between(0.6, 2.5));
            world.add(Body::dynamic(plank).at(xy(x, 0.1 + 0.2 * row) * size)).unwrap();
        }
        let energy = |world: &World| -> f32 {
            let planks = world.bodies().skip(1);
            let each = |at: Vector, velocity: Vector| 10.0 * at.y + 0.5 * velocity.length_squared();
            planks.map(|own| own.mass() * each(own.position(), own.velocity())).sum()
        };
        let start = energy(&world);
        for step in 0..180 {
            world.step();
            assert!(energy(&world) <= 1.001 * start, "{} at step {step}", energy(&world) / start);
        }
        assert_eq!(awake(&world), 0);
    }
}

#[test]
fn a_card_is_drawn_from_a_deck_and_those_under_it_stay() {
    let (mut world, _) = on_floor();
    let card = Collider::new(brick(0.0315, 0.000_15, 0.044)).friction(0.25);
    let at = |place: usize| xy(0.0, 0.000_15 + 0.0003 * place as f32);
    let cards: Vec<_> =
        (0..30).map(|own| world.add(Body::dynamic(card.clone()).at(at(own))).unwrap()).collect();
    run(&mut world, 20);
    let grip = position(&world, cards[15]) + xy(0.03, 0.0);
    let hand = world.add_joint(Joint::drag(cards[15], grip)).unwrap();
    for step in 1..=30 {
        let target = grip + xy(0.0005 * step as f32, 0.0);
        world.joint_mut(hand).unwrap().edit(|own| own.target(target)).unwrap();
        assert_eq!(world.step().held_time(), 0.0);
    }
    // The 15 that move press on the join under them with less than any lower join can hold.
    assert!(position(&world, cards[15]).x > 0.01);
    cards[..15].iter().for_each(|&own| assert_near(position(&world, own).x, 0.0, 0.0005));
}

#[test]
fn a_post_just_past_its_tipping_point_falls_off_balance_on_a_crate() {
    for (gravity, past) in [(10.0, 0.005), (1.6, 0.02), (0.5, 0.1)] {
        let (mut world, _) = on_floor();
        world.set_gravity(xy(0.0, -gravity)).unwrap();
        world.add(Body::dynamic(brick(3.0, 0.5, 1.0)).at(xy(0.0, 0.5))).unwrap();
        let angle = 0.1_f32.atan() + past;
        let lean = dim::integrate_rotation(dim::Rotation::IDENTITY, about_z(angle));
        let at = xy(0.0, 1.0 + angle.cos() + 0.1 * angle.sin());
        let post = world.add(Body::dynamic(brick(0.1, 1.0, 0.3)).at(at).rotation(lean)).unwrap();
        run(&mut world, 900);
        assert_near(position(&world, post).y, 1.1, 0.01);
    }
}

#[test]
fn a_house_of_cards_that_is_put_down_with_gaps_stands() {
    let (tall, thin, (sine, cosine)) = (0.044, 0.000_15, 0.35_f32.sin_cos());
    let card = Body::dynamic(Collider::new(brick(thin, tall, 0.031)).friction(0.7));
    let turned =
        |angle| card.clone().rotation(dim::integrate_rotation(Default::default(), about_z(angle)));
    let (half, pitch) = (xy(tall * sine + thin * cosine, tall * cosine + thin * sine), 1.77 * tall);
    for (storeys, gap) in
        [2, 3, 5].into_iter().flat_map(|own| [0.0, 5e-5, 2e-4].map(|gap| (own, gap)))
    {
        let (mut world, _) = on_floor();
        for (storey, place) in (0..storeys).flat_map(|own| (own..storeys).map(move |it| (own, it)))
        {
            let x = pitch * (place as f32 - 0.5 * (storey + storeys - 1) as f32);
            let foot = xy(x, gap + storey as f32 * (2.0 * half.y + 4.0 * thin + 3.0 * gap));
            for side in [-1.0, 1.0] {
                let at = foot + xy(side * (half.x + 0.5 * gap), half.y);
                world.add(turned(0.35 * side).at(at)).unwrap();
            }
            if place + 1 < storeys {
                // Each overlaps the next, so every other one lies higher.
                let lift = gap + thin + ((place - storey) % 2) as f32 * (2.0 * thin + 0.5 * gap);
                let at = foot + xy(0.5 * pitch, 2.0 * half.y + lift);
                world.add(turned(std::f32::consts::FRAC_PI_2).at(at)).unwrap();
            }
        }
        let top = world.bodies().last().unwrap().id();
        assert_eq!((held_in(&mut world, 60), awake(&world)), (0.0, 0), "{storeys} with {gap}");
        assert_near(
            position(&world, top).y,
            (2 * storeys - 1) as f32 * half.y,
            0.001 * storeys as f32,
        );
    }
}

#[test]
fn cards_that_fall_across_each_other_lie_still() {
    let mut random = Random::new(1);
    for trial in 0..24 {
        let (mut world, _) = on_floor();
        for place in (0..6).map(|own| own as f32) {
            let at = xy(0.055 * place + random.between(-0.02, 0.02), 0.03 + 0.02 * place);
            let tilt =
                dim::integrate_rotation(Default::default(), about_z(random.between(-0.2, 0.2)));
            world.add(Body::dynamic(brick(0.045, 0.000_15, 0.031)).at(at).rotation(tilt)).unwrap();
        }
        assert_eq!((held_in(&mut world, 120), awake(&world)), (0.0, 0), "{trial}");
    }
}
