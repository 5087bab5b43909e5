//! Solids on the GPU: a mesh for each shape, drawn once for all its instances, into a texture.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom::Clip;
use carom::d3::{Camera, Facet, Lens, Pose, Shape};
use carom::glam::Vec3;
use egui::TextureId;
use egui_glow::glow::Context;

use super::gl::{Instance, Mesh, Program, ShadowMap, Target, Vertex};
use crate::cache::Cache;
use crate::color::{NIGHT, shade};
use crate::error::Result;
use crate::sketch::{SUN, Solid, Solids};

pub(super) struct SolidPainter {
    gl: Arc<Context>,
    lit: Program,
    depth_only: Program,
    shadows: ShadowMap,
    /// By the shape's identity and the fineness of its curves. The shape keeps that identity its own.
    meshes: Cache<(usize, u32), (Shape, Result<Mesh>)>,
    /// One for each pane, and how many of them this frame has used.
    targets: Vec<(Target, TextureId)>,
    used: usize,
}

/// The instances of one mesh, with those that cast no shadow first.
struct Batch<'a> {
    shape: &'a Shape,
    instances: Vec<Instance>,
    grounds: usize,
}

impl SolidPainter {
    pub fn new(gl: Arc<Context>) -> Result<Self> {
        let vertex = include_str!("solid.vert");
        let lit = Program::new(&gl, vertex, include_str!("solid.frag"))?;
        let depth_only = Program::new(&gl, vertex, "void main() {}")?;
        let (shadows, meshes) = (ShadowMap::new(&gl)?, Cache::default());
        Ok(Self { gl, lit, depth_only, shadows, meshes, targets: Vec::new(), used: 0 })
    }

    /// Returns a texture of the camera's viewport, with its first row at the bottom.
    pub fn draw(&mut self, solids: &Solids, window: &mut egui_glow::Painter) -> Result<TextureId> {
        let (gl, camera, batches) = (&*self.gl, &solids.camera, batches(solids));
        if self.used == self.targets.len() {
            let target = Target::new(gl)?;
            let id = window.register_native_texture(target.texture);
            self.targets.push((target, id));
        }
        let (target, id) = &mut self.targets[self.used];
        self.used += 1;
        target.resize(
            gl,
            camera.viewport().size().to_array().map(|side| side.round().max(1.0) as i32),
        );
        let mut draw_all = |with_ground: bool| {
            for (&key @ (_, segments), Batch { shape, instances, grounds }) in &batches {
                let make = || ((*shape).clone(), Mesh::new(gl, &triangles(shape, segments)));
                if let (_, Ok(mesh)) = self.meshes.get(key, make) {
                    mesh.draw(gl, &instances[if with_ground { 0 } else { *grounds }..]);
                }
            }
        };

        let (middle, reach) = (solids.stage.center(), 0.6 * solids.fade()[1]);
        let sun = Camera::new([1.0; 2]).orthographic(2.0 * reach, -2.0 * reach, 2.0 * reach)?;
        let to_shadow = sun.facing(-SUN, Vec3::Y)?.matrix(Clip::OPENGL).to_cols_array();
        self.depth_only.bind(gl, &[("to_clip", &to_shadow)]);
        self.shadows.fill(gl, || draw_all(false));

        let eye = match camera.lens() {
            Lens::Orthographic { .. } => (-camera.forward()).extend(0.0),
            _ => (camera.position() - middle).extend(1.0),
        };
        let to_clip = camera.local_matrix(Pose::from(middle), Clip::OPENGL);
        let uniforms: [(_, &[f32]); _] = [
            ("to_clip", &to_clip.to_cols_array()),
            ("eye", &eye.to_array()),
            ("to_sun", &SUN.to_array()),
            ("night", &NIGHT.light().to_array()),
            ("fade", &solids.fade()),
            ("chequer", &[solids.chequer()]),
            ("to_shadow", &to_shadow),
            ("shadow_texel", &[2.0 * reach / self.shadows.side as f32]),
        ];
        self.lit.bind(gl, &uniforms);
        target.fill(gl, NIGHT.light().to_array().map(f32::sqrt), || draw_all(true));
        Ok(*id)
    }

    pub fn end_frame(&mut self) {
        self.used = 0;
        self.meshes.evict(|(_, mesh)| mesh.into_iter().for_each(|mesh| mesh.delete(&self.gl)));
    }
}

fn batches(solids: &Solids) -> BTreeMap<(usize, u32), Batch<'_>> {
    let mut batches = BTreeMap::new();
    let (grounds, rest): (Vec<_>, Vec<_>) = solids.solids.iter().partition(|solid| solid.is_ground);
    for solid @ Solid { shape, pose, color, is_ground } in grounds.into_iter().chain(rest) {
        let key = (shape.identity(), segments(solid, &solids.camera));
        let batch = batches.entry(key).or_insert(Batch { shape, instances: vec![], grounds: 0 });
        let [i, j, k, w] = pose.rotation.to_array();
        let [x, y, z] = (pose.position - solids.stage.center()).to_array();
        let [red, green, blue] = color.light().to_array();
        batch.instances.push([i, j, k, w, x, y, z, red, green, blue, f32::from(*is_ground)]);
        batch.grounds += usize::from(*is_ground);
    }
    batches
}

/// How finely to draw the curves of a solid, by its size on the screen.
fn segments(solid: &Solid, camera: &Camera) -> u32 {
    let distance = camera.position().distance(solid.pose.position);
    match solid.shape.bounding_sphere().radius / camera.pixel_size(distance) {
        ..6.0 => 2,
        ..24.0 => 4,
        _ => 8,
    }
}

fn triangles(shape: &Shape, segments: u32) -> Vec<Vertex> {
    let vertices = |Facet { corners, normals, piece, .. }| {
        let shade = shade(shape.palette_index(piece));
        let corners = corners.into_iter().zip(normals);
        corners.map(move |(at, normal)| [at.x, at.y, at.z, shade, normal.x, normal.y, normal.z])
    };
    shape.facets(segments).flat_map(vertices).collect()
}
