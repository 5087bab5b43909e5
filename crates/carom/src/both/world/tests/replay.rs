//! Follows the traced paths of a step at many instants, and measures every overlap and every joint
//! by brute force.

use rustc_hash::FxHashMap;

use super::super::Trace;
use super::super::joint::JointKind;
use super::super::{BodyRef, JointRef};
use super::dim::DVector;
use super::*;

/// The worst that a run came to.
#[derive(Debug, Default)]
pub(super) struct Record {
    /// The deepest overlap, as a share of its pair's allowance.
    pub(super) depth: f32,
    /// The largest error of a hinge or a ball joint, as a share of its allowance.
    pub(super) gap: f32,
    /// The share of body time that was held.
    pub(super) held: f64,
    pub(super) impacts: u64,
}

/// A solid collider.
struct Solid {
    body: BodyId,
    is_dynamic: bool,
    /// The bodies that it is joined to, or ignores.
    passes: Vec<BodyId>,
    given: Collider,
    pieces: Vec<Piece>,
}

impl Solid {
    fn stops(&self, other: &Self) -> bool {
        self.body != other.body
            && !self.passes.contains(&other.body)
            && (self.is_dynamic || other.is_dynamic)
            && self.given.layers & other.given.mask != 0
            && other.given.layers & self.given.mask != 0
    }
}

/// The best axis so far for each pair of pieces.
type Axes = FxHashMap<[usize; 4], DVector>;

/// Takes `steps` steps, looking at `instants` even times in each and at as many changes of path.
/// It knows nothing of one-way sides, nor of ignored pairs that have no joints.
pub(super) fn replay(world: &mut World, steps: usize, instants: usize) -> Record {
    let (mut record, mut trace, mut axes) = (Record::default(), Trace::default(), Axes::default());
    let movers: Vec<_> =
        world.bodies().filter(|body| is_dynamic(body.kind())).map(|body| body.id()).collect();
    let (mut solids, timestep) = (solids(world), world.timestep());
    for _ in 0..steps {
        let report = world.step_traced(&mut trace);
        record.held += report.held_time() / ((movers.len() * steps) as f64 * f64::from(timestep));
        record.impacts += report.impacts();
        for body in world.bodies() {
            // What is judged must be the way that the body really went.
            let end = trace.pose_at(body.id(), timestep).unwrap_or(body.pose());
            assert_close(end.position, body.position(), 1e-5);
        }
        let turns = movers.iter().flat_map(|&body| trace.waypoints(body)).map(|(time, _)| time);
        let turns: Vec<_> = turns.filter(|&time| 0.0 < time && time < timestep).collect();
        let even = (0..=instants).map(|instant| timestep * instant as f32 / instants as f32);
        for time in even.chain(turns.iter().copied().step_by(turns.len() / instants + 1)) {
            for solid in &mut solids {
                if let Some(pose) = trace.pose_at(solid.body, time) {
                    solid.pieces.iter_mut().for_each(|own| own.put_at(pose * solid.given.pose));
                }
            }
            record.depth = deepest(&solids, record.depth.into(), &mut axes) as f32;
            let pose = |body| trace.pose_at(body, time).unwrap_or(world.body(body).unwrap().pose());
            record.gap = world.joints().map(|own| gap(world, own, pose)).fold(record.gap, f32::max);
        }
    }
    record
}

/// A jointed body passes through those that it is joined to or ignores.
fn passes(body: BodyRef<'_>) -> Vec<BodyId> {
    let ignored = body.ignored().filter(|_| body.joints().next().is_some());
    ignored.chain(body.joints().flat_map(ends)).collect()
}

fn ends(joint: JointRef<'_>) -> impl Iterator<Item = BodyId> + use<> {
    let (a, b) = joint.bodies();
    a.into_iter().chain([b])
}

/// The share of its allowance by which a joint's anchors are apart, or its frames' x axes are
/// further apart than it lets them be.
fn gap(world: &World, joint: JointRef<'_>, pose: impl Fn(BodyId) -> Pose) -> f32 {
    let ((a, b), own) = (joint.bodies(), joint.settings());
    let [on_a, on_b] = [a.map_or(Pose::IDENTITY, &pose) * own.frames[0], pose(b) * own.frames[1]];
    let colliders = ends(joint).flat_map(|body| world.body(body).unwrap().colliders());
    let allowance = colliders.map(|own| 0.25 * own.shape().inner_radius()).fold(0.01, f32::min);
    let [low, high] = joint.description().dofs[DIM].settings().limits;
    let widest = match joint.kind() {
        JointKind::Hinge if DIM == 2 => high.max(-low),
        JointKind::Hinge => 0.0,
        _ => own.swing.unwrap_or(f32::MAX),
    };
    let chord = (on_a.rotation * Vector::X).distance(on_b.rotation * Vector::X);
    let angle = 2.0 * (0.5 * chord).min(1.0).asin();
    (on_a.position.distance(on_b.position) / allowance).max((angle - widest) / 0.02)
}

/// A character counts as dynamic.
fn is_dynamic(kind: BodyKind) -> bool {
    matches!(kind, BodyKind::Dynamic | BodyKind::Character)
}

fn solids(world: &World) -> Vec<Solid> {
    let colliders = world.bodies().flat_map(|body| body.colliders());
    let solids = colliders.filter(|own| !own.is_sensor()).map(|own| Solid {
        body: own.body().id(),
        is_dynamic: is_dynamic(own.body().kind()),
        passes: passes(own.body()),
        given: own.description(),
        pieces: Piece::all_of(&own.state().shape, own.pose()),
    });
    solids.collect()
}

/// The largest share of its allowance that any pair uses, if that is above `worst`.
fn deepest(solids: &[Solid], mut worst: f64, axes: &mut Axes) -> f64 {
    for (i, a) in solids.iter().enumerate() {
        for (j, b) in solids[..i].iter().enumerate().filter(|(_, b)| a.stops(b)) {
            for (k, of_a) in a.pieces.iter().enumerate() {
                for (l, of_b) in b.pieces.iter().enumerate().filter(|(_, own)| of_a.is_near(own)) {
                    let allowance = allowance([of_a, of_b], [a.is_dynamic, b.is_dynamic]);
                    let axis = axes.entry([i, j, k, l]).or_default();
                    worst = worst.max(depth([of_a, of_b], worst * allowance, axis) / allowance);
                }
            }
        }
    }
    worst
}

#[test]
fn a_replay_sees_a_shot_pass_through_a_wall_between_two_steps() {
    let mut world = World::new();
    let wall = world.add(Body::fixed(slab(0.02, 1.0))).unwrap();
    let shot = Body::dynamic(ball(0.1)).at(xy(-1.0, 0.0)).velocity(xy(2.0 / DT, 0.0));
    world.add(shot.ignoring(wall)).unwrap();
    // Half way, the depth is the sum of the radii, which is twice the allowance.
    assert_near(replay(&mut world, 1, 10).depth, 2.0, 1e-4);
}
