//! Prints results as text, as JSON lines or as Markdown tables.

/// What one timed operation is reported in.
#[derive(Clone, Copy)]
pub enum Unit {
    Nanoseconds,
    Microseconds,
    Milliseconds,
    Bytes,
}

impl Unit {
    fn symbol_and_per_second(self) -> (&'static str, f64) {
        match self {
            Self::Nanoseconds => ("ns", 1e9),
            Self::Microseconds => ("µs", 1e6),
            Self::Milliseconds => ("ms", 1e3),
            Self::Bytes => ("B", 1.0),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

/// carom beside one peer.
pub struct Row {
    pub workload: String,
    pub peer: &'static str,
    pub unit: Unit,
    /// carom's and the peer's.
    pub seconds: [f64; 2],
    pub figures: Vec<(&'static str, f64)>,
}

impl Row {
    fn figure(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|figure| figure.0 == name).map(|figure| figure.1)
    }

    /// A run that was stopped did other work, and has no ratio.
    fn ratio(&self) -> Option<f64> {
        let stopped = self.figure("carom_stopped_at").or(self.figure("peer_stopped_at"));
        stopped.is_none().then(|| self.seconds[1] / self.seconds[0])
    }

    fn times(&self) -> ([f64; 2], &'static str) {
        let (symbol, per_second) = self.unit.symbol_and_per_second();
        (self.seconds.map(|seconds| seconds * per_second), symbol)
    }

    fn text(&self) -> String {
        let Self { workload, peer, .. } = self;
        let ([ours, theirs], unit) = self.times();
        let ratio = self.ratio().map_or("-".into(), |ratio| format!("{ratio:.2}"));
        let line =
            format!("{workload:29} {peer:14}{ours:10.2} {unit}{theirs:10.2} {unit}{ratio:>8}");
        let figure = |&(name, value): &(&str, f64)| format!("  {name} {}", rounded(value, 3));
        line + &self.figures.iter().map(figure).collect::<String>()
    }

    fn json(&self) -> String {
        let ([ours, theirs], unit) = self.times();
        let number = |value: f64| match value.is_finite() {
            true => rounded(value, 4).to_string(),
            false => "null".into(),
        };
        let workload = serde_json::Value::from(self.workload.as_str());
        let (peer, ratio) = (self.peer, self.ratio().map_or("null".into(), number));
        let figures = [("carom_time", ours), ("peer_time", theirs)].into_iter();
        let figures: String = (figures.chain(self.figures.iter().copied()))
            .map(|(name, value)| format!(r#", "{name}": {}"#, number(value)))
            .collect();
        format!(
            r#"{{"workload": {workload}, "peer": "{peer}", "ratio": {ratio}, "unit": "{unit}"{figures}}}"#
        )
    }

    fn time_cell(&self) -> String {
        let ([ours, _], unit) = self.times();
        match self.figure("carom_stopped_at") {
            Some(step) => format!("stopped at step {step}"),
            None => format!("{} {unit}", brief(ours)),
        }
    }

    /// A loss is in bold.
    fn ratio_cell(&self) -> String {
        match self.ratio() {
            Some(ratio) if ratio < 1.0 => format!("**{ratio:.2}**"),
            Some(ratio) => format!("{ratio:.2}"),
            None => "-".into(),
        }
    }
}

pub struct Report {
    format: Format,
    rows: Vec<Row>,
}

impl Report {
    pub fn new(format: Format) -> Self {
        Self { format, rows: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn add(&mut self, row: Row) {
        if self.format == Format::Text && self.is_empty() {
            println!("{:29} {:14}{:>13}{:>13}{:>8}", "workload", "peer", "carom", "peer", "ratio");
        }
        match self.format {
            Format::Text => println!("{}", row.text()),
            Format::Json => println!("{}", row.json()),
            // The tables need every row, so until then this shows progress.
            Format::Markdown => eprintln!("{}", row.text()),
        }
        self.rows.push(row);
    }

    pub fn finish(self) {
        if self.format == Format::Markdown {
            let workloads = self.rows.chunk_by(|a, b| a.workload == b.workload);
            let (mut races, others): (Vec<_>, Vec<_>) =
                workloads.partition(|rows| rows[0].figure("carom_worst").is_some());
            races.sort_by_key(|rows| !is_race(rows));
            let (jointed, plain): (Vec<_>, Vec<_>) =
                races.into_iter().partition(|rows| has_joints(rows));
            race_table(&plain);
            race_table(&jointed);
            ratio_table(&others);
        }
    }
}

fn is_race(rows: &[Row]) -> bool {
    rows[0].workload.starts_with("race/")
}

fn has_joints(rows: &[Row]) -> bool {
    rows[0].figure("carom_gap_mm").is_some()
}

/// Each item is the rows of one workload.
fn race_table(races: &[&[Row]]) {
    let has_run = |name: &&str| races.iter().copied().flatten().any(|row| row.peer == *name);
    let optional = ["Jolt", "PhysX"].into_iter().filter(has_run);
    let names: Vec<_> = ["rapier", "Box2D or Box3D"].into_iter().chain(optional).collect();
    let is_jointed = races.iter().any(|rows| has_joints(rows));
    let last = if is_jointed { "Joint gap, mm" } else { "Lag" };
    let columns = [&names[..], &["Worst step, ms", "Leaks", "Overlap, mm", "Held", last]].concat();
    let cells = |rows: &[Row]| {
        let peers = names.iter().map(|name| rows.iter().find(|row| name.contains(row.peer)));
        let of_all = |name: &str, show: fn(f64) -> String| {
            let ours = rows[0].figure(&format!("carom_{name}"));
            let theirs = peers.clone().map(|row| row?.figure(&format!("peer_{name}")));
            let values = [ours].into_iter().chain(theirs);
            values.map(|value| value.map_or("-".into(), show)).collect::<Vec<_>>().join(" / ")
        };
        let percent = |name| rows[0].figure(name).map(|value| format!("{}%", rounded(value, 3)));
        let mut cells: Vec<_> =
            peers.clone().map(|row| row.map_or("-".into(), Row::ratio_cell)).collect();
        cells.push(of_all("worst", brief));
        cells.extend(["leaks", "overlap_mm"].map(|name| of_all(name, |it| format!("{it:.0}"))));
        cells.push(percent("held_percent").unwrap_or_default());
        cells.push(match is_jointed {
            true => of_all("gap_mm", brief),
            false => percent("lag_percent").unwrap_or_default(),
        });
        cells
    };
    table(races, &columns, cells);

    let to_faster =
        |rows: &&[Row]| rows.iter().try_fold(f64::MAX, |to, row| Some(to.min(row.ratio()?)));
    let ratios: Option<Vec<_>> = races.iter().filter(|rows| is_race(rows)).map(to_faster).collect();
    if let Some(ratios) = ratios.filter(|ratios| ratios.len() > 1) {
        let (count, wins) = (ratios.len(), ratios.iter().filter(|&&ratio| ratio >= 1.0).count());
        let mean = ratios.iter().product::<f64>().powf(1.0 / count as f64);
        println!(
            "Against the faster peer, carom wins {wins} of {count} races, with a geometric mean of {mean:.2}.\n"
        );
    }
}

fn ratio_table(workloads: &[&[Row]]) {
    table(workloads, &["Ratios"], |rows| {
        let ratios: Vec<_> =
            rows.iter().map(|row| format!("{} {}", row.peer, row.ratio_cell())).collect();
        vec![ratios.join(", ")]
    });
}

/// A line for each workload: its name, carom's time, and `cells` under `columns`.
fn table(workloads: &[&[Row]], columns: &[&str], cells: impl Fn(&[Row]) -> Vec<String>) {
    if workloads.is_empty() {
        return;
    }
    println!(
        "| Workload | carom | {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len() + 2)
    );
    for rows in workloads {
        let name = rows[0].workload.replace('|', "\\|");
        println!("| `{name}` | {} | {} |", rows[0].time_cell(), cells(rows).join(" | "));
    }
    println!();
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// To about three digits.
fn brief(value: f64) -> String {
    let decimals = [10.0, 100.0].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}
