//! `cull`: the bodies that a camera sees, against a plain loop over every box.

use super::ours::{Aabb, Body, Camera, Shape, Vector, World};
use super::random::Random;
use crate::Result;
use crate::harness::{Answer, Bench, Entrant};
use crate::report::Unit;

const BODIES: usize = 100_000;
const FRAMES: usize = 20;

struct Seen(usize);

impl Answer for Seen {
    /// The world's boxes are a little larger, so it sees a few more.
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        let agree = (peer.0..peer.0 + peer.0 / 20).contains(&self.0);
        agree.then(|| vec![("seen", self.0)]).ok_or_else(|| format!("{} seen", self.0).into())
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    for (workload, speed) in [("cull/static", 0.0), ("cull/moving", 1.0)] {
        if bench.wants(workload) {
            race(bench, workload, speed)?;
        }
    }
    Ok(())
}

fn race(bench: &mut Bench, workload: &str, speed: f32) -> Result<()> {
    let (mut world, mut random, shape) = (World::new(), Random::new(9), Shape::cuboid([0.5; 3])?);
    for _ in 0..BODIES {
        let body = if speed > 0.0 { Body::dynamic(&shape) } else { Body::fixed(&shape) };
        world.add(body.at(random.vector(-200.0, 200.0)).velocity(speed * random.direction()))?;
    }
    world.step();
    let boxes: Vec<Aabb> = world.bodies().map(|body| body.bounds()).collect();
    let camera = Camera::new([1600.0, 900.0]).perspective(0.9, 0.1, 180.0)?;
    let camera = camera.looking(Vector::ZERO, [0.3, 0.2, -1.0])?;
    let planes = planes(&camera);

    let (mut bodies, mut indices) = (Vec::new(), Vec::new());
    let carom = Entrant::new("carom", |stopwatch| {
        stopwatch.time(FRAMES, || (0..FRAMES).for_each(|_| world.cull(&camera, &mut bodies)));
        Ok(Seen(bodies.len()))
    });
    let plain = Entrant::new("plain loop", |stopwatch| {
        let is_seen = |&index: &usize| {
            let (center, half) = (boxes[index].center(), boxes[index].half_extents());
            planes.iter().all(|&(out, offset)| out.dot(center) - out.abs().dot(half) <= offset)
        };
        for _ in 0..FRAMES {
            indices.clear();
            stopwatch.time(1, || indices.extend((0..boxes.len()).filter(is_seen)));
        }
        Ok(Seen(indices.len()))
    });
    bench.race(workload, Unit::Microseconds, vec![carom, plain])
}

/// Each side's outward normal and offset.
fn planes(camera: &Camera) -> Vec<(Vector, f32)> {
    let (corners, forward) = (camera.corners(1.0), camera.forward());
    let side = |index: usize| {
        let normal = corners[index].cross(corners[(index + 1) % 4]).normalize();
        (normal * -normal.dot(forward).signum(), 0.0)
    };
    (0..4).map(side).chain([(forward, camera.far()), (-forward, -camera.near())]).collect()
}
