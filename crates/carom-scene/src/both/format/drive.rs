//! What one axis of a joint may do, and the motors and springs that drive it.

use serde::{Deserialize, Serialize};

use super::dim::engine::{self, Axis, Dof};
use crate::error::unknown;
use crate::keys::{Setting, TextOr, Word, object, unless};

/// What stands for no motor or no spring.
const NONE: &str = "none";
const FREE: &str = "free";
const LOCKED: &str = "locked";

/// The library's bound on a coordinate or a speed, which stands for no bound.
const UNBOUNDED: f32 = 1e9;

/// Declares a value of the library that a file writes as a word or as an object. It is checked as
/// it is read, so that an error has its place.
macro_rules! word_or_object {
    ($name:ident($value:ty), $written:literal, $words:expr) => {
        #[derive(Clone, Copy, Deserialize, Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[cfg_attr(test, schemars(inline, extend("pattern" = format!("^({})$", $words.join("|")))))]
        #[serde(try_from = $written, into = $written)]
        pub(crate) struct $name(pub(crate) $value);
    };
}

word_or_object!(MotorOrNone(Option<engine::Motor>), "TextOr<Motor>", [NONE]);
word_or_object!(SpringOrNone(Option<engine::Spring>), "TextOr<Spring>", [NONE]);
word_or_object!(Freedom(Dof), "TextOr<AxisOptions>", [FREE, LOCKED]);

object! {
    /// Drives to a speed, or to a position.
    #[derive(Clone)]
    #[cfg_attr(test, schemars(extend("oneOf" = [{"required": ["speed"]}, {"required": ["position"]}])))]
    struct Motor {
        /// At zero it is a brake.
        speed: Option<f32>,
        /// The coordinate that a servo drives to. On a ball joint, zero is its `aim`.
        position: Option<f32>,
        /// A torque where it turns.
        #[schema(range(min = 0))]
        max_force: f32,
        /// A servo's top speed.
        #[schema(range(min = 0))]
        max_speed: Option<f32>,
        /// Softens a servo: the seconds in which it closes most of what is left.
        #[schema(range(min = 0))]
        response: Option<f32>,
    }
}

impl TryFrom<TextOr<Motor>> for MotorOrNone {
    type Error = String;

    fn try_from(given: TextOr<Motor>) -> Result<Self, String> {
        let Some(given) = unless_none(given)? else { return Ok(Self(None)) };
        let motor = match (given.speed, given.position, given.max_speed) {
            (Some(speed), None, None) => engine::Motor::speed(speed, given.max_force),
            (None, Some(position), top) => engine::Motor::position(position, given.max_force)
                .max_speed(top.unwrap_or(UNBOUNDED)),
            (Some(_), None, Some(_)) => return Err(r#""max_speed" goes with "position""#.into()),
            _ => return Err(r#"a motor needs either "speed" or "position""#.into()),
        };
        Ok(Self(Some(motor.response(given.response.unwrap_or(0.0)))))
    }
}

impl From<MotorOrNone> for TextOr<Motor> {
    fn from(MotorOrNone(motor): MotorOrNone) -> Self {
        let Some(own) = motor.map(|it| it.settings()) else { return Self::Text(NONE.into()) };
        Self::Other(Motor {
            speed: own.position.is_none().then_some(own.speed),
            position: own.position,
            max_force: own.max_force,
            max_speed: own.position.and(unless(own.speed, UNBOUNDED)),
            response: unless(own.response, 0.0),
        })
    }
}

object! {
    /// Pulls toward a target, and damps.
    #[derive(Clone)]
    #[cfg_attr(test, schemars(extend("oneOf" = [{"required": ["frequency"]}, {"required": ["stiffness"]}])))]
    struct Spring {
        /// The hertz at which the two bodies alone would swing on it.
        #[schema(range(min = 0))]
        frequency: Option<f32>,
        /// It goes with `frequency`. 1 is the least that does not overshoot.
        #[schema(range(min = 0), extend("default" = 0))]
        damping_ratio: Option<f32>,
        /// The force for each unit of stretch.
        #[schema(range(min = 0))]
        stiffness: Option<f32>,
        /// It goes with `stiffness`: the force for each unit of speed.
        #[schema(range(min = 0), extend("default" = 0))]
        damping: Option<f32>,
        /// The coordinate at rest. The default is zero, or a length as it lies.
        target: Option<f32>,
    }
}

impl TryFrom<TextOr<Spring>> for SpringOrNone {
    type Error = String;

    fn try_from(given: TextOr<Spring>) -> Result<Self, String> {
        let Some(given) = unless_none(given)? else { return Ok(Self(None)) };
        let spring = match (given.frequency, given.damping_ratio, given.stiffness, given.damping) {
            (Some(hertz), ratio, None, None) => {
                engine::Spring::frequency(hertz, ratio.unwrap_or(0.0))
            }
            (None, None, Some(stiffness), damping) => {
                engine::Spring::stiffness(stiffness, damping.unwrap_or(0.0))
            }
            _ => {
                let pairs = r#""frequency" and "damping_ratio", or "stiffness" and "damping""#;
                return Err(format!("a spring needs either {pairs}"));
            }
        };
        Ok(Self(Some(given.target.into_iter().fold(spring, engine::Spring::target))))
    }
}

impl From<SpringOrNone> for TextOr<Spring> {
    fn from(SpringOrNone(spring): SpringOrNone) -> Self {
        let Some(own) = spring.map(|it| it.settings()) else { return Self::Text(NONE.into()) };
        let (first, second, target) = (Some(own.stiffness), Some(own.damping), own.target);
        Self::Other(match own.is_by_frequency {
            true => Spring { frequency: first, damping_ratio: second, target, ..Spring::default() },
            false => Spring { stiffness: first, damping: second, target, ..Spring::default() },
        })
    }
}

fn unless_none<T>(given: TextOr<T>) -> Result<Option<T>, String> {
    match given {
        TextOr::Other(own) => Ok(Some(own)),
        TextOr::Text(word) if word == NONE => Ok(None),
        TextOr::Text(word) => Err(unknown("word", &word, [NONE].into_iter())),
    }
}

object! {
    /// An axis that moves.
    #[derive(Clone)]
    struct AxisOptions {
        /// Low and high.
        limits: Option<[f32; 2]>,
        motor: Option<MotorOrNone>,
        spring: Option<SpringOrNone>,
        /// The force or torque that it takes to move.
        #[schema(range(min = 0))]
        friction: Option<f32>,
    }
}

impl From<Dof> for AxisOptions {
    fn from(dof: Dof) -> Self {
        let own = dof.settings();
        Self {
            limits: unless(own.limits, Dof::FREE.settings().limits),
            motor: own.motor.map(|it| MotorOrNone(Some(it))),
            spring: own.spring.map(|it| SpringOrNone(Some(it))),
            friction: unless(own.friction, 0.0),
        }
    }
}

impl TryFrom<TextOr<AxisOptions>> for Freedom {
    type Error = String;

    fn try_from(given: TextOr<AxisOptions>) -> Result<Self, String> {
        match given {
            TextOr::Other(AxisOptions { limits, motor, spring, friction }) => {
                let dof = limits.map_or(Dof::FREE, |[low, high]| Dof::limited(low, high));
                let dof = dof.motor(motor.and_then(|it| it.0)).spring(spring.and_then(|it| it.0));
                Ok(Self(dof.friction(friction.unwrap_or(0.0))))
            }
            TextOr::Text(word) if word == FREE => Ok(Self(Dof::FREE)),
            TextOr::Text(word) if word == LOCKED => Ok(Self(Dof::LOCKED)),
            TextOr::Text(word) => Err(unknown("word", &word, [FREE, LOCKED].into_iter())),
        }
    }
}

impl From<Freedom> for TextOr<AxisOptions> {
    fn from(Freedom(dof): Freedom) -> Self {
        match dof {
            _ if dof == Dof::FREE => Self::Text(FREE.into()),
            _ if dof == Dof::LOCKED => Self::Text(LOCKED.into()),
            _ => Self::Other(dof.into()),
        }
    }
}

/// Some axes, which a file writes as a list of words.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
#[serde(from = "Vec<Word<Axis>>", into = "Vec<Word<Axis>>")]
pub(crate) struct AxisSet([bool; Axis::ALL.len()]);

impl FromIterator<Axis> for AxisSet {
    fn from_iter<I: IntoIterator<Item = Axis>>(axes: I) -> Self {
        let mut set = Self::default();
        axes.into_iter().for_each(|axis| set.0[axis as usize] = true);
        set
    }
}

impl Setting for AxisSet {
    type Value = Vec<Axis>;

    fn get(self) -> Vec<Axis> {
        Axis::ALL.into_iter().filter(|&axis| self.0[axis as usize]).collect()
    }
}

impl From<Vec<Word<Axis>>> for AxisSet {
    fn from(words: Vec<Word<Axis>>) -> Self {
        words.into_iter().map(Word::get).collect()
    }
}

impl From<AxisSet> for Vec<Word<Axis>> {
    fn from(set: AxisSet) -> Self {
        set.get().into_iter().map(Word).collect()
    }
}
