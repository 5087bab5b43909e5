//! Scenes of joints, ragdolls and vehicles.

use carom::{BodyId, Result};

use super::dim::{DIM, hinge, xy};
use super::engine::*;
use super::play::{Play, Scene, brick, cube};

pub const SCENES: &[Scene] = &[
    ("bridge", bridge),
    ("joints", joints),
    ("gears", gears),
    ("ragdoll", ragdoll),
    ("vehicle", vehicle),
];

pub fn note_joints(play: &mut Play) -> Result<()> {
    let read = |own: JointRef<'_>| (own.coordinate(), own.speed(), own.force(), own.torque());
    play.ask(|world| Ok(world.joints().map(|own| (read(own), own.error())).collect::<Vec<_>>()))
}

fn block(play: &mut Play, at: Vector) -> Result<BodyId> {
    let velocity = play.vector(1.0);
    play.add(Body::dynamic(cube(0.2)?).at(at).velocity(velocity))
}

/// A loop of links under a heavy load, which a shot then strikes.
fn bridge(play: &mut Play) -> Result<()> {
    let mut last = None;
    for link in 0..8 {
        let x = 0.5 * link as f32;
        let plank = play.add(Body::dynamic(brick(0.24, 0.03, 0.3)?).at(xy(x + 0.25, 2.0)))?;
        play.world.add_joint(hinge(last.replace(plank), plank, xy(x, 2.0)))?;
        if link == 7 {
            play.world.add_joint(hinge(None, plank, xy(x + 0.5, 2.0)).break_force(400.0))?;
        }
    }
    let at = xy(2.0, 2.5) + play.vector(0.1);
    play.add(Body::dynamic(cube(0.2)?).at(at).mass(1.0))?;
    let shot = Body::dynamic(Shape::ball(0.05)?).at(xy(1.2, 100.0)).velocity(xy(0.0, -150.0));
    play.add(shot.mass(0.1))?;
    play.steps(60)?;
    note_joints(play)
}

fn joints(play: &mut Play) -> Result<()> {
    let (spring, up) = (Spring::frequency(2.0, 0.3), xy(0.0, 1.0));
    let makers: [&dyn Fn(BodyId, Vector) -> Joint; 9] = [
        &|body, at| Joint::fixed(None, body, at + up).break_force(0.01),
        &|body, at| hinge(None, body, at + xy(0.5, 0.0)).limits(-0.5, 0.5).friction(0.01),
        &|body, at| hinge(None, body, at + up).motor(Motor::position(1.0, 20.0)),
        &|body, at| Joint::slider(None, body, at, xy(1.0, 1.0)).spring(spring),
        &|body, at| Joint::distance(None, body, at + xy(0.6, 0.6), at),
        &|body, at| Joint::distance(None, body, at + up, at).limits(0.0, 1.3),
        &|body, at| Joint::wheel(None, body, at, up).spring(spring).motor(Motor::speed(5.0, 1.0)),
        &|body, at| Joint::general(None, body, at).dof(Axis::Y, Dof::limited(-0.4, 0.1)),
        &|body, at| Joint::drag(body, at + xy(0.1, 0.1)).target(at + up),
    ];
    for (index, make) in makers.into_iter().enumerate() {
        let at = xy(3.0 * index as f32, 2.0);
        let body = block(play, at)?;
        play.world.add_joint(make(body, at))?;
    }
    let locked = Body::dynamic(cube(0.2)?).at(xy(-3.0, 1.0)).rotation(play.rotation());
    play.add(locked.lock_axes([Axis::X]))?;
    play.steps(60)?;
    note_joints(play)
}

fn gears(play: &mut Play) -> Result<()> {
    let [left, right] = [xy(0.0, 2.0), xy(1.0, 2.0)];
    let [first, second] = [block(play, left)?, block(play, right)?];
    let first = play.world.add_joint(hinge(None, first, left).motor(Motor::speed(3.0, 0.1)))?;
    let second = play.world.add_joint(Joint::slider(None, second, right, xy(1.0, 0.0)))?;
    play.world.add_joint(Joint::gear(first, second, 0.3))?;

    let ends = [xy(4.0, 1.0), xy(5.0, 1.5)];
    let [a, b] = [block(play, ends[0])?, block(play, ends[1])?];
    play.world.add_joint(Joint::pulley(a, b, ends, ends.map(|end| end.with_y(3.0))).ratio(2.0))?;
    play.steps(60)?;
    note_joints(play)
}

fn ragdoll(play: &mut Play) -> Result<()> {
    let figure = Ragdoll::humanoid(1.8).at(xy(0.0, 0.1)).velocity(play.vector(3.0)).mass(70.0);
    let figure = figure.add(&mut play.world)?;
    let upright = figure.pose(&play.world);
    play.add(Body::fixed(brick(0.2, 0.2, 1.0)?).at(xy(0.6, 0.2)))?;
    play.steps_with(60, |play, step| {
        figure.drive(&mut play.world, &upright, if step < 40 { 0.0 } else { 0.5 })
    })?;
    play.ask(|world| Ok(figure.pose(world)))
}

fn vehicle(play: &mut Play) -> Result<()> {
    let chassis = Body::dynamic(brick(1.2, 0.2, 0.6)?).at(xy(0.0, 0.7)).mass(800.0);
    let chassis = play.add(chassis.velocity(xy(4.0, 0.0)))?;
    let wheel = |index: usize| {
        let hub = [[-1.0, 1.0][index % 2], -0.35, [-0.8, 0.8][index / 2]];
        let wheel = Wheel::new(std::array::from_fn(|axis| hub[axis]), 0.35);
        if hub[0] > 0.0 { wheel.steered() } else { wheel.driven().width(0.2) }
    };
    let car = Vehicle::builder(chassis, (0..2 * (DIM - 1)).map(wheel)).add(&mut play.world)?;
    let bump = xy(3.0, -0.4) + play.vector(0.02);
    play.add(Body::fixed(brick(0.2, 0.5, 3.0)?).at(bump))?;
    play.steps_with(60, |play, step| {
        let controls = Controls::default().steer(0.3);
        let controls = if step < 45 { controls.throttle(1.0) } else { controls.brake(1.0) };
        car.drive(&mut play.world, controls)
    })?;
    play.ask(|world| Ok(car.speed(world)))
}
