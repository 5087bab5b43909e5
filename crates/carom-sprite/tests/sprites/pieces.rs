//! Convex pieces.

use carom::glam::DVec2;
use carom_sprite::{Grid, Sheet, Tracer};

use crate::art::*;

fn assert_valid(pieces: &[Vec<[f32; 2]>], most: usize, seed: u64) {
    for piece in pieces {
        assert!(is_positive_and_convex(piece) && piece.len() <= most, "seed {seed}: {piece:?}");
    }
}

#[test]
fn with_no_tolerance_the_pieces_cover_exactly_the_solid_pixels() {
    for seed in 0..60 {
        let (image, most) = (random(seed), 3 + seed as usize % 7);
        let pieces = traced(&exact().max_vertices(most), &image).polygons;
        assert_valid(&pieces, most, seed);
        let solid = pixels(&image).filter(|&(_, solid)| solid).count();
        assert_eq!(pieces.iter().map(|piece| area(piece)).sum::<f64>(), solid as f64);
        for (center, solid) in pixels(&image).step_by(7) {
            assert_eq!(cover(&pieces, center), i32::from(solid), "seed {seed} at {center}");
        }
    }
}

#[test]
fn pieces_never_overlap_and_are_wrong_only_within_the_tolerance() {
    for seed in 0..90 {
        let (image, tolerance) = (random(seed), [0.5, 1.0, 1.7, 3.0, 9.0][seed as usize % 5]);
        let pieces = traced(&exact().tolerance(tolerance), &image).polygons;
        let truth = traced(&exact().form(carom_sprite::Form::Outline), &image);
        let truth = [truth.polygons, truth.holes].concat();
        assert_valid(&pieces, 8, seed);
        for (center, solid) in pixels(&image).step_by(7) {
            let count = cover(&pieces, center);
            let near = || distance_to_edges(&truth, center) <= f64::from(tolerance) + 1e-9;
            assert!(count == i32::from(solid) || count <= 1 && near(), "seed {seed} at {center}");
        }
    }
}

#[test]
fn box2d_would_keep_every_vertex() {
    for seed in 0..90 {
        let scale = [1.0, 1.0 / 32.0, 0.01][seed as usize / 3 % 3];
        let tracer = if seed % 2 == 0 { Tracer::new() } else { exact().for_box2d() };
        let pieces = traced(&tracer.scale(scale), &random(seed)).polygons;
        assert_valid(&pieces, 8, seed);
        for piece in &pieces {
            let at = |index: usize| DVec2::from(piece[index % piece.len()].map(f64::from));
            for [a, b, c] in (0..piece.len()).map(|i| [i, i + 1, i + 2].map(at)) {
                assert_eq!(points(piece).filter(|point| point.distance(b) < 0.02).count(), 1);
                assert!((b - a).perp_dot((c - a).normalize()) > 0.01, "seed {seed}: {piece:?}");
            }
        }
    }
}

#[test]
fn the_defaults_fit_any_art() {
    for seed in 0..30 {
        let image = random(seed);
        let pieces = traced(&in_image_space(), &image).polygons;
        let (mut both, mut either, mut solid_count) = (0, 0, 0);
        for (center, solid) in pixels(&image) {
            let covered = cover(&pieces, center) + cover(&pieces, center - DVec2::X * 2e-6) > 0;
            both += i32::from(solid && covered);
            either += i32::from(solid || covered);
            solid_count += i32::from(solid);
        }
        let wanted = if solid_count >= 1000 { 92 } else { 85 };
        assert!(100 * both >= wanted * either, "seed {seed}: {both} of {either}");
    }
}

#[test]
fn plain_figures_take_the_fewest_pieces() {
    let figures: [(&[&str], usize); 4] = [
        (&["###", "###"], 1),
        (&["#..", "#..", "###"], 2),
        (&[".#.", "###", ".#."], 3),
        (&["###", "#.#", "###"], 4),
    ];
    for (rows, count) in figures {
        assert_eq!(traced(&exact(), &drawn(rows)).polygons.len(), count, "{rows:?}");
    }
}

#[test]
fn a_figure_gets_the_same_pieces_wherever_it_lies() {
    for seed in 0..20 {
        let image = random(seed);
        let [width, height] = image.size();
        let moved = stencil([width + 70, height + 9], |x, y| {
            x >= 70 && y >= 9 && image.rgba()[4 * ((y - 9) * width + x - 70) as usize + 3] > 0
        });
        let from_corner = in_image_space().origin(carom_sprite::Origin::Point([70.0, 9.0]));
        let [here, there] = [traced(&in_image_space(), &image), traced(&from_corner, &moved)];
        assert_eq!(here.polygons, there.polygons, "seed {seed}");
    }
}

#[test]
fn small_islands_go_and_small_holes_are_filled() {
    let image = drawn(&["####..#", "#.##...", "####.##", "####.##"]);
    let total = |least| -> f64 {
        traced(&exact().min_area(least), &image).polygons.iter().map(|piece| area(piece)).sum()
    };
    assert_eq!([1.0, 2.0, 5.0, 17.0].map(total), [20.0, 20.0, 16.0, 0.0]);
}

#[test]
fn alpha_and_a_key_colour_say_what_is_solid() {
    let image = painted([4, 1], |x, _| {
        [255, 0, if x == 3 { 255 } else { 0 }, [0, 127, 128, 255][x as usize]]
    });
    let total = |tracer: Tracer| area(&traced(&tracer, &image).polygons[0]);
    assert_eq!([exact(), exact().alpha(1), exact().key([255, 0, 255])].map(total), [2.0, 3.0, 1.0]);
}

#[test]
fn art_that_is_all_faint_suggests_a_lower_alpha() {
    let colliders = Tracer::new().trace(&sheet(&painted([4, 4], |_, _| [0, 0, 0, 90]))).unwrap();
    assert!(colliders.warnings[0].message.contains("the highest is 90, so try a lower --alpha"));
}

#[test]
fn a_grid_keeps_empty_cells_and_drops_partial_ones() {
    let image = drawn(&["########", "###...##", "###...##", "########"]);
    let sheet = Sheet::grid(image, Grid::new([2, 2]).margin(1).spacing(1)).unwrap();
    let frames = exact().trace(&sheet).unwrap().frames;
    let found: Vec<_> = frames.iter().map(|frame| (&*frame.name, frame.polygons.len())).collect();
    assert_eq!(found, [("0", 1), ("1", 0)]);
}

#[test]
fn a_margin_may_be_missing_after_the_last_cell_but_is_never_a_cell() {
    for (side, margin, spacing, cells) in [(9, 1, 1, 3), (10, 1, 1, 3), (8, 1, 1, 2), (14, 4, 0, 3)]
    {
        let grid = Grid::new([2, 2]).margin(margin).spacing(spacing);
        let sheet = Sheet::grid(stencil([side; 2], |_, _| true), grid).unwrap();
        assert_eq!(sheet.frame_count(), cells * cells, "{side} pixels");
    }
}

#[test]
fn an_outline_beyond_the_limit_names_its_frame() {
    let checkers = stencil([400, 400], |x, y| (x + y) % 2 == 0);
    let message = Tracer::new().trace(&sheet(&checkers)).unwrap_err().to_string();
    assert!(message.starts_with("frame \"art\": its outline has more corners"), "{message}");
}

#[test]
fn a_sheet_of_noise_is_refused_before_it_is_traced() {
    // Each solid pixel has four corners of its own, so this is one row beyond the limit.
    let checkers = stencil([1024, 1025], |x, y| (x + y) % 2 == 0);
    let sheet = Sheet::grid(checkers, Grid::new([64, 25])).unwrap();
    let outcome = Tracer::new().trace_with_progress(&sheet, || panic!("a frame was traced"));
    assert!(outcome.unwrap_err().to_string().ends_with("more corners than the limit of 2097152"));
}
