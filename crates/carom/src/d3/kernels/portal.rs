//! A straight sweep of two sharp polytopes, by refining a triangle of their difference that the
//! path goes through. It is portal refinement (Snethen, 2008) along the path, and needs none of
//! GJK's searches for a nearest point.

use super::dim::DVector;
use super::query::difference::{Difference, Vertex};
use super::query::{Landing, Shortcut, Slide};
use super::shape::Core;
use super::simplex::holds_ball;
use crate::base::lanes::{Simd, with_simd};

/// Each stage takes about four. Faces that tie can make it cycle, and are left to GJK.
const MOST_ITERATIONS: usize = 20;

impl Difference<'_> {
    /// The first hit of two sharp pieces.
    #[inline(always)]
    pub(crate) fn quick_hit(&self, slide: Slide) -> Shortcut<Landing> {
        if matches!(self.a.core, Core::Smooth(_)) || matches!(self.b.core, Core::Smooth(_)) {
            return Shortcut::Unsure;
        }
        let (difference, ray) = (self, -slide.velocity);
        with_simd!(simd => Path { simd, difference, slide, ray }.hit()).unwrap_or(Shortcut::Clear)
    }
}

/// The origin, moving along `ray` toward the difference. A method gives `None` once a support
/// plane has the whole path on its outer side.
struct Path<'a, S> {
    simd: S,
    difference: &'a Difference<'a>,
    slide: Slide,
    ray: DVector,
}

impl<S: Simd> Path<'_, S> {
    #[inline(always)]
    fn support(&self, direction: DVector) -> Option<Vertex> {
        let vertex = self.difference.support_with(self.simd, direction);
        let height = vertex.at.dot(direction);
        let separates = (height < 0.0) & (height < self.ray.dot(direction) * self.slide.touch_by);
        (!separates).then_some(vertex)
    }

    #[inline(always)]
    fn hit(&self) -> Option<Shortcut<Landing>> {
        let mut portal = self.first_portal()?;
        let precision = self.difference.precision(portal[0]);
        for _ in 0..MOST_ITERATIONS {
            let [a, b, c] = [portal[0].at, portal[1].at, portal[2].at];
            let outward = (c - a).cross(b - a);
            let vertex = self.support(outward)?;
            let beyond = (vertex.at - a).dot(outward);
            if beyond * beyond.abs() <= precision * precision * outward.length_squared() {
                return Some(self.land(&portal, outward));
            }
            // Of the three triangles from an old edge to the new corner, the path goes through one.
            let side = self.ray.cross(vertex.at);
            let [a, b, c] = [a.dot(side) > 0.0, b.dot(side) > 0.0, c.dot(side) > 0.0];
            portal[usize::from(c & !a) + 2 * usize::from(a & !b)] = vertex;
        }
        Some(Shortcut::Unsure)
    }

    /// Three corners that run counter-clockwise around the line of the path.
    #[inline(always)]
    fn first_portal(&self) -> Option<[Vertex; 3]> {
        let ray = self.ray;
        let first = self.support(-self.difference.frame.offset)?;
        let side = ray.cross(first.at);
        let second = self.support(ray.cross(side))?;
        let mut portal = [second; 3];
        portal[usize::from(second.at.dot(side) < 0.0)] = first;
        for _ in 0..MOST_ITERATIONS {
            let [a, b] = [portal[0].at, portal[1].at];
            portal[2] = self.support(ray.cross(b - a))?;
            let side = ray.cross(portal[2].at);
            let (past_a, past_b) = (a.dot(side) < 0.0, b.dot(side) > 0.0);
            if !(past_a | past_b) {
                break;
            }
            portal[usize::from(past_a)] = portal[2];
        }
        Some(portal)
    }

    /// The touch on a facet of the difference, if it surely goes on to a hit. The facet and the
    /// point opposite it make a tetrahedron inside the difference, and the path must get deep in that.
    #[inline(always)]
    fn land(&self, portal: &[Vertex; 3], outward: DVector) -> Shortcut<Landing> {
        let Slide { touch_by, end, depth, .. } = self.slide;
        let [a, b, c] = [portal[0].at, portal[1].at, portal[2].at];
        let opposite = self.difference.support_with(self.simd, -outward).at;
        let (pace, area) = (-self.ray.dot(outward).recip(), outward.length());
        let time = -a.dot(outward) * pace;
        let sunk = time + 2.0 * depth * area * pace;
        let inside = self.ray * sunk;
        let in_time = 0.0 < time && time <= touch_by && time < sunk && sunk <= end;
        if !(in_time && holds_ball(&[a - inside, b - inside, c - inside, opposite - inside], depth))
        {
            return Shortcut::Unsure;
        }
        let side = self.ray.cross(a) * pace;
        let (at_b, at_c) = (-c.dot(side), b.dot(side));
        let on_a =
            portal[0].on_a * (1.0 - at_b - at_c) + portal[1].on_a * at_b + portal[2].on_a * at_c;
        Shortcut::Found(Landing { time, normal: outward * -area.recip(), on_a })
    }
}
