//! What a dynamic body collides with. Nothing can be kept from tunnelling unless it has a thickness.

use super::convex::Convex;
use super::index::Aabb;
use super::pieces::{Kind, Shape};
use crate::base::error::{Error, Result};

/// The radius given to a bare mesh or polyline, as a share of its size.
const SKIN: f32 = 0.01;

/// A piece is flat if its inner radius is at most this share of its size: the rounding of f32.
const FLAT: f32 = f32::EPSILON;

impl Shape {
    /// This shape in pieces that each have volume.
    pub(crate) fn solid(&self) -> Result<Self> {
        self.skinned()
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
            Kind::Convex(_) | Kind::Tiles(_) => self.clone(),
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
                    Kind::Tiles(tiles) => format!(" in the tile at {:?}", tiles.cell(index)),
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
