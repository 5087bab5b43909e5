//! Judges the quality of a run from the poses of its bodies, in the same way for every library.

use std::collections::HashSet;

use carom::BodyId;

use super::links::{Link, links};
use super::ours::{Body, BodyKind, BodyRef, Filter, Pose, Ray, Recipe, Shape, Vector, World};
use super::simulation::Simulation;
use crate::Result;

/// Overlaps are measured after every so many steps, since that costs more than a step.
const OVERLAP_INTERVAL: usize = 10;

/// Pairs that start deeper than this, in metres, were spawned in overlap and are not judged.
const SPAWNED_DEPTH: f32 = 0.001;

/// Where a straight line meets a wall, the true path is followed in this many parts, if it is known.
const PATH_PARTS: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Quality {
    /// The dynamic bodies whose middle passed through a fixed or kinematic body, or ended in one.
    pub leaks: usize,
    /// In metres.
    pub deepest_overlap: f32,
    /// Of any joint after any step, in metres.
    pub widest_gap: f32,
    /// The share of the dynamic bodies' time that was held.
    pub held: f64,
    /// How far the kinematic bodies travelled, at a unit from their origins along each axis.
    pub driven: f64,
}

/// A point that lies well inside a dynamic body.
struct Probe {
    body: usize,
    local: Vector,
    layers: u64,
    mask: u64,
}

/// Colliders that move as one: all that are fixed, or those of one kinematic body.
struct Wall {
    body: Option<usize>,
    /// In the wall's own axes. Each is a body, with its mask as user data.
    colliders: World,
    /// Where each probe last was while outside the colliders, and whether it has entered them since.
    tracks: Vec<(Option<Vector>, bool)>,
}

pub struct Referee {
    /// Never stepped: it is posed, and asked for overlaps.
    world: World,
    probes: Vec<Probe>,
    walls: Vec<Wall>,
    links: Vec<Link>,
    /// The pairs that were spawned in overlap, or that a joint keeps from colliding.
    excused: HashSet<[BodyId; 2]>,
    poses: Vec<Pose>,
    leaked: HashSet<usize>,
    steps: usize,
    held_time: f64,
    quality: Quality,
}

impl Referee {
    pub fn new(world: &World) -> Result<Self> {
        let of_kind =
            |kind| world.bodies().enumerate().filter(move |(_, body)| body.kind() == kind);
        let probes: Vec<_> = of_kind(BodyKind::Dynamic).filter_map(Probe::new).collect();
        let fixed = of_kind(BodyKind::Static).map(|(_, body)| body);
        let mut walls = vec![Wall::new(None, fixed, probes.len())?];
        for (index, body) in of_kind(BodyKind::Kinematic) {
            walls.push(Wall::new(Some(index), [body], probes.len())?);
        }
        let poses: Vec<_> = world.bodies().map(|body| body.pose()).collect();
        for wall in &mut walls {
            for (index, probe) in probes.iter().enumerate() {
                wall.follow(index, probe, wall.locate(probe, |body| poses[body]))?;
            }
        }
        let spawned = overlaps(world)?.into_iter().filter(|&(_, depth)| depth > SPAWNED_DEPTH);
        let jointed =
            world.joints().filter(|joint| !joint.settings().collide).filter_map(|joint| {
                let (a, b) = joint.bodies();
                a.map(|a| [a.min(b), a.max(b)])
            });
        Ok(Self {
            world: world.clone(),
            probes,
            walls,
            links: links(world)?,
            excused: spawned.map(|(pair, _)| pair).chain(jointed).collect(),
            poses,
            leaked: HashSet::new(),
            steps: 0,
            held_time: 0.0,
            quality: Quality::default(),
        })
    }

    /// To be called after each traced step.
    pub fn watch(&mut self, simulation: &dyn Simulation) -> Result<()> {
        let poses: Vec<_> = simulation.states().iter().map(|state| state.pose).collect();
        for body in self.walls.iter().filter_map(|wall| wall.body) {
            let travel =
                |axis| poses[body].to_world(axis).distance(self.poses[body].to_world(axis));
            self.quality.driven += f64::from(Vector::AXES.map(travel).iter().sum::<f32>());
        }
        for gap in self.links.iter().map(|link| link.gap(&poses) / self.world.units_per_meter()) {
            // Numbers that have run out of range are as far apart as can be.
            let gap = if gap.is_nan() { f32::INFINITY } else { gap };
            self.quality.widest_gap = self.quality.widest_gap.max(gap);
        }
        self.poses = poses;
        self.find_leaks(simulation)?;
        self.held_time += simulation.held_time();
        self.steps += 1;
        if self.steps.is_multiple_of(OVERLAP_INTERVAL) { self.measure_overlaps() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Quality> {
        self.measure_overlaps()?;
        for wall in &self.walls {
            let buried =
                wall.tracks.iter().enumerate().filter(|(_, track)| track.0.is_some() && track.1);
            self.leaked.extend(buried.map(|(probe, _)| probe));
        }
        let body_time =
            (self.probes.len().max(1) * self.steps) as f64 * f64::from(self.world.timestep());
        Ok(Quality { leaks: self.leaked.len(), held: self.held_time / body_time, ..self.quality })
    }

    fn find_leaks(&mut self, simulation: &dyn Simulation) -> Result<()> {
        for wall in &mut self.walls {
            for (index, probe) in self.probes.iter().enumerate() {
                let (before, end) =
                    (wall.tracks[index], wall.locate(probe, |body| self.poses[body]));
                // A body whose numbers have run out of range is lost too.
                let mut crossed = wall.follow(index, probe, end).unwrap_or(true);
                if crossed && simulation.pose_at(probe.body, 0.0).is_some() {
                    // It may have bounced round a corner within the step.
                    (wall.tracks[index], crossed) = (before, false);
                    for part in 1..=PATH_PARTS {
                        let share = part as f32 / PATH_PARTS as f32;
                        let pose =
                            |body| simulation.pose_at(body, share).unwrap_or(self.poses[body]);
                        crossed |= wall.follow(index, probe, wall.locate(probe, pose))?;
                    }
                }
                self.leaked.extend(crossed.then_some(index));
            }
        }
        Ok(())
    }

    fn measure_overlaps(&mut self) -> Result<()> {
        let moved =
            self.world.bodies().zip(&self.poses).filter(|(body, pose)| body.pose() != **pose);
        for (body, pose) in moved.map(|(body, pose)| (body.id(), *pose)).collect::<Vec<_>>() {
            // A pose that is out of range has been counted as a leak.
            _ = self.world.body_mut(body)?.set_pose(pose);
        }
        for (pair, depth) in overlaps(&self.world)? {
            if !self.excused.contains(&pair) {
                self.quality.deepest_overlap = self.quality.deepest_overlap.max(depth);
            }
        }
        Ok(())
    }
}

/// The pairs that touch and have a dynamic body, with their depths in metres.
fn overlaps(world: &World) -> Result<Vec<([BodyId; 2], f32)>> {
    let mut touching = Vec::new();
    world.touching_pairs(Filter::default(), &mut touching)?;
    let is_dynamic =
        |&id: &BodyId| world.body(id).is_some_and(|body| body.kind() == BodyKind::Dynamic);
    let depths = touching.iter().map(|pair| {
        let (a, b) = (pair.a.body, pair.b.body);
        ([a.min(b), a.max(b)], -pair.separation.distance / world.units_per_meter())
    });
    Ok(depths.filter(|(pair, _)| pair.iter().any(is_dynamic)).collect())
}

impl Probe {
    fn new((index, body): (usize, BodyRef)) -> Option<Self> {
        let collider = body.colliders().find(|collider| !collider.is_sensor())?;
        let settings = collider.settings();
        let local = settings.local_pose.to_world(middle(collider.shape())?);
        Some(Self { body: index, local, layers: collider.layers(), mask: settings.mask })
    }
}

/// The centre of a shape's first convex part. That of the whole may lie outside it.
fn middle(shape: &Shape) -> Option<Vector> {
    match shape.recipe() {
        Recipe::Compound(parts) => Some(parts[0].1.to_world(middle(&parts[0].0)?)),
        Recipe::Altered(core, scale, _) => Some(middle(&core)? * scale),
        _ => {
            Some(shape.mass_properties(1.0).map_or(shape.bounding_sphere().center, |it| it.center))
        }
    }
}

impl Wall {
    fn new<'a>(
        body: Option<usize>,
        bodies: impl IntoIterator<Item = BodyRef<'a>>,
        probes: usize,
    ) -> Result<Self> {
        let mut colliders = World::new();
        for owner in bodies {
            let pose = if body.is_some() { Pose::IDENTITY } else { owner.pose() };
            for collider in owner.colliders() {
                let copy = Body::fixed(collider.description()).user_data(collider.settings().mask);
                colliders.add(copy.at(pose.position).rotation(pose.rotation))?;
            }
        }
        Ok(Self { body, colliders, tracks: vec![(None, false); probes] })
    }

    /// Where a probe is in the wall's axes, given the pose of each body.
    fn locate(&self, probe: &Probe, pose: impl Fn(usize) -> Pose) -> Vector {
        let point = pose(probe.body).to_world(probe.local);
        self.body.map_or(point, |body| pose(body).to_local(point))
    }

    /// Moves a probe on, and tells whether it has come out on another side. One that sinks in and
    /// is pushed back has not.
    fn follow(&mut self, index: usize, probe: &Probe, to: Vector) -> Result<bool> {
        let colliders = &self.colliders;
        let meets =
            |id| colliders.body(id).is_some_and(|body| body.user_data() & probe.layers != 0);
        let filter = Filter::default().mask(probe.mask).only(&meets);
        let (outside, is_inside) = &mut self.tracks[index];
        let mut holders = Vec::new();
        colliders.containing(to, filter, &mut holders)?;
        *is_inside = !holders.is_empty();
        if *is_inside {
            return Ok(false);
        }
        let Some(from) = outside.replace(to).filter(|from| from.distance(to) > 0.0) else {
            return Ok(false);
        };
        Ok(colliders
            .cast_ray(Ray::new(from, to - from), filter.distance(from.distance(to)))?
            .is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::super::ours::Collider;
    use super::super::simulation::{CAROM, Setup, State};
    use super::*;

    /// Heights of a wall and of a ball.
    struct Scripted([f32; 2]);

    impl Simulation for Scripted {
        fn step(&mut self) {}

        fn set_velocity(&mut self, _: usize, _: Vector) -> Result<()> {
            Ok(())
        }

        fn states(&self) -> Vec<State> {
            self.0.map(|y| State { pose: Pose::from(Vector::Y * y), velocity: Vector::ZERO }).into()
        }
    }

    /// A ball of radius 0.5 starts at height 2, over a slab that reaches from -1 to 1.
    fn judge(kind: BodyKind, heights: &[[f32; 2]]) -> Result<Quality> {
        let mut world = World::new();
        world.add(Body::new(kind, Shape::cuboid(Vector::splat(9.0).with_y(1.0))?))?;
        world.add(Body::dynamic(Shape::ball(0.5)?).at(Vector::Y * 2.0))?;
        let mut referee = Referee::new(&world)?;
        heights.iter().try_for_each(|&heights| referee.watch(&Scripted(heights)))?;
        referee.finish()
    }

    #[test]
    fn a_leak_ends_in_or_beyond_a_wall() -> Result<()> {
        let leaks = |ball: &[f32]| {
            let heights: Vec<_> = ball.iter().map(|&y| [0.0, y]).collect();
            judge(BodyKind::Static, &heights).map(|quality| quality.leaks)
        };
        assert_eq!(leaks(&[-2.0])?, 1);
        assert_eq!(leaks(&[0.5, -0.5, -2.0])?, 1);
        assert_eq!(leaks(&[0.5])?, 1);
        assert_eq!(leaks(&[0.5, 1.5])?, 0);
        assert_eq!(judge(BodyKind::Kinematic, &[[4.0, 2.0]])?.leaks, 1);
        assert_eq!(judge(BodyKind::Kinematic, &[[-5.0, -3.0]])?.leaks, 0);
        Ok(())
    }

    #[test]
    fn overlap_is_the_depth_of_the_ball_in_the_slab() -> Result<()> {
        let depth = judge(BodyKind::Static, &[[0.0, 1.25]])?.deepest_overlap;
        assert!((depth - 0.25).abs() < 1e-5, "{depth}");
        Ok(())
    }

    #[test]
    fn a_bounce_round_a_plate_is_no_leak() -> Result<()> {
        let elastic = |shape| Collider::new(shape).friction(0.0).restitution(1.0);
        let mut world = World::new();
        world.add(Body::fixed(elastic(Shape::cuboid(Vector::ONE.with_y(0.01))?)))?;
        world.add(Body::fixed(elastic(Shape::half_space(-Vector::X)?)).at(Vector::X * 4.0))?;
        let shot = Body::dynamic(elastic(Shape::ball(0.05)?)).at(Vector::Y);
        world.add(shot.velocity((Vector::X * 8.0 - Vector::Y * 2.0) * 60.0))?;
        let (mut referee, mut carom) =
            (Referee::new(&world)?, (CAROM.copy)(&world, Setup::Defaults)?);
        carom.step_traced();
        referee.watch(&*carom)?;
        assert!(carom.states()[2].pose.position.distance(-Vector::Y) < 0.2);
        assert_eq!(referee.finish()?.leaks, 0);
        Ok(())
    }
}
