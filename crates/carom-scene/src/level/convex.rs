//! Cuts a polygon into convex pieces: ear clipping, and then the removal of each diagonal that no
//! corner needs (Hertel and Mehlhorn, 1983).

use carom::glam::DVec2;
use earcut::Earcut;
use foldhash::HashMap;

/// The share by which the triangles' area may differ from the polygon's, through rounding.
const AREA_ERROR: f64 = 1e-6;

/// `None` if the polygon has no inside, or crosses itself so that its triangles do not cover it.
pub(super) fn pieces(corners: &[DVec2]) -> Option<Vec<Vec<DVec2>>> {
    let turn = |[a, b, c]: [usize; 3]| (corners[b] - corners[a]).perp_dot(corners[c] - corners[b]);
    let mut ears: Vec<usize> = Vec::new();
    Earcut::new().earcut(corners.iter().map(DVec2::to_array), &[], &mut ears);
    let ears = ears.as_chunks().0.iter().filter(|&&ear| turn(ear) != 0.0);
    let wound = |&[a, b, c]: &[usize; 3]| if turn([a, b, c]) > 0.0 { [a, b, c] } else { [c, b, a] };
    let triangles: Vec<_> = ears.map(wound).collect();

    let covered: f64 = triangles.iter().copied().map(turn).sum();
    let area: f64 = (2..corners.len()).map(|last| turn([0, last - 1, last])).sum();
    if covered == 0.0 || (covered - area.abs()).abs() > AREA_ERROR * covered {
        return None;
    }

    // Half-edge `e` starts at corner `starts[e]`, and is linked into the ring of its piece.
    let starts = triangles.as_flattened();
    let mut next: Vec<_> = (0..starts.len()).map(|e| e - e % 3 + (e + 1) % 3).collect();
    let mut previous: Vec<_> = (0..starts.len()).map(|e| e - e % 3 + (e + 2) % 3).collect();
    let (mut is_gone, mut unpaired) = (vec![false; starts.len()], HashMap::default());
    for edge in 0..starts.len() {
        let ends = [starts[edge], starts[next[edge]]];
        let Some(twin) = unpaired.remove(&[ends[1], ends[0]]) else {
            unpaired.insert(ends, edge);
            continue;
        };
        let joins = [[previous[edge], next[twin]], [previous[twin], next[edge]]];
        if joins.iter().all(|&[a, b]| turn([a, b, next[b]].map(|e| starts[e])) >= 0.0) {
            joins.into_iter().for_each(|[a, b]| (next[a], previous[b]) = (b, a));
            (is_gone[edge], is_gone[twin]) = (true, true);
        }
    }
    let rings = (0..starts.len()).map(|mut edge| {
        let mut ring = Vec::new();
        while !std::mem::replace(&mut is_gone[edge], true) {
            ring.push(corners[starts[edge]]);
            edge = next[edge];
        }
        ring
    });
    Some(rings.filter(|ring| !ring.is_empty()).collect())
}
