//! `carom pick`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use carom_scene::{Hit, Hits, Scene};
use carom_text::Printable;
use carom_view::Demo;

use crate::failure::{Failure, Result};

/// Far beyond any screen, and within what the library accepts.
const MOST_PIXELS: f32 = 1e9;

const EXAMPLES: &str = "\
Examples:
  carom pick level.json --camera main --at=640,360
  carom pick level.json --at=12,700 --slack 4 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A scene file with cameras, or demo:NAME
    scene: PathBuf,
    /// The pixel of the window, counted from its top left
    #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true)]
    at: [f32; 2],
    /// The camera to look through [default: the one on top at that pixel]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Also take what is drawn within this many pixels
    #[arg(long, value_name = "PIXELS", value_parser = slack, default_value_t = 0.0)]
    slack: f32,
    /// Print JSON on a terminal too, as into a pipe or a file
    #[arg(long)]
    json: bool,
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.abs() <= MOST_PIXELS)
}

fn pixel(text: &str) -> std::result::Result<[f32; 2], &'static str> {
    let pixel = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    pixel.ok_or("expected two numbers with a comma between them, such as 640,360")
}

fn slack(text: &str) -> std::result::Result<f32, &'static str> {
    number(text).filter(|&pixels| pixels >= 0.0).ok_or("expected a number that is 0 or more")
}

pub(crate) fn main(arguments: &Arguments, out: &mut impl Write) -> Result {
    let scene = match Demo::open(&arguments.scene) {
        Some(demo) => demo?.to_scene(),
        None => Scene::open(&arguments.scene)?,
    };
    let hits = scene.pick(arguments.camera.as_deref(), arguments.at, arguments.slack);
    let hits =
        hits.map_err(|error| Failure::Message(format!("{}: {error}", arguments.scene.display())))?;
    if io::stdout().is_terminal() && !arguments.json {
        return Ok(write_readable(&hits, out)?);
    }
    serde_json::to_writer(&mut *out, &hits).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

fn write_readable(found: &Hits<'_>, out: &mut impl Write) -> io::Result<()> {
    match found.camera {
        None => writeln!(out, "no camera draws at that pixel"),
        Some(_) if found.hits.is_empty() => writeln!(out, "no hit"),
        Some(_) => found.hits.iter().try_for_each(|hit| {
            let Hit { name, distance, absolute_point: point, normal, piece, .. } = hit;
            let name = Printable(name);
            writeln!(
                out,
                "{name}: distance {distance:?}, point {point}, normal {normal}, piece {piece}"
            )
        }),
    }
}
