//! Shapes, and questions about one or two of them with no world.

use carom_tape::{Arguments, Reply, Result, store};

use super::collider::material;
use super::queries::{Moving, point_hit, ray_hit, separation, sweep_hit};
use super::values::{cell, corners, pose, ray, vector};
use crate::dim;
use crate::dim::engine::{Limits, Shape};

pub fn give_shape(shape: Shape, reply: &mut Reply) {
    reply.give([shape.identity(), store::keep(shape)]);
}

pub fn make(a: &Arguments) -> Result<Shape> {
    Ok(match a.word() {
        "ball" => Shape::ball(a.take())?,
        "cuboid" => Shape::cuboid(vector(a))?,
        "capsule" => Shape::capsule(vector(a), vector(a), a.take())?,
        "segment" => Shape::segment(vector(a), vector(a))?,
        "convex" => Shape::convex(a.list(vector))?,
        "halfSpace" => Shape::half_space(vector(a))?,
        "compound" => {
            let parts = a.list(|a| Ok((a.copied()?, pose(a))));
            Shape::compound(parts.collect::<Result<Vec<_>>>()?)?
        }
        "voxels" => {
            let cells: Vec<_> = a.list(|a| (cell(a), a.take())).collect();
            Shape::voxels(cells, vector(a))?
        }
        kind => dim::shape::make(kind, a)?,
    })
}

pub fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let shape: Shape = a.copied()?;
    let within = |a: &Arguments| a.maybe(|a| Limits::default().distance(a.take()));
    match a.word() {
        "rounded" => give_shape(shape.rounded(a.take())?, reply),
        "scaled" => give_shape(shape.scaled(vector(a))?, reply),
        "convexHull" => give_shape(shape.convex_hull(a.take::<u32>() as usize)?, reply),
        "solid" => give_shape(shape.solid()?, reply),
        "withFieldDepth" => give_shape(shape.with_field_depth(a.take())?, reply),
        "withHeights" => give_shape(shape.with_heights(a.take::<Vec<_>>())?, reply),
        "withFieldCells" => give_shape(shape.with_field_cells(a.take::<Vec<_>>())?, reply),
        "withVoxels" => give_shape(shape.with_voxels(a.list(|a| (cell(a), a.take())))?, reply),
        "withPalette" => {
            let palette = a.list(|a| Ok((a.take(), material(a)?)));
            give_shape(shape.with_palette(palette.collect::<Result<Vec<_>>>()?)?, reply);
        }
        "bounds" => {
            let pose = pose(a);
            reply.give(corners(shape.surface_bounds(pose).unwrap_or_else(|| shape.bounds(pose))));
        }
        "isBounded" => reply.give(shape.is_bounded()),
        "massProperties" => {
            let own = shape.mass_properties(a.take())?;
            reply.give((own.mass, own.center, own.inertia));
        }
        "heightAt" => reply.give(shape.height_at(vector(a))),
        "height" => reply.give(shape.height(a.take())),
        "fieldCellOf" => reply.give(shape.field_cell_of(a.take())),
        "voxel" => reply.give(shape.voxel(cell(a))),
        "voxelOf" => reply.give(shape.voxel_of(a.take())),
        "voxelAt" => reply.give(shape.voxel_at(vector(a))),
        "paletteIndex" => reply.give(shape.palette_index(a.take())),
        "castRay" => {
            let (placed, ray) = (shape.at(pose(a)), ray(a));
            reply.give(placed.cast_ray(ray, within(a).unwrap_or_default())?.map(ray_hit));
        }
        "projectPoint" => {
            let found = shape.at(pose(a)).project_point(vector(a), Limits::default())?;
            reply.give(found.map(point_hit));
        }
        "distance" => {
            let (own, other) = (shape.at(pose(a)), Moving::read(a)?);
            reply.give(own.distance(other.placed(), Limits::default())?.map(separation));
        }
        "overlaps" => {
            let (own, other) = (shape.at(pose(a)), Moving::read(a)?);
            reply.give(own.overlaps(other.placed(), Limits::default())?);
        }
        "sweep" => {
            let (own, other) = (Moving::of(shape, a), Moving::read(a)?);
            let limits = Limits::default().time(a.take());
            reply.give(own.placed().sweep(other.placed(), limits)?.map(sweep_hit));
        }
        verb => dim::shape::answer(&shape, verb, a, reply)?,
    }
    Ok(())
}
