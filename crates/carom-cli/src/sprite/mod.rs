//! `carom sprite`.

mod arguments;

use std::io::{self, Write};
use std::path::Path;

use carom_sprite::{Colliders, ContactSheet, Image, Reader, Sheet, Tracer};
use carom_text::{Draft, Inputs, Printable};

pub(crate) use self::arguments::Arguments;
use crate::failure::{Failure, Result};
use crate::outputs::Outputs;
use crate::terminal;

/// More would scroll the first ones away.
const MOST_WARNINGS: usize = 200;

pub(crate) fn main(arguments: &Arguments, out: &mut impl Write) -> Result {
    let reader = arguments.reader().map_err(Failure::WrongCall)?;
    let tracer = arguments.tracer().map_err(Failure::WrongCall)?;
    let (sheet, inputs) = Inputs::of(|| open(arguments, &reader));
    let sheet = sheet?;
    let output = arguments.output.as_deref().filter(|&file| file != Path::new("-"));
    let outputs = Outputs([output, arguments.preview.as_ref().map(|preview| &*preview.file)]);
    outputs.check_unread(&inputs).map_err(Failure::WrongCall)?;
    outputs.check_distinct("preview").map_err(Failure::WrongCall)?;

    let colliders = trace(&tracer, &sheet)?;
    warn(arguments, &colliders);

    // Neither file is replaced until both are whole.
    let mut drafts = Vec::new();
    if let Some(preview) = &arguments.preview {
        let contacts = ContactSheet::new(&sheet, &colliders);
        drafts.push(drafted(&preview.file, |out| {
            if preview.is_svg { contacts.write_svg(out) } else { contacts.write_png(out) }
        })?);
    }
    let export = |file, out: &mut dyn Write| arguments.format.write(&colliders, &sheet, file, out);
    if let Some(file) = output {
        drafts.push(drafted(file, |out| export(file, out))?);
    }
    for (name, draft) in drafts {
        draft.publish().map_err(|error| unwritten(name, &error))?;
    }
    if output.is_none() {
        export(Path::new(""), out)?;
    }
    Ok(())
}

fn open(arguments: &Arguments, reader: &Reader) -> Result<Sheet> {
    let mut sheet = reader.open_all(&arguments.files)?;
    if let Some(file) = &arguments.marker_image {
        let named = |error| Failure::Message(format!("{}: {error}", file.display()));
        sheet = sheet.with_markers(Image::open(file)?).map_err(named)?;
    }
    for (name, frames) in &arguments.animation {
        sheet = sheet.with_animation(name, frames.clone())?;
    }
    Ok(sheet)
}

fn trace(tracer: &Tracer, sheet: &Sheet) -> Result<Colliders> {
    let progress = terminal::progress_bar("frame", sheet.frame_count() as u64);
    Ok(tracer.trace_with_progress(sheet, || progress.inc(1))?)
}

fn warn(arguments: &Arguments, colliders: &Colliders) {
    let file = match arguments.files.as_slice() {
        [only] => format!("{}: ", only.display()),
        _ => String::new(),
    };
    let shown = colliders.warnings.iter().take(MOST_WARNINGS).map(ToString::to_string);
    let rest = colliders.warnings.len().saturating_sub(MOST_WARNINGS);
    for line in shown.chain((rest > 0).then(|| format!("and {rest} more"))) {
        // A closed standard error is no reason to lose the result.
        let _ = writeln!(io::stderr(), "warning: {}{}", Printable(&file), Printable(line));
    }
}

impl From<carom_sprite::Error> for Failure {
    fn from(error: carom_sprite::Error) -> Self {
        Self::Message(error.to_string())
    }
}

fn drafted(
    name: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(&Path, Draft)> {
    let fill =
        |mut draft: Draft| write(&mut draft).and_then(|()| draft.flush()).map(|()| (name, draft));
    Draft::new(name).and_then(fill).map_err(|error| unwritten(name, &error))
}

fn unwritten(name: &Path, error: &io::Error) -> Failure {
    Failure::Message(format!("{}: cannot be written: {error}", name.display()))
}
