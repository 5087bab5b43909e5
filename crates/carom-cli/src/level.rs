//! `carom level`.

use std::io::{self, Write};
use std::path::PathBuf;

use carom_scene::{Level, LevelReader};
use carom_text::Printable;

use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  carom level cave.tmx                               its layers and objects, and what collides
  carom level cave.tmx --solid Rock -o cave.json     a scene in which only one layer is solid
  carom level game.ldtk --only Level_2 --sensor Collisions/3 --json

A NAME is that of a layer, a group, a tile set, an object, a class, a tag, an IntGrid value, or a
property that is true. Each option that takes one may be given many times.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A Tiled map or an LDtk project
    file: PathBuf,
    /// Make this solid, and nothing that is not named so
    #[arg(long, value_name = "NAME")]
    solid: Vec<String>,
    /// Make this stop only what comes from above
    #[arg(long, value_name = "NAME")]
    one_way: Vec<String>,
    /// Make this a sensor
    #[arg(long, value_name = "NAME")]
    sensor: Vec<String>,
    /// Leave this out of the world
    #[arg(long, value_name = "NAME")]
    empty: Vec<String>,
    /// Read only this level or world of an LDtk project
    #[arg(long, value_name = "LEVEL")]
    only: Vec<String>,
    /// Write it as a scene file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn main(arguments: &Arguments, out: &mut impl Write) -> Result {
    let Arguments { file, solid, one_way, sensor, empty, only, output, json } = arguments;
    let reader = LevelReader::new().solid(solid).one_way(one_way).sensor(sensor).empty(empty);
    let level = reader.only(only).open(file)?;
    for warning in &level.warnings {
        writeln!(io::stderr(), "warning: {}", Printable(warning)).ok();
    }
    output.as_ref().map_or(Ok(()), |output| level.scene.save(output))?;
    if *json {
        serde_json::to_writer(&mut *out, &level).map_err(io::Error::from)?;
        return Ok(writeln!(out)?);
    }
    Ok(write_readable(&level, out)?)
}

fn write_readable(level: &Level, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "tiles    {}", level.tiles)?;
    writeln!(out, "objects  {}", level.objects.len())?;
    writeln!(out, "bodies   {}", level.scene.world.body_count())?;
    for room in &level.rooms {
        writeln!(out, "level    {:?}, {:?} to {:?}", room.name, room.min, room.max)?;
    }
    for layer in &level.layers {
        let counts = [
            ("tiles", layer.tiles),
            ("objects", layer.objects),
            ("solid", layer.solid),
            ("one-way", layer.one_way),
            ("sensors", layer.sensors),
        ];
        write!(out, "layer    {:?}", layer.name)?;
        for (noun, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            write!(out, ", {noun} {count}")?;
        }
        writeln!(out)?;
    }
    for object in &level.objects {
        write!(out, "object   {}", object.id)?;
        for (key, text) in [("name", &object.name), ("class", &object.class)] {
            if !text.is_empty() {
                write!(out, ", {key} {text:?}")?;
            }
        }
        let kind = format!("{:?}, {:?}", object.outline, object.role).replace("OneWay", "one-way");
        writeln!(out, ", {}, {:?} to {:?}", kind.to_lowercase(), object.min, object.max)?;
    }
    Ok(())
}
