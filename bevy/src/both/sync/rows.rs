//! The transforms and velocities of a crowd, straight from Bevy's tables.
//!
//! `Query::get_mut` finds the columns anew for each entity, which costs more than the write. Bodies
//! mostly come in the order of their rows, so here the next row is tried first.

use bevy_ecs::change_detection::{ContiguousComponentTicksMut, ContiguousMut, MaybeLocation};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use super::components::Velocity;

pub(super) type Motion<'w, 's> =
    Query<'w, 's, (&'static mut Transform, Option<&'static mut Velocity>, Entity)>;

struct Column<'a, T> {
    values: &'a mut [T],
    ticks: ContiguousComponentTicksMut<'a>,
}

impl<'a, T> Column<'a, T> {
    fn new(column: ContiguousMut<'a, T>) -> Self {
        let (values, ticks) = ContiguousMut::bypass_change_detection_split(column);
        Self { values, ticks }
    }

    /// Marks it as changed.
    #[inline(always)]
    fn edit(&mut self, row: usize) -> &mut T {
        self.ticks.changed_mut()[row] = self.ticks.this_run();
        self.ticks.changed_by_mut().map(|all| &mut all[row]).assign(MaybeLocation::caller());
        &mut self.values[row]
    }
}

struct Table<'a> {
    entities: &'a [Entity],
    transforms: Column<'a, Transform>,
    velocities: Option<Column<'a, Velocity>>,
}

/// The components of one entity.
pub(super) struct Row<'r, 'a> {
    table: &'r mut Table<'a>,
    index: usize,
}

impl Row<'_, '_> {
    /// Marks it as changed.
    #[inline(always)]
    pub(super) fn transform(&mut self) -> &mut Transform {
        self.table.transforms.edit(self.index)
    }

    #[inline(always)]
    pub(super) fn set_velocity(&mut self, velocity: Velocity) {
        if let Some(column) = &mut self.table.velocities
            && column.values[self.index] != velocity
        {
            *column.edit(self.index) = velocity;
        }
    }
}

pub(super) struct Rows<'a> {
    /// By their ids, but for the one that is open.
    tables: Vec<Option<Table<'a>>>,
    open: Option<Table<'a>>,
    open_id: usize,
    /// The row of it that is tried first.
    next: usize,
    entities: &'a Entities,
}

impl<'a> Rows<'a> {
    pub(super) fn new(motion: &'a mut Motion<'_, '_>, entities: &'a Entities) -> Self {
        let mut tables = Vec::from([None]);
        let found = motion.contiguous_iter_mut().expect("it was made with no default filters");
        for (transforms, velocities, own) in found {
            let Some((id, _)) = own.first().and_then(|&first| locate(entities, first)) else {
                continue;
            };
            tables.resize_with(tables.len().max(id + 1), || None);
            let (transforms, velocities) = (Column::new(transforms), velocities.map(Column::new));
            tables[id] = Some(Table { entities: own, transforms, velocities });
        }
        Self { open: tables[0].take(), tables, open_id: 0, next: 0, entities }
    }

    /// `None` if the entity has no `Transform`.
    #[inline(always)]
    pub(super) fn find(&mut self, entity: Entity) -> Option<Row<'_, 'a>> {
        let mut index = self.next;
        if self.open.as_ref().and_then(|own| own.entities.get(index)) != Some(&entity) {
            index = self.seek(entity)?;
        }
        self.next = index + 1;
        Some(Row { table: self.open.as_mut()?, index })
    }

    /// Opens an entity's table, and returns its row.
    #[inline(never)]
    fn seek(&mut self, entity: Entity) -> Option<usize> {
        let (id, row) = locate(self.entities, entity)?;
        if id != self.open_id {
            let table = self.tables.get_mut(id)?.take();
            self.tables[self.open_id] = std::mem::replace(&mut self.open, table);
            self.open_id = id;
        }
        Some(row)
    }
}

#[inline]
fn locate(entities: &Entities, entity: Entity) -> Option<(usize, usize)> {
    let place = entities.get_spawned(entity).ok()?;
    Some((place.table_id.as_usize(), place.table_row.index()))
}
