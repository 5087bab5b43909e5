//! Polygons from dots.

use carom_sprite::{Image, Tracer};

use crate::art::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const TRIANGLE: [[u32; 2]; 3] = [[1, 1], [8, 2], [3, 7]];
const FROM_CENTER: [[f32; 2]; 3] = [[-3.5, 3.5], [-1.5, -2.5], [3.5, 2.5]];

fn dotted(dots: &[[u32; 2]], ground: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    painted([10, 10], |x, y| if dots.contains(&[x, y]) { RED } else { ground(x, y) })
}

#[test]
fn dots_are_found_on_any_plain_or_clear_background() {
    let grounds: [fn(u32, u32) -> [u8; 4]; 3] =
        [|_, _| [255; 4], |_, _| [0, 0, 0, 255], |x, y| [x as u8, y as u8, 0, 0]];
    for ground in grounds {
        let frame = traced(&Tracer::new().markers(), &dotted(&TRIANGLE, ground));
        assert_eq!(frame.polygons, [FROM_CENTER]);
    }
}

#[test]
fn dots_of_one_colour_are_found_over_the_art() {
    let image = dotted(&TRIANGLE, |x, y| [250, 9 * x as u8, y as u8, 255]);
    assert_eq!(traced(&Tracer::new().marker_color([255, 0, 0]), &image).polygons, [FROM_CENTER]);
}

#[test]
fn a_marker_image_is_followed_instead_of_the_art() {
    let art = sheet(&stencil([10, 10], |_, _| true));
    let marked = art.clone().with_markers(dotted(&TRIANGLE, |_, _| [0; 4])).unwrap();
    assert_eq!(Tracer::new().trace(&marked).unwrap().frames[0].polygons, [FROM_CENTER]);
    let message = art.with_markers(drawn(&["#"])).unwrap_err().to_string();
    assert_eq!(message, "the marker image is 1 by 1 pixels, but the art is 10 by 10");
}

#[test]
fn a_fat_dot_counts_once_at_its_centre() {
    let image = drawn(&["##...#.", "##....#", ".......", "..###.."]);
    let frame = traced(&in_image_space().markers(), &image);
    assert_eq!(frame.polygons, [[[1.0, 1.0], [6.0, 1.0], [3.5, 3.5]]]);
}

#[test]
fn a_warning_names_the_frame_and_the_pixel() {
    let cases: [(&[[u32; 2]], &str); 3] = [
        (
            &[[1, 1], [8, 2], [3, 7], [4, 3]],
            "a dot inside the hull of the others is left out: at pixel (4, 3)",
        ),
        (&[[1, 1], [8, 2]], "fewer than three dots, so no polygon: at pixel (1, 1), (8, 2)"),
        (
            &[[0, 0], [2, 2], [5, 5]],
            "the dots are in line, so no polygon: at pixel (0, 0), (2, 2), (5, 5)",
        ),
    ];
    for (dots, wanted) in cases {
        let colliders =
            Tracer::new().markers().trace(&sheet(&dotted(dots, |_, _| [0; 4]))).unwrap();
        let warnings: Vec<_> = colliders.warnings.iter().map(ToString::to_string).collect();
        assert_eq!(warnings, [format!("frame \"art\": {wanted}")]);
    }
}

#[test]
fn a_budget_drops_the_dot_that_matters_least() {
    let image = dotted(&[[1, 1], [8, 2], [3, 7], [4, 0]], |_, _| [0; 4]);
    assert_eq!(traced(&Tracer::new().markers(), &image).polygons[0].len(), 4);
    assert_eq!(traced(&Tracer::new().markers().max_vertices(3), &image).polygons, [FROM_CENTER]);
}
