//! How deep two convex pieces overlap, by separating axes. It reads only what defines a shape, and
//! shares no code with the queries, the narrow phase or the proof.
//!
//! The depth is the least overlap of the two shadows on any axis. So every axis gives an upper
//! bound, and a search that misses the best can fail a sound engine but never pass a faulty one.

use super::Random;
use super::dim::{DIM, DMatrix, DVector, dmatrix, widen};
use super::math::Pose;
use super::shape::{Convex, Core, Shape};

/// A convex piece at a pose.
pub(crate) struct Piece {
    convex: Convex,
    corners: Vec<DVector>,
    turn: DMatrix,
    offset: DVector,
    /// The least and the most of each coordinate.
    bounds: [DVector; 2],
}

impl Piece {
    pub(crate) fn all_of(shape: &Shape, pose: Pose) -> Vec<Self> {
        let piece = |convex: Convex| {
            assert!(!matches!(convex.core, Core::HalfSpace { .. }), "it has no shadow");
            let (corners, turn) = (convex.core.corners().collect(), DMatrix::IDENTITY);
            let mut piece =
                Self { convex, corners, turn, offset: DVector::ZERO, bounds: [DVector::ZERO; 2] };
            piece.put_at(pose);
            piece
        };
        shape.pieces().map(|convex| piece(convex.into_owned())).collect()
    }

    pub(crate) fn put_at(&mut self, pose: Pose) {
        (self.turn, self.offset) = (dmatrix(pose.rotation), widen(pose.position));
        self.bounds = [-1.0, 1.0].map(|sign| {
            DVector::from_array(DVector::AXES.map(|axis| sign * self.reach(sign * axis)))
        });
    }

    /// Whether the boxes of the two overlap.
    pub(crate) fn is_near(&self, other: &Self) -> bool {
        self.bounds[0].cmple(other.bounds[1]).all() && other.bounds[0].cmple(self.bounds[1]).all()
    }

    /// Where its shadow on a unit axis ends.
    fn reach(&self, axis: DVector) -> f64 {
        let local = self.turn.transpose() * axis;
        let core = match &self.convex.core {
            Core::Smooth(smooth) => smooth.support(local).dot(local),
            _ => self.corners.iter().map(|corner| corner.dot(local)).fold(f64::MIN, f64::max),
        };
        core + f64::from(self.convex.radius) + self.offset.dot(axis)
    }

    fn placed_corners(&self) -> Vec<DVector> {
        self.corners.iter().map(|&corner| self.turn * corner + self.offset).collect()
    }

    /// The directions of its edges, among those of other chords.
    fn chords(&self) -> Vec<DVector> {
        if matches!(self.convex.core, Core::Cuboid { .. } | Core::Smooth(_)) {
            return DVector::AXES.map(|axis| self.turn * axis).to_vec();
        }
        let corners = self.placed_corners();
        let from = |end: usize| corners[..end].iter().map(|&start| corners[end] - start).collect();
        (0..corners.len()).flat_map::<Vec<_>, _>(from).collect()
    }
}

/// The guarantee: 0.8 of the inner radius of each piece that is dynamic, and half the sum of both.
pub(crate) fn allowance(pieces: [&Piece; 2], dynamic: [bool; 2]) -> f64 {
    let radii = pieces.map(|piece| f64::from(piece.convex.inner_radius()));
    let own = (0..2).filter(|&side| dynamic[side]).map(|side| 0.8 * radii[side]);
    own.fold(0.5 * (radii[0] + radii[1]), f64::min)
}

/// The depth of two pieces, or minus their distance; or any bound on that which is at most
/// `enough`. `axis` is a first guess, and is left as the best that was found.
pub(crate) fn depth([a, b]: [&Piece; 2], enough: f64, axis: &mut DVector) -> f64 {
    let mut search = Search { pieces: [a, b], enough, least: f64::MAX, axis: *axis };
    let between = b.bounds[0] + b.bounds[1] - a.bounds[0] - a.bounds[1];
    let _ = [*axis, between].into_iter().any(|guess| search.settles(guess))
        || search.try_features()
        || pieces_are_flat([a, b])
        || search.descend();
    *axis = search.axis;
    search.least
}

/// Whether the cores are polytopes, whose features give the best axis exactly.
fn pieces_are_flat(pieces: [&Piece; 2]) -> bool {
    pieces.iter().all(|piece| !piece.corners.is_empty())
}

struct Search<'a> {
    pieces: [&'a Piece; 2],
    enough: f64,
    least: f64,
    axis: DVector,
}

impl Search<'_> {
    /// Tries a line in both directions. Returns whether the search is over.
    fn settles(&mut self, line: DVector) -> bool {
        for axis in line.try_normalize().into_iter().flat_map(|axis| [axis, -axis]) {
            let overlap = self.pieces[0].reach(axis) + self.pieces[1].reach(-axis);
            if overlap < self.least {
                (self.least, self.axis) = (overlap, axis);
            }
        }
        self.least <= self.enough
    }

    /// Tries the normals of faces and of pairs of edges, and the ways from corners to corners and
    /// to edges.
    fn try_features(&mut self) -> bool {
        let chords = self.pieces.map(Piece::chords).concat();
        let [of_a, of_b] = self.pieces.map(Piece::placed_corners);
        let mut ways = of_a.iter().flat_map(|&a| of_b.iter().map(move |&b| b - a));
        chords.iter().enumerate().any(|(count, &chord)| match DIM {
            2 => self.settles(DVector::X * chord.y - DVector::Y * chord.x),
            _ => chords[..count].iter().any(|&other| self.settles(cross(chord, other))),
        }) || ways.any(|way| {
            self.settles(way) || chords.iter().any(|&chord| self.settles(way.reject_from(chord)))
        })
    }

    /// Tries random axes, ever nearer to the best so far. The best for a long edge lies in a narrow
    /// valley square to it, which chance alone does not follow.
    fn descend(&mut self) -> bool {
        let (mut random, chords) = (Random::new(0), self.pieces.map(Piece::chords).concat());
        (0..2000).any(|trial| {
            let spread = 4.0 * 0.5_f64.powi(trial / 100);
            let line = self.axis + widen(random.vector(1.0)) * spread;
            self.settles(line)
                || self.settles(line.reject_from(chords[trial as usize % chords.len()]))
        })
    }
}

fn cross(a: DVector, b: DVector) -> DVector {
    DVector::from_array(std::array::from_fn(|axis| {
        let [next, last] = [1, 2].map(|by| (axis + by) % DIM);
        a[next] * b[last] - a[last] * b[next]
    }))
}

#[test]
fn it_finds_the_depths_that_geometry_gives() {
    use super::dim::{Rotation, integrate_rotation};
    use super::{about_z, assert_near, ball, cube, xy};

    let on_edge = integrate_rotation(Rotation::IDENTITY, about_z(std::f32::consts::FRAC_PI_4));
    let egg = ball(1.0).scaled(super::xyz(0.5, 0.2, 0.3)).unwrap();
    let cases = [
        (cube(0.5), Pose::from(xy(1.2, 0.3)), 0.3),
        (cube(0.5), Pose::new(xy(1.5, 0.2), on_edge), 0.5_f32.sqrt() - 0.5),
        (ball(0.6), xy(1.3, 1.4).into(), 0.1),
        (ball(0.2), xy(1.3, 1.4).into(), -0.3),
        (egg, Pose::new(xy(1.3, 0.1), on_edge), 0.145_f32.sqrt() - 0.3),
    ];
    let mut random = Random::new(1);
    for (shape, pose, expected) in cases {
        let frame = random.pose(3.0);
        let (a, b) = (Piece::all_of(&cube(1.0), frame), Piece::all_of(&shape, frame * pose));
        assert_near(depth([&a[0], &b[0]], f64::MIN, &mut { DVector::X }) as f32, expected, 1e-5);
    }
}
