//! `carom mesh`.

use std::io::{self, Write};
use std::path::PathBuf;

use carom_scene::{Model, ModelNode, Survey, VoxelModel};
use serde::Serialize;

use crate::failure::{Failure, Result};

const EXAMPLES: &str = "\
Examples:
  carom mesh ship.glb             its size, and what is wrong with it
  carom mesh level.gltf --nodes   also its named parts
  carom mesh castle.vox           its voxels and its bounds";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A glTF, GLB, OBJ, STL or MagicaVoxel file
    file: PathBuf,
    /// Also list its nodes, objects or solids
    #[arg(long)]
    nodes: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn main(arguments: &Arguments, out: &mut impl Write) -> Result {
    if arguments.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vox")) {
        return voxels(arguments, out);
    }
    let survey = Model::open(&arguments.file)?.survey();
    let nodes = arguments.nodes.then(|| Model::open_nodes(&arguments.file)).transpose()?;
    let write = if arguments.json { write_json } else { write_readable };
    Ok(write(&survey, nodes.as_deref(), out)?)
}

fn voxels(arguments: &Arguments, out: &mut impl Write) -> Result {
    if arguments.nodes {
        return Err(Failure::WrongCall(
            "a MagicaVoxel file is read whole; leave out --nodes".into(),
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
