//! A flat list of convex pieces under one hierarchy.

use std::ops::Range;
use std::sync::Arc;

use super::affine::Affine;
use super::convex::Convex;
use super::dim::{Vector, narrow, widen};
use super::index::Bvh;
use super::material::Material;
use super::math::Pose;
use super::pieces::{Kind, Shape};
use super::recipe::Recipe;
use super::surface::{Facets, Surface};

pub(super) struct Compound {
    pub(super) pieces: Box<[Convex]>,
    /// For each piece, the number that the user knows it by.
    pub(super) parts: Box<[u32]>,
    /// In the order of their pieces.
    pub(super) sheets: Box<[Sheet]>,
    /// The one-way pieces in order, each with the outward direction of its solid side.
    solid_sides: Box<[(u32, Vector)]>,
    /// The pieces that came from cells with a material, in order.
    materials: Arc<[(u32, Material)]>,
    pub(super) hierarchy: Bvh,
    /// How the shape was made that these pieces stand for on a moving body.
    pub(super) covers: Option<Box<Recipe<'static>>>,
}

/// A run of pieces that came from one mesh or polyline, and has its mass as a whole.
#[derive(Clone)]
pub(super) struct Sheet {
    pub(super) pieces: Range<usize>,
    pub(super) facets: Arc<Facets>,
    /// From the facets to the pieces.
    pub(super) map: Affine,
}

impl Compound {
    fn new(pieces: Box<[Convex]>, parts: Box<[u32]>, sheets: Box<[Sheet]>) -> Self {
        let bounds: Vec<_> = pieces.iter().map(Convex::local_bounds).collect();
        let (solid_sides, materials, covers) = Default::default();
        Self {
            pieces,
            parts,
            sheets,
            solid_sides,
            materials,
            covers,
            hierarchy: Bvh::build(&bounds),
        }
    }

    fn with_surfaces(
        self,
        sides: impl IntoIterator<Item = (u32, Vector)>,
        materials: Arc<[(u32, Material)]>,
    ) -> Self {
        Self { solid_sides: sides.into_iter().collect(), materials, ..self }
    }

    #[inline]
    pub(super) fn material(&self, piece: u32) -> Option<&Material> {
        let place = self.materials.binary_search_by_key(&piece, |&(piece, _)| piece);
        place.ok().map(|place| &self.materials[place].1)
    }

    #[inline]
    pub(super) fn solid_side(&self, piece: u32) -> Option<Vector> {
        let place = self.solid_sides.binary_search_by_key(&piece, |&(piece, _)| piece);
        place.ok().map(|place| self.solid_sides[place].1)
    }

    pub(super) fn of_parts(parts: &[(Shape, Pose)]) -> Self {
        let (mut pieces, mut numbers, mut sheets) = (Vec::new(), Vec::new(), Vec::new());
        let (mut sides, mut materials) = (Vec::new(), Vec::new());
        for (number, (shape, pose)) in (0..).zip(parts) {
            let (map, first) = (Affine::placing(*pose), pieces.len());
            match shape.kind() {
                Kind::Convex(_) | Kind::Lattice(_) => {}
                Kind::Surface(surface) => sheets.push(Sheet::of(surface).moved(first, &map)),
                Kind::Compound(inner) => {
                    sheets.extend(inner.sheets.iter().map(|sheet| sheet.moved(first, &map)));
                }
            }
            for (own, piece) in (first as u32..).zip(shape.piece_indices()) {
                sides.extend(shape.solid_side(piece).map(|side| (own, mapped_side(side, &map))));
                materials.extend(shape.material(piece).map(|it| (own, it.turned(map.linear))));
            }
            pieces.extend(shape.pieces().map(|piece| piece.mapped(&map)));
            numbers.resize(pieces.len(), number);
        }
        Self::new(pieces.into(), numbers.into(), sheets.into())
            .with_surfaces(sides, materials.into())
    }

    /// The pieces of a lattice, each with the number of its cell.
    pub(super) fn of_cells(lattice: &Shape) -> Self {
        let parts = lattice.piece_indices().map(|piece| lattice.part_of(piece)).collect();
        Self { parts, ..Self::of_parts(&[(lattice.clone(), Pose::IDENTITY)]) }
    }

    /// The facets of `surface` after `map`, each as a piece of its own.
    pub(super) fn of_surface(surface: &Surface, map: &Affine) -> Self {
        let numbers = 0..surface.len();
        let pieces = numbers.clone().map(|index| surface.piece(index).mapped(map)).collect();
        Self::new(pieces, numbers.collect(), [Sheet::of(surface).moved(0, map)].into())
    }

    /// Pieces that each take their number, solid side and material from a piece of `shape`.
    pub(super) fn standing_for(shape: &Shape, pieces: Vec<(Convex, u32)>) -> Self {
        let (pieces, olds): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
        let parts = olds.iter().map(|&old| shape.part_of(old)).collect();
        let sides = (0..).zip(&olds).filter_map(|(new, &old)| Some((new, shape.solid_side(old)?)));
        let materials =
            (0..).zip(&olds).filter_map(|(new, &old)| Some((new, *shape.material(old)?)));
        Self::new(pieces.into(), parts, Box::default()).with_surfaces(sides, materials.collect())
    }

    pub(super) fn mapped(&self, map: &Affine) -> Self {
        let pieces = self.pieces.iter().map(|piece| piece.mapped(map)).collect();
        let sheets = self.sheets.iter().map(|sheet| sheet.moved(0, map)).collect();
        let sides = self.solid_sides.iter().map(|&(piece, side)| (piece, mapped_side(side, map)));
        Self::new(pieces, self.parts.clone(), sheets).with_surfaces(sides, self.materials.clone())
    }

    /// The same compound, with other pieces in the places of its own.
    pub(super) fn with_pieces(&self, pieces: Box<[Convex]>) -> Self {
        Self::new(pieces, self.parts.clone(), self.sheets.clone())
            .with_surfaces(self.solid_sides.iter().copied(), self.materials.clone())
    }

    /// The pieces that belong to no sheet.
    pub(super) fn lone_pieces(&self) -> impl Iterator<Item = &Convex> {
        let starts = [0].into_iter().chain(self.sheets.iter().map(|sheet| sheet.pieces.end));
        let ends = self.sheets.iter().map(|sheet| sheet.pieces.start).chain([self.pieces.len()]);
        starts.zip(ends).flat_map(|(start, end)| &self.pieces[start..end])
    }
}

fn mapped_side(outward: Vector, map: &Affine) -> Vector {
    narrow((map.for_normals() * widen(outward)).normalize())
}

impl Sheet {
    pub(super) fn of(surface: &Surface) -> Self {
        let (facets, map) = (surface.facets.clone(), Affine::scaling(surface.scale));
        Self { pieces: 0..surface.len() as usize, facets, map }
    }

    fn moved(&self, first: usize, map: &Affine) -> Self {
        let pieces = first + self.pieces.start..first + self.pieces.end;
        Self { pieces, facets: self.facets.clone(), map: map.after(&self.map) }
    }
}
