//! Every option of a material acts as it says, in resting contact and in impacts alike.

use super::super::body::{Combine, Material};
use super::*;

fn floor() -> Collider {
    Collider::new(brick(50.0, 0.5, 50.0))
}

/// A world with `floor`, whose top is y = 0, and one body.
fn over(floor: &Collider, gravity: f32, body: Body) -> (World, BodyId) {
    let mut world = World::builder().gravity(xy(0.0, -gravity)).build().unwrap();
    world.add(Body::fixed(floor.clone()).at(xy(0.0, -0.5))).unwrap();
    let body = world.add(body).unwrap();
    (world, body)
}

fn puck(material: Material) -> Body {
    Body::dynamic(Collider::new(brick(0.3, 0.1, 0.3)).material(material)).lock_rotation(true)
}

/// The friction that a puck shows as it slides from `x`.
fn friction_in_a_slide(floor: &Collider, material: Material, x: f32) -> f32 {
    let (mut world, puck) = over(floor, 10.0, puck(material).at(xy(x, 0.1)).velocity(xy(6.0, 0.0)));
    run(&mut world, 30);
    (6.0 - velocity(&world, puck).x) / 5.0
}

/// The friction and the restitution that a puck shows as it strikes near `x`.
fn in_an_impact(floor: &Collider, material: Material, x: f32, speed: f32) -> [f32; 2] {
    let before = xy(3.0, -1.0) * speed;
    let body = puck(material).at(xy(x, 0.1) - before * 2.5 * DT).velocity(before);
    let (mut world, puck) = over(floor, 0.0, body);
    run(&mut world, 5);
    let after = velocity(&world, puck);
    [(before.x - after.x) / (after.y - before.y), after.y / speed]
}

/// Two rules, and what they make of 0.2 and 0.8.
const RULES: [([Option<Combine>; 2], f32); 9] = [
    ([Some(Combine::GeometricMean), None], 0.4),
    ([Some(Combine::Average), None], 0.5),
    ([Some(Combine::Min), None], 0.2),
    ([Some(Combine::Multiply), None], 0.16),
    ([Some(Combine::Max), None], 0.8),
    ([Some(Combine::GeometricMean), Some(Combine::Average)], 0.5),
    ([Some(Combine::Average), Some(Combine::Min)], 0.2),
    ([Some(Combine::Min), Some(Combine::Multiply)], 0.16),
    ([Some(Combine::Multiply), Some(Combine::Max)], 0.8),
];

/// Each of those and the default, in both orders: a floor, the material on it, and their value.
fn pairings(
    value: fn(Material, f32) -> Material,
    rule: fn(Material, Combine) -> Material,
    by_default: f32,
) -> impl Iterator<Item = (Collider, Material, f32)> {
    RULES.into_iter().chain([([None; 2], by_default)]).flat_map(move |(rules, expected)| {
        let [a, b] = [0, 1].map(|side| {
            let own = value(Material::default(), [0.2, 0.8][side]);
            rules[side].map_or(own, |given| rule(own, given))
        });
        [(floor().material(a), b, expected), (floor().material(b), a, expected)]
    })
}

#[test]
fn the_friction_of_a_pair_follows_the_later_rule() {
    for (floor, own, expected) in pairings(Material::friction, Material::friction_rule, 0.4) {
        assert_near(friction_in_a_slide(&floor, own, 0.0), expected, 0.01);
        assert_near(in_an_impact(&floor, own, 0.0, 40.0)[0], expected, 0.005);
    }
}

#[test]
fn the_restitution_of_a_pair_follows_the_later_rule() {
    for (floor, own, expected) in pairings(Material::restitution, Material::restitution_rule, 0.8) {
        for speed in [0.2, 40.0] {
            assert_near(in_an_impact(&floor, own, 0.0, speed)[1], expected, 0.005);
        }
    }
}

#[test]
fn a_bumper_gives_back_more_speed_than_it_got() {
    for (restitution, speed) in [(1.2, 0.5), (1.5, 12.0), (2.5, 150.0)] {
        let bumper = floor().restitution(restitution).friction(0.0);
        let [_, found] = in_an_impact(&bumper, Material::default(), 0.0, speed);
        assert_near(found / restitution, 1.0, 0.01);
    }
}

#[test]
fn each_piece_of_a_composite_has_its_own_material() {
    let tiles = [-20.0, 0.0, 20.0].map(|x| (brick(10.0, 0.5, 10.0), xy(x, 0.0).into()));
    let plain = Material::default();
    let floor = Collider::new(Shape::compound(tiles).unwrap())
        .piece_material(0, plain.friction(0.02))
        .piece_material(2, plain.friction(0.98).restitution(0.6));
    for (x, friction, restitution) in [(-20.0, 0.1, 0.0), (0.0, 0.5, 0.0), (20.0, 0.7, 0.6)] {
        assert_near(friction_in_a_slide(&floor, plain, x), friction, 0.01);
        for speed in [0.2, 30.0] {
            let found = in_an_impact(&floor, plain, x, speed);
            assert_near(found[0], friction, 0.005);
            assert_near(found[1], restitution, 0.005);
        }
    }
}

#[test]
fn a_dynamic_compound_bounces_only_on_its_rubber_end() {
    let ends = [-0.3, 0.3].map(|y| (ball(0.2), xy(0.0, y).into()));
    for (rubber, expected) in [(0, 7.0), (1, 0.0)] {
        let hammer = Collider::new(Shape::compound(ends.clone()).unwrap())
            .piece_material(rubber, Material::default().restitution(0.7));
        let hammer = Body::dynamic(hammer).at(xy(0.0, 1.0)).velocity(xy(0.0, -10.0));
        let (mut world, hammer) = over(&floor(), 0.0, hammer);
        run(&mut world, 6);
        assert_close(velocity(&world, hammer), xy(0.0, expected), 0.05);
    }
}

#[test]
fn rolling_resistance_stops_a_ball_where_its_torque_says() {
    for (radius, of_ball, of_floor) in [(0.012, 0.05, 0.0), (0.1, 0.01, 0.08), (0.7, 0.04, 0.04)] {
        let body = Body::dynamic(Collider::new(ball(radius)).rolling_resistance(of_ball));
        let body = body.at(xy(0.0, radius)).velocity(Vector::X);
        let floor = floor().rolling_resistance(of_floor);
        let (mut world, ball) = over(&floor, 10.0, body.angular_velocity(about_z(-1.0 / radius)));
        run(&mut world, 330);
        let slowing = 10.0 * f32::max(of_ball, of_floor) / ROLLING;
        assert_near(position(&world, ball).x * 2.0 * slowing, 1.0, 0.05);
        assert_eq!(awake(&world), 0);
    }
}

#[test]
fn rolling_resistance_takes_its_share_of_an_impact() {
    let body = Body::dynamic(Collider::new(ball(0.2)).rolling_resistance(0.1)).at(xy(0.0, 1.0));
    let body = body.velocity(xy(20.0, -70.0)).angular_velocity(about_z(-100.0));
    let (mut world, ball) = over(&floor(), 0.0, body);
    world.step();
    assert_close(velocity(&world, ball), xy(20.0 - 7.0 / ROLLING, 0.0), 0.1);
}

#[test]
fn a_belt_drags_a_crate_up_to_its_speed_and_never_lets_it_sleep() {
    for speed in [0.015_f32, -0.6, 3.0] {
        let belt = floor().surface_velocity(xy(speed, 0.0));
        let (mut world, puck) = over(&belt, 10.0, puck(Material::default()).at(xy(0.0, 0.1)));
        run(&mut world, 180);
        let lag = speed * speed.abs() / 10.0;
        assert_near(position(&world, puck).x / (3.0 * speed - lag), 1.0, 0.02);
        assert_eq!(awake(&world), 1);
    }
}

#[test]
fn a_belt_runs_in_its_own_axes_and_an_impact_feels_it() {
    let upside_down =
        dim::integrate_rotation(dim::Rotation::IDENTITY, about_z(std::f32::consts::PI));
    let belt = floor().surface_velocity(xy(5.0, 0.0));
    for (belt, expected) in [(belt.clone(), 5.0), (belt.rotation(upside_down), -5.0)] {
        let shot = puck(Material::default()).at(xy(0.0, 1.0)).velocity(xy(0.0, -90.0));
        let (mut world, shot) = over(&belt, 0.0, shot);
        world.step();
        assert_close(velocity(&world, shot), xy(expected, 0.0), 0.05);
    }
}

#[test]
fn a_body_whose_own_surface_runs_drives_itself() {
    let tracks = Material::default().surface_velocity(xy(-2.0, 0.0));
    let (mut world, tank) = over(&floor(), 10.0, puck(tracks).at(xy(0.0, 0.1)));
    run(&mut world, 60);
    assert_close(velocity(&world, tank), xy(2.0, 0.0), 0.01);
}
