//! `carom view`, and `carom` with no arguments.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use carom_view::Render;

use crate::demos::demo_list;
use crate::failure::Result;
use crate::run;

const FIRST_DEMO: &str = "demo:bullets";
const PICTURE: &str = "carom-bullets.png";

const EXAMPLES: &str = "\
Examples:
  carom view demo:platformer
  carom view level.json
  carom view cave.tmx
  carom view hero.aseprite";

#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", demo_list()))]
pub(crate) struct Arguments {
    /// A scene, snapshot, replay, level, model or sprite file, or demo:NAME. It is read again when
    /// it, or a file that it names, changes
    #[arg(default_value = FIRST_DEMO)]
    scene: PathBuf,
}

pub(crate) fn main(arguments: &Arguments) -> Result {
    view(&arguments.scene)
}

/// Opens the window. Where that cannot be done, it runs the same demo and saves its picture.
pub(crate) fn welcome(out: &mut (impl Write + Send)) -> Result {
    if has_display() {
        let Err(failure) = view(Path::new(FIRST_DEMO)) else { return Ok(()) };
        writeln!(io::stderr(), "warning: {failure}").ok();
    }
    run::main(&run::Arguments::of(FIRST_DEMO), out)?;
    out.flush()?;
    let save = |file: PathBuf| Render::default().save(FIRST_DEMO, &file).map(|()| file);
    let file = save(PICTURE.into()).or_else(|_| save(std::env::temp_dir().join(PICTURE)))?;
    Ok(writeln!(out, "With no window to show it in, its picture is in {}", file.display())?)
}

#[cfg(feature = "window")]
use carom_view::has_display;

#[cfg(feature = "window")]
fn view(source: &Path) -> Result {
    Ok(carom_view::view(source)?)
}

#[cfg(not(feature = "window"))]
fn has_display() -> bool {
    false
}

#[cfg(not(feature = "window"))]
fn view(_: &Path) -> Result {
    let advice = "build it with the feature `window`, or draw to a file with `carom render`";
    Err(crate::failure::Failure::Message(format!("this carom has no window; {advice}")))
}
