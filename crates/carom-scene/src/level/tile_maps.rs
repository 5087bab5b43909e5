//! Turns the cells of a layer into tile maps.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::d2::{Collider, Flip, Shape, Tile, TileKind};
use carom::glam::{DAffine2, DVec2, IVec2};

use super::Role;
use super::files::Budget;
use super::lattice::Lattice;
use super::pile::{Piece, Pile};
use crate::error::{Error, Result};

// What one of the library's tile maps holds.
const MOST_ON_A_SIDE: usize = 1 << 16;
const MOST_TILES: usize = 1 << 24;
const MOST_KINDS: usize = 1 << 16;
const MOST_PIECES: usize = 128;

/// A layer that is too wide for one map is cut into squares of two to this power on a side.
const BLOCK_BITS: i32 = 10;
/// The library keeps each kind in every flip.
const FLIPS: usize = 8;

/// The slots that hold one kind of tile.
pub(super) struct Filling {
    pub number: u32,
    pub pieces: Vec<Piece>,
    pub slots: Rc<[IVec2]>,
}

/// A kind for a tile map, and where it goes.
struct Entry<'a> {
    kind: TileKind,
    weight: usize,
    slots: &'a [IVec2],
}

/// The maps come first. Where there is one, it covers `extent`, so that it has the editor's cells.
pub(super) fn colliders(
    lattice: &Lattice,
    extent: Option<[IVec2; 2]>,
    fillings: &[Filling],
    budget: &mut Budget,
) -> Result<Vec<Collider>> {
    let (mut entries, mut pile) = (Vec::new(), Pile::default());
    for Filling { number, pieces, slots } in fillings {
        // A kind has one side and one material. The pieces that it cannot take lie beside the map.
        let (mut taken, mut count) = (Vec::new(), 0);
        for piece in pieces {
            let is_alike = (piece.role, piece.surface) == (pieces[0].role, pieces[0].surface);
            let has_room =
                count + piece.figure.pieces() <= MOST_PIECES && entries.len() < MOST_KINDS;
            if is_alike && has_room {
                count += piece.figure.pieces();
                taken.push(piece);
            } else {
                pile.add(piece, slots.iter().map(|&slot| lattice.corner(slot)), budget)?;
            }
        }
        if !taken.is_empty() {
            let weight = taken.iter().map(|piece| piece.figure.weight()).sum();
            budget.spend(weight)?;
            let kind = kind(&taken, lattice.pitch().y).map_err(Error::new)?;
            entries.push(Entry { kind: kind.user_data((*number).into()), weight, slots });
        }
    }
    let is_sensor = fillings.iter().flat_map(|it| &it.pieces).all(|it| it.role == Role::Sensor);
    let maps = maps(lattice, extent, &entries, budget)?.into_iter();
    Ok(maps.map(|map| map.sensor(is_sensor)).chain(pile.colliders(0.0)?).collect())
}

/// A map has y up until it is mirrored, so a kind is drawn upside down.
fn kind(pieces: &[&Piece], height: f64) -> carom::Result<TileKind> {
    let upright = DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, height * DVec2::Y);
    let parts = pieces.iter().map(|piece| piece.figure.mapped(upright).parts());
    let parts = parts.collect::<carom::Result<Vec<_>>>()?.concat();
    let kind = TileKind::new(match &parts[..] {
        [(shape, pose)] if *pose == Default::default() => shape.clone(),
        _ => Shape::compound(parts)?,
    });
    let kind = pieces[0].surface.material().into_iter().fold(kind, TileKind::material);
    Ok(if pieces[0].role == Role::OneWay { kind.one_way([0.0, 1.0]) } else { kind })
}

fn maps(
    lattice: &Lattice,
    extent: Option<[IVec2; 2]>,
    entries: &[Entry<'_>],
    budget: &mut Budget,
) -> Result<Vec<Collider>> {
    let fits = |span: &[IVec2; 2]| {
        let [columns, rows] = counts(*span);
        columns.max(rows) <= MOST_ON_A_SIDE && columns.saturating_mul(rows) <= MOST_TILES
    };
    let Some(filled) = span(entries) else { return Ok(Vec::new()) };
    if let Some(whole) = extent.into_iter().chain([filled]).find(fits) {
        return Ok(vec![map(lattice, whole, entries, budget)?]);
    }
    let mut blocks = BTreeMap::<[i32; 2], BTreeMap<usize, Vec<IVec2>>>::new();
    for (index, entry) in entries.iter().enumerate() {
        for &slot in entry.slots {
            let block = blocks.entry((slot >> BLOCK_BITS).into()).or_default();
            block.entry(index).or_default().push(slot);
        }
    }
    let maps = blocks.values().filter_map(|block| {
        let own = block.iter().map(|(&index, slots)| Entry {
            kind: entries[index].kind.clone(),
            weight: entries[index].weight,
            slots,
        });
        let own: Vec<_> = own.collect();
        Some(map(lattice, span(&own)?, &own, budget))
    });
    maps.collect()
}

fn map(
    lattice: &Lattice,
    span: [IVec2; 2],
    entries: &[Entry<'_>],
    budget: &mut Budget,
) -> Result<Collider> {
    let ([first, last], [columns, rows]) = (span, counts(span));
    let kinds: usize = entries.iter().map(|entry| entry.weight).sum();
    budget.spend(Budget::TILE * columns * rows + FLIPS * kinds)?;
    let mut tiles = vec![Tile::Empty; columns * rows];
    for (index, entry) in (0..=u16::MAX).zip(entries) {
        for place in entry.slots.iter().map(|slot| slot - first) {
            tiles[place.y as usize * columns + place.x as usize] = Tile::Kind(index, Flip::NONE);
        }
    }
    let rows = tiles.chunks(columns).map(|row| row.iter().copied());
    let kinds = entries.iter().map(|entry| entry.kind.clone());
    let map = Shape::tile_map(rows, lattice.pitch().as_vec2(), kinds);
    let map = map.and_then(|map| map.scaled([1.0, -1.0])).map_err(Error::new)?;
    Ok(Collider::new(map).at(lattice.corner(first.with_y(last.y + 1)).as_vec2()))
}

/// The least and the greatest slot.
fn span(entries: &[Entry<'_>]) -> Option<[IVec2; 2]> {
    let slots = entries.iter().flat_map(|entry| entry.slots).map(|&slot| [slot; 2]);
    slots.reduce(|[min, max], [slot, _]| [min.min(slot), max.max(slot)])
}

fn counts([first, last]: [IVec2; 2]) -> [usize; 2] {
    (last - first + 1).to_array().map(|count| count as usize)
}
