//! What a dynamic body collides with. Nothing can be kept from tunnelling unless it has a thickness.

use super::affine::Affine;
use super::compound::{Compound, Sheet};
use super::convex::{Convex, Core};
use super::dim::Vector;
use super::lattice::{Content, Lattice};
use super::math::Aabb;
use super::pieces::{Kind, Shape};
use super::recipe::Recipe;
use super::surface::Surface;
use crate::base::each::Each;
use crate::base::error::{Error, Result};

/// As a share of a bare mesh's size: the least inner radius of its solid pieces. They stray from it
/// by at most twice that.
pub(crate) const SKIN: f32 = 0.01;

/// Convex cores that stand for some facets, each with one of those that it covers.
pub(crate) type Cover = Box<[(Core, u32)]>;

/// Covers a bare surface.
type Coverer = fn(&Shape) -> Cover;

/// A piece is flat if its inner radius is at most this share of its size: the rounding of f32.
const FLAT: f32 = f32::EPSILON;

impl Shape {
    /// Each piece of its [solid](Self::solid) as a convex shape, to store or to edit. They overlap,
    /// so a compound of them is heavier than the mesh.
    pub fn convex_pieces(&self) -> Result<Vec<Self>> {
        Ok(self
            .solid()?
            .pieces()
            .map(|piece| Self::new(Kind::Convex(piece.into_owned())))
            .collect())
    }

    /// This shape in pieces that each have volume.
    pub(crate) fn solid_by(&self, coverer: Coverer) -> Result<Self> {
        let has_sheet = match self.kind() {
            Kind::Surface(_) => true,
            Kind::Compound(compound) => !compound.sheets.is_empty(),
            Kind::Convex(_) | Kind::Lattice(_) => false,
        };
        if !has_sheet || self.inner_radius() > FLAT * self.size() {
            return self.skinned();
        }
        self.once_solid(|| self.skinned().map(|_| Self::new(Kind::Compound(self.covered(coverer)))))
    }

    fn covered(&self, coverer: Coverer) -> Compound {
        let own = match self.kind() {
            Kind::Surface(surface) => &[Sheet::of(surface)][..],
            Kind::Compound(compound) => &compound.sheets,
            Kind::Convex(_) | Kind::Lattice(_) => &[],
        };
        // Each new piece, with an old one that it stands for.
        let (mut pieces, mut next) = (Vec::new(), 0);
        let kept =
            |range: std::ops::Range<u32>| range.map(|old| (self.piece(old).into_owned(), old));
        for sheet in own {
            let (first, end) = (sheet.pieces.start as u32, sheet.pieces.end as u32);
            if is_flat(&self.piece(first)) {
                pieces.extend(kept(next..first));
                pieces
                    .extend(sheet.cover(coverer).into_iter().map(|(new, old)| (new, first + old)));
                next = end;
            }
        }
        pieces.extend(kept(next..self.piece_count()));
        // This shape keeps its solid, which therefore keeps a twin of it.
        let twin = || match self.kind() {
            Kind::Surface(own) => {
                Some(Recipe::Altered(Self::new(Kind::Surface(own.clone())), Vector::ONE, 0.0))
            }
            _ => None,
        };
        let mut solid = Compound::standing_for(self, pieces);
        solid.covers = self.own_recipe().cloned().or_else(twin).map(Box::new);
        solid
    }

    /// This shape with a skin on each bare mesh or polyline. It has the mass of a dynamic body.
    pub(crate) fn skinned(&self) -> Result<Self> {
        if !self.is_bounded() {
            let problem = "of a dynamic body cannot hold a half-space; \
                use a box, or a flat shape and add a radius";
            return Err(Error::invalid("shape", problem));
        }
        if self.inner_radius() > FLAT * self.size() {
            return Ok(self.clone());
        }
        let solid = match self.kind() {
            Kind::Convex(_) | Kind::Lattice(_) => self.clone(),
            Kind::Surface(_) => self.rounded(SKIN * self.size())?,
            Kind::Compound(compound) if compound.sheets.is_empty() => self.clone(),
            Kind::Compound(compound) => {
                let mut pieces = compound.pieces.clone();
                for sheet in &compound.sheets {
                    add_skin(&mut pieces[sheet.pieces.clone()]);
                }
                Self::new(Kind::Compound(compound.with_pieces(pieces)))
            }
        };
        let flat = solid.piece_indices().find(|&index| is_flat(&solid.piece(index)));
        match flat {
            None => Ok(solid),
            Some(index) => {
                let place = match solid.kind() {
                    Kind::Compound(_) => format!(" in part {}", solid.part_of(index)),
                    Kind::Lattice(Lattice { content: Content::Tiles(tiles), .. }) => {
                        format!(" in the tile at {:?}", tiles.cell(solid.part_of(index)))
                    }
                    _ => String::new(),
                };
                let problem = format_args!(
                    "of a dynamic body needs a thickness, but has none{place}; add a radius"
                );
                Err(Error::invalid("shape", problem))
            }
        }
    }
}

impl Sheet {
    /// Solid pieces for the facets. All maps of them share one cover, unless a map would stretch
    /// its error by more than it does the whole.
    fn cover(&self, coverer: Coverer) -> Vec<(Convex, u32)> {
        let mapped = self.facets.corners.iter().map(|facet| facet.each(|at| self.map.point(at)));
        let own_size = size(self.facets.hierarchy.bounds());
        let stretched = own_size * self.map.greatest_stretch() as f32;
        let whole = match self.map.even_scale() {
            Some(_) => stretched,
            None => size(Aabb::from_points(mapped.clone().flatten())),
        };
        let thickened = |map: Affine, skin: f32| {
            move |(core, facet): &(Core, u32)| {
                let bare = Convex { core: core.mapped(&map), radius: 0.0 };
                (Convex { radius: (skin - bare.inner_radius()).max(0.0), ..bare }, *facet)
            }
        };
        if stretched <= 1.001 * whole {
            let bare = || Shape::new(Kind::Surface(Surface::bare(self.facets.clone())));
            let cover = self.facets.cover.get_or_init(|| coverer(&bare()));
            let pieces: Vec<_> = cover.iter().map(thickened(self.map, SKIN * whole)).collect();
            let unmapped = cover.iter().map(thickened(Affine::IDENTITY, SKIN * own_size));
            // A piece that is squashed thin needs a rounding that its error has no room for.
            let is_as_round = |((new, _), (old, _)): (&(Convex, u32), (Convex, u32))| {
                new.radius / whole <= old.radius / own_size + 0.01 * SKIN
            };
            if pieces.iter().zip(unmapped).all(is_as_round) {
                return pieces;
            }
        }
        let cover = coverer(&Shape::from_facets(mapped.collect()));
        cover.iter().map(thickened(Affine::IDENTITY, SKIN * whole)).collect()
    }
}

fn add_skin(sheet: &mut [Convex]) {
    let bounds = sheet.iter().fold(Aabb::EMPTY, |all, piece| all.union(piece.local_bounds()));
    if sheet.iter().any(is_flat) {
        sheet.iter_mut().for_each(|piece| piece.radius += SKIN * size(bounds));
    }
}

fn is_flat(piece: &Convex) -> bool {
    piece.inner_radius() <= FLAT * size(piece.local_bounds())
}

fn size(bounds: Aabb) -> f32 {
    (bounds.max - bounds.min).max_element()
}
