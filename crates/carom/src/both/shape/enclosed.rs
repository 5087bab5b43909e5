//! The solid inside a closed mesh or polyline, however its facets are wound or share their corners.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::math::Aabb;
use super::moments::{Moments, facet_normal};
use crate::base::each::Each;
use crate::base::sort;

/// Corners are joined on a grid of this share of the surface's size: a few roundings of f32, as
/// are left along the seam of a generated sphere. A solid thinner than that has no inside.
const WELD: f64 = 1.0 / (1 << 20) as f64;

/// A share of the size: about the widest crack that a T-junction may leave.
const CRACK: f64 = 2e-5;

/// Wave vectors over the size, and phases, that follow no symmetry of a model.
const WAVES: [([f64; 3], f64); 3] =
    [([2.1, 3.7, -1.3], 0.4), ([-3.1, 1.1, 2.9], 1.9), ([5.3, -2.3, 4.1], 2.7)];

/// What two neighbouring facets share: an edge in 3D, a corner in 2D.
type Ridge = [u32; DIM - 1];

#[derive(Clone, Copy)]
struct Facet {
    /// In rising order.
    corners: [u32; DIM],
    /// 1 if the facet is wound in that order, -1 if against it.
    winding: i32,
}

impl Facet {
    /// `None` if two corners are the same.
    fn new(mut corners: [u32; DIM]) -> Option<Self> {
        let swaps: usize =
            (0..DIM).map(|i| corners[..i].iter().filter(|&&c| c > corners[i]).count()).sum();
        corners.sort_unstable();
        corners.is_sorted_by(|a, b| a < b).then_some(Self { corners, winding: [1, -1][swaps % 2] })
    }

    /// Each ridge with the direction in which this facet passes it.
    fn ridges(self) -> [(Ridge, i32); DIM] {
        std::array::from_fn(|left_out| {
            let ridge = std::array::from_fn(|i| self.corners[i + usize::from(i >= left_out)]);
            (ridge, self.winding * [1, -1][left_out % 2])
        })
    }
}

/// The moments of the solid inside the facets, or `None` if they are open or hold nothing.
pub(super) fn enclosed(facets: &[[Vector; DIM]], bounds: Aabb) -> Option<Moments> {
    let origin = widen(bounds.center());
    let cell = WELD * f64::from((bounds.max - bounds.min).max_element());
    let area = facets.iter().map(|facet| facet_normal(facet.each(widen)).length()).sum::<f64>()
        / (DIM - 1) as f64;
    let (points, facets) = welded(facets, origin, cell);
    let shells = shells(&facets).into_iter().map(|shell| {
        let corners = shell.iter().flat_map(|facet| facet.corners);
        let bounds = Aabb::from_points(corners.map(|corner| narrow(points[corner as usize])));
        Some((inside(&shell, &points)?, bounds))
    });
    // Solids that share a face have no separate shells, and count as they are wound.
    let signed = match shells.collect::<Option<Vec<_>>>() {
        Some(shells) => joined(&shells)?,
        None => inside(&facets, &points)?,
    };
    let thickness = 2.0 * signed.volume.abs() / area;
    (thickness > cell).then(|| (signed * signed.volume.signum()).moved(origin))
}

fn welded(facets: &[[Vector; DIM]], origin: DVector, cell: f64) -> (Vec<DVector>, Vec<Facet>) {
    let (mut points, mut numbers) = (Vec::new(), FxHashMap::default());
    let mut number = |corner: Vector| {
        let key = widen(corner).to_array().each(|x| (x / cell).round() as i64);
        *numbers.entry(key).or_insert_with(|| {
            points.push(widen(corner) - origin);
            points.len() as u32 - 1
        })
    };
    let facets =
        facets.iter().filter_map(|corners| Facet::new(corners.each(&mut number))).collect();
    (points, facets)
}

/// Splits the facets into connected shells, each wound like its first facet. A facet that is
/// given twice, as for drawing both sides, counts once.
fn shells(facets: &[Facet]) -> Vec<Vec<Facet>> {
    let mut facets = facets.to_vec();
    sort::by_key(&mut facets, |facet| facet.corners);
    facets.dedup_by_key(|facet| facet.corners);
    let mut sharing = FxHashMap::<Ridge, SmallVec<[(usize, i32); 2]>>::default();
    for (index, facet) in facets.iter().enumerate() {
        for (ridge, direction) in facet.ridges() {
            sharing.entry(ridge).or_default().push((index, direction));
        }
    }
    let (mut shells, mut reached) = (Vec::new(), vec![false; facets.len()]);
    for first in 0..facets.len() {
        if std::mem::replace(&mut reached[first], true) {
            continue;
        }
        let (mut shell, mut open) = (Vec::new(), vec![facets[first]]);
        while let Some(facet) = open.pop() {
            shell.push(facet);
            for (ridge, direction) in facet.ridges() {
                let pair = sharing.get(&ridge).filter(|sharers| sharers.len() == 2);
                for &(index, other_direction) in pair.into_iter().flatten() {
                    if !std::mem::replace(&mut reached[index], true) {
                        let winding = -facets[index].winding * direction * other_direction;
                        open.push(Facet { winding, ..facets[index] });
                    }
                }
            }
        }
        shells.push(shell);
    }
    shells
}

/// The signed moments inside facets that have no rim.
fn inside(facets: &[Facet], points: &[DVector]) -> Option<Moments> {
    let mut balance = FxHashMap::<Ridge, i32>::default();
    for (ridge, direction) in facets.iter().flat_map(|facet| facet.ridges()) {
        *balance.entry(ridge).or_default() += direction;
    }
    let cone = |facet: &Facet| {
        Moments::cone(facet.corners.each(|corner| points[corner as usize])) * facet.winding.into()
    };
    let mut rim: Vec<_> = balance.into_iter().filter(|own| own.1 != 0).collect();
    sort::by_key(&mut rim, |own| own.0);
    (rim.is_empty() || DIM == 3 && cancels(&rim, points)).then(|| facets.iter().map(cone).sum())
}

/// Whether the edges of a rim run back along each other, as at T-junctions. By Stokes's theorem a
/// field's circulation around them is then zero, and around a hole it goes with the hole's area.
fn cancels(rim: &[(Ridge, i32)], points: &[DVector]) -> bool {
    let size = 2.0 * points.iter().fold(0.0, |most: f64, own| most.max(own.abs().max_element()));
    let edges = || {
        rim.iter().map(|&(ridge, times)| {
            let [from, to] = [0, DIM - 2].each(|end| points[ridge[end] as usize] / size);
            (from.midpoint(to), to - from, f64::from(times))
        })
    };
    let length: f64 = edges().map(|(_, along, _)| along.length()).sum();
    WAVES.into_iter().all(|(wave, phase)| {
        let wave = DVector::from_slice(&wave);
        // The integral of `cos(wave · p + phase) dp` along an edge.
        let integral = |(middle, along, times): (DVector, DVector, f64)| {
            let half = (0.5 * wave.dot(along)).abs().max(f64::EPSILON);
            along * (times * libm::cos(wave.dot(middle) + phase) * libm::sin(half) / half)
        };
        edges().map(integral).sum::<DVector>().length() <= CRACK * length
    })
}

/// Adds up shells. One that lies within the largest and is wound against it is a cavity.
fn joined(shells: &[(Moments, Aabb)]) -> Option<Moments> {
    let (largest, outer) =
        shells.iter().max_by(|(a, _), (b, _)| a.volume.abs().total_cmp(&b.volume.abs()))?;
    let signed = shells.iter().map(|(shell, bounds)| {
        let ruling = if outer.contains(*bounds) { largest } else { shell };
        *shell * ruling.volume.signum()
    });
    Some(signed.sum())
}
