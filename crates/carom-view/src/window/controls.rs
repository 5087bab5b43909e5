//! The mouse and the keys, as a show takes them.

use carom::glam::{Vec2, Vec3};
use egui::{InputState, Key, PointerButton, Pos2, Response};

use crate::show::{Controls, Drag};

/// A longer frame is played as if it were this long, in seconds.
const LONGEST_FRAME: f32 = 0.1;
/// The logarithm of the magnification for each point that is scrolled.
const ZOOM_RATE: f32 = 0.003;

pub(super) const HELP: &[(&str, &str)] = &[
    ("click", "pick a body"),
    ("drag a body", "throw it"),
    ("drag", "orbit, pan or look"),
    ("right drag", "pan; in 2D, turn"),
    ("wheel", "zoom"),
    ("F", "hide the panels"),
];

/// `view` is the widget that the show fills.
pub(super) fn read(view: &Response) -> Controls {
    let buttons = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
    let [main, second, middle] = buttons.map(|button| view.dragged_by(button));
    let cursor = view.interact_pointer_pos().or(view.hover_pos()).map(pixel);
    let (click, other_click) = (view.clicked(), view.secondary_clicked());
    let has_keys = !view.ctx.wants_keyboard_input();
    view.ctx.input(|input| {
        let is_held = |keys: &[Key]| has_keys && keys.iter().any(|&key| is_held(input, key));
        let axis = |less: &[Key], more: &[Key]| f32::from(is_held(more)) - f32::from(is_held(less));
        let (motion, over) = (input.pointer.delta(), f32::from(cursor.is_some()));
        let start = input.pointer.press_origin().filter(|_| main);
        Controls {
            seconds: input.unstable_dt.min(LONGEST_FRAME),
            cursor,
            motion: over * Vec2::new(motion.x, motion.y),
            click,
            drag: (start.map(|start| Drag::Main(pixel(start))))
                .or(second.then_some(Drag::Second))
                .or(middle.then_some(Drag::Middle)),
            zoom: over * (ZOOM_RATE * input.smooth_scroll_delta.y + input.zoom_delta().ln()),
            keys: Vec3::new(
                axis(&[Key::A, Key::ArrowLeft], &[Key::D, Key::ArrowRight]),
                axis(&[Key::Q], &[Key::E]),
                axis(&[Key::S, Key::ArrowDown], &[Key::W, Key::ArrowUp]),
            ),
            action: other_click || has_keys && input.key_pressed(Key::Space),
        }
    })
}

/// A tap that is over within one frame counts too.
pub(super) fn is_held(input: &InputState, key: Key) -> bool {
    input.key_down(key) || input.key_pressed(key)
}

pub(super) fn pixel(point: Pos2) -> Vec2 {
    Vec2::new(point.x, point.y)
}
