//! Joints, with any arguments.

use carom::BodyId;

use super::engine::{Joint, JointKind, Motor, Spring};
use super::parts::vector;
use crate::input::Input;

pub fn joint(input: &mut Input, bodies: &[BodyId]) -> Joint {
    use JointKind::{Ball, Fixed, General, Hinge, Slider, Wheel};
    let (a, b) = (input.flag().then(|| input.one_of(bodies)), input.one_of(bodies));
    let plain = match input.below(8) {
        0 => Joint::distance(a, b, vector(input), vector(input)),
        1 => Joint::drag(b, vector(input)),
        _ => Joint::new(input.one_of(&[Fixed, Hinge, Slider, Ball, Wheel, General]), a, b)
            .anchor(vector(input)),
    };
    (0..input.below(3)).fold(plain, |joint, _| changed(joint, input))
}

pub fn changed(joint: Joint, input: &mut Input) -> Joint {
    match input.below(8) {
        0 => joint.limits(-input.size(), input.size()),
        1 => joint.motor(Motor::speed(input.number(), input.size())),
        2 => joint.motor(Motor::position(input.number(), input.size())),
        3 => joint.spring(Spring::frequency(input.size(), input.size())),
        4 => joint.friction(input.size()),
        5 => joint.break_force(input.size()),
        6 => joint.collide(input.flag()),
        _ => joint.axis(vector(input)),
    }
}
