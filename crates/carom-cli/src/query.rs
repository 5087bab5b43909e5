//! `carom query`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use carom_scene::{Answer, Queries, Record, Reply};
use carom_text::Printable;

use crate::failure::{Failure, Result};

const EXAMPLE: &str = r#"Example:
  echo '{"id": 1, "query": "ray", "origin": [-5, 0], "direction": [1, 0], "max_distance": 9,' \
    '"target": {"shape": {"type": "ball", "radius": 1}, "position": [0, 0]}}' | carom query -"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Arguments {
    /// The query file, or - for standard input
    file: PathBuf,
    /// Print JSON lines on a terminal too, as into a pipe or a file
    #[arg(long)]
    json: bool,
}

pub(crate) fn main(arguments: &Arguments, out: &mut impl Write) -> Result {
    let from_stdin = arguments.file.as_os_str() == "-";
    let queries = if from_stdin {
        Queries::new(io::stdin().lock(), "standard input")?
    } else {
        Queries::open(&arguments.file)?
    };
    let terminal = io::stdout().is_terminal();
    // Whoever feeds a pipe may wait for each answer before writing the next query.
    let awaited = terminal || from_stdin || !arguments.file.is_file();
    let (mut total, mut refused, mut first_error) = (0_u64, 0_u64, None);
    for reply in queries {
        let reply = reply?;
        if terminal && !arguments.json {
            write_readable(&reply, out)
        } else {
            write_json(&reply, out)
        }?;
        if awaited {
            out.flush()?;
        }
        total += 1;
        if let Answer::Refused { error, .. } = reply.answer {
            refused += 1;
            first_error.get_or_insert(error);
        }
    }
    if total == 0 {
        // Only a hint, so a failure to show it changes nothing.
        let _ = writeln!(io::stderr(), "warning: the input holds no queries");
    }
    first_error.map_or(Ok(()), |error| {
        Err(Failure::Message(format!("{refused} of {total} queries refused; the first: {error}")))
    })
}

fn write_json(reply: &Reply, out: &mut impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    reply.write_json(&mut line)?;
    line.push(b'\n');
    out.write_all(&line)
}

fn write_readable(reply: &Reply, out: &mut impl Write) -> io::Result<()> {
    let text = match &reply.answer {
        Answer::Distance { distance, normal, point_a, point_b, .. } => {
            format!("distance {distance:?} from {point_a} to {point_b}, normal {normal}")
        }
        Answer::Overlap { overlap: true, .. } => "overlap".to_owned(),
        Answer::Overlap { overlap: false, .. } => "no overlap".to_owned(),
        Answer::Sweep { started_overlapping: true, point, normal, .. } => {
            format!("overlapping from the start, point {point}, normal {normal}")
        }
        Answer::Sweep { time, point, normal, .. } => {
            format!("hit at time {time:?}, point {point}, normal {normal}")
        }
        Answer::Ray { distance, point, normal, .. } => {
            format!("hit at distance {distance:?}, point {point}, normal {normal}")
        }
        Answer::Miss { .. } => "no hit".to_owned(),
        Answer::Refused { error, .. } => format!("error: {}", Printable(error)),
        _ => return write_json(reply, out),
    };
    match &reply.id {
        None => writeln!(out, "line {}: {text}", reply.line),
        Some(id) => writeln!(out, "{id}: {text}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_readable_line_starts_with_the_id_or_the_line() {
        let ball =
            |x| format!(r#"{{"shape": {{"type": "ball", "radius": 1}}, "position": [{x}, 0]}}"#);
        let (a, b) = (ball(0), ball(5));
        let file = format!(
            r#"{{"id": "gap", "query": "distance", "a": {a}, "b": {b}}}
               {{"query": "overlap", "a": {a}, "b": {b}}}"#
        );
        let mut out = Vec::new();
        for reply in Queries::new(file.as_bytes(), "file").unwrap() {
            write_readable(&reply.unwrap(), &mut out).unwrap();
        }
        assert_eq!(
            String::from_utf8(out).unwrap().replace("-0.0", "0.0"),
            "\"gap\": distance 3.0 from [1.0, 0.0] to [4.0, 0.0], normal [1.0, 0.0]\n\
             line 2: no overlap\n"
        );
    }
}
