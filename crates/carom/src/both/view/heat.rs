//! How crowded each cell of a grid is.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::body::Response;
use super::index::{Cell, Grid, SpatialHash};
use super::math::Aabb;
use super::world::{ColliderRef, World};
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite};
use crate::base::sort;

/// About 100 MB and a second of work.
const DEFAULT_LIMIT: usize = 1 << 20;

/// How many colliders and candidate pairs each cell holds: squares in 2D, voxels in 3D.
///
/// Every collider counts, static, sleeping and sensor too, in the cells that its shape really
/// covers. Reuse one map, and it stops allocating.
///
/// ```
/// use carom::d2::{Body, Grid, HeatMap, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Shape::segment([0.1, 0.5], [2.9, 0.5])?))?;
/// world.add(Body::dynamic(Shape::ball(0.2)?).at([1.5, 0.7]))?;
///
/// let mut map = HeatMap::default();
/// map.count(&world, Grid::new(1.0)?)?;
/// let counts: Vec<_> = map.cells().iter().map(|c| (c.cell, c.colliders, c.pairs)).collect();
/// assert_eq!(counts, [([0, 0], 1, 0), ([1, 0], 2, 1), ([2, 0], 1, 0)]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct HeatMap {
    region: Option<Aabb>,
    limit: usize,
    cells: Vec<HeatCell>,
    places: FxHashMap<Cell, u32>,
    /// For each collider, a sorted run of the places of its cells.
    covered: Vec<u32>,
    runs: Vec<Range<usize>>,
}

/// A cell that holds something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeatCell {
    /// Which cell. [`Grid::bounds`] gives its box.
    pub cell: Cell,
    /// How many colliders touch it.
    pub colliders: u32,
    /// How many pairs of those are candidates: their boxes in the broad phase overlap, their layers
    /// meet, and they are not both static.
    pub pairs: u32,
}

impl World {
    /// A grid at the cell size that the broad phase uses for most moving colliders. Until they have
    /// moved, it is the size that it would choose for all that are bounded.
    pub fn hash_grid(&self) -> Grid {
        self.state.broad.hash().map(SpatialHash::grid).unwrap_or_else(|| {
            let boxes: Vec<_> = self.bounded_colliders().collect();
            let mut hash = SpatialHash::default();
            hash.rebuild_from(&boxes);
            hash.grid()
        })
    }

    fn every_collider(&self) -> impl Iterator<Item = ColliderRef<'_>> {
        let all = self.bodies().flat_map(|body| body.colliders());
        all.filter(|collider| collider.state().enabled)
    }

    fn bounded_colliders(&self) -> impl Iterator<Item = Aabb> {
        let bounded = self.every_collider().filter(|collider| collider.shape().is_bounded());
        bounded.map(|collider| collider.bounds())
    }
}

impl Default for HeatMap {
    fn default() -> Self {
        let (cells, places, covered, runs) = Default::default();
        Self { region: None, limit: DEFAULT_LIMIT, cells, places, covered, runs }
    }
}

impl HeatMap {
    /// Counts only the cells that touch `region`. The default is the box around every collider
    /// that is not a half-space.
    pub fn within(self, region: Aabb) -> Self {
        Self { region: Some(region), ..self }
    }

    /// The most that the counts of colliders may sum to, which bounds time and memory. The default
    /// is 2²⁰.
    pub fn limit(self, limit: u32) -> Self {
        Self { limit: limit as usize, ..self }
    }

    /// The cells that hold a collider, ordered by their coordinates.
    pub fn cells(&self) -> &[HeatCell] {
        &self.cells
    }

    /// Counts anew. A grid that is too fine for the [limit](Self::limit) is refused, and leaves the
    /// map empty.
    pub fn count(&mut self, world: &World, grid: Grid) -> Result<()> {
        self.cells.clear();
        self.count_colliders(world, grid).inspect_err(|_| self.cells.clear())?;
        self.count_pairs(world);
        self.cells.sort_unstable_by_key(|counted| counted.cell);
        Ok(())
    }

    fn count_colliders(&mut self, world: &World, grid: Grid) -> Result<()> {
        if let Some(region) = self.region.filter(|region| *region != Aabb::EMPTY) {
            finite("region", region.min.to_array()).and(finite("region", region.max.to_array()))?;
        }
        let around_all = || world.bounded_colliders().fold(Aabb::EMPTY, |all, own| all.union(own));
        let region = self.region.unwrap_or_else(around_all);
        self.places.clear();
        self.covered.clear();
        self.runs.clear();
        for collider in world.every_collider() {
            let first = self.covered.len();
            for cell in collider.placed().cells_within(grid, region)? {
                if self.covered.len() == self.limit {
                    let problem = format_args!(
                        "is too fine: colliders cover more than {} cells of size {}; \
                         use larger cells or a smaller region",
                        self.limit,
                        grid.cell_size()
                    );
                    return Err(Error::invalid("grid", problem));
                }
                let place = *self.places.entry(cell).or_insert_with(|| {
                    self.cells.push(HeatCell { cell, colliders: 0, pairs: 0 });
                    self.cells.len() as u32 - 1
                });
                self.cells[place as usize].colliders += 1;
                self.covered.push(place);
            }
            self.covered[first..].sort_unstable();
            let index = collider.index as usize;
            self.runs.resize(self.runs.len().max(index + 1), 0..0);
            self.runs[index] = first..self.covered.len();
        }
        Ok(())
    }

    fn count_pairs(&mut self, world: &World) {
        let (bodies, broad) = (&world.state.bodies, &world.state.broad);
        let cells_of = |collider: u32| &self.covered[self.runs[collider as usize].clone()];
        for own in world.every_collider().map(|collider| collider.index) {
            broad.visit_around(own, &mut |other| {
                if other > own && bodies.response([own, other]) != Response::None {
                    let mut runs = [own, other].each(cells_of);
                    sort::by_key(&mut runs, |run| run.len());
                    for &place in runs[0].iter().filter(|at| runs[1].binary_search(at).is_ok()) {
                        self.cells[place as usize].pairs += 1;
                    }
                }
            });
        }
    }
}
