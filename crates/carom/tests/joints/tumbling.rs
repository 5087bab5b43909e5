//! What spins about a skew axis gains no energy, jointed or not.

use carom::d3::*;
use carom::glam::{Quat, Vec3};

use crate::d3::common::energy;

fn vector(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| 2.0 * random.f32() - 1.0))
}

fn rod() -> Shape {
    Shape::capsule([0.0, -0.2, 0.0], [0.0, 0.2, 0.0], 0.04).unwrap()
}

/// Steps, and returns the most that the energy has risen by, over the least that it had been.
fn rise(world: &mut World, steps: usize, energy: impl Fn(&World) -> f32) -> f32 {
    let (mut least, mut most) = (f32::MAX, 0.0_f32);
    for _ in 0..steps {
        assert_eq!(world.step().held_time(), 0.0);
        assert!(world.joints().all(|own| own.error()[0] <= 0.01));
        least = least.min(energy(world));
        most = most.max(energy(world) / least - 1.0);
    }
    most
}

#[test]
fn a_free_chain_whose_links_spin_keeps_its_energy() {
    let mut random = fastrand::Rng::with_seed(1);
    for (spin, steps, kept) in
        [(5.0, 600, 0.99), (30.0, 300, 0.9), (300.0, 60, 0.8), (3e3, 10, 0.3)]
    {
        for shape in [rod(), Shape::cuboid([0.15, 0.2, 0.025]).unwrap()] {
            let (mut world, mut last) = (World::new(), None);
            for place in 0..4 {
                let link = Body::dynamic(Collider::new(shape.clone()).mask(0));
                let link = link.at([0.0, 0.5 * place as f32 + 0.25, 0.0]);
                let spin = vector(&mut random) * Vec3::new(0.2, 1.0, 0.2) * spin;
                let link = world.add(link.angular_velocity(spin)).unwrap();
                if let Some(last) = last.replace(link) {
                    world
                        .add_joint(Joint::ball(last, link, [0.0, 0.5 * place as f32, 0.0]))
                        .unwrap();
                }
            }
            world.step();
            let first = energy(&world);
            let rise = rise(&mut world, steps, energy);
            assert!(rise < 0.02 && energy(&world) > kept * first, "at {spin}: {rise}");
        }
    }
}

#[test]
fn a_chain_that_is_shot_off_centre_stays_whole() {
    for (speed, aside) in [(200.0, 0.02), (200.0, -0.04), (600.0, 0.03)] {
        let (mut world, mut last) = (World::new(), None);
        for place in 0..10 {
            let link =
                world.add(Body::dynamic(rod()).at([0.0, 0.5 * place as f32 + 0.25, 0.0])).unwrap();
            if let Some(last) = last.replace(link) {
                world.add_joint(Joint::ball(last, link, [0.0, 0.5 * place as f32, 0.0])).unwrap();
            }
        }
        let shot = Body::dynamic(Shape::ball(0.15).unwrap()).at([-1.0, 2.3, aside]);
        world.add(shot.velocity([speed, 0.0, 0.0])).unwrap();
        let rise = rise(&mut world, 40, energy);
        assert!(rise < 0.05, "at {speed}: {rise}");
    }
}

#[test]
fn a_bottle_that_is_spun_on_the_floor_or_on_a_loose_table_only_slows() {
    let mut random = fastrand::Rng::with_seed(2);
    let egg = Shape::ball(0.1).unwrap().scaled([1.0, 1.6, 1.0]).unwrap();
    let can = Shape::cylinder(0.2, 0.1).unwrap();
    let pill = Shape::capsule([0.0, -0.2, 0.0], [0.0, 0.2, 0.0], 0.1).unwrap();
    for trial in 0..36 {
        let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
        let top = Shape::cuboid([30.0, 0.1, 30.0]).unwrap();
        world.add(Body::fixed(&top).at([0.0, -0.3, 0.0])).unwrap();
        let table = if trial % 2 == 0 { Body::fixed(top) } else { Body::dynamic(top) };
        world.add(table.at([0.0, -0.1, 0.0])).unwrap();
        let spin = (0.4 * vector(&mut random) + Vec3::Y) * [15.0, 50.0, 150.0][trial / 12];
        let bottle = Body::dynamic([&egg, &can, &pill][trial % 3]).at([0.0, 0.35, 0.0]);
        let bottle = bottle.rotation(Quat::from_scaled_axis(3.0 * vector(&mut random)));
        let bottle = world.add(bottle.angular_velocity(spin)).unwrap();
        let rise = rise(&mut world, 300, |world| {
            let own = world.body(bottle).unwrap();
            let spin = own.pose().rotation.inverse() * own.angular_velocity();
            own.mass() * (0.5 * own.velocity().length_squared() + 10.0 * own.position().y)
                + 0.5 * spin.dot(own.inertia().unwrap() * spin)
        });
        assert!(rise < 0.05, "trial {trial}: {rise}");
    }
}

#[test]
fn a_roly_poly_rocks_no_higher_after_a_minute() {
    for (radius, speed) in [(0.3, 1.0), (0.3, 0.3), (3.0, 3.0)] {
        let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
        world.add(Body::fixed(Shape::half_space(Vec3::Y).unwrap())).unwrap();
        let toy = Body::dynamic(Shape::ball(radius).unwrap()).mass(1.0).at([0.0, radius, 0.0]);
        let toy = world.add(toy).unwrap();
        let (mut own, spin) = (world.body_mut(toy).unwrap(), -speed / (0.8 * radius));
        own.set_center_of_mass([0.0, -0.2 * radius, 0.0]).unwrap();
        own.set_velocity([speed, 0.0, 0.0])
            .and(own.set_angular_velocity([0.0, 0.0, spin]))
            .unwrap();
        let (first, at_rest) = (energy(&world), 10.0 * 0.8 * radius);
        (0..3600).for_each(|_| _ = world.step());
        let kept = (energy(&world) - at_rest) / (first - at_rest);
        assert!((0.9..1.1).contains(&kept), "{radius} {speed}: {kept}");
    }
}
