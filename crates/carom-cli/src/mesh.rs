//! `carom mesh`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use carom::d3::{Body, Pose, Shape, World};
use carom_scene::d3::Scene;
use carom_scene::{Model, ModelNode, Survey, VoxelModel};
use serde::Serialize;

use crate::failure::{Failure, Result};

const EXAMPLES: &str = "\
Examples:
  carom mesh ship.glb                       its size, and what is wrong with it
  carom mesh level.gltf --nodes             also its named parts
  carom mesh chair.obj --pieces chair.json  also stores the pieces that it moves as
  carom mesh castle.vox                     its voxels and its bounds";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A glTF, GLB, OBJ, STL or MagicaVoxel file
    file: PathBuf,
    /// Also list its nodes, objects or solids
    #[arg(long)]
    nodes: bool,
    /// Write a scene with one dynamic body, `model`, of its convex pieces
    #[arg(long, value_name = "FILE.json")]
    pieces: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn main(arguments: &Arguments, out: &mut impl Write) -> Result {
    if arguments.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vox")) {
        return voxels(arguments, out);
    }
    let model = Model::open(&arguments.file)?;
    let survey = model.survey();
    let nodes = arguments.nodes.then(|| Model::open_nodes(&arguments.file)).transpose()?;
    if let Some(path) = &arguments.pieces {
        save_pieces(&model.shape()?, path)?;
    }
    let write = if arguments.json { write_json } else { write_readable };
    Ok(write(&survey, nodes.as_deref(), out)?)
}

fn save_pieces(mesh: &Shape, path: &Path) -> Result {
    if !path.extension().is_some_and(|own| own.eq_ignore_ascii_case("json")) {
        let problem = format!("--pieces writes a scene, so {} must end in .json", path.display());
        return Err(Failure::WrongCall(problem));
    }
    let scene = || -> carom::Result<Scene> {
        let parts = mesh.convex_pieces()?.into_iter().map(|own| (own, Pose::IDENTITY));
        let mut world = World::new();
        // Pieces overlap, so the mass is that of the mesh.
        let whole = world.add(Body::dynamic(mesh))?;
        let mass = world.body(whole).map(|own| (own.mass(), own.center_of_mass(), own.inertia()));
        let mut scene = Scene::new(World::new());
        let id = scene.add("model", Body::dynamic(Shape::compound(parts)?))?;
        if let Some((mass, center, inertia)) = mass {
            let mut body = scene.world.body_mut(id)?;
            body.set_mass(mass)?;
            body.set_center_of_mass(center)?;
            inertia.map(|own| body.set_inertia(own)).transpose()?;
        }
        Ok(scene)
    };
    Ok(scene().map_err(|error| Failure::Message(error.to_string()))?.save(path)?)
}

fn voxels(arguments: &Arguments, out: &mut impl Write) -> Result {
    if arguments.nodes || arguments.pieces.is_some() {
        return Err(Failure::WrongCall(
            "a MagicaVoxel file is read whole; leave out --nodes and --pieces".into(),
        ));
    }
    let model = VoxelModel::open(&arguments.file)?;
    let (voxels, [min, max]) = (model.cells.len(), model.bounds());
    let mut is_used = [false; 256];
    model.cells.iter().for_each(|&(_, index)| is_used[usize::from(index)] = true);
    let materials: Vec<_> = (0..is_used.len()).filter(|&index| is_used[index]).collect();
    if arguments.json {
        let report =
            serde_json::json!({"voxels": voxels, "min": min, "max": max, "materials": materials});
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "voxels     {voxels}")?;
    writeln!(out, "bounds     {min:?} to {max:?}")?;
    Ok(writeln!(out, "materials  {materials:?}")?)
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    survey: &'a Survey,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<Part<'a>>>,
}

#[derive(Serialize)]
struct Part<'a> {
    name: &'a str,
    mesh: usize,
    min: [f32; 3],
    max: [f32; 3],
}

impl<'a> Part<'a> {
    fn of(node: &'a ModelNode) -> Self {
        let bounds = node.shape.bounds(node.pose);
        Self { name: &node.name, mesh: node.mesh, min: bounds.min.into(), max: bounds.max.into() }
    }
}

fn write_json(survey: &Survey, nodes: Option<&[ModelNode]>, out: &mut dyn Write) -> io::Result<()> {
    let nodes = nodes.map(|nodes| nodes.iter().map(Part::of).collect());
    serde_json::to_writer(&mut *out, &Report { survey, nodes })?;
    writeln!(out)
}

fn write_readable(
    survey: &Survey,
    nodes: Option<&[ModelNode]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "triangles  {}", survey.triangles)?;
    writeln!(out, "vertices   {}", survey.vertices)?;
    writeln!(out, "bounds     {:?} to {:?}", survey.min, survey.max)?;
    writeln!(out, "area       {}", survey.area as f32)?;
    writeln!(out, "closed     {}", if survey.closed { "yes" } else { "no" })?;
    if let Some(volume) = survey.volume {
        let remark = if volume < 0.0 { ", inside out" } else { "" };
        writeln!(out, "volume     {}{remark}", volume.abs() as f32)?;
    }
    let faults = [
        (survey.degenerate_triangles, "triangles with no area"),
        (survey.duplicate_triangles, "triangles given again"),
        (survey.open_edges, "open edges"),
        (survey.branching_edges, "edges of more than two triangles"),
        (survey.miswound_edges, "edges between triangles that face opposite ways"),
    ];
    if faults.iter().all(|&(count, _)| count == 0) {
        writeln!(out, "faults     none")?;
    }
    for (count, fault) in faults.into_iter().filter(|&(count, _)| count > 0) {
        writeln!(out, "fault      {fault}: {count}")?;
    }
    for ModelNode { name, mesh, pose, .. } in nodes.into_iter().flatten() {
        writeln!(out, "node       {name:?}, mesh {mesh}, at {}", pose.position)?;
    }
    Ok(())
}
