//! A seeded game that uses every kind of thing, and makes every kind of call.

use carom::{BodyId, Result};
use fastrand::Rng;

use super::engine::*;
use super::{DIM, field_index, hills, own_edit, own_shapes, spin, turn};

const KINDS: [BodyKind; 4] =
    [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic, BodyKind::Character];

pub fn xy(x: f32, y: f32) -> Vector {
    Vector::X * x + Vector::Y * y
}

fn vector(random: &mut Rng, reach: f32) -> Vector {
    Vector::from_array([(); DIM].map(|()| reach * (2.0 * random.f32() - 1.0)))
}

fn signed<const N: usize>(random: &mut Rng) -> [f32; N] {
    [(); N].map(|()| 2.0 * random.f32() - 1.0)
}

pub fn cube(half: f32) -> Shape {
    Shape::cuboid([half; DIM]).unwrap()
}

pub fn shape(random: &mut Rng) -> Shape {
    let half = vector(random, 0.1) + 0.2;
    let shape = match random.u8(..12) {
        0 | 1 => Shape::ball(half.x),
        2..=4 => Shape::cuboid(half),
        5 => Shape::capsule(xy(0.0, -half.y), xy(0.0, half.y), 0.15),
        6 => Shape::convex((0..14).map(|_| vector(random, 0.3))),
        7 => shape(random).rounded(0.03).and_then(|own| own.scaled(Vector::splat(-0.7))),
        8 => Shape::ball(1.0).and_then(|own| own.scaled(half)?.scaled(half * 4.0)),
        9 => {
            let pose = Pose::new(xy(0.3, 0.0), turn(signed(random)));
            Shape::compound([(cube(0.15), Pose::IDENTITY), (cube(0.1), pose)])
        }
        10 => Shape::voxels([([0; DIM], 1), ([-1; DIM], 2)], [0.2; DIM]),
        _ => match (own_shapes()[random.usize(..2)].clone(), random.bool()) {
            (own, true) => own.solid(),
            (own, false) => Ok(own),
        },
    };
    shape.unwrap()
}

fn body(random: &mut Rng) -> Body {
    let collider = Collider::new(shape(random)).restitution([0.0, 0.0, 0.6][random.usize(..3)]);
    let body = Body::dynamic(collider.user_data(random.u64(..)).rolling_resistance(0.05));
    let speed = [2.0, 2.0, 2.0, 60.0][random.usize(..4)];
    let body = body.at(vector(random, 1.5) + xy(0.0, 2.5)).velocity(vector(random, speed));
    body.rotation(turn(signed(random))).user_data(random.u64(..))
}

/// With `loose` bodies beside those that every world has.
pub fn world(seed: u64, loose: usize) -> Result<World> {
    let random = &mut Rng::with_seed(seed);
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build()?;
    let floor = world.add(Body::fixed(Shape::half_space(xy(0.0, 3.0))?))?;
    for axis in
        Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter(|&own| own != Vector::Y)
    {
        world.add_collider(floor, Collider::new(Shape::half_space(axis)?).at(-8.0 * axis))?;
    }
    let ice = Material::default().friction(0.1);
    world
        .add(Body::fixed(hills().with_palette([(1, ice)])?).at(Vector::splat(-1.0).with_y(0.0)))?;
    let cells = (0..12).map(|x| (std::array::from_fn(|axis| [x, 0, 0][axis]), 0));
    world.add(Body::fixed(Shape::voxels(cells, [0.4; DIM])?).at(xy(-4.5, 0.0)))?;
    let pool = Collider::new(cube(0.8)).water(Water::new(2.0)).at(xy(-1.0, 0.5));
    let draught = Collider::new(cube(0.4)).gravity_field(Gravity::uniform(xy(0.0, 15.0)));
    let ledge = Collider::new(cube(0.3)).one_way(Vector::Y).at(xy(1.5, 1.0));
    world.add(Body::fixed(pool).with(draught.at(xy(0.5, 3.0))).with(ledge))?;
    for level in 0..3 {
        world.add(Body::dynamic(cube(0.25)).at(xy(-7.0, 0.25 + 0.5 * level as f32)))?;
    }
    world.add(Body::dynamic(cube(0.25)).at(xy(7.0, 0.25)))?;
    world.add(Body::kinematic(cube(0.4)).at(xy(7.0, 1.1)).velocity(xy(0.0, -0.7)))?;
    let figure = Shape::capsule(xy(0.0, -0.4), xy(0.0, 0.4), 0.3)?;
    world.add(Body::character(&figure).at(xy(-2.5, 1.2)).walk(xy(2.0, 0.0)))?;
    world.add(Body::character(&figure).at(xy(-2.5, 2.7)))?;
    Ragdoll::humanoid(1.7).mass(3.0).at(xy(4.5, 0.6)).add(&mut world)?;
    let mut hinges = Vec::new();
    for x in [-5.0, -4.0] {
        let wheel = world.add(Body::dynamic(cube(0.3)).at(xy(x, 5.0)))?;
        hinges.push(world.add_joint(Joint::hinge(None, wheel, xy(x, 5.1)))?);
    }
    world.add_joint(Joint::gear(hinges[0], hinges[1], -2.0))?;
    world.joint_mut(hinges[0])?.set_motor(Motor::speed(2.0, 50.0))?;
    (0..loose).try_for_each(|_| world.add(body(random)).map(drop))?;
    Ok(world)
}

/// Makes a few calls that follow from the seed and the world. Some are refused.
pub fn meddle(world: &mut World, seed: u64) {
    let random = &mut Rng::with_seed(seed);
    while random.u8(..5) < 2 {
        _ = call(world, random);
    }
}

fn call(world: &mut World, random: &mut Rng) -> Result<()> {
    // The first is the room, which stays.
    let bodies: Vec<_> = world.bodies().skip(1).map(|own| own.id()).collect();
    let [Some(a), Some(b)] = [(); 2].map(|()| random.choice(bodies.iter().copied())) else {
        return Ok(());
    };
    let own = world.body(a).unwrap();
    let (place, collider) = (own.position(), own.collider().map(|own| own.id()));
    let joint = random.choice(world.joints().map(|own| own.id()).collect::<Vec<_>>());
    match (random.u8(..26), collider, joint) {
        (0 | 1, ..) => world.add(body(random).enabled(random.u8(..8) > 0)).map(drop),
        (2, ..) => world.remove(a),
        (3, ..) => world.ignore_pair(a, b, random.bool()),
        (4, ..) => world.add_joint(joint_between(a, b, place, random)).map(drop),
        (5, _, Some(joint)) => world.remove_joint(joint),
        (6, _, Some(joint)) => world.joint_mut(joint)?.edit(|old| old.friction(random.f32())),
        (7, ..) => (0..[1, 1, 1, 18][random.usize(..4)]).try_for_each(|_| {
            world.add_collider(a, Collider::new(cube(0.1)).at(vector(random, 0.2))).map(drop)
        }),
        (8, Some(collider), _) => world.remove_collider(collider),
        (9, Some(collider), _) => world.edit_collider(collider, |old| old.friction(random.f32())),
        (10, Some(collider), _) => world.set_shape(collider, &cube(0.25)),
        (11, Some(collider), _) => own_edit(world, collider),
        (12, ..) => edit_ground(world, random),
        (13, ..) => {
            world.explode(Explosion::new(place + 0.5, 2.0, 1.0), Filter::default()).map(drop)
        }
        (14, ..) => match random.u8(..3) {
            0 => world.set_gravity(xy(random.f32(), -10.0)),
            1 => world.set_timestep([1.0 / 60.0, 1.0 / 50.0][random.usize(..2)]),
            _ => world.set_origin(vector(random, 0.2).to_array().map(f64::from)).map(drop),
        },
        (15..=18, ..) => {
            let hero = world.bodies().find(|own| own.kind() == BodyKind::Character);
            command(&mut world.body_mut(hero.map_or(a, |own| own.id()))?, random)
        }
        _ => change(&mut world.body_mut(a)?, random),
    }
}

fn joint_between(a: BodyId, b: BodyId, place: Vector, random: &mut Rng) -> Joint {
    match random.u8(..4) {
        0 => Joint::hinge(a, b, place).limits(-0.5, 0.5),
        1 => Joint::fixed(None, a, place).break_force(3.0),
        2 => Joint::distance(None, a, place + xy(0.0, 1.0), place).limits(0.0, 1.0),
        _ => Joint::drag(a, place),
    }
}

fn edit_ground(world: &mut World, random: &mut Rng) -> Result<()> {
    let colliders = || world.bodies().flat_map(|own| own.colliders());
    let field = colliders().find(|own| own.shape().height_counts().is_some()).map(|own| own.id());
    let voxels = colliders().find(|own| own.shape().voxel_count().is_some()).map(|own| own.id());
    let (place, index) = (field_index(random.u32(..5)), [None, Some(1)][random.usize(..2)]);
    match (random.u8(..3), field, voxels) {
        (0, Some(field), _) => world.set_heights(field, [(place, 0.5 * random.f32())]),
        (1, Some(field), _) => world.set_field_cells(field, [(place, index)]),
        (.., Some(voxels)) => {
            let first = 8 * random.i32(-1..2);
            let cells = (first..first + 8).map(|x| std::array::from_fn(|axis| [x, 0, 0][axis]));
            world.set_voxels(voxels, cells.map(|cell: [i32; DIM]| (cell, index)))
        }
        _ => Ok(()),
    }
}

fn command(hero: &mut BodyMut<'_>, random: &mut Rng) -> Result<()> {
    match random.u8(..11) {
        0 => hero.try_jump(4.0).map(drop),
        1 => hero.cut_jump(0.5).map(drop),
        2 => hero.wall_jump(3.0, 1.0).map(drop),
        3 => hero.climb(xy(0.0, 0.3)),
        4 | 5 => hero.let_go(),
        6 => hero.drop_through(),
        7 => hero.set_gait(Gait::default().acceleration(30.0).coyote_time(0.1)),
        8 => hero.set_stride(Stride::default()),
        _ => hero.walk(vector(random, 3.0).with_y(0.0)),
    }
}

fn change(body: &mut BodyMut<'_>, random: &mut Rng) -> Result<()> {
    let (place, push) = (body.view().position(), vector(random, 1.0) * body.view().mass().min(9.0));
    match random.u8(..19) {
        0 => body.set_position(vector(random, 1.0) + xy(0.0, 3.0)),
        1 => body.set_velocity(vector(random, 3.0)),
        2 => body.set_angular_velocity(spin(signed(random))),
        3 => body.steer_to(place + vector(random, 0.05)),
        4 => body.add_force_at(push * 20.0, place + 0.1),
        5 => body.apply_impulse_at(push, place + 0.1),
        6 => body.set_kind(KINDS[random.usize(..4)]),
        7 => body.set_detail([Detail::Exact, Detail::Sphere, Detail::Box][random.usize(..3)]),
        8 => body.set_center_of_mass(vector(random, 0.05)),
        9 => body.set_mass(0.1 + random.f32()),
        10 => body.set_gravity_scale(random.f32()),
        11 => body.set_lock_rotation(random.bool()),
        12 => body.set_damping(random.f32()).and(body.set_angular_damping(random.f32())),
        13 => body.set_gravity(random.bool().then(|| Gravity::toward(xy(0.0, 1.0), 5.0))),
        14 => body.set_z_order(random.f32()).map(|()| body.set_user_data(random.u64(..))),
        15 => {
            body.set_enabled(true).map(|()| body.set_locked_axes(random.bool().then_some(Axis::X)))
        }
        16 => body.set_enabled(true).map(|()| body.set_unstoppable(random.bool())),
        17 => body.set_enabled(true).map(|()| body.wake()),
        _ => body.set_enabled(false),
    }
}

/// All that a game can see of a world between steps.
pub fn outlook(world: &World) -> String {
    let rays = (0..4).map(|x| Ray::new(xy(x as f32 - 1.5, 7.0), -Vector::Y));
    let hits: Vec<_> = rays.map(|ray| world.cast_ray(ray, Filter::default())).collect();
    let bodies = world.bodies().map(|own| {
        let contacts: Vec<_> = own.contacts().collect();
        (own.id(), own.smooth_pose(), own.user_data(), own.settings(), own.footing(), contacts)
    });
    let joints: Vec<_> =
        world.joints().map(|own| (own.id(), own.force(), own.coordinate())).collect();
    let (bodies, moved): (Vec<_>, Vec<_>) =
        (bodies.collect(), world.moved().map(|own| own.id()).collect());
    format!("{:?}", (world.state_hash(), world.report(), hits, bodies, joints, moved))
}
