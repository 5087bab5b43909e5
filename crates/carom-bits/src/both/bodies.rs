//! Scenes of the step: stacks, crowds, shots, materials and edits.

use carom::Result;

use super::dim::{about_z, cage, xy};
use super::engine::*;
use super::play::{Play, Scene, brick, cube, heap, lattice};

pub const SCENES: &[Scene] = &[
    ("dice", |play| column(play, 0.008, &[0.004; 6]).and_then(|()| play.steps(75))),
    ("load", |play| column(play, 0.2, &[1.0, 1.0, 1000.0]).and_then(|()| play.steps(75))),
    ("heap", |play| {
        heap(play, xy(0.0, 2.0), 0.0, Material::default()).and_then(|()| play.steps(75))
    }),
    ("gas", gas),
    ("drum", drum),
    ("shot", shot),
    ("aligned", aligned),
    ("crowd", crowd),
    ("tumbler", tumbler),
    ("materials", materials),
    ("tangle", tangle),
    ("press", |play| press(play, false)),
    ("crusher", |play| press(play, true)),
    ("edits", edits),
    ("frames", frames),
];

fn column(play: &mut Play, half: f32, masses: &[f32]) -> Result<()> {
    for (level, &mass) in masses.iter().enumerate() {
        let at = play.vector(0.04).with_y((2 * level + 1) as f32) * half;
        play.add(Body::dynamic(cube(half)?).at(at).mass(mass))?;
    }
    Ok(())
}

fn gas(play: &mut Play) -> Result<()> {
    play.add(Body::fixed(cage(1.6)?).at(xy(0.0, 2.5)))?;
    heap(play, xy(0.0, 2.5), 40.0, Material::default().restitution(1.0).friction(0.0))?;
    play.steps(20)
}

fn drum(play: &mut Play) -> Result<()> {
    play.add(Body::kinematic(cage(1.6)?).at(xy(0.0, 2.5)).angular_velocity(about_z(2.0)))?;
    heap(play, xy(0.0, 2.5), 0.0, Material::default())?;
    play.steps(50)
}

/// The column is asleep when the shot arrives.
fn shot(play: &mut Play) -> Result<()> {
    column(play, 0.25, &[1.0; 4])?;
    let shot = Body::dynamic(Shape::ball(0.05)?).at(xy(-180.0, 0.8)).velocity(xy(200.0, 0.0));
    play.add(shot.mass(0.2).gravity_scale(0.0))?;
    play.steps(75)
}

/// Upright shapes on a grid, which meet exactly face to face and at the same instants.
fn aligned(play: &mut Play) -> Result<()> {
    let shapes = [cube(0.25)?, Shape::ball(0.25)?, Shape::convex(lattice(2, 0.5))?, cube(0.125)?];
    for (shape, site) in shapes.iter().cycle().zip(lattice(3, 0.5)) {
        let collider = Collider::from(shape).restitution(play.site(0.25).x.abs());
        let body = Body::dynamic(collider).at(site + xy(0.0, 0.75)).velocity(play.site(1.0));
        play.add(body)?;
    }
    play.steps(60)
}

/// Enough bodies to fill the solver's lanes and colours, landing at once.
fn crowd(play: &mut Play) -> Result<()> {
    let shapes = [cube(0.2)?, Shape::ball(0.2)?, cube(0.2)?];
    let side = if super::dim::DIM == 2 { 12 } else { 5 };
    for (shape, site) in shapes.iter().cycle().zip(lattice(side, 0.45)) {
        let at = site + play.vector(0.02) + xy(0.0, 0.25 * side as f32);
        play.add(Body::dynamic(shape).at(at).velocity(xy(0.0, -8.0)))?;
    }
    play.steps(25)
}

fn tumbler(play: &mut Play) -> Result<()> {
    let body = Body::dynamic(brick(0.1, 0.2, 0.4)?).at(xy(0.0, 3.0)).rotation(play.rotation());
    play.add(body.angular_velocity(about_z(20.0)).damping(0.1).angular_damping(0.2))?;
    play.steps(75)
}

fn materials(play: &mut Play) -> Result<()> {
    let tile = brick(1.0, 0.1, 1.0)?;
    let road = Shape::compound([-1.0, 1.0].map(|x| (tile.clone(), xy(x, 0.1).into())))?;
    let belt = Material::default().surface_velocity(xy(2.0, 0.0)).friction_rule(Combine::Max);
    play.add(Body::fixed(Collider::new(road).piece_material(0, belt)))?;
    let ball = Collider::new(Shape::ball(0.1)?).rolling_resistance(0.05).spinning_resistance(0.1);
    let ball = Body::dynamic(ball.restitution(0.8).restitution_rule(Combine::Average));
    let at = play.vector(0.1) + xy(-1.0, 0.6);
    play.add(ball.at(at))?;
    play.add(Body::dynamic(cube(0.1)?).at(xy(-0.3, 0.3)))?;
    let ledge = Collider::new(brick(0.5, 0.05, 0.5)?).one_way(xy(0.0, 1.0));
    play.add(Body::fixed(ledge).at(xy(4.0, 1.0)))?;
    play.add(Body::dynamic(cube(0.1)?).at(xy(4.0, 0.2)).velocity(xy(0.0, 5.0)))?;
    play.steps(75)
}

fn tangle(play: &mut Play) -> Result<()> {
    for _ in 0..20 {
        let at = play.site(0.05) + xy(0.0, 1.0);
        play.add(Body::dynamic(cube(0.2)?).at(at))?;
    }
    play.steps(50)
}

fn press(play: &mut Play, unstoppable: bool) -> Result<()> {
    column(play, 0.25, &[1.0; 2])?;
    let press = Body::kinematic(brick(1.0, 0.1, 1.0)?).at(xy(0.0, 1.5)).velocity(xy(0.0, -1.0));
    play.add(press.unstoppable(unstoppable))?;
    play.steps(75)
}

fn edits(play: &mut Play) -> Result<()> {
    heap(play, xy(0.0, 1.6), 1.0, Material::default())?;
    let ids: Vec<_> = play.world.bodies().skip(1).map(|body| body.id()).collect();
    play.steps_with(50, |play, step| {
        let (push, rotation, world) = (play.vector(0.2), play.rotation(), &mut play.world);
        world.body_mut(ids[0])?.add_force_at(push, push + xy(0.0, 1.0))?;
        match step {
            3 => world.remove(ids[1]),
            6 => world.add(Body::dynamic(cube(0.2)?).at(xy(0.0, 4.0)).ignoring(ids[2])).map(drop),
            9 => world.body_mut(ids[3])?.apply_impulse_at(push, push),
            12 => world.body_mut(ids[4])?.set_pose(Pose::new(xy(0.0, 1.0), rotation)),
            15 => world.body_mut(ids[5])?.set_kind(BodyKind::Kinematic),
            18 => world.body_mut(ids[5])?.steer_to(Pose::new(xy(2.0, 1.0), rotation)),
            21 => world.add_collider(ids[6], Collider::new(cube(0.1)?).at(push)).map(drop),
            24 => world.body_mut(ids[7])?.set_detail(Detail::Sphere),
            27 => world.body_mut(ids[8])?.set_detail(Detail::Box),
            30 => world.body_mut(ids[9])?.set_enabled(false),
            33 => world.set_timestep(1.0 / 90.0),
            36 => world.set_gravity(xy(2.0, -8.0)),
            39 => world.body_mut(ids[9])?.set_enabled(true),
            _ => Ok(()),
        }
    })
}

/// Uneven frames, and a traced step.
fn frames(play: &mut Play) -> Result<()> {
    let ball = Collider::new(Shape::ball(0.1)?).restitution(0.9);
    let ball = play.add(Body::dynamic(ball).at(xy(0.0, 0.5)).velocity(xy(1.0, -60.0)))?;
    let mut trace = Trace::default();
    play.world.step_traced(&mut trace);
    play.hash_step();
    play.note((trace.waypoints(ball).collect::<Vec<_>>(), trace.pose_at(ball, 0.01)));
    for _ in 0..30 {
        let seconds = 0.02 + play.number(0.02);
        play.world.body_mut(ball)?.add_torque(about_z(0.01))?;
        play.world.advance(seconds)?;
        play.hash_step();
        play.ask(|world| Ok(world.moved().map(|body| body.smooth_pose()).collect::<Vec<_>>()))?;
    }
    play.steps(1)
}
