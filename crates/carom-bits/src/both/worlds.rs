//! Scenes of what a level is made of: characters, sensors, fields, terrain, and places far away.

use carom::{BodyId, ColliderId, Result};

use super::dim::{self, DIM, xy};
use super::engine::*;
use super::play::{Play, Scene, brick, cube, heap, lattice, solids};

pub const SCENES: &[Scene] = &[
    ("walker", walker),
    ("throng", throng),
    ("sensors", sensors),
    ("water", water),
    ("planet", planet),
    ("blast", blast),
    ("hills", hills),
    ("voxels", voxels),
    ("far", far),
];

pub fn hero(at: Vector) -> Result<Body> {
    Ok(Body::character(Shape::capsule(xy(0.0, -0.4), xy(0.0, 0.4), 0.3)?).at(at))
}

/// Adds a static body, and returns its collider.
pub fn ground(play: &mut Play, shape: Shape, at: Vector) -> Result<ColliderId> {
    let body = play.add(Body::empty(BodyKind::Static).at(at))?;
    play.world.add_collider(body, shape)
}

/// Walks a character, with a jump now and then.
pub fn walk(play: &mut Play, hero: BodyId, step: u32) -> Result<()> {
    let velocity = xy(4.0, 0.0) + play.vector(1.0);
    let mut body = play.world.body_mut(hero)?;
    body.walk(velocity)?;
    let jumped = match step % 40 {
        25 => body.try_jump(5.0)? || body.wall_jump(4.0, 2.0)?,
        32 => body.cut_jump(0.5)?,
        _ => false,
    };
    let footing = body.view().footing();
    play.note((jumped, footing));
    Ok(())
}

fn walker(play: &mut Play) -> Result<()> {
    play.add(Body::fixed(brick(0.5, 0.1, 2.0)?).at(xy(-0.5, 0.1)))?;
    play.add(Body::dynamic(cube(0.3)?).at(xy(1.0, 0.3)).mass(0.1))?;
    let lift = Body::kinematic(brick(0.7, 0.1, 2.0)?).at(xy(2.5, -0.2));
    play.add(lift.velocity(xy(0.0, 0.3)).angular_velocity(dim::about_z(0.2)))?;
    play.add(Body::fixed(brick(0.1, 3.0, 3.0)?).at(xy(4.0, 3.0)))?;
    let gait = Gait::default().acceleration(40.0).coyote_time(0.1).wall_slide_speed(1.0);
    let walker = play.add(hero(xy(-2.0, 0.8))?.gait(gait))?;
    play.add(Body::character(brick(0.3, 0.8, 0.3)?).at(xy(-3.5, 0.8)).walk(xy(4.0, 0.0)))?;
    play.steps_with(110, |play, step| walk(play, walker, step))?;
    let (shape, filter) = (cube(0.3)?, Filter::default());
    play.ask(|world| world.move_and_slide(shape.at(xy(-2.0, 0.3)), xy(2.0, -0.1), gait, filter))
}

/// Characters that start in each other, and walk into each other.
fn throng(play: &mut Play) -> Result<()> {
    for _ in 0..10 {
        let at = play.site(0.5).with_y(0.7);
        play.add(hero(at)?.walk(-at.with_y(0.0)))?;
    }
    play.steps(40)
}

fn sensors(play: &mut Play) -> Result<()> {
    for (index, shape) in solids(play, 0.5)?.into_iter().enumerate() {
        let sensor = Collider::new(shape).sensor(true).layers(1 << (index % 2));
        play.add(Body::fixed(sensor).at(xy(index as f32, 1.0)))?;
    }
    for (speed, mask) in [(15.0, u64::MAX), (400.0, 1)] {
        let ball = Body::dynamic(Collider::new(Shape::ball(0.05)?).mask(mask)).gravity_scale(0.0);
        let at = xy(-1.0, 1.0) + play.vector(0.2);
        play.add(ball.at(at).velocity(xy(speed, 0.0)))?;
    }
    let belt = Collider::new(cube(1.0)?).surface_velocity(xy(1.0, 0.0)).carries(true);
    play.add(Body::fixed(belt).at(xy(0.0, 5.0)))?;
    play.add(hero(xy(0.0, 5.0))?.gravity(Gravity::uniform(Vector::ZERO)))?;
    play.steps(50)
}

fn water(play: &mut Play) -> Result<()> {
    let pool = Collider::new(brick(6.0, 1.0, 6.0)?).water(Water::new(2.0).current(xy(0.5, 0.0)));
    play.add(Body::fixed(pool).at(xy(0.0, 1.0)))?;
    heap(play, xy(0.0, 2.2), 1.0, Material::default())?;
    play.add(hero(xy(-4.0, 2.0))?.walk(xy(1.0, 0.5)))?;
    play.steps(40)?;
    play.ask(|world| Ok(world.bodies().map(|body| body.immersion()).collect::<Vec<_>>()))
}

fn planet(play: &mut Play) -> Result<()> {
    let pull = Gravity::toward(Vector::ZERO, 9.0).inverse_square(2.0);
    let field = Collider::new(Shape::ball(8.0)?).gravity_field(pull);
    play.add(Body::fixed(Shape::ball(2.0)?).with(field).at(xy(0.0, 10.0)))?;
    let draught = Gravity::uniform(xy(3.0, 0.0)).additive(true);
    play.add(Body::fixed(Collider::new(cube(1.0)?).gravity_field(draught)).at(xy(3.0, 10.0)))?;
    let orbit = xy(0.0, 3.0) + play.vector(0.5);
    play.add(Body::dynamic(cube(0.2)?).at(xy(3.0, 10.0)).velocity(orbit))?;
    let walker = play.add(hero(xy(0.0, 12.8))?)?;
    play.steps_with(60, |play, step| walk(play, walker, step))?;
    play.ask(|world| world.gravity_at(xy(2.5, 10.5)))
}

fn blast(play: &mut Play) -> Result<()> {
    heap(play, xy(0.0, 1.6), 0.0, Material::default())?;
    let pushed = play.world.explode(Explosion::new(xy(-2.0, 1.0), 5.0, 3.0), Filter::default())?;
    play.note(pushed);
    play.steps(20)
}

fn hills(play: &mut Play) -> Result<()> {
    let ice = Material::default().friction(0.0);
    let field = dim::height_field(play, 17, 0.5)?.with_palette([(1, ice)])?;
    let field = ground(play, field, Vector::splat(-4.0).with_y(1.0))?;
    heap(play, xy(0.0, 3.0), 1.0, Material::default())?;
    let walker = play.add(hero(xy(-3.5, 2.2))?)?;
    play.steps_with(60, |play, step| {
        if step == 40 {
            play.world.set_heights(field, [(dim::sample(8), 0.6)])?;
            play.world
                .set_field_cells(field, [(dim::sample(6), None), (dim::sample(9), Some(1))])?;
        }
        walk(play, walker, step)
    })?;
    super::asking::probe(play, xy(0.0, 1.5))
}

fn voxels(play: &mut Play) -> Result<()> {
    let cells = lattice(12, 1.0).filter(|cell| cell.y < play.number(1.0) - 2.0);
    let cells: Vec<_> = cells.map(|cell| (cell.floor().to_array().map(|x| x as i32), 0)).collect();
    let quarry = ground(play, Shape::voxels(cells, Vector::splat(0.5))?, xy(0.0, 3.0))?;
    heap(play, xy(0.0, 4.0), 1.0, Material::default())?;
    play.steps_with(50, |play, step| {
        let cell: [i32; DIM] = std::array::from_fn(|axis| [step as i32 % 4 - 2, -3, 0][axis]);
        play.world.set_voxels(quarry, [(cell, (step % 3 == 0).then_some(2))])
    })?;
    super::asking::probe(play, xy(0.0, 2.0))
}

fn far(play: &mut Play) -> Result<()> {
    let origin = DVector::splat(3e7 + 0.3);
    play.world.remove(play.floor)?;
    play.world.set_origin(origin)?;
    play.add(Body::fixed(Shape::half_space(xy(0.1, 1.0))?))?;
    heap(play, xy(0.0, 2.0), 2.0, Material::default().restitution(0.3))?;
    let pendulum = play.add(Body::dynamic(cube(0.2)?).at_absolute(origin + 4.0))?;
    play.world.add_joint(dim::hinge(None, pendulum, Vector::splat(4.0) + xy(1.0, 0.0)))?;
    play.steps_with(50, |play, step| match step {
        20 => play.world.set_origin(origin + 0.7).map(drop),
        _ => Ok(()),
    })?;
    super::asking::probe(play, Vector::ZERO)
}
