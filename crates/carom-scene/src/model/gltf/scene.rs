//! The node tree: which meshes the default scene shows, and where.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom::glam::{DAffine3, DQuat, Mat4, Quat, Vec3};
use foldhash::HashMap;
use gltf_json::{Accessor, Index, Node, Skin};
use serde::Deserialize;

use super::accessor::Accessors;
use super::document::{Document, extension, item};
use super::primitive::{self, Posing};
use crate::error::{Error, Result};
use crate::model::assembly::Assembly;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub(super) fn assemble(document: &Document, accessors: &mut Accessors) -> Result<Assembly> {
    let roots = roots(&document.nodes)?;
    // A joint need not be in the scene that its skin is in.
    let transforms = world_transforms(&document.nodes, &roots)?;
    let shown = match (document.scene, document.scenes.is_empty()) {
        (None, true) => roots,
        (scene, _) => {
            let index = scene.map_or(0, |scene| scene.value());
            let listed = &item(&document.scenes, "scenes", index)?.nodes;
            let checked = |node: &Index<Node>| {
                item(&document.nodes, "nodes", node.value()).map(|_| node.value())
            };
            let listed = listed.iter().map(checked).collect::<Result<_>>();
            listed.map_err(|error| error.at(format_args!("scenes[{index}]")))?
        }
    };
    let (assembly, shared) = Default::default();
    let mut builder = Builder { document, accessors, transforms, assembly, shared };
    for index in descendants(&document.nodes, &shown) {
        builder.add_node(index).map_err(|error| error.at(format_args!("nodes[{index}]")))?;
    }
    Ok(builder.assembly)
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(Index::value)
}

/// The nodes with no parent. It checks that every other has just one.
fn roots(nodes: &[Node]) -> Result<Vec<usize>> {
    let mut has_parent = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in children(node) {
            item(nodes, "nodes", child)
                .map_err(|error| error.at(format_args!("nodes[{index}]")))?;
            if std::mem::replace(&mut has_parent[child], true) {
                return Err(Error::new(format_args!("nodes[{child}] has more than one parent")));
            }
        }
    }
    Ok((0..nodes.len()).filter(|&index| !has_parent[index]).collect())
}

/// The nodes from `tops` down, each once, and each before its children.
fn descendants(nodes: &[Node], tops: &[usize]) -> Vec<usize> {
    let (mut found, mut seen) = (Vec::new(), vec![false; nodes.len()]);
    let mut waiting: Vec<_> = tops.iter().rev().copied().collect();
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut seen[index], true) {
            found.push(index);
            waiting.extend(children(&nodes[index]).rev());
        }
    }
    found
}

fn world_transforms(nodes: &[Node], roots: &[usize]) -> Result<Vec<DAffine3>> {
    let order = descendants(nodes, roots);
    if order.len() < nodes.len() {
        return Err(Error::new("a node is its own ancestor"));
    }
    let mut transforms: Vec<_> = nodes.iter().map(local_transform).collect();
    for parent in order {
        for child in children(&nodes[parent]) {
            transforms[child] = transforms[parent] * transforms[child];
        }
    }
    Ok(transforms)
}

fn local_transform(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(columns) => from_columns(columns),
        None => composed(
            node.translation.as_ref().map(|translation| &translation[..]),
            node.rotation.as_ref().map(|rotation| &rotation.0[..]),
            node.scale.as_ref().map(|scale| &scale[..]),
        ),
    }
}

fn from_columns(columns: &[f32; 16]) -> DAffine3 {
    DAffine3::from_mat4(Mat4::from_cols_array(columns).as_dmat4())
}

fn composed(
    translation: Option<&[f32]>,
    rotation: Option<&[f32]>,
    scale: Option<&[f32]>,
) -> DAffine3 {
    let rotation = rotation.map(|parts| Quat::from_slice(parts).as_dquat());
    DAffine3::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from_slice).as_dvec3(),
        rotation.filter(|turn| turn.length() > 0.0).map_or(DQuat::IDENTITY, DQuat::normalize),
        translation.map_or(Vec3::ZERO, Vec3::from_slice).as_dvec3(),
    )
}

struct Builder<'a, 'b> {
    document: &'a Document,
    accessors: &'a mut Accessors<'b>,
    /// From each node to the model.
    transforms: Vec<DAffine3>,
    assembly: Assembly,
    /// What each mesh became, by its number and the bits of the node's own morph weights.
    shared: HashMap<(usize, Option<Vec<u32>>), Option<usize>>,
}

impl Builder<'_, '_> {
    fn add_node(&mut self, index: usize) -> Result<()> {
        let (node, transform) = (&self.document.nodes[index], self.transforms[index]);
        let Some(number) = node.mesh.map(|mesh| mesh.value()) else { return Ok(()) };
        let mesh = item(&self.document.meshes, "meshes", number)?;
        let name: Arc<str> = node.name.as_deref().or(mesh.name.as_deref()).unwrap_or("").into();
        self.accessors.spend(name.len())?;
        let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or(&[]);
        if let Some(skin) = node.skin {
            let joints = self.joints(item(&self.document.skins, "skins", skin.value())?);
            let joints = &joints.map_err(|error| error.at(format_args!("skins[{skin}]")))?;
            let posed = self.add_mesh(number, &Posing { morph_weights, joints, transform })?;
            return posed
                .map_or(Ok(()), |mesh| self.assembly.place(name, mesh, DAffine3::IDENTITY));
        }
        let bits = |weights: &Vec<f32>| weights.iter().map(|weight| weight.to_bits()).collect();
        let key = (number, node.weights.as_ref().map(bits));
        if !self.shared.contains_key(&key) {
            let posing = Posing { morph_weights, joints: &[], transform: DAffine3::IDENTITY };
            let made = self.add_mesh(number, &posing)?;
            self.shared.insert(key.clone(), made);
        }
        match self.shared[&key] {
            Some(mesh) => self.place_instances(node, &name, mesh, transform),
            None => Ok(()),
        }
    }

    fn add_mesh(&mut self, number: usize, posing: &Posing) -> Result<Option<usize>> {
        for (index, part) in self.document.meshes[number].primitives.iter().enumerate() {
            self.accessors.spend(1)?;
            primitive::add(self.document, part, posing, self.accessors, &mut self.assembly)
                .map_err(|error| error.at(format_args!("meshes[{number}].primitives[{index}]")))?;
        }
        Ok(self.assembly.end_mesh())
    }

    /// From the mesh to the model, by each joint where it rests.
    fn joints(&mut self, skin: &Skin) -> Result<Vec<DAffine3>> {
        self.accessors.spend(skin.joints.len())?;
        let resting = |joint: &Index<Node>| item(&self.transforms, "nodes", joint.value()).copied();
        let mut joints = skin.joints.iter().map(resting).collect::<Result<Vec<_>>>()?;
        if let Some(accessor) = skin.inverse_bind_matrices {
            let numbers = self.accessors.read(accessor, 16)?;
            let (matrices, count) = (numbers.as_chunks().0, joints.len());
            if matrices.len() < count {
                let found = matrices.len();
                return Err(Error::new(format_args!("has {count} joints, but {found} matrices")));
            }
            joints.iter_mut().zip(matrices).for_each(|(joint, bind)| *joint *= from_columns(bind));
        }
        Ok(joints)
    }

    /// Places a node's mesh once, or once for each of its instances.
    fn place_instances(
        &mut self,
        node: &Node,
        name: &Arc<str>,
        mesh: usize,
        transform: DAffine3,
    ) -> Result<()> {
        #[derive(Deserialize)]
        struct Instancing {
            attributes: BTreeMap<String, Index<Accessor>>,
        }
        let extensions = node.extensions.as_ref().map(|extensions| &extensions.others);
        let instancing = extension::<Instancing>(extensions, INSTANCING)?;
        let attributes = instancing.map(|instancing| instancing.attributes).unwrap_or_default();
        let mut read = |name: &str, width| {
            let numbers = attributes.get(name).map(|&list| self.accessors.read(list, width));
            numbers.transpose().map(|numbers| numbers.map(|numbers| (numbers, width)))
        };
        let lists = [read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?];
        let mut counts = lists.iter().flatten().map(|(numbers, width)| numbers.len() / width);
        let count = counts.next().unwrap_or(1);
        if counts.any(|other| other != count) {
            return Err(Error::new("its lists differ in length").at(INSTANCING));
        }
        (0..count).try_for_each(|index| {
            let [translation, rotation, scale] = lists
                .each_ref()
                .map(|list| list.as_ref().map(|(numbers, width)| &numbers[index * width..]));
            self.assembly.place(
                name.clone(),
                mesh,
                transform * composed(translation, rotation, scale),
            )
        })
    }
}
