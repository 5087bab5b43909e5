//! Characters: how they stand, push and make way.

/// Metres: the highest step, unless a gait says otherwise.
pub(crate) const STEP_HEIGHT: f32 = 0.3;

/// Metres a second squared: the gravity that a character's strength follows where there is none.
pub(crate) const NOMINAL_GRAVITY: f32 = 10.0;

/// A character pushes with this many times its weight.
pub(crate) const STRENGTH: f32 = 3.0;

/// Seconds: a steady force on a character that stands gives it the speed of this long.
pub(crate) const FORCE_TIME: f32 = 0.25;

/// Steps: a character leaves its ground once it parts from it by more than gravity adds in these.
pub(crate) const TOSS: f32 = 4.0;

/// A share of the speed of rest: any less is the solver's noise, and no push or parting.
pub(crate) const CREEP: f32 = 0.1;

/// A dynamic ground is held by this much friction, unless it slips at this many speeds of rest.
pub(crate) const FIRM_FRICTION: f32 = 0.2;
pub(crate) const SLIPPING: f32 = 4.0;

/// A pile of more bodies than this is as good as fixed to a character's feet.
pub(crate) const MOST_PILED: usize = 8;

/// The friction that its steering in the air follows, in water or before it has stood on anything.
pub(crate) const USUAL_FRICTION: f32 = 0.5;

/// Shares of its weight: it hangs once its joints bear the first, until they pull with less than the
/// second.
pub(crate) const HANGING: (f32, f32) = (0.25, 0.05);

/// A share of gravity: how hard its walk pumps a swing.
pub(crate) const PUMPING: f32 = 0.3;

/// Shares of its volume: a swimmer strokes upward in full from the second on, and not at all below
/// the first, so that it treads water there.
pub(crate) const TREADING: [f32; 2] = [0.5, 0.75];

/// A cosine: where up turns by more than this in a step it has jumped, and a walk does not follow.
pub(crate) const SAME_UP: f32 = 0.8;

/// A share of its inner radius: the most that turning upright moves its surface in a step.
pub(crate) const UPRIGHT_SWING: f32 = 0.25;

/// Metres: how far ahead the top of a step, or a gap, is felt for.
pub(crate) const TOE: f32 = 0.02;

/// Metres: a steep rim up to this wide is part of the ledge behind it.
pub(crate) const BEVEL: f32 = 0.1;

/// Skins: a corner that reaches no further than this into a character's way lets it pass.
pub(crate) const SNUG: f32 = 2.5;

/// A share of its height: the longest hop, so that it skips no sensor.
pub(crate) const LONGEST_HOP: f32 = 0.9;

/// Each round gets out of the overlaps that are known, and may find others.
pub(crate) const FREEING_ROUNDS: usize = 4;

/// Lets a slope of exactly the limit pass, whatever the rounding of its normal.
pub(crate) const SLOPE_ROUNDING: f32 = 1e-4;

/// A cosine: a surface that is this near to level has no horizontal normal to speak of.
pub(crate) const OVERHEAD: f32 = 0.99;

/// A share of the walking speed: what gets no faster under a push is stuck.
pub(crate) const STUCK: f32 = 0.1;

/// A share of a character's height: a dynamic body of a smaller radius is a pebble.
pub(crate) const PEBBLE: f32 = 0.11;

/// A share of a character's mass: the impacts of a lighter body do not count against its budget.
pub(crate) const SLIGHT_MASS: f32 = 0.1;

/// A share of a character's mass: a lighter ground changes its level velocity by no more than gravity
/// would. A plank that it kicks up may spin at many times its speed, and has no momentum to speak of.
pub(crate) const FLIMSY: f32 = 0.2;

/// A share of the closing speed: a pebble that turns a character aside by more has jammed.
pub(crate) const TRODDEN: f32 = 0.1;

/// Impacts with loose bodies in one step, after which a character shares them with those around it,
/// up to this many; and after which it is jammed, and stops at them as at walls.
pub(crate) const LONE_JOSTLES: u8 = 2;
pub(crate) const MOST_JOSTLED: usize = 32;
pub(crate) const JAMMED_JOSTLES: u8 = 12;

/// A cosine: a character that walks this squarely at another has it step aside, unless their walks
/// are within the second of each other.
pub(crate) const HEAD_ON: (f32, f32) = (0.7, 0.5);

/// A share of the walker's speed at which the other steps aside, and the rate at which that fades.
pub(crate) const SIDESTEP: (f32, f32) = (0.5, 20.0);

/// A character is held up below this share of its walking speed, and after this many seconds it
/// takes turns with its neighbours, each of this many seconds.
pub(crate) const HELD_UP: f32 = 0.25;
pub(crate) const PATIENCE: f32 = 0.15;
pub(crate) const TURN_TIME: f64 = 0.3;

/// A share of its walk: a wall that leaves it less than this holds it up.
pub(crate) const OPEN_WAY: f32 = 0.05;

/// One that has let another by waits until that has walked this many of its own widths, but at most
/// these seconds.
pub(crate) const WAITING: (f32, f32) = (3.0, 2.0);

/// A share of its walk: the least at which one in a crowd goes along a wall, unless it has less than
/// the second share of that, and so no side to go to.
pub(crate) const EDGING: (f32, f32) = (0.25, 0.01);

/// One that is held up behind another only pushes in one turn of this many.
pub(crate) const QUEUE_TURNS: u64 = 4;

/// Shares of the sum of their half widths: two characters are on one spot within the first, and
/// spread until they are the second apart.
pub(crate) const ONE_SPOT: (f32, f32) = (0.65, 1.15);

/// Steps, or neighbours, for which a crowd stays tangled after any two were on one spot.
pub(crate) const SPREAD_STEPS: u8 = 40;

/// Of its top speed: the share that a full overlap adds to a character's spreading in a step, and
/// the shares of that which it keeps while it overlaps and once it is clear.
pub(crate) const SPREAD_GAIN: f32 = 0.25;
pub(crate) const SPREAD_KEPT: [f32; 2] = [0.97, 0.7];

/// Seen from the side, this many spread by their ranks. They take at most these seconds, and are done
/// at this share of their widths apart.
pub(crate) const LONG_LINE: usize = 6;
pub(crate) const LINE_TIME: f64 = 4.0;
pub(crate) const LINE_DONE: f32 = 1.05;

/// The share of a push apart that goes in a direction by chance.
pub(crate) const SPREAD_SCATTER: f32 = 0.3;
