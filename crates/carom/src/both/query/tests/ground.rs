//! Height fields and voxels answer as their cells would one by one, each made as a plain hull.

use std::collections::BTreeMap;

use super::super::testing::ground::{block, cell, field, index, rows, voxels};
use super::super::testing::xyz;
use super::*;

/// A ground, and each of its pieces as a shape, with a number for its cell.
struct Sample {
    whole: Shape,
    loose: Vec<([i32; DIM], Shape)>,
}

impl Sample {
    /// A rough field with holes, half of whose heights come from edits. It spans several chunks.
    fn heights(random: &mut Random, scale: Vector) -> Self {
        let (cells, size, depth) = (random.0.u32(1..if DIM == 2 { 150 } else { 40 }), 0.3, 1.5);
        let mut heights = vec![vec![0.0; cells as usize + 1]; cells as usize + 1];
        let mut edits = Vec::new();
        heights.iter_mut().flatten().for_each(|height| *height = random.between(0.0, 1.0));
        let whole =
            field(cells, size, |x, z| heights[z as usize][x as usize]).scaled(scale).unwrap();
        for (x, z) in (0..rows(cells + 1)).flat_map(|z| (0..=cells).map(move |x| (x, z))) {
            if random.0.bool() {
                heights[z as usize][x as usize] = random.between(-0.5, 2.0);
                edits.push((index(x, z), heights[z as usize][x as usize]));
            }
        }
        let used = heights[..rows(cells + 1) as usize].iter().flatten();
        let floor = used.copied().fold(f32::MAX, f32::min) - depth;
        let (mut holes, mut loose) = (Vec::new(), Vec::new());
        for (x, z) in (0..rows(cells)).flat_map(|z| (0..cells).map(move |x| (x, z))) {
            if random.0.u8(..8) == 0 {
                holes.push((index(x, z), None));
                continue;
            }
            for steps in &[[(0, 0), (1, 0), (0, 1)], [(1, 1), (1, 0), (0, 1)]][..DIM - 1] {
                let corners = steps[..DIM].iter().flat_map(|&(right, on)| {
                    let (x, z) = (x + right, z + on);
                    [heights[z as usize][x as usize], floor]
                        .map(|y| xyz(x as f32 * size, y, z as f32 * size) * scale)
                });
                loose.push((cell((x + z * cells) as i32, 0, 0), Shape::convex(corners).unwrap()));
            }
        }
        let whole = whole.with_heights(edits).and_then(|it| it.with_field_cells(holes)).unwrap();
        Self { whole: whole.with_field_depth(depth).unwrap(), loose }
    }

    /// Overlapping boxes of cells around the origin, some filled and some dug.
    fn voxels(random: &mut Random, scale: Vector) -> Self {
        let (size, mut filled) = (random.vector_between(0.2, 0.5), BTreeMap::new());
        let mut whole = Shape::voxels([([0; DIM], 0); 0], size).unwrap().scaled(scale).unwrap();
        for round in 0..20 {
            let from = [0; 3].map(|_| random.0.i32(-14..10));
            let cells: Vec<_> = block(from, from.map(|at| at + random.0.i32(1..7))).collect();
            let index = (round % 3 != 2).then(|| random.0.u8(..2));
            filled.extend(cells.iter().map(|&cell| (cell, index)));
            whole = whole.with_voxels(cells.into_iter().map(|cell| (cell, index))).unwrap();
        }
        let filled: BTreeMap<_, _> =
            filled.into_iter().filter_map(|(at, it)| Some((at, it?))).collect();
        assert_eq!(whole.voxel_cells().collect::<BTreeMap<_, _>>(), filled);
        let cube = |&cell: &[i32; DIM]| {
            let corner =
                |bits: usize| std::array::from_fn(|i| (cell[i] + (bits >> i & 1) as i32) as f32);
            (
                cell,
                Shape::convex(
                    (0..1 << DIM).map(|bits| Vector::from_array(corner(bits)) * size * scale),
                )
                .unwrap(),
            )
        };
        Self { whole, loose: filled.keys().map(cube).collect() }
    }

    fn name_of(&self, piece: u32) -> [i32; DIM] {
        self.whole.voxel_of(piece).unwrap_or(cell(piece as i32, 0, 0))
    }
}

fn samples(seed: u64, count: usize, mut check: impl FnMut(&mut Random, Sample)) {
    let mut random = Random::new(seed);
    for round in 0..count {
        let scale = if round % 6 < 2 { Vector::ONE } else { random.stretch() };
        let sample = [Sample::heights, Sample::voxels][round % 2](&mut random, scale);
        check(&mut random, sample);
    }
}

#[test]
fn distances_rays_and_sweeps_match_the_cells_one_by_one() {
    let (limits, mut hits) = (Limits::default(), [0; 4]);
    samples(1, 36, |random, sample| {
        let (pose, bounds) = (random.pose(2.0), sample.whole.local_bounds());
        for round in 0..24 {
            let [from, to] = [1.6, 1.0].map(|reach| {
                pose.to_world(bounds.center() + bounds.half_extents() * random.vector(reach))
            });
            let other =
                if round % 5 == 0 { random.composite_shape() } else { random.convex_shape() };
            let other = other.scaled([0.3; DIM]).unwrap();
            let mover = other.at(Pose::new(from, random.rotation())).velocity(to - from);
            let ask = |shape: &Shape| match (round % 4, shape.at(pose)) {
                (0, own) => {
                    mover.distance(own, limits).unwrap().map(|hit| (hit.distance, hit.piece_b))
                }
                (1, own) => own.sweep(mover, limits).unwrap().map(|hit| (hit.time, hit.piece_a)),
                (2, own) => {
                    own.project_point(from, limits).unwrap().map(|hit| (hit.distance, hit.piece))
                }
                (_, own) => (own.cast_ray(Ray::new(from, to - from), limits).unwrap())
                    .map(|hit| (hit.distance, hit.piece)),
            };
            let each: Vec<_> =
                sample.loose.iter().filter_map(|(at, own)| Some((ask(own)?.0, *at))).collect();
            let least = |name: Option<[i32; DIM]>| {
                let named = each.iter().filter(|own| name.is_none_or(|name| name == own.1));
                named.map(|own| own.0).reduce(f32::min)
            };
            let Some((found, piece)) = ask(&sample.whole) else {
                assert_eq!(least(None), None, "round {round}");
                continue;
            };
            for least in [None, Some(sample.name_of(piece))].map(|name| least(name).unwrap()) {
                // The way out of the whole is no shorter than that of any piece.
                assert!(
                    found < least + 2e-4 && (least < 0.0 || found > least - 2e-4),
                    "{round}: {found} {least}"
                );
            }
            hits[round % 4] += usize::from(found > 0.0);
        }
    });
    assert!(hits.iter().all(|&count| count > 80), "{hits:?}");
}

#[test]
fn overlaps_and_manifolds_name_the_cells_that_touch() {
    let (near, mut pairs, mut manifolds, mut total) =
        (Limits::default().distance(0.05), vec![], vec![], 0);
    samples(2, 24, |random, sample| {
        let bounds = sample.whole.local_bounds();
        for _ in 0..8 {
            let (other, at) =
                (random.polytope(), bounds.center() + bounds.half_extents() * random.vector(1.0));
            let (whole, other) =
                (sample.whole.at(Pose::IDENTITY), other.at(Pose::new(at, random.rotation())));
            whole.touching_pieces(other, near, &mut pairs).unwrap();
            whole.manifolds(other, near, &mut manifolds).unwrap();
            assert_eq!(whole.overlaps(other, near).unwrap(), !pairs.is_empty());
            let mut gaps = BTreeMap::new();
            for (name, own) in &sample.loose {
                let gap = gaps.entry(*name).or_insert(f32::MAX);
                *gap = gap.min(distance(own.at(Pose::IDENTITY), other).distance);
            }
            for (name, gap) in gaps.into_iter().filter(|(_, gap)| (gap - 0.05).abs() > 1e-4) {
                let points = manifolds.iter().filter(|own| sample.name_of(own.piece_a) == name);
                let deepest =
                    points.flat_map(Manifold::points).map(|point| point.distance).reduce(f32::min);
                assert_eq!(pairs.iter().any(|pair| sample.name_of(pair[0]) == name), gap < 0.05);
                assert!(
                    deepest.map_or(gap > 0.05, |deepest| (deepest - gap).abs() < 2e-4),
                    "{deepest:?} {gap}"
                );
            }
            total += pairs.len();
        }
    });
    assert!(total > 500, "{total}");
}

#[test]
fn mass_bounds_and_blocks_are_those_of_the_cells() {
    samples(3, 12, |_, Sample { whole, loose }| {
        let parts =
            Shape::compound(loose.into_iter().map(|(_, own)| (own, Pose::IDENTITY))).unwrap();
        let [found, expected] = [&whole, &parts].map(|own| own.mass_properties(1.0).unwrap());
        assert!(
            (found.mass / expected.mass - 1.0).abs() < 1e-5
                && found.center.distance(expected.center) < 1e-4
        );
        assert!(whole.local_bounds().grown(1e-4).contains(parts.local_bounds()));
        let volume = |piece: &Convex| (2.0 * piece.local_bounds().half_extents()).element_product();
        if whole.voxel_count().is_some() {
            let merged: f32 = whole.merged().pieces().map(|piece| volume(&piece)).sum();
            assert!((merged / expected.mass - 1.0).abs() < 1e-4);
            assert!(parts.local_bounds().grown(1e-4).contains(whole.local_bounds()));
        }
    });
}

#[test]
fn a_ray_exactly_on_a_cell_line_hits_the_surface_with_its_normal() {
    for size in [0.1, 0.25, 0.7, 3.0] {
        for ground in [field(70, size, |_, _| 0.0), voxels(block([0, -2, 0], [70, 0, 70]), size)] {
            for (line, scale) in (0..=70).zip([1.0, -1.0, 0.3].into_iter().cycle()) {
                let ground = ground.scaled(xyz(scale, 1.0, scale)).unwrap();
                let on = line as f32 * (size * scale);
                let is_inner = (1..70).contains(&line);
                for target in [
                    xyz(on, 0.0, on),
                    xyz(on, 0.0, 20.5 * size * scale),
                    xyz(35.0 * size * scale, 0.0, on),
                ] {
                    let slants = [
                        xyz(0.0, 1.0, 0.0),
                        xyz(1.0, 1.0, 0.0),
                        xyz(-2.0, 0.5, 2.0),
                        xyz(0.0, 0.25, 4.0),
                    ];
                    for back in &slants[..if is_inner { 4 } else { 1 }] {
                        let ray = Ray::new(target + *back, -*back);
                        let hit = ground
                            .at(Pose::IDENTITY)
                            .cast_ray(ray, Limits::default())
                            .unwrap()
                            .unwrap();
                        assert!(
                            hit.point.distance(target) < 1e-4 && hit.normal == Vector::Y,
                            "{ray:?} {hit:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_ray_on_the_rim_of_a_hole_hits_and_one_inside_falls_through() {
    let ground = field(8, 0.5, |_, _| 1.0).with_field_cells([(index(3, 3), None)]).unwrap();
    let hits = |x: f32| {
        let ray = Ray::new(xyz(x, 5.0, 1.75), -Vector::Y);
        ground.at(Pose::IDENTITY).cast_ray(ray, Limits::default()).unwrap().is_some()
    };
    assert_eq!(
        [1.5, 1.5_f32.next_up(), 2.0_f32.next_down(), 2.0].map(hits),
        [true, false, false, true]
    );
    assert_eq!(
        [1.2, 1.7, 4.1].map(|x| ground.height_at(xyz(x, 0.0, 1.75))),
        [Some(1.0), None, None]
    );
}

#[test]
fn depth_is_measured_to_the_surface_and_not_to_a_seam() {
    let slope = field(40, 0.25, |x, _| 0.125 * x as f32 - 2.5);
    let normal = xyz(-0.5, 1.0, 0.0).normalize();
    let flat = voxels(block([0, -20, 0], [40, 0, 40]), 0.25);
    for (ground, normal) in [(slope, normal), (flat, Vector::Y)] {
        for (x, depth) in [(5.0, 0.3), (4.9, 1.0), (5.13, 2.0)] {
            let surface = xyz(x, ground.height_at(xyz(x, 0.0, 5.0)).unwrap_or(0.0), 5.0);
            let (ground, at) = (ground.at(Pose::IDENTITY), surface - normal * depth);
            let hit = ground.project_point(at, Limits::default()).unwrap().unwrap();
            assert!(
                (hit.distance + depth).abs() < 1e-4 && hit.point.distance(surface) < 1e-4,
                "{hit:?}"
            );
            let gap = distance(Shape::ball(0.1).unwrap().at(at), ground);
            assert!(
                (gap.distance + depth + 0.1).abs() < 1e-4 && gap.normal.distance(-normal) < 1e-4,
                "{gap:?}"
            );
        }
    }
}

#[test]
fn voxels_far_apart_keep_their_numbers_and_reuse_those_that_are_free() {
    let far = [cell(-8_000_000, 5, 77), cell(3, -4, 0), cell(8_388_607, 8_000_000, -8_388_608)];
    let mut shape = voxels(far.into_iter(), 1.0);
    let number = |shape: &Shape| {
        let ray = Ray::new(xyz(3.5, 9.0, 0.5), -Vector::Y);
        shape.at(Pose::IDENTITY).cast_ray(ray, Limits::default()).unwrap().unwrap().piece
    };
    let (before, count) = (number(&shape), shape.piece_count());
    for step in 0..50 {
        let [old, new] = [step, step + 1].map(|step| cell(-8_000_000 + 1000 * step, 5, 77));
        shape = shape.with_voxels([(old, None), (new, Some(0))]).unwrap();
    }
    assert_eq!(
        (number(&shape), shape.piece_count(), shape.voxel_count()),
        (before, count, Some(3))
    );
    assert_eq!(shape.local_bounds().min.x, -7_950_000.0);
}

#[test]
fn bad_ground_is_refused_by_name() {
    let message = |result: crate::Result<Shape>| result.unwrap_err().to_string();
    let (ground, cube) = (field(4, 1.0, |_, _| 0.0), voxels(block([0; 3], [1; 3]), 1.0));
    assert!(
        message(ground.with_heights([(index(5, 0), 0.0)])).starts_with("`sample` must be at most")
    );
    assert!(message(ground.with_heights([(index(2, 0), f32::NAN)])).contains("but is NaN at"));
    assert!(
        message(ground.with_field_cells([(index(4, 0), None)]))
            .starts_with("`cell` must be at most")
    );
    assert!(message(ground.with_field_depth(0.0)).starts_with("`depth` must be above zero"));
    assert!(message(ground.with_voxels([([0; DIM], None)])).ends_with("is not voxels"));
    assert!(
        message(cube.with_voxels([([1 << 23; DIM], None)])).starts_with("`cells` must be from")
    );
    assert!(message(Shape::voxels([([9_000; DIM], 0)], [1e6; DIM])).contains("within ±1e9"));
    let one =
        |heights: &[f32]| Shape::from_height_rows([heights.to_vec()].into_iter(), Vector::ONE);
    assert!(message(one(&[0.0])).contains("at least 2 samples"));
    assert!(message(one(&[0.0, f32::INFINITY])).contains("must be finite"));
}
