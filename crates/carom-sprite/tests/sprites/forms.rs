//! Outlines, hulls, boxes and circles.

use carom::glam::DVec2;
use carom_sprite::{Form, Frame, Origin, Tracer, Winding, YAxis};

use crate::art::*;

fn assert_nothing_crosses(frame: &Frame, seed: u64) {
    let all: Vec<_> = frame.polygons.iter().chain(&frame.holes).flat_map(|p| edges(p)).collect();
    let side = |(a, b): (DVec2, DVec2), p: DVec2| (b - a).perp_dot(p - a);
    for (index, &e) in all.iter().enumerate() {
        for &f in &all[..index] {
            let crosses = side(e, f.0) * side(e, f.1) < 0.0 && side(f, e.0) * side(f, e.1) < 0.0;
            assert!(!crosses && e.0 != f.0, "seed {seed}: {e:?} meets {f:?}");
        }
    }
}

#[test]
fn simplified_outlines_never_cross_and_holes_stay_inside() {
    for seed in 0..45 {
        let (image, tolerance) = (random(seed), [0.8, 2.0, 5.0, 40.0][seed as usize % 4]);
        let frame = traced(&exact().form(Form::Outline).tolerance(tolerance), &image);
        assert_nothing_crosses(&frame, seed);
        let rings = [frame.polygons, frame.holes].concat();
        for (center, _) in pixels(&image).step_by(7) {
            assert!(matches!(cover(&rings, center), 0 | 1), "seed {seed} at {center}");
        }
    }
}

#[test]
fn outlines_keep_to_a_budget_without_crossing() {
    for seed in 0..45 {
        let (budget, tolerance) = (3 + seed as usize % 10, (seed % 2) as f32);
        let tracer = exact().form(Form::Outline).tolerance(tolerance).max_vertices(budget);
        let frame = traced(&tracer, &random(seed));
        assert_nothing_crosses(&frame, seed);
        assert!(frame.polygons.iter().chain(&frame.holes).all(|p| (3..=budget).contains(&p.len())));
    }
}

#[test]
fn a_hull_holds_every_pixel_whatever_its_budget() {
    let square = drawn(&["##", "##"]);
    for (seed, image) in (0..40).map(random).enumerate().chain([(0, square)]) {
        let budget = 3 + seed % 8;
        let tracer = in_image_space().form(Form::Hull).min_area(0.0).max_vertices(budget);
        let hulls = traced(&tracer, &image).polygons;
        assert!(hulls.iter().all(|hull| hull.len() <= budget && is_positive_and_convex(hull)));
        for (center, _) in pixels(&image).filter(|&(_, solid)| solid) {
            for corner in [DVec2::ONE, -DVec2::ONE, DVec2::ONE.perp(), -DVec2::ONE.perp()] {
                assert_eq!(cover(&hulls, center + 0.499 * corner), 1, "seed {seed} at {center}");
            }
        }
    }
}

#[test]
fn a_hull_stays_within_its_tolerance() {
    for seed in 0..30 {
        let hull =
            |tolerance| traced(&exact().form(Form::Hull).tolerance(tolerance), &random(seed));
        let (tight, loose) = (hull(0.0).polygons, hull(2.0).polygons);
        assert!(points(&loose.concat()).all(|point| distance_to_edges(&tight, point) < 2.0001));
    }
}

#[test]
fn a_circle_passes_through_the_corners_of_a_rectangle() {
    let image = stencil([10, 10], |x, y| x < 6 && y < 8);
    let circle = traced(&Tracer::new().form(Form::Circle).scale(2.0), &image).circle.unwrap();
    assert_eq!((circle.center, circle.radius), ([-4.0, 2.0], 10.0));
}

#[test]
fn winding_is_that_of_the_numbers_as_written() {
    let image = drawn(&["....", ".##."]);
    for y_axis in [YAxis::Up, YAxis::Down] {
        for (winding, wanted) in [(Winding::CounterClockwise, 0.5), (Winding::Clockwise, -0.5)] {
            let tracer = Tracer::new().form(Form::Box).y_axis(y_axis).winding(winding).scale(0.5);
            let polygon = &traced(&tracer.origin(Origin::TopLeft), &image).polygons[0];
            assert_eq!(area(polygon), wanted);
            assert_eq!(polygon[0], [0.5, if y_axis == YAxis::Up { -1.0 } else { 0.5 }]);
        }
    }
}

#[test]
fn options_out_of_range_are_refused_by_name() {
    let bad = [
        (Tracer::new().tolerance(f32::NAN), "tolerance"),
        (Tracer::new().min_area(-1.0), "least area"),
        (Tracer::new().scale(0.0), "scale"),
        (Tracer::new().max_vertices(2), "vertices"),
        (Tracer::new().max_vertices(9).for_box2d(), "Box2D"),
        (Tracer::new().origin(Origin::Point([f32::INFINITY, 0.0])), "origin"),
    ];
    for (tracer, word) in bad {
        assert!(tracer.trace(&sheet(&drawn(&["#"]))).unwrap_err().to_string().contains(word));
    }
}
