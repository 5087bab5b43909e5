//! What every format is read into: welded meshes, and the named places where they stand.

use std::sync::Arc;

use carom::d3::{Pose, Shape};
use carom::glam::{DAffine3, DMat3, DQuat, DVec3, Vec3};
use foldhash::HashMap;

use crate::error::{Error, Result, quoted};
use crate::limits;

/// Axes whose cosine is within this of zero are square: a few roundings of a matrix kept in f32.
const SQUARE: f64 = 1e-6;

/// The surface of a glTF, OBJ or STL file.
///
/// ```
/// use carom::d3::{Limits, Ray};
/// use carom_scene::Model;
///
/// let text = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4";
/// let square = Model::parse(text.into(), "obj")?.shape()?.scaled([3.0, 3.0, 1.0])?;
/// let ray = Ray::new([2.0, 2.0, 5.0], [0.0, 0.0, -1.0]);
/// let hit = square.at([0.0; 3]).cast_ray(ray, Limits::default())?;
/// assert_eq!(hit.map(|hit| hit.distance), Some(5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// Each position that a triangle uses, once.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, counter-clockwise from the front. Triangles of no area are kept.
    pub triangles: Vec<[u32; 3]>,
}

/// One part of a model file, ready to be a body or a collider.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelNode {
    /// As in the file, so it may be empty, and need not be unique. A glTF node with no name has
    /// that of its mesh.
    pub name: Arc<str>,
    /// Its triangles, with the node's scale.
    pub shape: Shape,
    /// Where the shape stands in the model.
    pub pose: Pose,
    /// Nodes with the same number share their triangles in memory, whatever their scale.
    pub mesh: usize,
}

#[derive(Default)]
pub(super) struct Assembly {
    meshes: Vec<Model>,
    instances: Vec<Instance>,
    /// The mesh that is being read.
    welder: Welder,
    triangles: usize,
}

struct Instance {
    name: Arc<str>,
    mesh: usize,
    transform: DAffine3,
}

impl Assembly {
    pub(super) fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// Adds a triangle to the mesh that is being read.
    pub(super) fn add(&mut self, corners: [[f32; 3]; 3]) -> Result<()> {
        self.triangles += 1;
        check_triangle_count(self.triangles)?;
        let [a, b, c] = corners.map(|corner| self.welder.index_of(corner));
        self.welder.model.triangles.push([a?, b?, c?]);
        Ok(())
    }

    /// Ends the mesh that is being read, and gives its number, unless it has no triangles.
    pub(super) fn end_mesh(&mut self) -> Option<usize> {
        let Welder { model, .. } = std::mem::take(&mut self.welder);
        (!model.triangles.is_empty()).then(|| {
            self.meshes.push(model);
            self.meshes.len() - 1
        })
    }

    pub(super) fn place(&mut self, name: Arc<str>, mesh: usize, transform: DAffine3) -> Result<()> {
        if self.instances.len() == limits::NODES {
            return Err(Error::new(format_args!("more than {} nodes", limits::NODES)));
        }
        self.instances.push(Instance { name, mesh, transform });
        Ok(())
    }

    /// Ends the mesh that is being read, and places it once, as it is.
    pub(super) fn end_node(&mut self, name: &str) -> Result<()> {
        self.end_mesh().map_or(Ok(()), |mesh| self.place(name.into(), mesh, DAffine3::IDENTITY))
    }

    pub(super) fn into_model(mut self) -> Result<Model> {
        if let &[Instance { mesh, transform, .. }] = &self.instances[..]
            && transform == DAffine3::IDENTITY
        {
            return Ok(self.meshes.swap_remove(mesh));
        }
        let count = |instance: &Instance| self.meshes[instance.mesh].triangles.len();
        check_triangle_count(self.instances.iter().map(count).fold(0, usize::saturating_add))?;
        let mut welder = Welder::default();
        for Instance { name, mesh, transform } in &self.instances {
            welder.append(&self.meshes[*mesh], transform).map_err(|error| in_node(error, name))?;
        }
        Ok(welder.model)
    }

    pub(super) fn into_nodes(self) -> Result<Vec<ModelNode>> {
        let mut shapes = self.meshes.iter().map(Model::shape).collect::<Result<Vec<_>>>()?;
        let mut triangles = self.triangles;
        let mut node = |&Instance { ref name, mesh, transform }: &Instance| {
            let shared = rigid_and_scale(&transform)
                .and_then(|(pose, scale)| Some((shapes[mesh].scaled(scale).ok()?, pose)));
            if let Some((shape, pose)) = shared {
                return Ok(ModelNode { name: name.clone(), shape, pose, mesh });
            }
            // A sheared or flattened node needs triangles of its own.
            triangles += self.meshes[mesh].triangles.len();
            check_triangle_count(triangles)?;
            let mut welder = Welder::default();
            welder.append(&self.meshes[mesh], &DAffine3::from_mat3(transform.matrix3))?;
            let (shape, mesh) = (welder.model.shape()?, shapes.len());
            shapes.push(shape.clone());
            Ok(ModelNode { name: name.clone(), shape, pose: Pose::IDENTITY, mesh })
        };
        let placed = self.instances.iter().map(|instance| {
            let node = node(instance).and_then(|mut node: ModelNode| {
                node.pose.position = in_range(instance.transform.translation.as_vec3())?;
                Ok(node)
            });
            node.map_err(|error| in_node(error, &instance.name))
        });
        placed.collect()
    }
}

fn in_node(error: Error, name: &str) -> Error {
    error.at(format_args!("node {}", quoted(name)))
}

/// Splits a transform whose axes are square to each other.
fn rigid_and_scale(transform: &DAffine3) -> Option<(Pose, Vec3)> {
    let linear = transform.matrix3;
    let mut scale = DVec3::from_array([0, 1, 2].map(|axis| linear.col(axis).length()));
    scale.x *= linear.determinant().signum();
    let turn = linear * DMat3::from_diagonal(scale.recip());
    (turn.transpose() * turn).abs_diff_eq(DMat3::IDENTITY, SQUARE).then(|| {
        let rotation = DQuat::from_mat3(&turn).normalize().as_quat();
        (Pose::new(transform.translation.as_vec3(), rotation), scale.as_vec3())
    })
}

/// Gathers triangles, and gives corners at the same position the same index.
#[derive(Default)]
struct Welder {
    model: Model,
    indices: HashMap<[u32; 3], u32>,
}

impl Welder {
    fn index_of(&mut self, corner: [f32; 3]) -> Result<u32> {
        // Adding zero turns -0 into 0, which has other bits.
        let corner = (in_range(corner.into())? + 0.0).to_array();
        Ok(*self.indices.entry(corner.map(f32::to_bits)).or_insert_with(|| {
            self.model.vertices.push(corner);
            self.model.vertices.len() as u32 - 1
        }))
    }

    fn append(&mut self, mesh: &Model, transform: &DAffine3) -> Result<()> {
        let placed = |vertex: &[f32; 3]| transform.transform_point3(vertex.map(f64::from).into());
        let indices = mesh.vertices.iter().map(|at| self.index_of(placed(at).as_vec3().into()));
        let indices = indices.collect::<Result<Vec<_>>>()?;
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let renumbered = |triangle: &[u32; 3]| order.map(|at| indices[triangle[at] as usize]);
        self.model.triangles.extend(mesh.triangles.iter().map(renumbered));
        Ok(())
    }
}

fn in_range(point: Vec3) -> Result<Vec3> {
    let most = limits::COORDINATE;
    if point.abs().cmple(Vec3::splat(most)).all() {
        return Ok(point);
    }
    Err(Error::new(format_args!("the point {point} must be finite and within ±{most:e}")))
}

pub(super) fn check_triangle_count(count: usize) -> Result<()> {
    if count > limits::TRIANGLES {
        return Err(Error::new(format_args!("more than {} triangles", limits::TRIANGLES)));
    }
    Ok(())
}
