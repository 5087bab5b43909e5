//! From a frame's pixels to the caller's coordinates.

use carom::glam::DVec2;

use super::figure::Figure;
use super::{Origin, Tracer};
use crate::colliders::{Circle, Frame, NamedBox, Polygon, Winding, YAxis};
use crate::sheet::Region;

pub(super) fn frame(figure: Figure, region: &Region, tracer: &Tracer) -> Frame {
    let center = DVec2::from(region.size.map(f64::from)) / 2.0;
    let origin = match tracer.origin {
        Origin::Center => center,
        Origin::TopLeft => DVec2::ZERO,
        Origin::Pivot => region.pivot.map_or(center, DVec2::from),
        Origin::Point(point) => point.map(f64::from).into(),
    };
    let flipped = tracer.y_axis == YAxis::Up;
    let scale = tracer.scale * DVec2::new(1.0, if flipped { -1.0 } else { 1.0 });
    // Adding zero turns a negative zero into a plain one.
    let place = |point: DVec2| ((point - origin) * scale + 0.0).as_vec2().to_array();
    let offset = DVec2::from(region.offset.map(f64::from));

    let polygon = |points: Vec<DVec2>| {
        let mut polygon: Polygon = points.into_iter().map(|point| place(point + offset)).collect();
        if flipped != (tracer.winding == Winding::Clockwise) {
            polygon.reverse();
        }
        // A fixed start and order let like frames be compared, and keep diffs short.
        let first = (0..polygon.len()).min_by(|&i, &j| order(polygon[i], polygon[j]));
        polygon.rotate_left(first.unwrap_or_default());
        polygon
    };
    let sorted = |polygons: Vec<Vec<DVec2>>| {
        let mut polygons: Vec<_> = polygons.into_iter().map(polygon).collect();
        polygons.sort_by(|a, b| order(a[0], b[0]).then(order(a[1], b[1])));
        polygons
    };
    let boxes = region.slices.iter().map(|slice| {
        let corner = DVec2::from(slice.corner);
        let [a, b] = [corner, corner + DVec2::from(slice.size)].map(place);
        NamedBox {
            name: slice.name.clone(),
            min: [a[0], a[1].min(b[1])],
            max: [b[0], a[1].max(b[1])],
            pivot: slice.pivot.map(|pivot| place(pivot.into())),
        }
    });
    Frame {
        name: region.name.clone(),
        size: region.size,
        origin: origin.as_vec2().to_array(),
        polygons: sorted(figure.polygons),
        outlined: figure.outlined,
        holes: sorted(figure.holes),
        circle: figure.circle.map(|(center, radius)| Circle {
            center: place(center + offset),
            radius: (radius * tracer.scale) as f32,
        }),
        boxes: boxes.collect(),
        pivot: region.pivot.map(|pivot| place(pivot.into())),
        duration_ms: region.duration_ms,
    }
}

fn order(a: [f32; 2], b: [f32; 2]) -> std::cmp::Ordering {
    a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]))
}
