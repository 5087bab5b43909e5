//! Adds a file's joints to a scene, and changes them.

use carom::JointId;
use foldhash::HashMap;

use super::budget::{Budget, COLLIDER, JOINT};
use super::dim::engine::{Axis, Joint, JointKind, Pose, World};
use super::dim::{self, DIM, NO_ROTATION};
use super::format::{self, Edit, JointAction, Refusal};
use super::joint_keys;
use super::scene::{Scene, taken};
use super::script::Script;
use crate::error::{Error, Result, missing, quoted, unknown};
use crate::json::Node;
use crate::keys::{Word, Words, Yes};
use crate::limits;

impl Scene {
    /// Each joint is read twice, so that all are counted before any is built. Gears come last, so
    /// that they can name joints anywhere in the list.
    pub(super) fn add_joints(&mut self, list: Node<'_>, budget: &mut Budget) -> Result<()> {
        let (mut entries, mut indices) = (Vec::new(), HashMap::default());
        for (index, node) in list.at_most(limits::JOINTS)?.enumerate() {
            let given: format::Joint = node.read()?;
            // A list that grows can take twice what it holds.
            let actions = 2 * given.actions.map_or(0, |all| all.0.len());
            budget.spend(JOINT + (actions * size_of::<(JointId, JointAction)>()) as u64, node)?;
            let Word(kind) = given.kind.ok_or_else(|| node.error(missing("type")))?;
            let name = given.name.unwrap_or_else(|| index.to_string());
            if let Some(twin) = indices.insert(name.clone(), index) {
                return Err(taken(node, &name, "joints", twin));
            }
            entries.push((node, name, kind));
        }
        let (gears, others): (Vec<_>, Vec<_>) =
            (0..entries.len()).partition(|&index| entries[index].2 == JointKind::Gear);
        let (mut ids, mut cues) = (vec![None; entries.len()], Vec::new());
        for index in [others, gears].concat() {
            let (at, _, kind) = entries[index];
            let given: format::Joint = at.read()?;
            check_keys(at, kind)?;
            let find_joint = |name: Node<'_>| match indices.get(name.read::<&str>()?) {
                Some(&found) => ids[found]
                    .filter(|_| entries[found].2 != JointKind::Gear)
                    .ok_or_else(|| name.error("must be a hinge, a slider or a wheel")),
                None => {
                    let known = entries.iter().map(|(_, name, _)| &**name);
                    Err(name.error(unknown("joint", name.read()?, known)))
                }
            };
            let joint = match kind {
                JointKind::Gear => gear(at, find_joint)?,
                _ => self.between_bodies(at, kind, budget)?,
            };
            let added = self.world.add_joint(apply(&given.options(), joint, given.a.is_none()));
            let id = added.map_err(|error| blame(at, &error))?;
            ids[index] = Some(id);
            if let Some(actions) = given.actions {
                let places = at.at("actions").items()?;
                cues.extend(actions.0.into_iter().zip(places).map(|(it, at)| (id, it, at)));
            }
        }
        for ((_, name, _), id) in entries.iter().zip(ids.into_iter().flatten()) {
            self.joint_names.insert(name, id);
        }
        cues.sort_by_cached_key(|(_, action, _)| action.step);
        rehearse(&self.world, &cues, budget)?;
        self.joint_script = Script::new(cues.into_iter().map(|(id, it, _)| (id, it)).collect());
        Ok(())
    }

    /// The joint at `at` with no options yet, which has all the keys that it needs.
    fn between_bodies(&self, at: Node<'_>, kind: JointKind, budget: &mut Budget) -> Result<Joint> {
        let find = |name: Node<'_>| {
            let (text, known) = (name.read()?, self.names.iter().map(|(name, _)| name));
            self.find(text).ok_or_else(|| name.error(unknown("body", text, known)))
        };
        let has = |key| at.get(key).is_some();
        let need = |key| at.get(key).ok_or_else(|| at.error(missing(key)));
        let (a, b) = (at.get("a").map(find).transpose()?, find(need("b")?)?);
        let is_length = matches!(kind, JointKind::Distance | JointKind::Pulley);
        if !has("frame_a") {
            let is_apart = is_length || has("anchor_a") || has("anchor_b");
            match is_apart && !has("anchor") {
                true => need("anchor_a").and(need("anchor_b"))?,
                false => need("anchor")?,
            };
            (kind == JointKind::Slider).then(|| need("axis")).transpose()?;
        }
        (kind == JointKind::Pulley).then(|| need("wheels")).transpose()?;
        if let Some(body) = self.world.body(b).filter(|_| a.is_some()) {
            budget.count_visits(body.colliders().count() as u64, at)?;
        }
        Ok(Joint::new(kind, a, b).collide(kind == JointKind::Pulley))
    }
}

fn gear(at: Node<'_>, find: impl Fn(Node<'_>) -> Result<JointId>) -> Result<Joint> {
    let list = at.get("joints").ok_or_else(|| at.error(missing("joints")))?;
    match list.items()?.take(3).collect::<Vec<_>>()[..] {
        [first, second] => Ok(Joint::gear(find(first)?, find(second)?, 1.0)),
        _ => Err(list.expected("a list of 2 names")),
    }
}

/// Whether a joint of this kind has any use for a key.
fn suits(key: &str, kind: JointKind) -> bool {
    use JointKind::{Ball, Drag, Fixed, Gear, General, Hinge, Pulley, Slider, Wheel};
    match key {
        "joints" => kind == Gear,
        "ratio" => matches!(kind, Gear | Pulley),
        "wheels" => kind == Pulley,
        "target" => kind == Drag,
        "axle" | "steer" => kind == Wheel,
        "swing" | "twist" | "aim" => kind == Ball,
        "axis" => matches!(kind, Slider | Ball | Wheel | General) || (kind == Hinge && DIM == 3),
        "limits" => !matches!(kind, Fixed | General | Gear | Ball),
        "motor" | "spring" | "friction" => !matches!(kind, Fixed | General | Gear),
        "a" | "b" | "anchor" | "anchor_a" | "anchor_b" | "frame_a" | "frame_b" | "angles"
        | "axes" => kind != Gear,
        _ => true,
    }
}

/// Refuses the keys of a joint, an edit or an action that do not suit its kind or one another.
fn check_keys(at: Node<'_>, kind: JointKind) -> Result<()> {
    if kind == JointKind::Ball && DIM == 2 {
        return Err(at.at("type").error(r#"there is no "ball" in 2D, which this is; use "hinge""#));
    }
    for (key, value) in at.entries()? {
        let key = key.strip_prefix("set_").unwrap_or(key);
        if !suits(key, kind) {
            let word = JointKind::WORDS.iter().find(|it| it.1 == kind).map_or("", |it| it.0);
            let advice = match (key, kind) {
                ("limits", JointKind::Ball) => r#"; use "swing" and "twist""#,
                ("limits" | "motor" | "spring" | "friction", JointKind::General) => {
                    r#"; give it to one of its "axes""#
                }
                ("axis", JointKind::Hinge) => " in 2D",
                _ => "",
            };
            return Err(value.error(format_args!("does not suit a {word} joint{advice}")));
        }
    }
    let anchors: &[_] = &["anchor", "anchor_a", "anchor_b", "axis", "axle"];
    for (key, rivals) in [("frame_a", anchors), ("anchor", &anchors[1..3])] {
        if let Some(rival) = at.get(key).and_then(|_| rivals.iter().find_map(|key| at.get(key))) {
            return Err(rival.error(format_args!("cannot stand beside {}", quoted(key))));
        }
    }
    for (key, partner) in [("frame_a", "frame_b"), ("frame_b", "frame_a"), ("angles", "frame_a")] {
        if let Some(value) = at.get(key).filter(|_| at.get(partner).is_none()) {
            return Err(value.error(format_args!("needs {} beside it", quoted(partner))));
        }
    }
    Ok(())
}

/// Gives a joint every option that is present.
fn apply(given: &Edit, mut joint: Joint, is_on_world: bool) -> Joint {
    if let Some(frames) = given.frame_a.zip(given.frame_b).map(<[_; 2]>::from) {
        let [a, b] = frames.map(|own| {
            Pose::new(own.position.map(|it| it as f32), own.rotation.unwrap_or(NO_ROTATION))
        });
        let ground = is_on_world.then_some(frames[0].position);
        joint = joint.frames(a, b).absolute_anchors([ground, None]);
    }
    let angles = given.angles.into_iter().flat_map(dim::read_angles);
    for (&axis, angle) in Axis::ALL[DIM..].iter().zip(angles) {
        joint = joint.wound(axis, angle);
    }
    let anchors = [given.target.or(given.anchor_a), given.anchor_b];
    joint = joint.absolute_anchors(anchors.map(|own| own.or(given.anchor)));
    joint = given.axis.into_iter().fold(joint, Joint::axis);
    joint = given.wheels.into_iter().fold(joint, Joint::absolute_wheels);
    joint = given.ratio.into_iter().fold(joint, Joint::ratio);
    joint = given.limits.into_iter().fold(joint, |joint, [low, high]| joint.limits(low, high));
    joint = given.motor.map(|it| it.0).into_iter().fold(joint, Joint::motor);
    joint = given.spring.map(|it| it.0).into_iter().fold(joint, Joint::spring);
    joint = given.friction.into_iter().fold(joint, Joint::friction);
    joint = joint_keys::apply(given, joint);
    let mut axes = given.axes.unwrap_or_default();
    for axis in Axis::ALL {
        joint = axes.of(axis).iter().fold(joint, |joint, it| joint.dof(axis, it.0));
    }
    joint = given.break_force.into_iter().fold(joint, Joint::break_force);
    joint = given.break_torque.into_iter().fold(joint, Joint::break_torque);
    joint = given.collide.into_iter().fold(joint, Joint::collide);
    given.user_data.into_iter().fold(joint, Joint::user_data)
}

/// Makes the calls of an action, as far as the first that is refused.
pub(super) fn perform(
    action: &JointAction,
    world: &mut World,
    id: JointId,
) -> std::result::Result<(), Refusal> {
    for (key, edit) in action.edits() {
        let made = world.joint_mut(id).and_then(|mut joint| {
            let is_on_world = joint.view().bodies().0.is_none();
            joint.edit(|joint| apply(&edit, joint, is_on_world))
        });
        made.map_err(|error| (key, error))?;
    }
    action.remove.map_or(Ok(()), |Yes| world.remove_joint(id)).map_err(|error| ("remove", error))
}

/// Makes every call on a copy of the world, so that a bad one is refused with its place as the
/// file is read.
fn rehearse(
    world: &World,
    cues: &[(JointId, JointAction, Node<'_>)],
    budget: &mut Budget,
) -> Result<()> {
    let Some(&(.., first)) = cues.first() else { return Ok(()) };
    let colliders: usize = world.bodies().map(|body| body.colliders().count()).sum();
    budget.spend(COLLIDER * colliders as u64 + JOINT * world.joint_count() as u64, first)?;
    let mut world = world.clone();
    for &(id, ref action, at) in cues {
        if action.remove.is_none() && action.edits().next().is_none() {
            return Err(
                at.error(r#"an action needs a call beside its "step", such as "set_motor""#)
            );
        }
        if let Some(joint) = world.joint(id) {
            at.get("edit")
                .into_iter()
                .chain([at])
                .try_for_each(|at| check_keys(at, joint.kind()))?;
            // A change goes through the joints and colliders of `b`, and a removal those of both.
            let (a, b) = joint.bodies();
            for body in a.filter(|_| action.remove.is_some()).into_iter().chain([b]) {
                let parts = world.body(body).map(|it| it.joints().count() + it.colliders().count());
                budget.count_visits(parts.unwrap_or(0) as u64, at)?;
            }
        }
        perform(action, &mut world, id).map_err(|(key, error)| blame(at.at(key), &error))?;
    }
    Ok(())
}

/// Places a refusal at the key that it names, however deep that lies, if only one has that name.
#[cold]
fn blame(at: Node<'_>, error: &carom::Error) -> Error {
    let carom::Error::Invalid { argument, problem, .. } = error else { return at.error(error) };
    let key = match *argument {
        "dof" => "axes",
        "wound" => "angles",
        "first" | "second" => "joints",
        own => own,
    };
    let (mut objects, mut found) = (vec![at], Vec::new());
    while let Some(object) = objects.pop() {
        for (name, value) in object.entries().into_iter().flatten() {
            if name == key { &mut found } else { &mut objects }.push(value);
        }
    }
    match found[..] {
        [list] if key == "joints" => {
            let name =
                list.items().ok().and_then(|mut all| all.nth((*argument == "second").into()));
            name.unwrap_or(list).error(problem)
        }
        [value] => value.error(problem),
        _ => at.error(error),
    }
}
