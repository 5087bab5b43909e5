//! Both solvers against closed forms and the conditions of a solution, and the factor against a
//! dense solve.

use super::dim::{DIM, NO_INERTIA, NO_SPIN, Vector, inverse_inertia, spin_cross, spin_length};
use super::skyline::Skyline;
use super::testing::*;
use super::*;

#[derive(Clone, Copy, Debug)]
enum Method {
    GaussSeidel,
    Newton,
}

const METHODS: [Method; 2] = [Method::GaussSeidel, Method::Newton];
const RATIOS: [f32; 5] = [1.0, 10.0, 1e3, 1e5, 1e6];

fn solved(system: &System, method: Method) -> System {
    let mut system = system.clone();
    match method {
        Method::GaussSeidel => _ = system.sweep(1e-7, 5000),
        Method::Newton => assert!(Newton::default().solve(&mut system, 1e-6).is_some()),
    }
    system
}

/// A system whose body 0 is the ground.
fn on_ground() -> System {
    System { bodies: vec![SolverBody::immovable(Vector::ZERO, NO_SPIN)], ..System::default() }
}

/// A body that cannot turn.
fn block(mass: f32, velocity: Vector) -> SolverBody {
    SolverBody::new((velocity, NO_SPIN), mass.recip(), NO_INERTIA)
}

/// A ball of radius 1.
fn roller(mass: f32, velocity: Vector) -> SolverBody {
    let unit = ball(1.0).mass_properties(1.0).unwrap();
    let inertia = inverse_inertia(unit.inertia * (mass / unit.mass));
    SolverBody::new((velocity, NO_SPIN), mass.recip(), inertia)
}

/// Puts a body on the last one, whose centre is 2 lower, with a point at each of `feet` along x.
fn stack(system: &mut System, body: SolverBody, feet: &[f32], surface: Surface) {
    let anchor = |&x: &f32| Anchor { arms: [xy(x, 1.0), xy(x, -1.0)], separation: 0.0 };
    let (anchors, top): (Vec<_>, _) = (feet.iter().map(anchor).collect(), system.bodies.len());
    system.bodies.push(body);
    system.add([top - 1, top], Vector::Y, &anchors, &surface, 0.002);
}

fn rough(friction: f32) -> Surface {
    Surface { friction, ..Surface::default() }
}

#[test]
fn two_bodies_share_their_momentum_and_rebound_at_any_mass_ratio() {
    for (method, ratio) in METHODS.into_iter().flat_map(|own| RATIOS.map(|ratio| (own, ratio))) {
        let mut system = System { bodies: vec![block(ratio, Vector::Y)], ..System::default() };
        stack(&mut system, block(1.0, Vector::Y * -2.0), &[0.0], rough(0.0));
        let (mut system, common) = (solved(&system, method), (ratio - 2.0) / (ratio + 1.0));
        system.bodies.iter().for_each(|own| assert_close(own.velocity, Vector::Y * common, 1e-4));
        assert_near(system.load(0), common + 2.0, 1e-4);
        system.rebound(0, 0.5);
        assert_near(system.bodies[1].velocity.y - system.bodies[0].velocity.y, 1.5, 1e-3);
    }
}

/// Drops a column on the ground. It stops, and each contact carries all that is above it.
fn assert_carried(method: Method, body: fn(f32, Vector) -> SolverBody, masses: &[f32]) {
    let mut system = on_ground();
    for &mass in masses {
        stack(&mut system, body(mass, -Vector::Y), &[-1.0, 1.0], rough(0.5));
    }
    let system = solved(&system, method);
    for (index, body) in system.bodies[1..].iter().enumerate() {
        let speed = body.velocity.length() + spin_length(body.spin);
        assert!(speed < 1e-4, "{masses:?}: {speed}");
        assert_near(system.load(index) / masses[index..].iter().sum::<f32>(), 1.0, 1e-4);
    }
}

#[test]
fn newton_stops_a_tall_column_at_any_mass_ratio() {
    for ratio in RATIOS {
        assert_carried(Method::Newton, roller, &[1.0, 2.0, 1.0, 1.0, ratio]);
    }
}

#[test]
fn gauss_seidel_stops_a_column_of_like_masses() {
    assert_carried(Method::GaussSeidel, roller, &[1.0, 2.0, 1.0, 1.0, 1.0]);
    assert_carried(Method::GaussSeidel, block, &[1.0, 2.0, 10.0]);
}

#[test]
fn two_feet_share_a_load_by_the_law_of_the_lever() {
    for method in METHODS {
        let mut system = on_ground();
        stack(&mut system, roller(8.0, -Vector::Y), &[-0.25, 0.75], rough(0.0));
        let system = solved(&system, method);
        assert_near(system.rows[0].impulse, 6.0, 1e-3);
        assert_near(system.rows[1].impulse, 2.0, 1e-3);
    }
}

#[test]
fn friction_holds_inside_its_cone_and_opposes_the_slip_on_it() {
    let mut random = Random::new(1);
    for method in METHODS.repeat(200) {
        let (mass, friction) = (10_f32.powf(random.between(-6.0, 6.0)), random.between(0.05, 1.5));
        let [along, belt] = [1.5, 0.5].map(|reach| random.vector(reach).with_y(0.0));
        let (mut system, surface) = (on_ground(), Surface { velocity: belt, ..rough(friction) });
        stack(&mut system, block(mass, along - Vector::Y), &[-1.0, 1.0], surface);
        let (system, change) = (solved(&system, method), (belt - along).clamp_length_max(friction));
        assert_close(system.bodies[1].velocity, along + change, 1e-3);
        assert_close(system.friction(0).sliding / mass, change, 1e-3);
    }
}

#[test]
fn a_heavy_block_slides_on_a_light_one_that_the_rougher_ground_holds() {
    for ratio in RATIOS {
        let mut system = on_ground();
        stack(&mut system, block(1.0, -Vector::Y), &[0.0], rough(0.6));
        stack(&mut system, block(ratio, xy(2.0, -1.0)), &[0.0], rough(0.4));
        let system = solved(&system, Method::Newton);
        assert_close(system.bodies[1].velocity, Vector::ZERO, 1e-3);
        assert_close(system.bodies[2].velocity, xy(1.6, 0.0), 0.01);
    }
}

#[test]
fn a_sliding_ball_comes_to_roll_and_loses_what_resistance_takes() {
    let inertia = if DIM == 2 { 1.5 } else { 1.4 };
    for (method, drag) in METHODS.into_iter().flat_map(|own| [(own, 0.0), (own, 0.2)]) {
        let (mut system, surface) =
            (on_ground(), Surface { rolling_resistance: drag, ..rough(2.0) });
        stack(&mut system, roller(3.0, xy(2.0, -1.0)), &[0.0], surface);
        let ball = solved(&system, method).bodies[1];
        assert_close(ball.velocity, xy((2.0 - drag) / inertia, 0.0), 1e-3);
        assert_close(ball.velocity + spin_cross(ball.spin, -Vector::Y), Vector::ZERO, 1e-3);
    }
}

/// Twelve bodies in free space, with masses up to `ratio`, and smooth contacts between any two.
fn cluster(random: &mut Random, ratio: f32) -> System {
    let body = |_| roller(ratio.powf(random.between(0.0, 1.0)), random.vector(1.0));
    let mut system = System { bodies: (0..12).map(body).collect(), ..System::default() };
    let centers: Vec<_> = (0..12).map(|_| random.vector(1.0)).collect();
    for _ in 0..16 {
        let (first, point) = (random.0.usize(..12), random.vector(1.0));
        let pair = [first, (first + random.0.usize(1..12)) % 12];
        let anchor = Anchor { arms: pair.map(|body| point - centers[body]), separation: 0.0 };
        system.add(pair, random.direction(), &[anchor], &rough(0.0), 0.002);
    }
    system
}

#[test]
fn smooth_contacts_push_only_where_they_touch_and_keep_the_momentum() {
    let (mut random, cases) = (Random::new(2), RATIOS.map(|ratio| (Method::Newton, ratio)));
    for (method, ratio) in [&cases[..], &[(Method::GaussSeidel, 4.0)]].concat().repeat(30) {
        let system = solved(&cluster(&mut random, ratio), method);
        for index in 0..system.constraints.len() {
            let (speed, load) = (system.speeds(index).next().unwrap(), system.load(index));
            let holds = load >= 0.0 && speed > -1e-3 && (load == 0.0 || speed < 1e-3);
            assert!(holds, "{method:?} at {ratio}: speed {speed}, load {load}");
        }
        let gains = system.bodies.iter().map(|own| (own.velocity - own.free.0) / own.inverse_mass);
        assert_close(gains.sum(), Vector::ZERO, 1e-5 * ratio);
    }
}

#[test]
fn both_methods_find_the_same_velocities() {
    let mut random = Random::new(3);
    for _ in 0..50 {
        let system = cluster(&mut random, 4.0);
        let [swept, direct] = METHODS.map(|method| solved(&system, method));
        for (a, b) in swept.bodies.iter().zip(&direct.bodies) {
            assert_close(a.velocity, b.velocity, 1e-3);
            assert_near(spin_length(a.spin - b.spin), 0.0, 1e-3);
        }
    }
}

/// Gauss-Jordan elimination. Each row ends with its right-hand side.
fn dense_solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for index in 0..rows.len() {
        let pivot = rows[index].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|&(other, _)| other != index) {
            let share = row[index] / pivot[index];
            row.iter_mut().zip(&pivot).for_each(|(own, by)| *own -= share * by);
        }
    }
    rows.iter().enumerate().map(|(index, row)| row[rows.len()] / row[index]).collect()
}

#[test]
fn the_skyline_factor_solves_as_a_dense_elimination_does() {
    let (mut random, mut skyline) = (Random::new(4), Skyline::default());
    for _ in 0..100 {
        let (count, size) = (random.0.usize(2..14), random.0.usize(1..7));
        let (links, order) = (random.0.usize(..2 * count), count * size);
        let link = |_| {
            let first = random.0.usize(..count);
            [first, (first + random.0.usize(1..count)) % count]
        };
        let links: Vec<_> = (0..links).map(link).collect();
        assert!(skyline.lay_out(count, size, links.iter().copied(), usize::MAX).is_some());
        skyline.set_identity();
        let unit = |row| (0..=order).map(|column| f64::from(row == column)).collect();
        let mut dense: Vec<Vec<f64>> = (0..order).map(unit).collect();
        for link in links {
            // Each link adds `weight j jᵀ`, for a `j` that is zero outside its two blocks.
            let (starts, weight) =
                (link.map(|own| size * skyline.place(own)), 1e3 * random.0.f64());
            let indices = starts.into_iter().flat_map(|start| start..start + size);
            let j: Vec<_> = indices.map(|index| (index, random.0.f64() - 0.5)).collect();
            for (&(row, a), &(column, b)) in j.iter().flat_map(|a| j.iter().map(move |b| (a, b))) {
                dense[row][column] += weight * a * b;
                if column <= row {
                    skyline.add(row, column, &[a * b], weight);
                }
            }
        }
        let mut vector: Vec<_> = (0..order).map(|_| random.0.f64()).collect();
        dense.iter_mut().zip(&vector).for_each(|(row, &value)| row[order] = value);
        skyline.factor();
        skyline.solve(&mut vector);
        for (found, expected) in vector.into_iter().zip(dense_solve(dense)) {
            assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
        }
    }
}

#[test]
fn a_shuffled_chain_is_factored_in_linear_time_and_a_clique_is_refused() {
    let (mut blocks, mut skyline): (Vec<_>, _) = ((0..500).collect(), Skyline::default());
    Random::new(5).0.shuffle(&mut blocks);
    // In the order of the chain no row is longer than two blocks.
    let budget = 500 * 6 * 12 * 12 / 2;
    assert!(
        skyline.lay_out(500, 6, blocks.windows(2).map(|own| [own[0], own[1]]), budget).is_some()
    );
    assert!(
        skyline.lay_out(50, 6, (0..50).flat_map(|a| (0..a).map(move |b| [a, b])), budget).is_none()
    );
}
