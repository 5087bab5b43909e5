//! `broad/*`: bring an index up to date with moving boxes, and list the pairs that one is part of.

use super::DIM;
use super::ours::{Aabb, Bvh, SpatialHash, Vector};
#[cfg(feature = "peers")]
use super::parry::bounding_volume::Aabb as PeerAabb;
#[cfg(feature = "peers")]
use super::parry::partitioning::{Bvh as PeerBvh, BvhBuildStrategy, BvhWorkspace};
use super::random::Random;
use crate::Result;
use crate::harness::{Answer, Bench, Entrant, Stopwatch};
use crate::report::Unit;

/// The frames of a round. They are so few that a refitted tree stays nearly as good as new.
const FRAMES: usize = 8;

/// How far a box moves in a frame, as a share of its half extents.
const STRIDE: f32 = 0.1;

/// How many others each box overlaps in the even scenes.
const OVERLAPS: f32 = 1.5;

pub fn run(bench: &mut Bench) -> Result<()> {
    let scenes: [(_, fn() -> Scene); 3] = [
        ("10k", || Scene::even(10_000)),
        ("100k", || Scene::even(100_000)),
        ("mixed", Scene::mixed),
    ];
    for (name, scene) in scenes {
        let workload = format!("broad/{DIM}d/{name}");
        if bench.wants(&workload) {
            let scene = scene();
            let entrants = [
                Some(carom(&scene)?),
                #[cfg(feature = "peers")]
                Some(parry_with_two_trees(&scene)),
                #[cfg(feature = "peers")]
                (!scene.fixed.is_empty()).then(|| parry_with_one_tree(&scene)),
            ];
            bench.race(&workload, Unit::Milliseconds, entrants.into_iter().flatten().collect())?;
        }
    }
    Ok(())
}

/// The items are the moving boxes and then the fixed ones.
struct Scene {
    frames: Vec<Vec<Aabb>>,
    fixed: Vec<Aabb>,
}

impl Scene {
    fn even(count: usize) -> Self {
        let mut random = Random::new(1);
        let side = 2.0 * (count as f32 / OVERLAPS).powf(1.0 / DIM as f32);
        let place = |_| Aabb::around(random.vector(0.0, side), random.vector(0.4, 0.6));
        Self::new((0..count).map(place).collect(), Vec::new())
    }

    /// Sizes spread over 1:100, with as much area in each octave, in 50 clusters far apart.
    fn mixed() -> Self {
        let mut random = Random::new(2);
        let cluster_radius = if DIM == 2 { 130.0 } else { 50.0 };
        let clusters: Vec<_> =
            (0..50).map(|_| random.vector(-20.0, 20.0) * cluster_radius).collect();
        let place = |index: usize| {
            let offset = (0..3).map(|_| random.vector(-0.5, 0.5)).sum::<Vector>() * cluster_radius;
            let size = random.between(1e-4, 1.0).powf(-0.5);
            Aabb::around(clusters[index % clusters.len()] + offset, random.vector(0.4, 0.6) * size)
        };
        let mut moving: Vec<_> = (0..100_000).map(place).collect();
        let fixed = moving.split_off(20_000);
        Self::new(moving, fixed)
    }

    fn new(moving: Vec<Aabb>, fixed: Vec<Aabb>) -> Self {
        let mut random = Random::new(3);
        let strides: Vec<_> = moving.iter().map(|_| random.direction() * STRIDE).collect();
        let frame = |frame: usize| {
            let moved = |(start, stride): (&Aabb, &Vector)| {
                let half_extents = start.half_extents();
                Aabb::around(start.center() + stride * half_extents * frame as f32, half_extents)
            };
            moving.iter().zip(&strides).map(moved).collect()
        };
        Self { frames: (0..FRAMES).map(frame).collect(), fixed }
    }

    fn first_fixed(&self) -> u32 {
        self.frames[0].len() as u32
    }
}

/// The sorted pairs of each frame.
struct Pairs(Vec<Vec<[u32; 2]>>);

impl Answer for Pairs {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        match self.0.iter().zip(&peer.0).find(|(ours, theirs)| ours != theirs) {
            Some((ours, theirs)) => {
                Err(format!("{} pairs and {}", ours.len(), theirs.len()).into())
            }
            None => Ok(vec![("pairs", self.0[0].len())]),
        }
    }
}

fn play<B>(
    stopwatch: &mut Stopwatch,
    frames: &[Vec<B>],
    mut update: impl FnMut(&[B], &mut Vec<[u32; 2]>) -> Result<()>,
) -> Result<Pairs> {
    let (mut all, mut pairs) = (Vec::new(), Vec::new());
    // An untimed frame gives every entrant warm caches and room for its pairs.
    update(&frames[1], &mut pairs)?;
    for frame in frames {
        pairs.clear();
        stopwatch.time(1, || update(frame, &mut pairs))?;
        all.push(pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect::<Vec<_>>());
    }
    all.iter_mut().for_each(|pairs| pairs.sort_unstable());
    Ok(Pairs(all))
}

fn carom(scene: &Scene) -> Result<Entrant<'_, Pairs>> {
    let (fixed, mut moving) = (Bvh::new(&scene.fixed)?, SpatialHash::default());
    let mut touched = Vec::new();
    Ok(Entrant::new("carom", move |stopwatch| {
        play(stopwatch, &scene.frames, |boxes, pairs| {
            moving.rebuild(boxes)?;
            moving.pairs(pairs);
            if !scene.fixed.is_empty() {
                for (bounds, item) in boxes.iter().zip(0..) {
                    fixed.overlapping(*bounds, &mut touched)?;
                    pairs.extend(touched.iter().map(|other| [item, scene.first_fixed() + other]));
                }
            }
            Ok(())
        })
    }))
}

#[cfg(feature = "peers")]
fn for_parry(boxes: &[Aabb]) -> Vec<PeerAabb> {
    let convert = |b: &Aabb| PeerAabb::new(b.min.to_array().into(), b.max.to_array().into());
    boxes.iter().map(convert).collect()
}

#[cfg(feature = "peers")]
fn refit(tree: &mut PeerBvh, workspace: &mut BvhWorkspace, boxes: &[PeerAabb], margin: f32) {
    for (bounds, item) in boxes.iter().zip(0..) {
        tree.insert_or_update_partially(*bounds, item, margin);
    }
    tree.refit(workspace);
}

#[cfg(feature = "peers")]
fn parry_with_two_trees(scene: &Scene) -> Entrant<'_, Pairs> {
    let frames: Vec<_> = scene.frames.iter().map(|boxes| for_parry(boxes)).collect();
    let fixed = PeerBvh::from_leaves(BvhBuildStrategy::Binned, &for_parry(&scene.fixed));
    let mut moving = PeerBvh::from_leaves(BvhBuildStrategy::Binned, &frames[FRAMES / 2]);
    let mut workspace = BvhWorkspace::default();
    Entrant::new("parry", move |stopwatch| {
        play(stopwatch, &frames, |boxes, pairs| {
            refit(&mut moving, &mut workspace, boxes, 0.0);
            moving
                .traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| pairs.push([a, b]));
            let across = moving.leaf_pairs(&fixed, |a, b| a.intersects(b));
            pairs.extend(across.map(|(item, other)| [item, scene.first_fixed() + other]));
            Ok(())
        })
    })
}

/// As rapier uses it: one tree, which skips the pairs in which neither box has changed.
#[cfg(feature = "peers")]
fn parry_with_one_tree(scene: &Scene) -> Entrant<'_, Pairs> {
    let frames: Vec<_> = scene.frames.iter().map(|boxes| for_parry(boxes)).collect();
    let all = [frames[FRAMES / 2].clone(), for_parry(&scene.fixed)].concat();
    let mut tree = PeerBvh::from_leaves(BvhBuildStrategy::Binned, &all);
    let mut workspace = BvhWorkspace::default();
    Entrant::new("parry", move |stopwatch| {
        play(stopwatch, &frames, |boxes, pairs| {
            // Only with a margin above zero does parry note which boxes have changed.
            refit(&mut tree, &mut workspace, boxes, f32::MIN_POSITIVE);
            tree.traverse_bvtt_single_tree::<true>(&mut workspace, &mut |a, b| pairs.push([a, b]));
            Ok(())
        })
    })
}
