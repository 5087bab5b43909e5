//! What stands around the view: lists, switches, the timeline and the figures.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Align, Button, DragValue, Grid, Label, Layout, RichText, Sense, Slider, Ui, vec2};

use super::controls::HELP;
use super::session::{Order, Session};
use crate::color::{AMBER, Color, SLATE, WHITE};
use crate::demos::{PREFIX, demos};
use crate::overlay::Overlay;

/// Returns the source that was chosen.
pub(super) fn sources(ui: &mut Ui, file: Option<&Path>, shown: &Path) -> Option<PathBuf> {
    ui.label(RichText::new("carom").size(26.0).color(WHITE));
    ui.label(RichText::new("Collisions where nothing tunnels").small());
    heading(ui, "Demos");
    let demos = demos().map(|(name, line)| (name.into(), line, format!("{PREFIX}{name}").into()));
    let file =
        file.and_then(|file| Some((file.file_name()?.to_string_lossy(), "Your file", file.into())));
    let mut chosen = None;
    ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
        for (name, line, source) in demos.chain(file) {
            if ui.selectable_label(source == shown, name).on_hover_text(line).clicked() {
                chosen = Some::<PathBuf>(source);
            }
        }
    });
    chosen
}

pub(super) fn settings(ui: &mut Ui, session: &mut Session, orders: &mut Vec<Order>) {
    heading(ui, "Overlays");
    Grid::new("overlays").show(ui, |ui| {
        for pair in Overlay::ALL.chunks(2) {
            for &overlay in pair {
                let toggle = ui.checkbox(&mut session.overlays.has(overlay), overlay.name());
                orders.extend(toggle.clicked().then_some(Order::Toggle(overlay)));
            }
            ui.end_row();
        }
    });
    if session.overlays.heat().is_some() {
        let cell_size = &mut session.overlays.cell_size;
        let mut side = cell_size.unwrap_or_else(|| session.show.default_cell_size());
        ui.horizontal(|ui| {
            ui.label("cell");
            let speed = side / 100.0;
            if ui.add(DragValue::new(&mut side).speed(speed).range(1e-6..=1e9)).changed() {
                *cell_size = Some(side);
            }
            if ui.selectable_label(cell_size.is_none(), "automatic").clicked() {
                *cell_size = None;
            }
        });
    }
    heading(ui, "Camera (C)");
    let (show, mut chosen) = (&mut session.show, None);
    ui.horizontal_wrapped(|ui| {
        for (index, name) in show.cameras().into_iter().enumerate() {
            chosen = chosen
                .or(ui.selectable_label(index == show.camera(), name).clicked().then_some(index));
        }
    });
    chosen.into_iter().for_each(|camera| show.look_through(camera));
    heading(ui, "Mouse and keys");
    table(ui, "help", HELP.iter().copied());
}

/// Returns whether to start again.
pub(super) fn transport(ui: &mut Ui, session: &mut Session, orders: &mut Vec<Order>) -> bool {
    let clock = session.show.clock();
    let row = ui.horizontal_centered(|ui| {
        let mut button =
            |text, key| ui.add(Button::new(text).min_size(vec2(52.0, 22.0))).on_hover_text(key);
        let restart = button("restart", "R").clicked();
        let rewind = button("rewind", "Hold this, or Backspace");
        session.is_rewinding |= rewind.is_pointer_button_down_on();
        for (text, key, order) in [
            ("-1 step", "Comma", Order::StepBack),
            (if session.is_paused { "play" } else { "pause" }, "P", Order::Pause),
            ("+1 step", "Full stop", Order::Step),
        ] {
            orders.extend(button(text, key).clicked().then_some(order));
        }
        ui.label("speed");
        let speed = Slider::new(&mut session.speed, 0.001..=4.0).logarithmic(true);
        ui.add(speed.suffix("×").max_decimals(3));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.monospace(format!("step {:<6}{:8.3} s", clock.step, clock.time));
            ui.spacing_mut().slider_width = (ui.available_width() - 16.0).max(0.0);
            let mut step = clock.step;
            let timeline = ui.add(Slider::new(&mut step, clock.remembered).show_value(false));
            orders.extend(timeline.changed().then_some(Order::Seek(step)));
        });
        restart
    });
    row.inner
}

pub(super) fn figures(ui: &mut Ui, session: &Session, orders: &mut Vec<Order>) {
    let (show, about) = (&*session.show, session.show.about());
    if !about.controls.is_empty() {
        heading(ui, "Play");
        table(ui, "controls", about.controls.iter().copied());
    }
    if let Some(settings) = about.switch {
        heading(ui, "Switch (X)");
        ui.horizontal(|ui| {
            for (name, is_on) in settings.into_iter().zip([!show.is_switched(), show.is_switched()])
            {
                let is_flipped = ui.selectable_label(is_on, name).clicked() && !is_on;
                orders.extend(is_flipped.then_some(Order::Switch));
            }
        });
    }
    stages(ui, session);
    heading(ui, "Counts");
    table(ui, "counts", show.counts());
    heading(ui, "Picked");
    match show.picked() {
        Some((name, state)) => {
            ui.label(RichText::new(name).size(17.0).color(AMBER));
            table(ui, "picked", state);
        }
        None => drop(ui.label("Click a body.")),
    }
}

/// The time of each stage of the last step, as a bar of its share.
fn stages(ui: &mut Ui, session: &Session) {
    const BAR: f32 = 64.0;
    let stages = session.show.stages();
    let whole: Duration = stages.iter().map(|(_, took)| took).sum();
    let milliseconds = |took: Duration| format!("{:7.3}", 1e3 * took.as_secs_f32());
    heading(ui, &format!("Last step: {} ms", milliseconds(whole).trim()));
    Grid::new("stages").min_row_height(0.0).show(ui, |ui| {
        for (index, (stage, took)) in stages.into_iter().enumerate() {
            ui.label(format!("{stage:?}").to_lowercase());
            let (mut bar, _) = ui.allocate_exact_size(vec2(BAR, 8.0), Sense::hover());
            bar.set_width((BAR * took.div_duration_f32(whole)).max(1.0));
            ui.painter().rect_filled(bar, 2.0, Color::bright(index));
            ui.monospace(milliseconds(took));
            ui.end_row();
        }
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(9.0);
    ui.label(RichText::new(text).size(14.0).color(WHITE));
}

fn table<'a>(ui: &mut Ui, id: &str, rows: impl IntoIterator<Item = (&'a str, impl Into<String>)>) {
    Grid::new(id).num_columns(2).min_row_height(0.0).show(ui, |ui| {
        for (name, value) in rows {
            ui.colored_label(SLATE.mix(WHITE, 0.15), name);
            ui.add(Label::new(value.into()).wrap());
            ui.end_row();
        }
    });
}
