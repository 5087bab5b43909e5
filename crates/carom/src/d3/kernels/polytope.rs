//! A convex polyhedron around the origin that grows one corner at a time.

use arrayvec::ArrayVec;

use super::dim::DVector;
use super::simplex::FACES;
use crate::base::each::Each;

/// Enough to follow a curved surface to well within the tolerance of a query.
const MOST_CORNERS: usize = 160;

struct Face {
    corners: [u8; 3],
    normal: DVector,
    distance: f64,
}

#[derive(Default)]
pub(crate) struct Polytope {
    corners: ArrayVec<DVector, MOST_CORNERS>,
    faces: ArrayVec<Face, { 2 * MOST_CORNERS }>,
}

impl Polytope {
    /// Starts from the four corners of a tetrahedron. It is too large to be built and then moved.
    #[inline(always)]
    pub(crate) fn start(&mut self, corners: &[DVector]) {
        let [a, mut b, mut c, d] = [corners[0], corners[1], corners[2], corners[3]];
        if (b - a).cross(c - a).dot(d - a) < 0.0 {
            (b, c) = (c, b);
        }
        self.corners.extend([a, b, c, d]);
        for face in FACES {
            self.add_face(face.each(|corner| corner as u8));
        }
    }

    /// Returns false if the face has no area or no room.
    #[inline(always)]
    fn add_face(&mut self, corners: [u8; 3]) -> bool {
        let [a, b, c] = corners.each(|corner| self.corners[usize::from(corner)]);
        (b - a).cross(c - a).try_normalize().is_some_and(|normal| {
            self.faces.try_push(Face { corners, normal, distance: normal.dot(a) }).is_ok()
        })
    }

    /// The distance and the outward normal of the face that is nearest to the origin.
    #[inline]
    pub(crate) fn nearest_face(&self) -> (f64, DVector) {
        let nearest = self.faces.iter().reduce(|a, b| if b.distance < a.distance { b } else { a });
        nearest.map_or((0.0, DVector::Y), |face| (face.distance, face.normal))
    }

    /// Adds a support point, in place of the faces that it is more than `flatness` beyond.
    /// Returns false when the polytope can grow no further.
    pub(crate) fn expand(&mut self, point: DVector, flatness: f64) -> bool {
        let apex = self.corners.len() as u8;
        if self.corners.try_push(point).is_err() {
            return false;
        }
        // An edge between two removed faces is met once in each direction; the rest are the rim.
        let mut rim = ArrayVec::<[u8; 2], MOST_CORNERS>::new();
        let mut index = 0;
        while let Some(face) = self.faces.get(index) {
            if face.normal.dot(point) - face.distance <= flatness {
                index += 1;
                continue;
            }
            let [a, b, c] = self.faces.swap_remove(index).corners;
            for [from, to] in [[a, b], [b, c], [c, a]] {
                if let Some(twin) = rim.iter().position(|&edge| edge == [to, from]) {
                    rim.swap_remove(twin);
                } else if rim.try_push([from, to]).is_err() {
                    return false;
                }
            }
        }
        !rim.is_empty() && rim.iter().all(|&[from, to]| self.add_face([from, to, apex]))
    }
}
