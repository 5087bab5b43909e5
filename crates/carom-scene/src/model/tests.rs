use std::collections::HashSet;

use carom::glam::{Quat, Vec3};

use super::Model;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
const HALVES: [[[f32; 3]; 3]; 2] = [
    [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0]],
    [[-0.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]],
];

fn square() -> Model {
    let vertices = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    Model { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] }
}

fn refusal(bytes: impl Into<Vec<u8>>, extension: &str) -> String {
    Model::parse(bytes.into(), extension).unwrap_err().to_string()
}

fn binary_stl(triangles: &[[[f32; 3]; 3]]) -> Vec<u8> {
    let mut bytes = format!("{:80}", "solid, yet binary").into_bytes();
    bytes.extend((triangles.len() as u32).to_le_bytes());
    for corners in triangles {
        bytes.extend([0; 12]);
        bytes.extend(corners.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

/// One solid for each triangle.
fn text_stl() -> String {
    let solid = |corners: [[f32; 3]; 3]| {
        let corners = corners.map(|[x, y, z]| format!("  vertex {x:e} {y:e} {z:e}\n")).concat();
        format!(
            "solid a facet\nfacet normal 0 0 1\n outer loop\n{corners} endloop\nendfacet\nendsolid\n"
        )
    };
    HALVES.map(solid).concat()
}

#[test]
fn every_way_to_write_an_obj_face_gives_the_same_square() {
    for text in [
        format!("mtllib absent.mtl\n{SQUARE}vt 0 0\nvn 0 0 1\nf 1/1 2//1 3/1/1 4\nl 1 3\n"),
        format!("{SQUARE}f -4 -3 -2 -1\nv 9 9 9\n"),
        format!("{SQUARE}f 1 2 \\\n3\\ \n 4 # done\n"),
        format!("# from C:\\models\\\n{SQUARE}\tf\t1 2 3 4").replace('\n', "\r\n"),
        format!("f 1 2 3 4\n{SQUARE}"),
        format!("{SQUARE}f 1 3\nf 1 2 3 4\nf 2\n"),
        format!("{SQUARE}{SQUARE}f 1 2 3\nf 5 7 8\n"),
        "v 0,0 0 0 1\nv 1,0 0 0 0.5 0.5 0.5\nv +1. 1e0 0\nv -0 1 0\nf 1 2 3 4".to_owned(),
    ] {
        assert_eq!(Model::parse(text.clone().into(), "OBJ"), Ok(square()), "{text}");
    }
    let latin1 = [b"# Mod\xe8le\n", SQUARE.as_bytes(), b"f 1 2 3 4"].concat();
    assert_eq!(Model::parse(latin1, "obj"), Ok(square()));
}

/// Checks the area and winding of the triangles of one face, and that they use all its edges.
fn assert_covers(outline: &[[f32; 2]], area: f32, turn: Quat) {
    let corners: Vec<_> = outline.iter().map(|&[x, y]| turn * Vec3::new(x, y, 0.0)).collect();
    let mut text: String = corners.iter().map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).collect();
    text += "f";
    text.extend((1..=corners.len()).map(|index| format!(" {index}")));
    let model = Model::parse(text.into(), "obj").unwrap();

    let (mut unsigned, mut signed, mut edges) = (0.0, 0.0, HashSet::new());
    let key = |point: Vec3| (point + 0.0).to_array().map(f32::to_bits);
    for triangle in &model.triangles {
        let [a, b, c] = triangle.map(|index| Vec3::from(model.vertices[index as usize]));
        let normal = (b - a).cross(c - a) / 2.0;
        (unsigned, signed) = (unsigned + normal.length(), signed + normal.dot(turn * Vec3::Z));
        edges.extend([[a, b], [b, c], [c, a]].map(|edge| edge.map(key)));
    }
    assert!((unsigned - area).abs() < 1e-4 * area, "{unsigned} for {area}: {outline:?}");
    assert!((signed - area).abs() < 1e-4 * area, "{signed} for {area}: {outline:?}");
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        assert!(edges.contains(&[key(a), key(b)]), "a crack from {a} to {b}: {outline:?}");
    }
}

#[test]
fn concave_faces_keep_their_area_winding_and_edges() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let count = rng.usize(4..120);
        let step = std::f32::consts::TAU / count as f32;
        let radii: Vec<_> = (0..count).map(|_| 0.1 + rng.f32()).collect();
        let corner =
            |i: usize| [(i as f32 * step).cos(), (i as f32 * step).sin()].map(|x| x * radii[i]);
        let area = (0..count).map(|i| radii[i] * radii[(i + 1) % count] * step.sin() / 2.0).sum();
        let turn = Quat::from_array([(); 4].map(|()| rng.f32() - 0.5)).normalize();
        assert_covers(&(0..count).map(corner).collect::<Vec<_>>(), area, turn);
    }
}

#[test]
fn corners_on_a_straight_edge_leave_no_crack() {
    let ell = [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1]];
    let mut outline = ell.map(|corner| corner.map(|x| x as f32));
    for _ in 0..outline.len() {
        outline.rotate_left(1);
        assert_covers(&outline, 4.0, Quat::IDENTITY);
    }
}

#[test]
fn a_hole_joined_to_the_rim_by_a_doubled_edge_stays_open() {
    let frame = [[0, 0], [3, 0], [3, 3], [0, 3], [0, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1]];
    assert_covers(&frame.map(|corner| corner.map(|x| x as f32)), 8.0, Quat::IDENTITY);
}

/// The triangles of one face, as indices into its corners, which must all differ.
fn cut(corners: &[[i32; 3]]) -> Vec<[usize; 3]> {
    let mut text: String = corners.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    text += "f";
    text.extend((1..=corners.len()).map(|index| format!(" {index}")));
    let model = Model::parse(text.into(), "obj").unwrap();
    let corner = |vertex: u32| {
        let point = model.vertices[vertex as usize].map(|x| x as i32);
        corners.iter().position(|&corner| corner == point).unwrap()
    };
    model.triangles.iter().map(|triangle| triangle.map(corner)).collect()
}

#[test]
fn a_face_that_is_not_flat_has_no_hole() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        // On so coarse a lattice, corners often line up and edges often cross.
        let mut corners: Vec<_> = (0..27).map(|at| [at % 3, at / 3 % 3, at / 9]).collect();
        rng.shuffle(&mut corners);
        let count = rng.usize(4..12);
        let triangles = cut(&corners[..count]);
        let edges = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let edges: HashSet<_> = edges.collect();
        let rim: HashSet<_> =
            edges.iter().copied().filter(|&(a, b)| !edges.contains(&(b, a))).collect();
        assert_eq!(triangles.len(), count - 2, "{corners:?}");
        assert_eq!(rim, (0..count).map(|at| (at, (at + 1) % count)).collect(), "{corners:?}");
    }
}

#[test]
fn a_cell_of_terrain_is_covered_from_above_however_steep() {
    let mut rng = fastrand::Rng::with_seed(1);
    for steepest in [2, 20, 2000].repeat(300) {
        let cell = [[0, 0], [0, 1], [1, 1], [1, 0]].map(|[x, z]| [x, rng.i32(0..=steepest), z]);
        let twice_area = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|corner| cell[corner]);
            (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])
        };
        assert_eq!(cut(&cell).iter().map(twice_area).collect::<Vec<_>>(), [1, 1], "{cell:?}");
    }
}

#[test]
fn a_part_keeps_the_name_that_its_modeller_gave() {
    for (statements, name) in [
        ("o Door\ng default", "Door"),
        ("o Door\ng handle\ng", "Door"),
        ("o Door\ng handle", "handle"),
        ("g default\ng pCube1", "pCube1"),
        ("o Wall #2", "Wall #2"),
        ("g C#\t# a remark", "C#"),
    ] {
        let text = format!("{SQUARE}{statements}\nf 1 2 3");
        assert_eq!(&*Model::parse_nodes(text.into(), "obj").unwrap()[0].name, name);
    }
}

#[test]
fn a_bad_obj_is_refused_with_its_line() {
    for (statement, message) in [
        ("f 1 2 5", "line 5: vertex 5 is named, but the file has 4"),
        ("f 0 1 2", "line 5: vertex 0 is named, but vertices count from 1"),
        ("f 1 2 -5", "line 5: vertex -5 is named, but only 4 come before"),
        ("f 1 2 x/1", "line 5: \"x/1\" is not a vertex number"),
        ("f", "line 5: a face must have 1 to 10000 corners"),
        (&format!("f{}", " 1".repeat(10_001)), "line 5: a face must have 1 to 10000 corners"),
        ("v 1 2", "line 5: a vertex needs three coordinates"),
        ("v 1 nan 2", "line 5: \"nan\" is not a finite f32"),
        ("v 1 1e39 2", "line 5: \"1e39\" is not a finite f32"),
        ("l 1 2", "has no triangles"),
    ] {
        assert_eq!(refusal(format!("{SQUARE}{statement}"), "obj"), message);
    }
}

#[test]
fn binary_and_text_stl_weld_to_the_same_square() {
    let padded = [binary_stl(&HALVES), b"\r\n".to_vec()].concat();
    let marked = format!("\u{feff}{}", text_stl());
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shouted = text_stl().to_uppercase().into();
    let block = [binary_stl(&HALVES), vec![0; 328]].concat();
    let spaced = text_stl().replace("endsolid", "end solid").into();
    for bytes in [binary_stl(&HALVES), padded, block, text_stl().into(), wide, shouted, spaced] {
        assert_eq!(Model::parse(bytes, "STL"), Ok(square()));
    }
}

#[test]
fn a_damaged_stl_is_refused() {
    let mut huge = binary_stl(&HALVES);
    huge[80..84].fill(0xff);
    let counts = |stated: u32, held| {
        format!(
            "the header of this binary STL counts {stated} triangles, but the file holds {held}"
        )
    };
    let mut understated = binary_stl(&HALVES);
    understated[80] = 1;
    assert_eq!(refusal(understated, "stl"), counts(1, 2));
    assert_eq!(refusal(huge, "stl"), counts(u32::MAX, 2));
    assert_eq!(refusal(&binary_stl(&HALVES)[..150], "stl"), counts(2, 1));
    assert_eq!(
        refusal(binary_stl(&[[[f32::NAN; 3]; 3]]), "stl"),
        "triangle 1: the point [NaN, NaN, NaN] must be finite and within ±1e9"
    );
    assert_eq!(refusal(binary_stl(&[]), "stl"), "has no triangles");

    let text = text_stl();
    let cut = &text[..text.rfind(" endloop").unwrap()];
    assert_eq!(refusal(cut, "stl"), "line 15: the file ends inside a facet");
    let cut = &text[..text.rfind("endsolid").unwrap()];
    assert_eq!(refusal(cut, "stl"), "line 17: the file ends before `endsolid`");
    let short = text.replacen("vertex", "vortex", 1);
    assert_eq!(refusal(short, "stl"), "line 8: a facet needs 3 vertices, but has 2");
}

#[test]
fn another_format_is_refused_by_name() {
    assert_eq!(
        refusal("", "fbx"),
        "the extension must be one of glb, gltf, obj, stl, but is \"fbx\""
    );
}
