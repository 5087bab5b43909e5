use super::super::dim::{SPIN_DIM, spin_from_array, spin_to_array};
use super::super::moments::{facet_normal, outer};
use super::super::smooth::directions;
use super::super::{Core, MassProperties, rounding};
use super::*;

fn assert_alike(found: MassProperties, expected: MassProperties, share: f32) {
    // The action on a unit spin about each axis reads an inertia in either dimension.
    let entries = |mass: MassProperties| -> Vec<f32> {
        let units = (0..SPIN_DIM).map(|i| std::array::from_fn(|j| f32::from(i == j)));
        units.flat_map(|unit| spin_to_array(mass.inertia * spin_from_array(unit))).collect()
    };
    let largest = entries(expected).into_iter().fold(0.0, f32::max);
    let alike = (found.mass - expected.mass).abs() <= share * expected.mass
        && found.center.distance(expected.center) <= share * (largest / expected.mass).sqrt()
        && entries(found)
            .iter()
            .zip(entries(expected))
            .all(|(a, b)| (a - b).abs() <= 2.0 * share * largest);
    assert!(alike, "found {found:?}, expected {expected:?}");
}

fn weigh(shape: &Shape) -> MassProperties {
    shape.mass_properties(1.0).unwrap()
}

/// The hull of many points on the surface of a convex shape.
fn inscribed(shape: &Shape) -> Shape {
    let steps = if DIM == 2 { 400 } else { 48 };
    Shape::convex(directions(steps).map(|d| narrow(support(&shape.piece(0), d)))).unwrap()
}

/// Sums over the cells of a grid whose centres are inside.
fn integrated(shape: &Shape, inside: impl Fn(DVector) -> bool) -> MassProperties {
    let side: usize = if DIM == 2 { 700 } else { 160 };
    let bounds = shape.local_bounds();
    let cell = widen(bounds.max - bounds.min) / side as f64;
    let centers = (0..side.pow(DIM as u32)).map(|index| {
        let at = std::array::from_fn(|axis| (index / side.pow(axis as u32) % side) as f64 + 0.5);
        widen(bounds.min) + cell * DVector::from_array(at)
    });
    let cells: Vec<_> = centers.filter(|&center| inside(center)).collect();
    let center = cells.iter().sum::<DVector>() / cells.len() as f64;
    let second = cells.iter().fold(DMatrix::ZERO, |sum, p| sum + outer(p - center, p - center));
    let mass = (cell.element_product() * cells.len() as f64) as f32;
    let inertia = rounding::inertia(second * cell.element_product());
    MassProperties { mass, center: narrow(center), inertia }
}

fn facets_of(shape: &Shape) -> Vec<[Vector; DIM]> {
    let Core::Hull(hull) = &shape.piece(0).core else { panic!("no hull") };
    (0..hull.normals.len()).flat_map(|face| hull.facets(face)).map(|f| f.map(narrow)).collect()
}

#[test]
fn a_hull_weighs_what_its_cells_add_up_to() {
    let mut random = Random::new(1);
    for count in [9, 14, 30] {
        let shape = Shape::convex(points(&mut random, count)).unwrap();
        let normals = facets_of(&shape).into_iter().map(|f| facet_normal(f.map(widen)));
        let planes: Vec<_> = normals.map(|normal| (normal, height(&shape, normal))).collect();
        let inside = |point: DVector| planes.iter().all(|(normal, top)| point.dot(*normal) <= *top);
        assert_alike(weigh(&shape), integrated(&shape, inside), 1e-3);
    }
}

#[test]
fn every_solid_weighs_what_a_fine_hull_of_its_surface_does() {
    let mut random = Random::new(2);
    for shape in solids(&mut random) {
        let fine = inscribed(&shape);
        assert_alike(weigh(&shape), weigh(&fine), 2e-3);
        let [shape, fine] = [shape, fine].map(|shape| sheared(&mut Random::new(7), &shape).0);
        assert_alike(weigh(&shape), weigh(&fine), 2e-3);
    }
}

#[test]
fn a_rounded_smooth_core_is_weighed_to_one_percent() {
    let mut random = Random::new(3);
    for shape in solids(&mut random) {
        let shape = shape.scaled(stretch(&mut random)).unwrap().rounded(0.2).unwrap();
        assert_alike(weigh(&shape), weigh(&inscribed(&shape)), 1e-2);
    }
}

#[test]
fn a_compound_weighs_what_its_parts_make_up() {
    let half = Shape::cuboid(Vector::ONE.with_x(0.5)).unwrap();
    let halves = [-0.5, 0.5].map(|x| (half.clone(), Pose::from(Vector::X * x)));
    let whole = weigh(&Shape::cuboid(Vector::ONE).unwrap());
    assert_alike(weigh(&Shape::compound(halves).unwrap()), whole, 1e-6);
    assert_eq!(half.mass_properties(3.0).unwrap().mass, 1.5 * whole.mass);
}

#[test]
fn a_closed_surface_weighs_what_is_inside_however_it_is_wound() {
    let mut random = Random::new(4);
    for round in 0..40 {
        let hull = Shape::convex(points(&mut random, 20)).unwrap();
        let mut facets = facets_of(&hull);
        match round % 4 {
            0 => facets.push([facets[0][0]; DIM]),
            1 => facets.iter_mut().for_each(|facet| facet.swap(0, 1)),
            2 => facets.iter_mut().for_each(|facet| random.0.shuffle(facet)),
            _ => facets.extend(facets.clone().into_iter().map(|mut facet| {
                facet.reverse();
                facet
            })),
        }
        random.0.shuffle(&mut facets);
        let surface = Shape::from_facets(facets.into());
        assert_alike(weigh(&surface), weigh(&hull), 1e-5);
        let [surface, hull] = [surface, hull].map(|s| sheared(&mut Random::new(round), &s).0);
        assert_alike(weigh(&surface.skinned().unwrap()), weigh(&hull), 1e-5);
    }
}

#[test]
fn a_long_thin_closed_surface_still_has_an_inside() {
    let rod = Shape::cuboid(Vector::splat(0.01).with_x(100.0)).unwrap();
    let hull = Shape::convex(rod.piece(0).core.corners().map(narrow)).unwrap();
    assert_alike(weigh(&Shape::from_facets(facets_of(&hull).into())), weigh(&rod), 1e-6);
}

#[test]
fn a_cavity_is_left_out_and_a_second_shell_is_added() {
    let cube = Core::Cuboid { center: Vector::ZERO, half_extents: Vector::ONE };
    let cube = Shape::convex(cube.corners().map(narrow)).unwrap();
    let inverted = |offset: f32| {
        let shrink = move |corner: Vector| (0.5 * corner).with_x(offset - 0.5 * corner.x);
        facets_of(&cube).into_iter().map(move |facet| facet.map(shrink))
    };
    let with = |offset| facets_of(&cube).into_iter().chain(inverted(offset)).collect();
    assert!((weigh(&Shape::from_facets(with(0.0))).mass - (weigh(&cube).mass - 1.0)).abs() < 1e-5);
    assert!((weigh(&Shape::from_facets(with(5.0))).mass - (weigh(&cube).mass + 1.0)).abs() < 1e-5);
}

#[test]
fn an_open_surface_weighs_what_its_skin_does() {
    let sheet = Core::Cuboid { center: Vector::ZERO, half_extents: Vector::ONE };
    let mut facets = facets_of(&Shape::convex(sheet.corners().map(narrow)).unwrap());
    facets.retain(|facet| facet.iter().all(|corner| corner.y == 1.0));
    let open = Shape::from_facets(facets.into());
    let slab = placed(&Shape::cuboid(Vector::ONE.with_y(0.02)).unwrap(), Vector::Y.into());
    assert!(open.mass_properties(1.0).is_err());
    assert_alike(weigh(&open.skinned().unwrap()), weigh(&slab), 1e-5);
    assert_alike(weigh(&placed(&open, Pose::IDENTITY).skinned().unwrap()), weigh(&slab), 1e-5);
}
