//! The `carom` command: arguments and printing.

mod completions;
mod demos;
mod diff;
mod failure;
mod level;
mod mesh;
mod outputs;
mod pick;
mod query;
mod render;
mod run;
mod sprite;
mod terminal;
mod view;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  carom                                     open the window, on the demos
  carom view level.json                     watch a scene, and pick and throw its bodies
  carom render demo:pyramid -o fall.gif     draw a picture or an animation, with no display
  carom run level.json --steps 120          sum up two seconds of a scene
  carom run level.json --json --every 1     print the state after every step
  carom run level.json --save a.snapshot    store the state after the last step
  carom diff a.snapshot b.snapshot          find where two peers disagree
  carom query queries.jsonl                 answer a file of queries
  carom pick level.json --at=640,360        list what lies under a pixel
  carom mesh ship.glb                       measure a model
  carom level cave.tmx                      list a Tiled or LDtk level, and what is solid in it
  carom sprite hero.aseprite -o hero.json   trace a collider for every frame

The exit status is 0 for success, 1 for bad input and 2 for a wrong call.";

/// Collision detection for 2D and 3D games, where nothing tunnels
#[derive(Parser)]
#[command(name = "carom", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show a scene, a level, a model, a sprite or the demos in a window
    View(view::Arguments),
    /// Draw a scene, a level, a model, a sprite or a demo to a PNG or GIF file
    Render(render::Arguments),
    /// Step a scene and report what happened
    Run(run::Arguments),
    /// Name the first body and field in which two snapshots differ
    Diff(diff::Arguments),
    /// Answer distance, overlap, sweep and ray queries, one JSON object a line
    Query(query::Arguments),
    /// List the bodies under a pixel of a scene's camera
    Pick(pick::Arguments),
    /// Measure a glTF, OBJ, STL or MagicaVoxel model, and say what is wrong with it
    Mesh(mesh::Arguments),
    /// Describe a Tiled map or an LDtk project, or write it as a scene
    Level(level::Arguments),
    /// Turn sprites and atlases into collision polygons for every frame
    Sprite(Box<sprite::Arguments>),
    /// Print the JSON Schema of scene files, for an editor or a validator
    #[command(after_help = "Example:\n  carom schema > scene.schema.json")]
    Schema,
    /// Print a script that completes carom's arguments in a shell
    Completions(completions::Arguments),
}

impl Command {
    fn run(self, out: &mut (impl Write + Send)) -> failure::Result {
        match self {
            Command::View(arguments) => view::main(&arguments),
            Command::Render(arguments) => render::main(arguments),
            Command::Run(arguments) => run::main(&arguments, out),
            Command::Diff(arguments) => diff::main(&arguments, out),
            Command::Pick(arguments) => pick::main(&arguments, out),
            Command::Mesh(arguments) => mesh::main(&arguments, out),
            Command::Level(arguments) => level::main(&arguments, out),
            Command::Sprite(arguments) => sprite::main(&arguments, out),
            Command::Query(arguments) => query::main(&arguments, out),
            Command::Schema => Ok(out.write_all(carom_scene::SCHEMA.as_bytes())?),
            Command::Completions(arguments) => {
                completions::main(&arguments, Arguments::command(), out)
            }
        }
    }
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let out = BufWriter::with_capacity(1 << 16, io::stdout());
    let mut out = terminal::Guarded { out, is_terminal: io::stdout().is_terminal() };
    let outcome = match command {
        Some(command) => command.run(&mut out),
        None => view::welcome(&mut out),
    };
    let flushed = out.flush().map_err(Into::into);
    flushed.and(outcome).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
