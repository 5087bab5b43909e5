//! Where the shapes of tiles and objects lie.

use carom::glam::Vec2;
use fastrand::Rng;

use super::*;

/// A set whose first tile has these objects as its collision shapes.
fn set(attributes: &str, inside: &str, objects: &str) -> String {
    let tile = format!(r#"<tile id="0"><objectgroup>{objects}</objectgroup></tile>"#);
    format!(r#"<tileset firstgid="1" {attributes}>{inside}{tile}</tileset>"#)
}

const SQUARE: &str = r#"tilewidth="16" tileheight="16""#;
const HOOK: &str = r#"<object><polygon points="0,0 16,0 16,8 12,8 12,4 0,4"/></object>"#;

#[test]
fn a_tiles_shapes_follow_all_eight_flips() {
    let plain = ["####", "...#", "....", "...."].map(str::as_bytes);
    for flips in 0..8_u32 {
        let id = (flips << 29 | 1).to_string();
        let level = read(&map(&(set(SQUARE, "", HOOK) + &layer("a", &[&id]))));
        // The image is transposed first, so a pixel is traced back through that last.
        let source = |x: usize, y: usize| {
            let (x, y) =
                (if flips & 4 > 0 { 3 - x } else { x }, if flips & 2 > 0 { 3 - y } else { y });
            char::from(if flips & 1 > 0 { plain[x][y] } else { plain[y][x] })
        };
        let right: Vec<String> = (0..4).map(|y| (0..4).map(|x| source(x, y)).collect()).collect();
        assert_eq!(picture(&level, [0.0; 2], 4.0, [4, 4]), right, "{flips}");
    }
}

#[test]
fn a_large_tile_stands_on_the_bottom_left_of_its_cell_unless_it_is_fitted() {
    let top = r#"<object width="16" height="16"/>"#;
    let tall = r#"tilewidth="32" tileheight="48""#;
    let shifted = set(tall, r#"<tileoffset x="16" y="0"/>"#, top) + &layer("a", &["1"]);
    assert_eq!(picture(&read(&map(&shifted)), [0.0, -32.0], 16.0, [3, 3]), [".#.", "...", "..."]);
    let turned = set(tall, "", top) + &layer("a", &["2684354561"]);
    assert_eq!(picture(&read(&map(&turned)), [0.0, -32.0], 16.0, [3, 3]), ["...", "..#", "..."]);
    let fitted = set(r#"tilewidth="32" tileheight="32" tilerendersize="grid""#, "", top)
        + &layer("a", &["1"]);
    assert_eq!(picture(&read(&map(&fitted)), [0.0; 2], 8.0, [2, 2]), ["#.", ".."]);
}

#[test]
fn a_tile_object_stretches_flips_and_turns_its_shapes() {
    let object = r#"<objectgroup><object gid="2147483649" width="32" height="16" rotation="90"/></objectgroup>"#;
    let level = read(&map(&(set(SQUARE, "", HOOK) + object)));
    assert_near(bounds(&level, 0), [0.0, 0.0, 16.0, 32.0]);
    assert_eq!(picture(&level, [0.0; 2], 4.0, [4, 4]), ["..##", "..##", "...#", "...#"]);
}

#[test]
fn a_tile_may_mix_sides_and_have_more_pieces_than_a_kind_holds() {
    let comb =
        (0..200).map(|i| format!(r#"<object x="{}" width="0.04" height="8"/>"#, 0.08 * i as f32));
    let ledge = r#"<object y="12" width="16" height="1" type="one way"/>"#;
    let level =
        read(&map(&(set(SQUARE, "", &(comb.collect::<String>() + ledge)) + &layer("a", &["0,1"]))));
    assert!((0..400).all(|i| is_solid(&level, [16.02 + 0.04 * i as f32, 4.0]) == (i % 2 == 0)));
    let world = &level.scene.world;
    assert_near([reach(world, [20.0, 10.0], [0.0, 1.0]).unwrap()], [2.0]);
}

fn slanted(attributes: &str, contents: &str) -> Level {
    read(&format!(
        r#"<map {attributes} tilewidth="64" tileheight="32" height="3">{contents}</map>"#
    ))
}

#[test]
fn cells_and_objects_of_an_isometric_map_lie_on_its_diamonds() {
    let cell = layer("Walls", &["0,0,0", "0,0,1", "0,0,0"]);
    let object = r#"<objectgroup><object x="64" y="32" width="32" height="32"/></objectgroup>"#;
    // A tile set with an isometric grid draws its shapes on the cell at the foot of a tile.
    let grid = r#"<grid orientation="isometric" width="64" height="32"/>"#;
    let tall =
        set(r#"tilewidth="64" tileheight="96""#, grid, r#"<object width="32" height="32"/>"#);
    let mut rng = Rng::with_seed(1);
    for contents in [format!("{SET}{cell}"), object.to_owned(), tall + &cell] {
        let level = slanted(r#"orientation="isometric""#, &contents);
        for _ in 0..300 {
            let [x, y] = [80.0 + 96.0 * rng.f32(), 40.0 + 48.0 * rng.f32()];
            let is_inside = (x - 128.0).abs() / 32.0 + (y - 64.0).abs() / 16.0 < 1.0;
            assert_eq!(is_solid(&level, [x, y]), is_inside, "{x} {y} {contents}");
        }
    }
    let tree = format!(
        r#"{SET}<objectgroup><object gid="1" x="32" y="0" width="20" height="50"/></objectgroup>"#
    );
    assert_near(
        bounds(&slanted(r#"orientation="isometric""#, &tree), 0),
        [118.0, -34.0, 138.0, 16.0],
    );
}

#[test]
fn staggered_and_hexagonal_cells_lie_where_they_are_drawn() {
    let cell = format!("{SET}{}", layer("Walls", &["0,0", "0,1"]));
    for (attributes, middle, half_side) in [
        (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, [128.0, 32.0], 0.0),
        (r#"orientation="staggered" staggeraxis="y" staggerindex="even""#, [96.0, 32.0], 0.0),
        (
            r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="32""#,
            [80.0, 64.0],
            16.0,
        ),
    ] {
        let level = slanted(attributes, &cell);
        let from = |[x, y]: [f32; 2]| {
            reach(&level.scene.world, [middle[0] + x, middle[1] + y], [-1.0, 0.0])
        };
        assert_near(
            [from([99.0, 0.0]).unwrap(), from([99.0, 8.0]).unwrap()],
            [67.0, 83.0 - 0.5 * half_side],
        );
        assert_eq!(from([99.0, 17.0]), None);
    }
}

#[test]
fn ellipses_and_capsules_are_exact_under_any_turn_and_slant() {
    let mut rng = Rng::with_seed(2);
    for case in 0..40 {
        let size = Vec2::new(rng.u8(8..90).into(), rng.u8(8..90).into());
        let (degrees, is_capsule, is_isometric) =
            (f32::from(rng.u16(..360)), case % 2 == 0, case % 4 < 2);
        let (tag, view) = (
            ["ellipse", "capsule"][usize::from(is_capsule)],
            ["orthogonal", "isometric"][usize::from(is_isometric)],
        );
        let object = format!(
            r#"<object width="{}" height="{}" rotation="{degrees}"><{tag}/></object>"#,
            size.x, size.y
        );
        let level = slanted(
            &format!(r#"orientation="{view}""#),
            &format!("<objectgroup>{object}</objectgroup>"),
        );
        let shown = |point: Vec2| {
            let slant = Vec2::new(point.x - point.y, 0.5 * (point.x + point.y));
            let (point, x) = if is_isometric { (slant, 96.0) } else { (point, 0.0) };
            Vec2::from_angle(degrees.to_radians()).rotate(point) + x * Vec2::X
        };
        let radii = if is_capsule { Vec2::splat(0.5 * size.min_element()) } else { 0.5 * size };
        let rim = |step: u16, share: f32| {
            let outward = Vec2::from_angle(f32::from(step).to_radians() / 10.0);
            shown(0.5 * size + share * (radii * outward + (0.5 * size - radii) * outward.signum()))
        };
        for step in (0..3600).step_by(130) {
            assert!(
                is_solid(&level, rim(step, 0.99).into())
                    && !is_solid(&level, rim(step, 1.01).into()),
                "{view} {object}"
            );
        }
        let all = carom::d2::Aabb::from_points((0..3600).map(|step| rim(step, 1.0)));
        assert_near(bounds(&level, 0), [all.min.x, all.min.y, all.max.x, all.max.y]);
    }
}

#[test]
fn a_concave_polygon_is_solid_exactly_inside() {
    let mut rng = Rng::with_seed(3);
    for case in 0..60 {
        let count = rng.u8(4..30);
        let corner =
            |i: u8| Vec2::from_angle(std::f32::consts::TAU * f32::from(i) / f32::from(count));
        let mut corners: Vec<_> =
            (0..count).map(|i| (corner(i) * (30.0 + 70.0 * rng.f32())).round()).collect();
        if case % 2 == 0 {
            corners.reverse();
        }
        // People close a polygon by hand, on its first corner.
        corners.push(corners[0]);
        let points: Vec<_> = corners.iter().map(|it| format!("{},{}", it.x, it.y)).collect();
        let level = read(&map(&format!(
            r#"<objectgroup><object><polygon points="{}"/></object></objectgroup>"#,
            points.join(" ")
        )));
        for _ in 0..100 {
            let point = 200.0 * Vec2::new(rng.f32(), rng.f32()) - 100.0;
            let crossings = corners.array_windows().filter(|&&[a, b]| {
                (a.y > point.y) != (b.y > point.y)
                    && point.x < a.lerp(b, (point.y - a.y) / (b.y - a.y)).x
            });
            assert_eq!(
                is_solid(&level, point.into()),
                crossings.count() % 2 == 1,
                "{points:?} {point}"
            );
        }
    }
}

#[test]
fn a_polygon_that_crosses_itself_keeps_its_edges_and_is_reported() {
    let level = read(&map(
        r#"<objectgroup><object id="5"><polygon points="0,0 40,40 40,0 0,40"/></object></objectgroup>"#,
    ));
    assert!(level.warnings[0].starts_with("object 5 has a polygon"));
    for (from, direction, right) in [
        ([-5.0, 9.0], [1.0, 0.0], 5.0),
        ([45.0, 9.0], [-1.0, 0.0], 5.0),
        ([30.0, 0.0], [0.0, 1.0], 10.0),
    ] {
        assert_near([reach(&level.scene.world, from, direction).unwrap()], [right]);
    }
}
